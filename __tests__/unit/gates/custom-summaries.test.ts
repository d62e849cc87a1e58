import { expect, test } from '@jest/globals';
import { parseCustomSummaryCounts } from '../../../src/gates/inventory/custom-summaries.js';

test.each([
  ['Tests failed: 2\nTests passed: 347', [347, 2, 0]],
  ['\nPASSED: 16\nFAILED: 0\n\nPASSED: 15\nFAILED: 1\n', [31, 1, 0]],
  ['Pass 522, Fail 0', [522, 0, 0]],
  ['Pass: 5, fail: 1, skip: 2.', [5, 1, 2]],
  ['46 tests, 44 passed 2 failed', [44, 2, 0]],
  ['# TOTAL: 6\n# PASS:  3\n# SKIP:  1\n# XFAIL: 1\n# FAIL:  1\n# XPASS: 0\n# ERROR: 0', [3, 1, 1]],
  ['test cases: 4 | 3 passed | 1 failed\nassertions: 90 | 89 passed | 1 failed', [3, 1, 0]],
  ['All tests passed (90 assertions in 4 test cases)', [4, 0, 0]],
  ['[  PASSED  ] 11 tests.\n[  FAILED  ] 1 test, listed below:\n[  FAILED  ] Parser.Empty', [11, 1, 0]],
  ['12 Tests 1 Failures 2 Ignored', [9, 1, 2]],
  ['SOME TESTS FAILED (98/100)', [98, 2, 0]],
  ['7/8 tests passed', [7, 1, 0]],
])('reads the totals of %j', (output, [passed, failed, skipped]) => {
  expect(parseCustomSummaryCounts(output)).toEqual({ passed, failed, skipped });
});

test.each([
  'All tests passed',
  'test 3 passed\ntest 4 passed',
  'optimization pass 2\n\nmake: *** [test] Error 1',
  '0 errors, 2 warnings',
])('finds no totals in %j', (output) => {
  expect(parseCustomSummaryCounts(output)).toBeNull();
});
