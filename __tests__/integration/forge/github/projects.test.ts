import { describe, expect, test } from '@jest/globals';
import { InputError } from '../../../../src/domain/errors.js';
import { startGitHub } from '../../../fakes/github/server.js';
import { collectItems, createForgeFactory, NO_PROJECT } from '../../../support/forge-contract.js';

const openForge = createForgeFactory(startGitHub);
const PROJECT_APP = { token: 'app', permissions: { projects: 'write' } };
const fields = {
  Priority: ['Urgent', 'High', 'Low'],
  Size: 'NUMBER',
  Due: 'DATE',
  Sprint: 'ITERATION',
  Impact: { issueField: ['Wide', 'Narrow'] },
};

async function openBoard(board, options = PROJECT_APP) {
  const fixture = await openForge(options);
  const project = fixture.host.addProject({ fields, ...board });
  const settings = { ...NO_PROJECT, url: project.url };
  return {
    ...fixture,
    project,
    settings,
    addIssue(title, values, labels = ['agent-ready']) {
      const issue = fixture.host.maintainer.openIssue({ title, labels });
      project.addItem(issue, values);
      return issue;
    },
    listTitles: async (overrides, forge = fixture.forge) =>
      (await collectItems(forge.listBacklog({ ...settings, ...overrides }))).map(({ title }) => title).join(' '),
  };
}

describe('items are listed in view order', () => {
  test.each([
    [{}, 'd c b a'],
    [{ filter: 'status:Todo,"In Progress" -priority:Low' }, 'c a'],
    [{ sortBy: [['Priority', 'ASC']] }, 'c a d b'],
    [{ sortBy: [['Priority', 'DESC']] }, 'd c a b'],
    [
      {
        sortBy: [
          ['Priority', 'ASC'],
          ['Size', 'ASC'],
        ],
      },
      'a c d b',
    ],
    [{ sortBy: [['Size', 'DESC']] }, 'c a b d'],
    [{ sortBy: [['Due', 'ASC']] }, 'a b d c'],
    [{ sortBy: [['Impact', 'ASC']] }, 'b c d a'],
    [{ sortBy: [['Title', 'ASC']] }, 'a b c d'],
    [{ sortBy: [['Created', 'DESC']] }, 'a b c d'],
    [{ groupBy: 'Sprint', sortBy: [['Size', 'ASC']] }, 'a d b c'],
    [{ columns: 'Status' }, 'b d a c'],
  ])('%j', async (view, expected) => {
    const { addIssue, listTitles } = await openBoard({ views: [view] });
    addIssue('d', { Status: 'Todo', Priority: 'Low', Sprint: '2026-01-05' });
    addIssue('c', { Status: 'In Progress', Priority: 'Urgent', Size: 10, Impact: 'Narrow' });
    addIssue('b', { Size: 0, Due: '2026-03-01', Sprint: '2026-01-19', Impact: 'Wide' });
    addIssue('a', { Status: 'Todo', Priority: 'Urgent', Size: 2, Due: '2026-02-01', Sprint: '2026-01-05' });
    expect(await listTitles()).toBe(expected);
  });

  test('the URL selects the view, and `filterQuery` overrides its filter', async () => {
    const { addIssue, listTitles, project } = await openBoard({ views: [{}, { filter: 'priority:Low' }] });
    addIssue('high', { Priority: 'High' });
    addIssue('low', { Priority: 'Low' });
    expect(await listTitles({ url: `${project.url}/views/2?pane=info` })).toBe('low');
    expect(await listTitles({ url: `${project.url}/views/2?filterQuery=priority%3AHigh` })).toBe('high');
    await expect(listTitles({ url: `${project.url}/views/3` })).rejects.toThrow(/no view 3/);
    await expect(listTitles({ url: 'https://github.com/acme/widgets' })).rejects.toThrow(InputError);
  });
});

describe('eligibility', () => {
  async function openMixedBoard() {
    const board = await openBoard();
    const { host, project, addIssue } = board;
    host.maintainer.close(addIssue('closed'));
    addIssue('archived');
    project.items.at(-1).archived = true;
    project.addItem(
      host.addElsewhere({ repository: 'acme/other', number: 1, title: 'foreign', labels: ['agent-ready'] }),
    );
    project.addItem(host.addElsewhere({ repository: 'acme/secret', number: 1, title: 'hidden', hidden: true }));
    project.addItem(host.outsider.openForkPull({ branch: 'fix' }));
    project.addDraft({ title: 'draft', body: 'An idea' });
    addIssue('plain', {}, []);
    addIssue('ready');
    return board;
  }

  test('by default, open labeled issues of this repository', async () => {
    expect(await (await openMixedBoard()).listTitles()).toBe('ready');
  });

  test('without the label, drafts too, which become issues', async () => {
    const { host, forge, settings } = await openMixedBoard();
    const backlog = await collectItems(forge.listBacklog({ ...settings, require_label: false }));
    expect(backlog).toMatchObject([
      { title: 'foreign', blockedReason: 'in another repository' },
      { title: 'draft', number: null, blockedReason: null, author: { login: 'maintainer' } },
      { title: 'plain', blockedReason: null, labeled: null },
      { title: 'ready', labeled: { by: { login: 'maintainer' } } },
    ]);
    expect(host.issue(await forge.promoteDraft(settings, backlog[1].item))).toMatchObject({
      title: 'draft',
      body: 'An idea',
    });
  });
});

test('the status is set if the option exists, ignoring case and emoji', async () => {
  const { host, forge, project, settings, addIssue } = await openBoard({
    fields: { Status: ['Todo', '🏗 In progress'] },
  });
  const issue = addIssue('task', { Status: 'Todo' });
  await forge.setProjectStatus(settings, issue.number, 'In Progress');
  await forge.setProjectStatus(settings, issue.number, 'In Review');
  await forge.setProjectStatus(settings, host.maintainer.openIssue({ title: 'Not on the board' }).number, 'Todo');
  await forge.setProjectStatus(NO_PROJECT, issue.number, 'Todo');
  expect(project.items.map(({ values }) => values.Status)).toEqual(['🏗 In progress']);
});

test("a user's Project needs its own token, which is used for nothing else", async () => {
  const { host, addIssue, listTitles, reconnect, settings, project } = await openBoard({ user: 'maintainer' }, {});
  const issue = addIssue('task');
  await expect(listTitles()).rejects.toMatchObject({ fix: expect.stringContaining('AGENT_PROJECT_TOKEN') });
  const forge = await reconnect({
    AGENT_PROJECT_TOKEN: host.tokens.issue({ kind: 'pat', permissions: { projects: 'write' } }),
  });
  expect(await listTitles({}, forge)).toBe('task');
  await forge.setProjectStatus(settings, issue.number, 'Done');
  await forge.createComment(issue, 'Hello');
  expect([project.statusOf(issue), issue.comments[0].author]).toEqual(['Done', 'github-actions[bot]']);
});

test('a server without filter support causes an error', async () => {
  const { listTitles } = await openBoard(
    {},
    { ...PROJECT_APP, settings: { missingFromSchema: ['items.query', 'issueField'] } },
  );
  await expect(listTitles()).rejects.toThrow(/cannot apply a view's filter/);
});

test("a URL's slice, sort and grouping replace those of the saved view", async () => {
  const { project, addIssue, listTitles } = await openBoard({ views: [{ sortBy: [['Size', 'ASC']] }] });
  addIssue('a', { Priority: 'Low', Size: 2 });
  addIssue('b', { Priority: 'High', Size: 3 }, ['agent-ready', 'good first']);
  addIssue('c', { Size: 1 });
  const sizeId = 100 + Object.keys(project.fields).indexOf('Size');
  const listView = (query) => listTitles({ url: `${project.url}?${encodeURI(query)}` });
  for (const [query, expected] of [
    ['sliceBy[value]=Low', 'a'],
    ['sliceBy[columnId]=Labels&sliceBy[value]=good first', 'b'],
    ['sliceBy[columnId]=Priority&sliceBy[value]=_noValue', 'c'],
    [`sortedBy[direction]=desc&sortedBy[columnId]=${sizeId}`, 'b a c'],
    ['sortedBy[direction]=&sortedBy[columnId]=', 'a b c'],
    ['groupedBy[columnId]=Priority', 'b a c'],
  ])
    expect([query, await listView(query)]).toEqual([query, expected]);
  for (const query of ['sliceBy[value]=alice', 'sortedBy[columnId]=9'])
    await expect(listView(query)).rejects.toThrow(InputError);
});
