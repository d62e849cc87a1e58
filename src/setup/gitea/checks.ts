import picomatch from 'picomatch';
import * as z from 'zod';
import type { Config } from '../../domain/config.js';
import { ignoreAccessError, ignoreClientErrors } from '../../forge/client-error.js';
import { type Connection, STATE_BRANCH } from '../../forge/forge.js';
import { encodePath } from '../../forge/gitea/api.js';
import { createGiteaContext, type GiteaContext, isPublicRepository } from '../../forge/gitea/context.js';
import { type GiteaEndpoint, TOKEN_FIX } from '../../forge/gitea/endpoint.js';
import { listTeamMembers, listWriterTeams } from '../../forge/gitea/permissions.js';
import { AGENT_JOB_NAME } from '../../forge/gitea/pull-requests/checks.js';
import { readFile } from '../../forge/gitea/repository.js';
import {
  ActionWorkflowRunsResponse,
  Branch,
  BranchProtection,
  ContentsResponse,
  User,
} from '../../forge/gitea/schemas.js';
import { findAgentStep, parseWorkflow, type Workflow } from '../../forge/github/workflows/parse.js';
import { createFailedCheck, createPassedCheck, createWarningCheck, type SetupCheck } from '../check-result.js';
import { checkSupportedSettings, runNamedChecks, SAMPLE_BRANCHES } from '../self-hosted-checks.js';
import { WORKFLOW_DIRECTORIES, WORKFLOW_FILE } from './templates.js';

const JOB_TOKEN = /^$|\.token\b|secrets\.(?:GITHUB|GITEA|FORGEJO)_TOKEN\b/i;

type CheckContext = GiteaContext & { name: string; config: Config };

export function checkGiteaSetup(
  connection: Connection,
  endpoint: GiteaEndpoint,
  config: Config,
): Promise<SetupCheck[]> {
  const checks = {
    Access: checkAccess,
    Teams: checkTeams,
    'Protected branches': checkProtectedBranches,
    Workflow: checkWorkflow,
    'CI logs': checkLogAccess,
    'Gitea settings': checkSettings,
  };
  return runNamedChecks(checks, { ...createGiteaContext(connection, endpoint), config });
}

async function checkAccess({ name, getRepository, getSelf }: CheckContext): Promise<SetupCheck> {
  const [repository, { login }] = await Promise.all([getRepository(), getSelf()]);
  if (!repository.has_issues || !repository.has_pull_requests)
    return createFailedCheck(
      name,
      'Issues or pull requests are turned off.',
      'Enable both under Settings > Repository.',
    );
  return repository.permissions.admin
    ? createPassedCheck(name, `${login} administers the repository.`)
    : createFailedCheck(name, `${login} is no administrator, and so cannot read who has write access.`, TOKEN_FIX);
}

async function checkTeams({ name, api, getSelf }: CheckContext): Promise<SetupCheck> {
  const teams = await listWriterTeams(api);
  const members = await Promise.all(teams.map((team) => listTeamMembers(api, team)));
  const hiddenNames = teams.filter((_, index) => !members[index]).map((team) => team.name);
  if (hiddenNames.length === 0) return createPassedCheck(name, 'Every user with write access can be identified.');
  return createWarningCheck(
    name,
    `The members of ${hiddenNames.join(', ')} cannot be read, so their labels and comments may be ignored.`,
    `Add ${(await getSelf()).login} to each of these teams, and give its token the scope \`read:organization\`.`,
  );
}

async function checkProtectedBranches({ name, api, config, getRepository }: CheckContext): Promise<SetupCheck> {
  const rules = await api.get('branch_protections', z.array(BranchProtection));
  // In a rule's name, only `**` matches a slash.
  const names = rules
    .map((rule) => rule.rule_name)
    .filter((pattern) => SAMPLE_BRANCHES.some((branch) => picomatch.isMatch(branch, pattern)));
  if (names.length > 0) {
    const fix = `Narrow it so that it leaves out \`agent/*\` and \`${STATE_BRANCH}\`.`;
    return createFailedCheck(name, `The rule ${names.join(', ')} covers the agent's branches.`, fix);
  }
  const base = config.base_branch ?? (await getRepository()).default_branch;
  if (config.auto_merge && !(await api.get(`branches/${encodePath(base)}`, Branch)).user_can_merge) {
    const detail = `\`auto_merge\` is on, but this account may not merge into ${base}.`;
    return createFailedCheck(name, detail, "Add the agent's account to the rule's merge allowlist.");
  }
  return createPassedCheck(name, "No rule covers the agent's branches.");
}

async function readWorkflows({ api, getRepository }: GiteaContext): Promise<Workflow[]> {
  const { default_branch: branch } = await getRepository();
  for (const directory of WORKFLOW_DIRECTORIES) {
    const entries = await api.get(`contents/${directory}`, z.array(ContentsResponse)).catch(ignoreClientErrors(404));
    if (!entries) continue;
    const workflows = entries
      .filter(({ path }) => WORKFLOW_FILE.test(path))
      .map(async ({ path }) => parseWorkflow(path, (await readFile(api, branch, path)) ?? ''));
    return (await Promise.all(workflows)).filter((workflow) => workflow !== null);
  }
  return [];
}

async function checkWorkflow(context: CheckContext): Promise<SetupCheck> {
  const { name } = context;
  const workflow = (await readWorkflows(context)).find(findAgentStep);
  if (!workflow) {
    const fix = 'Run `agent-action init` and merge its files. Ignore this if something else runs `agent-action step`.';
    return createWarningCheck(name, 'No workflow that Gitea reads on the default branch runs the agent.', fix);
  }
  const { file, jobs, on } = workflow;
  if (!(await context.getRepository()).has_actions)
    return createFailedCheck(name, 'Actions are turned off.', 'Enable them under Settings > Repository.');
  if (JOB_TOKEN.test(String(findAgentStep(workflow)?.with['github-token'] ?? ''))) {
    const fix = `${TOKEN_FIX} Store it as the secret AGENT_TOKEN, and pass that as \`github-token\`.`;
    return createFailedCheck(name, `${file} passes the job's own token, whose pushes start no CI.`, fix);
  }
  if (!jobs.some((job) => job.name === AGENT_JOB_NAME)) {
    const detail = `The agent would take the statuses of its job in ${file} for your CI.`;
    return createFailedCheck(name, detail, `Give the job \`name: ${AGENT_JOB_NAME}\`.`);
  }
  if (!on.workflow_dispatch || !on.schedule) {
    const detail = `${file} cannot continue a long task, or notice a deadline.`;
    return createWarningCheck(name, detail, 'Give it the triggers `workflow_dispatch` and `schedule`.');
  }
  return createPassedCheck(name, `${file} runs the agent.`);
}

async function checkLogAccess({ name, api, getRepository }: CheckContext): Promise<SetupCheck | SetupCheck[]> {
  const repository = await getRepository();
  if (!repository.has_actions || isPublicRepository(repository)) return [];
  if (await api.get('actions/runs', ActionWorkflowRunsResponse, { limit: 1 }).catch(ignoreAccessError))
    return createPassedCheck(name, 'The logs of Gitea Actions can be read.');
  return createWarningCheck(
    name,
    'This account may not list runs, so the agent sees that a job failed, but not its log.',
    'Give the account its access through a team with Administrator access, or use the token of the owner.',
  );
}

function checkSettings(context: CheckContext): Promise<SetupCheck> {
  const hasUser = async (login: string): Promise<boolean> =>
    (await context.api.get(`/users/${encodeURIComponent(login)}`, User).catch(ignoreClientErrors(404))) !== null;
  return checkSupportedSettings('Gitea', context, hasUser);
}
