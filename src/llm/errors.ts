/**
 * `transient` is retryable. `key`, `quota`, `unknown_model` and `account` need a configuration change.
 * `overflow`, `rejected` and `refused` apply to a single request.
 */
type ModelErrorKind = 'transient' | 'key' | 'quota' | 'unknown_model' | 'account' | 'overflow' | 'rejected' | 'refused';

export class ModelError extends Error {
  constructor(
    readonly kind: ModelErrorKind,
    message: string,
    readonly retryAfterMs?: number,
    /** The HTTP status, if there was an error response. */
    readonly status?: number,
  ) {
    super(message);
  }
}

/** A provider's error response. `status` is undefined for an error inside a stream. */
interface ErrorResponse {
  status: number | undefined;
  message: string;
  /** The provider's error code and type. */
  code?: string | null;
  retryAfterMs?: number;
}

// The status is ambiguous: 400 for Anthropic's empty balance and Gemini's invalid key, 429 for OpenAI's exhausted quota.
const QUOTA_EXHAUSTED =
  /insufficient_quota|billing_error|billing_hard_limit|credit balance|credits are depleted|API usage limits|spend(?:ing)?[ _](?:cap|limit)/i;
/** Gemini's daily quota resets automatically, much later than its `RetryInfo` indicates. */
const DAILY_QUOTA = /PerDay/;
const DAILY_QUOTA_RETRY_MS = 60 * 60_000;
const INVALID_KEY = /API_KEY_INVALID|API key (?:not valid|expired)|location is not supported|authentication_error/i;
const CONTEXT_OVERFLOW =
  /prompt is too long|context[ _](?:length|window|limit|size)|input token count|input is too long|request_too_large|request too large/i;
const REFUSAL =
  /content_filter|content_policy|\b(?:cyber|bio)_policy|content filtering policy|(?:input|prompt) was flagged/i;
/** The account must accept terms or change a setting before it may use the model. */
const ACCOUNT_SETUP = /data retention|data policy|organization must be verified|use case details/i;
const UNKNOWN_MODEL = /model identifier is invalid|on-demand throughput isn.t supported|not a valid model id/i;
/** Identifies a rejected request inside a stream, where there is no status. */
const INVALID_REQUEST = /validationException|invalid_request_error|invalid_prompt|invalid_image/;
const IMAGE_INPUT = /image|vision|multi-?modal/i;
const UNSUPPORTED_INPUT = /support|missing data|unknown variant|not a multi-?modal/i;
const TRANSIENT_STATUSES = new Set([408, 409, 429, 499]);

function classifyError(status: number | undefined, text: string): ModelErrorKind {
  if (status === 402 || QUOTA_EXHAUSTED.test(text)) return 'quota';
  if (REFUSAL.test(text)) return 'refused';
  if (ACCOUNT_SETUP.test(text)) return 'account';
  if (status === 401 || status === 403 || INVALID_KEY.test(text)) return 'key';
  if (status === 404 || UNKNOWN_MODEL.test(text)) return 'unknown_model';
  if (status === 413 || CONTEXT_OVERFLOW.test(text)) return 'overflow';
  if (status === undefined) return INVALID_REQUEST.test(text) ? 'rejected' : 'transient';
  return status >= 500 || TRANSIENT_STATUSES.has(status) ? 'transient' : 'rejected';
}

export function toModelError({ status, message, code, retryAfterMs }: ErrorResponse): ModelError {
  const text = `${code} ${message}`;
  return new ModelError(
    classifyError(status, text),
    message,
    DAILY_QUOTA.test(text) ? DAILY_QUOTA_RETRY_MS : retryAfterMs,
    status,
  );
}

/** Servers report a text-only model with any of the statuses 400, 404 and 500, so only the message identifies it. */
export function isImageRefusal(error: unknown): error is ModelError {
  return error instanceof ModelError && IMAGE_INPUT.test(error.message) && UNSUPPORTED_INPUT.test(error.message);
}

/** No HTTP response arrived. */
export class ConnectionError extends ModelError {
  constructor(message: string) {
    super('transient', message);
  }
}

/** The provider accepted and billed the request, but the response is incomplete. */
export class IncompleteResponseError extends ModelError {
  constructor(
    message = 'the response stream ended prematurely',
    /** An estimate of what was streamed before the failure. */
    readonly outputTokens = 0,
  ) {
    super('transient', message);
  }
}
