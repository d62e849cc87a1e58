import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { getWaitExitCode } from '../../../src/cli/commands/wait.js';
import { tryParseTaskReference } from '../../../src/cli/sessions/task-reference.js';

const alive = { isRunning: true, isPromptWaiting: false, promptData: null };
const prompt = { isPromptWaiting: true, promptData: { kind: 'question', question: 'Which?', fix: '', options: [] } };

test.each([
  ['ready', { sessionStatus: 'ready' }, 0],
  ['running', { sessionStatus: 'running' }, null],
  ['waiting without a prompt', { sessionStatus: 'waiting' }, null],
  ['a prompt, even when ready', { ...prompt, sessionStatus: 'ready' }, 10],
  ['a prompt flag without its data', { isPromptWaiting: true, sessionStatus: 'waiting' }, null],
  ['no status while running', {}, null],
  ['no status and not running', { isRunning: false }, 0],
  ['ready for any reason', { sessionStatus: 'ready', sessionStatusReason: 'no_recent_output' }, 0],
  ['abandoned', { sessionStatus: 'ready', sessionStatusReason: 'abandoned' }, 1],
])('wait on %s', (_, seen, code) => {
  expect(getWaitExitCode({ ...alive, ...seen })).toBe(code);
});

test.each([
  ['42', { number: 42, isPull: false, repository: null }],
  [' #42 ', { number: 42, isPull: false, repository: null }],
  ['!7', { number: 7, isPull: true, repository: null }],
  ['acme/widgets2#42', { number: 42, isPull: false, repository: 'acme/widgets2' }],
  ['https://x.test/a/b/issues/42#issuecomment-1', { number: 42, isPull: false, repository: 'https://x.test/a/b' }],
  ['https://x.test/a/b/pull/7/files', { number: 7, isPull: true, repository: 'https://x.test/a/b' }],
  ['https://x.test/a/b/c/-/merge_requests/7', { number: 7, isPull: true, repository: 'https://x.test/a/b/c' }],
  ['0', null],
  ['src/v2', null],
  ['42 is the answer', null],
])('the id %s', (text, id) => {
  expect(tryParseTaskReference(text)).toEqual(id);
});

test('any text is a positive id or none', () => {
  const text = fc
    .array(fc.constantFrom('https://', 'a', '/', '-', '#', '!', '1', '0', '/issues/', ' '))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, (typed) => (tryParseTaskReference(typed)?.number ?? 1) > 0),
    { seed: 1 },
  );
});
