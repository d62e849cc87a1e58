import undici from 'undici';
import { parseRetryAfterMs } from '../../async/retry.js';
import type { Image } from '../../domain/context-snapshot.js';
import { isMapping, parseJson } from '../../domain/json.js';
import { ConnectionError, toModelError } from '../errors.js';
import type { ModelEndpoint, TokenCounts, ToolResult, UserMessage } from '../types.js';

export const CACHE_BREAKPOINT = { cache_control: { type: 'ephemeral' } } as const;

interface SdkError extends Error {
  status: number | undefined;
  headers: Headers | undefined;
  /** The response's body, or its `error` field. */
  error: unknown;
  type?: string | null;
  code?: string | number | null;
}

/** Node's `fetch` gives up after five silent minutes, which a reasoning model exceeds. `timeout_minutes` is the only limit. */
export const fetchWithoutIdleTimeout: typeof fetch = (url, init) => {
  const dispatcher = undici
    .getGlobalDispatcher()
    .compose((dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler));
  return fetch(url, { ...init, dispatcher } as RequestInit);
};

/** The options that Anthropic's and OpenAI's SDKs have in common. */
export function getClientOptions({ timeoutMs }: ModelEndpoint) {
  return { timeout: timeoutMs, maxRetries: 0, logLevel: 'off', fetch: fetchWithoutIdleTimeout } as const;
}

/** Converts an error of Anthropic's or OpenAI's SDK to a `ModelError`, and returns any other as it is. */
export function convertSdkError(
  error: unknown,
  sdk: {
    APIConnectionError: abstract new (...args: never[]) => Error;
    APIError: abstract new (...args: never[]) => SdkError;
  },
): unknown {
  if (error instanceof sdk.APIConnectionError) return new ConnectionError(error.message);
  if (!(error instanceof sdk.APIError)) return error;
  const { status, message, code, type, headers, error: body } = error;
  // OpenRouter puts the upstream provider's error here, and the status of an error inside a stream in `code`.
  const cause = isMapping(body) && isMapping(body.metadata) ? body.metadata.raw : undefined;
  return toModelError({
    status: status ?? (typeof code === 'number' ? code : undefined),
    message: cause ? `${message}: ${typeof cause === 'string' ? cause : JSON.stringify(cause)}` : message,
    code: `${code} ${type}`,
    retryAfterMs: parseRetryAfterMs(headers),
  });
}

/** For APIs whose prompt count includes the cached tokens. */
export function splitPromptTokens(
  promptTokens: number | undefined,
  details: { cached_tokens?: number; cache_write_tokens?: number } | undefined,
  outputTokens: number | undefined,
): TokenCounts {
  const cacheReadTokens = details?.cached_tokens ?? 0;
  const cacheWriteTokens = details?.cache_write_tokens ?? 0;
  const inputTokens = (promptTokens ?? 0) - cacheReadTokens - cacheWriteTokens;
  return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens: outputTokens ?? 0 };
}

/** The images of the tool results, then the message's own. */
export function listImages({ results, images }: UserMessage): Image[] {
  return [...results.flatMap((result) => result.images ?? []), ...images];
}

export function toDataUrl({ mediaType, data }: Image): string {
  return `data:${mediaType};base64,${data}`;
}

/** For APIs whose tool results have no error flag. */
export function formatToolResult({ ok, text }: ToolResult): string {
  return ok ? text : `Error: ${text}`;
}

/** Endpoints that parse the history reject a call whose arguments are invalid JSON. */
export function toReplayableJson(json: string): string {
  return parseJson(json) === undefined ? '{}' : json;
}
