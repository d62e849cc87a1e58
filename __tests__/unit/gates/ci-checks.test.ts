// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The fixtures contain workflow expressions.
import { describe, expect, test } from '@jest/globals';
import {
  createManifest,
  createPlan,
  createWorkflow,
  describeGates,
  selectForPaths,
} from '../../support/plan-fixture.js';

const SCRIPTS = { test: 'node --test', check: 'node verify.js', 'test:live': 'node live.js', deploy: 'node upload.js' };
const NODE = {
  'package.json': createManifest(SCRIPTS),
  'verify.js': '',
  'live.js': '',
  'upload.js': '',
  'web/a.js': '',
};
const TEST = 'test: npm test';
const CHECK = 'check: npm run check';
const planJobs = (jobs, files = {}, config = {}) => createPlan({ ...NODE, ...createWorkflow(jobs), ...files }, config);

describe('GitHub Actions', () => {
  test.each([
    ['a script that is no conventional gate', { ci: ['npm ci', 'npm run check', 'npm test'] }, [TEST, CHECK]],
    ['a multi-line step', { ci: ['npm ci\nnpm run check && npm test'] }, [TEST, CHECK]],
    [
      'a working directory',
      { ci: [{ run: 'node ../verify.js', 'working-directory': 'web' }] },
      [TEST, 'check: web$ node ../verify.js'],
    ],
    [
      'a generator with a diff',
      { ci: ['npm run check', 'git diff --exit-code'] },
      [TEST, `${CHECK} && git diff --exit-code`],
    ],
    [
      'a check after an unknown action as optional',
      { ci: [{ uses: 'a/b@v1' }, 'npm run check'] },
      [TEST, 'check?: npm run check'],
    ],
    [
      'each task of a matrix',
      {
        ci: {
          strategy: { matrix: { script: ['check', 'test'], node: [20, 22] } },
          steps: ['npm run ${{ matrix.script }}'],
        },
      },
      [TEST, CHECK],
    ],
    [
      'the matrix entry that enables most steps on Linux',
      {
        ci: {
          'runs-on': '${{ matrix.os }}',
          strategy: {
            matrix: {
              os: ['windows-latest', 'ubuntu-latest'],
              node: [20, 22, 24],
              include: [{ node: 20, lint: true }],
            },
          },
          steps: [{ if: 'matrix.lint', run: 'npm run check -- ${{ matrix.node }}' }],
        },
      },
      [TEST, `${CHECK} -- 20`],
    ],
    [
      'a job that depends on another job’s output',
      { ci: { if: "needs.changes.outputs.js == 'true' && github.repository == 'a/b'", steps: ['npm run check'] } },
      [TEST, CHECK],
    ],
    [
      'nothing from a step for another event',
      { ci: [{ if: "github.event_name == 'push'", run: 'npm run check' }] },
      [TEST],
    ],
    ['nothing from a step that may fail', { ci: [{ 'continue-on-error': true, run: 'npm run check' }] }, [TEST]],
    ['nothing from Windows', { ci: { 'runs-on': 'windows-latest', steps: ['npm run check'] } }, [TEST]],
  ])('takes %s', (_, jobs, expected) => {
    expect(describeGates(planJobs(jobs).gates)).toEqual(expected);
  });

  test.each([
    ['it deploys or publishes', ['npm run deploy']],
    ['it deploys or publishes', ['npm publish']],
    ['its job deploys', { environment: 'production', steps: ['npm run check'] }],
    ['it needs a secret', [{ run: 'npm run test:live', env: { KEY: '${{ secrets.KEY }}' } }]],
    ['it needs a secret', { env: { KEY: '${{ secrets.KEY }}' }, steps: ['npm run test:live'] }],
    ['it needs a secret', ['npm run check -- --token ${{ secrets.KEY }}']],
    [
      'it needs a service that is not in `sandbox.ports`',
      { services: { db: { image: 'postgres' } }, steps: ['npm run test:live'] },
    ],
    ['it needs a service that is not in `sandbox.ports`', ['docker compose up -d', 'npm run test:live']],
    ['it needs the pull request or the CI runner', ['npm run check -- "${{ github.event.pull_request.title }}"']],
    ['it rewrites files', ['npx prettier --write .']],
  ])('leaves out a command because %s (%#)', (reason, job) => {
    const plan = planJobs({ ci: job });
    expect(describeGates(plan.gates)).toEqual([TEST]);
    expect(plan.omittedChecks).toMatchObject([{ reason, source: '.github/workflows/ci.yml job "ci"' }]);
  });

  test('names an omitted check for the reviewer, and runs it once its service and secret are provided', () => {
    const jobs = { ci: { services: { db: {} }, env: { KEY: '${{ secrets.KEY }}' }, steps: ['npm run test:live'] } };
    expect(selectForPaths(planJobs(jobs), ['a.js']).mentions).toEqual([expect.stringContaining('npm run test:live')]);
    const plan = planJobs(jobs, {}, { sandbox: { ports: [5432], env: ['KEY'] } });
    expect(describeGates(plan.gates)).toEqual([TEST, 'check: npm run test:live']);
  });

  test('ignores workflows that no pull request starts, and invalid ones', () => {
    for (const on of ['workflow_dispatch', { push: { branches: ['main'] } }, { pull_request: { types: ['closed'] } }]) {
      const files = { ...NODE, ...createWorkflow({ ci: ['npm run check'] }, { on }), '.github/workflows/b.yml': ': [' };
      expect(describeGates(createPlan(files).gates)).toEqual([TEST]);
    }
  });

  test('keeps plain variables only', () => {
    const env = {
      TZ: 'Asia/Tokyo',
      PATH: '/opt',
      HTTPS_PROXY: 'x',
      SHA: '${{ github.sha }}',
      CODECOV_TOKEN: '${{ secrets.C }}',
    };
    const { gates } = planJobs({
      ci: { env, steps: ['export MODE=strict\nnpm test', { run: 'npm run check', env: { LEVEL: 2 } }] },
    });
    expect(gates.map((gate) => gate.env)).toEqual([
      { TZ: 'Asia/Tokyo', MODE: 'strict' },
      { TZ: 'Asia/Tokyo', LEVEL: '2' },
    ]);
  });

  test('follows reusable workflows and composite actions, with their inputs', () => {
    const plan = planJobs(
      { call: { uses: './.github/workflows/shared.yml', with: { task: 'check' } } },
      {
        '.github/workflows/shared.yml':
          'on: {workflow_call: {inputs: {task: {type: string}}}}\njobs:\n  verify:\n    steps:\n      - uses: ./.github/actions/run\n        with: {name: "${{ inputs.task }}"}',
        '.github/actions/run/action.yml':
          'inputs: {node: {default: "22"}, name: {}}\nruns:\n  using: composite\n  steps:\n    - uses: actions/setup-node@v4\n      with: {node-version: "${{ inputs.node }}"}\n    - {run: "npm run ${{ inputs.name }}", shell: bash}',
      },
    );
    expect(describeGates(plan.gates)).toEqual([TEST, CHECK]);
    expect(plan.programs).toMatchObject([{ name: 'node', version: '22', isOptional: false }]);
  });

  test('applies a workflow’s path filter', () => {
    const plan = createPlan({
      ...NODE,
      ...createWorkflow({ ci: ['npm run check'] }, { on: { pull_request: { paths: ['web/**'] } } }),
    });
    expect(describeGates(selectForPaths(plan, ['web/a.js']).gates)).toEqual([TEST, CHECK]);
    expect(describeGates(selectForPaths(plan, ['verify.js']).gates)).toEqual([TEST]);
  });

  test('the settings precede CI, and can turn its checks off', () => {
    const plan = planJobs(
      { ci: ['npm run check', 'npm run test:live'] },
      {},
      { commands: { test: 'mine', check: 'skip' } },
    );
    expect(describeGates(plan.gates)).toEqual(['test: mine']);
  });

  test('records the linter that an action provides, and prefers a version file', () => {
    const steps = [
      { uses: 'actions/setup-go@v5', with: { 'go-version': '1.22' } },
      { uses: 'golangci/golangci-lint-action@v6', with: { version: 'v1.64.8', args: '--enable gosec' } },
      'go test -race ./...',
      'go test -run TestOne ./...',
    ];
    const plan = createPlan({ 'go.mod': 'module a\ntoolchain go1.23.4', ...createWorkflow({ ci: steps }) });
    expect(describeGates(plan.gates)).toEqual([
      'lint: golangci-lint run --enable gosec',
      'typecheck?: go vet ./...',
      'test: go test -race ./...',
    ]);
    expect(plan.programs).toMatchObject([
      { name: 'go', version: '1.23.4', isOptional: false },
      { name: 'golangci-lint', version: 'v1.64.8', isOptional: true },
    ]);
  });

  test('a filtered test command does not replace the default', () => {
    const plan = createPlan({
      'Cargo.toml': '[workspace]',
      ...createWorkflow({ ci: ['cargo test --lib one', 'cargo fmt --check'] }),
    });
    expect(describeGates(plan.gates)).toEqual([
      'lint?: cargo clippy --workspace',
      'test: cargo test --workspace --no-fail-fast',
      'check: cargo fmt --check',
    ]);
    expect(plan.formatters).toMatchObject([{ command: 'cargo fmt --all', acceptsPaths: false }]);
  });

  test('drops the build of a job whose checks other jobs provide', () => {
    const files = { 'build-sqlite.sh': 'make -C sqlite' };
    expect(
      describeGates(planJobs({ test: ['npm test'], sqlite: ['./build-sqlite.sh', 'npm test'] }, files).gates),
    ).toEqual([TEST]);
  });

  test('installs the Python packages that CI’s checks need', () => {
    const files = {
      'tests/test_a.py': '',
      ...createWorkflow({ ci: ['pip install -U pip pytest pytest-cov', 'python -m pytest --cov tests'] }),
    };
    const plan = createPlan(files);
    expect(plan.installs[0].command).toContain('pip install pytest pytest-cov');
    expect(describeGates(plan.gates)).toEqual(['test: python3 -m pytest --cov tests']);
  });

  test('`make test` in a CMake build directory is not the root Makefile’s target', () => {
    const { gates } = createPlan({
      'CMakeLists.txt': 'project(a C)\noption(ENABLE_UTILS "" OFF)\nenable_testing()',
      Makefile: 'test:\n\t./demo\n',
      ...createWorkflow({ linux: ['mkdir build\ncd build\ncmake .. -DENABLE_UTILS=ON\nmake\nmake test'] }),
    });
    expect(describeGates(gates)).toEqual([
      expect.stringContaining('build: cmake -S . -B build -DENABLE_UTILS=ON &&'),
      'test: ctest --test-dir build --output-on-failure',
    ]);
  });

  test('a type check that nothing requires is optional, and an e2e script is a gate only if CI runs it', () => {
    const files = {
      'package.json': createManifest(
        { test: 'jest', 'test:e2e': 'playwright test' },
        { devDependencies: { typescript: '5' } },
      ),
      'tsconfig.json': '{}',
    };
    expect(describeGates(planJobs({ ci: ['npm test'] }, files).gates)).toEqual(['typecheck?: npx tsc --noEmit', TEST]);
    expect(describeGates(planJobs({ ci: ['npx tsc --noEmit', 'npm run test:e2e'] }, files).gates)).toEqual([
      'typecheck: npx tsc --noEmit',
      TEST,
      'e2e?: npm run test:e2e',
    ]);
  });
});

describe('GitLab CI', () => {
  const planPipeline = (text, files = {}) => createPlan({ ...NODE, '.gitlab-ci.yml': text, ...files });

  test('follows includes, extends and references', () => {
    const plan = planPipeline(
      'include: [{local: /ci/*.yml}]\nvariables: {A: "1"}\nverify:\n  extends: .node\n  variables: {C: "3"}\n  script: [!reference [.steps, script]]',
      {
        'ci/base.yml':
          '.node:\n  image: node:22-alpine\n  variables: {B: "2"}\n  before_script: [npm ci, cd web]\n.steps:\n  script: [node ../verify.js]',
      },
    );
    expect(plan.gates.at(-1)).toMatchObject({
      command: 'node ../verify.js',
      directory: 'web',
      env: { A: '1', B: '2', C: '3' },
    });
    expect(plan.programs).toMatchObject([{ name: 'node', version: '22' }]);
  });

  test.each([
    ['rules: [{if: $CI_PIPELINE_SOURCE == "merge_request_event"}]', true],
    ['rules: [{if: $CI_COMMIT_TAG, when: never}, {when: on_success}]', true],
    ['only: [merge_requests]', true],
    ['rules: [{if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH}]', false],
    ['rules: [{if: \'$CI_COMMIT_TAG =~ /^v/ || $CI_PIPELINE_SOURCE == "schedule"\'}]', false],
    ['only: [tags]', false],
    ['when: manual', false],
    ['allow_failure: true', false],
    ['environment: production', false],
    ['services: [postgres]', false],
    ['secrets: {KEY: {vault: a}}', false],
  ])('a job with %s is a gate: %s', (setting, isGate) => {
    const { gates } = planPipeline(`verify:\n  script: [npm run check]\n  ${setting}`);
    expect(describeGates(gates)).toEqual(isGate ? [TEST, CHECK] : [TEST]);
  });
});

test.each([
  ['Always run `npm run check` before you commit.', [TEST, CHECK]],
  ['After code changes (not documentation): `npm run check`.', [TEST, CHECK]],
  ['Never commit without running `npm run check`.', [TEST, CHECK]],
  ['## Before committing\n\n```sh\nnpm run check # all of it\n```', [TEST, CHECK]],
  ['These must pass:\n\n- `npm run check`\n- `npm test`', [TEST, CHECK]],
  ['Use `./test.sh`, never `npm test`.', ['test: ./test.sh']],
  ['- Run tests with `./test.sh`.\n- NEVER run: `npm run deploy`, `npm test`', ['test: ./test.sh']],
  ['Do not run `npm test` directly. Use `./test.sh` instead.', ['test: ./test.sh']],
  ['Never run `npm test`.', [TEST]],
  ['## Commands\n\n- `npm run check`: verifies the exports', [TEST]],
  ['If you change the exports, you must run `npm run check`.', [TEST]],
  ['You must run `npm run deploy` after each change.', [TEST]],
  ['Always run `npm test -- <file>`.', [TEST]],
  ['<!-- Always run `npm run check`. -->', [TEST]],
])('AGENTS.md with %j', (text, expected) => {
  const { gates } = createPlan({ ...NODE, 'AGENTS.md': text, 'test.sh': '#!/bin/sh\nunset KEY\nnode --test unit' });
  expect(describeGates(gates)).toEqual(expected);
});
