import { findItemReferences, type ItemReference } from '../../forge/references.js';
import { parseBlocks } from '../../text/markdown.js';
import { getVisibleText } from '../../text/visible-text.js';

const MAX_DEPENDENCIES = 20;
const MAX_LINE_CHARS = 4000;

const PHRASE =
  /(?<!(?:\bnot|\bno longer|\bnever|n['’]t) )\b(?:depend(?:s|[ea]nt)?[ -]{1,3}(?:on|upon)|blocked[ -]{1,3}(?:by|on))\b|^[#*_ -]{0,10}(?:dependenc(?:y|ies)|depends|依存(?:先|関係)?)[*_]{0,2}(?=[:：]|$)|(?<!不|不再)依[赖賴][于於]?/gi;
/** Japanese puts the verb last. */
const JAPANESE_PHRASE = /((?:[#!]\d{1,9}[ 、,と]{0,3}){1,20})に依存(?!しな|しま?せ|して[い]?[なま][いせ])/g;
/** The text before a phrase whose subject is an item, as in "#9 is blocked by #4". */
const SUBJECT =
  /(?:^[\s*+-]*(?:\[[ x]\] )?|[.;] |\b(?:that|because|since) )(?:issue |PR )?#(\d{1,9}) \(?(?:(?:is|also) ){0,2}$/i;

const REFERENCE =
  /\[[^\]\n]{0,200}\]\(https?:[^\s)]{1,500}\)|<?https?:[^\s,>)]{1,500}>?|(?:\w[\w./-]{0,200})?[#!]\d{1,9}\b/;
const SEPARATOR =
  /[\s,;:/+&|*_(、，：和と]|\b(?:and|both|the|following|these|issues?|PRs?|MRs?|(?:pull|merge) requests?)\b/;
const REMARK = / ?\([^()#]{1,200}\)/;
/** One item of an enumeration. A reference that a verb follows starts another clause. */
const INLINE_ITEM = new RegExp(
  `(?:${SEPARATOR.source}){0,20}(${REFERENCE.source})(?! (?:is|was|has|depends)\\b)(?:${REMARK.source})?`,
  'giy',
);
/** What may remain of a line whose enumeration continues on the next. */
const OPEN_END = new RegExp(`^(?:${SEPARATOR.source}){0,20}$`, 'i');
const BULLET = /^(\s*)(?:[-*+]|\d{1,3}[.)])(?: |$)/;
/** The rest of such a list item names something other than a dependency. */
const OTHER_RELATION = /\b(?:(?:un)?block(?:s|ing)|related|see|similar|(?:required|needed) (?:by|for))\b.*/i;

const ALERT = /^ {0,3}> ?\[!\w+\]/;
const NESTED_FENCE = /(`{3}|~{3})[\s\S]*?(?:\1|$)/g;
const STRUCK_TEXT = /(~~?)(?=[^~\s])[^~\n]{1,500}(?<=\S)\1/g;

interface IssueLocation {
  serverUrl: string;
  repository: string;
  number?: number;
}

/** The items that follow "Depends on" or "Blocked by" in `body`, outside code, quotes and struck or hidden text. */
export function parseDependencies(body: string, location: IssueLocation): ItemReference[] {
  if (!/depend|blocked|依[存赖賴]/i.test(body)) return [];
  const lines = listProseLines(body);
  const texts: string[] = [];
  for (const [lineIndex, line] of lines.entries()) {
    for (const { index, 0: phrase } of line.matchAll(PHRASE)) {
      const subject = SUBJECT.exec(line.slice(Math.max(0, index - 100), index))?.[1];
      if ((subject && Number(subject) !== location.number) || texts.length >= MAX_DEPENDENCIES) continue;
      const { references, rest } = readEnumeration(line.slice(index + phrase.length));
      texts.push(...references);
      if (OPEN_END.test(rest))
        texts.push(...readNextLines(line, lines.slice(lineIndex + 1, lineIndex + 100), references.length > 0));
    }
  }
  return findItemReferences(texts, location).slice(0, MAX_DEPENDENCIES);
}

/** Code and quotes become a period, which ends an enumeration. An alert has the syntax of a quote, but is the author's. */
function listProseLines(body: string): string[] {
  return parseBlocks(getVisibleText(body))
    .map(({ type, raw }) => {
      if (type === 'blockquote' && ALERT.test(raw)) return raw.replace(/^ {0,3}> ?/gm, '');
      return type === 'code' || type === 'blockquote' ? '.\n' : raw;
    })
    .join('')
    .replace(NESTED_FENCE, '.')
    .split('\n')
    .map((line) =>
      line
        .slice(0, MAX_LINE_CHARS)
        .replace(/(``?)[^`]+\1/g, '.')
        .replace(STRUCK_TEXT, '')
        .replace(/\bGH-(?=\d)/gi, '#')
        .replace(JAPANESE_PHRASE, '. depends on $1.')
        .trimEnd(),
    );
}

function readEnumeration(text: string): { references: string[]; rest: string } {
  const items = [...text.matchAll(INLINE_ITEM)];
  const length = items.reduce((sum, [item]) => sum + item.length, 0);
  return { references: items.map(([, reference = '']) => reference), rest: text.slice(length) };
}

/** The text of the list under `phraseLine`, or else the lines that continue its enumeration. */
function readNextLines(phraseLine: string, nextLines: string[], hasReference: boolean): string[] {
  const lines = hasReference ? nextLines : nextLines.slice(Math.max(0, nextLines.findIndex(Boolean)));
  const listIndent = BULLET.exec(lines[0] ?? '')?.[1]?.length;
  const texts: string[] = [];
  if (listIndent === undefined) {
    for (const line of lines) {
      const { references } = readEnumeration(line);
      if (references.length === 0) break;
      texts.push(...references);
    }
    return texts;
  }
  // A list at the indentation of the phrase's own bullet holds its siblings.
  if (hasReference || listIndent <= (BULLET.exec(phraseLine)?.[1]?.length ?? -1)) return [];
  for (const line of lines) {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > listIndent) continue;
    if (indent < listIndent || !BULLET.test(line)) break;
    const text = line.replace(BULLET, '').replace(/^\[[ x]\] /i, '');
    const { references } = readEnumeration(text);
    texts.push(...(references.length > 0 ? references : [text.replace(OTHER_RELATION, '')]));
  }
  return texts;
}
