import type { TestCounts } from '../../domain/test-evidence.js';

const MAX_SUMMARY_CHARS = 300;

/**
 * Each pattern matches one run's summary, in which every number has a label. A summary without a count of passed tests
 * has a total.
 */
const COUNT_FIRST_SUMMARIES = [
  /^(?:=+ )?(?:\d+ [a-z ]+, )*\d+ [a-z ]+ in [\d.]+s\b.*$/gm, // pytest
  /^ *Tests:? +\d+ [a-z].*$/gm, // Jest, Vitest, Pest
  /^ +\d+ passing\b.*(?:\n +\d+ (?:pending|failing))*/gm, // Mocha
  /^ +\d+ (?:tests? )?(?:passed|failed|skipped)(?: \([\d.]+m?s?\))?$/gm, // AVA, Playwright
  /^test result: .*$/gm, // Cargo
  /^ +Summary \[.*\] [\d/]+ tests? run: .*$/gm, // cargo-nextest
  /^\d+ (?:examples?|specs?), \d+ failures?.*$/gm, // RSpec, Jasmine
  /^\d+ (?:runs|tests), \d+ assertions, .*$/gm, // minitest, test-unit
  // ExUnit. The total of 1.19 omits the excluded tests, which follow in parentheses.
  /^(?:\d+ (?:doctests?|propert(?:y|ies)|tests?|features?), )+\d+ failures?[^(\n]*/gm,
  /^(?:ok|FAILED) \| \d+ passed.*$/gm, // Deno
  /^ +\d+ pass\n(?: +\d+ (?:skip|todo|fail)\n)+/gm, // Bun
  /(?<=^Test Suite '(?:All|Selected) tests' .{0,80}\n\s{0,4})Executed \d+ tests?, .*$/gm, // XCTest
  /(?<=^\S{1,2} +Test run with )\d+ tests? (?=.*passed)/gm, // Swift Testing
  /(?<=^OK \()\d+ tests?/gm, // PHPUnit, JUnit 4
  /^\d+ tests? completed, .*$/gm, // Gradle
];
const LABEL_FIRST_SUMMARIES = [
  /^[#ℹ] tests +\d+(?:\n[#ℹ] \w+ +\d+$)+/gm, // node:test, tape
  /^Tests: \d+, Assertions: .*$/gm, // PHPUnit
  /^(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/gm, // Maven
  /^(?:(?:Passed|Failed|Skipped)! +- Failed|Test summary: total): .*$/gm, // dotnet
  /^ *(?:Total|Total tests|total): +\d+(?:\n +(?:Passed|Failed|Skipped|failed|succeeded|skipped): +\d+)+/gm, // uvu, dotnet
  /^Ran \d+ tests? in [\d.]+s\n\n(?:OK|FAILED|NO TESTS).*$/gm, // unittest
];
/** ExUnit since 1.20: `Result: 3/5 passed (1/1 doctest, 2/4 tests), 1 invalid, 1 skipped`. */
const EXUNIT_RESULT =
  /^Result: (\d+)(?:\/(\d+))? (?:passed|tests)(?: \([^()\n]*\))?(?:, (\d+) invalid)?(?:, (\d+) skipped)?(?:, \d+ excluded)?$/gm;

const LABELS = {
  passed: /^(?:pass(?:ed|ing)?|succeeded)$/,
  failed: /^(?:fail(?:ed|ing|ures?)?|errors?|cancelled|invalid)$/,
  skipped: /^(?:skip(?:ped|s)?|pending|todo|ignored|excluded|incomplete|omissions|pendings)$/,
  total: /^(?:total|tests?|doctests?|propert(?:y|ies)|features?|examples?|specs?|runs?|ran)$/,
};

/** The sum of the totals that test runners printed in `output`. Null if it has none. */
export function parseSummaryCounts(output: string): TestCounts | null {
  const findSummaries = (patterns: RegExp[]): string[] =>
    patterns.flatMap((pattern) => output.match(pattern) ?? []).map((text) => text.slice(0, MAX_SUMMARY_CHARS));
  const summaries = [
    ...findSummaries(COUNT_FIRST_SUMMARIES).map((text) =>
      text.matchAll(/(?<count>\d+) (?:tests? (?=pass|fail|skip))?(?<label>[a-z]+)/g),
    ),
    ...findSummaries(LABEL_FIRST_SUMMARIES).map((text) =>
      text.matchAll(/(?<!expected )\b(?<label>[A-Za-z]+)[:= ] *(?<count>\d+)/g),
    ),
  ].flatMap((matches) => toCounts([...matches]) ?? []);
  for (const [, passed, total = passed, invalid = 0, skipped = 0] of output.matchAll(EXUNIT_RESULT)) {
    const failed = Number(total) - Number(passed) + Number(invalid);
    summaries.push({ passed: Number(passed), failed, skipped: Number(skipped) });
  }
  if (summaries.length === 0) return null;
  const sumField = (field: keyof TestCounts): number => summaries.reduce((sum, counts) => sum + counts[field], 0);
  return { passed: sumField('passed'), failed: sumField('failed'), skipped: sumField('skipped') };
}

function toCounts(matches: RegExpExecArray[]): TestCounts | null {
  const [passed, failed, skipped, total] = Object.values(LABELS).map((label) => {
    const counts = matches.filter(({ groups }) => label.test(groups?.label?.toLowerCase() ?? ''));
    return counts.length > 0 ? counts.reduce((sum, { groups }) => sum + Number(groups?.count), 0) : undefined;
  });
  if ((passed ?? total ?? skipped ?? failed) === undefined) return null;
  const remainder = Math.max(0, (total ?? 0) - (failed ?? 0) - (skipped ?? 0));
  return {
    passed: passed ?? remainder,
    // uvu prints no count of failures.
    failed: failed ?? Math.max(0, remainder - (passed ?? remainder)),
    skipped: skipped ?? 0,
  };
}
