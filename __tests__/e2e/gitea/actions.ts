import { expect, test } from '@jest/globals';
import { isConditionTrue } from '../../support/expressions.js';
import { createForgeFactory, createForgeTask } from '../../support/forge-contract.js';
import { createJobEnv, GITEA_WORKFLOW } from '../../support/gitea/deployment.js';
import { finishCiJob, registerRunner } from '../../support/gitea/runner.js';
import { waitUntil } from '../../support/gitea/server.js';
import { describeExtended } from '../../support/gitea/suite.js';

const FILES = {
  '.gitea/workflows/agent.yml': GITEA_WORKFLOW,
  '.gitea/workflows/ci.yml': 'name: CI\non: pull_request\njobs:\n  test:\n    runs-on: ci\n    steps: [{run: make}]\n',
};
const MARKER = '<!-- agent-action:1-1:progress -->';

export function defineActionsTests(startHost) {
  describeExtended('Gitea Actions', () => {
    const openForge = createForgeFactory(startHost);

    test("the example wakes the agent for people's events only, and a job has its log and its token", async () => {
      const { host, forge, reconnect, issue, pull, readPull } = await createForgeTask(
        await openForge({ files: FILES }),
      );
      const [agentRunner, ciRunner] = ['agent-action', 'ci'].map((label) => registerRunner(host, label));
      async function listWakingEvents(action) {
        await action();
        const names = new Set();
        for (let job = agentRunner.takeJob(); job; job = agentRunner.takeJob()) {
          if (isConditionTrue(job.definition.if, { github: job.github })) names.add(job.github.event_name);
          job.finish('failure');
        }
        return [...names];
      }
      await listWakingEvents(() => {});
      const { maintainer } = host;
      for (const [description, action, expected] of [
        ['an unrelated issue', () => maintainer.openIssue({ title: 'Other', labels: ['bug'] }), []],
        ['a phase label', () => forge.updateLabels(issue, { add: ['agent:in-review'], remove: [] }), []],
        ["the agent's comment", () => forge.createComment(issue, `${MARKER}\nUse /agent retry.`), []],
        ['a pause', () => maintainer.label(issue, 'agent-paused'), ['issues']],
        ['an adoption', () => maintainer.label(pull, 'agent-ready'), ['pull_request_target']],
        ['a new description', async () => forge.updatePullRequest(await readPull(), { body: 'Closes #1.' }), []],
        ['a comment', () => maintainer.comment(pull, 'Why?'), ['issue_comment']],
        ['a review that only comments', () => maintainer.review(pull, { body: 'Hm.' }), ['pull_request_review']],
        [
          'the end of CI',
          () => finishCiJob(host, waitUntil(ciRunner.takeJob), 'failure', ['one', 'expected 2']),
          ['workflow_run'],
        ],
      ])
        expect([description, await listWakingEvents(action)]).toEqual([description, expected]);

      // The agent's own job has failed on this commit too.
      expect(host.call(null, 'GET', `/commits/${pull.head}/status`).statuses).toHaveLength(2);
      const { checks } = await readPull();
      expect(checks).toMatchObject([{ name: 'CI / test (pull_request)', state: 'failed' }]);
      const readLog = (reader) => reader.downloadCheckLog(checks[0]);
      expect(await readLog(forge)).toBe('one\nexpected 2\n');
      // Only an owner can find the log of a private repository.
      host.call('maintainer', 'PATCH', '', { private: true });
      const ownerForge = await reconnect({ GITEA_TOKEN: host.server.createToken('maintainer').token });
      expect([await readLog(forge), await readLog(ownerForge)]).toEqual([checks[0].output, 'one\nexpected 2\n']);

      maintainer.comment(issue, 'Go on.');
      const { github } = agentRunner.takeJob();
      const jobEnv = { ...createJobEnv(host, github), AGENT_ACTION_MODE: 'step' };
      await expect(
        (await reconnect({ ...jobEnv, GITHUB_TOKEN: github.token })).getRepositoryInfo(),
      ).rejects.toMatchObject({
        fix: expect.stringContaining('AGENT_TOKEN'),
      });
      expect(await listWakingEvents(async () => (await reconnect(jobEnv)).dispatchNextRun())).toEqual([
        'workflow_dispatch',
      ]);
    });
  });
}
