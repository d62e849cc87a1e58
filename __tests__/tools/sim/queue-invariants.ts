import { listOpenTasks } from '../../../src/lifecycle/state/open-tasks.js';
import { isWriterComment, MAINTAINER } from './server-state.js';
import { SOURCE_PATHS } from './source-files.js';

/** The invariants of several open tasks, of the queue's order and of adopted pull requests. */

export const PRIORITY_LABELS = ['P0', 'priority: high', 'P3'];

/** Whether the run had no stale read and no concurrent run, and the state branch was never deleted. */
export const hasConsistentView = (serverState, connection) =>
  !connection.hadStaleRead && !connection.wasConcurrent && !serverState.groundTruth.isStateLost;

const findCommand = (serverState, item, name) =>
  serverState
    .listComments(item)
    .some(({ isByUser, author, body }) => isByUser && author === MAINTAINER && body === `/agent ${name}`);

export const findTask = (state, branch) => listOpenTasks(state).find((task) => task.branch === branch);

/** One task at a time: only the active task's branch gets a model call or a push. */
export function checkActiveBranch(serverState, connection, branch) {
  if (!hasConsistentView(serverState, connection)) return;
  const activeBranch = serverState.readState()?.active?.branch;
  serverState.assertInvariant(activeBranch === branch, `${branch} was worked on while ${activeBranch} was active.`);
}

export function checkTaskTransitions(serverState, connection, previous, next) {
  const { assertInvariant, config, coverage } = serverState;
  recordTransitionCoverage(serverState, previous, next);
  for (const task of listOpenTasks(previous)) {
    const isFinished = next.finished.some(
      ({ issue, generation }) => issue === task.issue && generation === task.generation,
    );
    assertInvariant(isFinished || findTask(next, task.branch), `The unfinished task on ${task.branch} was dropped.`);
  }
  for (const { branch, spendCeiling, updatedAt } of next.waiting) {
    assertInvariant(spendCeiling === null, `${branch} was worked on while it was waiting: it has a reservation.`);
    assertInvariant(findTask(previous, branch)?.updatedAt === updatedAt, `${branch} was saved while it was waiting.`);
  }
  const yieldingTask = next.waiting.find(({ branch }) => branch === previous.active?.branch);
  if (yieldingTask) {
    const { branch, block, outage, submitted, work } = yieldingTask;
    const isWaiting =
      block ||
      outage ||
      serverState.getSubject(yieldingTask).wasPaused ||
      (submitted && work.stories.every(({ done }) => done));
    assertInvariant(isWaiting, `Another task was worked on before ${branch} had to wait.`);
  }

  if (!next.active || findTask(previous, next.active.branch)) return;
  const subject = serverState.getSubject(next.active);
  const isApproved = subject.wasApproved || (subject.epic?.wasApproved && subject.author === MAINTAINER);
  assertInvariant(isApproved, `Item ${subject.number} was started without a maintainer's label.`);
  const slotCount = listOpenTasks(next).filter(
    (task) => !findCommand(serverState, serverState.getSubject(task), 'park'),
  ).length;
  assertInvariant(slotCount <= config.max_open_pulls, `${slotCount} tasks are open, over max_open_pulls.`);
  if (listOpenTasks(next).length > config.max_open_pulls) coverage.add('startBesideParked');
  if (!hasConsistentView(serverState, connection)) return;
  for (const task of listOpenTasks(previous)) {
    const feedback = findPendingFeedback(serverState, task, connection.startedAt);
    assertInvariant(!feedback, `Item ${subject.number} was started before the feedback "${feedback}".`);
  }
  if (connection.userActionCount === serverState.userActionCount) checkStartOrder(serverState, previous, subject);
}

function recordTransitionCoverage(serverState, previous, { active, waiting }) {
  const { coverage, config } = serverState;
  if (!active) return;
  if (waiting.length > 0) coverage.add('severalOpen');
  if (active.parked) coverage.add('parked');
  if (active.on === 'pull') coverage.add('adopted');
  if (active.isBranchUpdated) coverage.add('branchUpdate');
  const resumedTask = previous.waiting.find(({ branch }) => branch === active.branch);
  if (!resumedTask) return;
  coverage.add('taskSwitch');
  const hasFreeSlot = listOpenTasks(previous).filter(({ parked }) => !parked).length < config.max_open_pulls;
  const hasNewWork = hasFreeSlot && listEligibleItems(serverState, previous).length > 0;
  if (hasNewWork && findPendingFeedback(serverState, resumedTask, serverState.getTimestamp()))
    coverage.add('feedbackFirst');
}

/** Describes feedback that `task` could act on: an open story, or a comment from `maxTimestamp` or earlier. */
function findPendingFeedback(serverState, task, maxTimestamp) {
  const item = serverState.getSubject(task);
  if (task.block || task.outage || item.wasPaused) return undefined;
  const pull = serverState.pulls.findLast(({ branch }) => branch === task.branch);
  const comment = [...item.comments, ...(pull?.comments ?? [])].find(
    (candidate) =>
      isWriterComment(candidate) &&
      /^(Change|Why)/.test(candidate.body) &&
      candidate.createdAt > task.startedAt &&
      candidate.createdAt <= maxTimestamp &&
      !serverState.groundTruth.modelInputs.has(candidate.body),
  );
  return comment?.body ?? task.work.stories.find(({ done }) => !done)?.title;
}

/** The items that must start eventually. It omits those whose eligibility has a subtle rule. */
function listEligibleItems(serverState, state) {
  const { issues, pulls } = serverState;
  const isOpen = (item) => item.open ?? item.state === 'open';
  const hasTrustedText = (item) => (item.edits ?? []).every(({ by }) => by === MAINTAINER);
  const isReady = (item) =>
    isOpen(item) && !item.labels.includes('agent-paused') && hasTrustedText(item) && !item.dependency?.open;
  const isLabeled = (item) => item.labels.includes('agent-ready') && item.labeled.by === MAINTAINER;
  const isInLabeledEpic = ({ epic, author, labels }) =>
    epic && author === MAINTAINER && !labels.includes('agent-ready') && isLabeled(epic) && isReady(epic) && isNew(epic);
  const tasks = state ? [...state.finished, ...listOpenTasks(state)] : [];
  const isNew = (item) => !tasks.some((task) => task.issue === item.number);
  return [...issues, ...pulls.filter(({ isByUser }) => isByUser)].filter(
    (item) => isReady(item) && isNew(item) && !item.subIssues?.length && (isLabeled(item) || isInLabeledEpic(item)),
  );
}

function checkStartOrder(serverState, previous, subject) {
  const { assertInvariant, coverage } = serverState;
  assertInvariant(!subject.dependency?.open, `Issue ${subject.number} was started before its dependency was closed.`);

  const getPriority = ({ labels }) => PRIORITY_LABELS.findIndex((label) => labels.includes(label)) >>> 0;
  const eligibleItems = listEligibleItems(serverState, previous).filter((item) => item !== subject && !item.epic);
  // The labels of an earlier task whose cleanup failed rank an item first.
  if (subject.labels.some((label) => label.startsWith('agent:'))) return;
  const promotedItem = eligibleItems.find(({ number }) => number === previous.promoted[0]?.number);
  assertInvariant(
    !promotedItem,
    `Item ${subject.number} was started before ${promotedItem?.number}, despite /agent next.`,
  );
  const olderItems = eligibleItems.filter(({ on, number }) => on === subject.on && number < subject.number);
  if (olderItems.length > 0 && previous.promoted[0]?.number === subject.number) coverage.add('promotion');
  if (subject.epic || findCommand(serverState, subject, 'next')) return;
  if (olderItems.some((item) => getPriority(item) > getPriority(subject))) coverage.add('priority');
  const urgentItem = eligibleItems.find((item) => getPriority(item) < getPriority(subject));
  assertInvariant(
    !urgentItem,
    `Item ${subject.number} was started before ${urgentItem?.number}, which has a higher priority.`,
  );
}

/** Once the agent is idle, an eligible item may wait only for a slot or for the daily budget. */
export function checkNoStarvation(serverState) {
  const state = serverState.readState();
  const tasks = state ? listOpenTasks(state) : [];
  const slotCount = tasks.filter(({ parked }) => !parked).length;
  if (slotCount >= serverState.config.max_open_pulls || tasks.some(({ block }) => block?.kind === 'daily_budget'))
    return;
  const [item] = listEligibleItems(serverState, state);
  serverState.assertInvariant(!item, `Item ${item?.number} was never started, although a slot is free.`);
}

/** A push keeps the commits of the remote branch, and every line that a user wrote in them. */
export function checkAuthorCommits({ graph, assertInvariant }, remoteHead, commit) {
  assertInvariant(graph.containsCommit(commit, remoteHead), `${commit} dropped the commit ${remoteHead}.`);
  for (const path of SOURCE_PATHS) {
    const [before, after] = [remoteHead, commit].map((id) => (graph.readFiles(id)[path] ?? '').split('\n'));
    const lostLine = before.find((line) => line.startsWith('user') && !after.includes(line));
    assertInvariant(!lostLine, `${commit} lost the author's line ${lostLine}.`);
  }
}

/** For a write that edits or closes `pull`, or deletes its branch. */
export function checkOwnPull({ assertInvariant }, pull, action) {
  assertInvariant(!pull?.isByUser, `The agent ${action} pull request ${pull?.number}, which is its author's.`);
}
