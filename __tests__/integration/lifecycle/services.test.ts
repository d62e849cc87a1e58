import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { toSingleLine } from '../../../src/render/escape.js';
import { toUserJson } from '../../fakes/github/payloads.js';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { findAgentComments } from '../../support/deployment.js';
import {
  createDefaultModelScript,
  createLifecycleFixture,
  createTaskFixture,
} from '../../support/lifecycle-fixture.js';
import { createTempDirectory, writeFiles } from '../../support/scratch.js';

const listEmails = ({ github, pull }) => [
  ...new Set(github.repo.git('log', '--format=%ae%n%ce', `main..${pull.head}`).split('\n')),
];

test('a protected state branch gets one comment with the fix, and the task starts once the rule is removed', async () => {
  const { file, run, github, findPullRequest } = await createLifecycleFixture({
    settings: { rules: [{ type: 'locked', classic: true, branches: /^agent-state$/ }] },
  });
  const issue = file();
  expect([(await run()).code, (await run()).code]).toEqual([1, 1]);
  expect(issue.comments.map(({ body }) => body)).toEqual([expect.stringContaining('Exclude `agent-state`')]);
  github.settings.rules = [];
  await run();
  expect(findPullRequest(issue).draft).toBe(false);
});

test('pushed commits belong to the signed-in account, and no CI directive reaches them or the description', async () => {
  const summary = 'Handles `[skip ci]`, `[CF-Pages-Skip]` and `[skip netlify]`.';
  const deployment = await createTaskFixture({
    script: createDefaultModelScript(() => combineCalls(callWrite('a.txt', 'a'), callFinish(summary))),
  });
  const { github, pull } = deployment;
  expect(listEmails(deployment)).toEqual([`${toUserJson(github.self).id}+${github.self}@users.noreply.127.0.0.1`]);
  const messages = github.repo.git('log', '--format=%B', `main..${pull.head}`);
  for (const text of [messages, pull.body]) {
    expect(text).toContain('(skip ci)');
    expect(text).not.toMatch(/\[[^\]]*skip[^\]]*\]/i);
  }
});

test('a configured git identity takes precedence', async () => {
  const directory = createTempDirectory();
  writeFiles(directory, { config: '[user]\nname = Release\nemail = release@example.invalid\n' });
  const deployment = await createTaskFixture({ env: { GIT_CONFIG_GLOBAL: join(directory, 'config') } });
  expect(listEmails(deployment)).toEqual(['release@example.invalid']);
});

test.each([
  ['[Skip-CI] a', '(Skip-CI) a'],
  ['[netlify skip]', '(netlify skip)'],
  ['***NO_CI***', '(NO_CI)'],
  ['skip-checks: true', '(skip-checks) true'],
  ['[skip list] stays', '[skip list] stays'],
])('toSingleLine rewrites %s as %s', (text, expected) => expect(toSingleLine(text)).toBe(expected));

test('GITHUB_TOKEN leaves the merge queue to a maintainer, with one notice and no failed run', async () => {
  const { issue, pull, maintainer, runUntilIdle, run, runs, github, state } = await createTaskFixture({
    config: { auto_merge: true },
    settings: { mergeQueue: true },
  });
  maintainer.approve(pull);
  await runUntilIdle();
  await run();
  expect(findAgentComments(issue, 'blocked').map(({ body }) => body)).toEqual([
    expect.stringMatching(/merge queue.*app-id/s),
  ]);
  expect(github.requests.filter(({ name }) => name.includes('Enqueue'))).toEqual([]);
  maintainer.merge(pull);
  await runUntilIdle();
  expect(state().finished).toMatchObject([{ outcome: 'merged' }]);
  expect(runs.filter(({ code }) => code !== 0)).toEqual([]);
});
