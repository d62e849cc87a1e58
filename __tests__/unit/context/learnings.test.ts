import { expect, test } from '@jest/globals';
import { appendLesson, selectLessons } from '../../../src/context/learnings.js';

test('appends a lesson as one line, once', () => {
  const learnings = appendLesson('', {
    source: 'diagnosis',
    text: 'Seed the\n# database first',
    paths: ['db/seed.js'],
  });
  expect(learnings).toBe('# Learnings\n\n- (diagnosis) Seed the # database first [db/seed.js]\n');
  expect(appendLesson(learnings, { source: 'reflection', text: 'seed the # database first' })).toBe(learnings);
  expect(appendLesson(learnings, { source: 'reflection', text: ' ' })).toBe(learnings);
});

test('drops the oldest lesson above 500 and preserves other text', () => {
  const fullLearnings = `My notes\n${Array.from({ length: 500 }, (_, n) => `- lesson ${n}\n`).join('')}`;
  const lines = appendLesson(fullLearnings, { source: 'reflection', text: 'Newest' }).trim().split('\n');
  expect([lines.length, lines[0], lines[1], lines.at(-1)]).toEqual([
    501,
    'My notes',
    '- lesson 1',
    '- (reflection) Newest',
  ]);
});

test('selects lessons that share terms or a path with the request, in any list format', () => {
  const learnings = [
    '\uFEFF* Invoice rounding uses whole cents',
    '- (reflection) The logo is an SVG in src/logo.js',
    '1. Run the generator afterwards [src/tax.js]',
    '- 請求書の金額は整数で持つ',
  ].join('\r\n');
  const selected = selectLessons(learnings, { text: 'Invoices are rounded badly', paths: ['src/tax.js'] });
  expect(selected.match(/^- .*/gm)).toEqual([
    '- Invoice rounding uses whole cents',
    '- Run the generator afterwards [src/tax.js]',
  ]);
  expect(selectLessons(learnings, { text: '請求書の金額がずれる' })).toContain('整数');
  expect(selectLessons(learnings, { text: 'Add a footer in src/footer.js' })).toBe('');
  const similarLessons = [1, 2, 3, 4].map((n) => `- Cache keys expire, case ${n}`).join('\n');
  expect(selectLessons(similarLessons, { text: 'Cache keys' }).match(/case \d/g)).toEqual([
    'case 4',
    'case 3',
    'case 2',
  ]);
});
