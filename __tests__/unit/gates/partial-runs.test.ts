import { expect, test } from '@jest/globals';
import { isStaticCheck } from '../../../src/gates/discovery/commands/classify.js';
import { createInventory } from '../../../src/gates/inventory/inventory.js';
import { completePartialRun } from '../../../src/gates/inventory/partial-runs.js';

/** Each result is `file name status`. */
function createRun(results, lacksSymbol = false) {
  const cases = results.map((text) => text.split(' ')).map(([file, name, status]) => ({ file, name, status }));
  return { ...createInventory(cases, null), passed: false, failureNames: [], lacksSymbol };
}
const FULL_RUN = createRun(['a one passed', 'a two passed', 'b three passed']);

test.each([
  ['oldTests', ['a one passed', 'a two passed'], { passed: true, counts: { passed: 3 } }],
  ['oldTests', ['a one passed', 'a two failed'], null],
  ['oldTests', ['a one passed'], null],
  ['oldTests', ['a one passed', 'a two passed', 'b three passed'], null],
  ['newTests', ['a one passed', 'a two failed'], { passed: false, counts: { passed: 2, failed: 1 } }],
  ['newTests', ['a one failed', 'a two failed'], null],
  ['newTests', ['a  error'], null],
  ['newTests', [], null],
])('a partial %s run with %j gives %j', (kind, results, expected) => {
  const overlay = { kind, sameTests: FULL_RUN, sameSource: FULL_RUN, isIsolated: false };
  const run = completePartialRun({ omittedFiles: new Set(['b']) }, createRun(results), overlay);
  expect({ run }).toMatchObject({ run: expected });
});

test.each([
  ['npx eslint .', true],
  ['tsc -p test --noEmit', true],
  ['tsc -p test', false],
  ['prettier --write generated', false],
  ['standard-version', false],
])('%s can be left out of a comparison: %s', (command, expected) => {
  expect(isStaticCheck(command)).toBe(expected);
});
