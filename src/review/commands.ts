import { memoizeText } from '../async/memoize.js';
import { stripQuotedEmail } from './email/quoted-text.js';
import { parseTopLevelBlocks } from './markup.js';

export const COMMANDS = [
  'status',
  'approve',
  'retry',
  'replan',
  'sync',
  'next',
  'park',
  'pause',
  'resume',
  'skip',
  'help',
] as const;

export interface AgentCommand {
  name: (typeof COMMANDS)[number];
  /** Everything after the name, to the end of the comment. */
  argument: string;
}

const COMMAND_LINE = /^ {0,3}\/agent(?:[^\S\n]+(\S+)|(?!\S))/gim;
/** Elements that GitHub collapses or renders as code, even across blank lines. An unclosed one extends to the end. */
const ENCLOSED_TAG = /<!--|-->|<(\/?)(?:details|blockquote|pre|code)\b/gi;
const BACKTICKS = /(?<!\\)`+/g;
/** An image's description, a link's title and a tag's attributes can span lines, and are not shown. */
const HIDING_SPANS = [/!\[[^\]]*$/, /\]\([^)]*$/, /<[a-z][^>]*$/i];
const MAX_PRECEDING_CHARS = 4000;

/** The first line of the author's own visible prose that starts with `/agent`. */
export const parseCommand = memoizeText((body): AgentCommand | null => {
  if (!/\/agent/i.test(body)) return null;
  const blocks = parseTopLevelBlocks(stripQuotedEmail(body));
  let before = '';
  for (const [index, block] of blocks.entries()) {
    const line =
      block.type === 'paragraph' || block.type === 'heading' ? findCommandLine(block.raw, before) : undefined;
    if (line) {
      const rest = [block.raw.slice(line.index + line[0].length), ...blocks.slice(index + 1).map(({ raw }) => raw)];
      const word = line[1]?.toLowerCase().replace(/[.,:!。]$/, '');
      const name = COMMANDS.find((command) => command === word);
      return name ? { name, argument: rest.join('').trim() } : { name: 'help', argument: '' };
    }
    if (block.type !== 'code') before += block.raw;
  }
  return null;
});

/** `body` without its command and without quoted email. */
export function stripCommand(body: string): string {
  const text = stripQuotedEmail(body);
  const [line] = text.matchAll(COMMAND_LINE);
  return (line ? text.slice(0, line.index) + text.slice(line.index + line[0].length) : text).trim();
}

function findCommandLine(paragraph: string, before: string): RegExpExecArray | undefined {
  // Only the first such line is tried: a paragraph with one in code and one outside is ambiguous.
  const [line] = paragraph.matchAll(COMMAND_LINE);
  if (!line) return undefined;
  const precedingText = paragraph.slice(0, line.index);
  const inCodeSpan = (precedingText.match(BACKTICKS) ?? []).length % 2 === 1;
  const hidden = precedingText.length > MAX_PRECEDING_CHARS || HIDING_SPANS.some((span) => span.test(precedingText));
  return inCodeSpan || hidden || isEnclosed(before + precedingText) ? undefined : line;
}

function isEnclosed(before: string): boolean {
  let depth = 0;
  let inComment = false;
  for (const [tag, closing] of before.replace(/`[^`\n]+`/g, '').matchAll(ENCLOSED_TAG)) {
    if (tag === '<!--' || tag === '-->') inComment = tag === '<!--';
    else if (!inComment) depth = Math.max(0, depth + (closing ? -1 : 1));
  }
  return inComment || depth > 0;
}
