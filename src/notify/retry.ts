import { setTimeout } from 'node:timers/promises';
import { type BackoffPolicy, getBackoffMs, retryOperation, type Sleep } from '../async/retry.js';
import { TransientError } from '../domain/errors.js';
import { describeNetworkError } from './message.js';

/** Both services count requests per minute, so `maxElapsedMs` covers one whole window. */
const BACKOFF: BackoffPolicy = { maxRetries: 4, initialDelayMs: 1000, maxElapsedMs: 90_000 };
const CONNECT_ERROR_CODE = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;

/** Repeats `request` while it throws TransientError. */
export function retryNotifyRequest<T>(request: () => Promise<T>, sleep: Sleep = setTimeout): Promise<T> {
  return retryOperation(
    request,
    (error, state) => (error instanceof TransientError ? getBackoffMs(BACKOFF, state, error.retryAfterMs) : null),
    sleep,
  );
}

/** The request was never sent, so repeating it cannot duplicate its effect. */
export function isConnectFailure(error: unknown): boolean {
  return CONNECT_ERROR_CODE.test(describeNetworkError(error));
}
