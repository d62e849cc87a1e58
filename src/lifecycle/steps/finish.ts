import { describeError } from '../../domain/errors.js';
import { markVerbatim } from '../../domain/fixed-text.js';
import { hasLabel, READY_LABEL } from '../../domain/forge-entities.js';
import { getCheckpointCommit } from '../../domain/work-state.js';
import { renderFinalReport } from '../../render/final-report.js';
import { truncateChars } from '../../text/truncate.js';
import type { RunContext, StopSignal } from '../context.js';
import { MAX_ATTEMPTS } from '../decide.js';
import { getCheckpointRef } from '../keys.js';
import type { TaskSnapshot } from '../observe/snapshot.js';
import { buildPullRequestBody } from '../publish/pull-request-text.js';
import { reportFailedCleanup } from '../publish/setup-error.js';
import { describeUnfinishedWork } from '../publish/unfinished-work.js';
import { getTaskTarget, isAdopted } from '../state/open-tasks.js';
import type { FinishedTask, TaskOutcome, TaskState } from '../state/schema.js';
import { getTaskStatus } from '../task-status.js';

const MAX_REASON_CHARS = 8000;

/** Saves `outcome`. The next loop iteration publishes it and calls `releaseTask`. */
export async function recordOutcome(
  context: RunContext,
  snapshot: TaskSnapshot,
  outcome: TaskOutcome,
): Promise<undefined> {
  const { task, pull } = snapshot;
  const { description } = getTaskStatus({ step: 'finish', outcome });
  const reasons = outcome === 'no_change' ? [markVerbatim(truncateChars(task.work.summary, MAX_REASON_CHARS))] : [];
  const unfinishedWork = describeUnfinishedWork(snapshot);
  context.recorder.emit({ type: 'note', message: description });
  await context.recorder.saveUpdate({
    message: 'Conclude',
    task: { outcome, block: null, runningStep: null, attempts: {}, outage: null },
    notices: [
      {
        name: 'end',
        kind: outcome === 'merged' || outcome === 'no_change' ? outcome : 'closed',
        on: 'issue',
        url: pull?.url ?? task.url,
        lines: [description, ...reasons, ...unfinishedWork],
        isRequired: unfinishedWork.length > 0 && !context.config.progress.enabled,
      },
    ],
  });
}

/** Cleans up and clears the active task. Cleanup is abandoned after `MAX_ATTEMPTS`, so it cannot stall the queue. */
export async function releaseTask(
  context: RunContext,
  snapshot: TaskSnapshot,
  outcome: TaskOutcome,
  isPublished: boolean,
): Promise<StopSignal> {
  const { task, pull } = snapshot;
  const { recorder, stateStore } = context;
  const attempt = (task.attempts.finish ?? 0) + 1;
  const cleanupError = await cleanUpTask(context, snapshot, outcome).then(() => null, describeError);
  if (cleanupError !== null) recorder.emit({ type: 'error', message: cleanupError });
  if ((cleanupError !== null || !isPublished) && attempt < MAX_ATTEMPTS) {
    await recorder.saveUpdate({ message: 'Retry finishing', task: { attempts: { finish: attempt } } });
    return 'yield';
  }
  if (cleanupError !== null) await reportFailedCleanup(context, snapshot, cleanupError);

  const report = {
    title: task.request.title,
    outcome: outcome.replace('_', ' '),
    work: task.work,
    branch: task.branch,
  };
  await recorder.saveUpdate({
    message: 'Finish',
    state: {
      active: null,
      finished: [...stateStore.state.finished, toFinishedTask(context, task, outcome, pull?.url ?? null)],
    },
    files: { 'final-report.md': renderFinalReport({ ...report, pullUrl: pull?.url }) },
  });
}

async function cleanUpTask(
  context: RunContext,
  { task, issue, pull }: TaskSnapshot,
  outcome: TaskOutcome,
): Promise<void> {
  const { forge, config, repository } = context;
  // A draft that a user has pushed to since is no longer empty.
  if (outcome === 'no_change' && pull?.state === 'open' && pull.head === task.work.summaryCommit && !isAdopted(task)) {
    await forge.updatePullRequest(pull, { body: buildPullRequestBody(context, { task, issue }, pull), close: true });
  }
  const isMerged = outcome === 'merged';
  // A label applied since the task ended requests a new generation.
  if (issue && hasLabel(issue, READY_LABEL) && (isMerged || (issue.labeled?.at ?? null) === task.labeledAt)) {
    await forge.updateLabels(getTaskTarget(task), { add: [], remove: [READY_LABEL] });
  }
  if (issue && isMerged && !isAdopted(task)) {
    if (issue.open) await forge.closeIssue(issue.number);
    await forge.setProjectStatus(config.project, issue.number, config.project.done);
  }
  if (issue && outcome === 'no_change' && !isAdopted(task))
    await forge.setProjectStatus(config.project, issue.number, config.project.in_review);
  const isAbandoned = outcome === 'skipped' || outcome === 'withdrawn' || outcome === 'pull_closed';
  if (issue && isAbandoned && !isAdopted(task)) await forge.setProjectStatus(config.project, issue.number, null);
  if (task.work.teamBranches.length > 0) await repository.archiveTeamBranches(task);
  const obsoleteCheckpoints = task.checkpointCommits.filter((commit) => commit !== getCheckpointCommit(task.work));
  if (obsoleteCheckpoints.length > 0)
    await repository.deleteRefs(obsoleteCheckpoints.map((commit) => getCheckpointRef(task, commit)));
}

function toFinishedTask(
  { clock }: RunContext,
  task: TaskState,
  outcome: TaskOutcome,
  pullUrl: string | null,
): FinishedTask {
  const { on, issue, generation, labeledAt, startedAt, readyAt, work } = task;
  return {
    on,
    issue,
    generation,
    title: task.request.title,
    outcome,
    pullUrl,
    labeledAt,
    startedAt,
    readyAt,
    finishedAt: clock().toISOString(),
    rounds: task.rounds.total,
    iterations: work.iterations.length,
    spend: { usd: work.usage.usd, unpricedTokens: work.usage.unpricedTokens },
    modelSpend: task.modelSpend,
    diagnoses: work.iterations.flatMap(({ diagnosis }) => diagnosis?.category ?? []),
  };
}
