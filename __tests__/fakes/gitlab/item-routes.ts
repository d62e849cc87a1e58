import { listFileDiffs } from '../pull-diff.js';
import { listClosingPulls, listDiscussions, toItemEntity, toNoteEntity, toPullDetails } from './entities.js';
import { addAwardEmoji, addNote, changeLabel, createItem, editItem, editNote, setState, updateItem } from './items.js';
import { getMergeStatus, mergePull, openPull } from './pulls.js';
import { assertFound, GitLabHttpError } from './server-state.js';

/** Each route is `[method and path below the project, the parameters that it knows, handler]`. */

const splitNames = (list = '') => list.split(',').filter(Boolean);
const toItemEntities = (serverState, items) => items.map((item) => toItemEntity(serverState, item));
const findNote = ({ item, params }) =>
  assertFound(
    item.comments.find(({ id }) => id === Number(params.note)),
    'Note',
  );
const findThread = ({ item, params }) =>
  assertFound(item.comments.find(({ thread }) => thread.id === params.thread)?.thread, 'Discussion');

function postNote({ serverState, by, item, input }, fields) {
  const note = addNote(serverState, by, item, input.body, fields);
  return note ? toNoteEntity(serverState, note) : { status: 202, body: { commands_changes: {} } };
}

function handleUpdate({ serverState, by, item, input }) {
  if (Object.keys(input).length === 0) throw new GitLabHttpError(400, 'at least one parameter must be provided');
  updateItem(serverState, by, item, () => {
    editItem(serverState, by, item, { title: input.title, body: input.description });
    for (const name of splitNames(input.add_labels)) changeLabel(serverState, by, item, name, 'add');
    for (const name of splitNames(input.remove_labels)) changeLabel(serverState, by, item, name, 'remove');
    if (input.reviewer_ids) {
      const logins = input.reviewer_ids
        .slice(0, serverState.settings.maxReviewerCount)
        .map((id) => serverState.users[id - 1])
        .filter((login) => serverState.home.visibility === 'public' || serverState.level(login) > 0);
      item.reviewRequests.push(...logins.filter((login) => !item.requestedReviewers.includes(login)));
      item.requestedReviewers = logins;
    }
  });
  if (input.state_event) setState(serverState, by, item, { close: 'closed', reopen: 'open' }[input.state_event]);
  return item.on === 'pull' ? toPullDetails(serverState, item) : toItemEntity(serverState, item);
}

function handleMerge({ serverState, by, item, input }) {
  if (!serverState.mayWriteTo(by, item.base)) throw new GitLabHttpError(401, '401 Unauthorized');
  if (input.sha && input.sha !== item.head) throw new GitLabHttpError(409, 'SHA does not match HEAD of source branch');
  if (getMergeStatus(serverState, item) !== 'mergeable') throw new GitLabHttpError(405, '405 Method Not Allowed');
  // As in the oldest version that is supported, this bypasses a merge train.
  mergePull(serverState, by, item, input.squash ? 'squash' : 'merge');
  return toPullDetails(serverState, item);
}

function joinMergeTrain({ serverState, by, item, input }) {
  if (!serverState.settings.project.merge_trains_enabled || !serverState.mayWriteTo(by, item.base)) {
    throw new GitLabHttpError(403, '403 Forbidden');
  }
  if (input.sha !== item.head) throw new GitLabHttpError(409, 'SHA does not match HEAD of source branch');
  if (getMergeStatus(serverState, item) !== 'mergeable') throw new GitLabHttpError(400, 'Failed to merge');
  item.queued = true;
  return { status: 201, body: [] };
}

function listIssues({ serverState, input }) {
  const issues = serverState.home.issue
    .filter(({ number }) => input['iids[]']?.includes(String(number)) ?? true)
    .filter((issue) => !issue.deleted && (input.state !== 'opened' || issue.state === 'open'))
    .filter((issue) => splitNames(input.labels).every((name) => issue.labels.includes(name)))
    .sort((one, other) => (input.order_by === 'relative_position' ? one.position - other.position : one.id - other.id));
  return toItemEntities(serverState, input.sort === 'asc' ? issues : issues.reverse());
}

function listMergeRequests({ serverState, input }) {
  const pulls = serverState.home.pull
    .filter(
      ({ branch, state }) =>
        branch === (input.source_branch ?? branch) && (input.state !== 'opened' || state === 'open'),
    )
    .filter((pull) => splitNames(input.labels).every((name) => pull.labels.includes(name)));
  return toItemEntities(serverState, input.sort === 'asc' ? pulls : pulls.reverse());
}

function listDiffs({ serverState, item, input }) {
  // Reported on GitLab 17.9.
  if (input.per_page > 30) throw new GitLabHttpError(500, '500 Internal Server Error');
  if (item.projectId !== serverState.home.id) return [];
  return listFileDiffs(serverState.repo, item).map(({ path, hunks }) => ({
    old_path: path,
    new_path: path,
    diff: hunks,
  }));
}

const createSharedRoutes = (pathPrefix) => [
  [`PUT ${pathPrefix}`, 'title description add_labels remove_labels state_event reviewer_ids', handleUpdate],
  [`GET ${pathPrefix}/discussions`, '', ({ serverState, item }) => listDiscussions(serverState, item)],
  [`POST ${pathPrefix}/discussions/:thread/notes`, 'body', (call) => postNote(call, { thread: findThread(call) })],
  [
    `GET ${pathPrefix}/resource_label_events`,
    '',
    ({ serverState, item }) =>
      item.labelEvents.map(({ action, name, by, at }) => ({
        action,
        label: { name },
        user: serverState.user(by),
        created_at: at,
      })),
  ],
  [`POST ${pathPrefix}/notes`, 'body', (call) => postNote(call)],
  [
    `PUT ${pathPrefix}/notes/:note`,
    'body',
    (call) => {
      editNote(call.serverState, call.by, call.item, findNote(call), call.input.body);
      return toNoteEntity(call.serverState, findNote(call));
    },
  ],
  [
    `DELETE ${pathPrefix}/notes/:note`,
    '',
    (call) => void call.item.comments.splice(call.item.comments.indexOf(findNote(call)), 1),
  ],
  [
    `POST ${pathPrefix}/notes/:note/award_emoji`,
    'name',
    (call) => addAwardEmoji(call.serverState, call.by, findNote(call), call.input.name) ?? {},
  ],
  [
    `GET ${pathPrefix}/award_emoji`,
    '',
    ({ serverState, item }) =>
      item.awards.map(({ by, name, at: pathPrefix }) => ({ name, user: serverState.user(by), created_at: pathPrefix })),
  ],
];

export const ITEM_ROUTES = [
  ...createSharedRoutes('issues/:issue'),
  ...createSharedRoutes('merge_requests/:pull'),

  ['GET issues', 'labels state order_by sort iids[]', listIssues],
  [
    'POST issues',
    'title description labels',
    ({ serverState, by, input: { title, description, labels } }) =>
      toItemEntity(
        serverState,
        createItem(serverState, by, 'issue', { title, body: description, labels: splitNames(labels) }),
      ),
  ],
  ['GET issues/:issue', '', ({ serverState, item }) => toItemEntity(serverState, item)],
  [
    'GET issues/:issue/links',
    '',
    ({ serverState, item }) =>
      toItemEntities(serverState, item.blockedBy).map((other) => ({ ...other, link_type: 'is_blocked_by' })),
  ],
  [
    'GET issues/:issue/closed_by',
    '',
    ({ serverState, item }) => toItemEntities(serverState, listClosingPulls(serverState, item)),
  ],
  [
    'GET issues/:issue/related_merge_requests',
    '',
    ({ serverState, item }) => {
      const pulls = serverState.projects.filter(({ hidden }) => !hidden).flatMap(({ pull }) => pull);
      return toItemEntities(
        serverState,
        pulls.filter(({ body }) => new RegExp(`#${item.number}\\b`).test(body)),
      );
    },
  ],

  ['GET merge_requests', 'source_branch labels state order_by sort', listMergeRequests],
  ['GET merge_requests/:pull/diffs', '', listDiffs],
  [
    'POST merge_requests',
    'source_branch target_branch title description',
    ({ serverState, by, input: { source_branch, target_branch, title, description } }) =>
      toPullDetails(
        serverState,
        openPull(serverState, by, { branch: source_branch, base: target_branch, title, body: description }),
      ),
  ],
  ['GET merge_requests/:pull', '', ({ serverState, item }) => toPullDetails(serverState, item)],
  ['PUT merge_requests/:pull/merge', 'sha squash', handleMerge],
  ['POST merge_trains/merge_requests/:pull', 'sha squash', joinMergeTrain],
  [
    'GET merge_requests/:pull/reviewers',
    '',
    ({ serverState, item }) =>
      item.requestedReviewers.map((login) => ({
        user: serverState.user(login),
        state: item.reviewerStates[login] ?? 'unreviewed',
      })),
  ],
  [
    'GET merge_requests/:pull/versions',
    '',
    ({ item }) =>
      item.versions.map(({ head, at: pathPrefix }) => ({ head_commit_sha: head, created_at: pathPrefix })).reverse(),
  ],
  [
    'GET merge_requests/:pull/approvals',
    '',
    ({ serverState, item }) => ({
      approved_by: item.approvals.map(({ by, at: pathPrefix }) => ({
        user: serverState.user(by),
        approved_at: pathPrefix,
      })),
    }),
  ],
  [
    'PUT merge_requests/:pull/discussions/:thread',
    'resolved',
    (call) => {
      if (findThread(call).individual) throw new GitLabHttpError(403, '403 Forbidden');
      return Object.assign(findThread(call), { resolved: String(call.input.resolved) === 'true' });
    },
  ],
];
