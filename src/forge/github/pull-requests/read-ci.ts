import * as z from 'zod';
import { SetupError } from '../../../domain/errors.js';
import type { PullRequest } from '../../../domain/forge-entities.js';
import { ignoreClientErrors } from '../../client-error.js';
import type { GitHubApi } from '../api.js';
import { defineNestedList } from '../pagination.js';
import { buildRepositoryQuery, createRepositorySchema } from '../schemas.js';
import { hasPathFilter, listCiEvents, runsOnMerge } from '../workflows/ci-triggers.js';
import { parseWorkflow, WORKFLOW_DIRECTORY, WORKFLOW_PATH, type Workflow } from '../workflows/parse.js';
import type { CheckGroup } from './checks.js';
import { type ExpectedWorkflow, listMissingWorkflows, resolveChecks } from './resolve-checks.js';

/**
 * Reads the workflows and changed paths that determine a pull request's expected CI. The task query prefetches most.
 */

const WORKFLOW_TOKEN_LOGIN = /^github-actions(?:\[bot\])?$/;

export const WORKFLOW_TREE = 'oid ... on Tree { entries { name object { ... on Blob { text } } } }';
const treeEntrySchema = z.object({ name: z.string(), object: z.object({ text: z.string().nullish() }).nullable() });
export const workflowTreeSchema = z
  .object({ oid: z.string(), entries: z.array(treeEntrySchema).default([]) })
  .nullish();
type WorkflowTree = z.output<typeof workflowTreeSchema>;

const WORKFLOW_TREE_QUERY = buildRepositoryQuery(
  'WorkflowTree',
  '$expression: String!',
  `object(expression: $expression) { ${WORKFLOW_TREE} }`,
);

export const changedFiles = defineNestedList({
  on: 'PullRequest',
  field: 'files',
  fields: 'path',
  node: z.object({ path: z.string() }),
});

/** Repository data from the query that returned the pull request. */
export interface CiSource {
  viewer: string;
  branch: string;
  defaultBranch: string | null;
  defaultTree: WorkflowTree;
  /** `fetchTree`, memoized for the pull requests of one query. */
  getTree(revision: string): Promise<WorkflowTree>;
  /** The id of the workflow directory on `branch`, if it has one. */
  headTreeId: string | null;
}

interface CiPullRequest {
  id: string;
  url: string;
  isOpen: boolean;
  head: string;
  baseBranch: string;
  requiredNames: string[];
  files: z.output<typeof changedFiles.page>;
}

export async function readCi(
  api: GitHubApi,
  source: CiSource,
  pull: CiPullRequest,
  groups: CheckGroup[],
): Promise<Pick<PullRequest, 'checks' | 'suppressedOnMerge'>> {
  const { branch } = source;
  const { baseBranch, requiredNames, url: pullUrl } = pull;
  const [baseWorkflows, headWorkflows] = pull.isOpen ? await readWorkflows(source, pull) : [[], []];
  const needsPaths = baseWorkflows !== headWorkflows || baseWorkflows.some(hasPathFilter);
  const paths =
    pull.isOpen && needsPaths ? (await changedFiles.fetchAll(api, pull.id, pull.files)).map(({ path }) => path) : [];

  // `pull_request` reads the merge commit's workflows, `pull_request_target` the base's and `push` the head's.
  const isChanged = ({ file }: Workflow): boolean => paths.includes(`${WORKFLOW_DIRECTORY}/${file}`);
  const mergedWorkflows = [
    ...baseWorkflows.filter((definition) => !isChanged(definition)),
    ...headWorkflows.filter(isChanged),
  ];
  const definitions = { pull_request: mergedWorkflows, pull_request_target: baseWorkflows, push: headWorkflows };
  const workflows = [
    ...new Map(
      [...baseWorkflows, ...headWorkflows, ...mergedWorkflows].map((definition) => [definition.file, definition]),
    ).values(),
  ];
  const candidates = workflows.flatMap((workflow): ExpectedWorkflow[] => {
    const events = Object.entries(definitions).flatMap(([event, versions]) =>
      versions
        .filter(({ file }) => file === workflow.file && file !== api.endpoint.agentWorkflow)
        .flatMap((version) => listCiEvents(version, { branch, baseBranch, paths }))
        .filter((ciEvent) => ciEvent === event),
    );
    return events.length > 0 ? [{ workflow, events }] : [];
  });

  const usesWorkflowToken = WORKFLOW_TOKEN_LOGIN.test(source.viewer);
  const disabledFiles = listMissingWorkflows(groups, candidates).length > 0 ? await listDisabledFiles(api) : [];
  const expected = candidates.filter(({ workflow }) => !disabledFiles.includes(workflow.file));
  const suppressed = mergedWorkflows.filter(
    (definition) =>
      usesWorkflowToken && !disabledFiles.includes(definition.file) && runsOnMerge(definition, { baseBranch, paths }),
  );
  return {
    checks: resolveChecks(groups, { workflows, expected, requiredNames, branch, pullUrl, usesWorkflowToken }),
    suppressedOnMerge: suppressed.map(({ file }) => file),
  };
}

/** Returns the workflows of the base and of the head: the same array instance if both tree ids are equal. */
async function readWorkflows(source: CiSource, pull: CiPullRequest): Promise<[Workflow[], Workflow[]]> {
  const isDefault = pull.baseBranch === source.defaultBranch;
  const baseTree = isDefault ? source.defaultTree : await source.getTree(`refs/heads/${pull.baseBranch}`);
  const baseWorkflows = parseWorkflowTree(baseTree);
  if (source.headTreeId === (baseTree?.oid ?? null)) return [baseWorkflows, baseWorkflows];
  return [baseWorkflows, parseWorkflowTree(await source.getTree(pull.head))];
}

export async function fetchTree(api: GitHubApi, revision: string): Promise<WorkflowTree> {
  const variables = { expression: `${revision}:${WORKFLOW_DIRECTORY}` };
  const responseSchema = createRepositorySchema({ object: workflowTreeSchema });
  return (await api.graphql(WORKFLOW_TREE_QUERY, variables, responseSchema, { requiredPermission: 'contents: write' }))
    .repository.object;
}

/** Each snapshot of a run returns the same files, and YAML is slow to parse. */
const workflowsBySource = new Map<string, Workflow | null>();

function parseWorkflowTree(tree: WorkflowTree): Workflow[] {
  return (tree?.entries ?? []).flatMap(({ name, object }) => {
    const path = `${WORKFLOW_DIRECTORY}/${name}`;
    if (!WORKFLOW_PATH.test(path)) return [];
    const text = object?.text ?? '';
    const key = `${path}\0${text}`;
    if (!workflowsBySource.has(key)) workflowsBySource.set(key, parseWorkflow(path, text));
    return workflowsBySource.get(key) ?? [];
  });
}

const disabledFilesByApi = new WeakMap<GitHubApi, string[]>();
const workflowListSchema = z.object({ workflows: z.array(z.object({ path: z.string(), state: z.string() })) });

/** Cached per `api`. A workflow counts as enabled unless it is among the first 100 and disabled. */
export async function listDisabledFiles(api: GitHubApi): Promise<string[]> {
  const cached = disabledFilesByApi.get(api);
  if (cached) return cached;
  const list = await api
    .rest('GET /repos/{owner}/{repo}/actions/workflows', { per_page: 100 }, workflowListSchema, {
      requiredPermission: 'actions: write',
    })
    .catch((error: unknown) => (error instanceof SetupError ? null : ignoreClientErrors(403, 404)(error)));
  const files = (list?.workflows ?? [])
    .filter(({ state }) => state.startsWith('disabled'))
    .map(({ path }) => path.replace(`${WORKFLOW_DIRECTORY}/`, ''));
  disabledFilesByApi.set(api, files);
  return files;
}
