import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { SetupError } from '../../../src/domain/errors.js';
import { gateReportSchema } from '../../../src/domain/gate-report.js';
import { toScore } from '../../../src/gates/score.js';
import { createGatesFixture, findGateResult, findGateRun } from '../../support/gates-fixture.js';
import { createTempDirectory, runGit, writeFiles } from '../../support/scratch.js';

const createCommandFixture = (commands, files = {}, options = {}) =>
  createGatesFixture({ 'a.txt': 'a', ...files }, { ...options, config: { commands, ...options.config } });
const getStatusByGate = ({ gates }) => Object.fromEntries(gates.map(({ name, status }) => [name, status]));

describe('stages', () => {
  test('report a lint failure and a test failure in one round', async () => {
    const { evaluate, events } = await createCommandFixture({
      lint: 'test ! -f bad',
      typecheck: 'true',
      test: 'test ! -e bad',
      e2e: 'true',
    });
    const result = await evaluate({ bad: '' });
    expect(getStatusByGate(result)).toEqual({ lint: 'failed', typecheck: 'passed', test: 'failed' });
    expect(result).toMatchObject({ passed: false, score: 0 });
    expect(events.flatMap((event) => event.result ?? [])).toEqual(result.gates);
  });

  test('run their gates concurrently', async () => {
    const barrierDirectory = createTempDirectory();
    const createBarrierCommand = (marker, peerMarker) =>
      `touch ${barrierDirectory}/${marker}; until test -e ${barrierDirectory}/${peerMarker}; do sleep 0.02; done`;
    const { evaluate } = await createCommandFixture({
      lint: createBarrierCommand('a', 'b'),
      typecheck: createBarrierCommand('b', 'a'),
    });
    expect(await evaluate()).toMatchObject({ passed: true, unverified: ['No test command was found.'] });
  });

  test('preserve build output for the tests and restore the worktree afterwards', async () => {
    const { evaluate, getStatus } = await createCommandFixture({
      build: 'echo > out.js',
      lint: 'echo fixed > a.txt; rm new.txt',
      test: 'test -e out.js -a -e new.txt && grep -qx a a.txt && echo > report.xml && echo 1 passed in 0s',
    });
    const result = await evaluate({ 'new.txt': 'mine' });
    expect(gateReportSchema.parse({ ...result, commit: 'c' })).toMatchObject({
      passed: true,
      unverified: [],
      score: 1,
    });
    expect(getStatus()).toBe('?? new.txt');
  });

  test('cache results by tree and skip the base commit on success', async () => {
    const { evaluate, executedCommands } = await createCommandFixture({ test: 'seq 500; seq 200 >&2' });
    await evaluate();
    const { stdout, stderr } = findGateRun(await evaluate(), 'test');
    expect(executedCommands).toHaveLength(1);
    expect([stdout, stderr].map((text) => text.split('\n')[0])).toEqual(['401', '101']);
  });

  test.each([
    [{}, 'Every gate was skipped'],
    [{ test: 'node --test' }, 'ran no tests'],
    [{ test: 'echo "no tests ran in 0.01s"; exit 5' }, 'ran no tests'],
  ])('report the change as unverified with %j', async (commands, reason) => {
    const result = await (await createCommandFixture(commands)).evaluate({ 'b.txt': '' });
    expect(result).toMatchObject({ passed: true, unverified: [expect.stringContaining(reason)] });
    expect(findGateResult(result, 'test')).toMatchObject({ status: 'skipped', passed: false });
  });

  test('report code in another language as unverified', async () => {
    const { evaluate } = await createGatesFixture({ 'package.json': '{"scripts": {"test": "node --test"}}' });
    expect((await evaluate({ 'tool.py': '' })).unverified).toContainEqual(expect.stringContaining('tool.py'));
  });

  test('detect a flaky gate', async () => {
    const marker = join(createTempDirectory(), 'seen');
    const result = await (
      await createCommandFixture({ test: `test -e ${marker} || { touch ${marker}; false; }` })
    ).evaluate();
    expect(result).toMatchObject({ passed: true, mentions: [expect.stringContaining('flaky')] });
    expect(findGateResult(result, 'test').status).toBe('flaky');
  });

  test('do not classify an autofixing gate as flaky', async () => {
    const { evaluate } = await createCommandFixture({ lint: 'test ! -e bad || { rm bad; false; }' });
    expect((await evaluate({ bad: '' })).passed).toBe(false);
  });

  test('throw a setup error after three timeouts', async () => {
    const { evaluate, executedCommands } = await createCommandFixture({ test: 'sleep 60' }, {}, { timeoutMs: 100 });
    await expect(evaluate()).rejects.toMatchObject({ fix: expect.stringContaining('timeout_minutes') });
    expect(executedCommands).toHaveLength(3);
  });
});

describe('failure attribution', () => {
  const createLogFixture = (log, options) =>
    createCommandFixture(
      { test: 'cat log; ! grep -qE "not ok|boom|rror" log', e2e: 'echo 1 passed in 0s' },
      { log },
      options,
    );
  const BASE_FAILURE_LOG = 'not ok 1 - parses old dates\n  actual: 1\n';

  test('a pre-existing failure is excused, later stages run, and the change is unverified', async () => {
    const { evaluate, gates, dir } = await createLogFixture(BASE_FAILURE_LOG);
    const result = await evaluate({ log: `ok 1 - new\n${BASE_FAILURE_LOG.replace('ok 1', 'ok 2')}` });
    expect(getStatusByGate(result)).toMatchObject({ test: 'excused', e2e: 'passed' });
    expect(result).toMatchObject({ passed: true, unverified: [expect.stringContaining('parses old dates')] });
    await gates.close();
    expect(runGit(dir, 'worktree', 'list').split('\n')).toHaveLength(1);
  });

  test('a pre-existing failure does not mask a new failure', async () => {
    const result = await (await createLogFixture(BASE_FAILURE_LOG)).evaluate({
      log: `${BASE_FAILURE_LOG}not ok 2 - adds\n`,
    });
    expect(findGateResult(result, 'test')).toMatchObject({ status: 'failed', parsed_failures: ['adds'] });
    expect(findGateRun(result, 'test').excerpt).toMatch(/leave them:\n- parses old dates/);
  });

  test.each([
    ['a second test of the same name', BASE_FAILURE_LOG + BASE_FAILURE_LOG],
    ['the same test failing differently', BASE_FAILURE_LOG.replace('actual: 1', 'actual: 7')],
    ['an unparsed crash', `${BASE_FAILURE_LOG}TypeError: x is not a function\n`],
  ])('%s counts as a new failure', async (_, log) => {
    expect((await (await createLogFixture(BASE_FAILURE_LOG)).evaluate({ log })).passed).toBe(false);
  });

  test.each([
    ['The test "Parses old dates" should work.', false],
    ['Fix the failing tests.', false],
    ['テストが失敗します。', false],
    ['Make `dates()` accept a year.', false],
    ['Add a greeting, and make sure the tests still pass.', true],
    ['Add a greeting.\n\n## Success criteria\n- All tests pass', true],
  ])('with request %j and a pre-existing failure, passed=%s', async (text, passed) => {
    expect((await (await createLogFixture(BASE_FAILURE_LOG, { text })).evaluate({ b: '' })).passed).toBe(passed);
  });

  test('an unparsed failure is excused only if its normalized output is identical', async () => {
    const { evaluate } = await createLogFixture('boom after 12 ms\n');
    expect(findGateResult(await evaluate({ log: 'boom after 31 ms\n' }), 'test').status).toBe('excused');
    expect((await evaluate({ log: 'boom after 31 ms\nand another thing\n' })).passed).toBe(false);
    expect((await (await createCommandFixture({ test: 'false' })).evaluate({ b: '' })).passed).toBe(false);
  });

  test.each([
    ['no-such-tool --check', 'Install no-such-tool'],
    ['./gone.sh', 'program exists'],
    ['echo "Error: connect ECONNREFUSED 127.0.0.1:5432"; false', 'add 5432 to `sandbox.ports`'],
    ['echo "getaddrinfo ENOTFOUND db.example"; false', 'sandbox.hosts'],
  ])('%s throws SetupError', async (command, fix) => {
    const error = await (await createCommandFixture({ test: command })).evaluate({ b: '' }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SetupError);
    expect(error.fix).toContain(fix);
  });

  test('a missing tool that the change introduced is attributed to the change', async () => {
    const result = await (await createCommandFixture({ test: 'sh t.sh' }, { 't.sh': 'true' })).evaluate({
      't.sh': 'no-such-tool',
    });
    expect(findGateRun(result, 'test').excerpt).toContain('After the change, no-such-tool is not installed');
  });
});

describe('install', () => {
  const INSTALL =
    'mkdir -p node_modules/a && echo > node_modules/a/i.js && echo {} > package-lock.json && ! grep -q bad package.json';

  test('runs again only for changed manifests, and leaves nothing to commit', async () => {
    const { gates, evaluate, executedCommands, getStatus, dir } = await createCommandFixture(
      { install: INSTALL },
      { 'package.json': '{}' },
    );
    await gates.install();
    expect(getStatus()).toBe('');
    expect(existsSync(join(dir, 'node_modules/a/i.js'))).toBe(true);
    await evaluate({ 'a.txt': 'b' });
    await evaluate({ 'package.json': '{ }' });
    expect(executedCommands.map(({ access }) => access)).toEqual(['base-install', 'install']);
    expect(await evaluate({ 'package.json': '{"bad": 1}' })).toMatchObject({ passed: false });
  });

  test('preserves an installed directory for the gates and excludes it from commits', async () => {
    const { evaluate, getStatus } = await createCommandFixture({
      install: 'mkdir -p deps; echo > deps/a',
      test: 'test -e deps/a && echo 1 passed in 0s',
    });
    expect((await evaluate({ 'mine/b.txt': '' })).unverified).toEqual([]);
    expect(getStatus()).toBe('?? mine/b.txt');
  });

  test('throws a setup error for an unreachable host after a manifest change', async () => {
    const install = '! grep ENOTFOUND package.json';
    const { gates, evaluate } = await createCommandFixture({ install }, { 'package.json': '{}' });
    await gates.install();
    await expect(evaluate({ 'package.json': '"getaddrinfo ENOTFOUND cdn.example"' })).rejects.toMatchObject({
      fix: expect.stringContaining('sandbox.hosts'),
    });
  });

  test('throws if it fails on the base commit', async () => {
    const { gates } = await createCommandFixture({ install: 'echo no such version; false' });
    await expect(gates.install()).rejects.toThrow(/base commit.\nno such version/);
  });

  test('removeArtifacts removes tool artifacts and preserves the changed files', async () => {
    const { gates, dir, getStatus } = await createCommandFixture({}, { 'package.json': '{}' });
    const changedPaths = [
      'new/package-lock.json',
      'new/package.json',
      'src/coverage/index.js',
      'test/fixtures/lcov.info',
    ];
    const artifactPaths = [
      'src/__pycache__/a.pyc',
      'coverage/lcov.info',
      'coverage/index.html',
      '.coverage',
      'package-lock.json',
      'target/CACHEDIR.TAG',
      'node_modules/a/node_modules/b/CACHEDIR.TAG',
    ];
    writeFiles(dir, Object.fromEntries([...changedPaths, ...artifactPaths].map((path) => [path, ''])));
    await gates.removeArtifacts();
    expect(getStatus().split('\n')).toEqual(changedPaths.map((path) => `?? ${path}`));
  });
});

describe('coverage', () => {
  const HALF_COVERAGE = 'SF:a.js\nDA:1,3\nDA:2,0\nend_of_record\n';
  const FULL_COVERAGE = 'DA:1,1\n';

  test("fails below the request's target, ignoring stale reports", async () => {
    const options = { request: { coverage_target: 0.8 } };
    const { evaluate } = await createCommandFixture(
      { test: 'true', coverage: 'cp made lcov.info' },
      { made: HALF_COVERAGE, '.gitignore': 'old', 'kept/lcov.info': FULL_COVERAGE },
      options,
    );
    const result = await evaluate({ 'old/lcov.info': FULL_COVERAGE, 'new.lcov': FULL_COVERAGE });
    expect(result).toMatchObject({ passed: false, coverage: 0.5 });
    expect(await evaluate({ made: FULL_COVERAGE })).toMatchObject({ passed: true, coverage: 1 });
  });

  test('with no fresh report is unverified', async () => {
    const { evaluate } = await createCommandFixture(
      { test: 'echo 1 passed in 0s' },
      { 'lcov.info': FULL_COVERAGE },
      { config: { coverage_target: 0.8 } },
    );
    expect(await evaluate()).toMatchObject({
      coverage: null,
      unverified: [expect.stringContaining('was not checked')],
    });
  });

  test('below the configured target on the base commit is excused unless it decreased', async () => {
    const { evaluate } = await createCommandFixture(
      { coverage: 'cp made lcov.info' },
      { made: HALF_COVERAGE },
      { config: { coverage_target: 0.8 } },
    );
    expect(findGateResult(await evaluate({ b: '' }), 'coverage').status).toBe('excused');
    expect(findGateResult(await evaluate({ made: 'DA:1,0\n' }), 'coverage').status).toBe('failed');
  });

  test('is one of the four score components', async () => {
    const commands = { lint: 'echo "1 warning"', coverage: 'cp made lcov.info' };
    const { evaluate } = await createCommandFixture(
      commands,
      { made: FULL_COVERAGE, 'old.js': '' },
      { request: { coverage_target: 0.8 } },
    );
    const result = await evaluate({
      'a.js': `/** Plain. */\nexport function a() {}\nexport function b(x) {\n${'if (x) x++;\n'.repeat(12)}}\n`,
    });
    expect(result.score).toBeCloseTo(toScore(0.4 + 0.2 * 0.5 * 3, false));
  });
});
