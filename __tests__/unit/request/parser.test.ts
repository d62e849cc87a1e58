import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parse } from 'yaml';
import { InputError } from '../../../src/domain/errors.js';
import { parseRequest } from '../../../src/request/parser.js';
import { renderRequest } from '../../../src/request/renderer.js';
import { getVisibleText } from '../../../src/text/visible-text.js';

const FIELDS = {
  goal: 'Add tax.',
  success_criteria: ['Rounds up', 'Is fast'],
  forbidden_changes: ['src/**/__gen__/*'],
  commands: { test: 'pytest -k "a and b" # *x*' },
  coverage_target: 0.8,
};
const BODIES = ['Add tax.', '- Rounds up\n- Is fast', '- src/**/__gen__/*', `- test: ${FIELDS.commands.test}`, '80%'];
const ENGLISH = ['Goal', 'Success criteria', 'Forbidden changes', 'Commands', 'Coverage target'];
const renderSection = (heading, names = ENGLISH) =>
  names.map((name, at) => `${heading(name, at)}\n${BODIES[at]}\n`).join('');
const CLEAN = renderSection((name) => `## ${name}`);

test.each([
  ['mixed levels', renderSection((name, at) => `${'#'.repeat(at + 1)} ${at + 1}. 🎯 ${name.toUpperCase()}`)],
  ['setext', renderSection((name) => `\n${name}\n---`)],
  ['bold', renderSection((name) => `**${name}:**`)],
  ['keys', renderSection((name) => `${name}：`)],
  ['Japanese', renderSection((name) => `## ${name}`, ['目標', '成功基準', '変更禁止', 'コマンド', 'カバレッジ目標'])],
  ['Chinese', renderSection((name) => `## ${name}`, ['目标', '成功标准', '禁止改动', '命令', '覆盖率目标'])],
  ['square marks', renderSection((name) => `■${name}`)],
  ['a target in words', CLEAN.replace('80%', 'At least 80 % of lines')],
  ['BOM and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['no-break spaces', CLEAN.replace(/(?<=^[#-]+) /gm, '\u00A0')],
  ['boxes', CLEAN.replaceAll('- ', '* [ ] ')],
  ['dots', CLEAN.replaceAll('- ', '• ')],
  ['front matter', `---\ncoverage_target: 80\n---\n${CLEAN.replace('80%', '')}`],
  ['a comment', `<!--\n## Goal\nOther\n-->\n${CLEAN}`],
  ['a fence', `\`\`\`\n## Goal\nOther\n\`\`\`\n${CLEAN}`],
])('reads sections with %s', (_, text) => {
  expect(parseRequest(text)).toMatchObject(FIELDS);
});

test.each([
  ['## Task type\nepic', /task_type.*epic/],
  ['Coverage: 150%', /coverage_target.*150%/],
  ['Project root: ../x', /project_root/],
  ['## Loop settings\n- autonomy: wild', /autonomy.*wild/],
  ['Task type: bugfix', /bug_repro/],
  ['x'.repeat(100_000), /limit/],
])('asks about invalid value %#', (text, question) => {
  expect(() => parseRequest(`Add tax.\n\n${text}`)).toThrow(question);
});

test('takes an ordinary bug report as it is', () => {
  const text =
    'It crashes.\n## Type\nCrash\n## Test\nOpen it\n## Language\nEnglish\n## Commands\n- build: fails with a crash';
  const request = parseRequest(text, { labels: ['Bug'] });
  expect(request).toMatchObject({ goal: 'It crashes.', task_type: 'bugfix', bug_repro: text, language: null });
  expect(request.commands).toEqual({});
});

test('looks past the checklist of a bug template for the goal', () => {
  expect(parseRequest('### Checks\n\n- [x] I searched\n\n### What happened?\n\nIt crashes.').goal).toBe('It crashes.');
});

test('reads the shipped template and form', () => {
  const template = parseRequest(readFileSync('workflows-examples/request.md', 'utf8'));
  expect(template).toMatchObject({ constraints: ['Add no dependency.'], stories: [], task_type: 'feature' });
  const answers = { goal: 'Add tax.', test_command: '```sh\nmake t\n```', task_type: '- [ ] feature\n- [x] refactor' };
  const { body } = parse(readFileSync('workflows-examples/issue-form.yml', 'utf8'));
  const issue = body.map(({ id, attributes }) => `### ${attributes.label}\n\n${answers[id] ?? '_No response_'}`);
  const expected = { goal: 'Add tax.', commands: { test: 'make t' }, task_type: 'refactor', constraints: [] };
  expect(parseRequest(issue.join('\n\n'))).toMatchObject(expected);
});

test('renders fields that read back the same', () => {
  const fields = {
    ...FIELDS,
    title: 'Goal',
    goal: 'Add tax.\n\n## Constraints\nNone',
    commands: { test: 'echo `date`', lint: 'cd a\nmake lint' },
    stories: [{ id: 'S1', title: 'Rates', detail: '- by region' }],
    weights: { coverage: 1, complexity: 0, smells: 0.2, docs: 0.2 },
    loop_config: { autonomy: 'strict', max_iterations: 3 },
    skill: { path: 'skills/tax' },
  };
  expect(parseRequest(renderRequest(fields))).toMatchObject(fields);
});

test('hides what a browser hides, and leaves code alone', () => {
  expect(getVisibleText('a<!-- x -->\u200Bb `<!-- y -->` ![z](u "t")')).toBe('ab `<!-- y -->` ![](u)');
});

test('any text gives a request or a question', () => {
  const piece = fc.constantFrom(...ENGLISH, ...BODIES, '\n', '## ', '---\n', '```', ': ', '> ', '<!--', '**');
  const parsesWithoutCrash = (pieces) => {
    try {
      return parseRequest(pieces.join('')).goal !== '';
    } catch (error) {
      return error instanceof InputError;
    }
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), parsesWithoutCrash), {
    seed: 1,
    numRuns: 300,
  });
});
