import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { startScriptedModel } from './cleanup.js';
import { runCli, startBundledCli, startCli } from './cli.js';
import { createRepo, createTempDirectory, runGit, writeFiles } from './scratch.js';

export const SUM = 'export const sum = (a, b) => a + b;\n';
export const createTestSource = (name, assertion) =>
  `import assert from 'node:assert';\nimport test from 'node:test';\nimport * as lib from './lib.mjs';\n\ntest('${name}', () => {\n  assert.equal(${assertion});\n});\n`;
/** Prints the report of `node --test` for sum.test.mjs, without the cost of two Node processes. */
const TEST_SCRIPT = String.raw`
if grep -q 'a + b' lib.mjs; then
  printf 'TAP version 13\nok 1 - sum\n1..1\n# tests 1\n# pass 1\n# fail 0\n'
else
  printf 'TAP version 13\nnot ok 1 - sum\n  ---\n  error: -1 == 3\n  name: AssertionError\n  ...\n'
  printf '1..1\n# tests 1\n# pass 0\n# fail 1\n'
  exit 1
fi
`;
export const PROJECT = {
  'lib.mjs': SUM,
  'sum.test.mjs': createTestSource('sum', 'lib.sum(1, 2), 3'),
  'run-tests.sh': TEST_SCRIPT,
};
export const TEST_COMMAND = 'sh run-tests.sh';
export const SETTINGS = { commands: { test: TEST_COMMAND } };
export const NODE_TEST_SETTINGS = { commands: { test: 'node --test' } };
export const REQUEST = 'Add a double function to the library.\n';
export const DOUBLE = `${SUM}export const double = (a) => a * 2;\n`;
export const BROKEN = DOUBLE.replace('a + b', 'a - b');
export const WORKFLOW = '.github/workflows/ci.yml';
export const DUMMY_TOKEN = ['gh', 'p_', 'x7Kq2LmN9vRt4YwZ', '8bCd3FgH6jPs1UeA5oTi'].join('');

/** A repository, a request and a scripted model, for the CLI's `run` command. */
export async function createLocalRunFixture(
  script,
  { files = PROJECT, request = REQUEST, settings = {}, sandbox = false, env = {} } = {},
) {
  const model = await startScriptedModel(script);
  const repo = createRepo({ ...files, '.github/agent.yml': JSON.stringify({ ...SETTINGS, ...settings }) });
  const requestDirectory = createTempDirectory();
  writeFiles(requestDirectory, { 'request.md': request });
  const flags = ['--repo', repo, '--json', ...(sandbox ? [] : ['--no-sandbox'])];
  const options = { env: { ...model.env.anthropic, ...(typeof env === 'function' ? env(model) : env) } };
  const requestFile = join(requestDirectory, 'request.md');
  return {
    repo,
    model,
    requestFile,
    flags,
    options,
    run: (...args) => runCli(['run', requestFile, ...flags, ...args], options),
    resume: (...args) => runCli(['run', '--resume', ...flags, ...args], options),
    start: () => startCli(['run', requestFile, ...flags], options),
    startBundled: (...args) => startBundledCli(['run', requestFile, ...flags, ...args], options),
    readFile: (result, path) => `${runGit(repo, 'show', `${result.json.branch}:${path}`)}\n`,
    listFiles: (result) => runGit(repo, 'ls-tree', '-r', '--name-only', result.json.branch).split('\n'),
    listSubjects: (result) =>
      runGit(repo, 'log', '--reverse', '--format=%s', `main..${result.json.branch}`).split('\n'),
  };
}

export const readRecord = (result, file) => readFileSync(join(result.json.folder, file), 'utf8');
export const readWorkState = (result) => JSON.parse(readRecord(result, 'task-state.json'));
export const readJsonLines = (result, file) =>
  readRecord(result, file)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Fails with the run's output if its status is not `status`. */
export function expectStatus(result, status) {
  const code = { passed: 0, blocked: 10, failed: 1 }[status];
  const actual = { status: result.json?.status, code: result.code };
  expect(actual.status === status ? actual : `${result.stdout}\n${result.stderr}`).toEqual({ status, code });
}

export function createDeferred() {
  const deferred = {};
  deferred.promise = new Promise((resolve) => {
    deferred.resolve = resolve;
  });
  return deferred;
}
