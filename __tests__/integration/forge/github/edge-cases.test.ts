import { describe, expect, test } from '@jest/globals';
import { startGitHub } from '../../../fakes/github/server.js';
import {
  BRANCH,
  collectItems,
  createForgeFactory,
  createForgeTask,
  NO_PROJECT,
} from '../../../support/forge-contract.js';

const openForge = createForgeFactory(startGitHub);
const openTask = async (options) => createForgeTask(await openForge(options));
const listCheckStates = (checks) =>
  checks.map(({ name, state, required }) => `${name} ${state}${required ? ' required' : ''}`).sort();

describe('authors and reviews', () => {
  test('bot logins are normalized, and a user with the same base name is not a bot', async () => {
    const { host, pull, readPull } = await openTask();
    for (const login of ['coderabbitai[bot]', 'coderabbitai', 'Copilot[bot]']) host.as(login).comment(pull, 'Hello');
    host.as('chatgpt-codex-connector[bot]').thumbsUp(pull);
    const { comments, thumbsUp } = await readPull();
    expect([...comments.map(({ author }) => author), thumbsUp[0].by]).toEqual([
      { login: 'coderabbitai[bot]', bot: true },
      { login: 'coderabbitai', bot: false },
      { login: 'copilot-pull-request-reviewer[bot]', bot: true },
      { login: 'chatgpt-codex-connector[bot]', bot: true },
    ]);
  });

  test('Copilot is requested by its reviewer login, and its findings have a severity', async () => {
    const { host, forge, pull, readPull } = await openTask();
    await forge.requestReview(await readPull(), { reviewer: 'Copilot' });
    host
      .as(pull.requestedReviewers[0])
      .review(pull, { comments: [{ path: 'a.txt', line: 1, body: 'Leak', severity: 'high' }] });
    expect((await readPull()).comments.map(({ severity }) => severity)).toEqual([undefined, 'high']);
    expect(await forge.canWrite('Copilot')).toBe(false);
  });

  test("a review that the token's owner has not submitted is omitted", async () => {
    const { host, pull, readPull } = await openTask({ token: 'pat' });
    host.maintainer.review(pull, {
      state: 'PENDING',
      body: 'Draft',
      comments: [{ path: 'a.txt', line: 1, body: 'Hm' }],
    });
    expect((await readPull()).comments).toEqual([]);
  });

  test('a comment on a removed line or a whole file has no lines', async () => {
    const { host, pull, readPull } = await openTask();
    const comments = [
      { path: 'a.txt', line: 1, side: 'LEFT', body: 'Removed' },
      { path: 'a.txt', body: 'File' },
    ];
    host.maintainer.review(pull, { comments });
    expect((await readPull()).comments.flatMap(({ thread }) => (thread ? [thread.lines] : []))).toEqual([null, null]);
  });

  test('an edit by a deleted account still counts as an edit', async () => {
    const { host, pull, readPull } = await openTask();
    host.as(null).editComment(host.maintainer.comment(pull, 'Hello'), '/agent approve');
    expect((await readPull()).comments[0].editor).not.toBeNull();
  });
});

describe('checks', () => {
  test('runs without jobs, statuses and required checks that have not reported are all listed', async () => {
    const { host, head, readPull } = await openTask({
      settings: { requiredChecks: ['test', 'late'], classicRequiredChecks: ['legacy'] },
    });
    host.ci.setCheck(head, { name: 'test', state: 'skipped' });
    host.ci.setCheck(head, { name: 'Review', state: 'held', workflow: 'review.yml' });
    host.ci.setCheck(head, { name: 'Invalid', state: 'broken', workflow: 'invalid.yml' });
    host.ci.setCheck(head, { workflowName: 'Queued', state: 'pending', workflow: 'queued.yml' });
    host.ci.setCheck(head, { state: 'pending', workflow: null, app: 'silent' });
    host.ci.setCommitStatus(head, { name: 'legacy', state: 'failed', output: 'Two errors' });
    const { checks } = await readPull();
    expect(listCheckStates(checks)).toEqual([
      'Invalid failed',
      'Queued pending',
      'Review held',
      'late pending required',
      'legacy failed required',
      'test not_run required',
    ]);
    expect(checks.find(({ state }) => state === 'held').workflow).toBe('review.yml');
  });

  test("a new run replaces a cancelled one, and the agent's own runs do not count", async () => {
    const { host, head, readPull } = await openTask();
    host.ci.setCheck(head, { name: 'test', state: 'cancelled' });
    for (let run = 0; run < 60; run++)
      host.ci.setCheck(head, { name: 'agent', state: 'pending', workflow: 'agent.yml', newRun: true });
    host.ci.setCheck(head, { name: 'test', state: 'passed', newRun: true });
    expect(listCheckStates((await readPull()).checks)).toEqual(['test passed']);
  });

  test("the log of an App's check, or of an expired job, is its output; an oversized log is truncated to its tail", async () => {
    const { host, forge, head } = await openTask();
    host.ci.setCheck(head, { name: 'app', state: 'failed', output: 'Summary', workflow: null });
    host.ci.setCheck(head, { name: 'expired', state: 'failed', output: 'Exit 1' });
    host.ci.setCheck(head, { name: 'huge', state: 'failed', log: `${`${'x'.repeat(999)}\n`.repeat(6000)}the end` });
    host.fail('before', 'download', { status: 503 });
    const [app, expired, huge] = await Promise.all(
      (await forge.listCommitChecks(head)).map((check) => forge.downloadCheckLog(check)),
    );
    expect([app, expired, huge.slice(-7)]).toEqual(['Summary', 'Exit 1', 'the end']);
    expect(huge.length).toBeLessThanOrEqual(4 * 2 ** 20);
  });

  test("just after a push, the old head's checks and conflict are not attributed to the new head", async () => {
    const { host, forge, head, issue, pull } = await openTask();
    host.ci.setCheck(head, { name: 'test', state: 'passed' });
    host.maintainer.push('main', { 'a.txt': 'theirs\n' });
    const pushedCommit = host.maintainer.push(BRANCH, { 'a.txt': 'theirs\n' });
    pull.staleHead = head;
    expect(await forge.readTaskView(issue.number, BRANCH)).toMatchObject({
      branchHead: pushedCommit,
      pull: { head: pushedCommit, checks: [], conflicted: false },
    });
  });

  test('a conflict is detected although `mergeable` is UNKNOWN at first', async () => {
    const { host, issue, pull, reconnect } = await openTask();
    host.maintainer.push('main', { 'a.txt': 'theirs\n' });
    pull.unknownAnswers = 1;
    expect((await (await reconnect()).readTaskView(issue.number, BRANCH)).pull.conflicted).toBe(true);
  });

  test('protection that is hidden from the token does not hide the pull request', async () => {
    const { readPull } = await openTask({ settings: { protectionHidden: true, requiredChecks: ['test'] } });
    expect(listCheckStates((await readPull()).checks)).toEqual(['test pending required']);
  });

  test('where there is a merge queue, merging enqueues the pull request', async () => {
    const { forge, readPull } = await openTask({ token: 'app', settings: { mergeQueue: true, drafts: false } });
    await forge.mergePullRequest(await readPull(), 'squash');
    expect(await readPull()).toMatchObject({ state: 'open', queued: true });
  });
});

describe('starting workflows', () => {
  const reviewWorkflow =
    'on:\n  workflow_dispatch:\n    inputs:\n      pr: {required: true}\n      sha: {required: true}\n';
  const takeEventSummaries = (host) =>
    host
      .takeEvents()
      .map(({ name, payload, held }) => `${name} ${payload.action ?? payload.workflow}${held ? ' held' : ''}`);

  test('the next run and a review are dispatched on the default branch', async () => {
    const { host, forge } = await openForge({
      defaultBranch: 'trunk',
      files: { '.github/workflows/review.yml': reviewWorkflow },
    });
    await forge.dispatchNextRun();
    await forge.requestReview({ number: 7, head: 'abc' }, { workflow: '.github/workflows/review.yml' });
    expect(host.takeEvents().map(({ payload }) => payload)).toMatchObject([
      { workflow: '.github/workflows/agent.yml', ref: 'refs/heads/trunk' },
      { workflow: '.github/workflows/review.yml', ref: 'refs/heads/trunk', inputs: { pr: '7', sha: 'abc' } },
    ]);
  });

  test('outside Actions dispatchNextRun sends no request', async () => {
    const { host, forge } = await openForge({}, { GITHUB_WORKFLOW_REF: undefined });
    await forge.dispatchNextRun();
    expect(host.requests).toEqual([]);
  });

  test.each([
    ['workflow', ['pull_request opened held']],
    ['app', ['pull_request opened', 'issue_comment created']],
  ])('the writes of a %s token start %j', async (token, expected) => {
    const { host, forge, issue } = await openTask({ token });
    await forge.createComment(issue, 'Hello');
    expect(takeEventSummaries(host).slice(3)).toEqual(expected);
  });
});

describe('the backlog', () => {
  test('a candidate has its open sub-issues, and a blocker that the token cannot read', async () => {
    const { host, forge } = await openForge();
    const child = host.maintainer.openIssue({ title: 'Child' });
    const hidden = host.addElsewhere({ repository: 'acme/secret', number: 1, title: 'Secret', hidden: true });
    host.maintainer.openIssue({ title: 'Parent', labels: ['agent-ready'], subIssues: [child] });
    host.maintainer.openIssue({ title: 'Blocked', labels: ['agent-ready'], blockedBy: [hidden] });
    await forge.getRepositoryInfo();
    expect(await collectItems(forge.listBacklog(NO_PROJECT))).toMatchObject([
      { subIssueCount: 1, blockedReason: null },
      { subIssueCount: 0, blockedReason: 'blocked by an item in another repository' },
    ]);
  });

  test('the prefetched backlog page is not used after a write', async () => {
    const { host, forge } = await openForge();
    const issue = host.maintainer.openIssue({ title: 'Done', labels: ['agent-ready'] });
    await forge.getRepositoryInfo();
    await forge.updateLabels(issue, { add: [], remove: ['agent-ready'] });
    expect(await collectItems(forge.listBacklog(NO_PROJECT))).toEqual([]);
  });
});

test('an older Enterprise Server is queried without unsupported fields, after one rejection per query', async () => {
  const missingFromSchema = [
    'blockedBy',
    'issueDependenciesSummary',
    'subIssuesSummary',
    'copilotCodeReviewSeverity',
    'rules',
    'isInMergeQueue',
  ];
  const { host, forge, pull, readPull } = await openTask({ settings: { missingFromSchema } });
  host.maintainer.review(pull, { comments: [{ path: 'a.txt', line: 1, body: 'Wrong' }] });
  host.requests.length = 0;
  for (let round = 0; round < 2; round++) {
    expect(await collectItems(forge.listBacklog(NO_PROJECT))).toMatchObject([{ number: 1, blockedReason: null }]);
    expect(await readPull()).toMatchObject({ queued: false, comments: [{}, { body: 'Wrong' }] });
  }
  expect(host.requests).toHaveLength(6);
});
