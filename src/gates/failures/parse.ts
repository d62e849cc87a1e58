import { subtractMultiset } from '../../text/multiset.js';
import { takeFirstChars } from '../../text/truncate.js';

const MAX_LINE_CHARS = 600;

export interface ParsedFailure {
  kind: 'test' | 'check';
  /** The display name. For a check, it includes the line number. */
  name: string;
  /** Identifies the failure across commits, so it excludes line numbers. */
  key: string;
}

/** Group 1 of each pattern is the name of a failed test. */
const FAILED_TEST = [
  /^\s*not ok \d+(?: -)? (?!.*# (?:TODO|SKIP))(.+?)(?: # time=.*)?$/,
  /^\s*FAIL +(\S.* > .+|\S+ \[ .+ \])$/,
  /^(?:FAILED|ERROR) (\S+\.py(?:::.+?)?)(?: - .*)?$/,
  /^(?:FAIL|ERROR): (\S+ \(.+\))/,
  /^\s*--- FAIL: (\S+)/,
  /^FAIL\s+(\S+ \[\w+ failed\])/,
  /^test (.+) \.\.\. FAILED$/,
  /^\s*FAIL \[ *[\d.]+s\] (.+)/,
  /^(?:\[ERROR\] )?(?!\[ERROR|Tests run)(\S.*?) +(?:-- )?Time elapsed.*<<< (?:FAILURE|ERROR)!/,
  /^(\S.* > .+) FAILED$/,
  /^rspec \S+ # (.+)/,
  /^An error occurred while loading (\S+)\.(?: |$)/, // RSpec
  /^ *\d+\) (?:(?:test|doctest|property|feature) (?=.+ \([A-Z][\w.]*\)$)|(?=\S+: failure on setup_all))(.+?)(?:, all tests have been invalidated)?$/, // ExUnit
  /^ {2}Failed (\w+[.+]\S+$|\S.*?(?= \[[< \dhms]+\]$))/, // VSTest omits a duration of 0.
  /^(?:Failure|Error): (test.*?\([\w:]+\))(?::|$)/, // test-unit
  /^failed (\S.*?) \((?:\d+(?:ms|[hms]) ?)+\)$/, // Microsoft.Testing.Platform
  /^\(fail\) (.+?)(?: \[[\d.]+m?s\])?$/,
  /^\s*✘ \[fail\]: (.+)/,
  /^\s*\d+\) (\[.+\] › .+?)(?: ─+)?$/,
];

/** The groups of each pattern are the file, the line number and the message. */
const FAILED_CHECK = [
  /^([^\s:]+)(?::(\d+):\d+)? (lint\/\S+|assist\/\S+|format|parse) .*━$/,
  /^(?:\S+: +)?(\S+)\((\d+),\d+\): error (TS\d+: .+)/,
  /^(\S+):(\d+):\d+ - error (TS\d+: .+)/,
  /^\[ERROR\] (\S+):\[(\d+),\d+\] (.+)/,
  /^\s*(\S+):(\d+)(?::\d+)?(?::| -) error:? (.+)/,
  /^(?:vet: |e: )?(\S+\.\w+):(\d+):\d+:? (?!warning|note|- )(.+)/,
];

const SUITE_HEADING = /^\s*FAIL +(?:\S+ )?(\S+\.[cm]?[jt]sx?)(?: \(.*\))?$|^test at (.+):\d+:\d+$/;
const FILE_HEADING = /^(\S+\.\w+)$/;
const JEST_TEST = /^\s*● (?!Console$)(.+)/;
const NODE_TEST = /^✖ (.+?)(?: \([\d.]+ms\))?$/;
const MOCHA_TEST = /^ {2}\d+\) (.+)/;
/** PHPUnit numbers its warnings and risky tests as it does its failures, under another heading. */
const PHPUNIT_HEADING = /^There (?:was|were) \d+ (.+):$/;
const PHPUNIT_TEST = /^\d+\) ([\w\\]+::.+?)(?:(?: with data)? \(.*)?$/;
const MINITEST_HEADING = /^(?: *\d+\) )?(?:Failure|Error):$/;
const MINITEST_TEST = /^(\S.*?#test.*?)(?: \[.*\])?:$/;
const ESLINT_ERROR = /^\s+(\d+):\d+ +error +(.+)/;
const SOURCE_LOCATION = /^\s*(?:--> |,-\[|╭─\[)(\S+?):(\d+):\d+/;

/** Extracts the failed tests and checks from the `output` of a test runner, linter or type checker. */
export function parseFailures(output: string): ParsedFailure[] {
  const lines = output
    .split('\n')
    .map((line) => takeFirstChars(line, MAX_LINE_CHARS).replace(/ {5,}/g, '    ').trimEnd());
  const failures: ParsedFailure[] = [];
  const addTestFailure = (name: string): void => void failures.push({ kind: 'test', name, key: name });
  const addCheckFailure = (path: string, line = '', message = ''): void => {
    const normalizedMessage = message.replace(/ +/g, ' ');
    failures.push({
      kind: 'check',
      name: `${path}:${line} ${normalizedMessage}`,
      key: `${path} ${normalizedMessage.replace(/\d+/g, '')}`,
    });
  };

  let file = '';
  let section: 'run' | 'repeat' | 'mocha' | 'phpunit' = 'run';
  for (const [index, line] of lines.entries()) {
    const previousLine = lines[index - 1] ?? '';
    if (line === 'Summary of all failing tests') section = 'repeat';
    else if (/^ +\d+ failing$/.test(line)) section = 'mocha';
    else if (/^Test Suites: |^ +\d+ passing|^Tests: \d+, Assertions/.test(line)) section = 'run';
    const phpunitHeading = PHPUNIT_HEADING.exec(line)?.[1];
    if (phpunitHeading) section = /^(?:error|failure)s?$/.test(phpunitHeading) ? 'phpunit' : 'run';
    const heading =
      SUITE_HEADING.exec(line) ??
      (ESLINT_ERROR.test(line) || /^\s+\d+:\d+ /.test(line) ? FILE_HEADING.exec(previousLine) : null);
    file = heading?.[1] ?? heading?.[2] ?? file;

    const sectionPatterns = section === 'phpunit' ? [PHPUNIT_TEST] : FAILED_TEST;
    const testName = findFirstMatch(MINITEST_HEADING.test(previousLine) ? [MINITEST_TEST] : sectionPatterns, line)?.[1];
    const fileTestMatch =
      (section === 'run' && JEST_TEST.exec(line)) || (previousLine.startsWith('test at ') && NODE_TEST.exec(line));
    const checkMatch = findFirstMatch(FAILED_CHECK, line);
    const eslintMatch = ESLINT_ERROR.exec(line);
    const locationMatch = SOURCE_LOCATION.exec(line);
    if (testName) addTestFailure(testName);
    else if (fileTestMatch) addTestFailure(file ? `${file} › ${fileTestMatch[1]}` : `${fileTestMatch[1]}`);
    else if (section === 'mocha' && MOCHA_TEST.test(line))
      addTestFailure(parseMochaTitle(lines.slice(index, index + 8)));
    else if (checkMatch?.[1]) addCheckFailure(checkMatch[1], checkMatch[2], checkMatch[3]);
    else if (eslintMatch) addCheckFailure(file, eslintMatch[1], eslintMatch[2]);
    else if (locationMatch?.[1] && !/^\s*(?:warning|note|help|[!⚠] )/.test(previousLine))
      addCheckFailure(locationMatch[1], locationMatch[2], previousLine.trim());
  }
  // Node's TAP and Go's subtests can use one name for different tests, so only checks are deduplicated.
  const seen = new Set<string>();
  return failures.filter(({ kind, name }) => kind === 'test' || (!seen.has(name) && seen.add(name)));
}

function findFirstMatch(patterns: RegExp[], line: string): RegExpExecArray | null {
  return patterns.find((pattern) => pattern.test(line))?.exec(line) ?? null;
}

/** Mocha prints a title over several lines, the last of which ends in a colon. */
function parseMochaTitle(lines: string[]): string {
  const end = Math.max(
    0,
    lines.findIndex((line) => line.endsWith(':')),
  );
  return lines
    .slice(0, end + 1)
    .map((line) => line.trim())
    .join(' › ')
    .replace(/^\d+\) |:$/g, '');
}

const NO_TESTS =
  /^[#ℹ] pass 0$|no tests? (?:files? )?(?:found|ran|to run)|\[no test files\]|^ *0 (?:passing|examples)|^Ran 0 tests|^test result: ok\. 0 passed|^(?:=* ?|Tests:? +)\d+ (?:skipped|deselected)|Tests run: 0,|:test NO-SOURCE|Tests are skipped|^No tests executed|^No test (?:is available|matches)|^(?:Result: )?0 tests\b/im;
const SOME_TESTS =
  /^[#ℹ] (?:pass|fail) [1-9]|\b[1-9]\d{0,8} (?:passed|passing|failed|failing|examples?)\b|^ok {1,3}\t(?!.*no tests to run)|^FAIL|^Ran [1-9]|Tests run: [1-9]|:test$|^OK \([1-9]|^[1-9]\d{0,8} (?:doc)?tests?, |Passed: +[1-9]/m;

/** Whether `output` reports that no test was collected or that all tests were skipped. */
export function reportsNoTests(output: string): boolean {
  return NO_TESTS.test(output) && !reportsExecutedTests(output);
}

function reportsExecutedTests(output: string): boolean {
  return SOME_TESTS.test(output);
}

/** The `failures` that have no counterpart in `baseline`, matched one to one by key. */
export function subtractFailures(failures: ParsedFailure[], baseline: ParsedFailure[]): ParsedFailure[] {
  return subtractMultiset(failures, baseline, ({ key }) => key);
}
