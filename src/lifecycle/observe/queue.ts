import { t } from '../../domain/fixed-text.js';
import {
  type Candidate,
  hasLabel,
  type Issue,
  PAUSED_LABEL,
  type PullRequest,
  READY_LABEL,
} from '../../domain/forge-entities.js';
import { type ItemTarget, NO_SUB_ISSUES, STATE_BRANCH } from '../../forge/forge.js';
import { MAX_QUEUE_COUNT } from '../../render/queue.js';
import type { ReadContext } from '../context.js';
import { hasPhaseLabel } from '../publish/labels.js';
import { findFinishedTask, hasTarget, listOpenTasks } from '../state/open-tasks.js';
import type { RepositoryState } from '../state/schema.js';
import { getUnapprovedReason, isAuthorizedUser, requiresReadyLabel } from './authorization.js';
import { getDependencyReason } from './dependencies.js';
import { createRankFunction } from './priority.js';

/** `findQueuePosition` reads no further, because each entry may cost a request. */
const MAX_SCANNED_ENTRIES = 50;

export interface QueueEntry {
  candidate: Candidate;
  /** Null for a draft item, and for an entry that is skipped without reading the issue. */
  issue: Issue | null;
  /** Set if the entry is a pull request. */
  pull?: PullRequest | null;
  skipReason: string | null;
  /** The `skipReason` is that no user with write access approved the current text. */
  isUnapproved?: boolean;
  /** The epics through which the issue is queued, the labeled one first. */
  epics: number[];
}

/** The labeled epic of a sub-issue, and the chain of epics down to its parent. */
interface EpicChain {
  labeledAt: string;
  numbers: number[];
}

interface ReadEntry extends QueueEntry {
  /** Set if the entry is an epic whose sub-issues are queued. */
  children?: { candidates: Candidate[]; chain: EpicChain };
}

/**
 * Yields the backlog in priority order, without the open tasks. An epic follows its sub-issues.
 * Each entry may cost a request, so `batchSize` entries are read concurrently.
 */
export async function* readQueue(context: ReadContext, batchSize = 1): AsyncGenerator<QueueEntry> {
  const tasks = listOpenTasks(context.stateStore.state);
  const visitedKeys = new Set<string>();
  function isNewCandidate(candidate: Candidate): boolean {
    // A blocked candidate may be in another repository, where its number means another item.
    const key = `${candidate.on} ${candidate.number ?? candidate.item} ${candidate.blockedReason}`;
    return !visitedKeys.has(key) && visitedKeys.add(key) && !tasks.some((task) => hasTarget(task, candidate));
  }

  async function* readBatch(batch: Candidate[], chain: EpicChain | null): AsyncGenerator<QueueEntry> {
    for (const { children, ...entry } of await Promise.all(
      batch.map((candidate) => readEntry(context, candidate, chain)),
    )) {
      if (children) yield* readEntries(children.candidates, children.chain);
      yield entry;
    }
  }

  async function* readEntries(
    candidates: AsyncIterable<Candidate> | Candidate[],
    chain: EpicChain | null,
  ): AsyncGenerator<QueueEntry> {
    const batch: Candidate[] = [];
    for await (const candidate of candidates) {
      if (isNewCandidate(candidate)) batch.push(candidate);
      if (batch.length === batchSize) yield* readBatch(batch.splice(0), chain);
    }
    yield* readBatch(batch, chain);
  }
  yield* readEntries(listRankedBacklog(context), null);
}

export function listRankedBacklog({ forge, config, stateStore }: ReadContext): AsyncIterable<Candidate> {
  const { state, lost } = stateStore;
  // Sorting reads every page, which a Project view needs only for `/agent next` and after the state is lost.
  const needsSorting = !config.project.url || lost || state.promoted.length > 0;
  return forge.listBacklog(config.project, needsSorting ? createRankFunction(config, state) : undefined);
}

async function readEntry(context: ReadContext, candidate: Candidate, chain: EpicChain | null): Promise<ReadEntry> {
  const { forge, config, stateStore } = context;
  const entry = { candidate, issue: null, epics: chain?.numbers ?? [] };
  const listingReason = getListingSkipReason(context, candidate);
  if (listingReason) return { ...entry, skipReason: listingReason };
  if (candidate.number === null) return { ...entry, skipReason: await getDraftSkipReason(context, candidate) };

  // Listings are eventually consistent, so the issue itself is authoritative.
  const { issue, pull } = await forge.readTaskView(candidate.number, candidate.branch ?? null, candidate.on);
  if (!issue?.open) return { ...entry, issue, skipReason: t`it is closed` };
  if (issue.confidential) return { ...entry, issue, skipReason: t`it is confidential` };
  const isPull = candidate.on === 'pull';
  const labelReason =
    getSkipReason({ ...issue, on: candidate.on, movedAt: candidate.movedAt }, stateStore.state) ??
    (isPull && !hasLabel(issue, READY_LABEL) ? t`it does not have the ${READY_LABEL} label` : null);
  const unapprovedReason = labelReason ? null : await getUnapprovedReason(forge, config, issue, chain !== null);
  const skipReason = labelReason ?? unapprovedReason ?? (await getEpicLinkReason(context, candidate, chain));
  if (skipReason || isPull) return { ...entry, issue, pull, skipReason, isUnapproved: unapprovedReason !== null };
  return { ...entry, issue, ...(await readRelations(context, candidate, issue, chain)) };
}

/** Evaluates the dependencies and the sub-issues of an approved issue. */
async function readRelations(
  context: ReadContext,
  { subIssueCount, closedSubIssueCount }: Candidate,
  issue: Issue,
  parentChain: EpicChain | null,
): Promise<Pick<ReadEntry, 'skipReason' | 'children'>> {
  const { forge, config, stateStore } = context;
  const { candidates: subIssues, closingTimes } =
    subIssueCount === 0 && !closedSubIssueCount ? NO_SUB_ISSUES : await forge.listSubIssues(issue.number);
  const epics = parentChain?.numbers ?? [];
  const relatives = [...epics, ...subIssues.flatMap(({ number }) => number ?? [])];
  const dependencyReason = await getDependencyReason(context, issue, relatives);
  const openCount = subIssueCount ?? subIssues.length;
  if (dependencyReason || openCount === 0)
    return { skipReason: dependencyReason ?? getDoneEpicReason(issue, closingTimes) };

  const skipReason =
    openCount === 1 ? t`it is an epic with 1 open sub-issue` : t`it is an epic with ${openCount} open sub-issues`;
  const labeledAt = parentChain?.labeledAt ?? (hasLabel(issue, READY_LABEL) ? issue.labeled?.at : undefined);
  if (!labeledAt) return { skipReason };
  const getRank = createRankFunction(config, stateStore.state);
  const candidates = subIssues.toSorted((left, right) => getRank(left) - getRank(right));
  return { skipReason, children: { candidates, chain: { labeledAt, numbers: [...epics, issue.number] } } };
}

/** The label of an epic asked for its sub-issues, so it does not also start a task for the epic's own text. */
function getDoneEpicReason(issue: Issue, closingTimes: string[]): string | null {
  const labeledAtMs = hasLabel(issue, READY_LABEL) ? Date.parse(issue.labeled?.at ?? '') : 0;
  const isDone = closingTimes.some((closedAt) => Date.parse(closedAt) > labeledAtMs);
  return isDone ? t`its sub-issues are done; close it, or apply ${READY_LABEL} again for a task of its own` : null;
}

/** Adding a sub-issue takes less than write access, and changes what the epic's label approved. */
async function getEpicLinkReason(
  { forge }: ReadContext,
  candidate: Candidate,
  chain: EpicChain | null,
): Promise<string | null> {
  const { addedToEpic } = candidate;
  if (
    !chain ||
    !addedToEpic ||
    hasLabel(candidate, READY_LABEL) ||
    Date.parse(addedToEpic.at) < Date.parse(chain.labeledAt)
  )
    return null;
  return (await isAuthorizedUser(forge, addedToEpic.by))
    ? null
    : t`someone without write access added it to its epic; apply ${READY_LABEL} to it`;
}

/** The reasons that cost no request. */
function getListingSkipReason(
  { config, repositoryInfo, stateStore }: ReadContext,
  candidate: Candidate,
): string | null {
  const { branch, blockedReason } = candidate;
  if (blockedReason) return blockedReason;
  if (branch && [repositoryInfo.defaultBranch?.name, config.base_branch, STATE_BRANCH].includes(branch))
    return t`the agent would have to push to ${branch}`;
  if (listOpenTasks(stateStore.state).some((task) => task.branch === branch))
    return t`its branch belongs to an open task`;
  return getSkipReason(candidate, stateStore.state);
}

function getSkipReason(
  entry: Pick<Candidate, 'on' | 'number' | 'labels' | 'labeled' | 'movedAt'>,
  state: RepositoryState,
): string | null {
  // A phase label marks a task that was open when the state was lost. It is restored even if paused.
  if (hasLabel(entry, PAUSED_LABEL) && !hasPhaseLabel(entry)) return t`it has the ${PAUSED_LABEL} label`;
  const lastFinished = findFinishedTask(state, entry);
  if (!lastFinished || Date.parse(entry.movedAt ?? '') > Date.parse(lastFinished.finishedAt)) return null;
  const isRelabeled =
    entry.labeled && (!lastFinished.labeledAt || Date.parse(entry.labeled.at) > Date.parse(lastFinished.labeledAt));
  return isRelabeled && hasLabel(entry, READY_LABEL) ? null : t`it was finished before; apply ${READY_LABEL} again`;
}

async function getDraftSkipReason({ forge, config }: ReadContext, { author }: Candidate): Promise<string | null> {
  if (requiresReadyLabel(config)) return t`it is a draft, which cannot have the ${READY_LABEL} label`;
  return author && (await forge.canWrite(author.login)) ? null : t`it is a draft by someone without write access`;
}

export interface QueuePosition {
  /** Null if the item is not among the scanned entries. */
  entry: QueueEntry | null;
  /** The eligible entries before it. */
  itemsAhead: Candidate[];
  /** False if the scan ended at `MAX_SCANNED_ENTRIES`. */
  isComplete: boolean;
}

export async function findQueuePosition(context: ReadContext, { on, number }: ItemTarget): Promise<QueuePosition> {
  const itemsAhead: Candidate[] = [];
  let scannedCount = 0;
  for await (const entry of readQueue(context)) {
    const { candidate, skipReason } = entry;
    if (candidate.on === on && candidate.number === number) return { entry, itemsAhead, isComplete: true };
    if (!skipReason) itemsAhead.push(candidate);
    if (++scannedCount === MAX_SCANNED_ENTRIES) return { entry: null, itemsAhead, isComplete: false };
  }
  return { entry: null, itemsAhead, isComplete: true };
}

/** The first `MAX_QUEUE_COUNT` entries that the listing alone shows as eligible, in priority order. */
export async function listWaitingItems(context: ReadContext): Promise<Candidate[]> {
  const tasks = listOpenTasks(context.stateStore.state);
  const items: Candidate[] = [];
  for await (const candidate of listRankedBacklog(context)) {
    if (tasks.some((task) => hasTarget(task, candidate)) || getListingSkipReason(context, candidate)) continue;
    if (items.push(candidate) === MAX_QUEUE_COUNT) break;
  }
  return items;
}
