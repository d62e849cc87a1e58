import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { listSettingNames, parseConfig } from '../../../src/domain/config-parser.js';
import { InputError } from '../../../src/domain/errors.js';

const CANONICAL_YAML = 'auto_merge: true\nreviewers:\n  - name: copilot\nsandbox:\n  enabled: false\n';

test.each([null, '', '# only a comment\n', '---\n', 'budget:\nreviewers:\n'])('%j gives the safe defaults', (text) => {
  expect(parseConfig(text)).toMatchObject({
    auto_merge: false,
    sandbox: { enabled: true },
    budget: { task_usd: 10 },
    reviewers: [],
  });
});

test.each([
  ['a BOM and CRLF', `\ufeff${CANONICAL_YAML.replaceAll('\n', '\r\n')}`],
  ['no-break spaces and bare CRs', CANONICAL_YAML.replaceAll(' ', '\u00a0').replaceAll('\n', '\r')],
  ['short forms', 'auto_merge: yes\nreviewers: copilot\nsandbox: off'],
  ['quoted words', 'auto_merge: True\nreviewers: ["copilot"]\nsandbox: "off"'],
])('a file with %s parses like the canonical file', (_, text) => {
  expect(parseConfig(text)).toEqual(parseConfig(CANONICAL_YAML));
});

test.each([
  ['auto-merge: true', 'Did you mean auto_merge?'],
  ['budget: {task_ud: 1}', 'Did you mean budget.task_usd?'],
  ['max_rounds: 2', 'Did you mean review.max_rounds?'],
  ['commands: {tests: x}', 'Did you mean commands.test?'],
  ['flavour: mint', 'flavour: there is no such setting. Remove it.'],
  ['model: claude', 'model: write it as PROVIDER:ID'],
  ['prices: {gpt: {input: 1, output: 1}}', 'PROVIDER:ID'],
  ['project_root: ../other', 'inside the repository'],
  ['reviewers: [rabbit]', 'coderabbit'],
  ['sandbox: maybe', 'sandbox'],
  ['a: 1\na: 2', 'line 2'],
  ['- a list', 'setting: value'],
  [`# ${'x'.repeat(70_000)}`, '64 KB'],
])('%.30s is rejected, naming the cause', (text, cause) => {
  expect(() => parseConfig(text)).toThrow(cause);
});

test('an override replaces one setting and preserves its siblings', () => {
  const { budget, model } = parseConfig('model: gemini:a\nbudget: {task_usd: 1, daily_usd: 2}', {
    budget: { task_usd: 3 },
    model: undefined,
  });
  expect([model, budget.task_usd, budget.daily_usd]).toEqual(['gemini:a', 3, 2]);
});

test('an override of one sandbox setting preserves the shorthand value', () => {
  expect(parseConfig('sandbox: off', { sandbox: { env: ['DATABASE_URL'] } }).sandbox.enabled).toBe(false);
});

test('any text gives settings or an InputError', () => {
  const line = fc
    .tuple(fc.constantFrom(...listSettingNames(), '__proto__'), fc.oneof(fc.string(), fc.json()))
    .map((pair) => pair.join(': '));
  const property = fc.property(fc.array(fc.oneof(line, fc.string())), (lines) => {
    try {
      return typeof parseConfig(lines.join('\n')).sandbox.enabled === 'boolean';
    } catch (error) {
      return error instanceof InputError;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
