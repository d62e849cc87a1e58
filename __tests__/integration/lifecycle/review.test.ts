import { expect, test } from '@jest/globals';
import { findAgentComments } from '../../support/deployment.js';
import { createTaskFixture, getPhaseLabel, REVIEWED } from '../../support/lifecycle-fixture.js';

const OVERDUE = { review: { deadline_minutes: 0.0001 } };

test('the fourth critical review blocks, and a reply clears the block', async () => {
  const { issue, pull, review, runUntilIdle, maintainer, github, file } = await createTaskFixture({ config: REVIEWED });
  file('Waiting behind');
  for (let round = 1; round <= 4; round++) {
    review(`[Critical] Fault ${round}.`);
    await runUntilIdle();
  }
  expect(getPhaseLabel(issue)).toBe('agent:blocked');
  expect(findAgentComments(pull, 'blocked')[0].body).toMatch(/after 3 rounds.*1 issue is waiting.*agent skip/s);
  expect(findAgentComments(pull, 'reply')).toHaveLength(3);

  maintainer.comment(pull, 'Thanks, go on.');
  await runUntilIdle();
  expect(getPhaseLabel(issue)).toBe('agent:in-review');
  expect(github.repo.read(pull.head, 'change-5.txt')).toBe('Changed\n');
});

test('a silent reviewer is asked again, and the hand-off reports that no review ran', async () => {
  const { pull, reviewRequests, run, runUntilIdle } = await createTaskFixture({ config: { ...REVIEWED, ...OVERDUE } });
  await run();
  await runUntilIdle();
  expect(reviewRequests.map(({ sha }) => sha)).toEqual([pull.head, pull.head]);
  expect(findAgentComments(pull, 'test')[0].body).toMatch(/No review by reviewer.yml ran.*Two deadlines/);
});

test('after a deadline only the silent reviewer is asked again', async () => {
  const { pull, review, reviewRequests, run, runUntilIdle } = await createTaskFixture({
    config: { reviewers: [...REVIEWED.reviewers, 'coderabbit'] },
  });
  review('No issues found.');
  await run({ inputs: { settings: JSON.stringify(OVERDUE) } });
  await runUntilIdle();
  expect(reviewRequests).toEqual([]);
  expect(pull.comments.filter(({ body }) => body.startsWith('@coderabbitai'))).toHaveLength(2);
});

test('a review of an older commit does not clear the new one', async () => {
  const { issue, pull, github, maintainer, run } = await createTaskFixture({ config: { reviewers: ['gemini'] } });
  const previousHead = pull.head;
  maintainer.push(pull.branch, { 'more.txt': 'More\n' });
  await run();
  github.as('gemini-code-assist[bot]').review(pull, {
    commit: previousHead,
    state: 'APPROVED',
    body: 'No issues found.',
  });
  await run();
  expect(getPhaseLabel(issue)).toBe('agent:in-review');
});

test('findings are answered in their threads: a fixed one is resolved, a disputed one goes to the maintainer', async () => {
  const { pull, github, runUntilIdle } = await createTaskFixture({ config: { reviewers: ['coderabbit'] } });
  const coderabbit = github.as('coderabbitai[bot]');
  const createFinding = (text) => ({
    path: 'change-1.txt',
    line: 1,
    body: `_⚠️ Potential issue_ | _🟠 Major_\n\n**${text}**`,
  });
  coderabbit.review(pull, {
    body: '**Actionable comments posted: 2**',
    comments: [createFinding('A real fault.'), createFinding('A wrong claim.')],
  });
  await runUntilIdle();
  const replies = findAgentComments(pull, 'reply').map(({ body, thread }) => [body.split('\n')[1], thread.resolved]);
  expect(replies).toEqual([
    ['That case cannot occur.', false],
    [`Fixed in ${pull.head}.`, true],
  ]);
  expect(pull.comments.at(-1).body).toMatch(/^@coderabbitai review/);

  coderabbit.review(pull, { body: '**Actionable comments posted: 0**' });
  await runUntilIdle();
  expect(findAgentComments(pull, 'test')[0].body).toContain('The agent disputes a finding');
});

test("a reviewer's skip notice hands off at once, and is never a clean review", async () => {
  const { pull, github, runUntilIdle } = await createTaskFixture({ config: { reviewers: ['coderabbit'] } });
  github
    .as('coderabbitai[bot]')
    .comment(
      pull,
      '<!-- This is an auto-generated comment: skip review by coderabbit.ai -->\n## Review skipped\n\nBot user detected.',
    );
  await runUntilIdle();
  expect(findAgentComments(pull, 'test')[0].body).toContain('No review by coderabbit ran');
});

test('text that no rule covers is judged by the model', async () => {
  const { pull, github, runUntilIdle, model } = await createTaskFixture({
    config: { reviewers: [{ login: 'inspector[bot]' }] },
  });
  github.as('inspector[bot]').comment(pull, 'Looks sound, having traced both paths.');
  await runUntilIdle();
  expect(model.requests.at(-1).system).toContain('You triage');
  expect(findAgentComments(pull, 'test')[0].body).toContain('found nothing blocking');
});

test('a reviewer workflow that does not exist hands off at once, with the fix', async () => {
  const { pull } = await createTaskFixture({ config: { reviewers: [{ workflow: 'missing.yml' }] } });
  expect(findAgentComments(pull, 'test')[0].body).toMatch(/No review by missing.yml ran on this commit. .*missing.yml/);
});

test("a failed check's log reaches the model, for a bounded number of rounds", async () => {
  const { issue, pull, github, runUntilIdle, model } = await createTaskFixture({
    config: { review: { max_ci_rounds: 1 } },
  });
  const failCheck = () =>
    github.ci.setCheck(pull.head, { name: 'lint', workflowName: 'CI', state: 'failed', log: 'error: tabs in app.txt' });
  failCheck();
  await runUntilIdle();
  expect(model.requests.at(-1).initialPrompt).toContain('tabs in app.txt');
  expect(findAgentComments(pull, 'test')).toHaveLength(2);
  failCheck();
  await runUntilIdle();
  expect([getPhaseLabel(issue), findAgentComments(pull, 'blocked').length]).toEqual(['agent:blocked', 1]);
});

test('a check that fails on the base too, and a held run, are explained instead', async () => {
  const { pull, github, runUntilIdle, review, model } = await createTaskFixture({
    config: REVIEWED,
    settings: { requiredChecks: ['build'] },
  });
  for (const commit of [github.repo.head(), pull.head]) github.ci.setCheck(commit, { name: 'audit', state: 'failed' });
  github.ci.setCheck(pull.head, { name: 'build', workflow: 'build.yml', state: 'held' });
  review('No issues found.');
  await runUntilIdle();
  expect(findAgentComments(pull, 'test')[0].body).toContain('fails on the base branch too');
  expect(findAgentComments(pull, 'test')[0].body).toMatch(/waits for a person.*GitHub App/);
  expect(model.requests).toHaveLength(1);
});

test('auto-merge needs required checks and an approval of the exact head by a user with write access', async () => {
  const { issue, pull, github, maintainer, runUntilIdle, run } = await createTaskFixture({
    config: { auto_merge: true },
    settings: { requiredChecks: ['build'] },
  });
  expect(getPhaseLabel(issue)).toBe('agent:in-review');
  maintainer.approve(pull);
  maintainer.push(pull.branch, { 'late.txt': 'Late\n' });
  github.ci.setCheck(pull.head, { name: 'build', state: 'passed' });
  github.outsider.approve(pull);
  await run();
  expect([pull.state, getPhaseLabel(issue)]).toEqual(['open', 'agent:awaiting-human']);

  maintainer.approve(pull);
  await runUntilIdle();
  expect([pull.state, issue.state]).toEqual(['merged', 'closed']);
});

test('unverified work is reported as unverified, and never merged automatically', async () => {
  const { pull, maintainer, runUntilIdle } = await createTaskFixture({ config: { auto_merge: true, commands: {} } });
  expect(findAgentComments(pull, 'test')[0].body).toContain('is unverified');
  maintainer.approve(pull);
  await runUntilIdle();
  expect(pull.state).toBe('open');
});

test('a pull request in the merge queue is not modified', async () => {
  const { pull, maintainer, runUntilIdle, runs } = await createTaskFixture({
    config: { auto_merge: true },
    settings: { mergeQueue: true },
    token: 'app',
  });
  maintainer.approve(pull);
  await runUntilIdle();
  expect(pull).toMatchObject({ state: 'open', queued: true });
  expect(runs.at(-1).summary).toContain('merge queue');
});
