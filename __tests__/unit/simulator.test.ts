import { expect, test } from '@jest/globals';
import { runSimulation } from '../tools/sim/simulation.js';

const HISTORY_COUNT = 60;

test(`${HISTORY_COUNT} simulated histories violate no invariant`, async () => {
  const violations = [];
  for (let seed = 1; seed <= HISTORY_COUNT; seed++) {
    const { violation } = await runSimulation(seed);
    if (violation) violations.push(`${violation.message} Replay: npm run sim -- --seed ${seed} --runs 1`);
  }
  expect(violations).toEqual([]);
});

test('a seed replays the same history', async () => {
  const [first, second, otherSeed] = [await runSimulation(7), await runSimulation(7), await runSimulation(8)];
  expect(second.trace).toEqual(first.trace);
  expect(otherSeed.trace).not.toEqual(first.trace);
});
