import * as z from 'zod';
import { CONFIG_PATH } from '../../domain/config.js';
import type { GitHubApi } from '../../forge/github/api.js';
import { buildRepositoryQuery, objectIdSchema } from '../../forge/github/schemas.js';
import {
  findAgentStep,
  parseWorkflow,
  runsOnPullRequests,
  toNamePattern,
  WORKFLOW_DIRECTORY,
  type Workflow,
} from '../../forge/github/workflows/parse.js';
import { getWorkflowState, SCHEDULE_FILE, SCHEDULE_TARGET } from '../../forge/github/workflows/schedule.js';
import { createFailedCheck, createPassedCheck, createWarningCheck, type SetupCheck } from '../check-result.js';

const NAME = 'Workflow';
const YAML_FILE = /\.ya?ml$/;
const REQUIRED_PERMISSIONS = {
  contents: 'write',
  issues: 'write',
  'pull-requests': 'write',
  actions: 'write',
  checks: 'read',
  statuses: 'read',
};
const REQUIRED_TRIGGERS = {
  workflow_dispatch: 'a run that is out of time cannot start the next',
  issues: 'a label starts nothing until the next scheduled run',
  issue_comment: 'a comment starts nothing until the next scheduled run',
};
const SETTING_INPUTS = ['model', 'project', 'reviewers', 'sandbox', 'settings'];
const WORKFLOW_TOKEN = /github\.token|secrets\.GITHUB_TOKEN/i;

const WORKFLOWS_QUERY = buildRepositoryQuery(
  'Workflows',
  '$directory: String!',
  `isPrivate defaultBranchRef { name target { oid } }
  directory: object(expression: $directory) { ... on Tree { entries { name object { ... on Blob { text } } } } }`,
);
const treeEntrySchema = z.object({ name: z.string(), object: z.object({ text: z.string().nullish() }).nullable() });
const responseSchema = z.object({
  repository: z.object({
    isPrivate: z.boolean(),
    defaultBranchRef: z.object({ name: z.string(), target: objectIdSchema }),
    directory: z.object({ entries: z.array(treeEntrySchema).default([]) }).nullable(),
  }),
});

/** How the agent is installed on the default branch. */
export interface AgentInstallation {
  defaultBranch: { name: string; head: string };
  isPrivate: boolean;
  workflows: Workflow[];
  /** The YAML files that do not parse as workflows. */
  invalidFiles: string[];
  agent: Workflow | undefined;
  /** The workflow file that agent-schedule.yml dispatches. */
  scheduleTarget: string | undefined;
  /**
   * The agent authenticates with GITHUB_TOKEN, which GitHub and many reviewers treat differently from Apps and users.
   */
  usesWorkflowToken: boolean;
}

export async function readInstallation(api: GitHubApi): Promise<AgentInstallation> {
  const variables = { directory: `HEAD:${WORKFLOW_DIRECTORY}` };
  const { repository } = await api.graphql(WORKFLOWS_QUERY, variables, responseSchema, {
    requiredPermission: 'contents: write',
  });
  const files = (repository.directory?.entries ?? []).filter(({ name }) => YAML_FILE.test(name));
  const workflows = files.flatMap(
    ({ name, object }) => parseWorkflow(`${WORKFLOW_DIRECTORY}/${name}`, object?.text ?? '') ?? [],
  );
  // A fork of the action may have any name, and then only the running workflow is known to be the agent's.
  const agent = workflows.find(findAgentStep) ?? workflows.find(({ file }) => file === api.endpoint.agentWorkflow);
  const inputs = (agent && findAgentStep(agent)?.with) ?? {};
  return {
    defaultBranch: { name: repository.defaultBranchRef.name, head: repository.defaultBranchRef.target.oid },
    isPrivate: repository.isPrivate,
    workflows,
    invalidFiles: files.map(({ name }) => name).filter((name) => !workflows.some(({ file }) => file === name)),
    agent,
    scheduleTarget: SCHEDULE_TARGET.exec(files.find(({ name }) => name === SCHEDULE_FILE)?.object?.text ?? '')?.[0],
    usesWorkflowToken: !inputs['app-id'] && WORKFLOW_TOKEN.test(String(inputs['github-token'] ?? 'github.token')),
  };
}

export async function checkWorkflow(api: GitHubApi, installation: AgentInstallation): Promise<SetupCheck[]> {
  const { agent, defaultBranch, invalidFiles } = installation;
  if (!agent) {
    const invalidNote = invalidFiles.length > 0 ? ` These are not valid workflows: ${invalidFiles.join(', ')}.` : '';
    const fix = `Run \`agent-action init\`, then commit the files and get them onto ${defaultBranch.name}.`;
    return [createFailedCheck(NAME, `No workflow on ${defaultBranch.name} runs agent-action.${invalidNote}`, fix)];
  }
  const errors = [
    ...(await checkEnabled(api, agent)),
    ...(await checkSchedule(api, agent, installation)),
    ...checkTriggers(agent),
    ...checkJobPermissions(agent, installation),
    ...checkWorkflowRunFilter(agent, installation),
    ...(api.endpoint.agentWorkflow ? [] : checkSettingInputs(agent)),
  ];
  return errors.length > 0
    ? errors
    : [createPassedCheck(NAME, `${agent.file} is on ${defaultBranch.name} and enabled.`)];
}

async function checkEnabled(api: GitHubApi, { file }: Workflow): Promise<SetupCheck[]> {
  const state = await getWorkflowState(api, file);
  if (state === 'active') return [];
  return [createFailedCheck(NAME, `${file} is switched off (${state}).`, `Enable it: gh workflow enable ${file}`)];
}

async function checkSchedule(api: GitHubApi, agent: Workflow, installation: AgentInstallation): Promise<SetupCheck[]> {
  const { workflows, isPrivate } = installation;
  const addFix = `Run \`agent-action init\`, or copy workflows-examples/${SCHEDULE_FILE}.`;
  if (agent.on.schedule) {
    if (isPrivate) return [];
    const detail = `${agent.file} has a \`schedule\` trigger, so after 60 days without activity GitHub disables it with all of its triggers.`;
    return [createWarningCheck(NAME, detail, `${addFix} Then remove \`schedule\` from ${agent.file}.`)];
  }
  const schedule = workflows.find(({ file, on }) => file === SCHEDULE_FILE && on.schedule);
  if (!schedule) {
    return [
      createWarningCheck(NAME, 'No schedule starts the agent, so nothing retries an outage or a missed event.', addFix),
    ];
  }
  const target = installation.scheduleTarget;
  if (target && target !== agent.file) {
    return [createFailedCheck(NAME, `${SCHEDULE_FILE} starts ${target}.`, `Set its AGENT_WORKFLOW to ${agent.file}.`)];
  }
  return checkEnabled(api, schedule);
}

function checkTriggers({ file, on }: Workflow): SetupCheck[] {
  return Object.entries(REQUIRED_TRIGGERS)
    .filter(([event]) => !on[event])
    .map(([event, effect]) =>
      (event === 'workflow_dispatch' ? createFailedCheck : createWarningCheck)(
        NAME,
        `${file} has no \`${event}\` trigger, so ${effect}.`,
        'Add it under `on:`, as in workflows-examples/agent.yml.',
      ),
    );
}

function checkJobPermissions(agent: Workflow, { usesWorkflowToken }: AgentInstallation): SetupCheck[] {
  const step = findAgentStep(agent);
  if (!step || !usesWorkflowToken || step.permissions === 'write-all') return [];
  const granted = z.record(z.string(), z.string()).safeParse(step.permissions).data ?? {};
  const missing = Object.entries(REQUIRED_PERMISSIONS)
    .filter(([name, level]) => granted[name] !== level && granted[name] !== 'write')
    .map((pair) => `\`${pair.join(': ')}\``);
  if (missing.length === 0) return [];
  // Without the key, the job gets the repository's default, which may be enough.
  const createCheck = step.permissions === undefined ? createWarningCheck : createFailedCheck;
  return [
    createCheck(NAME, `${agent.file} does not grant ${missing.join(', ')}.`, "Add that to the job's `permissions:`."),
  ];
}

function checkWorkflowRunFilter(agent: Workflow, { workflows }: AgentInstallation): SetupCheck[] {
  const listedNames = agent.on.workflow_run?.workflows ?? [];
  if (listedNames.some((pattern) => pattern === '*' || pattern === '**')) return [];
  const unlistedNames = workflows
    .filter(runsOnPullRequests)
    .map(toNamePattern)
    .filter((name) => !listedNames.includes(name));
  if (unlistedNames.length === 0) return [];
  const detail = `These workflows do not trigger the agent when they end, so it sees their results late: ${unlistedNames.join(', ')}.`;
  return [createWarningCheck(NAME, detail, `List them under \`on.workflow_run.workflows\` in ${agent.file}.`)];
}

function checkSettingInputs(agent: Workflow): SetupCheck[] {
  const inputNames = SETTING_INPUTS.filter((name) => findAgentStep(agent)?.with[name]);
  if (inputNames.length === 0) return [];
  const detail = `${agent.file} passes settings as inputs (${inputNames.join(', ')}), which these checks cannot see.`;
  return [createWarningCheck(NAME, detail, `Move them to ${CONFIG_PATH}, or run the workflow with \`mode: doctor\`.`)];
}
