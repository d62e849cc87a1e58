import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import * as z from 'zod';
import { parseArguments } from '../../../src/agent/tools/arguments.js';
import { findNearestLines } from '../../../src/agent/tools/edit.js';
import { replaceText } from '../../../src/agent/tools/replace.js';

function applyEdit(file, oldText, newText) {
  const outcome = replaceText(Buffer.from(file), oldText, newText);
  return outcome.kind === 'done' ? outcome.bytes.toString() : outcome.kind;
}

test.each([
  ['dollar patterns are literal', 'a b c', 'b', "$& $1 $$ $'", "a $& $1 $$ $' c"],
  ['an exact match wins over a loose one', 'a \nb\na\nb\n', 'a\nb', 'c', 'a \nb\nc\n'],
  ['deleting a line', 'a\nb\nc\n', 'b\n', '', 'a\nc\n'],
  [
    'CRLF with tabs',
    '\tif a\r\n\t\tb\r\nc\r\n',
    '\tif a\n\t\tb',
    '\tif a\n\t\tx\n\t\ty',
    '\tif a\r\n\t\tx\r\n\t\ty\r\nc\r\n',
  ],
  ['new lines in a CRLF file', 'a\r\nb', 'b', 'b\nc', 'a\r\nb\r\nc'],
  ['a match that starts at a CRLF', 'a\r\nb\r\n', '\nb', '\nc', 'a\r\nc\r\n'],
  ['a match that ends at a CRLF', 'a\r\nb\r\nc', 'b\n', 'x\n', 'a\r\nx\r\nc'],
  ['CRLF sent for an LF file', 'a\nb\n', 'a\r\nb', 'a\r\nc', 'a\nc\n'],
  ['a deliberate change of line ending', 'a\r\nb\r\n', 'a\r\n', 'a\n', 'a\nb\r\n'],
  ['mixed line endings', 'a\r\nb\nc\r\nd\n', 'a\nb\nc\nd', 'a\nb\nc\nD', 'a\r\nb\nc\r\nD\n'],
  ['trailing space on repeated lines', 'a  \nb\nc\t\n', 'a\nb\nc', 'a\nB\nc', 'a  \nB\nc\t\n'],
  ['trailing space that the file lacks', 'x = a\nab\n', 'a ', 'c', 'x = c\nab\n'],
  [
    'too little indent',
    '    if a:\n        b\n',
    'if a:\n    b',
    'if a:\n    c\n\nd',
    '    if a:\n        c\n\n    d\n',
  ],
  ['too much indent', 'a\r\n\tb\r\nz\r\n', '\ta\n\t\tb\n', '\ta\n\t\tc\n', 'a\r\n\tc\r\nz\r\n'],
  ['an indent that is not uniform', '  a\n  b\n', 'a\n    b', 'c', 'missing'],
  ['tabs are not spaces', '\ta\n\tb\n', '  a\n  b', '  c', 'missing'],
  ['a new line that cannot follow the shift', 'a\nb\n', '  a\n  b', '  a\nc', 'missing'],
  ['a BOM', '\ufeffa\n  b\n', ' a\n   b', ' c', '\ufeffc\n'],
  ['full-width characters', 'Ａ　１ \nà\nb\n', 'Ａ　１\nà', 'Ａ　１\nà\n…', 'Ａ　１ \nà\n…\nb\n'],
  ['two matches', 'a\na\n', 'a', 'b', 'ambiguous'],
  ['overlapping matches', 'aaa', 'aa', 'b', 'ambiguous'],
  ['two loose matches', '  a\n  b\n    a\n    b\n', 'a\nb', 'c', 'ambiguous'],
])('%s', (_, file, oldText, newText, expected) => {
  expect(applyEdit(file, oldText, newText)).toBe(expected);
});

test('a file that is not UTF-8 retains its bytes, and rejects non-ASCII text', () => {
  const file = Buffer.from('caf\xe9\xa0\nold\n\xff\x85', 'latin1');
  expect(replaceText(file, 'old', 'new').bytes.toString('latin1')).toBe('caf\xe9\xa0\nnew\n\xff\x85');
  expect(replaceText(file, 'old', 'né').kind).toBe('foreign_encoding');
});

test('a failed match shows the nearest lines', () => {
  const filler = 'const other = 1;\n'.repeat(50);
  const text = `${filler}function total(items) {\n  return sum(items);\n}\n${filler}`;
  expect(findNearestLines(text, 'function total(list) {\n  return sum(list);')).toBe(
    'The nearest lines, from line 50:\nconst other = 1;\nfunction total(items) {\n  return sum(items);\n}',
  );
  expect(findNearestLines(text, 'unheard')).toBe('');
});

describe('properties', () => {
  const options = { seed: 1, numRuns: 2000 };
  const text = (maxLength) =>
    fc.string({ unit: fc.constantFrom('a', 'b', 'à', ' ', '  ', '\t', '\n', '\n', '\r\n'), maxLength });
  const stripWhitespace = (input) => input.replace(/\s/g, '');

  test('any bytes around a match are preserved', () => {
    const property = fc.property(fc.uint8Array(), fc.uint8Array(), (head, tail) => {
      const surroundWithBytes = (middle) => Buffer.concat([head, Buffer.from(middle), tail]);
      expect(
        replaceText(surroundWithBytes('<old text>'), 'old text', 'new').bytes.equals(surroundWithBytes('<new>')),
      ).toBe(true);
    });
    fc.assert(property, { seed: 1 });
  });

  test('a loose match changes nothing but the search text and whitespace', () => {
    const property = fc.property(text(14), text(5), text(3), (file, oldText, insertedText) => {
      const result = applyEdit(file, oldText, `<${insertedText}>`);
      if (['missing', 'ambiguous'].includes(result)) return;
      const [head, middle, tail] = result.split(/[<>]/);
      expect([stripWhitespace(head + oldText + tail), stripWhitespace(middle)]).toEqual([
        stripWhitespace(file),
        stripWhitespace(insertedText),
      ]);
      expect(file.startsWith(head.trimEnd()) && file.endsWith(tail)).toBe(true);
    });
    fc.assert(property, options);
  });

  test('replacing text with itself changes no byte', () => {
    const property = fc.property(text(14), text(5), (file, oldText) => {
      expect([file, 'missing', 'ambiguous']).toContain(applyEdit(file, oldText, oldText));
    });
    fc.assert(property, options);
  });

  test('arguments are valid or have an error message', () => {
    const schema = z.object({ a: z.string(), b: z.array(z.int()).optional() });
    const property = fc.property(fc.oneof(fc.string(), fc.json()), (json) => {
      const outcome = parseArguments(json, schema);
      expect(outcome.kind === 'valid' ? schema.safeParse(outcome.input).success : outcome.errorMessage !== '').toBe(
        true,
      );
    });
    fc.assert(property, { seed: 1 });
  });

  test('handles long runs of whitespace and repeated lines', () => {
    expect(applyEdit(`${' '.repeat(1e6)}x\n${'  a\n'.repeat(2e5)}`, 'a\n a\nb', 'c')).toBe('missing');
  });
});

test.each([
  ['every match', 'a.b a.b\nc a.b', 'a.b', 'x', 'x x\nc x', 3],
  ['overlapping matches', 'aaaaa', 'aa', 'b', 'bba', 2],
  ['a replacement that contains the search text', 'a a', 'a', 'aa', 'aa aa', 2],
  ['more matches than an ambiguity lists', 'a'.repeat(9), 'a', 'b', 'b'.repeat(9), 9],
  ['CRLF and a BOM', '\ufeffa\r\nb\r\na\r\nb\r\n', 'a\nb', 'a\nc', '\ufeffa\r\nc\r\na\r\nc\r\n', 2],
  ['different Unicode spaces', '1\u00a0kg, 1\u202fkg', '1 kg', '2 kg', '2\u00a0kg, 2\u202fkg', 2],
])('replace_all handles %s', (_, file, oldText, newText, expected, expectedCount) => {
  const { bytes, count } = replaceText(Buffer.from(file), oldText, newText, true);
  expect([bytes.toString(), count]).toEqual([expected, expectedCount]);
});

test.each([
  ['in the file', 'say("Prix\u00a0: 5");\n', 'say("Prix : 5");', 'say("Prix : 6");', 'say("Prix\u00a0: 6");\n'],
  ['in old_string', 'a = 1;\n', 'a\u00a0= 1', 'a\u00a0= 2', 'a = 2;\n'],
  ['beside CRLF', 'a\u3000b\r\nc\r\n', 'a b\nc', 'a b\nd\ne', 'a\u3000b\r\nd\r\ne\r\n'],
  ['in two matches', 'a\u00a0b a\u2009b', 'a b', 'c', 'ambiguous'],
])('a Unicode space %s matches a space and is retained', (_, file, oldText, newText, expected) => {
  expect(applyEdit(file, oldText, newText)).toBe(expected);
});

test('the nearest lines reveal invisible characters', () => {
  expect(findNearestLines('let\u200b total\u00a0= 1;', 'let total = 2;')).toContain('let<U+200B> total<U+00A0>= 1;');
});

test.each([
  ['{"command": "ls", "timeout": 5}', /unknown: timeout .*command, limit/],
  ['{"command": "ls", "limit": "5", "cwd": null}', /unknown: cwd/],
  ['{"cmd": "ls"}', /command: .*unknown: cmd/],
])('rejects the unknown argument in %s', (json, expectedError) => {
  const schema = z.object({ command: z.string(), limit: z.int().optional() });
  expect(parseArguments(json, schema)).toEqual({
    kind: 'rejected',
    errorMessage: expect.stringMatching(expectedError),
  });
  expect(parseArguments(json, z.looseObject({})).kind).toBe('valid');
});
