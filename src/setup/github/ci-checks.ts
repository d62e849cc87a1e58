import type { Config } from '../../domain/config.js';
import { AGENT_BRANCH_PREFIX } from '../../domain/forge-entities.js';
import type { GitHubApi } from '../../forge/github/api.js';
import { listDisabledFiles } from '../../forge/github/pull-requests/read-ci.js';
import { listCiEvents, runsOnMerge } from '../../forge/github/workflows/ci-triggers.js';
import type { Workflow } from '../../forge/github/workflows/parse.js';
import { createFailedCheck, createWarningCheck, type SetupCheck } from '../check-result.js';
import type { AgentInstallation } from './workflow-checks.js';

const NAME = 'CI';
const APP_FIX = 'Pass a GitHub App as `app-id` and `app-private-key`';
const CLOUD_URL = /^https:\/\/(?:github\.com|[\w-]+\.ghe\.com)$/;

/** Whether CI starts on the agent's pull requests, and deployments on its merges. */
export async function checkCi(api: GitHubApi, config: Config, installation: AgentInstallation): Promise<SetupCheck[]> {
  const dispatchFiles = config.dispatch_workflows.map((path) => path.split('/').at(-1) ?? path);
  const errors = dispatchFiles
    .filter((name) => !installation.workflows.some(({ file, on }) => file === name && on.workflow_dispatch))
    .map((name) =>
      createFailedCheck(
        NAME,
        `\`dispatch_workflows\` names ${name}, which is not a workflow with a \`workflow_dispatch\` trigger.`,
        'Add the trigger, or correct the name.',
      ),
    );
  if (!installation.usesWorkflowToken) return errors;

  const disabledFiles = await listDisabledFiles(api);
  const enabledWorkflows = installation.workflows.filter(
    (workflow) => workflow !== installation.agent && !disabledFiles.includes(workflow.file),
  );
  const change = { branch: `${AGENT_BRANCH_PREFIX}1-task`, baseBranch: installation.defaultBranch.name, paths: null };
  const ciWorkflows = enabledWorkflows.filter(
    (workflow) => !dispatchFiles.includes(workflow.file) && listCiEvents(workflow, change).length > 0,
  );
  const heldWorkflows = ciWorkflows.filter(
    (workflow) =>
      CLOUD_URL.test(api.endpoint.serverUrl) &&
      listCiEvents(workflow, change).includes('pull_request') &&
      (workflow.on.pull_request?.types?.includes('synchronize') ?? true),
  );
  const suppressed = config.auto_merge ? enabledWorkflows.filter((workflow) => runsOnMerge(workflow, change)) : [];
  return [
    ...errors,
    ...createWorkflowWarnings(
      heldWorkflows,
      "GitHub holds these for approval on the agent's pull requests",
      `${APP_FIX}, or approve each run.`,
    ),
    ...createWorkflowWarnings(
      ciWorkflows.filter((workflow) => !heldWorkflows.includes(workflow)),
      "The agent's pushes do not start these",
      `${APP_FIX}, or list them under \`dispatch_workflows\`, which runs the model's code with their secrets.`,
    ),
    ...createWorkflowWarnings(
      suppressed,
      'An auto-merge does not start these, nor any deployment in them',
      `${APP_FIX}, or merge by hand.`,
    ),
  ];
}

function createWorkflowWarnings(workflows: Workflow[], effect: string, fix: string): SetupCheck[] {
  const files = workflows.map(({ file }) => file).join(', ');
  return files ? [createWarningCheck(NAME, `${effect}, because the agent uses GITHUB_TOKEN: ${files}.`, fix)] : [];
}
