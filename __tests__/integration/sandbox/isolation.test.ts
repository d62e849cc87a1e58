import { spawn } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { SetupError } from '../../../src/domain/errors.js';
import { createGitClient } from '../../../src/git/client.js';
import { snapshotTree } from '../../../src/git/worktree.js';
import { startServer } from '../../support/cleanup.js';
import { requirePrograms } from '../../support/programs.js';
import { createTempDirectory, runGit, writeFiles } from '../../support/scratch.js';
import { createLinkedWorktree, createShellFixture, DUMMY_KEY } from '../../support/shell-fixture.js';

const test = requirePrograms('bwrap', 'socat', 'curl');
const respondWithHello = (_request, response) => response.end('hello');

function writePrograms(dir, programs) {
  for (const [path, source] of Object.entries(programs)) {
    writeFiles(dir, { [path]: `#!/bin/sh\n${source}\n` });
    chmodSync(join(dir, path), 0o755);
  }
}

test('shows no other process, and so no key in /proc', async () => {
  const { run } = await createShellFixture();
  const secretProcess = spawn('sleep', ['1000'], { env: { PATH: process.env.PATH, HELD_KEY: DUMMY_KEY } });
  const result = await run('cat /proc/[0-9]*/environ').finally(() => secretProcess.kill());
  expect(result.stdout).toContain('CI=true');
  expect(result.stdout).not.toMatch(/HELD_KEY|ANTHROPIC_API_KEY/);
});

test("hides the home directory, the checkout and its credentials, and the runner's files", async () => {
  const [home, runner] = [createTempDirectory(), createTempDirectory()];
  writeFiles(home, { '.ssh/id': 'private', 'notes.txt': 'private', 'data/set.csv': 'shared' });
  writeFiles(runner, { '_runner_file_commands/set_env': 'private' });
  const { run, checkout } = await createShellFixture({
    env: { HOME: home, RUNNER_TEMP: runner },
    sandbox: { read: '~/data' },
  });
  writeFiles(checkout, { '.env': 'private', '.git/agent-action/task-state.json': 'private' });
  runGit(checkout, 'config', 'http.https://example.invalid/.extraheader', 'private');
  runGit(checkout, 'remote', 'add', 'origin', 'https://user:private@example.invalid/repo');

  const result = await run(`grep -rl private ~ ${runner} ${checkout}; git config --list; cat ~/data/set.csv`);
  expect(result.stdout).not.toMatch(/private|\/tmp/);
  expect(result.stdout).toMatch(/core.bare=false[\s\S]*shared$/);
});

test('lets nothing change outside the work tree, nor in the git directory', async () => {
  const home = createTempDirectory();
  const { run, checkout, tree } = await createShellFixture({ env: { HOME: home } });
  const otherWorktree = createLinkedWorktree(checkout);
  const pointer = readFileSync(join(tree, '.git'), 'utf8');
  const { logPath } = await run('echo first');
  await run(`touch ~/new ../new ${checkout}/new ${otherWorktree}/new`);
  for (const directory of [home, join(tree, '..'), checkout, otherWorktree])
    expect(readdirSync(directory)).not.toContain('new');

  const refused = [
    'echo x > .git',
    'mv .git moved',
    `touch ${checkout}/.git/hooks/pre-commit`,
    `touch ${checkout}/.git/new`,
    'git config core.fsmonitor x',
    'git branch new',
    'git add --all',
    `ln -sf a.txt ${logPath}`,
  ];
  await run('echo two >> a.txt');
  for (const command of refused) expect([command, (await run(command)).exitCode === 0]).toEqual([command, false]);
  expect(readFileSync(join(tree, '.git'), 'utf8')).toBe(pointer);
});

test('lets git read, in a linked work tree and in a main one', async () => {
  const { run, checkout, tree } = await createShellFixture();
  runGit(checkout, 'gc', '--quiet');
  for (const dir of [tree, checkout]) {
    const result = await run('echo two >> a.txt; git status -s; git diff -U0; git log --format=%s; git grep two', {
      tree: dir,
    });
    expect(result.stderr).toBe('');
    expect(result.stdout).toMatch(/^ M a.txt\n[\s\S]*\+two\nInitial commit\na.txt:two\n$/);
  }
  expect((await run('touch .git/new', { tree: checkout })).exitCode).toBe(1);
});

test('runs commands concurrently, each with its own loopback, and adds nothing to their trees', async () => {
  const { run, checkout, tree } = await createShellFixture();
  const trees = [tree, createLinkedWorktree(checkout), createLinkedWorktree(checkout)];
  const server = `require('http').createServer().listen(8080, '127.0.0.1', () => console.log('up'))`;
  const command = `grep -q up < <(node -e "${server}") && touch up.flag && until [ -e go.flag ]; do sleep 0.02; done`;
  writeFiles(checkout, { '.git/info/exclude': '*.flag' });
  const results = Promise.all(trees.map((dir) => run(command, { tree: dir })));
  for (const dir of trees) await run('until [ -e up.flag ]; do sleep 0.02; done', { tree: dir, timeoutMs: 30_000 });
  const snapshots = await Promise.all(trees.map((dir) => snapshotTree(createGitClient(dir))));
  for (const dir of trees) writeFiles(dir, { 'go.flag': '' });
  expect((await results).map((result) => result.exitCode)).toEqual([0, 0, 0]);
  expect(new Set(snapshots)).toEqual(new Set([runGit(checkout, 'rev-parse', 'HEAD^{tree}')]));
});

test('reaches a port of the host only when it is named, or the network is open', async () => {
  const port = await startServer(respondWithHello);
  const fetchFromSandbox = async (sandbox) =>
    (await (await createShellFixture({ sandbox })).run(`curl -s localhost:${port}`)).stdout;
  expect(await Promise.all([{}, { ports: port }, { network: 'open' }].map(fetchFromSandbox))).toEqual([
    '',
    'hello',
    'hello',
  ]);
});

test("hides the host's sockets", async () => {
  const path = join(createTempDirectory(), 's');
  await startServer(respondWithHello, { path });
  const { run } = await createShellFixture();
  expect((await run(`curl -s --unix-socket ${path} http://localhost/`)).exitCode).toBe(7);
});

test('lets allowed hosts through the proxy, and names the refused ones to the requesting command', async () => {
  const port = await startServer(respondWithHello);
  const { run } = await createShellFixture({ hosts: [`http://LOCALHOST:${port}/npm/`] });
  const curl = 'curl -sf --noproxy ""';
  const [allowed, refused] = await Promise.all([
    run(`${curl} localhost:${port} && ${curl} --proxytunnel localhost:${port}`),
    run(`${curl} 127.0.0.1:${port} || ${curl} --proxytunnel 127.0.0.1:${port}`),
  ]);
  expect(allowed).toMatchObject({ stdout: 'hellohello', refusedHosts: [] });
  expect(refused).toMatchObject({ stdout: '', refusedHosts: ['127.0.0.1'] });
});

test('uses the upstream proxy, and keeps its certificates readable', async () => {
  const port = await startServer((request, response) => response.end(`${request.url} `));
  const certificates = join(createTempDirectory(), 'ca.pem');
  writeFiles('/', { [certificates]: 'certificate' });
  const env = { HTTP_PROXY: `http://127.0.0.1:${port}`, SSL_CERT_FILE: certificates };
  const { run } = await createShellFixture({ env, sandbox: { hosts: '*.example.invalid' } });
  const result = await run('curl -s http://registry.example.invalid/a; cat "$SSL_CERT_FILE"');
  expect(result.stdout).toBe('http://registry.example.invalid/a certificate');
});

test('shows the toolchains in the home directory, and not their credentials', async () => {
  const home = createTempDirectory();
  writePrograms(home, {
    '.cargo/bin/one': 'echo one',
    '.sdk/17/bin/two': 'cat "$(dirname "$0")/../lib/data"',
    '.local/share/pipx/venvs/three/bin/three': 'cat ~/.local/share/pipx/venvs/three/lib/data',
    '.local/bin/four': 'echo four',
  });
  writeFiles(home, { '.sdk/17/lib/data': 'two\n', '.local/share/pipx/venvs/three/lib/data': 'three\n' });
  writeFiles(home, {
    '.cargo/credentials.toml': 'private',
    '.local/share/keyrings/a': 'private',
    '.npmrc': '_authToken=private',
    '.pip/pip.conf': 'mirror\n',
  });
  symlinkSync('17', join(home, '.sdk/current'));
  symlinkSync(join(home, '.local/share/pipx/venvs/three/bin/three'), join(home, '.local/bin/three'));
  const directories = ['.cargo/bin', '.sdk/current/bin', '.local/bin', '.'].map((directory) => join(home, directory));
  const { run } = await createShellFixture({ env: { HOME: home, PATH: [...directories, process.env.PATH].join(':') } });
  const result = await run('one; two; three; four; cat ~/.pip/pip.conf; grep -rl private ~; touch ~/.cargo/bin/new');
  expect(result.stdout).toBe('one\ntwo\nthree\nfour\nmirror\n');
  expect(existsSync(join(home, '.cargo/bin/new'))).toBe(false);
});

test('fails to open when bubblewrap is missing, cannot start or confines nothing', async () => {
  const openWithFakeBwrap = (source) => {
    const dir = createTempDirectory();
    writePrograms(dir, { bwrap: source });
    return createShellFixture({ env: { PATH: `${dir}:${process.env.PATH}` } }).catch((error) => error);
  };
  const missing = await createShellFixture({ env: { PATH: createTempDirectory() } }).catch((error) => error);
  expect(missing).toBeInstanceOf(SetupError);
  expect(missing.fix).toContain('apt-get install bubblewrap socat');

  const deniedError = await openWithFakeBwrap('echo "bwrap: No permissions to create new namespace" >&2; exit 1');
  expect(deniedError.message).toContain('No permissions to create new namespace');
  expect(deniedError.fix).toContain('container');

  const unconfinedError = await openWithFakeBwrap(
    'while [ "$1" != -- ]; do shift; done; PATH=${PATH#*:}; exec bwrap --dev-bind / / --unshare-all "$@"',
  );
  expect(unconfinedError.message).toContain('failed its own test');
});

test('a readable path behind a symlink does not expose a hidden directory inside it', async () => {
  const [target, linkParent] = [createTempDirectory(), createTempDirectory()];
  writeFiles(target, { 'shared.txt': 'shared', 'runner/set_env': 'private' });
  const link = join(linkParent, 'link');
  symlinkSync(target, link);
  const { run } = await createShellFixture({ env: { RUNNER_TEMP: join(target, 'runner') }, sandbox: { read: link } });

  const result = await run(`cat ${link}/shared.txt ${link}/runner/set_env ${target}/runner/set_env`);
  expect(result.stdout).toBe('shared');
});
