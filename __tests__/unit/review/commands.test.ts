import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { COMMANDS, parseCommand } from '../../../src/review/commands.js';
import { parseSuggestion } from '../../../src/review/suggestion.js';

test.each(COMMANDS)('/agent %s', (name) => {
  expect(parseCommand(`/agent ${name}`)).toEqual({ name, argument: '' });
});

test.each([
  ['\ufeff  /Agent\u3000RETRY.\r\n', 'retry', ''],
  ['Thanks.\n/agent approve', 'approve', ''],
  ['/agent replan use a queue\r\n\r\n- keep `run()`', 'replan', 'use a queue\n\n- keep `run()`'],
  ['> /agent skip\n\n/agent retry', 'retry', ''],
  ['```\n<!--\n```\n\nThe `<details>` tag is fine.\n\n/agent sync', 'sync', ''],
  ['<details>\n\nlog\n\n</details>\n\n/agent resume', 'resume', ''],
  ['/agent aprove', 'help', ''],
  ['/agent approve?', 'help', ''],
  ['/agent', 'help', ''],
  ['/agent\napprove', 'help', ''],
])('%j is %s', (body, name, argument) => {
  expect(parseCommand(body)).toEqual({ name, argument });
});

test.each([
  '> /agent approve',
  '> It says:\n/agent approve',
  '`/agent approve`',
  'Type `this:\n/agent approve\n` there',
  '```\n/agent approve\n```',
  '~~~~\n~~~\n/agent approve',
  '    /agent approve',
  '- /agent approve',
  '<!--\n\n/agent approve\n\n-->',
  'Text <!--\n/agent approve\n-->',
  '<details>\n\n/agent approve\n\n</details>',
  '<blockquote>\n\n/agent approve\n\n</blockquote>',
  '[x]: https://a.example "\n/agent approve\n"',
  '[link](https://a.example "\n/agent approve\n")',
  'Text <a title="\n/agent approve\n">x</a>',
  '![\n/agent approve\n](https://a.example/x.png)',
  'Do not type /agent approve yet.',
  '/agents approve',
  '/agent/loop.ts is long',
])('%j is no command', (body) => {
  expect(parseCommand(body)).toBeNull();
});

test.each([
  ['Try:\n```suggestion\n\tone\n  two\n```\nThanks', '\tone\n  two\n'],
  ['```suggestion\r\none\r\n```\r\n', 'one\n'],
  ['````suggestion\n```js\nrun();\n```\n````', '```js\nrun();\n```\n'],
  ['```suggestion\n```', ''],
  ['  ```suggestion\n    one\n  ```', '  one\n'],
  ['```suggestion\n\n```', '\n'],
  ['```suggestion\none\n\n```', 'one\n\n'],
  ['```suggestion:-0+0\none\n```', 'one\n'],
  ['```suggestion:-1+0\none\n```', null],
  ['```suggestion\none', null],
  ['> ```suggestion\n> one\n> ```', null],
  ['````md\n```suggestion\none\n```\n````', null],
  ['```suggestion\none\n```\nor\n```suggestion\ntwo\n```', null],
  ['A suggestion:\n```js\none\n```', null],
])('the suggestion in %j is %j', (body, text) => {
  expect(parseSuggestion(body)).toBe(text);
});

test('a suggestion comes back exactly', () => {
  const line = fc.string({ unit: fc.constantFrom('a', ' ', '\t', '`', '>', '-', '\\', '<', '&', '語'), maxLength: 8 });
  const property = fc.property(fc.array(line), (lines) => {
    const text = lines.map((each) => `${each}\n`).join('');
    const fence = '`'.repeat(9);
    expect(parseSuggestion(`Try:\n\n${fence}suggestion\n${text}${fence}`)).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('deeply nested or very long markup breaks neither reader', () => {
  for (const piece of ['> ', '- ', '1. ', '`', '[', '<', 'a\n', '\n']) {
    const body = `${piece.repeat(60_000 / piece.length)}x /agent approve suggestion`;
    expect([parseCommand(body), parseSuggestion(body)]).toEqual([null, null]);
  }
});
