import { setTimeout as delay } from 'node:timers/promises';
import { type BackoffPolicy, getBackoffMs, type RetryState, retryOperation, type Sleep } from '../async/retry.js';
import { getErrorMessage } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import { ConnectionError, IncompleteResponseError, ModelError } from './errors.js';
import { estimateTokenCount } from './tokens.js';
import type { ModelResponse, OutputListener } from './types.js';

const LONG_BACKOFF: BackoffPolicy = { maxRetries: 10, initialDelayMs: 2000, maxElapsedMs: 5 * 60_000 };
const SHORT_BACKOFF: BackoffPolicy = { maxRetries: 2, initialDelayMs: 2000, maxElapsedMs: 30_000 };
/** Each of these attempts is billed and may last for the whole timeout, so their count is the only bound. */
const INCOMPLETE_RESPONSE_BACKOFF: BackoffPolicy = { maxRetries: 2, initialDelayMs: 2000, maxElapsedMs: Infinity };
const CONNECTION_ERROR_SUFFIX = 'fetch failed';

export interface RetryOptions {
  timeoutMs: number;
  signal: AbortSignal;
  /** Back off for seconds instead of minutes: a fallback model or a user is waiting. */
  failFast: boolean;
  /** Until the endpoint has responded once, a connection error is more likely a wrong base URL than an outage. */
  hasConnected: boolean;
  /** Awaited before the delay. An error from it ends the retries. */
  onRetry(error: ModelError, delayMs: number): void | Promise<void>;
  sleep?: Sleep;
}

type ModelAttempt = (signal: AbortSignal, onOutput: OutputListener) => Promise<ModelResponse>;

async function runAttempt(attempt: ModelAttempt, { timeoutMs, signal }: RetryOptions): Promise<ModelResponse> {
  signal.throwIfAborted();
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutMs);
  let output = '';
  try {
    return await attempt(AbortSignal.any([signal, deadline.signal]), (text) => {
      output += text;
    });
  } catch (error) {
    signal.throwIfAborted();
    const message = deadline.signal.aborted ? t`timed out after ${timeoutMs / 60_000} minutes` : getErrorMessage(error);
    const incompleteError = new IncompleteResponseError(message, estimateTokenCount(output));
    if (deadline.signal.aborted) throw incompleteError;
    // A transient error that follows generated output is billed too.
    if (error instanceof ModelError) throw error.kind === 'transient' && output ? incompleteError : error;
    throw message.endsWith(CONNECTION_ERROR_SUFFIX) ? new ConnectionError(message) : incompleteError;
  } finally {
    clearTimeout(timer);
  }
}

/** The SDKs' own retries are off: Gemini's has none, and the others' cover neither a stream nor a bounded wait. */
export function sendRequestWithRetries(attempt: ModelAttempt, options: RetryOptions): Promise<ModelResponse> {
  const { signal, failFast, onRetry, sleep = (ms) => delay(ms, undefined, { signal }) } = options;
  let { hasConnected } = options;
  let incompleteCount = 0;

  function selectDelayMs(error: ModelError, { retryCount, elapsedMs }: RetryState): number | null {
    hasConnected ||= !(error instanceof ConnectionError);
    if (error instanceof IncompleteResponseError) {
      return getBackoffMs(INCOMPLETE_RESPONSE_BACKOFF, { retryCount: incompleteCount++, elapsedMs });
    }
    const policy = failFast || !hasConnected ? SHORT_BACKOFF : LONG_BACKOFF;
    return getBackoffMs(policy, { retryCount: retryCount - incompleteCount, elapsedMs }, error.retryAfterMs);
  }

  return retryOperation(
    () => runAttempt(attempt, options),
    async (error, state) => {
      if (!(error instanceof ModelError) || error.kind !== 'transient') return null;
      const delayMs = selectDelayMs(error, state);
      if (delayMs !== null) await onRetry(error, delayMs);
      return delayMs;
    },
    sleep,
  );
}
