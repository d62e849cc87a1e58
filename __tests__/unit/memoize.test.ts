import { expect, jest, test } from '@jest/globals';
import { memoizeText } from '../../src/async/memoize.js';

test.each([
  ['a repeated text', ['a', 'b', 'a'], 2],
  ['a repeated text whose result is null', ['', ''], 1],
  ['a long text, which is not cached', Array(2).fill('a'.repeat(2001)), 2],
  ['a text that was evicted', ['a', ...Array.from({ length: 2000 }, (_, index) => `${index}`), 'a'], 2002],
])('memoizeText with %s', (_name, texts, expectedCallCount) => {
  const compute = jest.fn((text) => text.length || null);
  const getLength = memoizeText(compute);
  expect(texts.map((text) => getLength(text))).toEqual(texts.map((text) => text.length || null));
  expect(compute).toHaveBeenCalledTimes(expectedCallCount);
});
