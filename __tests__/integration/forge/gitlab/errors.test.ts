import { expect, test } from '@jest/globals';
import { configSchema } from '../../../../src/domain/config.js';
import { describeError, SetupError } from '../../../../src/domain/errors.js';
import { checkForgeSetup } from '../../../../src/setup/forge-checks.js';
import { startGitLab } from '../../../fakes/gitlab/server.js';
import { AGENT_BOT } from '../../../fakes/gitlab/server-state.js';
import { collectItems, createForgeFactory, createForgeTask } from '../../../support/forge-contract.js';

const openForge = createForgeFactory(startGitLab);
const DEVELOPER = { roles: { [AGENT_BOT]: 'developer' } };

async function captureSetupErrorText(call) {
  const error = await call.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SetupError);
  return describeError(error);
}

test.each([
  [{ ...DEVELOPER, settings: { protectedBranches: ['*'] } }, 'narrow the rule'],
  [{ settings: { pushRefusal: "Branch name 'agent-state' does not follow the pattern '^x'" } }, "pattern '^x'"],
  [{ settings: { pushRefusal: 'Commit must be signed with a GPG key' } }, 'Reject unsigned commits'],
  [{ roles: { [AGENT_BOT]: 'reporter' } }, 'Developer role'],
])('a rejected push names its fix: %j', async (options, expectedText) => {
  const { forge } = await openForge(options);
  expect(await captureSetupErrorText(forge.writeState(null, { 'state.json': '1' }, 'Start'))).toContain(expectedText);
});

test('an inaccessible project is not misread as a deleted issue or note', async () => {
  const { host, forge } = await openForge({ private: true });
  const issue = host.maintainer.openIssue({ title: 'Work' });
  await forge.getRepositoryInfo();
  host.roles[AGENT_BOT] = undefined;
  expect(await captureSetupErrorText(forge.readTaskView(issue.number, null))).toContain('give the token access');
  await captureSetupErrorText(forge.editComment(issue, '1', 'Text'));
});

test('a POST is retried after a rate limit, but not after a gateway error', async () => {
  const { host, forge, sleepDelaysMs } = await openForge();
  const issue = host.maintainer.openIssue({ title: 'Talk' });
  host.fail('before', /notes/, { status: 429, headers: { 'retry-after': '7' }, body: 'Retry later' });
  await forge.createComment(issue, 'one');
  host.fail('after', /notes/, { status: 502 });
  await expect(forge.createComment(issue, 'two')).rejects.toThrow('502');
  expect([sleepDelaysMs, issue.comments.map(({ body }) => body)]).toEqual([[7000], ['one', 'two']]);
});

test('a merge reports the missing permission or failing merge check, and tolerates a lost response', async () => {
  const { host, forge, readPull } = await createForgeTask(await openForge(DEVELOPER));
  await forge.updatePullRequest(await readPull(), { ready: true });
  const pull = await readPull();
  expect(await captureSetupErrorText(forge.mergePullRequest(pull, 'merge'))).toContain('Allowed to merge');
  host.roles[AGENT_BOT] = 'maintainer';
  host.settings.mergeCheck = 'discussions_not_resolved';
  expect(await captureSetupErrorText(forge.mergePullRequest(pull, 'merge'))).toContain('discussions not resolved');
  host.settings.mergeCheck = null;
  host.fail('after', /merge$/, 'drop');
  await forge.mergePullRequest(pull, 'merge');
  expect((await readPull()).state).toBe('merged');
});

test('dispatchNextRun creates a pipeline, which requires merge permission', async () => {
  const { host, forge } = await openForge();
  await forge.dispatchNextRun();
  expect(host.takeEvents()).toEqual([{ name: 'api' }]);
  host.roles[AGENT_BOT] = 'developer';
  expect(await captureSetupErrorText(forge.dispatchNextRun())).toContain('Allow its account to merge into main');
});

test('GitHub-only settings are rejected by name', async () => {
  const { forge, readPull } = await createForgeTask(await openForge());
  const { project } = configSchema.parse({ project: { url: 'https://github.com/orgs/acme/projects/1' } });
  expect(await captureSetupErrorText(collectItems(forge.listBacklog(project)))).toContain('project.url');
  expect(await captureSetupErrorText(forge.requestReview(await readPull(), { workflow: 'reviewer.yml' }))).toContain(
    '`login`',
  );
  expect(await captureSetupErrorText(forge.requestReview(await readPull(), { reviewer: 'nobody' }))).toContain(
    'no user nobody',
  );
});

test('the setup checks report each misconfiguration, and send no write', async () => {
  const { host } = await openForge({
    ...DEVELOPER,
    token: { scopes: ['read_api'] },
    settings: { protectedBranches: ['agent*'] },
  });
  const checks = await checkForgeSetup({ env: host.env }, configSchema.parse({ signed_commits: true }));
  expect(Object.fromEntries(checks.map(({ name, status }) => [name, status]))).toEqual({
    Token: 'failed',
    Role: 'warning',
    Secrets: 'warning',
    'Protected branches': 'failed',
    Pipeline: 'failed',
    Schedule: 'warning',
    Webhook: 'warning',
    'GitLab settings': 'failed',
  });
  expect(host.requests.filter(({ write }) => write)).toEqual([]);
});
