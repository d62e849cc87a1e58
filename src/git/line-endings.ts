import { constants } from 'node:fs';
import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodePath, listPaths, type TemporaryIndex } from './index-commands.js';

/** A row of `ls-files --eol --stage` for a blob that contains CRLF although its attributes ask for LF in the repository. */
const UNNORMALIZED_ENTRY = /^100\d+ (\w+) 0\ti\/(crlf|mixed) +w\/\S* +attr\/text(?!=auto)[^\t]*\t(.+)$/s;
const PATHS_PER_CALL = 500;

/**
 * Git would rewrite every line of such a file when it stages it. This keeps the stored blob of one that is untouched,
 * and the line endings of one that is edited. Returns the paths that must not be staged again.
 */
export async function stageUnnormalizedFiles(index: TemporaryIndex, modifiedPaths: string[]): Promise<Set<string>> {
  const { git } = index;
  const stagedPaths = new Set<string>();
  for (let start = 0; start < modifiedPaths.length; start += PATHS_PER_CALL) {
    const paths = modifiedPaths.slice(start, start + PATHS_PER_CALL).map(decodePath);
    for (const row of await listPaths(index, [
      '--literal-pathspecs',
      'ls-files',
      '-z',
      '--eol',
      '--stage',
      '--',
      ...paths,
    ])) {
      const [, blob, lineEnding, path] = UNNORMALIZED_ENTRY.exec(row) ?? [];
      if (!blob || !path) continue;
      const stats = await lstat(join(git.dir, decodePath(path))).catch(() => null);
      const content = stats?.isFile() && (await readFile(join(git.dir, decodePath(path))).catch(() => null));
      if (!stats || !content) continue;
      const isUntouched = content.equals(
        await git.readBytes(['cat-file', '--filters', `--path=${decodePath(path)}`, blob]),
      );
      const hasFilter = !(await git.run(['check-attr', 'filter', '--', decodePath(path)])).endsWith(': unspecified\n');
      if (hasFilter || (!isUntouched && lineEnding === 'mixed')) continue;
      const id = isUntouched ? blob : await git.readLine(['hash-object', '-w', '--stdin'], { input: content });
      const mode = stats.mode & constants.S_IXUSR ? '100755' : '100644';
      await listPaths(index, ['update-index', '-z', '--index-info'], [`${mode} ${id}\t${path}`]);
      stagedPaths.add(path);
    }
  }
  return stagedPaths;
}
