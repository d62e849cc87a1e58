import * as z from 'zod';
import { memoizeAsync } from '../../async/memoize.js';
import type { Candidate } from '../../domain/forge-entities.js';
import { ignoreClientErrors } from '../client-error.js';
import type { Connection, Forge, RankFunction } from '../forge.js';
import type { RepositoryAddress } from '../remote-url.js';
import { addBuildOptOut } from '../state-commit.js';
import { createGitHubApi, type GitHubApi, type TokenSource } from './api.js';
import { listLabeledItems } from './backlog/labeled-issues.js';
import { promoteDraft, setProjectStatus } from './backlog/project.js';
import { listProjectItems } from './backlog/project-items.js';
import { listSubIssues } from './backlog/sub-issues.js';
import { createTokenSource } from './credentials.js';
import { getFullName, resolveGitHubEndpoint } from './endpoint.js';
import { listRecentComments } from './issues/recent-comments.js';
import { createIssueWrites } from './issues/write.js';
import { listCommitChecks } from './pull-requests/checks.js';
import { createMergeOperations } from './pull-requests/chores.js';
import { downloadCheckLog } from './pull-requests/job-log.js';
import { createPullRequestWrites, requestReviewer } from './pull-requests/write.js';
import { type InitialQueryResult, runInitialQuery } from './repository-info.js';
import { signCommit } from './signing.js';
import { listStateCommits, readState, writeState } from './state.js';
import { listPullRequests, readTaskView, readTaskViews } from './task-view.js';
import { dispatchWorkflow } from './workflows/dispatch.js';
import { restoreSchedule } from './workflows/schedule.js';

/** `projects` authenticates with AGENT_PROJECT_TOKEN if that is set, and is `api` otherwise. */
export async function createGitHubClients(
  connection: Connection,
  remote: RepositoryAddress | null,
): Promise<{ api: GitHubApi; projects: GitHubApi; token: TokenSource }> {
  const endpoint = resolveGitHubEndpoint(connection.env, remote);
  const token = await createTokenSource(endpoint, connection);
  const api = createGitHubApi(endpoint, token, connection.sleep);
  const projectToken = connection.env.AGENT_PROJECT_TOKEN?.trim();
  const projects = projectToken ? createGitHubApi(endpoint, async () => projectToken, connection.sleep) : api;
  return { api, projects, token };
}

export async function createGitHubForge(connection: Connection, remote: RepositoryAddress | null): Promise<Forge> {
  const { api, projects, token } = await createGitHubClients(connection, remote);
  const { endpoint } = api;

  let initialResult: InitialQueryResult | undefined;
  /** The write count when each part of `initialResult` was read. A part is used once, and only if the count is unchanged. */
  let prefetchWriteCounts: { backlog?: number; recentComments?: number } = {};
  function takePrefetched<Part extends keyof typeof prefetchWriteCounts>(
    part: Part,
  ): InitialQueryResult[Part] | undefined {
    const isCurrent = prefetchWriteCounts[part] === api.getWriteCount();
    prefetchWriteCounts[part] = undefined;
    return isCurrent ? initialResult?.[part] : undefined;
  }
  const getInitialResult = async (): Promise<InitialQueryResult> => (initialResult ??= await runInitialQuery(api));
  const getDefaultBranch = async (): Promise<string> =>
    (await getInitialResult()).repositoryInfo.defaultBranch?.name ?? 'HEAD';

  return {
    ...createIssueWrites(api),
    ...createMergeOperations(api),
    ...createPullRequestWrites(api, async () => (await getInitialResult()).repositoryInfo.self),

    async getRepositoryInfo() {
      const writeCount = api.getWriteCount();
      initialResult = await runInitialQuery(api);
      prefetchWriteCounts = { backlog: writeCount, recentComments: writeCount };
      return initialResult.repositoryInfo;
    },
    getRemote: async () => ({
      url: `${endpoint.serverUrl}/${getFullName(endpoint)}.git`,
      username: 'x-access-token',
      token: await token(),
    }),
    getCommitIdentity: async () => (await getInitialResult()).commitIdentity,
    canWrite: createWriteAccessCheck(api),

    readState: (revision, paths) => readState(api, revision, paths),
    listStateRevisions: async () => (await listStateCommits(api)).map(({ oid }) => oid),
    writeState: (expected, files, message) => writeState(api, expected, addBuildOptOut(files, message)),

    listBacklog(project, getRank) {
      const projectItems = project.url ? listProjectItems(projects, project.url, project) : undefined;
      const backlog = listLabeledItems(api, takePrefetched('backlog'), projectItems);
      return getRank ? sortCandidates(backlog, getRank) : backlog;
    },
    listSubIssues: (issue) => listSubIssues(api, issue),
    listRecentComments: () => listRecentComments(api, takePrefetched('recentComments')),
    promoteDraft: async (_project, item) => promoteDraft(projects, item, (await getInitialResult()).repositoryId),
    setProjectStatus: (project, issue, status) => setProjectStatus(projects, project, issue, status),

    readTaskView: (number, branch, on = 'issue') => readTaskView(api, { on, number, branch }),
    readTaskViews: (targets) => readTaskViews(api, targets),
    listPullRequests: (prefix, issue) => listPullRequests(api, prefix, issue),
    // These need a Markdown parser, which an idle run should not load.
    listLinkedItems: async (issue, on = 'issue') =>
      (await import('./issues/linked-items.js')).listLinkedItems(api, issue, on),
    resolveReferences: async (references) =>
      (await import('./issues/linked-items.js')).resolveReferences(api, references),
    readPullDiff: async (pull) => (await import('./issues/linked-items.js')).readPullDiff(api, pull),
    downloadAttachments: async (issue) => (await import('./issues/attachments.js')).downloadAttachments(api, issue),
    dispatchWorkflow: (file, branch) => dispatchWorkflow(api, file, branch, {}),
    sleep: api.sleep,
    listCommitChecks: (commit) => listCommitChecks(api, commit),
    downloadCheckLog: (check) => downloadCheckLog(api, check),
    signCommit: (commit, ref) => signCommit(api, commit, ref),

    async requestReview(pull, request) {
      if ('reviewer' in request) return requestReviewer(api, pull, request.reviewer);
      await dispatchWorkflow(api, request.workflow, await getDefaultBranch(), {
        pr: String(pull.number),
        sha: pull.head,
      });
    },
    async restoreSchedule() {
      if (!(await getInitialResult()).repositoryInfo.private) await restoreSchedule(api);
    },
    async dispatchNextRun() {
      // Outside Actions the workflow is unknown. The user's comment or label event triggers the next run.
      if (endpoint.agentWorkflow) await dispatchWorkflow(api, endpoint.agentWorkflow, await getDefaultBranch());
    },
  };
}

async function* sortCandidates(backlog: AsyncIterable<Candidate>, getRank: RankFunction): AsyncGenerator<Candidate> {
  const candidates: Candidate[] = [];
  for await (const candidate of backlog) candidates.push(candidate);
  yield* candidates.sort((left, right) => getRank(left) - getRank(right));
}

/** Memoized per login. `author_association` needs no request, but does not indicate permissions. */
function createWriteAccessCheck(api: GitHubApi): Forge['canWrite'] {
  const route = 'GET /repos/{owner}/{repo}/collaborators/{login}/permission';
  const fetchCanWrite = memoizeAsync(async (login: string) => {
    const response = await api
      .rest(route, { login }, z.object({ permission: z.string() }), { requiredPermission: 'contents: write' })
      .catch(ignoreClientErrors(404));
    return response?.permission === 'admin' || response?.permission === 'write';
  });
  return (login) => fetchCanWrite(login.toLowerCase());
}
