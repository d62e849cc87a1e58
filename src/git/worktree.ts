import { copyFile, stat, utimes } from 'node:fs/promises';
import { t } from '../domain/fixed-text.js';
import { findProgram } from '../process/paths.js';
import { type GitClient, readCachedRevParse } from './client.js';
import { describeUnavailableFilter, findUnavailableFilters } from './filter-attributes.js';
import {
  decodePath,
  listPaths,
  type Omission,
  resetPaths,
  splitPaths,
  stagePaths,
  type TemporaryIndex,
} from './index-commands.js';
import { stageUnnormalizedFiles } from './line-endings.js';
import { useTemporaryIndex } from './trees.js';

const UNREADABLE_DIRECTORY = /^warning: could not open directory '(.+?)\/?': (.+)$/gm;
/** Hashes a file without writing its content to the object database. */
const HASH_ONLY = ['--info-only'];

export interface SnapshotOptions {
  /** A file whose filter cannot run must match one of these commits. Otherwise it is reverted to the first. */
  commits: [string, ...string[]];
  /** The source of any file that git cannot add. Defaults to the first of `commits`. */
  fallbackTree?: string;
  /** Returns the files and directories to exclude, based on `untrackedPaths`. */
  findExcludedPaths?(untrackedPaths: string[]): Promise<string[]>;
}

export interface WorktreeSnapshot {
  tree: string;
  /** Changed files whose filter cannot run. Their content is not written to the repository. */
  filtered: Omission[];
  /** Files that git could not add, and directories that it could not list. */
  failed: Omission[];
}

/** Writes the worktree, including untracked files, to a tree object. Modifies neither the files nor the real index. */
export function captureWorktree(git: GitClient, options: SnapshotOptions): Promise<WorktreeSnapshot> {
  const { commits, fallbackTree = commits[0], findExcludedPaths } = options;
  return useIndexCopy(git, async (index) => {
    const listChanged = (commit: string): Promise<string[]> =>
      listPaths(index, ['diff-index', '--cached', '-z', '--name-only', '--diff-filter=d', commit, '--']);
    const { modified, untracked, unreadable } = await findDirtyPaths(index);
    const excludedPaths = (await findExcludedPaths?.(untracked.map(decodePath))) ?? [];
    const isIncluded = (path: string): boolean =>
      !excludedPaths.some((excluded) => `${decodePath(path)}/`.startsWith(`${excluded}/`));
    const paths = [...modified, ...untracked.filter(isIncluded)];
    // With no sandbox, a command may have staged files itself.
    const candidates = new Set([...paths, ...(await listChanged(commits[0]))]);
    const filters = await findUnavailableFilters(index.git, commits, [...candidates]);
    const unnormalizedPaths = await stageUnnormalizedFiles(index, modified);
    const failed = [
      ...unreadable.filter(({ path }) => isIncluded(path)),
      ...(await stagePaths(
        index,
        paths.filter((path) => !filters.has(path) && !unnormalizedPaths.has(path)),
      )),
      ...(await stagePaths(
        index,
        paths.filter((path) => filters.has(path)),
        HASH_ONLY,
      )),
    ];
    await resetPaths(
      index,
      fallbackTree,
      failed.map(({ path }) => path),
    );

    const changes = filters.size > 0 ? await Promise.all(commits.map(listChanged)) : [];
    const changeSets = changes.map((changed) => new Set(changed));
    const filtered = [...filters]
      .filter(([path]) => changeSets.every((changed) => changed.has(path)))
      .map(([path, filter]) => ({ path, reason: describeUnavailableFilter(filter) }));
    await resetPaths(
      index,
      commits[0],
      filtered.map(({ path }) => path),
    );

    const decodeOmission = ({ path, reason }: Omission): Omission => ({ path: decodePath(path), reason });
    const tree = await index.git.readLine(['write-tree'], { env: index.env });
    return { tree, filtered: filtered.map(decodeOmission), failed: failed.map(decodeOmission) };
  });
}

/** The tree of `captureWorktree`, relative to HEAD and `otherCommits`. */
export async function snapshotTree(git: GitClient, otherCommits: string[] = []): Promise<string> {
  const head = (await git.tryRun(['rev-parse', '--quiet', '--verify', 'HEAD'])).stdout.trim();
  const parent = head || (await git.readLine(['hash-object', '-t', 'tree', '--stdin']));
  return (await captureWorktree(git, { commits: [parent, ...otherCommits] })).tree;
}

/** Makes the work tree match `tree`. Ignored files, HEAD and the real index are unchanged. */
export async function restoreTree(git: GitClient, tree: string): Promise<void> {
  await useIndexCopy(git, async (index) => {
    const { git: rootGit, env } = index;
    const { modified, untracked } = await findDirtyPaths(index);
    const failed = await stagePaths(index, [...modified, ...untracked], HASH_ONLY);
    // Usually nothing differs, and `diff-index` is much cheaper than a `read-tree` that checks every file.
    if (failed.length === 0 && (await rootGit.succeeds(['diff-index', '--cached', '--quiet', tree, '--'], { env })))
      return;
    await rootGit.run(['read-tree', '--reset', '-u', tree], { env });
  });
}

/** Call before pushing `commit`: git-lfs uploads from a hook, and the harness runs no hooks. */
export async function uploadLfsObjects(git: GitClient, remote: string, commit: string): Promise<void> {
  if (await usesLfs(git, commit)) await git.run(['lfs', 'push', remote, commit]);
}

/** Whether git-lfs is installed and the attributes of `treeish` name its filter. */
export async function usesLfs(git: GitClient, treeish: string): Promise<boolean> {
  if (!findProgram('git-lfs', git.env)) return false;
  return git.succeeds(['grep', '--quiet', 'filter=lfs', treeish, '--', ':(top,glob)**/.gitattributes']);
}

async function useIndexCopy<T>(git: GitClient, use: (index: TemporaryIndex) => Promise<T>): Promise<T> {
  const output = await readCachedRevParse(git, ['--path-format=absolute', '--show-toplevel', '--git-path', 'index']);
  const [rootDirectory = '', realIndex = ''] = output.split('\n');
  const rootGit = rootDirectory === git.dir ? git : git.forDirectory(rootDirectory);
  return useTemporaryIndex(async (indexFile) => {
    const env = { GIT_INDEX_FILE: indexFile };
    // The copy retains the stat cache. Its mtime is preserved, because git uses it to detect racily clean files.
    const indexStats = await stat(realIndex).catch(() => null);
    if (indexStats) {
      await copyFile(realIndex, indexFile);
      await utimes(indexFile, indexStats.atime, Math.floor(indexStats.mtimeMs / 1000));
    }
    return use({ git: rootGit, env });
  });
}

/**
 * Removes deleted files from `index`, and lists the changed and untracked ones. `git add --all` would start a git in
 * each submodule, and turn a nested repository into an empty submodule.
 */
async function findDirtyPaths(
  index: TemporaryIndex,
): Promise<{ modified: string[]; untracked: string[]; unreadable: Omission[] }> {
  const updateIndex = async (flags: string[], paths: string[]) => {
    if (paths.length > 0) await listPaths(index, ['update-index', '-z', ...flags], paths);
  };
  const listUntracked = () => listUntrackedPaths(index);
  let [changes, untracked] = await Promise.all([
    listPaths(index, ['diff-files', '-z', '--name-status']),
    listUntracked(),
  ]);
  const selectChanged = (matches: (status?: string) => boolean) =>
    changes.filter((_, offset) => offset % 2 === 1 && matches(changes[offset - 1]));
  const deleted = selectChanged((status) => status === 'D');
  await updateIndex(['--force-remove', '--stdin'], deleted);
  // A directory may have replaced a deleted file.
  if (deleted.length > 0) untracked = await listUntracked();

  // Git lists a nested repository's files only if the index has an entry under it, so each gets a placeholder.
  const placeholderPaths: string[] = [];
  for (;;) {
    const nestedPlaceholders = untracked.paths
      .filter((path) => path.endsWith('/'))
      .map((path) => `${path}.agent-action-placeholder`)
      .filter((path) => !placeholderPaths.includes(path));
    if (nestedPlaceholders.length === 0) break;
    const emptyBlob = await index.git.readLine(['hash-object', '--stdin']);
    await updateIndex(
      ['--index-info'],
      nestedPlaceholders.map((path) => `100644 ${emptyBlob}\t${path}`),
    );
    placeholderPaths.push(...nestedPlaceholders);
    untracked = await listUntracked();
  }
  await updateIndex(['--force-remove', '--stdin'], placeholderPaths);
  return {
    modified: selectChanged((status) => status !== 'D'),
    untracked: untracked.paths,
    unreadable: untracked.unreadable,
  };
}

async function listUntrackedPaths({ git, env }: TemporaryIndex): Promise<{ paths: string[]; unreadable: Omission[] }> {
  const { exitCode, stdoutBytes, stderr } = await git.tryRun(['ls-files', '-z', '--others', '--exclude-standard'], {
    env,
  });
  if (exitCode !== 0) throw new Error(`git ls-files failed: ${stderr.trim()}`);
  const unreadable = [...stderr.matchAll(UNREADABLE_DIRECTORY)].map(([, path = '', cause]) => ({
    path: Buffer.from(path).toString('latin1'),
    reason: t`Git cannot list it: ${cause}`,
  }));
  return { paths: splitPaths(stdoutBytes), unreadable };
}
