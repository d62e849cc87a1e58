import { posix } from 'node:path';
import { listFiles } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';
import { truncateList } from '../../render/format.js';
import type { GateOptions } from '../run.js';
import { ignoreDirectory, listUntrackedDirectories, TOOL_DIRECTORY } from './artifacts.js';

const IGNORED_STATUS_PREFIX = '!! ';
const OUTPUT_DIRECTORY_NAME = /(?:^|\/)(?:dist|build|out|lib|bin)\/$/;
const MAX_LISTED_PATHS = 8;

/** Explains to the model why a gate can fail although the same command passes in its worktree. */
export async function describeIgnoredFiles(git: GitClient, installedPaths: Set<string>): Promise<string> {
  const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignored=matching'];
  const ignoredPaths = (await git.readList(['--no-optional-locks', 'status', ...flags]))
    .filter((entry) => entry.startsWith(IGNORED_STATUS_PREFIX))
    .map((entry) => entry.slice(IGNORED_STATUS_PREFIX.length).replace(/\/$/, ''))
    .filter((path) => !installedPaths.has(path) && !TOOL_DIRECTORY.test(`${path}/`));
  // Git lists each entry of a directory that its own .gitignore excludes.
  const directories = ignoredPaths.filter((path) => path.endsWith('/.gitignore')).map(posix.dirname);
  const otherPaths = ignoredPaths.filter((path) => !directories.some((directory) => path.startsWith(`${directory}/`)));
  const paths = truncateList([...directories, ...otherPaths], MAX_LISTED_PATHS);
  return [
    installedPaths.size > 0 &&
      'The gates run in a clean checkout, with dependencies from the committed manifests only.',
    paths.length > 0 &&
      `Git ignores these, so no commit can hold them and the gates ran without them: ${paths.join(', ')}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** Ignores each untracked directory that the base commit's build also creates, unless the request names it. */
export async function ignoreBuildOutput(
  options: GateOptions,
  listBuiltFiles: () => Promise<string[]>,
  git: GitClient,
): Promise<void> {
  const { discovery, request } = options;
  if (!discovery.gates.some(({ name }) => name === 'build')) return;
  const directories = (await listUntrackedDirectories(git)).filter(
    (path) => OUTPUT_DIRECTORY_NAME.test(path) && !request.text.includes(path),
  );
  if (directories.length === 0) return;
  // An aborted run cannot build, but must still save its changes.
  const builtFiles = await listBuiltFiles().catch(() => []);
  const baseFiles = await listFiles(git, options.base);
  for (const directory of directories) {
    const isInside = (path: string): boolean => path.startsWith(directory);
    if (builtFiles.some(isInside) && !baseFiles.some(isInside)) await ignoreDirectory(git, directory);
  }
}
