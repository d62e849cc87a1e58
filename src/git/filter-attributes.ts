import { posix } from 'node:path';
import { memoizeOnce } from '../async/memoize.js';
import { t } from '../domain/fixed-text.js';
import { findProgram } from '../process/paths.js';
import { type GitClient, OBJECT_ID } from './client.js';
import { listPaths, type TemporaryIndex } from './index-commands.js';
import { useTemporaryIndex } from './trees.js';

const NO_FILTER = ['unspecified', 'unset', 'set', ''];
const SHELL_WORD = /[^\s"'`<>|&;()=,\0]+/g;
const QUOTED_TEXT = /(?<=")[^"\n\0]+(?=")|(?<=')[^'\n\0]+(?=')/g;
const OUTSIDE_WORK_TREE = /^(?:\/|\.\.(?:\/|$))/;

/** The `filter` attribute by `COMMIT:PATH`. Consecutive snapshots check the same paths, at two processes per commit. */
const commitFilterCaches = new WeakMap<GitClient, Map<string, string>>();

/**
 * Maps each of `paths` that names a filter which cannot run to that filter. Git treats a filter that is missing from
 * its configuration as a no-op, so only attributes decide: the work tree's, and those of `commits`, so that an edit
 * of `.gitattributes` cannot remove a filter.
 */
export async function findUnavailableFilters(
  git: GitClient,
  commits: string[],
  paths: string[],
): Promise<Map<string, string>> {
  const filters = new Map<string, string>();
  if (paths.length === 0) return filters;
  const availableFilters = findProgram('git-lfs', git.env) ? [...NO_FILTER, 'lfs'] : NO_FILTER;

  const results = await Promise.all([
    readFilters({ git, env: {} }, paths, []),
    ...[...new Set(commits)].map((commit) => readCommitFilters(git, commit, paths)),
  ]);
  for (const [path, filter] of results.flat()) if (!availableFilters.includes(filter)) filters.set(path, filter);
  return filters;
}

type PathFilter = [path: string, filter: string];

async function readFilters(index: TemporaryIndex, paths: string[], flags: string[]): Promise<PathFilter[]> {
  const fields = await listPaths(index, ['check-attr', '-z', '--stdin', ...flags, 'filter'], paths);
  return fields.flatMap((path, offset): PathFilter[] => (offset % 3 === 0 ? [[path, fields[offset + 2] ?? '']] : []));
}

async function readCommitFilters(git: GitClient, commit: string, paths: string[]): Promise<PathFilter[]> {
  const cache = commitFilterCaches.get(git) ?? new Map<string, string>();
  commitFilterCaches.set(git, cache);
  if (!OBJECT_ID.test(commit) || paths.some((path) => !cache.has(`${commit}:${path}`))) {
    await useTemporaryIndex(async (indexFile) => {
      const env = { GIT_INDEX_FILE: indexFile };
      await git.run(['read-tree', commit], { env });
      for (const [path, filter] of await readFilters({ git, env }, paths, ['--cached']))
        cache.set(`${commit}:${path}`, filter);
    });
  }
  return paths.map((path) => [path, cache.get(`${commit}:${path}`) ?? '']);
}

/** Without its filter, an LFS file would be committed as a regular blob and an encrypted one as plain text. */
export function describeUnavailableFilter(filter: string): string {
  return filter === 'lfs'
    ? t`It belongs in Git LFS, and git-lfs is not installed.`
    : t`It needs the git filter "${filter}", which the agent does not run.`;
}

/** Returns a predicate for whether a command or a path names a file, or its directory, that a filter may encrypt. */
export function createFilteredPathMatcher(git: GitClient, base: string): (text: string) => Promise<boolean> {
  // Reading a commit's attributes costs a `read-tree` for each call, which most repositories can skip.
  const listCommits = memoizeOnce(async () =>
    (await git.succeeds(['grep', '--quiet', 'filter=', base, '--', ':(top,glob)**/.gitattributes'])) ? [base] : [],
  );
  return async (text) => {
    const words = new Set([
      ...(text.match(SHELL_WORD) ?? []),
      ...(text.match(QUOTED_TEXT) ?? []),
      text.split('\n', 1).join(),
    ]);
    const paths = [...words]
      .map((word) => posix.normalize(word.replace(`${git.dir}/`, '')))
      .filter((path) => !OUTSIDE_WORK_TREE.test(path) && !path.includes('\0'))
      .flatMap((path) => [path, posix.join(path, 'file')])
      .map((path) => Buffer.from(path).toString('latin1'));
    // If git fails, `text` is treated as confidential.
    const filters = await findUnavailableFilters(git, await listCommits(), paths).catch(() => null);
    return filters === null || [...filters.values()].some((filter) => filter !== 'lfs');
  };
}
