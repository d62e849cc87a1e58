import { expect } from '@jest/globals';
import { startModel } from '../fakes/model/server.js';
import { registerCleanup } from './cleanup.js';
import { runCli } from './cli.js';
import { createLifecycleFixture } from './lifecycle-fixture.js';
import { createRepo, createTempDirectory, runGit, writeFiles } from './scratch.js';
import { expectState } from './security-fixture.js';

const REQUEST = 'Change the project as the team agreed.';

/** A repository whose settings are `config`, with the sandbox on. */
export function createProjectFiles(files, config, branch) {
  const settings = {
    '.github/agent.yml': JSON.stringify(config),
    '.github/workflows/agent.yml': 'on: workflow_dispatch\n',
  };
  return createRepo({ ...settings, ...files }, branch);
}

/** A deployment whose default branch is the branch that is checked out in `source`. */
export async function runThroughAction(source, options) {
  const defaultBranch = runGit(source, 'symbolic-ref', '--short', 'HEAD');
  const deployment = await createLifecycleFixture({ files: null, defaultBranch, ...options });
  deployment.github.repo.git('fetch', '--quiet', source, `HEAD:refs/heads/${defaultBranch}`);
  return deployment;
}

/** Each runs one task until its gates pass, and returns the git directory and the head commit. */
export const DRIVERS = {
  async 'the action'(source, script, request = REQUEST) {
    const deployment = await runThroughAction(source, { script });
    const issue = deployment.file('Change the project', request);
    await deployment.runUntilIdle();
    expectState(deployment, 'awaiting-human');
    const { gateReport: evidence } = deployment.state().active.work;
    return {
      dir: deployment.github.repo.dir,
      head: deployment.findPullRequest(issue).head,
      evidence,
      model: deployment.model,
    };
  },

  async run(source, script, request = REQUEST) {
    const readRepositoryState = () =>
      ['status --porcelain', 'config --local --list', 'worktree list', 'rev-list --count HEAD'].map((command) =>
        runGit(source, ...command.split(' ')),
      );
    const before = readRepositoryState();
    const { json, stdout, stderr, model } = await runThroughCli(source, script, request);
    expect(json?.status === 'passed' ? 'passed' : stdout + stderr).toBe('passed');
    expect(readRepositoryState()).toEqual(before);
    return { dir: source, head: json.branch, evidence: json.evidence, model };
  },
};

export async function runThroughCli(source, script, request = REQUEST) {
  const model = registerCleanup(await startModel(script));
  const cwd = createTempDirectory();
  writeFiles(cwd, { 'request.md': request });
  return {
    ...(await runCli(['run', 'request.md', '--repo', source, '--json'], { cwd, env: model.env.anthropic })),
    model,
  };
}
