import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { startGitHub } from '../fakes/github/server.js';
import { startModel } from '../fakes/model/server.js';
import { EXAMPLE_PERMISSIONS, EXAMPLE_SCHEDULE, EXAMPLE_WORKFLOW, startAction, startsRunner } from './runner.js';

const MAX_CONSECUTIVE_RUNS = 25;

export function canSandbox() {
  const probe = ['--ro-bind', '/', '/', '--unshare-all', '--proc', '/proc', 'socat', '-V'];
  return spawnSync('bwrap', probe).status === 0;
}

/** The settings file of a deployment. The sandbox is off unless `config` enables it. */
export const createSettingsFile = (config) => ({ '.github/agent.yml': stringify({ sandbox: 'off', ...config }) });

/**
 * A repository on the fake GitHub with the example workflows installed, and a scripted model.
 * `config` becomes the settings file. Runs use the source, or the bundle if `bundled`. Other options go to `startGitHub`.
 */
export async function createDeployment({
  files,
  script,
  acceptanceScript,
  config,
  provider,
  env,
  bundled,
  ...options
}) {
  const github = await startGitHub({
    ...(!options.token && { permissions: EXAMPLE_PERMISSIONS }),
    ...options,
    files: files && {
      '.github/workflows/agent.yml': EXAMPLE_WORKFLOW,
      '.github/workflows/agent-schedule.yml': EXAMPLE_SCHEDULE,
      '.github/workflows/reviewer.yml': readFileSync('workflows-examples/reviewer.yml', 'utf8'),
      ...createSettingsFile(config),
      ...files,
    },
  });
  const runner = {
    startsRunner,
    start: (event, extraEnv, inputs) => startAction({ env: { ...github.envFor(event), ...extraEnv }, inputs, bundled }),
    takeReviewRequests: (events) =>
      events.filter(({ payload }) => payload.workflow?.endsWith('reviewer.yml')).map(({ payload }) => payload.inputs),
    /** Like the example reviewer, posts a review and then dispatches the agent. */
    review(pull, sha, text) {
      const workflow = github.as('github-actions[bot]');
      workflow.review(pull, { body: `${text}\n\nReviewed commit: ${sha} <!-- reviewer.yml -->`, commit: sha });
      workflow.runWorkflow('agent.yml');
    },
  };
  return Object.assign(await createForgeDeployment(github, runner, { script, acceptanceScript, provider, env }), {
    github,
  });
}

/** The forge-independent part of a deployment. `host` is the fake forge, and `runner` simulates its CI and reviewer. */
export async function createForgeDeployment(
  host,
  runner,
  { script, acceptanceScript, provider = 'anthropic', env = {} },
) {
  const model = await startModel(script, acceptanceScript);

  const deployment = {
    host,
    model,
    env: { ...model.env[provider], ...env },
    runs: [],
    /** Pending review requests: `{pr, sha}`. */
    reviewRequests: [],
    /** The run in progress, for a test to signal. */
    current: null,

    /** One run, triggered by `event` or else by the schedule. */
    async run({ event, inputs } = {}) {
      if (!event) host.tickSchedule();
      const trigger = event ?? host.events.pop();
      const firstRequestIndex = host.requests.length;
      deployment.current = runner.start(trigger, deployment.env, inputs);
      const result = await deployment.current.done;
      deployment.runs.push({ ...result, event: trigger, requests: host.requests.slice(firstRequestIndex) });
      return deployment.runs.at(-1);
    },

    /** Runs until the event queue is empty. Like a concurrency group, it drops all but the newest pending event. */
    async runUntilIdle() {
      const runs = [];
      while (runs.length < MAX_CONSECUTIVE_RUNS) {
        const events = host.takeEvents();
        deployment.reviewRequests.push(...runner.takeReviewRequests(events));
        const event = events.findLast(runner.startsRunner);
        if (!event) return runs;
        runs.push(await deployment.run({ event }));
      }
      throw new Error(`Exceeded MAX_CONSECUTIVE_RUNS (${MAX_CONSECUTIVE_RUNS}). Last stdout:\n${runs.at(-1).stdout}`);
    },

    /** Posts `text` as the review for the latest request. */
    review(text) {
      const { pr, sha } = deployment.reviewRequests.splice(0).at(-1);
      runner.review({ on: 'pull', number: Number(pr) }, sha, text);
    },

    findPullRequest: (issue) =>
      host.pulls().findLast(({ branch }) => branch.startsWith(`agent/issue-${issue.number}-`)),
    state: () => JSON.parse(host.repo.read('agent-state', 'state.json')),
    close: () => Promise.all([host.close(), model.close()]),
  };
  return deployment;
}

/** The agent's comments whose key has `name`, such as `progress`, `blocked`, `test` or `reply`. */
export function findAgentComments(item, name) {
  const marker = new RegExp(`^<!-- agent-action:\\d+-\\d+:${name}[: ]`);
  return item.comments.filter(({ body }) => marker.test(body));
}
