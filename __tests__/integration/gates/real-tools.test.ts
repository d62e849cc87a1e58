import { resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { diagnoseGateRuns } from '../../../src/gates/failures/diagnose.js';
import { createGatesFixture, findGateResult } from '../../support/gates-fixture.js';
import { createGoCacheDirectory } from '../../support/go-cache.js';
import { requirePrograms } from '../../support/programs.js';

const BUGFIX = { request: { task_type: 'bugfix' } };
const diagnoseCategory = async ({ runs }) => (await diagnoseGateRuns({ runs, history: [] })).diagnosis.category;
const createNodeTest = (title, operands) =>
  `const { add, twice } = require('../add.js');\nrequire('node:test')('${title}', () => require('node:assert').equal(${operands}));\n`;
const NODE_PROJECT = {
  'package.json': '{}',
  'add.js': 'exports.add = (a, b) => a * b;',
  'test/two.test.js': createNodeTest('two and two', 'add(2, 2), 4'),
};
const FIXED_SOURCE = { 'add.js': 'exports.add = (a, b) => a + b;\nexports.twice = (a) => a * 2;' };

test('node: failures are diagnosed and a new test is proven', async () => {
  const { evaluate } = await createGatesFixture(NODE_PROJECT, BUGFIX);
  expect(await diagnoseCategory(await evaluate({ 'add.js': 'exports.add = (a, b => a;' }))).toBe('syntax_error');
  expect(await diagnoseCategory(await evaluate({ 'add.js': "require('./gone');" }))).toBe('integration_error');
  expect(await diagnoseCategory(await evaluate({ 'add.js': 'exports.add = () => 0;' }))).toBe('test_failure');
  expect((await evaluate(FIXED_SOURCE)).regression).toEqual({ proven: false, detail: 'No test was added or changed.' });
  expect((await evaluate({ 'test/new.test.js': createNodeTest('zero', 'add(0, 0), 0') })).regression.proven).toBe(
    false,
  );
  const { regression } = await evaluate({ 'test/new.test.js': createNodeTest('one and two', 'add(1, 2), 3') });
  expect(regression).toEqual({ proven: true, detail: expect.stringContaining('one and two') });
});

test('node: a pre-existing failure is excused across worktrees and is no regression proof', async () => {
  const { evaluate } = await createGatesFixture(
    { ...NODE_PROJECT, 'test/old.test.js': "throw new Error('rotten');" },
    BUGFIX,
  );
  const result = await evaluate({ ...FIXED_SOURCE, 'test/new.test.js': createNodeTest('zero', 'add(0, 0), 0') });
  expect(findGateResult(result, 'test').status).toBe('excused');
  expect(result.regression.proven).toBe(false);
});

test("node: coverage is read from the built-in runner's report", async () => {
  const { evaluate, getStatus } = await createGatesFixture(NODE_PROJECT, { request: { coverage_target: 0.9 } });
  const result = await evaluate({
    'add.js': `${NODE_PROJECT['add.js']}\nfunction unused() {\n${'  unused();\n'.repeat(9)}}\n`,
  });
  expect(await diagnoseCategory(result)).toBe('coverage_insufficient');
  expect(getStatus()).toBe('M add.js');
});

test('tsc: a pre-existing error on another line is excused, a new error is not', async () => {
  const typecheck = `${resolve('node_modules/.bin/tsc')} --noEmit --skipLibCheck --lib es5 a.ts`;
  const baseSource = "export const a: number = '';\n";
  const { evaluate } = await createGatesFixture({ 'a.ts': baseSource }, { config: { commands: { typecheck } } });
  expect(findGateResult(await evaluate({ 'a.ts': `\n\n${baseSource}` }), 'typecheck').status).toBe('excused');
  const result = await evaluate({ 'a.ts': `${baseSource}export const b: string = 1;\n` });
  expect(findGateResult(result, 'typecheck').parsed_failures).toEqual([expect.stringContaining('a.ts:2 TS2322')]);
  expect(await diagnoseCategory(result)).toBe('type_error');
});

requirePrograms(
  'pytest',
  'ruff',
  'mypy',
)('python: each stage reports its failures', async () => {
  const createSource = (body) => ({ 'calc.py': `def add(a: int, b: int) -> int:\n    return ${body}\n` });
  const createPythonTest = (name, assertion) =>
    `from calc import add\n\n\ndef test_${name}():\n    assert ${assertion}\n`;
  const settings = '[tool.ruff]\n[tool.mypy]\nfiles = "calc.py"\n[tool.pytest.ini_options]\n';
  const { evaluate, getStatus } = await createGatesFixture(
    { 'pyproject.toml': settings, ...createSource('a * b'), 'test_two.py': createPythonTest('two', 'add(2, 2) == 4') },
    BUGFIX,
  );
  const staticResult = await evaluate(createSource('c'));
  expect(findGateResult(staticResult, 'lint').parsed_failures).toEqual([expect.stringContaining('calc.py:2 F821')]);
  expect(findGateResult(staticResult, 'typecheck').parsed_failures).toEqual([
    expect.stringContaining('[name-defined]'),
  ]);
  expect(findGateResult(await evaluate(createSource('a - b')), 'test').parsed_failures).toEqual([
    'test_two.py::test_two',
  ]);
  const fixed = await evaluate({ ...createSource('a + b'), 'test_new.py': createPythonTest('new', 'add(1, 2) == 3') });
  expect(fixed).toMatchObject({ passed: true, unverified: [], regression: { proven: true } });
  expect(getStatus()).toBe('M calc.py\n?? test_new.py');
});

requirePrograms('go')('go: a fix is proven, with coverage', async () => {
  const createSource = (body) => ({ 'add.go': `package calc\n\nfunc Add(a, b int) int { return ${body} }\n` });
  const createTestFile = (name, failure) =>
    `package calc\n\nimport "testing"\n\nfunc ${name}(t *testing.T) {\n\tif ${failure} {\n\t\tt.Fatal("wrong")\n\t}\n}\n`;
  const { evaluate } = await createGatesFixture(
    {
      'go.mod': 'module calc\n\ngo 1.19\n',
      'zero_test.go': createTestFile('TestZero', 'Add(0, 0) != 0'),
      ...createSource('a * b'),
    },
    { request: { task_type: 'bugfix', coverage_target: 1 }, cacheDir: createGoCacheDirectory('trusted') },
  );
  expect(await diagnoseCategory(await evaluate(createSource('"3"')))).toBe('type_error');
  const tests = createTestFile('TestAdd', 'Add(1, 2) != 3');
  expect(
    findGateResult(await evaluate({ ...createSource('a - b'), 'add_test.go': tests }), 'test').parsed_failures,
  ).toEqual(['TestAdd']);
  expect(await evaluate(createSource('a + b'))).toMatchObject({
    passed: true,
    coverage: 1,
    regression: { proven: true },
  });
});

requirePrograms('cargo')('rust: a test inside the source file is proven', async () => {
  const tests =
    '\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() {\n        assert_eq!(super::add(1, 2), 3);\n    }\n}\n';
  const createSource = (body, rest = tests) => ({
    'src/lib.rs': `pub fn add(a: i32, b: i32) -> i32 {\n    ${body}\n}\n${rest}`,
  });
  const manifest = '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n';
  const { evaluate, getStatus } = await createGatesFixture(
    { 'Cargo.toml': manifest, ...createSource('a * b', '') },
    BUGFIX,
  );
  expect(await diagnoseCategory(await evaluate(createSource('a == b')))).toBe('type_error');
  expect((await evaluate(createSource('a + b'))).regression).toEqual({
    proven: true,
    detail: expect.stringContaining('tests::adds'),
  });
  expect(getStatus()).toBe('M src/lib.rs');
});
