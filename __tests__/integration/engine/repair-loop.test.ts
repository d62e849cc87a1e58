import { expect, test } from '@jest/globals';
import { callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import {
  BROKEN,
  createLocalRunFixture,
  createTestSource,
  DOUBLE,
  expectStatus,
  NODE_TEST_SETTINGS,
  PROJECT,
  readJsonLines,
  readWorkState,
  SUM,
} from '../../support/local-run-fixture.js';

const writeAndFinish = (content) => combineCalls(callWrite('lib.mjs', content), callFinish());
const writeBroken = (attempt) => writeAndFinish(`${BROKEN}// attempt ${attempt}\n`);
const listNextActions = (result) => readJsonLines(result, 'iterations.jsonl').map((iteration) => iteration.next_action);

/** A gate that fails with the content of `failure.txt`, if that file exists. */
const createFailingGateSettings = (gate) => ({ commands: { test: 'skip', [gate]: '! cat failure.txt 2>/dev/null' } });

test.each([
  ['syntax_error', 'test', 'SyntaxError: Unexpected token', 'repair'],
  ['type_error', 'typecheck', "lib.ts(1,1): error TS2322: Type 'string' is not assignable", 'repair'],
  ['lint_violation', 'lint', 'lib.mjs:1:1 error no-unused-vars', 'repair'],
  ['integration_error', 'test', "Error: Cannot find module './gone.mjs'", 'repair'],
  ['coverage_insufficient', 'test', 'Jest: "global" coverage threshold for lines (90%) not met: 50%', 'repair'],
  ['performance_regression', 'test', 'Exceeded timeout of 5000 ms for a test.', 'repair'],
  ['architecture_mismatch', 'test', 'import cycle not allowed', 'escalate'],
])('%s is diagnosed and acted on', async (category, gate, output, nextAction) => {
  const script = [
    combineCalls(callWrite('failure.txt', `${output}\n`), writeAndFinish(DOUBLE)),
    combineCalls(callTool('bash', { command: 'rm failure.txt' }), callFinish()),
  ];
  const task = await createLocalRunFixture(script, { settings: createFailingGateSettings(gate) });
  const result = await task.run();
  expectStatus(result, nextAction === 'repair' ? 'passed' : 'blocked');
  expect(readJsonLines(result, 'iterations.jsonl')[0]).toMatchObject({
    diagnosis: { category },
    next_action: nextAction,
  });
  expect(task.model.requests[1]?.message ?? result.json.block.message).toContain(output);
});

test('a finish with a question is requirement_ambiguity, and resumes with the edits, the question and the answer', async () => {
  const task = await createLocalRunFixture([
    combineCalls(callWrite('lib.mjs', DOUBLE), callFinish('Unsure.', { question: 'Round or not?' })),
    callFinish(),
  ]);
  const result = await task.run();
  expect(result.json.block).toMatchObject({ kind: 'question', message: 'Round or not?' });
  expect(readWorkState(result)).toMatchObject({
    pendingChange: { storage: { kind: 'checkpoint' } },
    iterations: [{ diagnosis: { category: 'requirement_ambiguity' }, commit: null }],
  });
  expectStatus(await task.resume('--answer', 'The former.'), 'passed');
  expect(task.model.requests[1].initialPrompt).toMatch(/Round or not\?[\s\S]*The former/);
});

test('standard autonomy escalates the third identical failure, and an answer resets the count', async () => {
  const task = await createLocalRunFixture([
    writeBroken(1),
    writeBroken(2),
    writeBroken(3),
    writeBroken(4),
    writeAndFinish(DOUBLE),
  ]);
  const escalated = await task.run();
  expect(escalated.json.block).toMatchObject({ kind: 'escalation', message: expect.stringContaining('?') });
  expect(readJsonLines(escalated, 'events.jsonl')).toContainEqual(
    expect.objectContaining({ type: 'repeated_failure', times: 3 }),
  );
  const result = await task.resume('--answer', 'Leave sum alone.');
  expect(listNextActions(result)).toEqual(['repair', 'repair', 'escalate', 'repair', 'done']);
  expect(task.model.requests[3].initialPrompt).toMatch(/Leave sum alone[\s\S]*sh run-tests\.sh/);
});

test('autonomous replans once before it escalates', async () => {
  let attempt = 0;
  const task = await createLocalRunFixture(() => writeBroken(attempt++), { settings: { autonomy: 'autonomous' } });
  expect(listNextActions(await task.run())).toEqual(['repair', 'repair', 'replan', 'repair', 'repair', 'escalate']);
  expect(task.model.requests[3].message).toContain('call plan');
});

test("the request's iteration limit is enforced", async () => {
  const task = await createLocalRunFixture([writeBroken(1), writeBroken(2)], {
    request: '# Add double\n\n## Loop config\n- max_iterations: 2\n',
  });
  const result = await task.run();
  expectStatus(result, 'blocked');
  expect(result.json.block.message).toContain('limit of 2');
});

test('strict autonomy confirms the plan and each repair', async () => {
  const plan = callTool('plan', { goal: 'Add double', checklist: ['Edit lib.mjs'] });
  const task = await createLocalRunFixture([plan, writeBroken(1), writeAndFinish(DOUBLE)], {
    settings: { autonomy: 'strict' },
  });
  expect((await task.run()).json.block).toMatchObject({
    kind: 'confirmation',
    message: expect.stringContaining('Edit lib'),
  });
  expect(task.model.requests[0].tools).not.toContain('edit');
  expect((await task.resume()).json).toMatchObject({ status: 'blocked', usage: { calls: 1 } });
  expect((await task.resume('--approve')).json).toMatchObject({ iterations: 1, block: { kind: 'confirmation' } });
  expectStatus(await task.resume('--approve'), 'passed');
});

const STORIES = '# More helpers\n\n## Stories\n- Add double\n- Add triple\n';
const TRIPLE = `${DOUBLE}export const triple = (a) => a * 3;\n`;

test('the structured style works story by story', async () => {
  const task = await createLocalRunFixture([writeAndFinish(DOUBLE), writeAndFinish(TRIPLE)], { request: STORIES });
  const result = await task.run();
  expect(listNextActions(result)).toEqual(['continue', 'done']);
  expect(task.model.requests.map(({ message }) => message.match(/S\d: .*/g))).toEqual([
    ['S1: Add double'],
    ['S2: Add triple'],
  ]);
  expect(readWorkState(result).stories).toMatchObject([{ done: true }, { done: true }]);
});

test('the ai_autonomous style gets every story at once, and its own prompt', async () => {
  const task = await createLocalRunFixture([writeAndFinish(TRIPLE)], {
    request: STORIES,
    settings: { execution_style: 'ai_autonomous' },
  });
  expect(listNextActions(await task.run())).toEqual(['done']);
  expect(task.model.requests[0].system).toContain('Choose your own approach');
});

test('a bug fix has its new test proven against the base', async () => {
  const task = await createLocalRunFixture(
    [combineCalls(callWrite('zero.test.mjs', createTestSource('zero', 'lib.sum(0, 2), 2')), writeAndFinish(SUM))],
    {
      files: { ...PROJECT, 'lib.mjs': SUM.replace('a + b', 'a && a + b') },
      settings: NODE_TEST_SETTINGS,
      request: '# Sum ignores zero\n\n## Task type\nbugfix\n\n## Bug repro\nsum(0, 2) gives 0\n',
    },
  );
  expect((await task.run()).json.evidence.regression.proven).toBe(true);
  expect(task.model.requests[0].initialPrompt).toContain('fails without the fix');
});

test('the prompt of a refactoring requires unchanged behavior', async () => {
  const task = await createLocalRunFixture([writeAndFinish('export function sum(a, b) {\n  return a + b;\n}\n')], {
    request: '# Use function declarations\n\n## Task type\nrefactor\n',
  });
  expectStatus(await task.run(), 'passed');
  expect(task.model.requests[0].initialPrompt).toContain('Keep behaviour');
});

const TYPO_PROJECT = { ...PROJECT, 'README.md': '# Library\n\nYou recieve a sum.\n' };
const FIX_TYPO = combineCalls(
  callTool('edit', { path: 'README.md', old_string: 'recieve', new_string: 'receive' }),
  callFinish(),
);

test.each(['Fix the typo in the README', 'Typo: "recieve" should be "receive"'])(
  '%s costs one light request',
  async (request) => {
    const task = await createLocalRunFixture([FIX_TYPO], {
      files: TYPO_PROJECT,
      request,
      settings: { light_model: 'anthropic:small' },
    });
    const result = await task.run();
    expectStatus(result, 'passed');
    expect(task.model.requests).toMatchObject([
      { model: 'small', initialPrompt: expect.stringContaining('You recieve') },
    ]);
    expect(readWorkState(result).route).toBe('trivial');
    expect(result.json.evidence.gates).toContainEqual(expect.objectContaining({ name: 'test', status: 'passed' }));
  },
);

test.each([
  ['is too long', { path: 'README.md', old_string: 'a sum', new_string: 'a line\n'.repeat(50) }],
  ['is in a file that the request does not name', { path: 'lib.mjs', old_string: 'export', new_string: '\nexport' }],
])('a trivial task whose edit %s continues with the main model', async (_name, edit) => {
  const task = await createLocalRunFixture([combineCalls(callTool('edit', edit), callFinish()), FIX_TYPO], {
    files: TYPO_PROJECT,
    request: 'Fix the typo in README.md',
    settings: { model: 'anthropic:large', light_model: 'anthropic:small' },
  });
  expect(readWorkState(await task.run())).toMatchObject({ route: 'solo', gateReport: { passed: true } });
  expect(task.model.requests.map((request) => request.model)).toEqual(['small', 'large']);
});

test('"please" alone makes nothing trivial', async () => {
  const task = await createLocalRunFixture([writeAndFinish(DOUBLE)], { request: 'Please add double to lib.mjs' });
  expect(readWorkState(await task.run()).route).toBe('solo');
});
