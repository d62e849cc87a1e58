/** A range of the file that matches `searchText` line by line. */
export interface TextMatch {
  start: number;
  end: number;
  tier: 'exact' | 'line ends' | 'indent';
  /** Converts a replacement line to the file's indentation. */
  reindentLine(line: string): string;
}

/** Enough to report an ambiguous match with line numbers. */
const MAX_MATCHES = 6;

// The text here has one character for each byte, so `trim` and `\s` would remove parts of multi-byte characters.
const getIndent = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? '';
const preserveIndent = (line: string): string => line;

function trimLineEnd(line: string): string {
  let end = line.length;
  while (end > 0 && ' \t\r'.includes(line.charAt(end - 1))) end--;
  return line.slice(0, end);
}

/** Each offset of `searchText` in `text`, including overlapping ones, with its line and column. */
function* findOccurrences(
  text: string,
  searchText: string,
): Generator<{ offset: number; line: number; column: number }> {
  let line = 0;
  let lineStart = 0;
  let lineEnd = text.indexOf('\n');
  for (let offset = text.indexOf(searchText); offset >= 0; offset = text.indexOf(searchText, offset + 1)) {
    while (lineEnd >= 0 && lineEnd < offset) {
      line++;
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf('\n', lineStart);
    }
    yield { offset, line, column: offset - lineStart };
  }
}

function* findExactMatches(text: string, searchText: string): Generator<TextMatch> {
  for (const { offset } of findOccurrences(text, searchText)) {
    const splitsLineEnd = searchText.startsWith('\n') && text[offset - 1] === '\r';
    yield {
      start: splitsLineEnd ? offset - 1 : offset,
      end: offset + searchText.length,
      tier: 'exact',
      reindentLine: preserveIndent,
    };
  }
}

interface LineIndex {
  /** Without trailing space. */
  trimmedLines: string[];
  getOffset(line: number, column: number): number;
}

function indexLines(text: string): LineIndex {
  const lines = text.split('\n');
  const starts = [0];
  for (const [index, line] of lines.entries()) starts.push((starts[index] ?? 0) + line.length + 1);
  return { trimmedLines: lines.map(trimLineEnd), getOffset: (line, column) => (starts[line] ?? text.length) + column };
}

function* findMatchesIgnoringLineEnds(file: LineIndex, searchText: string): Generator<TextMatch> {
  const lines = searchText.split('\n');
  const last = lines.pop() ?? '';
  // Trailing whitespace is ignored only where the file's line also ends. A whitespace-only line is an indent.
  const tail = trimLineEnd(last) || last;
  const pattern = [...lines.map(trimLineEnd), tail].join('\n') + (tail === last ? '' : '\n');
  for (const { line, column } of findOccurrences(`${file.trimmedLines.join('\n')}\n`, pattern)) {
    if (line + lines.length >= file.trimmedLines.length) return;
    const end = file.getOffset(line + lines.length, (lines.length === 0 ? column : 0) + tail.length);
    yield { start: file.getOffset(line, column), end, tier: 'line ends', reindentLine: preserveIndent };
  }
}

/** The indent change that maps `searchLines` to `fileLines`. Null if none also applies to `replacementLines`. */
function createReindenter(
  searchLines: string[],
  fileLines: string[],
  replacementLines: string[],
): TextMatch['reindentLine'] | null {
  const first = searchLines.findIndex(Boolean);
  const [searchIndent, fileIndent] = [getIndent(searchLines[first] ?? ''), getIndent(fileLines[first] ?? '')];
  const added = fileIndent.slice(0, Math.max(fileIndent.length - searchIndent.length, 0));
  const removed = searchIndent.slice(0, Math.max(searchIndent.length - fileIndent.length, 0));
  const reindentLine = (line: string): string => trimLineEnd(line) && added + line.slice(removed.length);
  const canReindent = [...searchLines, ...replacementLines].every(
    (line) => !trimLineEnd(line) || line.startsWith(removed),
  );
  return canReindent && searchLines.every((line, index) => reindentLine(line) === fileLines[index])
    ? reindentLine
    : null;
}

function* findMatchesIgnoringIndent(file: LineIndex, searchText: string, replacement: string): Generator<TextMatch> {
  const lines = searchText.split('\n').map(trimLineEnd);
  if (!lines.some(Boolean)) return;
  const [startsWithBreak, endsWithBreak] = [lines[0] === '', lines.at(-1) === ''];
  const completeLines = lines.slice(startsWithBreak ? 1 : 0, endsWithBreak ? -1 : undefined);
  const joinUnindented = (sourceLines: string[]): string =>
    `\n${sourceLines.map((line) => line.slice(getIndent(line).length)).join('\n')}\n`;
  const getLineEndOffset = (line: number): number => file.getOffset(line, file.trimmedLines[line]?.length ?? 0);

  for (const { line } of findOccurrences(joinUnindented(file.trimmedLines), joinUnindented(completeLines))) {
    const endLine = line + completeLines.length;
    if ((startsWithBreak && line === 0) || (endsWithBreak && endLine === file.trimmedLines.length)) continue;
    const reindentLine = createReindenter(
      completeLines,
      file.trimmedLines.slice(line, endLine),
      replacement.split('\n'),
    );
    if (!reindentLine) continue;
    const start = startsWithBreak ? getLineEndOffset(line - 1) : file.getOffset(line, 0);
    yield {
      start,
      end: endsWithBreak ? file.getOffset(endLine, 0) : getLineEndOffset(endLine - 1),
      tier: 'indent',
      reindentLine,
    };
  }
}

function takeMatches(matches: Iterable<TextMatch>, maxCount: number): TextMatch[] {
  const firstMatches: TextMatch[] = [];
  for (const match of matches) if (firstMatches.push(match) === maxCount) break;
  return firstMatches;
}

/** The matches of the strictest `tier` that has any. Returns only the first few, unless `findAll` is set. */
export function findMatches(text: string, searchText: string, replacement: string, findAll: boolean): TextMatch[] {
  const maxCount = findAll ? Infinity : MAX_MATCHES;
  const exact = takeMatches(findExactMatches(text, searchText), maxCount);
  if (exact.length > 0) return exact;
  const file = indexLines(text);
  const loose = takeMatches(findMatchesIgnoringLineEnds(file, searchText), maxCount);
  return loose.length > 0 ? loose : takeMatches(findMatchesIgnoringIndent(file, searchText, replacement), maxCount);
}
