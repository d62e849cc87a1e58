import type { Config } from '../../domain/config.js';
import { hasLabel, PAUSED_LABEL } from '../../domain/forge-entities.js';
import type { Block } from '../../domain/work-state.js';
import type { ReadContext } from '../../lifecycle/context.js';
import { callsModel, type Decision, decideNextStep, type WaitReason } from '../../lifecycle/decide.js';
import { hasUnsentComments } from '../../lifecycle/keys.js';
import type { QueueEntry } from '../../lifecycle/observe/queue.js';
import type { TaskSnapshot } from '../../lifecycle/observe/snapshot.js';
import { hasFreeSlot, listOpenTasks } from '../../lifecycle/state/open-tasks.js';
import type { FinishedTask, TaskOutcome } from '../../lifecycle/state/schema.js';
import { getTaskStatus } from '../../lifecycle/task-status.js';
import {
  createSession,
  formatSessionId,
  type Session,
  type SessionPrompt,
  type SessionStatusReason,
} from './session.js';

/** A run posts comments right after saving them. One that is unsent for longer has failed, and the status shows. */
const POSTING_GRACE_MS = 60_000;

const REASON_BY_WAIT_REASON: Record<WaitReason, SessionStatusReason> = {
  idle: 'session_not_running',
  paused: 'paused',
  blocked: 'input_prompt',
  merge_queue: 'merge_queue',
  outage: 'step_due',
  review: 'review',
  checks: 'checks',
  awaiting_human: 'handed_off',
};

const COMMANDS_BY_BLOCK_KIND: Partial<Record<Block['kind'], string[]>> = {
  question: [],
  confirmation: ['/agent approve'],
  red_line: ['/agent approve'],
  conflict: ['/agent sync'],
};

export function toActiveSession(snapshot: TaskSnapshot, config: Config): Session {
  const { task, pull } = snapshot;
  const decision = decideNextStep(snapshot, config);
  const { usd, unpricedTokens } = task.work.usage;
  const details = {
    id: task.issue,
    on: task.on,
    title: task.request.title,
    url: task.url,
    pullUrl: pull?.url ?? null,
    agent: task.agentLogins.at(-1) ?? null,
    spend: { usd, unpricedTokens },
  };
  const { description } = getTaskStatus(decision);
  if (decision.step === 'finish') {
    return createSession(toOutcomeReason(decision.outcome), description, { ...details, outcome: decision.outcome });
  }
  if (decision.step !== 'rest') {
    const reason = getStepReason(snapshot, decision);
    return createSession(reason, reason === 'step_due' ? `Due next. ${description}` : description, details);
  }
  if (isPosting(snapshot)) return createSession('step_running', 'Posting a comment.', details);
  const promptData = decision.reason === 'blocked' && task.block ? toSessionPrompt(task.block) : null;
  return createSession(REASON_BY_WAIT_REASON[decision.reason], description, { ...details, promptData });
}

function getStepReason({ task, state }: TaskSnapshot, { step }: Decision): SessionStatusReason {
  if (task.runningStep === null || task !== state.active) return 'step_due';
  return callsModel(task.runningStep as typeof step) ? 'thinking_indicator' : 'step_running';
}

function isPosting(snapshot: TaskSnapshot): boolean {
  const { task, now } = snapshot;
  return hasUnsentComments(snapshot) && now.getTime() - Date.parse(task.updatedAt) < POSTING_GRACE_MS;
}

function toSessionPrompt({ kind, message, fix }: Block): SessionPrompt {
  return {
    kind,
    question: message,
    fix,
    options: [...(COMMANDS_BY_BLOCK_KIND[kind] ?? ['/agent retry']), '/agent skip'],
  };
}

function toOutcomeReason(outcome: TaskOutcome): SessionStatusReason {
  return outcome === 'merged' || outcome === 'no_change' ? outcome : 'abandoned';
}

export function toFinishedSession(
  { issue, on, title, outcome, pullUrl, spend }: FinishedTask,
  url: string | null,
): Session {
  const { description } = getTaskStatus({ step: 'finish', outcome });
  return createSession(toOutcomeReason(outcome), description, { id: issue, on, title, url, pullUrl, outcome, spend });
}

/** `isFirst` is true if no eligible issue precedes this one in the backlog. */
export function toQueuedSession(
  { candidate, issue, skipReason }: QueueEntry,
  { stateStore: { state }, config }: ReadContext,
  isFirst: boolean,
): Session {
  const details = { id: candidate.number, on: candidate.on, title: candidate.title, url: issue?.url ?? null };
  if (skipReason) {
    const reason = hasLabel(candidate, PAUSED_LABEL) ? 'paused' : 'passed_over';
    return createSession(reason, `Passed over: ${skipReason}.`, details);
  }
  // With a free slot, only a task that is being worked on goes first.
  const isFull = !hasFreeSlot(state, config);
  const tasksAhead = listOpenTasks(state).filter((task) =>
    isFull ? !task.parked : task === state.active && task.runningStep,
  );
  if (tasksAhead.length > 0) {
    const names = tasksAhead.map(
      ({ issue: id, on, block }) => `${formatSessionId({ id, on })}${block ? ', which is blocked' : ''}`,
    );
    return createSession('queued', `Queued behind ${names.join(' and ')}.`, details);
  }
  return isFirst
    ? createSession('step_due', 'Next in line, waiting for a run to start.', details)
    : createSession('queued', 'Queued behind other issues.', details);
}
