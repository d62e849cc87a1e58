import { extractCode } from './markdown.js';

/** These can encode or reorder text invisibly, so they are removed even from code. */
const SMUGGLING_CHARACTER = /[\u{E0000}-\u{E0FFF}\u202A-\u202E\u2066-\u2069\uE000\uE001]|[^\P{Cc}\t\n]|^\uFEFF/gu;
const COLOR_CODE = /\p{Cc}(?<![\t\n])\[[\d;]{1,20}m/gu;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}+/gu;
/** Text copied from a web page has these, and Markdown does not accept one as the space after a `#` or a bullet. */
const NO_BREAK_SPACES = /\u00A0+/g;
/** Emoji and several scripts are spelled with a joiner or a variation selector. */
const ORTHOGRAPHIC_SEQUENCE = /^(?:[\u200C\u200D]|[\uFE0E\uFE0F]\u200D?)$/u;

/** The start of each kind of markup that a browser does not display. */
const HIDDEN_MARKUP_START = /<!--|^ {0,3}\[(?=[^\]\n]{1,200}\]:)|!\[|\]\(|<[a-z][a-z\d]{0,20}(?=\s)/gim;
const DEFINITION = /( {0,3}\[[^\]\n]+\]:[ \t]*(\S+))(?:[ \t]+["'(].*["')])?[ \t]*$/my;
const IMAGE_TEXT = /!\[[^\]]{0,2000}(?=\][([])/y;
const LINK_TITLE = /(\]\([^\s()]{0,2000})\s+(?:"[^"]{0,2000}"|'[^']{0,2000}')\s*(?=\))/y;
const TAG = /<[^<>]{1,4000}>/y;
const TEXT_ATTRIBUTE = /\s(?:alt|title|placeholder|aria-[a-z]+|data-[a-z-]+)=(?:"[^"]*"|'[^']*')/gi;
const POSITION = /\uE000(\d+)\uE001/g;

type HiddenSpan = { length: number; replacement: string };

/** `markdown` without the parts that a reader cannot see: comments, link titles, alt text and invisible characters. */
export function getVisibleText(markdown: string): string {
  const text = markdown.replace(/\r\n?/g, '\n').replace(COLOR_CODE, '').replace(SMUGGLING_CHARACTER, '');
  const visibleText = replaceOutsideCode(
    replaceOutsideCode(text, HIDDEN_MARKUP_START, matchHiddenMarkup),
    INVISIBLE,
    matchHiddenCharacters,
  );
  return replaceOutsideCode(visibleText, NO_BREAK_SPACES, (_, __, { length }) => ({
    length,
    replacement: ' '.repeat(length),
  }));
}

/** Each match is tagged with its position, so that the Markdown lexer can tell which of them are inside code. */
function replaceOutsideCode(
  text: string,
  pattern: RegExp,
  matchHiddenSpan: (text: string, index: number, match: string) => HiddenSpan | null,
): string {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const tagged = text.replace(pattern, (match, index: number) => `${match}\uE000${index}\uE001`);
  const offsetsInCode = new Set([...extractCode(tagged).join('').matchAll(POSITION)].map((tag) => Number(tag[1])));
  let visible = '';
  let position = 0;
  for (const { index, 0: match } of matches) {
    const span = index < position || offsetsInCode.has(index) ? null : matchHiddenSpan(text, index, match);
    if (!span) continue;
    visible += text.slice(position, index) + span.replacement;
    position = index + span.length;
  }
  return visible + text.slice(position);
}

function matchHiddenCharacters(text: string, index: number, run: string): HiddenSpan | null {
  const isOrthographic = ORTHOGRAPHIC_SEQUENCE.test(run) && text.charCodeAt(index - 1) > 0x7f;
  return isOrthographic ? null : { length: run.length, replacement: '' };
}

function matchHiddenMarkup(text: string, index: number, opener: string): HiddenSpan | null {
  const matchPattern = (pattern: RegExp, getReplacement: (match: RegExpExecArray) => string): HiddenSpan | null => {
    pattern.lastIndex = index;
    const match = pattern.exec(text);
    return match && { length: match[0].length, replacement: getReplacement(match) };
  };
  if (opener === '<!--') return matchHiddenComment(text, index);
  if (opener === '![') return matchPattern(IMAGE_TEXT, () => '![');
  if (opener === '](') return matchPattern(LINK_TITLE, ([, link = '']) => link);
  if (opener.startsWith('<')) return matchPattern(TAG, ([tag]) => tag.replace(TEXT_ATTRIBUTE, ''));
  return matchPattern(DEFINITION, ([, definition = '', target = '']) => (/^(#|<>)$/.test(target) ? '' : definition));
}

/** An unclosed comment hides the rest of the text, but only when it starts a line. */
function matchHiddenComment(text: string, index: number): HiddenSpan | null {
  const startsLine = /(^|\n) {0,3}$/.test(text.slice(Math.max(0, index - 4), index));
  const closeIndex = text.indexOf('-->', index + 2);
  if (closeIndex < 0) return startsLine ? { length: text.length - index, replacement: '' } : null;
  const fillsLine = text[closeIndex + 3] === '\n' && (index === 0 || text[index - 1] === '\n');
  return { length: closeIndex + 3 - index + Number(fillsLine), replacement: '' };
}
