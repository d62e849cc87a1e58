import { type DeveloperReport, workerRole } from '../../../agent/roles/developer.js';
import type { AgentOptions, AgentResult } from '../../../agent/types.js';
import { describeOmission, getTeamJobs, type Story } from '../../../domain/work-state.js';
import { joinParagraphs } from '../../../render/format.js';
import { createCheckpointTimer } from '../../changes/checkpoint-timer.js';
import { RECOVERY_NOTE, readEditRecords, removeEditRecord } from '../../changes/edit-records.js';
import { type EditSession, editWorktree } from '../../changes/edit-session.js';
import { createOmissionBlock, createOmissionPrompt, recordOmissions } from '../../changes/omissions.js';
import { catchSizeLimitError } from '../../changes/size-limits.js';
import { buildRevertPrompt } from '../../changes/violations.js';
import type { Worktree } from '../../context.js';
import { runConversation, toStopResult } from '../../conversation.js';
import { describeStories } from '../../prompt-context.js';
import { CONTINUE, createQuestionResult } from '../../results.js';
import type { BuildStepResult } from '../../types.js';
import { findMergeBase, type Team } from './team.js';
import { commitWorkerTree, findWorkerCommits, type WorkerJob } from './worker-commits.js';

export interface Worker extends WorkerJob {
  criteria?: string[];
}

type WorkerResult = AgentResult<DeveloperReport>;

/** Rebuilds a worker from its branch, its patch and the edit record of a killed run. */
export async function loadWorker(team: Team, name: string, story: Story): Promise<Worker> {
  const worker = { name, story, commits: await findWorkerCommits(team, name) };
  const record = readEditRecords(team.scratchDir).find(({ member }) => member === name);
  if (!record?.tree) return worker;
  recordOmissions(team.store, record.omissions);
  if (record.tree !== (await team.gitPort.getTreeId(worker.commits.tip))) {
    const progress = { summary: `${RECOVERY_NOTE} ${worker.commits.summary}`, finished: false };
    worker.commits = (await commitWorkerTree(team, worker, record.tree, progress)).commits;
  }
  removeEditRecord(team.scratchDir, name);
  return worker;
}

/** Returns a function that runs or resumes the job of `worker` and commits it. It is the only writer of `worker`. */
export function createWorkerRunner(
  team: Team,
  worker: Worker,
  worktree: Worktree,
): (rejectionReason?: string) => Promise<BuildStepResult> {
  const readChat = team.chat.createReader(worker.name);
  let lastResult: WorkerResult | undefined;
  let note = worker.commits.summary;
  let tree = '';

  async function commitSnapshot(summary: string, finished: boolean): Promise<BuildStepResult> {
    const { commits, result } = await commitWorkerTree(team, worker, tree, { summary, finished });
    worker.commits = commits;
    return result;
  }
  const session: EditSession<BuildStepResult> = {
    worktree,
    member: worker.name,
    checkpointTimer: createCheckpointTimer(),
    setTree(snapshotTree) {
      tree = snapshotTree;
    },
    saveCheckpoint: () => commitSnapshot(note, false),
  };
  async function runEdits(conversation: () => Promise<WorkerResult>): Promise<WorkerResult> {
    const result = await editWorktree(team, session, conversation);
    note = result.note;
    return result;
  }
  const afterTurn: AgentOptions<DeveloperReport>['afterTurn'] = async (progress) => {
    note = progress.note();
    await session.checkpointTimer.poll();
    return readChat() || undefined;
  };

  return async (rejectionReason) => {
    tree = await team.gitPort.getTreeId(worker.commits.tip);
    try {
      const firstResult = await runEdits(() =>
        lastResult && rejectionReason
          ? lastResult.resume(rejectionReason)
          : startConversation(team, worker, worktree, { readChat, rejectionReason, afterTurn }),
      );
      const prompt = firstResult.kind === 'finished' && (await buildCorrectionPrompt(team, worker, worktree, tree));
      lastResult = prompt ? await runEdits(() => firstResult.resume(prompt)) : firstResult;
    } catch (error) {
      await commitSnapshot(note, false);
      throw error;
    }
    const report = lastResult.kind === 'finished' ? lastResult.result : null;
    const omissions = worktree.getOmissions();
    const isReported = report !== null && !report.question;
    const result = await commitSnapshot(isReported ? report.summary : note, isReported && omissions.length === 0);
    if (omissions.length === 0) removeEditRecord(team.scratchDir, worker.name);
    if (!report) return toStopResult(lastResult);
    if (report.question) return createQuestionResult(report.question);
    if (result.kind !== 'continue') return result;
    if (omissions.length > 0) return createOmissionBlock(omissions);
    worker.criteria = report.criteria;
    team.chat.postMessage(worker.name, `Finished: ${report.summary}`);
    return CONTINUE;
  };
}

async function startConversation(
  team: Team,
  worker: Worker,
  worktree: Worktree,
  options: Pick<AgentOptions<DeveloperReport>, 'afterTurn'> & { readChat(): string; rejectionReason?: string },
): Promise<WorkerResult> {
  const { store, gitPort } = team;
  // Until the install ends, the worktree contains the base's files.
  if ((await gitPort.getTreeId(worker.commits.tip)) !== (await gitPort.getTreeId(store.state.base))) {
    await worktree.shell;
  }
  const promptContext = await team.environment.loadPromptContext();
  const otherJobs = getTeamJobs(store.state).filter(({ id }) => id !== worker.story.id);
  const task = joinParagraphs(
    `Others are doing these, so leave them:\n${describeStories(otherJobs)}`,
    options.readChat(),
    ...store.state.omittedFiles.map(describeOmission),
    `Your job:\n${describeStories([worker.story])}`,
    options.rejectionReason,
  );
  return runConversation(team, {
    ...promptContext.buildAgentOptions(workerRole, task),
    note: worker.commits.summary || undefined,
    dir: worktree.git.dir,
    ...worktree.toolContext,
    extraTools: [team.chat.createTool(worker.name), ...(await team.environment.loadMcpTools())],
    afterTurn: options.afterTurn,
  });
}

/** Asks `worker` to revert the omissions, violations or oversized changes in `tree`. Empty if there are none. */
async function buildCorrectionPrompt(team: Team, worker: Worker, worktree: Worktree, tree: string): Promise<string> {
  const omissions = worktree.getOmissions();
  const violations = await catchSizeLimitError(async () =>
    team.gitPort.findViolations(await findMergeBase(team, [worker.commits.tip]), tree),
  );
  if (violations instanceof Error) return `${violations.message} Then call finish, describing the whole change.`;
  return joinParagraphs(
    omissions.length > 0 && createOmissionPrompt(omissions),
    violations.length > 0 && buildRevertPrompt(violations),
  );
}
