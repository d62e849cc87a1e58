import type { Check, Comment, PullRequest } from '../../domain/forge-entities.js';
import type { Forge, TaskView } from '../../forge/forge.js';
import { parseCommand, stripCommand } from '../../review/commands.js';
import { isReviewerCheck } from '../../review/reviewers.js';
import { getReviewStatus, type ReviewerStatus, type ReviewStatus } from '../../review/status.js';
import type { ReadContext } from '../context.js';
import { getCheckKey, getFeedbackKey, getNotRunKey } from '../keys.js';
import { getTaskTarget, isAdopted } from '../state/open-tasks.js';
import type { RepositoryState, TaskState } from '../state/schema.js';
import { addDispatchChecks, listAbsentExternalChecks } from './absent-checks.js';
import { listNotRunChecks } from './ci-status.js';
import { listHumanVerdicts } from './human-reviews.js';
import { type Inbox, isAgentComment, readInbox } from './inbox.js';
import { type QueueEntry, readQueue } from './queue.js';
import { getRerunStatus, type RerunStatus } from './reruns.js';

/** Review and CI results for the submitted head. Empty while the head is not submitted. */
export interface HeadVerdicts extends ReviewStatus {
  checks: Check[];
  /** Failed checks that are not triaged yet and await no rerun. */
  failedChecks: Check[];
  reruns?: RerunStatus;
  /** Checks that did not run and that no handoff has reported yet. */
  unannouncedChecks: Check[];
}

export interface TaskSnapshot extends TaskView {
  now: Date;
  state: RepositoryState;
  task: TaskState;
  /** The comments on the issue and the pull request, partitioned by `isAgentComment`. */
  agentComments: Comment[];
  otherComments: Comment[];
  inbox: Inbox;
  verdicts: HeadVerdicts;
  conflicted: boolean;
  /** The pull request's base differs from the branch that the work was gated against. */
  retargeted: boolean;
  /** An authorized user approved the head and none requests changes. Read only for `auto_merge` or `pull.behind`. */
  approved: boolean;
}

/** The queue, as read when no open task has a step. */
interface IdleSnapshot {
  now: Date;
  state: RepositoryState;
  task: null;
  next: QueueEntry | null;
  skippedEntries: QueueEntry[];
}

export type Snapshot = TaskSnapshot | IdleSnapshot;

export async function readIdleSnapshot(context: ReadContext): Promise<IdleSnapshot> {
  const { stateStore, clock } = context;
  const snapshot: IdleSnapshot = { now: clock(), state: stateStore.state, task: null, next: null, skippedEntries: [] };
  for await (const entry of readQueue(context)) {
    if (!entry.skipReason) return { ...snapshot, next: entry };
    snapshot.skippedEntries.push(entry);
  }
  return snapshot;
}

export function readTaskView(forge: Forge, { issue, branch, on }: TaskState): Promise<TaskView> {
  return forge.readTaskView(issue, branch, on);
}

export async function readTaskSnapshot(context: ReadContext, task: TaskState): Promise<TaskSnapshot> {
  return buildTaskSnapshot(context, task, await readTaskView(context.forge, task));
}

export async function readTaskSnapshots(context: ReadContext, tasks: TaskState[]): Promise<TaskSnapshot[]> {
  if (tasks.length === 0) return [];
  const views = await context.forge.readTaskViews(
    tasks.map((task) => ({ ...getTaskTarget(task), branch: task.branch })),
  );
  return Promise.all(tasks.map((task, index) => buildTaskSnapshot(context, task, views[index] as TaskView)));
}

async function buildTaskSnapshot(context: ReadContext, task: TaskState, view: TaskView): Promise<TaskSnapshot> {
  const { forge, config, repositoryInfo, stateStore, clock } = context;
  const { pull } = view;
  const issue =
    view.issue && task.draftAuthor ? { ...view.issue, author: { login: task.draftAuthor, bot: false } } : view.issue;
  const issueComments = isAdopted(task) ? [] : (issue?.comments ?? []);
  const comments = [...issueComments, ...(pull?.comments ?? [])].sort(
    (left, right) => Date.parse(left.createdAt) - Date.parse(right.createdAt),
  );
  const agentLogins = [...task.agentLogins, repositoryInfo.self];
  const agentComments = comments.filter((comment) => isAgentComment(comment, agentLogins));
  const otherComments = comments.filter((comment) => !isAgentComment(comment, agentLogins));

  const [inbox, approved] = await Promise.all([
    readInbox({ forge, config, task, issue, agentComments, otherComments }),
    pull !== null && (config.auto_merge || pull.behind === true) && isApproved(forge, task, pull),
  ]);
  const conflicted = isConflicted(task, pull);
  const verdicts = await readVerdicts(
    context,
    task,
    pull && { ...pull, comments: otherComments.filter((comment) => comment.on === 'pull' && !isBareCommand(comment)) },
    approved,
  );
  return {
    ...view,
    issue,
    now: clock(),
    state: stateStore.state,
    task,
    agentComments,
    otherComments,
    inbox,
    verdicts,
    conflicted,
    retargeted: pull !== null && pull.base !== (task.baseBranch ?? repositoryInfo.defaultBranch?.name),
    approved,
  };
}

async function readVerdicts(
  context: ReadContext,
  task: TaskState,
  pull: PullRequest | null,
  approved: boolean,
): Promise<HeadVerdicts> {
  const { config } = context;
  if (!pull || task.submitted?.head !== pull.head)
    return { reviewers: [], findings: [], checks: [], failedChecks: [], unannouncedChecks: [] };
  const review = getReviewStatus({
    pull,
    config,
    submittedAt: task.submitted.at,
    outstanding: {
      reviewers: task.submitted.outstanding ?? [],
      askedAgainAt: task.submitted.requestCount > 1 ? task.submitted.requestedAt : null,
    },
    triageAction: (comment) => {
      const action = task.feedbackActions[getFeedbackKey(comment)];
      return action === 'answer' ? 'ignore' : action;
    },
  });
  const { requestErrors } = task.submitted;
  const reviewers = review.reviewers.map((reviewer): ReviewerStatus => {
    const requestError = reviewer.state === 'pending' && requestErrors[reviewer.name];
    return requestError ? { ...reviewer, state: 'unavailable', reason: requestError, fix: '' } : reviewer;
  });
  const isAgentWorkflow = (check: Check): boolean => check.workflow !== null && check.workflow === task.workflow;
  const headChecks = addDispatchChecks(pull.checks, config, task, pull).filter(
    (check) => !isAgentWorkflow(check) && !isReviewerCheck(check, config),
  );
  // The extra request for the base commit's checks is made only if its result can prevent a merge.
  const mayMergeWithoutCi = config.auto_merge && approved && pull.state === 'open' && headChecks.length === 0;
  const checks = mayMergeWithoutCi ? await listAbsentExternalChecks(context, task, pull) : headChecks;
  const unannouncedChecks = listNotRunChecks(checks).filter(
    (check) => !(getNotRunKey(check, pull.head) in task.feedbackActions),
  );
  const timeoutMs = config.review.deadline_minutes * 60_000;
  const reruns = getRerunStatus(checks, { task, submitted: task.submitted, now: context.clock(), timeoutMs });
  const rerunChecks = Object.values(reruns).flat();
  const failedChecks = checks.filter(
    (check) =>
      check.state === 'failed' &&
      !rerunChecks.includes(check) &&
      !(getCheckKey(check, pull.head) in task.feedbackActions),
  );
  return { ...review, reviewers, checks, failedChecks, reruns, unannouncedChecks };
}

/** A command by a person who is listed under `reviewers` is not a review. */
function isBareCommand({ author, body }: Comment): boolean {
  return !author?.bot && parseCommand(body) !== null && stripCommand(body) === '';
}

/** The forge computes `pull.conflicted` asynchronously, so it is ignored if `pull.baseHead` is already merged in. */
function isConflicted(task: TaskState, pull: PullRequest | null): boolean {
  return pull?.state === 'open' && pull.conflicted && pull.baseHead !== task.work.base;
}

async function isApproved(forge: Forge, { retargetedAt }: TaskState, pull: PullRequest): Promise<boolean> {
  const authorizedReviews = await listHumanVerdicts(forge, pull);
  const isCurrent = ({ commit, createdAt }: Comment): boolean =>
    commit === pull.head && (!retargetedAt || Date.parse(createdAt) >= Date.parse(retargetedAt));
  return (
    authorizedReviews.some((review) => review.reviewState === 'APPROVED' && isCurrent(review)) &&
    !authorizedReviews.some((review) => review.reviewState === 'CHANGES_REQUESTED')
  );
}
