import { expect, test } from '@jest/globals';
import { createGatesFixture, findGateResult } from '../../support/gates-fixture.js';

const createSkill = (body, frontMatter = 'name: greet\ndescription: Greets people.') =>
  `---\n${frontMatter}\n---\n${body}\n`;
const SKILL_PATH = 'skills/greet/SKILL.md';
const SUITE_PATH = 'skills/greet/evals/evals.json';
const createOptimizeFixture = (suite, queryModel) =>
  createGatesFixture(
    { [SKILL_PATH]: createSkill('Wave.'), [SUITE_PATH]: JSON.stringify(suite) },
    { request: { task_type: 'skill_optimize' }, queryModel },
  );

test('a new skill must exist, and without a suite is unverified', async () => {
  const { evaluate } = await createGatesFixture({ a: '' }, { request: { task_type: 'skill_creation' } });
  expect(await evaluate({ b: '' })).toMatchObject({ passed: false });
  const result = await evaluate({ [SKILL_PATH]: `\uFEFF${createSkill('Wave.').replaceAll('\n', '\r\n')}` });
  expect(result).toMatchObject({ passed: true, unverified: [expect.stringContaining('no eval suite')] });
});

test('a frozen suite must reach its pass rate unchanged', async () => {
  const evals = [{ id: 'polite', contains: 'please' }, { command: 'grep -q Bow SKILL.md' }, { not_contains: ['Wave'] }];
  const { evaluate } = await createOptimizeFixture({ pass_rate: 0.6, evals });
  expect(
    findGateResult(await evaluate({ [SKILL_PATH]: createSkill('Wave. Bow.') }), 'skill_eval').parsed_failures,
  ).toEqual(['Case polite: lacks "please"', 'Case 3: contains "Wave"']);
  const passed = await evaluate({ [SKILL_PATH]: createSkill('Wave. Bow, please.') });
  expect(passed).toMatchObject({
    passed: true,
    unverified: [],
    mentions: [expect.stringMatching(/^2 of 3 .* SHA-256 [\da-f]{64}/)],
  });
  for (const change of ['{"evals": [{"contains": "Wave"}]}', null]) {
    expect(findGateResult(await evaluate({ [SUITE_PATH]: change }), 'skill_eval').parsed_failures).toEqual([
      expect.stringContaining('frozen'),
    ]);
  }
});

test('the model answers and grades prompt cases', async () => {
  const suite = { evals: [{ prompt: 'Greet me', expected_output: 'A bow' }] };
  const queryModel = async (system, prompt) => {
    if (prompt === 'Greet me') return system.includes('Bow') ? 'I kneel' : 'I wave';
    return prompt.includes('I kneel') ? 'PASS' : 'FAIL: does not pass';
  };
  const { evaluate } = await createOptimizeFixture(suite, queryModel);
  expect((await evaluate({ [SKILL_PATH]: createSkill('Nod.') })).passed).toBe(false);
  expect((await evaluate({ [SKILL_PATH]: createSkill('Bow.') })).passed).toBe(true);
  const resultWithoutModel = await (await createOptimizeFixture(suite)).evaluate({ [SKILL_PATH]: createSkill('Bow.') });
  expect(resultWithoutModel.unverified).toEqual([expect.stringContaining('need a model')]);
});

test('a case that passes on the base commit must still pass, whatever the pass rate', async () => {
  const evals = [{ id: 'wave', command: 'grep -q Wave SKILL.md' }, { contains: 'Bow' }];
  const { evaluate } = await createOptimizeFixture({ pass_rate: 0.5, evals });
  expect(findGateResult(await evaluate({ [SKILL_PATH]: createSkill('Bow.') }), 'skill_eval').parsed_failures).toEqual([
    expect.stringMatching(/^Case wave passes on the base commit/),
  ]);
});

test('existing front matter keys are accepted, and their removal is mentioned', async () => {
  const frontMatter =
    'name: greet\ndescription: Greets.\ndisable-model-invocation: true\nargument-hint: name\nteam: web';
  const { evaluate } = await createGatesFixture(
    { [SKILL_PATH]: createSkill('Wave.', frontMatter) },
    { request: { task_type: 'skill_optimize' } },
  );
  expect(await evaluate({ [SKILL_PATH]: createSkill('Bow.', frontMatter) })).toMatchObject({
    passed: true,
    mentions: [],
  });
  expect((await evaluate({ [SKILL_PATH]: createSkill('Bow.', `${frontMatter}\nlicence: MIT`) })).passed).toBe(false);
  expect((await evaluate({ [SKILL_PATH]: createSkill('Bow.') })).mentions).toEqual([
    expect.stringContaining('disable-model-invocation, argument-hint, team'),
  ]);
});

test('linked files reach the answering model, and expectations the judge', async () => {
  const calls = [];
  const queryModel = async (system, prompt) => calls.push({ system, prompt }) && 'PASS';
  const { evaluate } = await createOptimizeFixture(
    { evals: [{ prompt: 'Greet me', expectations: ['It bows'] }] },
    queryModel,
  );
  await evaluate({
    [SKILL_PATH]: createSkill('Read [the forms](FORMS.md) and evals/evals.json.'),
    'skills/greet/FORMS.md': 'Kneel, as in `docs/styles.txt`.',
    'skills/greet/docs/styles.txt': 'Deep bow',
    'skills/greet/unlinked.md': 'Shrug',
  });
  expect(calls[0].system).toMatch(/Kneel[\s\S]*Deep bow/);
  expect(calls[0].system).not.toMatch(/Shrug|It bows/);
  expect(JSON.parse(calls[1].prompt).expectations).toEqual(['It bows']);
});
