import { expect, test } from '@jest/globals';
import { redactWrites } from '../../../src/forge/redacted-writes.js';
import { createRedactor } from '../../../src/text/redact.js';

const SECRET_TEXT = `postgres://app:${['f9K2mQ', 'x7Lp4Z'].join('')}@db`;
const REDACTED_TEXT = 'postgres://app:[REDACTED]@db';
const TARGET = { on: 'issue', number: 1 };
const METHODS = ['createComment', 'editComment', 'createIssue', 'ensurePullRequest', 'updatePullRequest', 'writeState'];
/** Each method returns the arguments that reached the provider. */
const forge = redactWrites(Object.fromEntries(METHODS.map((name) => [name, (...args) => args])), createRedactor({}));

test.each([
  ['createComment', (text) => [TARGET, text, 'thread']],
  ['editComment', (text) => [TARGET, 'id', text]],
  ['createIssue', (text) => [{ title: text, body: text, labels: ['a'] }]],
  ['ensurePullRequest', (text) => [{ title: text, body: text, branch: 'a', base: 'b' }]],
  [
    'updatePullRequest',
    (text) => [
      { title: 'a', body: 'b' },
      { title: text, body: text, ready: true },
    ],
  ],
  ['writeState', (text) => [null, { 'state.json': JSON.stringify({ text }), 'learnings.md': text }, text]],
])('%s redacts its text', (method, createArguments) => {
  expect(forge[method](...createArguments(SECRET_TEXT))).toEqual(createArguments(REDACTED_TEXT));
});

test("updatePullRequest leaves a user's title and text around the agent's section unchanged", () => {
  const createBody = (section) =>
    `${SECRET_TEXT}\r\n<!-- agent-action:1-1:pull -->\n${section}\n<!-- agent-action:1-1:pull:end -->\n${SECRET_TEXT}`;
  const pull = { title: SECRET_TEXT, body: createBody('Old') };
  const [, change] = forge.updatePullRequest(pull, { title: pull.title, body: createBody(`New ${SECRET_TEXT}`) });
  expect(change).toEqual({ title: SECRET_TEXT, body: createBody(`New ${REDACTED_TEXT}`) });
});
