import { posix } from 'node:path';
import * as z from 'zod';
import { t } from '../../../domain/fixed-text.js';
import type { Check } from '../../../domain/forge-entities.js';
import type { GitHubApi } from '../api.js';
import { type GraphqlError, getRequiredPermission } from '../errors.js';
import { createNodesSchema, defineNestedList } from '../pagination.js';
import { buildRepositoryQuery, createRepositorySchema } from '../schemas.js';

/** Each scheduled run adds a suite to the default branch's head. The commit's own CI is among the first. */
const MAX_BASE_SUITE_PAGES = 2;

const nullableText = z.string().nullable();
const runStatusSchema = z.object({
  databaseId: z.number(),
  status: z.string(),
  conclusion: nullableText,
  url: z.string(),
});

const checkRunList = defineNestedList({
  on: 'CheckSuite',
  field: 'checkRuns',
  filter: 'filterBy: { checkType: LATEST }',
  size: 50,
  fields: 'databaseId status conclusion url name title summary text',
  node: runStatusSchema.extend({ name: z.string(), title: nullableText, summary: nullableText, text: nullableText }),
});

const checkSuiteSchema = runStatusSchema.extend({
  id: z.string(),
  workflowRun: z
    .object({
      databaseId: z.number().nullish(),
      url: z.string(),
      event: z.string(),
      workflow: z.object({ name: z.string() }),
      file: z.object({ path: z.string() }).nullish(),
    })
    .nullable(),
  checkRuns: checkRunList.page,
});
type CheckSuite = z.output<typeof checkSuiteSchema>;

// Suites rather than the rollup, which leaves out dispatched runs and those held for approval.
const checkSuiteList = defineNestedList({
  on: 'Commit',
  field: 'checkSuites',
  size: 50,
  fields: `id databaseId status conclusion url ${checkRunList.selection}
    workflowRun { databaseId url event workflow { name } file { path } }`,
  node: checkSuiteSchema,
});

export const COMMIT_CHECKS = `id oid ${checkSuiteList.selection} status { contexts { context state description targetUrl } }`;
const commitStatusSchema = z.object({
  context: z.string(),
  state: z.string(),
  description: nullableText,
  targetUrl: nullableText,
});
export const commitChecksSchema = z.object({
  id: z.string(),
  oid: z.string(),
  checkSuites: checkSuiteList.page,
  status: z.object({ contexts: z.array(commitStatusSchema) }).nullable(),
});

type CommitChecks = z.output<typeof commitChecksSchema>;

export const REQUIRED_CHECKS = `refUpdateRule { requiredStatusCheckContexts }
  rules(first: 100) { nodes { parameters { ... on RequiredStatusChecksParameters { requiredStatusChecks { context } } } } } # newer: rules
`;
const ruleParametersSchema = z.object({ requiredStatusChecks: z.array(z.object({ context: z.string() })).optional() });
/** The names that classic protection and rulesets require. */
export const requiredChecksSchema = z
  .object({
    refUpdateRule: z.object({ requiredStatusCheckContexts: createNodesSchema(z.string()).nullable() }).nullable(),
    rules: z.object({ nodes: createNodesSchema(z.object({ parameters: ruleParametersSchema.nullable() })) }).nullish(),
  })
  .transform(({ refUpdateRule, rules }) => [
    ...(refUpdateRule?.requiredStatusCheckContexts ?? []),
    ...(rules?.nodes ?? [])
      .flatMap((rule) => rule.parameters?.requiredStatusChecks ?? [])
      .map(({ context }) => context),
  ]);

const CHECKS_QUERY = buildRepositoryQuery(
  'Checks',
  '$oid: GitObjectID!',
  `object(oid: $oid) { ... on Commit { ${COMMIT_CHECKS} } }`,
);

export const UNREADABLE_CHECK_ID = 'unread';

/** Collects the missing permissions that made checks unreadable. No fine-grained token has `checks: read`. */
export interface ChecksAccess {
  missingPermissions: Set<string>;
  isIgnorable(error: GraphqlError): boolean;
}

export function createChecksAccess(): ChecksAccess {
  const missingPermissions = new Set<string>();
  return {
    missingPermissions,
    isIgnorable(error) {
      const isForbidden =
        error.type === 'FORBIDDEN' && error.path.some((part) => part === 'checkSuites' || part === 'status');
      if (isForbidden) missingPermissions.add(`\`${getRequiredPermission(error)}\``);
      return isForbidden;
    },
  };
}

export async function fetchCommitChecks(
  api: GitHubApi,
  oid: string,
  { isIgnorable }: ChecksAccess,
): Promise<CommitChecks> {
  const responseSchema = createRepositorySchema({ object: commitChecksSchema });
  return (
    await api.graphql(CHECKS_QUERY, { oid }, responseSchema, { requiredPermission: 'contents: write', isIgnorable })
  ).repository.object;
}

export async function listCommitChecks(api: GitHubApi, oid: string): Promise<Check[]> {
  const access = createChecksAccess();
  const commit = await fetchCommitChecks(api, oid, access);
  return (
    getUnreadableChecks(access, '') ??
    (await readCheckGroups(api, commit, MAX_BASE_SUITE_PAGES)).flatMap(({ checks }) => checks)
  );
}

/** A partial list cannot prove success, so one `held` check replaces it. Null if all checks were readable. */
export function getUnreadableChecks({ missingPermissions }: ChecksAccess, url: string): Check[] | null {
  if (missingPermissions.size === 0) return null;
  const output = t`The checks could not be read, because the token lacks ${[...missingPermissions].join(' and ')}. The agent will neither fix a failure nor merge, so look at them yourself.`;
  return [{ id: UNREADABLE_CHECK_ID, name: 'CI', state: 'held', required: false, url, output, workflow: null }];
}

/** The latest run of a workflow for one event, an App's suite, or the commit statuses. A skipped job is `not_run`. */
export interface CheckGroup {
  /** Null if no workflow reported the checks. */
  event: string | null;
  workflow: string | null;
  /** How many runs the workflow has on the commit for this event. */
  runCount: number;
  checks: Check[];
}

export async function readCheckGroups(api: GitHubApi, commit: CommitChecks, maxPages?: number): Promise<CheckGroup[]> {
  const allSuites = await checkSuiteList.fetchAll(api, commit.id, commit.checkSuites, maxPages);
  // Review events attach the agent's own runs to the head, and it must not wait for itself.
  const ciSuites = allSuites
    .filter((suite) => !api.endpoint.agentWorkflow || getWorkflowFile(suite) !== api.endpoint.agentWorkflow)
    .sort((a, b) => a.databaseId - b.databaseId);
  // A later run that was skipped, as after a label event, does not replace a run that has a result.
  const skippedFirst = ciSuites.toSorted(
    (a, b) => Number(b.conclusion === 'SKIPPED') - Number(a.conclusion === 'SKIPPED'),
  );
  const latestBySource = new Map(skippedFirst.map((suite) => [getSourceKey(suite), suite]));
  const groups = await Promise.all(
    [...latestBySource].map(async ([source, suite]) => ({
      event: suite.workflowRun?.event ?? null,
      workflow: getWorkflowFile(suite),
      runCount: ciSuites.filter((candidate) => getSourceKey(candidate) === source).length,
      checks: await listSuiteChecks(api, suite),
    })),
  );
  const statuses = (commit.status?.contexts ?? []).map(toStatusCheck);
  return [...groups, { event: null, workflow: null, runCount: 0, checks: statuses }];
}

function getWorkflowFile({ workflowRun }: CheckSuite): string | null {
  return workflowRun?.file ? posix.basename(workflowRun.file.path) : null;
}

/** A later suite from the same source replaces an earlier one, as when a new run cancels the last. */
function getSourceKey(suite: CheckSuite): string {
  const run = suite.workflowRun;
  return run ? `${getWorkflowFile(suite) ?? run.workflow.name} ${run.event}` : suite.id;
}

async function listSuiteChecks(api: GitHubApi, suite: CheckSuite): Promise<Check[]> {
  const runId = suite.workflowRun?.databaseId;
  const commonFields = { required: false, workflow: getWorkflowFile(suite), ...(runId && { rerunId: String(runId) }) };
  const checks = (await checkRunList.fetchAll(api, suite.id, suite.checkRuns)).map((run) => ({
    ...commonFields,
    id: String(run.databaseId),
    name: run.name,
    state: toCheckState(run),
    url: run.url,
    output: [run.title, run.summary, run.text].filter(Boolean).join('\n\n'),
  }));
  // Every installed App gets a suite, which stays queued indefinitely if the App creates no check run.
  if (!suite.workflowRun) return checks;
  // The suite is reported as a check if no job has its state: held, queued, between jobs, or failed to start.
  const state = toCheckState(suite);
  // A fail-fast matrix can end the run as cancelled, and then its failed job is the cause.
  const causes = state === 'cancelled' ? [state, 'failed'] : [state];
  if (state === 'passed' || checks.some((check) => causes.includes(check.state))) return checks;
  const { workflow, url } = suite.workflowRun;
  const output = state === 'held' ? HELD_ADVICE : t`The workflow run is ${suite.conclusion ?? suite.status}.`;
  return [...checks, { ...commonFields, id: `suite:${suite.databaseId}`, name: workflow.name, state, url, output }];
}

function toCheckState({ status, conclusion }: z.output<typeof runStatusSchema>): Check['state'] {
  if (conclusion === 'ACTION_REQUIRED' || status === 'WAITING') return 'held';
  if (status !== 'COMPLETED') return 'pending';
  return CONCLUSION_STATES[conclusion ?? ''] ?? 'failed';
}

const CONCLUSION_STATES: Record<string, Check['state']> = {
  SUCCESS: 'passed',
  NEUTRAL: 'passed',
  SKIPPED: 'not_run',
  CANCELLED: 'cancelled',
  STALE: 'cancelled',
};
const HELD_ADVICE = t`GitHub holds runs that GITHUB_TOKEN causes. Approve this one, or sign the agent in as a GitHub App so that CI starts by itself.`;
const STATUS_STATES: Record<string, Check['state']> = { SUCCESS: 'passed', FAILURE: 'failed', ERROR: 'failed' };

function toStatusCheck(status: z.output<typeof commitStatusSchema>): Check {
  return {
    id: `status:${status.context}`,
    name: status.context,
    state: STATUS_STATES[status.state] ?? 'pending',
    required: false,
    url: status.targetUrl ?? '',
    output: status.description ?? '',
    workflow: null,
  };
}
