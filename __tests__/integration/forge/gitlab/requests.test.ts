import { expect, test } from '@jest/globals';
import { CONFIG_PATH } from '../../../../src/domain/config.js';
import { SetupError } from '../../../../src/domain/errors.js';
import { STATE_BRANCH } from '../../../../src/forge/forge.js';
import { startGitLab } from '../../../fakes/gitlab/server.js';
import { AGENT_BOT } from '../../../fakes/gitlab/server-state.js';
import { collectItems, createForgeFactory, NO_PROJECT } from '../../../support/forge-contract.js';

const openForge = createForgeFactory(startGitLab);

test('one request reads the state, the settings, the comments and an empty backlog', async () => {
  const { host, forge } = await openForge({ files: { [CONFIG_PATH]: 'auto_merge: true\n' } });
  host.maintainer.comment(host.maintainer.openIssue({ title: 'Unlabeled' }), '/agent status');
  const firstRevision = await forge.writeState(null, { 'state.json': 'first' }, 'Start');
  const state = { revision: await forge.writeState(firstRevision, { 'state.json': '二' }, 'Save'), text: '二' };
  host.repo.setRef('refs/tags/main', firstRevision);
  host.repo.setRef(`refs/tags/${STATE_BRANCH}`, firstRevision);
  host.requests.length = 0;
  expect(await forge.getRepositoryInfo()).toMatchObject({
    state,
    configText: 'auto_merge: true\n',
    defaultBranch: { name: 'main', head: host.repo.ref('refs/heads/main') },
  });
  expect(await collectItems(forge.listBacklog(NO_PROJECT))).toEqual([]);
  expect(await forge.listRecentComments()).toMatchObject([{ comments: [{ body: '/agent status' }] }]);
  expect(host.requests).toHaveLength(1);

  // The file of an older commit is not paired with the newer revision.
  host.settings.blobRevisions[STATE_BRANCH] = firstRevision;
  expect((await forge.getRepositoryInfo()).state).toEqual(state);
});

test.each([
  ['after a write', ({ forge }) => forge.createIssue({ title: 'Work', body: '', labels: ['agent-ready'] }), false],
  [
    'for a label in another case',
    ({ host }) => host.maintainer.openIssue({ title: 'Work', labels: ['Agent-Ready'] }),
    true,
  ],
])('the backlog is listed %s', async (_name, addIssue, isBeforeQuery) => {
  const fixture = await openForge();
  if (isBeforeQuery) await addIssue(fixture);
  await fixture.forge.getRepositoryInfo();
  if (!isBeforeQuery) await addIssue(fixture);
  expect(await collectItems(fixture.forge.listBacklog(NO_PROJECT))).toMatchObject([{ title: 'Work' }]);
});

test('a project that GraphQL returns as null is a setup error', async () => {
  const { forge } = await openForge({ private: true, roles: { [AGENT_BOT]: undefined } });
  await expect(forge.getRepositoryInfo()).rejects.toThrow(SetupError);
});

test('five tasks share the requests for their issues and note metadata', async () => {
  const { host, forge } = await openForge();
  const targets = [1, 2, 3, 4, 5].map((number) => {
    const branch = `topic-${number}`;
    host.maintainer.comment(host.maintainer.openIssue({ title: 'Work' }), `Issue ${number}`);
    host.maintainer.push(branch, { 'a.txt': `${number}` });
    host.maintainer.comment(host.maintainer.openPull({ branch, title: 'Work' }), `Pull ${number}`);
    return { on: 'issue', number, branch };
  });
  await forge.readTaskViews(targets.slice(0, 1));
  host.requests.length = 0;
  const views = await forge.readTaskViews(targets);
  expect(views.map(({ issue, pull }) => [issue.comments[0].body, pull.comments[0].body])).toEqual(
    targets.map(({ number }) => [`Issue ${number}`, `Pull ${number}`]),
  );
  expect(host.requests).toHaveLength(2 + 6 * targets.length);
});
