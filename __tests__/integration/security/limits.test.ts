import { expect, test } from '@jest/globals';
import { callBash, callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { findAgentComments } from '../../support/deployment.js';
import { createProjectFiles, DRIVERS, runThroughCli } from '../../support/entry-point-drivers.js';
import { createTaskFixture } from '../../support/lifecycle-fixture.js';
import { runGit } from '../../support/scratch.js';
import { expectState, testSandboxed } from '../../support/security-fixture.js';

const SETTINGS = { commands: { test: 'true' } };
const TOO_MANY_FILES = callBash('mkdir -p src/made && cd src/made && seq 5001 | xargs touch');

testSandboxed('a change with too many files goes back to the model', async () => {
  const script = [
    combineCalls(callWrite('src/good.txt', 'x'), TOO_MANY_FILES, callFinish()),
    combineCalls(callBash('rm -r src/made'), callFinish()),
  ];
  const { dir, head, model } = await DRIVERS.run(createProjectFiles({}, SETTINGS), script);
  expect(JSON.stringify(model.requests[1].body)).toContain('the limit is 5000 files');
  expect(runGit(dir, 'diff', '--name-only', 'HEAD', head)).toBe('src/good.txt');
});

test('a change that stays too large blocks the task, which saves all but the oversized part', async () => {
  const script = [
    combineCalls(callWrite('src/good.txt', 'x'), TOO_MANY_FILES, callFinish()),
    callFinish(),
    callFinish(),
  ];
  const deployment = await createTaskFixture({ script });
  const { issue, pull, maintainer, github, runUntilIdle } = deployment;
  expect(findAgentComments(issue, 'blocked')[0].body).toContain('the limit is 5000 files');
  maintainer.comment(pull, '/agent retry');
  await runUntilIdle();
  expectState(deployment, 'awaiting-human');
  expect(github.repo.git('diff', '--name-only', 'main', pull.head)).toBe('src/good.txt');
});

test('a patch too large for the state branch is rejected, and the rest of the work is saved', async () => {
  const dump = callBash('mkdir migrations; yes "$(seq -s , 250)" | head -c 11MB > migrations/1.sql');
  const deployment = await createTaskFixture({
    script: [combineCalls(callWrite('good.txt', 'x'), dump, callFinish()), callFinish(), callFinish()],
  });
  const { issue, pull, maintainer, github, runUntilIdle } = deployment;
  expect(findAgentComments(issue, 'blocked')[0].body).toContain('the limit is 10 MB');
  maintainer.comment(pull, '/agent retry');
  await runUntilIdle();
  expect(github.repo.git('diff', '--name-only', 'main', pull.head)).toBe('good.txt');
});

test('a file that GitHub would reject goes back to the model before any push', async () => {
  const script = [
    combineCalls(callBash('truncate -s 101MB dump.bin'), callFinish()),
    combineCalls(callBash('echo small > dump.bin'), callFinish()),
  ];
  const deployment = await createTaskFixture({ script });
  expectState(deployment, 'awaiting-human');
  expect(JSON.stringify(deployment.model.requests[1].body)).toContain('the limit is 100 MB');
});

test('a request over the size limit is rejected before the model is called', async () => {
  const { code, stderr, model } = await runThroughCli(createProjectFiles({}, SETTINGS), [], 'word '.repeat(20_001));
  expect([code, stderr, model.requests]).toEqual([2, expect.stringMatching(/100,?000/), []]);
});
