import { expect, test } from '@jest/globals';
import { runWithKills } from '../tools/crash/kills.js';

// `npm run crash` kills at every write. This test covers the writes whose effect the stored state does not record yet.
test("the demo's backlog survives a kill after each kind of effect", async () => {
  const pendingKillPatterns = [
    /git push .*#1/,
    /git push .*#2/,
    /pulls/i,
    /:progress #1/,
    /ReadyForReview/i,
    /dispatches/,
    /:reply/,
    /:test/,
    /Conclude/,
  ];
  const failedChecks = await runWithKills((point) => {
    const index = pendingKillPatterns.findIndex((pattern) => point.startsWith('after') && pattern.test(point));
    return index >= 0 && pendingKillPatterns.splice(index, 1);
  });
  expect({ failedChecks, notKilled: pendingKillPatterns }).toEqual({ failedChecks: [], notKilled: [] });
});
