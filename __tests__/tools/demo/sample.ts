import { callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';

/** A small library, its two issues, and the scripted model's responses. */

const TEST_HEAD = "import assert from 'node:assert/strict';\nimport test from 'node:test';\n";

export const FILES = {
  'package.json': `${JSON.stringify({ name: 'textkit', type: 'module', scripts: { test: 'node --test' } }, null, 2)}\n`,
  'AGENTS.md': 'One function a file in src/, each with a test in test/.\n',
  'README.md': '# textkit\n\nSmall string helpers.\n',
  'src/slugify.js': "export const slugify = (text) => text.toLowerCase().replace(/[^a-z0-9]+/g, '-');\n",
  'test/slugify.test.js': `${TEST_HEAD}import { slugify } from '../src/slugify.js';\n
test('joins words', () => assert.equal(slugify('Hello World'), 'hello-world'));\n`,
};

export const ISSUES = [
  {
    title: 'Slugs keep dashes at their edges',
    body: "`slugify(' Hello! ')` gives `-hello-`, but should give `hello`.",
  },
  { title: 'Add a truncate helper', body: 'Add `truncate(text, max)`, which ends shortened text with an ellipsis.' },
];

export const FINDING = '- [Critical] src/slugify.js:1: slugify(null) throws a TypeError for a missing title.';
export const CHANGE_REQUEST = 'Please also mention truncate in the README.';

const callPlan = (goal, ...checklist) => callTool('plan', { goal, checklist, confidence: 90 });
const createSlugifyEdit = (input, edges) =>
  callWrite(
    'src/slugify.js',
    `export const slugify = (text) =>\n  ${input}.toLowerCase().replace(/[^a-z0-9]+/g, '-').replace(${edges}, '');\n`,
  );

const edgeTest = callWrite(
  'test/edges.test.js',
  `${TEST_HEAD}import { slugify } from '../src/slugify.js';\n
test('trims dashes', () => assert.equal(slugify(' Hello! '), 'hello'));\n`,
);
const truncate = [
  callWrite(
    'src/truncate.js',
    "export const truncate = (text, max) => (text.length > max ? text.slice(0, max - 1) + '…' : text);\n",
  ),
  callWrite(
    'test/truncate.test.js',
    `${TEST_HEAD}import { truncate } from '../src/truncate.js';\n
test('shortens', () => assert.equal(truncate('abcdef', 4), 'abc…'));\n`,
  ),
];

/** Depends on the request alone, so that it responds the same after a killed run. */
export function script({ system, initialPrompt, message, turn }) {
  const promptText = `${initialPrompt}\n${message}`;
  if (system.includes('You triage')) {
    const title = initialPrompt.includes(CHANGE_REQUEST) ? 'Mention truncate in the README' : 'Accept a missing title';
    return callTool('finish', { judgements: [{ id: 'F1', action: 'fix', title }] });
  }
  if (initialPrompt.includes(CHANGE_REQUEST)) {
    const readme = `${FILES['README.md']}\n- \`truncate(text, max)\` shortens text.\n`;
    return combineCalls(
      callWrite('README.md', readme),
      callFinish('Adds truncate, with a test and a line in the README.'),
    );
  }
  if (initialPrompt.includes(ISSUES[1].title)) {
    if (turn === 1)
      return { text: 'One new file and its test.', ...callPlan('Add truncate', 'Write truncate', 'Test it') };
    return combineCalls(...truncate, callFinish('Adds truncate, with a test.'));
  }
  if (initialPrompt.includes('slugify(null)')) {
    return combineCalls(
      createSlugifyEdit("(text ?? '')", '/^-|-$/g'),
      callFinish('Trims dashes at both edges and accepts a missing title.'),
    );
  }
  if (promptText.includes('trims dashes')) {
    return {
      text: 'The trailing dash was left.',
      ...combineCalls(createSlugifyEdit('text', '/^-|-$/g'), callFinish('Trims dashes at both edges.')),
    };
  }
  if (turn === 1) {
    const readCall = callTool('read', { path: 'src/slugify.js' });
    return {
      text: 'The replacement leaves edge dashes.',
      ...combineCalls(readCall, callPlan('Trim edge dashes', 'Trim them', 'Add a test')),
    };
  }
  // Deliberately half a fix, for the test gate to catch.
  return combineCalls(createSlugifyEdit('text', '/^-/'), edgeTest, callFinish('Trims the dashes.'));
}
