import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { findDefinedNames, stripComments } from '../../../src/context/ranking/content-signals.js';
import { classifyPath } from '../../../src/context/ranking/file-kind.js';
import { parseSearchQuery } from '../../../src/context/ranking/query.js';
import { createTermCounter } from '../../../src/context/ranking/term-counter.js';
import { splitIdentifierTokens, stemWord } from '../../../src/context/tokenize.js';

test.each([
  '    async def load(self):',
  'func (s *Store) load(id int) error {',
  'pub(crate) fn load<T>(id: T) {',
  'export const load = memo(read);',
  'Store.prototype.load = function (id) {',
  '  load: async (id) => {',
  '  public static List<Row> load(int id) throws IOException {',
  'int Store::load(int id) const {',
  '  def self.load(id)',
])('finds the definition in %s', (line) => {
  expect(findDefinedNames(line)).toEqual(['load']);
});

test.each(['  load(id);', '// function load is slow', "const load = require('load');"])(
  'finds no definition in %s',
  (line) => {
    expect(findDefinedNames(stripComments(line))).toEqual([]);
  },
);

test.each([
  ['src/contest.py', 'source'],
  ['src/Latest.java', 'source'],
  ['src/main/java/com/example/App.java', 'source'],
  ['pkg/store_test.go', 'test'],
  ['app/StoreTest.kt', 'test'],
  ['api/user.pb.go', 'generated'],
  ['web/yarn.lock', 'generated'],
  ['CMakeLists.txt', 'config'],
  ['vite.config.ts', 'config'],
  ['examples/basic/main.go', 'example'],
  ['CHANGELOG', 'docs'],
])('%s is %s', (path, kind) => {
  expect(classifyPath(path)).toBe(kind);
});

test('createTermCounter agrees with splitIdentifierTokens', () => {
  const piece = fc.constantFrom('get', 'ISO', 'String', 'strings', 'URLs', 'X', '404', '_', ' ', 'é', '\n', 'Parser');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const text = pieces.join('');
      const words = parseSearchQuery(text).terms.filter((term) => term.kind === 'word');
      const { terms, counts } = createTermCounter(words)(Buffer.from(text));
      const stems = splitIdentifierTokens(text).map(stemWord);
      expect(Object.fromEntries(terms.map((term, index) => [words[term].text, counts[index]]))).toEqual(
        Object.fromEntries(words.map((word) => [word.text, stems.filter((stem) => stem === word.text).length])),
      );
    }),
    { seed: 1 },
  );
});

test('long repetitive input yields a bounded number of terms', () => {
  const unit = fc.string({ unit: fc.constantFrom(...' \t@.:/(*#`aA1_-字\n'), minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(unit, (text) => {
      const input = `title\n${`${text.repeat(2000)}\n`.repeat(5)}`;
      const { terms } = parseSearchQuery(input);
      expect(terms.length).toBeLessThan(1000);
      expect(terms.every((term) => term.weight > 0 && term.weight < 20)).toBe(true);
      expect(findDefinedNames(`${input}{`).every((name) => /^\w+$/.test(name))).toBe(true);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('createTermCounter matches adjacent words in any naming convention', () => {
  const pairs = parseSearchQuery('line height').terms.filter((term) => term.kind === 'pair');
  const countTerms = createTermCounter(pairs);
  expect(countTerms(Buffer.from('height line lineHeight LINE_HEIGHT line-of-height line height')).counts).toEqual([3]);
  expect(countTerms(Buffer.from('line')).counts).toEqual([]);
  expect(countTerms(Buffer.from('height')).counts).toEqual([]);
});
