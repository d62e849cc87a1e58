import { HEADLINES, type Notice } from '../render/notice.js';
import { stripControlCharacters } from '../text/sanitize.js';
import { truncateChars, truncateLine } from '../text/truncate.js';

export const TIMEOUT_MS = 10_000;
const MAX_TITLE_CHARS = 200;
const MAX_BODY_CHARS = 3000;

/** A notice as truncated plain text. Omits `mention`, because forge logins are not chat users. */
export function toChatMessage({ kind, headline, title, lines }: Notice): { heading: string; body: string } {
  return {
    heading: `${headline ?? HEADLINES[kind]}: ${truncateLine(stripControlCharacters(title), MAX_TITLE_CHARS)}`,
    body: truncateChars(stripControlCharacters(lines.join('\n')).trim(), MAX_BODY_CHARS),
  };
}

/** The error code of a network failure. Omits `error.message`, which may contain the webhook URL. */
export function describeNetworkError(error: unknown): string {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  if (String(error).includes('TimeoutError')) return 'timed out';
  if (cause) return describeNetworkError(cause);
  return typeof code === 'string' ? code : 'no response';
}
