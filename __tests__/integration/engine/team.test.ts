import { expect, test } from '@jest/globals';
import { callBash, callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import {
  createDeferred,
  createLocalRunFixture,
  DOUBLE,
  expectStatus,
  PROJECT,
  TEST_COMMAND,
  WORKFLOW,
} from '../../support/local-run-fixture.js';
import { requirePrograms } from '../../support/programs.js';
import { runGit } from '../../support/scratch.js';
import { countRequests, createTeamScript } from '../../support/team-fixture.js';

test('workers run concurrently, exchange messages, and redo a job that the manager rejects', async () => {
  const [messageSent, readerStarted] = [createDeferred(), createDeferred()];
  const task = await createLocalRunFixture(
    createTeamScript({
      async 'Add double'({ turn }) {
        await readerStarted.promise;
        if (turn === 1) return callTool('chat', { message: 'I am changing lib.mjs' });
        messageSent.resolve();
        return combineCalls(callWrite('lib.mjs', DOUBLE), callFinish('Added double.'));
      },
      async 'Write the guide'({ turn, message }) {
        readerStarted.resolve();
        await messageSent.promise;
        if (turn === 1) return callWrite('GUIDE.md', 'Draft.\n');
        if (turn === 2) expect(message).toContain('I am changing lib.mjs');
        return turn === 2 ? callFinish() : combineCalls(callWrite('GUIDE.md', 'Helpers.\n'), callFinish());
      },
      manager: ({ initialPrompt }) => callFinish('No drafts.', { accept: !initialPrompt.includes('+Draft.') }),
    }),
  );
  const result = await task.run();
  expectStatus(result, 'passed');
  expect(task.readFile(result, 'GUIDE.md')).toBe('Helpers.\n');
});

test("a worker's policy violation reaches no branch, and awaits approval with the team's work", async () => {
  const violatingTurn = combineCalls(
    callBash(`mkdir -p .github/workflows; echo 'on: push' > ${WORKFLOW}`),
    callFinish(),
  );
  const task = await createLocalRunFixture(createTeamScript({ 'Write the guide': () => violatingTurn }), {
    settings: { max_workers: 1 },
  });
  const blocked = await task.run();
  expect(blocked.json.block.kind).toBe('red_line');
  expect(countRequests(task, 'Write the guide')).toBe(2);
  expect(runGit(task.repo, 'log', '--all', '--', WORKFLOW)).toBe('');
  expect(task.listFiles(await task.resume('--approve'))).toEqual(expect.arrayContaining([WORKFLOW, 'triple.mjs']));
});

requirePrograms('bwrap', 'socat')(
  'in the sandbox each worker has its own install, and SIGINT preserves an unfinished job',
  async () => {
    const commandRequested = createDeferred();
    let isInterrupted = false;
    const task = await createLocalRunFixture(
      createTeamScript({
        'Write the guide'({ turn }) {
          if (isInterrupted) return callFinish('Wrote the guide.');
          if (turn === 1) return callBash('cat installed > GUIDE.md');
          commandRequested.resolve();
          return callBash('sleep 600');
        },
      }),
      {
        files: { ...PROJECT, '.gitignore': 'installed\n' },
        settings: { commands: { install: 'echo Helpers. > installed', test: TEST_COMMAND } },
        sandbox: true,
      },
    );
    const running = task.start();
    await commandRequested.promise;
    running.child.kill('SIGINT');
    expect((await running.done).stdout).toContain('interrupted');
    isInterrupted = true;
    const result = await task.resume();
    expectStatus(result, 'passed');
    expect(task.readFile(result, 'GUIDE.md')).toBe('Helpers.\n');
  },
);
