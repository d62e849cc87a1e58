import { describe, expect, test } from '@jest/globals';
import {
  createManifest,
  createPlan,
  createWorkflow,
  describeGates,
  selectForPaths,
} from '../../support/plan-fixture.js';

const select = (files, paths, config) => selectForPaths(createPlan(files, config), paths);
const listTestCommands = ({ gates }) =>
  describeGates(gates.filter(({ name }) => name === 'test')).map((text) => text.slice('test: '.length));

describe('several projects', () => {
  const FILES = {
    'api/package.json': createManifest({ test: 'node --test' }),
    'web/package.json': createManifest({ test: 'node --test' }, { dependencies: { shared: 'file:../shared' } }),
    'shared/package.json': createManifest({ test: 'node --test' }),
    'worker/go.mod': 'module worker',
    'api/test/fixtures/broken/package.json': '{',
  };

  test.each([
    [['api/a.js'], {}, ['api$ npm test']],
    [['api/a.js'], { project_root: 'web' }, ['api$ npm test']],
    [['shared/a.js'], {}, ['shared$ npm test', 'web$ npm test']],
    [['worker/a.go', 'web/a.css'], {}, ['web$ npm test', 'worker$ go test ./...']],
    [['api/a.js'], { commands: { test: 'make all-tests' } }, ['make all-tests']],
  ])('a change to %j with %j runs %j', (paths, config, expected) => {
    const selection = select(FILES, paths, config);
    expect(listTestCommands(selection).sort()).toEqual(expected);
    expect(selection.unverified).toEqual([]);
  });

  test.each([
    ['tools/a.py', {}],
    ['api/a.py', {}],
    ['tools/a.js', { project_root: 'web' }],
    ['tools/a.js', { project_root: 'web', commands: { test: 'mine' } }],
  ])('no gate covers %s with %j', (path, config) => {
    const { unverified } = select(FILES, ['web/a.js', path], config);
    expect(unverified).toEqual([`No test gate covers these changed files: ${path}.`]);
  });

  test('a second language is installed and gated only for a change to it', () => {
    const files = {
      'go.mod': '',
      'a.go': '',
      'ui/package.json': createManifest({ test: 'jest' }, { devDependencies: { jest: '1' } }),
    };
    expect(createPlan(files).installs).toEqual([]);
    expect(listTestCommands(select(files, ['a.go']))).toEqual(['go test ./...']);
    expect(describeGates(select(files, ['ui/a.js']).gates)).toEqual(['build: ui$ npm install', 'test: ui$ npm test']);
  });

  test('go.work modules are gated with their dependents', () => {
    const files = {
      'go.work': '',
      'a/go.mod': 'module x/a',
      'b/go.mod': 'module x/b\nrequire x/a v0.0.0',
      'c/go.mod': 'module x/c',
    };
    expect(listTestCommands(select(files, ['a/a.go']))).toEqual(['a$ go test ./...', 'b$ go test ./...']);
  });
});

describe('workspaces', () => {
  const createNodeWorkspace = (scripts, packageManager = 'npm@10') => ({
    'package.json': createManifest(scripts, { workspaces: ['packages/*'], packageManager }),
    'packages/a/package.json': createManifest({ test: 'jest' }, { name: 'a' }),
    'packages/b/package.json': createManifest({ test: 'jest' }, { name: '@x/b', dependencies: { a: '*' } }),
    'packages/c/package.json': createManifest({ test: 'jest' }, { name: 'c' }),
    'packages/untested/package.json': createManifest({}, { name: 'untested' }),
  });
  const createTomlWorkspace = (file, root, table) => ({
    [file]: `${root}\nmembers = ["packages/*"]`,
    [`packages/a/${file}`]: `[${table}]\nname = "a"`,
    [`packages/b/${file}`]: `[${table}]\nname = "b"\ndependencies = ["a"]`,
    [`packages/c/${file}`]: `[${table}]\nname = "c"`,
  });
  const maven = {
    'pom.xml': ['a', 'b', 'c'].map((name) => `<module>packages/${name}</module>`).join(''),
    'packages/a/pom.xml': '<artifactId>core</artifactId>',
    'packages/b/pom.xml': '<artifactId>app</artifactId><dependency><artifactId>core</artifactId></dependency>',
    'packages/c/pom.xml': '<artifactId>other</artifactId>',
  };
  const gradle = {
    'settings.gradle': "include 'packages:a', 'packages:b'\ninclude(':packages:c')",
    'packages/b/build.gradle': "implementation project(':packages:a')",
  };
  const uv = {
    ...createTomlWorkspace('pyproject.toml', '[dependency-groups]\ndev = ["pytest"]\n[tool.uv.workspace]', 'project'),
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`packages/${name}/tests/test_${name}.py`, ''])),
  };

  test.each([
    ['npm run test --workspace a --workspace @x/b --if-present', 'js', createNodeWorkspace({})],
    ['pnpm --filter a --filter @x/b --if-present -r run test', 'js', createNodeWorkspace({}, 'pnpm@9')],
    ['yarn workspaces foreach --include a --include @x/b -At run test', 'js', createNodeWorkspace({}, 'yarn@4')],
    ['turbo run test --filter=...a', 'js', createNodeWorkspace({ test: 'turbo run test' })],
    ['nx affected --files=packages/a/package.json -t test', 'js', createNodeWorkspace({ test: 'nx run-many -t test' })],
    ['npm test', 'js', createNodeWorkspace({ test: 'jest' })],
    ['turbo run test --filter=a', 'js', createNodeWorkspace({ test: "turbo run test --filter='!@x/*'" })],
    ['npm test', 'js', createNodeWorkspace({ test: 'turbo run test --filter=...[origin/main]' })],
    [
      'pnpm run --filter a --filter @x/b --if-present -r test',
      'js',
      createNodeWorkspace({ test: 'pnpm --filter "./packages/*" run test' }, 'pnpm@9'),
    ],
    [
      'pnpm --filter a --filter @x/b --if-present -r build && pnpm --filter a --filter @x/b --if-present -r test',
      'js',
      createNodeWorkspace({ build: 'pnpm -r build', pretest: 'pnpm run build', test: 'pnpm -r test' }, 'pnpm@9'),
    ],
    [
      'npm run test --workspace a --workspace @x/b --if-present',
      'js',
      { ...createNodeWorkspace({}), ...createWorkflow({ ci: ['npm test --workspaces'] }) },
    ],
    ['cargo test -p a -p b --no-fail-fast', 'rs', createTomlWorkspace('Cargo.toml', '[workspace]', 'package')],
    ['mvn -pl packages/a,packages/b -am -B test', 'java', maven],
    ['gradle :packages:a:test :packages:b:test', 'java', gradle],
    ['uv run pytest packages/a packages/b', 'py', uv],
  ])('a change to one member runs %s', (expected, extension, files) => {
    const selection = select(files, [`packages/a/src/a.${extension}`, 'CHANGELOG.md']);
    expect(listTestCommands(selection)).toEqual([expected]);
    expect(selection.unverified).toEqual([]);
  });

  test('members whose tests the root’s script does not run get gates of their own', () => {
    const { gates } = select(createNodeWorkspace({ test: 'jest integration' }), ['packages/a/a.js']);
    expect(describeGates(gates)).toEqual([
      'test: npm test',
      'test?: packages/a$ npm run test',
      'test?: packages/b$ npm run test',
    ]);
  });

  test('a change to a shared file runs every member', () => {
    const selection = select(createNodeWorkspace({}), ['packages/a/a.js', 'package-lock.json']);
    expect(listTestCommands(selection)).toEqual(['npm run test --workspaces --if-present']);
  });

  test('a member without tests or tested dependents is not covered', () => {
    const { unverified } = select(createNodeWorkspace({}), ['packages/a/a.js', 'packages/untested/a.js']);
    expect(unverified).toEqual([expect.stringContaining(': packages/untested/a.js.')]);
  });
});

describe('containment', () => {
  const LINT = 'lint: npm run lint';
  test.each([
    [{ test: 'npm run lint && jest', check: 'npm run lint && npm test' }, ['test: npm test']],
    [{ pretest: 'eslint .', test: 'jest', check: 'npm test' }, ['test: npm test']],
    [{ test: 'npm run lint && npm run unit', unit: 'jest', check: 'npm test' }, [LINT, 'test: npm run unit']],
    [{ test: 'jest', check: 'npm run lint && npm test' }, [LINT, 'test: npm test']],
    [{ test: 'jest', check: 'npm run lint && knip && npm test' }, [LINT, 'test: npm test', 'check: knip']],
    [{ test: 'jest', check: 'jest --coverage' }, [LINT, 'test: npm test']],
    [{ test: 'npm run lint || true; jest', check: 'npm test' }, [LINT, 'test: npm test']],
  ])('%j runs each check once', (scripts, expected) => {
    const files = {
      'package.json': createManifest({ lint: 'eslint .', ...scripts }),
      ...createWorkflow({ ci: ['npm run lint', 'npm run check'] }),
    };
    expect(describeGates(createPlan(files).gates)).toEqual(expected);
  });

  test('a make target skips the prerequisites that are gates', () => {
    const makefile = 'lint:\n\tshellcheck a.sh\ntest:\n\tbats tests\nverify: lint test\n\tcodespell\n';
    const { gates } = createPlan({ Makefile: makefile, ...createWorkflow({ ci: ['make verify'] }) });
    expect(describeGates(gates)).toEqual(['lint: make lint', 'test: make test', 'check: make -o lint -o test verify']);
  });
});

test('a change to documents alone runs only the gates that can fail on it', () => {
  const scripts = { build: 'tsc', lint: 'eslint .', test: 'jest', 'format:check': 'prettier --check .' };
  const files = { 'package.json': createManifest(scripts), ...createWorkflow({ ci: ['npm run format:check'] }) };
  const selection = selectForPaths(createPlan(files), ['README.md'], true);
  expect(describeGates(selection.gates)).toEqual(['check: npm run format:check']);
  expect(selection).toMatchObject({ expectsTests: false, unverified: [] });
  const configured = selectForPaths(createPlan(files, { commands: { test: 'mine' } }), ['README.md'], true);
  expect(configured).toMatchObject({
    expectsTests: true,
    gates: expect.arrayContaining([expect.objectContaining({ command: 'mine' })]),
  });
});

test.each([
  [
    { Gemfile: "gem 'rspec'\ngem 'rubocop'", '.rubocop.yml': '', 'spec/a_spec.rb': '' },
    'rubygems.org',
    ['install: bundle install', 'lint?: bundle exec rubocop', 'test: bundle exec rspec'],
  ],
  [
    { Gemfile: '', Rakefile: 'Rake::TestTask.new' },
    'rubygems.org',
    ['install: bundle install', 'test: bundle exec rake test'],
  ],
  [
    { 'composer.json': '{"scripts": {"test": ["@unit"], "unit": "phpunit", "lint": "phpcbf"}}' },
    'repo.packagist.org',
    ['install: composer install --no-interaction --no-progress', 'test: composer run-script test'],
  ],
  [
    { 'A.sln': '', 'A.Samples.sln': '', 'src/A/A.csproj': '' },
    'api.nuget.org',
    [
      "install: dotnet restore 'A.sln'",
      "build: dotnet build 'A.sln' --no-restore",
      "test: dotnet test 'A.sln' --no-build",
    ],
  ],
  [{ 'mix.exs': '', 'apps/a/mix.exs': '' }, 'repo.hex.pm', ['test: mix test']],
  [
    { 'Package.swift': '.package(url: "https://example.com/a.git"),\n.testTarget(' },
    'example.com',
    ['install: swift package resolve', 'test: swift test'],
  ],
  [
    { 'deno.jsonc': '{ // tasks\n"tasks": {"test": "deno test -A",}}' },
    'jsr.io',
    ['lint?: deno lint', 'test: deno task test'],
  ],
  [
    { 'pixi.toml': '[feature.dev.tasks]\ntest = {cmd = "pytest"}', 'pixi.lock': '', 'pyproject.toml': '' },
    'conda.anaconda.org',
    ['install: pixi install --frozen', 'test: pixi run test'],
  ],
])('%j has gates and its registry', (files, host, expected) => {
  const { installs, gates, hosts, projects } = createPlan(files);
  expect(describeGates([...installs, ...gates])).toEqual(expected);
  expect(hosts).toContain(host);
  expect(projects).toHaveLength(1);
});
