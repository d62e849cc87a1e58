import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { checkOutSubmodules } from '../../../src/git/submodules.js';
import { commitTree, editTree } from '../../../src/git/trees.js';
import { addTaskWorktree } from '../../../src/lifecycle/repository/checkout.js';
import { createClone } from '../../../src/lifecycle/repository/clone.js';
import { createBareRepository, readGitRequest, serveGit } from '../../fakes/git-http.js';
import { startServer } from '../../support/cleanup.js';
import { createTempDirectory, runGit } from '../../support/scratch.js';

const TOKEN = 'dummy-token';

const commitToMain = (repo, files) => repo.commit('refs/heads/main', repo.head(), files, 'Change', 'maintainer');

/** Serves `repositories` by path, only to requests with `TOKEN`. `passwords` records each request's. */
async function startPrivateGitServer(repositories) {
  const passwords = [];
  const port = await startServer(async (incoming, response) => {
    const { method, headers } = incoming;
    const request = { method, headers, url: new URL(incoming.url, 'http://localhost'), body: await buffer(incoming) };
    const gitRequest = readGitRequest(request);
    passwords.push(gitRequest.password);
    const repo = gitRequest.password === TOKEN && repositories[gitRequest.path];
    const result = repo ? await serveGit(repo, request, gitRequest) : { status: 401 };
    response.writeHead(result.status, result.headers).end(result.body);
  });
  return { url: `http://127.0.0.1:${port}`, passwords };
}

async function cloneMain(url) {
  const forge = { getRemote: async () => ({ url, username: 'agent', token: TOKEN }) };
  const clone = await createClone(forge, createTempDirectory(), process.env, async () => {});
  await clone.fetch(['refs/heads/main']);
  const checkOut = (head) => addTaskWorktree(clone, 'work', { head, base: head }, createTempDirectory());
  return { git: clone.git, checkOut };
}

test("a private submodule on the forge's host is fetched with the token, which no other host receives", async () => {
  const [app, library] = [createBareRepository('main'), createBareRepository('main')];
  const forge = await startPrivateGitServer({ 'acme/app': app, 'acme/library': library });
  const otherHost = await startPrivateGitServer({ 'acme/library': library });
  commitToMain(library, { 'value.txt': 'one' });
  const urls = { foreign: `${otherHost.url}/acme/library.git`, library: '../library.git' };
  const entries = Object.entries(urls).map(([name, url]) => `[submodule "${name}"]\npath = ${name}\nurl = ${url}\n`);
  commitToMain(app, { '.gitmodules': entries.join('') });
  const { git, checkOut } = await cloneMain(`${forge.url}/acme/app.git`);
  const gitlinks = `160000 ${'1'.repeat(40)}\tforeign\n160000 ${library.head()}\tlibrary\n`;
  const tree = await editTree(git, app.head(), ['update-index', '--index-info'], gitlinks);

  const directory = await checkOut(await commitTree(git, tree, [app.head()], 'Add submodules'));
  expect(await checkOutSubmodules(git.forDirectory(directory), tree)).toMatchObject({ missing: ['foreign'] });
  expect(readFileSync(join(directory, 'library/value.txt'), 'utf8')).toBe('one');
  expect(new Set(otherHost.passwords)).toEqual(new Set([undefined]));
});

test.each([1, 210])('git describe finds a tag that is %i commits old', async (distance) => {
  const app = createBareRepository('main');
  app.setRef('refs/tags/v1.0.0', commitToMain(app, { 'version.sh': 'git describe --tags' }));
  for (let index = 0; index < distance; index++) commitToMain(app, { counter: String(index) });
  const { url } = await startPrivateGitServer({ 'acme/app': app });
  const directory = await (await cloneMain(`${url}/acme/app.git`)).checkOut(app.head());
  expect(runGit(directory, 'describe', '--tags')).toMatch(`v1.0.0-${distance}-g`);
});
