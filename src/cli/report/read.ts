import { spendSchema } from '../../domain/usage.js';
import type { ReadContext } from '../../lifecycle/context.js';
import { listOpenTasks } from '../../lifecycle/state/open-tasks.js';
import { applyLateMerges, type ReportedTask } from '../sessions/late-merges.js';
import { listQueuedSessions } from '../sessions/listing.js';
import { lookUpOpenSessions } from '../sessions/lookup.js';
import { toFinishedSession } from '../sessions/mapping.js';
import { computeMetrics } from './metrics.js';
import type { Report } from './render.js';

const DAY_MS = 86_400_000;
const MAX_QUEUED_SESSIONS = 20;

/** Covers the open tasks, the top of the queue, and the tasks that finished in the last `days`. */
export async function readReport(context: ReadContext, days = Infinity): Promise<Report & { tasks: ReportedTask[] }> {
  const { state } = context.stateStore;
  const nowMs = context.clock().getTime();
  const recentTasks = state.finished.filter(({ finishedAt }) => nowMs - Date.parse(finishedAt) <= days * DAY_MS);
  const [tasks, openLookups, queue] = await Promise.all([
    applyLateMerges(context, recentTasks),
    lookUpOpenSessions(context),
    listQueuedSessions(context, MAX_QUEUED_SESSIONS),
  ]);
  const openSpends = listOpenTasks(state).map(({ work, modelSpend }) => ({
    spend: spendSchema.parse(work.usage),
    modelSpend,
  }));
  return {
    tasks,
    metrics: computeMetrics(tasks, openSpends),
    openSessions: openLookups.map(({ session }) => session),
    queuedSessions: queue.sessions,
    finishedSessions: tasks.map((task) => toFinishedSession(task, null)),
  };
}
