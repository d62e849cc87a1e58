import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { SetupError } from '../../../src/domain/errors.js';
import { STATE_BRANCH, StateConflictError } from '../../../src/forge/forge.js';
import { getUnapprovedReason } from '../../../src/lifecycle/observe/authorization.js';
import { BRANCH, collectItems, createForgeFactory, createForgeTask, NO_PROJECT } from '../../support/forge-contract.js';
import { OWNER } from '../../support/gitea/server.js';
import { describeExtended } from '../../support/gitea/suite.js';
import { waitForNextSecond } from '../../support/gitea/users.js';
import { createTempDirectory } from '../../support/scratch.js';

export function defineForgeTests(startHost) {
  describeExtended('beyond the contract', () => {
    const openForge = createForgeFactory(startHost);
    defineStateTests(openForge);
    defineTrustTests(openForge);
    defineListingTests(openForge);
    definePullRequestTests(openForge);
  });
}

function defineStateTests(openForge) {
  test('exactly one of three simultaneous writers wins, when the branch is created and when it is updated', async () => {
    const { host, forge } = await openForge();
    let expected = null;
    for (const round of [1, 2]) {
      // Each push is held until all have read the old head, so the server has to decide.
      const releases = [];
      host.hooks.before = ({ write }) =>
        write &&
        new Promise((release) => {
          if (releases.push(release) >= 3) for (const callback of releases) callback();
        });
      const results = await Promise.allSettled(
        [1, 2, 3].map(() => forge.writeState(expected, { 'state.json': `${round}` }, 'Save')),
      );
      expected = host.repo.head(STATE_BRANCH);
      expect(results.flatMap(({ value }) => value ?? [])).toEqual([expected]);
      expect(results.filter(({ reason }) => reason instanceof StateConflictError)).toHaveLength(2);
    }
    expect(await forge.listStateRevisions()).toHaveLength(2);

    host.hooks.before = null;
    host.call('maintainer', 'POST', '/branch_protections', { rule_name: 'agent-*' });
    await expect(forge.writeState(expected, { 'state.json': '3' }, 'Save')).rejects.toMatchObject({
      fix: expect.stringContaining('Settings > Branches'),
    });
  });
}

function defineTrustTests(openForge) {
  test.each([
    ['public', [null, /edited it/, null]],
    ['private', [/may have edited it/, /may have edited it/, null]],
  ])("in a %s repository, a comment does not hide a reader's edit after the label", async (visibility, expected) => {
    const { host, forge } = await openForge({ private: visibility === 'private' });
    host.call('maintainer', 'PUT', '/collaborators/outsider', { permission: 'read' });
    const issues = ['Commented', 'Edited', 'Untouched'].map((title) => host.outsider.openIssue({ title, body: 'old' }));
    const [commented, edited, untouched] = issues;
    for (const issue of [commented, edited]) host.maintainer.label(issue, 'agent-ready');
    host.outsider.edit(edited, { body: 'new' });
    for (const issue of [commented, edited]) host.outsider.comment(issue, 'Any news?');
    // The label and `updated_at` are separate writes, which must fall in one second.
    waitForNextSecond();
    host.maintainer.label(untouched, 'agent-ready');
    const readReason = async ({ number }) =>
      getUnapprovedReason(forge, configSchema.parse({}), (await forge.readTaskView(number, null)).issue);
    expect(await Promise.all(issues.map(readReason))).toEqual(
      expected.map((pattern) => pattern && expect.stringMatching(pattern)),
    );
  });

  test('an account that is no administrator gets an error, not a denial, for the access of another', async () => {
    const { host, reconnect } = await openForge({ files: null });
    const forge = await reconnect({ GITEA_TOKEN: host.server.createToken('developer').token });
    expect(await forge.canWrite('developer')).toBe(true);
    await expect(forge.canWrite('maintainer')).rejects.toThrow(SetupError);
  });

  test("a public repository gets neither a private repository's issue nor its attachment", async () => {
    const { host, forge } = await openForge({ files: null });
    const { host: privateHost, forge: privateForge } = await openForge({ files: null, private: true });
    const file = join(createTempDirectory(), 'shot.png');
    writeFileSync(file, 'image');
    const attach = (owner, { number }) =>
      owner.call('maintainer', 'POST', `/issues/${number}/assets`, { form: `attachment=@${file}` });
    const secret = privateHost.maintainer.openIssue({ title: 'Secret' });
    const { uuid } = attach(privateHost, secret);
    const related = host.outsider.openIssue({ title: 'Related' });
    const body = `#${related.number} ${privateHost.repository}#${secret.number} ![](/attachments/${uuid})`;
    const { issue } = await forge.readTaskView(host.outsider.openIssue({ title: 'Links', body }).number, null);
    expect(await forge.listLinkedItems(issue)).toMatchObject({
      linked: [{ title: 'Related' }],
      notes: [expect.any(String)],
    });
    expect(await forge.downloadAttachments(issue)).toEqual({ files: [], notes: [] });
    const { files } = await privateForge.downloadAttachments(
      (await privateForge.readTaskView(secret.number, null)).issue,
    );
    expect(files.map(({ bytes }) => Buffer.from(bytes).toString())).toEqual(['image']);
  });
}

function defineListingTests(openForge) {
  test("the backlog spans pages, duplicate labels and an organization's label", async () => {
    const { host, forge } = await openForge({ files: null });
    const label = { name: 'agent-ready', color: '0e8a16' };
    const inherited = host.server.call('maintainer', 'POST', `/orgs/${OWNER}/labels`, label);
    const labels = [inherited, ...[1, 2].map(() => host.call('maintainer', 'POST', '/labels', label))];
    const numbers = Array.from({ length: 12 }, (_, index) => index + 1);
    for (const number of numbers)
      host.call('maintainer', 'POST', '/issues', { title: 'Work', labels: [labels[number % 3].id] });
    const backlog = await collectItems(forge.listBacklog(NO_PROJECT));
    host.server.call('maintainer', 'DELETE', `/orgs/${OWNER}/labels/${inherited.id}`);
    expect(backlog.map(({ number }) => number)).toEqual(numbers);
  });

  test('a write to a renamed repository is not lost in a redirect', async () => {
    const { host, forge } = await openForge({ files: null });
    const issue = host.maintainer.openIssue({ title: 'Talk' });
    host.call('maintainer', 'PATCH', '', { name: 'renamed' });
    await expect(forge.createComment(issue, 'Hello')).rejects.toThrow(SetupError);
  });
}

function definePullRequestTests(openForge) {
  test('a draft behind its protected base is no conflict, lists the required checks, and needs no listing', async () => {
    const { host, forge, head, issue, pull, readPull } = await createForgeTask(await openForge());
    host.maintainer.push('main', { 'b.txt': 'unrelated\n' });
    const contexts = ['lint', 'CI / * (push)'];
    const rule = { enable_status_check: true, status_check_contexts: contexts, block_on_outdated_branch: true };
    host.call('maintainer', 'POST', '/branch_protections', { rule_name: 'main', ...rule });
    host.ci.setCheck(head, { name: 'CI / test (push)', state: 'warning' });
    host.ci.setCheck(head, { name: 'deploy', state: 'skipped' });
    host.hooks.before = ({ name }) => name === 'GET pulls' && { status: 200, body: [] };
    expect(pull.mergeable).toBe(false);
    expect(await readPull()).toMatchObject({
      conflicted: false,
      behind: true,
      checks: [
        { name: 'CI / test (push)', state: 'failed', required: true },
        { name: 'lint', state: 'pending', unreported: true },
      ],
    });
    expect(await forge.listPullRequests('agent/', issue.number)).toEqual([{ branch: BRANCH, state: 'open' }]);
    expect(await forge.readPullDiff({ repository: host.repository, number: pull.number })).toContain('+two');

    await forge.updatePullRequest(await readPull(), { ready: true });
    await expect(forge.mergePullRequest(await readPull(), 'squash')).rejects.toThrow(SetupError);
    await expect(forge.requestReview(await readPull(), { reviewer: 'nobody' })).rejects.toThrow(SetupError);
    host.maintainer.approve(pull);
    await forge.ensureReviewRequest(await readPull(), 'maintainer');
    expect(pull.reviews.map(({ state }) => state)).toEqual(['APPROVED']);
  });
}
