import type { Config } from '../domain/config.js';
import type { ReadContext } from './context.js';
import { callsModel, type Decision, decideNextStep } from './decide.js';
import { type LabelFault, listLabelFaults } from './observe/label-faults.js';
import type { QueueEntry } from './observe/queue.js';
import { listQueueCommands, type QueueCommand } from './observe/queue-commands.js';
import {
  readIdleSnapshot,
  readTaskSnapshot,
  readTaskSnapshots,
  type Snapshot,
  type TaskSnapshot,
} from './observe/snapshot.js';
import { getDueReminder } from './reminder.js';
import { hasFreeSlot } from './state/open-tasks.js';

export interface TaskDecision {
  snapshot: TaskSnapshot;
  decision: Decision;
}

/** The next step among all open tasks and the queue. If `decision` is `rest`, nothing else has a step either. */
export interface Schedule {
  snapshot: Snapshot;
  decision: Decision;
  /** The other open tasks that were read and have no step. */
  restingTasks: TaskDecision[];
  /** The unanswered commands on items that have no task. */
  queueCommands: QueueCommand[];
  /** Empty unless the queue was read. */
  labelFaults: LabelFault[];
}

interface ScheduleOptions {
  /** Reads `queueCommands`, which are otherwise read only before a task starts. */
  isFirstRead: boolean;
  /** Replaces the decision of a task, for conditions that last for one run. */
  overrideDecision?(entry: TaskDecision): Decision;
}

/**
 * The active task keeps its turn until it has to wait. Then come the other open tasks that have a step, and only then
 * the queue. Reads no further than the first of these that has a step.
 */
export async function readSchedule(context: ReadContext, options: ScheduleOptions): Promise<Schedule> {
  const { skippedEntries = [], ...selection } = await selectNextStep(context, options);
  const readsCommands = options.isFirstRead || selection.decision.step === 'start';
  const queueCommands = readsCommands ? await listQueueCommands(context) : [];
  return { ...selection, queueCommands, labelFaults: listLabelFaults(context, skippedEntries) };
}

export async function selectNextStep(
  context: ReadContext,
  { overrideDecision }: Pick<ScheduleOptions, 'overrideDecision'> = {},
): Promise<Omit<Schedule, 'queueCommands' | 'labelFaults'> & { skippedEntries?: QueueEntry[] }> {
  const { config, stateStore } = context;
  const { active, waiting } = stateStore.state;
  function decideTaskStep(snapshot: TaskSnapshot): TaskDecision {
    const decision = decideScheduledStep(snapshot, config);
    return { snapshot, decision: overrideDecision?.({ snapshot, decision }) ?? decision };
  }

  const tasks = active ? [decideTaskStep(await readTaskSnapshot(context, active))] : [];
  // An unsettled reservation is charged before another task can spend.
  if (tasks[0] && (hasStep(tasks[0]) || active?.spendCeiling)) return { ...tasks[0], restingTasks: [] };

  tasks.push(...(await readTaskSnapshots(context, waiting)).map(decideTaskStep));
  const restingTasks = tasks.filter((task) => !hasStep(task));
  const dueTask = tasks.find(hasShortStep) ?? tasks.find(hasStep);
  if (dueTask) return { ...dueTask, restingTasks };

  const [firstTask, ...otherTasks] = restingTasks;
  if (firstTask && (!hasFreeSlot(stateStore.state, config) || restingTasks.some(awaitsSharedResource)))
    return { ...firstTask, restingTasks: otherTasks };
  const snapshot = await readIdleSnapshot(context);
  const { skippedEntries } = snapshot;
  if (firstTask && !snapshot.next) return { ...firstTask, restingTasks: otherTasks, skippedEntries };
  return { snapshot, decision: decideNextStep(snapshot, config), restingTasks, skippedEntries };
}

/** A reminder does not change what a task waits for, so `decideNextStep`, which the CLI reports, omits it. */
function decideScheduledStep(snapshot: TaskSnapshot, config: Config): Decision {
  const decision = decideNextStep(snapshot, config);
  return decision.step === 'rest' && getDueReminder(snapshot, decision.reason) ? { step: 'remind' } : decision;
}

function hasStep({ decision }: TaskDecision): boolean {
  return decision.step !== 'rest';
}

/** `obey` is excluded because work usually follows it, so repeated commands could starve an earlier task. */
function hasShortStep(task: TaskDecision): boolean {
  return hasStep(task) && task.decision.step !== 'obey' && !callsModel(task.decision.step);
}

/** A new task would wait for the same service or budget, with an empty pull request. */
function awaitsSharedResource({ snapshot, decision }: TaskDecision): boolean {
  if (decision.step !== 'rest') return false;
  return (
    decision.reason === 'outage' || (decision.reason === 'blocked' && snapshot.task.block?.kind === 'daily_budget')
  );
}
