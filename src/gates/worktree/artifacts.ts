import { lstat, realpath, rm, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { listFiles } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';
import { LOCK_FILE } from '../discovery/discover.js';
import type { GateOptions } from '../run.js';

export const TOOL_DIRECTORY =
  /^(?:.*?\/)??(?:node_modules|__pycache__|\.venv|\.tox|\.nox|\.nyc_output|\.gradle|\.turbo|\.next|\.(?:pytest|mypy|ruff)_cache|[^/]+\.egg-info)(?=\/)/;
/** These directory names are ambiguous, so a tool's output is identified by a marker file inside. */
const TOOL_OUTPUT =
  /^(.+)\/(?:pyvenv\.cfg|CACHEDIR\.TAG|\.rustc_info\.json|maven-status\/.*|tmp\/compile(?:Java|Kotlin)\/.*)$|^((?:.*\/)?(?:coverage|htmlcov))\/(?:lcov\.info|coverage-\w+\.json|status\.json|tmp\/coverage-.*)$/;
const TOOL_FILE =
  /(?:^|\/)(?:\.coverage|\.eslintcache|lcov\.info|coverage\.(?:xml|out)|cover\.out|install-state\.gz|(?:npm-debug|yarn-error)\.log)$|\.(?:pyc|tsbuildinfo)$/;
const MANIFEST = /^(?:package\.json|pyproject\.toml|Cargo\.toml)$/;
export const FIXTURE_DIRECTORY = /(?:^|\/)(?:_*fixtures?_*|testdata|test-data|resources)\//;

type ArtifactOptions = Pick<GateOptions, 'base' | 'request'>;

/** Deletes or ignores the tool artifacts that the repository does not ignore, so that they are not committed. */
export async function removeArtifacts(options: GateOptions, git: GitClient): Promise<void> {
  const { directories, files } = await classifyToolOutput(options, git, await listUntrackedFiles(git));
  await Promise.all([
    ...directories.map((directory) => ignoreDirectory(git, directory)),
    ...files.map((path) => rm(join(git.dir, path), { force: true })),
  ]);
}

/** The paths that `removeArtifacts` would ignore or delete. Read-only, so it is safe while a command runs. */
export async function findToolOutput(
  options: ArtifactOptions,
  git: GitClient,
  untrackedPaths: string[],
): Promise<string[]> {
  const { directories, files } = await classifyToolOutput(options, git, untrackedPaths);
  return [...directories, ...files];
}

async function classifyToolOutput(
  { base, request }: ArtifactOptions,
  git: GitClient,
  untrackedPaths: string[],
): Promise<{ directories: string[]; files: string[] }> {
  const untracked = untrackedPaths.filter((path) => !FIXTURE_DIRECTORY.test(path) || path.includes('__pycache__/'));
  const matchToolDirectory = (path: string): string[] =>
    TOOL_DIRECTORY.exec(path) ?? TOOL_OUTPUT.exec(path)?.slice(1).filter(Boolean) ?? [];
  const directories = [...new Set(untracked.flatMap(matchToolDirectory))];
  const files = untracked.filter(
    (path) =>
      (TOOL_FILE.test(path) || LOCK_FILE.test(path)) &&
      !directories.some((directory) => path.startsWith(`${directory}/`)),
  );
  if (directories.length + files.length === 0) return { directories: [], files: [] };

  const baseFiles = await listFiles(git, base);
  // An existing project without a lock file gets one only on request. A new project retains its lock file.
  const isArtifact = (path: string): boolean =>
    !baseFiles.includes(path) &&
    !request.text.includes(posix.basename(path)) &&
    (!LOCK_FILE.test(path) ||
      (!/lock ?file/i.test(request.text) &&
        baseFiles.some(
          (baseFile) => posix.dirname(baseFile) === posix.dirname(path) && MANIFEST.test(posix.basename(baseFile)),
        )));
  return {
    directories: directories.filter((directory) => !baseFiles.some((path) => path.startsWith(`${directory}/`))),
    files: files.filter(isArtifact),
  };
}

/** Lists the directories that contain only untracked files. */
export async function listUntrackedDirectories(git: GitClient): Promise<string[]> {
  return (await listUntrackedFiles(git, '--directory', '--no-empty-directory')).filter((path) => path.endsWith('/'));
}

function listUntrackedFiles(git: GitClient, ...flags: string[]): Promise<string[]> {
  return git.readList(['ls-files', '-z', '--others', '--exclude-standard', ...flags]);
}

/** Writes a .gitignore inside `directory`, which needs no change to tracked files or to the git directory. */
export async function ignoreDirectory(git: GitClient, directory: string): Promise<void> {
  const absolutePath = join(await realpath(git.dir), directory);
  if (!(await lstat(absolutePath)).isDirectory()) return;
  // Remove first, so that the write cannot follow a symlink that a command created.
  await rm(join(absolutePath, '.gitignore'), { force: true, recursive: true });
  await writeFile(join(absolutePath, '.gitignore'), '*\n', { flag: 'wx' });
}
