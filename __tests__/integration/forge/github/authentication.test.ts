import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { InputError, SetupError } from '../../../../src/domain/errors.js';
import { connectForge } from '../../../../src/forge/connect.js';
import { resolveGitHubEndpoint } from '../../../../src/forge/github/endpoint.js';
import { parseRemoteUrl } from '../../../../src/forge/remote-url.js';
import { startGitHub } from '../../../fakes/github/server.js';
import { createForgeFactory } from '../../../support/forge-contract.js';
import { createRepo, createTempDirectory, runGit, writeFiles } from '../../../support/scratch.js';

const openForge = createForgeFactory(startGitHub);

function createRepoWithRemote(url) {
  const dir = createRepo({});
  runGit(dir, 'remote', 'add', 'origin', url);
  return dir;
}

describe('repository resolution', () => {
  test.each([
    ['https://github.com/acme/widgets.git', 'https://api.github.com', 'https://api.github.com/graphql'],
    ['https://user:password@github.com/acme/widgets/', 'https://api.github.com', 'https://api.github.com/graphql'],
    ['git@github.com:acme/widgets.git', 'https://api.github.com', 'https://api.github.com/graphql'],
    ['git@github.com-work:acme/widgets', 'https://api.github.com', 'https://api.github.com/graphql'],
    ['ssh://git@ssh.github.com:443/acme/widgets.git', 'https://api.github.com', 'https://api.github.com/graphql'],
    ['ssh://git@code.example:2222/acme/widgets.git', 'https://code.example/api/v3', 'https://code.example/api/graphql'],
    [
      'https://code.example:8443/acme/widgets',
      'https://code.example:8443/api/v3',
      'https://code.example:8443/api/graphql',
    ],
    ['acme@acme.ghe.com:acme/widgets.git', 'https://api.acme.ghe.com', 'https://api.acme.ghe.com/graphql'],
  ])('%s', (remote, apiUrl, graphqlUrl) => {
    expect(resolveGitHubEndpoint({}, parseRemoteUrl(remote))).toMatchObject({
      owner: 'acme',
      name: 'widgets',
      apiUrl,
      graphqlUrl,
    });
  });

  test('a directory without a hosted remote, or an invalid name or URL, is rejected', async () => {
    await expect(connectForge({ env: {}, repoDir: createTempDirectory() })).rejects.toThrow(/GITHUB_REPOSITORY/);
    await expect(connectForge({ env: {}, repoDir: createRepoWithRemote('/srv/git/widgets.git') })).rejects.toThrow(
      InputError,
    );
    await expect(connectForge({ env: { GITHUB_REPOSITORY: 'widgets' } })).rejects.toThrow(/OWNER\/NAME/);
    await expect(connectForge({ env: { GITHUB_REPOSITORY: 'a/b', GITHUB_API_URL: 'api' } })).rejects.toThrow(
      /GITHUB_API_URL/,
    );
  });

  test("a clone's remote and the GitHub CLI's token are enough", async () => {
    const { host } = await openForge();
    const bin = createTempDirectory();
    writeFiles(bin, { gh: `#!/bin/sh\n[ "$4" = ${new URL(host.url).host} ] && echo ${host.env.GITHUB_TOKEN}\n` });
    chmodSync(join(bin, 'gh'), 0o755);
    const secrets = [];
    const repoDir = createRepoWithRemote(`${host.url}/acme/widgets.git`);
    const forge = await connectForge({ env: { PATH: bin }, repoDir, onSecret: (secret) => secrets.push(secret) });
    expect((await forge.getRepositoryInfo()).repository).toBe('acme/widgets');
    expect(secrets).toEqual([host.env.GITHUB_TOKEN]);
  });

  test('GITHUB_TOKEN is not sent to a host that only a remote names', async () => {
    const { host } = await openForge();
    const repoDir = createRepoWithRemote(`${host.url}/acme/widgets.git`);
    const env = { PATH: createTempDirectory(), GITHUB_TOKEN: host.env.GITHUB_TOKEN };
    await expect(connectForge({ env, repoDir })).rejects.toMatchObject({
      fix: expect.stringContaining('GITHUB_SERVER_URL'),
    });
    expect(host.requests).toEqual([]);
  });

  test('a repository that the token cannot read is reported by name', async () => {
    const { forge } = await openForge({}, { GITHUB_REPOSITORY: 'acme/other' });
    await expect(forge.getRepositoryInfo()).rejects.toThrow(/acme\/other does not exist/);
  });
});

describe('a GitHub App', () => {
  test('creates one token for this repository and reports it', async () => {
    const { host, forge, secrets } = await openForge({ token: 'app' });
    const [repositoryInfo, remote] = await Promise.all([forge.getRepositoryInfo(), forge.getRemote()]);
    expect(repositoryInfo.self).toBe('agent-app[bot]');
    expect(secrets).toEqual([remote.token]);
    expect(host.requests.filter(({ name }) => name.includes('access_tokens'))).toMatchObject([
      { body: { repositories: ['widgets'] } },
    ]);
  });

  test('renews a token that is about to expire', async () => {
    const { host, forge, secrets } = await openForge({ token: 'app', settings: { appTokenSeconds: 300 } });
    await forge.getRepositoryInfo();
    for (const token of secrets) host.tokens.revoke(token);
    host.settings.appTokenSeconds = 3600;
    const secretCount = secrets.length;
    await Promise.all([forge.getRepositoryInfo(), forge.canWrite('developer')]);
    await forge.getRepositoryInfo();
    expect(secrets).toHaveLength(secretCount + 1);
  });

  test('accepts a key with escaped newlines or CRLF', async () => {
    const { host, reconnect } = await openForge({ token: 'app' });
    for (const lineBreak of ['\\n', '\r\n']) {
      const forge = await reconnect({
        AGENT_APP_PRIVATE_KEY: host.env.AGENT_APP_PRIVATE_KEY.replaceAll('\n', lineBreak),
      });
      expect((await forge.getRepositoryInfo()).self).toBe('agent-app[bot]');
    }
  });

  test('reports each configuration error', async () => {
    const { forge, reconnect } = await openForge({ token: 'app', settings: { appInstalled: false } });
    await expect(forge.getRepositoryInfo()).rejects.toThrow(/not installed on acme\/widgets/);
    await expect((await reconnect({ AGENT_APP_ID: '1' })).getRepositoryInfo()).rejects.toThrow(
      /rejected AGENT_APP_ID=1 /,
    );
    await expect(reconnect({ AGENT_APP_PRIVATE_KEY: 'not a key' })).rejects.toThrow(SetupError);
    await expect(reconnect({ AGENT_APP_ID: '' })).rejects.toThrow(/AGENT_APP_ID is empty/);
  });
});
