import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { createGatesFixture, findGateResult, findGateRun } from '../../support/gates-fixture.js';
import { runGit, writeFiles } from '../../support/scratch.js';

const createCommandFixture = (commands, files = {}, options = {}) =>
  createGatesFixture({ 'a.txt': 'a', ...files }, { ...options, config: { commands } });

describe('ignored files', () => {
  test.each([
    ['the repository ignores', { '.gitignore': 'lib/\n' }, {}],
    ['ignores itself', {}, { 'src/lib/.gitignore': '*\n' }],
  ])('a directory that %s cannot make a gate pass', async (_, files, change) => {
    const { evaluate } = await createCommandFixture({ test: 'sh t.sh' }, { 't.sh': 'true', ...files });
    const result = await evaluate({ ...change, 't.sh': 'cat src/lib/new.txt', 'src/lib/new.txt': '' });
    expect(result.passed).toBe(false);
    expect(findGateRun(result, 'test').excerpt).toMatch(/Git ignores.*src\/lib/);
  });

  test('the build output directory is excluded from commits, and a source directory is included', async () => {
    const { gates, dir, getStatus } = await createCommandFixture({
      build: 'mkdir -p dist && cp a.txt dist',
      test: 'true',
    });
    writeFiles(dir, { 'dist/a.txt': 'a', 'build/release.sh': '' });
    await gates.removeArtifacts();
    expect(getStatus()).toBe('?? build/release.sh');
    expect((await gates.evaluate()).passed).toBe(true);
    expect(existsSync(join(dir, 'build/release.sh'))).toBe(true);
  });
});

test('a gate that runs git sees the change as committed', async () => {
  const { evaluate, getStatus, dir } = await createCommandFixture({
    lint: 'git diff --exit-code && test -z "$(git status --porcelain)"',
    test: '! git ls-files | xargs grep bad',
  });
  const head = runGit(dir, 'rev-parse', 'HEAD');
  expect((await evaluate({ 'a.txt': 'b' })).passed).toBe(true);
  expect(await evaluate({ 'new.txt': 'bad' })).toMatchObject({ passed: false });
  expect([getStatus(), runGit(dir, 'branch', '--show-current'), runGit(dir, 'rev-parse', 'HEAD')]).toEqual([
    'M a.txt\n?? new.txt',
    'main',
    head,
  ]);
});

test('tests that stop running fail the gate', async () => {
  const { evaluate } = await createCommandFixture({ test: 'cat log' }, { log: '3 passed in 0.1s\n' });
  const result = await evaluate({ log: '3 skipped in 0.1s\n' });
  expect(findGateResult(result, 'test').status).toBe('failed');
  expect(findGateResult(result, 'test').parsed_failures).toEqual(['3 of 3 tests']);
});

describe('a command chain with a pre-existing failure', () => {
  const files = { 'old.sh': 'echo "a.js:1:1: error: old && known"; exit 1', 'unit.sh': 'true' };
  const createPackageFiles = (entries) => ({ 'package.json': JSON.stringify({ scripts: entries }) });

  test.each([
    ['sh old.sh "a && b" && sh unit.sh', {}],
    ['npm test', createPackageFiles({ pretest: 'npm run old', old: 'sh old.sh', test: 'sh unit.sh' })],
  ])('%s does not mask a new failure in a later step', async (command, extraFiles) => {
    const { evaluate } = await createCommandFixture({ test: command }, { ...files, ...extraFiles });
    expect(findGateResult(await evaluate({ 'b.txt': '' }), 'test').status).toBe('excused');
    const result = await evaluate({ 'unit.sh': 'echo wrong sum; false' });
    expect(findGateResult(result, 'test')).toMatchObject({ status: 'failed', command });
    expect(findGateRun(result, 'test').excerpt).toContain('wrong sum');
  });

  test.each([
    ['after an exported variable', 'export STEP=unit.sh && sh old.sh && sh $STEP', 'sh $STEP'],
    ['after more steps than one exit code reports', `${'sh old.sh && '.repeat(8)}sh unit.sh`, 'sh unit.sh'],
    ['before an exit', 'sh old.sh && sh unit.sh && exit 0', 'sh unit.sh'],
  ])('reports a newly failing step %s', async (_, command, step) => {
    const { evaluate } = await createCommandFixture({ test: command }, files);
    const result = await evaluate({ 'unit.sh': 'false' });
    expect(findGateResult(result, 'test')).toMatchObject({ status: 'failed', parsed_failures: [`the step ${step}`] });
  });

  test('does not mask a failure that the request names', async () => {
    const { evaluate } = await createCommandFixture(
      { test: 'sh old.sh && sh unit.sh' },
      { ...files, 'unit.sh': 'echo "not ok 1 - parses old dates"; false' },
      { text: 'The test "parses old dates" should work.' },
    );
    expect(findGateResult(await evaluate({ 'b.txt': '' }), 'test').parsed_failures).toEqual(['parses old dates']);
  });
});
