import { expect, test } from '@jest/globals';
import { callBash, callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createLocalRunFixture, expectStatus, PROJECT, readJsonLines } from '../../support/local-run-fixture.js';

const SKILL = 'skills/greet/SKILL.md';
const SUITE = 'skills/greet/evals/evals.json';
const renderSkill = (body) =>
  `---\nname: greet\ndescription: Greets people. Use when asked to say hello.\n---\n${body}\n`;

test('a new skill has its format checked and repaired', async () => {
  const task = await createLocalRunFixture(
    [
      combineCalls(callWrite(SKILL, 'No front matter.\n'), callFinish()),
      combineCalls(callWrite(SKILL, renderSkill('Say hello.')), callFinish()),
    ],
    { request: '# Write a greeting skill\n\n## Task type\nskill_creation\n' },
  );
  const result = await task.run();
  expectStatus(result, 'passed');
  expect(readJsonLines(result, 'iterations.jsonl')[0].gates.at(-1)).toMatchObject({
    name: 'skill_syntax',
    passed: false,
  });
  expect(task.model.requests[0].initialPrompt).toContain('front matter');
});

test('a skill is optimized until the model that uses it passes the frozen suite', async () => {
  const suite = JSON.stringify({ evals: [{ id: 'french', prompt: 'Greet Paris', contains: ['Bonjour'] }] });
  const developerTurns = [
    combineCalls(callWrite(SKILL, renderSkill('Say hello politely.')), callFinish()),
    combineCalls(callBash(`echo "Use the local language." >> ${SKILL}`), callFinish()),
  ];
  const task = await createLocalRunFixture(
    ({ tools, system }) =>
      tools.includes('bash') ? developerTurns.shift() : callFinish(/local language/.test(system) ? 'Bonjour' : 'Hi'),
    {
      files: { ...PROJECT, [SKILL]: renderSkill('Say hello.'), [SUITE]: suite },
      request: '# Improve the greeting skill\n\n## Task type\nskill_optimize\n',
    },
  );
  const result = await task.run();
  expect(result.json).toMatchObject({ status: 'passed', iterations: 2, usage: { calls: 5 } });
  expect(result.json.evidence.mentions.join()).toContain('SHA-256');
});
