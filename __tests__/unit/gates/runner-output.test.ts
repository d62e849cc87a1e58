import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parseFailures, reportsNoTests } from '../../../src/gates/failures/parse.js';
import { getTestId } from '../../../src/gates/inventory/inventory.js';
import { createDeclarationMatcher } from '../../../src/gates/inventory/matching.js';
import { parseJunitReport } from '../../../src/gates/inventory/reports.js';
import { parseSummaryCounts } from '../../../src/gates/inventory/summaries.js';
import { parseTestOutput } from '../../../src/gates/inventory/test-output.js';

/** Each file is the output of the runner and version in its name, without stack traces and absolute paths. */
const readOutput = (name) => readFileSync(`__tests__/fixtures/runner-output/${name}`, 'utf8');
const listFailureNames = (output) => parseFailures(output).map(({ name }) => name);

const VSTEST_FAILURES = ['App.CalcTest.Halves', 'App.CalcTest+Inner.Accepts(n: [2])', 'App.CalcTest.Zero'];

test.each([
  ['surefire-2.22', [6, 4, 2], ['halves', 'accepts{int}[2]', 'throwsError', 'a.SetupTest']],
  [
    'gradle-9.3',
    [6, 4, 2],
    [
      'CalcTest > halves()',
      'CalcTest > accepts(int) > [2] 2',
      'CalcTest > Inner > throwsError()',
      'SetupTest > initializationError',
    ],
  ],
  ['rspec-3.12', [2, 2, 2], ['calc halves', 'calc when nested accepts 2']],
  ['rspec-3.12-load-error', [0, 1, 0], ['./spec/broken.rb']],
  ['minitest-6.0', [1, 3, 1], ['CalcTest#test_halves', 'CalcTest#test_raises', 'calc#test_0001_accepts 2']],
  ['test-unit-3.7', [1, 2, 1], ['test_halves(CalcTest)', 'test_raises(CalcTest)']],
  [
    'phpunit-9.6',
    [4, 4, 2],
    ['Throws', 'Halves', 'Accepts with data set #1', 'Accepts with data set "named row"'].map(
      (name) => `App\\CalcTest::test${name}`,
    ),
  ],
  ['vstest-18.7', [1, 3, 1], VSTEST_FAILURES],
  ['vstest-18.7-verbose', [1, 3, 1], VSTEST_FAILURES],
  [
    'exunit-1.19',
    [3, 4, 1],
    [
      'Calc.half/1 (1) (CalcTest)',
      'when nested accepts 2 (CalcTest)',
      'is one (RowsTest)',
      'SetupTest: failure on setup_all callback',
    ],
  ],
])('reads the totals and failures of %s', (runner, [passed, failed, skipped], names) => {
  const output = readOutput(`${runner}.txt`);
  expect(parseSummaryCounts(output)).toEqual({ passed, failed, skipped });
  expect(listFailureNames(output).sort()).toEqual(names.toSorted());
  expect(parseTestOutput(output)).toEqual([]);
});

test.each([
  ['1 test, 0 failures (8 excluded)', [1, 0, 0]],
  ['9 tests, 0 failures, 8 excluded', [1, 0, 8]],
  ['Result: 455 passed (70 tests, 14 properties), 2 excluded', [455, 0, 0]],
  ['Result: 4/6 passed (1/1 doctest, 3/5 tests), 1 invalid, 2 skipped\nFailed: 2 tests', [4, 3, 2]],
  ['Result: 0 tests, 9 excluded', [0, 0, 0]],
  ['1 test completed, 1 failed', [0, 1, 0]],
  ['Test run summary: Failed!\n  total: 5\n  failed: 1\n  succeeded: 3\n  skipped: 1\n  duration: 425ms', [3, 1, 1]],
])('reads the totals in %j', (output, [passed, failed, skipped]) => {
  expect(parseSummaryCounts(output)).toEqual({ passed, failed, skipped });
});

test.each([
  ['[ERROR] a.CalcTest.adds(int, int)[2] -- Time elapsed: 0.012 s <<< FAILURE!', ['a.CalcTest.adds(int, int)[2]']],
  ['halves(a.CalcTest)  Time elapsed: 0.01 sec  <<< ERROR!', ['halves(a.CalcTest)']],
  ['failed Accepts (2) (1s 12ms)', ['Accepts (2)']],
  ['  Failed to restore the project', []],
])('names the failures in %j', (output, names) => {
  expect(listFailureNames(output)).toEqual(names);
});

test.each([
  ['No tests executed!', true],
  ['No test is available in Calc.dll. Make sure that test discoverer & executors are registered', true],
  ['0 tests, 0 failures (9 excluded)', true],
  ['0 tests, 0 failures\n2 tests, 0 failures', false],
  ['No test is available in Util.dll.\nPassed!  - Failed:     0, Passed:     1, Skipped:     0, Total:     1', false],
])('detects whether any test ran in %j', (output, expected) => {
  expect(reportsNoTests(output)).toBe(expected);
});

test.each([
  ['surefire-2.22', ['a.CalcTest › halves', 'a.CalcTest › accepts{int}[2]', 'a.CalcTest$Inner › throwsError']],
  ['gradle-9.3', ['a.CalcTest$Inner › throwsError()', 'a.CalcTest › halves()', 'a.CalcTest › [2] 2']],
])('reads the JUnit report of %s', async (runner, failedIds) => {
  const cases = await parseJunitReport(readOutput(`${runner}.xml`));
  const listIds = (status) => cases.filter((entry) => entry.status === status).map(getTestId);
  expect(listIds('failed')).toEqual(failedIds);
  expect(listIds('error')).toEqual(['a.SetupTest']);
  expect([listIds('passed').length, listIds('skipped').length]).toEqual([6, 2]);
});

test.each([
  ['accepts', 2],
  ['works', 1],
])('finds the Surefire results of the method %s', async (name, resultCount) => {
  const cases = await parseJunitReport(readOutput('surefire-2.22.xml'));
  expect(cases.filter(createDeclarationMatcher({ path: 'src/test/java/a/CalcTest.java', name }))).toHaveLength(
    resultCount,
  );
});
