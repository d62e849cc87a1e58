import { type Connection, type Forge, NO_SUB_ISSUES } from '../forge.js';
import { pushState } from '../push-state.js';
import { addBuildOptOut } from '../state-commit.js';
import { createUnsupportedError, createUnsupportedMethods } from '../unsupported.js';
import { createGiteaContext, type GiteaContext } from './context.js';
import type { GiteaEndpoint } from './endpoint.js';
import { listLabeledItems } from './issues/backlog.js';
import { listRecentComments } from './issues/comments.js';
import { createIssueWrites } from './issues/write.js';
import { createWriteAccessCheck } from './permissions.js';
import { downloadCheckLog, listChecks } from './pull-requests/checks.js';
import { listPullRequests } from './pull-requests/find.js';
import { readTaskView } from './pull-requests/read.js';
import { createPullRequestWrites } from './pull-requests/write.js';
import { getBranchHead, listStateRevisions, readFiles, readRepositoryInfo } from './repository.js';
import { ActionWorkflowRun } from './schemas.js';

export function createGiteaForge(connection: Connection, endpoint: GiteaEndpoint): Forge {
  const context = createGiteaContext(connection, endpoint);
  const { api, remote, env } = context;
  const getCommitIdentity: Forge['getCommitIdentity'] = async () => {
    const { login, full_name, email } = await context.getSelf();
    return { name: full_name || login, email };
  };
  // This module needs a Markdown parser, which an idle run should not load.
  const loadLinkedItems = () => import('./issues/linked-items.js');

  return {
    ...createUnsupportedMethods('Gitea'),
    ...createIssueWrites(context),
    ...createPullRequestWrites(api),

    branchRoute: 'src/branch',
    getRepositoryInfo: () => readRepositoryInfo(context),
    getRemote: async () => remote,
    getCommitIdentity,
    canWrite: createWriteAccessCheck(context),

    readState: (revision, paths) => readFiles(api, revision, paths),
    listStateRevisions: () => listStateRevisions(api),
    async writeState(expected, files, message) {
      const writer = {
        remote,
        env,
        committer: await getCommitIdentity(),
        sleep: api.sleep,
        getBranchHead: (branch: string) => getBranchHead(api, branch),
      };
      return pushState(writer, { expected, ...addBuildOptOut(files, message) });
    },

    async *listBacklog(project, getRank) {
      if (project.url) throw createUnsupportedError('Gitea', 'project');
      yield* listLabeledItems(context, getRank);
    },
    // Gitea has no sub-issues.
    listSubIssues: async () => NO_SUB_ISSUES,
    listRecentComments: () => listRecentComments(context),

    readTaskView: (number, branch, on = 'issue') => readTaskView(context, { on, number, branch }),
    readTaskViews: (targets) => Promise.all(targets.map((target) => readTaskView(context, target))),
    listPullRequests: (prefix, issue) => listPullRequests(context, prefix, issue),
    listLinkedItems: async (issue) => (await loadLinkedItems()).listLinkedItems(context, issue),
    resolveReferences: async (references) => (await loadLinkedItems()).resolveReferences(context, references),
    readPullDiff: async (pull) => (await loadLinkedItems()).readPullDiff(api, pull),
    downloadAttachments: async (issue) => (await loadLinkedItems()).downloadAttachments(context, issue),

    sleep: api.sleep,
    listCommitChecks: (commit) => listChecks(api, commit),
    downloadCheckLog: (check) => downloadCheckLog(api, check),
    dispatchNextRun: () => dispatchOwnWorkflow(context),
  };
}

/** No-op outside a job. The runner sets no GITHUB_WORKFLOW_REF, so the file name is read from the current run. */
async function dispatchOwnWorkflow({ api, env, getRepository }: GiteaContext): Promise<void> {
  if (!env.GITEA_ACTIONS || !env.GITHUB_RUN_ID) return;
  const run = await api.get(`actions/runs/${encodeURIComponent(env.GITHUB_RUN_ID)}`, ActionWorkflowRun);
  const file = run.path?.split('@')[0] ?? run.workflow_id ?? '';
  const ref = `refs/heads/${(await getRepository()).default_branch}`;
  await api.write('POST', `actions/workflows/${encodeURIComponent(file)}/dispatches`, { ref });
}
