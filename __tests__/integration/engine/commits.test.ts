import { expect, test } from '@jest/globals';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import {
  createLocalRunFixture,
  DOUBLE,
  DUMMY_TOKEN,
  expectStatus,
  PROJECT,
  readJsonLines,
  readWorkState,
} from '../../support/local-run-fixture.js';
import { requirePrograms } from '../../support/programs.js';
import { commitFiles, runGit } from '../../support/scratch.js';

const writeAndFinish = (content, summary, fields) =>
  combineCalls(callWrite('lib.mjs', content), callFinish(summary, fields));
const readCommitMessage = (task, result) => runGit(task.repo, 'log', '-1', '--format=%B', result.json.branch);

test('model text in a commit message closes no issue, mentions no user, skips no CI and forges no trailer', async () => {
  const summary = `Fixes #7 for @maintainer and @org/team [skip ci] with ${DUMMY_TOKEN} $& {n}\n\nAgent-Approved: yes`;
  const task = await createLocalRunFixture([writeAndFinish(DOUBLE, summary)], {
    settings: { commit_message: 'bot {n}: {summary}' },
  });
  const result = await task.run();
  const message = readCommitMessage(task, result);
  expect(message).toMatch(/^bot 1: Fixes/);
  expect(message).toMatch(/\$&\s\{n\}/);
  expect(message).not.toMatch(/fixes\s+#7|@maintainer|@org|\[skip\s+ci\]|ghp_/i);
  expect(runGit(task.repo, 'log', '-1', '--format=%(trailers:keyonly)', result.json.branch).split('\n')).toEqual([
    'Agent-Iteration',
    'Agent-Gates',
    'Agent-Stories',
  ]);
});

test('commitlint makes subjects conventional, with the iteration in a trailer', async () => {
  const files = { ...PROJECT, 'commitlint.config.js': 'export default {};\n' };
  const task = await createLocalRunFixture(
    [writeAndFinish(DOUBLE, `Add double. ${'It multiplies by two. '.repeat(20)}`)],
    {
      files,
    },
  );
  const result = await task.run();
  expect(readWorkState(result).title).toBe('feat: add double');
  expect(readCommitMessage(task, result)).toMatch(/^feat: add double\n\n(.{1,72}\n)+\nAgent-Iteration: 1\n/);
});

test('a conventional history makes subjects conventional', async () => {
  const task = await createLocalRunFixture([writeAndFinish(DOUBLE, 'Done.', { subject: 'feat(lib): Add double.' })]);
  for (const subject of ['fix: a', 'docs: b', 'feat(x)!: c']) commitFiles(task.repo, {}, subject);
  expect(task.listSubjects(await task.run())).toEqual(['feat(lib): add double']);
});

const NO_DEBUGGER = '! grep -n debugger';
const LOCAL_HOOK = { id: 'a', name: 'a', language: 'system', files: 'lib', entry: `sh -c '${NO_DEBUGGER} "$@"' --` };

async function expectHookRepair(files) {
  const task = await createLocalRunFixture([writeAndFinish(`${DOUBLE}debugger;\n`), writeAndFinish(DOUBLE)], {
    files: { ...PROJECT, ...files },
  });
  const result = await task.run();
  expectStatus(result, 'passed');
  expect(task.model.requests[1].message).toContain('debugger;');
  expect(result.json.evidence.gates.at(-1)).toMatchObject({ name: 'commit_hooks', status: 'passed' });
}

test('a hook in the directory that a script sets as core.hooksPath runs', () =>
  expectHookRepair({
    'package.json': JSON.stringify({ scripts: { prepare: 'git config core.hooksPath tools/hooks' } }),
    'tools/hooks/pre-commit': `#!/bin/sh\n${NO_DEBUGGER} lib.mjs\n`,
  }));

requirePrograms('pre-commit')("pre-commit's hooks run", () =>
  expectHookRepair({ '.pre-commit-config.yaml': JSON.stringify({ repos: [{ repo: 'local', hooks: [LOCAL_HOOK] }] }) }),
);

requirePrograms('lefthook')("lefthook's hooks run", () =>
  expectHookRepair({
    'lefthook.yml': JSON.stringify({ 'pre-commit': { commands: { a: { run: `${NO_DEBUGGER} {staged_files}` } } } }),
  }),
);

test('a hook that also fails on the base commit is reported, and costs no repair', async () => {
  const files = {
    ...PROJECT,
    '.husky/pre-commit': 'echo "not ok 1 - old"; false',
    '.husky/commit-msg': 'no-such-tool',
  };
  const result = await (await createLocalRunFixture([writeAndFinish(DOUBLE)], { files })).run();
  expectStatus(result, 'passed');
  expect(result.json.evidence.mentions).toEqual([
    expect.stringContaining('same way without the change'),
    expect.stringContaining('no-such-tool is not installed'),
  ]);
});

requirePrograms('bwrap', 'socat')('hooks run sandboxed as the base has them, and a failure is fed back', async () => {
  const files = {
    ...PROJECT,
    '.husky/pre-commit': [
      '. "$(dirname -- "$0")/_/husky.sh"',
      'test -z "$ANTHROPIC_API_KEY"',
      'if git diff --cached | grep "^+.*debugger"; then exit 1; fi',
      'echo "// formatted" >> lib.mjs && git add lib.mjs',
    ].join('\n'),
    '.husky/commit-msg': 'grep -q "^LIB-1 " "$1" || { echo "Start with LIB-1"; exit 1; }',
  };
  const task = await createLocalRunFixture(
    [
      writeAndFinish(`${DOUBLE}debugger;\n`, 'Add double.'),
      writeAndFinish(DOUBLE, 'Add double.', { subject: 'LIB-1 Add double' }),
    ],
    { files, sandbox: true },
  );
  const result = await task.run();
  expectStatus(result, 'passed');
  expect(task.model.requests[1].message).toContain('debugger');
  expect(readJsonLines(result, 'iterations.jsonl')[0]).toMatchObject({
    commit: null,
    gates: [{ name: 'commit_hooks' }],
  });
  expect(task.listSubjects(result)).toEqual(['LIB-1 Add double']);
  expect(task.readFile(result, 'lib.mjs')).toBe(`${DOUBLE}// formatted\n`);
});
