import { randomBytes } from 'node:crypto';
import { startForgeServer } from '../forge-server.js';
import { readGitRequest, serveGit } from '../git-http.js';
import { executeGraphql } from './graphql.js';
import { createItem } from './items.js';
import { refreshPulls } from './pulls.js';
import { readRest } from './rest.js';
import { AGENT_BOT, createServerState, GitLabHttpError, PROJECT_ID } from './server-state.js';
import { createUserClient } from './users.js';

const HIDDEN_REF = /^refs\/(environments|keep-around|merge-requests|pipelines|remotes|tmp)\//;

/**
 * A GitLab with one project in a nested group, on loopback. It offers what ../github/server.ts does.
 *
 * Options: `files` (the first commit; null for an empty repository), `defaultBranch`, `private`, `roles`
 * (`{login: 'developer'}`), `token` (`{login, scopes, expiresAt}`), `settings` (server-state.ts).
 */
export async function startGitLab(options = {}) {
  const serverState = createServerState(options);
  const { home } = serverState;
  const server = await startForgeServer((request) => routeRequest(serverState, request));
  serverState.serverUrl = server.url;
  serverState.jobToken = `glcbt${'-'}${randomBytes(12).toString('hex')}`;

  return {
    ...server,
    /** As in the agent's job. */
    env: {
      PATH: process.env.PATH,
      GITLAB_CI: 'true',
      GITLAB_TOKEN: serverState.tokens.issue(options.token),
      CI_SERVER_URL: server.url,
      CI_PROJECT_ID: String(PROJECT_ID),
      CI_PROJECT_PATH: home.path,
      CI_DEFAULT_BRANCH: serverState.defaultBranch,
      CI_API_V4_URL: `${server.url}/api/v4`,
      CI_JOB_TOKEN: serverState.jobToken,
    },
    self: options.token?.login ?? AGENT_BOT,
    repository: home.path,
    repo: serverState.repo,
    settings: serverState.settings,
    roles: serverState.roles,
    tokens: serverState.tokens,
    labels: serverState.labels,
    quickActions: serverState.quickActions,

    as: (login) => createUserClient(serverState, login),
    maintainer: createUserClient(serverState, 'maintainer'),
    outsider: createUserClient(serverState, 'outsider'),
    ci: createUserClient(serverState, 'developer'),
    issue: serverState.item,
    issues: () => home.issue.filter(({ deleted }) => !deleted),
    pulls: () => home.pull,
    catchUp: () => refreshPulls(serverState, 'maintainer'),
    /** Returns the link as GitLab writes it into a description. */
    upload(bytes, name = 'image.png') {
      const path = `${randomBytes(16).toString('hex')}/${name}`;
      serverState.uploads.set(path, bytes);
      return `/uploads/${path}`;
    },
    /** `{repository, number, title, body?, on?, visibility?, hidden?}`. The token cannot see a hidden one. */
    addElsewhere({ repository: path, on = 'issue', visibility = 'public', hidden, ...fields }) {
      serverState.projects.push({ id: serverState.nextId(), path, visibility, hidden, issue: [], pull: [] });
      return createItem(serverState, 'developer', on, fields, serverState.projects.at(-1));
    },

    events: serverState.events,
    takeEvents: () => serverState.events.splice(0),
    tickSchedule: () => serverState.events.push({ name: 'schedule' }),
  };
}

function routeRequest(serverState, request) {
  const git = readGitRequest(request);
  if (git) {
    const write = git.updates.length > 0;
    const refs = git.updates.map(({ ref }) => ref);
    const name = write ? 'git push' : `git ${git.service}`;
    return { name, write, git: true, refs, handle: () => handleGitRequest(serverState, request, git) };
  }

  if (request.url.pathname === `/api/v4/projects/${PROJECT_ID}/trigger/pipeline`) {
    return { name: 'POST trigger/pipeline', write: true, handle: () => triggerPipeline(serverState, request) };
  }

  const token = /^bearer (.+)$/i.exec(request.headers.authorization ?? '')?.[1];
  const body = request.body.length > 0 ? JSON.parse(request.body) : {};
  const { run, ...described } =
    request.url.pathname === '/api/graphql'
      ? {
          name: 'graphql',
          write: body.query.startsWith('mutation'),
          run: (_, viewer) => executeGraphql(serverState, viewer, body),
        }
      : readRest(request, body);
  async function handle() {
    try {
      const viewer = serverState.tokens.viewer(token);
      if (!viewer) throw new GitLabHttpError(401, '401 Unauthorized');
      return await run(serverState, viewer);
    } catch (error) {
      if (!(error instanceof GitLabHttpError)) throw error;
      return { status: error.status, body: { message: error.message } };
    }
  }
  return { ...described, body, token, handle };
}

/** Unlike a `trigger:` job, this accepts a job's own project. */
function triggerPipeline(serverState, { method, body }) {
  const form = new URLSearchParams(body.toString());
  if (method !== 'POST' || form.get('token') !== serverState.jobToken) return { status: 404 };
  if (!serverState.repo.head(form.get('ref')))
    return { status: 400, body: { message: { base: ['Reference not found'] } } };
  serverState.events.push({ name: 'pipeline', branch: form.get('ref') });
  return { status: 201, body: { id: serverState.nextId() } };
}

async function handleGitRequest(serverState, request, git) {
  const viewer = serverState.tokens.viewer(git.password);
  const createErrorResponse = (status, body, headers) => ({
    status,
    body,
    headers: { 'content-type': 'text/plain', ...headers },
  });
  if (!viewer && (git.password || git.pushing || serverState.home.visibility !== 'public')) {
    return createErrorResponse(401, 'HTTP Basic: Access denied.', { 'www-authenticate': 'Basic realm="GitLab"' });
  }
  if (git.path.toLowerCase() !== serverState.home.path)
    return createErrorResponse(404, 'The project could not be found.');
  if (!git.pushing) return serveGit(serverState.repo, request, git);
  if (serverState.level(viewer.login) < 30)
    return createErrorResponse(403, 'You are not allowed to push code to this project.');

  const rejections = git.updates.map(({ ref }) => {
    if (HIDDEN_REF.test(ref)) return 'deny updating a hidden ref';
    return ref.startsWith('refs/heads/') && !serverState.mayWriteTo(viewer.login, ref.slice('refs/heads/'.length))
      ? 'GitLab: You are not allowed to push code to protected branches on this project.'
      : serverState.settings.pushRefusal && `GitLab: ${serverState.settings.pushRefusal}`;
  });
  const response = await serveGit(serverState.repo, request, git, { rejection: rejections.find(Boolean) ?? undefined });
  if (!serverState.settings.lagging) refreshPulls(serverState, viewer.login);
  return response;
}
