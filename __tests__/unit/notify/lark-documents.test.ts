import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { appendSourceSection, createLarkDocuments, findLarkDocument } from '../../../src/notify/lark/documents.js';
import { createLarkRecorder } from '../../../src/notify/lark/recorder.js';
import { startLark } from '../../fakes/lark.js';
import { createIteration } from '../../support/render-samples.js';

const REQUEST =
  '## Goal\n\nSay "R&D" (not <b>).\n\n## Forbidden changes\n\n- `src/**/a_b.ts`\n\n```\ngrep "a\\.b" &amp;\n```\n';
const TOKEN = 'Ab1'.repeat(9);
let lark;

beforeEach(async () => {
  lark = await startLark();
});
afterEach(() => lark.close());

const createDocuments = (settings = { folder: lark.folder }) =>
  createLarkDocuments({ config: configSchema.parse({ lark: settings }), env: lark.env, sleep: async () => {} });

test('a request round-trips unchanged, with one authentication', async () => {
  const documents = createDocuments();
  const url = await documents.create('Totals', `\ufeff${REQUEST.replaceAll('\n', '\r\n')}`);
  expect(findLarkDocument(url)).toBe(url);
  expect(await documents.read(url)).toBe(`# Totals\n\n${REQUEST}`);
  expect(lark.requests.filter((request) => request.includes('auth/'))).toHaveLength(1);
});

test('iterations are appended once each, and reading skips them but preserves user edits', async () => {
  const documents = createDocuments();
  const url = await documents.create('Totals', REQUEST);
  const written = [...lark.documentAt(url).blocks];
  await documents.appendIteration(url, createIteration(1, 'failed'), '# Tried\n![x](https://a.example)');
  await documents.appendIteration(url, createIteration(1, 'failed'), '# Tried\n![x](https://a.example)');
  lark.type(url, '- Also cover refunds.');
  await documents.appendIteration(url, createIteration(2, 'passed'));

  const { blocks } = lark.documentAt(url);
  const texts = blocks.map((block) => (block.heading2 ?? block.bullet)?.elements[0].text_run.content ?? '');
  expect(blocks.slice(0, written.length)).toEqual(written);
  expect(texts.filter((text) => text.startsWith('Agent'))).toEqual([
    'Agent iteration 1: failed',
    'Agent iteration 2: passed',
  ]);
  expect(texts).toEqual(
    expect.arrayContaining(['Summary: # Tried ![x](https://a.example)', 'Gates: test failed', 'Next: done']),
  );
  expect((await documents.read(url)).replace(/\n{3,}/g, '\n\n')).toBe(
    `# Totals\n\n${REQUEST}\n- Also cover refunds.\n`,
  );
});

test('accepts tables and images, and lets the chat edit', async () => {
  const url = await createDocuments({ chat_id: lark.chatId }).create(
    'T',
    '| a |\n| - |\n| 1 |\n\n![shot](https://a.example/s.png)',
  );
  expect(lark.documentAt(url)).toMatchObject({ editors: [lark.chatId], blocks: [{ table: {} }, { text: {} }] });
});

test('follows a wiki link to its document', async () => {
  const url = await createDocuments().create('Totals', REQUEST);
  const wikiUrl = `https://acme.feishu.cn/wiki/${TOKEN}`;
  lark.wiki.set(TOKEN, { obj_type: 'docx', obj_token: url.split('/').at(-1) });
  expect(await createDocuments().read(wikiUrl)).toContain('## Goal');
  lark.wiki.set(TOKEN, { obj_type: 'sheet', obj_token: 'x' });
  await expect(createDocuments().read(wikiUrl)).rejects.toThrow('is a sheet, not a document');
});

test('rejects invalid input without creating a document', async () => {
  await expect(createDocuments({}).create('T', REQUEST)).rejects.toThrow('Set lark.folder or lark.chat_id');
  await expect(createDocuments().create('T', ' \n')).rejects.toThrow('empty');
  await expect(createDocuments().create('T', 'a\n\n'.repeat(1001))).rejects.toThrow('the limit is 1000');
  await expect(createDocuments({ folder: 'other' }).create('T', REQUEST)).rejects.toThrow('no folder permission');
  await expect(createDocuments().read('request.md')).rejects.toThrow('not a link');
  expect(lark.documents.size).toBe(0);
  expect(createLarkDocuments({ config: configSchema.parse({}), env: {} })).toBeNull();
});

test.each([
  [`See [it](https://acme.sg.larksuite.com/docx/${TOKEN}?from=x).`, `https://acme.sg.larksuite.com/docx/${TOKEN}`],
  [`文档：https://acme.feishu.cn/wiki/${TOKEN}。`, `https://acme.feishu.cn/wiki/${TOKEN}`],
  [`https://feishu.cn.a.example/docx/${TOKEN}`, null],
  [`https://notfeishu.cn/docx/${TOKEN}`, null],
  [`https://acme.feishu.cn/sheets/${TOKEN}`, null],
])('the document in %s is %s', (text, url) => {
  expect(findLarkDocument(text)).toBe(url);
});

test('the recorder appends in order, only where a document is linked, and continues after a failure', async () => {
  const url = await createDocuments().create('Totals', 'Fix it.');
  const warnings = [];
  const recorder = createLarkRecorder({
    config: configSchema.parse({}),
    env: lark.env,
    warn: (text) => warnings.push(text),
  });
  lark.faults.push({ status: 403, body: { code: 1770032, msg: 'forbidden' } });
  for (const number of [1, 2, 3])
    recorder.record(`See ${url}`, {
      type: 'iteration',
      iteration: createIteration(number, 'failed'),
      summary: 'Rounds once.',
    });
  recorder.record('No link', { type: 'iteration', iteration: createIteration(4, 'passed') });
  recorder.record(url, { type: 'note', message: 'Resumed' });
  await recorder.done();

  const headings = lark.documentAt(url).blocks.flatMap((block) => block.heading2?.elements[0].text_run.content ?? []);
  expect(headings).toEqual(['Agent iteration 2: failed', 'Agent iteration 3: failed']);
  expect(JSON.stringify(lark.documentAt(url).blocks)).toContain('Summary: Rounds once.');
  expect(warnings).toEqual([expect.stringMatching(/^Iteration 1 was not added .*forbidden/)]);
});

test.each([
  ['in its text', (url) => `Follow ${url}`],
  ['in a source section copied from an earlier request', (url) => appendSourceSection('Fix it.\n', url)],
])('iterations go to the source document, not to one that it links %s', async (_, createText) => {
  const linkedUrl = await createDocuments().create('Style guide', 'Be brief.');
  const sourceUrl = await createDocuments().create('Totals', createText(linkedUrl));
  const request = `${appendSourceSection(await createDocuments().read(sourceUrl), sourceUrl)}\nAlso see ${linkedUrl}`;
  const recorder = createLarkRecorder({ config: configSchema.parse({}), env: lark.env, warn: () => {} });
  recorder.record(request.replaceAll('\n', '\r\n'), { type: 'iteration', iteration: createIteration(1, 'passed') });
  await recorder.done();
  expect(JSON.stringify(lark.documentAt(sourceUrl).blocks)).toContain('Agent iteration 1');
  expect(lark.documentAt(linkedUrl).blocks).toHaveLength(1);
});

test('an iteration is appended once after a rate limit and a server error', async () => {
  const url = await createDocuments().create('Totals', 'Fix it.');
  lark.faults.push({ status: 429, body: { code: 99991400 } }, { status: 500, body: { code: 1771001 } });
  await createDocuments().appendIteration(url, createIteration(1, 'passed'));
  expect(lark.documentAt(url).blocks.filter((block) => block.heading2)).toHaveLength(1);
});

test('creating a document is retried after a rate limit, but not after a server error', async () => {
  const converted = { status: 200, body: { code: 0, data: { first_level_block_ids: [], blocks: [] } } };
  lark.faults.push(converted, { status: 429, body: {} }, { status: 504, body: 'Gateway Timeout' });
  await expect(createDocuments().create('Totals', 'Fix it.')).rejects.toThrow('HTTP 504');
  expect(lark.requests.filter((route) => route === 'POST docx/v1/documents')).toHaveLength(2);
});
