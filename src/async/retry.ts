export type Sleep = (ms: number) => Promise<unknown>;

export interface BackoffPolicy {
  maxRetries: number;
  initialDelayMs: number;
  /** No retry starts later than this after the first failure. */
  maxElapsedMs: number;
}

export interface RetryState {
  retryCount: number;
  /** Since the first failure: delays and failed attempts. */
  elapsedMs: number;
}

const MAX_BACKOFF_MS = 60_000;
const JITTER_RATIO = 0.25;

/** Repeats `operation` until it resolves. Rethrows its error when `getDelayMs` returns null. */
export async function retryOperation<T>(
  operation: () => Promise<T>,
  getDelayMs: (error: unknown, state: RetryState) => number | null | Promise<number | null>,
  sleep: Sleep,
): Promise<T> {
  let elapsedMs = 0;
  for (let retryCount = 0; ; retryCount++) {
    const startedMs = Date.now();
    try {
      return await operation();
    } catch (error) {
      if (retryCount > 0) elapsedMs += Date.now() - startedMs;
      const delayMs = await getDelayMs(error, { retryCount, elapsedMs });
      if (delayMs === null) throw error;
      await sleep(delayMs);
      elapsedMs += delayMs;
    }
  }
}

/**
 * Exponential backoff with jitter, or null once `policy` is exhausted. `retryAfterMs` is the minimum delay. It grows
 * too, so a server that repeats `retry-after: 1` does not exhaust `maxRetries` in seconds.
 */
export function getBackoffMs(policy: BackoffPolicy, state: RetryState, retryAfterMs?: number): number | null {
  const remainingMs = policy.maxElapsedMs - state.elapsedMs;
  const minimumMs = retryAfterMs ?? 0;
  if (state.retryCount >= policy.maxRetries || remainingMs <= 0 || minimumMs > remainingMs) return null;
  const initialMs = Math.min(retryAfterMs ?? Infinity, policy.initialDelayMs);
  const backoffMs = Math.max(minimumMs, Math.min(initialMs * 2 ** state.retryCount, MAX_BACKOFF_MS));
  return Math.min(Math.ceil(backoffMs * (1 + Math.random() * JITTER_RATIO)), remainingMs);
}

/** Reads `retry-after-ms`, or else `retry-after` as seconds or as an HTTP date. */
export function parseRetryAfterMs(headers: Pick<Headers, 'get'> | undefined): number | undefined {
  const milliseconds = Number(headers?.get('retry-after-ms') || Number.NaN);
  if (milliseconds >= 0) return milliseconds;
  const value = headers?.get('retry-after');
  if (!value) return undefined;
  // A date in the past indicates clock skew, and is ignored.
  const delayMs = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return delayMs >= 0 ? delayMs : undefined;
}
