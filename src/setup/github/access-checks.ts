import * as z from 'zod';
import type { Config } from '../../domain/config.js';
import { SetupError } from '../../domain/errors.js';
import { isClientError } from '../../forge/client-error.js';
import type { GitHubApi } from '../../forge/github/api.js';
import {
  buildProjectSelection,
  createProjectSchema,
  findByName,
  parseProjectUrl,
  STATUS_FIELDS,
  statusFieldSchema,
  throwProjectAccessError,
} from '../../forge/github/backlog/project.js';
import { listProjectItems } from '../../forge/github/backlog/project-items.js';
import { PROJECT_ACCESS, PULLS_FORBIDDEN } from '../../forge/github/errors.js';
import { createNodesSchema } from '../../forge/github/pagination.js';
import { listCommitChecks, UNREADABLE_CHECK_ID } from '../../forge/github/pull-requests/checks.js';
import {
  createFailedCheck,
  createPassedCheck,
  createWarningCheck,
  type SetupCheck,
  toFailedCheck,
} from '../check-result.js';
import type { AgentInstallation } from './workflow-checks.js';

const REPOSITORY_ROUTE = '/repos/{owner}/{repo}';
/** Git ref names cannot contain spaces. */
const INVALID_BRANCH = 'no such branch';
const PULL_SETTING_FIX =
  'Under Settings, Actions, General, switch on "Allow GitHub Actions to create and approve pull requests".';

/**
 * No API lists a token's permissions, so this sends invalid requests, which have no effect. GitHub returns 403 if the
 * permission is missing, and 422 otherwise.
 */
export async function checkPermissions(
  api: GitHubApi,
  { agent, defaultBranch }: AgentInstallation,
): Promise<SetupCheck[]> {
  const { name: branch, head } = defaultBranch;
  const dispatchPath = `actions/workflows/${encodeURIComponent(agent?.file ?? '')}/dispatches`;
  const checks = listCommitChecks(api, head);
  const results = await Promise.allSettled([
    probePermission(api, 'contents: write', 'git/trees', { tree: [] }),
    probePermission(api, 'issues: write', 'issues', { title: '' }),
    probePermission(api, 'pull-requests: write', 'pulls', { title: 'Permission check', head: branch, base: branch }),
    agent && probePermission(api, 'actions: write', dispatchPath, { ref: INVALID_BRANCH }),
    checks,
  ]);
  const errors = results.flatMap((result) =>
    result.status === 'rejected' ? toFailedCheck('Token', result.reason) : [],
  );
  if (errors.length > 0) return errors;
  const unreadableCheck = (await checks).find(({ id }) => id === UNREADABLE_CHECK_ID);
  if (unreadableCheck)
    return [
      createWarningCheck('Token', unreadableCheck.output, 'Grant it. A fine-grained token cannot have `checks: read`.'),
    ];
  return [createPassedCheck('Token', 'The token in use may push, write issues and pull requests, and read checks.')];
}

async function probePermission(
  api: GitHubApi,
  requiredPermission: string,
  path: string,
  body: Record<string, unknown>,
): Promise<void> {
  try {
    await api.rest(`POST ${REPOSITORY_ROUTE}/${path}`, body, z.unknown(), { requiredPermission, isIdempotent: true });
  } catch (error) {
    if (!isClientError(error)) throw error;
    if (error.code === 422) return;
    if (error.code === 410) {
      throw new SetupError('Issues are disabled (HTTP 410).', 'Switch them on under Settings, General, Features.');
    }
    if (PULLS_FORBIDDEN.test(error.message)) return;
    throw new SetupError(
      `The token cannot use \`${requiredPermission}\`. ${error.message}`,
      'Give its account write access.',
    );
  }
}

export async function checkPullRequestSetting(api: GitHubApi, installation: AgentInstallation): Promise<SetupCheck[]> {
  const name = 'Pull requests';
  if (!installation.usesWorkflowToken) return [];
  const isAllowed = await canActionsCreatePulls(api, installation.defaultBranch.name);
  return [
    isAllowed === null
      ? createWarningCheck(
          name,
          'Only an administrator can see whether Actions may open pull requests.',
          PULL_SETTING_FIX,
        )
      : isAllowed
        ? createPassedCheck(name, 'Actions may open pull requests.')
        : createFailedCheck(name, 'This repository does not let GitHub Actions open pull requests.', PULL_SETTING_FIX),
  ];
}

/** Null if the token cannot read the setting. */
async function canActionsCreatePulls(api: GitHubApi, branch: string): Promise<boolean | null> {
  const settingSchema = z.object({ can_approve_pull_request_reviews: z.boolean() });
  try {
    const route = `GET ${REPOSITORY_ROUTE}/actions/permissions/workflow`;
    return (await api.rest(route, {}, settingSchema, { requiredPermission: 'administration: read' }))
      .can_approve_pull_request_reviews;
  } catch (error) {
    if (!(error instanceof SetupError || isClientError(error))) throw error;
  }
  const emptyPull = { title: 'Permission check', head: branch, base: branch };
  return api
    .rest(`POST ${REPOSITORY_ROUTE}/pulls`, emptyPull, z.unknown(), { requiredPermission: 'pull-requests: write' })
    .then(
      () => null,
      (error: unknown) => (isClientError(error) && PULLS_FORBIDDEN.test(error.message) ? false : null),
    );
}

export async function checkProject(api: GitHubApi, settings: Config['project']): Promise<SetupCheck[]> {
  const name = 'Project';
  if (!settings.url) return [];
  const address = parseProjectUrl(settings.url);
  const query = `query ProjectAccess($login: String!, $project: Int!) {
    ${buildProjectSelection(address, `viewerCanUpdate ${STATUS_FIELDS}`)}
  }`;
  const responseSchema = createProjectSchema(
    z.object({ viewerCanUpdate: z.boolean(), fields: z.object({ nodes: createNodesSchema(statusFieldSchema) }) }),
  );
  const { project } = (
    await api
      .graphql(query, { login: address.login, project: address.number }, responseSchema, {
        requiredPermission: PROJECT_ACCESS,
      })
      .catch(throwProjectAccessError)
  ).owner;
  await listProjectItems(api, settings.url, settings).next();

  if (!project.viewerCanUpdate) {
    return [
      createWarningCheck(
        name,
        'The token can read the Project but not move its cards.',
        'Give it write access to Projects.',
      ),
    ];
  }
  const options = findByName(project.fields.nodes, settings.status_field)?.options ?? [];
  const missingOptions = [settings.in_progress, settings.in_review, settings.done].filter(
    (status) => !findByName(options, status),
  );
  if (missingOptions.length === 0) return [createPassedCheck(name, 'Its view can be read and its cards moved.')];
  const detail = `The field ${settings.status_field} has no option ${missingOptions.join(', ')}, so cards are not moved there.`;
  return [createWarningCheck(name, detail, 'Add it, or name yours in `project.in_progress`, `in_review` and `done`.')];
}
