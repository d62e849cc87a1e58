import * as z from 'zod';
import type { Config } from '../../domain/config.js';
import { type Connection, STATE_BRANCH } from '../../forge/forge.js';
import { ALL_PAGES, createGitLabApi, parseResponse } from '../../forge/gitlab/api.js';
import { resolveGitLabToken, TOKEN_FIX } from '../../forge/gitlab/credentials.js';
import type { GitLabEndpoint } from '../../forge/gitlab/endpoint.js';
import { DEVELOPER, getAccessLevel, MAINTAINER, readCurrentUser } from '../../forge/gitlab/members.js';
import { findUser } from '../../forge/gitlab/merge-requests/write.js';
import { readProject } from '../../forge/gitlab/project.js';
import type { GitLabContext } from '../../forge/gitlab/task-view.js';
import { matchesWildcard } from '../../forge/wildcard.js';
import { createFailedCheck, createPassedCheck, createWarningCheck, type SetupCheck } from '../check-result.js';
import { checkSupportedSettings, runNamedChecks, SAMPLE_BRANCHES } from '../self-hosted-checks.js';
import { checkPipelineVariables, checkTriggerJobs } from './pipeline-checks.js';

const SECRET_VARIABLE =
  /^(?:GITLAB_TOKEN|(?:ANTHROPIC(?:_FOUNDRY)?|(?:AZURE_)?OPENAI|GEMINI)_API_KEY|AWS_BEARER_TOKEN_BEDROCK)$/;
const EXPIRY_NOTICE_MS = 14 * 24 * 60 * 60_000;

type GitLabCheckContext = GitLabContext & { name: string; config: Config };

export async function checkGitLabSetup(
  connection: Connection,
  endpoint: GitLabEndpoint,
  config: Config,
): Promise<SetupCheck[]> {
  const api = createGitLabApi(endpoint, await resolveGitLabToken(endpoint, connection), connection.sleep);
  const [project, { username: self }] = await Promise.all([readProject(api), readCurrentUser(api)]);
  const checks = {
    Token: checkToken,
    Role: checkRole,
    'Protected branches': checkProtectedBranches,
    Pipeline: checkPipeline,
    Secrets: checkSecretVariables,
    Schedule: checkSchedule,
    Webhook: checkWebhook,
    'GitLab settings': checkSettings,
  };
  return runNamedChecks(checks, { api, project, self, config });
}

async function checkToken({ name, api }: GitLabCheckContext): Promise<SetupCheck> {
  const schema = z.object({ scopes: z.array(z.string()), expires_at: z.string().nullable() });
  const { scopes, expires_at: expiry } = await parseResponse(schema, api.rest.PersonalAccessTokens.show());
  if (!scopes.includes('api')) return createFailedCheck(name, 'The token lacks the `api` scope.', TOKEN_FIX);
  return expiry && Date.parse(expiry) - Date.now() < EXPIRY_NOTICE_MS
    ? createWarningCheck(name, `The token expires on ${expiry}.`, 'Rotate it, and update GITLAB_TOKEN.')
    : createPassedCheck(name, 'The token has the `api` scope.');
}

async function checkRole({ name, api, self }: GitLabCheckContext): Promise<SetupCheck> {
  const level = await getAccessLevel(api, self);
  if (level < DEVELOPER) return createFailedCheck(name, `${self} may not push to the project.`, TOKEN_FIX);
  if (level >= MAINTAINER) return createPassedCheck(name, `${self} is a Maintainer or an Owner.`);
  return createWarningCheck(
    name,
    `${self} is a Developer, who by default can neither start a pipeline on the default branch nor merge into it.`,
    'Add the account to "Allowed to merge" for that branch, or make it a Maintainer.',
  );
}

async function checkProtectedBranches({ name, api }: GitLabCheckContext): Promise<SetupCheck> {
  const rules = await parseResponse(
    z.array(z.object({ name: z.string() })),
    api.rest.ProtectedBranches.all(api.id, ALL_PAGES),
  );
  const matchingRules = rules.filter((rule) => SAMPLE_BRANCHES.some((branch) => matchesWildcard(rule.name, branch)));
  if (matchingRules.length === 0) return createPassedCheck(name, "No rule covers the agent's branches.");
  return createFailedCheck(
    name,
    `The rule ${matchingRules.map((rule) => rule.name).join(', ')} covers the agent's branches. It may reject the agent's pushes, and it hands protected variables to pipelines that run the model's code.`,
    `Narrow it so that it leaves out \`agent/*\` and \`${STATE_BRANCH}\`.`,
  );
}

async function checkPipeline({ name, api, project, self }: GitLabCheckContext): Promise<SetupCheck | SetupCheck[]> {
  const schema = z.object({ valid: z.boolean(), errors: z.array(z.string()), merged_yaml: z.string().nullable() });
  const { valid, errors, merged_yaml: yaml } = await parseResponse(schema, api.rest.Lint.check(api.id, {}));
  const fix = 'Run `agent-action init` and merge its files into the default branch.';
  if (!valid) return createFailedCheck(name, `The pipeline is missing or invalid: ${errors.join('; ')}`, fix);
  if (yaml?.includes('agent-action step')) {
    return [
      createPassedCheck(name, 'A job runs `agent-action step`.'),
      ...checkTriggerJobs(yaml, project),
      ...checkPipelineVariables(project, await getAccessLevel(api, self)),
    ];
  }
  return createWarningCheck(
    name,
    'No job of this project runs `agent-action step`.',
    `${fix} Ignore this if another project runs it.`,
  );
}

async function checkSecretVariables({ name, api }: GitLabCheckContext): Promise<SetupCheck> {
  const schema = z.array(z.object({ key: z.string(), protected: z.boolean() }));
  const variables = await parseResponse(schema, api.rest.ProjectVariables.all(api.id, ALL_PAGES));
  const exposed = variables.filter((variable) => SECRET_VARIABLE.test(variable.key) && !variable.protected);
  if (exposed.length === 0) return createPassedCheck(name, 'No token or model key of the project is unprotected.');
  return createFailedCheck(
    name,
    `Pipelines that run the model's code can read ${exposed.map(({ key }) => key).join(', ')}.`,
    'Under Settings > CI/CD > Variables, mark each as protected.',
  );
}

async function checkSchedule({ name, api, project }: GitLabCheckContext): Promise<SetupCheck> {
  const active = api.rest.PipelineSchedules.all(api.id, { ...ALL_PAGES, scope: 'active' });
  const refs = (await parseResponse(z.array(z.object({ ref: z.string() })), active)).map(({ ref }) => ref);
  return refs.some((ref) => ref.replace(/^refs\/heads\//, '') === project.default_branch)
    ? createPassedCheck(name, 'A schedule runs on the default branch.')
    : createWarningCheck(
        name,
        'No schedule runs, so deadlines and lost events go unnoticed.',
        'Add one under Build > Pipeline schedules.',
      );
}

async function checkWebhook({ name, api }: GitLabCheckContext): Promise<SetupCheck> {
  const flag = z.boolean();
  const schema = z.object({ url: z.string(), note_events: flag, issues_events: flag, merge_requests_events: flag });
  const hooks = await parseResponse(
    z.array(schema.extend({ alert_status: z.string() })),
    api.rest.ProjectHooks.all(api.id, ALL_PAGES),
  );
  // The hook's URL contains the trigger token, so it must not be printed.
  const hook = hooks.find(({ url }) => url.includes('/trigger/pipeline'));
  if (!hook?.note_events || !hook.issues_events || !hook.merge_requests_events) {
    return createWarningCheck(
      name,
      'No webhook starts a pipeline for comments, issues and merge requests, so the agent waits for its schedule.',
      'Add one that calls a pipeline trigger; `agent-action init` prints its address.',
    );
  }
  return hook.alert_status === 'executable'
    ? createPassedCheck(name, 'A webhook triggers the agent.')
    : createWarningCheck(
        name,
        'GitLab has disabled the webhook after failures.',
        'Check its trigger token, then send it a test event.',
      );
}

function checkSettings(context: GitLabCheckContext): Promise<SetupCheck> {
  return checkSupportedSettings('GitLab', context, async (login) => (await findUser(context.api, login)) !== undefined);
}
