import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { createGitClient } from '../../../src/git/client.js';
import { snapshotTree } from '../../../src/git/worktree.js';
import { runProcess } from '../../../src/process/spawn.js';
import { startServer } from '../../support/cleanup.js';
import { commitFiles, createRepo, createTempDirectory, runGit, writeFiles } from '../../support/scratch.js';

const TOKEN = ['push', 'token', '5c1e9a'].join('-');
const createMinimalEnv = () => ({ PATH: process.env.PATH, HOME: createTempDirectory(), GIT_CONFIG_NOSYSTEM: '1' });

/** A program that creates a marker file when it runs. */
function createProbeProgram() {
  const dir = createTempDirectory();
  const program = join(dir, 'post-commit');
  writeFiles(dir, { 'post-commit': `#!/bin/sh\ntouch ${dir}/ran\ncat\n` });
  chmodSync(program, 0o755);
  return { dir, program, hasRun: () => existsSync(join(dir, 'ran')) };
}

test("commits without an identity, and keeps the user's when there is one", async () => {
  const dir = createRepo({});
  const commitAndGetAuthor = async () => {
    const git = createGitClient(dir, { env: createMinimalEnv() });
    await git.run(['commit', '--allow-empty', '-m', 'Empty']);
    return git.readLine(['log', '-1', '--format=%an']);
  };
  expect(await commitAndGetAuthor()).toBe('agent-action');
  runGit(dir, 'config', 'user.name', 'Maintainer');
  expect(await commitAndGetAuthor()).toBe('Maintainer');
});

test("throws git's error output, and names a missing directory", async () => {
  const git = createGitClient(createRepo({}));
  await expect(git.run(['-c', 'a.b=c', 'show', 'nonesuch'])).rejects.toThrow(/^git show failed: .*nonesuch/);
  expect(await git.succeeds(['show', 'nonesuch'])).toBe(false);
  await expect(git.forDirectory('/no/such/directory').run(['status'])).rejects.toThrow('/no/such/directory');
});

test('runs no hook, monitor, filter, diff or merge program', async () => {
  const probe = createProbeProgram();
  const dir = createRepo({ 'a.txt': '1\n2\n3\n4\n5\n', '.gitattributes': '*.txt filter=x diff=x merge=x\n' });
  runGit(dir, 'checkout', '-qb', 'side');
  commitFiles(dir, { 'a.txt': '1\n2\n3\n4\nfive\n' });
  runGit(dir, 'checkout', '-q', 'main');
  runGit(dir, 'config', 'core.hooksPath', probe.dir);
  const keys =
    'core.fsmonitor filter.x.clean filter.x.smudge diff.external diff.x.command diff.x.textconv merge.x.driver';
  for (const key of keys.split(' ')) runGit(dir, 'config', key, probe.program);

  const git = createGitClient(dir);
  writeFiles(dir, { 'a.txt': 'one\n2\n3\n4\n5\n' });
  expect(await git.run(['diff'])).toContain('+one');
  for (const command of ['status', 'commit -am One', 'show', 'log -p', 'blame a.txt', 'merge side']) {
    await git.run(command.split(' '));
  }
  expect(readFileSync(join(dir, 'a.txt'), 'utf8')).toBe('one\n2\n3\n4\nfive\n');
  expect(probe.hasRun()).toBe(false);
});

test("never runs under a nested repository's settings", async () => {
  const probe = createProbeProgram();
  const dir = createRepo({ '.gitmodules': '[submodule "sub"]\npath = sub\nignore = none\n', 'sub/b.txt': null });
  runGit(dir, 'init', '-q', 'sub');
  commitFiles(join(dir, 'sub'), { 'b.txt': 'one', '.gitattributes': '* filter=x' });
  commitFiles(dir, {});
  runGit(join(dir, 'sub'), 'config', 'filter.x.clean', probe.program);
  writeFiles(dir, { 'sub/b.txt': 'two' });

  const git = createGitClient(dir);
  expect(await snapshotTree(git)).toBe(runGit(dir, 'rev-parse', 'HEAD^{tree}'));
  expect((await git.run(['status', '-s'])) + (await git.run(['diff', 'HEAD']))).toBe('');
  await expect(git.run(['add', '--all'])).rejects.toThrow('holds a git directory of its own');
  expect(probe.hasRun()).toBe(false);
});

test('passes no secrets to git, and finds no programs in the work tree', async () => {
  const env = {
    ...createMinimalEnv(),
    PATH: `.:node_modules/.bin:${process.env.PATH}`,
    GITHUB_TOKEN: TOKEN,
    GIT_DIR: '/other',
  };
  const output = await createGitClient(createRepo({}), { env }).run(['-c', 'alias.env=!env', 'env']);
  expect(output).not.toMatch(/GITHUB_TOKEN|\/other|[=:]\.:|:node_modules/);
});

test("sends the token to the remote's URL only, even after a redirect, and stores it nowhere", async () => {
  const output = [];
  const port = await startServer((request, response) => {
    const name = request.url.split('/')[1];
    output.push([name, Buffer.from(request.headers.authorization?.split(' ')[1] ?? '', 'base64').toString()]);
    response.writeHead(name === 'ours.git' ? 302 : 404, { location: request.url.replace('ours', 'moved') }).end();
  });
  const url = `http://127.0.0.1:${port}/ours.git`;
  const git = createGitClient(createRepo({}), {
    env: createMinimalEnv(),
    remote: { url, username: 'bot', token: TOKEN },
  });
  for (const target of [url, url.replace('ours', 'other')]) await git.succeeds(['fetch', target]);
  expect(output).toEqual([
    ['ours.git', `bot:${TOKEN}`],
    ['other.git', ''],
  ]);
  const search = await runProcess('grep', ['-rlE', `${TOKEN}|Authorization`, git.dir], { env: git.env });
  expect(search.exitCode).toBe(1);
});
