import { SEVERITIES, type Severity } from '../domain/config.js';

/** Severity labels as reviewers write them in free text: `[High] …`, `**Major:** …`, `### Critical issues`, `🔴 …`. */

const WORDS: Record<Severity, string> = {
  critical: 'critical|blockers?|blocking|must[ -]fix|p0|致命的?|严重|重大',
  high: 'high|major|important|p1|重要|高',
  medium: 'medium|moderate|minor|warnings?|should[ -]fix|p2|中|軽微|轻微',
  low: 'low|non-(?:critical|blocking)|nits?|nitpicks?|trivial|suggestions?|optional|style|info|pre-existing|nice[ -]to[ -]have|p3|低|提案|建议',
};
const DOTS: Record<Severity, RegExp> = { critical: /🔴/u, high: /🟠/u, medium: /🟡/u, low: /🟢|🟣|🔵/u };
const ANY_WORD = Object.values(WORDS).join('|');
const NOUNS =
  '(?:[ -](?:severity|priority|security|issues?|findings?|bugs?|problems?|concerns?|comments?|improvements?|suggestions?|items?|found)|[なの]?(?:问题|問題|指摘))*';
/** Bullets, numbers, heading marks, table bars and emoji before a line's first word. */
const LINE_PREFIX = /^(?:[^\p{L}\p{N}[(]|\d{1,3}[.)](?!\d)|\[ \]|\[!\w+\])*/u;
const LABEL = new RegExp(
  `^(?:(?:severity|priority)\\W{1,6}(?<named>${ANY_WORD})\\b|[[(](?<boxed>${ANY_WORD})${NOUNS}[\\])]` +
    `|(?<bare>${ANY_WORD})${NOUNS}(?=[^\\p{L}\\p{N}]*$| ?[:|(—–·]| - ))`,
  'iu',
);
const COUNT = new RegExp(`(?<![\\w.#:-])(\\d{1,3}) (${ANY_WORD})${NOUNS}(?= ?(?:[,;|/·—–).:]|$|and ))`, 'giu');
const NONE =
  '(?:(?:I |we )?(?:found|saw|see|have) |there (?:are|were|is) )?(?:none|nothing|n/a|0|no(?: [\\w-]+){0,2} (?:issues?|findings?|problems?|concerns?|bugs?|blockers?))';
const NOT_ANY = "(?:I |we )?(?:did|do|could)(?: not|n['’]t) (?:find|see|spot|come across) any(?:thing)?";
const FOUND =
  '(?: (?:were |was )?(?:found|identified|detected|noted|remain(?:ing)?|left|to (?:report|flag)|(?:that )?I (?:could|can) (?:find|see)))?' +
  '(?: (?:here|this (?:time|round)|at this (?:time|level)|in this (?:pr|pull request|change|pass|round)))?';
const NONE_IN_CJK =
  '(?:(?:[になの]|レベル)[^。、]{0,12}は|[なの]?(?:問題|指摘)(?:事項|点)?は?)?(?:特に|該当)?(?:なし|(?:あり|見つかり|見当たり)ません(?:でした)?)|暂?无|没有|未发现|없음';
/** "None" must end its clause: "None of the inputs is checked" is a finding. */
const CLAUSE_END = '(?:[^\\p{L}\\p{N}]*$|[.!。;|)]| ·|, ?\\W?(?:high|major|medium|minor|warning|low)| [-—–] )';
const NOTHING = new RegExp(`^(?:(?:${NONE}|${NOT_ANY})${FOUND}|${NONE_IN_CJK})${CLAUSE_END}`, 'iu');
const SEVERE_WORDS = `${WORDS.critical}|${WORDS.high}`;
/** After a heading or a list item, in a sentence that reports findings, or after the word "severity". */
const LATE_RATING = new RegExp(
  `^(?:#|\\d+\\. |- ).{1,200}[[(](${SEVERE_WORDS})${NOUNS}[\\])]\\W*$` +
    `|^(?:I |we )?(?:found|there (?:is|are)) (?:an?|one|two|three|[1-9]) (${SEVERE_WORDS})[ -]` +
    `|\\b(?:severity|priority|assessment|rated)[^\\p{L}\\p{N}.,]{1,8}(?:is |as )?(${SEVERE_WORDS})(?=[^\\p{L}\\p{N}]*$|[.,;)\\]]| [|·—–-])`,
  'iu',
);
const REQUESTS_CHANGES =
  /^(?:(?:verdict|recommendation|decision)\W{1,8})?(?:request(?:ing)? changes|changes requested)\W*$/i;
/** A further label on the same line: after a clause, or in a table's cell that is not the last. */
const NEXT_LABEL = new RegExp(
  `(?<=[,;.·] )(?=[^\\w\\s]{0,3} ?(?:${ANY_WORD})${NOUNS}[:\\]])|(?<=\\S \\| )(?=[^\\w\\s]{0,3} ?(?:${ANY_WORD}) \\| \\S)`,
  'iu',
);
const STRUCK_OR_TICKED = /^[\s\d.*+-]*(?:~~|\[x\])/i;

export interface LabeledLine {
  line: string;
  /** The next line only says that this line's label has no findings. */
  consumesNextLine?: boolean;
  /** Null for a label with no findings, as in "Critical: none". */
  severities: (Severity | null)[];
  /** The line without its labels. */
  rest: string;
}

/** Splits `line` before each label, so that both labels of "Critical: 0, Major: 1" are parsed. */
export function splitAtLabels(line: string): string[] {
  return line.split(NEXT_LABEL);
}

/** `next` is the following line with text, which holds a heading's content. */
export function parseSeverityLabels(line: string, next: string, keyword: string): LabeledLine {
  if (STRUCK_OR_TICKED.test(line)) return { line, severities: [], rest: line };
  const text = stripLinePrefix(line);
  const prefix = line.slice(0, line.length - text.length);
  const label = parseLeadingLabel(text, keyword);
  const trailing = LATE_RATING.exec(line)?.slice(1).find(Boolean);
  if (trailing && !(line.startsWith('#') && isEmptyLabel('', next)))
    return { line, severities: [toSeverity(trailing), label?.severity ?? null], rest: '' };
  if (label) {
    const rest = text.slice(label.length);
    if (!isEmptyLabel(rest, next)) return { line, severities: [label.severity], rest };
    const content = getLabelContent(rest);
    const consumesNextLine = !content && !/[\p{L}\p{N}]/u.test(stripLinePrefix(next).replace(NOTHING, ''));
    return { line, severities: [null], rest: content.replace(NOTHING, ''), consumesNextLine };
  }
  if (REQUESTS_CHANGES.test(text)) return { line, severities: ['critical'], rest: '' };

  const severityCounts = [...line.matchAll(COUNT)].map(([, count, word = '']) => ({
    count: Number(count),
    severity: toSeverity(word),
  }));
  const counts = severityCounts.map(({ count, severity }) => (count > 0 ? severity : null));
  // A yellow or green dot also marks passing checks, so outside inline comments only red and orange count.
  const dot = findDotSeverity(prefix);
  const isSevere = counts.length === 0 && (dot === 'critical' || dot === 'high') && !NOTHING.test(text);
  return { line, severities: isSevere ? [dot] : counts, rest: line.replace(COUNT, '') };
}

/** The severity that an inline comment opens with. */
export function parseLeadingSeverity(line: string, keyword: string): Severity | null {
  const text = stripLinePrefix(line);
  return parseLeadingLabel(text, keyword)?.severity ?? findDotSeverity(line.slice(0, line.length - text.length));
}

function parseLeadingLabel(text: string, keyword: string): { severity: Severity; length: number } | null {
  const keywordText = stripLinePrefix(keyword);
  if (
    keywordText &&
    text.toLowerCase().startsWith(keywordText.toLowerCase()) &&
    !/^\w\w$/.test(text.slice(keywordText.length - 1, keywordText.length + 1))
  ) {
    const nouns = new RegExp(`^${NOUNS}`, 'i').exec(text.slice(keywordText.length))?.[0] ?? '';
    return { severity: 'critical', length: keywordText.length + nouns.length };
  }
  const match = LABEL.exec(text);
  const word = match?.groups?.named ?? match?.groups?.boxed ?? match?.groups?.bare;
  return match && word ? { severity: toSeverity(word), length: match[0].length } : null;
}

function isEmptyLabel(rest: string, next: string): boolean {
  if (/^\W*\(0\)/.test(rest)) return true;
  return NOTHING.test(getLabelContent(rest) || getLabelContent(next));
}

/** A heading may have a parenthetical: "Critical (must fix)". */
function getLabelContent(rest: string): string {
  return stripLinePrefix(rest.replace(/^ ?\((?!none)[^\d)]{1,40}\)/i, '')).replace(/^\(/, '');
}

function stripLinePrefix(line: string): string {
  return line.replace(LINE_PREFIX, '');
}

function findDotSeverity(prefix: string): Severity | null {
  return SEVERITIES.find((severity) => DOTS[severity].test(prefix)) ?? null;
}

function toSeverity(word: string): Severity {
  return SEVERITIES.find((severity) => new RegExp(`^(?:${WORDS[severity]})$`, 'iu').test(word)) ?? 'critical';
}
