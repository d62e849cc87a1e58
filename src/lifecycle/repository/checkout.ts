import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Sleep } from '../../async/retry.js';
import { SetupError, TransientError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { addLinkedWorktree } from '../../git/linked-worktrees.js';
import { containsCommit } from '../../git/trees.js';
import { usesLfs } from '../../git/worktree.js';
import { waitForForge } from '../forge-lag.js';
import { getTaskKey } from '../keys.js';
import type { TaskState } from '../state/schema.js';
import type { Clone } from './clone.js';
import { fetchSubmodules } from './submodules.js';
import type { BranchCheckout } from './types.js';

/** Refetches until git serves `branchHead`, so a lagging replica does not make the branch look deleted or rewritten. */
export async function fetchTaskRefs(
  clone: Clone,
  task: TaskState,
  { baseBranch, branchHead }: { baseBranch: string; branchHead: string | null },
  sleep: Sleep,
): Promise<void> {
  async function fetchExpectedHead(): Promise<boolean> {
    await clone.fetch([`refs/heads/${baseBranch}`, `refs/heads/${task.branch}*`, `refs/agent/${getTaskKey(task)}/*`]);
    return branchHead === null || containsCommit(clone.git, `refs/remotes/origin/${task.branch}`, branchHead);
  }
  await waitForForge(
    fetchExpectedHead,
    t`The forge reports ${task.branch} at ${branchHead}, but git does not serve that commit.`,
    sleep,
  );
}

/** Checkpoints, patches and team branches are restored offline, where a missing object leaves a pointer file. */
export async function fetchTaskLfsObjects(clone: Clone, task: TaskState): Promise<void> {
  const patterns = [`refs/agent/${getTaskKey(task)}/`, `refs/remotes/origin/${task.branch}?*`];
  const commits = await clone.git.readLine(['for-each-ref', '--format=%(objectname)', ...patterns]);
  for (const commit of commits.split('\n').filter(Boolean)) {
    if (!(await usesLfs(clone.git, commit))) continue;
    await clone
      .retryTransfer((remoteGit) => remoteGit.run(['lfs', 'fetch', 'origin', commit]))
      .catch((error: unknown) => {
        // As in the checkout, an object that the server lacks does not stop the others.
        if (error instanceof TransientError) throw error;
      });
  }
}

export async function resolveTaskBranch(
  { git, findMergeBase }: Clone,
  task: TaskState,
  baseBranch: string,
): Promise<BranchCheckout> {
  const revParse = await git.tryRun(['rev-parse', '--verify', '--quiet', `refs/remotes/origin/${task.branch}`]);
  if (revParse.exitCode !== 0) {
    throw new SetupError(
      t`The branch ${task.branch} was deleted.`,
      t`Restore it from the pull request, or skip the task.`,
    );
  }
  const head = revParse.stdout.trim();
  const base = await findMergeBase(head, `refs/remotes/origin/${baseBranch}`);
  if (!base) {
    throw new SetupError(t`The branch shares no history with ${baseBranch}.`, t`Rebase it, or skip the task.`);
  }
  const rewritten = task.head !== null && !(await containsCommit(git, head, task.head));
  return { head, base, rewritten };
}

/** Always creates a new worktree: ignored files written by the model must not run with the install's registry token. */
export async function addTaskWorktree(
  clone: Clone,
  branch: string,
  checkout: BranchCheckout,
  dir: string,
  previousWorktreePath?: string,
): Promise<string> {
  if (previousWorktreePath)
    await clone.git.forDirectory(previousWorktreePath).run(['update-ref', '--no-deref', 'HEAD', 'HEAD']);
  await clone.fetchNearestTag(checkout.base);
  const worktreePath = join(await mkdtemp(join(dir, 'tree-')), 'work');
  // The checkout downloads LFS objects. Git removes the worktree if that fails.
  await clone.retryTransfer((remoteGit) => addLinkedWorktree(remoteGit, worktreePath, checkout.head, ['-B', branch]));

  // Submodule URLs are trusted only if `.gitmodules` is unchanged from the base commit.
  const [baseEntry, headEntry] = await Promise.all(
    [checkout.base, checkout.head].map((commit) => clone.git.readLine(['ls-tree', commit, '.gitmodules'])),
  );
  if (baseEntry && baseEntry === headEntry) await fetchSubmodules(clone, worktreePath);
  return worktreePath;
}
