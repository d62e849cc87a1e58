import { setTimeout } from 'node:timers/promises';
import { getErrorMessage } from '../domain/errors.js';
import type { TimedEvent } from '../domain/events.js';
import { StateConflictError } from '../forge/forge.js';
import type { Channel } from '../notify/channels.js';
import type { Notice } from '../render/notice.js';
import type { Redactor } from '../text/redact.js';
import type { ReadContext, RunContext, StopSignal } from './context.js';
import { callsModel, type Decision, MAX_ATTEMPTS } from './decide.js';
import { getTaskKey } from './keys.js';
import { loadTranslator } from './locale.js';
import type { Snapshot } from './observe/snapshot.js';
import { shouldDispatchRetry } from './outage.js';
import { flushChatOutbox } from './publish/chat-outbox.js';
import { createPublisher, type Publisher, type Timer } from './publish/publisher.js';
import { postLabelFault, postSetupError } from './publish/setup-error.js';
import { readSchedule, type Schedule, type TaskDecision } from './schedule.js';
import { listOpenTasks } from './state/open-tasks.js';
import { createTaskRecorder } from './state/recorder.js';
import { chargeReservation } from './state/reservation.js';
import type { TaskState } from './state/schema.js';
import { executeBlockStep } from './steps/block.js';
import { executeClaimedStep } from './steps/claim.js';
import { recordOutcome, releaseTask } from './steps/finish.js';
import { executeHandoffStep } from './steps/handoff.js';
import { applyInstruction } from './steps/instructions.js';
import { executeRerunStep, executeUpdateStep } from './steps/merge-chores.js';
import { answerQueueCommands } from './steps/queue-commands.js';
import { executeRemindStep } from './steps/remind.js';
import { executeStartStep } from './steps/start.js';

/** Bounds the reconcile loop for each task. Far above the normal step count, even with many queued commands. */
const MAX_TURNS = 200;
/** The steps that are allowed after a transient failure. A later run retries the failed step. */
const OUTAGE_STEPS: Decision['step'][] = ['rest', 'block', 'obey', 'finish'];
const OUTAGE_WAIT: Decision = { step: 'rest', reason: 'outage' };

export interface ReconcileOptions
  extends ReadContext,
    Pick<RunContext, 'repository' | 'runInfo'>,
    Partial<Pick<RunContext, 'sleep'>> {
  channels: Channel[];
  redactor: Redactor;
  timer: Timer;
  /** `deadline` aborts when the run times out, and `cancel` on SIGINT or SIGTERM. */
  deadline: AbortSignal;
  cancel: AbortSignal;
  /** A schedule that the caller has just read, which saves the first read. */
  initialSchedule?: Schedule;
  onEvent(event: TimedEvent): void;
}

/** The last schedule of the run, and what the run did. */
export interface RunResult extends Schedule {
  steps: Decision['step'][];
  /** `state_conflict`: a concurrent run won the compare-and-swap on the state branch and continues the task. */
  exitReason: 'waiting' | 'yield' | 'failed' | 'state_conflict';
}

/** What one run remembers between turns. */
interface RunProgress {
  steps: Decision['step'][];
  stopSignal?: 'yield' | 'failed';
  /** The keys of the tasks that had a transient failure. */
  outageKeys: Set<string>;
  /** The comment keys of the queue commands and label faults that were attempted. */
  commandKeys: Set<string>;
  /** By the URL of the issue. */
  turnCounts: Map<string | undefined, number>;
  publishFailureCount: number;
}

/** The reconcile loop: reads the schedule and executes its step, until every task rests. */
export async function reconcileTask(options: ReconcileOptions): Promise<RunResult> {
  const services = createRunServices(options);
  const { context, warn } = services;
  await flushChatOutbox({ ...options, warn });
  const progress: RunProgress = {
    steps: [],
    outageKeys: new Set(),
    commandKeys: new Set(),
    turnCounts: new Map(),
    publishFailureCount: 0,
  };
  const overrideDecision = ({ snapshot, decision }: TaskDecision): Decision =>
    progress.outageKeys.has(getTaskKey(snapshot.task)) && !OUTAGE_STEPS.includes(decision.step)
      ? OUTAGE_WAIT
      : decision;

  let schedule = options.initialSchedule ?? (await readSchedule(context, { isFirstRead: true }));
  for (;;) {
    try {
      const exitReason = await executeTurn(services, schedule, progress, options.cancel);
      if (exitReason) return { ...schedule, steps: progress.steps, exitReason };
      schedule = await readSchedule(context, { isFirstRead: false, overrideDecision });
    } catch (error) {
      if (error instanceof StateConflictError)
        return { ...schedule, steps: progress.steps, exitReason: 'state_conflict' };
      // A failure to post must not mask the original `error`.
      await postSetupError(context, schedule.snapshot, error).catch(() => {});
      throw error;
    }
  }
}

/** Publishes `schedule` and executes its step. Returns the exit reason if the run ends. */
async function executeTurn(
  { context, getPublisher, warn }: RunServices,
  schedule: Schedule,
  progress: RunProgress,
  cancel: AbortSignal,
): Promise<RunResult['exitReason'] | undefined> {
  const { snapshot, decision, restingTasks } = schedule;
  const { task } = snapshot;
  const { steps, outageKeys } = progress;
  countTurn(progress, snapshot);
  if (task) await loadTranslator(context.config, task);
  if (task?.spendCeiling) return void (await chargeReservation(context, task.spendCeiling));

  const queueCommands = schedule.queueCommands.filter(({ replyKey }) => !progress.commandKeys.has(replyKey));
  if (queueCommands.length > 0) {
    for (const { replyKey } of queueCommands) progress.commandKeys.add(replyKey);
    steps.push('obey');
    return void (await answerQueueCommands(context, queueCommands, warn));
  }

  for (const fault of schedule.labelFaults.filter(({ key }) => !progress.commandKeys.has(key))) {
    progress.commandKeys.add(fault.key);
    await postLabelFault(context, fault).catch((error) =>
      warn(`Could not comment on ${fault.issue.url}: ${getErrorMessage(error)}`),
    );
  }

  const results: boolean[] = [];
  for (const entry of restingTasks)
    results.push(await getPublisher(entry.snapshot.task).publish(entry.snapshot, entry.decision));
  const isPublished = snapshot.task ? await getPublisher(snapshot.task).publish(snapshot, decision) : true;
  if (context.signal.aborted && callsModel(decision.step)) progress.stopSignal ??= 'yield';

  if (decision.step === 'rest') {
    // An unpublished notice triggers no reply event, so retry now rather than at the next scheduled run.
    if (![isPublished, ...results].every(Boolean) && ++progress.publishFailureCount < MAX_ATTEMPTS) return undefined;
    const shouldRetry = [schedule, ...restingTasks].some(
      (entry) => entry.decision === OUTAGE_WAIT && entry.snapshot.task && shouldDispatchRetry(entry.snapshot.task),
    );
    if (shouldRetry && !cancel.aborted) await context.forge.dispatchNextRun();
    return 'waiting';
  }
  // A stopping run still records a block, so the run that reaches `MAX_ATTEMPTS` also reports it.
  if (progress.stopSignal && decision.step !== 'block') {
    if (task) await getPublisher(task).flush();
    if (!cancel.aborted) await context.forge.dispatchNextRun();
    return progress.stopSignal;
  }

  steps.push(decision.step);
  context.stateStore.activate(task);
  const stopSignal = await executeStep(context, snapshot, decision, isPublished);
  if (task && stopSignal === 'outage') outageKeys.add(getTaskKey(task));
  progress.stopSignal = stopSignal === 'outage' ? undefined : stopSignal;
  return undefined;
}

function countTurn({ turnCounts, steps }: RunProgress, snapshot: Snapshot): void {
  const url = snapshot.task ? snapshot.task.url : snapshot.next?.issue?.url;
  const turnCount = (turnCounts.get(url) ?? 0) + 1;
  turnCounts.set(url, turnCount);
  if (turnCount > MAX_TURNS)
    throw new Error(
      `Reconcile loop exceeded MAX_TURNS (${MAX_TURNS}): stepCount=${steps.length}, lastStep=${steps.at(-1)}.`,
    );
}

async function executeStep(
  context: RunContext,
  snapshot: Snapshot,
  decision: Exclude<Decision, { step: 'rest' }>,
  isPublished: boolean,
): Promise<StopSignal> {
  if (!snapshot.task) return snapshot.next ? executeStartStep(context, snapshot.next) : undefined;
  switch (decision.step) {
    case 'start':
      throw new Error(`Cannot execute the start step: the task for issue ${snapshot.task.issue} is active.`);
    case 'remind':
      return executeRemindStep(context, snapshot);
    case 'rerun':
      return executeRerunStep(context, snapshot);
    case 'update':
      return executeUpdateStep(context);
    case 'finish':
      return snapshot.task.outcome
        ? releaseTask(context, snapshot, decision.outcome, isPublished)
        : recordOutcome(context, snapshot, decision.outcome);
    case 'block':
      return executeBlockStep(context, snapshot, decision.cause);
    case 'obey':
      return applyInstruction(context, snapshot);
    case 'handoff':
      return executeHandoffStep(context, snapshot, decision.pull);
    default:
      return executeClaimedStep(context, snapshot, decision.step);
  }
}

interface RunServices {
  context: RunContext;
  getPublisher(task: TaskState): Publisher;
  warn(message: string): void;
}

function createRunServices(options: ReconcileOptions): RunServices {
  const { stateStore, redactor, clock, onEvent: log } = options;
  // Logs only: a recorded warning about a publish failure would itself have to be published.
  const logWarning = (message: string): void =>
    log({ type: 'warning', message: redactor.redactAll(message), at: clock().toISOString() });

  async function onNotice(notice: Notice): Promise<void> {
    log({ type: 'note', message: [`Notice: ${notice.kind}.`, ...notice.lines].join(' '), at: clock().toISOString() });
    await flushChatOutbox({ ...options, warn: logWarning }, notice);
  }

  const recorder = createTaskRecorder({
    ...options,
    onNotice,
    onEvent(event) {
      log(event);
      const { active } = stateStore.state;
      if (active?.runningStep) getPublisher(active).scheduleProgressUpdate();
    },
  });

  const publishers = new Map<string, Publisher>();
  function getPublisher(task: TaskState): Publisher {
    const key = getTaskKey(task);
    function getLiveTask(): TaskState | null {
      const storedTask = listOpenTasks(stateStore.state).find((candidate) => getTaskKey(candidate) === key) ?? null;
      return storedTask && storedTask === stateStore.state.active ? recorder.getLiveTask() : storedTask;
    }
    const publisher = publishers.get(key) ?? createPublisher(options, { ...recorder, getLiveTask }, logWarning);
    publishers.set(key, publisher);
    return publisher;
  }

  return {
    context: { sleep: setTimeout, ...options, recorder, signal: AbortSignal.any([options.deadline, options.cancel]) },
    getPublisher,
    warn: logWarning,
  };
}
