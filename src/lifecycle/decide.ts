import type { Config } from '../domain/config.js';
import { getEvidence, isHeadChecked } from '../domain/evidence.js';
import { hasLabel, PAUSED_LABEL, type PullRequest, READY_LABEL } from '../domain/forge-entities.js';
import type { Block } from '../domain/work-state.js';
import { awaitsRequiredCheck, hasCiPassed } from './observe/ci-status.js';
import type { Snapshot, TaskSnapshot } from './observe/snapshot.js';
import { isBackingOff } from './outage.js';
import { findExhaustedBudget } from './state/budget.js';
import { isAdopted } from './state/open-tasks.js';
import type { TaskOutcome } from './state/schema.js';

export const MAX_ATTEMPTS = 3;
export const MAX_RUNS = 30;

/** Steps with side effects outside the state branch. `attempts` is incremented before each one executes. */
export type ClaimedStep = 'open' | 'sync' | 'triage' | 'build' | 'submit' | 'merge';
export type WaitReason =
  'idle' | 'paused' | 'blocked' | 'merge_queue' | 'review' | 'checks' | 'outage' | 'awaiting_human';
export type BlockCause = Extract<Block['kind'], 'failures' | 'conflict' | 'runs' | 'budget' | 'daily_budget'>;

export type Decision =
  | { step: ClaimedStep | 'start' | 'obey' | 'remind' | 'rerun' | 'update' }
  | { step: 'handoff'; pull: PullRequest }
  | { step: 'finish'; outcome: TaskOutcome }
  | { step: 'block'; cause: BlockCause }
  | { step: 'rest'; reason: WaitReason };

export function callsModel(step: Decision['step']): boolean {
  return step === 'build' || step === 'triage' || step === 'sync';
}

/** The lifecycle's pure decision function. The first matching rule wins. */
export function decideNextStep(snapshot: Snapshot, config: Config): Decision {
  if (!snapshot.task) return snapshot.next ? { step: 'start' } : { step: 'rest', reason: 'idle' };
  const { task, issue, pull, inbox } = snapshot;

  const outcome = getTaskOutcome(snapshot);
  if (outcome) return { step: 'finish', outcome };
  const hasInstruction = inbox.instructions.length > 0 || inbox.amendment || snapshot.retargeted;
  if (hasInstruction || isBlockExpired(snapshot, config)) return { step: 'obey' };
  if ([issue, pull].some((item) => item && hasLabel(item, PAUSED_LABEL))) return { step: 'rest', reason: 'paused' };
  if (task.block) return { step: 'rest', reason: 'blocked' };
  if (pull?.queued && task.handoffHead === pull.head && !isMergeStalled(snapshot, pull))
    return { step: 'rest', reason: 'merge_queue' };

  const decision = pull ? decidePullRequestStep(snapshot, pull, config) : ({ step: 'open' } as const);
  const cause = findBlockCause(snapshot, decision, config);
  if (cause) return { step: 'block', cause };
  const isDeferred = decision.step !== 'rest' && decision.step !== 'block' && isBackingOff(task, snapshot.now);
  return isDeferred ? { step: 'rest', reason: 'outage' } : decision;
}

function getTaskOutcome({ task, issue, pull }: TaskSnapshot): TaskOutcome | null {
  if (task.outcome) return task.outcome;
  if (pull?.state === 'merged') return 'merged';
  if (pull?.state === 'closed') return 'pull_closed';
  if (!issue?.open) return 'issue_closed';
  if (issue.confidential) return 'confidential';
  return task.labeledAt !== null && !hasLabel(issue, READY_LABEL) ? 'withdrawn' : null;
}

/** Whether the cause of `task.block` is gone: a new UTC day, a raised budget or a conflict that a user resolved. */
export function isBlockExpired({ state, task, pull, conflicted, now }: TaskSnapshot, config: Config): boolean {
  switch (task.block?.kind) {
    case 'budget':
    case 'daily_budget':
      return findExhaustedBudget(state, task, config, now) !== task.block.kind;
    case 'conflict':
      return config.on_conflict === 'merge' || (!conflicted && pull?.head !== task.block.head);
    default:
      return false;
  }
}

function decidePullRequestStep(snapshot: TaskSnapshot, pull: PullRequest, config: Config): Decision {
  const { task, inbox, verdicts, conflicted } = snapshot;
  const { work } = task;

  if (task.syncRequested || (conflicted && (config.on_conflict === 'merge' || isAdopted(task))))
    return { step: 'sync' };
  if (conflicted) return { step: 'block', cause: 'conflict' };
  if (inbox.feedback.length + verdicts.findings.length + verdicts.failedChecks.length > 0) return { step: 'triage' };

  const hasOpenWork = task.pendingReplies.length > 0 || work.stories.some((story) => !story.done);
  if (work.needsNoChange && work.summaryCommit === pull.head && !hasOpenWork)
    return { step: 'finish', outcome: 'no_change' };
  if (!isHeadChecked(work, pull.head) || hasOpenWork) return { step: 'build' };
  if (needsBranchUpdate(snapshot, pull)) return { step: 'update' };
  if (task.submitted?.head !== pull.head) return { step: 'submit' };
  if (verdicts.reruns?.dueChecks.length) return { step: 'rerun' };
  if (verdicts.reruns?.runningChecks.length || verdicts.reruns?.deferredChecks.length)
    return { step: 'rest', reason: 'checks' };
  if (task.handoffHead !== pull.head)
    return decideVerdictWait(snapshot, task.submitted, config) ?? { step: 'handoff', pull };
  if (verdicts.unannouncedChecks.length > 0) return { step: 'handoff', pull };

  const hasPassedChecks = hasCiPassed(verdicts.checks) && !isReviewPending(snapshot);
  const isMergeable = snapshot.approved && hasPassedChecks && getEvidence(work)?.unverified.length === 0 && !pull.draft;
  if (config.auto_merge && isMergeable && task.mergeRequestedHead !== pull.head) return { step: 'merge' };
  return { step: 'rest', reason: 'awaiting_human' };
}

/** After a handoff, waits for an approval, because an update for each commit on the base would repeat CI and the notice. */
function needsBranchUpdate({ task, approved }: TaskSnapshot, pull: PullRequest): boolean {
  const isBehind = pull.behind === true && pull.baseHead !== task.work.base;
  return isBehind && !task.isBranchUpdated && (task.handoffHead !== pull.head || approved);
}

/** A pull request that is set to merge stays so, unmerged, while it conflicts or must be brought up to date. */
function isMergeStalled(snapshot: TaskSnapshot, pull: PullRequest): boolean {
  const isUpdating = pull.behind === true && snapshot.task.syncRequested;
  return snapshot.conflicted || isUpdating || needsBranchUpdate(snapshot, pull);
}

function isReviewPending({ verdicts }: TaskSnapshot): boolean {
  return verdicts.reviewers.some((reviewer) => reviewer.state === 'pending');
}

function decideVerdictWait(
  snapshot: TaskSnapshot,
  submitted: NonNullable<TaskSnapshot['task']['submitted']>,
  config: Config,
): Decision | null {
  const isOverdue =
    snapshot.now.getTime() - Date.parse(submitted.requestedAt) >= config.review.deadline_minutes * 60_000;
  if (isReviewPending(snapshot)) {
    if (!isOverdue) return { step: 'rest', reason: 'review' };
    if (submitted.requestCount === 1) return { step: 'submit' };
  }
  return awaitsRequiredCheck(snapshot.verdicts.checks) && !isOverdue ? { step: 'rest', reason: 'checks' } : null;
}

function findBlockCause({ state, task, now }: TaskSnapshot, decision: Decision, config: Config): BlockCause | null {
  if ((task.attempts[decision.step] ?? 0) >= MAX_ATTEMPTS) return 'failures';
  if (!callsModel(decision.step)) return null;
  if (task.runCount >= MAX_RUNS) return 'runs';
  return findExhaustedBudget(state, task, config, now);
}
