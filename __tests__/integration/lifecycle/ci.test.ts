import { expect, test } from '@jest/globals';
import { findAgentComments } from '../../support/deployment.js';
import { createTaskFixture } from '../../support/lifecycle-fixture.js';

const files = {
  '.github/workflows/ci.yml': 'name: CI\non: [push, workflow_dispatch]\njobs: {test: {steps: [{run: make}]}}\n',
};

test('CI that GITHUB_TOKEN did not start opens the hand-off and holds auto-merge until it passes', async () => {
  const { pull, github, maintainer, runUntilIdle } = await createTaskFixture({
    files,
    config: { auto_merge: true },
    settings: { requiredChecks: ['test'] },
  });
  expect(findAgentComments(pull, 'test')[0].body).toMatch(
    /CI did not run.*GITHUB.*gh workflow run ci.yml.*The gates pass/s,
  );
  maintainer.approve(pull);
  await runUntilIdle();
  expect([pull.state, findAgentComments(pull, 'test').length]).toEqual(['open', 1]);

  github.ci.setCheck(pull.head, { name: 'test', state: 'passed', event: 'push' });
  await runUntilIdle();
  expect([pull.state, findAgentComments(pull, 'suppressed')[0].body]).toEqual([
    'merged',
    expect.stringContaining('ci.yml'),
  ]);
});

test('a dispatched run is reported if it is canceled, and only its failed job becomes a story', async () => {
  const { pull, github, maintainer, runUntilIdle, state } = await createTaskFixture({
    files,
    config: { auto_merge: true, dispatch_workflows: ['ci.yml'] },
  });
  expect(findAgentComments(pull, 'test')[0].body).not.toContain('CI did not run');
  const reportCheck = (name, result) =>
    github.ci.setCheck(pull.head, { name, state: result, event: 'workflow_dispatch' });
  maintainer.approve(pull);
  reportCheck('test (20)', 'cancelled');
  await runUntilIdle();
  expect([pull.state, findAgentComments(pull, 'test')[1].body]).toEqual(['open', expect.stringContaining('cancelled')]);

  reportCheck('test (22)', 'failed');
  await runUntilIdle();
  const stories = state().active.work.stories.filter(({ source }) => source === 'ci');
  expect(stories.map(({ title }) => title)).toEqual([expect.stringContaining('test (22)')]);
});

test('an external check on the base commit holds auto-merge until the head has it', async () => {
  const { pull, github, maintainer, runUntilIdle, run } = await createTaskFixture({ config: { auto_merge: true } });
  github.ci.setCommitStatus(github.repo.head(), { name: 'jenkins', state: 'passed' });
  maintainer.approve(pull);
  await runUntilIdle();
  expect([pull.state, findAgentComments(pull, 'test').at(-1).body]).toEqual([
    'open',
    expect.stringContaining('jenkins'),
  ]);
  github.ci.setCommitStatus(pull.head, { name: 'jenkins', state: 'passed' });
  await run();
  expect(pull.state).toBe('merged');
});

test('a failed DCO check names the sign-off setting and starts no fix round', async () => {
  const { pull, github, runUntilIdle, state } = await createTaskFixture();
  github.ci.setCheck(pull.head, { name: 'DCO', state: 'failed' });
  await runUntilIdle();
  expect(state().active).toMatchObject({ block: { fix: expect.stringContaining('sign_off') }, rounds: { ci: 0 } });
});
