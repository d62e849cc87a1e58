import { retryOperation, type Sleep } from '../async/retry.js';
import { TransientError } from '../domain/errors.js';

const BACKOFF_MS = [200, 2_000, 8_000];
const MAX_RETRY_AFTER_MS = 120_000;

/**
 * A connection error, timeout or 5xx response. A write may have been applied, so only idempotent requests are retried.
 */
export class ServiceUnavailableError extends TransientError {}

/** The forge rejected the request without processing it, so even a non-idempotent request is safe to retry. */
export class RateLimitError extends TransientError {
  declare readonly retryAfterMs: number;
}

/** Retries `operation` once per entry of `delaysMs`. Rethrows a RateLimitError above MAX_RETRY_AFTER_MS immediately. */
export function retryForgeRequest<T>(
  operation: () => Promise<T>,
  isIdempotent: boolean,
  sleep: Sleep,
  delaysMs = BACKOFF_MS,
): Promise<T> {
  return retryOperation(
    operation,
    (error, { retryCount }) => {
      const backoffMs = delaysMs[retryCount];
      if (backoffMs === undefined) return null;
      if (error instanceof RateLimitError && error.retryAfterMs <= MAX_RETRY_AFTER_MS) return error.retryAfterMs;
      return error instanceof ServiceUnavailableError && isIdempotent ? backoffMs : null;
    },
    sleep,
  );
}
