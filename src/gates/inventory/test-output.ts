import * as z from 'zod';
import { parseJson } from '../../domain/json.js';
import { NAME_SEPARATOR, type TestCase } from './inventory.js';

// Parses runners that print one line for each test.

type Status = TestCase['status'];

const MAX_LINE_CHARS = 1000;
const TAP_POINT = /^( *)(not )?ok(?: \d+)?(?: -)?(?: (.*))?$/;
const TAP_DIRECTIVE = /(?:^| )(?<!\\)# *(?:(skip|todo)|time=).*$/i;
const TEST_FILE = /^\S+\.[cm]?[jt]sx?$/;
const GO_TEST = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/;
const GO_PACKAGE = /^(ok {2}|FAIL)\t(\S+)/;
const NODE_SPEC_LINE = /^( *)([✔✖﹣▶⚠]) (.+?)( \([\d.]+ms\))?( # .*)?$/;

const goEventSchema = z.object({
  Action: z.enum(['pass', 'fail', 'skip']),
  Package: z.string(),
  Test: z.string().default(''),
});

/** The named groups of each pattern are `name`, `status` and optionally `file`. */
const SINGLE_LINE_FORMATS = [
  // Cargo. The name of a documentation test contains its line number.
  /^test (?:(?<file>\S+) - (?=.*\(line ))?(?<name>.*?)(?: ?\(line \d+\))?(?: - [\w ]+)? \.\.\. (?<status>ok|FAILED|ignored)\b/,
  // cargo-nextest
  /^ +(?:TRY \d+ )?(?<status>PASS|FAIL|SKIP|LEAK|TIMEOUT|ABORT|SIG[A-Z]+) \[[ \d.s]+\] (?:\([ \d/─]+\) )?(?<file>\S+) +(?<name>\S+)$/,
  // CTest
  /^ *(?:\d+\/\d+ )?Test +#\d+: (?<name>.+?) \.+ *(?:\*{3})?(?<status>Not Run \(Disabled\)|[A-Z]\w+).* sec$/,
];
const AVA_TEST =
  /^ {2}(?<status>✔|✘ \[\w+ ?\w*\]:?|- \[(?:skip|todo)\]) (?:\[expected fail\] )?(?<name>.+?)(?: \([\d.ms ]+\)| (?:Error thrown in test|Rejected promise returned by test|Test finished without running any assertions))?$/;

function toStatus(word: string): Status {
  if (/^(?:ok|pass|leak|✔)/i.test(word)) return 'passed';
  return /^(?:ignored|skip|- |﹣)|Disabled/i.test(word) ? 'skipped' : 'failed';
}

/** Set `hasNodeReport` if a JavaScript runner wrote a report, since its output then repeats those tests. */
export function parseTestOutput(output: string, hasNodeReport = false): TestCase[] {
  const lines = output.split('\n').filter((line) => line.length <= MAX_LINE_CHARS);
  return [
    ...(hasNodeReport ? [] : [...parseTap(lines), ...parseNodeSpec(lines)]),
    ...parseGo(lines),
    ...parseSingleLines(lines),
  ];
}

function parseSingleLines(lines: string[]): TestCase[] {
  const isAva = lines.some((line) => /^ {2}\d+ (?:tests? (?:passed|failed|skipped)|uncaught exception)/.test(line));
  const formats = isAva ? [...SINGLE_LINE_FORMATS, AVA_TEST] : SINGLE_LINE_FORMATS;
  const cases: TestCase[] = [];
  let isSummary = false;
  for (const line of lines) {
    // nextest repeats its failures after the summary line.
    if (/^ +(?:Summary \[|Starting \d+ test)/.test(line)) isSummary = line.includes('Summary');
    const groups = formats.find((format) => format.test(line))?.exec(line)?.groups;
    if (!groups?.status || (isSummary && /^ +\w+ \[/.test(line))) continue;
    cases.push({ file: groups.file ?? '', name: groups.name ?? '', status: toStatus(groups.status) });
  }
  return cases;
}

/** A subtest that has no subtests is one case, whatever its number of assertions. So is a top-level test point. */
function parseTap(lines: string[]): TestCase[] {
  if (!lines.some((line) => /^(?:TAP version \d+|1\.\.\d+)$/.test(line))) return [];
  const cases: TestCase[] = [];
  const subtests: { indent: number; name: string; caseCount: number }[] = [];
  let heading = '';
  let yamlEnd: string | null = null;
  for (const line of lines) {
    if (yamlEnd !== null || /^ +---$/.test(line)) {
      yamlEnd = line === yamlEnd ? null : (yamlEnd ?? line.replace('---', '...'));
      continue;
    }
    const [, subtestIndent, subtestName] = /^( *)# Subtest: (.*)$/.exec(line) ?? [];
    if (subtestName) subtests.push({ indent: subtestIndent?.length ?? 0, name: subtestName, caseCount: cases.length });
    // tape prints a test's title as a comment above its assertions.
    else if (line.startsWith('# ')) heading = line.slice(2);
    const [point, indent = '', negation, description = ''] = TAP_POINT.exec(line) ?? [];
    if (!point || /^ok {2}\t/.test(line)) continue;
    const subtest = subtests.at(-1)?.indent === indent.length ? subtests.pop() : undefined;
    const isSkipped = TAP_DIRECTIVE.exec(description)?.[1] !== undefined;
    if (subtest ? subtest.caseCount < cases.length : indent !== '') continue;
    const title = description.replace(TAP_DIRECTIVE, '');
    const names = subtest ? [...subtests.map(({ name }) => name), title] : [heading, title].filter(Boolean);
    const status = isSkipped ? 'skipped' : negation ? 'failed' : 'passed';
    cases.push(toNestedCase(names, status));
  }
  return cases;
}

function toNestedCase(names: string[], status: Status): TestCase {
  const file = TEST_FILE.test(names[0] ?? '') ? (names[0] ?? '') : '';
  const name = names.slice(file ? 1 : 0).join(NAME_SEPARATOR);
  return { file, name, status: name === '' && status === 'failed' ? 'error' : status };
}

/** The default reporter of node:test since Node 23. */
function parseNodeSpec(lines: string[]): TestCase[] {
  if (!lines.some((line) => /^ℹ tests \d+$/.test(line))) return [];
  const cases: TestCase[] = [];
  const suites: string[] = [];
  for (const [index, line] of lines.entries()) {
    const [, indent = '', symbol, title = '', duration, directive] = NODE_SPEC_LINE.exec(line) ?? [];
    if (!symbol || lines[index - 1]?.startsWith('test at ')) continue;
    const depth = indent.length / 2;
    if (symbol === '▶' && !duration) suites[depth] = title;
    else if (suites[depth] === title) suites.length = depth;
    else if (duration)
      cases.push(toNestedCase([...suites.slice(0, depth), title], directive ? 'skipped' : toStatus(symbol)));
  }
  return cases;
}

/** `go test -v` prints each package's name after its tests. */
function parseGo(lines: string[]): TestCase[] {
  const cases: TestCase[] = [];
  let pending: TestCase[] = [];
  const addPackageResult = (file: string, hasFailed: boolean): void => {
    if (hasFailed && !cases.some((test) => test.file === file && test.status === 'failed'))
      cases.push({ file, name: '', status: 'error' });
  };
  for (const line of lines) {
    const event = line.startsWith('{"Time"') ? goEventSchema.safeParse(parseJson(line)).data : undefined;
    if (event?.Test) cases.push({ file: event.Package, name: event.Test, status: toStatus(event.Action) });
    else if (event) addPackageResult(event.Package, event.Action === 'fail');
    const [, status, name] = GO_TEST.exec(line) ?? [];
    if (status && name) pending.push({ file: '', name, status: toStatus(status) });
    const [, result, file] = GO_PACKAGE.exec(line) ?? [];
    if (!file) continue;
    for (const test of pending) cases.push({ ...test, file });
    pending = [];
    addPackageResult(file, result === 'FAIL');
  }
  return cases;
}
