import { memoizeAsync } from '../../async/memoize.js';
import { getErrorMessage, SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { isClientError } from '../client-error.js';
import type { Connection, Forge, TaskTarget, TaskView } from '../forge.js';
import { pushState } from '../push-state.js';
import { addBuildOptOut } from '../state-commit.js';
import { createUnsupportedError, createUnsupportedMethods } from '../unsupported.js';
import { createGitLabApi, type GitLabApi } from './api.js';
import { resolveGitLabToken } from './credentials.js';
import type { GitLabEndpoint } from './endpoint.js';
import { createInitialQuery } from './initial-query.js';
import { listLabeledItems } from './issues/backlog.js';
import { listRecentComments } from './issues/recent-comments.js';
import { listSubIssues } from './issues/sub-issues.js';
import { createIssueWrites } from './issues/write.js';
import { DEVELOPER, type GitLabAccount, getAccessLevel, readCurrentUser } from './members.js';
import { downloadCheckLog, listCommitChecks } from './merge-requests/checks.js';
import { createMergeOperations } from './merge-requests/chores.js';
import { createPullRequestWrites, mergePullRequest } from './merge-requests/write.js';
import { type GitLabProject, readProject } from './project.js';
import { getBranchHead, listStateRevisions, readRepositoryFile } from './repository.js';
import { listPullRequests, readTaskViews } from './task-view.js';

export async function createGitLabForge(connection: Connection, endpoint: GitLabEndpoint): Promise<Forge> {
  const token = await resolveGitLabToken(endpoint, connection);
  const api = createGitLabApi(endpoint, token, connection.sleep);
  const remote = { url: `${endpoint.serverUrl}/${endpoint.path}.git`, username: 'oauth2', token };
  const getProject = memoizeAsync<void, GitLabProject>(() => readProject(api));
  const getUser = memoizeAsync<void, GitLabAccount>(() => readCurrentUser(api));
  const initialQuery = createInitialQuery(api);
  const getLogin = async (): Promise<string> => initialQuery.getLogin() ?? (await getUser()).username;
  const getCommitIdentity: Forge['getCommitIdentity'] = async () => {
    const { name, commit_email: email } = await getUser();
    return { name, email };
  };
  const getRole = memoizeAsync((login: string) => getAccessLevel(api, login));
  const readViews = async (targets: TaskTarget[]): Promise<TaskView[]> =>
    readTaskViews({ api, project: await getProject(), self: await getLogin() }, targets);

  return {
    ...createUnsupportedMethods('GitLab'),
    ...createIssueWrites(api),
    ...createMergeOperations(api),
    ...createPullRequestWrites(api),

    getRepositoryInfo: initialQuery.readRepositoryInfo,
    getRemote: async () => remote,
    getCommitIdentity,
    canWrite: async (login) => (await getRole(login.toLowerCase())) >= DEVELOPER,

    readState: async (revision, paths) =>
      Object.fromEntries(
        await Promise.all(paths.map(async (path) => [path, await readRepositoryFile(api, revision, path)])),
      ),
    listStateRevisions: () => listStateRevisions(api),
    async writeState(expected, files, message) {
      const writer = {
        remote,
        env: connection.env,
        committer: await getCommitIdentity(),
        sleep: api.sleep,
        getBranchHead: (branch: string) => getBranchHead(api, branch),
      };
      return pushState(writer, { expected, ...addBuildOptOut(files, message) });
    },

    async *listBacklog(projectSettings, getRank) {
      if (projectSettings.url) throw createUnsupportedError('GitLab', 'project');
      if (initialQuery.take('isBacklogEmpty')) return;
      yield* listLabeledItems(api, await getProject(), getRank);
    },
    listSubIssues: async (issue) => listSubIssues(api, await getProject(), issue),
    listRecentComments: async () => initialQuery.take('recentComments') ?? listRecentComments(api, await getLogin()),

    readTaskView: async (number, branch, on = 'issue') => (await readViews([{ on, number, branch }]))[0] as TaskView,
    readTaskViews: readViews,
    listPullRequests: async (prefix, issue) => listPullRequests(api, await getProject(), prefix, issue),
    // These need a Markdown parser, which an idle run should not load.
    listLinkedItems: async (issue, on = 'issue') =>
      (await import('./issues/linked-items.js')).listLinkedItems(api, await getProject(), issue, on),
    resolveReferences: async (references) =>
      (await import('./issues/linked-items.js')).resolveReferences(api, await getProject(), references),
    readPullDiff: async (pull) => (await import('./issues/linked-items.js')).readPullDiff(api, pull),
    downloadAttachments: async (issue) =>
      (await import('./issues/attachments.js')).downloadAttachments(api, await getProject(), issue),
    sleep: api.sleep,
    listCommitChecks: async (commit) => listCommitChecks(api, await getProject(), commit),
    downloadCheckLog: (check) => downloadCheckLog(api, check),
    mergePullRequest: async (pull, method) => mergePullRequest(api, await getProject(), pull, method === 'squash'),
    dispatchNextRun: () => createAgentPipeline(api),
  };
}

/** No-op outside a pipeline, where the user's comment or label triggers the next run through the webhook. */
async function createAgentPipeline({ rest, endpoint: { agentPipeline } }: GitLabApi): Promise<void> {
  if (!agentPipeline) return;
  // No variables, since a project may forbid them.
  await rest.Pipelines.create(agentPipeline.project, agentPipeline.ref).catch((error: unknown) => {
    if (!isClientError(error, 400)) throw error;
    throw new SetupError(
      t`The agent cannot start its next pipeline. ${getErrorMessage(error)}`,
      t`Allow its account to merge into ${agentPipeline.ref}, and let the agent's job run when the pipeline source is "api".`,
    );
  });
}
