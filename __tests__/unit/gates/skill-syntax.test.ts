import { expect, test } from '@jest/globals';
import { validateSkill } from '../../../src/gates/skills/syntax.js';

const createSkill = (body, frontMatter = 'name: greet\ndescription: Greets people.') =>
  `---\n${frontMatter}\n---\n${body}\n`;
const SKILL_PATH = 'skills/greet/SKILL.md';

test.each([
  ['# Greet', 'front matter'],
  [createSkill('Wave.', 'name: [x'), 'not YAML'],
  [createSkill('Wave.', 'name: Greet--x\ndescription: x'), 'lower-case'],
  [createSkill('Wave.', 'name: other\ndescription: x'), 'must match its directory'],
  [createSkill('Wave.', 'name: greet'), 'description'],
  [createSkill('Wave.', `name: greet\ndescription: ${'x'.repeat(1025)}`), '1024'],
  [createSkill('Wave.', 'name: greet\ndescription: x\nversion: 1'), 'version'],
  [createSkill(''), 'no instructions'],
  [createSkill('See [more](references/more.md).'), 'references/more.md'],
])('validateSkill rejects case %#', (text, expectedError) => {
  expect(validateSkill('skills/greet', text, [SKILL_PATH])).toEqual([expect.stringContaining(expectedError)]);
});
