import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { listSettingNames, parseConfig } from '../../../src/domain/config-parser.js';
import { InputError } from '../../../src/domain/errors.js';
import { createSettingsSchema, readSettingDescriptions } from '../../tools/build/settings-schema.js';

const schema = createSettingsSchema();
const validateSettings = new Ajv({ validateFormats: false, allowUnionTypes: true }).compile(schema);

test('the settings reference lists exactly the settings of the schema', () => {
  const names = listSettingNames();
  const leaves = names.filter((name) => !names.some((candidate) => candidate.startsWith(`${name}.`)));
  expect([...readSettingDescriptions().keys()].toSorted()).toEqual(leaves.toSorted());
});

test('an editor gets names, defaults and descriptions', () => {
  const { budget, commands } = schema.properties;
  expect(budget.properties.task_usd).toMatchObject({ default: 10, description: expect.stringMatching(/\w/) });
  expect(commands.properties.test).toMatchObject({ type: 'string' });
});

test.each([
  'reviewers: copilot',
  'reviewers: [copilot, {login: review-bot}]',
  'sandbox: off',
  'sandbox: {ports: 5432, env: [DATABASE_URL]}',
  'priority_labels: [P0, [P1, soon]]',
  'priority_labels: urgent',
  'mcp_servers: {docs: {command: server, args: [--port, 80], tools: "*"}}',
])('the schema and the parser both accept %s', (text) => {
  expect(validateSettings(parse(text))).toBe(true);
  expect(parseConfig(text)).not.toEqual(parseConfig(''));
});

test.each([
  'reviewers: nobody',
  'sandbox: maybe',
  'sandbox: {ports: 70000}',
  'budget: {task_dollars: 5}',
  'commands: {tests: make}',
  'model: claude',
  'mcp_servers: {docs: {command: server, args: --stdio, tools: "*"}}',
])('the schema and the parser both reject %s', (text) => {
  expect(validateSettings(parse(text))).toBe(false);
  expect(() => parseConfig(text)).toThrow(InputError);
});

test('every settings example in the manual is valid', () => {
  const manual = readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => readFileSync(`docs/${name}`, 'utf8'))
    .join('');
  // The other examples are workflows, which have none of the settings as a top-level key.
  const examples = Array.from(manual.matchAll(/^```yaml\n(.*?)^```/gms), ([, text]) => text).filter((text) =>
    Object.keys(parse(text)).some((key) => key in schema.properties),
  );
  expect(examples.length).toBeGreaterThan(3);
  for (const text of examples) {
    expect([text, validateSettings(parse(text))]).toEqual([text, true]);
    expect(() => parseConfig(text)).not.toThrow();
  }
});
