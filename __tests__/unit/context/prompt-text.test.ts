import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { quoteData } from '../../../src/context/quote.js';
import { describeLayout } from '../../../src/context/snapshot.js';
import { truncateBytes } from '../../../src/text/truncate.js';

test('describeLayout expands large directories and counts omitted entries', () => {
  const createPaths = (directory, count) => Array.from({ length: count }, (_, n) => `${directory}/${n}.js`);
  const paths = [
    '.gitignore',
    'go.mod',
    ...createPaths('pkg/a', 30),
    ...createPaths('pkg/b', 20),
    ...createPaths('docs/x', 2),
  ];
  expect(describeLayout(paths)).toBe('docs/ (2), pkg/ (50), pkg/a/ (30), pkg/b/ (20), go.mod');
  expect(describeLayout(Array.from({ length: 30 }, (_, n) => `d${n}/f`))).toMatch(/and 6 more$/);
});

test('no text or label escapes the quoted element', () => {
  const piece = fc.constantFrom('<', '/', 'quoted', 'QUOTED', '>', '"', ' ', '\n', '\u200b', '</quoted>');
  const text = fc.array(piece).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, text, (label, body) => {
      const quote = quoteData(label, body);
      expect(quote.match(/<[\s/\u200b]*quoted\b/gi)).toHaveLength(2);
      expect(quote).toMatch(/^<quoted from="[^"<>\n]*">\n/);
    }),
    { seed: 1 },
  );
});

test('truncateBytes preserves whole characters and accounts for every byte', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.nat(20), (text, maxBytes) => {
      const [, prefix, omittedBytes = 0] = /^(.*?)(?:\n\[(\d+) more bytes in f\])?$/s.exec(
        truncateBytes(text, maxBytes, 'f'),
      );
      expect(text.startsWith(prefix)).toBe(true);
      expect(Buffer.byteLength(prefix)).toBeLessThanOrEqual(maxBytes);
      expect(Buffer.byteLength(prefix) + Number(omittedBytes)).toBe(Buffer.byteLength(text));
    }),
    { seed: 1 },
  );
});
