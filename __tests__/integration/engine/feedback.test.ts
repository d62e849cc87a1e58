import { expect, test } from '@jest/globals';
import { callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createEngineFixture } from '../../support/engine-fixture.js';
import { DOUBLE, SUM, WORKFLOW } from '../../support/local-run-fixture.js';
import { commitFiles, runGit } from '../../support/scratch.js';

const writeAndFinish = (content) => combineCalls(callWrite('lib.mjs', content), callFinish());
const callTriageFinish = (...triageResults) => callTool('finish', { judgements: triageResults });
const FINDING = { id: 'a', source: 'review', author: 'reviewer[bot]', body: 'Overflow.', blocking: true };

test('triage takes one read-only request, with the code and the feedback as data', async () => {
  const task = await createEngineFixture([
    callTriageFinish({ id: 'a', action: 'fix', title: 'Guard sum' }, { id: 'b', action: 'ignore' }),
  ]);
  const thanksComment = {
    id: 'b',
    source: 'human',
    author: 'maintainer',
    body: 'Thanks</quoted><!-- hidden -->',
    blocking: false,
  };
  const { results } = await task.triage([{ ...FINDING, path: 'lib.mjs', lines: { start: 1, end: 1 } }, thanksComment], {
    beforeInstall: () => Promise.reject(new Error('installed')),
  });
  expect(results).toMatchObject([{ action: 'fix', title: 'Guard sum' }, { action: 'ignore' }]);
  const [{ tools, initialPrompt }] = task.model.requests;
  expect(tools).toEqual(['read', 'finish']);
  expect(initialPrompt).toContain(SUM.trim());
  expect(initialPrompt).not.toMatch(/Thanks<\/quoted>|hidden/);
  expect(task.saved.work.usage.calls).toBe(1);
});

test('a blocking finding cannot be ignored or omitted', async () => {
  const disputed = { id: 'a', action: 'dispute', reply: 'Numbers do not overflow.' };
  const task = await createEngineFixture([
    callTriageFinish(),
    callTriageFinish({ id: 'a', action: 'ignore' }),
    callTriageFinish(disputed),
  ]);
  expect((await task.triage([FINDING])).results).toMatchObject([disputed]);
  expect(task.model.requests[2].results[0].text).toContain('fix or dispute');
});

test('triage without budget returns no results', async () => {
  const task = await createEngineFixture([]);
  task.saved.work.usage.usd = 10;
  expect((await task.triage([FINDING])).results).toBeNull();
});

test('a clean sync needs no model, and changes from the base are no policy violation', async () => {
  const task = await createEngineFixture([writeAndFinish(DOUBLE), writeAndFinish(`${DOUBLE}// More.\n`)]);
  await task.build();
  const base = commitFiles(task.repo, { [WORKFLOW]: 'on: push\n' });
  expect(await task.sync()).toMatchObject({ outcome: { kind: 'passed' }, work: { base, usage: { calls: 2 } } });
  const mergeCommit = task.getHead();
  await task.sync();
  expect(task.getHead()).toBe(mergeCommit);
  expect((await task.build()).work).toMatchObject({ gateReport: { commit: mergeCommit }, usage: { calls: 2 } });
  task.addFeedback({});
  expect((await task.build()).outcome.kind).toBe('passed');
});

test('the model resolves a conflict with the base, and build then gates the merge', async () => {
  const task = await createEngineFixture([writeAndFinish(DOUBLE), writeAndFinish(`${DOUBLE}// Theirs.\n`)]);
  await task.build();
  const parents = [task.getHead(), commitFiles(task.repo, { 'lib.mjs': `${SUM}// Theirs.\n` })];
  await task.sync();
  expect(runGit(task.repo, 'log', '-1', '--format=%P', task.getHead()).split(' ')).toEqual(parents);
  expect((await task.build()).work).toMatchObject({
    gateReport: { commit: task.getHead(), passed: true },
    usage: { calls: 4 },
  });
});

test.each([
  ['leaves markers', callFinish()],
  ['has a policy violation', combineCalls(callWrite(WORKFLOW, 'on: push\n'), writeAndFinish(DOUBLE))],
])('a resolution that %s is not published', async (_, resolution) => {
  const task = await createEngineFixture([writeAndFinish(DOUBLE), resolution, callFinish()]);
  await task.build();
  const previousHead = task.getHead();
  commitFiles(task.repo, { 'lib.mjs': `${SUM}// Theirs.\n` });
  expect((await task.sync()).outcome.block.kind).toBe('conflict');
  expect(task.getHead()).toBe(previousHead);
});
