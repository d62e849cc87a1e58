import { memoizeText } from '../async/memoize.js';
import { collapseWhitespace, escapeCodeTriggers, escapeMentions, escapeTriggers } from '../text/sanitize.js';
import { truncateChars, truncateLine } from '../text/truncate.js';
import { tr } from './locale/translation.js';

/** GitHub's limit for a comment or a pull request's body. */
export const MAX_BODY_CHARS = 65_536;

const CODE_SPAN = /(?<!`)`(?<code>[^`]+)`(?!`)/;
const WEB_URL = /(?<url>https?:\/\/[\w.~:/?#&+,;=%-]{0,2000}[\w/=])/;
const BOLD = /(?<!\S)\*\*(?<bold>[\p{L}\p{N}](?:[^*`]{0,200}[^*`\s\\])?)\*\*(?![\w*])/u;
const ALLOWED_MARKUP = new RegExp([CODE_SPAN, WEB_URL, BOLD].map((part) => part.source).join('|'), 'gu');
/** An underscore inside a word is not emphasis, so identifiers are not escaped. */
const INLINE_MARKUP = /[\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
/** Headings, lists, rules, table delimiters, and the slash of a command or a GitLab quick action. */
const BLOCK_OPENER = /^(\d{1,9}(?=[.)](?: |$))|(?=[-+=#:/]))/;
const LIST_MARKER = /^ {0,8}(?:[-*+]|\d{1,9}[.)]) +(?=\S)/;
const HEADING_MARKER = /^#{1,6} +/;
const FENCE = /^[ >]*(`{3,}|~{3,}(?!~))([^`]*)$/;
const BUILD_SERVICE = '(?:ci|actions|netlify|vercel|cf-pages|azp|azurepipelines|travis(?:[ -]?ci)?|appveyor|render|cd)';
const BRACKETED_CI_SKIP = new RegExp(
  String.raw`\[((?:skip|no)[ _-]${BUILD_SERVICE}|${BUILD_SERVICE}[ _-]skip)\]`,
  'gi',
);
const UNBRACKETED_CI_SKIP = /\*{3}(NO_CI)\*{3}|\b(skip-checks):(?= ?true)/gi;

/** Rewrites the directives that would make CI or a hosting service skip a commit with `text` in its message. */
export function neutralizeCiSkips(text: string): string {
  return text.replace(BRACKETED_CI_SKIP, '($1)').replace(UNBRACKETED_CI_SKIP, '($1$2)');
}

/** For titles and commit messages, which are not Markdown but do close issues and skip CI. */
export function toSingleLine(text: string, maxChars = 200): string {
  return truncateChars(neutralizeCiSkips(collapseWhitespace(escapeTriggers(text))), maxChars);
}

/** Untrusted `text` as one line of Markdown, for a list item or a table cell. Preserves code spans and links. */
export function escapeInline(text: string, maxChars = MAX_BODY_CHARS): string {
  return escapeLine(truncateLine(text, maxChars));
}

const escapeLine = memoizeText((text): string => {
  const line = collapseWhitespace(escapeCodeTriggers(text));
  let markdown = '';
  let position = 0;
  for (const match of line.matchAll(ALLOWED_MARKUP)) {
    const { code, url, bold = '' } = match.groups ?? {};
    markdown += escapeMarkup(line.slice(position, match.index));
    if (code) markdown += wrapInCodeSpan(code, markdown);
    else markdown += url ? `<${url}>` : `**${escapeMarkup(bold)}**`;
    position = match.index + match[0].length;
  }
  return (markdown + escapeMarkup(line.slice(position))).replace(BLOCK_OPENER, '$1\\');
});

/** Formats an untrusted command, path or name as inline code. */
export function formatCodeSpan(text: string, maxChars = 200): string {
  return wrapInCodeSpan(truncateLine(escapeCodeTriggers(text), maxChars), '');
}

/** Escapes untrusted `text`, preserving only its paragraphs, lists, code blocks and `escapeInline` markup. */
export const escapeProse = memoizeText((text): string => {
  const output: string[] = [];
  let block: { fence: string; lines: string[] } | null = null;
  for (const line of escapeCodeTriggers(text).trim().split('\n')) {
    if (block && isClosingFence(line, block.fence)) {
      output.push(formatCodeBlock(block.lines.join('\n')));
      block = null;
    } else if (block) {
      block.lines.push(line);
    } else {
      const fence = FENCE.exec(line)?.[1];
      if (fence) block = { fence, lines: [] };
      else output.push(escapeProseLine(line));
    }
  }
  if (block) output.push(formatCodeBlock(block.lines.join('\n')));
  return output.join('\n');
});

export function formatBlockquote(text: string): string {
  return escapeProse(text).replace(/^/gm, '> ');
}

export function formatCodeBlock(text: string, language = ''): string {
  const content = escapeCodeTriggers(text).trimEnd();
  const longestRun = (content.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  const block = `${fence}${language}\n${content}\n${fence}`;
  // A line with a leading slash is parsed as a command. Indenting the block prevents that and renders identically.
  return /^\//m.test(content) ? block.replace(/^/gm, ' ') : block;
}

/** Truncates Markdown from the end, which preserves a leading marker or closing keyword. Closes an open code fence. */
export function truncateBody(body: string, maxChars = MAX_BODY_CHARS): string {
  if (body.length <= maxChars) return body;
  const notice = `\n\n${tr`_Shortened to fit._`}`;
  let availableLength = maxChars - notice.length;
  while (availableLength > 0) {
    const prefix = dropIncompleteSpan(body.slice(0, availableLength));
    const truncated = prefix + getClosingFence(prefix) + notice;
    if (truncated.length <= maxChars) return truncated;
    availableLength = prefix.length - (truncated.length - maxChars);
  }
  return '';
}

function escapeMarkup(text: string): string {
  // An autolink consumes a backslash before `<`, so `<` is escaped as an entity.
  return escapeMentions(text)
    .replace(/&(?=[#\w])/g, '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(INLINE_MARKUP, '\\$&');
}

function wrapInCodeSpan(text: string, precedingText: string): string {
  // A table splits on a pipe even between backticks, and an autolink consumes an adjacent backtick.
  const canUseBackticks = /^[^`|<]+$/.test(text) && (precedingText === '' || precedingText.endsWith(' '));
  return canUseBackticks ? `\`${text}\`` : `<code>${escapeMarkup(text)}</code>`;
}

function escapeProseLine(line: string): string {
  if (HEADING_MARKER.test(line)) return `<b>${escapeInline(line.replace(HEADING_MARKER, ''))}</b>\n`;
  const listMarker = LIST_MARKER.exec(line)?.[0] ?? '';
  return listMarker + escapeInline(line.slice(listMarker.length));
}

function isClosingFence(line: string, fence: string): boolean {
  const [, run, rest] = FENCE.exec(line) ?? [];
  return Boolean(run?.startsWith(fence)) && !rest?.trim() && !line.includes('>');
}

/** An unclosed code span would render its content as markup, and a lone surrogate is invalid Unicode. */
function dropIncompleteSpan(text: string): string {
  const lineStart = text.lastIndexOf('\n') + 1;
  const [safePart = ''] = text.slice(lineStart).split(/[`<]|[\ud800-\udbff]$/, 1);
  return text.slice(0, lineStart) + safePart;
}

function getClosingFence(text: string): string {
  let openFence: { line: string; run: string } | null = null;
  for (const [line, run = ''] of text.matchAll(/^(?:> )? ?(`{3,})$/gm)) {
    if (!openFence) openFence = { line, run };
    else if (run.length >= openFence.run.length) openFence = null;
  }
  return openFence ? `\n${openFence.line}` : '';
}
