import { expect, test } from '@jest/globals';
import { describeError } from '../../../../src/domain/errors.js';
import { connectForge } from '../../../../src/forge/connect.js';
import { createRepo, runGit } from '../../../support/scratch.js';

const TOKEN = { GITLAB_TOKEN: 'dummy-gitlab' };
const repoDir = createRepo({ 'a.txt': '' });

/** Returns the remote URL and the token that the forge resolves. Sends no request. */
async function resolveUrlAndToken(remote, env) {
  runGit(repoDir, 'config', 'remote.origin.url', remote);
  const { url, token } = await (await connectForge({ env: { PATH: '/nowhere', ...env }, repoDir })).getRemote();
  return `${url} ${token}`;
}

test.each([
  ['git@gitlab.com:acme/tools/widgets.git', {}, 'https://gitlab.com/acme/tools/widgets.git'],
  ['ssh://git@altssh.gitlab.com:443/acme/widgets', {}, 'https://gitlab.com/acme/widgets.git'],
  ['git@gitlab.com-work:acme/widgets.git', {}, 'https://gitlab.com/acme/widgets.git'],
  ['ssh://git@code.example:2222/a/b.git', { GITLAB_HOST: 'code.example:8443' }, 'https://code.example:8443/a/b.git'],
  [
    'https://example.test/git/a/b.git',
    { GITLAB_HOST: 'https://example.test/git/' },
    'https://example.test/git/a/b.git',
  ],
  ['git@ssh.example:a/b.git', { GITLAB_HOST: 'web.example', GITLAB_PROJECT: 'a/b' }, 'https://web.example/a/b.git'],
  [
    'git@github.com:a/b.git',
    { GITLAB_CI: 'true', CI_SERVER_URL: 'https://ci.example', CI_PROJECT_PATH: 'ops/agent', GITLAB_PROJECT: 'c/d' },
    'https://ci.example/c/d.git',
  ],
])('%s with %j is on GitLab', async (remote, env, url) => {
  expect(await resolveUrlAndToken(remote, { ...TOKEN, ...env })).toBe(`${url} dummy-gitlab`);
});

test('a GitHub remote stays on GitHub, whatever GitLab variables are set', async () => {
  const env = { ...TOKEN, GITLAB_HOST: 'code.example', GITHUB_TOKEN: 'dummy-github' };
  expect(await resolveUrlAndToken('git@github.com:a/b.git', env)).toBe('https://github.com/a/b.git dummy-github');
});

test.each([
  ['git@gitlab.example.org:a/b.git', {}, 'Set GITLAB_HOST=https://gitlab.example.org and GITLAB_TOKEN'],
  ['git@gitlab.com:a/b.git', { GITLAB_HOST: 'code.example' }, 'There is no token for gitlab.com'],
  ['git@gitlab.com:a/b.git', { GITLAB_PROJECT: 'widgets' }, '"widgets" is not a GitLab project'],
  ['/local', { GITLAB_CI: 'true', CI_PROJECT_PATH: 'a/b', CI_JOB_TOKEN: 'dummy-gitlab' }, 'CI_JOB_TOKEN cannot'],
  ['/local', { GITLAB_CI: 'true', CI_PROJECT_PATH: 'a/b', GITLAB_TOKEN: '' }, 'A protected variable'],
])('%s with %j is rejected', async (remote, env, expectedText) => {
  expect(await resolveUrlAndToken(remote, { ...TOKEN, ...env }).catch(describeError)).toContain(expectedText);
});
