import { expect, test } from '@jest/globals';
import { startGitHub } from '../../fakes/github/server.js';
import { callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import { startSlack } from '../../fakes/slack.js';
import { registerCleanup } from '../../support/cleanup.js';
import { runCli } from '../../support/cli.js';
import {
  createLocalRunFixture,
  DOUBLE,
  expectStatus,
  PROJECT,
  readRecord,
  TEST_COMMAND,
} from '../../support/local-run-fixture.js';

const WRITE_AND_FINISH = combineCalls(callWrite('lib.mjs', DOUBLE), callFinish('Add double.'));

test("an issue reference loads the issue and its comments, but not an outsider's commands", async () => {
  const github = registerCleanup(await startGitHub());
  const issue = github.outsider.openIssue({ title: 'Add double', body: '## Commands\n- test: `echo theirs`\n' });
  github.maintainer.comment(issue, 'Keep it pure.');
  const task = await createLocalRunFixture([WRITE_AND_FINISH], { env: github.env });
  const result = await runCli(['run', `#${issue.number}`, ...task.flags], task.options);
  expectStatus(result, 'passed');
  expect(task.model.requests[0].initialPrompt).toContain('Keep it pure.');
  expect(result.json.evidence.gates).toContainEqual(expect.objectContaining({ command: TEST_COMMAND }));
  expect(JSON.parse(readRecord(result, 'passport.json')).github_context.number).toBe(issue.number);

  const missingIssueResult = await runCli(['run', '#999', ...task.flags], task.options);
  expect(missingIssueResult).toMatchObject({ code: 2, stderr: expect.stringContaining('no issue 999') });
});

test('a block and a pass each send a notification, and an answer to finished work is one more change', async () => {
  const slack = registerCleanup(await startSlack());
  const script = [
    callTool('plan', { question: 'Double what?' }),
    WRITE_AND_FINISH,
    combineCalls(callWrite('NOTES.md', 'Notes.\n'), callFinish()),
  ];
  const task = await createLocalRunFixture(script, { env: slack.env });
  await task.run();
  await task.resume('--answer', 'Numbers.');
  expect(slack.messages.map(({ text }) => text)).toEqual([
    expect.stringContaining('Double what?'),
    expect.stringContaining('The gates pass'),
  ]);
  expect(task.listFiles(await task.resume('--answer', 'Add notes too.'))).toContain('NOTES.md');
});

test('conventions are in the system prompt, and a nested conventions file is returned with the first file read under it', async () => {
  const files = { ...PROJECT, 'AGENTS.md': 'Use tabs.\n', 'api/AGENTS.md': 'Validate input.\n', 'api/a.txt': 'a\n' };
  const task = await createLocalRunFixture(
    [
      callTool('read', { path: 'api/a.txt' }),
      combineCalls(callWrite('lib.mjs', DOUBLE), callFinish('Done.', { question: 'N/A' })),
    ],
    { files },
  );
  expectStatus(await task.run(), 'passed');
  expect(task.model.requests[0].system).toContain('Use tabs.');
  expect(task.model.requests[1].results[0].text).toContain('Validate input.');
});
