import * as z from 'zod';
import type { LinkedItem } from '../../../domain/context-snapshot.js';
import { type Issue, isSameLogin } from '../../../domain/forge-entities.js';
import { type Forge, formatFileDiff, type ItemTarget } from '../../forge.js';
import { collectLinkedItems, type LinkSource } from '../../linked-items.js';
import type { ItemReference } from '../../references.js';
import type { GitHubApi } from '../api.js';
import { getFullName } from '../endpoint.js';
import type { GraphqlError } from '../errors.js';
import { createNodesSchema } from '../pagination.js';

const STATES = { OPEN: 'open', CLOSED: 'closed', MERGED: 'merged' } as const;

const FIELDS = 'number url title body repository { nameWithOwner isPrivate }';
const PULL = `... on PullRequest { ${FIELDS} pullState: state }`;
const ITEM = `... on Issue { ${FIELDS} issueState: state } ${PULL}`;

const stateSchema = z.enum(['OPEN', 'CLOSED', 'MERGED']).optional();
const itemSchema = z.object({
  number: z.int(),
  url: z.string(),
  title: z.string(),
  body: z.string(),
  repository: z.object({ nameWithOwner: z.string(), isPrivate: z.boolean() }),
  issueState: stateSchema,
  pullState: stateSchema,
});
type LinkedNode = z.output<typeof itemSchema>;

/** Only pull requests are selected, so a mention by an issue is an empty object. */
const crossReferenceSchema = z.object({ source: z.union([itemSchema, z.strictObject({}).transform(() => null)]) });
const repositorySchema = z.object({
  isPrivate: z.boolean(),
  issue: z.object({ timelineItems: z.object({ nodes: createNodesSchema(crossReferenceSchema) }) }).optional(),
});
const referencedItemSchema = z.object({ item: itemSchema.nullable() }).nullable();
const responseSchema = z.object({ home: repositorySchema }).catchall(referencedItemSchema);

function buildLinkedQuery(count: number): string {
  const indexes = [...Array(count).keys()];
  return `query Linked($owner: String!, $name: String!, $issue: Int!, $hasIssue: Boolean!,
    ${indexes.map((i) => `$o${i}: String!, $r${i}: String!, $n${i}: Int!`).join(', ')}) {
    home: repository(owner: $owner, name: $name) { isPrivate issue(number: $issue) @include(if: $hasIssue) {
      timelineItems(last: 50, itemTypes: [CROSS_REFERENCED_EVENT]) { nodes { ... on CrossReferencedEvent { source { ${PULL} } } } }
    } }
    ${indexes.map((i) => `r${i}: repository(owner: $o${i}, name: $r${i}) { item: issueOrPullRequest(number: $n${i}) { ${ITEM} } }`).join('\n')}
  }`;
}

export function listLinkedItems(
  api: GitHubApi,
  issue: Issue,
  on: ItemTarget['on'],
): ReturnType<Forge['listLinkedItems']> {
  const fullName = getFullName(api.endpoint);
  return collectLinkedItems(issue, {
    serverUrl: api.endpoint.serverUrl,
    repository: fullName,
    pullPrefix: '#',
    isFollowable: ({ repository, number }) =>
      repository.split('/').length === 2 && !(isSameLogin(repository, fullName) && number === issue.number),
    readItems: (references) => readItems(api, on === 'issue' ? issue.number : null, references),
  });
}

export async function resolveReferences(
  api: GitHubApi,
  references: ItemReference[],
): ReturnType<Forge['resolveReferences']> {
  return (await readItems(api, null, references)).referenced;
}

const changedFilesSchema = z.array(
  z.object({ filename: z.string(), previous_filename: z.string().optional(), patch: z.string().default('') }),
);

export async function readPullDiff(api: GitHubApi, pull: Pick<LinkedItem, 'repository' | 'number'>): Promise<string> {
  const [owner, repo] = pull.repository.split('/');
  const files = await api.rest(
    'GET /repos/{owner}/{repo}/pulls/{number}/files',
    { owner, repo, number: pull.number, per_page: 100 },
    changedFilesSchema,
    { requiredPermission: 'pull-requests: write' },
  );
  return files
    .map((file) => formatFileDiff(file.previous_filename ?? file.filename, file.filename, file.patch))
    .join('');
}

/** If `issue` is null, `referencing` is empty. */
async function readItems(
  api: GitHubApi,
  issue: number | null,
  references: ItemReference[],
): ReturnType<LinkSource['readItems']> {
  const variables: Record<string, unknown> = { issue: issue ?? 0, hasIssue: issue !== null };
  for (const [i, reference] of references.entries()) {
    const [owner, name] = reference.repository.split('/');
    Object.assign(variables, { [`o${i}`]: owner, [`r${i}`]: name, [`n${i}`]: reference.number });
  }
  const isIgnorable = ({ type }: GraphqlError): boolean => type === 'NOT_FOUND' || type === 'FORBIDDEN';
  const options = { requiredPermission: 'issues: write', isIgnorable };
  const { home: currentRepository, ...itemsByAlias } = await api.graphql(
    buildLinkedQuery(references.length),
    variables,
    responseSchema,
    options,
  );

  const toVisibleItem = (node: LinkedNode | null | undefined): LinkedItem | null =>
    node && (currentRepository.isPrivate || !node.repository.isPrivate) ? toLinkedItem(node) : null;
  return {
    referenced: references.map((_, i) => toVisibleItem(itemsByAlias[`r${i}`]?.item)),
    referencing: currentRepository.issue?.timelineItems.nodes.map(({ source }) => toVisibleItem(source)) ?? [],
  };
}

function toLinkedItem({ repository, number, url, title, body, issueState, pullState }: LinkedNode): LinkedItem {
  const kind = pullState ? 'pull' : 'issue';
  return {
    repository: repository.nameWithOwner,
    number,
    kind,
    state: STATES[pullState ?? issueState ?? 'OPEN'],
    url,
    title,
    body,
  };
}
