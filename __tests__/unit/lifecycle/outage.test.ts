import { expect, test } from '@jest/globals';
import { InputError, SetupError, TransientError } from '../../../src/domain/errors.js';
import { StateConflictError } from '../../../src/forge/forge.js';
import { OUTAGE_FIX } from '../../../src/lifecycle/outage.js';
import { RemoteChangedError } from '../../../src/lifecycle/repository/types.js';
import { createScenario, overrideBuild, rejectWith } from '../../tools/sim/scenario.js';

const OUTAGE = new TransientError('503');
const failBuild = (error) => () => overrideBuild(rejectWith(error));

test.each([
  ['the model', failBuild(OUTAGE)],
  ['a push', () => ({ repository: { createBranch: rejectWith(OUTAGE) } })],
  ['the forge', () => ({ forge: { updatePullRequest: rejectWith(OUTAGE) } })],
])('an outage of %s gets one notice, two dispatches and no block', async (_, overrides) => {
  const { serverState, startRun, getTask, findNotices } = createScenario();
  const dispatchCounts = [];
  for (let runCount = 0; runCount < 40; runCount++) {
    await startRun(overrides);
    dispatchCounts.push(serverState.dispatchCount);
    serverState.advanceClock(600);
  }
  expect(dispatchCounts).toEqual([1, 1, ...Array(38).fill(0)]);
  expect(getTask()).toMatchObject({ block: null, outage: { failureCount: 12 } });
  serverState.advanceClock(3600);
  expect((await startRun()).decision.reason).toBe('awaiting_human');
  expect([findNotices('outage').length, getTask().outage, getTask().runCount]).toEqual([1, null, 1]);
});

test('retryAfterMs defers the retry, unless a maintainer posts /agent retry', async () => {
  const { serverState, startRun, postComment } = createScenario();
  await startRun(failBuild(new TransientError('429', 600_000)));
  expect(serverState.dispatchCount).toBe(0);
  expect(await startRun()).toMatchObject({ steps: [], decision: { reason: 'outage' } });
  postComment('/agent retry');
  expect((await startRun()).decision.reason).toBe('awaiting_human');
});

test('an outage that lasts for a day ends in a block with a fix', async () => {
  const { serverState, startRun, getTask, findNotices } = createScenario();
  for (let hours = 0; hours <= 24; hours += 2) {
    expect(findNotices('blocked')).toEqual([]);
    await startRun(failBuild(OUTAGE));
    serverState.advanceClock(7200);
  }
  expect([getTask().block.fix, findNotices('blocked').length]).toEqual([OUTAGE_FIX, 1]);
});

test.each([
  ['open', () => ({ repository: { createBranch: rejectWith(new RemoteChangedError('cannot lock ref')) } })],
  ['build', failBuild(new RemoteChangedError('cannot lock ref'))],
])('a RemoteChangedError in %s without a moved branch blocks after three attempts', async (step, overrides) => {
  const { startRun, getTask } = createScenario();
  const { steps } = await startRun(overrides);
  expect(steps.filter((executedStep) => executedStep === step)).toHaveLength(3);
  expect(getTask().block).toMatchObject({ kind: 'failures', message: expect.stringContaining('cannot lock ref') });
});

test('four consecutive races do not increment attempts', async () => {
  const { maintainer, startRun, getTask } = createScenario();
  let raceCount = 0;
  await startRun((kill) =>
    overrideBuild(async (_, { branch }) => {
      if (++raceCount > 4) await kill();
      maintainer.push(branch, {});
      throw new RemoteChangedError('The branch moved.');
    }),
  );
  expect([raceCount, getTask().attempts.build]).toEqual([5, 1]);
});

test.each([
  [
    'a conflict that no run caused',
    { forge: { writeState: rejectWith(new StateConflictError()) } },
    'no other run updated it',
  ],
  ['an outage of state writes', { forge: { writeState: rejectWith(OUTAGE) } }, 'No reply is needed'],
  ['an unknown error', { forge: { listPullRequests: rejectWith(new Error('418')) } }, 'doctor'],
  [
    'a missing model key',
    {
      repository: {
        assertModelConfigured() {
          throw new InputError('No model key is set.');
        },
      },
    },
    'No model key is set.',
  ],
])('%s before the task starts is explained once on the issue', async (_, overrides, expectedText) => {
  const { startRun, findNotices } = createScenario();
  await startRun(() => overrides);
  await startRun(() => overrides);
  expect(findNotices('stopped').map(({ body }) => body)).toEqual([expect.stringContaining(expectedText)]);
  expect((await startRun()).decision.reason).toBe('awaiting_human');
});

test('a command that fails permanently gets the fix as its reply, and later commands still run', async () => {
  const { serverState, startRun, postComment, findNotices } = createScenario();
  await startRun();
  postComment('/agent pause');
  postComment('/agent skip');
  await startRun(() => ({ forge: { ensureLabels: rejectWith(new SetupError('403.', 'Grant the permission.')) } }));
  expect(findNotices('reply')[0].body).toContain('Grant the permission.');
  expect(serverState.readState().finished).toMatchObject([{ outcome: 'skipped' }]);
});

test('an abandoned cleanup is reported', async () => {
  const { serverState, startRun, findNotices } = createScenario();
  await startRun();
  serverState.mergePull(serverState.pulls[0]);
  const forge = { setProjectStatus: rejectWith(new SetupError('403.', 'Grant the permission.')) };
  for (let runCount = 0; runCount < 3; runCount++) await startRun(() => ({ forge }));
  expect(serverState.readState().active).toBeNull();
  expect(findNotices('stopped').map(({ body }) => body)).toEqual([expect.stringContaining('Grant the permission.')]);
});
