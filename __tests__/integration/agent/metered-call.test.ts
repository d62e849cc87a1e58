import { expect, test } from '@jest/globals';
import { openVolatileMeter } from '../../../src/domain/meter.js';
import { createAgentFixture } from '../../support/agent-fixture.js';

test.each(['dropped', 'truncated'])('a %s reply that spends the budget is not retried', async (error) => {
  const meter = openVolatileMeter({ usd: 1e-6, unpricedTokens: 1 });
  const { run, requests, getEvents } = await createAgentFixture(() => ({ text: 'Some text', error }));
  expect(await run({ meter })).toMatchObject({ kind: 'stopped', reason: 'budget' });
  expect([requests.length, meter.close().usd]).toEqual([1, getEvents('llm_call')[0].usage.usd]);
});

test('a call that is aborted in flight is charged', async () => {
  const meter = openVolatileMeter({ usd: 10, unpricedTokens: 1 });
  const controller = new AbortController();
  const { run, getEvents } = await createAgentFixture(() => {
    controller.abort();
    return { hang: true };
  });
  expect(await run({ meter, signal: controller.signal })).toMatchObject({ reason: 'aborted' });
  expect(meter.close().usd).toBeGreaterThan(0);
  expect(getEvents('llm_call')).toHaveLength(1);
});
