import { expect, test } from '@jest/globals';
import { parseCoverage } from '../../../src/gates/coverage.js';

test.each([
  ['lcov.info', 'SF:a.js\nDA:1,3\nDA:2,0\nend_of_record\n'],
  ['coverage.xml', '<?xml version="1.0" ?>\n<coverage lines-valid="8" lines-covered="4" line-rate="0.5">'],
  ['cobertura.xml', '<coverage line-rate="0.5">'],
  ['coverage-summary.json', '{"total": {"lines": {"total": 4, "covered": 2}}}'],
  ['coverage-final.json', '{"a.js": {"s": {"0": 2, "1": 0}}}'],
  [
    'jacoco.xml',
    '<report><package><counter type="LINE" missed="0" covered="1"/></package><counter type="LINE" missed="3" covered="3"/></report>',
  ],
  ['cover.out', 'mode: set\na.go:1.1,2.2 3 1\na.go:1.1,2.2 3 0\na.go:3.1,4.2 3 0\n'],
])('parseCoverage reads %s', (path, text) => {
  expect(parseCoverage([{ path, text }], '')).toBe(0.5);
  expect(parseCoverage([{ path, text: '{' }], '')).toBeNull();
});

test('parseCoverage reads a printed table', () => {
  expect(parseCoverage([], 'TOTAL      20      5    75%')).toBe(0.75);
});
