import { expect, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { InputError } from '../../../src/domain/errors.js';
import { discoverGates } from '../../../src/gates/discovery/discover.js';
import { createGitClient } from '../../../src/git/client.js';
import { parseRequest } from '../../../src/request/parser.js';
import { createRepo, writeFiles } from '../../support/scratch.js';

const createPackageJson = (scripts, packages = [], rest = {}) =>
  JSON.stringify({ scripts, devDependencies: Object.fromEntries(packages.map((name) => [name, '1'])), ...rest });
const createWorkflow = (...steps) => ({ '.github/workflows/ci.yml': steps.map((step) => `- run: ${step}\n`).join('') });
const discoverRepoGates = (dir, config = {}, request = {}) =>
  discoverGates({
    git: createGitClient(dir),
    commit: 'HEAD',
    config: configSchema.parse(config),
    request: { ...parseRequest('Do it.'), ...request },
  });
const getCommands = ({ commands }) =>
  Object.fromEntries(Object.entries(commands).map(([gate, entry]) => [gate, entry?.command ?? null]));

test.each([
  ['nothing', { 'README.md': '' }, { install: null, lint: null, test: null }],
  [
    "npm's placeholder",
    { 'package.json': createPackageJson({ test: 'echo "Error: no test specified" && exit 1' }) },
    { install: null, test: null },
  ],
  [
    'npm, saved with a BOM',
    {
      'package.json': `\uFEFF${createPackageJson({ test: 'jest', 'type-check': 'tsc' }, ['jest'])}`,
      'package-lock.json': '{}',
    },
    { install: 'npm ci', test: 'npm test', typecheck: 'npm run type-check' },
  ],
  [
    'defaults for the declared tools',
    {
      'package.json': createPackageJson({}, ['eslint', 'typescript', 'vitest']),
      'eslint.config.js': '',
      'tsconfig.json': '{}',
    },
    { install: 'npm install', lint: 'npx eslint .', typecheck: 'npx tsc --noEmit', test: 'npx vitest run' },
  ],
  [
    'nested scripts that autofix or watch',
    {
      'package.json': createPackageJson(
        {
          lint: 'run-s lint:*',
          'lint:css': 'stylelint --fix',
          test: 'npm run unit',
          unit: 'jest --watchAll',
          check: 'prettier -c .',
        },
        ['jest'],
      ),
    },
    { lint: null, typecheck: null, test: 'npx jest' },
  ],
  [
    'a hook that rewrites files',
    { 'package.json': createPackageJson({ prelint: 'prettier --write .', lint: 'xo', 'lint:check': 'xo' }) },
    { lint: 'npm run lint:check' },
  ],
  [
    'flags that resemble autofix and watch flags',
    { 'package.json': createPackageJson({ lint: 'eslint --fix-dry-run', test: 'jest --watchAll=false -w 2' }) },
    { lint: 'npm run lint', test: 'npm test' },
  ],
  [
    'the script that CI runs',
    {
      'package.json': createPackageJson({ test: 'vitest', 'test-unit': 'vitest --project unit' }, ['vitest'], {
        packageManager: 'pnpm@9.0.0',
      }),
      'pnpm-lock.yaml': '',
      'package-lock.json': '',
      ...createWorkflow('pnpm run test-unit'),
    },
    { install: 'pnpm install --frozen-lockfile', test: 'pnpm run test-unit' },
  ],
  [
    'suites that CI runs separately',
    {
      'package.json': createPackageJson({ test: 'run-s test:unit test:specs', 'test:unit': 'a', 'test:specs': 'b' }),
      ...createWorkflow('npm run test:unit', 'npm run test:specs'),
    },
    { test: 'npm test' },
  ],
  [
    'the mypy command from CI',
    { 'pyproject.toml': '[tool.mypy]\n[tool.pyright]', ...createWorkflow('mypy app tests') },
    { typecheck: 'mypy app tests' },
  ],
  [
    'a Makefile that CI does not use',
    { 'go.mod': '', Makefile: 'test:\n\tgotestsum\n', ...createWorkflow('go test -short ./...') },
    { test: 'go test -short ./...' },
  ],
  [
    'a script with quoted operators',
    { 'package.json': createPackageJson({ test: 'echo "none; see CI" && exit 1' }) },
    { test: null },
  ],
  [
    'yarn 1',
    { 'package.json': createPackageJson({}, ['a']), 'yarn.lock': '' },
    { install: 'yarn install --frozen-lockfile' },
  ],
  [
    'yarn berry',
    { 'package.json': createPackageJson({}, ['a']), 'yarn.lock': '', '.yarnrc.yml': '' },
    { install: 'yarn install --immutable' },
  ],
  ['bun', { 'package.json': createPackageJson({ test: 'vitest' }), 'bun.lock': '' }, { test: 'bun run test' }],
  [
    'workspaces',
    {
      'package.json': createPackageJson({}, [], { workspaces: ['packages/*'] }),
      'packages/a/package.json': createPackageJson({ test: 'jest', lint: 'xo --fix' }),
    },
    { install: 'npm install', test: 'npm run test --workspaces --if-present', lint: null },
  ],
  [
    'uv',
    {
      'pyproject.toml':
        '[dependency-groups]\ntest = ["pytest", {include-group = "x"}]\nx = ["mypy"]\n[tool.ruff]\nfix = true',
      'uv.lock': '',
    },
    {
      install: 'uv sync --locked --group test',
      lint: 'uv run --with ruff ruff check --no-fix',
      typecheck: 'uv run mypy .',
      test: 'uv run pytest',
    },
  ],
  [
    'Poetry under Make',
    {
      'pyproject.toml': '[tool.poetry.group.dev.dependencies]\npytest = "*"',
      Makefile: 'test:\r\n\tpytest\r\nlint: fmt\r\n\tflake8\r\nfmt:\r\n\tblack .\r\n',
    },
    { install: 'poetry install', test: 'poetry run make test', lint: null },
  ],
  [
    'pip',
    { 'requirements.txt': 'flask', 'requirements-docs.txt': 'sphinx', 'tests/test_a.py': 'def test_a(): pass' },
    {
      install: 'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt pytest',
      test: 'pytest',
      lint: null,
    },
  ],
  [
    'unittest alone',
    { 'tests/test_a.py': 'class A(unittest.TestCase): pass' },
    { install: null, test: 'python3 -m unittest discover -s tests' },
  ],
  [
    'tox',
    { 'tox.ini': '[testenv]\ndeps = pytest' },
    { install: 'python3 -m venv .venv && .venv/bin/pip install tox', test: 'tox -e py' },
  ],
  ['Go', { 'go.mod': '' }, { install: null, lint: null, typecheck: 'go vet ./...', test: 'go test ./...' }],
  [
    'Go with a stale lint target',
    { 'go.mod': '', '.golangci.yml': '', Makefile: 'lint:\n\tgolint\n' },
    { lint: 'golangci-lint run' },
  ],
  [
    'Cargo',
    { 'Cargo.toml': '[workspace]', ...createWorkflow('cargo clippy --all-targets -- -D warnings') },
    { lint: 'cargo clippy --all-targets -- -D warnings', test: 'cargo test --workspace --no-fail-fast' },
  ],
  ['Maven', { 'pom.xml': '', mvnw: '' }, { test: './mvnw -B test' }],
  ['Gradle', { 'build.gradle.kts': '' }, { test: 'gradle test' }],
  [
    'Make alone',
    { Makefile: 'F = --fix\nbuild:\n\tcc a.c\ncheck: build\n\t./a.out\nlint:\n\ttidy $(F)\ninstall:\n\tcp a /bin\n' },
    { install: null, build: 'make build', lint: null, test: 'make check' },
  ],
  [
    'just and Task',
    { justfile: 'test *args:\n  pytest', 'Taskfile.yml': 'tasks:\n  lint:\n    cmds: [ruff check]' },
    { test: 'just test', lint: 'task lint' },
  ],
  [
    'the language with the tests',
    { 'package.json': createPackageJson({ build: 'webpack' }, ['webpack']), 'go.mod': '' },
    { build: null, test: 'go test ./...' },
  ],
])('discovers %s', async (_, files, expected) => {
  expect(getCommands(await discoverRepoGates(createRepo(files)))).toMatchObject(expected);
});

test('command sources apply in precedence order, and uncommitted files are ignored', async () => {
  const createCommands = (command) => ({ build: command, lint: command, test: command, e2e: command });
  const dir = createRepo({
    'package.json': createPackageJson({ build: 'x', lint: 'x', test: 'x' }, ['jest']),
    '.letsgoal-dev.json': JSON.stringify({ commands: { ...createCommands('file'), coverage: 'file' } }),
  });
  writeFiles(dir, { 'package.json': '{}' });
  const discovery = await discoverRepoGates(
    dir,
    { commands: { build: 'settings', lint: 'settings', install: 'skip' } },
    { commands: { build: 'request' } },
  );
  expect(getCommands(discovery)).toEqual({
    install: null,
    build: 'request',
    lint: 'settings',
    typecheck: null,
    test: 'npm test',
    coverage: 'file',
    e2e: 'file',
  });
});

test('a project inside a workspace installs from the workspace root', async () => {
  const dir = createRepo({
    'package.json': '{}',
    'pnpm-workspace.yaml': '',
    'pnpm-lock.yaml': '',
    '.npmrc': '@team:registry=https://npm.example.com/\n# registry=https://old.example.com',
    'apps/web/package.json': createPackageJson({ test: 'jest' }),
  });
  const discovery = await discoverRepoGates(dir, { project_root: './apps/web/' });
  expect(discovery).toMatchObject({
    root: 'apps/web',
    language: 'javascript',
    lockFiles: ['pnpm-lock.yaml'],
    hosts: ['registry.npmjs.org', 'npm.example.com'],
  });
  expect(getCommands(discovery)).toMatchObject({
    install: 'cd ../.. && pnpm install --frozen-lockfile',
    test: 'pnpm test',
  });
});

test.each([
  ['package.json', '{'],
  ['pyproject.toml', '= ='],
  ['.letsgoal-dev.json', '{"test": 1}'],
])('an invalid %s throws InputError with its path', async (path, text) => {
  const discovery = discoverRepoGates(createRepo({ [path]: text }));
  await expect(discovery).rejects.toThrow(InputError);
  await expect(discovery).rejects.toThrow(path);
});
