import { expect, test } from '@jest/globals';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createSettingsFile, findAgentComments } from '../../support/deployment.js';
import { createLifecycleFixture } from '../../support/lifecycle-fixture.js';
import { createTeamScript } from '../../support/team-fixture.js';

test('a team shows every question; skipping it archives its branches and clears its card, which a move queues again', async () => {
  const ask = (path, question) => () => combineCalls(callWrite(path, 'Draft\n'), callFinish('Unsure.', { question }));
  const { github, maintainer, run } = await createLifecycleFixture({
    token: 'app',
    permissions: { projects: 'write' },
    script: createTeamScript({
      'Add double': ask('a.txt', 'Which rounding?'),
      'Write the guide': ask('b.txt', 'Which language?'),
    }),
  });
  const project = github.addProject();
  const config = { commands: { test: 'true' }, project: { url: project.url, require_label: false } };
  maintainer.push('main', createSettingsFile(config));
  const issue = maintainer.openIssue({ title: 'Add helpers', body: 'Add double and triple, and write a guide.' });
  const item = project.addItem(issue, { Status: 'Todo' });
  const listSubjects = (pattern) =>
    github.repo.git('for-each-ref', '--format=%(subject)', pattern).split('\n').filter(Boolean);
  await run();
  expect(findAgentComments(issue, 'blocked')[0].body).toMatch(/Which rounding\?.*Which language\?/s);
  const subjects = listSubjects('refs/heads/agent/*--*');
  expect(subjects.length).toBeGreaterThan(1);
  for (const subject of subjects) expect(subject).toMatch(/\[skip ci\]$/);

  maintainer.comment(issue, '/agent skip');
  await run();
  expect([listSubjects('refs/heads/agent/*--*'), project.statusOf(issue)]).toEqual([[], undefined]);
  expect(listSubjects('refs/agent/1-1/')).toEqual(expect.arrayContaining(subjects));

  const getNextStep = async () => (await run({ inputs: { 'dry-run': 'true' } })).outputs.step;
  item.values.Status = 'Todo';
  expect(await getNextStep()).toBe('rest');
  item.movedAt = new Date().toISOString();
  expect(await getNextStep()).toBe('start');
});
