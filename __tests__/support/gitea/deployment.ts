import { readFileSync } from 'node:fs';
import { createForgeDeployment, createSettingsFile } from '../deployment.js';
import { isConditionTrue } from '../expressions.js';
import { startAction } from '../runner.js';
import { startGiteaHost } from './host.js';
import { registerRunner } from './runner.js';
import { REVIEW_BOT, startGiteaServer } from './server.js';

export const GITEA_WORKFLOW = readFileSync('workflows-examples/gitea.yml', 'utf8');

/** The variables that Gitea's runner gives a job, with the access token in place of the job's own. */
export function createJobEnv(host, github = {}) {
  return {
    PATH: process.env.PATH,
    GITEA_ACTIONS: 'true',
    GITHUB_SERVER_URL: host.url,
    GITHUB_REPOSITORY: host.repository,
    GITHUB_RUN_ID: github.run_id,
    GITHUB_RUN_NUMBER: github.run_number ?? '1',
    GITHUB_TOKEN: host.env.GITEA_TOKEN,
  };
}

/**
 * Like `createDeployment`, on a real Gitea with the example workflow. Without `server`, it starts one and closes it
 * with the deployment. Other options go to `startGiteaHost`.
 */
export async function createGiteaDeployment({ server, files, script, config, env, bundled, ...options }) {
  const ownServer = server ? null : await startGiteaServer();
  const host = await startGiteaHost(server ?? ownServer, {
    ...options,
    files: { '.gitea/workflows/agent.yml': GITEA_WORKFLOW, ...createSettingsFile(config), ...files },
  });
  const agentRunner = registerRunner(host, 'agent-action');
  const closeProxy = host.close;
  Object.assign(host, {
    events: [],
    // The server's own schedule is too slow to wait for.
    tickSchedule: () => host.events.push({ name: 'schedule', startsRunner: true }),
    /** The events for which Gitea has created a job. Each job ends at once, and the deployment runs the last one. */
    takeEvents() {
      for (let job = agentRunner.takeJob(); job; job = agentRunner.takeJob()) {
        const { github } = job;
        const startsRunner = isConditionTrue(job.definition.if, { github });
        job.finish(startsRunner ? 'success' : 'skipped');
        host.events.push({ name: github.event_name, payload: github.event, github, startsRunner });
      }
      return host.events.splice(0);
    },
    async close() {
      await closeProxy();
      await ownServer?.close();
    },
  });

  const runner = {
    startsRunner: (event) => event.startsRunner,
    start: (event, extraEnv, inputs) =>
      startAction({ env: { ...createJobEnv(host, event.github), ...extraEnv }, inputs, bundled }),
    takeReviewRequests: () =>
      host
        .pulls()
        .filter((pull) => pull.reviews.findLast(({ user }) => user?.login === REVIEW_BOT)?.state === 'REQUEST_REVIEW')
        .map((pull) => ({ pr: pull.number, sha: pull.head })),
    review: (pull, sha, text) => host.as(REVIEW_BOT).review(pull, { body: `${text}\n\nReviewed commit: ${sha}` }),
  };
  return createForgeDeployment(host, runner, { script, env });
}
