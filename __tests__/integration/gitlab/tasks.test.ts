import { afterEach, describe, expect, test } from '@jest/globals';
import { callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createDeployment, findAgentComments } from '../../support/deployment.js';
import { createGitLabDeployment } from '../../support/gitlab-deployment.js';

const WRITE_HELLO = combineCalls(callWrite('hello.txt', 'Hello, world\n'), callFinish('Says hello.'));
const STEPS = Array.from({ length: 8 }, (_, index) => `Write part ${index + 1}`);
const ASSUMPTION = { item: 'Language', value: 'English', reasoning: 'The README is in English', confidence: 70 };

const TASKS = [
  {
    name: 'hello-world',
    script: [{ ...WRITE_HELLO, text: 'Done, so:\n/close\n/merge' }],
    phase: 'agent:awaiting-human',
    expectedTexts: ['hello.txt'],
  },
  {
    name: 'failing',
    config: { max_iterations: 1 },
    script: () => combineCalls(callWrite('broken', ''), callFinish('It works.')),
    phase: 'agent:blocked',
    expectedTexts: ['Waiting for you', 'Gate test failed'],
  },
  {
    name: 'long',
    config: { progress: { max_history_entries: 20 } },
    script: [
      callTool('plan', { goal: 'Write every part', checklist: STEPS }),
      ...STEPS.map((step, index) => ({
        text: `${step}. ${'It takes some explaining. '.repeat(200)}`,
        ...combineCalls(...[1, 2, 3].map((page) => callWrite(`part-${index + 1}/${page}.txt`, step))),
      })),
      WRITE_HELLO,
    ],
    phase: 'agent:awaiting-human',
    expectedTexts: ['8/8', 'Write part 8', 'History (20 events)'],
  },
  {
    name: 'assumption',
    script: [
      callTool('plan', { goal: 'Greet', checklist: ['Greet'], assumptions: [ASSUMPTION], confidence: 80 }),
      WRITE_HELLO,
    ],
    phase: 'agent:awaiting-human',
    expectedTexts: ['Assumed (confidence 70%): Language', 'The README is in English'],
  },
];

let deployment;
afterEach(async () => {
  await deployment.close();
  expect([...deployment.model.rejections, ...deployment.host.crashes]).toEqual([]);
});

describe.each([
  ['GitHub', createDeployment],
  ['GitLab', createGitLabDeployment],
])('on %s', (_, createForgeDeployment) => {
  test.each(TASKS)('the $name task has one progress comment', async ({ script, config, phase, expectedTexts }) => {
    const commands = { test: 'test ! -e broken && echo 1 passed in 0s' };
    deployment = await createForgeDeployment({
      files: { 'README.md': 'Hi\n' },
      script,
      config: { commands, ...config },
    });
    const { host } = deployment;
    const issue = host.maintainer.openIssue({ title: 'Add a greeting', body: 'Greet people.' });
    host.maintainer.label(issue, 'agent-ready');
    await deployment.runUntilIdle();

    const [progress, ...duplicates] = findAgentComments(issue, 'progress');
    expect(duplicates).toEqual([]);
    for (const text of expectedTexts) expect(progress.body).toContain(text);
    expect(issue).toMatchObject({ state: 'open', labels: expect.arrayContaining([phase]) });
    const pull = deployment.findPullRequest(issue);
    const passed = phase !== 'agent:blocked';
    expect([pull.state, pull.draft]).toEqual(['open', !passed]);
    expect(host.repo.read(pull.head, 'hello.txt')).toBe(passed ? 'Hello, world\n' : null);
  });
});
