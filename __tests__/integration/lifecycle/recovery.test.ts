import { expect, test } from '@jest/globals';
import { callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import { findAgentComments } from '../../support/deployment.js';
import {
  createDefaultModelScript,
  createLifecycleFixture,
  createTaskFixture,
  getPhaseLabel,
  listWriteRequests,
} from '../../support/lifecycle-fixture.js';

test('a model outage gets one notice and ends without a reply', async () => {
  let isModelDown = true;
  const { issue, runs, run, state } = await createTaskFixture({
    script: createDefaultModelScript(() => (isModelDown ? { error: 'overloaded' } : undefined)),
  });
  expect([runs.map(({ code }) => code), getPhaseLabel(issue)]).toEqual([[0, 0, 0], 'agent:implementing']);
  expect(state().active).toMatchObject({ block: null, runCount: 0, outage: { failureCount: 3 } });
  expect((await run({ inputs: { 'dry-run': 'true' } })).outputs.step).toBe('build');
  isModelDown = false;
  await run();
  expect([getPhaseLabel(issue), findAgentComments(issue, 'outage').length]).toEqual(['agent:awaiting-human', 1]);
});

test('the third failure of a step blocks, naming the error', async () => {
  const { github, file, runUntilIdle } = await createLifecycleFixture();
  const issue = file();
  github.fail('before', /git push/, { status: 400, body: 'Broken' }, 99);
  expect((await runUntilIdle()).map(({ code }) => code)).toEqual([1, 1, 0]);
  expect(findAgentComments(issue, 'blocked')[0].body).toMatch(/failed 3 times.*git push failed/);
});

test('a run that reaches run_minutes saves its work and starts the next run', async () => {
  const deployment = await createLifecycleFixture({
    script: [combineCalls(callWrite('half.txt', 'Half\n'), callTool('bash', { command: 'sleep 60' })), callFinish()],
  });
  const issue = deployment.file();
  deployment.github.takeEvents();
  const first = await deployment.run({ inputs: { settings: 'run_minutes: 0.15' } });
  expect(first).toMatchObject({ code: 0, outputs: { state: 'implementing' } });
  await deployment.runUntilIdle();
  expect(deployment.github.repo.read(deployment.findPullRequest(issue).head, 'half.txt')).toBe('Half\n');
});

test('two runs at once leave one pull request and one progress comment', async () => {
  const { file, run, github, runUntilIdle } = await createLifecycleFixture();
  const issue = file();
  const runs = await Promise.all([run(), run()]);
  await runUntilIdle();
  expect(runs.map(({ code }) => code)).toEqual([0, 0]);
  expect([github.pulls().length, findAgentComments(issue, 'progress').length, getPhaseLabel(issue)]).toEqual([
    1,
    1,
    'agent:awaiting-human',
  ]);
});

test('a deleted progress comment is recreated, and a deleted state branch is rebuilt', async () => {
  const { issue, pull, maintainer, github, run, state } = await createTaskFixture();
  maintainer.comment(pull, '/agent status');
  await run();
  maintainer.deleteComment(findAgentComments(issue, 'progress')[0]);
  maintainer.deleteBranch('agent-state');
  await run();
  expect(state().active).toMatchObject({ issue: 1, generation: 1, handoffHead: pull.head });
  expect([
    github.pulls().length,
    findAgentComments(issue, 'progress').length,
    findAgentComments(issue, 'progress')[0].body.match(/no record of this task/g).length,
  ]).toEqual([1, 1, 1]);
});

test('a corrupt state falls back to its last valid commit, and a newer format stops the run with no write', async () => {
  const { maintainer, run, state } = await createTaskFixture();
  const validState = state();
  maintainer.push('agent-state', { 'state.json': '{"version": 1, "act' });
  expect((await run()).outputs).toMatchObject({ state: 'awaiting-human', step: 'rest' });
  maintainer.push('agent-state', { 'state.json': JSON.stringify({ ...validState, version: validState.version + 1 }) });
  const stopped = await run();
  expect(stopped).toMatchObject({ code: 1, summary: expect.stringContaining('newer release') });
  expect(listWriteRequests(stopped)).toEqual([]);
});

test('where Actions may not open pull requests, the issue gets the fix before anything is spent', async () => {
  const { issue, github, model, maintainer, runUntilIdle } = await createTaskFixture({
    settings: { actionsMayOpenPulls: false },
  });
  expect(findAgentComments(issue, 'blocked')[0].body).toMatch(
    /Allow GitHub Actions to create and approve pull requests.*compare/s,
  );
  expect(model.requests).toEqual([]);
  github.settings.actionsMayOpenPulls = true;
  maintainer.comment(issue, '/agent retry');
  await runUntilIdle();
  expect(getPhaseLabel(issue)).toBe('agent:awaiting-human');
});

test('a workflow file that the token may not push is stored as a patch, with the fix', async () => {
  const { github, file, runUntilIdle } = await createLifecycleFixture({
    script: () => combineCalls(callWrite('.github/workflows/ci.yml', 'on: push\n'), callFinish()),
  });
  const issue = file('Add CI', '## Goal\nAdd CI.\n\n## Allowed changes\n- .github/workflows/ci.yml');
  await runUntilIdle();
  expect(findAgentComments(issue, 'blocked')[0].body).toMatch(/workflow/i);
  expect(github.repo.read('agent-state', 'tasks/1-1/held.patch')).toContain('+on: push');
});

test('a token that cannot start the next run gets its fix on the issue, once', async () => {
  const { github, file, run } = await createLifecycleFixture({ permissions: { actions: 'read' } });
  const issue = file();
  github.fail('before', /git push/, { status: 400, body: 'Broken' }, 99);
  expect([(await run()).code, (await run()).code]).toEqual([1, 1]);
  expect(findAgentComments(issue, 'stopped').map(({ body }) => body)).toEqual([
    expect.stringContaining('actions: write'),
  ]);
});

test('a notice that fails to post is retried by the same run', async () => {
  const deployment = await createLifecycleFixture({
    script: createDefaultModelScript(
      () => void deployment.github.fail('before', /^POST .*\/comments$/, { status: 502 }),
    ),
  });
  const issue = deployment.file();
  const [run] = await deployment.runUntilIdle();
  expect(run.stdout).toContain('Could not publish a comment');
  expect(findAgentComments(deployment.findPullRequest(issue), 'test')).toHaveLength(1);
});

test('a token that cannot read checks does the task, reports that, and leaves the merge to a maintainer', async () => {
  const { pull, maintainer, runUntilIdle } = await createTaskFixture({
    permissions: { checks: 'none' },
    private: true,
    config: { auto_merge: true },
  });
  maintainer.approve(pull);
  await runUntilIdle();
  expect([findAgentComments(pull, 'test')[0].body, pull.state]).toEqual([
    expect.stringContaining('checks: read'),
    'open',
  ]);
});
