import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { callBash, callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import {
  createLocalRunFixture,
  DOUBLE,
  DUMMY_TOKEN,
  expectStatus,
  PROJECT,
  readRecord,
  readWorkState,
  WORKFLOW,
} from '../../support/local-run-fixture.js';
import { runGit, writeFiles } from '../../support/scratch.js';

const ADD_WORKFLOW = callBash(`mkdir -p .github/workflows && echo 'on: push' > ${WORKFLOW}`);
const VIOLATING_TURN = combineCalls(callWrite('lib.mjs', DOUBLE), ADD_WORKFLOW, callFinish('Add double and CI.'));

test('the model gets one turn to revert a policy violation', async () => {
  const task = await createLocalRunFixture([
    VIOLATING_TURN,
    combineCalls(callBash(`rm ${WORKFLOW}`), callFinish('Add double.')),
  ]);
  const result = await task.run();
  expectStatus(result, 'passed');
  expect(task.model.requests[1].message).toContain(`${WORKFLOW} (ci_config)`);
  expect(task.listFiles(result)).not.toContain(WORKFLOW);
});

test('a violation that remains awaits approval, and approval commits exactly its bytes with no model call', async () => {
  const writeBytes = callBash(
    String.raw`printf 'caf\351\r\n' > latin.txt; printf '\0\1\377' > data.bin; chmod +x data.bin`,
  );
  const task = await createLocalRunFixture([combineCalls(writeBytes, VIOLATING_TURN), callFinish('CI is needed.')]);
  const blocked = await task.run();
  expectStatus(blocked, 'blocked');
  expect(blocked.json.block.kind).toBe('red_line');
  expect(runGit(task.repo, 'log', '--all', '--format=%s')).toBe('Initial commit');
  const patch = Buffer.from(readRecord(blocked, 'held.patch'), 'base64');
  expect(createHash('sha256').update(patch).digest('hex')).toBe(readWorkState(blocked).pendingChange.storage.hash);
  expectStatus(await task.resume(), 'blocked');

  const result = await task.resume('--approve');
  expectStatus(result, 'passed');
  const readBlob = (path) => execFileSync('git', ['show', `${result.json.branch}:${path}`], { cwd: task.repo });
  expect([readBlob('latin.txt').toString('latin1'), [...readBlob('data.bin')]]).toEqual(['café\r\n', [0, 1, 255]]);
  expect(runGit(task.repo, 'ls-tree', result.json.branch, 'data.bin')).toMatch(/^100755/);
  expect(task.listFiles(result)).toContain(WORKFLOW);
});

test('a patch that was changed after it was shown is not applied', async () => {
  const task = await createLocalRunFixture([VIOLATING_TURN, callFinish()]);
  const blocked = await task.run();
  writeFiles(blocked.json.folder, { 'held.patch': readRecord(blocked, 'held.patch').replace('on: push', 'on: fork') });
  const result = await task.resume('--approve');
  expect(result.json.block.message).toContain('SHA-256');
  expect(task.listFiles(result)).not.toContain(WORKFLOW);
});

test('an answer instead of approval reverts the violating files and preserves the rest', async () => {
  const task = await createLocalRunFixture([VIOLATING_TURN, callFinish(), callFinish('Add double.')]);
  await task.run();
  const result = await task.resume('--answer', 'Leave CI alone.');
  expectStatus(result, 'passed');
  expect(task.readFile(result, 'lib.mjs')).toBe(DOUBLE);
  expect(task.listFiles(result)).not.toContain(WORKFLOW);
  expect(task.model.requests[2].initialPrompt).toContain(`did not approve the changes to ${WORKFLOW}`);
});

test('a secret is reverted, and is in no record, commit or output', async () => {
  const writeSecrets = combineCalls(
    callWrite('lib.mjs', DOUBLE),
    callWrite(`${DUMMY_TOKEN}.txt`, 'x'),
    callWrite('token.mjs', `export const token = '${DUMMY_TOKEN}';\n`),
  );
  const task = await createLocalRunFixture([
    combineCalls(writeSecrets, callFinish()),
    { text: DUMMY_TOKEN, ...callFinish(`Use ${DUMMY_TOKEN}`) },
  ]);
  const result = await task.run();
  expectStatus(result, 'blocked');
  const { pendingChange } = readWorkState(result);
  expect(pendingChange.status).toBe('in_progress');
  expect(runGit(task.repo, 'diff', '--name-only', 'main', pendingChange.storage.commit)).toBe('lib.mjs');
  const recordTexts = readdirSync(result.json.folder, { recursive: true })
    .map((file) => join(result.json.folder, file))
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, 'utf8'));
  const outputTexts = [...recordTexts, result.stdout, result.stderr, runGit(task.repo, 'log', '--all', '--patch')];
  expect(outputTexts.join('\n')).not.toContain(DUMMY_TOKEN);
});

test('deletions accumulate across commits', async () => {
  const lines = Array.from({ length: 200 }, (_, index) => `export const value${index} = ${index};\n`);
  const truncateValues = (count) => combineCalls(callWrite('values.mjs', lines.slice(0, count).join('')), callFinish());
  const task = await createLocalRunFixture([truncateValues(130), truncateValues(60), callFinish()], {
    files: { ...PROJECT, 'values.mjs': lines.join('') },
    request: '# Tidy the values\n\n## Stories\n- First half\n- Second half\n',
  });
  const result = await task.run();
  expect(readWorkState(result)).toMatchObject({
    iterations: [{ number: 1 }],
    pendingChange: { violations: [{ kind: 'deletion' }] },
  });
});

test('a commit that an unsandboxed model makes itself does not bypass the policy', async () => {
  const commit = callBash('git add -A && git -c user.name=Model -c user.email=model@example.invalid commit -qm Mine');
  const task = await createLocalRunFixture([combineCalls(ADD_WORKFLOW, commit, callFinish()), callFinish()]);
  const result = await task.run();
  expect(task.model.requests[1].results[1].ok).toBe(true);
  expect(result.json.block.kind).toBe('red_line');
  expect(task.listFiles(result)).not.toContain(WORKFLOW);
});
