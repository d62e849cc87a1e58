import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '../../support/scratch.js';
import { startForgeServer } from '../forge-server.js';
import { readGitRequest, serveGit } from '../git-http.js';
import { routeLfs } from '../lfs.js';
import { GitHubHttpError } from './errors.js';
import { emitEvent } from './events.js';
import { readGraphql } from './graphql.js';
import { createItem } from './issues.js';
import { addProject } from './project.js';
import { describeRuleViolation, findRules, getLockReason, handleRefUpdate } from './pulls.js';
import { readRest } from './rest.js';
import { createRootValue } from './root.js';
import { createServerState } from './server-state.js';
import { ACTIONS_BOT, APP_BOT, APP_ID, getAppKeys, hasPermission } from './tokens.js';
import { serveUpload, storeUpload } from './uploads.js';
import { createUserClient } from './users.js';

/**
 * A GitHub with one repository, on loopback, laid out like an Enterprise Server.
 *
 * Options: `files` (the first commit; null for an empty repository), `defaultBranch`, `private`, `roles`
 * (`{login: 'write'}`), `token` (`workflow`, `pat` or `app`), `permissions` (tokens.ts), `settings` (server-state.ts), `now`.
 * The server shares this process, so start the product and git without blocking.
 */
export async function startGitHub(options = {}) {
  const serverState = createServerState(options);
  const server = await startForgeServer((request) => routeRequest(serverState, request));
  const { token: kind = 'workflow', permissions } = options;
  Object.assign(serverState, {
    permissions,
    lfsObjects: new Map(),
    serverUrl: server.url,
    url: `${server.url}/${serverState.repository}`,
  });

  const credentials =
    kind === 'app'
      ? { AGENT_APP_ID: APP_ID, AGENT_APP_PRIVATE_KEY: getAppKeys().privateKey }
      : { GITHUB_TOKEN: serverState.tokens.issue({ kind, permissions }) };
  const env = {
    ...credentials,
    GITHUB_REPOSITORY: serverState.repository,
    GITHUB_SERVER_URL: server.url,
    GITHUB_API_URL: `${server.url}/api/v3`,
    GITHUB_GRAPHQL_URL: `${server.url}/api/graphql`,
    GITHUB_WORKFLOW_REF: `${serverState.repository}/.github/workflows/agent.yml@refs/heads/${serverState.defaultBranch}`,
  };
  let runs = 0;

  return {
    ...server,
    env,
    self: { workflow: ACTIONS_BOT, app: APP_BOT, pat: 'maintainer' }[kind],
    repository: serverState.repository,
    repo: serverState.repo,
    lfsObjects: serverState.lfsObjects,
    settings: serverState.settings,
    roles: serverState.roles,
    tokens: serverState.tokens,
    labels: serverState.labels,

    as: (login) => createUserClient(serverState, login),
    maintainer: createUserClient(serverState, 'maintainer'),
    outsider: createUserClient(serverState, 'outsider'),
    /** Reports checks as a run that a user started, whose end raises `workflow_run`. */
    ci: createUserClient(serverState, 'developer'),
    issue: serverState.item,
    issues: serverState.issues,
    pulls: serverState.pulls,
    items: serverState.items,
    exportRecords: serverState.exportRecords,
    importRecords: serverState.importRecords,
    addProject: (project) => addProject(serverState, project),
    upload: (bytes) => storeUpload(serverState, bytes),
    /** `{repository, number, title, body?, on?, private?, hidden?}`. The token cannot see a hidden one. */
    addElsewhere({ number, on = 'issue', ...fields }) {
      serverState.elsewhere.push(createItem(serverState, 'developer', on, fields, number));
      return serverState.elsewhere.at(-1);
    },

    /** Events that start workflows, oldest first: `{name, payload, ref, held}`. */
    events: serverState.events,
    takeEvents: () => serverState.events.splice(0),
    tickSchedule: () => emitEvent(serverState, 'maintainer', 'schedule', { schedule: '17 * * * *' }),
    /** The environment of a workflow run for that event. */
    envFor({ name, payload, ref }) {
      const eventPath = join(createTempDirectory(), 'event.json');
      writeFileSync(eventPath, JSON.stringify(payload));
      runs += 1;
      return {
        ...env,
        GITHUB_ACTIONS: 'true',
        GITHUB_ACTOR: payload.sender.login,
        GITHUB_EVENT_NAME: name,
        GITHUB_EVENT_PATH: eventPath,
        GITHUB_REF: ref,
        GITHUB_RUN_ID: String(runs),
        GITHUB_RUN_ATTEMPT: '1',
      };
    },
  };
}

function routeRequest(serverState, request) {
  const { method, url, headers } = request;
  if (/^\/(storage|user-attachments)\//.test(url.pathname)) {
    return { name: 'download', write: false, handle: () => serveUpload(serverState, request) };
  }
  const lfs = routeLfs(serverState.lfsObjects, serverState.serverUrl, request);
  if (lfs) return lfs;
  const git = readGitRequest(request);
  if (git) {
    const write = git.updates.length > 0;
    const name = write ? 'git push' : `git ${git.service}`;
    return {
      name,
      write,
      git: true,
      refs: git.updates.map(({ ref }) => ref),
      handle: () => handleGitRequest(serverState, request, git),
    };
  }

  const token = /^(?:bearer|token) (.+)$/i.exec(headers.authorization ?? '')?.[1];
  const body = request.body.length > 0 ? JSON.parse(request.body) : {};
  if (url.pathname === '/api/graphql') {
    const { run, ...described } = readGraphql(body);
    const handle = wrapHandler(async () => {
      const viewer = serverState.tokens.viewer(token);
      if (!viewer) throw new GitHubHttpError(401, 'Bad credentials');
      return {
        status: 200,
        body: await run(createRootValue({ serverState, viewer }), serverState.settings.missingFromSchema),
      };
    });
    return { ...described, body, token, handle };
  }
  const { run, ...described } = readRest(method, url.pathname.replace(/^\/api\/v3/, ''));
  return { ...described, body, token, handle: wrapHandler(async () => run(serverState, token, body)) };
}

function wrapHandler(handle) {
  return () =>
    handle().catch((error) => {
      if (!(error instanceof GitHubHttpError)) throw error;
      const body = { message: error.message, errors: error.details, documentation_url: 'https://docs.github.com/rest' };
      return { status: error.status, body };
    });
}

async function handleGitRequest(serverState, request, git) {
  const viewer = serverState.tokens.viewer(git.password);
  const plain = { 'content-type': 'text/plain' };
  if (!viewer && (git.password || git.pushing || serverState.private)) {
    return {
      status: 401,
      headers: { ...plain, 'www-authenticate': 'Basic realm="GitHub"' },
      body: 'Invalid username or token.',
    };
  }
  if (git.path.toLowerCase() !== serverState.repository.toLowerCase())
    return { status: 404, headers: plain, body: 'Repository not found.' };
  if (!git.pushing) return serveGit(serverState.repo, request, git);
  if (!hasPermission(viewer, 'contents', 'write')) {
    return {
      status: 403,
      headers: plain,
      body: `Permission to ${serverState.repository}.git denied to ${viewer.login}.`,
    };
  }

  const rejections = git.updates.map(({ ref }) => {
    if (ref.startsWith('refs/pull/')) return 'deny updating a hidden ref';
    const lock = getLockReason(serverState, ref);
    return lock && describeRuleViolation(ref, lock.reason, lock.classic);
  });
  const signedRefs = git.updates.map(({ ref }) => ref).filter((ref) => findRules(serverState, ref, 'signatures'));
  const [actor, need] =
    viewer.kind === 'pat' ? ['Personal Access Token', '`workflow` scope'] : ['GitHub App', '`workflows` permission'];
  const response = await serveGit(serverState.repo, request, git, {
    rejection: rejections.find(Boolean),
    guardedPath: hasPermission(viewer, 'workflows', 'write') ? undefined : '.github/workflows',
    guardedRejection: `refusing to allow a ${actor} to create or update workflow \`%s\` without ${need}`,
    signedRefs,
    unsignedRejection: describeRuleViolation(signedRefs[0], 'Commits must have verified signatures.'),
  });
  for (const { ref, before, after } of git.updates) {
    if (serverState.repo.ref(ref) === after) handleRefUpdate(serverState, viewer.login, ref, before, after);
  }
  return response;
}
