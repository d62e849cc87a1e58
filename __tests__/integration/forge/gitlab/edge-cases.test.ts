import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { SetupError } from '../../../../src/domain/errors.js';
import { STATE_BRANCH, StateConflictError } from '../../../../src/forge/forge.js';
import { escapeQuickActions, unescapeQuickActions } from '../../../../src/forge/gitlab/text.js';
import { parseSuggestion } from '../../../../src/review/suggestion.js';
import { formatMarker } from '../../../../src/text/markers.js';
import { startGitLab } from '../../../fakes/gitlab/server.js';
import {
  BRANCH,
  cloneRepository,
  collectItems,
  createForgeFactory,
  createForgeTask,
  NO_PROJECT,
} from '../../../support/forge-contract.js';

const openForge = createForgeFactory(startGitLab);
const openTask = async (options) => createForgeTask(await openForge(options));

describe('text', () => {
  test('no quick action runs from anything that is posted, and it reads back as written', async () => {
    const { host, forge, issue, pull, readPull } = await openTask();
    const text = '/close\n```\n/MERGE\n```\n/label ~x\n/usr/bin/env';
    const thread = host.maintainer.review(pull, { comments: [{ path: 'a.txt', line: 1, body: 'Why?' }] }).comments[0]
      .thread;
    await forge.editComment(issue, await forge.createComment(issue, text), `${text}\n\r/clo\rse`);
    await forge.createComment(pull, text, thread.id);
    await forge.createIssue({ title: 'New', body: text, labels: [] });
    await forge.updatePullRequest(await readPull(), { body: text });
    host.maintainer.push('other', { 'b.txt': '' });
    await forge.ensurePullRequest({ branch: 'other', base: 'main', title: 'Other', body: text });
    expect(host.quickActions).toEqual([]);
    const { body, comments } = await readPull();
    expect([body, comments[1].body]).toEqual([text, text]);
  });

  test('escaping leaves no line that starts a command, and is reversible', () => {
    const partsArbitrary = fc.array(fc.constantFrom('/close', '/', 'a', ' ', '\n', '\r', '`', '>'));
    const assertRoundTrip = (parts) => {
      expect(escapeQuickActions(parts.join(''))).not.toMatch(/^\/close(\s|$)/m);
      expect(unescapeQuickActions(escapeQuickActions(parts.join('')))).toBe(parts.join('').replaceAll('\r', ''));
    };
    fc.assert(fc.property(partsArbitrary, assertRoundTrip), { seed: 1 });
  });

  test("a reviewer's trigger phrase is posted as it is", async () => {
    const { forge, pull } = await openTask();
    await forge.createComment(pull, `/review\n\n${formatMarker('1-1:review')}`);
    expect(pull.comments[0].body).toMatch(/^\/review\n/);
  });

  test('the draft prefix survives a retitle within the length limit, and is removed when ready', async () => {
    const { forge, pull, readPull } = await openTask();
    await forge.updatePullRequest(await readPull(), { title: `[WIP] ${'é'.repeat(300)}` });
    expect(pull.title).toMatch(/^Draft: \[WIP\] é{242}$/);
    await forge.updatePullRequest(await readPull(), { title: '[Draft] Draft: Done', ready: true });
    expect(pull).toMatchObject({ title: 'Done', draft: false });
  });
});

describe('state', () => {
  test('of two concurrent writes on the same revision, only one succeeds', async () => {
    const { host, forge, reconnect } = await openForge();
    const baseRevision = await forge.writeState(null, { 'state.json': '1' }, 'Start');
    const concurrentForge = await reconnect();
    host.hooks.before = async ({ write }) => {
      if (!write) return;
      host.hooks.before = null;
      await concurrentForge.writeState(baseRevision, { 'state.json': '2' }, 'Go on');
    };
    await expect(forge.writeState(baseRevision, { 'state.json': '2' }, 'Go on')).rejects.toThrow(StateConflictError);
    expect(host.repo.log(STATE_BRANCH)).toHaveLength(2);
  });

  test('.gitlab/agent.yml takes precedence, and checkpoint refs can be pushed', async () => {
    const { host, forge } = await openForge({ files: { '.gitlab/agent.yml': 'own', '.github/agent.yml': 'common' } });
    expect(await forge.getRepositoryInfo()).toMatchObject({ configPath: '.gitlab/agent.yml', configText: 'own' });
    await (await cloneRepository(forge)).push('HEAD:refs/agent/1-1/kept');
    expect(host.repo.ref('refs/agent/1-1/kept')).toBe(host.repo.head());
  });
});

describe('security', () => {
  test('a substring of a member’s username has no access, and each kind of bot is detected', async () => {
    const { host, forge } = await openForge({ settings: { bots: ['helper'] } });
    const issue = host.maintainer.openIssue({ title: 'Talk' });
    for (const login of ['helper', 'group_7_bot_1a', 'ghost2']) host.as(login).comment(issue, 'Hello');
    const { comments } = (await forge.readTaskView(issue.number, null)).issue;
    expect(comments.map(({ author, editor }) => [author.bot, editor])).toEqual([
      [true, null],
      [true, null],
      [false, null],
    ]);
    expect(await forge.canWrite('maintain')).toBe(false);
  });

  test('a checkbox toggle counts as an edit, and a comment that imitates a system note does not', async () => {
    const { host, forge } = await openForge();
    const issue = host.outsider.openIssue({ title: 'Work', body: '- [ ] one' });
    host.outsider.edit(issue, { body: '- [x] one\nAnd more' });
    host.maintainer.comment(issue, 'changed the description');
    expect((await forge.readTaskView(issue.number, null)).issue.edits).toMatchObject([{ by: { login: 'outsider' } }]);
  });

  test('an approval has the head commit at its timestamp, and is DISMISSED once revoked', async () => {
    const { host, pull, head, readPull } = await openTask();
    host.maintainer.approve(pull);
    host.maintainer.push(BRANCH, { 'late.txt': '' });
    host.as('developer').comment(pull, 'approved this merge request');
    const listReviews = async () => (await readPull()).comments.filter(({ reviewState }) => reviewState);
    expect(await listReviews()).toMatchObject([{ reviewState: 'APPROVED', commit: head }]);
    host.maintainer.unapprove(pull);
    host.as('developer').review(pull, { state: 'CHANGES_REQUESTED' });
    expect(await listReviews()).toMatchObject([{ reviewState: 'DISMISSED' }, { reviewState: 'CHANGES_REQUESTED' }]);
  });

  test.each([
    [false, ['acme/open#1'], 'only members can read it'],
    [true, ['acme/open#1', 'acme/team/closed!1', 'acme/staff#1', 'acme/tools/widgets#1'], null],
  ])(
    'in a project with private=%s, less visible content is omitted',
    async (isPrivate, expectedItems, blockedReason) => {
      const { host, forge } = await openForge({ private: isPrivate });
      host.addElsewhere({ repository: 'acme/open', title: 'Open' });
      host.addElsewhere({ repository: 'acme/team/closed', title: 'Closed', on: 'pull', visibility: 'private' });
      host.addElsewhere({ repository: 'acme/staff', title: 'Staff', visibility: 'internal' });
      host.addElsewhere({ repository: 'acme/hidden', title: 'Hidden', hidden: true });
      host.maintainer.openIssue({ title: 'Secret', confidential: true, labels: ['agent-ready'] });
      const body = `acme/open#1 ${host.url}/acme/team/closed/-/merge_requests/1 acme/staff#1 acme/hidden#1 #1`;
      const createdIssue = host.maintainer.openIssue({ title: 'Work', body });
      host.maintainer.comment(createdIssue, 'Between us', { internal: true });

      const { issue } = await forge.readTaskView(createdIssue.number, null);
      const { linked, notes } = await forge.listLinkedItems(issue);
      expect(issue.comments).toEqual([]);
      expect(linked.map((item) => `${item.repository}${item.kind === 'pull' ? '!' : '#'}${item.number}`)).toEqual(
        expectedItems,
      );
      expect(notes).toHaveLength(5 - expectedItems.length);
      const [candidate] = await collectItems(forge.listBacklog(NO_PROJECT));
      expect(candidate.blockedReason).toEqual(blockedReason && expect.stringContaining(blockedReason));
      expect(candidate.title === 'Secret').toBe(isPrivate);
    },
  );

  test("screenshots come from the project's own uploads, whatever host a link names", async () => {
    const { host, forge } = await openForge({ private: true });
    const links = [host.upload(Buffer.from('one'), '画面.png'), host.upload(Buffer.alloc(6 * 2 ** 20))];
    const body = `![](${links[0]}){width=9} ![](${links[1]}) ![](https://elsewhere.invalid/uploads/${'0'.repeat(32)}/a.png)`;
    const { number } = host.outsider.openIssue({ title: 'Look', body });
    const { files, notes } = await forge.downloadAttachments((await forge.readTaskView(number, null)).issue);
    expect(files.map(({ bytes }) => Buffer.from(bytes).toString())).toEqual(['one']);
    expect(notes).toEqual([expect.stringContaining('over 5 MB'), expect.stringContaining('could not be downloaded')]);
  });
});

describe('merge requests', () => {
  test('a suggestion covers its own range, not the selection', async () => {
    const { host, pull, readPull } = await openTask();
    const comments = ['suggestion:-1+1', 'suggestion'].map((header) => ({
      path: 'a.txt',
      startLine: 1,
      line: 2,
      body: `\`\`\`${header}\nall\n\`\`\``,
    }));
    host.maintainer.review(pull, { comments });
    host.maintainer.push(BRANCH, { 'other.txt': '' });
    expect((await readPull()).comments.map(({ body, thread }) => [parseSuggestion(body), thread.lines])).toEqual([
      ['all\n', { start: 1, end: 3 }],
      ['all\n', { start: 2, end: 2 }],
    ]);
  });

  test('the head is the branch, before the merge request reflects the push', async () => {
    const { host, head, readPull } = await openTask({ settings: { lagging: true } });
    host.ci.setCheck(head, { name: 'test', state: 'passed' });
    const pushedCommit = host.maintainer.push(BRANCH, { 'b.txt': '' });
    expect(await readPull()).toMatchObject({ head: pushedCommit, checks: [] });
  });

  test("a merged result counts for its head; allowed failures and the agent's own jobs do not", async () => {
    const { host, forge, head, pull, readPull } = await openTask();
    const { repo } = host;
    const result = repo.commitTree({
      tree: repo.tree({ a: '' }),
      parents: [repo.head(), head],
      message: 'M',
      author: 'ci',
    });
    const pipeline = { source: 'merge_request_event', ref: `refs/merge-requests/${pull.number}/merge` };
    const log = '2026-01-01T00:00:00.000000Z 00O section_start:1:step_script\r\u001b[0K\u001b[31mexpected 2\u001b[0m\n';
    host.ci.setCheck(result, { ...pipeline, name: 'audit', state: 'failed', allowFailure: true });
    host.ci.setCheck(result, { ...pipeline, name: 'test', state: 'failed', log });
    host.ci.setCheck(repo.head(), { source: 'trigger', name: 'agent', state: 'failed' });
    const { checks } = await readPull();
    expect(checks).toMatchObject([{ name: 'test', state: 'failed' }]);
    expect(await forge.downloadCheckLog(checks[0])).toBe('expected 2\n');
    expect(await forge.listCommitChecks(repo.head())).toEqual([]);
  });

  test('a pipeline that fails with no failed job is a failed check', async () => {
    const { host, head, readPull } = await openTask();
    host.ci.setCheck(head, { name: 'test', state: 'passed', status: 'failed' });
    expect((await readPull()).checks).toMatchObject([{ state: 'passed' }, { name: 'pipeline', state: 'failed' }]);
  });

  test('a repeated review request preserves the other reviewers', async () => {
    const { forge, pull, readPull } = await openTask();
    for (const reviewer of ['developer', 'maintainer', 'developer'])
      await forge.requestReview(await readPull(), { reviewer });
    expect(pull.requestedReviewers).toEqual(['developer', 'maintainer']);
    expect(pull.reviewRequests).toEqual(['developer', 'maintainer', 'developer']);
  });

  test('a reviewer that GitLab drops without an error is reported', async () => {
    const { forge, pull, readPull } = await openTask({ settings: { maxReviewerCount: 1 } });
    await forge.requestReview(await readPull(), { reviewer: 'developer' });
    await expect(forge.requestReview(await readPull(), { reviewer: 'maintainer' })).rejects.toThrow(SetupError);
    expect(pull.requestedReviewers).toEqual(['developer']);
  });

  test('a merge joins the merge train where there is one', async () => {
    const { forge, readPull } = await openTask({ settings: { project: { merge_trains_enabled: true } } });
    await expect(forge.mergePullRequest(await readPull(), 'squash')).rejects.toThrow('draft status');
    await forge.updatePullRequest(await readPull(), { ready: true });
    await forge.mergePullRequest(await readPull(), 'squash');
    expect(await readPull()).toMatchObject({ state: 'open', queued: true });
  });
});

test('comments are fully paginated, and the backlog is paginated lazily in board order', async () => {
  const { host, forge } = await openForge();
  const issues = Array.from({ length: 52 }, (_, index) =>
    host.maintainer.openIssue({ title: `Task ${index}`, labels: ['agent-ready'] }),
  );
  host.maintainer.dragToTop(issues[30]);
  for (let count = 0; count < 230; count++) host.outsider.comment(issues[0], `Comment ${count}`);
  expect((await forge.listBacklog(NO_PROJECT).next()).value.title).toBe('Task 30');
  expect(host.requests.length).toBeLessThan(7);
  expect((await collectItems(forge.listBacklog(NO_PROJECT))).at(-1).title).toBe('Task 51');
  expect((await forge.readTaskView(1, null)).issue.comments).toHaveLength(230);
});
