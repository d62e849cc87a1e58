import { expect, test } from '@jest/globals';
import { TransientError } from '../../../src/domain/errors.js';
import { flushChatOutbox } from '../../../src/lifecycle/publish/chat-outbox.js';
import { EMPTY_STATE } from '../../../src/lifecycle/state/schema.js';
import { startSlack } from '../../fakes/slack.js';
import { registerCleanup } from '../../support/cleanup.js';
import { createLifecycleFixture } from '../../support/lifecycle-fixture.js';

test('later runs send the notices of a Slack outage once and in order, also after the task has ended', async () => {
  const slack = registerCleanup(await startSlack());
  slack.faults.push(...Array(50).fill({ status: 429, body: 'rate_limited', headers: { 'retry-after': '600' } }));
  const deployment = await createLifecycleFixture({ env: slack.env });
  const issue = deployment.file();
  await deployment.runUntilIdle();
  deployment.maintainer.merge(deployment.findPullRequest(issue));
  await deployment.runUntilIdle();
  expect(slack.messages).toEqual([]);

  slack.faults.length = 0;
  await deployment.run();
  const idleRun = await deployment.run();
  const headlines = slack.messages.map(({ text }) => /Started|Please test|Merged/.exec(text)?.[0]).filter(Boolean);
  expect(headlines).toEqual(['Started', 'Please test', 'Merged']);
  expect(idleRun.requests).toHaveLength(1);
});

function createOutbox(error) {
  const outbox = { nowMs: 0, writeCount: 0, larkKeys: [] };
  const stateStore = {
    state: EMPTY_STATE,
    async write(state) {
      stateStore.state = state;
      outbox.writeCount++;
    },
  };
  const channels = [
    { name: 'slack', send: () => Promise.reject(error) },
    { name: 'lark', send: async ({ key }) => outbox.larkKeys.push(key) },
  ];
  const options = { stateStore, channels, clock: () => new Date(outbox.nowMs), warn() {} };
  return Object.assign(outbox, { stateStore, flush: (notice) => flushChatOutbox(options, notice) });
}

test('a retry writes nothing, repeats nothing on another channel, and ends after 24 hours', async () => {
  const outbox = createOutbox(new TransientError('503'));
  await outbox.flush({ key: 'a' });
  await outbox.flush();
  expect([outbox.writeCount, outbox.larkKeys, outbox.stateStore.state.chatOutbox.length]).toEqual([1, ['a'], 1]);
  outbox.nowMs = 24 * 3_600_000;
  await outbox.flush();
  expect(outbox.stateStore.state.chatOutbox).toEqual([]);
});

test('a permanent failure is not queued', async () => {
  const outbox = createOutbox(new Error('no_service'));
  await outbox.flush({ key: 'a' });
  expect(outbox.writeCount).toBe(0);
});
