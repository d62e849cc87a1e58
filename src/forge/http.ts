import type * as z from 'zod';
import type { Sleep } from '../async/retry.js';
import { describeZodIssue, getErrorMessage } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import { takeFirstChars } from '../text/truncate.js';
import { RateLimitError, retryForgeRequest, ServiceUnavailableError } from './retry.js';

const REQUEST_TIMEOUT_MS = 30_000;
const DEFAULT_RETRY_AFTER_SECONDS = 60;
const MAX_REASON_CHARS = 300;

export type ForgeName = 'GitLab' | 'Gitea';

export type RequestSender = <T>(
  url: string,
  init: RequestInit,
  isIdempotent: boolean,
  consume: (response: Response) => Promise<T>,
) => Promise<T>;

interface RequestSenderOptions {
  forgeName: ForgeName;
  token: string;
  sleep: Sleep;
  /** `request` is the method and the path. */
  classifyError(response: Response, request: string): Promise<Error>;
}

/** Returns a function that sends an authenticated request, with a timeout and retries. */
export function createRequestSender({ forgeName, token, sleep, classifyError }: RequestSenderOptions): RequestSender {
  // Unlike a custom header, `authorization` is dropped when a redirect leads to object storage.
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` };
  return (url, init, isIdempotent, consume) => {
    const request = `${init.method ?? 'GET'} ${new URL(url).pathname}`;
    const throwConnectionError = (error: unknown): never => {
      const cause = error instanceof Error && error.cause ? error.cause : error;
      throw new ServiceUnavailableError(t`${forgeName} request ${request} failed: ${getErrorMessage(cause)}`);
    };
    async function sendOnce() {
      const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
      const response = await fetch(url, { headers, signal, ...init }).catch(throwConnectionError);
      if (!response.ok) throw await classifyError(response, request);
      return consume(response).catch(throwConnectionError);
    }
    return retryForgeRequest(sendOnce, isIdempotent, sleep);
  };
}

export function describeFailedRequest(forgeName: ForgeName, request: string, status: number, reason: string): string {
  const summary = takeFirstChars(reason, MAX_REASON_CHARS).replace(/\.$/, '');
  return t`${forgeName} request ${request} returned status ${status}: ${summary}.`;
}

/** The error for a status that a retry may clear, else null. */
export function classifyTransientStatus({ status, headers }: Response, message: string): Error | null {
  if (status === 429)
    return new RateLimitError(message, (Number(headers.get('retry-after')) || DEFAULT_RETRY_AFTER_SECONDS) * 1000);
  return status >= 500 || status === 408 ? new ServiceUnavailableError(message) : null;
}

export function validateResponse<T>(forgeName: ForgeName, schema: z.ZodType<T>, body: unknown): T {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, 3).map(describeZodIssue);
  throw new Error(`${forgeName} response failed schema validation: ${issues.join('; ')}`);
}
