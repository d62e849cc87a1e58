import { expect, test } from '@jest/globals';
import {
  createManifest,
  createPlan,
  createWorkflow,
  describeGates,
  selectForPaths,
} from '../../support/plan-fixture.js';

// Each layout is reduced from a public repository on which `eval --reference` did not end verified.

test.each([
  [
    'scripts that rewrite expected output, then one diff',
    {
      'tests/unittest.sh': 'cc ../a.c main.c -o main\n./main > expected.txt\n',
      'examples/run.sh': './example > expected.txt\n',
      ...createWorkflow({ ci: ['cd tests\n./unittest.sh\ncd ../examples\n./run.sh\ngit diff --exit-code'] }),
    },
    ['test: tests$ ./unittest.sh && git diff --exit-code', 'check?: examples$ ./run.sh && git diff --exit-code'],
  ],
  [
    'the test script that runs no audit',
    {
      'package.json': createManifest({
        'tests-only': 'tape test.js',
        test: 'npm run tests-only',
        posttest: "npx npm@'>= 10.2' audit --production",
      }),
      ...createWorkflow({ ci: ['npm test'] }),
    },
    ['test: npm run tests-only'],
  ],
  [
    'no gate for a version query',
    {
      'package.json': createManifest({ test: 'jest' }, { packageManager: 'yarn@4.0.0' }),
      ...createWorkflow({ ci: ['yarn tsc --version', 'yarn test'] }),
    },
    ['test: yarn test'],
  ],
  [
    'the default instead of a task that installs packages and that CI does not run',
    {
      'setup.py': '',
      'tests/test_a.py': '',
      Makefile: 'test:\n\tuv pip install -e .\n\tpytest tests/\nrelease:\n\ttwine upload dist/*\n',
      ...createWorkflow({ release: ['make release'] }),
    },
    ['test: pytest'],
  ],
])('plans %s', (_, files, expected) => {
  expect(describeGates(createPlan(files).gates)).toEqual(expected);
});

test.each(['test/acceptance/cli_test.rb', 'test/test_cli.py'])('%s adds no program to a C project', (path) => {
  const plan = createPlan({ Makefile: 'test: check\ncheck:\n\t./unit\n', 'src/a.c': '', [path]: '' });
  expect([describeGates(plan.gates), plan.programs.map(({ name }) => name)]).toEqual([['test: make test'], ['make']]);
});

test('a fuzz target is no dependent, and the default tests of another dependent are marked', () => {
  const dependent = '[package]\n[dependencies]\na = { path = ".." }';
  const plan = createPlan({
    'Cargo.toml': '[package]',
    'afl-fuzz/Cargo.toml': dependent,
    'capi/Cargo.toml': dependent,
  });
  const tests = selectForPaths(plan, ['src/lib.rs']).gates.filter(({ name }) => name === 'test');
  expect(tests.map(({ directory, isDependentDefault }) => [directory, isDependentDefault])).toEqual([
    ['.', undefined],
    ['capi', true],
  ]);
});

test('the default Clippy has a target directory of its own', () => {
  expect(createPlan({ 'Cargo.toml': '[package]' }).gates.map(({ name, env }) => [name, env])).toEqual([
    ['lint', { CARGO_TARGET_DIR: 'target/lint' }],
    ['test', {}],
  ]);
});

test('a go.work module that imports another without requiring it is a dependent', () => {
  const plan = createPlan({
    'go.work': '',
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}/go.mod`, `module x/${name}`])),
    'b/b.go': 'import "x/a/util"',
    'c/c.go': 'import "x/abc"',
  });
  const tests = selectForPaths(plan, ['a/a.go']).gates.filter(({ name }) => name === 'test');
  expect(tests.map(({ directory }) => directory).sort()).toEqual(['a', 'b']);
});

test("CI's pytest and its conditional install precede an unused tox.ini", () => {
  const { installs, gates } = createPlan({
    'setup.py': '',
    'test_a.py': '',
    'tox.ini': '[testenv]\ncommands = py.test\n',
    ...createWorkflow({
      ci: ['pip install pytest mock\nif [ -f requirements.txt ]; then pip install -r requirements.txt; fi', 'pytest'],
    }),
  });
  expect([describeGates(gates), installs[0].command]).toEqual([['test: pytest'], expect.stringContaining('mock')]);
});

test.each([
  [['pip install pytest', 'pytest'], 'pip'],
  [['pip install uv', 'uv sync', 'pytest'], 'uv'],
  [['pip install uv pytest', 'uv run pytest'], 'uv'],
])('with uv.lock and the CI steps %j, the package manager is %s', (steps, expected) => {
  const plan = createPlan({ 'pyproject.toml': '', 'uv.lock': '', 'test_a.py': '', ...createWorkflow({ ci: steps }) });
  expect(plan.packageManager).toBe(expected);
});

test('a linter that only has settings cannot fail the install', () => {
  const { installs } = createPlan({ 'pyproject.toml': '[build-system]\n[tool.ruff]\n', 'tests/test_a.py': '' });
  expect(installs[0].command).toMatch(/install -e \. pytest && \{ \S+ install ruff \|\| true; \}$/);
});

test("CI's color and terminal variables reach the tests", () => {
  const env = { FORCE_COLOR: '1', TERM: 'xterm' };
  const { gates } = createPlan({
    'package.json': createManifest({ test: 'node --test' }),
    ...createWorkflow({ ci: [{ run: 'npm test', env: { ...env, CARGO_TERM_COLOR: 'always' } }] }),
  });
  expect(gates.find(({ name }) => name === 'test').env).toEqual(env);
});

test.each([
  ['5.4', {}, '7'],
  ["'9.0'", {}, '10'],
  ["'9.0'", { 'pnpm-workspace.yaml': 'allowBuilds:\n  esbuild: true\n' }, null],
  ["'9.0'", createWorkflow({ ci: [{ uses: 'pnpm/action-setup@v4', with: { version: '9.x' } }, 'pnpm test'] }), '9.x'],
])('pnpm for lockfileVersion %s and %j is %s', (lockFileVersion, files, version) => {
  const { programs } = createPlan({
    'package.json': createManifest({ test: 'node --test' }),
    'pnpm-lock.yaml': `lockfileVersion: ${lockFileVersion}\n`,
    ...files,
  });
  expect(programs).toContainEqual(expect.objectContaining({ name: 'pnpm', version }));
});

test.each([
  [
    'a header beside the test project',
    { 'a.h': '', 'test/CMakeLists.txt': 'project(a)\nenable_testing()', 'test/main.c': '' },
    'a.h',
    ['test: test$ ctest --test-dir build --output-on-failure'],
  ],
  [
    'a test program that CTest does not know',
    { 'CMakeLists.txt': 'project(a)\nadd_executable(latest a.c)\nadd_executable(a_tests a_tests.c)', 'a.c': '' },
    'a.c',
    ['test: build/a_tests'],
  ],
  [
    'an implicit member of a Cargo workspace',
    {
      'Cargo.toml': '[package]\nname = "a"\n[workspace]\n[dependencies]\nb = { path = "./b" }',
      'b/Cargo.toml': '[package]\nname = "b"',
    },
    'b/src/lib.rs',
    ['test: cargo test --workspace --no-fail-fast'],
  ],
])('one test gate covers %s', (_, files, path, expected) => {
  const { gates, unverified } = selectForPaths(createPlan(files), [path]);
  expect([describeGates(gates.filter(({ name }) => name === 'test')), unverified]).toEqual([expected, []]);
});
