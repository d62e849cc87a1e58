import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { maskShellLiterals, quoteShellWord, splitShellCommands } from '../../../src/process/shell-syntax.js';

test.each([
  ['every operator', 'a && b || c | d; e & f\ng', ['a', 'b', 'c', 'd', 'e', 'f', 'g']],
  ['operators without spaces', 'a&&b||c|d;e', ['a', 'b', 'c', 'd', 'e']],
  ['empty commands', '\n a;\n\n', ['a']],
  ['redirections', 'a 2>&1 &>log <&3 >|out && b', ['a 2>&1 &>log <&3 >|out', 'b']],
  ['single quotes', "a 'x && y; \"' | b", ["a 'x && y; \"'", 'b']],
  ['double quotes', 'a "x || \'y\n" && b', ['a "x || \'y\n"', 'b']],
  ['an escaped quote inside double quotes', 'a "x\\"; y"; b', ['a "x\\"; y"', 'b']],
  ['a backslash inside single quotes', "a 'x\\'; b", ["a 'x\\'", 'b']],
  ['an escaped operator', 'find -exec a \\; && b', ['find -exec a \\;', 'b']],
  ['an escaped backslash', 'a \\\\; b', ['a \\\\', 'b']],
  ['escaped quotes', 'a \\"; b \\"', ['a \\"', 'b \\"']],
  ['line continuations', 'a \\\n-x && \\\n  b', ['a -x', 'b']],
  ['comments', "a # don't; stop\nb # won't", ["a # don't; stop", "b # won't"]],
  ['a # inside a word', 'a $# x\\ #y; b', ['a $# x\\ #y', 'b']],
  ['an unterminated quote', "a it's; b", ["a it's", 'b']],
])('splitShellCommands handles %s', (_, script, expected) => {
  expect(splitShellCommands(script)).toEqual(expected);
});

test('splitShellCommands splits only at the requested separators', () => {
  expect(splitShellCommands('a || b && c | d; e', ['&&'])).toEqual(['a || b', 'c | d; e']);
  expect(splitShellCommands('a || b | c', ['|'])).toEqual(['a || b', 'c']);
});

test.each([
  ["a '$;' > b", 'a ____ > b'],
  ['a "$b `c` \\$"', 'a _$__$_$____'],
  ['a \\; # b; c\nd', 'a __ #_____\nd'],
])('maskShellLiterals masks %j', (script, expected) => {
  expect(maskShellLiterals(script)).toBe(expected);
});

test('a quoted word is never split', () => {
  const word = fc.string({ unit: fc.constantFrom(...'a \'"\\;&|#$`\n') });
  fc.assert(
    fc.property(word, (text) => {
      const command = `echo ${quoteShellWord(text)}`;
      expect(splitShellCommands(`${command} && b`)).toEqual([command, 'b']);
    }),
    { seed: 1 },
  );
});
