import { expect, test } from '@jest/globals';
import { callTool } from '../../fakes/model/server.js';
import { createCliFixture } from '../../support/cli-fixture.js';
import { createDefaultModelScript } from '../../support/lifecycle-fixture.js';

const formatStatus = ({ json }) => `${json.sessionStatus}/${json.sessionStatusReason}`;

test('follows a task from the queue through review and feedback to the merge', async () => {
  const { runCommand, startWait, file, run, github, maintainer, findPullRequest } = await createCliFixture();
  expect((await runCommand(['status', '--json'])).json).toMatchObject({
    isRunning: false,
    sessionStatus: 'idle',
    sessionStatusReason: 'session_not_running',
  });

  const issue = file();
  const dueStatus = await runCommand(['status', '--json']);
  expect(dueStatus.json).toMatchObject({ id: 1, isRunning: true, thinking: false, sessionStatusReason: 'step_due' });
  expect(dueStatus.requests.length).toBeLessThanOrEqual(3);

  // The reviewer is an input of the Action, which the CLI cannot see.
  const inputs = { reviewers: 'reviewer.yml' };
  const firstWait = startWait('1');
  await firstWait.waitForPolls();
  await run({ inputs });
  await firstWait.waitForPolls();
  expect(firstWait.hasEnded()).toBe(false);
  const pull = findPullRequest(issue);
  const inReview = await runCommand(['status', String(pull.number), '--json']);
  expect([inReview.json.id, formatStatus(inReview)]).toEqual([1, 'waiting/review']);
  expect(inReview.requests.length).toBeLessThanOrEqual(3);

  const body = `No issues found.\n\nReviewed commit: ${pull.head} <!-- reviewer.yml -->`;
  github.as('github-actions[bot]').review(pull, { body, commit: pull.head });
  await firstWait.waitForPolls();
  expect(firstWait.hasEnded()).toBe(false);
  await run({ inputs });
  expect(await firstWait.done).toMatchObject({ code: 0, json: { sessionStatusReason: 'handed_off', isRunning: true } });
  expect((await firstWait.done).stderr).toContain('#1 waiting: Waiting for the review.');

  expect((await runCommand(['send', '#1', '-'], {}, 'Why this order?\n')).code).toBe(0);
  const secondWait = startWait();
  await secondWait.waitForPolls();
  expect(secondWait.hasEnded()).toBe(false);
  await run({ inputs });
  expect((await secondWait.done).code).toBe(0);
  const captured = await runCommand(['capture', `${github.url}/acme/widgets/issues/1`, '--json']);
  expect(captured.json).toMatchObject({ sessionStatus: 'ready', sessionStatusReason: 'handed_off' });
  expect(captured.json.content).toContain('It keeps the order stable.');
  expect(captured.json.content).not.toContain('<!--');

  maintainer.merge(pull);
  await run({ inputs });
  const merged = await runCommand(['wait', String(pull.number), '--json']);
  expect([merged.code, merged.json.id, formatStatus(merged)]).toEqual([0, 1, 'ready/merged']);
  expect((await runCommand(['capture', '1'])).stdout).toContain('Add a greeting');
  expect(await runCommand(['send', '1', 'More'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no task'),
  });
});

test('prints a question, exits 10, and continues after the answer', async () => {
  let statusDuringRun;
  const script = createDefaultModelScript(async () => {
    if (statusDuringRun) return undefined;
    statusDuringRun = await fixture.runCommand(['status', '--json']);
    return callTool('plan', { question: 'Which \u001b[31mlanguage?' });
  });
  const fixture = await createCliFixture({ script });
  const { runCommand, startWait, file, runUntilIdle, createToken, github } = fixture;
  const issue = file();
  await runUntilIdle();
  expect(statusDuringRun.json).toMatchObject({ thinking: true, sessionStatus: 'running' });

  const questionResult = await runCommand(['wait']);
  expect(questionResult.code).toBe(10);
  expect(questionResult.stdout).toMatch(/Which .*language\?[\s\S]*agent-action send 1 "YOUR ANSWER"/);
  expect(questionResult.stdout).not.toContain('\u001b');
  github.outsider.comment(issue, 'Latin');
  const blocked = await runCommand(['status', '--json']);
  expect(blocked.json).toMatchObject({
    isPromptWaiting: true,
    sessionStatus: 'waiting',
    promptData: { kind: 'question' },
  });
  expect(blocked.requests).toHaveLength(3);

  const rejectedSend = await runCommand(['send', 'Latin'], { GITHUB_TOKEN: createToken('triager') });
  expect([rejectedSend.code, rejectedSend.stderr]).toEqual([1, expect.stringContaining('write access')]);
  expect((await runCommand(['send', `Use ${fixture.userEnv.GITHUB_TOKEN}`])).code).toBe(2);
  await runCommand(['send', 'In', 'French']);
  const answeredWait = startWait();
  await answeredWait.waitForPolls();
  expect(answeredWait.hasEnded()).toBe(false);
  await runUntilIdle();
  expect((await answeredWait.done).code).toBe(0);

  await runCommand(['send', '/agent skip']);
  const skippedWait = startWait('1');
  await runUntilIdle();
  expect(await skippedWait.done).toMatchObject({
    code: 1,
    json: { outcome: 'skipped', sessionStatusReason: 'abandoned' },
  });
});

test('lists the queue in order, and waits for an issue in it', async () => {
  const { runCommand, startWait, file, runUntilIdle, github, maintainer, findPullRequest } = await createCliFixture();
  const firstIssue = file('First');
  await runUntilIdle();
  const paused = file('Paused');
  maintainer.label(paused, 'agent-paused');
  const unauthorizedIssue = github.outsider.openIssue({ title: 'Unauthorized' });
  github.as('triager').label(unauthorizedIssue, 'agent-ready');
  const nextIssue = file('Next');

  const { stdout } = await runCommand(['ls']);
  expect(stdout.split('\n').map((line) => line.split(/ {2,}/))).toEqual([
    ['ID', 'NAME', 'STATUS', 'AGENT', 'DETAIL'],
    ['#1', 'First', 'handed_off', 'github-actions[bot]', 'Waiting for a person to test and merge.'],
    ['#3', 'Paused', 'waiting', '-', 'Passed over: it has the agent-paused label.'],
    ['#4', 'Unauthorized', 'waiting', '-', 'Passed over: agent-ready was applied by someone without write access.'],
    ['#5', 'Next', 'waiting', '-', 'Queued behind #1.'],
    [''],
  ]);
  expect((await runCommand(['status', '5'])).requests).toHaveLength(3);
  expect((await runCommand(['send', '5', '/agent retry'])).code).toBe(2);

  const [queuedWait, droppedWait] = [startWait('5'), startWait('3')];
  await Promise.all([queuedWait.waitForPolls(), droppedWait.waitForPolls()]);
  expect([queuedWait.hasEnded(), droppedWait.hasEnded()]).toEqual([false, false]);
  maintainer.close(paused);
  expect((await droppedWait.done).code).toBe(1);
  maintainer.merge(findPullRequest(firstIssue));
  await runUntilIdle();
  expect(await queuedWait.done).toMatchObject({
    code: 0,
    json: { id: nextIssue.number, sessionStatusReason: 'handed_off' },
  });

  maintainer.close(findPullRequest(nextIssue));
  await runUntilIdle();
  const [sessions, report, markdown] = [
    await runCommand(['ls', '--all', '--json']),
    await runCommand(['report', '--json']),
    await runCommand(['report', '--markdown', '--days', '7']),
  ];
  expect(sessions.json.map(({ id, outcome }) => [id, outcome])).toEqual([
    [4, null],
    [5, 'pull_closed'],
    [1, 'merged'],
  ]);
  expect(report.json).toMatchObject({ tasks: 2, merged: 1, mergeRate: 0.5, medianIterations: 1, diagnoses: [] });
  expect(report.json.medianMinutesToMerge).toBeGreaterThan(0);
  expect(report.json.usdPerMerge).toBe(report.json.spend.usd);
  expect(markdown.stdout).toMatch(/\| Merge rate \| 50% \(1 of 2\) \|[\s\S]*```mermaid\nxychart-beta\n.*\["1", "5"\]/);
});

test('an unchanged status that ends within the stall timeout is a success, and a transient outage is retried', async () => {
  const { startWait, file, runUntilIdle, github } = await createCliFixture();
  file();
  const waitCommand = startWait('1', '--stall-timeout', '2m');
  await waitCommand.waitForPolls(3);
  github.fail('before', /Overview/, { status: 429, headers: { 'retry-after': '600' }, body: { message: 'Slow down' } });
  await waitCommand.waitForPolls(3);
  await runUntilIdle();
  expect(await waitCommand.done).toMatchObject({ code: 0, stderr: expect.stringContaining('Still waiting.') });
});

test('names the fix for an invalid id or token', async () => {
  const { runCommand, maintainer } = await createCliFixture();
  maintainer.openIssue({ title: 'Not for the agent' });
  const results = [
    await runCommand(['status', '1']),
    await runCommand(['status', '99']),
    await runCommand(['status', 'latest']),
    await runCommand(['status', 'other/repository#1']),
    await runCommand(['send', '1']),
    await runCommand(['ls'], { GITHUB_TOKEN: 'expired-token' }),
    await runCommand(['report']),
  ];
  expect(results.map(({ code, stdout, stderr }) => [code, stdout + stderr])).toEqual([
    [0, expect.stringContaining('idle: The agent has no task for this issue. Label it agent-ready')],
    [2, expect.stringContaining('has no issue 99')],
    [2, expect.stringContaining('names no task')],
    [2, expect.stringContaining('--repo')],
    [2, expect.stringContaining('Give a message')],
    [1, expect.stringContaining('Replace it')],
    [0, 'No task has finished yet.\n'],
  ]);
});

test('does not end on a state that a run replaced while the issue was being read', async () => {
  const { runCommand, file, runUntilIdle, github, userEnv } = await createCliFixture();
  file();
  await runUntilIdle();
  await runCommand(['send', '/agent skip']);
  github.hooks.before = async ({ token, name }) => {
    if (token !== userEnv.GITHUB_TOKEN || name === 'query Overview') return;
    github.hooks.before = null;
    await runUntilIdle();
  };
  const result = await runCommand(['wait', '1', '--json', '--interval', '0.1']);
  expect(result).toMatchObject({ code: 1, json: { outcome: 'skipped' } });
});
