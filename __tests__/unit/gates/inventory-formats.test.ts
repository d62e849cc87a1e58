import { expect, test } from '@jest/globals';
import { replaceCmakeTests } from '../../../src/gates/inventory/cmake-tests.js';
import { getTestId } from '../../../src/gates/inventory/inventory.js';
import { parseJestReport, parseJunitReport } from '../../../src/gates/inventory/reports.js';
import { parseSummaryCounts } from '../../../src/gates/inventory/summaries.js';
import { parseTestOutput } from '../../../src/gates/inventory/test-output.js';
import { toStrictScript } from '../../../src/gates/strict-shell.js';

const toStatusById = (cases) => Object.fromEntries(cases.map((entry) => [getTestId(entry), entry.status]));

test.each([
  [
    'node:test as TAP',
    'TAP version 13\n# ok 9 - printed\n# Subtest: calc\n    # Subtest: adds\n    ok 1 - adds\n    # Subtest: halves\n    not ok 2 - halves\n      ---\n      error: |-\n        ok 1 - quoted\n      ...\n    # Subtest: later\n    ok 3 - later # SKIP\n    1..3\nnot ok 1 - calc\n1..1',
    { 'calc › adds': 'passed', 'calc › halves': 'failed', 'calc › later': 'skipped' },
  ],
  [
    'node:test as spec',
    '▶ calc\n  ✔ adds (0.5ms)\n  ✖ halves (1ms)\n  ﹣ later (0.1ms) # SKIP\n✖ calc (3ms)\nℹ tests 3\n✖ failing tests:\ntest at a.js:1:1\n✖ halves (1ms)',
    { 'calc › adds': 'passed', 'calc › halves': 'failed', 'calc › later': 'skipped' },
  ],
  [
    'tap',
    'TAP version 14\n# Subtest: test/a.js\n    # Subtest: adds\n        ok 1 - should be equal\n    ok 1 - adds # time=2ms\nok 1 - test/a.js # time=9ms\n# Subtest: test/b.js\nnot ok 2 - test/b.js # time=2ms',
    { 'test/a.js › adds': 'passed', 'test/b.js': 'error' },
  ],
  [
    'AVA',
    '  ✔ adds (120ms)\n  ✘ [fail]: throws Error thrown in test\n  - [skip] later\n  ─\n\n  1 test failed',
    { adds: 'passed', throws: 'failed', later: 'skipped' },
  ],
  [
    'Go',
    'text--- PASS: TestA (0.00s)\n    --- SKIP: TestA/s (0.00s)\n--- FAIL: TestB (0.00s)\nFAIL\tcalc\t0.1s\nFAIL\tcalc/v [build failed]',
    { 'calc › TestA': 'passed', 'calc › TestA/s': 'skipped', 'calc › TestB': 'failed', 'calc/v': 'error' },
  ],
  ['Go as JSON', '{"Time":"t","Action":"pass","Package":"calc","Test":"TestA"}', { 'calc › TestA': 'passed' }],
  [
    'Cargo',
    'test tests::p - should panic ... ok\ntest tests::b ... FAILED\ntest tests::c ... ignored, slow\ntest src/lib.rs - add (line 5) ... ok',
    { 'tests::p': 'passed', 'tests::b': 'failed', 'tests::c': 'skipped', 'src/lib.rs › add': 'passed' },
  ],
  ['nextest', '        PASS [   0.003s] (1/2) calc tests::a', { 'calc › tests::a': 'passed' }],
  [
    'CTest',
    '1/3 Test #1: a ......   Passed    0.01 sec\n2/3 Test #2: b ......***Failed    0.00 sec\n3/3 Test #3: c ......***Not Run (Disabled)   0.00 sec',
    { a: 'passed', b: 'failed', c: 'skipped' },
  ],
  ['a log that is no test report', 'ok 1 - started\n  ✔ compiled\nPASS', {}],
])('parses the output of %s', (_, output, expected) => {
  expect(toStatusById(parseTestOutput(output))).toEqual(expected);
});

test.each([
  ['pytest', '===== 1 failed, 2 passed, 1 skipped, 3 warnings in 0.12s =====', [2, 1, 1]],
  ['Jest', 'Test Suites: 9 passed, 9 total\nTests:       1 failed, 1 skipped, 2 passed, 4 total', [2, 1, 1]],
  ['Mocha', '  2 passing (4ms)\n  1 pending\n  1 failing\n', [2, 1, 1]],
  ['unittest', 'Ran 5 tests in 0.001s\n\nFAILED (failures=1, errors=1, skipped=1)', [2, 2, 1]],
  ['Cargo twice', 'test result: ok. 2 passed; 0 failed; 1 ignored; 0 measured\n'.repeat(2), [4, 0, 2]],
  [
    'Maven',
    '[INFO] Tests run: 9, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 1 s\n[ERROR] Tests run: 9, Failures: 1, Errors: 1, Skipped: 2',
    [5, 2, 2],
  ],
  ['RSpec', '4 examples, 1 failure, 1 pending', [2, 1, 1]],
  ['minitest', '4 runs, 7 assertions, 1 failures, 0 errors, 1 skips', [2, 1, 1]],
  ['PHPUnit', 'OK (4 tests, 9 assertions)', [4, 0, 0]],
  ['PHPUnit with failures', 'Tests: 4, Assertions: 9, Failures: 1, Skipped: 1.', [2, 1, 1]],
  ['dotnet', 'Failed!  - Failed:     1, Passed:     2, Skipped:     1, Total:     4, Duration: 9 ms', [2, 1, 1]],
  ['ExUnit', '1 doctest, 3 tests, 1 failure, 1 skipped', [2, 1, 1]],
  ['Deno', 'FAILED | 2 passed | 1 failed | 1 ignored (5ms)', [2, 1, 1]],
  ['Bun', ' 2 pass\n 1 skip\n 1 fail\n', [2, 1, 1]],
  [
    'XCTest',
    "Test Suite 'All tests' failed at 2027-01-01\n\t Executed 4 tests, with 1 test skipped and 1 failure (0 unexpected) in 0.1 seconds",
    [2, 1, 1],
  ],
  ['tape', '# tests 3\n# pass  2\n# fail  1', [2, 1, 0]],
  ['uvu', '  Total:     3\n  Passed:    2\n  Skipped:   0', [2, 1, 0]],
  ['Jasmine', '4 specs, 1 failure, 1 pending spec', [2, 1, 1]],
])('reads the totals of %s', (_, output, [passed, failed, skipped]) => {
  expect(parseSummaryCounts(output)).toEqual({ passed, failed, skipped });
});

test.each(['', '12 modules transformed in 1.2s', 'All checks passed!'])('%j has no totals', (output) => {
  expect(parseSummaryCounts(output)).toBeNull();
});

test('parses JUnit XML from Surefire and pytest', async () => {
  const xml = `<?xml version="1.0"?><testsuites><testsuite>
    <testcase classname="a.CalcTest" name="adds &lt;1&gt;"><system-out><![CDATA[<testcase name="x"/>]]></system-out></testcase>
    <testcase classname="a.CalcTest" name="halves"><failure message="no">trace</failure></testcase>
    <testcase classname="t.test_a.TestA" file="t/test_a.py" name="test_later"><skipped/></testcase>
    <testcase classname="" file="t/test_b.py" name="t.test_b"><error message="collection failure">E</error></testcase>
    <testcase classname="test_c" file="test_c.py" name="test_c"><failure>E</failure></testcase>
    <testcase classname="a.SetupTest" name="a.SetupTest"><error>E</error></testcase>
  </testsuite></testsuites>`;
  expect(toStatusById(await parseJunitReport(xml))).toEqual({
    'a.CalcTest › adds <1>': 'passed',
    'a.CalcTest › halves': 'failed',
    't/test_a.py › TestA › test_later': 'skipped',
    't/test_b.py': 'error',
    'test_c.py › test_c': 'failed',
    'a.SetupTest': 'error',
  });
  expect(await parseJunitReport('<testsuite><testcase name="cut')).toEqual([]);
});

test('parses a Jest report', () => {
  const assertionResults = [{ ancestorTitles: ['calc'], title: 'adds', status: 'pending' }];
  const testResults = [
    { name: 'a.js', status: 'passed', assertionResults },
    { name: 'b.js', status: 'failed', assertionResults: [] },
  ];
  expect(toStatusById(parseJestReport(JSON.stringify({ testResults })))).toEqual({
    'a.js › calc › adds': 'skipped',
    'b.js': 'error',
  });
});

test.each([
  ['npm test', 'npm test'],
  ['eslint .; true', 'eslint .; true'],
  ['eslint .; tsc', 'set -e; eslint .; tsc'],
  ['echo "a; b"', 'echo "a; b"'],
  ['npm test | tee log', 'set -o pipefail; npm test | tee log'],
  ['git log | head -1', 'git log | head -1'],
  ['a && b\n[ -f x ] && c\nd &&\n e', 'set -e; a && b || exit\n[ -f x ] && c\nd &&\n e || exit'],
  ['a && b $X $(c) # d\ne', 'set -e; a && b $X $(c) || exit # d\ne'],
  ['! a;\nb && continue', 'set -e; ! a || exit;\nb && continue'],
  ['a && b\ncat <<E\nc && d\nE', 'set -e; a && b || exit\ncat <<E\nc && d\nE'],
  ['a | tee log\nb | head', 'set -e; set -o pipefail; a | tee log; set +o pipefail\nb | head'],
  ['a\necho $?', 'set -e; a\necho $?'],
  ['node -e "a\nb && c"', 'node -e "a\nb && c"'],
  ['a\nstatus=$?\nexit $status', 'a\nstatus=$?\nexit $status'],
])('the strict form of %j is %j', (command, expected) => {
  expect(toStrictScript(command)).toBe(expected);
});

const CMAKE_TEST = 'add_test(NAME half COMMAND calc 6)';

test.each([
  `${CMAKE_TEST}\nset_tests_properties(half PROPERTIES WILL_FAIL TRUE)`,
  `${CMAKE_TEST}\nset_tests_properties(half PROPERTIES\n  PASS_REGULAR_EXPRESSION "[)].*")`,
  `${CMAKE_TEST}\nset_property(TEST half PROPERTY DISABLED TRUE)`,
  'add_test(NAME half COMMAND true)',
])('the CMake test definition %j is swapped with its base version, and a new test stays', (edited) => {
  const addition = 'add_test(NAME other COMMAND calc)\nset_tests_properties(other PROPERTIES TIMEOUT 1)';
  expect(replaceCmakeTests(`${addition}\n${edited}`, CMAKE_TEST).trim()).toBe(`${addition}\n${CMAKE_TEST}`);
  expect(replaceCmakeTests(CMAKE_TEST, `${addition}\n${edited}`)).toBe(edited);
});
