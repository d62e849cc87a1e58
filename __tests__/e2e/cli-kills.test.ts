import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { callBash, callFinish, callTool, callWrite, combineCalls } from '../fakes/model/server.js';
import {
  createDeferred,
  createLocalRunFixture,
  DOUBLE,
  expectStatus,
  readRecord,
  readWorkState,
  SUM,
  WORKFLOW,
} from '../support/local-run-fixture.js';
import { createTempDirectory, runGit } from '../support/scratch.js';
import { countRequests, createTeamScript, TRIPLE } from '../support/team-fixture.js';

/** A script that returns `edit` and then hangs. It finishes only after `kill` has ended the run. */
function createKillableScript(edit) {
  const hanging = createDeferred();
  let isKilled = false;
  return {
    script({ turn }) {
      if (isKilled) return callFinish();
      if (turn === 1) return edit;
      hanging.resolve();
      return { hang: true };
    },
    async kill(task, whileRunning = async () => {}) {
      const running = task.startBundled();
      await hanging.promise;
      await whileRunning();
      running.child.kill('SIGKILL');
      await running.done;
      isKilled = true;
    },
  };
}

test('a killed run resumes with the edits on disk, though its pid is in use again', async () => {
  const { script, kill } = createKillableScript(
    combineCalls(callWrite('lib.mjs', DOUBLE), callBash('touch .coverage')),
  );
  const task = await createLocalRunFixture(script);
  await kill(task, async () => expect((await task.resume()).code).toBe(2));
  const name = basename(runGit(task.repo, 'for-each-ref', '--format=%(refname)', 'refs/heads/agent'));
  const runFile = join(task.repo, '.git/agent-action/tasks', name, 'run.json');
  const runRecord = JSON.parse(readFileSync(runFile, 'utf8'));
  writeFileSync(runFile, JSON.stringify({ ...runRecord, owner: { ...runRecord.owner, pid: process.pid } }));

  const result = await task.resume();
  expectStatus(result, 'passed');
  expect(task.readFile(result, 'lib.mjs')).toBe(DOUBLE);
  expect(task.listFiles(result)).not.toContain('.coverage');
  expect(runGit(task.repo, 'worktree', 'list').split('\n')).toHaveLength(1);
});

test("a killed team resumes with a worker's edits, and blocks on its policy violation", async () => {
  const { script, kill } = createKillableScript(
    combineCalls(callWrite('GUIDE.md', 'Half.\n'), callWrite(WORKFLOW, 'on: push\n')),
  );
  const task = await createLocalRunFixture(createTeamScript({ 'Write the guide': script }), {
    settings: { max_workers: 1 },
  });
  await kill(task);
  expect((await task.resume()).json.block.kind).toBe('red_line');
  const result = await task.resume('--approve');
  expect([task.readFile(result, 'GUIDE.md'), task.readFile(result, WORKFLOW)]).toEqual(['Half.\n', 'on: push\n']);
});

test("a run killed in its gates and again in its install resumes with the model's files alone", async () => {
  const markers = createTempDirectory();
  const killOnce = (name) => `if mkdir ${markers}/${name}; then touch output; kill -9 "$(cat ${markers}/pid)"; fi`;
  const commands = { install: `if [ -e ${markers}/gate ]; then ${killOnce('install')}; fi`, test: killOnce('gate') };
  const script = [combineCalls(callWrite('lib.mjs', DOUBLE), callFinish()), callFinish(), callFinish()];
  const task = await createLocalRunFixture(script, { settings: { commands } });
  for (const args of [[], ['--resume']]) {
    const running = task.startBundled(...args);
    writeFileSync(join(markers, 'pid'), String(running.child.pid));
    expect((await running.done).signal).toBe('SIGKILL');
  }
  const result = await task.resume();
  expectStatus(result, 'passed');
  expect(task.readFile(result, 'lib.mjs')).toBe(DOUBLE);
  expect(task.listFiles(result)).not.toContain('output');
});

test('a killed run and its killed resume stay within one call of the budget', async () => {
  let running;
  const task = await createLocalRunFixture(({ turn }) => {
    if (turn === 3) running.child.kill('SIGKILL');
    return { ...callWrite(`file-${turn}.txt`, 'Text\n'), usage: { input: 0, output: 200_000 } };
  });
  running = task.startBundled();
  await running.done;
  running = task.startBundled('--resume');
  const { block, usage } = (await running.done).json;
  const billedUsd = task.model.requests.length * 2;
  expect(block.kind).toBe('budget');
  expect(billedUsd).toBeLessThan(12);
  expect(usage.usd).toBeGreaterThanOrEqual(billedUsd);
});

test('a team with a real conflict and a kill in the middle finishes without redoing a job', async () => {
  const conflictStarted = createDeferred();
  let isKilled = false;
  const task = await createLocalRunFixture(
    createTeamScript({
      'Add triple': () => combineCalls(callWrite('lib.mjs', SUM + TRIPLE), callFinish('Added triple.')),
      conflict({ turn, results }) {
        conflictStarted.resolve();
        if (!isKilled) return { hang: true };
        if (turn === 1) return callTool('read', { path: 'lib.mjs' });
        expect(results[0].text).toContain('<<<<<<<');
        return combineCalls(callWrite('lib.mjs', DOUBLE + TRIPLE), callFinish('Kept both helpers.'));
      },
    }),
  );
  const running = task.startBundled();
  await conflictStarted.promise;
  running.child.kill('SIGKILL');
  await running.done;
  isKilled = true;
  expect(runGit(task.repo, 'branch')).toMatch(/--manager-api\n[\s\S]*--worker-api\n.*--worker-api-2/);

  const result = await task.resume();
  expectStatus(result, 'passed');
  expect(task.readFile(result, 'lib.mjs')).toBe(DOUBLE + TRIPLE);
  expect(task.listFiles(result)).toContain('GUIDE.md');
  expect(['coordinator', 'Add double', 'Add triple'].map((role) => countRequests(task, role))).toEqual([1, 1, 1]);
  expect(readRecord(result, 'team-chat.md')).toMatch(/conflicts in lib.mjs[\s\S]*Kept both helpers/);
  expect(readWorkState(result)).toMatchObject({ route: 'team', teamBranches: [], gateReport: { passed: true } });
  expect(runGit(task.repo, 'branch', '--format=%(refname:short)').split('\n')).toEqual([result.json.branch, 'main']);
  expect(runGit(task.repo, 'worktree', 'list').split('\n')).toHaveLength(1);
});
