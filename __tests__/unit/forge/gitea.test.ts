import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { InputError } from '../../../src/domain/errors.js';
import { getAuthor } from '../../../src/forge/gitea/context.js';
import { resolveGiteaEndpoint } from '../../../src/forge/gitea/endpoint.js';
import { findItemReferences } from '../../../src/forge/references.js';
import { parseRemoteUrl } from '../../../src/forge/remote-url.js';
import { matchesWildcard } from '../../../src/forge/wildcard.js';
import { createGiteaTemplates } from '../../../src/setup/gitea/templates.js';

const JOB = { GITEA_ACTIONS: 'true', GITHUB_SERVER_URL: 'http://git.test:3000/', GITHUB_REPOSITORY: 'a/b' };

test.each([
  [{ ...JOB, AGENT_ACTION_MODE: 'step' }, '', ['http://git.test:3000', 'a/b', 'GITHUB_TOKEN']],
  [JOB, '', ['http://git.test:3000', 'a/b', 'GITEA_TOKEN']],
  [{ GITEA_HOST: 'git.test', GITEA_REPOSITORY: 'a/b' }, '', ['https://git.test', 'a/b', 'GITEA_TOKEN']],
  [
    { GITEA_HOST: 'https://git.test/code' },
    'https://git.test/code/a/b.git',
    ['https://git.test/code', 'a/b', 'GITEA_TOKEN'],
  ],
  [{ GITEA_HOST: 'http://git.test:3000' }, 'git@git.test:a/b.git', ['http://git.test:3000', 'a/b', 'GITEA_TOKEN']],
  // The token of one server is never sent to another.
  [{ GITEA_HOST: 'git.test' }, 'https://gitea.other.test/a/b', ['https://gitea.other.test', 'a/b', null]],
  [{}, 'git@codeberg.org:a/b.git', ['https://codeberg.org', 'a/b', null]],
  [{ GITEA_HOST: 'git.test' }, 'git@github.com:a/gitea.git', null],
  [{ GITEA_HOST: 'git.test', GITHUB_REPOSITORY: 'a/b', GITHUB_SERVER_URL: 'https://github.com' }, '', null],
])('the endpoint for %j and the remote "%s"', (env, remote, expected) => {
  const endpoint = resolveGiteaEndpoint(env, parseRemoteUrl(remote));
  expect(endpoint && [endpoint.serverUrl, endpoint.path, endpoint.tokenVariable]).toEqual(expected);
});

test.each([{ GITEA_REPOSITORY: 'a/b' }, { GITEA_HOST: 'git.test', GITEA_REPOSITORY: 'a/..' }])(
  '%j is rejected',
  (env) => {
    expect(() => resolveGiteaEndpoint(env, null)).toThrow(InputError);
  },
);

test('a comment that is older than its repository was imported, and has no author', () => {
  const readAuthor = (created_at) =>
    getAuthor({ created_at: '2025-06' }, { user: { id: 1, login: 'owner' }, created_at });
  expect([readAuthor('2025-05'), readAuthor('2025-06')]).toEqual([null, { login: 'owner', bot: false }]);
});

test("a pull request's URL is a reference", () => {
  const context = { serverUrl: 'https://git.test', repository: 'a/b' };
  expect(findItemReferences(['https://git.test/a/c/pulls/4/files'], context)).toEqual([
    { repository: 'a/c', number: 4, on: 'pull' },
  ]);
});

test.each([
  ['CI / * (push)', 'CI / a/b (push)', true],
  ['CI / test (push)', 'CI / test push', false],
  ['{lint,test}-?', 'test-1', true],
  ['test', 'tests', false],
])('the pattern %s against %s is %s', (pattern, text, expected) => {
  expect(matchesWildcard(pattern, text)).toBe(expected);
});

test.each([
  [[], '.gitea'],
  [['.github/workflows/ci.yml'], '.github'],
  [['.github/workflows/ci.yml', '.gitea/workflows/ci.yml'], '.gitea'],
  [['.forgejo/workflows/ci.yml', '.gitea/workflows/ci.yml'], '.forgejo'],
])('with %j, init writes to %s', async (paths, directory) => {
  const { files } = await createGiteaTemplates({
    paths,
    readFile: async () => 'on: push',
    readExample: async (name) => readFileSync(`workflows-examples/${name}`, 'utf8'),
    toolchains: [],
    form: [],
    modelAccess: { secrets: ['OPENAI_API_KEY'], variables: [], optionalVariables: [], isKeyless: false },
  });
  expect(files[0]).toEqual({
    path: `${directory}/workflows/agent.yml`,
    text: expect.stringMatching(/github-token: .*AGENT_TOKEN.*\n +openai-api-key: /),
  });
});
