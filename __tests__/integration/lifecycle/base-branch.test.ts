import { expect, test } from '@jest/globals';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createDeployment, findAgentComments } from '../../support/deployment.js';
import { createGitLabDeployment } from '../../support/gitlab-deployment.js';
import { createDefaultModelScript, getPhaseLabel } from '../../support/lifecycle-fixture.js';

const RELEASE = 'release/1.x';

test('a branch named agent blocks the task once, with the fix', async () => {
  const deployment = await createDeployment({ files: {}, script: [] });
  const { maintainer } = deployment.host;
  maintainer.push('agent', { a: '' });
  const issue = maintainer.openIssue({ title: 'Work', labels: ['agent-ready'] });
  const runs = await deployment.runUntilIdle();
  await deployment.close();
  expect([runs.length, getPhaseLabel(issue)]).toEqual([1, 'agent:blocked']);
  expect(findAgentComments(issue, 'blocked')[0].body).toContain('Rename or delete the branch `agent`');
});

test.each([
  ['GitHub', '/agent sync', createDeployment],
  ['GitLab', '/agent sync', createGitLabDeployment],
  ['GitHub', 'on_conflict: merge', createDeployment],
  ['GitLab', 'on_conflict: merge', createGitLabDeployment],
])('on %s, %s merges the base of a retargeted pull request', async (_, trigger, createForgeDeployment) => {
  const isCommand = trigger === '/agent sync';
  const deployment = await createForgeDeployment({
    files: { 'app.txt': 'one\n' },
    config: { commands: { test: 'true' }, ...(!isCommand && { on_conflict: 'merge' }) },
    script: createDefaultModelScript(({ system }) =>
      combineCalls(
        callWrite('app.txt', system.includes('conflicts of a git merge') ? 'both\n' : 'ours\n'),
        callFinish(),
      ),
    ),
  });
  const { maintainer, repo } = deployment.host;
  const issue = maintainer.openIssue({ title: 'Change the app', labels: ['agent-ready'] });
  await deployment.runUntilIdle();
  const pull = deployment.findPullRequest(issue);
  const { head } = pull;
  // The workflow file would be a policy violation if the diff started from the default branch.
  const releaseFiles = {
    '.github/workflows/release.yml': 'on: release\n',
    ...(!isCommand && { 'app.txt': 'theirs\n' }),
  };
  const releaseHead = maintainer.push(RELEASE, releaseFiles);
  pull.base = RELEASE;
  if (isCommand) {
    maintainer.push('main', { 'next.txt': 'Unreleased\n' });
    maintainer.comment(pull, trigger);
  }
  await deployment.run();
  await deployment.close();
  expect(repo.git('log', '-1', '--format=%P', pull.head)).toBe(`${head} ${releaseHead}`);
  expect(deployment.state().active.work).toMatchObject({ base: releaseHead, gateReport: { commit: pull.head } });
  expect(getPhaseLabel(issue)).toBe('agent:awaiting-human');
});
