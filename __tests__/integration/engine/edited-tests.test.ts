import { expect, test } from '@jest/globals';
import { applyUserResponse } from '../../../src/domain/work-transitions.js';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createEngineFixture } from '../../support/engine-fixture.js';

const HEADER =
  "const test = require('node:test');\nconst assert = require('assert');\nconst calc = require('./calc.js');\n";
const ADD_TEST = `${HEADER}test('adds', () => assert.equal(calc.add(1, 2), 3));\n`;
const createSource = (divisor) =>
  `exports.add = (a, b) => a + b;\nexports.half = (n) => n / ${divisor};\nexports.mul = (a, b) => a * b;\n`;
const REPLACE_TEST = callWrite(
  'calc.test.js',
  `${ADD_TEST}test('multiplies', () => assert.equal(calc.mul(2, 3), 6));\n`,
);
const OPTIONS = {
  files: {
    'calc.js': createSource(2),
    'calc.test.js': `${ADD_TEST}test('halves', () => assert.equal(calc.half(6), 3));\n`,
  },
  settings: { commands: { test: 'node --test' } },
};
const BREAK_AND_REPLACE = combineCalls(callWrite('calc.js', createSource(3)), REPLACE_TEST, callFinish());

test('removing a failing test returns to the model, then awaits approval', async () => {
  const task = await createEngineFixture([BREAK_AND_REPLACE, callFinish()], OPTIONS);
  const head = task.getHead();
  const { outcome } = await task.build();
  expect(outcome.block.kind).toBe('red_line');
  expect(task.model.requests[1].message).toContain('calc.test.js (weakened_gate)');
  expect(task.getHead()).toBe(head);

  task.saved.work = applyUserResponse(task.saved.work, outcome.block, { kind: 'approve' });
  const approved = await task.build();
  expect(approved.outcome.kind).toBe('passed');
  expect(approved.work.gateReport.tests.removed.names).toEqual(['calc.test.js › halves']);
});

test('a removal that a failed iteration committed is still held', async () => {
  const breakAll = combineCalls(
    callWrite('calc.js', createSource(3)),
    callWrite('x.test.js', 'throw 1;'),
    REPLACE_TEST,
    callFinish(),
  );
  const repair = combineCalls(callWrite('x.test.js', ''), callFinish());
  const task = await createEngineFixture([breakAll, repair, callFinish()], OPTIONS);
  const { outcome } = await task.build();
  expect(task.saved.work.pendingChange.violations).toMatchObject([{ kind: 'weakened_gate', path: 'calc.test.js' }]);
  expect(outcome.kind).toBe('blocked');
});

test('removing a test that still passes is a mention', async () => {
  const task = await createEngineFixture([combineCalls(REPLACE_TEST, callFinish())], OPTIONS);
  const { outcome, work } = await task.build();
  expect(outcome.kind).toBe('passed');
  expect(work.gateReport).toMatchObject({ unverified: [], mentions: [expect.stringContaining('halves')] });
});

test("a maintainer's comment allows the removal", async () => {
  const task = await createEngineFixture([BREAK_AND_REPLACE], OPTIONS);
  task.addFeedback({ detail: 'Remove the test "halves".' });
  expect((await task.build()).outcome.kind).toBe('passed');
});
