import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from '@jest/globals';
import { EXAMPLE_PIPELINE } from '../../fakes/gitlab/pipeline.js';
import { callFinish, callTool, combineCalls } from '../../fakes/model/server.js';
import { runCli } from '../../support/cli.js';
import { createGitLabDeployment } from '../../support/gitlab-deployment.js';
import { createRepo, runGit, writeFiles } from '../../support/scratch.js';

let deployment;
afterEach(async () => {
  await deployment.close();
  expect(deployment.host.crashes).toEqual([]);
});

/** A maintainer's own checkout and terminal. */
async function createCheckoutFixture(files, options) {
  deployment = await createGitLabDeployment({ files: {}, config: { commands: { test: 'true' } }, ...options });
  const { host, env } = deployment;
  const cwd = createRepo(files);
  runGit(cwd, 'remote', 'add', 'origin', `${host.url}/${host.repository}.git`);
  const credentials = { GITLAB_HOST: host.url, GITLAB_TOKEN: host.tokens.issue({ login: 'maintainer' }) };
  return {
    host,
    cwd,
    read: (path) => readFileSync(join(cwd, path), 'utf8'),
    run: async (...args) => (await runCli([...args, '--json'], { cwd, env: { ...env, ...credentials } })).json,
  };
}

test('init writes the pipeline and the template, and creates the labels', async () => {
  const { host, read, run } = await createCheckoutFixture({ 'a.txt': '' });
  const { steps } = await run('init');
  expect(read('.gitlab-ci.yml')).toBe(EXAMPLE_PIPELINE);
  expect(read('.gitlab/issue_templates/agent-task.md')).toMatch(/^## Goal\n/);
  expect(host.labels.map(({ name }) => name)).toContain('agent-ready');
  expect(steps.join()).toContain(`${host.url}/api/v4/projects/acme%2Ftools%2Fwidgets/ref/`);
});

test('init does not modify a pipeline, even one that git ignores, and explains how to include the agent', async () => {
  const { cwd, read, run } = await createCheckoutFixture({ '.gitignore': '.gitlab-ci.yml\n' });
  writeFiles(cwd, { '.gitlab-ci.yml': 'test:\n  script: make\n' });
  const { steps } = await run('init', '--force');
  expect([read('.gitlab-ci.yml'), read('.gitlab/ci/agent.yml')]).toEqual(['test:\n  script: make\n', EXAMPLE_PIPELINE]);
  expect(steps.join()).toContain('include: .gitlab/ci/agent.yml');
});

test('init never replaces a pipeline that runs the agent beside other jobs', async () => {
  const pipeline = `${EXAMPLE_PIPELINE}test:\n  script: make\n`;
  const { read, run } = await createCheckoutFixture({ '.gitlab-ci.yml': pipeline });
  await run('init', '--force');
  expect(read('.gitlab-ci.yml')).toBe(pipeline);
});

test('the error for an unknown setting names its file', async () => {
  const files = { '.gitlab/agent.yml': 'modle: x\n' };
  const { run } = await createCheckoutFixture(files, { files });
  for (const command of ['ls', 'init']) expect(JSON.stringify(await run(command))).toContain('in .gitlab/agent.yml');
});

test('doctor passes a complete set-up, without showing the trigger token', async () => {
  const events = { note_events: true, issues_events: true, merge_requests_events: true };
  const webhooks = [{ url: '/ref/main/trigger/pipeline?token=dummy-trigger', alert_status: 'executable', ...events }];
  const settings = { webhooks, schedules: [{ ref: 'refs/heads/main' }] };
  const { run } = await createCheckoutFixture({ 'a.txt': '' }, { settings, script: () => ({ text: 'OK' }) });
  const report = await run('doctor', '--no-gates');
  const passedNames = report.checks.filter(({ status }) => status === 'ok').map(({ name }) => name);
  expect(passedNames).toEqual(
    expect.arrayContaining(['Repository', 'Token', 'Role', 'Pipeline', 'Schedule', 'Webhook']),
  );
  expect(JSON.stringify(report)).not.toContain('dummy-trigger');
});

test('ls, status, send and wait follow a task through its question', async () => {
  const greet = combineCalls(callTool('write', { path: 'hello.txt', content: 'Hello\n' }), callFinish());
  const script = [callTool('plan', { goal: 'Greet', question: 'In which language?' }), greet];
  const { host, run } = await createCheckoutFixture({ 'a.txt': '' }, { script });
  const issue = host.maintainer.openIssue({ title: 'Greet people', labels: ['agent-ready'] });
  expect(await run('ls')).toMatchObject([{ id: 1, title: 'Greet people' }]);
  await deployment.runUntilIdle();
  expect((await run('status', '1')).promptData.question).toContain('In which language?');
  expect(await run('send', '1', '/agent retry')).toMatchObject({ sent: true });
  await deployment.runUntilIdle();
  expect(await run('wait', '1')).toMatchObject({ id: 1, sessionStatus: 'ready' });
  expect(issue.labels).toContain('agent:awaiting-human');
});
