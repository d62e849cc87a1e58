import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, jest, test } from '@jest/globals';
import { applyUserResponse } from '../../../src/domain/work-transitions.js';
import { callBash, callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createEngineFixture } from '../../support/engine-fixture.js';
import { DOUBLE, PROJECT, WORKFLOW } from '../../support/local-run-fixture.js';
import { createTempDirectory, runGit } from '../../support/scratch.js';
import { countRequests, createTeamScript, TRIPLE } from '../../support/team-fixture.js';

const BLOCK = { kind: 'question', message: '', fix: '' };
const PLAIN_TEXT = 'payroll-figures';
const CRYPT_PROJECT = { ...PROJECT, '.gitattributes': 'private/** filter=git-crypt\n' };
const WRITE_PRIVATE = callBash(`mkdir -p private; echo ${PLAIN_TEXT} > private/a.yml; cat private/a.yml`);
const QUESTION = callFinish('Stopped.', { question: 'Which language?' });
const NOOP_GATE_SETTINGS = { commands: { test: 'true' } };

afterEach(() => jest.restoreAllMocks());

function expectNoPlainText(task) {
  expect(runGit(task.repo, 'cat-file', '--batch-all-objects', '--batch')).not.toContain(PLAIN_TEXT);
  expect(JSON.stringify(task.saved)).not.toContain(PLAIN_TEXT);
}

/** Returns a function that makes a checkpoint due. */
function mockClock() {
  const now = Date.now.bind(Date);
  let skippedMs = 0;
  jest.spyOn(Date, 'now').mockImplementation(() => now() + skippedMs);
  return () => {
    skippedMs += 11 * 60_000;
  };
}

test('a file that needs a filter is stored nowhere, and the rest ends unverified', async () => {
  const script = [combineCalls(WRITE_PRIVATE, callWrite('lib.mjs', DOUBLE), callFinish()), callFinish(), callFinish()];
  const task = await createEngineFixture(script, { files: CRYPT_PROJECT });
  const { outcome } = await task.build();
  expect(task.model.requests[1].message).toContain('private/a.yml');
  expect(outcome.block).toMatchObject({ kind: 'setup', message: expect.stringContaining('private/a.yml') });
  expectNoPlainText(task);

  task.saved.work = applyUserResponse(task.saved.work, BLOCK, { kind: 'retry', text: '' });
  const { work } = await task.build();
  expect(task.readFile('lib.mjs')).toBe(DOUBLE);
  expect(work.gateReport).toMatchObject({ passed: true, unverified: [expect.stringContaining('private/a.yml')] });
  expectNoPlainText(task);

  task.pushAsUser({ 'private/a.yml': 'cipher text' });
  expect((await task.build()).work.gateReport).toMatchObject({ passed: true, unverified: [] });
});

test("a worker's file that needs a filter reaches no branch, and its other edits do", async () => {
  const guideScript = () => combineCalls(WRITE_PRIVATE, callWrite('GUIDE.md', 'Helpers.\n'), callFinish());
  const task = await createEngineFixture(createTeamScript({ 'Write the guide': guideScript }), {
    files: CRYPT_PROJECT,
    settings: NOOP_GATE_SETTINGS,
  });
  expect((await task.build()).outcome.block.kind).toBe('setup');
  expect(runGit(task.repo, 'show', 'agent/task--worker-docs:GUIDE.md')).toBe('Helpers.');
  expectNoPlainText(task);
});

test('a failed artifact removal loses no edit', async () => {
  // `removeArtifacts` cannot find a directory whose name is not UTF-8.
  const command = `mkdir -p "$(printf 'caf\\351')/node_modules" && touch "$(printf 'caf\\351')/node_modules/a"`;
  const task = await createEngineFixture([combineCalls(callWrite('lib.mjs', DOUBLE), callBash(command), callFinish())]);
  await expect(task.build()).rejects.toMatchObject({ code: 'ENOENT' });
  expect(runGit(task.repo, 'show', `${task.saved.work.pendingChange.storage.commit}:lib.mjs`)).toBe(DOUBLE.trim());
});

test.each([
  ['solo', (script) => script, 'pushCheckpoint'],
  [
    'a worker',
    (script) =>
      createTeamScript({
        'Add double': script,
        coordinator: () => callTool('plan', { areas: [{ name: 'API', jobs: ['Add double', 'Add triple'] }] }),
      }),
    'pushCommit',
  ],
])('%s is checkpointed while a command runs, and none of its files is deleted', async (_, createScript, method) => {
  const skipInterval = mockClock();
  const releaseFile = join(createTempDirectory(), 'release');
  const command = `touch .coverage; echo 1 > started; until [ -e ${releaseFile} ]; do sleep 0.05; done; rm .coverage started`;
  let commandResult;
  const script = ({ turn, results }) => {
    if (turn === 1) return combineCalls(callWrite('lib.mjs', DOUBLE), callBash(command));
    commandResult = results.at(-1).text;
    return callFinish();
  };
  const task = await createEngineFixture(createScript(script), { settings: NOOP_GATE_SETTINGS });
  const checkpoints = [];
  const recordCheckpoint = (commit, branch) => {
    const files = runGit(task.repo, 'ls-tree', '--name-only', commit).split('\n');
    if (files.includes('started')) {
      checkpoints.push({ files, content: runGit(task.repo, 'show', `${commit}:lib.mjs`) });
      writeFileSync(releaseFile, '');
    }
    return task.backend[method](commit, branch);
  };
  const clockTimer = setInterval(() => existsSync(releaseFile) || skipInterval(), 200);
  const { outcome } = await task.build({ [method]: recordCheckpoint }).finally(() => clearInterval(clockTimer));
  expect(outcome.kind).toBe('passed');
  expect(checkpoints[0]).toEqual({ files: expect.not.arrayContaining(['.coverage']), content: DOUBLE.trim() });
  expect(commandResult).not.toContain('No such file');
});

test('a proposed change is checkpointed while its gates run', async () => {
  const skipInterval = mockClock();
  const releaseFile = join(createTempDirectory(), 'release');
  const script = () => {
    skipInterval();
    return combineCalls(callWrite('lib.mjs', DOUBLE), callFinish());
  };
  const task = await createEngineFixture(script, {
    settings: { commands: { test: `until [ -e ${releaseFile} ]; do sleep 0.05; done` } },
  });
  const clockTimer = setInterval(() => existsSync(releaseFile) || skipInterval(), 200);
  const saveState = (work, extra) => {
    if (work.pendingChange.status === 'proposed' && work.pendingChange.storage)
      writeFileSync(releaseFile, work.pendingChange.storage.commit);
    return task.backend.saveState(work, extra);
  };
  const { work } = await task.build({ saveState }).finally(() => clearInterval(clockTimer));
  expect(runGit(task.repo, 'show', `${readFileSync(releaseFile, 'utf8')}:lib.mjs`)).toBe(DOUBLE.trim());
  expect(work).toMatchObject({ pendingChange: { status: 'none' }, gateReport: { passed: true } });
});

test.each([
  ['solo', combineCalls(callWrite('GUIDE.md', 'Helpers.\n'), callFinish())],
  ['by a new team', callTool('plan', { areas: [{ name: 'API', jobs: ['Extend triple', 'Write the notes'] }] })],
])('a replan preserves the accepted jobs when the rest is done %s', async (_, secondPlan) => {
  let coordinatorTurn;
  const task = await createEngineFixture(
    createTeamScript({
      coordinator: () => coordinatorTurn,
      'Write the guide': () => QUESTION,
      'Extend triple': () => combineCalls(callBash("echo '// Extended.' >> triple.mjs"), callFinish()),
      'Write the notes': () => combineCalls(callWrite('GUIDE.md', 'Helpers.\n'), callFinish()),
    }),
    { settings: NOOP_GATE_SETTINGS },
  );
  const deleteBranch = async (branch) => runGit(task.repo, 'update-ref', '-d', `refs/heads/${branch}`);
  expect((await task.build({ deleteBranch })).outcome.block.kind).toBe('question');
  coordinatorTurn = secondPlan;
  task.saved.work = applyUserResponse(task.saved.work, BLOCK, { kind: 'replan', text: '' });
  expect(await task.build({ deleteBranch })).toMatchObject({ outcome: { kind: 'passed' }, work: { teamBranches: [] } });
  expect(task.readFile('lib.mjs')).toBe(DOUBLE);
  expect(task.readFile('triple.mjs').startsWith(TRIPLE)).toBe(true);
  expect(task.readFile('GUIDE.md')).toBe('Helpers.\n');
});

test.each([
  ['an answer', (work) => applyUserResponse(work, BLOCK, { kind: 'answer', text: 'English.' })],
  ['a replan', (work) => applyUserResponse(work, BLOCK, { kind: 'replan', text: '' })],
])(
  "a worker's policy violation survives another worker's block, and awaits approval after %s",
  async (_, applyResponse) => {
    let isBlocked = false;
    const task = await createEngineFixture(
      createTeamScript({
        coordinator: () => (isBlocked ? callFinish() : undefined),
        'Add triple': () =>
          combineCalls(callWrite('triple.mjs', TRIPLE), callWrite(WORKFLOW, 'on: push\n'), callFinish()),
        'Write the guide': () => (isBlocked ? undefined : QUESTION),
      }),
      { settings: NOOP_GATE_SETTINGS },
    );
    expect((await task.build()).outcome.block.kind).toBe('question');
    isBlocked = true;
    task.saved.work = applyResponse(task.saved.work);
    expect((await task.build()).outcome.block.kind).toBe('red_line');
    expect(task.saved.files['held.patch']).toContain('+on: push');
    expect(runGit(task.repo, 'log', '--all', '--', WORKFLOW)).toBe('');
    task.saved.work = applyUserResponse(task.saved.work, BLOCK, { kind: 'approve' });
    await task.build();
    expect([task.readFile(WORKFLOW), task.readFile('triple.mjs')]).toEqual(['on: push\n', TRIPLE]);
    expect(countRequests(task, 'Add triple')).toBe(2);
  },
);

test("a worker's unfinished policy violation survives a suspended run", async () => {
  const abortController = new AbortController();
  const guideScript = ({ turn }) => {
    if (abortController.signal.aborted) return callFinish();
    if (turn === 1) return callWrite(WORKFLOW, 'on: push\n');
    abortController.abort();
    return { hang: true };
  };
  const task = await createEngineFixture(createTeamScript({ 'Write the guide': guideScript }), {
    settings: { ...NOOP_GATE_SETTINGS, max_workers: 1 },
  });
  expect((await task.build({ signal: abortController.signal })).outcome.kind).toBe('suspended');
  expect((await task.build()).outcome.block.kind).toBe('red_line');
  expect(task.saved.files['held.patch']).toContain('+on: push');
});

test("a worker's change survives a failed push", async () => {
  const task = await createEngineFixture(
    createTeamScript({ 'Add triple': () => (isOffline ? undefined : callFinish()) }),
    { settings: NOOP_GATE_SETTINGS },
  );
  let isOffline = true;
  await expect(task.build({ pushCommit: () => Promise.reject(new Error('offline')) })).rejects.toThrow('offline');
  isOffline = false;
  await task.build();
  expect(task.readFile('triple.mjs')).toBe(TRIPLE);
});

test('under strict autonomy a rejected plan is replaced and shown again', async () => {
  const createPlan = (item) => callTool('plan', { goal: 'Add double', checklist: [item] });
  const script = [
    createPlan('Rewrite it all'),
    createPlan('Add one function'),
    combineCalls(callWrite('lib.mjs', DOUBLE), callFinish()),
  ];
  const task = await createEngineFixture(script, { settings: { autonomy: 'strict' } });
  await task.build();
  task.saved.work = applyUserResponse(task.saved.work, BLOCK, {
    kind: 'answer',
    text: 'Wrong plan, show me a new one first',
  });
  const { outcome, work } = await task.build();
  expect(outcome.block.kind).toBe('confirmation');
  expect(work.stories.map(({ title }) => title)).toEqual(['Add one function']);
  task.saved.work = applyUserResponse(task.saved.work, BLOCK, { kind: 'approve' });
  expect((await task.build()).outcome.kind).toBe('passed');
});

test('a change of too many files, with no oversized file or directory, preserves the other edits', async () => {
  const generateFiles = callBash('for n in 1 2 3 4 5 6; do mkdir gen$n; (cd gen$n; seq 900 | xargs touch); done');
  const task = await createEngineFixture([
    combineCalls(callWrite('lib.mjs', DOUBLE), generateFiles, callFinish()),
    callFinish(),
  ]);
  const { outcome, work } = await task.build();
  expect(outcome.block.kind).toBe('setup');
  expect(runGit(task.repo, 'show', `${work.pendingChange.storage.commit}:lib.mjs`)).toBe(DOUBLE.trim());
});
