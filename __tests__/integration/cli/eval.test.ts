import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { toRequestMarkdown } from '../../../src/cli/eval/case-request.js';
import { findRecentCases, selectShard } from '../../../src/cli/eval/cases.js';
import { createGitClient } from '../../../src/git/client.js';
import { callBash, callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { startScriptedModel } from '../../support/cleanup.js';
import { runCli } from '../../support/cli.js';
import { createTestSource, DOUBLE, NODE_TEST_SETTINGS, SUM } from '../../support/local-run-fixture.js';
import { commitFiles, createRepo, createTempDirectory, runGit } from '../../support/scratch.js';
import { startFromSource } from '../../support/source-process.js';

const HALF = `${DOUBLE}export const half = (a) => a / 2;\n`;
const commits = {};
let repo;

beforeAll(() => {
  repo = createRepo({
    '.github/agent.yml': JSON.stringify(NODE_TEST_SETTINGS),
    'lib.mjs': SUM,
    'sum.test.mjs': createTestSource('sum', 'lib.sum(1, 2), 3'),
  });
  runGit(repo, 'tag', 'v1');
  const doubleFiles = { 'lib.mjs': DOUBLE, 'double.test.mjs': createTestSource('double', 'lib.double(3), 6') };
  commits.double = commitFiles(repo, doubleFiles, 'Add a double function (#7)');
  commitFiles(repo, { 'README.md': 'Math\n' }, 'Add a readme');
  runGit(repo, 'checkout', '--quiet', '-b', 'topic');
  commitFiles(repo, { 'lib.mjs': HALF }, 'Add a half function');
  commitFiles(repo, { 'half.test.mjs': createTestSource('half', 'lib.half(6), 3') }, 'Test it');
  runGit(repo, 'checkout', '--quiet', 'main');
  runGit(repo, 'merge', '--quiet', '--no-ff', '--message', 'Merge pull request #9 from team/topic\n\nHalve', 'topic');
  commits.half = runGit(repo, 'rev-parse', 'HEAD');
  runGit(repo, 'tag', 'v2');
});

const runEval = (args, env) => runCli(['eval', '--repo', repo, '--no-sandbox', '--json', ...args], { env });

describe('selecting cases', () => {
  test('takes merged commits that change source and tests, newest first', async () => {
    const cases = await findRecentCases(createGitClient(repo), 5);
    expect(cases).toMatchObject([
      { commit: commits.half, testPaths: ['half.test.mjs'], otherPaths: ['lib.mjs'] },
      { commit: commits.double, testPaths: ['double.test.mjs'], otherPaths: ['lib.mjs'] },
    ]);
  });

  test('takes a change to inline Rust tests, and none that needs approval for CI files', async () => {
    const createSource = (value) =>
      `pub const N: u8 = ${value};\n#[cfg(test)]\nmod tests {\n    t!(n: super::N => ${value});\n}\n`;
    const crate = createRepo({ 'src/lib.rs': createSource(1) });
    const commit = commitFiles(crate, { 'src/lib.rs': createSource(2) }, 'Change N');
    commitFiles(crate, { 'src/lib.rs': `// Numbers.\n${createSource(2)}` }, 'Add a comment');
    commitFiles(crate, { 'src/lib.rs': createSource(3), '.github/workflows/ci.yml': 'on: push\n' }, 'Add CI');
    expect(await findRecentCases(createGitClient(crate), 5)).toMatchObject([{ commit }]);
  });

  test('shards partition the cases', () => {
    const shards = [1, 2, 3].map((index) => selectShard(['a', 'b', 'c', 'd'], { index, count: 3 }));
    expect(shards).toEqual([['a', 'd'], ['b'], ['c']]);
  });

  test.each([
    ['fix: trim input (#12)\n\nDetails.\n\nSigned-off-by: A <a@example.invalid>\n', '# fix: trim input\n\nDetails.\n'],
    ['Merge pull request #9 from team/topic\n\nHalve\n', '# Halve\n\n\n'],
  ])('converts the message %j', (message, expected) => {
    expect(toRequestMarkdown(message)).toBe(expected);
  });

  test.each([
    [['no-such-commit', '--reference'], 'no-such-commit'],
    [['v1', '--reference'], 'no parent'],
    [['v1..v2', '--reference'], 'v1..v2 is not a commit'],
    [['--tests-only'], '--reference'],
    [['--reference', '--shard', '3/2'], '--shard'],
    [['--reference', '--budget', '0'], '--budget'],
    [[], 'ANTHROPIC_API_KEY'],
  ])('rejects %j', async (args, cause) => {
    expect(await runEval(args)).toMatchObject({ code: 2, json: { error: expect.stringContaining(cause) } });
  });
});

test('the reference resolves a case with no key, and its tests alone do not', async () => {
  const refs = runGit(repo, 'for-each-ref');
  const reference = await runEval(['--reference', '--last', '1']);
  expect(reference.json.cases).toMatchObject([
    { commit: commits.half, status: 'passed', verified: true, resolved: true, usd: 0, reasons: [] },
  ]);
  const control = await runEval(['--reference', '--tests-only', '--last', '1']);
  expect(control.json.cases).toMatchObject([
    { status: 'blocked', verified: false, resolved: false, reasons: [expect.stringContaining('half')] },
  ]);
  expect([runGit(repo, 'for-each-ref'), runGit(repo, 'status', '--porcelain')]).toEqual([refs, '']);
});

test("a model sees no later history, and is scored by the merged commit's tests", async () => {
  const ownTest = callWrite('own.test.mjs', createTestSource('own', 'lib.double(2), 4'));
  const model = await startScriptedModel([
    callBash(`git log --all --format=%s; git tag; git cat-file -e ${commits.double} 2>/dev/null || echo absent`),
    combineCalls(callWrite('lib.mjs', DOUBLE.replace('a * 2', 'a + 2')), ownTest, callFinish()),
  ]);
  const [result] = (await runEval([commits.double], model.env.anthropic)).json.cases;
  expect(model.requests[0].initialPrompt).toContain('Add a double function');
  expect(model.requests[1].results[0].text.trim().split('\n')).toEqual(['Initial commit', 'v1', 'absent']);
  expect(result).toMatchObject({ verified: true, resolved: false, reasons: [expect.stringContaining('double')] });
  expect(result.usd).toBeGreaterThan(0);
  expect(readFileSync(join(result.records, 'result.diff'), 'utf8')).toContain('a + 2');
});

test('the total budget skips cases, and --resume runs only those', async () => {
  const model = await startScriptedModel(({ initialPrompt }) =>
    combineCalls(
      callWrite('lib.mjs', `// Arithmetic.\n${initialPrompt.includes('Halve') ? HALF : DOUBLE}`),
      callFinish(),
    ),
  );
  const limited = await runEval(['--budget', '0.0000001'], model.env.anthropic);
  expect(limited.json.cases.map(({ status }) => status)).toEqual(['skipped', 'skipped']);
  await runEval(['--shard', '1/2', '--resume'], model.env.anthropic);
  const requestCount = model.requests.length;
  const resumed = await runEval(['--resume'], model.env.anthropic);
  expect(resumed.json.totals).toMatchObject({ cases: 2, resolved: 2, skipped: 0 });
  expect(model.requests.length).toBe(requestCount + 1);
});

test('mode eval writes the table to the job summary', async () => {
  const summaryPath = join(createRepo({ 'summary.md': '' }), 'summary.md');
  const env = {
    AGENT_ACTION_MODE: 'eval',
    GITHUB_WORKSPACE: repo,
    GITHUB_STEP_SUMMARY: summaryPath,
    RUNNER_TEMP: createTempDirectory(),
    INPUT_SANDBOX: 'off',
    'INPUT_EVAL-ARGS': '--reference --shard 2/2',
  };
  expect((await startFromSource('action', { env }).done).code).toBe(0);
  expect(readFileSync(summaryPath, 'utf8')).toContain(`| ${commits.double.slice(0, 7)} | passed | yes | yes |`);
});
