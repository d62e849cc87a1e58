import { stripVTControlCharacters } from 'node:util';
import { memoizeText } from '../async/memoize.js';

/** Forges and bots act on a text's raw characters, in code blocks too, so escaping its markup is not enough. */

const ZERO_WIDTH_SPACE = '\u200b';
const LINE_BREAK = /\r\n?|[\u0085\u2028\u2029]/g;
/** Control characters except tab and newline, lone surrogates, direction overrides, and tag characters, which hide text. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\p{Cs}\u202a-\u202e\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;
const CLOSING_KEYWORD = /\b(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)|implement(?:s|ed|ing)?)/;
const ISSUE_REFERENCE = /[\w./-]{0,200}#\d+|GH-\d+|https?:\/\/\S{1,300}\/(?:issues|pull|work_items)\/\d+/;
/** A reference at the very start counts, because the preceding template text may end in a keyword. */
const CLOSING_REFERENCE = new RegExp(
  `(^\\s*|${CLOSING_KEYWORD.source}[:*\`\\s]+(?:issues?\\s+)?)(${ISSUE_REFERENCE.source})(?![a-z\\d])`,
  'gi',
);
const MENTION = /(?<![a-z\d])@(?=\w)/gi;
/** Does not match `@scope/package`, so that a command can still be copied. */
const USER_MENTION = /(?<![a-z\d])@(?=\w)(?![\w.-]{1,100}\/)/gi;
const REVIEWER_HANDLE =
  /@(?=claude|coderabbit|codex|copilot|cursor|gemini|greptile|qodo|codium|dependabot|mergify|renovate|openhands|sourcery|devin|jules|bors)/gi;
const REVIEWER_COMMAND = /(?<![\w./-])\/(?=(?:gemini|review|improve|describe|agentic_\w+)(?![\w./-]))/gi;
const REVIEWER_PHRASE = /\b(?:bugbot|cursor)(?=\s+(?:run|review))/gi;
const AGENT_MARKER = /<!(?=--\s*agent-action)/gi;

export function stripControlCharacters(text: string): string {
  return stripVTControlCharacters(text).replace(LINE_BREAK, '\n').replace(UNPRINTABLE, '');
}

/** Escapes closing keywords, mentions, bot commands and markers in `text`, with minimal visible change. */
export function escapeTriggers(text: string): string {
  return escapeCodeTriggers(text).replace(USER_MENTION, `$&${ZERO_WIDTH_SPACE}`);
}

/** For text in code, where a forge links no user, so that `@Override` can be copied. Bots still read it. */
export function escapeCodeTriggers(text: string): string {
  return [REVIEWER_HANDLE, REVIEWER_COMMAND, REVIEWER_PHRASE, AGENT_MARKER].reduce(
    (escapedText, trigger) => escapedText.replace(trigger, `$&${ZERO_WIDTH_SPACE}`),
    stripControlCharacters(text).replace(CLOSING_REFERENCE, '$1($2)'),
  );
}

/** Outside code, `@org/team` is a mention too. */
export function escapeMentions(text: string): string {
  return text.replace(MENTION, `@${ZERO_WIDTH_SPACE}`);
}

export function collapseWhitespace(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

/** The Actions runner executes `::name::` at the start of a line and `##[name]` anywhere in one. */
const LINE_COMMAND = /(?<![^\n])([^\S\n]*:)(?=:)/g;
const INLINE_COMMAND = /##(?=\[)/g;
/** Callers may trim or prefix the result, so known workflow commands are escaped at any position. */
const NAMED_COMMAND =
  /(?<![\w:]):(?=:(?:(?:add|set|save|stop|remove)-[a-z]+|error|warning|notice|debug|(?:end)?group|echo)[ :])/gi;

/** Removes terminal control sequences from `text`, and escapes workflow commands. */
export const sanitizeTerminalText = memoizeText((text): string => {
  return stripControlCharacters(text)
    .replace(LINE_COMMAND, '$1 ')
    .replace(NAMED_COMMAND, ': ')
    .replace(INLINE_COMMAND, '## ');
});
