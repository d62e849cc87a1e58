import { expect, test } from '@jest/globals';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { findAgentComments } from '../../support/deployment.js';
import { createLifecycleFixture, createTaskFixture, getPhaseLabel, REVIEWED } from '../../support/lifecycle-fixture.js';

/** Behaviors of GitHub and of reviewers that are known to break agents. */

test('a signature rule on the state branch is explained on the issue, before anything is spent', async () => {
  const settings = { rules: [{ branches: /^agent-state$/, type: 'signatures' }] };
  const { issue, model, runs } = await createTaskFixture({ settings, token: 'pat' });
  expect(findAgentComments(issue, 'stopped')[0].body).toMatch(/blocks the branch agent-state.*instead of a personal/s);
  expect([runs.map(({ code }) => code), model.requests]).toEqual([[1], []]);
});

test("the workflow's token creates the state branch under a signature rule", async () => {
  const { issue } = await createTaskFixture({
    settings: { rules: [{ branches: /^agent-state$/, type: 'signatures' }] },
  });
  expect(getPhaseLabel(issue)).toBe('agent:awaiting-human');
});

test("an App's token that is about to expire is replaced during the run", async () => {
  const { issue, github, runs } = await createTaskFixture({ token: 'app', settings: { appTokenSeconds: 60 } });
  expect([getPhaseLabel(issue), runs.length]).toEqual(['agent:awaiting-human', 1]);
  expect(github.tokens.all().length).toBeGreaterThan(2);
});

test("a bot's comment that displaces a user's pending run loses nothing", async () => {
  const { pull, github, maintainer, runUntilIdle } = await createTaskFixture();
  maintainer.comment(pull, 'Add a farewell too.');
  github.as('coverage[bot]').comment(pull, 'Coverage is 80%.');
  expect((await runUntilIdle()).map(({ event }) => event.payload.sender.login)).toEqual(['coverage[bot]']);
  expect(github.repo.read(pull.head, 'change-2.txt')).toBe('Changed\n');
});

test("among pages of comments by our own account and a deleted one, only the task's is edited", async () => {
  const { github, maintainer, runUntilIdle, run } = await createLifecycleFixture();
  const issue = maintainer.openIssue({ title: 'Add a greeting', body: 'Greet people.' });
  const unrelatedComments = Array.from({ length: 120 }, () => github.as(github.self).comment(issue, 'Build report'));
  maintainer.label(issue, 'Agent-Ready');
  await runUntilIdle();
  github.as(null).comment(issue, '/agent skip');
  await run();
  expect([findAgentComments(issue, 'progress').length, getPhaseLabel(issue)]).toEqual([1, 'agent:awaiting-human']);
  expect(unrelatedComments.every(({ body }) => body === 'Build report')).toBe(true);
});

test('a change is measured in git, and one with a huge summary still gets a description that closes the issue', async () => {
  const files = Array.from({ length: 20 }, (_, index) => callWrite(`notes/${index}.txt`, `Note ${index}\n`));
  const { issue, pull, runs } = await createTaskFixture({
    script: () => combineCalls(...files, callFinish('Words. '.repeat(12_000))),
  });
  expect(getPhaseLabel(issue)).toBe('agent:awaiting-human');
  expect(pull.body).toMatch(/^<!-- agent-action:1-1:pull -->.*#1\b.*:pull:end -->$/s);
  expect(runs[0].requests.filter(({ name }) => /\/files|compare/.test(name))).toEqual([]);
});

test("a rate-limited reviewer's green status is no review", async () => {
  const { pull, github, runUntilIdle } = await createTaskFixture({ config: { reviewers: ['coderabbit'] } });
  const coderabbit = github.as('coderabbitai[bot]');
  coderabbit.setCommitStatus(pull.head, { name: 'CodeRabbit', state: 'passed', output: 'Review completed' });
  coderabbit.comment(
    pull,
    '<!-- This is an auto-generated comment: rate limited by coderabbit.ai -->\n## Rate limit exceeded',
  );
  await runUntilIdle();
  expect(findAgentComments(pull, 'test')[0].body).toContain('No review by coderabbit ran');
});

test('a reviewer that is silent in the second round, with a green check, clears nothing', async () => {
  const { issue, pull, github, review, runUntilIdle, run } = await createTaskFixture({ config: REVIEWED });
  review('[Critical] A fault.');
  await runUntilIdle();
  github.ci.setCheck(pull.head, { name: 'review', workflow: 'reviewer.yml', state: 'passed' });
  await run();
  expect([getPhaseLabel(issue), findAgentComments(pull, 'test')]).toEqual(['agent:in-review', []]);
});

test("a reviewer whose run rejects a bot hands off with the fix, and is no failure of the task's", async () => {
  const { pull, github, run, model } = await createTaskFixture({ config: REVIEWED });
  github.ci.setCheck(pull.head, { name: 'review', workflow: 'reviewer.yml', state: 'failed' });
  await run();
  expect(findAgentComments(pull, 'test')[0].body).toMatch(
    /No review by reviewer.yml ran.*allow the agent's account by name/,
  );
  expect(model.requests).toHaveLength(1);
});

test('a conflict ends the wait for a review that would never start', async () => {
  const { pull, maintainer, run } = await createTaskFixture({ config: REVIEWED });
  maintainer.push('main', { 'change-1.txt': 'Theirs\n' });
  await run();
  expect(findAgentComments(pull, 'blocked')[0].body).toContain('conflicts with its base branch');
});

test("a retired reviewer's notice is no verdict", async () => {
  const { pull, github, runUntilIdle } = await createTaskFixture({ config: { reviewers: ['gemini'] } });
  github.as('gemini-code-assist[bot]').comment(pull, 'This version of Gemini Code Assist has been sunset.');
  await runUntilIdle();
  expect(findAgentComments(pull, 'test')[0].body).toMatch(/No review by gemini ran.*retired/);
});
