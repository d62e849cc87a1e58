import { configSchema } from '../../../src/domain/config.js';
import { reconcileTask } from '../../../src/lifecycle/reconcile.js';
import { listOpenTasks } from '../../../src/lifecycle/state/open-tasks.js';
import { loadStateStore } from '../../../src/lifecycle/state/store.js';
import { createConnection } from './connection.js';
import { NOOP_REDACTOR } from './engine.js';
import { createSimulatedForge } from './forge.js';
import { checkFinalState, checkNotice } from './invariants.js';
import { simulateOutage } from './outage.js';
import { PRIORITY_LABELS } from './queue-invariants.js';
import { createSeededRandom } from './random.js';
import { createSimulatedRepository } from './repository.js';
import { AGENT_BOT, createServerState, MAINTAINER, OUTSIDER, REVIEWER } from './server-state.js';
import { createUserClient } from './user-client.js';
import { openAuthorPull, simulateUserAction, submitReview } from './users.js';

const MAX_RUNS_UNTIL_IDLE = 40;
/** The wait reasons that end without a user action. */
const TEMPORARY_WAIT_REASONS = ['review', 'checks', 'outage'];
const hasTemporaryWait = (result) =>
  [result, ...result.restingTasks].some(({ decision }) => TEMPORARY_WAIT_REASONS.includes(decision.reason));

/** Sequences of user actions. With `openIssue`, the response competes with new work. */
const HANDOFF_RESPONSES = [
  ['approvePull'],
  ['pushToBase', 'approvePull'],
  ['failCheck'],
  ['setBaseCheck', 'failCheck'],
  ['askQuestion', 'openIssue'],
  ['requestChange', 'openIssue'],
  ['submitChangeRequest', 'openIssue'],
  ['parkTask', 'openIssue'],
];

function createRandomServerState(random) {
  // With a personal token, the agent writes with a maintainer's login.
  const serverState = createServerState(random, random.pick([AGENT_BOT, { ...MAINTAINER }]));
  Object.assign(serverState, {
    config: configSchema.parse({
      reviewers: random.chance(0.75) ? [{ login: REVIEWER.login, workflow: 'reviewer.yml' }] : [],
      autonomy: random.pick(['standard', 'standard', 'standard', 'autonomous', 'strict']),
      max_open_pulls: random.pick([1, 1, 2, 3, 5]),
      auto_merge: random.chance(0.4),
      on_conflict: random.pick(['block', 'merge']),
      budget: { task_usd: random.pick([1.5, 10, 10]), daily_usd: random.pick([3, 50, 50, 50]) },
      review: { max_rounds: random.pick([1, 3]), max_ci_rounds: random.pick([1, 3]) },
      progress: { max_history_entries: 3 },
    }),
    stalledCiState: random.chance(0.25) ? random.pick(['missing', 'not_run', 'held']) : null,
    requiresUpToDate: random.chance(0.3),
    keepsIssuesOpen: random.chance(0.3),
    findingRate: random.pick([0, 0.4, 1]),
    unverifiedRate: random.pick([0, 0, 0.5]),
    noChangeRate: random.pick([0, 0.2, 0.6]),
    maxCallsPerTurn: random.pick([1, 1, 4]),
  });
  addRandomBacklog(serverState);
  return serverState;
}

/** Up to three issues with priorities, a dependency or an epic, and sometimes a pull request to adopt. */
function addRandomBacklog(serverState) {
  const { random, issues } = serverState;
  for (let issueCount = 1 + random.below(3); issueCount > 0; issueCount--) {
    const issue = serverState.addIssue(random.pick([MAINTAINER, OUTSIDER]), { title: 'Task', body: 'Do it.' });
    if (random.chance(0.5)) serverState.addLabel(issue, random.pick(PRIORITY_LABELS), MAINTAINER);
  }
  if (issues.length > 1 && random.chance(0.2)) {
    const [dependent, dependency] = random.chance(0.5) ? issues : issues.toReversed();
    Object.assign(dependent, { dependency, body: `Do it. Depends on #${dependency.number}.` });
  }
  const subIssues = random.chance(0.15) ? issues.slice(-2) : [];
  const epic = subIssues.length > 0 && serverState.addIssue(MAINTAINER, { title: 'Epic', body: 'Do all.', subIssues });
  for (const issue of issues) {
    if (subIssues.includes(issue)) issue.epic = epic;
    else serverState.addLabel(issue, 'agent-ready', random.chance(0.9) ? MAINTAINER : OUTSIDER);
  }
  if (random.chance(0.1)) createUserClient(serverState, MAINTAINER).comment(issues.at(-1), '/agent next');
  if (random.chance(0.25)) openAuthorPull(serverState);
}

/** Each history disables a different subset of faults, because a frequent fault can mask the others. */
function pickFaultRates(random) {
  const pickRate = (maxRate) => random.pick([0, maxRate / 4, maxRate]);
  return {
    kill: pickRate(0.04),
    killInModelCall: pickRate(0.3),
    outage: pickRate(0.4),
    error: pickRate(0.03),
    timeout: pickRate(0.08),
    staleRead: pickRate(0.2),
    concurrentAction: pickRate(0.08),
    modelError: pickRate(0.2),
    modelQuestion: pickRate(0.15),
    abort: pickRate(0.2),
    gateFailure: pickRate(0.4),
    hookFailure: pickRate(0.2),
    policyViolation: pickRate(0.5),
    secret: pickRate(0.1),
  };
}

/** Runs the history of `seed`. Returns its trace and its first invariant violation, if any. */
export async function runSimulation(seed) {
  const random = createSeededRandom(seed);
  const serverState = createRandomServerState(random);
  const allowsConcurrentRuns = random.chance(0.4);
  const readCache = new Map();
  const activeRuns = new Map();
  let faultRates = pickFaultRates(random);

  function startRun() {
    const options = { getFaultRates: () => faultRates, injectConcurrentAction, readCache };
    const connection = createConnection(serverState, serverState.createId('run'), options);
    serverState.activeRunCount++;
    const run = Promise.race([executeRun(serverState, connection), connection.killed]).finally(() => {
      connection.isDead = true;
      serverState.activeRunCount--;
      activeRuns.delete(connection);
    });
    activeRuns.set(connection, run);
    if (activeRuns.size > 1) for (const activeConnection of activeRuns.keys()) activeConnection.wasConcurrent = true;
    return run;
  }

  function injectConcurrentAction() {
    const startsRun = allowsConcurrentRuns && serverState.activeRunCount === 1 && random.chance(0.3);
    if (startsRun) void Promise.resolve().then(startRun);
    else simulateUserAction(serverState);
  }

  // An event only triggers a run, so runs at arbitrary times cover lost, duplicated and reordered events.
  for (let remainingRuns = 2 + random.below(8); remainingRuns > 0 && !serverState.violation; remainingRuns--) {
    if (random.chance(faultRates.outage)) {
      serverState.modelDownUntilMs = serverState.nowMs + random.pick([1, 30, 600]) * 60_000;
    }
    await startRun();
    while (activeRuns.size > 0) await Promise.all(activeRuns.values());
    if (serverState.readState()?.active?.block && random.chance(0.5)) simulateUserAction(serverState, 'respondToBlock');
    for (let actionCount = random.below(3); actionCount > 0; actionCount--) simulateUserAction(serverState);
    serverState.advanceClock(random.pick([1, 5, 60, 60, 2000, 2000, 20_000, 20_000, 180_000]));
  }

  faultRates = null;
  serverState.appendTrace('fault injection ends');
  if (!serverState.violation) await simulateOutage(serverState, startRun);
  if (!serverState.violation) await runUntilIdle(serverState, startRun);
  if (!serverState.violation && respondToHandoff(serverState)) await runUntilIdle(serverState, startRun);
  return { violation: serverState.violation, trace: serverState.trace, coverage: [...serverState.coverage] };
}

/** Few histories reach a handoff during fault injection. Returns false if no task is handed off. */
function respondToHandoff(serverState) {
  const { random, readState } = serverState;
  const tasks = readState() ? listOpenTasks(readState()).filter(({ handoffHead }) => handoffHead) : [];
  if (tasks.length === 0) return false;
  // The last task is a waiting one, if there is any.
  const pull = serverState.findOpenPull((random.chance(0.7) ? tasks.at(-1) : random.pick(tasks)).branch);
  for (const name of random.pick(HANDOFF_RESPONSES)) simulateUserAction(serverState, name, pull);
  return true;
}

async function runUntilIdle(serverState, startRun) {
  const { assertInvariant } = serverState;
  const isReviewerAvailable = serverState.random.chance(0.7);
  for (let runCount = 0; runCount < MAX_RUNS_UNTIL_IDLE; runCount++) {
    serverState.dispatchCount = 0;
    const result = await startRun();
    assertInvariant(result !== undefined, 'A run threw without an injected fault.');
    if (serverState.violation) return;
    const isWaiting = hasTemporaryWait(result);
    if (isWaiting && isReviewerAvailable) for (const pull of serverState.pulls) submitReview(serverState, pull);
    if (isWaiting) serverState.advanceClock(31 * 60);
    if (isWaiting || serverState.dispatchCount > 0) continue;

    let { writeCount } = serverState;
    let idleResult = await startRun();
    // Deleting a comment that concurrent runs posted twice takes one more run.
    if (serverState.writeCount > writeCount) {
      ({ writeCount } = serverState);
      idleResult = await startRun();
    }
    if (idleResult?.decision.step === 'rest' && !hasTemporaryWait(idleResult) && idleResult.steps.length === 0) {
      assertInvariant(serverState.writeCount === writeCount, 'An idle run wrote to the forge.');
      checkFinalState(serverState, idleResult);
      return;
    }
  }
  assertInvariant(false, `The agent was not idle after MAX_RUNS_UNTIL_IDLE (${MAX_RUNS_UNTIL_IDLE}) runs.`);
}

/** Gives the invariants the object of each state write in `connection.lastWrite`, which saves parsing its text. */
function observeStateWrites(stateStore, forge, connection) {
  const [{ write }, { writeState }] = [stateStore, forge];
  let pendingState;
  stateStore.write = (state, message, files) => {
    pendingState = state;
    return write(state, message, files);
  };
  forge.writeState = (revision, files, message) => {
    connection.lastWrite = pendingState && { text: files['state.json'], state: pendingState };
    pendingState = undefined;
    return writeState(revision, files, message);
  };
}

/** `overrides.forge` and `overrides.repository` replace methods. Returns undefined if the run throws. */
export async function executeRun(serverState, connection, overrides = {}) {
  const { random, assertInvariant, dispatchCount } = serverState;
  const forge = { ...createSimulatedForge(serverState, connection), ...overrides.forge };
  const [deadline, cancel] = [new AbortController(), new AbortController()];
  const abortRun = () => random.pick([deadline, deadline, cancel]).abort();
  try {
    const repositoryInfo = await forge.getRepositoryInfo();
    const stateStore = await loadStateStore(forge, repositoryInfo.state);
    observeStateWrites(stateStore, forge, connection);
    connection.loadedWriteId = stateStore.state.writeId;
    const sendNotice = (notice) =>
      connection.write(`sendNotice ${notice.kind}`, () =>
        checkNotice(serverState, notice, stateStore.state.chatOutbox),
      );
    const result = await reconcileTask({
      forge,
      repositoryInfo,
      stateStore,
      config: serverState.config,
      clock: () => new Date(serverState.nowMs),
      sleep: async (delayMs) => (serverState.nowMs += delayMs),
      timer(action) {
        let isDue = connection.shouldInject('concurrentAction');
        void Promise.resolve().then(() => isDue && action());
        return () => (isDue = false);
      },
      repository: { ...createSimulatedRepository(serverState, connection, abortRun), ...overrides.repository },
      runInfo: { runUrl: null, workflow: 'agent.yml' },
      channels: [{ name: 'chat', send: sendNotice }],
      redactor: NOOP_REDACTOR,
      deadline: deadline.signal,
      cancel: cancel.signal,
      onEvent() {},
    });
    const { exitReason, decision } = result;
    assertInvariant(
      !['yield', 'failed'].includes(exitReason) || cancel.signal.aborted || serverState.dispatchCount > dispatchCount,
      `A run ended with exitReason=${exitReason} and did not dispatch the next run.`,
    );
    serverState.appendTrace(`${connection.name} ends: ${exitReason}, ${decision.reason ?? decision.step}`);
    return result;
  } catch (error) {
    serverState.appendTrace(`${connection.name} fails: ${error.message}`);
    assertInvariant(!(error instanceof TypeError), `${error.stack}`);
  }
}
