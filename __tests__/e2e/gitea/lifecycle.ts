import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { registerDeployment } from '../../support/cleanup.js';
import { runBundledCli } from '../../support/cli.js';
import { findAgentComments } from '../../support/deployment.js';
import { createGiteaDeployment } from '../../support/gitea/deployment.js';
import { describeExtended } from '../../support/gitea/suite.js';
import { createRepo, runGit } from '../../support/scratch.js';

const script = ({ system }) =>
  system?.includes('You triage') ? { text: 'OK' } : combineCalls(callWrite('greeting.txt', 'Hello\n'), callFinish());

export function defineLifecycleTests(getServer) {
  describe('the bundle', () => {
    async function deploy() {
      const config = { commands: { test: 'true' } };
      const deployment = registerDeployment(
        await createGiteaDeployment({ server: getServer(), script, config, bundled: true }),
      );
      const { host } = deployment;
      const cwd = createRepo({ '.github/workflows/ci.yml': 'name: Tests\non: pull_request\njobs: {}\n' });
      runGit(cwd, 'remote', 'add', 'origin', `${host.url}/${host.repository}.git`);
      const env = { ...deployment.env, GITEA_HOST: host.url, GITEA_TOKEN: host.server.createToken('maintainer').token };
      const runCommand = async (...args) => (await runBundledCli([...args, '--json'], { cwd, env })).json;
      return { deployment, host, cwd, runCommand };
    }

    describeExtended('setup', () => {
      test('init writes beside the existing workflows, and doctor finds a rule that covers the agent', async () => {
        const { host, cwd, runCommand } = await deploy();
        await runCommand('init');
        const workflow = readFileSync(join(cwd, '.github/workflows/agent.yml'), 'utf8');
        expect(workflow).toMatch(/workflows: \["Tests"\].*github-token: \$\{\{ secrets.AGENT_TOKEN \}\}/s);
        expect(host.call(null, 'GET', '/labels').map(({ name }) => name)).toContain('agent-ready');

        for (const rule_name of ['*/main', 'agent/*'])
          host.call('maintainer', 'POST', '/branch_protections', { rule_name });
        const { checks } = await runCommand('doctor', '--no-gates');
        expect(
          Object.fromEntries(checks.map(({ name, status, detail }) => [name, `${status}: ${detail}`])),
        ).toMatchObject({
          Access: expect.stringMatching(/^ok/),
          Teams: expect.stringMatching(/^ok/),
          Workflow: expect.stringMatching(/^ok/),
          'Gitea settings': expect.stringMatching(/^ok/),
          'Protected branches': expect.stringMatching(/^failed: The rule agent\/\* covers/),
        });
      });
    });

    // `npm run crash -- --forge gitea` kills at every write.
    test('a task survives kills after its pull request, comment and push, and the task commands follow it', async () => {
      const { deployment, host, runCommand } = await deploy();
      const pendingKills = [/^POST pulls /, /^POST issues\/N\/comments .*:progress/, /^git push .*heads\/agent\//];
      let pushedCommit;
      host.hooks.after = ({ name, body, refs }) => {
        const index = pendingKills.findIndex((pattern) => pattern.test(`${name} ${JSON.stringify(body ?? refs)}`));
        // The first push is the empty commit that opens the pull request.
        if (index < 0 || (refs && host.pulls().length === 0)) return undefined;
        if (refs) pushedCommit = host.repo.ref(refs[0]);
        pendingKills.splice(index, 1);
        deployment.current.child.kill('SIGKILL');
        return 'drop';
      };
      const issue = host.maintainer.openIssue({ title: 'Add a greeting', labels: ['agent-ready'] });
      while ((await deployment.run()).signal);
      const [pull, ...duplicates] = host.pulls();
      expect({ pendingKills, duplicates, head: pull.head }).toEqual({
        pendingKills: [],
        duplicates: [],
        head: pushedCommit,
      });
      expect(findAgentComments(issue, 'progress')).toHaveLength(1);
      expect(await runCommand('wait', `${host.url}/${host.repository}/pulls/${pull.number}`)).toMatchObject({
        sessionStatusReason: 'handed_off',
      });
      await runCommand('send', String(issue.number), '/agent pause');
      expect(JSON.stringify([...issue.comments, ...pull.comments].map(({ body }) => body))).toContain('"/agent pause"');

      host.maintainer.merge(pull);
      await deployment.run();
      expect([issue.state, issue.labels]).toEqual(['closed', []]);
      const idleRun = await deployment.run();
      expect([idleRun.outputs.state, idleRun.requests.filter(({ write }) => write)]).toEqual(['idle', []]);
      // The repository, the account, the branches, the settings, the state, the open items and the recent comments.
      // The last shows the command, whose closed item costs one more.
      expect(idleRun.requests).toHaveLength(8);
    });
  });
}
