import { expect, test } from '@jest/globals';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { startScriptedModel } from '../../support/cleanup.js';
import { runCli } from '../../support/cli.js';
import { expectStatus } from '../../support/local-run-fixture.js';
import { expectRecordsPreserved, readLocalState, restoreLocalRun } from '../../support/release-recording.js';
import { runGit } from '../../support/scratch.js';

const TASK_DIRECTORY = 'tasks/add-a-greeting';

async function restoreTask(name, script) {
  const repo = restoreLocalRun(name);
  const model = await startScriptedModel(script);
  const resume = (...args) =>
    runCli(['run', '--resume', '--repo', repo, '--json', '--no-sandbox', ...args], { env: model.env.anthropic });
  return { repo, model, resume, previousFiles: readLocalState(repo) };
}

const readJson = (files, name) => JSON.parse(files[`${TASK_DIRECTORY}/${name}`]);

test.each([
  ['checkpointed', [], [callFinish()], ['first.txt', 'half.txt']],
  ['question', ['--answer', 'Use French.'], [callFinish()], ['half.txt']],
  ['held-patch', ['--approve'], [], ['migrations/001.sql']],
  ['budget', [], [callFinish()], ['first.txt', 'half.txt']],
  [
    'passed',
    ['--answer', 'Add more.'],
    [combineCalls(callWrite('more.txt', 'More\n'), callFinish())],
    ['first.txt', 'more.txt'],
  ],
])('a format 1 run resumes and passes: %s', async (name, args, script, expectedFiles) => {
  const { repo, model, resume, previousFiles } = await restoreTask(name, script);
  const result = await resume(...args);
  expectStatus(result, 'passed');
  expect(runGit(repo, 'diff', '--name-only', 'main', result.json.branch).split('\n')).toEqual(expectedFiles);
  expect(model.requests).toHaveLength(script.length);

  const files = readLocalState(repo);
  const { usage } = readJson(previousFiles, 'task-state.json');
  expect(result.json.usage.calls).toBe(usage.calls + script.length + model.acceptanceRequests.length);
  expect(readJson(files, 'task-state.json')).toMatchObject({ version: 2, pendingChange: { status: 'none' } });
  expect(readJson(files, 'run.json')).toMatchObject({
    version: 2,
    startedAt: readJson(previousFiles, 'run.json').startedAt,
  });
  expectRecordsPreserved(previousFiles, files, TASK_DIRECTORY);
});

test('a format 1 patch remains held without approval', async () => {
  const { resume } = await restoreTask('held-patch', []);
  const result = await resume();
  expectStatus(result, 'blocked');
  expect(result.json.block.kind).toBe('red_line');
});
