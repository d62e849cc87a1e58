import { lstat, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../domain/errors.js';
import { isPathInside, resolveRealPath } from '../process/paths.js';

export interface WrittenFile {
  path: string;
  /** `kept`: a file with different content exists and was not replaced. */
  action: 'created' | 'replaced' | 'unchanged' | 'kept';
}

/** Writes `files` under `rootDir`. Replaces an existing file only if `force` is true. */
export async function writeNewFiles(
  rootDir: string,
  files: { path: string; text: string }[],
  force: boolean,
): Promise<WrittenFile[]> {
  for (const { path } of files) await assertInside(rootDir, path);
  const results: WrittenFile[] = [];
  for (const { path, text } of files) {
    const file = join(rootDir, path);
    const existingText = (await pathExists(file)) ? await readFile(file, 'utf8') : null;
    const action = selectAction(existingText, text, force);
    if (action === 'created' || action === 'replaced') {
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, text);
    }
    results.push({ path, action });
  }
  return results;
}

function selectAction(existingText: string | null, text: string, force: boolean): WrittenFile['action'] {
  if (existingText === null) return 'created';
  if (existingText.replaceAll('\r\n', '\n') === text) return 'unchanged';
  return force ? 'replaced' : 'kept';
}

/** Throws InputError if `path` resolves outside `rootDir`. A cloned repository can contain arbitrary symlinks. */
async function assertInside(rootDir: string, path: string): Promise<void> {
  let existingAncestor = resolve(rootDir, path);
  while (!(await pathExists(existingAncestor))) existingAncestor = dirname(existingAncestor);
  const realPath = resolveRealPath(existingAncestor);
  if (!isPathInside(resolveRealPath(rootDir), realPath) || (await lstat(realPath)).isSymbolicLink()) {
    throw new InputError(
      `${path} leads out of the repository, so nothing was written. Remove the link or change the path.`,
    );
  }
}

function pathExists(path: string): Promise<boolean> {
  return lstat(path).then(
    () => true,
    () => false,
  );
}
