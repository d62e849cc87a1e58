import { describe, expect, test } from '@jest/globals';
import { registerDeployment } from '../../support/cleanup.js';
import { runCli } from '../../support/cli.js';
import { createDeployment } from '../../support/deployment.js';
import { createGitLabDeployment } from '../../support/gitlab-deployment.js';
import { createDefaultModelScript } from '../../support/lifecycle-fixture.js';
import { createRepo, runGit } from '../../support/scratch.js';

describe.each([
  ['GitHub', createDeployment, ['GITHUB_SERVER_URL', 'GITHUB_TOKEN']],
  ['GitLab', createGitLabDeployment, ['GITLAB_HOST', 'GITLAB_TOKEN']],
])('on %s', (name, createForgeDeployment, [hostVariable, tokenVariable]) => {
  test('the report has the queue, a merge after a skip, and the cost of the open task', async () => {
    const deployment = registerDeployment(
      await createForgeDeployment({
        files: {},
        config: { commands: { test: 'true' } },
        script: createDefaultModelScript(),
      }),
    );
    const { host, run, state } = deployment;
    const [skipped] = ['Skipped', 'Open', 'Queued | last'].map((title) => {
      const issue = host.maintainer.openIssue({ title, body: 'Add a file.' });
      host.maintainer.label(issue, 'agent-ready');
      return issue;
    });
    await run();
    host.maintainer.comment(skipped, '/agent skip');
    await run();
    const cwd = createRepo({ 'README.md': '' });
    runGit(cwd, 'remote', 'add', 'origin', `${host.url}/${host.repository}.git`);
    const env = { [hostVariable]: host.url, [tokenVariable]: host.tokens.issue({ kind: 'pat', login: 'maintainer' }) };
    const runCommand = (...args) => runCli(args, { cwd, env });
    expect((await runCommand('ls', '--all')).stdout).toMatch(/Open +handed_off.*Skipped +skipped/s);

    host.maintainer.merge(deployment.findPullRequest(skipped));
    const { json } = await runCommand('report', '--json');
    const usd = state().finished[0].spend.usd + state().active.work.usage.usd;
    expect(json).toMatchObject({ tasks: 1, mergeRate: 1, spend: { usd }, queue: [{ id: 2 }, { id: 3 }] });
    expect(json.models).toMatchObject([
      { model: expect.stringContaining('anthropic:'), spend: { usd: expect.closeTo(usd, 8) } },
    ]);

    const markdown =
      name === 'GitHub'
        ? (await run({ inputs: { mode: 'report' } })).summary
        : (await runCommand('report', '--markdown')).stdout;
    expect(markdown).toMatch(
      /100% \(1 of 1\).*time to merge.*Queued \\\| last.*Skipped \| merged.*anthropic:.*xychart-beta.*\["1", "2"\]/s,
    );
  });
});
