import { expect, test } from '@jest/globals';
import { BudgetExhaustedError, openMeter } from '../../../src/domain/meter.js';
import { NO_SPEND } from '../../../src/domain/usage.js';

const toSpend = (usd) => ({ usd, unpricedTokens: 0 });

function createMeter(overrides = {}) {
  const ceilings = [];
  const meter = openMeter({
    spent: NO_SPEND,
    limit: { usd: 10, unpricedTokens: 1000 },
    increment: { usd: 2, unpricedTokens: 200 },
    ceiling: toSpend(2),
    saveCeiling: async (ceiling) => void ceilings.push(ceiling),
    ...overrides,
  });
  return { meter, ceilings };
}

/** Calls `onCall` for each admitted call, until the meter rejects one. */
async function exhaustMeter(meter, cost, onCall = () => {}) {
  const callForever = async () => {
    for (;;) {
      const settle = await meter.reserveCall(cost);
      await onCall();
      await settle(cost);
    }
  };
  await expect(callForever()).rejects.toBeInstanceOf(BudgetExhaustedError);
}

test('forty calls take four writes, and the saved ceiling always covers the billed cost', async () => {
  const { meter, ceilings } = createMeter();
  let billedUsd = 0;
  await exhaustMeter(meter, toSpend(0.25), () => {
    billedUsd += 0.25;
    expect(ceilings.at(-1)?.usd ?? 2).toBeGreaterThanOrEqual(billedUsd);
  });
  expect([billedUsd, ceilings]).toEqual([10, [4.25, 6.5, 8.75, 10].map(toSpend)]);
});

test.each([
  [toSpend(3), toSpend(12)],
  [
    { usd: 0, unpricedTokens: 300 },
    { usd: 0, unpricedTokens: 1200 },
  ],
])('eight parallel workers at %j per call exceed the limit by less than one call', async (cost, expected) => {
  const { meter } = createMeter();
  await Promise.all(Array.from({ length: 8 }, () => exhaustMeter(meter, cost)));
  expect(meter.close()).toEqual(expected);
});

test('no call is admitted on a ceiling that failed to save', async () => {
  const error = new Error('503');
  const { meter } = createMeter({ saveCeiling: () => Promise.reject(error) });
  await expect(meter.reserveCall(toSpend(3))).rejects.toBe(error);
  await expect(meter.reserveCall(toSpend(3))).rejects.toBe(error);
  expect(meter.close()).toEqual(NO_SPEND);
});

test('a call that costs more than its estimate is saved at once, and raises later estimates', async () => {
  const { meter, ceilings } = createMeter();
  await (await meter.reserveCall(toSpend(1)))(toSpend(4));
  expect(ceilings).toEqual([toSpend(6)]);
  await meter.reserveCall(toSpend(1));
  expect(meter.close()).toEqual(toSpend(8));
  await expect(meter.reserveCall(NO_SPEND)).rejects.toBeInstanceOf(BudgetExhaustedError);
});
