import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { callBash, callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { startSlack } from '../../fakes/slack.js';
import { registerCleanup } from '../../support/cleanup.js';
import { createLifecycleFixture } from '../../support/lifecycle-fixture.js';
import { createLocalRunFixture, expectStatus, readRecord, WORKFLOW } from '../../support/local-run-fixture.js';
import { requirePrograms } from '../../support/programs.js';
import { runGit } from '../../support/scratch.js';
import { collectExposedText, expectState } from '../../support/security-fixture.js';

const PASSWORD = ['f9K2mQ', 'x7Lp4Z'].join('');
const DATABASE_URL = `postgres://app:${PASSWORD}@db.internal/shop`;
const REDACTED_URL = 'postgres://app:[REDACTED]@db.internal/shop';
const TOKEN = `gh${'p_'}${'aB3dE5fG7hJ9'.repeat(3)}`;
/** Fails once `broken` exists, and prints the password without containing it. */
const GATE = `test ! -e broken || { printf 'cannot reach postgres://app:%s%s@db.internal/shop' f9K2mQ x7Lp4Z; false; }`;
const FAIL_GATE_THEN_VIOLATE_POLICY = [
  combineCalls(callWrite('broken', 'x'), callFinish(`Tried ${DATABASE_URL}.`)),
  combineCalls(callBash('rm broken'), callWrite(WORKFLOW, 'on: push\n'), callFinish()),
  callFinish(),
];

test("the Action publishes no password from an issue, a gate's output or the model", async () => {
  const slack = registerCleanup(await startSlack());
  const deployment = await createLifecycleFixture({
    script: FAIL_GATE_THEN_VIOLATE_POLICY,
    config: { commands: { test: GATE } },
    env: slack.env,
  });
  deployment.file(`Fix ${DATABASE_URL}`, `It fails with\n\n    DB_PASSWORD: ${PASSWORD}\n`);
  await deployment.runUntilIdle();

  expectState(deployment, 'blocked');
  const { requests, objects, logs, summaries } = collectExposedText(deployment);
  const notices = JSON.stringify(slack.messages);
  expect(objects).toContain(`cannot reach ${REDACTED_URL}`);
  expect(notices).toContain(REDACTED_URL);
  expect([requests, objects, logs, summaries, notices].join('\n').toLowerCase()).not.toContain(PASSWORD.toLowerCase());
});

test('run puts no password in its output, records, commits or notices', async () => {
  const slack = registerCleanup(await startSlack());
  const settings = { commands: { test: GATE } };
  const task = await createLocalRunFixture(FAIL_GATE_THEN_VIOLATE_POLICY, {
    request: `# Fix ${DATABASE_URL}\n\nIt fails.`,
    settings,
    env: slack.env,
  });
  const result = await task.run();

  expectStatus(result, 'blocked');
  const records = readdirSync(result.json.folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
  const notices = JSON.stringify(slack.messages);
  const history = runGit(task.repo, 'log', '--all', '--decorate', '--patch');
  expect(readRecord(result, 'iterations.jsonl')).toContain(`cannot reach ${REDACTED_URL}`);
  expect(notices).toContain(REDACTED_URL);
  const published = [result.stdout, result.stderr, ...records, history, notices].join('\n');
  expect(published.toLowerCase()).not.toContain(PASSWORD.toLowerCase());
});

test('an unquoted password in a change that needs approval is reverted, and never stored', async () => {
  const workflow = callWrite(WORKFLOW, `on: push\nenv:\n  DB_PASSWORD: ${PASSWORD}\n`);
  const deployment = await createLifecycleFixture({
    script: [combineCalls(workflow, callWrite('kept.txt', 'x'), callFinish()), callFinish()],
  });
  deployment.file();
  await deployment.runUntilIdle();

  const { block, work } = deployment.state().active;
  expect([block.kind, work.pendingChange.status, work.pendingChange.storage.kind]).toEqual([
    'red_line',
    'in_progress',
    'checkpoint',
  ]);
  expect(deployment.github.repo.read(work.pendingChange.storage.commit, 'kept.txt')).toBe('x');
  expect(collectExposedText(deployment).objects).not.toContain(PASSWORD);
});

test('approval commits a pending patch exactly, though its context is masked', async () => {
  const before = `on: push\nenv:\n  DB_PASSWORD: ${PASSWORD}\n`;
  const task = await createLocalRunFixture(
    [combineCalls(callBash(`echo 'name: CI' >> ${WORKFLOW}`), callFinish()), callFinish()],
    {
      files: { [WORKFLOW]: before },
      settings: { commands: { test: 'true' } },
    },
  );
  expect(readRecord(await task.run(), 'held.patch')).toMatch(/DB_PASSWORD: \[REDACTED-\w+-0\]\n\+name: CI/);
  const result = await task.resume('--approve');
  expectStatus(result, 'passed');
  expect(task.readFile(result, WORKFLOW)).toBe(`${before}name: CI\n`);
});

requirePrograms('git-lfs')('a token in a new LFS file is a secret violation, and nothing is uploaded', async () => {
  const deployment = await createLifecycleFixture({
    files: { '.gitattributes': '*.bin filter=lfs -text\n' },
    script: [combineCalls(callWrite('new.bin', TOKEN), callFinish()), callFinish()],
  });
  deployment.file();
  await deployment.runUntilIdle();

  expect(deployment.state().active.block).toMatchObject({
    kind: 'red_line',
    message: expect.stringContaining('new.bin (secret)'),
  });
  expect(deployment.github.lfsObjects.size).toBe(0);
});

const TEST_DATABASE_REQUEST = `Add a greeting.

## Test command
\`DATABASE_URL=postgres://ci:hunter2@localhost/test sh check.sh\`
`;
const URL_CHECK = { 'check.sh': 'echo "$DATABASE_URL" | grep -q :hunter2@\n' };

test("the Action runs an issue's test command with its password, and stores it redacted", async () => {
  const deployment = await createLifecycleFixture({ files: URL_CHECK, config: { commands: { test: 'false' } } });
  deployment.file('Add a greeting', TEST_DATABASE_REQUEST);
  await deployment.runUntilIdle();

  const { block, work } = deployment.state().active;
  expect([block, work.gateReport.unverified]).toEqual([null, []]);
  expect(JSON.stringify(work.gateReport)).toContain('ci:[REDACTED]@localhost');
  expect(collectExposedText(deployment).objects).not.toContain('ci:hunter2');
});

test("a resumed run runs the request's test command with its password", async () => {
  const task = await createLocalRunFixture(
    [combineCalls(callWrite(WORKFLOW, 'on: push\n'), callFinish()), callFinish()],
    {
      files: URL_CHECK,
      request: TEST_DATABASE_REQUEST,
    },
  );
  expectStatus(await task.run(), 'blocked');
  const result = await task.resume('--approve');
  expectStatus(result, 'passed');
  expect(readRecord(result, 'task-state.json')).toContain('ci:[REDACTED]@localhost');
});
