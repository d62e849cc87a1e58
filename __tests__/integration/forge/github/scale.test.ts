import { expect, test } from '@jest/globals';
import { startGitHub } from '../../../fakes/github/server.js';
import {
  BRANCH,
  collectItems,
  createForgeFactory,
  createForgeTask,
  NO_PROJECT,
} from '../../../support/forge-contract.js';

const openForge = createForgeFactory(startGitHub);

/** The result of `work`, with the requests and rate-limit points that it cost. */
async function measureCost(host, operation) {
  host.requests.length = 0;
  const result = await operation();
  return {
    result,
    requests: host.requests.length,
    points: host.requests.reduce((sum, { points = 0 }) => sum + points, 0),
  };
}

async function findFirstEligibleIssue(forge, project) {
  await forge.getRepositoryInfo();
  for await (const candidate of forge.listBacklog(project)) if (!candidate.blockedReason) return candidate.number;
  return null;
}

function createIssues(host, count) {
  return Array.from({ length: count }, (_, index) => host.maintainer.openIssue({ title: `Issue ${index + 1}` }));
}

test('among 5,000 open issues, one request finds the task or that there is none', async () => {
  const { host, forge } = await openForge();
  const issues = createIssues(host, 5000);
  expect(await measureCost(host, () => findFirstEligibleIssue(forge, NO_PROJECT))).toEqual({
    result: null,
    requests: 1,
    points: 1,
  });
  for (const issue of issues.slice(4000).reverse()) host.maintainer.label(issue, 'agent-ready');
  expect(await measureCost(host, () => findFirstEligibleIssue(forge, NO_PROJECT))).toEqual({
    result: 4001,
    requests: 1,
    points: 1,
  });
  for (const issue of issues.slice(4000, 4100)) issue.blockedBy = [issues[0]];
  expect(await measureCost(host, () => findFirstEligibleIssue(forge, NO_PROJECT))).toEqual({
    result: 4101,
    requests: 3,
    points: 5,
  });
});

test('in a Project of 2,000 items, only eligible ones are paged through', async () => {
  const { host, forge } = await openForge({ token: 'pat', permissions: { projects: 'write' } });
  const project = host.addProject({ fields: { Value: 'NUMBER' }, views: [{ sortBy: [['Value', 'DESC']] }, {}] });
  const issues = createIssues(host, 5000).slice(0, 2000);
  for (const issue of issues) project.addItem(issue, { Value: issue.number === 1777 ? 100 : issue.number % 50 });
  const measureFirstEligible = (settings) =>
    measureCost(host, () => findFirstEligibleIssue(forge, { ...NO_PROJECT, url: project.url, ...settings }));

  expect(await measureFirstEligible()).toEqual({ result: null, requests: 3, points: 5 });
  for (const number of [3, 1999, 1949]) host.maintainer.label(number, 'agent-ready');
  expect(await measureFirstEligible()).toEqual({ result: 1949, requests: 3, points: 5 });
  expect(await measureFirstEligible({ require_label: false, url: `${project.url}/views/2` })).toEqual({
    result: 1,
    requests: 3,
    points: 5,
  });
  expect(await measureFirstEligible({ require_label: false })).toEqual({ result: 1777, requests: 24, points: 47 });
  const manualOrder = await collectItems(
    forge.listBacklog({ ...NO_PROJECT, require_label: false, url: `${project.url}/views/2` }),
  );
  expect(manualOrder.map(({ number }) => number)).toEqual(issues.map(({ number }) => number));
});

test('all of 1,000 comments on a pull request are read', async () => {
  const { host, pull, readPull } = await createForgeTask(await openForge());
  const createBodies = (count, kind) => Array.from({ length: count }, (_, index) => `${kind} ${index}`);
  for (const body of createBodies(500, 'comment')) host.outsider.comment(pull, body);
  const inline = createBodies(350, 'finding').map((body) => ({ path: 'a.txt', line: 1, body }));
  const { comments } = host.as('coderabbitai[bot]').review(pull, { comments: inline });
  for (const body of createBodies(150, 'reply')) host.maintainer.reply(comments.at(-1), body);

  const { result, ...cost } = await measureCost(host, readPull);
  expect(result.comments.map(({ id }) => id)).toEqual(pull.comments.map(({ id }) => id));
  expect(result.comments.filter(({ body }) => body)).toHaveLength(1000);
  expect(cost).toEqual({ requests: 11, points: 11 });
});

test('the labeled event is found after hundreds of other events', async () => {
  const { host, forge } = await openForge();
  const issue = host.outsider.openIssue({ title: 'Busy' });
  for (let edit = 0; edit < 120; edit++) host.outsider.edit(issue, { title: `Title ${edit}`, body: `Body ${edit}` });
  host.maintainer.label(issue, 'agent-ready');
  const [{ labeled }] = await collectItems(forge.listBacklog(NO_PROJECT));
  expect(labeled.by.login).toBe('maintainer');
  expect((await forge.readTaskView(issue.number, null)).issue.edits).toHaveLength(240);
});

test('the calls that every run makes cost one request and one point each', async () => {
  const { host, forge, issue } = await createForgeTask(await openForge());
  const { result: revision, requests } = await measureCost(host, () => forge.writeState(null, { a: '1' }, 'Start'));
  expect(requests).toBe(3);
  const calls = [
    () => forge.getRepositoryInfo(),
    () => forge.readTaskView(issue.number, BRANCH),
    () => forge.readState(revision, ['a', 'b', 'c']),
    () => forge.writeState(revision, { a: '2', b: '2' }, 'Save'),
  ];
  for (const call of calls) expect(await measureCost(host, call)).toMatchObject({ requests: 1, points: 1 });
});
