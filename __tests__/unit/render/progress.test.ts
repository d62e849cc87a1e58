import { expect, test } from '@jest/globals';
import { appendHistoryEvent, historyEntrySchema, toHistoryEntry } from '../../../src/render/history.js';
import { renderProgress } from '../../../src/render/progress.js';
import { parseMarkerKey } from '../../../src/text/markers.js';
import {
  assumption,
  buildHistory,
  createGateResult,
  createIteration,
  createModelCallEvent,
  createProgressView,
  createSampleWork,
  renderHtml,
  understanding,
} from '../../support/render-samples.js';

const renderWithHistory = (events, maxEntries) =>
  renderProgress(createProgressView({ history: buildHistory(events, maxEntries) }));

test('shows status, links, checklist, folded history and footer', () => {
  expect(renderProgress(createProgressView())).toMatchSnapshot();
});

test('renders before any work, with no links or title', () => {
  const body = renderProgress(createProgressView({ work: null, history: [], links: {}, title: undefined }));
  expect(body).toContain('**Latest comment:** none');
  expect(body).toContain('**Actions:** 0/0 · **Model calls:** 0 · **Cost so far:** $0.00');
  expect(body).not.toMatch(/Checklist|undefined|null/);
});

test.each([
  ['absent', undefined, 'none'],
  ['of 100 characters', 'x'.repeat(100), 'x'.repeat(100)],
  ['longer', 'x'.repeat(101), `${'x'.repeat(99)}…`],
])('a latest comment that is %s', (_, comment, expected) => {
  const body = renderWithHistory([createModelCallEvent('An earlier comment'), createModelCallEvent(comment)]);
  expect(body).toContain(`**Latest comment:** ${expected}\n`);
  expect(body).toContain('  - An earlier comment');
});

test('records pre-planning, then the transition to planning', () => {
  const body = renderWithHistory([
    { type: 'understanding', understanding },
    { type: 'collection', collected: ['README.md', 'src/invoice.ts'], assumed: ['Rounding mode'] },
    { type: 'assumption', assumption },
    { type: 'phase', phase: 'pre-planning', status: 'completed' },
    { type: 'phase', phase: 'planning', status: 'started' },
    { type: 'checklist', stories: [] },
  ]);
  expect(body.slice(body.indexOf('<summary>'), body.indexOf('</details>'))).toMatchSnapshot();
});

test('records tool results and errors with the action concerned', () => {
  const body = renderWithHistory([
    { type: 'tool_call', name: 'read', args: 'a.ts' },
    { type: 'tool_result', name: 'read', args: 'a.ts', ok: true, summary: '40 lines' },
    { type: 'tool_result', name: 'edit', args: 'a.ts', ok: false, summary: 'No match' },
    { type: 'error', message: 'The model is overloaded' },
    { type: 'gate', result: createGateResult('test', 'failed', { parsed_failures: ['rounds once'] }) },
    { type: 'iteration', iteration: createIteration(1, 'failed') },
  ]);
  expect(body).toContain('🔧 read `a.ts` ✔️');
  expect(body).toContain('❌ edit failed `a.ts`\n  - No match');
  expect(body).toContain('❌ Error\n  - The model is overloaded');
  expect(body).toContain('❌ Gate test failed (2.4 s)\n  - Failing: rounds once');
  expect(body).toContain('Iteration 1 failed at 3f9c2ab');
});

test('has one entry for a phase and one for consecutive tool calls, with no JSON', () => {
  const createCallEvents = (name, args) => [
    createModelCallEvent(undefined),
    { type: 'tool_call', name, args },
    { type: 'tool_result', name, args, ok: true, summary: '{"ok":true}' },
  ];
  const history = buildHistory([
    { type: 'phase', phase: 'execution', status: 'started' },
    ...createCallEvents('plan', '{"stories":[]}'),
    ...createCallEvents('bash', 'npm test'),
    ...createCallEvents('search', '{"query":"a \\"b\\"","limit":5,"scope":["trunca'),
    ...createCallEvents('finish', 'Which size?'),
    { type: 'phase', phase: 'execution', status: 'paused' },
    { type: 'phase', phase: 'gates', status: 'started' },
    { type: 'phase', phase: 'gates', status: 'completed' },
  ]);
  expect(history.map(({ title, details }) => [title, details])).toEqual([
    ['Execution paused', undefined],
    ['2 tool calls', ['bash `npm test` ✔️', 'search `a "b", 5, trunca` ✔️']],
  ]);
});

test('drops the oldest entries beyond maxEntries', () => {
  const notes = ['one', 'two', 'three'].map((message) => ({ type: 'note', message }));
  expect(buildHistory(notes, 2).map((entry) => entry.title)).toEqual(['two', 'three']);
});

test('keeps an entry small, whatever the event holds', () => {
  const longText = 'x'.repeat(1_000_000);
  const entry = toHistoryEntry({
    type: 'tool_result',
    name: 'bash',
    args: longText,
    ok: false,
    summary: longText,
    at: '',
  });
  expect(JSON.stringify(historyEntrySchema.parse(entry)).length).toBeLessThan(500);
});

test('shows a block with its fix, and a summary only at the end', () => {
  const block = { kind: 'question', message: 'Round up\nor down?', fix: 'Reply here.' };
  const blocked = renderProgress(createProgressView({ status: 'blocked', block }));
  expect(blocked).toContain('> Round up\n> or down?\n\nReply here.');
  expect(blocked).not.toContain('Summary');
  expect(renderProgress(createProgressView({ status: 'completed', summary: 'Merged.' }))).toContain(
    '### Summary\n\nMerged.\n\nEach line was rounded on its own.',
  );
});

test('never shows an unknown price as free', () => {
  const work = createSampleWork({ usage: { calls: 1, unpricedTokens: 12_000 } });
  expect(renderProgress(createProgressView({ work }))).toContain('**Cost so far:** 12,000 tokens of unknown price');
});

test('fits the size limit by dropping the oldest history first', () => {
  const events = Array.from({ length: 500 }, (_, index) => createModelCallEvent(`call ${index} ${'<'.repeat(500)}`));
  const body = renderWithHistory(events, 500);
  expect(body.length).toBeLessThanOrEqual(65_536);
  expect(body).toContain('  - call 499 ');
  expect(body).not.toContain('  - call 0 ');
  expect(body).toContain('**S3**');
});

test('preserves its structure when every field is huge and hostile', () => {
  const text = '</details><!-- `'.repeat(10_000);
  const stories = Array.from({ length: 500 }, (_, index) => ({
    id: `S${index}`,
    title: text.slice(0, 1600),
    source: 'plan',
  }));
  const work = createSampleWork({ stories, summary: text });
  const body = renderProgress(
    createProgressView({ work, title: text, status: 'failed', block: { message: text, fix: text } }),
  );
  expect(body.length).toBeLessThanOrEqual(65_536);
  expect(parseMarkerKey(body)).toBe('progress:42-1');
  expect(renderHtml(body).match(/<\/?details>/g)).toEqual(['<details>', '</details>']);
  expect(body).toMatch(/Last updated 2027-01-04 09:30:36 UTC<\/sub>$/);
});

test('the history has each warning once', () => {
  const history = ['No rule file.', 'Slow.', 'No rule file.'].reduce(
    (entries, message) => appendHistoryEvent(entries, { at: '', type: 'warning', message }, 100),
    [],
  );
  expect(history.map(({ details }) => details)).toEqual([['No rule file.'], ['Slow.']]);
});
