import { afterEach, describe, expect, test as jestTest } from '@jest/globals';
import { CONFIG_PATH, configSchema } from '../../src/domain/config.js';
import { SetupError } from '../../src/domain/errors.js';
import { connectForge } from '../../src/forge/connect.js';
import { STATE_BRANCH, StateConflictError } from '../../src/forge/forge.js';
import { createGitClient } from '../../src/git/client.js';
import { commitFiles, createTempDirectory } from './scratch.js';

export const BRANCH = 'agent/issue-1-fix';
export const NO_PROJECT = configSchema.parse({}).project;

/** Returns `openForge(options, env)`, which starts a fake forge and connects to it. Each is closed after its test. */
export function createForgeFactory(startHost) {
  const startedHosts = [];
  afterEach(async () => {
    const hosts = startedHosts.splice(0);
    await Promise.all(hosts.map((host) => host.close()));
    expect(hosts.flatMap((host) => host.crashes)).toEqual([]);
  });
  return async (options, env = {}) => {
    const host = await startHost(options);
    startedHosts.push(host);
    const sleepDelaysMs = [];
    const secrets = [];
    const reconnect = (envOverrides = {}) =>
      (host.connect ?? connectForge)({
        env: { ...host.env, ...env, ...envOverrides },
        sleep: async (ms) => sleepDelaysMs.push(ms),
        onSecret: (secret) => secrets.push(secret),
      });
    return { host, sleepDelaysMs, secrets, reconnect, forge: await reconnect() };
  };
}

/** An issue, and the agent's draft pull request for it. */
export async function createForgeTask({ host, forge, ...rest }) {
  const issue = host.maintainer.openIssue({ title: 'Fix it', labels: ['agent-ready'] });
  const head = host.maintainer.push(BRANCH, { 'a.txt': 'one\ntwo\nthree\n' });
  await forge.ensurePullRequest({ branch: BRANCH, base: 'main', title: 'Fix it', body: `Closes #${issue.number}` });
  const readPull = async () => (await forge.readTaskView(issue.number, BRANCH)).pull;
  return { ...rest, host, forge, issue, head, pull: host.pulls()[0], readPull };
}

export async function collectItems(iterable) {
  const entries = [];
  for await (const entry of iterable) entries.push(entry);
  return entries;
}

/** A clone, and `push(refspec)`, which rejects with what git printed. */
export async function cloneRepository(forge) {
  const remote = await forge.getRemote();
  const dir = createTempDirectory();
  const git = createGitClient(dir, { remote });
  await git.run(['clone', '--quiet', remote.url, '.']);
  return { dir, git, push: (refspec) => git.run(['push', remote.url, refspec]) };
}

/** The behavior that every `Forge` must have. `skippedTests` lists the titles that do not apply to this host. */
export function describeForgeContract(name, startHost, options = {}) {
  const { skippedTests = [], hasLineRanges = true, canResolveThreads = true, permissionRequestCount = 4 } = options;
  const test = (title, body) => (skippedTests.includes(title) ? jestTest.skip : jestTest)(title, body);
  describe(`${name} as a forge`, () => {
    const openForge = createForgeFactory(startHost);
    const openTask = async (hostOptions) => createForgeTask(await openForge(hostOptions));
    describe('the repository', () => defineRepositoryTests(test, openForge, permissionRequestCount));
    describe('the state branch', () => defineStateTests(test, openForge));
    describe('issues', () => defineIssueTests(test, openForge));
    describe('pull requests', () => definePullRequestTests(test, openForge, openTask));
    describe('feedback', () => defineFeedbackTests(test, openTask, { hasLineRanges, canResolveThreads }));
  });
}

function defineRepositoryTests(test, openForge, permissionRequestCount) {
  test('is described with its own default branch and settings', async () => {
    const { host, forge } = await openForge({
      defaultBranch: 'trunk',
      private: true,
      files: { [CONFIG_PATH]: 'auto_merge: true\n' },
    });
    expect(await forge.getRepositoryInfo()).toEqual({
      repository: host.repository,
      url: `${host.url}/${host.repository}`,
      private: true,
      self: host.self,
      defaultBranch: { name: 'trunk', head: host.repo.head('trunk') },
      configPath: CONFIG_PATH,
      configText: 'auto_merge: true\n',
      state: null,
    });
  });

  test('may be empty', async () => {
    const { forge } = await openForge({ files: null });
    expect(await forge.getRepositoryInfo()).toMatchObject({ defaultBranch: null, configText: null, state: null });
  });

  test('is cloned and pushed to with the remote', async () => {
    const { host, forge } = await openForge({ private: true });
    const { dir, push } = await cloneRepository(forge);
    const commit = commitFiles(dir, { 'new.txt': 'new\n' });
    await push('HEAD:refs/heads/agent/issue-1-修正');
    expect(host.repo.head('agent/issue-1-修正')).toBe(commit);
    expect(host.requests.filter(({ write }) => write)).toHaveLength(1);
  });

  test('reports write access, with one request per login', async () => {
    const { host, forge } = await openForge();
    const logins = ['maintainer', 'developer', 'triager', 'outsider', 'Maintainer'];
    expect(await Promise.all(logins.map((login) => forge.canWrite(login)))).toEqual([true, true, false, false, true]);
    expect(host.requests).toHaveLength(permissionRequestCount);
  });

  test('retries a read after transient errors, and then throws rather than report no state', async () => {
    const { host, forge } = await openForge();
    host.fail('before', /./, { status: 502 }, 2);
    expect((await forge.getRepositoryInfo()).repository).toBe(host.repository);
    host.hooks.before = () => 'drop';
    await expect(forge.getRepositoryInfo()).rejects.toThrow();
  });

  test('does not retry with a revoked token', async () => {
    const { host, forge } = await openForge();
    host.tokens.revoke((await forge.getRemote()).token);
    await expect(forge.getRepositoryInfo()).rejects.toThrow(SetupError);
    expect(host.requests).toHaveLength(1);
  });
}

function defineStateTests(test, openForge) {
  test('starts with no history and preserves the files that a write omits', async () => {
    const { host, forge } = await openForge();
    const first = await forge.writeState(null, { 'state.json': '1', 'tasks/1-1/note.md': '日本語 "$x"\r\n' }, 'Start');
    const second = await forge.writeState(first, { 'state.json': '2', 'empty.txt': '' }, 'Go on');
    expect((await forge.getRepositoryInfo()).state).toEqual({ revision: second, text: '2' });
    expect(await forge.listStateRevisions()).toEqual([second, first]);
    expect(await forge.readState(second, ['tasks/1-1/note.md', 'empty.txt', 'absent'])).toEqual({
      'tasks/1-1/note.md': '日本語 "$x"\r\n',
      'empty.txt': '',
      absent: null,
    });
    expect(await forge.readState(first, ['state.json'])).toEqual({ 'state.json': '1' });
    expect(host.repo.read(STATE_BRANCH, 'README.md')).toBeNull();
  });

  test('rejects a write whose expected revision is not the head', async () => {
    const { host, forge } = await openForge();
    const first = await forge.writeState(null, { 'state.json': '1' }, 'Start');
    await expect(forge.writeState(null, { 'state.json': 'x' }, 'Start')).rejects.toThrow(StateConflictError);
    const second = await forge.writeState(first, { 'state.json': '2' }, 'Go on');
    await expect(forge.writeState(first, { 'state.json': '2' }, 'Go on')).rejects.toThrow(StateConflictError);
    host.maintainer.deleteBranch(STATE_BRANCH);
    await expect(forge.writeState(second, { 'state.json': 'x' }, 'Go on')).rejects.toThrow(StateConflictError);
  });

  test('creates one commit for a write whose response was lost', async () => {
    const { host, forge } = await openForge();
    const revisions = [];
    for (const text of ['1', '2']) {
      host.hooks.after = () => {
        if (host.repo.read(STATE_BRANCH, 'state.json') !== text) return undefined;
        host.hooks.after = null;
        return 'drop';
      };
      revisions.unshift(await forge.writeState(revisions[0] ?? null, { 'state.json': text }, 'Save'));
    }
    expect(await forge.listStateRevisions()).toEqual(revisions);
  });

  test('returns large and binary-looking files untruncated', async () => {
    const { forge } = await openForge();
    const files = { 'state.json': 'é'.repeat(400_000), 'log.txt': 'a\0b' };
    const revision = await forge.writeState(null, files, 'Start');
    expect(await forge.readState(revision, Object.keys(files))).toEqual(files);
    expect((await forge.getRepositoryInfo()).state.text).toBe(files['state.json']);
  });

  test('distinguishes a branch without the file, and an unknown revision, from no state', async () => {
    const { forge } = await openForge();
    const revision = await forge.writeState(null, { other: '' }, 'Start');
    expect((await forge.getRepositoryInfo()).state).toEqual({ revision, text: null });
    await expect(forge.readState('1'.repeat(40), ['state.json'])).rejects.toThrow();
  });
}

function defineIssueTests(test, openForge) {
  test('the backlog is the open labelled issues, oldest first, whatever the case of the label', async () => {
    const { host, forge } = await openForge();
    const [late, closed, , early] = ['late', 'closed', 'plain', 'early'].map((title) =>
      host.outsider.openIssue({ title }),
    );
    for (const issue of [early, closed, late]) host.maintainer.label(issue, 'Agent-Ready');
    host.maintainer.close(closed);
    const backlog = await collectItems(forge.listBacklog(NO_PROJECT));
    expect(backlog.map(({ title }) => title)).toEqual(['late', 'early']);
    expect(backlog[0]).toMatchObject({
      number: late.number,
      item: null,
      blockedReason: null,
      author: { login: 'outsider' },
      labeled: { by: { login: 'maintainer' } },
    });
  });

  test("an open blocker and a user's pull request set blockedReason; the agent's pull request does not", async () => {
    const { host, forge } = await openForge();
    const openReadyIssue = (fields) => host.maintainer.openIssue({ title: 'Work', labels: ['agent-ready'], ...fields });
    const [blocker, closedBlocker] = ['Blocker', 'Done'].map((title) => host.maintainer.openIssue({ title }));
    host.maintainer.close(closedBlocker);
    const [, , fixedByUser, fixedByAgent] = [
      openReadyIssue({ blockedBy: [closedBlocker, blocker] }),
      openReadyIssue({ blockedBy: [closedBlocker] }),
      openReadyIssue(),
      openReadyIssue(),
    ];
    for (const [branch, issue] of [
      ['feature', fixedByUser],
      [BRANCH, fixedByAgent],
    ]) {
      host.maintainer.push(branch, { 'a.txt': branch });
      host.maintainer.openPull({ branch, body: `Fixes #${issue.number}` });
    }
    const blockedReasons = (await collectItems(forge.listBacklog(NO_PROJECT))).map(
      ({ blockedReason }) => blockedReason,
    );
    expect(blockedReasons).toEqual([
      `blocked by #${blocker.number}`,
      null,
      expect.stringContaining('being fixed by'),
      null,
    ]);
  });

  test('an issue shows who labelled it last and who edited it since', async () => {
    const { host, forge } = await openForge();
    const issue = host.outsider.openIssue({ title: 'Old', body: 'old' });
    host.as('triager').label(issue, 'agent-ready');
    host.maintainer.unlabel(issue, 'agent-ready');
    host.maintainer.label(issue, 'agent-ready');
    host.as('triager').label(issue, 'bug');
    host.outsider.edit(issue, { title: 'New' });
    host.as('developer').edit(issue, { body: 'new' });
    const view = await forge.readTaskView(issue.number, null);
    expect(view).toMatchObject({
      pull: null,
      branchHead: null,
      issue: { title: 'New', body: 'new', open: true, labels: ['agent-ready', 'bug'] },
    });
    expect(view.issue.labeled.by.login).toBe('maintainer');
    expect(view.issue.edits.map(({ by }) => by.login)).toEqual(['outsider', 'developer']);
    expect(view.issue.edits[0].at > view.issue.labeled.at).toBe(true);
  });

  test('an issue is created, relabelled, closed, and null once deleted', async () => {
    const { host, forge } = await openForge();
    const labels = ['agent:blocked', 'agent:in-review'].map((name) => ({
      name,
      color: 'aabbcc',
      description: 'A phase',
    }));
    await forge.ensureLabels(labels);
    const requestCount = host.requests.length;
    await forge.ensureLabels(labels);
    expect(host.requests.length - requestCount).toBeLessThanOrEqual(1);

    const { number, url } = await forge.createIssue({ title: 'New', body: 'Text', labels: ['agent:blocked'] });
    await forge.updateLabels(
      { on: 'issue', number },
      { add: ['agent:in-review'], remove: ['agent:blocked', 'absent'] },
    );
    await forge.closeIssue(number);
    expect((await forge.readTaskView(number, null)).issue).toMatchObject({
      url,
      open: false,
      labels: ['agent:in-review'],
    });
    host.maintainer.deleteIssue({ on: 'issue', number });
    expect((await forge.readTaskView(number, BRANCH)).issue).toBeNull();
  });

  test('comments are posted, edited, acknowledged and deleted', async () => {
    const { host, forge } = await openForge();
    const issue = host.maintainer.openIssue({ title: 'Talk' });
    const comments = async () => (await forge.readTaskView(issue.number, null)).issue.comments;
    const text = '"} mutation { $owner # newer: id\n{repo} \\';
    const id = await forge.createComment(issue, 'first');
    expect(await forge.editComment(issue, id, text)).toBe(true);
    host.maintainer.editComment(host.outsider.comment(issue, 'question'), 'changed');
    host.as(null).comment(issue, 'from a deleted account');
    await forge.acknowledgeComment(issue, (await comments())[1]);
    expect(await comments()).toMatchObject([
      { id, body: text, kind: 'issue_comment', on: 'issue', author: { login: host.self }, acknowledged: false },
      {
        body: 'changed',
        author: { login: 'outsider', bot: false },
        editor: { login: 'maintainer' },
        acknowledged: true,
      },
      { author: null, editor: null },
    ]);
    await forge.deleteComment(issue, id);
    await forge.deleteComment(issue, id);
    expect(await forge.editComment(issue, id, 'again')).toBe(false);
  });

  test('a comment whose response was lost is not sent again', async () => {
    const { host, forge } = await openForge();
    const issue = host.maintainer.openIssue({ title: 'Talk' });
    host.fail('after', /./, 'drop');
    await expect(forge.createComment(issue, 'once')).rejects.toThrow();
    expect(issue.comments).toHaveLength(1);
  });
}

function definePullRequestTests(test, openForge, openTask) {
  test('one draft is opened, then updated and marked ready', async () => {
    const { host, forge, head, readPull } = await openTask();
    await forge.ensurePullRequest({ branch: BRANCH, base: 'main', title: 'Again', body: '' });
    expect(host.pulls()).toHaveLength(1);
    expect(await readPull()).toMatchObject({
      title: 'Fix it',
      state: 'open',
      draft: true,
      head,
      conflicted: false,
      queued: false,
    });
    await forge.updatePullRequest(await readPull(), { title: 'Better', body: 'Done', ready: true });
    expect(await readPull()).toMatchObject({ title: 'Better', body: 'Done', draft: false });
  });

  test("a fork's pull request is ignored, even with the task's branch name", async () => {
    const { host, forge, pull, readPull, issue } = await openTask();
    host.outsider.openForkPull({ branch: BRANCH });
    host.outsider.openForkPull({ branch: 'agent/issue-9-other' });
    expect((await readPull()).number).toBe(pull.number);
    expect((await forge.readTaskView(issue.number, 'agent/issue-9-other')).pull).toBeNull();
    expect(await forge.listPullRequests('agent/', issue.number)).toEqual([{ branch: BRANCH, state: 'open' }]);
    expect(await forge.listPullRequests('other/', issue.number)).toEqual([]);
  });

  test("an issue's pull request is found behind any number of newer ones, but never another repository's", async () => {
    const { host, forge, issue } = await openTask();
    const { id, ...newer } = host.outsider.openForkPull({ branch: 'topic' });
    const items = host.items ?? host.pulls();
    for (let count = 1; count <= 500; count++) items.push({ ...newer, id: id + count, number: newer.number + count });
    host.addElsewhere({
      repository: 'acme/other',
      on: 'pull',
      title: 'Twin',
      branch: BRANCH,
      body: `${host.repository}#1`,
    });
    await forge.getRepositoryInfo();
    // The first call may also read the project's settings, which are cached.
    await forge.listPullRequests('agent/', issue.number);
    host.requests.length = 0;
    expect(await forge.listPullRequests('agent/', issue.number)).toEqual([{ branch: BRANCH, state: 'open' }]);
    expect(host.requests.length).toBeLessThan(3);
  });

  test('a push, a conflict and a deleted branch are reported', async () => {
    const { host, forge, issue } = await openTask();
    const head = host.maintainer.push(BRANCH, { 'b.txt': 'ours\n' });
    host.maintainer.push('main', { 'b.txt': 'theirs\n' });
    expect(await forge.readTaskView(issue.number, BRANCH)).toMatchObject({
      branchHead: head,
      pull: { head, conflicted: true },
    });
    host.maintainer.deleteBranch(BRANCH);
    expect(await forge.readTaskView(issue.number, BRANCH)).toMatchObject({
      branchHead: null,
      pull: { head, state: 'closed' },
    });
  });

  test('a merge fails if the head has moved since it was read', async () => {
    const { host, forge, readPull, issue } = await openTask();
    await forge.updatePullRequest(await readPull(), { ready: true });
    const approved = await readPull();
    host.maintainer.push(BRANCH, { 'late.txt': 'late\n' });
    await expect(forge.mergePullRequest(approved, 'squash')).rejects.toThrow();
    await forge.mergePullRequest(await readPull(), 'squash');
    expect(await forge.readTaskView(issue.number, BRANCH)).toMatchObject({
      issue: { open: false },
      pull: { state: 'merged' },
    });
    expect(host.repo.read('main', 'late.txt')).toBe('late\n');
  });

  test('checks belong to a commit, the latest run counts, and a failure has its log', async () => {
    const { host, forge, head, readPull } = await openTask();
    host.ci.setCheck(head, { name: 'lint', state: 'failed', log: 'old' });
    host.ci.setCheck(head, { name: 'lint', state: 'passed' });
    host.ci.setCheck(head, { name: 'test', state: 'failed', log: 'one\nexpected 2\n' });
    host.ci.setCheck(head, { name: 'e2e', state: 'pending' });
    const { checks } = await readPull();
    expect(Object.fromEntries(checks.map(({ name, state }) => [name, state]))).toEqual({
      lint: 'passed',
      test: 'failed',
      e2e: 'pending',
    });
    expect(await forge.downloadCheckLog(checks.find(({ name }) => name === 'test'))).toMatch(/^one\nexpected 2\n?$/);
    host.maintainer.push(BRANCH, { 'b.txt': '' });
    expect((await readPull()).checks).toEqual([]);
    expect(await forge.listCommitChecks(head)).toHaveLength(3);
  });

  test('a pull request needs a branch', async () => {
    const { host, forge } = await openForge();
    await expect(
      forge.ensurePullRequest({ branch: 'absent', base: 'main', title: 'None', body: '' }),
    ).rejects.toThrow();
    expect(host.pulls()).toEqual([]);
  });
}

function defineFeedbackTests(test, openTask, { hasLineRanges, canResolveThreads }) {
  test('comments, line comments and approvals come oldest first, each with its commit', async () => {
    const { host, head, pull, readPull } = await openTask();
    host.outsider.comment(pull, 'hello');
    host.maintainer.review(pull, { comments: [{ path: 'a.txt', startLine: 1, line: 2, body: 'range' }] });
    host.as('developer').approve(pull);
    host.as('developer').thumbsUp(pull);
    const { comments, thumbsUp } = await readPull();
    expect(comments.filter(({ body, reviewState }) => body || reviewState === 'APPROVED')).toMatchObject([
      { kind: 'issue_comment', on: 'pull', body: 'hello' },
      {
        kind: 'review_comment',
        commit: head,
        thread: { path: 'a.txt', lines: { start: hasLineRanges ? 1 : 2, end: 2 }, resolved: false, outdated: false },
      },
      { kind: 'review', reviewState: 'APPROVED', commit: head, author: { login: 'developer' } },
    ]);
    expect(thumbsUp).toMatchObject([{ by: { login: 'developer' } }]);
  });

  test('a thread is answered and resolved, and loses its lines when the file changes', async () => {
    const { host, forge, head, pull, readPull } = await openTask();
    host.maintainer.review(pull, { comments: [{ path: 'a.txt', line: 2, body: 'wrong' }] });
    const listThreadComments = async () => (await readPull()).comments.filter(({ thread }) => thread);
    const [{ thread }] = await listThreadComments();
    host.maintainer.push(BRANCH, { 'a.txt': 'fixed\n' });
    const body = '<!-- agent-action:1-1:reply:a -->\nFixed.';
    const id = await forge.createComment(pull, body, thread.id);
    await forge.resolveThread(pull.number, thread.id);
    const expectedThread = { id: thread.id, resolved: canResolveThreads, outdated: true, lines: null };
    expect(await listThreadComments()).toMatchObject([
      { commit: head, thread: expectedThread },
      { id, body, thread: expectedThread },
    ]);
  });

  test('a review is requested from an account', async () => {
    const { forge, pull, readPull } = await openTask();
    await forge.requestReview(await readPull(), { reviewer: 'developer' });
    expect(pull.requestedReviewers).toEqual(['developer']);
  });
}
