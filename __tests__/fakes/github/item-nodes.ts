import { GitHubHttpError } from './errors.js';
import { toCommitNode, toRefNode } from './git-nodes.js';
import { createConnectionResolver } from './graphql.js';
import { isBehind, listClosingIssues } from './pulls.js';
import { assertPermission } from './tokens.js';
import { renderUploads } from './uploads.js';

/** Issues, pull requests and comments as GraphQL shows them. `scope` is `{serverState, viewer}`. */

export function toActorNode(login) {
  if (!login) return null;
  return login.endsWith('[bot]')
    ? { __typename: 'Bot', login: login.replace('[bot]', '') }
    : { __typename: 'User', login };
}

function toReactableFields({ viewer }, { reactions }) {
  const toReactionInput = (content) => reactions.filter((reaction) => !content || reaction.content === content);
  return {
    reactionGroups: () =>
      ['THUMBS_UP', 'EYES'].map((content) => ({
        content,
        viewerHasReacted: toReactionInput(content).some(({ by }) => by === viewer.login),
      })),
    // This field is typed as a user, so a bot keeps its suffix.
    reactions: createConnectionResolver(
      ({ content }) => toReactionInput(content),
      ({ by, at }) => ({ createdAt: at, user: by && { login: by } }),
    ),
  };
}

export function toCommentNode(scope, comment) {
  const commit = () => toCommitNode(scope, comment.commit);
  return {
    __typename: comment.type,
    id: comment.id,
    url: comment.url,
    body: comment.body,
    bodyHTML: () => renderUploads(scope.serverState, comment.body),
    author: toActorNode(comment.author),
    editor: toActorNode(comment.editor),
    createdAt: comment.createdAt,
    lastEditedAt: comment.editedAt,
    publishedAt: comment.pending ? null : comment.createdAt,
    submittedAt: comment.pending ? null : comment.createdAt,
    state: comment.state ?? (comment.pending ? 'PENDING' : 'SUBMITTED'),
    commit: comment.thread ? () => toCommitNode(scope, comment.item.head) : commit,
    originalCommit: commit,
    copilotCodeReviewSeverity: comment.severity?.toUpperCase(),
    ...toReactableFields(scope, comment),
  };
}

/** A review that is not submitted shows to its author alone. */
function listVisibleComments(scope, item, matches) {
  return item.comments.filter(
    (comment) => matches(comment) && (!comment.pending || comment.author === scope.viewer.login),
  );
}

function createCommentConnection(scope, item, matches) {
  return createConnectionResolver(
    () => listVisibleComments(scope, item, matches),
    (comment) => toCommentNode(scope, comment),
  );
}

export function toThreadNode(scope, thread) {
  const pull = scope.serverState.item(thread.pull);
  const outdated = thread.commit !== pull.head && scope.serverState.repo.changed(thread.commit, pull.head, thread.path);
  return {
    __typename: thread.type,
    id: thread.id,
    path: thread.path,
    isResolved: thread.resolved,
    isOutdated: outdated,
    subjectType: thread.line ? 'LINE' : 'FILE',
    diffSide: thread.side,
    startDiffSide: thread.startLine ? thread.side : null,
    line: outdated ? null : thread.line,
    startLine: outdated ? null : thread.startLine,
    comments: createCommentConnection(scope, pull, (comment) => comment.thread === thread),
  };
}

export function toItemNode(scope, item) {
  const { serverState, viewer } = scope;
  if (item.hidden) throw new GitHubHttpError(403, 'Resource not accessible by integration');
  assertPermission(viewer, item.on === 'pull' ? 'pull-requests' : 'issues', 'read');
  const isLocal = item.repository === serverState.repository;
  return {
    __typename: item.type,
    id: item.id,
    number: item.number,
    url: item.url,
    title: item.title,
    body: item.body,
    bodyHTML: () => renderUploads(serverState, item.body),
    state: item.state.toUpperCase(),
    closedAt: item.closedAt,
    createdAt: item.createdAt,
    updatedAt: item.createdAt,
    author: toActorNode(item.author),
    repository: { nameWithOwner: item.repository, isPrivate: isLocal ? serverState.private : Boolean(item.private) },
    labels: createConnectionResolver(item.labels, (name) => ({ name })),
    comments: createCommentConnection(scope, item, ({ kind }) => kind === 'issue_comment'),
    userContentEdits: createConnectionResolver(item.revisions, ({ by, at }) => ({
      editedAt: at,
      editor: toActorNode(by),
    })),
    timelineItems: createConnectionResolver(({ itemTypes }) => listTimelineItems(scope, item, itemTypes)),
    ...toReactableFields(scope, item),
    ...(item.on === 'pull' ? toPullFields(scope, item) : toIssueFields(scope, item)),
  };
}

/** A list entry that fails becomes a null with an error; the other entries are unaffected. */
export function toItemNodeOrError(scope, item) {
  try {
    return toItemNode(scope, item);
  } catch (error) {
    return Promise.reject(error);
  }
}

function listTimelineItems(scope, issue, itemTypes) {
  const events = issue.timeline.map(({ by, at, label }) => ({
    __typename: label ? 'LabeledEvent' : 'RenamedTitleEvent',
    kind: label ? 'LABELED_EVENT' : 'RENAMED_TITLE_EVENT',
    createdAt: at,
    actor: toActorNode(by),
    label: { name: label },
  }));
  for (const { by, at, subIssue } of issue.subIssueEvents ?? []) {
    const fields = { createdAt: at, actor: toActorNode(by), subIssue: () => toItemNode(scope, subIssue) };
    events.push({ __typename: 'SubIssueAddedEvent', kind: 'SUB_ISSUE_ADDED_EVENT', ...fields });
  }
  if (!itemTypes || itemTypes.includes('CROSS_REFERENCED_EVENT')) {
    const refersToIssue = ({ body, repository }) =>
      new RegExp(`(${repository === issue.repository ? '(?<![\\w/])' : issue.repository})#${issue.number}\\b`).test(
        body,
      );
    for (const source of [...scope.serverState.items, ...scope.serverState.elsewhere].filter(
      (item) => refersToIssue(item) && !item.hidden,
    )) {
      events.push({
        __typename: 'CrossReferencedEvent',
        kind: 'CROSS_REFERENCED_EVENT',
        isCrossRepository: source.repository !== issue.repository,
        source: () => toItemNode(scope, source),
      });
    }
  }
  return events.filter(({ kind }) => !itemTypes || itemTypes.includes(kind));
}

function toIssueFields(scope, issue) {
  const { serverState } = scope;
  const filterOpen = (items) => items.filter(({ state }) => state === 'open');
  const listClosingPulls = () =>
    (issue.repository === serverState.repository ? serverState.pulls() : []).filter(
      (pull) => pull.state !== 'closed' && listClosingIssues(serverState, pull).includes(issue.number),
    );
  return {
    subIssues: createConnectionResolver(issue.subIssues, (subIssue) => toItemNodeOrError(scope, subIssue)),
    blockedBy: createConnectionResolver(issue.blockedBy, (blocker) => toItemNodeOrError(scope, blocker)),
    issueDependenciesSummary: { blockedBy: filterOpen(issue.blockedBy).length },
    subIssuesSummary: {
      total: issue.subIssues.length,
      completed: issue.subIssues.length - filterOpen(issue.subIssues).length,
    },
    closedByPullRequestsReferences: createConnectionResolver(listClosingPulls, (pull) =>
      toItemNodeOrError(scope, pull),
    ),
    projectItems: createConnectionResolver(() =>
      serverState.projects.flatMap((project) =>
        project.items.filter((entry) => entry.content === issue).map(({ id }) => ({ id, project: { id: project.id } })),
      ),
    ),
  };
}

function toPullFields(scope, pull) {
  const { serverState } = scope;
  // `staleHead` simulates the delay between a push and the pull request's update.
  const head = pull.staleHead ?? pull.head;
  const isInThread = (thread) => (comment) => comment.thread === thread;
  return {
    isDraft: pull.draft,
    headRefName: pull.branch,
    headRefOid: head,
    isCrossRepository: Boolean(pull.fork),
    reviewRequests: createConnectionResolver(pull.requestedReviewers, (login) => ({
      requestedReviewer: { __typename: login.endsWith('[bot]') ? 'Bot' : 'User', login: login.replace('[bot]', '') },
    })),
    isInMergeQueue: pull.queued,
    isMergeQueueEnabled: serverState.settings.mergeQueue,
    autoMergeRequest: pull.autoMerge ? { enabledAt: pull.createdAt } : null,
    mergeStateStatus: () => (isBehind(serverState, pull) ? 'BEHIND' : 'CLEAN'),
    mergeable() {
      // `unknownAnswers` is the number of queries that precede GitHub's test merge.
      if (pull.state !== 'open' || pull.unknownAnswers-- > 0) return 'UNKNOWN';
      return serverState.conflicted({ ...pull, head }) ? 'CONFLICTING' : 'MERGEABLE';
    },
    baseRefName: pull.base,
    files: createConnectionResolver(
      () => serverState.repo.listChangedPaths(serverState.repo.head(pull.base), head),
      (path) => ({ path }),
    ),
    baseRef: () => toRefNode(scope, `refs/heads/${pull.base}`),
    commits: createConnectionResolver([head], (oid) => ({ commit: toCommitNode(scope, oid) })),
    reviews: createCommentConnection(scope, pull, ({ kind }) => kind === 'review'),
    reviewThreads: createConnectionResolver(
      () => pull.threads.filter((thread) => listVisibleComments(scope, pull, isInThread(thread)).length > 0),
      (thread) => toThreadNode(scope, thread),
    ),
  };
}
