import { expect, jest, test } from '@jest/globals';
import { parseConfig } from '../../../src/domain/config-parser.js';
import { createWorkState } from '../../../src/domain/work-state.js';
import { recordOutcome } from '../../../src/lifecycle/steps/finish.js';

test("the notice of a skipped task names the refs of the team's work", async () => {
  const work = { ...createWorkState('base'), teamBranches: ['agent/task--worker-api'] };
  const snapshot = {
    task: { issue: 4, generation: 1, work, pendingReplies: [] },
    inbox: { instructions: [], feedback: [] },
  };
  const recorder = { emit() {}, saveUpdate: jest.fn() };
  await recordOutcome({ recorder, config: parseConfig(null) }, snapshot, 'skipped');
  expect(recorder.saveUpdate.mock.calls[0][0].notices[0].lines).toContainEqual(
    expect.stringContaining('refs/agent/4-1/*'),
  );
});
