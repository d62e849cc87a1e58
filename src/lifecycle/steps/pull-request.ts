import { describeError, SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import type { PullRequest } from '../../domain/forge-entities.js';
import { STATE_BRANCH } from '../../forge/forge.js';
import { escapeProse, truncateBody } from '../../render/escape.js';
import { abbreviateSha } from '../../render/format.js';
import { listReviewTriggers, listTriggeredReviewers } from '../../review/reviewers.js';
import { getReviewStatus } from '../../review/status.js';
import { formatMarker } from '../../text/markers.js';
import type { RunContext } from '../context.js';
import { waitForForge } from '../forge-lag.js';
import { getCommentKey } from '../keys.js';
import { readTaskView, type TaskSnapshot } from '../observe/snapshot.js';
import { buildPullRequestBody, getDraftTitle, getReadyTitle } from '../publish/pull-request-text.js';
import { isAdopted } from '../state/open-tasks.js';
import type { OutboxComment } from '../state/schema.js';
import { startCi } from './start-ci.js';
import type { StepResult } from './step-result.js';

/** Creates the branch and the draft pull request before any model call, so that a permission error costs nothing. */
export async function executeOpenStep(context: RunContext, snapshot: TaskSnapshot): Promise<StepResult> {
  const { task, branchHead } = snapshot;
  if (task.pullOpened) {
    const isPullVisible = async (): Promise<boolean> => (await readTaskView(context.forge, task)).pull !== null;
    const message = t`The pull request from ${task.branch} was opened, but the forge does not show it. If it was deleted, skip the task.`;
    await waitForForge(isPullVisible, message, context.sleep);
    return {};
  }
  const defaultBranch = context.repositoryInfo.defaultBranch?.name ?? '';
  const baseBranch = task.choices.baseBranch ?? context.config.base_branch ?? defaultBranch;
  if (baseBranch !== defaultBranch && !(await isExistingBase(context, task.issue, baseBranch))) {
    const message = t`There is no branch ${baseBranch} to start from.`;
    return task.choices.baseBranch
      ? { block: { kind: 'question', message, fix: t`Edit the base branch in the issue, or create the branch.` } }
      : { block: { kind: 'setup', message, fix: t`Correct the \`base_branch\` setting, or create the branch.` } };
  }
  if (branchHead === null) await context.repository.createBranch(task, baseBranch);
  await context.forge.ensurePullRequest({
    branch: task.branch,
    base: baseBranch,
    title: getDraftTitle(snapshot),
    body: buildPullRequestBody(context, snapshot, null),
  });
  return { task: { pullOpened: true, baseBranch } };
}

async function isExistingBase({ forge }: RunContext, issue: number, branch: string): Promise<boolean> {
  return branch !== STATE_BRANCH && (await forge.readTaskView(issue, branch)).branchHead !== null;
}

/** Marks the gated head as ready and requests reviews. After a deadline, repeats the request to pending reviewers. */
export async function executeSubmitStep(
  context: RunContext,
  snapshot: TaskSnapshot,
  pull: PullRequest,
): Promise<StepResult> {
  const { task, verdicts } = snapshot;
  const { forge, config, recorder } = context;
  const now = context.clock().toISOString();
  const previousSubmission = task.submitted?.head === pull.head ? task.submitted : null;
  const [title, body] = [getReadyTitle(snapshot, pull), buildPullRequestBody(context, snapshot, pull)];
  if (!isAdopted(task) && (pull.draft || title !== pull.title || body !== pull.body)) {
    await forge.updatePullRequest(pull, { title, body, ...(pull.draft && { ready: true }) });
  }

  const outbox: OutboxComment[] = [];
  const requestErrors: Record<string, string> = {
    ...(previousSubmission?.requestErrors ?? (await startCi(context, task, pull))),
  };
  const round = task.submitted ? 2 : 1;
  const requestCount = previousSubmission ? 2 : 1;
  const pendingReviewers = verdicts.reviewers.filter(({ state }) => state === 'pending').map(({ name }) => name);
  for (const [index, request] of listReviewTriggers(config, { round }).entries()) {
    const names = listTriggeredReviewers(request, config, { round });
    if (previousSubmission && !names.some((name) => pendingReviewers.includes(name))) continue;
    if ('comment' in request) {
      const name = `review:${pull.head}:${requestCount}:${index}`;
      const text = `${request.comment}\n\n${formatMarker(getCommentKey(task, name))}`;
      outbox.push({ name, on: 'pull', thread: null, resolve: false, body: text });
      continue;
    }
    await forge.requestReview(pull, request).catch((error: unknown) => {
      if (!(error instanceof SetupError)) throw error;
      for (const name of names) requestErrors[name] = describeError(error);
    });
  }

  recorder.emit({
    type: 'note',
    message: previousSubmission ? t`Asked for the review again` : t`Submitted ${abbreviateSha(pull.head)}`,
  });
  const outstanding = previousSubmission
    ? previousSubmission.outstanding
    : listOutstandingReviewers(context, snapshot, pull);
  const submitted = {
    head: pull.head,
    at: previousSubmission?.at ?? now,
    requestedAt: now,
    requestCount,
    requestErrors,
    outstanding,
  };
  // Without reviewers, the handoff notice follows immediately and makes this notice redundant.
  const shouldAnnounce = task.readyAt === null && !isAdopted(task) && config.reviewers.length > 0;
  return {
    task: { submitted, readyAt: task.readyAt ?? now },
    outbox,
    notices: shouldAnnounce ? [{ name: 'ready', kind: 'ready', on: 'pull', url: pull.url, lines: [] }] : [],
  };
}

/** The reviewers whose review of the previously submitted head may still arrive. */
function listOutstandingReviewers(
  { config }: RunContext,
  { task, otherComments }: TaskSnapshot,
  pull: PullRequest,
): string[] {
  if (!task.submitted) return [];
  const { reviewers } = getReviewStatus({
    pull: { ...pull, head: task.submitted.head, checks: [], comments: otherComments.filter(({ on }) => on === 'pull') },
    config,
    submittedAt: task.submitted.at,
    triageAction: () => undefined,
  });
  return reviewers.filter(({ state }) => state === 'pending').map(({ name }) => name);
}

/** Requests the merge once per head, so that a pull request removed from the merge queue is not requeued. */
export async function executeMergeStep(
  { forge, config }: RunContext,
  { task }: TaskSnapshot,
  pull: PullRequest,
): Promise<StepResult> {
  await forge.mergePullRequest(pull, config.merge_method);
  const name = `suppressed:${pull.head}`;
  const outbox = describeSuppressedWorkflows(pull).map((text) => {
    const body = truncateBody(`${formatMarker(getCommentKey(task, name))}\n${escapeProse(text)}`);
    return { name, on: 'pull' as const, thread: null, resolve: false, body };
  });
  return { task: { mergeRequestedHead: pull.head }, outbox };
}

export function describeSuppressedWorkflows({ suppressedOnMerge: files = [] }: PullRequest): string[] {
  if (files.length === 0) return [];
  return [
    t`The agent merges with GITHUB_TOKEN, which starts no workflow, so its merge does not run ${files.join(', ')}. Start any deployment yourself. A merge by a person or a GitHub App runs them.`,
  ];
}
