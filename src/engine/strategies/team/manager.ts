import { join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { managerRole } from '../../../agent/roles/evaluation.js';
import { quoteData } from '../../../context/quote.js';
import { t } from '../../../domain/fixed-text.js';
import { addLinkedWorktree, removeLinkedWorktree } from '../../../git/linked-worktrees.js';
import { containsCommit, getTreeId } from '../../../git/trees.js';
import { joinParagraphs } from '../../../render/format.js';
import { truncateBytes } from '../../../text/truncate.js';
import { hasEditRecord } from '../../changes/edit-records.js';
import type { Worktree } from '../../context.js';
import { runConversation, toStopResult } from '../../conversation.js';
import { emitChecklist } from '../../planning.js';
import { describeStories } from '../../prompt-context.js';
import { CONTINUE, createBlockedResult } from '../../results.js';
import type { BuildStepResult } from '../../types.js';
import { type AreaNames, findBranchHead, getMemberBranch } from './branches.js';
import { type MemberBranch, mergeMemberBranch, publishMemberCommit, type Team } from './team.js';
import { createWorkerRunner, loadWorker, type Worker } from './worker.js';

const MAX_REWORKS = 2;
const MAX_DIFF_BYTES = 32_000;

/** A manager's branch and its workers. */
interface Area extends MemberBranch {
  workers: Worker[];
}

export async function loadArea(team: Team, { manager, workers }: AreaNames): Promise<Area> {
  return {
    member: manager,
    tip: (await findBranchHead(team.git, getMemberBranch(team.branch, manager))) ?? team.startCommit,
    workers: await Promise.all(workers.map(({ name, story }) => loadWorker(team, name, story))),
  };
}

/** One promise for each worker, which resolves to `continue` when its commits are merged into the area's branch. */
export function runAreaWorkers(team: Team, area: Area, limitConcurrency: LimitFunction): Promise<BuildStepResult>[] {
  const runExclusively = pLimit(1);

  async function mergeWorker({ name, commits }: Worker, worktree: Worktree): Promise<BuildStepResult> {
    const merge = await mergeMemberBranch(team, area, { member: name, tip: commits.tip }, worktree);
    if (merge.kind !== 'merged') return merge;
    const parents = [area.tip, commits.tip];
    area.tip = await publishMemberCommit(team, area.member, merge.tree, parents, `Merge branch '${name}'`);
    return CONTINUE;
  }

  async function runJob(worker: Worker, worktree: Worktree): Promise<BuildStepResult> {
    // An accepted job is merged again if its merge could not be pushed.
    const isAccepted = worker.commits.finished && worker.story.reportedDone;
    const result = isAccepted ? CONTINUE : await superviseWorker(team, area, worker, worktree);
    return result.kind === 'continue' ? runExclusively(() => mergeWorker(worker, worktree)) : result;
  }

  return area.workers.map(async (worker) => {
    const isMerged = worker.commits.finished && (await containsCommit(team.git, area.tip, worker.commits.tip));
    const result = isMerged
      ? CONTINUE
      : await limitConcurrency(() => useWorkerWorktree(team, worker, (worktree) => runJob(worker, worktree)));
    if (result.kind !== 'continue') return result;
    team.store.applyEvent({ type: 'stories_reported_done', storyIds: [worker.story.id] });
    emitChecklist(team.store);
    return CONTINUE;
  });
}

async function useWorkerWorktree<T>(
  { git, store, signal, scratchDir, environment }: Team,
  worker: Worker,
  task: (worktree: Worktree) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  // The task's own install must save its caches before any worker runs a command.
  await environment.worktree.shell;
  const { tip } = worker.commits;
  const directory = join(scratchDir, worker.name);
  await addLinkedWorktree(git, directory, store.state.base, ['--force', '--detach']);
  const workerGit = git.forDirectory(directory);
  await workerGit.run(['reset', '--quiet', tip, '--']);
  const worktree = environment.createWorktree(workerGit, await getTreeId(git, tip), tip);
  try {
    return await task(worktree);
  } finally {
    await worktree.shell.catch(() => {});
    if (!hasEditRecord(scratchDir, worker.name)) await removeLinkedWorktree(git, directory);
  }
}

/** Runs `worker` until the manager accepts its branch, with at most `MAX_REWORKS` reworks. */
async function superviseWorker(team: Team, area: Area, worker: Worker, worktree: Worktree): Promise<BuildStepResult> {
  const promptContext = await team.environment.loadPromptContext();
  const runWorker = createWorkerRunner(team, worker, worktree);
  let rejectionReason: string | undefined;
  for (let reworkCount = 0; reworkCount <= MAX_REWORKS; reworkCount++) {
    const result = worker.commits.finished && !rejectionReason ? CONTINUE : await runWorker(rejectionReason);
    if (result.kind !== 'continue') return result;
    await worktree.shell;
    const diff = await team.git.run(['diff', '--stat', '--patch', `${team.startCommit}...${worker.commits.tip}`, '--']);
    const task = joinParagraphs(
      `The job of ${worker.name}:\n${describeStories([worker.story])}`,
      quoteData("the worker's account", worker.commits.summary),
      quoteData('its diff', truncateBytes(diff, MAX_DIFF_BYTES, 'the files') || 'No file changed.'),
    );
    const agentResult = await runConversation(team, {
      ...promptContext.buildAgentOptions(managerRole, task),
      dir: worktree.git.dir,
    });
    if (agentResult.kind !== 'finished') return toStopResult(agentResult);
    const { accept, summary } = agentResult.result;
    team.chat.postMessage(
      area.member,
      accept ? t`Accepted ${worker.name}: ${summary}` : t`Sent back ${worker.name}: ${summary}`,
    );
    if (accept) return CONTINUE;
    rejectionReason = t`Your manager sent the work back: ${summary}`;
  }
  const message = t`${area.member} sent "${worker.story.title}" back ${MAX_REWORKS + 1} times. ${rejectionReason}`;
  return createBlockedResult('escalation', message, t`Answer with how to do that job, or have the work planned again.`);
}
