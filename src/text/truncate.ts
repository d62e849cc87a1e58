import { collapseWhitespace } from './sanitize.js';

// Limits count code points or UTF-8 bytes. No function splits a character: providers reject a lone surrogate.

const MAX_CODE_UNITS_PER_CHAR = 2;

/** The first `maxChars` code points of `text`. */
export function takeFirstChars(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const charCount = toCount(maxChars);
  return [...text.slice(0, MAX_CODE_UNITS_PER_CHAR * charCount)].slice(0, charCount).join('');
}

/** The last `maxChars` code points of `text`. */
export function takeLastChars(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const charCount = toCount(maxChars);
  return charCount === 0 ? '' : [...text.slice(-MAX_CODE_UNITS_PER_CHAR * charCount)].slice(-charCount).join('');
}

/** At most `maxChars` code points of `text`. The last one is an ellipsis if `text` was truncated. */
export function truncateChars(text: string, maxChars: number): string {
  const prefix = takeFirstChars(text, maxChars);
  return prefix.length === text.length ? text : prefix && `${takeFirstChars(prefix, maxChars - 1)}…`;
}

/** Collapses `text` to a single line, then truncates it to `maxChars`. */
export function truncateLine(text: string, maxChars: number): string {
  return truncateChars(collapseWhitespace(text), maxChars);
}

/** The longest prefix of `text` that fits in `maxBytes`. */
export function takeFirstBytes(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(toCount(maxBytes))).read);
}

/** The longest suffix of `text` that fits in `maxBytes`. */
export function takeLastBytes(text: string, maxBytes: number): string {
  const bytes = Buffer.from(text);
  if (bytes.length <= maxBytes) return text;
  let offset = bytes.length - toCount(maxBytes);
  while (isContinuationByte(bytes[offset])) offset++;
  return bytes.toString('utf8', offset);
}

/** The first `maxBytes` of `text`, plus a line that names the omitted byte count and `fullTextLocation`. */
export function truncateBytes(text: string, maxBytes: number, fullTextLocation: string): string {
  const prefix = takeFirstBytes(text, maxBytes);
  const omittedBytes = Buffer.byteLength(text) - Buffer.byteLength(prefix);
  return omittedBytes === 0 ? text : `${prefix}\n[${omittedBytes} more bytes in ${fullTextLocation}]`;
}

/** Replaces the middle of `text` with `marker`, so that the result fits in `maxBytes`. Empty if no text would remain. */
export function truncateMiddle(text: string, maxBytes: number, marker: string): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const edgeBytes = toCount((maxBytes - Buffer.byteLength(marker)) / 2);
  return edgeBytes === 0 ? '' : takeFirstBytes(text, edgeBytes) + marker + takeLastBytes(text, edgeBytes);
}

/** The trailing complete lines of `text` that fit in `maxBytes`. */
export function takeLastLines(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const bytes = Buffer.from(text);
  const newlineOffset = bytes.indexOf('\n', bytes.length - toCount(maxBytes) - 1);
  return newlineOffset < 0 ? '' : bytes.toString('utf8', newlineOffset + 1);
}

/** Callers compute limits from ratios and remainders, which can be fractional or negative. */
function toCount(limit: number): number {
  return Math.max(0, Math.floor(limit));
}

function isContinuationByte(byte = 0): boolean {
  return (byte & 0xc0) === 0x80;
}
