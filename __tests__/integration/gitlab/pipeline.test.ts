import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { evaluateJobRules } from '../../fakes/gitlab/pipeline.js';
import { startGitLab } from '../../fakes/gitlab/server.js';
import { callFinish, callTool, combineCalls } from '../../fakes/model/server.js';
import { findAgentComments } from '../../support/deployment.js';
import { createGitLabDeployment } from '../../support/gitlab-deployment.js';
import { requirePrograms } from '../../support/programs.js';
import { createTempDirectory, writeFiles } from '../../support/scratch.js';
import { createShellFixture } from '../../support/shell-fixture.js';

test("users' events start a runner; the agent's events start none, but create a pipeline so the webhook stays enabled", async () => {
  const host = await startGitLab();
  const agent = host.as(host.self);
  const issue = host.outsider.openIssue({ title: 'Work' });
  const evaluateRulesAfter = (action) => {
    action();
    return evaluateJobRules(host.takeEvents().at(-1));
  };
  expect([
    evaluateRulesAfter(() => host.maintainer.label(issue, 'agent-ready')),
    evaluateRulesAfter(() => host.as('group_7_bot_1a').comment(issue, 'A review')),
    evaluateRulesAfter(() => agent.comment(issue, '<!-- agent-action:1-1:progress -->\nWorking')),
    evaluateRulesAfter(() => agent.label(issue, 'agent:blocked')),
    evaluateJobRules({ name: 'push' }),
    evaluateJobRules({ name: 'api', branch: 'agent/issue-1-work' }),
  ]).toEqual(['on_success', 'on_success', 'manual', 'manual', 'never', 'never']);
  await host.close();
});

test('an idle job makes one request, and starts neither git nor a model', async () => {
  const deployment = await createGitLabDeployment({ files: {}, script: [] });
  const { code, outputs, requests } = await deployment.run();
  await deployment.close();
  expect([code, outputs.state, requests.length]).toEqual([0, 'idle', 1]);
  expect([...requests.filter(({ write, git }) => write || git), ...deployment.model.requests]).toEqual([]);
});

test('an issue that turns confidential ends its task, and no later text is published', async () => {
  const script = () => combineCalls(callTool('write', { path: 'hello.txt', content: 'Hello\n' }), callFinish());
  const deployment = await createGitLabDeployment({ files: {}, script, config: { commands: { test: 'true' } } });
  const { host, model } = deployment;
  const issue = host.maintainer.openIssue({ title: 'Greet people', labels: ['agent-ready'] });
  await deployment.runUntilIdle();
  issue.confidential = true;
  host.maintainer.edit(issue, { title: 'Embargoed title', body: 'Embargoed body' });
  host.maintainer.comment(issue, 'Embargoed comment');
  const runs = await deployment.runUntilIdle();
  await deployment.close();
  const published = [
    host.repo.git('log', '--all', '-p'),
    host.pulls(),
    runs.map(({ stdout }) => stdout),
    model.requests,
  ];
  expect(JSON.stringify(published)).not.toMatch(/embargoed/i);
  expect(deployment.state()).toMatchObject({ active: null, finished: [{ outcome: 'confidential' }] });
  expect(findAgentComments(issue, 'progress')).toHaveLength(1);
  expect([issue.labels, findAgentComments(issue, 'progress')[0].body]).toEqual([
    [],
    expect.stringContaining('confidential'),
  ]);
});

requirePrograms('bwrap', 'socat')(
  "a job merges on approval, and caches the base's install but not the model's files",
  async () => {
    const writeToCache = callTool('bash', {
      command: 'mkdir -p "$npm_config_cache"; touch "$npm_config_cache/planted" hello.txt',
    });
    const install = 'mkdir -p "$npm_config_cache"; touch "$npm_config_cache/package"';
    const deployment = await createGitLabDeployment({
      files: {},
      script: [combineCalls(writeToCache, callFinish())],
      config: {
        sandbox: true,
        auto_merge: true,
        commands: { install, test: 'test -e hello.txt && echo 1 passed in 0s' },
      },
    });
    const { host } = deployment;
    const issue = host.maintainer.openIssue({ title: 'Greet people', labels: ['agent-ready'] });
    const [{ cacheDir }] = await deployment.runUntilIdle();
    host.maintainer.approve(deployment.findPullRequest(issue));
    await deployment.runUntilIdle();
    await deployment.close();
    expect(readdirSync(join(cacheDir, 'npm'))).toEqual(['package']);
    expect([deployment.findPullRequest(issue).state, issue.state, deployment.state().active]).toEqual([
      'merged',
      'closed',
      null,
    ]);
  },
);

requirePrograms('bwrap', 'socat')("the sandbox hides the job's directories and variables", async () => {
  // The sandbox always hides temporary directories, so `buildsDirectory` must be outside them.
  const buildsDirectory = resolve('node_modules/.cache', `builds-${process.pid}`);
  mkdirSync(buildsDirectory, { recursive: true });
  writeFiles(buildsDirectory, { 'widgets/config': 'checkout ', 'widgets.tmp/KEY': 'variable ', 'tool.txt': 'visible' });
  const env = {
    CI_PROJECT_DIR: join(buildsDirectory, 'widgets'),
    GITLAB_TOKEN: 'a',
    CI_JOB_TOKEN: 'b',
    TRIGGER_PAYLOAD: 'c',
  };
  try {
    const { run } = await createShellFixture({ env, sandbox: { read: [buildsDirectory] } });
    const { stdout } = await run(
      `cat ${buildsDirectory}/*/* ${buildsDirectory}/tool.txt; env | grep -E '^(CI_|GITLAB_|TRIGGER_)'`,
    );
    expect(stdout).toBe('visible');
  } finally {
    rmSync(buildsDirectory, { recursive: true });
  }
});

requirePrograms('socat')('a runner without namespaces fails with the setting that allows them', async () => {
  const dir = createTempDirectory();
  writeFileSync(join(dir, 'bwrap'), '#!/bin/sh\necho "bwrap: No permissions" >&2; exit 1', { mode: 0o755 });
  const setupError = await createShellFixture({
    env: { GITLAB_CI: 'true', PATH: `${dir}:${process.env.PATH}` },
  }).catch((error) => error);
  expect(setupError.fix).toContain('`privileged = true` under `[runners.docker]`');
});
