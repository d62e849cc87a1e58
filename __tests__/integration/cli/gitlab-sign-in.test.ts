import { afterAll, expect, test } from '@jest/globals';
import { startGitLab } from '../../fakes/gitlab/server.js';
import { runCli } from '../../support/cli.js';
import { createRepo, runGit } from '../../support/scratch.js';

const gitlab = await startGitLab();
afterAll(() => gitlab.close());

test('the same commands set up a GitLab project, create a task and follow it', async () => {
  const cwd = createRepo({ '.gitlab/agent.yml': 'sandbox: off\n', 'request.md': '# Greet\n\nGreet people.\n' });
  runGit(cwd, 'remote', 'add', 'origin', `${gitlab.url}/${gitlab.repository}.git`);
  const env = { GITLAB_HOST: gitlab.url, GITLAB_TOKEN: gitlab.tokens.issue({ login: 'maintainer' }) };
  const runCommand = async (...args) => (await runCli([...args, '--json'], { cwd, env })).json;

  const { files, labels } = await runCommand('init');
  expect(files.map(({ path, action }) => `${action} ${path}`)).toEqual([
    'created .gitlab-ci.yml',
    'created .gitlab/issue_templates/agent-task.md',
    'kept .gitlab/agent.yml',
  ]);
  expect(labels.created).toBe(true);

  const { url } = await runCommand('new', '--from', 'request.md', '--yes');
  const [status, sendResult, sessions, { checks }] = [
    await runCommand('status', url),
    await runCommand('send', '1', 'In French'),
    await runCommand('ls'),
    await runCommand('doctor', '--no-gates'),
  ];
  expect([status, sendResult, sessions]).toMatchObject([
    { id: 1, sessionStatusReason: 'step_due' },
    { sent: true },
    [{ id: 1 }],
  ]);
  expect(checks).toContainEqual(expect.objectContaining({ name: 'Sandbox', status: 'warning' }));
  expect(gitlab.crashes).toEqual([]);
});
