import { parseYamlOnce } from '../../support/parse-yaml.js';
import { GitHubHttpError } from './errors.js';
import { emitEvent } from './events.js';
import { toRepositoryJson } from './payloads.js';

export const CONCLUSIONS = {
  passed: 'SUCCESS',
  failed: 'FAILURE',
  cancelled: 'CANCELLED',
  skipped: 'SKIPPED',
  held: 'ACTION_REQUIRED',
  broken: 'STARTUP_FAILURE',
  pending: null,
};

export function getSuiteState({ state, runs }) {
  if (!state && runs.length > 0 && runs.every((run) => run.state === 'skipped')) return 'skipped';
  return (
    state ?? ['pending', 'failed', 'cancelled'].find((worst) => runs.some((run) => run.state === worst)) ?? 'passed'
  );
}

/**
 * Reports a job of `workflow`, or with `workflow: null` a check of the App `app`. `state` is a key of CONCLUSIONS.
 * `held` and `broken` runs have no jobs. `newRun` starts another run of the workflow instead of updating the last.
 */
export function setCheck(serverState, by, commit, check) {
  const { name, state, log, output, workflow = 'ci.yml', event = 'pull_request', newRun = false } = check;
  const app = workflow ? 'github-actions' : (check.app ?? 'checker');
  const source = { commit, app, workflow, event };
  let suite = serverState.suites.findLast((entry) => Object.keys(source).every((key) => entry[key] === source[key]));
  if (!suite || newRun) {
    suite = serverState.addNode('CheckSuite', { ...source, title: check.workflowName ?? name, runs: [] });
    serverState.suites.push(suite);
  }
  suite.state = ['held', 'broken'].includes(state) || !name ? state : undefined;
  if (!suite.state)
    suite.runs = [
      ...suite.runs.filter((run) => run.name !== name),
      serverState.addNode('CheckRun', { name, state, log, output, rerunState: check.rerunState }),
    ];

  if (!workflow || ['pending', 'held'].includes(getSuiteState(suite))) return;
  const pulls = serverState.pulls().filter((pull) => pull.state === 'open' && pull.head === commit && !pull.fork);
  const run = {
    id: suite.databaseId,
    name: suite.title,
    path: `.github/workflows/${workflow}`,
    event,
    status: 'completed',
    conclusion: CONCLUSIONS[getSuiteState(suite)].toLowerCase(),
    head_sha: commit,
    head_branch: pulls[0]?.branch ?? serverState.defaultBranch,
    head_repository: toRepositoryJson(serverState),
    pull_requests: pulls.map(({ number, branch }) => ({ number, head: { ref: branch, sha: commit } })),
  };
  emitEvent(serverState, by, 'workflow_run', { action: 'completed', workflow_run: run });
}

/** Each failed job gets a new id, and the `rerunState` that `setCheck` gave it. By default it fails again. */
export function rerunFailedJobs(serverState, runId) {
  const suite = serverState.suites.find(({ databaseId, workflow }) => workflow && databaseId === Number(runId));
  if (!suite) throw new GitHubHttpError(404, 'Not Found');
  if (getSuiteState(suite) === 'pending') throw new GitHubHttpError(403, 'This workflow is already running');
  if (!suite.runs.some(({ state }) => state === 'failed'))
    throw new GitHubHttpError(403, 'This workflow run cannot be retried');
  suite.runs = suite.runs.map((run) => {
    const { name, log, output, rerunState = 'failed' } = run;
    return run.state === 'failed' ? serverState.addNode('CheckRun', { name, log, output, state: rerunState }) : run;
  });
  return {};
}

export function setCommitStatus(serverState, commit, { name, state, output }) {
  serverState.statuses = serverState.statuses.filter((status) => status.commit !== commit || status.name !== name);
  serverState.statuses.push({ commit, name, state, output });
}

/** A dispatched run does not satisfy a required check. */
export function hasCheckPassed(serverState, commit, name) {
  const suites = serverState.suites.filter((suite) => suite.commit === commit && suite.event !== 'workflow_dispatch');
  const reports = [
    ...suites.flatMap((suite) => suite.runs),
    ...serverState.statuses.filter((status) => status.commit === commit),
  ];
  return ['passed', 'skipped'].includes(reports.findLast((report) => report.name === name)?.state);
}

export function dispatchWorkflow(serverState, by, file, { ref, inputs = {} }) {
  const path = `.github/workflows/${file}`;
  if (!serverState.repo.read('HEAD', path)) throw new GitHubHttpError(404, 'Not Found');
  const branch = ref?.replace('refs/heads/', '');
  if (!branch || !serverState.repo.head(branch)) throw new GitHubHttpError(422, `No ref found for: ${ref}`);
  const on = parseYamlOnce(serverState.repo.read(branch, path) ?? '')?.on ?? {};
  const triggers = typeof on === 'string' || Array.isArray(on) ? [on].flat() : Object.keys(on);
  if (!triggers.includes('workflow_dispatch'))
    throw new GitHubHttpError(422, "Workflow does not have 'workflow_dispatch' trigger");
  const declared = on.workflow_dispatch?.inputs ?? {};
  const unexpected = Object.keys(inputs).filter((name) => !(name in declared));
  if (unexpected.length > 0)
    throw new GitHubHttpError(422, `Unexpected inputs provided: ${JSON.stringify(unexpected)}`);
  for (const [name, input] of Object.entries(declared)) {
    if (input?.required && (inputs[name] ?? input.default) === undefined)
      throw new GitHubHttpError(422, `Required input '${name}' not provided`);
    if (name in inputs && typeof inputs[name] !== 'string')
      throw new GitHubHttpError(422, `Invalid value for input '${name}'`);
  }
  emitEvent(serverState, by, 'workflow_dispatch', { workflow: path, ref: `refs/heads/${branch}`, inputs });
}
