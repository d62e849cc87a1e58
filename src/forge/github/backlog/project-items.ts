import * as z from 'zod';
import type { Config } from '../../../domain/config.js';
import { InputError, SetupError } from '../../../domain/errors.js';
import { t } from '../../../domain/fixed-text.js';
import { type Candidate, hasLabel, READY_LABEL } from '../../../domain/forge-entities.js';
import { isClientError } from '../../client-error.js';
import type { GitHubApi } from '../api.js';
import { getFullName } from '../endpoint.js';
import { type GraphqlError, PROJECT_ACCESS } from '../errors.js';
import { createNodesSchema, createPageSchema, PAGE_INFO } from '../pagination.js';
import { ACTOR, actorSchema } from '../schemas.js';
import { CANDIDATE, candidateIssueSchema, isHiddenRelation, toCandidate } from './candidates.js';
import {
  buildProjectSelection,
  createProjectSchema,
  findByName,
  type ProjectAddress,
  parseProjectUrl,
  throwProjectAccessError,
} from './project.js';
import { buildSortValueQuery, getSortKeys, type SortKey, sortByViewOrder, VIEW, viewSchema } from './project-order.js';
import { applyUrlParameters } from './project-url-view.js';

/** The number of items whose content is fetched per request. */
const BATCH_SIZE = 50;

const STATUSES = `statuses: fieldValues(first: 50) {
  nodes { ... on ProjectV2ItemFieldSingleSelectValue { name updatedAt field { ... on ProjectV2FieldCommon { name } } } }
}`;
const statusSchema = z
  .object({ name: z.string().nullable(), updatedAt: z.string(), field: z.object({ name: z.string() }) })
  .partial();
const CONTENT = `{ __typename ... on DraftIssue { title creator ${ACTOR} } ... on Issue { ${CANDIDATE} } }`;
const contentSchema = z.discriminatedUnion('__typename', [
  candidateIssueSchema.extend({ __typename: z.literal('Issue') }),
  z.object({ __typename: z.literal('DraftIssue'), title: z.string(), creator: actorSchema }),
  z.object({ __typename: z.literal('PullRequest') }),
]);
/** `content` is null if the token cannot read it, and undefined until it is fetched. */
const itemSchema = z.looseObject({
  id: z.string(),
  content: contentSchema.nullish(),
  statuses: z.object({ nodes: createNodesSchema(statusSchema) }).optional(),
});
type ProjectItem = z.output<typeof itemSchema>;

const READ_OPTIONS = {
  requiredPermission: PROJECT_ACCESS,
  isIgnorable: (error: GraphqlError): boolean => {
    const isItemError = error.path[0] === 'nodes' || error.path.at(-1) === 'content';
    return isHiddenRelation(error) || (isItemError && (error.type === 'NOT_FOUND' || error.type === 'FORBIDDEN'));
  },
};

/** Yields the items of the Project view at `url`, in view order. */
export async function* listProjectItems(
  api: GitHubApi,
  url: string,
  settings: Config['project'],
): AsyncGenerator<Candidate> {
  const requireLabel = settings.require_label;
  const address = parseProjectUrl(url);
  const view = await applyUrlParameters(api, url, await readView(api, address));
  const keys = getSortKeys(view);
  // Draft items have no repository, so the `repo:` qualifier applies only with `requireLabel`.
  const eligibilityFilter = requireLabel
    ? `is:open is:issue label:${READY_LABEL} repo:${getFullName(api.endpoint)}`
    : '-is:closed -is:pr';
  // Without the label, moving a card is the way to queue its issue again.
  const selection = `content ${CONTENT} ${requireLabel ? '' : STATUSES}`;
  const pages = listItemPages(api, address, `${view.filter ?? ''} ${eligibilityFilter}`.trim(), keys, selection);

  for await (const batch of keys.length > 0 ? sortItemPages(pages, keys) : pages) {
    for (const { id, content, statuses } of await loadItemContent(api, batch, selection)) {
      if (content?.__typename === 'Issue' && (!requireLabel || hasLabel(content, READY_LABEL))) {
        const movedAt = getMoveTime(statuses, settings);
        yield { ...(await toCandidate(api, content, id)), ...(movedAt && { movedAt }) };
      } else if (content?.__typename === 'DraftIssue' && !requireLabel) {
        const { title, creator } = content;
        yield {
          on: 'issue',
          number: null,
          item: id,
          title,
          author: creator,
          labels: [],
          labeled: null,
          blockedReason: null,
        };
      }
    }
  }
}

function getMoveTime(statuses: ProjectItem['statuses'], settings: Config['project']): string | undefined {
  const values = (statuses?.nodes ?? []).map((value) => ({ name: value.field?.name, value }));
  const status = findByName(values, settings.status_field)?.value;
  const agentStatuses = [settings.in_progress, settings.in_review, settings.done].map((name) => ({ name }));
  return status?.name && !findByName(agentStatuses, status.name) ? status.updatedAt : undefined;
}

async function readView(api: GitHubApi, address: ProjectAddress): Promise<z.output<typeof viewSchema>> {
  const selection =
    address.view === null ? `views(first: 1) { nodes { ${VIEW} } }` : `view(number: ${address.view}) { ${VIEW} }`;
  // A token without repository access would get an empty list. Selecting the repository makes that an error.
  const query = `query ProjectView($owner: String!, $name: String!, $login: String!, $project: Int!) {
    repository(owner: $owner, name: $name) { id }
    ${buildProjectSelection(address, selection)}
  }`;
  const responseSchema = createProjectSchema(
    z.object({ view: viewSchema.nullish(), views: z.object({ nodes: createNodesSchema(viewSchema) }).optional() }),
  );
  const options = {
    requiredPermission: PROJECT_ACCESS,
    isIgnorable: ({ type, path }: GraphqlError) => type === 'NOT_FOUND' && path.at(-1) === 'view',
  };
  const { owner } = await api
    .graphql(query, { login: address.login, project: address.number }, responseSchema, options)
    .catch(throwProjectAccessError);
  const view = owner.project.view ?? owner.project.views?.nodes[0];
  if (!view)
    throw new InputError(t`project.url: the Project has no view ${address.view}. Copy the address of the view again.`);
  return view;
}

async function* listItemPages(
  api: GitHubApi,
  address: ProjectAddress,
  filter: string,
  keys: SortKey[],
  contentSelection: string,
): AsyncGenerator<ProjectItem[]> {
  const values = buildSortValueQuery(keys);
  const buildItemsSelection = (
    includeContent: boolean,
  ): string => `items(first: ${includeContent ? BATCH_SIZE : 100}, after: $after, query: $filter) {
    ${PAGE_INFO} nodes { id ${values.selection} ${includeContent ? contentSelection : ''} }
  }`;
  let after: string | null = null;
  do {
    // Sorting requires every item, so pages after the first fetch only the sort values.
    const query: string = `query ProjectItems($login: String!, $project: Int!, $filter: String, $after: String ${values.declarations}) {
      ${buildProjectSelection(address, buildItemsSelection(after === null || keys.length === 0))}
    }`;
    const variables: Record<string, unknown> = {
      login: address.login,
      project: address.number,
      filter,
      after,
      ...values.variables,
    };
    const { owner } = await api
      .graphql(query, variables, createProjectSchema(z.object({ items: createPageSchema(itemSchema) })), READ_OPTIONS)
      .catch(throwProjectItemsError);
    const { nodes, pageInfo } = owner.project.items;
    yield nodes;
    after = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (after !== null);
}

function throwProjectItemsError(error: unknown): never {
  if (!isClientError(error) || !error.message.includes("argument 'query'")) throwProjectAccessError(error);
  throw new SetupError(
    t`This GitHub Enterprise Server cannot apply a view's filter through its API.`,
    t`Upgrade it, or remove \`project.url\` to take ${READY_LABEL} issues oldest first.`,
  );
}

async function* sortItemPages(pages: AsyncIterable<ProjectItem[]>, keys: SortKey[]): AsyncGenerator<ProjectItem[]> {
  const items: ProjectItem[] = [];
  for await (const page of pages) items.push(...page);
  const sortedItems = sortByViewOrder(items, keys);
  while (sortedItems.length > 0) yield sortedItems.splice(0, BATCH_SIZE);
}

async function loadItemContent(api: GitHubApi, items: ProjectItem[], selection: string): Promise<ProjectItem[]> {
  const ids = items.filter((entry) => entry.content === undefined).map(({ id }) => id);
  if (ids.length === 0) return items;
  const { nodes } = await api.graphql(
    `query ProjectItemContent($ids: [ID!]!) { nodes(ids: $ids) { ... on ProjectV2Item { id ${selection} } } }`,
    { ids },
    z.object({ nodes: createNodesSchema(itemSchema) }),
    READ_OPTIONS,
  );
  return items.map((entry) => nodes.find(({ id }) => id === entry.id) ?? entry);
}
