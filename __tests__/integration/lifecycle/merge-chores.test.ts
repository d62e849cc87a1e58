import { describe, expect, test } from '@jest/globals';
import { registerDeployment } from '../../support/cleanup.js';
import { createDeployment, findAgentComments } from '../../support/deployment.js';
import { createGitLabDeployment } from '../../support/gitlab-deployment.js';
import { createDefaultModelScript } from '../../support/lifecycle-fixture.js';

describe.each([
  ['GitHub', createDeployment, 'write', (pull) => pull.requestedReviewers.includes('alice')],
  ['GitLab', createGitLabDeployment, 'developer', (pull) => pull.reviewerStates.alice === undefined],
])('on %s', (_name, createForgeDeployment, role, isReviewPending) => {
  test('the agent requests reviews, reruns a check, excuses a red base and updates its branch', async () => {
    const deployment = registerDeployment(
      await createForgeDeployment({
        files: {},
        config: { commands: { test: 'echo 1 passed in 0s' }, auto_merge: true },
        roles: { alice: role },
        settings: { requiresUpToDate: true },
        script: createDefaultModelScript(),
      }),
    );
    const { host, model, run, state } = deployment;
    const countReruns = () => host.requests.filter(({ name }) => /rerun-failed-jobs|\/retry/.test(name)).length;
    const issue = host.maintainer.openIssue({ title: 'Add a greeting', body: 'Greet people.' });
    host.maintainer.label(issue, 'agent-ready');
    await run();
    const pull = deployment.findPullRequest(issue);
    const firstHead = pull.head;
    expect(pull.requestedReviewers).toEqual(['maintainer']);

    host.maintainer.push('main', { 'other.txt': 'Other\n' });
    host.ci.setCheck(host.repo.head(), { name: 'audit', state: 'failed' });
    host.ci.setCheck(firstHead, { name: 'audit', state: 'failed' });
    host.ci.setCheck(firstHead, { name: 'flaky', workflow: 'e2e.yml', state: 'failed', rerunState: 'passed' });
    host.maintainer.comment(pull, '/agent status');
    host.as('alice').review(pull, { state: 'CHANGES_REQUESTED' });
    await run();
    expect(findAgentComments(pull, 'reply')[0].body).toContain('alice');
    expect([countReruns(), model.requests.length, state().active.rounds.ci]).toEqual([2, 1, 0]);
    expect(pull.head).not.toBe(firstHead);
    expect(host.repo.contains(pull.head, host.repo.head())).toBe(true);
    expect([state().active.handoffHead, isReviewPending(pull)]).toEqual([pull.head, true]);

    const updatedHead = pull.head;
    host.maintainer.push('main', { 'other.txt': 'Changed\n' });
    await run();
    expect(pull.head).toBe(updatedHead);
    host.as('alice').approve(pull);
    await run();
    expect([pull.state, host.repo.contains(pull.head, host.repo.head())]).toEqual(['open', true]);
    host.ci.setCheck(pull.head, { name: 'audit', state: 'passed' });
    // GitLab accepts a second approval only after the first is revoked.
    host.as('alice').unapprove?.(pull);
    host.as('alice').approve(pull);
    await run();
    expect(pull.state).toBe('merged');
  });
});
