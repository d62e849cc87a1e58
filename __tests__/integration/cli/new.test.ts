import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { parseRequest } from '../../../src/request/parser.js';
import { startLark } from '../../fakes/lark.js';
import { callTool, combineCalls } from '../../fakes/model/server.js';
import { createCliFixture } from '../../support/cli-fixture.js';
import { createDefaultModelScript } from '../../support/lifecycle-fixture.js';
import { runGit, writeFiles } from '../../support/scratch.js';

const DRAFT = {
  title: 'Greet people by name',
  goal: 'Add a greeting to `app.txt`, as @outsider asked. Closes #7.',
  success_criteria: ['It greets'],
  forbidden_changes: ['docs/**'],
  assumptions: ['English only'],
};
const createDraftingScript = () =>
  createDefaultModelScript(({ system }) => (system.includes('loose wish') ? callTool('finish', DRAFT) : undefined));

const lark = await startLark();
afterAll(() => lark.close());

test('drafts from committed files, waits for confirmation, creates an issue from the edited draft, and wait follows it', async () => {
  const searchTurn = combineCalls(
    callTool('find', { text: 'TWO' }),
    callTool('find', {}),
    callTool('read', { path: 'app.txt' }),
  );
  const script = createDefaultModelScript(({ system, turn }) => {
    if (!system.includes('loose wish')) return undefined;
    return [searchTurn, callTool('read', { path: '.env' }), callTool('finish', DRAFT)][turn - 1];
  });
  const { runCommand, startWait, dir, github, model, runUntilIdle } = await createCliFixture({
    script,
    files: { '.gitignore': '.env\n' },
  });
  writeFiles(dir, { '.env': 'PRIVATE=uncommitted-value\n' });

  const draftResult = await runCommand(['new', 'say', 'hello', '--json']);
  expect([draftResult.code, draftResult.json.status, github.issues()]).toEqual([10, 'draft', []]);
  expect(model.requests[1].results.map(({ text }) => text)).toEqual([
    'app.txt:2:two',
    expect.stringContaining('.github/agent.yml\n'),
    '1\tone\n2\ttwo\n3\tthree',
  ]);
  expect(JSON.stringify(model.requests)).not.toContain('uncommitted-value');
  expect(runGit(dir, 'status', '--porcelain')).toBe('');

  appendFileSync(draftResult.json.draft, '\n## Constraints\n\n- Keep it short\n');
  const createResult = await runCommand([...draftResult.json.command.split(' ').slice(1), '--json']);
  const [issue] = github.issues();
  expect([createResult.json.id, issue.title, issue.labels]).toEqual([1, DRAFT.title, ['agent-ready']]);
  expect(parseRequest(issue.body, issue)).toMatchObject({
    success_criteria: ['It greets'],
    constraints: ['Assumed: English only', 'Keep it short'],
    forbidden_changes: ['docs/**'],
    task_type: 'feature',
  });
  expect(issue.body).toContain('> say hello');
  expect(issue.body).not.toMatch(/@outsider|Closes #7/);

  github.settings.unlisted = [1];
  const waitCommand = startWait();
  await waitCommand.waitForPolls(3);
  expect(waitCommand.hasEnded()).toBe(false);
  github.settings.unlisted = [];
  await runUntilIdle();
  expect(await waitCommand.done).toMatchObject({ code: 0, json: { id: 1, sessionStatusReason: 'handed_off' } });
});

test('a Lark document is edited, confirmed and then appended to', async () => {
  const config = { lark: { chat_id: lark.chatId } };
  const { runCommand, github, runUntilIdle } = await createCliFixture({
    script: createDraftingScript(),
    config,
    env: lark.env,
  });
  const { json } = await runCommand(['new', 'say hello', '--lark', '--json']);
  expect([json.draft, github.issues()]).toEqual([expect.stringMatching(/^https:.*\/docx\//), []]);

  lark.type(json.draft, '## Constraints\n\n- No emoji');
  await runCommand(['new', '--from', json.draft, '--yes']);
  const [issue] = github.issues();
  expect(issue.title).toBe(DRAFT.title);
  expect(issue.body).not.toContain(DRAFT.title);
  expect(parseRequest(issue.body, issue)).toMatchObject({
    constraints: ['Assumed: English only', 'No emoji'],
    forbidden_changes: ['docs/**'],
  });
  await runUntilIdle();
  expect(JSON.stringify(lark.documentAt(json.draft).blocks)).toContain('Agent iteration 1: passed');
  expect(lark.messages).toHaveLength(1);

  lark.faults.push({ status: 403, body: {} });
  const fallbackResult = await runCommand(['new', 'say hello', '--lark', '--json']);
  expect([fallbackResult.code, fallbackResult.stderr]).toEqual([10, expect.stringContaining('in a file instead')]);
  expect(readFileSync(fallbackResult.json.draft, 'utf8')).toContain(DRAFT.title);
});

test('runs a request locally', async () => {
  const { runCommand, dir, github } = await createCliFixture({ script: createDraftingScript() });
  const { code, json } = await runCommand(['new', 'say hello', '--local', '--yes', '--json'], { GITHUB_TOKEN: '' });
  expect([code, json.status, github.requests]).toEqual([0, 'passed', []]);
  expect(runGit(dir, 'show', `${json.branch}:change-1.txt`)).toBe('Changed');
});

test('saves the draft if the issue cannot be created, and rejects invalid input', async () => {
  const { runCommand, dir, github, createToken } = await createCliFixture({ script: createDraftingScript() });
  writeFiles(dir, { 'bad.md': '## Goal\n\nDo it\n\n## Task type\n\nchore-ish\n' });
  const results = [
    await runCommand(['new', 'say hello', '--yes'], { GITHUB_TOKEN: createToken('outsider') }),
    await runCommand(['new']),
    await runCommand(['new', 'say hello'], { ANTHROPIC_API_KEY: '' }),
    await runCommand(['new', 'say hello', '--lark']),
    await runCommand(['new', '--from', 'bad.md', '--yes']),
  ];
  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual([
    [1, expect.stringMatching(/The draft is saved.*--from[\s\S]*write access/)],
    [2, expect.stringContaining('Pass either a description')],
    [2, expect.stringContaining('ANTHROPIC_API_KEY')],
    [2, expect.stringContaining('LARK_APP_ID')],
    [2, expect.stringContaining('chore-ish')],
  ]);
  expect(github.issues()).toEqual([]);
});

test('guides must be about real files, and replace nothing', async () => {
  const body = '# Adding a route\n\nCopy `src/routes/users.js`.';
  const callGuidesFinish = (...drafts) => callTool('finish', { guides: drafts });
  const script = [
    callGuidesFinish({ name: 'general', paths: ['src/**'], body: '# Write clean code' }),
    callGuidesFinish({ name: 'routes', paths: ['app/**'], body }),
    callGuidesFinish(
      { name: 'routes', paths: ['src/routes/**', '*.js'], body },
      { name: 'mine', paths: ['src'], body },
    ),
  ];
  const files = { 'src/routes/users.js': 'export {};\n', '.github/agent-guides/mine.md': '# Mine\n' };
  const { runCommand, dir, model } = await createCliFixture({ script, files });
  const { json } = await runCommand(['guides', 'routes', '--json']);
  expect(model.requests.slice(1).map(({ results }) => results[0].text)).toEqual([
    expect.stringContaining('at least one real file'),
    expect.stringContaining('app/** matches no file'),
  ]);
  expect(json.guides.map(({ action }) => action)).toEqual(['created', 'kept']);
  const readGuide = (name) => readFileSync(join(dir, '.github/agent-guides', name), 'utf8');
  expect([readGuide('routes.md'), readGuide('mine.md')]).toEqual([
    `---\npaths:\n  - src/routes/**\n  - "*.js"\n---\n\n${body}\n`,
    '# Mine\n',
  ]);
});
