import { expect, test } from '@jest/globals';
import { callFinish } from '../../fakes/model/server.js';
import { findAgentComments } from '../../support/deployment.js';
import {
  createDefaultModelScript,
  createLifecycleFixture,
  getPhaseLabel,
  listWriteRequests,
} from '../../support/lifecycle-fixture.js';
import { expectRecordsPreserved, readStateBranch, restoreDeployment } from '../../support/release-recording.js';

async function restoreTask(name, script = createDefaultModelScript()) {
  const deployment = await createLifecycleFixture({ files: null, script });
  restoreDeployment(deployment, name);
  const [issue, pull] = deployment.github.items;
  return Object.assign(deployment, { issue, pull, previousFiles: readStateBranch(deployment.github) });
}

/** Merges the pull request, and checks the finished task against the format 1 state that it started from. */
async function expectTaskToFinish({ github, issue, pull, previousFiles, runs, runUntilIdle }, expectedFiles) {
  expect(getPhaseLabel(issue)).toBe('agent:awaiting-human');
  github.maintainer.merge(pull);
  await runUntilIdle();

  expect(runs.filter(({ code }) => code !== 0)).toEqual([]);
  expect([issue.state, github.items.length, github.repo.git('for-each-ref', 'refs/agent')]).toEqual(['closed', 2, '']);
  expect(github.repo.files('main').filter((path) => !path.startsWith('.github/'))).toEqual(expectedFiles);
  const commentCounts = ['start', 'progress', 'recovered'].map((name) => findAgentComments(issue, name).length);
  expect(commentCounts).toEqual([1, 1, 0]);

  const files = readStateBranch(github);
  const previous = JSON.parse(previousFiles['state.json']);
  const { version, active, finished } = JSON.parse(files['state.json']);
  expect([previous.version, version, active]).toEqual([1, 2, null]);
  const { labelledAt, startedAt, work } = previous.active;
  expect(finished).toMatchObject([{ issue: 1, generation: 1, outcome: 'merged', labeledAt: labelledAt, startedAt }]);
  expect(finished[0].spend.usd).toBeGreaterThanOrEqual(work.usage.usd);
  expectRecordsPreserved(previousFiles, files, 'tasks/1-1');
  return finished[0];
}

test('a checkpointed task continues from its checkpoint', async () => {
  const task = await restoreTask('checkpointed', [callFinish()]);
  await task.run();
  expect(task.model.requests[0].initialPrompt).toContain('half.txt');
  expect(await expectTaskToFinish(task, ['app.txt', 'first.txt', 'half.txt'])).toMatchObject({ iterations: 2 });
});

test('a task that is blocked on a question continues with the answer', async () => {
  const task = await restoreTask('question', [callFinish()]);
  task.maintainer.comment(task.pull, 'Use French.');
  await task.runUntilIdle();
  expect(task.model.requests[0].initialPrompt).toMatch(/Which language\?.*Use French\./s);
  await expectTaskToFinish(task, ['app.txt', 'half.txt']);
});

test('a held patch is committed on approval, with no model call', async () => {
  const task = await restoreTask('held-patch', []);
  const { hash } = JSON.parse(task.previousFiles['state.json']).active.work.held;
  task.maintainer.comment(task.pull, '/agent approve');
  await task.runUntilIdle();
  expect(task.github.repo.log(task.pull.head)[0].message).toContain(hash);
  await expectTaskToFinish(task, ['app.txt', 'migrations/001.sql']);
  expect(task.model.requests).toEqual([]);
});

test('a task in review processes only the new review', async () => {
  const task = await restoreTask('in-review');
  task.review('[P1] The greeting has no third line.');
  await task.runUntilIdle();
  task.review('No issues found.');
  await task.runUntilIdle();
  const finished = await expectTaskToFinish(task, ['app.txt', 'change-1.txt', 'first.txt', 'second.txt']);
  expect(finished).toMatchObject({ rounds: 2, iterations: 3 });
});

test('a task that was handed off finishes on its merge', async () => {
  const task = await restoreTask('handed-off', []);
  await expectTaskToFinish(task, ['app.txt', 'first.txt']);
  expect(findAgentComments(task.pull, 'test')).toHaveLength(1);
});

test.each([
  ['question', 'blocked'],
  ['held-patch', 'blocked'],
  ['in-review', 'in-review'],
  ['handed-off', 'awaiting-human'],
])('an idle run leaves the format 1 state of %s unchanged', async (name, state) => {
  const task = await restoreTask(name, []);
  const result = await task.run();
  expect(result).toMatchObject({ code: 0, outputs: { state, step: 'rest' } });
  expect(readStateBranch(task.github)).toEqual(task.previousFiles);
  // The first run may render the progress comment again, because the recording's timestamps are shifted.
  expect(listWriteRequests(result).filter((request) => request !== 'mutation UpdateIssueComment')).toEqual([]);
  expect(listWriteRequests(await task.run())).toEqual([]);
});

test('a corrupt state falls back to an older commit in format 1', async () => {
  const task = await restoreTask('handed-off', []);
  task.maintainer.push('agent-state', { 'state.json': '{"version": 2, "act' });
  await expectTaskToFinish(task, ['app.txt', 'first.txt']);
});
