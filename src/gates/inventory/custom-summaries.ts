import type { TestCounts } from '../../domain/test-evidence.js';

// Many C and C++ projects, and some scripts, have a test runner of their own. CTest and other wrappers print its output
// only on failure, so these totals are read only from a run that has no other results.

const MAX_LINE_CHARS = 160;
const NOUN = '(?:tests?|test cases?|cases?|checks?|assertions?)';
const LABEL = '(?<label>pass(?:ed|es)?|succeeded|fail(?:ed|ures?|s)?|errors?|skip(?:ped)?|ignored)';
const COUNT_FIRST = new RegExp(String.raw`(?<![\w.:/-])(?<count>\d+) (?:${NOUN} )?${LABEL}\b`, 'gi');
const LABEL_FIRST = new RegExp(String.raw`\b${LABEL}(?: ${NOUN})? *[:= ] *(?<count>\d+)(?![\w/]|\.\d)`, 'gi');

/** Summaries that do not have both a count of passed tests and one of failed tests. */
const TOTAL_FORMATS = [
  /^\[ {2}PASSED {2}\] (?<passed>\d+) tests?\./, // GoogleTest, cmocka
  /^\[ {2}FAILED {2}\] (?<failed>\d+) tests?\b/,
  /^All tests passed \(\d+ assertions? in (?<passed>\d+) test cases?\)/, // Catch2
  /^(?<total>\d+) Tests (?<failed>\d+) Failures (?<skipped>\d+) Ignored/, // Unity
  /^\d+%: Checks: (?<total>\d+), Failures: (?<failed>\d+)/, // Check
  /^(?:ALL TESTS PASSED|SOME TESTS FAILED) \((?<passed>\d+)\/(?<total>\d+)\)/, // minctest
  /^All (?<passed>\d+) tests passed\b/i,
  /^(?<passed>\d+)(?:\/| of | out of )(?<total>\d+) (?:tests )?passed\b/i,
];

/** The sum of the summaries in `output`, each on one line or on adjacent lines. Null if it has none. */
export function parseCustomSummaryCounts(output: string): TestCounts | null {
  const summaries: Partial<TestCounts>[] = [];
  let pending: Partial<TestCounts> = {};
  for (const rawLine of [...output.split('\n'), '']) {
    // Catch2 and doctest print a count of assertions below that of test cases.
    const line = rawLine.length > MAX_LINE_CHARS || /^(?:\[doctest\] )?assertions:/.test(rawLine) ? '' : rawLine.trim();
    const totals = parseTotals(line);
    const counts = totals ? {} : parseLabeledCounts(line);
    const fields = Object.keys(counts);
    // Automake's summary has lines for expected failures between the others.
    if (/^# X(?:PASS|FAIL):/.test(line)) continue;
    if (fields.length === 0 || fields.some((field) => field in pending)) {
      if ('passed' in pending && 'failed' in pending) summaries.push(pending);
      pending = {};
    }
    Object.assign(pending, counts);
    if (totals) summaries.push(totals);
  }
  if (summaries.length === 0) return null;
  const sumField = (field: keyof TestCounts): number => summaries.reduce((sum, entry) => sum + (entry[field] ?? 0), 0);
  return { passed: sumField('passed'), failed: sumField('failed'), skipped: sumField('skipped') };
}

function parseTotals(line: string): TestCounts | undefined {
  const groups = TOTAL_FORMATS.map((format) => format.exec(line)?.groups).find(Boolean);
  if (!groups) return undefined;
  const [total, skipped] = [Number(groups.total ?? 0), Number(groups.skipped ?? 0)];
  const passed = Number(groups.passed ?? Math.max(0, total - Number(groups.failed) - skipped));
  return { passed, failed: Number(groups.failed ?? Math.max(0, total - passed)), skipped };
}

/** In `3 passed 1 failed`, a count also follows a label, so the order with more matches is the line's. */
function parseLabeledCounts(line: string): Partial<TestCounts> {
  const [countFirst, labelFirst] = [[...line.matchAll(COUNT_FIRST)], [...line.matchAll(LABEL_FIRST)]];
  const counts: Partial<TestCounts> = {};
  for (const { groups } of countFirst.length > labelFirst.length ? countFirst : labelFirst) {
    const label = groups?.label ?? '';
    const field = /^(?:pass|succ)/i.test(label) ? 'passed' : /^(?:fail|err)/i.test(label) ? 'failed' : 'skipped';
    counts[field] = (counts[field] ?? 0) + Number(groups?.count);
  }
  return counts;
}
