import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { SetupError } from '../../../src/domain/errors.js';
import { selectRequiredPrograms } from '../../../src/gates/toolchains/toolchains.js';
import { createTempDirectory, writeFiles } from '../../support/scratch.js';

const { arch } = process;

/** `scripts` maps paths under HOME to shell source. Only `bin` and `shims` are on PATH. */
async function selectPrograms(scripts, programs, { gates = [], installProgram } = {}) {
  const home = createTempDirectory();
  for (const [path, source] of Object.entries(scripts)) {
    writeFiles(home, { [path]: `#!/bin/sh\n${source}\n` });
    chmodSync(join(home, path), 0o755);
  }
  const env = { HOME: home, PATH: `${home}/bin:${home}/shims`, RUNNER_TOOL_CACHE: join(home, 'cache') };
  const discovery = {
    programs: programs.map((program) => ({ version: null, source: 'a file', isOptional: false, ...program })),
    installs: [],
    gates,
    deferredGates: gates,
  };
  const options = { env, scratchDir: home, installProgram: installProgram && (() => installProgram(home)) };
  const toolchains = await (await selectRequiredPrograms(discovery, options))();
  return {
    ...toolchains,
    run: (command) => execFileSync('/bin/sh', ['-c', command], { env: toolchains.env }).toString().trim(),
  };
}

const createVersions = (versionsByPath) =>
  Object.fromEntries(Object.entries(versionsByPath).map(([path, version]) => [path, `echo ${version}`]));
const RUNTIMES = createVersions({
  'bin/node': 'v20.5.0',
  [`cache/node/22.1.0/${arch}/bin/node`]: 'v22.1.0',
  [`cache/node/22.10.0/${arch}/bin/node`]: 'v22.10.0',
  '.nvm/versions/node/v18.19.0/bin/node': 'v18.19.0',
  'bin/python3': 'Python 3.11.7',
  '.pyenv/versions/3.12.4/bin/python3': 'Python 3.12.4',
  '.pyenv/versions/3.1.5/bin/python3': 'Python 3.1.5',
  '.local/share/mise/installs/go/1.22.3/bin/go': 'go1.22.3',
  [`cache/Java_Temurin-Hotspot_jdk/41.0.2-13/${arch}/bin/java`]: '41.0.2',
});

test.each([
  ['node', '20', 'v20.5.0'],
  ['node', '22.x', 'v22.10.0'],
  ['node', '22.1.0', 'v22.1.0'],
  ['node', '18.20.4', 'v18.19.0'],
  ['node', '>=18', 'v20.5.0'],
  ['node', 'lts/*', 'v20.5.0'],
  ['python3', '3.12', 'Python 3.12.4'],
  ['go', '1.22.x', 'go1.22.3'],
  ['java', '41', '41.0.2'],
])('%s pinned to %s runs as %s', async (name, version, expected) => {
  const { run, mentions } = await selectPrograms(RUNTIMES, [{ name, version }]);
  expect([run(name), mentions]).toEqual([expected, []]);
});

test('a pinned runtime that is not installed is a mention, and its shim still works', async () => {
  const scripts = { 'shims/python3': 'echo Python 3.11.7 $PYENV_VERSION', 'bin/pyenv': 'echo system' };
  const { run, mentions } = await selectPrograms(scripts, [{ name: 'python3', version: '3.9.1' }]);
  expect([run('python3'), mentions]).toEqual(['Python 3.11.7 system', [expect.stringMatching(/3\.11\.7.*3\.9\.1/)]]);
});

test.each([
  ['1.80', '1.80.1-x86_64', 0],
  ['1.8', 'stable-x86_64', 1],
])('Rust pinned to %s uses the toolchain %s', async (version, expected, mentionCount) => {
  const scripts = { 'bin/rustup': 'echo "stable-x86_64 (default)"; echo 1.80.1-x86_64' };
  const { env, mentions } = await selectPrograms(scripts, [{ name: 'cargo', version }]);
  expect([env.RUSTUP_TOOLCHAIN, mentions.length]).toEqual([expected, mentionCount]);
});

test.each([
  ['pnpm', '9.1.0', 'package.json', {}, 'pnpm'],
  ['pnpm', '9.x', '.github/workflows/ci.yml', {}, 'pnpm@9.x'],
  ['yarn', '4.5.0', 'package.json', { 'bin/yarn': 'echo 1.22.22' }, 'yarn'],
])('Corepack provides %s %s from %s', async (name, version, source, scripts, specifier) => {
  const programs = [{ name, version, source }];
  const { run } = await selectPrograms({ 'bin/corepack': 'echo corepack "$@"', ...scripts }, programs);
  expect(run(`${name} install`)).toBe(`corepack ${specifier} install`);
});

test('a missing required program is a setup error', async () => {
  await expect(selectPrograms({}, [{ name: 'pnpm' }])).rejects.toBeInstanceOf(SetupError);
});

test('a missing linter is installed on a runner, and elsewhere its gate is dropped with a mention', async () => {
  const programs = [{ name: 'golangci-lint', isOptional: true }];
  const gates = [
    { id: 'lint', programs: ['golangci-lint'] },
    { id: 'test', programs: [] },
  ];
  const scripts = { 'installed/golangci-lint': 'echo linted' };
  expect(await selectPrograms(scripts, programs, { gates })).toMatchObject({
    discovery: { gates: [{ id: 'test' }] },
    mentions: [expect.stringContaining('golangci-lint')],
  });
  const runner = await selectPrograms(scripts, programs, { gates, installProgram: (home) => join(home, 'installed') });
  expect([runner.run('golangci-lint'), runner.discovery.gates, runner.mentions]).toEqual(['linted', gates, []]);
});
