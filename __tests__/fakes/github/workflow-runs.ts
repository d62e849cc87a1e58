import { parseYamlOnce } from '../../support/parse-yaml.js';

const DEFAULT_TYPES = ['opened', 'synchronize', 'reopened'];

/** The valid workflows at `revision`, each as `{file, name, on}` with `on` as a mapping. */
export function listWorkflows({ repo }, revision) {
  return repo.listDirectory(revision, '.github/workflows').flatMap(({ name: file, oid }) => {
    const definition = parseDefinition(repo.read(oid));
    return definition ? [{ file, ...definition }] : [];
  });
}

function parseDefinition(text) {
  try {
    const { name, on } = parseYamlOnce(text);
    const isList = typeof on === 'string' || Array.isArray(on);
    return { name, on: isList ? Object.fromEntries([on].flat().map((event) => [event, null])) : { ...on } };
  } catch {
    return null;
  }
}

export function getWorkflowState({ settings }, file) {
  if (settings.manuallyDisabledWorkflows.includes(file)) return 'disabled_manually';
  return settings.disabledWorkflows.includes(file) ? 'disabled_inactivity' : 'active';
}

/**
 * Creates the queued or held runs that an event starts on a branch of the agent. A trigger with a branch, tag or path
 * filter gets none: a test reports such a run with `setCheck`.
 */
export function registerRuns(serverState, event, details, pull, held) {
  const branch = pull?.branch ?? details.ref?.replace('refs/heads/', '');
  if (!['push', 'pull_request', 'workflow_dispatch'].includes(event) || !branch?.startsWith('agent/issue-')) return;
  const commit = serverState.repo.head(branch);
  if (!commit || (pull && pull.state !== 'open')) return;
  for (const { file, name, on } of listWorkflows(serverState, commit)) {
    if (!(event in on) || getWorkflowState(serverState, file) !== 'active') continue;
    const { types = DEFAULT_TYPES, ...filters } = on[event] ?? {};
    const matches =
      event === 'workflow_dispatch'
        ? details.workflow.endsWith(`/${file}`)
        : Object.keys(filters).length === 0 && (event === 'push' || types.includes(details.action));
    if (!matches) continue;
    const run = { commit, app: 'github-actions', workflow: file, event, title: name, runs: [] };
    const hiddenQueries = serverState.settings.runRegistrationQueries;
    serverState.suites.push(
      serverState.addNode('CheckSuite', { ...run, state: held ? 'held' : 'pending', hiddenQueries }),
    );
  }
}
