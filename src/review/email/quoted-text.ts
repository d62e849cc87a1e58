import { memoizeText } from '../../async/memoize.js';
import type { Comment } from '../../domain/forge-entities.js';
import { countAttributionLines, FORGE_ADDRESS, findSeparatorColumn, startsHeaderBlock } from './headers.js';

const FENCE = /^ {0,3}(`{3,}(?!.*`)|~{3,})/;
const INDENTED_CODE = /^(?: {4}|\t)/;
const CODE_SPAN = /`[^`\n]+`/g;
const TAG = /<(\/?)(blockquote|div|span)\b[^<>]{0,1000}>/gi;
const QUOTE_CONTAINER =
  /^<blockquote|email-(?:hidden-reply|hidden-toggle|quoted-reply)|(?:gmail|protonmail)_quote|yahoo_quoted/i;
/** Outlook's container holds only the header. The message follows it. */
const OUTLOOK_HEADER = /divRplyFwdMsg/i;
const QUOTE_MARK = /^ {0,3}(?:>|&gt;)/;
const NOTIFICATION_FOOTER =
  /^(?:— ?)?(?:Reply to this email directly|You are receiving this because (?:you (?:were|are subscribed|authored|commented|modified)|your review))/;
const MAX_HEADER_CHARS = 400;

/** `text` with its code replaced by a filler of the same length, so that indexes still match. */
function maskCode(text: string): string {
  const replaceWithFiller = (code: string): string => '#'.repeat(code.length);
  let openFence = '';
  const lines = text.split('\n').map((line) => {
    const fence = FENCE.exec(line)?.[1] ?? '';
    const isFenced = Boolean(openFence || fence);
    if (!openFence) openFence = fence;
    else if (fence.startsWith(openFence)) openFence = '';
    return isFenced ? replaceWithFiller(line) : line.replace(CODE_SPAN, replaceWithFiller);
  });
  return lines.join('\n');
}

/** Removes each quote element with its contents. An unclosed one runs to the end. */
function stripQuoteElements(text: string): string {
  let result = '';
  let keepFromIndex = 0;
  let openName = '';
  let depth = 0;
  for (const { 0: tag, 1: closing, 2: name = '', index } of maskCode(text).matchAll(TAG)) {
    if (depth > 0) {
      if (name.toLowerCase() === openName) depth += closing ? -1 : 1;
      keepFromIndex = index + tag.length;
    } else if (OUTLOOK_HEADER.test(tag)) {
      return result + text.slice(keepFromIndex, index);
    } else if (QUOTE_CONTAINER.test(tag)) {
      result += text.slice(keepFromIndex, index);
      openName = name.toLowerCase();
      depth = 1;
    }
  }
  return depth > 0 ? result : result + text.slice(keepFromIndex);
}

/** Clients write header fields in bold, in table cells, or with HTML entities. */
function normalizeLine(line: string): string {
  const isCode = INDENTED_CODE.test(line) && !FORGE_ADDRESS.test(line.slice(0, MAX_HEADER_CHARS));
  if (isCode || QUOTE_MARK.test(line)) return line.trim() && '#';
  return line
    .replace(/&nbsp;|\s/g, ' ')
    .replace(/ {2,}/g, ' ')
    .slice(0, MAX_HEADER_CHARS)
    .replace(/<\/?(?:b|strong|p|div|span|br)(?: [^<>]*|\/)?>/gi, '')
    .replace(/^[| ]*(?:\*{1,2}([^*@]{1,24})\*{1,2})?/, '$1')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .trim();
}

/** Keeps the replies between and below `>` lines. A line that continues a quote stays one, as Markdown renders it. */
function dropMarkedLines(lines: string[]): string[] {
  let isInQuote = false;
  return lines.flatMap((line) => {
    const isMarked = QUOTE_MARK.test(line);
    isInQuote = isMarked || (isInQuote && line.trim() !== '');
    if (isMarked) return [];
    return isInQuote ? `> ${line}` : line;
  });
}

function stripQuotedLines(text: string): string {
  const lines = text.split('\n');
  const normalized = maskCode(text).split('\n').map(normalizeLine);
  for (const [index, line] of normalized.entries()) {
    const separatorColumn = findSeparatorColumn(line);
    if (separatorColumn >= 0) {
      // Some mobile clients put the separator on the author's last line.
      const lastLine = separatorColumn > 0 ? lines[index]?.replace(/-{2,}[^-]{2,40}-{2,}.*/, '') : '';
      return [...lines.slice(0, index), lastLine].join('\n');
    }
    if (startsHeaderBlock(normalized, index)) return lines.slice(0, index).join('\n');
    const attributionLineCount = countAttributionLines(normalized, index);
    if (attributionLineCount === 0) continue;
    const remainder = lines.slice(index + attributionLineCount);
    const isMarked = QUOTE_MARK.test(remainder.find((next) => next.trim()) ?? '');
    return [...lines.slice(0, index), ...(isMarked ? dropMarkedLines(remainder) : [])].join('\n');
  }
  // An unmarked notification with no recognized header: only the first paragraph can be taken as the author's.
  const footerIndex = normalized.findIndex((line) => NOTIFICATION_FOOTER.test(line));
  return footerIndex < 0
    ? text
    : (lines
        .slice(0, footerIndex)
        .join('\n')
        .trim()
        .split(/\n\s*\n/)[0] ?? '');
}

/** The previous messages of a thread may each be quoted in another style. */
const MAX_PASS_COUNT = 4;

/** `body` without the messages that a mail client quoted in it. Any other body is returned unchanged. */
export const stripQuotedEmail = memoizeText((body): string => {
  const original = body.replace(/\r\n?/g, '\n');
  let text = stripQuoteElements(original);
  for (let passCount = 0; passCount < MAX_PASS_COUNT; passCount++) {
    const stripped = stripQuotedLines(text);
    if (stripped === text) break;
    text = stripped;
  }
  return text === original ? body : text.trimEnd();
});

/** What the author of a comment wrote. Bots send no email, and some put their findings in `<blockquote>`. */
export function getAuthorText({ author, body }: Pick<Comment, 'author' | 'body'>): string {
  return author?.bot ? body : stripQuotedEmail(body);
}
