import { expect, test } from '@jest/globals';
import { findAgentComments } from '../../support/deployment.js';
import {
  createLifecycleFixture,
  createTaskFixture,
  getPhaseLabel,
  listWriteRequests,
  REVIEWED,
} from '../../support/lifecycle-fixture.js';

test('an idle run makes at most three requests, clones nothing and writes nothing', async () => {
  const { run } = await createLifecycleFixture();
  const idleRun = await run();
  expect(idleRun).toMatchObject({ code: 0, outputs: { state: 'idle', step: 'rest', issue: '', pr: '' } });
  expect(idleRun.requests.length).toBeLessThanOrEqual(3);
  expect(idleRun.requests.filter(({ git, write }) => git || write)).toEqual([]);
  expect(idleRun.summary).toContain('No issue is ready');
});

const POST_COMMENT = 'POST /issues/{issue_number}/comments';

test('a plain task takes two runs and at most 60 requests to hand-off, and a later run writes nothing', async () => {
  const { issue, pull, review, runUntilIdle, run, runs, github } = await createTaskFixture({
    config: REVIEWED,
    defaultBranch: 'trunk',
  });
  expect(runs[0].outputs).toEqual({ state: 'in-review', step: 'build', issue: '1', pr: '2' });
  expect(pull).toMatchObject({ draft: false, branch: 'agent/issue-1-add-a-greeting', title: 'Add a greeting' });
  review('No issues found.');
  await runUntilIdle();

  expect(runs.map(({ outputs }) => outputs.state)).toEqual(['in-review', 'awaiting-human']);
  expect(github.requests.filter(({ git }) => !git).length).toBeLessThanOrEqual(60);
  expect([getPhaseLabel(issue), getPhaseLabel(pull)]).toEqual(['agent:awaiting-human', 'agent:awaiting-human']);
  expect(findAgentComments(pull, 'test')[0].body).toMatch(/@maintainer.*found nothing blocking/s);
  expect(listWriteRequests(await run())).toEqual([]);
});

test('the draft and the progress comment exist before the first model call', async () => {
  let stateAtFirstCall;
  const deployment = await createLifecycleFixture({
    script: () => {
      stateAtFirstCall ??= [deployment.github.pulls()[0]?.draft, findAgentComments(issue, 'progress').length];
      return { error: 'bad_key' };
    },
  });
  const issue = deployment.file();
  await deployment.runUntilIdle();
  expect(stateAtFirstCall).toEqual([true, 1]);
  expect(findAgentComments(issue, 'blocked')[0].body).toContain('ANTHROPIC_API_KEY');
});

test('our merge closes the issue and starts the next, and unrelated merges start no runner', async () => {
  const deployment = await createTaskFixture({ settings: { autoClose: false } });
  const { issue, pull, maintainer, runUntilIdle, github } = deployment;
  expect(findAgentComments(pull, 'test')[0].body).toContain('no reviewer is configured');
  const next = deployment.file('日本語だけの題名');
  await runUntilIdle();
  expect(github.pulls()).toHaveLength(1);

  maintainer.push('side', { 'side.txt': 'Side\n' });
  maintainer.merge(maintainer.openPull({ branch: 'side' }));
  expect(await runUntilIdle()).toEqual([]);

  maintainer.merge(pull);
  await runUntilIdle();
  expect(issue).toMatchObject({ state: 'closed', labels: [] });
  expect(deployment.findPullRequest(next).branch).toMatch(/^agent\/issue-3-change-[\da-f]{6}$/);
  expect(github.repo.read(deployment.findPullRequest(next).head, 'side.txt')).toBe('Side\n');
  expect(github.repo.read('agent-state', 'tasks/1-1/final-report.md')).toContain('merged');
});

test('a pull request closed unmerged frees the queue until the issue is labeled again', async () => {
  const { issue, pull, maintainer, runUntilIdle, run, findPullRequest } = await createTaskFixture();
  maintainer.close(pull);
  await runUntilIdle();
  expect(issue).toMatchObject({ state: 'open', labels: [] });
  expect((await run()).outputs.state).toBe('idle');

  maintainer.label(issue, 'agent-ready');
  await runUntilIdle();
  expect(findPullRequest(issue).branch).toBe('agent/issue-1-add-a-greeting--gen-2');
});

test('an issue needs the approval of a user with write access, for its current text', async () => {
  const { github, file, run, runUntilIdle, maintainer, findPullRequest } = await createLifecycleFixture();
  github.as('triager').label(github.outsider.openIssue({ title: 'Labelled by a triager' }), 'agent-ready');
  const edited = file('Edited later', 'Harmless.\n\n## Commands\n- test: `touch ran`', github.outsider);
  github.outsider.edit(edited, { body: 'Changed.\n\n## Commands\n- test: `false`' });
  github.takeEvents();
  const idleRun = await run();
  expect(idleRun.summary).toMatch(/applied by someone without write access.*without write access edited it/s);
  expect(listWriteRequests(idleRun)).toEqual([POST_COMMENT, POST_COMMENT]);
  expect(listWriteRequests(await run())).toEqual([]);

  maintainer.unlabel(edited, 'agent-ready');
  maintainer.label(edited, 'Agent-Ready');
  await runUntilIdle();
  expect(getPhaseLabel(edited)).toBe('agent:awaiting-human');
  expect(findPullRequest(edited).body).toContain('test ! -e broken');
});

test("a fork's pull request with our branch name is ignored", async () => {
  const { github, file, runUntilIdle } = await createLifecycleFixture();
  const issue = file();
  const fork = github.outsider.openForkPull({
    branch: 'agent/issue-1-add-a-greeting',
    body: '<!-- agent-action:1-1:pull -->',
  });
  await runUntilIdle();
  expect([getPhaseLabel(issue), fork.comments, fork.labels]).toEqual(['agent:awaiting-human', [], []]);
  github.outsider.close(fork);
  expect(await runUntilIdle()).toEqual([]);
});

test('a dry run names the next step and needs no key', async () => {
  const deployment = await createLifecycleFixture();
  deployment.file();
  deployment.env = {};
  const dryRun = await deployment.run({ inputs: { 'dry-run': 'true' } });
  expect(dryRun).toMatchObject({ code: 0, outputs: { step: 'start', issue: '1' } });
  expect(listWriteRequests(dryRun)).toEqual([]);

  const runWithoutKey = await deployment.run();
  expect(runWithoutKey).toMatchObject({ code: 1, summary: expect.stringContaining('ANTHROPIC_API_KEY') });
  expect(listWriteRequests(runWithoutKey)).toEqual(['POST /issues/{issue_number}/comments']);
  expect(deployment.github.issue(1).comments).toMatchObject([{ body: expect.stringContaining('ANTHROPIC_API_KEY') }]);
});

test('a misspelled setting is named before anything is spent', async () => {
  const { file, run } = await createLifecycleFixture({ config: { auto_merg: true } });
  file();
  const failed = await run();
  expect(failed).toMatchObject({ code: 1, stdout: expect.stringContaining('Did you mean auto_merge?') });
  expect(listWriteRequests(failed)).toEqual([POST_COMMENT]);
});

test('an empty repository gets a clear error', async () => {
  const { file, run } = await createLifecycleFixture({ files: null });
  file();
  expect(await run()).toMatchObject({ code: 1, summary: expect.stringContaining('Push a first commit') });
});

test("a Project's view ranks the backlog, and the status follows the task", async () => {
  const deployment = await createLifecycleFixture({ token: 'app', permissions: { projects: 'write' } });
  const { github, maintainer, runUntilIdle } = deployment;
  const project = github.addProject({
    fields: { Priority: ['High', 'Low'] },
    views: [{ sortBy: [['Priority', 'ASC']] }],
  });
  project.addItem(github.outsider.openIssue({ title: 'From outside' }), { Priority: 'High' });
  project.addItem(maintainer.openIssue({ title: 'Later' }), { Priority: 'Low' });
  project.addDraft(
    { title: 'A draft', body: '## Test command\n`true && echo 1 passed in 0s`\n## Files not to touch\n- vendor/' },
    { Priority: 'High' },
  );
  maintainer.push('main', {
    '.github/agent.yml': `sandbox: off\ncommands: {test: "true"}\nproject: {url: "${project.url}/views/1", require_label: no}`,
  });
  await deployment.run();
  const issue = github.issues().find(({ title }) => title === 'A draft');
  expect([getPhaseLabel(issue), project.statusOf(issue)]).toEqual(['agent:awaiting-human', 'In Review']);
  expect(findAgentComments(deployment.findPullRequest(issue), 'test')[0].body).toContain('@maintainer');
  expect(findAgentComments(issue, 'progress')[0].body).toMatch(
    /Forbidden changes.*vendor.*\*\*Commands\*\*.*echo 1 passed/s,
  );
  expect(await runUntilIdle()).toEqual([]);
  maintainer.edit(issue, { body: 'Also add a farewell.' });
  await deployment.run();
  expect(deployment.state().active.request.body).toBe('Also add a farewell.');

  maintainer.merge(deployment.findPullRequest(issue));
  await runUntilIdle();
  expect(project.statusOf(issue)).toBe('Done');
  expect(deployment.state().active.request.title).toBe('Later');
});
