import * as z from 'zod';
import type { Config } from '../../../domain/config.js';
import { InputError } from '../../../domain/errors.js';
import { t } from '../../../domain/fixed-text.js';
import { isClientError } from '../../client-error.js';
import { type GitHubApi, sendMutation } from '../api.js';
import { createProjectAccessError, PROJECT_ACCESS } from '../errors.js';
import { createNodesSchema } from '../pagination.js';

const PROJECT_PATH = /^\/(orgs|users)\/([\w-]+)\/projects\/(\d{1,9})(?:\/views\/(\d{1,9}))?(?:\/|$)/;

export interface ProjectAddress {
  ownerKind: 'organization' | 'user';
  login: string;
  number: number;
  /** Null selects the first view, which is the default for a Project URL. */
  view: number | null;
  /** The URL's `filterQuery` parameter, which overrides the view's filter. */
  filter: string | null;
}

export function parseProjectUrl(link: string): ProjectAddress {
  const url = new URL(link);
  const [, kind, login, number, view] = PROJECT_PATH.exec(url.pathname) ?? [];
  if (!login) {
    throw new InputError(
      t`project.url: ${link} is not a Project. Copy its address, such as ${url.origin}/orgs/ORG/projects/1/views/2.`,
    );
  }
  const ownerKind = kind === 'orgs' ? 'organization' : 'user';
  return {
    ownerKind,
    login,
    number: Number(number),
    view: view ? Number(view) : null,
    filter: url.searchParams.get('filterQuery'),
  };
}

/** Selects on the Project as `owner.project`. The query declares `$login` and `$project`. */
export function buildProjectSelection(address: ProjectAddress, selection: string): string {
  return `owner: ${address.ownerKind}(login: $login) { project: projectV2(number: $project) { ${selection}
  } }`;
}

export function createProjectSchema<T extends z.ZodType>(
  project: T,
): z.ZodObject<{ owner: z.ZodObject<{ project: T }> }> {
  return z.object({ owner: z.object({ project }) });
}

/** A `.catch` handler. GitHub reports a Project that the token cannot access as NOT_FOUND or FORBIDDEN. */
export function throwProjectAccessError(error: unknown): never {
  throw isClientError(error, 'NOT_FOUND', 'FORBIDDEN') ? createProjectAccessError() : error;
}

export const STATUS_FIELDS =
  'fields(first: 100) { nodes { ... on ProjectV2SingleSelectField { id name options { id name } } } }';
const namedNodeSchema = z.object({ id: z.string(), name: z.string() });
export const statusFieldSchema = namedNodeSchema.extend({ options: z.array(namedNodeSchema) }).partial();
const projectItemSchema = z.object({ id: z.string(), project: z.object({ id: z.string() }) });
const statusResponseSchema = createProjectSchema(
  z.object({ id: z.string(), fields: z.object({ nodes: createNodesSchema(statusFieldSchema) }) }),
).extend({
  repository: z.object({
    issue: z.object({ projectItems: z.object({ nodes: createNodesSchema(projectItemSchema) }) }).nullable(),
  }),
});

export async function setProjectStatus(
  api: GitHubApi,
  settings: Config['project'],
  issue: number,
  status: string | null,
): Promise<void> {
  if (!settings.url) return;
  const address = parseProjectUrl(settings.url);
  const query = `query ProjectStatus($owner: String!, $name: String!, $login: String!, $project: Int!, $issue: Int!) {
    ${buildProjectSelection(address, `id ${STATUS_FIELDS}`)}
    repository(owner: $owner, name: $name) { issue(number: $issue) { projectItems(first: 100) { nodes { id project { id } } } } }
  }`;
  const { owner, repository } = await api
    .graphql(query, { login: address.login, project: address.number, issue }, statusResponseSchema, {
      requiredPermission: PROJECT_ACCESS,
      // The issue may be deleted, or also belong to Projects that the token cannot read.
      isIgnorable: ({ type, path }) => path.includes('issue') && (type === 'NOT_FOUND' || type === 'FORBIDDEN'),
    })
    .catch(throwProjectAccessError);

  const item = repository.issue?.projectItems.nodes.find(({ project }) => project.id === owner.project.id);
  const field = findByName(owner.project.fields.nodes, settings.status_field);
  if (!item || !field) return;
  const input = { projectId: owner.project.id, itemId: item.id, fieldId: field.id };
  const options = { requiredPermission: PROJECT_ACCESS, isIdempotent: true };
  if (status === null) return sendMutation(api, 'clearProjectV2ItemFieldValue', input, options);
  const option = findByName(field.options ?? [], status);
  if (!option) return;
  await sendMutation(
    api,
    'updateProjectV2ItemFieldValue',
    { ...input, value: { singleSelectOptionId: option.id } },
    options,
  );
}

const NON_ALPHANUMERIC = /[^\p{L}\p{N}]/gu;

/** Falls back to a normalized match: GitHub's templates use "In Progress", "In progress" and "🏗 In progress". */
export function findByName<T extends { name?: string }>(entries: T[], searchName: string): T | undefined {
  const normalizeName = (name: string): string => name.replace(NON_ALPHANUMERIC, '').toLowerCase() || name;
  return (
    entries.find(({ name }) => name === searchName) ??
    entries.find(({ name }) => name && normalizeName(name) === normalizeName(searchName))
  );
}

const PROMOTE_MUTATION = `mutation PromoteDraft($itemId: ID!, $repositoryId: ID!) {
  converted: convertProjectV2DraftIssueItemToIssue(input: { itemId: $itemId, repositoryId: $repositoryId }) {
    item { content { ... on Issue { number } } }
  }
}`;
const promoteResponseSchema = z.object({
  converted: z.object({ item: z.object({ content: z.object({ number: z.int() }) }) }),
});

export async function promoteDraft(api: GitHubApi, itemId: string, repositoryId: string): Promise<number> {
  const { converted } = await api.graphql(PROMOTE_MUTATION, { itemId, repositoryId }, promoteResponseSchema, {
    requiredPermission: PROJECT_ACCESS,
  });
  return converted.item.content.number;
}
