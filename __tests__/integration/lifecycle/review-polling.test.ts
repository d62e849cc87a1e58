import { expect, test } from '@jest/globals';
import { reconcileWithReviewPolling } from '../../../src/lifecycle/review-polling.js';
import { startRun } from '../../../src/lifecycle/start-run.js';
import { findAgentComments } from '../../support/deployment.js';
import { createLifecycleFixture } from '../../support/lifecycle-fixture.js';
import { createTempDirectory } from '../../support/scratch.js';

const CLEAN_REVIEW = 'Copilot reviewed 1 out of 1 changed files in this pull request and generated no comments.';

function runInProcess({ github, env: modelEnv }, sleep) {
  const env = {
    PATH: process.env.PATH,
    HOME: createTempDirectory(),
    RUNNER_TEMP: createTempDirectory(),
    ...github.env,
    ...modelEnv,
  };
  const runInfo = { runUrl: null, workflow: 'agent.yml' };
  return startRun({ env, runInfo, sleep, dryRun: false, cacheDir: createTempDirectory(), onEvent() {} });
}

test("the run that requests Copilot's review acts on it, since the review's own run is held", async () => {
  const deployment = await createLifecycleFixture({ config: { reviewers: ['copilot'] } });
  const { github, file, findPullRequest, run } = deployment;
  const issue = file();
  const delays = [];
  await runInProcess(deployment, async (delayMs) => {
    // Delays before the request wait for CI to register.
    if (findPullRequest(issue).requestedReviewers.length === 0) return;
    delays.push(delayMs);
    if (delays.length === 1) expect((await run({ inputs: { 'dry-run': 'true' } })).outputs.step).toBe('poll');
    if (delays.length === 3)
      github.as('copilot-pull-request-reviewer[bot]').review(findPullRequest(issue), { body: CLEAN_REVIEW });
  });
  expect(delays).toEqual([10_000, 20_000, 40_000]);
  expect(github.events.filter(({ name }) => name === 'pull_request_review')).toMatchObject([{ held: true }]);
  expect(findAgentComments(findPullRequest(issue), 'test')[0].body).toContain('copilot found nothing blocking');
});

test('a request that has no effect is reported at once, with no polling', async () => {
  const deployment = await createLifecycleFixture({
    config: { reviewers: ['copilot'] },
    settings: { copilotAvailable: false },
  });
  const issue = deployment.file();
  await runInProcess(deployment, async (delayMs) => expect(delayMs).toBeLessThan(10_000));
  expect(findAgentComments(deployment.findPullRequest(issue), 'test')[0].body).toContain('did not record it');
});

test.each([
  ['deadline', 1],
  ['cancel', 0],
])('after the %s signal, polling ends with %i new runs', async (signalName, expectedWakeCount) => {
  const controllers = { deadline: new AbortController(), cancel: new AbortController() };
  const snapshot = { task: {}, verdicts: { reviewers: [{ name: 'copilot', state: 'pending' }] } };
  const step = async () => ({
    snapshot,
    decision: { step: 'rest', reason: 'review' },
    restingTasks: [],
    steps: [],
    exitReason: 'waiting',
  });
  let wakeCount = 0;
  const options = {
    forge: { dispatchNextRun: async () => wakeCount++ },
    runInfo: { workflow: 'agent.yml' },
    deadline: controllers.deadline.signal,
    cancel: controllers.cancel.signal,
  };
  const { exitReason } = await reconcileWithReviewPolling(step, options, async () => controllers[signalName].abort());
  expect([exitReason, wakeCount]).toEqual(['yield', expectedWakeCount]);
});

test('a run with work enables a schedule that GitHub disabled, and an idle run makes one request', async () => {
  const deployment = await createLifecycleFixture({ settings: { disabledWorkflows: ['agent-schedule.yml'] } });
  await runInProcess(deployment);
  expect(deployment.github.requests).toHaveLength(1);
  deployment.file();
  await runInProcess(deployment);
  expect(deployment.github.settings.disabledWorkflows).toEqual([]);
});

test('a late summary that names no commit clears a new head only after the second request', async () => {
  const deployment = await createLifecycleFixture({ config: { reviewers: [{ login: 'house[bot]' }] } });
  const { github, file, findPullRequest, maintainer, state } = deployment;
  const issue = file();
  const runOnce = () => runInProcess(deployment, async () => {});
  await runOnce();
  maintainer.push(findPullRequest(issue).branch, { 'more.txt': 'More\n' });
  await runOnce();
  github.as('house[bot]').comment(findPullRequest(issue), 'LGTM');
  expect((await runOnce()).decision).toEqual({ step: 'rest', reason: 'review' });

  const saved = state();
  saved.active.submitted.requestCount = 2;
  maintainer.push('agent-state', { 'state.json': JSON.stringify(saved) });
  expect((await runOnce()).snapshot.verdicts.reviewers).toMatchObject([{ state: 'clean' }]);
});
