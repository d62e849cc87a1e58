import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { SetupError } from '../../../src/domain/errors.js';
import { applyUserResponse } from '../../../src/domain/work-transitions.js';
import { callBash, callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createEngineFixture } from '../../support/engine-fixture.js';
import { BROKEN, createDeferred, DOUBLE, PROJECT, SUM, WORKFLOW } from '../../support/local-run-fixture.js';
import { runGit } from '../../support/scratch.js';

const BLOCK = { kind: 'question', message: '', fix: '' };
const PASSED = { outcome: { kind: 'passed' } };
const writeAndFinish = (content, path = 'lib.mjs') => combineCalls(callWrite(path, content), callFinish('Add double.'));
const rejectWith = (error) => () => Promise.reject(error);

test('a plain task is saved after its iteration and after its acceptance check', async () => {
  const task = await createEngineFixture([writeAndFinish(DOUBLE)]);
  expect(await task.build()).toMatchObject(PASSED);
  expect(task.saved.saveCount).toBe(2);
  expect(Object.keys(task.saved.files).sort()).toEqual(['iterations.jsonl', 'iterations/iter-1.log', 'passport.json']);
});

test("a user's commit is gated and checked but not reworked, and its policy violations are not attributed to the agent", async () => {
  const task = await createEngineFixture([
    writeAndFinish(DOUBLE),
    writeAndFinish('Notes.\n', 'NOTES.md'),
    writeAndFinish('on: fork\n', WORKFLOW),
    callFinish(),
  ]);
  await task.build();
  task.pushAsUser({ [WORKFLOW]: 'on: push\n' });
  expect(await task.build()).toMatchObject({
    ...PASSED,
    work: { gateReport: { commit: task.getHead() }, usage: { calls: 3 } },
  });
  task.addFeedback({});
  expect(await task.build()).toMatchObject(PASSED);
  task.addFeedback({});
  expect((await task.build()).outcome.block.kind).toBe('red_line');
});

test("a user's commit that fails the gates is repaired", async () => {
  const task = await createEngineFixture([writeAndFinish(DOUBLE), writeAndFinish(DOUBLE)]);
  await task.build();
  task.pushAsUser({ 'lib.mjs': BROKEN });
  expect(await task.build()).toMatchObject(PASSED);
  expect(task.readFile('lib.mjs')).toBe(DOUBLE);
});

test('an approved patch is no longer a violation, but a further change to it is', async () => {
  const script = [
    writeAndFinish('on: push\n', WORKFLOW),
    callFinish(),
    writeAndFinish(DOUBLE),
    writeAndFinish('on: fork\n', WORKFLOW),
    callFinish(),
  ];
  const task = await createEngineFixture(script);
  await task.build();
  expect(task.saved.files['held.patch']).toContain('+on: push');
  task.saved.work = applyUserResponse(task.saved.work, BLOCK, { kind: 'approve' });
  task.addFeedback({});
  expect(await task.build()).toMatchObject(PASSED);
  task.addFeedback({});
  expect((await task.build()).outcome.block.kind).toBe('red_line');
});

test('feedback that ends with no change leaves the gate report on its commit', async () => {
  const task = await createEngineFixture([writeAndFinish(DOUBLE), callFinish('It is handled already.')]);
  const { work } = await task.build();
  task.addFeedback({});
  const rebuilt = await task.build();
  expect(rebuilt).toMatchObject({ ...PASSED, work: { gateReport: work.gateReport, summary: work.summary } });
  expect(rebuilt.work.stories.at(-1)).toMatchObject({ done: true, result: 'It is handled already.' });
});

test('suggestions are applied byte for byte with credit, or go to the model when their lines moved', async () => {
  const files = { ...PROJECT, 'list.txt': 'one\r\ntwo\r\nthree\r\nfour' };
  const task = await createEngineFixture([writeAndFinish(DOUBLE), writeAndFinish('fixed\n', 'list.txt')], { files });
  await task.build();
  const commit = task.getHead();
  const createSuggestion = (start, text) => ({
    suggestion: { path: 'list.txt', start, end: start, text, commit, credit: 'maintainer' },
  });
  task.addFeedback(createSuggestion(1, 'één\nuno\n'), createSuggestion(2, ''), createSuggestion(4, 'vier\n'));
  expect(await task.build()).toMatchObject(PASSED);
  expect(task.model.requests).toHaveLength(1);
  expect(readFileSync(join(task.worktreeDirectory, 'list.txt'), 'utf8')).toBe('één\r\nuno\r\nthree\r\nvier');
  expect(runGit(task.repo, 'log', '-1', task.getHead())).toContain('Co-authored-by: maintainer <');

  task.addFeedback(createSuggestion(2, 'twee\n'));
  await task.build();
  expect(task.model.requests[1].initialPrompt).toContain('twee');
});

test('a run killed between push and save neither redoes nor loses the iteration', async () => {
  const task = await createEngineFixture([
    combineCalls(callTool('plan', { checklist: ['a', 'b'] }), writeAndFinish(DOUBLE)),
  ]);
  await expect(task.build({ saveState: rejectWith(new Error('killed')) })).rejects.toThrow('killed');
  const pushedCommit = task.getHead();
  expect(await task.build()).toMatchObject({
    ...PASSED,
    work: {
      summary: 'Add double.',
      iterations: [{ number: 1, commit: pushedCommit }],
      gateReport: { commit: pushedCommit },
    },
  });
});

test.each([
  ['elsewhere', { 'NOTES.md': 'Mine.\n' }, []],
  ['on the same lines', { 'lib.mjs': `${SUM}// Mine.\n` }, [callFinish(), writeAndFinish(`${DOUBLE}// Mine.\n`)]],
])("a user's push %s during the run loses neither change", async (_, changes, resolution) => {
  const task = await createEngineFixture([writeAndFinish(DOUBLE), ...resolution]);
  const pushCommit = (commit, branch) => {
    task.pushAsUser(changes);
    return task.backend.pushCommit(commit, branch);
  };
  await expect(task.build({ pushCommit })).rejects.toThrow(/rejected/);
  expect(task.saved.work.pendingChange.storage.kind).toBe('checkpoint');
  expect(await task.build()).toMatchObject(PASSED);
  expect(task.readFile('lib.mjs')).toContain('double');
  expect(task.readFile(Object.keys(changes)[0])).toContain('Mine.');
});

test('work that the token may not push becomes an approved patch', async () => {
  const task = await createEngineFixture([writeAndFinish(DOUBLE)]);
  const rejectPush = rejectWith(new SetupError('The token may not push.', 'Grant it.'));
  expect(await task.build({ pushCommit: rejectPush, pushCheckpoint: rejectPush })).toMatchObject({
    outcome: { block: { kind: 'setup', fix: 'Grant it.' } },
    work: { pendingChange: { status: 'approved' } },
  });
  task.saved.work = applyUserResponse(task.saved.work, BLOCK, { kind: 'answer', text: '' });
  expect(await task.build()).toMatchObject({ ...PASSED, work: { pendingChange: { status: 'none' } } });
  expect(task.readFile('lib.mjs')).toBe(DOUBLE);
});

test('an interrupted change with a policy violation is stored, but not pushed', async () => {
  const abortController = new AbortController();
  const turns = [callWrite(WORKFLOW, 'on: push\n'), { hang: true }, callFinish(), callFinish()];
  const task = await createEngineFixture(() => {
    if (turns.length === 3) abortController.abort();
    return turns.shift();
  });
  const { outcome } = await task.build({
    signal: abortController.signal,
    pushCheckpoint: rejectWith(new Error('pushed')),
  });
  expect(outcome).toEqual({ kind: 'suspended', reason: 'time', progressed: true });
  expect((await task.build()).outcome.block.message).toContain(WORKFLOW);
});

test('long work is checkpointed with a note', async () => {
  const now = Date.now.bind(Date);
  let skippedMs = 0;
  const clock = jest.spyOn(Date, 'now').mockImplementation(() => now() + skippedMs);
  let intermediateState;
  const task = await createEngineFixture(({ turn }) => {
    skippedMs = 11 * 60_000;
    intermediateState = task.saved.work;
    return turn === 1 ? { text: 'Half way.', ...callWrite('lib.mjs', DOUBLE) } : callFinish();
  });
  await task.build().finally(() => clock.mockRestore());
  expect(intermediateState.progressNote).toContain('Half way.');
  expect(runGit(task.repo, 'show', `${intermediateState.pendingChange.storage.commit}:lib.mjs`)).toBe(DOUBLE.trim());
});

test('the install overlaps the first request, yet sees only base files, on a later run too', async () => {
  const installObservations = [];
  const firstRequest = createDeferred();
  const task = await createEngineFixture(
    ({ turn }) => {
      firstRequest.resolve();
      return turn === 1
        ? combineCalls(callBash('touch ran'), callWrite('lib.mjs', DOUBLE))
        : combineCalls(callBash('rm ran'), callFinish());
    },
    {
      files: { ...PROJECT, '.gitignore': 'copy\n' },
      settings: { commands: { install: 'cp lib.mjs copy', test: 'true' } },
    },
  );
  const hooks = {
    beforeInstall: () => firstRequest.promise,
    async afterBaseInstall() {
      installObservations.push([
        readFileSync(join(task.worktreeDirectory, 'copy'), 'utf8'),
        existsSync(join(task.worktreeDirectory, 'ran')),
      ]);
    },
  };
  await task.build(hooks);
  task.addFeedback({});
  await task.build(hooks);
  expect(installObservations).toEqual([
    [SUM, false],
    [SUM, false],
  ]);
});

test("a task's logs stay within their size limit", async () => {
  const largeWrites = Array.from({ length: 60 }, (_, index) =>
    callWrite('lib.mjs', `${DOUBLE}// ${'x'.repeat(3000)}${index}\n`),
  );
  const task = await createEngineFixture([combineCalls(...largeWrites, callFinish())]);
  task.saved.work.logBytes = 159 * 1024;
  await task.build();
  expect(Buffer.byteLength(task.saved.files['iterations/iter-1.log'])).toBeLessThanOrEqual(1024);
});
