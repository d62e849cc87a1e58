import { utimes } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { removeDirectory } from '../process/directories.js';
import type { GitClient } from './client.js';

/** File timestamps come from a coarse kernel clock that lags by up to one tick. */
const CLOCK_LAG_MS = 25;

export async function addLinkedWorktree(
  git: GitClient,
  dir: string,
  startPoint: string,
  flags: string[] = [],
): Promise<void> {
  const startedMs = Date.now();
  await git.run(['worktree', 'add', '--quiet', ...flags, dir, startPoint]);

  // Git rehashes every file whose mtime is in the same second as the index's ("racy git"). The worktree is still
  // unmodified, so advancing the index's mtime is safe. The delay is only worthwhile after a slow checkout.
  const waitMs = 1000 - (Date.now() % 1000) + CLOCK_LAG_MS;
  if (waitMs > Date.now() - startedMs) return;
  const indexPathArgs = ['rev-parse', '--path-format=absolute', '--git-path', 'index'];
  const [indexPath] = await Promise.all([git.forDirectory(dir).readLine(indexPathArgs), sleep(waitMs)]);
  await utimes(indexPath, new Date(), new Date());
}

export async function removeLinkedWorktree(git: GitClient, dir: string): Promise<void> {
  // `git worktree remove` fails on a corrupt or read-only worktree, so it only removes the metadata.
  await removeDirectory(dir);
  await git.tryRun(['worktree', 'remove', '--force', dir]);
}
