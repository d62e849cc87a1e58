import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { canSandbox, findAgentComments } from '../../support/deployment.js';
import { runGit } from '../../support/scratch.js';
import { FORGES } from '../demo/scenario.js';
import { assertCondition } from './measure.js';
import { createRepository, SMALL } from './repositories.js';
import { createBasicScript, INSTANT_COMMANDS } from './scripts.js';

/**
 * Lends `use` a deployment whose default branch holds a generated repository. `askedMs` lists when the model was asked,
 * and its first answer takes `thinkMs`.
 */
export async function useDeployment({ size = SMALL, forge = 'github', config, script, thinkMs = 0, ...options }, use) {
  const { dir, target, request } = createRepository(size);
  const { createDeployment, reviewer } = FORGES[forge];
  const respond = script ?? createBasicScript(target);
  const askedMs = [];
  const deployment = await createDeployment({
    bundled: true,
    ...options,
    files: {},
    config: { sandbox: canSandbox(), commands: INSTANT_COMMANDS, reviewers: [reviewer], ...config },
    async script(asked) {
      if (askedMs.push(performance.now()) === 1) await sleep(thinkMs);
      return respond(asked);
    },
  });
  const { repo, maintainer } = deployment.host;
  const setUp = Object.fromEntries(repo.files('HEAD').map((path) => [path, repo.read('HEAD', path)]));
  cpSync(join(dir, 'objects/pack'), join(repo.dir, 'objects/pack'), { recursive: true });
  repo.commit('refs/heads/main', runGit(dir, 'rev-parse', 'HEAD'), setUp, 'Add the agent', 'maintainer');

  function fileTask() {
    const issue = maintainer.openIssue(request);
    maintainer.label(issue, 'agent-ready');
    return issue;
  }
  try {
    return await use({ ...deployment, askedMs, fileTask });
  } finally {
    await deployment.close();
  }
}

/** Runs a task from its label, through a clean review, to the hand-off. */
export async function runUntilHandoff(deployment) {
  const issue = deployment.fileTask();
  const runs = await deployment.runUntilIdle();
  deployment.review('No issues found.');
  runs.push(...(await deployment.runUntilIdle()));
  if (runs.at(-1).outputs.state === 'in-review') runs.push(await deployment.run());
  const pull = deployment.findPullRequest(issue);
  assertCondition(findAgentComments(pull, 'test').length === 1, `nobody was asked to test: ${runs.at(-1).stdout}`);
  return { pull, runs };
}

export function openIssues({ maintainer }, count, ready = 0) {
  const issues = Array.from({ length: count }, (_, index) => maintainer.openIssue({ title: `Issue ${index + 1}` }));
  for (const issue of issues.slice(0, ready)) maintainer.label(issue, 'agent-ready');
  return issues;
}
