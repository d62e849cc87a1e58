import { expect, test } from '@jest/globals';
import { listCandidateScripts } from '../../../src/gates/discovery/script-selection.js';

test.each([
  ['docker compose run app jest', []],
  ['sh -c "npm run build && docker run app jest"', []],
  ['jest docker tests', ['test']],
])('the test script %j yields the candidates %j', (script, expected) => {
  expect(listCandidateScripts('test', ['test'], () => script)).toEqual(expected);
});
