import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Env } from '../process/spawn.js';
import { type GitClient, getCommonGitDirectory } from './client.js';
import { useTemporaryIndex } from './trees.js';

const SUBMODULE_ENTRY = /^160000 commit (\w+)\t(.+)$/s;

interface SubmoduleCheckoutResult {
  /** Modified files that were reverted to their submodule's version. */
  undone: string[];
  /** Submodules whose commit this repository has not fetched. */
  missing: string[];
}

/**
 * Writes the files of each submodule of `tree` into the work tree, from already fetched objects. No git
 * directory is created, so a command can neither inject git configuration nor change a submodule's commit.
 */
export async function checkOutSubmodules(git: GitClient, tree: string): Promise<SubmoduleCheckoutResult> {
  if (!existsSync(join(git.dir, '.gitmodules'))) return { undone: [], missing: [] };
  const commonDir = await getCommonGitDirectory(git);
  const gitDirs = [commonDir, ...listSubdirectories(join(commonDir, 'worktrees'))];
  const objectDirectories = gitDirs.flatMap((dir) => listObjectDirectories(join(dir, 'modules')));
  return useTemporaryIndex(async (indexFile) => {
    const env = {
      GIT_INDEX_FILE: indexFile,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: objectDirectories.map((directory) => JSON.stringify(directory)).join(delimiter),
    };
    const missing = await stageSubmodules(git, env, tree, '');
    await git.tryRun(['update-index', '-q', '--ignore-submodules', '--refresh'], { env });
    const diffArgs = ['diff-files', '-z', '--name-only', '--ignore-submodules=all'];
    const [outdatedPaths, modifiedPaths] = await Promise.all([
      git.readBytes(diffArgs, { env }),
      git.readList([...diffArgs, '--diff-filter=d'], { env }),
    ]);
    await git.run(['checkout-index', '--force', '-z', '--stdin'], { env, input: outdatedPaths });
    return { undone: modifiedPaths, missing };
  });
}

/** Returns the submodules that could not be staged. */
async function stageSubmodules(git: GitClient, env: Env, tree: string, prefix: string): Promise<string[]> {
  const missing: string[] = [];
  for (const entry of await git.readList(['ls-tree', '-r', '-z', '--full-tree', tree], { env })) {
    const [, commit, name] = SUBMODULE_ENTRY.exec(entry) ?? [];
    if (!commit) continue;
    const path = `${prefix}${name}`;
    // A nested submodule's gitlink entry would conflict with its files.
    await git.run(['update-index', '--force-remove', '--', path], { env });
    const staged = await git.succeeds(['read-tree', `--prefix=${path}/`, commit], { env });
    missing.push(...(staged ? await stageSubmodules(git, env, commit, `${path}/`) : [path]));
  }
  return missing;
}

/** A submodule's name may contain slashes, and submodules may be nested. */
function listObjectDirectories(directory: string): string[] {
  if (!existsSync(join(directory, 'HEAD'))) return listSubdirectories(directory).flatMap(listObjectDirectories);
  return [join(directory, 'objects'), ...listObjectDirectories(join(directory, 'modules'))];
}

function listSubdirectories(directory: string): string[] {
  const entries = existsSync(directory) ? readdirSync(directory, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(directory, name));
}
