import { checkLength, createValidationError, GitHubHttpError } from './errors.js';
import { emitCommentEvent, emitItemEvent } from './events.js';
import { toLabelJson } from './payloads.js';

const MAX_BODY = 65_536;
const MAX_TITLE = 256;

const isSameName = (left, right) => left.toLowerCase() === right.toLowerCase();

export function findLabel(serverState, name) {
  return serverState.labels.find((label) => isSameName(label.name, name));
}

export function createLabel(serverState, { name, color = 'ededed', description = '' }) {
  checkLength('Label', 'name', name, 50);
  checkLength('Label', 'description', description, 100);
  if (!/^[0-9a-f]{6}$/i.test(color)) throw createValidationError('Label', 'color', undefined, 'invalid');
  if (findLabel(serverState, name)) throw createValidationError('Label', 'name', undefined, 'already_exists');
  serverState.labels.push({ name, color, description });
  return serverState.labels.at(-1);
}

export function createItem(serverState, by, on, { title, body = '', ...rest }, number = serverState.items.length + 1) {
  const type = on === 'pull' ? 'PullRequest' : 'Issue';
  if (!title?.trim()) throw createValidationError(type, 'title', undefined, 'missing_field');
  checkLength(type, 'title', title, MAX_TITLE);
  checkLength(type, 'body', body, MAX_BODY);
  const repository = rest.repository ?? serverState.repository;
  return serverState.addNode(type, {
    on,
    number,
    title,
    body,
    repository,
    url: `${serverState.serverUrl}/${repository}/${on === 'pull' ? 'pull' : 'issues'}/${number}`,
    author: by,
    state: 'open',
    createdAt: serverState.tick(),
    labels: [],
    comments: [],
    timeline: [],
    revisions: [],
    reactions: [],
    blockedBy: [],
    subIssues: [],
    ...rest,
  });
}

export function openIssue(serverState, by, { labels = [], ...fields }) {
  const issue = createItem(serverState, by, 'issue', fields);
  serverState.items.push(issue);
  emitItemEvent(serverState, by, issue, 'opened');
  for (const name of labels) addLabel(serverState, by, issue, name);
  return issue;
}

export function editItem(serverState, by, item, { title = item.title, body = item.body }) {
  checkLength(item.type, 'title', title, MAX_TITLE);
  checkLength(item.type, 'body', body, MAX_BODY);
  if (title === item.title && body === item.body) return;
  const at = serverState.tick();
  if (title !== item.title) item.timeline.push({ by, at });
  if (body !== item.body) {
    if (item.revisions.length === 0) item.revisions.push({ by: item.author, at: item.createdAt });
    item.revisions.unshift({ by, at });
  }
  Object.assign(item, { title, body });
  emitItemEvent(serverState, by, item, 'edited');
}

export function setState(serverState, by, item, state) {
  if (item.state === state) return;
  if (item.state === 'merged')
    throw createValidationError(item.type, 'state', 'state cannot be changed. The pull request is merged.');
  Object.assign(item, { state, queued: false, closedAt: state === 'open' ? null : serverState.tick() });
  if (item.on === 'pull' && state === 'open') item.head = serverState.repo.head(item.branch) ?? item.head;
  emitItemEvent(serverState, by, item, state === 'open' ? 'reopened' : 'closed');
}

export function addLabel(serverState, by, item, expected) {
  const { name } = findLabel(serverState, expected) ?? createLabel(serverState, { name: expected });
  if (item.labels.includes(name)) return;
  item.labels.push(name);
  item.timeline.push({ by, at: serverState.tick(), label: name });
  emitItemEvent(serverState, by, item, 'labeled', { label: toLabelJson(serverState, name) });
}

export function removeLabel(serverState, by, item, expected) {
  const name = item.labels.find((label) => isSameName(label, expected));
  if (!name) throw new GitHubHttpError(404, 'Label does not exist');
  item.labels.splice(item.labels.indexOf(name), 1);
  emitItemEvent(serverState, by, item, 'unlabeled', { label: toLabelJson(serverState, name) });
}

const COMMENT_TYPES = {
  issue_comment: ['IssueComment', 'issuecomment-'],
  review: ['PullRequestReview', 'pullrequestreview-'],
  review_comment: ['PullRequestReviewComment', 'discussion_r'],
};

function checkCommentBody(kind, body) {
  if (kind !== 'review' && !body?.trim())
    throw createValidationError(COMMENT_TYPES[kind][0], 'body', 'Body cannot be blank');
  checkLength(COMMENT_TYPES[kind][0], 'body', body, MAX_BODY);
}

/** An item's `comments` holds all three kinds, oldest first. */
export function addComment(serverState, by, item, body, { kind = 'issue_comment', ...rest } = {}) {
  checkCommentBody(kind, body);
  const [type, anchor] = COMMENT_TYPES[kind];
  const comment = serverState.addNode(type, {
    kind,
    author: by,
    body,
    createdAt: serverState.tick(),
    reactions: [],
    ...rest,
  });
  comment.url = `${item.url}#${anchor}${comment.databaseId}`;
  // Non-enumerable, so that a comment can be printed and compared.
  Object.defineProperty(comment, 'item', { value: item });
  item.comments.push(comment);
  if (!comment.pending) emitCommentEvent(serverState, by, comment, kind === 'review' ? 'submitted' : 'created');
  return comment;
}

export function editComment(serverState, by, comment, body) {
  checkCommentBody(comment.kind, body);
  Object.assign(comment, { body, editor: by, editedAt: serverState.tick() });
  emitCommentEvent(serverState, by, comment, 'edited');
}

export function deleteComment(serverState, by, comment) {
  comment.item.comments.splice(comment.item.comments.indexOf(comment), 1);
  serverState.nodes.delete(comment.id);
  emitCommentEvent(serverState, by, comment, 'deleted');
}

export function addReaction(serverState, by, subject, content) {
  const input = subject.reactions.some((reaction) => reaction.by === by && reaction.content === content);
  if (!input) subject.reactions.push({ by, content, at: serverState.tick() });
}
