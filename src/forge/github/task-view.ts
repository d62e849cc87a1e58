import * as z from 'zod';
import { memoizeAsync } from '../../async/memoize.js';
import type { PullRequest } from '../../domain/forge-entities.js';
import {
  filterPullRequestsByPrefix,
  type ListedPullRequest,
  type TaskTarget,
  type TaskView,
  toPullIssue,
} from '../forge.js';
import type { GitHubApi, GitHubCallOptions } from './api.js';
import type { GraphqlError } from './errors.js';
import { ISSUE, issueNodeSchema, readIssue } from './issues/read.js';
import { createNodesSchema, createPageSchema, PAGE_INFO, type Page } from './pagination.js';
import { type ChecksAccess, createChecksAccess } from './pull-requests/checks.js';
import {
  MERGEABLE_DELAY_MS,
  PULL_REQUEST,
  pullRequestNodeSchema,
  pullRequestStateSchema,
  readPullRequest,
} from './pull-requests/read.js';
import { type CiSource, fetchTree, WORKFLOW_TREE, workflowTreeSchema } from './pull-requests/read-ci.js';
import {
  ACTOR,
  actorSchema,
  buildRepositoryQuery,
  createRepositorySchema,
  findLastLabeledEvent,
  objectIdSchema,
  pullEvents,
} from './schemas.js';
import { WORKFLOW_DIRECTORY } from './workflows/parse.js';

const NEWEST_FIRST = 'orderBy: { field: CREATED_AT, direction: DESC }';
const READ_OPTIONS = { requiredPermission: 'pull-requests: write' };

/** A task's issue or adopted pull request may be deleted. The base's rules may be unreadable, but GitHub enforces them on merge. */
function isIgnorableError({ type, path }: GraphqlError): boolean {
  return (
    (type === 'NOT_FOUND' &&
      (path.at(-1) === 'issue' || (path.at(-1) === 'pullRequest' && path[0] !== 'repository'))) ||
    (type === 'FORBIDDEN' && path.slice(0, -1).includes('baseRef'))
  );
}

const HEAD = 'number state headRefName isCrossRepository';
const HEADS = `${PAGE_INFO} nodes { ${HEAD} }`;
const pullHeadSchema = z.object({
  number: z.int(),
  state: pullRequestStateSchema,
  headRefName: z.string(),
  isCrossRepository: z.boolean(),
});
type PullRequestHead = z.output<typeof pullHeadSchema>;

/** The number of tasks in one query, which GitHub times out after 10 s. */
const BATCH_SIZE = 5;

/** Selects the task at `index` of a batch. Its variables end in `index`. */
function buildTaskSelection({ on }: TaskTarget, index: number): string {
  const ifStarted = `@include(if: $started${index})`;
  const branchPulls = `headRefName: $branch${index}, ${NEWEST_FIRST}`;
  // Only the newest pull request is fully selected. It is the agent's unless a fork uses the same branch name.
  const items =
    on === 'pull'
      ? `pullRequest(number: $number${index}) { ${PULL_REQUEST} author ${ACTOR} ${pullEvents.selection} }`
      : `issue(number: $number${index}) { ${ISSUE} }
        heads: pullRequests(${branchPulls}, first: 100) ${ifStarted} { ${HEADS} }
        pullRequests(${branchPulls}, first: 1) ${ifStarted} { nodes { ${PULL_REQUEST} } }`;
  return `task${index}: repository(owner: $owner, name: $name) {
    ${items}
    ref(qualifiedName: $ref${index}) ${ifStarted} { target { oid } }
    headTree: object(expression: $headTree${index}) ${ifStarted} { oid }
  }`;
}

function buildTaskViewQuery(targets: TaskTarget[]): string {
  const declarations = targets.map(
    ({ on }, i) =>
      `$number${i}: Int!, $ref${i}: String!, $headTree${i}: String!, $started${i}: Boolean! ${on === 'issue' ? `$branch${i}: String!` : ''}`,
  );
  return `query Observe($owner: String!, $name: String!, ${declarations.join(', ')}) {
    viewer { login }
    repository(owner: $owner, name: $name) {
      defaultBranchRef { name }
      defaultTree: object(expression: "HEAD:${WORKFLOW_DIRECTORY}") @include(if: $started0) { ${WORKFLOW_TREE} }
    }
    ${targets.map(buildTaskSelection).join('\n')}
  }`;
}

const taskNodeSchema = z.object({
  issue: issueNodeSchema.nullish(),
  pullRequest: pullRequestNodeSchema.extend({ author: actorSchema, timelineItems: pullEvents.page }).nullish(),
  ref: z.object({ target: objectIdSchema }).nullish(),
  heads: createPageSchema(pullHeadSchema).optional(),
  pullRequests: z.object({ nodes: createNodesSchema(pullRequestNodeSchema) }).optional(),
  headTree: objectIdSchema.nullish(),
});
type TaskNode = z.output<typeof taskNodeSchema>;
const taskViewSchema = createRepositorySchema({
  defaultBranchRef: z.object({ name: z.string() }).nullish(),
  defaultTree: workflowTreeSchema,
})
  .extend({ viewer: z.object({ login: z.string() }) })
  .catchall(taskNodeSchema);

const PULL_QUERY = buildRepositoryQuery('Pull', '$number: Int!', `pullRequest(number: $number) { ${PULL_REQUEST} }`);
const PULL_HEADS_QUERY = buildRepositoryQuery(
  'PullHeads',
  '$branch: String!, $after: String',
  `pullRequests(headRefName: $branch, first: 100, after: $after, ${NEWEST_FIRST}) { ${HEADS} }`,
);

/** The result of one query, with the parts that its tasks share. */
interface TaskBatch {
  nodes: TaskNode[];
  access: ChecksAccess;
  options: GitHubCallOptions;
  source: Omit<CiSource, 'branch' | 'headTreeId'>;
}

async function queryTaskBatch(api: GitHubApi, targets: TaskTarget[]): Promise<TaskBatch> {
  const variables = targets.flatMap(({ on, number, branch }, index) => {
    const ref = `refs/heads/${branch}`;
    const headTree = `${ref}:${WORKFLOW_DIRECTORY}`;
    const values = { number, ref, headTree, started: branch !== null, ...(on === 'issue' && { branch: branch ?? '' }) };
    return Object.entries(values).map(([name, value]) => [`${name}${index}`, value]);
  });
  const access = createChecksAccess();
  const isIgnorable = (error: GraphqlError): boolean => isIgnorableError(error) || access.isIgnorable(error);
  const options = { requiredPermission: 'contents: write', isIgnorable };
  const query = buildTaskViewQuery(targets);
  const { repository, viewer, ...nodes } = await api.graphql(
    query,
    Object.fromEntries(variables),
    taskViewSchema,
    options,
  );
  const source = {
    viewer: viewer.login,
    defaultBranch: repository.defaultBranchRef?.name ?? null,
    defaultTree: repository.defaultTree,
    getTree: memoizeAsync((revision: string) => fetchTree(api, revision)),
  };
  return { nodes: targets.map((_, index) => nodes[`task${index}`] ?? {}), access, options, source };
}

export async function readTaskView(api: GitHubApi, target: TaskTarget): Promise<TaskView> {
  const batch = await queryTaskBatch(api, [target]);
  return toTaskView(api, target, batch.nodes[0] ?? {}, batch, true);
}

export async function readTaskViews(api: GitHubApi, targets: TaskTarget[]): Promise<TaskView[]> {
  if (targets.length === 0) return [];
  const batchTargets = targets.slice(0, BATCH_SIZE);
  let batch = await queryTaskBatch(api, batchTargets);
  // A merge resets `mergeable` of every other pull request, and the first query starts its computation.
  const pulls = batch.nodes.map((node) => node.pullRequest ?? node.pullRequests?.nodes[0]);
  if (pulls.some((pull) => pull?.state === 'open' && pull.mergeable === 'UNKNOWN')) {
    await api.sleep(MERGEABLE_DELAY_MS);
    batch = await queryTaskBatch(api, batchTargets);
  }
  const views = batchTargets.map((target, index) => toTaskView(api, target, batch.nodes[index] ?? {}, batch, false));
  return [...(await Promise.all(views)), ...(await readTaskViews(api, targets.slice(BATCH_SIZE)))];
}

async function toTaskView(
  api: GitHubApi,
  { branch }: TaskTarget,
  node: TaskNode,
  batch: TaskBatch,
  rereadsMergeable: boolean,
): Promise<TaskView> {
  const branchHead = node.ref?.target.oid ?? null;
  const source = { ...batch.source, branch: branch ?? '', headTreeId: node.headTree?.oid ?? null };
  const readPull = (pullNode: z.output<typeof pullRequestNodeSchema>): Promise<PullRequest> =>
    readPullRequest(api, pullNode, branchHead, batch.access, source, rereadsMergeable);

  if (node.pullRequest) {
    const { id, author, timelineItems } = node.pullRequest;
    const [pull, events] = await Promise.all([readPull(node.pullRequest), pullEvents.fetchAll(api, id, timelineItems)]);
    return { issue: toPullIssue(pull, { author, labeled: findLastLabeledEvent(events) }), pull, branchHead };
  }

  async function findPullRequest(): Promise<PullRequest | null> {
    const agentPull = branch !== null && node.heads && (await findBranchPullRequest(api, branch, node.heads));
    if (!agentPull) return null;
    const { number } = agentPull;
    const responseSchema = createRepositorySchema({ pullRequest: pullRequestNodeSchema });
    return readPull(
      node.pullRequests?.nodes.find((pull) => pull.number === number) ??
        (await api.graphql(PULL_QUERY, { number }, responseSchema, batch.options)).repository.pullRequest,
    );
  }

  const [issue, pull] = await Promise.all([node.issue ? readIssue(api, node.issue) : null, findPullRequest()]);
  return { issue, pull, branchHead };
}

/** Returns the open non-fork pull request of `branch`, else its newest. */
export async function findBranchPullRequest(
  api: GitHubApi,
  branch: string,
  firstPage?: Page<PullRequestHead>,
): Promise<PullRequestHead | undefined> {
  const responseSchema = createRepositorySchema({ pullRequests: createPageSchema(pullHeadSchema) });
  const fetchPage = async (after: string | null): Promise<Page<PullRequestHead>> =>
    (await api.graphql(PULL_HEADS_QUERY, { branch, after }, responseSchema, READ_OPTIONS)).repository.pullRequests;
  for (let page = firstPage ?? (await fetchPage(null)); ; page = await fetchPage(page.pageInfo.endCursor)) {
    const pulls = page.nodes.filter((pull) => !pull.isCrossRepository);
    if (pulls.length > 0 || !page.pageInfo.hasNextPage) return pulls.find(({ state }) => state === 'open') ?? pulls[0];
  }
}

const ISSUE_PULLS_QUERY = buildRepositoryQuery(
  'IssuePulls',
  '$issue: Int!',
  `pullRequests(first: 100, ${NEWEST_FIRST}) { nodes { ${HEAD} } }
  issue(number: $issue) { timelineItems(last: 100, itemTypes: [CROSS_REFERENCED_EVENT]) {
    nodes { ... on CrossReferencedEvent { isCrossRepository source { ... on PullRequest { ${HEAD} } } } }
  } }`,
);
/** Only pull requests are selected, so a mention by an issue is an empty object. */
const crossReferenceSchema = z.object({
  isCrossRepository: z.boolean(),
  source: pullHeadSchema.nullable().catch(null),
});
const issuePullsSchema = createRepositorySchema({
  pullRequests: z.object({ nodes: createNodesSchema(pullHeadSchema) }),
  issue: z.object({ timelineItems: z.object({ nodes: createNodesSchema(crossReferenceSchema) }) }),
});

export async function listPullRequests(api: GitHubApi, prefix: string, issue: number): Promise<ListedPullRequest[]> {
  const options = {
    ...READ_OPTIONS,
    isIgnorable: ({ type, path }: GraphqlError) => type === 'FORBIDDEN' && path.at(-1) === 'source',
  };
  const { repository } = await api.graphql(ISSUE_PULLS_QUERY, { issue }, issuePullsSchema, options);
  const sameRepositoryEvents = repository.issue.timelineItems.nodes.filter((event) => !event.isCrossRepository);
  const nonForkPulls = [
    ...repository.pullRequests.nodes,
    ...sameRepositoryEvents.flatMap(({ source }) => source ?? []),
  ].filter((pull) => !pull.isCrossRepository);
  return filterPullRequestsByPrefix(
    nonForkPulls.map((pull) => ({ ...pull, branch: pull.headRefName })),
    prefix,
  );
}
