import { mkdir, symlink } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type GitClient, getCommonGitDirectory } from '../../git/client.js';
import type { EvalCase } from './cases.js';

/** Enough for commit conventions and file ranking, without copying a long history for each case. */
const MIN_HISTORY_DEPTH = 200;
const FETCH_ARGS = ['fetch', '--quiet', '--update-shallow', '--no-write-fetch-head', '--no-auto-gc'];

/** The history depth that includes the nearest tag, for `git describe`. */
async function getHistoryDepth(source: GitClient, commit: string): Promise<number> {
  const { stdout } = await source.tryRun(['describe', '--tags', '--long', commit]);
  return Math.max(MIN_HISTORY_DEPTH, Number(/-(\d+)-g\w+\n$/.exec(stdout)?.[1] ?? 0) + 1);
}

/** A new repository under `root` with the case's parent as HEAD, and no later commit, object or tag. */
export async function createCaseRepository(source: GitClient, { parent }: EvalCase, root: string): Promise<GitClient> {
  const git = source.forDirectory(join(root, basename(source.dir)));
  const [depth, objectFormat, origin, sourceGitDirectory] = await Promise.all([
    getHistoryDepth(source, parent),
    source.readLine(['rev-parse', '--show-object-format']),
    source.tryRun(['config', '--get', 'remote.origin.url']),
    getCommonGitDirectory(source),
    mkdir(git.dir),
  ]);
  await source.run(['init', '--quiet', '--initial-branch=main', `--object-format=${objectFormat}`, git.dir]);
  // Fetching into a ref also copies the tags that point into the fetched history.
  await git.run([...FETCH_ARGS, '--update-head-ok', `--depth=${depth}`, source.dir, `${parent}:refs/heads/main`]);
  if (origin.stdout) await git.run(['config', 'remote.origin.url', origin.stdout.trim()]);
  // Only the harness resolves these links: their targets are outside the sandbox.
  for (const name of ['modules', 'lfs']) await symlink(join(sourceGitDirectory, name), join(git.dir, '.git', name));
  return git;
}

/** Makes the merged commit's objects readable in `git`. */
export async function fetchMergedCommit(git: GitClient, source: GitClient, { commit }: EvalCase): Promise<void> {
  await git.run([...FETCH_ARGS, '--no-tags', '--depth=1', source.dir, commit]);
}
