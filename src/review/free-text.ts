import type { Severity } from '../domain/config.js';
import { stripBlockquotes, stripCodeSpans, stripHtmlComments } from './markup.js';
import { APPROVAL, BOILERPLATE, SEVERE_RATING, SEVERE_WORD } from './phrases.js';
import { type LabeledLine, parseLeadingSeverity, parseSeverityLabels, splitAtLabels } from './severity-labels.js';

const TAG = /<\/?[a-z][^<>\n]{0,500}>/gi;
const EMPHASIS = /\*+|(?<!\w)_+|(?<!_)_+(?!\w)/g;
const CLAUSE_END = /[.!;,:|—–](?: |$)|[。、]|[,:](?=[^ -~])| [-·] /;
const DECORATION = /^[^\p{L}\p{N}❌⛔🚫👎]+|[^\p{L}\p{N}?❌⛔🚫👎]+$/gu;
/** The keyword in such a line may be denied, hypothetical or past, so only the model can tell. */
const QUALIFIER =
  /\b(?:no|not|none|nothing|zero|0|would|fixed|resolved|addressed|earlier|previous\w*|keinen?|keine|aucune?|pas de|ning[uú]na?|nenhuma?|nessuna?)\b|n['’]t|~~|未发现|没有|ません|なし|없|нет/i;

const SEVERE_EMOJI = /[🔴🟠🚨⛔❌]/u;
const UNRESOLVED = /\bnot (?:yet |been )?(?:fixed|resolved|addressed)\b/i;
/** A colored dot or a bracketed label. */
const SEVERITY_MARKUP = /^\W{0,4}(?:[🟡🟢🟣🔵]|\[)/u;

interface FreeTextResult {
  /** The severity of every label in the text. */
  severities: Severity[];
  /** Whether the critical keyword occurs outside a label and unqualified. */
  usesKeyword: boolean;
  /** Whether every statement is an approval or has a label. Otherwise the model must read the text. */
  isComplete: boolean;
}

/** Reads the severity labels and approvals in text without vendor markup. It interprets no other prose. */
export function classifyFreeText(markdown: string, keyword: string, isInline: boolean): FreeTextResult {
  const normalizedKeyword = (normalizeText(keyword) || keyword).toLowerCase();
  const lines = extractAuthorLines(markdown, normalizedKeyword);
  const labeledLines = lines.map((line, index) => parseSeverityLabels(line, lines[index + 1] ?? '', normalizedKeyword));
  const leadingSeverity =
    isInline && labeledLines[0]?.severities[0] !== null && parseLeadingSeverity(lines[0] ?? '', normalizedKeyword);
  const severities = [leadingSeverity, ...labeledLines.flatMap((line) => line.severities)].flatMap(
    (severity) => severity || [],
  );
  const keywordPattern = buildKeywordPattern(normalizedKeyword);
  const usesKeyword = labeledLines.some(({ rest }) =>
    rest
      .split(CLAUSE_END)
      .some((clause) => keywordPattern.test(clause) && (!QUALIFIER.test(clause) || UNRESOLVED.test(clause))),
  );

  // An inline comment is one finding. In a summary, a labeled heading covers its section.
  let isRated = Boolean(leadingSeverity);
  let hasVerdict = isRated;
  const isCovered = ({ line, rest, severities: labels }: LabeledLine): boolean => {
    const clauses = splitClauses(rest.replace(keywordPattern, 'critical'));
    const statements = clauses.filter((clause) => !APPROVAL.test(clause) && !BOILERPLATE.test(clause));
    const hasRating = labels.some(Boolean) && !/^\W*\d/.test(line.replace(/^\W*(?:\d+[.)] |verdict)/i, ''));
    if (line.startsWith('#')) isRated = hasRating || Boolean(leadingSeverity);
    const escalation = SEVERITY_MARKUP.test(leadingSeverity ? (lines[0] ?? '') : line) ? SEVERE_RATING : SEVERE_WORD;
    hasVerdict ||= labels.length > 0 || clauses.some((clause) => APPROVAL.test(clause));
    return (
      statements.length === 0 ||
      ((isRated || hasRating) && !SEVERE_EMOJI.test(line) && !escalation.test(statements.join('\n')))
    );
  };
  const isEveryLineCovered = labeledLines.every(
    (line, index) => labeledLines[index - 1]?.consumesNextLine || isCovered(line),
  );
  return { severities, usesKeyword, isComplete: isEveryLineCovered && hasVerdict };
}

function splitClauses(text: string): string[] {
  return text.split(CLAUSE_END).map((clause) => clause.replace(DECORATION, '').replaceAll('`', ''));
}

function buildKeywordPattern(keyword: string): RegExp {
  const escaped = keyword.replace(/[^\w\s\x80-\uffff]/g, '\\$&');
  return new RegExp(`${/^\w/.test(keyword) ? '\\b' : ''}${escaped}${/\w$/.test(keyword) ? '\\b' : ''}`, 'i');
}

function normalizeText(text: string): string {
  return text
    .normalize('NFKC')
    .replaceAll('【', '[')
    .replaceAll('】', ']')
    .replace(/\\(?=[[\]])/g, '')
    .replace(EMPHASIS, '');
}

/** The lines outside quotes and HTML comments. `keyword` in backticks counts only at the start of a line. */
function extractAuthorLines(markdown: string, keyword: string): string[] {
  return normalizeText(stripBlockquotes(stripHtmlComments(markdown)))
    .split('\n')
    .map((line) =>
      line.replace(/^([^\p{L}`]*)`([^`]+)`/u, (span, lead, text) =>
        text.toLowerCase() === keyword ? lead + text : span,
      ),
    )
    .map((line) => line.replace(/`(Critical|High|Major|Blocker|P[01])`/g, '$1'))
    .map((line) => stripCodeSpans(line).replace(TAG, ' ').replace(/\s+/g, ' ').trim())
    .filter((line) => /[^\s=|:-]/.test(line))
    .flatMap(splitAtLabels);
}
