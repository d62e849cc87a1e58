import { parseConfigFile } from '../../domain/config-parser.js';
import { InputError } from '../../domain/errors.js';
import { type Candidate, hasLabel, type Issue, READY_LABEL } from '../../domain/forge-entities.js';
import type { Forge, ItemTarget, TaskView } from '../../forge/forge.js';
import type { ReadContext } from '../../lifecycle/context.js';
import { requiresReadyLabel } from '../../lifecycle/observe/authorization.js';
import { findQueuePosition, listRankedBacklog, type QueueEntry, readQueue } from '../../lifecycle/observe/queue.js';
import { readTaskSnapshot, readTaskSnapshots, type TaskSnapshot } from '../../lifecycle/observe/snapshot.js';
import { selectNextStep } from '../../lifecycle/schedule.js';
import { findFinishedTask, hasFreeSlot, hasTarget, listOpenTasks } from '../../lifecycle/state/open-tasks.js';
import type { FinishedTask } from '../../lifecycle/state/schema.js';
import { loadStateStore } from '../../lifecycle/state/store.js';
import { getTaskStatus } from '../../lifecycle/task-status.js';
import { toActiveSession, toFinishedSession, toQueuedSession } from './mapping.js';
import { createSession, type Session } from './session.js';
import type { TaskReference } from './task-reference.js';

/** An issue beyond this backlog position is reported as queued, and no further pages are fetched. */
const MAX_SCANNED_ISSUES = 25;

export interface SessionLookup {
  session: Session;
  /** Set for an open task. */
  snapshot?: TaskSnapshot;
  finished?: FinishedTask;
}

/** A `ReadContext` that caches the repository info and each task view. */
export async function loadCachedContext(forge: Forge): Promise<ReadContext> {
  const repositoryInfo = await forge.getRepositoryInfo();
  const stateStore = await loadStateStore(forge, repositoryInfo.state);
  const views = new Map<string, Promise<TaskView>>();
  const readCachedTaskView: Forge['readTaskView'] = (issue, branch, on = 'issue') => {
    const key = `${on} ${issue} ${branch}`;
    const view = views.get(key) ?? forge.readTaskView(issue, branch, on);
    views.set(key, view);
    return view;
  };
  return {
    forge: { ...forge, getRepositoryInfo: async () => repositoryInfo, readTaskView: readCachedTaskView },
    repositoryInfo,
    stateStore,
    // The CLI cannot read the workflow's inputs, so it uses the overrides that the last run stored in the task.
    config: parseConfigFile(repositoryInfo, listOpenTasks(stateStore.state)[0]?.settings ?? {}),
    clock: () => new Date(),
  };
}

/** If `id` is null, looks up what the agent works on next, or else the task that it worked on last. */
export async function lookUpSession(context: ReadContext, id: TaskReference | null): Promise<SessionLookup> {
  const { repositoryInfo } = context;
  if (!id) return lookUpCurrentSession(context);

  const names = [repositoryInfo.repository, repositoryInfo.url].map((name) => name.toLowerCase());
  if (id.repository && !names.includes(id.repository.toLowerCase())) {
    throw new InputError(`${id.repository} is not ${repositoryInfo.repository}. Name a clone of it with --repo.`);
  }
  const lookup = (id.isPull ? null : await lookUpIssue(context, id.number)) ?? (await lookUpPull(context, id.number));
  if (lookup) return lookup;
  throw new InputError(
    `${repositoryInfo.repository} has no issue ${id.number}, and no such pull request of the agent. \`agent-action ls\` lists the tasks.`,
  );
}

function toOpenLookup({ config }: ReadContext, snapshot: TaskSnapshot): SessionLookup {
  return { session: toActiveSession(snapshot, config), snapshot };
}

export async function lookUpOpenSessions(context: ReadContext): Promise<SessionLookup[]> {
  const snapshots = await readTaskSnapshots(context, listOpenTasks(context.stateStore.state));
  return snapshots.map((snapshot) => toOpenLookup(context, snapshot));
}

async function lookUpCurrentSession(context: ReadContext): Promise<SessionLookup> {
  const { snapshot } = await selectNextStep(context);
  if (snapshot.task) return toOpenLookup(context, snapshot);
  if (snapshot.next) return { session: toQueuedSession(snapshot.next, context, true) };
  return { session: createSession('session_not_running', getTaskStatus({ step: 'rest', reason: 'idle' }).description) };
}

/** Looks up the pull request of an open task, a labeled one in the queue, or that of a finished task. */
async function lookUpPull(context: ReadContext, number: number): Promise<SessionLookup | null> {
  const openLookup = (await lookUpOpenSessions(context)).find(({ snapshot }) => snapshot?.pull?.number === number);
  if (openLookup) return openLookup;
  const finished = context.stateStore.state.finished.findLast(({ pullUrl }) => pullUrl?.endsWith(`/${number}`));
  const listing = await scanBacklog(context, { on: 'pull', number });
  if (listing.candidate && !(finished && finished.labeledAt === listing.candidate.labeled?.at))
    return { session: await readQueuedSession(context, listing.candidate, listing.isFirst) };
  return finished ? { session: toFinishedSession(finished, null), finished } : null;
}

/** Returns null if `number` is not an issue. Reads the issue directly, since listings can lag. */
async function lookUpIssue(context: ReadContext, number: number): Promise<SessionLookup | null> {
  const { forge, config, stateStore } = context;
  const target = { on: 'issue', number } as const;
  const task = listOpenTasks(stateStore.state).find((candidate) => hasTarget(candidate, target));
  if (task) return toOpenLookup(context, await readTaskSnapshot(context, task));

  const finished = findFinishedTask(stateStore.state, target);
  const { issue } = await forge.readTaskView(number, null);
  const isQueued = issue?.open && (hasLabel(issue, READY_LABEL) || (!finished && !requiresReadyLabel(config)));
  if (isQueued && !(finished && finished.labeledAt === issue.labeled?.at)) {
    return { session: await lookUpQueuedIssue(context, issue) };
  }
  if (finished) return { session: toFinishedSession(finished, issue?.url ?? null), finished };
  if (!issue) return null;
  // An epic queues its sub-issues without a label.
  const position = issue.open ? await findQueuePosition(context, target) : null;
  if (position?.entry) return { session: toQueuedSession(position.entry, context, position.itemsAhead.length === 0) };
  const hint = issue.open ? `Label it ${READY_LABEL} to queue it.` : 'It is closed.';
  const details = { id: number, title: issue.title, url: issue.url };
  return { session: createSession('session_not_running', `The agent has no task for this issue. ${hint}`, details) };
}

async function lookUpQueuedIssue(context: ReadContext, issue: Issue): Promise<Session> {
  const { config, stateStore } = context;
  const listing = hasFreeSlot(stateStore.state, config)
    ? await scanBacklog(context, { on: 'issue', number: issue.number })
    : null;
  const isOffBoard = listing?.isComplete && !listing.candidate && config.project.url;
  const candidate: Candidate = {
    ...issue,
    on: 'issue',
    item: null,
    subIssueCount: listing?.candidate ? listing.candidate.subIssueCount : 0,
    closedSubIssueCount: listing?.candidate?.closedSubIssueCount,
    blockedReason: listing?.candidate?.blockedReason ?? (isOffBoard ? 'the board does not show it' : null),
  };
  return { ...(await readQueuedSession(context, candidate, listing?.isFirst ?? false)), url: issue.url };
}

async function readQueuedSession(context: ReadContext, candidate: Candidate, isFirst: boolean): Promise<Session> {
  async function* listSingleCandidate(): AsyncGenerator<Candidate> {
    yield candidate;
  }
  const entries: QueueEntry[] = [];
  for await (const entry of readQueue({ ...context, forge: { ...context.forge, listBacklog: listSingleCandidate } }))
    entries.push(entry);
  // An epic follows its sub-issues.
  return toQueuedSession(entries.at(-1) as QueueEntry, context, isFirst);
}

async function scanBacklog(
  context: ReadContext,
  { on, number }: ItemTarget,
): Promise<{ candidate: Candidate | null; isFirst: boolean; isComplete: boolean }> {
  const tasks = listOpenTasks(context.stateStore.state);
  let isFirst = true;
  let scannedCount = 0;
  for await (const candidate of listRankedBacklog(context)) {
    if (candidate.on === on && candidate.number === number) return { candidate, isFirst, isComplete: true };
    isFirst &&= candidate.blockedReason !== null || tasks.some((task) => hasTarget(task, candidate));
    if (++scannedCount === MAX_SCANNED_ISSUES) return { candidate: null, isFirst: false, isComplete: false };
  }
  return { candidate: null, isFirst, isComplete: true };
}
