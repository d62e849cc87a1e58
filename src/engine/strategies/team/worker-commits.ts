import { t } from '../../../domain/fixed-text.js';
import type { Story } from '../../../domain/work-state.js';
import { commitTree, getTreeId, listChangedPaths, revertPaths } from '../../../git/trees.js';
import { joinParagraphs } from '../../../render/format.js';
import { sanitizeCommitText } from '../../changes/commit-message.js';
import { createOmissionBlock } from '../../changes/omissions.js';
import { applyPatch, decodePatch, encodePatch } from '../../changes/patch.js';
import { saveWithinLimits } from '../../changes/size-limits.js';
import { createSecretBlock, revertViolations } from '../../changes/violations.js';
import { CONTINUE } from '../../results.js';
import type { BuildStepResult } from '../../types.js';
import { findBranchHead, getMemberBranch, getPatchFile } from './branches.js';
import { findMergeBase, publishMemberCommit, type Team } from './team.js';

const FINISHED_TRAILER = 'Agent-Job: finished';
const INCOMPLETE_NOTE = 'Files that held a secret or were too large were undone.';
const MAX_SUBJECT_CHARS = 72;
const MAX_BODY_CHARS = 4000;

interface WorkerProgress {
  /** The worker's summary of a finished job, or the progress note of an unfinished one. */
  summary: string;
  finished: boolean;
}

interface WorkerCommits extends WorkerProgress {
  branchHead: string;
  /** `branchHead`, or a local child of it that adds the worker's patch. */
  tip: string;
}

export interface WorkerJob {
  name: string;
  story: Story;
  commits: WorkerCommits;
}

export async function findWorkerCommits(team: Team, member: string): Promise<WorkerCommits> {
  const { git } = team;
  const existingHead = await findBranchHead(git, getMemberBranch(team.branch, member));
  const body = existingHead ? await git.readLine(['log', '-1', '--format=%b', existingHead, '--']) : '';
  const [summary = '', trailer] = body.split('\n\n');
  const branchHead = existingHead ?? team.startCommit;
  const commits = { branchHead, tip: branchHead, summary, finished: trailer === FINISHED_TRAILER };
  const patch = await team.backend.readTaskFile(getPatchFile(member));
  if (!patch) return commits;

  // The patch's first line is its parent commit. Its files replace the branch's, regardless of which was saved last.
  const [parent = ''] = patch.split('\n', 1);
  const patchedTree = await applyPatch(team, parent, decodePatch(patch.slice(parent.length + 1)));
  const tree = await revertPaths(git, branchHead, patchedTree, await listChangedPaths(git, parent, patchedTree));
  return { ...commits, tip: await createLocalCommit(team, branchHead, tree) };
}

/**
 * Pushes the part of `tree` that has no violation to the worker's branch, and stores the rest as its patch.
 * If files contained a secret or exceeded the size limits, `result` is a block and the job stays unfinished.
 */
export async function commitWorkerTree(
  team: Team,
  worker: Readonly<WorkerJob>,
  tree: string,
  progress: WorkerProgress,
): Promise<{ commits: WorkerCommits; result: BuildStepResult }> {
  const { git, gitPort, store, redactor } = team;
  let { branchHead } = worker.commits;
  const parent = await findMergeBase(team, [branchHead]);
  const { safe, pushableTree } = await saveWithinLimits(store, gitPort, parent, tree, async (candidateTree) => {
    const safe = await revertViolations(gitPort, parent, candidateTree, ({ kind }) => kind === 'secret');
    const pushable = safe.remaining.length > 0 ? await revertViolations(gitPort, parent, safe.tree, () => true) : safe;
    // A branch marked as finished must never lack its patch, so the patch is saved first.
    const patchPaths = await listChangedPaths(git, pushable.tree, safe.tree);
    const patchTree = await revertPaths(git, await getTreeId(git, parent), safe.tree, patchPaths);
    await saveWorkerPatch(team, worker.name, parent, patchTree);
    return { safe, pushableTree: pushable.tree };
  });

  const isComplete = safe.tree === tree;
  const finished = progress.finished && isComplete;
  const summary = isComplete ? progress.summary : `${INCOMPLETE_NOTE} ${progress.summary}`;
  if (finished || worker.commits.finished || pushableTree !== (await getTreeId(git, branchHead))) {
    const message = joinParagraphs(
      sanitizeCommitText(redactor, worker.story.title, MAX_SUBJECT_CHARS),
      sanitizeCommitText(redactor, summary, MAX_BODY_CHARS) || 'No note.',
      finished && FINISHED_TRAILER,
    );
    try {
      branchHead = await publishMemberCommit(team, worker.name, pushableTree, [branchHead], message);
    } catch (error) {
      await saveWorkerPatch(team, worker.name, parent, safe.tree);
      throw error;
    }
  }
  const commits = { branchHead, summary, finished, tip: await createLocalCommit(team, branchHead, safe.tree) };
  if (isComplete) return { commits, result: CONTINUE };
  if (safe.reverted.length > 0) return { commits, result: createSecretBlock(safe.reverted) };
  const droppedPaths = await listChangedPaths(git, safe.tree, tree);
  const omissions = droppedPaths.map((path) => ({ path, reason: t`The change is too large.` }));
  return { commits, result: createOmissionBlock(omissions) };
}

async function saveWorkerPatch(team: Team, member: string, parent: string, tree: string): Promise<void> {
  const isEmpty = tree === (await getTreeId(team.git, parent));
  const content = isEmpty ? '' : `${parent}\n${(await encodePatch(team, parent, tree)).text}`;
  const file = getPatchFile(member);
  if (content === ((await team.backend.readTaskFile(file)) ?? '')) return;
  team.store.putFile(file, content);
  await team.store.saveState();
}

async function createLocalCommit(team: Team, parent: string, tree: string): Promise<string> {
  if (tree === (await getTreeId(team.git, parent))) return parent;
  const commit = await commitTree(team.git, tree, [parent], 'Keep the changes that may not be pushed');
  team.unpublishedCommits.add(commit);
  return commit;
}
