import { expect, test } from '@jest/globals';
import { callFinish, callWrite } from '../fakes/model/server.js';
import { findAgentComments } from '../support/deployment.js';
import { createDefaultModelScript, createLifecycleFixture, getPhaseLabel } from '../support/lifecycle-fixture.js';

test('a run canceled by SIGINT saves a checkpoint and dispatches no run, and the next run resumes it', async () => {
  const turns = [
    () => callWrite('half.txt', 'Half\n'),
    () => deployment.current.child.kill('SIGINT') && { hang: true },
    callFinish,
  ];
  const deployment = await createLifecycleFixture({ bundled: true, script: () => turns.shift()() });
  const issue = deployment.file();
  expect(await deployment.runUntilIdle()).toHaveLength(1);
  await deployment.run();
  expect(deployment.github.repo.read(deployment.findPullRequest(issue).head, 'half.txt')).toBe('Half\n');
  deployment.maintainer.merge(deployment.findPullRequest(issue));
  await deployment.runUntilIdle();
  expect(deployment.github.repo.git('for-each-ref', 'refs/agent')).toBe('');
});

test('a killed run gets a recovery notice', async () => {
  const deployment = await createLifecycleFixture({
    bundled: true,
    script: createDefaultModelScript(() => {
      if (deployment.model.requests.length === 1) deployment.current.child.kill('SIGKILL');
    }),
  });
  const issue = deployment.file();
  await deployment.runUntilIdle();
  await deployment.run();
  expect([
    findAgentComments(issue, 'progress')[0].body.match(/The last run stopped/g).length,
    getPhaseLabel(issue),
  ]).toEqual([1, 'agent:awaiting-human']);
});

test('three runs that are each killed after $6 of calls stay within one call of a $10 budget', async () => {
  const deployment = await createLifecycleFixture({
    bundled: true,
    script({ turn }) {
      if (turn === 3) deployment.current.child.kill('SIGKILL');
      return { ...callWrite(`file-${turn}.txt`, 'Text\n'), usage: { input: 0, output: 200_000 } };
    },
  });
  deployment.file();
  for (let runCount = 0; runCount < 3; runCount++) await deployment.run();
  const billedUsd = deployment.model.requests.length * 2;
  const { active, dailySpend } = deployment.state();
  expect(billedUsd).toBeGreaterThanOrEqual(8);
  expect(billedUsd).toBeLessThan(12);
  expect(Math.min(active.work.usage.usd, dailySpend.usd)).toBeGreaterThanOrEqual(billedUsd);
  expect(active.block.kind).toBe('budget');
});
