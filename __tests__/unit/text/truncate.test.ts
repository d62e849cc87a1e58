import { expect, test } from '@jest/globals';
import {
  takeFirstBytes,
  takeFirstChars,
  takeLastBytes,
  takeLastChars,
  takeLastLines,
  truncateBytes,
  truncateChars,
  truncateLine,
  truncateMiddle,
} from '../../../src/text/truncate.js';

/** Characters of 1, 2, 3 and 4 bytes. The emoji is a surrogate pair. */
const MIXED_TEXT = 'aé日🎉🎉b';

test.each([
  [takeFirstChars, 4, 'aé日🎉'],
  [takeFirstChars, 4.9, 'aé日🎉'],
  [takeFirstChars, 6, MIXED_TEXT],
  [takeFirstChars, -1, ''],
  [takeLastChars, 2, '🎉b'],
  [takeLastChars, 6, MIXED_TEXT],
  [takeLastChars, 0, ''],
  [truncateChars, 6, MIXED_TEXT],
  [truncateChars, 5, 'aé日🎉…'],
  [truncateChars, 1, '…'],
  [truncateChars, 0, ''],
  [takeFirstBytes, 2, 'a'],
  [takeFirstBytes, 9, 'aé日'],
  [takeFirstBytes, 10, 'aé日🎉'],
  [takeFirstBytes, -1, ''],
  [takeLastBytes, 4, 'b'],
  [takeLastBytes, 5, '🎉b'],
  [takeLastBytes, 11, '🎉🎉b'],
  [takeLastBytes, 0, ''],
])('%p with limit %d returns %j', (truncate, limit, expected) => {
  expect(truncate(MIXED_TEXT, limit)).toBe(expected);
});

test('truncateLine collapses whitespace before it counts', () => {
  expect(truncateLine(' a \n\t b ', 3)).toBe('a b');
  expect(truncateLine('a\n\nb c', 4)).toBe('a b…');
});

test('truncateBytes reports the omitted byte count', () => {
  expect(truncateBytes(MIXED_TEXT, 9, 'a.txt')).toBe('aé日\n[9 more bytes in a.txt]');
  expect(truncateBytes(MIXED_TEXT, 15, 'a.txt')).toBe(MIXED_TEXT);
});

test('truncateMiddle returns both ends within maxBytes', () => {
  expect(truncateMiddle(MIXED_TEXT, 15, '|')).toBe(MIXED_TEXT);
  expect(truncateMiddle(MIXED_TEXT, 14, '|')).toBe('aé日|🎉b');
  expect(truncateMiddle(MIXED_TEXT, 9, '|')).toBe('aé|b');
  expect(truncateMiddle(MIXED_TEXT, 4, '[omitted]')).toBe('');
});

test.each([
  [14, '日本\n🎉\nb\n'],
  [13, '🎉\nb\n'],
  [7, '🎉\nb\n'],
  [6, 'b\n'],
  [1, ''],
])('takeLastLines with maxBytes %d returns %j', (maxBytes, expected) => {
  expect(takeLastLines('日本\n🎉\nb\n', maxBytes)).toBe(expected);
});
