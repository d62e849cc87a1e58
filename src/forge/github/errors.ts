import * as z from 'zod';
import { getErrorMessage, SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { ClientError } from '../client-error.js';
import { RateLimitError, ServiceUnavailableError } from '../retry.js';

const RATE_LIMIT = /rate limit|submitted too quickly|abuse detection/i;
const NO_PERMISSION = /not accessible by|required scopes|must have (?:admin|push|write)|correct permissions/i;
const SERVER_ERROR = /something went wrong|timeout|timed out/i;
const TRANSIENT_TYPES = ['INTERNAL', 'SERVICE_UNAVAILABLE', 'RESOURCE_LIMITS_EXCEEDED'];
const DEFAULT_RETRY_AFTER_MS = 60_000;

const headersSchema = z.record(z.string(), z.unknown()).default({});
const httpFailureSchema = z.object({ status: z.number(), response: z.object({ headers: headersSchema }).optional() });
const graphqlErrorSchema = z.object({
  type: z.string().optional(),
  message: z.string(),
  path: z.array(z.union([z.string(), z.number()])).default([]),
});
/** GraphQL reports errors in an HTTP 200 response, possibly with partial data. */
export const graphqlFailureSchema = z.object({
  errors: z.array(graphqlErrorSchema),
  data: z.unknown().optional(),
  headers: headersSchema,
});
export type GraphqlError = z.output<typeof graphqlErrorSchema>;

/** Maps an Octokit error to a domain error. The result does not reference the request, so it cannot leak the token. */
export function classifyGitHubError(error: unknown, requiredPermission: string): Error {
  const graphql = graphqlFailureSchema.safeParse(error);
  if (graphql.success) return classifyGraphqlErrors(graphql.data.errors, graphql.data.headers, requiredPermission);

  const message = `GitHub: ${getErrorMessage(error).slice(0, 1_000)}`;
  const { status, response } = httpFailureSchema.safeParse(error).data ?? {};
  if (!status || !response || status >= 500 || status === 408) return new ServiceUnavailableError(message);
  if (status === 429 || (status === 403 && RATE_LIMIT.test(message))) return createRateLimitError(response.headers);
  if (status === 401) {
    return new SetupError(t`GitHub does not accept the token.`, t`It is mistyped, expired or revoked. Replace it.`);
  }
  return status === 403 && NO_PERMISSION.test(message)
    ? createPermissionError(requiredPermission)
    : new ClientError(message, status);
}

function classifyGraphqlErrors(
  errors: GraphqlError[],
  headers: Record<string, unknown>,
  requiredPermission: string,
): Error {
  const message = `GitHub: ${[...new Set(errors.map((error) => error.message))].join(' ').slice(0, 1_000)}`;
  const code = errors.find((error) => error.type)?.type ?? 'INVALID';
  if (code.startsWith('RATE_LIMIT') || RATE_LIMIT.test(message)) return createRateLimitError(headers);
  const permissionError = errors.find((error) => NO_PERMISSION.test(error.message));
  if (permissionError) return createPermissionError(getRequiredPermission(permissionError) ?? requiredPermission);
  const isTransient = TRANSIENT_TYPES.includes(code) || (code === 'INVALID' && SERVER_ERROR.test(message));
  return isTransient ? new ServiceUnavailableError(message) : new ClientError(message, code);
}

/** Maps a field in an error's `path` to its permission, since one query can require several. */
const PERMISSION_BY_FIELD: Record<string, string> = {
  issue: 'issues: write',
  issues: 'issues: write',
  recentIssues: 'issues: write',
  recentPulls: 'pull-requests: write',
  pullRequest: 'pull-requests: write',
  pullRequests: 'pull-requests: write',
  checkSuites: 'checks: read',
  status: 'statuses: read',
  workflowRun: 'actions: write',
};

export function getRequiredPermission({ path }: GraphqlError): string | undefined {
  return path.map((field) => PERMISSION_BY_FIELD[field]).findLast(Boolean);
}

export const PROJECT_ACCESS = 'Projects';

function createPermissionError(requiredPermission: string): SetupError {
  if (requiredPermission === PROJECT_ACCESS) return createProjectAccessError();
  return new SetupError(
    t`The token lacks the permission \`${requiredPermission}\`.`,
    t`Grant it under \`permissions:\` in the workflow, or in the settings of the App or token.`,
  );
}

export function createProjectAccessError(): SetupError {
  return new SetupError(
    t`The Project does not exist, or the token cannot use it.`,
    t`Check \`project.url\`. The workflow's own token cannot reach Projects: use a GitHub App with the organisation permission Projects, or set AGENT_PROJECT_TOKEN to a classic token with the \`project\` and \`repo\` scopes.`,
  );
}

function createRateLimitError(headers: Record<string, unknown>): RateLimitError {
  let retryAfterMs = DEFAULT_RETRY_AFTER_MS;
  if (headers['x-ratelimit-remaining'] === '0')
    retryAfterMs = Number(headers['x-ratelimit-reset']) * 1_000 - Date.now() + 1_000;
  if (headers['retry-after'] !== undefined) retryAfterMs = Number(headers['retry-after']) * 1_000;
  retryAfterMs = Number.isFinite(retryAfterMs) ? Math.max(0, retryAfterMs) : DEFAULT_RETRY_AFTER_MS;
  return new RateLimitError(
    t`GitHub's rate limit is exceeded. It resets in ${Math.ceil(retryAfterMs / 60_000)} min.`,
    retryAfterMs,
  );
}

/** GitHub's error message if the repository does not allow Actions to create pull requests. */
export const PULLS_FORBIDDEN = /not permitted to create/i;

/** GitHub's whole error message when a rule or a conflicting ref name rejects a ref update. */
export const REF_UPDATE_FAILED = /reference update failed/i;

export function explainRefUpdateFailure(ref: string): SetupError {
  const branch = ref.replace('refs/heads/', '');
  return new SetupError(
    t`GitHub rejects the update of ${branch} with "Reference update failed". The usual cause is a branch protection rule or a ruleset.`,
    t`Exclude \`${branch}\` from the rule, or let the GitHub App of the agent bypass it. If a branch name starts with \`${branch}/\`, rename that branch.`,
  );
}

/**
 * Whether the error is on an optional field. Access to the base branch's rules depends on the plan and the token, and
 * GitHub enforces them on merge. The file of an organization's required workflow is in another repository.
 */
export function isOptionalFieldError({ path }: GraphqlError): boolean {
  return path.slice(0, -1).includes('baseRef') || (path.includes('workflowRun') && path.includes('file'));
}
