import type { Config } from '../../domain/config.js';
import type { ItemTarget } from '../../forge/forge.js';
import type { FinishedTask, RepositoryState, TaskState } from './schema.js';

/** The identity of a task's subject. On GitLab an issue and a merge request can have the same number. */
export type TaskSubject = Pick<TaskState, 'on' | 'issue'>;

/** The active task first, then the others, longest waiting first. */
export function listOpenTasks({ active, waiting }: RepositoryState): TaskState[] {
  return active ? [active, ...waiting] : waiting;
}

/** Whether the subject is someone else's pull request. Its title, description, state and branch stay theirs. */
export function isAdopted({ on }: TaskSubject): boolean {
  return on === 'pull';
}

/** The item that has the task's `agent-ready` label and its progress comment. */
export function getTaskTarget({ on, issue }: TaskSubject): ItemTarget {
  return { on, number: issue };
}

export function hasTarget(task: TaskSubject, { on, number }: { on: ItemTarget['on']; number: number | null }): boolean {
  return task.on === on && task.issue === number;
}

/** Moves the active task to the end of `waiting`, and the task of `subject`, if any, to `active`. */
export function activateTask(state: RepositoryState, subject: TaskSubject | null): RepositoryState {
  const tasks = state.active ? [...state.waiting, state.active] : state.waiting;
  const active = tasks.find((task) => subject && hasTarget(task, getTaskTarget(subject))) ?? null;
  return { ...state, active, waiting: tasks.filter((task) => task !== active) };
}

export function hasFreeSlot(state: RepositoryState, config: Config): boolean {
  return listOpenTasks(state).filter(({ parked }) => !parked).length < config.max_open_pulls;
}

/** Whether the queue stands still while `task` waits. */
export function blocksQueue(state: RepositoryState, task: TaskState, config: Config): boolean {
  return !task.parked && !hasFreeSlot(state, config);
}

/** The last finished task of an issue, or of a pull request that the agent adopted. */
export function findFinishedTask(
  { finished }: RepositoryState,
  target: Parameters<typeof hasTarget>[1],
): FinishedTask | undefined {
  return finished.findLast((task) => hasTarget(task, target));
}
