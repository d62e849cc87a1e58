import type { Check } from '../../domain/forge-entities.js';
import { getCheckKey } from '../keys.js';
import type { TaskState } from '../state/schema.js';

/** How long a forge may list the old failure after it accepted a rerun. */
const REGISTRATION_TIMEOUT_MS = 2 * 60_000;

export interface RerunStatus {
  /** Failed checks to rerun now. */
  dueChecks: Check[];
  /** Checks whose rerun has no result yet. */
  runningChecks: Check[];
  /** Failed checks whose run has unfinished jobs. GitHub reruns only a completed run. */
  deferredChecks: Check[];
}

interface RerunQuery {
  task: Pick<TaskState, 'reruns' | 'feedbackActions'>;
  submitted: { head: string; requestedAt: string };
  now: Date;
  /** Bounds each wait. */
  timeoutMs: number;
}

/** A failed check that is in none of the lists has had its rerun, or cannot have one. */
export function getRerunStatus(checks: Check[], query: RerunQuery): RerunStatus {
  const listChecks = (list: keyof RerunStatus): Check[] =>
    checks.filter((check) => classifyCheck(check, checks, query) === list);
  return {
    dueChecks: listChecks('dueChecks'),
    runningChecks: listChecks('runningChecks'),
    deferredChecks: listChecks('deferredChecks'),
  };
}

function classifyCheck(check: Check, checks: Check[], query: RerunQuery): keyof RerunStatus | null {
  const { task, submitted, now, timeoutMs } = query;
  const key = getCheckKey(check, submitted.head);
  const rerun = task.reruns[key];
  const isWithin = (since: string, limitMs: number): boolean => now.getTime() - Date.parse(since) < limitMs;
  if (!check.rerunId || key in task.feedbackActions || rerun?.status === 'rejected') return null;
  if (check.state === 'pending') return rerun && isWithin(rerun.at, timeoutMs) ? 'runningChecks' : null;
  if (check.state !== 'failed' || (rerun && !rerun.checkIds.includes(check.id))) return null;
  if (rerun?.status === 'accepted') return isWithin(rerun.at, REGISTRATION_TIMEOUT_MS) ? 'runningChecks' : null;
  const isRunUnfinished = checks.some(({ rerunId, state }) => rerunId === check.rerunId && state === 'pending');
  if (!isRunUnfinished) return 'dueChecks';
  return isWithin(submitted.requestedAt, timeoutMs) ? 'deferredChecks' : null;
}
