import { constants } from 'node:fs';
import { chmod, lstat, open } from 'node:fs/promises';
import { listPathDirectories } from '../process/paths.js';
import { type Env, runProcess } from '../process/spawn.js';
import { listSecretEncodings } from '../text/redact.js';

/** Overwrites every occurrence of `secrets` under `directories`. Skips symlinks. No command may be running there. */
export async function eraseSecrets(secrets: string[], directories: string[], env: Env): Promise<void> {
  const encodings = secrets.flatMap(listSecretEncodings).filter((encoding) => !encoding.includes('\n'));
  const search = await runProcess('grep', ['-rlF', '--null', '--exclude-dir=.git', '-f', '-', '--', ...directories], {
    env: { PATH: listPathDirectories(env).join(':'), LC_ALL: 'C' },
    input: encodings.join('\n'),
  });
  if (search.exitCode > 1)
    throw new Error(`Could not search ${directories.join(', ')} for install tokens: ${search.stderr}`);
  const paths = search.stdoutBytes.toString('latin1').split('\0').slice(0, -1);
  for (const path of paths) await overwriteSecrets(Buffer.from(path, 'latin1'), encodings);
}

/** Preserves the file's length and mode, so that a binary file remains valid. */
async function overwriteSecrets(path: Buffer, encodings: string[]): Promise<void> {
  const stats = await lstat(path);
  if (!stats.isFile()) return;
  await chmod(path, stats.mode | constants.S_IWUSR);
  const file = await open(path, constants.O_RDWR | constants.O_NOFOLLOW);
  try {
    const content = await file.readFile();
    for (const encoding of encodings) {
      for (let offset = content.indexOf(encoding); offset >= 0; offset = content.indexOf(encoding, offset + 1)) {
        content.fill('x', offset, offset + Buffer.byteLength(encoding));
      }
    }
    await file.write(content, 0, content.length, 0);
    await file.chmod(stats.mode);
  } finally {
    await file.close();
  }
}
