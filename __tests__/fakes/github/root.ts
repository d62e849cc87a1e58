import { GitHubHttpError } from './errors.js';
import { emitItemEvent } from './events.js';
import { toCommitNode, toObjectNode, toRefNode, toSuiteNode } from './git-nodes.js';
import { createConnectionResolver } from './graphql.js';
import { addReaction, deleteComment, editComment, findLabel } from './issues.js';
import { toCommentNode, toItemNode, toItemNodeOrError, toThreadNode } from './item-nodes.js';
import { toUserJson } from './payloads.js';
import { createProjectResolvers } from './project.js';
import { addThreadReply, assertMergeable, getLockReason, handleRefUpdate, mergePull } from './pulls.js';
import { assertPermission } from './tokens.js';

const NODES = {
  Issue: toItemNode,
  PullRequest: toItemNode,
  PullRequestReviewThread: toThreadNode,
  CheckSuite: toSuiteNode,
};

const UNPROTECTED = {
  requiresApprovingReviews: false,
  requiresStatusChecks: false,
  requiresCommitSignatures: false,
  restrictsPushes: false,
  lockBranch: false,
};

/** The queries and mutations that the fake resolves, for one token. */
export function createRootValue(scope) {
  const { serverState, viewer } = scope;
  const { projectItem, ...projects } = createProjectResolvers(scope);
  async function resolveNode({ id }) {
    if (id.startsWith('Commit_')) return toCommitNode(scope, id.replace('Commit_', ''));
    const record = serverState.node(id);
    return record.type === 'ProjectV2Item' ? projectItem(record) : (NODES[record.type] ?? toCommentNode)(scope, record);
  }
  return {
    viewer: { login: viewer.login, databaseId: toUserJson(viewer.login).id },
    repository: ({ owner, name }) => toRepositoryNode(scope, `${owner}/${name}`),
    node: resolveNode,
    nodes({ ids }) {
      if (ids.length > 100)
        throw new GitHubHttpError(400, 'You may not provide more than 100 node ids.', { type: 'ARGUMENT_LIMIT' });
      return ids.map((id) => resolveNode({ id }));
    },
    ...projects,
    ...createCommentMutations(scope),
    ...createPullMutations(scope),
    createCommitOnBranch: ({ input }) => createCommitOnBranch(scope, input),
  };
}

const getUpdateTime = ({ createdAt, comments, timeline }) =>
  [createdAt, comments.at(-1)?.createdAt ?? '', timeline.at(-1)?.at ?? ''].sort().at(-1);

function toRepositoryNode(scope, fullName) {
  const { serverState } = scope;
  const isLocal = fullName.toLowerCase() === serverState.repository.toLowerCase();
  const items = isLocal
    ? serverState.items
    : serverState.elsewhere.filter((item) => item.repository === fullName && !item.hidden);
  if (!isLocal && items.length === 0)
    throw new GitHubHttpError(404, `Could not resolve to a Repository with the name '${fullName}'.`);

  const createNumberResolver =
    (...kinds) =>
    ({ number }) => {
      const item = items.find((entry) => entry.number === number && kinds.includes(entry.on) && !entry.deleted);
      if (!item)
        throw new GitHubHttpError(404, `Could not resolve to an issue or pull request with the number of ${number}.`);
      return toItemNode(scope, item);
    };
  const createListResolver = (all) =>
    createConnectionResolver(
      ({ states, labels, headRefName, orderBy }) => {
        const matching = all().filter(
          (item) =>
            (!states || states.includes(item.state.toUpperCase())) &&
            (!labels || labels.some((name) => item.labels.includes(name))) &&
            (!headRefName || item.branch === headRefName),
        );
        if (orderBy?.field === 'UPDATED_AT')
          matching.sort((left, right) => getUpdateTime(left).localeCompare(getUpdateTime(right)));
        return orderBy?.direction === 'DESC' ? matching.reverse() : matching;
      },
      (item) => toItemNodeOrError(scope, item),
    );

  return {
    id: 'R_1',
    nameWithOwner: isLocal ? serverState.repository : fullName,
    url: serverState.url,
    isPrivate: isLocal ? serverState.private : Boolean(items[0].private),
    issue: createNumberResolver('issue'),
    pullRequest: createNumberResolver('pull'),
    issueOrPullRequest: createNumberResolver('issue', 'pull'),
    issues: createListResolver(() =>
      serverState.issues().filter(({ number }) => !serverState.settings.unlisted.includes(number)),
    ),
    pullRequests: createListResolver(serverState.pulls),
    label: ({ name }) => findLabel(serverState, name),
    labels: createConnectionResolver(({ query = '' }) =>
      serverState.labels.filter(({ name }) => name.toLowerCase().includes(query.toLowerCase())),
    ),
    branchProtectionRules: createConnectionResolver(
      () => {
        assertPermission(scope.viewer, 'administration', 'read');
        return serverState.settings.protectionRules;
      },
      (rule) => ({ ...UNPROTECTED, ...rule }),
    ),
    defaultBranchRef: () => toRefNode(scope, `refs/heads/${serverState.defaultBranch}`),
    ref: ({ qualifiedName }) => toRefNode(scope, qualifiedName),
    object: ({ oid, expression }) => toObjectNode(scope, ...(oid ?? expression).split(/:(.*)/s)),
  };
}

function createCommentMutations(scope) {
  const { serverState, viewer } = scope;
  function findWritableNode(id, ...types) {
    const subject = serverState.node(id, ...types);
    assertPermission(viewer, (subject.item ?? subject).on === 'issue' ? 'issues' : 'pull-requests', 'write');
    return subject;
  }
  return {
    updateIssueComment({ input }) {
      editComment(serverState, viewer.login, findWritableNode(input.id, 'IssueComment'), input.body);
      return {};
    },
    deleteIssueComment({ input }) {
      deleteComment(serverState, viewer.login, findWritableNode(input.id, 'IssueComment'));
      return {};
    },
    addReaction({ input }) {
      addReaction(serverState, viewer.login, findWritableNode(input.subjectId), input.content);
      return {};
    },
    addPullRequestReviewThreadReply({ input }) {
      const thread = findWritableNode(input.pullRequestReviewThreadId, 'PullRequestReviewThread');
      return { comment: toCommentNode(scope, addThreadReply(serverState, viewer.login, thread, input.body)) };
    },
  };
}

function createPullMutations({ serverState, viewer }) {
  function findWritableNode(id, type = 'PullRequest') {
    assertPermission(viewer, 'pull-requests', 'write');
    assertPermission(viewer, 'contents', 'write');
    return serverState.node(id, type);
  }
  return {
    resolveReviewThread({ input }) {
      findWritableNode(input.threadId, 'PullRequestReviewThread').resolved = true;
      return {};
    },
    markPullRequestReadyForReview({ input }) {
      const pull = findWritableNode(input.pullRequestId);
      if (!pull.draft) return {};
      pull.draft = false;
      emitItemEvent(serverState, viewer.login, pull, 'ready_for_review');
      return {};
    },
    mergePullRequest({ input }) {
      const pull = findWritableNode(input.pullRequestId);
      if (serverState.settings.mergeQueue)
        throw new GitHubHttpError(405, 'Changes must be made through the merge queue');
      assertMergeable(serverState, pull, input.expectedHeadOid);
      mergePull(serverState, viewer.login, pull, input.mergeMethod.toLowerCase());
      return {};
    },
    enqueuePullRequest({ input }) {
      const pull = findWritableNode(input.pullRequestId);
      if (!serverState.settings.mergeQueue)
        throw new GitHubHttpError(422, 'Merge queues are not enabled on the base branch');
      if (viewer.kind === 'workflow') throw new GitHubHttpError(403, 'Resource not accessible by integration');
      assertMergeable(serverState, pull, input.expectedHeadOid);
      pull.queued = true;
      return {};
    },
  };
}

function createCommitOnBranch(scope, { branch, expectedHeadOid, message, fileChanges }) {
  const { serverState, viewer } = scope;
  assertPermission(viewer, 'contents', 'write');
  const ref = `refs/heads/${branch.branchName}`;
  const head =
    branch.repositoryNameWithOwner.toLowerCase() === serverState.repository.toLowerCase() && serverState.repo.ref(ref);
  if (!head) throw new GitHubHttpError(404, `Could not resolve to a Ref named '${ref}'.`);
  if (head !== expectedHeadOid) {
    throw new GitHubHttpError(
      409,
      `Expected branch to point to "${expectedHeadOid}" but it did not.  Pull and try again.`,
      {
        type: 'STALE_DATA',
      },
    );
  }
  const lock = getLockReason(serverState, ref);
  if (lock?.classic) throw new GitHubHttpError(422, 'Reference update failed');
  if (lock) throw new GitHubHttpError(403, `Repository rule violations found\n\n${lock.reason}\n\n`);
  const files = Object.fromEntries(
    fileChanges.additions.map(({ path, contents }) => [path, Buffer.from(contents, 'base64')]),
  );
  const oid = serverState.repo.commit(
    ref,
    head,
    files,
    [message.headline, message.body].filter(Boolean).join('\n\n'),
    viewer.login,
  );
  handleRefUpdate(serverState, viewer.login, ref, head, oid);
  return { commit: toCommitNode(scope, oid) };
}
