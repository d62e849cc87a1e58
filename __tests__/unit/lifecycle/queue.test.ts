import { expect, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { parseDependencies } from '../../../src/lifecycle/observe/dependency-parser.js';
import { createRankFunction } from '../../../src/lifecycle/observe/priority.js';
import { EMPTY_STATE } from '../../../src/lifecycle/state/schema.js';
import { createScenario } from '../../tools/sim/scenario.js';
import { OUTSIDER } from '../../tools/sim/server-state.js';
import { createUserClient } from '../../tools/sim/user-client.js';
import { simulateWeek } from '../../tools/sim/week.js';

const DAY_SECONDS = 24 * 3600;
const READY = { labels: ['agent-ready'] };

test('in a week of 20 issues with a day for each review, five open pull requests merge three times as many', async () => {
  const [serialCount, parallelCount] = [await simulateWeek({}), await simulateWeek({ max_open_pulls: 5 })];
  expect(serialCount).toBeGreaterThanOrEqual(5);
  expect(parallelCount).toBeGreaterThanOrEqual(3 * serialCount);
});

test.each([
  ['Depends on #4', [4]],
  ['This is blocked by: #4, #5 and other/repo#6. #7 is similar.', [4, 5, 6]],
  ['**Depends on** https://forge.invalid/org/app/issues/4', [4]],
  ['Depends on [the API](https://forge.invalid/org/app/pull/4) and PR #5', [4, 5]],
  ['## Blocked by\n\n- #4 (the API)\n- [ ] #5\n\n#6 is similar.', [4, 5]],
  ['Depends on:\n* #4\n* #5', [4, 5]],
  ['- Depends on #4\n- #5 is similar', [4]],
  ['Blocked by !4', [4]],
  ['Depends on the API in #4', []],
  ['### Blocked by\n\n_No response_\n\n### Related\n\n#4', []],
  ['No longer blocked by #4, and it does not depend on #5', []],
  ['~~Depends on #4~~ `Blocked by #5` <!-- Depends on #6 -->', []],
  ['```\nDepends on #4\n```\n\n> Blocked by #5', []],
  ['Depends on both #4 (the API) and #5; #6 / GH-7 + #8、#9', [4, 5, 6, 7, 8, 9]],
  ['Depends-On: #4\r\nBlocked-by: issue #5\r\nIt depends upon (#6)', [4, 5, 6]],
  ['Depends on:\n#4\n#5 the API\n#6 is similar', [4, 5]],
  ['Depends on #4,\n#5\n\n#6', [4, 5]],
  ['Depends on #4\n- #5', [4]],
  ['Depends on ~~#4~~, ~#5~ #6', [6]],
  ['Depends on the following:\n\n1. #4, #5\n2) API: #6\n   - as in #7\n3. ~~#8~~\n4. A design\n5. #9', [4, 5, 6, 9]],
  ['- Depends on:\n  - #4 like #5\n- Related:\n  - #6', [4]],
  ['- Depends on:\n- Parent: #4', []],
  ['## Dependencies\n- #4\n- Blocks #5\n- lodash, see #6', [4]],
  ['Update the dependencies\n- #4', []],
  ['| Depends on | #4 |\n|--|--|', [4]],
  ['> [!IMPORTANT]\n> Depends on #4', [4]],
  ['- ```\n  Depends on #4\n  ```', []],
  ['#9 depends on #4. Note that #8 is blocked by #5.\n- [ ] #7 (depends on #6)', []],
  ['#1 depends on #4\nFollow-up to #2 (depends on #5)', [4, 5]],
  ['#4 と #5 に依存します。#6 に依存しない。\n依存: #7', [4, 5, 7]],
  ['依赖于 #4 和 #5。不依赖 #6', [4, 5]],
])('the dependencies of %j are %j', (body, expected) => {
  const references = parseDependencies(body, { serverUrl: 'https://forge.invalid', repository: 'org/app', number: 1 });
  expect(references.map(({ number }) => number)).toEqual(expected);
});

test.each([
  [{}, ['p0', '🔥 Priority: High', 'priority/medium', 'P3', 'P10']],
  [{ priority_labels: ['🔥', ['soon', 'later']] }, ['🔥', 'Later', 'P0']],
])('with %j, the labels rank as %j', (settings, labels) => {
  const getRank = createRankFunction(configSchema.parse(settings), EMPTY_STATE);
  expect(labels.map((label) => getRank({ labels: ['bug', label] }))).toEqual([...labels.keys()]);
});

test('a block is followed by one reminder after two days, which lists the queue by priority', async () => {
  const { serverState, maintainer, startRun, findNotices, getTask } = createScenario({ budget: { task_usd: 0.1 } });
  await startRun();
  maintainer.openIssue({ title: 'Footer', ...READY });
  maintainer.openIssue({ title: 'Outage', labels: ['agent-ready', 'P0'] });
  const reminderCounts = [];
  for (const dayCount of [1.9, 0.2, 5]) {
    serverState.advanceClock(dayCount * DAY_SECONDS);
    await startRun();
    reminderCounts.push(findNotices('reminder').length);
  }
  expect([getTask().block.kind, reminderCounts]).toEqual(['budget', [0, 1, 1]]);
  expect(findNotices('reminder')[0].body).toMatch(/2 issues.*Outage.*Footer/s);
});

test('an outage of the model starts no further task, although a slot is free', async () => {
  const { serverState, maintainer, startRun } = createScenario({ max_open_pulls: 3 });
  maintainer.openIssue({ title: 'Second', ...READY });
  serverState.modelDownUntilMs = serverState.nowMs + 3_600_000;
  await startRun();
  expect(serverState.pulls).toHaveLength(1);
  serverState.advanceClock(3600);
  await startRun();
  expect(serverState.pulls.map(({ draft }) => draft)).toEqual([false, false]);
});

test('the latest /agent next wins, and a deleted reply does not repeat a command', async () => {
  const { serverState, maintainer, issue, startRun, getTask } = createScenario();
  await startRun();
  const [second, third] = ['Second', 'Third'].map((title) => maintainer.openIssue({ title, ...READY }));
  maintainer.comment(third, '/agent next');
  maintainer.comment(second, '/agent next');
  maintainer.comment(third, '/agent next');
  createUserClient(serverState, OUTSIDER).comment(second, '/agent next');
  await startRun();
  second.comments = second.comments.filter(({ isByUser }) => isByUser);
  maintainer.close(issue);
  await startRun();
  expect([getTask().issue, second.comments.length]).toEqual([third.number, 2]);
});

test("an issue's budget stops its task, and editing it lifts the block", async () => {
  const { maintainer, issue, startRun, getTask } = createScenario();
  maintainer.edit(issue, { body: 'Do it.\n\n## Budget\n\n$-1' });
  await startRun();
  expect([getTask().block.kind, getTask().pullOpened]).toEqual(['question', false]);
  maintainer.edit(issue, { body: 'Do it.\n\n## Budget\n\n$0.10' });
  await startRun();
  expect(getTask().block.kind).toBe('budget');
  maintainer.edit(issue, { body: 'Do it.\n\n## Budget\n\n$20' });
  expect((await startRun()).decision.reason).toBe('awaiting_human');
});

test.each([
  [{ base_branch: 'missing' }, 'Do it.', 'setup'],
  [{}, 'Do it.\n\nBase branch: missing', 'question'],
])('a missing base branch blocks before anything is pushed: %j %j', async (settings, body, expectedKind) => {
  const { serverState, maintainer, issue, startRun, getTask } = createScenario(settings);
  maintainer.edit(issue, { body });
  await startRun();
  expect([getTask().block.kind, serverState.refs.size]).toEqual([expectedKind, 1]);
});

test('an epic whose sub-issues are merged starts no task of its own', async () => {
  const { serverState, maintainer, issue, startRun } = createScenario();
  const child = maintainer.openIssue({ title: 'Child' });
  issue.subIssues.push(Object.assign(child, { epic: issue }));
  await startRun();
  serverState.mergePull(serverState.pulls[0]);
  const { snapshot } = await startRun();
  expect([serverState.pulls.length, snapshot.skippedEntries[0].skipReason]).toEqual([
    1,
    expect.stringContaining('done'),
  ]);
});

test('a pull request from the default branch is not taken on', async () => {
  const { maintainer, issue, startRun } = createScenario();
  maintainer.close(issue);
  maintainer.label(maintainer.openPull({ branch: 'main' }), 'agent-ready');
  expect((await startRun()).snapshot.skippedEntries).toMatchObject([{ skipReason: expect.stringContaining('main') }]);
});

test('a pull request that is set to merge gets one reminder after two days', async () => {
  const { serverState, startRun, findNotices } = createScenario();
  await startRun();
  serverState.pulls[0].queued = true;
  for (const dayCount of [2.1, 5]) {
    serverState.advanceClock(dayCount * DAY_SECONDS);
    await startRun();
  }
  expect(findNotices('reminder').map(({ body }) => body)).toEqual([expect.stringContaining('set to merge')]);
});

test('an approval from before a retarget does not merge', async () => {
  const { serverState, maintainer, startRun } = createScenario({ auto_merge: true });
  await startRun();
  const [pull] = serverState.pulls;
  maintainer.approve(pull);
  serverState.advanceClock(60);
  maintainer.push('release', { 'release.txt': '1\n' });
  pull.base = 'release';
  await startRun();
  expect(pull.state).toBe('open');
  serverState.advanceClock(60);
  maintainer.approve(pull);
  await startRun();
  expect(pull.state).toBe('merged');
});

test("an author's push to an adopted pull request repeats no notice, and a change by the agent does", async () => {
  const { maintainer, issue, startRun, getTask } = createScenario();
  maintainer.close(issue);
  maintainer.push('topic', { 'first.txt': '1\n' });
  const pull = maintainer.openPull({ branch: 'topic' });
  maintainer.label(pull, 'agent-ready');
  const countNotices = () => pull.comments.filter(({ body }) => body.includes(':test:')).length;
  await startRun();
  maintainer.push('topic', { 'second.txt': '2\n' });
  await startRun();
  expect([countNotices(), getTask().handoffHead]).toEqual([1, pull.head]);
  maintainer.comment(pull, 'Change the greeting');
  await startRun();
  expect(countNotices()).toBe(2);
});
