import { listFileDiffs } from '../pull-diff.js';
import { dispatchWorkflow, rerunFailedJobs } from './checks.js';
import { GitHubHttpError } from './errors.js';
import { emitItemEvent } from './events.js';
import { addComment, addLabel, createLabel, editItem, openIssue, removeLabel, setState } from './issues.js';
import { toCommentJson, toIssueJson, toLabelJson, toPullJson, toUserJson } from './payloads.js';
import { findRules, getLockReason, moveRef, openPull } from './pulls.js';
import { assertAppJwt, assertPermission } from './tokens.js';
import { createSignedDownload } from './uploads.js';
import { getWorkflowState, listWorkflows } from './workflow-runs.js';

const PERMISSIONS = { admin: 'admin', maintain: 'write', write: 'write', triage: 'read', read: 'read' };
const COPILOT = 'copilot-pull-request-reviewer[bot]';
const RULE_TYPES = { locked: 'pull_request', signatures: 'required_signatures' };
const REPO = '/repos/{owner}/{repo}';

function findWritableItem({ serverState, viewer, params }) {
  const item = serverState.item(Number(params.issue_number ?? params.pull_number));
  assertPermission(viewer, item.on === 'pull' ? 'pull-requests' : 'issues', 'write');
  return item;
}

const listLabelJson = (serverState, item) => item.labels.map((name) => toLabelJson(serverState, name));

function updateRef({ serverState, viewer }, ref, sha) {
  const commit = serverState.repo.object(sha);
  if (!commit) throw new GitHubHttpError(422, 'Object does not exist');
  if (getLockReason(serverState, ref)?.classic) throw new GitHubHttpError(422, 'Reference update failed');
  const unsigned = findRules(serverState, ref, 'signatures') && !commit.bytes.includes('\ngpgsig ');
  const reason = getLockReason(serverState, ref)?.reason ?? (unsigned && 'Commits must have verified signatures.');
  if (reason) throw new GitHubHttpError(422, `Repository rule violations found\n\n${reason}\n\n`);
  moveRef(serverState, viewer.login, ref, sha);
  return { ref, object: { type: 'commit', sha } };
}

/** Route: [permission, status of success, handler]. Paths are spelled as in GitHub's OpenAPI description. */
const ROUTES = {
  [`GET ${REPO}/installation`]: [
    'app',
    200,
    ({ serverState }) => {
      if (!serverState.settings.appInstalled) throw new GitHubHttpError(404, 'Not Found');
      return { id: 99 };
    },
  ],
  'POST /app/installations/{installation_id}/access_tokens': [
    'app',
    201,
    ({ serverState }) => {
      const expiresAt = Date.now() + serverState.settings.appTokenSeconds * 1000;
      const token = serverState.tokens.issue({ kind: 'app', permissions: serverState.permissions, expiresAt });
      return { token, expires_at: new Date(expiresAt).toISOString().replace(/\.\d+/, '') };
    },
  ],

  [`GET ${REPO}/collaborators/{username}/permission`]: [
    null,
    200,
    ({ serverState, params: { username } }) => {
      if (username.endsWith('[bot]')) return { permission: 'none', role_name: '', user: toUserJson(username) };
      if (!/^[\w-]+$/.test(username) || username === 'copilot')
        throw new GitHubHttpError(404, `${username} is not a user`);
      const role = Object.entries(serverState.roles).find(
        ([login]) => login.toLowerCase() === username.toLowerCase(),
      )?.[1];
      const permission = PERMISSIONS[role] ?? (serverState.private ? 'none' : 'read');
      return { permission, role_name: role ?? permission, user: toUserJson(username) };
    },
  ],

  [`POST ${REPO}/issues`]: [
    'issues',
    201,
    ({ serverState, viewer, body: { title, body, labels } }) => {
      if (!serverState.settings.issues) throw new GitHubHttpError(410, 'Issues has been disabled in this repository.');
      return toIssueJson(serverState, openIssue(serverState, viewer.login, { title, body, labels }));
    },
  ],
  [`PATCH ${REPO}/issues/{issue_number}`]: [
    null,
    200,
    (call) => {
      const item = findWritableItem(call);
      editItem(call.serverState, call.viewer.login, item, call.body);
      if (call.body.state) setState(call.serverState, call.viewer.login, item, call.body.state);
      return toIssueJson(call.serverState, item);
    },
  ],
  [`POST ${REPO}/issues/{issue_number}/comments`]: [
    null,
    201,
    (call) =>
      toCommentJson(
        call.serverState,
        addComment(call.serverState, call.viewer.login, findWritableItem(call), call.body.body),
      ),
  ],
  [`POST ${REPO}/issues/{issue_number}/labels`]: [
    null,
    200,
    (call) => {
      const item = findWritableItem(call);
      for (const name of call.body.labels) addLabel(call.serverState, call.viewer.login, item, name);
      return listLabelJson(call.serverState, item);
    },
  ],
  [`DELETE ${REPO}/issues/{issue_number}/labels/{name}`]: [
    null,
    200,
    (call) => {
      const item = findWritableItem(call);
      removeLabel(call.serverState, call.viewer.login, item, call.params.name);
      return listLabelJson(call.serverState, item);
    },
  ],
  [`POST ${REPO}/labels`]: [
    'issues',
    201,
    ({ serverState, body }) => toLabelJson(serverState, createLabel(serverState, body).name),
  ],

  [`POST ${REPO}/pulls`]: [
    'pull-requests',
    201,
    ({ serverState, viewer, body: { head, base, title, body, draft } }) =>
      toPullJson(serverState, openPull(serverState, viewer.login, { branch: head, base, title, body, draft })),
  ],
  [`PATCH ${REPO}/pulls/{pull_number}`]: [
    null,
    200,
    (call) => {
      const pull = findWritableItem(call);
      editItem(call.serverState, call.viewer.login, pull, call.body);
      if (call.body.state) setState(call.serverState, call.viewer.login, pull, call.body.state);
      return toPullJson(call.serverState, pull);
    },
  ],
  [`GET ${REPO}/pulls/{pull_number}/files`]: [
    'pull-requests',
    200,
    ({ serverState, params }) => {
      const pull = serverState.item(Number(params.pull_number));
      if (pull.on !== 'pull') throw new GitHubHttpError(404, 'Not Found');
      return listFileDiffs(serverState.repo, pull).map(({ path, hunks }) => ({
        filename: path,
        patch: hunks.trimEnd() || undefined,
      }));
    },
  ],
  [`POST ${REPO}/pulls/{pull_number}/requested_reviewers`]: [
    null,
    201,
    (call) => {
      const { serverState, viewer, body } = call;
      const pull = findWritableItem(call);
      if (body.team_reviewers) throw new GitHubHttpError(422, 'Reviews may only be requested from collaborators.');
      for (const login of body.reviewers) {
        if (login === pull.author)
          throw new GitHubHttpError(422, 'Review cannot be requested from pull request author.');
        if (login !== COPILOT && !serverState.roles[login])
          throw new GitHubHttpError(422, 'Reviews may only be requested from collaborators.');
        if (login === COPILOT && !serverState.settings.copilotAvailable) continue;
        if (login !== COPILOT && pull.requestedReviewers.includes(login)) continue;
        pull.requestedReviewers.push(login);
        emitItemEvent(serverState, viewer.login, pull, 'review_requested', { requested_reviewer: toUserJson(login) });
      }
      const { merged: _, ...simple } = toPullJson(serverState, pull);
      return simple;
    },
  ],

  [`GET ${REPO}/git/blobs/{file_sha}`]: [
    'contents',
    200,
    ({ serverState, params }) => {
      const blob = serverState.repo.object(params.file_sha);
      if (blob?.type !== 'blob') throw new GitHubHttpError(404, 'Not Found');
      const content = blob.bytes.toString('base64').replace(/.{60}/g, '$&\n');
      return { sha: blob.oid, size: blob.bytes.length, encoding: 'base64', content };
    },
  ],
  [`POST ${REPO}/git/trees`]: [
    'contents',
    201,
    ({ serverState, body }) => {
      if (!serverState.repo.head()) throw new GitHubHttpError(409, 'Git Repository is empty.');
      if (body.tree.length === 0) throw new GitHubHttpError(422, 'Invalid tree info');
      return { sha: serverState.repo.tree(Object.fromEntries(body.tree.map(({ path, content }) => [path, content]))) };
    },
  ],
  [`POST ${REPO}/git/commits`]: [
    'contents',
    201,
    ({ serverState, viewer, body }) => {
      if (serverState.repo.object(body.tree)?.type !== 'tree')
        throw new GitHubHttpError(422, 'Tree SHA does not exist');
      if (!body.parents.every((oid) => serverState.repo.object(oid)))
        throw new GitHubHttpError(422, 'Parent SHA does not exist or is not a commit object');
      const signed = viewer.kind !== 'pat' && !body.author && !body.committer;
      const sha = serverState.repo.commitTree({ ...body, author: viewer.login, signed });
      return { sha, verification: { verified: signed, reason: signed ? 'valid' : 'unsigned' } };
    },
  ],
  [`POST ${REPO}/git/refs`]: [
    'contents',
    201,
    (call) => {
      const { ref, sha } = call.body;
      if (!/^refs\/[^/]+\/./.test(ref))
        throw new GitHubHttpError(422, 'Reference name must start with refs and have at least two slashes.');
      if (call.serverState.repo.ref(ref)) throw new GitHubHttpError(422, 'Reference already exists');
      if (call.serverState.repo.git('for-each-ref', `${ref}/`))
        throw new GitHubHttpError(422, 'Reference update failed');
      return updateRef(call, ref, sha);
    },
  ],
  [`PATCH ${REPO}/git/refs/{ref}`]: [
    'contents',
    200,
    (call) => {
      const { serverState, params, body } = call;
      const current = serverState.repo.ref(`refs/${params.ref}`);
      if (!current) throw new GitHubHttpError(422, 'Reference does not exist');
      if (!body.force && !serverState.repo.contains(body.sha, current))
        throw new GitHubHttpError(422, 'Update is not a fast forward');
      return updateRef(call, `refs/${params.ref}`, body.sha);
    },
  ],

  [`GET ${REPO}/rules/branches/{branch}`]: [
    null,
    200,
    ({ serverState, params }) =>
      serverState.settings.rules
        .filter((rule) => !rule.classic && rule.branches.test(params.branch))
        .map((rule) => ({ type: RULE_TYPES[rule.type] ?? rule.type })),
  ],
  [`GET ${REPO}/actions/permissions/workflow`]: [
    'administration',
    200,
    ({ serverState }) => ({
      default_workflow_permissions: 'read',
      can_approve_pull_request_reviews: serverState.settings.actionsMayOpenPulls,
    }),
  ],
  [`GET ${REPO}/actions/workflows`]: [
    'actions',
    200,
    ({ serverState }) => {
      const workflows = listWorkflows(serverState, 'HEAD').map(({ file }) => ({
        path: `.github/workflows/${file}`,
        state: getWorkflowState(serverState, file),
      }));
      return { total_count: workflows.length, workflows };
    },
  ],
  [`GET ${REPO}/actions/workflows/{workflow_id}`]: [
    'actions',
    200,
    ({ serverState, params: { workflow_id: file } }) => {
      const path = `.github/workflows/${file}`;
      if (!serverState.repo.read('HEAD', path)) throw new GitHubHttpError(404, 'Not Found');
      if (serverState.settings.manuallyDisabledWorkflows.includes(file)) return { path, state: 'disabled_manually' };
      return { path, state: serverState.settings.disabledWorkflows.includes(file) ? 'disabled_inactivity' : 'active' };
    },
  ],
  [`PUT ${REPO}/actions/workflows/{workflow_id}/enable`]: [
    'actions',
    204,
    ({ serverState: { settings }, params }) => {
      for (const key of ['disabledWorkflows', 'manuallyDisabledWorkflows'])
        settings[key] = settings[key].filter((file) => file !== params.workflow_id);
    },
  ],
  [`POST ${REPO}/actions/workflows/{workflow_id}/dispatches`]: [
    'actions',
    204,
    ({ serverState, viewer, params, body }) => dispatchWorkflow(serverState, viewer.login, params.workflow_id, body),
  ],
  [`POST ${REPO}/actions/runs/{run_id}/rerun-failed-jobs`]: [
    'actions',
    201,
    ({ serverState, params }) => rerunFailedJobs(serverState, params.run_id),
  ],
  [`GET ${REPO}/actions/jobs/{job_id}/logs`]: [
    'actions',
    302,
    ({ serverState, params }) => {
      const { log } = serverState.node(`CheckRun_${params.job_id}`);
      if (log === undefined) throw new GitHubHttpError(404, 'Not Found');
      const timestampedBody = log.replace(/^(?=.)/gm, '2026-01-01T00:00:00.0000000Z ');
      return createSignedDownload(serverState, `job-${params.job_id}.txt`, Buffer.from(`\uFEFF${timestampedBody}`));
    },
  ],
};

const MATCHERS = Object.keys(ROUTES).map((route) => [
  route,
  new RegExp(`^${route.replace('{ref}', '(?<ref>.+)').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
]);

/** Finds the route. `run(serverState, token, body)` returns its response or throws GitHubHttpError. */
export function readRest(method, path) {
  const [route, matcher] = MATCHERS.find(([, pattern]) => pattern.test(`${method} ${path}`)) ?? [];
  const captured = Object.entries(matcher?.exec(`${method} ${path}`).groups ?? {});
  const params = Object.fromEntries(captured.map(([name, value]) => [name, decodeURIComponent(value)]));

  function run(serverState, token, body) {
    if (!route) throw new GitHubHttpError(404, 'Not Found');
    const [permission, status, handle] = ROUTES[route];
    const viewer = serverState.tokens.viewer(token);
    if (permission === 'app') assertAppJwt(token);
    else if (!viewer) throw new GitHubHttpError(401, 'Bad credentials');
    else if (permission) assertPermission(viewer, permission, method === 'GET' ? 'read' : 'write');
    if (params.owner && `${params.owner}/${params.repo}`.toLowerCase() !== serverState.repository.toLowerCase())
      throw new GitHubHttpError(404, 'Not Found');
    const result = handle({ serverState, viewer, params, body });
    return status === 302 ? { status, headers: { location: result } } : { status, body: result };
  }

  return { name: route?.replace(REPO, '') ?? `${method} ${path}`, write: method !== 'GET', run };
}
