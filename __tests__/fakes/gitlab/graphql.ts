import { buildSchema, graphql } from 'graphql';
import { listNotes } from './entities.js';
import { findLimitError } from './graphql-limits.js';
import { REPOSITORY_SCHEMA, requestAnotherReview, toRepositoryFields } from './graphql-repository.js';

const MAX_PAGE_SIZE = 100;

/** The part of GitLab's schema that concerns notes and child items. */
const SCHEMA = buildSchema(`
  type Query { project(fullPath: ID!): Project }
  type Project {
    fullPath: ID!
    issues(state: IssuableState, sort: Sort, first: Int, iids: [String!], labelName: [String]): IssueConnection
    mergeRequests(state: IssuableState, sort: Sort, first: Int, iids: [String!], labelName: [String]): MergeRequestConnection
    workItems(iid: String): WorkItemConnection
  }
  enum IssuableState { opened }
  enum Sort { UPDATED_DESC }
  type IssueConnection { nodes: [Issue] }
  type MergeRequestConnection { nodes: [MergeRequest] }
  type Issue { iid: String!, notes(first: Int, last: Int, after: String): NoteConnection! }
  type MergeRequest { iid: String!, sourceBranch: String!, notes(first: Int, last: Int, after: String): NoteConnection! }
  type NoteConnection { pageInfo: PageInfo!, nodes: [Note] }
  type PageInfo { hasNextPage: Boolean!, endCursor: String }
  type Note {
    id: ID!, author: UserCore, lastEditedBy: UserCore, lastEditedAt: String, awardEmoji: AwardEmojiConnection
    body: String!, url: String, createdAt: String!, system: Boolean!, internal: Boolean
  }
  type AwardEmojiConnection { nodes: [AwardEmoji] }
  type AwardEmoji { name: String!, user: UserCore! }
  type UserCore { username: String!, name: String!, bot: Boolean! }
  type WorkItemConnection { nodes: [WorkItem] }
  enum WorkItemState { OPEN, CLOSED }
  type WorkItem { iid: String!, state: WorkItemState!, closedAt: String, project: Project, widgets: [WorkItemWidget!] }
  interface WorkItemWidget { type: String }
  type WorkItemWidgetLabels implements WorkItemWidget { type: String }
  type WorkItemWidgetHierarchy implements WorkItemWidget { type: String, children(first: Int): WorkItemConnection }
  ${REPOSITORY_SCHEMA}
`);

function toItemNode(serverState, item) {
  const toUserNode = (login) => ({ ...serverState.user(login), bot: serverState.isBot(login) });
  const toNoteNode = (note) => ({
    id: `gid://gitlab/${note.thread.position ? 'DiffNote' : 'Note'}/${note.id}`,
    author: toUserNode(note.author),
    // A note that nobody edited names the ghost user as its editor.
    lastEditedBy: toUserNode(note.editor ?? null),
    lastEditedAt: note.editedAt ?? note.at,
    awardEmoji: { nodes: note.awards.map(({ by, name }) => ({ name, user: toUserNode(by) })) },
    body: note.body,
    url: `${serverState.serverUrl}/${serverState.home.path}#note_${note.id}`,
    // GraphQL's timestamps have no fraction of a second.
    createdAt: note.at.replace(/\.\d+/, ''),
    system: note.system ?? false,
    internal: note.internal ?? false,
  });
  return {
    iid: String(item.number),
    sourceBranch: item.branch,
    notes({ first = MAX_PAGE_SIZE, last, after }) {
      const notes = listNotes(item).filter(({ id }) => id > Number(after ?? 0));
      const page = last ? notes.slice(-last) : notes.slice(0, Math.min(first, MAX_PAGE_SIZE));
      return {
        pageInfo: { hasNextPage: !last && notes.length > page.length, endCursor: page.at(-1)?.id },
        nodes: page.map(toNoteNode),
      };
    },
  };
}

function toWorkItemNode(serverState, issue) {
  const children = () => ({ nodes: issue.subIssues.map((child) => toWorkItemNode(serverState, child)) });
  return {
    iid: String(issue.number),
    state: issue.state.toUpperCase(),
    closedAt: issue.closedAt,
    project: { fullPath: serverState.projects.find(({ id }) => id === issue.projectId).path },
    widgets: [{ __typename: 'WorkItemWidgetLabels' }, { __typename: 'WorkItemWidgetHierarchy', children }],
  };
}

function toProjectNode(serverState) {
  const getLastId = (item) => listNotes(item).at(-1)?.id ?? item.id;
  const createListResolver = (on) => (page) => ({
    nodes: serverState.home[on]
      .filter(({ state, deleted }) => (!page.state || state === 'open') && !deleted)
      .filter(({ number }) => page.iids?.includes(String(number)) ?? true)
      .filter(({ labels }) => page.labelName?.every((name) => labels.includes(name)) ?? true)
      .sort((left, right) => getLastId(right) - getLastId(left))
      .slice(0, page.first)
      .map((item) => toItemNode(serverState, item)),
  });
  return {
    ...toRepositoryFields(serverState),
    issues: createListResolver('issue'),
    mergeRequests: createListResolver('pull'),
    workItems: ({ iid }) => ({ nodes: [toWorkItemNode(serverState, serverState.item({ on: 'issue', number: iid }))] }),
  };
}

export async function executeGraphql(serverState, viewer, { query, variables }) {
  const limitError = findLimitError(SCHEMA, query, variables);
  if (limitError) return { status: 200, body: { errors: [{ message: limitError }] } };
  const { path, visibility } = serverState.home;
  const canRead = visibility !== 'private' || serverState.level(viewer.login) > 0;
  const body = await graphql({
    schema: SCHEMA,
    source: query,
    variableValues: variables,
    rootValue: {
      project: ({ fullPath }) => (canRead && fullPath.toLowerCase() === path ? toProjectNode(serverState) : null),
      currentUser: serverState.user(viewer.login),
      mergeRequestReviewerRereview: ({ input }) => requestAnotherReview(serverState, viewer, input),
    },
  });
  return { status: 200, body };
}
