import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import { runCli } from '../../support/cli.js';
import {
  BROKEN,
  createDeferred,
  createLocalRunFixture,
  DOUBLE,
  expectStatus,
  NODE_TEST_SETTINGS,
  PROJECT,
  readJsonLines,
  readRecord,
  readWorkState,
} from '../../support/local-run-fixture.js';
import { createRepo, createTempDirectory, runGit, writeFiles } from '../../support/scratch.js';

const PLAN = callTool('plan', {
  goal: 'Add double',
  confidence: 0.9,
  found: ['lib.mjs holds the helpers'],
  assumptions: [{ item: 'input', value: 'numbers', reasoning: 'sum takes numbers', confidence: 80 }],
  checklist: ['Write double', 'Check it'],
});

test('plans, repairs a failing gate in the same conversation, and leaves a branch with its records', async () => {
  const task = await createLocalRunFixture(
    [
      PLAN,
      combineCalls(
        callWrite('lib.mjs', BROKEN),
        callFinish('Add double. It multiplies.', { criteria: ['By multiplying'] }),
      ),
      combineCalls(
        callWrite('lib.mjs', DOUBLE),
        callFinish('Add double. It leaves sum alone.', {
          subject: 'Restore sum',
          criteria: ['By multiplying'],
          lesson: 'Every helper lives in lib.mjs.',
        }),
      ),
    ],
    { request: '# Add double\n\n## Success criteria\n- double(2) is 4\n', settings: NODE_TEST_SETTINGS },
  );
  writeFiles(task.repo, { 'lib.mjs': 'my own edit\n' });
  const result = await task.run();

  expectStatus(result, 'passed');
  expect(task.listSubjects(result)).toEqual(['agent(iter-1): Add double', 'agent(iter-2): Restore sum']);
  expect(task.readFile(result, 'lib.mjs')).toBe(DOUBLE);
  expect(task.model.requests[2]).toMatchObject({ turn: 3, message: expect.stringContaining('sum') });

  expect(readFileSync(join(task.repo, 'lib.mjs'), 'utf8')).toBe('my own edit\n');
  expect(runGit(task.repo, 'status', '--porcelain', '--branch')).toBe('## main\n M lib.mjs');
  expect(runGit(task.repo, 'worktree', 'list').split('\n')).toHaveLength(1);
  expect(result.stderr).toContain('uncommitted changes');

  expect(readJsonLines(result, 'iterations.jsonl')).toMatchObject([
    { number: 1, status: 'failed', score: 0, diagnosis: { category: 'test_failure' }, next_action: 'repair' },
    { number: 2, status: 'passed', changed_files: ['lib.mjs'], next_action: 'done' },
  ]);
  expect(readWorkState(result)).toMatchObject({
    route: 'solo',
    summary: 'Add double. It leaves sum alone.',
    understanding: { confidence: 90 },
    stories: [{ title: 'Write double', done: true }, { done: true }],
    criteria: [{ criterion: 'double(2) is 4', how: 'By multiplying' }],
    gateReport: { commit: runGit(task.repo, 'rev-parse', result.json.branch), passed: true },
    usage: { calls: 4 },
  });
  expect(readJsonLines(result, 'events.jsonl').map((event) => event.type)).toEqual(
    expect.arrayContaining(['phase', 'understanding', 'collection', 'assumption', 'checklist', 'llm_call', 'gate']),
  );
  expect(readRecord(result, 'iterations/iter-1.log')).toContain('node --test');
  expect(readRecord(result, 'final-report.md')).toContain('Best iteration: 2');
  expect(JSON.parse(readRecord(result, 'passport.json')).relevantFiles).toContain('lib.mjs');
  expect(readRecord(result, '../../learnings.md')).toMatch(/reflection\) Every helper.*\n.*diagnosis\) test_failure/);

  expectStatus(await task.resume(), 'passed');
  expect(task.model.requests).toHaveLength(3);
});

test('a lesson reaches a later task, which gets a separate branch', async () => {
  const lesson = 'The double function of the library must stay pure.';
  const task = await createLocalRunFixture(() =>
    combineCalls(callWrite('lib.mjs', DOUBLE), callFinish('Add double.', { lesson })),
  );
  const [firstRun, secondRun] = [await task.run(), await task.run()];
  expect(secondRun.json.branch).toBe(`${firstRun.json.branch}-2`);
  expect(task.model.requests.map((request) => request.initialPrompt.includes(lesson))).toEqual([false, true]);
  expect(readWorkState(firstRun).stories).toMatchObject([{ source: 'plan', done: true }]);
});

test('no change is never success', async () => {
  const task = await createLocalRunFixture([callFinish('All done.'), callFinish('It was there already.')]);
  const result = await task.run();
  expectStatus(result, 'blocked');
  expect(result.json.block).toMatchObject({ kind: 'question', message: expect.stringContaining('there already') });
  expect(task.model.requests[1].message).toContain('No file has changed');
});

test('a question waits for its answer, which the next prompt includes', async () => {
  const task = await createLocalRunFixture([
    callTool('plan', { question: 'Double what?' }),
    combineCalls(callWrite('lib.mjs', DOUBLE), callFinish()),
  ]);
  expect((await task.run()).json.block).toMatchObject({ kind: 'question', message: 'Double what?' });
  expectStatus(await task.resume(), 'blocked');
  expectStatus(await task.resume('--answer', 'Any number.'), 'passed');
  expect(task.model.requests[1].initialPrompt).toContain('Any number.');
});

test('the final report redacts a secret in a block message before it escapes Markdown', async () => {
  const secret = 'f9K2mQ$x7Lp4Z*b8';
  const task = await createLocalRunFixture([callTool('plan', { question: `Is ${secret} current?` })], {
    env: { DEPLOY_TOKEN: secret },
  });
  const report = readRecord(await task.run(), 'final-report.md').replaceAll('\\', '');
  expect(report).toContain('blocked: Is [REDACTED] current?');
  expect(report).not.toContain(secret);
});

test('SIGINT saves the work, and the next run resumes from the commit and the note', async () => {
  const requestStarted = createDeferred();
  const turns = [{ text: 'Only the test is left.', ...callWrite('lib.mjs', DOUBLE) }, { hang: true }, callFinish()];
  const task = await createLocalRunFixture(() => {
    if (turns.length === 2) requestStarted.resolve();
    return turns.shift();
  });
  const running = task.start();
  await requestStarted.promise;
  running.child.kill('SIGINT');
  expect(await running.done).toMatchObject({ code: 1, stdout: expect.stringContaining('interrupted') });

  const result = await task.resume();
  expectStatus(result, 'passed');
  expect(task.readFile(result, 'lib.mjs')).toBe(DOUBLE);
  expect(task.model.requests[2].initialPrompt).toContain('Only the test is left.');
  expect(runGit(task.repo, 'for-each-ref', 'refs/agent')).toBe('');
});

test('an exhausted budget saves the work and blocks, and resuming renews the budget', async () => {
  const task = await createLocalRunFixture(
    [{ ...callWrite('lib.mjs', DOUBLE), usage: { output: 1_000_000 } }, callFinish()],
    {
      settings: { budget: { task_usd: 1 } },
    },
  );
  const blocked = await task.run();
  expectStatus(blocked, 'blocked');
  expect(blocked.json.block.kind).toBe('budget');
  expect(task.model.requests).toHaveLength(1);
  const result = await task.resume();
  expectStatus(result, 'passed');
  expect(task.readFile(result, 'lib.mjs')).toBe(DOUBLE);
});

test('a Claude outage in the middle finishes on Gemini and then on a compatible endpoint', async () => {
  const task = await createLocalRunFixture(
    ({ provider, turn }) => {
      if (provider === 'openai') return callFinish('Add double.');
      if (turn > 1) return { error: provider === 'anthropic' ? 'overloaded' : 'quota' };
      return provider === 'anthropic' ? callWrite('lib.mjs', DOUBLE) : callWrite('NOTES.md', 'About double.\n');
    },
    {
      settings: { fallback_models: ['gemini:gemini-3-pro', 'openai:local'] },
      env: (model) => ({ ...model.env.gemini, ...model.env.openai }),
    },
  );
  const result = await task.run();
  expectStatus(result, 'passed');
  expect(task.readFile(result, 'lib.mjs')).toBe(DOUBLE);
  expect(task.listFiles(result)).toContain('NOTES.md');
  expect(task.model.requests.at(-1)).toMatchObject({ turn: 1, system: expect.stringContaining('Red lines') });
});

test('an outage with no fallback blocks immediately, with the work checkpointed', async () => {
  const task = await createLocalRunFixture(({ turn }) =>
    turn === 1 ? callWrite('lib.mjs', DOUBLE) : { error: 'overloaded' },
  );
  const result = await task.run();
  expectStatus(result, 'blocked');
  expect(runGit(task.repo, 'show', `${readWorkState(result).pendingChange.storage.commit}:lib.mjs`)).toBe(
    DOUBLE.trim(),
  );
});

test('a gate that cannot run costs no repair round, and no model call once it is fixed', async () => {
  const task = await createLocalRunFixture([combineCalls(callWrite('lib.mjs', DOUBLE), callFinish())], {
    settings: { commands: { test: 'no-such-runner --all' } },
  });
  const blocked = await task.run();
  expect(blocked.json).toMatchObject({ iterations: 0, block: { kind: 'setup' } });
  writeFiles(task.repo, { '.github/agent.yml': 'commands:\n  test: sh run-tests.sh\n' });
  expectStatus(await task.resume(), 'passed');
});

test('bad input exits 2 with its cause, and creates nothing', async () => {
  const [repo, plainDirectory, emptyRepo] = [createRepo(PROJECT), createTempDirectory(), createTempDirectory()];
  runGit(emptyRepo, 'init', '--quiet');
  writeFiles(plainDirectory, { 'ok.md': 'Add double.', 'empty.md': '\ufeff\n', 'huge.md': 'word '.repeat(30_000) });
  const modelEnv = { ANTHROPIC_API_KEY: 'dummy-key', ANTHROPIC_BASE_URL: 'http://127.0.0.1:9' };
  const cases = [
    [['ok.md'], modelEnv, /not a git checkout/],
    [['ok.md', '--repo', emptyRepo], modelEnv, /no commits/],
    [['ok.md', '--repo', repo], {}, /ANTHROPIC_API_KEY/],
    [['gone.md', '--repo', repo], modelEnv, /gone\.md/],
    [['empty.md', '--repo', repo], modelEnv, /is empty/],
    [['huge.md', '--repo', repo], modelEnv, /limit is 100/],
    [['ok.md', '--repo', repo, '--approve'], modelEnv, /need --resume/],
    [['--repo', repo, '--resume'], modelEnv, /no run to resume/],
  ];
  for (const [args, env, cause] of cases) {
    expect(await runCli(['run', ...args], { cwd: plainDirectory, env })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(cause),
    });
  }
  expect(existsSync(join(repo, '.git/agent-action'))).toBe(false);
});

test('a model that calls no tool is stopped, and the block quotes its last response', async () => {
  const task = await createLocalRunFixture(() => ({ text: 'I would add double to lib.mjs.' }));
  const result = await task.run();
  expectStatus(result, 'blocked');
  expect(result.json).toMatchObject({
    usage: { calls: 3 },
    block: { message: expect.stringContaining('I would add') },
  });
});

test('an account whose home cannot be written to still gets its branch', async () => {
  const env = { HOME: '/dev/null', AGENT_CACHE_DIR: '' };
  const task = await createLocalRunFixture([combineCalls(callWrite('lib.mjs', DOUBLE), callFinish('Add double.'))], {
    env,
  });
  const result = await task.run();
  expectStatus(result, 'passed');
  expect(result.stderr).toContain('AGENT_CACHE_DIR');
});

test('a file that cannot be saved stays on disk, and its location is printed', async () => {
  const files = { ...PROJECT, '.gitattributes': 'private/** filter=git-crypt\n' };
  const edits = combineCalls(callWrite('private/a.yml', 'plain\n'), callWrite('lib.mjs', DOUBLE), callFinish());
  const task = await createLocalRunFixture([edits, callFinish(), callFinish()], { files });
  expectStatus(await task.run(), 'blocked');
  const result = await task.resume();
  expect(result.json.evidence.unverified).toEqual([expect.stringContaining('private/a.yml')]);
  expect(task.readFile(result, 'lib.mjs')).toBe(DOUBLE);
  const [directory] = /\S+-unsaved/.exec(result.stderr);
  expect(readFileSync(join(directory, 'tree', basename(task.repo), 'private/a.yml'), 'utf8')).toBe('plain\n');
});
