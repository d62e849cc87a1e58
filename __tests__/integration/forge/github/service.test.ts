import { describe, expect, test } from '@jest/globals';
import { SetupError } from '../../../../src/domain/errors.js';
import { toUserJson } from '../../../fakes/github/payloads.js';
import { startGitHub } from '../../../fakes/github/server.js';
import { startGitLab } from '../../../fakes/gitlab/server.js';
import { createForgeFactory, createForgeTask } from '../../../support/forge-contract.js';

const openGitHub = createForgeFactory(startGitHub);
const openGitLab = createForgeFactory(startGitLab);

describe('422 "Reference update failed"', () => {
  const rules = [{ type: 'locked', classic: true, branches: /^agent/ }];

  test.each(['creating', 'updating'])('is a SetupError when %s the state branch', async (operation) => {
    const { host, forge } = await openGitHub();
    const revision = operation === 'updating' ? await forge.writeState(null, { a: '1' }, 'Start') : null;
    host.settings.rules = rules;
    const error = await forge.writeState(revision, { a: '2' }, 'Save').catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SetupError);
    expect(error.fix).toContain('Exclude `agent-state`');
  });

  test('is a SetupError for a signed commit', async () => {
    const { host, forge } = await openGitHub({ settings: { rules } });
    const commit = { tree: host.repo.git('rev-parse', 'HEAD^{tree}'), parents: [host.repo.head()], message: 'Sign' };
    await expect(forge.signCommit(commit, 'refs/heads/agent/issue-1')).rejects.toBeInstanceOf(SetupError);
  });
});

test.each([
  ['workflow', 'https://github.com', 'github.com'],
  ['app', 'https://github.com', 'github.com'],
  ['pat', 'https://git.example.test:8443', 'git.example.test'],
])('the commit identity of a %s token on %s costs no request', async (token, serverUrl, domain) => {
  const { host, forge } = await openGitHub({ token }, { GITHUB_SERVER_URL: serverUrl });
  await forge.getRepositoryInfo();
  const requestCount = host.requests.length;
  const email = `${toUserJson(host.self).id}+${host.self}@users.noreply.${domain}`;
  expect(await forge.getCommitIdentity()).toEqual({ name: host.self, email });
  expect(host.requests).toHaveLength(requestCount);
});

test.each([
  ['GitHub', openGitHub],
  ['GitLab', openGitLab],
])('state commits on %s opt out of builds, also on a branch from an earlier release', async (_, openForge) => {
  const { host, forge } = await openForge();
  const revision = host.repo.commit('refs/heads/agent-state', null, { a: '1' }, 'Start', 'maintainer');
  await forge.writeState(revision, { a: '2' }, 'Save');
  expect(host.repo.log('agent-state')[0].message).toMatch(/^\[skip ci\] Save\n/);
  expect(JSON.parse(host.repo.read('agent-state', 'vercel.json'))).toEqual({ git: { deploymentEnabled: false } });
});

describe.each(['FORBIDDEN', 'NOT_FOUND', 'UNPROCESSABLE', 'INTERNAL'])('an error of type %s', (type) => {
  test.each(['rulesErrorType', 'workflowFileErrorType'])('as %s leaves the checks readable', async (setting) => {
    const settings = { [setting]: type, classicRequiredChecks: ['test'] };
    const { host, forge, head, readPull } = await createForgeTask(await openGitHub({ private: true, settings }));
    host.ci.setCheck(head, { name: 'test', state: 'failed' });
    expect((await readPull()).checks).toMatchObject([{ name: 'test', state: 'failed', required: true }]);
    expect(await forge.listCommitChecks(head)).toMatchObject([{ name: 'test', state: 'failed' }]);
  });
});

test.each([
  ['disabledWorkflows', []],
  ['manuallyDisabledWorkflows', ['agent-schedule.yml']],
])('restoreSchedule leaves %s as %j', async (setting, expected) => {
  const files = { '.github/workflows/agent-schedule.yml': 'on: schedule\n' };
  const { host, forge } = await openGitHub({ files, settings: { [setting]: ['agent-schedule.yml'] } });
  await forge.restoreSchedule();
  expect(host.settings[setting]).toEqual(expected);
});

test('a Copilot review request that returns 201 and has no effect is a SetupError', async () => {
  const { forge, readPull, sleepDelaysMs } = await createForgeTask(
    await openGitHub({ settings: { copilotAvailable: false } }),
  );
  await expect(forge.requestReview(await readPull(), { reviewer: 'Copilot' })).rejects.toBeInstanceOf(SetupError);
  expect(sleepDelaysMs).toEqual([2000, 4000]);
});

test("the commit identity on GitLab is the account's commit email", async () => {
  const { host, forge } = await openGitLab();
  expect((await forge.getCommitIdentity()).email).toBe(`${host.self}@noreply.example.invalid`);
});
