import { describe, expect, test } from '@jest/globals';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { registerDeployment } from '../../support/cleanup.js';
import { createDeployment, createSettingsFile, findAgentComments } from '../../support/deployment.js';
import { createGitLabDeployment } from '../../support/gitlab-deployment.js';

const CONFIG = { commands: { test: 'echo 1 passed in 0s' } };
const listBodies = (comments) => comments.map(({ body }) => body);

describe.each([
  ['GitHub', createDeployment, 'triage'],
  ['GitLab', createGitLabDeployment, 'reporter'],
])('on %s', (_name, createForgeDeployment, triagerRole) => {
  test('each set-up fault is reported once, and then the task leaves one comment on its issue', async () => {
    const deployment = registerDeployment(
      await createForgeDeployment({
        files: {},
        config: { auto_merg: true },
        roles: { triager: triagerRole },
        script: [combineCalls(callWrite('greeting.txt', 'Hello\n'), callFinish('Added a greeting.'))],
      }),
    );
    const { host } = deployment;
    const [unapproved, issue] = [host.as('triager'), host.maintainer].map((user) => {
      const item = host.maintainer.openIssue({ title: 'Add a greeting', body: 'Greet people.' });
      user.label(item, 'agent-ready');
      return item;
    });
    async function runTwice() {
      await deployment.runUntilIdle();
      await deployment.run();
    }

    await runTwice();
    expect(listBodies(issue.comments)).toEqual([
      expect.stringMatching(/Fix the set-up fault.*Did you mean auto_merge/s),
    ]);

    host.maintainer.push('main', createSettingsFile(CONFIG));
    const { ANTHROPIC_API_KEY } = deployment.env;
    deployment.env.ANTHROPIC_API_KEY = '';
    await deployment.run();
    await deployment.run();
    expect(listBodies(issue.comments).slice(1)).toEqual([expect.stringContaining('ANTHROPIC_API_KEY')]);
    expect(listBodies(unapproved.comments)).toEqual([
      expect.stringMatching(/\n\nTo queue this.*without write access/s),
    ]);

    deployment.env.ANTHROPIC_API_KEY = ANTHROPIC_API_KEY;
    await deployment.run();
    const pull = deployment.findPullRequest(issue);
    host.maintainer.merge(pull);
    await deployment.runUntilIdle();
    const [progress, ...otherComments] = listBodies(issue.comments).slice(2);
    expect([otherComments, unapproved.comments.length]).toEqual([[], 1]);
    expect(progress).toContain('The pull request was merged.');
    expect(progress).not.toMatch(/@\w|\{"/);
    expect(Number(/History \((\d+) events/.exec(progress)[1])).toBeLessThanOrEqual(13);
    expect(pull.comments).toEqual(findAgentComments(pull, 'test'));
    expect(pull.comments[0].body).toMatch(/\n\n@\S+\n\nPlease test \w{7}, then merge/);
  });
});

test('`notify` adds a notice that mentions nobody, and a question is not a failure', async () => {
  const deployment = registerDeployment(
    await createDeployment({
      files: {},
      config: { ...CONFIG, notify: { start: true } },
      script: [callFinish('Not started.', { question: 'Which language?' })],
    }),
  );
  const issue = deployment.host.maintainer.openIssue({ title: 'Add a greeting', body: 'Greet people.' });
  deployment.host.maintainer.label(issue, 'agent-ready');
  await deployment.runUntilIdle();
  const [start, blocked, progress] = ['start', 'blocked', 'progress'].map(
    (name) => findAgentComments(issue, name)[0].body,
  );
  expect(start).not.toContain('@');
  expect(blocked).toMatch(/\n\n@\S+\n\nAnswer in a comment.*Which language\?/s);
  expect(progress).toContain(' paused');
  expect(progress).not.toContain('failed');
});
