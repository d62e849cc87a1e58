import { stringify } from 'yaml';
import { configSchema } from '../../src/domain/config.js';
import { planGates } from '../../src/gates/discovery/discover.js';
import { createRepositoryFiles } from '../../src/gates/discovery/repository.js';
import { selectGatesForChange } from '../../src/gates/discovery/selection/select.js';

export const createManifest = (scripts, rest = {}) => JSON.stringify({ scripts, ...rest });

/** A pull request workflow. A job is a list of steps or a job definition, and a step is a command or a definition. */
export function createWorkflow(jobs, rest = {}) {
  const toJob = (job) => {
    const { steps, ...settings } = Array.isArray(job) ? { steps: job } : job;
    return {
      'runs-on': 'ubuntu-latest',
      ...settings,
      steps: steps?.map((run) => (typeof run === 'string' ? { run } : run)),
    };
  };
  const entries = Object.entries(jobs).map(([name, job]) => [name, toJob(job)]);
  return { '.github/workflows/ci.yml': stringify({ on: 'pull_request', jobs: Object.fromEntries(entries), ...rest }) };
}

/** Plans the gates of `files` in memory. */
export function createPlan(files, config = {}) {
  const repository = createRepositoryFiles(Object.keys(files).sort(), (path) => files[path]);
  return planGates(repository, { config: configSchema.parse(config) });
}

export const selectForPaths = (plan, paths, isProseOnly = false) => selectGatesForChange(plan, { paths, isProseOnly });

/** `kind: directory$ command`, where `?` marks a gate that the harness chose. Omits the coverage gate. */
export const describeGates = (gates) =>
  gates
    .filter(({ name }) => name !== 'coverage')
    .map(
      ({ name, isRequired, directory, command }) =>
        `${name}${isRequired ? '' : '?'}: ${directory === '.' ? '' : `${directory}$ `}${command}`,
    );
