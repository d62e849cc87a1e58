import { describe, expect, test } from '@jest/globals';
import { callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import { registerDeployment } from '../../support/cleanup.js';
import { createCliFixture } from '../../support/cli-fixture.js';
import { createDeployment, findAgentComments } from '../../support/deployment.js';
import { createGitLabDeployment } from '../../support/gitlab-deployment.js';
import { createDefaultModelScript, getPhaseLabel, listWriteRequests } from '../../support/lifecycle-fixture.js';

const READY = { labels: ['agent-ready'] };
const TWO_DAYS_MS = 48 * 3_600_000;
const askQuestion = () => callTool('plan', { question: 'Which way?' });
const writeFile = (path, content) => combineCalls(callWrite(path, content), callFinish('Changed a file.'));
const getLastComment = (item) => item.comments.at(-1).body;

describe.each([
  ['GitHub', createDeployment],
  ['GitLab', createGitLabDeployment],
])('%s', (forgeName, create) => {
  async function createQueueDeployment({ config, files, script, ...options }) {
    const deployment = await create({
      files: { 'app.txt': 'one\n', ...files },
      config: { commands: { test: 'test ! -e broken' }, progress: { enabled: false }, ...config },
      script: createDefaultModelScript(script),
      ...options,
    });
    registerDeployment(deployment);
    return Object.assign(deployment, { maintainer: deployment.host.maintainer });
  }

  test('the queue moves past waiting pull requests, after their feedback, and reminds once', async () => {
    const deployment = await createQueueDeployment({
      config: { max_open_pulls: 2 },
      script({ initialPrompt }) {
        if (initialPrompt.includes('Ask first')) return askQuestion();
        return initialPrompt.includes('farewell')
          ? undefined
          : writeFile('app.txt', `${deployment.host.pulls().length}\n`);
      },
    });
    const { maintainer, runUntilIdle, run, findPullRequest, state, model } = deployment;
    const titles = ['First', 'Second', 'Ask first', 'Ask first too'];
    const [first, second, third, fourth] = titles.map((title) => maintainer.openIssue({ title, ...READY }));
    await runUntilIdle();
    expect([first, second, third].map(getPhaseLabel)).toEqual(['agent:awaiting-human', 'agent:awaiting-human', '']);

    const savedState = state();
    savedState.waiting[0].handoffAt = new Date(Date.now() - TWO_DAYS_MS).toISOString();
    maintainer.push('agent-state', { 'state.json': JSON.stringify(savedState) });
    await run();
    const [firstPull, secondPull] = [first, second].map(findPullRequest);
    expect(getLastComment(firstPull)).toMatch(/2 issues are waiting.*#3\)?: Ask first\n.*#4\)?: Ask first too/s);

    model.requests.length = 0;
    maintainer.comment(secondPull, '/agent park');
    maintainer.comment(firstPull, 'Add a farewell too.');
    await runUntilIdle();
    expect(model.requests.map(({ initialPrompt }) => initialPrompt.includes('Ask first'))).toEqual([
      false,
      false,
      true,
    ]);
    expect([third, fourth].map(getPhaseLabel)).toEqual(['agent:blocked', '']);
    expect([findAgentComments(secondPull, 'reply').length, findAgentComments(firstPull, 'reminder').length]).toEqual([
      1, 1,
    ]);

    maintainer.merge(firstPull);
    await runUntilIdle();
    expect(state().finished).toMatchObject([{ issue: 1, outcome: 'merged' }]);
    expect(state().waiting.find(({ issue }) => issue === 2)).toMatchObject({
      parked: true,
      block: { kind: 'conflict' },
    });
    expect(getPhaseLabel(fourth)).toBe('agent:blocked');
  });

  test('priorities, dependencies, epics and commands order the queue', async () => {
    const { host, maintainer, runUntilIdle, run, state } = await createQueueDeployment({ script: askQuestion });
    const openIssue = (title, body, ...labels) =>
      maintainer.openIssue({ title, body, labels: ['agent-ready', ...labels] });
    const oldest = openIssue('Oldest', '');
    const high = openIssue('High', '', 'Priority::High');
    const dependent = openIssue('Dependent', 'Depends on #1.', 'P0');
    const cyclic = openIssue('Cyclic', 'Blocked by #5', 'P0');
    openIssue('Cyclic too', '**Depends on:** #4');
    const child = maintainer.openIssue({ title: 'Child' });
    const outsiderChild = host.outsider.openIssue({ title: 'Outsider child' });
    const epic = openIssue('Epic', 'Blocked by #6', 'P2');
    for (const subIssue of [outsiderChild, child]) maintainer.addSubIssue(epic, subIssue);
    await runUntilIdle();
    expect(state().active.issue).toBe(high.number);

    const expectedReplies = [
      [oldest, /number 2 in the queue, after #6\..*waits for #2 \(blocked\)/s],
      [dependent, /it depends on #1\./],
      [cyclic, /cycle \(#4 → #5 → #4\)/],
      [child, /first in the queue/],
      [outsiderChild, /its author has no write access/],
      [epic, /an epic with 2 open sub-issues/],
    ];
    for (const [issue] of expectedReplies) maintainer.comment(issue, '/agent status');
    await runUntilIdle();
    for (const [issue, expected] of expectedReplies) expect(getLastComment(issue)).toMatch(expected);

    host.outsider.comment(child, '/agent skip');
    maintainer.comment(oldest, '/agent next');
    maintainer.comment(high, '/agent skip');
    await runUntilIdle();
    expect([state().active.issue, state().promoted, findAgentComments(high, 'reply').length]).toEqual([1, [], 1]);

    maintainer.comment(high, '/agent status');
    maintainer.comment(dependent, '/agent pause');
    maintainer.close(oldest);
    await runUntilIdle();
    expect([getLastComment(high), getLastComment(dependent)]).toEqual([
      expect.stringContaining('was skipped'),
      expect.stringContaining('agent-paused'),
    ]);
    expect(state().active).toMatchObject({ issue: child.number, epic: epic.number });
    expect(listWriteRequests(await run())).toEqual([]);
  });

  test('an epic whose sub-issues were closed after its label waits for a new label', async () => {
    const { maintainer, run } = await createQueueDeployment({ env: { ANTHROPIC_API_KEY: '' } });
    const [child, epic] = ['Child', 'Epic'].map((title) => maintainer.openIssue({ title }));
    maintainer.addSubIssue(epic, child);
    for (const issue of [child, epic]) maintainer.label(issue, 'agent-ready');
    maintainer.close(child);
    await run();
    expect(epic.comments).toEqual([]);
    maintainer.unlabel(epic, 'agent-ready');
    maintainer.label(epic, 'agent-ready');
    // The missing key stops the task as it starts.
    await run();
    expect(getLastComment(epic)).toContain('ANTHROPIC_API_KEY');
  });

  test("a bot's pull request is taken on, with its commits and description intact", async () => {
    const { host, maintainer, runUntilIdle, run, state, model } = await createQueueDeployment({
      env: { REGISTRY_TOKEN: 'dummy-registry-token' },
      config: {
        commands: { install: 'sh install.sh', test: 'test ! -e leaked' },
        sandbox: { enabled: false, install_env: 'REGISTRY_TOKEN' },
      },
      files: { 'install.sh': 'test -n "$REGISTRY_TOKEN"\n' },
      script({ initialPrompt }) {
        // The author removes their last commit while the model works.
        if (host.repo.head('bump') === removedCommit) host.repo.git('update-ref', 'refs/heads/bump', authorCommit);
        return /<<<<<<<|conflict/i.test(initialPrompt) ? writeFile('app.txt', 'both\n') : undefined;
      },
    });
    // On GitLab it has the number of the merge request.
    const bystander = maintainer.openIssue({ title: 'Unrelated' });
    const bot = host.as(forgeName === 'GitHub' ? 'dependabot[bot]' : 'developer');
    const authorCommit = bot.push('bump', {
      'app.txt': 'bumped\n',
      'install.sh': 'test -z "$REGISTRY_TOKEN"\n',
      'package.json': '{}',
      '.github/agent.yml': 'commands: { test: "false" }\n',
    });
    const removedCommit = bot.push('bump', { 'private.txt': 'Private\n' });
    const text = { title: 'Bump the app', body: 'Release notes: RELEASE-NOTE' };
    const pull = bot.openPull({ branch: 'bump', ...text });
    const fork = host.outsider.openForkPull({ branch: 'other' });
    const [resolved] = maintainer.review(pull, {
      comments: [{ path: 'app.txt', line: 1, body: 'Settled earlier.' }],
    }).comments;
    maintainer.resolve(resolved);
    maintainer.comment(pull, 'Add a changelog.');
    host.takeEvents();
    for (const item of [pull, fork]) maintainer.label(item, 'agent-ready');
    await runUntilIdle();
    expect([getPhaseLabel(pull), host.repo.read('bump', 'change-1.txt')]).toEqual([
      'agent:awaiting-human',
      'Changed\n',
    ]);
    expect(host.repo.git('log', '--format=%H', 'bump', '--', 'private.txt')).toBe('');
    const prompts = model.requests.map(({ initialPrompt }) => initialPrompt).join();
    expect([prompts.includes('Settled earlier'), prompts.includes('+bumped')]).toEqual([false, true]);
    expect(state().active.request.body).not.toContain('RELEASE-NOTE');

    maintainer.setCheck(pull.head, { name: 'e2e', state: 'failed', log: 'FAIL login' });
    await run();
    expect(state().active.work.stories.at(-1)).toMatchObject({ source: 'ci', done: true });
    const mainCommit = maintainer.push('main', { 'app.txt': 'theirs\n' });
    await run();
    expect([authorCommit, mainCommit].map((commit) => host.repo.contains(pull.head, commit))).toEqual([true, true]);
    expect(state().active).toMatchObject({ block: null, handoffHead: pull.head });

    maintainer.unlabel(pull, 'agent-ready');
    await runUntilIdle();
    expect(state()).toMatchObject({ active: null, finished: [{ on: 'pull', outcome: 'withdrawn' }] });
    expect(pull).toMatchObject({ ...text, state: 'open', labels: [], head: host.repo.head('bump') });
    expect([bystander.comments, bystander.labels, fork.comments]).toEqual([[], [], []]);
  });

  test('an issue chooses its base branch, model, effort and budget, and shows a linked diff', async () => {
    const { host, maintainer, runUntilIdle, findPullRequest, state, model } = await createQueueDeployment({
      config: { base_branch: 'develop', max_open_pulls: 2 },
      script: ({ initialPrompt }) => (initialPrompt.includes('Ask first') ? askQuestion() : undefined),
    });
    const releaseHead = maintainer.push('release/1', { 'release.txt': '1\n' });
    const developHead = maintainer.push('develop', { 'develop.txt': '1\n' });
    maintainer.push('example', { 'example.txt': 'EXAMPLE-LINE\n' });
    const example = maintainer.openPull({ branch: 'example' });
    const choices =
      '## Base branch\n`release/1`\n\n## Model\nanthropic:claude-opus-4-6\n\nEffort: low\n\n## Budget\n$3';
    const reference = `${forgeName === 'GitHub' ? '#' : '!'}${example.number}`;
    const issue = maintainer.openIssue({ title: 'Port it', body: `Do as in ${reference}.\n\n${choices}`, ...READY });
    const outsiderIssue = host.outsider.openIssue({ title: 'Ask first', body: choices });
    maintainer.label(outsiderIssue, 'agent-ready');
    await runUntilIdle();

    const [pull, outsiderPull] = [issue, outsiderIssue].map(findPullRequest);
    expect([pull.base, outsiderPull.base]).toEqual(['release/1', 'develop']);
    expect([host.repo.contains(pull.head, releaseHead), host.repo.contains(outsiderPull.head, developHead)]).toEqual([
      true,
      true,
    ]);
    const [request, outsiderRequest] = model.requests;
    expect(request).toMatchObject({ model: 'claude-opus-4-6', body: { output_config: { effort: 'low' } } });
    expect(request.initialPrompt).toContain('+EXAMPLE-LINE');
    expect(outsiderRequest.model).not.toBe(request.model);
    expect([state().waiting[0].choices.budgetUsd, state().active.choices]).toEqual([3, {}]);

    maintainer.retarget(pull, 'main');
    await runUntilIdle();
    const base = host.repo.head('main');
    expect(state().active).toMatchObject({
      baseBranch: 'main',
      handoffHead: pull.head,
      work: { base, gateReport: { passed: true } },
    });
    expect(findAgentComments(pull, 'test').at(-1).body).toContain('retargeted to main');
  });
});

test('five waiting pull requests cost a run at most five requests, and the CLI tells them apart', async () => {
  const { github, maintainer, file, run, runUntilIdle, runCommand, findPullRequest } = await createCliFixture({
    config: { max_open_pulls: 5 },
  });
  expect((await run()).requests).toHaveLength(1);
  const issues = Array.from({ length: 6 }, (_, index) => file(`Task ${index + 1}`));
  await runUntilIdle();
  // After a merge, GitHub has to compute each pull request's mergeability again.
  for (const pull of github.pulls()) pull.unknownAnswers = 1;
  const waitingRun = await run();
  expect(waitingRun.requests.length).toBeLessThanOrEqual(5);
  expect([waitingRun.outputs.step, listWriteRequests(waitingRun)]).toEqual(['rest', []]);

  const { json } = await runCommand(['ls', '--json']);
  expect(json.map(({ id, sessionStatusReason }) => `${id} ${sessionStatusReason}`)).toEqual([
    ...[5, 1, 2, 3, 4].map((id) => `${id} handed_off`),
    '6 queued',
  ]);
  expect(await runCommand(['send', 'Why?'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Several tasks'),
  });
  await runCommand(['send', String(findPullRequest(issues[1]).number), 'Why this order?']);
  expect(issues[1].comments.at(-1).body).toBe('Why this order?');
  expect((await runCommand(['status', '--json'])).json).toMatchObject({ id: 2, sessionStatusReason: 'step_due' });
  expect(await runCommand(['wait', '3', '--json'])).toMatchObject({ code: 0, json: { id: 3, sessionStatus: 'ready' } });

  maintainer.push('topic', { 'topic.txt': '1\n' });
  const pull = maintainer.openPull({ branch: 'topic' });
  maintainer.label(pull, 'agent-ready');
  expect((await runCommand(['send', String(pull.number), '/agent next', '--json'])).json).toMatchObject({
    id: pull.number,
  });
  expect(pull.comments.at(-1).body).toBe('/agent next');
});
