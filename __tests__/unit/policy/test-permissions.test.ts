import { expect, test } from '@jest/globals';
import { isTestEditAllowed } from '../../../src/policy/evaluate.js';
import { parseRequest } from '../../../src/request/parser.js';

test.each([
  [false, 'changed', 'Fix half() so that calc.test.js passes.'],
  [false, 'changed', 'Fix half and add tests.'],
  [false, 'changed', 'Fix the failing test.'],
  [false, 'changed', 'Add a case to calc.test.js.'],
  [false, 'changed', 'Fix the bug that calc.test.js shows.'],
  [false, 'changed', 'Update other.test.js.'],
  [false, 'changed', 'calc.test.js が通るように修正してください'],
  [false, 'removed', 'Remove the rounding, which makes "halves numbers" fail'],
  [true, 'changed', 'Fix the wrong expectation.'],
  [true, 'changed', 'Update `calc.test.js`.'],
  [true, 'changed', 'calc.test.js を修正してください'],
  [true, 'removed', 'The default changes, so update the tests.'],
  [true, 'removed', 'Remove "halves numbers", which is obsolete.'],
])('returns %s for a %s test and %j', (expected, kind, text) => {
  const edit = { path: 'calc.test.js', name: 'halves numbers', kind, reason: kind, isStaticViolation: true };
  expect(isTestEditAllowed(edit, parseRequest(text), [])).toBe(expected);
  expect(isTestEditAllowed(edit, parseRequest('Add tax.'), [text])).toBe(expected);
});
