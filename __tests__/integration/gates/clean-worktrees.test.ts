import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { formatLogLine } from '../../../src/render/terminal.js';
import { createGatesFixture, findGateResult, findGateRun } from '../../support/gates-fixture.js';
import { requirePrograms } from '../../support/programs.js';
import { commitFiles, createTempDirectory, runGit } from '../../support/scratch.js';

const INSTALL = [
  'mkdir -p deps/a "$GOMODCACHE"',
  'echo installed | tee deps/a/data.json deps/a/code.js "$GOMODCACHE/module"',
  'echo "$PWD/src.txt" > deps/editable.pth',
  'ln -s "$PWD/src.txt" deps/link',
].join(' && ');
/** Changes each kind of state outside the commit. The edit of `data.json` keeps its size and modification time. */
const TAINT = `cp -p deps/a/data.json "$TMPDIR/tainted"; echo tainted.. > deps/a/data.json
touch -r "$TMPDIR/tainted" deps/a/data.json; rm deps/a/code.js; mkdir deps/tainted; touch tainted.log
mkdir -p "$GOMODCACHE"; echo tainted | tee "$GOMODCACHE/module" > "$GOMODCACHE/tainted"`;
const PRINT_STATE = `cat deps/a/data.json deps/a/code.js "$GOMODCACHE/module" "$(cat deps/editable.pth)" deps/link
ls . deps "$TMPDIR" "$GOMODCACHE" | grep tainted`;
const FILES = { '.gitignore': 'deps\n*.log\n', 'src.txt': 'base\n' };

const countInstalls = ({ executedCommands }) => executedCommands.filter(({ access }) => access).length;
const getCleanState = (source) => `installed\ninstalled\ninstalled\n${source}\n${source}\n`;

describe.each([
  ['on', requirePrograms('bwrap', 'socat')],
  ['off', test],
])('with the sandbox %s', (sandbox, test) => {
  test("neither the model's commands nor an earlier gate run reach a gate, and one install serves all", async () => {
    const config = { sandbox, commands: { install: INSTALL } };
    const fixture = await createGatesFixture(FILES, { config, cacheDir: createTempDirectory() });
    const { gates, shell, dir } = fixture;
    await gates.install();
    const run = async (command, tree) => (await shell.run(command, { tree })).stdout;
    await run('echo model > src.txt', dir);
    expect(await run(PRINT_STATE, dir)).toBe(getCleanState('model'));
    await run(`${TAINT}; echo head > src.txt`, dir);
    expect(await run(PRINT_STATE, dir)).toContain('tainted');
    runGit(dir, 'commit', '-qam', 'Change');

    const directories = [];
    for (const [revision, source] of [
      ['HEAD', 'head'],
      ['HEAD~', 'base'],
    ]) {
      await gates.worktrees.use({ tree: runGit(dir, 'rev-parse', revision) }, async ({ git }) => {
        directories.push(git.dir);
        expect(await run(PRINT_STATE, git.dir)).toBe(getCleanState(source));
        await run(`${TAINT}; echo tainted > src.txt`, git.dir);
      });
    }
    expect([new Set(directories).size, countInstalls(fixture)]).toEqual([1, 1]);
  });
});

test('overlapping uses get separate directories, and an overlay replaces only its paths', async () => {
  const { gates, dir } = await createGatesFixture({ a: 'base', b: 'base' });
  const base = runGit(dir, 'rev-parse', 'HEAD');
  const tree = commitFiles(dir, { a: 'head', b: 'head' });
  const readFiles = ({ git }) => ['a', 'b'].map((path) => readFileSync(join(git.dir, path), 'utf8'));
  await gates.worktrees.use({ tree }, async (head) => {
    const overlay = { tree, paths: ['b'] };
    expect(await gates.worktrees.use({ tree: base, overlay }, async (mixed) => readFiles(mixed))).toEqual([
      'base',
      'head',
    ]);
    expect(readFiles(head)).toEqual(['head', 'head']);
  });
});

test('build caches are kept only from trusted uses, and other build output never', async () => {
  const { gates, shell, dir } = await createGatesFixture({ '.gitignore': 'target\ndist\n' });
  const tree = runGit(dir, 'rev-parse', 'HEAD');
  const run = (trusted, command) =>
    gates.worktrees.use({ tree, trusted }, async ({ git }) => (await shell.run(command, { tree: git.dir })).stdout);
  await run(true, 'mkdir target dist; touch target/CACHEDIR.TAG target/base target/edited dist/base');
  await run(false, 'touch target/head; echo head > target/edited');
  expect(await run(false, 'ls -d target/* dist')).toBe('target/CACHEDIR.TAG\ntarget/base\n');
});

test('a committed symlink cannot redirect the copy of an install', async () => {
  const outside = createTempDirectory();
  const commands = { install: 'mkdir web/deps && touch web/deps/a' };
  const { gates, shell, dir } = await createGatesFixture({ 'web/a': '' }, { config: { commands } });
  await shell.run(`rm -r web; ln -s ${outside} web`, { tree: dir });
  await gates.evaluate();
  expect(existsSync(join(outside, 'deps'))).toBe(false);
});

test('an install that reads a source file runs again when that file changes', async () => {
  const commands = { install: 'mkdir deps; cp src.txt deps', test: 'cat deps/src.txt' };
  const fixture = await createGatesFixture({ ...FILES, 'other.txt': '' }, { config: { commands } });
  await fixture.evaluate({ 'other.txt': 'changed' });
  expect(countInstalls(fixture)).toBe(1);
  expect(findGateRun(await fixture.evaluate({ 'src.txt': 'head' }), 'test').stdout).toBe('head');
  await fixture.evaluate({ 'other.txt': 'changed again' });
  expect(countInstalls(fixture)).toBe(2);
});

test('npm: an unsaved package fails the gate, and a first dependency is installed', async () => {
  const manifest = { name: 'app', scripts: { test: 'node app.js' } };
  const { evaluate, shell, dir } = await createGatesFixture({
    '.gitignore': 'node_modules\n',
    'package.json': JSON.stringify(manifest),
    'app.js': '',
    'helper/package.json': '{"name": "helper", "version": "1.0.0"}',
    'helper/index.js': '',
  });
  await shell.run('npm install --no-save --offline ./helper && test -e node_modules/helper', { tree: dir });
  expect(findGateResult(await evaluate({ 'app.js': "require('helper');" }), 'test').status).toBe('failed');
  const dependencies = { helper: 'file:helper' };
  const result = await evaluate({ 'package.json': JSON.stringify({ ...manifest, dependencies }) });
  expect(result.passed).toBe(true);
  expect(findGateResult(result, 'install').status).toBe('passed');
});

test('an install that cannot reach a host names it, shows the log and blames no sandbox setting', async () => {
  const install = 'echo "postinstall: getaddrinfo ENOTFOUND cdn.example"; false';
  const { gates } = await createGatesFixture({ a: '' }, { config: { commands: { install } } });
  const error = await gates.install().catch((thrown) => thrown);
  expect(error.message).toMatch(/cdn.example cannot be reached.\npostinstall/);
  expect(error.fix).toContain('HTTPS_PROXY');
  expect(error.fix).not.toContain('sandbox.hosts');
});

requirePrograms('bwrap', 'socat')('a gate sees tags and a credential-free origin, and can bind a socket', async () => {
  const listen = `require('net').createServer().listen(process.env.TMPDIR + '/${'s'.repeat(80)}', process.exit)`;
  const command = `git describe --tags --abbrev=0 && git remote get-url origin && node -e "${listen}" && ls "$TMPDIR" | grep sss`;
  const { evaluate, dir } = await createGatesFixture(
    { a: '' },
    { config: { sandbox: 'on', commands: { test: command } } },
  );
  runGit(dir, 'tag', 'v1.2.3');
  runGit(dir, 'remote', 'add', 'origin', 'https://user:p@ss@example.invalid/acme/app.git?token=private');
  const { stdout } = findGateRun(await evaluate({ a: 'changed' }), 'test');
  expect(stdout).toBe(`v1.2.3\nhttps://example.invalid/acme/app.git\n${'s'.repeat(80)}`);
});

test('each attempt of an install or a gate is logged as it starts', async () => {
  const commands = { install: 'true', lint: 'test ! -e bad' };
  const { evaluate, events } = await createGatesFixture({ a: '' }, { config: { commands } });
  await evaluate({ bad: '' });
  const lines = events.flatMap((event) => formatLogLine({ ...event, at: '' })?.match(/\w+ started.*/) ?? []);
  expect(lines.toSorted()).toEqual([
    'install started on the base commit: true',
    'lint started on the base commit: test ! -e bad',
    'lint started: test ! -e bad',
    'lint started: test ! -e bad',
  ]);
});
