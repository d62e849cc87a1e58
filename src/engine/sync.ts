import type { PolicyViolation } from '../domain/gate-report.js';
import { addSignOff } from '../git/sign-off.js';
import { commitTree, containsCommit, type MergeResult, mergeCommits } from '../git/trees.js';
import { restoreTree } from '../git/worktree.js';
import { pushToTaskBranch } from './adapters/git-port.js';
import { resolveConflict } from './changes/conflicts.js';
import { listViolations } from './changes/new-violations.js';
import { includesViolation } from './changes/violations.js';
import type { EngineContext } from './context.js';
import type { BuildEnvironment } from './environment.js';
import type { BuildResult } from './types.js';

const MERGE_SIDES =
  'The base branch is being merged into the branch for this request. The upper side of a conflict is ours.';

export async function mergeBaseBranch(
  context: EngineContext,
  base: string,
  openEnvironment: (tree: string) => BuildEnvironment,
): Promise<BuildResult> {
  const { git, store } = context;
  const { headCommit } = store;
  store.enterPhase('sync');
  // A run may have been killed after it pushed this merge.
  if (!(await containsCommit(git, headCommit, base))) {
    const merge = await mergeCommits(git, headCommit, base);
    let { tree } = merge;
    if (merge.conflicts.length > 0) {
      const environment = openEnvironment(tree);
      const resolution = await resolveConflict(context, await environment.loadPromptContext(), {
        merge,
        worktree: environment.worktree,
        sides: MERGE_SIDES,
        findViolations: (resolvedTree) => findResolutionViolations(context, base, merge, resolvedTree),
      });
      if (resolution.kind !== 'resolved') return resolution;
      tree = resolution.tree;
    }
    await restoreTree(git, tree);
    const message = await addSignOff(git, context.config, `Merge branch 'base' at ${base.slice(0, 12)}`);
    const commit = await commitTree(git, tree, [headCommit, base], message);
    await pushToTaskBranch(context, commit);
  }
  store.applyEvent({ type: 'base_changed', base });
  return { kind: 'passed' };
}

/** The violations in `resolvedTree` that neither side of `merge` had. */
async function findResolutionViolations(
  context: EngineContext,
  base: string,
  merge: MergeResult,
  resolvedTree: string,
): Promise<PolicyViolation[]> {
  const { state, headCommit } = context.store;
  const [beforeMerge, afterMerge, inResolution] = await Promise.all([
    listViolations(context, state.base, headCommit),
    listViolations(context, base, resolvedTree),
    listViolations(context, merge.tree, resolvedTree),
  ]);
  // Dropping one side of a conflict resembles a deletion, so in a conflicted file only a secret counts.
  const editViolations = inResolution.filter(({ kind, path }) => kind === 'secret' || !merge.conflicts.includes(path));
  const excluded = [...beforeMerge, ...editViolations];
  return [...editViolations, ...afterMerge.filter((violation) => !includesViolation(excluded, violation))];
}
