import { expect, test } from '@jest/globals';
import { callFinish, callWrite } from '../../fakes/model/server.js';
import { createLocalRunFixture, DOUBLE, expectStatus, SETTINGS } from '../../support/local-run-fixture.js';
import { writeFiles } from '../../support/scratch.js';

test('--answer renews no budget, and reaches the model after a plain resume', async () => {
  const task = await createLocalRunFixture([
    { ...callWrite('lib.mjs', DOUBLE), usage: { output: 1_000_000 } },
    callFinish(),
  ]);
  await task.run();
  const answered = await task.resume('--answer', 'Keep the name.');
  expect([answered.json.block.kind, task.model.requests.length]).toEqual(['budget', 1]);
  expectStatus(await task.resume(), 'passed');
  expect(task.model.requests[1].initialPrompt).toContain('Keep the name.');
});

test('a resume after task_usd was raised stops at the new total', async () => {
  const task = await createLocalRunFixture(({ turn }) => ({
    ...callWrite(`file-${turn}.txt`, 'Text\n'),
    usage: { input: 0, output: 500_000 },
  }));
  expect((await task.run()).json.usage.usd).toBeCloseTo(10, 1);
  writeFiles(task.repo, { '.github/agent.yml': JSON.stringify({ ...SETTINGS, budget: { task_usd: 15 } }) });
  const { block, usage } = (await task.resume()).json;
  expect([block.kind, usage.usd]).toEqual(['budget', expect.closeTo(15, 1)]);
});
