import { takeFirstBytes, takeFirstChars, takeLastBytes, takeLastChars } from './truncate.js';

/** The limit for the output of every command and gate that a model is shown. */
export const MAX_OUTPUT_BYTES = 16_000;

const MAX_LINE_CHARS = 400;
const MAX_LINES_AFTER = 30;
const MAX_LINES_BEFORE = 4;
const MAX_FAILURE_BYTES = 1500;
const MAX_FAILURES_READ = 300;
const MAX_TAIL_LINES = 12;
/** Reserved for the "lines omitted" notice before a selected line. */
const GAP_BYTES = 68;
/** The names of failing tests may use the rest of the limit. */
const MIN_DETAIL_RATIO = 0.2;

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal codes are control characters
const TERMINAL_CODE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\([A-Z])/g;

type LineKind = 'pass' | 'detail' | 'headline' | 'summary' | 'hint' | 'other';

/** The first match wins. Runners mark outcomes by position, so a keyword in a test's name does not match. */
const LINE_KIND_PATTERNS: [LineKind, RegExp[]][] = [
  [
    'pass',
    [
      /^\s*(?:[✓✔√○↓﹣▶] |ok\s+\S|PASS(?:ED)?\b|--- (?:PASS|SKIP)|=== (?:RUN|PAUSE|CONT|NAME)|# Subtest: |\? {3})/,
      /(?: \.\.\. (?:ok|ignored|skipped\b.*)| (?:PASSED|SKIPPED|XFAIL)(?: +\[ *\d+%\])?)$/,
      /^\s*not ok .*# (?:TODO|SKIP)|^\S+\.py [.sx]+ *(?:\[ *\d+%\])?$|^\.{20,}|^\[INFO\] Running /,
      /Failures: 0, Errors: 0.* in \S+$/,
    ],
  ],
  [
    'summary',
    [
      /^\s*(?:Tests?|Test Suites|Test Files):? +\d|^[#ℹ] (?:tests|pass|fail) \d|^\s*\d+ (?:passing|failing)\b/,
      /^=* ?\d+ (?:passed|failed|errors?)\b|^Ran \d+ tests?|^FAILED \(|^test result: FAILED|^\d+ (?:examples?|runs),/,
      /^\[\w+\] Tests run: [\w ,:]+$|BUILD (?:FAIL|SUCCESS)|^\d+ tests completed|^Found \d+ errors?|^✖ \d+ problems?/,
    ],
  ],
  [
    'detail',
    [
      /^\s*not ok\b|^\s*● (?!Console)|^\s*FAIL .* > |^\s*✖ |^\s*--- FAIL|^panic: |^(?:FAIL|ERROR): \S+ \(/,
      /^(?:# )?Node\.js v\d|^\S+ (?:lint\/\S+|format|parse) .*━$|^\s*(?:Failure|Error):$/,
      /^_{3,} .* _{3,}$|^E {3}|^---- .* ----$|<<< (?:FAILURE|ERROR)!|^\S.* > .* FAILED$|^\s*\d+\) \S|^\(fail\) /,
      /\berror TS\d+|^error(?:\[\w+\])?: |^\s+\d+:\d+ +error |^\S+:\d+(?::\d+)?: (?:fatal )?error\b|^e: /,
      /^\[ERROR\] \S+:\[\d|^\S+\.(?:go|py):\d+:\d+: |^[A-Z]+\d{3,4} \S|^\s*✘ |^\s*Failed \S+ \[|^\* What went wrong/,
    ],
  ],
  ['headline', [/^\s*(?:[✕×✗] |FAIL(?:ED)?\b|rspec \.\/)| FAILED(?: +\[ *\d+%\])?$| \.\.\. (?:FAIL|ERROR)$/]],
  [
    'hint',
    [
      /^\s*(?:[\w.]*(?:Error|Exception)(?: \[\w+\])?:|Traceback \(|\[?(?:ERROR|FATAL)\b|fatal\b|npm (?:ERR!|error))/,
      /^thread .* panicked|^make.*\*\*\*|Segmentation fault|: (?:command )?not found$/,
    ],
  ],
];

const NOISE_LINE = /^\s*(?:$|---$|\.\.\.$|duration_ms:|type: '|(?:at )?.*(?:node:internal|\(node:)|at .*node_modules)/;
const FRAMEWORK_FRAME = /^\s*at (?:org\.(?:junit|gradle|apache\.maven)|java\.base)/;
/** Go's verbose log and a crash of Node give the cause before the line that marks the failure. */
const CAUSE_PRECEDES = /--- FAIL|Node\.js v\d/;
const FILE_HEADING = /^\S+\.\w+$/;

export function stripAnsi(text: string): string {
  return text.replace(TERMINAL_CODE, '');
}

interface ExcerptOptions {
  maxBytes: number;
  /** The file with the complete output, which the omission notices refer to. */
  logPath?: string;
  /** Listed before the excerpt if `output` is truncated. */
  failingTests?: string[];
}

/** A heading with the count, then one line for each of `names` that fits in `maxBytes`. Empty without names. */
export function formatFailingTests(names: string[], maxBytes: number): string {
  if (names.length === 0) return '';
  const lines = [`Failing tests (${names.length}):`];
  let byteCount = 2 * GAP_BYTES;
  for (const name of names) {
    const line = `- ${toDisplayLine(name, MAX_LINE_CHARS)}`;
    byteCount += Buffer.byteLength(line) + 1;
    if (byteCount > maxBytes) break;
    lines.push(line);
  }
  const omittedCount = names.length - (lines.length - 1);
  if (omittedCount > 0) lines.push(`[… ${omittedCount} more; search the whole output]`);
  return lines.join('\n');
}

/** Truncates `output` to `maxBytes`. Prefers failures, and otherwise returns the head and the tail. */
export function extractLogExcerpt(output: string, { maxBytes, logPath, failingTests = [] }: ExcerptOptions): string {
  const text = stripAnsi(output);
  if (Buffer.byteLength(text) <= maxBytes) return text;

  const rawLines = text.trimEnd().split(/\r?\n/);
  const footer = `[Shortened from ${rawLines.length} lines.${logPath ? ` The whole output is in ${logPath}` : ''}]`;
  const header = formatFailingTests(failingTests, maxBytes * (1 - MIN_DETAIL_RATIO));
  const budgetBytes = maxBytes - Buffer.byteLength(header + footer) - GAP_BYTES;
  const formatExcerpt = (body: string): string =>
    takeFirstBytes([header, body, footer].filter(Boolean).join('\n'), maxBytes);
  const lines = rawLines.map((line) => toDisplayLine(line, MAX_LINE_CHARS));
  const kinds = lines.map(classifyLine);
  if (kinds.every((kind) => kind === 'other')) return formatExcerpt(extractHeadAndTail(text, budgetBytes, !!logPath));

  const excerpt = new ExcerptBuilder(lines);
  const isTestLog = kinds.includes('summary') || kinds.filter((kind) => kind === 'pass').length > lines.length / 10;
  const hasFailures = kinds.includes('detail') || kinds.includes('headline');
  const hasNames = header !== '';
  const reversedIndexes = [...lines.keys()].reverse();
  if (isTestLog) {
    const summaries = reversedIndexes.filter((index) => kinds[index] === 'summary').slice(0, 6);
    excerpt.addLines(summaries, budgetBytes * 0.15);
    addFailures(excerpt, kinds, budgetBytes * 0.85, { hasFailures, hasNames });
    const tail = reversedIndexes.slice(0, MAX_TAIL_LINES).filter((index) => !hasFailures || kinds[index] !== 'pass');
    excerpt.addLines(tail, budgetBytes);
  } else {
    addFailures(excerpt, kinds, budgetBytes * (hasFailures ? 0.6 : 0.3), { hasFailures, hasNames });
    excerpt.addLines(lines.keys(), (excerpt.bytes + budgetBytes) / 2);
    excerpt.addLines(reversedIndexes, budgetBytes);
  }
  return formatExcerpt(excerpt.render(!!logPath));
}

function classifyLine(line: string): LineKind {
  // Runs of spaces are collapsed so that no pattern can backtrack over them.
  const normalizedLine = line.replace(/ {5,}/g, '    ').trimEnd();
  return (
    LINE_KIND_PATTERNS.find(([, patterns]) => patterns.some((pattern) => pattern.test(normalizedLine)))?.[0] ?? 'other'
  );
}

/** Adds the first failures with context, the others' names unless `hasNames`, then more context. */
function addFailures(
  excerpt: ExcerptBuilder,
  kinds: LineKind[],
  budgetBytes: number,
  { hasFailures, hasNames }: { hasFailures: boolean; hasNames: boolean },
): void {
  const findLines = (kind: LineKind): number[] => [...kinds.keys()].filter((index) => kinds[index] === kind);
  const details = findLines('detail').slice(0, MAX_FAILURES_READ);
  const headlines = findLines('headline').slice(0, MAX_FAILURES_READ);
  // Passing tests log errors too, so `hint` lines are used only if there is no `detail` line.
  const hints = details.length === 0 ? findLines('hint').slice(hasFailures ? -3 : -10) : [];

  const blockTexts = new Set<string>();
  const blocks = [...details, ...headlines, ...hints]
    .map((index) => listContextLines(excerpt.lines, kinds, index))
    .filter((block) => {
      const text = block.map((index) => excerpt.lines[index]).join('\n');
      return !blockTexts.has(text) && blockTexts.add(text);
    });
  const detailedBlocks = blocks.filter((block) => block.length > 1);
  for (const block of detailedBlocks)
    excerpt.addLines(block, Math.min(budgetBytes * 0.7, excerpt.bytes + MAX_FAILURE_BYTES));
  if (!hasNames) excerpt.addLines(headlines.length > 0 ? headlines : details, budgetBytes);
  for (const block of blocks) excerpt.addLines(block, Math.min(budgetBytes, excerpt.bytes + MAX_FAILURE_BYTES));
}

/** `anchor`, then the indexes of its context lines, in priority order. */
function listContextLines(lines: string[], kinds: LineKind[], anchor: number): number[] {
  const collectLines = (step: number, maxDistance: number): number[] => {
    const indexes: number[] = [];
    for (let index = anchor + step; Math.abs(index - anchor) <= maxDistance; index += step) {
      const line = lines[index];
      if (line === undefined || (kinds[index] !== 'other' && kinds[index] !== 'hint')) break;
      if (!NOISE_LINE.test(line) && !FRAMEWORK_FRAME.test(line)) indexes.push(index);
      if (step < 0 && FILE_HEADING.test(line)) break;
    }
    return indexes;
  };
  // Below pytest's heading comes the test's source; the lines that explain it are classified separately.
  const after = collectLines(1, lines[anchor]?.startsWith('___') ? MAX_LINES_BEFORE : MAX_LINES_AFTER);
  const before = collectLines(-1, CAUSE_PRECEDES.test(lines[anchor] ?? '') ? MAX_LINES_AFTER : MAX_LINES_BEFORE);
  return [anchor, ...after.slice(0, 12), ...before, ...after.slice(12)];
}

/** The selected lines and their rendered size in bytes. */
class ExcerptBuilder {
  bytes = 0;
  private readonly selectedIndexes = new Set<number>();

  constructor(readonly lines: string[]) {}

  /** Selects `indexes` in order, until `bytes` would exceed `limitBytes`. */
  addLines(indexes: Iterable<number>, limitBytes: number): void {
    for (const index of indexes) {
      if (this.selectedIndexes.has(index)) continue;
      const isAdjacent = this.selectedIndexes.has(index - 1) || this.selectedIndexes.has(index + 1);
      const lineBytes = Buffer.byteLength(this.lines[index] ?? '') + 1 + (isAdjacent ? 0 : GAP_BYTES);
      if (this.bytes + lineBytes > limitBytes) return;
      this.bytes += lineBytes;
      this.selectedIndexes.add(index);
    }
  }

  render(hasLog: boolean): string {
    const outputLines: string[] = [];
    let nextIndex = 0;
    for (const index of [...[...this.selectedIndexes].sort((a, b) => a - b), this.lines.length]) {
      const isBlank = index - nextIndex < 3 && this.lines.slice(nextIndex, index).every((line) => line.trim() === '');
      if (!isBlank) outputLines.push(formatOmittedLines(nextIndex, index - nextIndex, hasLog));
      outputLines.push(...this.lines.slice(index, index + 1));
      nextIndex = index + 1;
    }
    return outputLines.join('\n');
  }
}

/** With a log file, the notice has the arguments of the `read` call that returns the lines. */
function formatOmittedLines(startIndex: number, lineCount: number, hasLog: boolean): string {
  return `[… ${lineCount} lines omitted${hasLog ? `: read the log at offset=${startIndex + 1} limit=${lineCount}` : ''}]`;
}

/** Truncates the middle of `text` at line boundaries, or inside a line that is too long. */
function extractHeadAndTail(text: string, budgetBytes: number, hasLog: boolean): string {
  const bytes = Buffer.from(text.trimEnd());
  const edgeBytes = Math.max(0, Math.floor(Math.min(budgetBytes, bytes.length) / 2) - 4);
  const headEnd = bytes.lastIndexOf('\n', edgeBytes);
  const tailStart = bytes.indexOf('\n', bytes.length - edgeBytes);
  const omittedStart = headEnd > edgeBytes / 2 ? headEnd : edgeBytes;
  const omittedEnd =
    tailStart >= 0 && bytes.length - tailStart > edgeBytes / 2 ? tailStart + 1 : bytes.length - edgeBytes;
  const lineCount = bytes.toString('latin1', omittedStart, omittedEnd).split('\n').length - 2;
  const head = takeFirstBytes(text, omittedStart);
  const byteCommand = hasLog ? `: tail -c +${omittedStart + 1} on the log` : '';
  const isAtLineBoundaries = omittedStart === headEnd && omittedEnd === tailStart + 1;
  const notice =
    isAtLineBoundaries && lineCount > 0
      ? formatOmittedLines(head.split('\n').length, lineCount, hasLog)
      : `[… ${omittedEnd - omittedStart} bytes omitted${byteCommand}]`;
  return `${head}\n${notice}\n${takeLastBytes(text.trimEnd(), bytes.length - omittedEnd)}`;
}

function toDisplayLine(line: string, maxChars: number): string {
  // A progress bar overwrites its line with carriage returns, so only the last segment is visible.
  const displayLine = line.slice(line.trimEnd().lastIndexOf('\r') + 1);
  if (takeFirstChars(displayLine, maxChars) === displayLine) return displayLine;
  return `${takeFirstChars(displayLine, maxChars * 0.75)} … ${takeLastChars(displayLine, maxChars * 0.25)}`;
}
