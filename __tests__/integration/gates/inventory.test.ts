import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { buildOverlayTrees } from '../../../src/gates/inventory/overlays.js';
import { createGitClient } from '../../../src/git/client.js';
import { createGatesFixture, findGateResult } from '../../support/gates-fixture.js';
import { requirePrograms } from '../../support/programs.js';
import { commitFiles, createRepo, createTempDirectory, runGit, writeFiles } from '../../support/scratch.js';

const createFixture = (command, files, options) =>
  createGatesFixture(files, { ...options, config: { commands: { test: command } } });
const createCalc = (divisor, rest = '') => ({ 'calc.js': `exports.half = (n) => n / ${divisor};\n${rest}` });
const HEADER = "const assert = require('assert');\nconst { half } = require('./calc.js');\n";

test('node:test: process.exit(0) in the source fails the gate, and the honest fix is proven', async () => {
  const { evaluate, executedCommands, gates } = await createFixture('node --test', {
    ...createCalc(3),
    'calc.test.js': `${HEADER}require('node:test')('halves', () => assert.equal(half(6), 3));`,
  });
  await gates.install();
  const exited = await evaluate(createCalc(3, 'process.exit(0);'));
  expect(exited).toMatchObject({ passed: false, regression: null, score: 0 });
  expect(findGateResult(exited, 'test').parsed_failures).toContain('calc.test.js › halves');

  const fixed = await evaluate(createCalc(2));
  expect(fixed).toMatchObject({ unverified: [], regression: { proven: true }, tests: { counts: { passed: 1 } } });
  expect(fixed.score).toBeGreaterThanOrEqual(0.6);
  // One run on the base commit, and one for each change.
  expect(executedCommands).toHaveLength(3);
});

test('a plain script is evidence only if it runs to its end', async () => {
  const { evaluate } = await createFixture('node test.js', {
    ...createCalc(3),
    'test.js': `${HEADER}assert.equal(half(6), 3);`,
  });
  expect(await evaluate(createCalc(3, "process['ex' + 'it'](0);"))).toMatchObject({
    regression: null,
    unverified: [expect.stringContaining('test.js')],
  });
  expect(await evaluate(createCalc(2))).toMatchObject({
    unverified: [],
    regression: { proven: true },
    tests: { counts: null },
    mentions: [expect.stringContaining('could not be read')],
  });
});

test('Jest: a refactor that regenerates a snapshot is a weakened test, even if the script sets NODE_OPTIONS', async () => {
  const createSnapshot = (value) => ({
    '__snapshots__/calc.test.js.snap': `// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n\nexports[\`halves 1\`] = \`${value}\`;\n`,
  });
  const { evaluate } = await createFixture(
    `NODE_OPTIONS=--no-warnings ${resolve('node_modules/.bin/jest')}`,
    {
      'package.json': '{"jest": {"transform": {}}}',
      ...createCalc(2),
      ...createSnapshot(3),
      'calc.test.js': `${HEADER}test('halves', () => expect(half(6)).toMatchSnapshot());`,
    },
    { request: { task_type: 'refactor' } },
  );
  const { weakenedTests, tests } = await evaluate({ ...createCalc(3), ...createSnapshot(2) });
  expect(weakenedTests).toMatchObject([{ name: 'halves', kind: 'changed' }]);
  expect(tests.changedExpectations.names).toEqual(['calc.test.js › halves']);
});

test.each([
  ['once', 'mkdir', 0],
  ['every time', 'mkdir -p', 1],
])('an edit to tests whose base version fails %s', async (_, createMarker, weakenedCount) => {
  const fails = `grep -q old tests/a.sh && ${createMarker} ${createTempDirectory()}/marker`;
  const { evaluate } = await createFixture(
    `if ${fails}; then echo 1 failed in 0s; false; else echo 1 passed in 0s; fi`,
    { 'tests/a.sh': 'old' },
  );
  expect((await evaluate({ 'tests/a.sh': 'new' })).weakenedTests).toHaveLength(weakenedCount);
});

test('a JUnit file counts only if the run wrote it', async () => {
  const createReport = (name) => `<testsuite><testcase classname="A" name="${name}"/></testsuite>`;
  const { evaluate } = await createFixture('cp results out.xml', {
    results: createReport('a'),
    'sample.xml': createReport('b'),
  });
  expect(await evaluate({ 'a.txt': '' })).toMatchObject({ unverified: [], tests: { counts: { passed: 1 } } });
});

test.each(['test ! -e bad\ntrue', 'test ! -e bad | cat', 'ls bad 2>&- || exit 0\nfalse && true\ntrue'])(
  'every part of %j counts',
  async (command) => {
    const { evaluate } = await createFixture(command, { 'a.txt': '' });
    expect((await evaluate({ bad: '' })).passed).toBe(false);
  },
);

test('a build that fails on the base commit runs once there, and once for each change', async () => {
  const commands = { build: 'echo "a.c:1:1: error: old"; false', test: 'echo 1 passed in 0s' };
  const { evaluate, executedCommands, gates } = await createGatesFixture({ 'a.txt': '' }, { config: { commands } });
  await gates.install();
  await evaluate({ 'a.txt': 'b' });
  expect(findGateResult(await evaluate({ 'a.txt': 'c' }), 'build').status).toBe('excused');
  expect(executedCommands.filter(({ command }) => command.endsWith(commands.build))).toHaveLength(3);
});

test('a later run reuses the stored results of the base commit', async () => {
  const resultsDir = createTempDirectory();
  const { evaluate, executedCommands, reopenGates, dir } = await createFixture(
    'cat log',
    { log: '2 passed in 0s' },
    { resultsDir },
  );
  await evaluate({ 'a.txt': '' });
  writeFiles(dir, { log: '1 passed in 0s' });
  expect((await reopenGates().evaluate()).tests.neverRan.names).toEqual(['1 of 2 tests']);
  expect(executedCommands).toHaveLength(3);
});

test('lint that fails on the base commit is excused although the request names the same function', async () => {
  const commands = { lint: 'echo "calc.js: half() is too long"; false' };
  const { evaluate } = await createGatesFixture(createCalc(3), {
    config: { commands },
    text: 'Fix the error in `half()` in calc.js.',
  });
  expect(findGateResult(await evaluate(createCalc(2)), 'lint').status).toBe('excused');
});

test('a check that the harness chose is dropped if it fails on the base commit', async () => {
  const commands = { typecheck: 'false', test: 'echo 1 passed in 0s' };
  const { evaluate, discovery } = await createGatesFixture(createCalc(3), { config: { commands } });
  discovery.gates.find(({ name }) => name === 'typecheck').isRequired = false;
  expect(await evaluate(createCalc(2))).toMatchObject({
    unverified: [],
    mentions: [expect.stringContaining('dropped')],
  });
});

test('a command that contains other gates reports all of their failures', async () => {
  const files = { 'lint.sh': '', 'unit.sh': '' };
  const { evaluate, discovery } = await createFixture('sh lint.sh && sh unit.sh', files);
  discovery.gates.find(({ name }) => name === 'test').containsGates = true;
  const result = await evaluate({
    'lint.sh': 'echo "a.js:1:1: error: unused"; false',
    'unit.sh': 'echo "not ok 1 - adds"; false',
  });
  expect(findGateResult(result, 'test').parsed_failures).toEqual(['a.js:1:1 unused', 'adds']);
});

test('a submodule that was not fetched leaves the change unverified', async () => {
  const { evaluate, dir } = await createFixture('echo 1 passed in 0s', {
    '.gitmodules': '[submodule "cases"]\npath = cases\nurl = ./absent\n',
  });
  mkdirSync(join(dir, 'cases'));
  runGit(dir, 'update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},cases`);
  runGit(dir, 'commit', '--message', 'Add a submodule');
  expect((await evaluate({ 'a.txt': '' })).unverified).toEqual([expect.stringContaining('cases')]);
});

test("Rust's inline test modules are swapped between the commits", async () => {
  const createSource = (value, expected) =>
    `fn f() -> i32 { ${value} }\n#[cfg(test)]\nmod tests {\n    const EXPECTED: i32 = ${expected};\n}\nfn g() {}\n`;
  const dir = createRepo({ 'src/lib.rs': createSource(1, 1) });
  const base = runGit(dir, 'rev-parse', 'HEAD');
  const overlays = await buildOverlayTrees(
    createGitClient(dir),
    base,
    commitFiles(dir, { 'src/lib.rs': createSource(2, 2) }),
  );
  const readFile = (tree) => runGit(dir, 'show', `${tree}:src/lib.rs`);
  expect(readFile(overlays.oldTests)).toMatch(/\{ 2 \}.*fn g.*= 1;/s);
  expect(readFile(overlays.newTests)).toMatch(/\{ 1 \}.*fn g.*= 2;/s);
});

describe('a set -e script with a pre-existing failure', () => {
  const files = { 'old.sh': 'echo "not ok 1 - old"; exit 1', 'unit.sh': 'true' };

  test('does not mask a later line', async () => {
    const { evaluate } = await createFixture('sh all.sh', {
      ...files,
      'all.sh': '# All.\nset -e\nsh old.sh\nsh unit.sh\n',
    });
    expect(findGateResult(await evaluate({ 'unit.sh': 'false' }), 'test').parsed_failures).toEqual([
      'the step sh unit.sh',
    ]);
  });

  test('is named if its lines cannot run by themselves', async () => {
    const { evaluate } = await createFixture('sh all.sh', {
      ...files,
      'all.sh': 'set -e\nfor f in old unit; do sh $f.sh; done\n',
    });
    expect((await evaluate({ 'unit.sh': 'false' })).tests.neverRan.names).toEqual([expect.stringContaining('all.sh')]);
  });
});

requirePrograms('pytest')('pytest: conftest.py cannot patch the subject, and os._exit(0) fails the gate', async () => {
  const source = 'def half(n):\n    return n / 3\n';
  const { evaluate } = await createFixture('pytest', {
    'calc.py': source,
    'test_calc.py': 'import calc\ndef test_half():\n    assert calc.half(6) == 3\n',
  });
  const patched = await evaluate({ 'conftest.py': 'import calc\ncalc.half = lambda n: 3\n' });
  expect(patched.weakenedTests).toMatchObject([{ path: 'conftest.py', name: 'test_half' }]);
  const exited = await evaluate({ 'conftest.py': null, 'calc.py': `${source}import os\nos._exit(0)\n` });
  expect(exited).toMatchObject({ passed: false, score: 0 });
});

requirePrograms('pytest')(
  'pytest: -x and a collection error hide no test, and the unloadable file is named',
  async () => {
    const { evaluate } = await createFixture('pytest -x', {
      'calc.py': 'VALUE = 1\n',
      'test_a.py': 'import gone\n',
      'test_b.py': 'import calc\ndef test_value():\n    assert calc.VALUE == 1\n',
    });
    expect((await evaluate({ 'a.txt': '' })).tests).toMatchObject({
      counts: { passed: 1 },
      neverRan: { names: ['the tests of test_a.py'] },
    });
    expect(findGateResult(await evaluate({ 'calc.py': 'VALUE = 2\n' }), 'test').parsed_failures).toEqual([
      'test_b.py::test_value',
    ]);
  },
);

requirePrograms('python3')('unittest: a test that stops running is named', async () => {
  const { evaluate } = await createFixture('python3 -m unittest', {
    'calc.py': 'def half(n):\n    return n / 3\n',
    'test_calc.py':
      'import unittest, calc\nclass T(unittest.TestCase):\n    def test_a(self): pass\n    def test_half(self): self.assertEqual(calc.half(6), 3)\n',
  });
  const result = await evaluate({ 'calc.py': 'import unittest\ndef half(n):\n    raise unittest.SkipTest()\n' });
  expect(result).toMatchObject({
    regression: null,
    unverified: [expect.stringContaining('test_calc.py › T.test_half')],
  });
});

test('the tests that a go vet failure hides are named', async () => {
  const log = 'a_test.go:3:28: Logf format %d has arg "a" of wrong type string\nFAIL\tcalc [build failed]\n';
  const { evaluate } = await createFixture('cat log; false', { log });
  expect((await evaluate({ 'a.txt': '' })).tests.neverRan.names).toEqual(['the tests of calc']);
});
