import { describe, expect, test } from '@jest/globals';
import { SetupError } from '../../../../src/domain/errors.js';
import { classifyPushRejection } from '../../../../src/forge/push-rejection.js';
import { RateLimitError } from '../../../../src/forge/retry.js';
import { startGitHub } from '../../../fakes/github/server.js';
import { BRANCH, cloneRepository, createForgeFactory, createForgeTask } from '../../../support/forge-contract.js';
import { commitFiles, runGit } from '../../../support/scratch.js';

const openForge = createForgeFactory(startGitHub);

/** The message and the fix of the SetupError that `promise` rejects with. */
async function captureSetupErrorText(promise) {
  const error = await promise.then(
    () => null,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(SetupError);
  return `${error.message} ${error.fix}`;
}

describe('a missing permission is named', () => {
  test.each([
    [{ contents: 'read' }, ({ forge }) => forge.writeState(null, { a: '' }, 'Start'), 'contents: write'],
    [
      { contents: 'read' },
      async ({ forge, readPull }) => forge.updatePullRequest(await readPull(), { ready: true }),
      'contents: write',
    ],
    [{ issues: 'read' }, ({ forge, issue }) => forge.createComment(issue, 'Hello'), 'issues: write'],
    [{ issues: 'none' }, ({ forge }) => forge.getRepositoryInfo(), 'issues: write'],
    [{ actions: 'read' }, ({ forge }) => forge.dispatchNextRun(), 'actions: write'],
  ])('%j', async (permissions, operation, expectedPermission) => {
    const task = await createForgeTask(await openForge({ permissions, private: true }));
    expect(await captureSetupErrorText(operation(task))).toContain(`\`${expectedPermission}`);
  });
});

describe('checks that the token may not read', () => {
  test.each([
    [{ checks: 'none' }, 'checks: read'],
    [{ statuses: 'none' }, 'statuses: read'],
    [{ actions: 'none' }, 'actions: write'],
  ])('are reported as held, never as passed: %j', async (permissions, expectedPermission) => {
    const { host, forge, head, readPull } = await createForgeTask(
      await openForge({ token: 'pat', permissions, private: true }),
    );
    host.ci.setCheck(head, { name: 'test', state: 'passed' });
    const unreadableChecks = [{ state: 'held', output: expect.stringContaining(expectedPermission) }];
    expect((await readPull()).checks).toMatchObject(unreadableChecks);
    expect(await forge.listCommitChecks(head)).toMatchObject(unreadableChecks);
  });
});

describe('pull requests', () => {
  test('if Actions may not create pull requests, the fix has a compare URL', async () => {
    const fixture = await openForge({ settings: { actionsMayOpenPulls: false } });
    expect(await captureSetupErrorText(createForgeTask(fixture))).toContain(
      `/acme/widgets/compare/main...${BRANCH}?expand=1`,
    );
  });

  test('if drafts are unsupported, a non-draft pull request is opened', async () => {
    const { pull } = await createForgeTask(await openForge({ settings: { drafts: false } }));
    expect(pull.draft).toBe(false);
  });

  test('a pull request without commits is rejected', async () => {
    const { host, forge } = await openForge();
    host.repo.setRef(`refs/heads/${BRANCH}`, host.repo.head());
    await expect(forge.ensurePullRequest({ branch: BRANCH, base: 'main', title: 'None', body: '' })).rejects.toThrow(
      /No commits/,
    );
  });

  test('a lost response does not create a duplicate', async () => {
    const fixture = await openForge();
    fixture.host.fail('after', 'POST /pulls', 'drop');
    expect((await createForgeTask(fixture)).host.pulls()).toHaveLength(1);
  });

  test('a disabled merge method, a non-collaborator as reviewer and a missing workflow each have a fix', async () => {
    const { forge, readPull } = await createForgeTask(
      await openForge({ settings: { drafts: false, mergeMethods: ['merge'] } }),
    );
    const pull = await readPull();
    expect(await captureSetupErrorText(forge.mergePullRequest(pull, 'squash'))).toContain('merge_method');
    expect(await captureSetupErrorText(forge.requestReview(pull, { reviewer: 'outsider' }))).toContain('`reviewers`');
    expect(await captureSetupErrorText(forge.requestReview(pull, { workflow: 'absent.yml' }))).toContain(
      'workflow_dispatch',
    );
    expect(await captureSetupErrorText(forge.requestReview(pull, { workflow: 'agent.yml' }))).toContain(
      'inputs pr and sha',
    );
  });
});

describe('rules on the state branch', () => {
  const createRules = (type) => [{ type, branches: /./ }];

  test('a lock rule is a SetupError, not a StateConflictError', async () => {
    const { host, forge } = await openForge();
    const revision = await forge.writeState(null, { a: '1' }, 'Start');
    host.settings.rules = createRules('locked');
    expect(await captureSetupErrorText(forge.writeState(revision, { a: '2' }, 'Save'))).toContain(
      'Exclude `agent-state`',
    );
  });

  test('a signature rule passes with a bot token, and is a SetupError with a personal token', async () => {
    const settings = { rules: createRules('signatures') };
    await expect((await openForge({ settings })).forge.writeState(null, { a: '1' }, 'Start')).resolves.toHaveLength(40);
    const { forge } = await openForge({ settings, token: 'pat' });
    expect(await captureSetupErrorText(forge.writeState(null, { a: '1' }, 'Start'))).toContain('verified signatures');
  });
});

describe('pushes', () => {
  async function getPushRejection(options, files = { 'a.txt': 'a' }) {
    const { dir, push } = await cloneRepository((await openForge(options)).forge);
    commitFiles(dir, files);
    return push(`HEAD:refs/heads/${BRANCH}`).then(
      () => 'accepted',
      (error) => classifyPushRejection(error.message)?.message,
    );
  }
  const workflow = { '.github/workflows/ci.yml': 'on: push\n' };
  const createRuleOptions = (rule) => ({ settings: { rules: [{ branches: /^agent\//, ...rule }] } });

  test.each([
    ['a workflow file', {}, workflow, /workflow file/],
    [
      'a workflow file, with the permission',
      { token: 'app', permissions: { workflows: 'write' } },
      workflow,
      /accepted/,
    ],
    ['a ruleset', createRuleOptions({ type: 'locked' }), undefined, /GH013.*through a pull request/],
    ['classic protection', createRuleOptions({ type: 'locked', classic: true }), undefined, /GH006/],
    ['unsigned commits', createRuleOptions({ type: 'signatures' }), undefined, /only signed commits/],
    ['a read-only token', { permissions: { contents: 'read' } }, undefined, /may not push/],
  ])('%s', async (_name, options, files, expected) => {
    expect(await getPushRejection(options, files)).toMatch(expected);
  });

  test('a non-fast-forward is not a SetupError; a branch in the merge queue is', async () => {
    const { host, forge, pull } = await createForgeTask(await openForge());
    const { dir, push } = await cloneRepository(forge);
    commitFiles(dir, { 'other.txt': '' });
    const classifyPush = () =>
      push(`+HEAD:refs/heads/${BRANCH}`).catch((error) => classifyPushRejection(error.message));
    expect(await classifyPush()).toBeNull();
    host.maintainer.enqueue(pull);
    expect((await classifyPush()).message).toContain('merge queue');
  });

  test('a commit that GitHub signed passes the rule, but a personal token gets no signature', async () => {
    const { host, forge, reconnect } = await openForge(createRuleOptions({ type: 'signatures' }));
    const { dir, push } = await cloneRepository(forge);
    commitFiles(dir, { 'a.txt': 'a' });
    await push('HEAD:refs/agent/signing');
    const commitInput = {
      tree: runGit(dir, 'rev-parse', 'HEAD^{tree}'),
      parents: [host.repo.head()],
      message: 'Signed',
    };
    for (const ref of ['refs/agent/signing', `refs/heads/${BRANCH}`])
      expect(await forge.signCommit(commitInput, ref)).toBe(host.repo.ref(ref));
    await expect(forge.signCommit({ ...commitInput, message: 'Sideways' }, `refs/heads/${BRANCH}`)).rejects.toThrow(
      /fast forward/,
    );
    const patForge = await reconnect({ GITHUB_TOKEN: host.tokens.issue({ kind: 'pat' }) });
    expect(await captureSetupErrorText(patForge.signCommit(commitInput, 'refs/agent/other'))).toContain(
      'personal access token',
    );
  });
});

describe('rate limits and transient errors', () => {
  const createRateLimitResponse = (headers) => ({
    status: 403,
    headers,
    body: { message: 'You have exceeded a secondary rate limit.' },
  });

  test('a rate-limited write is retried after the Retry-After delay', async () => {
    const { host, forge, sleepDelaysMs } = await openForge();
    const issue = host.maintainer.openIssue({ title: 'Talk' });
    host.fail('before', /comments/, createRateLimitResponse({ 'retry-after': '7' }));
    await forge.createComment(issue, 'Hello');
    expect([sleepDelaysMs, issue.comments.length]).toEqual([[7000], 1]);
  });

  test('a rate limit above the maximum delay is thrown without a retry', async () => {
    const { host, forge, sleepDelaysMs } = await openForge();
    const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + 1790) };
    host.hooks.before = () => ({
      status: 200,
      headers,
      body: { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] },
    });
    await expect(forge.getRepositoryInfo()).rejects.toMatchObject({
      constructor: RateLimitError,
      retryAfterMs: expect.closeTo(1_790_000, -5),
    });
    expect(sleepDelaysMs).toEqual([]);
  });

  test.each([
    ['a rate limit', { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] }],
    ['a timeout', { data: null, errors: [{ message: 'Something went wrong while executing your query.' }] }],
    ['a partial response', { data: { viewer: { login: 'x' } } }],
    ['a page of HTML', '<html>Unicorn</html>'],
  ])('%s inside HTTP 200 is retried', async (_name, body) => {
    const { host, forge } = await openForge();
    host.fail('before', /./, { status: 200, body });
    expect((await forge.getRepositoryInfo()).repository).toBe('acme/widgets');
  });

  test.each([
    ['times out', { status: 504, body: { message: "We couldn't respond to your request in time." } }],
    ['is too large', { status: 200, body: { errors: [{ type: 'RESOURCE_LIMITS_EXCEEDED', message: 'Too much' }] } }],
  ])('a query that %s is retried with smaller pages', async (_name, response) => {
    const { host, pull, readPull } = await createForgeTask(await openForge());
    const comments = Array.from({ length: 20 }, () => ({ path: 'a.txt', line: 1, body: 'Wrong' }));
    host.maintainer.review(pull, { comments });
    host.hooks.before = ({ body }) => (/reviewThreads\(first: (50|100)/.test(body.query) ? response : undefined);
    expect((await readPull()).comments.filter(({ thread }) => thread)).toHaveLength(20);
  });

  test('an error beside a null state is never read as no state', async () => {
    const { host, forge } = await openForge();
    const page = { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };
    const repository = {
      ...{ id: 'R_1', nameWithOwner: 'acme/widgets', url: '', isPrivate: false, defaultBranchRef: null, state: null },
      ...{ spellings: page, issues: page, pullRequests: page, recentIssues: page, recentPulls: page },
    };
    const createResponse = (errors) => ({
      status: 200,
      body: { data: { viewer: { login: 'x' }, repository }, errors },
    });
    host.hooks.before = () => createResponse(undefined);
    expect((await forge.getRepositoryInfo()).state).toBeNull();
    host.hooks.before = () =>
      createResponse([{ type: 'SERVICE_UNAVAILABLE', path: ['repository', 'state'], message: 'Try later' }]);
    await expect(forge.getRepositoryInfo()).rejects.toThrow('Try later');
  });

  test("an error carries GitHub's reason and not the token", async () => {
    const { host, forge } = await openForge();
    const error = await forge
      .createComment(host.maintainer.openIssue({ title: 'Talk' }), 'x'.repeat(65_537))
      .catch((thrown) => thrown);
    expect(error.message).toContain('Body is too long');
    expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toContain(host.env.GITHUB_TOKEN);
  });
});
