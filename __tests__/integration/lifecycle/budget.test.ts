import { describe, expect, test } from '@jest/globals';
import { BudgetExhaustedError } from '../../../src/domain/meter.js';
import { createTaskFixture } from '../../support/lifecycle-fixture.js';
import { createScenario, overrideBuild } from '../../tools/sim/scenario.js';

const CALL_COST = { usd: 0.5, unpricedTokens: 0 };
const DAY_SECONDS = 86_400;
const BUDGETS = [
  ['budget', { task_usd: 2 }],
  ['daily_budget', { daily_usd: 2 }],
];

/** A model that never finishes. `onCall` runs after each call is billed and before its reply. */
function createSpendingScenario(budget) {
  const scenario = Object.assign(createScenario({ budget }), { billedUsd: 0 });
  scenario.spend = (onCall = () => {}) =>
    scenario.startRun((kill) =>
      overrideBuild(async (work, { meter }) => {
        try {
          for (let callCount = 1; ; callCount++) {
            const settle = await meter.reserveCall(CALL_COST);
            scenario.billedUsd += CALL_COST.usd;
            await onCall(callCount, kill);
            await settle(CALL_COST);
          }
        } catch (error) {
          if (!(error instanceof BudgetExhaustedError)) throw error;
          return { work, outcome: { kind: 'suspended', reason: 'budget', progressed: true } };
        }
      }),
    );
  return scenario;
}

const killAtCall = (number) => (callCount, kill) => callCount === number && kill();

describe.each(BUDGETS)('an exhausted %s', (kind, budget) => {
  test.each([
    ['a plain comment', ({ postComment }) => postComment('let us discuss tomorrow')],
    ['/agent replan', ({ postComment }) => postComment('/agent replan')],
    ['/agent sync', ({ postComment }) => postComment('/agent sync')],
    ['/agent approve', ({ postComment }) => postComment('/agent approve')],
    ['an issue edit', ({ issue }) => Object.assign(issue, { body: 'Do more.' })],
    ['a new label', ({ maintainer, issue }) => maintainer.label(issue, 'agent-ready')],
  ])('is not renewed by %s', async (_, action) => {
    const scenario = createSpendingScenario(budget);
    await scenario.spend();
    action(scenario);
    await scenario.spend();
    expect([scenario.billedUsd, scenario.serverState.readState().dailySpend.usd]).toEqual([2, 2]);
    expect([scenario.getTask().block.kind, scenario.findNotices('blocked').length]).toEqual([kind, 1]);
  });

  test('is not renewed by a retry that was written before the block', async () => {
    const scenario = createSpendingScenario(budget);
    await scenario.spend((callCount) => callCount === 1 && scenario.postComment('/agent retry'));
    expect([scenario.billedUsd, scenario.getTask().block.kind]).toEqual([2, kind]);
  });

  test('is renewed once by /agent retry, and the recorded spend stays', async () => {
    const scenario = createSpendingScenario(budget);
    await scenario.spend();
    scenario.postComment('/agent retry');
    scenario.postComment('/agent retry');
    await scenario.spend();
    expect([
      scenario.billedUsd,
      scenario.serverState.readState().dailySpend.usd,
      scenario.getTask().work.usage.usd,
    ]).toEqual([4, 4, 4]);
  });

  test('is cleared by a raised budget, and a comment made meanwhile is then read', async () => {
    const scenario = createSpendingScenario(budget);
    await scenario.spend();
    scenario.postComment('Change the name');
    await scenario.spend();
    Object.assign(scenario.serverState.config.budget, { task_usd: 20, daily_usd: 20 });
    await scenario.startRun();
    expect(scenario.getTask()).toMatchObject({
      block: null,
      work: {
        stories: [
          { title: 'Change the name', done: true },
          { source: 'plan', done: true },
        ],
      },
    });
  });

  test.each([1, 2, 3])('holds when every run is killed during call %i', async (callNumber) => {
    const scenario = createSpendingScenario(budget);
    for (let runCount = 0; runCount < 6; runCount++) {
      await scenario.spend(killAtCall(callNumber));
      if (scenario.getTask().block) scenario.postComment('Go on.');
    }
    expect(scenario.billedUsd).toBeLessThanOrEqual(2);
    expect(scenario.getTask().work.usage.usd).toBeGreaterThanOrEqual(scenario.billedUsd);
  });

  test('holds when a second run takes over from one that is still calling the model', async () => {
    const scenario = createSpendingScenario(budget);
    const { exitReason } = await scenario.spend((callCount) => callCount === 2 && scenario.spend());
    expect(exitReason).toBe('state_conflict');
    expect(scenario.billedUsd).toBeLessThanOrEqual(2);
  });
});

test('skipping and relabeling does not renew the daily budget, and a new day does', async () => {
  const scenario = createSpendingScenario({ daily_usd: 2 });
  await scenario.spend();
  scenario.postComment('/agent skip');
  await scenario.spend();
  scenario.maintainer.label(scenario.issue, 'agent-ready');
  await scenario.spend();
  expect([scenario.getTask().generation, scenario.billedUsd]).toEqual([2, 2]);
  scenario.serverState.advanceClock(DAY_SECONDS);
  await scenario.spend();
  expect(scenario.billedUsd).toBe(4);
});

test('a reservation made before midnight and spent after it counts against the new day', async () => {
  const scenario = createSpendingScenario({ daily_usd: 2 });
  await scenario.spend((callCount, kill) =>
    callCount === 1 ? scenario.serverState.advanceClock(DAY_SECONDS) : kill(),
  );
  await scenario.spend();
  expect(scenario.billedUsd).toBeLessThanOrEqual(2.5);
});

test('a step that fails without saving records its actual spend, not its reservation', async () => {
  const scenario = createSpendingScenario({});
  await scenario.startRun(() =>
    overrideBuild(async (_, { meter }) => {
      await (await meter.reserveCall(CALL_COST))(CALL_COST);
      throw new Error('The save failed.');
    }),
  );
  expect(scenario.getTask()).toMatchObject({ spendCeiling: null, work: { usage: { usd: 0.5 } } });
});

test('a short task needs no write for its reservation', async () => {
  const { github } = await createTaskFixture();
  expect(github.repo.git('log', '--format=%s', 'agent-state')).toMatch(/^(?!.*Reserve spend).*Claim build/s);
});
