import { getTaskKey } from '../../../src/lifecycle/keys.js';
import { listOpenTasks } from '../../../src/lifecycle/state/open-tasks.js';

const SCHEDULE_INTERVAL_SECONDS = 2 * 3600;
/** The scheduled run, and the runs that it dispatches for the outage or for unrelated steps. */
const MAX_RUNS_PER_INTERVAL = 5;

const listTasks = ({ readState }) => (readState() ? listOpenTasks(readState()) : []);

/** Simulates a model outage of up to ten hours with no user actions. Only dispatches and the schedule start runs. */
export async function simulateOutage(serverState, startRun) {
  const { random, assertInvariant } = serverState;
  if (random.chance(0.3)) serverState.modelDownUntilMs = serverState.nowMs + random.pick([10, 600]) * 60_000;
  // An outage that is already recorded may be near its 24-hour limit, and may have an unsent notice.
  const isNewOutage = !listTasks(serverState).some(({ outage }) => outage);
  const initialKeys = new Set(serverState.groundTruth.postedCommentKeys);
  let deferredTask;
  while (serverState.isModelDown() && !serverState.violation) {
    let runCount = 0;
    do {
      serverState.dispatchCount = 0;
      await startRun();
      deferredTask ??= listTasks(serverState).find(({ outage }) => outage);
      if (!deferredTask || !isNewOutage || !serverState.isModelDown()) continue;
      const task = listTasks(serverState).find(({ branch }) => branch === deferredTask.branch);
      const noticeCount = [...serverState.groundTruth.postedCommentKeys].filter(
        (key) => key.startsWith(`${getTaskKey(task)}:outage:`) && !initialKeys.has(key),
      ).length;
      assertInvariant(task.block === null, `An outage blocked the task: kind=${task.block?.kind}.`);
      assertInvariant(task.runCount === deferredTask.runCount, `An outage raised runCount to ${task.runCount}.`);
      assertInvariant(noticeCount === 1, `Expected 1 outage notice, found ${noticeCount}.`);
    } while (serverState.dispatchCount > 0 && ++runCount <= MAX_RUNS_PER_INTERVAL);
    assertInvariant(serverState.dispatchCount === 0, 'An outage caused a dispatch loop.');
    serverState.advanceClock(SCHEDULE_INTERVAL_SECONDS);
  }
}
