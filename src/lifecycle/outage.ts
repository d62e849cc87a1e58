import type { TransientError } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import type { RunContext } from './context.js';
import type { TaskSnapshot } from './observe/snapshot.js';
import type { TaskState } from './state/schema.js';
import type { StepResult } from './steps/step-result.js';

/** The highest `failureCount` that dispatches the next run. Later retries wait for an event or the schedule. */
const MAX_DISPATCHES = 2;
/** The minimum retry delay, indexed by `failureCount - 1`. Higher counts use `MAX_DELAY_MS`. */
const BACKOFF_MINUTES = [0, 0, 0, 0, 5, 15, 30, 60];
const MAX_DELAY_MS = 60 * 60_000;
const MAX_OUTAGE_HOURS = 24;

export const OUTAGE_FIX = t`Check the service's status page, and the base URL, proxy and network access of the runner. For a model, name another provider in fallback_models.`;

export function isBackingOff({ outage }: TaskState, now: Date): boolean {
  return Date.parse(outage?.retryAt ?? '') > now.getTime();
}

export function shouldDispatchRetry({ outage }: TaskState): boolean {
  return outage !== null && outage.retryAt === null && outage.failureCount <= MAX_DISPATCHES;
}

/** Increments `failureCount`. Adds a notice for the first failure, and a block after `MAX_OUTAGE_HOURS`. */
export function recordOutage(
  { clock, recorder }: RunContext,
  { task }: TaskSnapshot,
  error: TransientError,
): StepResult {
  const now = clock();
  const since = task.outage?.since ?? now.toISOString();
  const failureCount = (task.outage?.failureCount ?? 0) + 1;
  const lastError = recorder.redact(error.message);
  // The `failureCount` condition prevents a paused task or a sparse schedule from ending the retries early.
  if (failureCount >= BACKOFF_MINUTES.length && now.getTime() - Date.parse(since) >= MAX_OUTAGE_HOURS * 3_600_000) {
    const message = t`A service has failed ${failureCount} times since ${since}. ${lastError}`;
    return { block: { kind: 'failures', message, fix: OUTAGE_FIX } };
  }

  const backoffMs = (BACKOFF_MINUTES[failureCount - 1] ?? Number.POSITIVE_INFINITY) * 60_000;
  const delayMs = Math.min(Math.max(backoffMs, error.retryAfterMs ?? 0), MAX_DELAY_MS);
  const retryAt = delayMs > 0 ? new Date(now.getTime() + delayMs).toISOString() : null;
  const lines = [
    t`No reply is needed. The work is saved, and later runs retry for up to ${MAX_OUTAGE_HOURS} hours.`,
    lastError,
  ];
  return {
    // Restores `attempts` and `runCount` to their values before the claim.
    task: { outage: { since, failureCount, retryAt }, lastError, attempts: task.attempts, runCount: task.runCount },
    notices: task.outage
      ? []
      : [{ name: `outage:${now.getTime()}`, kind: 'outage', on: 'issue', url: task.url, lines }],
  };
}
