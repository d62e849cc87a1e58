import { getCheckpointCommit } from '../../../src/domain/work-state.js';
import { getTaskKey } from '../../../src/lifecycle/keys.js';
import { listOpenTasks } from '../../../src/lifecycle/state/open-tasks.js';
import { checkSpendWrite } from './billing.js';
import { checkWorkWrite, NO_CHANGE_SUMMARY } from './build-invariants.js';
import { checkCompletedChores } from './merge-chores.js';
import { checkActiveBranch, checkNoStarvation, checkTaskTransitions, hasConsistentView } from './queue-invariants.js';
import { isWriterComment, MAINTAINER, REVIEWER, STALLED_CHECK } from './server-state.js';

const parseMarkerKey = ({ body }) => /^<!-- agent-action:(\S+) -->/.exec(body)?.[1];
const isMaintainerComment = ({ isByUser, author }) => isByUser && author === MAINTAINER;
const listAgentComments = (item) => item.comments.filter(({ isByUser, author }) => !isByUser && author !== REVIEWER);
const hasPassedGates = ({ groundTruth, graph }, commit) => groundTruth.passedTrees.has(graph.getTreeId(commit));

const listMaintainerComments = (serverState, issueNumber) =>
  serverState.listComments(serverState.getIssue(issueNumber)).filter(isMaintainerComment);

function getWrittenState({ lastWrite }, text) {
  if (lastWrite?.text !== text) return JSON.parse(text);
  return { ...lastWrite.state, writeId: /"writeId":"(.*?)"/.exec(text)[1] };
}

export function checkStateWrite(serverState, connection, revision) {
  const { assertInvariant } = serverState;
  const previous = serverState.readState();
  revision.state = getWrittenState(connection, revision.files['state.json']);
  const next = revision.state;
  if (next.active) checkWorkWrite(serverState, next.active, revision.files);
  if (!previous || serverState.groundTruth.isStateLost) return;
  const lastWriter = serverState.stateRevisions.findLast(({ isCorrupt }) => !isCorrupt).connection;
  assertInvariant(
    connection.loadedWriteId === previous.writeId || lastWriter === connection,
    `${connection.name} overwrote a state of ${lastWriter.name} that it never read.`,
  );
  checkSpendWrite(serverState, previous, next);
  checkTaskTransitions(serverState, connection, previous, next);
}

export function checkDeletedRefs(serverState, connection, refs) {
  if (!hasConsistentView(serverState, connection)) return;
  for (const checkpoint of listOpenTasks(serverState.readState()).flatMap(
    ({ work }) => getCheckpointCommit(work) ?? [],
  ))
    serverState.assertInvariant(!refs.some((ref) => ref.endsWith(checkpoint)), `Checkpoint ${checkpoint} was deleted.`);
}

export function checkNewPull(serverState, connection, newPull) {
  if (!hasConsistentView(serverState, connection)) return;
  const { assertInvariant, pulls } = serverState;
  assertInvariant(
    !pulls.some((pull) => pull.branch === newPull.branch && pull.comments.length > 0),
    `The branch ${newPull.branch} has two pull requests.`,
  );
  const slotHolders = pulls.filter(({ state, isByUser, issue: number }) => {
    if (state !== 'open' || isByUser || number === newPull.issue) return false;
    const issue = serverState.getIssue(number);
    const hasLeftSlot =
      listMaintainerComments(serverState, number).some(({ body }) => /^\/agent (skip|park)/.test(body)) ||
      issue.wasInterrupted ||
      serverState.readState().finished.some((task) => task.issue === number);
    return !hasLeftSlot;
  });
  assertInvariant(
    slotHolders.length < serverState.config.max_open_pulls,
    `${slotHolders.length + 1} pull requests are open, over max_open_pulls.`,
  );
}

export function checkReadyPull(serverState, { head }) {
  serverState.assertInvariant(hasPassedGates(serverState, head), `${head} was marked ready without passing the gates.`);
}

export function checkNewComment(serverState, connection, item, body) {
  const { assertInvariant, groundTruth } = serverState;
  const key = parseMarkerKey({ body });
  if (hasConsistentView(serverState, connection)) {
    assertInvariant(!listAgentComments(item).map(parseMarkerKey).includes(key), `Comment ${key} was posted twice.`);
  }
  groundTruth.postedCommentKeys.add(key);
  const handoffCommit = /:test:(\w+)/.exec(key)?.[1];
  if (handoffCommit) {
    groundTruth.handoffTexts.set(handoffCommit, `${groundTruth.handoffTexts.get(handoffCommit)}\n${body}`);
    assertInvariant(
      hasPassedGates(serverState, handoffCommit),
      `${handoffCommit} was handed off without passing the gates.`,
    );
    assertInvariant(
      !serverState.stalledCiState || body.includes(STALLED_CHECK),
      `The handoff omits the check "${STALLED_CHECK}", which never started.`,
    );
  }
  const fixCommit = /Fixed in (\w+)/.exec(body)?.[1];
  if (fixCommit) {
    assertInvariant(
      hasPassedGates(serverState, fixCommit),
      `A fix was reported in ${fixCommit}, which did not pass the gates.`,
    );
    assertInvariant(!body.includes(NO_CHANGE_SUMMARY), `Reply ${key} reports a fix for a story that changed no file.`);
  }
}

export function checkMerge(serverState, { head, comments }) {
  const { assertInvariant, groundTruth, graph } = serverState;
  serverState.coverage.add('autoMerge');
  const isApproved = comments.some(
    ({ author, reviewState, commit }) => author === MAINTAINER && reviewState === 'APPROVED' && commit === head,
  );
  assertInvariant(serverState.config.auto_merge && isApproved, `${head} was merged without a maintainer's approval.`);
  assertInvariant(hasPassedGates(serverState, head), `${head} was merged without passing the gates.`);
  assertInvariant(!groundTruth.unverifiedTrees.has(graph.getTreeId(head)), `${head} was merged unverified.`);
  assertInvariant(!serverState.stalledCiState, `${head} was merged although its CI never started.`);
}

export function checkModelCall(serverState, connection, branch) {
  checkActiveBranch(serverState, connection, branch);
  const { assertInvariant, config } = serverState;
  const task = serverState.readState()?.active;
  if (!task || !hasConsistentView(serverState, connection)) return;
  assertInvariant(task.runningStep !== null, 'The model was called before the attempt was counted.');
  const storyCount = task.work.stories.filter(({ source }) => source === 'review').length;
  const comments = serverState.listComments(serverState.getSubject(task));
  const findingCount = comments.filter(({ body }) => body.startsWith('[Critical]')).length;
  assertInvariant(storyCount <= findingCount, `${findingCount} findings produced ${storyCount} stories.`);
  assertInvariant(
    task.rounds.review <= config.review.max_rounds,
    `rounds.review=${task.rounds.review} exceeds max_rounds.`,
  );
  assertInvariant(task.rounds.ci <= config.review.max_ci_rounds, `rounds.ci=${task.rounds.ci} exceeds max_ci_rounds.`);
}

/** Chat has no lookup, so a notice that is retried from `chatOutbox` is delivered at least once. Any other, at most once. */
export function checkNotice({ assertInvariant, groundTruth }, { key }, chatOutbox) {
  const isRetry = chatOutbox.some(({ notice }) => notice.key === key);
  assertInvariant(
    groundTruth.isStateLost || isRetry || !groundTruth.sentNoticeKeys.has(key),
    `Notice ${key} was sent twice.`,
  );
  groundTruth.sentNoticeKeys.add(key);
}

/** The liveness invariants, checked after fault injection has ended and the agent is idle. */
export function checkFinalState(serverState, result) {
  checkNoStarvation(serverState);
  const state = serverState.readState();
  const revision = serverState.stateRevisions.find((candidate) => candidate.state === state);
  serverState.assertInvariant(
    !revision || JSON.stringify(state) === revision.files['state.json'].trimEnd(),
    `The state of revision ${revision?.revision} was mutated after its write.`,
  );
  for (const task of state ? listOpenTasks(state) : []) {
    const entry = [result, ...result.restingTasks].find(({ snapshot }) => snapshot.task?.branch === task.branch);
    serverState.assertInvariant(entry, `The task on ${task.branch} is open, and an idle run did not read it.`);
    if (entry) checkRestingTask(serverState, task, entry.decision.reason);
  }
}

function checkRestingTask(serverState, task, reason) {
  const { assertInvariant, groundTruth } = serverState;
  const issue = serverState.getSubject(task);
  const pull = serverState.pulls.findLast(({ branch }) => branch === task.branch);
  const keys = [...new Set([issue, pull])].flatMap((item) => (item ? listAgentComments(item).map(parseMarkerKey) : []));
  const keyPrefix = `${getTaskKey(task)}:`;
  const progressCount = keys.filter((key) => key === `${keyPrefix}progress`).length;
  assertInvariant(progressCount === 1, `Expected 1 progress comment, found ${progressCount}.`);
  if (reason === 'paused') return;

  const waitedMs = serverState.nowMs - Date.parse(task.block?.at ?? task.handoffAt);
  const hasReminder = groundTruth.postedCommentKeys.has(`${keyPrefix}${task.lastReminder}`);
  assertInvariant(waitedMs < 49 * 3_600_000 || hasReminder, `${task.branch} has waited two days with no reminder.`);

  const phaseLabels = issue.labels.filter((label) => label.startsWith('agent:')).join();
  if (task.block) {
    assertInvariant(phaseLabels === 'agent:blocked', `A blocked task has the labels "${phaseLabels}".`);
    const noticeKey = `${keyPrefix}blocked:${Date.parse(task.block.at)}`;
    assertInvariant(groundTruth.postedCommentKeys.has(noticeKey), `The block notice ${noticeKey} was never posted.`);
    return;
  }
  assertInvariant(
    reason === 'awaiting_human' && phaseLabels === 'agent:awaiting-human',
    `The task is stuck: reason=${reason}, labels=${phaseLabels}.`,
  );
  checkHandoff(serverState, task, pull);
  checkCompletedChores(serverState, pull);
}

function checkHandoff(serverState, task, { head, comments }) {
  const { assertInvariant, groundTruth } = serverState;
  const { stories, userAnswers } = task.work;
  assertInvariant(
    hasPassedGates(serverState, head) && task.handoffHead === head,
    `${head} is not gated and handed off.`,
  );
  const hasFailedCheck = serverState.listChecks(head).some(({ state }) => state === 'failed');
  assertInvariant(
    !hasFailedCheck || groundTruth.handoffTexts.get(head)?.includes('fails'),
    `No handoff reports the failed check on ${head}.`,
  );
  for (const { id, done } of stories) assertInvariant(done, `Story ${id} is open after the handoff.`);
  if (groundTruth.isStateLost) return;
  // Comments from before `task.startedAt` reach the model as part of the issue.
  const issueComments = serverState.getSubject(task).comments.filter(({ createdAt }) => createdAt > task.startedAt);
  for (const { body } of [...issueComments, ...comments].filter(isWriterComment)) {
    if (!/^(Change|Why)/.test(body)) continue;
    const isRecorded =
      body.startsWith('Why') || userAnswers.includes(body) || stories.some(({ title }) => title === body);
    assertInvariant(groundTruth.modelInputs.has(body) && isRecorded, `The comment "${body}" was lost.`);
  }
}
