import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { GitLabHttpError } from './server-state.js';

const MAX_TITLE_CHARS = 255;
const MAX_TEXT_CHARS = 1_000_000;
const DRAFT = /^\s*(\[draft\]|\(draft\)|draft:)/i;
/** Stricter than any one version of GitLab, each of which exempts some kinds of code block. */
const QUICK_ACTION = /^\/(close|reopen|merge|approve|label|assign|title|ready|request_review)(?: (.*))?\s*?(?:\n|$)/gim;
const TICKED_BOX = /^- \[x\] (.*)/im;

export function emitItemEvent(serverState, by, item, action, { changes = {}, ...attributes } = {}) {
  const kind = item.on === 'issue' ? 'issue' : 'merge_request';
  serverState.raise(by, kind, { iid: item.number, source_branch: item.branch, action, ...attributes }, changes);
}

function readHookFields({ title, body, labels, base, requestedReviewers = [] }) {
  return {
    title,
    description: body,
    labels: labels.map((name) => ({ title: name, description: `[${name}]`, group_id: null })),
    target_branch: base,
    reviewers: requestedReviewers.map((username) => ({ username, state: 'unreviewed' })),
  };
}

/** GitLab sends one `update` event per request, with the previous and current value of each changed field. */
export function updateItem(serverState, by, item, applyChanges) {
  const previous = readHookFields(item);
  applyChanges();
  const changes = Object.entries(readHookFields(item))
    .filter(([name, current]) => !isDeepStrictEqual(current, previous[name]))
    .map(([name, current]) => [name, { previous: previous[name], current }]);
  if (changes.length > 0) emitItemEvent(serverState, by, item, 'update', { changes: Object.fromEntries(changes) });
}

/** Executes the quick actions in `text`, and returns it without them. */
function executeQuickActions(serverState, by, item, text) {
  if (text.length > MAX_TEXT_CHARS) throw new GitLabHttpError(400, 'is too long');
  const rest = text.replaceAll('\r', '').replace(QUICK_ACTION, (_, name, argument) => {
    serverState.quickActions.push({ by, name, argument });
    if (name === 'close') item.state = 'closed';
    return '';
  });
  return rest.trimEnd();
}

function setTitle(item, title) {
  if (!title?.trim()) throw new GitLabHttpError(400, 'title is missing');
  if ([...title].length > MAX_TITLE_CHARS)
    throw new GitLabHttpError(400, 'title is too long (maximum is 255 characters)');
  Object.assign(item, { title: title.trim(), draft: item.on === 'pull' && DRAFT.test(title) });
}

export function createItem(serverState, by, on, { title, body, labels = [], ...fields }, project = serverState.home) {
  const item = {
    on,
    id: serverState.nextId(),
    number: project[on].length + 1,
    projectId: project.id,
    author: by,
    state: 'open',
    confidential: false,
    labels: [],
    labelEvents: [],
    blockedBy: [],
    subIssues: [],
    awards: [],
    /** User notes and system notes. */
    comments: [],
    records: [],
    ...fields,
  };
  item.position = item.id;
  setTitle(item, title);
  item.body = body === undefined ? null : executeQuickActions(serverState, by, item, body);
  project[on].push(item);
  for (const name of labels) changeLabel(serverState, by, item, name, 'add');
  if (project === serverState.home) emitItemEvent(serverState, by, item, 'open');
  return item;
}

export function editItem(serverState, by, item, { title, body }) {
  if (title !== undefined && title !== item.title) {
    const old = item.title;
    setTitle(item, title);
    addSystemNote(
      serverState,
      by,
      item,
      `<p>changed title from <code class="idiff">${old}</code> to <code>${title}</code></p>`,
    );
  }
  if (body !== undefined && body !== item.body) {
    const ticked = !TICKED_BOX.test(item.body ?? '') && TICKED_BOX.exec(body)?.[1];
    item.body = executeQuickActions(serverState, by, item, body);
    addSystemNote(
      serverState,
      by,
      item,
      ticked ? `marked the checklist item **${ticked}** as completed` : 'changed the description',
    );
  }
}

/** Names are exact, and a missing label is created. */
export function changeLabel(serverState, by, item, name, action) {
  if (item.labels.includes(name) === (action === 'add')) return;
  if (!serverState.labels.some((label) => label.name === name)) serverState.labels.push({ name, color: '#6699cc' });
  item.labels = action === 'add' ? [...item.labels, name].sort() : item.labels.filter((other) => other !== name);
  item.labelEvents.push({ action, name, by, at: serverState.tick() });
}

export function setState(serverState, by, item, state) {
  Object.assign(item, { state, closedAt: state === 'open' ? null : serverState.tick() });
  emitItemEvent(serverState, by, item, { open: 'reopen', closed: 'close', merged: 'merge' }[state]);
}

export function createThread(serverState, fields = {}) {
  return { id: createHash('sha1').update(String(serverState.nextId())).digest('hex'), resolved: false, ...fields };
}

function createNote(serverState, by, body, fields) {
  const thread = createThread(serverState, { individual: true });
  return { id: serverState.nextId(), author: by, body, at: serverState.tick(), awards: [], thread, ...fields };
}

export function addSystemNote(serverState, by, item, body) {
  item.records.push(createNote(serverState, by, body, { system: true }));
}

/** Null if the text held only quick actions. */
export function addNote(serverState, by, item, text, fields = {}) {
  if (!text?.trim()) throw new GitLabHttpError(400, 'body is missing');
  const body = executeQuickActions(serverState, by, item, text);
  if (!body) return null;
  if (fields.thread) fields.thread.individual = false;
  item.comments.push(createNote(serverState, by, body, fields));
  serverState.raise(by, 'note', { note: body, action: 'create' });
  return item.comments.at(-1);
}

export function editNote(serverState, by, item, note, text) {
  Object.assign(note, {
    body: executeQuickActions(serverState, by, item, text),
    editor: by,
    editedAt: serverState.tick(),
  });
  serverState.raise(by, 'note', { note: note.body, action: 'update' });
}

export function addAwardEmoji(serverState, by, holder, name) {
  if (holder.awards.some((input) => input.by === by && input.name === name)) {
    throw new GitLabHttpError(404, '404 Award Emoji Name has already been taken Not Found');
  }
  holder.awards.push({ by, name, at: serverState.tick() });
}
