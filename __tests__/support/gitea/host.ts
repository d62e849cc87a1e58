import { request } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { startForgeServer } from '../../fakes/forge-server.js';
import { readGitRequest } from '../../fakes/git-http.js';
import { runInPoolSync } from '../spawn-pool.js';
import { AGENT_LOGIN, OWNER } from './server.js';
import { createUserClient } from './users.js';

const HOP_HEADERS = ['connection', 'keep-alive', 'transfer-encoding', 'content-length'];
const omitHopHeaders = (headers) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_HEADERS.includes(name)));

/**
 * A new repository on the real `server`, with the interface of the fake forges. The agent reaches it through a proxy
 * that logs requests and injects failures; users and assertions go to the server directly.
 *
 * Options: `files` (null for an empty repository, and by default a README), `defaultBranch`, `private`, `name`.
 */
export async function startGiteaHost(server, options = {}) {
  const { files, defaultBranch = 'main' } = options;
  const name = options.name ?? `widgets-${++server.repositoryCount}`;
  const repository = `${OWNER}/${name}`;
  const proxy = await startForgeServer((incoming) => routeRequest(server, incoming));
  const call = (login, method, path, body) => server.call(login, method, `/repos/${repository}${path}`, body);
  const fields = { name, default_branch: defaultBranch, private: options.private, auto_init: files === undefined };
  server.call('maintainer', 'POST', `/orgs/${OWNER}/repos`, fields);
  call('maintainer', 'PUT', `/collaborators/${AGENT_LOGIN}`, { permission: 'admin' });
  const { token, revoke } = server.createToken(AGENT_LOGIN);

  const repo = openRepository(join(server.dir, 'repositories', `${repository}.git`));
  const items = new Map();
  function getItem(on, number) {
    if (!items.has(number)) items.set(number, createItemView(call, on, number));
    return items.get(number);
  }
  const as = (login) => createUserClient({ server, call, repo, getItem, name, defaultBranch }, login);
  if (files) as('maintainer').push(defaultBranch, files, 'Initial commit');

  return {
    ...proxy,
    env: { PATH: process.env.PATH, GITEA_HOST: proxy.url, GITEA_REPOSITORY: repository, GITEA_TOKEN: token },
    self: AGENT_LOGIN,
    server,
    repository,
    repo,
    call,
    tokens: { revoke },
    as,
    maintainer: as('maintainer'),
    outsider: as('outsider'),
    ci: as('developer'),
    issue: (number) => getItem('issue', number),
    pulls: () =>
      listAll(call, '/issues?state=all&type=pulls')
        .map(({ number }) => getItem('pull', number))
        .sort((left, right) => left.number - right.number),
  };
}

function listAll(call, path, page = 1) {
  const items = call(null, 'GET', `${path}&page=${page}&limit=5`);
  return items.length < 5 ? items : [...items, ...listAll(call, path, page + 1)];
}

function routeRequest(server, incoming) {
  const { method, url, headers, body } = incoming;
  async function handle() {
    const options = { method, headers: { ...omitHopHeaders(headers), 'content-length': body.length } };
    const response = await new Promise((resolve, reject) => {
      request(server.url + url.pathname + url.search, options, resolve)
        .on('error', reject)
        .end(body);
    });
    return { status: response.statusCode, headers: omitHopHeaders(response.headers), body: await buffer(response) };
  }
  const git = readGitRequest(incoming);
  if (git && !url.pathname.startsWith('/api/')) {
    const refs = git.updates.map(({ ref }) => ref);
    return {
      name: refs.length > 0 ? 'git push' : `git ${git.service}`,
      write: refs.length > 0,
      git: true,
      refs,
      handle,
    };
  }
  const route = url.pathname.replace(/^\/api\/v1\/repos\/[^/]+\/[^/]+\//, '').replace(/\/\d+(?=\/|$)/g, '/N');
  const isJson = body.length > 0 && headers['content-type'] === 'application/json';
  const query = Object.fromEntries(url.searchParams);
  return {
    name: `${method} ${route}`,
    write: method !== 'GET',
    query,
    body: isJson ? JSON.parse(body) : undefined,
    handle,
  };
}

/** Reads the server's bare repository. */
function openRepository(dir) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' };
  function readOutput(...args) {
    const { status, stdout } = runInPoolSync('git', [`--git-dir=${dir}`, ...args], { env });
    return status === 0 ? stdout.toString() : null;
  }
  const ref = (name) => readOutput('rev-parse', '--verify', '--quiet', name)?.trim() ?? null;
  return {
    git: (...args) => readOutput(...args).trim(),
    ref,
    head: (branch) => ref(branch ? `refs/heads/${branch}` : 'HEAD'),
    read: (revision, path) => readOutput('cat-file', 'blob', `${revision}:${path}`),
  };
}

/** An issue or a pull request. Each property is read from the server when it is used. */
function createItemView(call, on, number) {
  const read = () => call(null, 'GET', `/${on}s/${number}`);
  let branch;
  const getters = {
    title: () => read().title,
    body: () => read().body,
    labels: () => read().labels.map(({ name }) => name),
    comments: () => call(null, 'GET', `/issues/${number}/comments`),
    state() {
      const { merged, state } = read();
      return merged ? 'merged' : state;
    },
    head: () => read().head.sha,
    branch: () => (branch ??= read().head.label),
    draft: () => read().draft,
    mergeable: () => read().mergeable,
    reviews: () => call(null, 'GET', `/pulls/${number}/reviews`),
    requestedReviewers: () => read().requested_reviewers.map(({ login }) => login),
  };
  const properties = Object.entries(getters).map(([name, get]) => [name, { get }]);
  return Object.defineProperties({ on, number }, Object.fromEntries(properties));
}
