import { randomBytes } from 'node:crypto';
import { createBareRepository } from '../git-http.js';

export const PROJECT_ID = 42;
export const AGENT_BOT = 'project_42_bot_5f3a9c';
const LEVELS = { guest: 10, reporter: 20, developer: 30, maintainer: 40, owner: 50 };

/** A client error from GitLab. */
export class GitLabHttpError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export function assertFound(value, resourceName = '') {
  if (!value) throw new GitLabHttpError(404, resourceName ? `404 ${resourceName} Not Found` : '404 Not found');
  return value;
}

/** The fake's state. `items.ts` and `pulls.ts` mutate it, for user clients and the API. */
export function createServerState(options) {
  const { defaultBranch = 'main', files = { 'README.md': '# Widgets\n' } } = options;
  const repo = createBareRepository(defaultBranch);
  if (files) repo.commit(`refs/heads/${defaultBranch}`, null, files, 'Initial commit', 'maintainer');
  const mainProject = {
    id: PROJECT_ID,
    path: options.repository ?? 'acme/tools/widgets',
    visibility: options.private ? 'private' : 'public',
    issue: [],
    pull: [],
  };
  let lastMs = 0;
  let lastId = 1000;

  const serverState = {
    home: mainProject,
    projects: [mainProject],
    defaultBranch,
    repo,
    tokens: createTokenStore(),
    roles: {
      maintainer: 'owner',
      developer: 'developer',
      triager: 'reporter',
      [AGENT_BOT]: 'maintainer',
      ...options.roles,
    },
    settings: {
      /** Fields of the project, as the API names them. */
      project: {},
      /** Only a Maintainer may push to these, merge into them or start a pipeline on them. */
      protectedBranches: [defaultBranch],
      /** The message with which a push rule rejects every push, if any. */
      pushRefusal: null,
      /** A `detailed_merge_status` that blocks a merge. */
      mergeCheck: null,
      /** Merge requests reflect a push only after `catchUp()`. */
      lagging: false,
      /** While this returns true, a merge request cannot be opened from a branch that was just pushed. */
      isBranchCacheStale: () => false,
      /** By branch, the commit from which GraphQL reads files, as if a push raced with the query. */
      blobRevisions: {},
      /** GitLab Free keeps the first reviewer only. */
      maxReviewerCount: undefined,
      /** Service accounts, which may have any name. */
      bots: [],
      schedules: [],
      webhooks: [],
      variables: [],
      ...options.settings,
    },
    users: ['ghost', 'outsider'],
    labels: [],
    pipelines: [],
    uploads: new Map(),
    /** Events that would start a pipeline on the default branch: `{name, payload?}`, where the name is its source. */
    events: [],
    /** Every quick action that was run. */
    quickActions: [],

    tick() {
      lastMs = Math.max(lastMs + 1, Date.now());
      return new Date(lastMs).toISOString();
    },
    nextId: () => ++lastId,
    level: (login) => LEVELS[serverState.roles[login]] ?? 0,
    isProtected: (branch) =>
      serverState.settings.protectedBranches.some((name) => new RegExp(`^${name.replaceAll('*', '.*')}$`).test(branch)),
    mayWriteTo: (login, branch) => serverState.level(login) >= (serverState.isProtected(branch) ? 40 : 30),
    /** Issues and merge requests are numbered separately. A bare number is an issue's. */
    item(target, project = mainProject) {
      const item = project[target.on ?? 'issue'].find(({ number }) => number === Number(target.number ?? target));
      return assertFound(!item?.deleted && item);
    },
    user(login) {
      const username = login ?? 'ghost';
      if (!serverState.users.includes(username)) serverState.users.push(username);
      const name = login === null ? 'Ghost User' : username;
      return { id: serverState.users.indexOf(username) + 1, username, name, state: 'active' };
    },
    isBot: (login) => /^(project|group)_\d+_bot/.test(login) || serverState.settings.bots.includes(login),
    /** The webhook's payload for the trigger. Rails escapes angle brackets in JSON. */
    raise(by, kind, attributes, changes) {
      const payload = { object_kind: kind, user: serverState.user(by), object_attributes: attributes, changes };
      serverState.events.push({ name: 'trigger', payload, text: JSON.stringify(payload).replaceAll('<', '\\u003c') });
    },
  };
  for (const login of Object.keys(serverState.roles)) serverState.user(login);
  return serverState;
}

function createTokenStore() {
  const tokens = new Map();
  return {
    issue({ login = AGENT_BOT, scopes = ['api'], expiresAt = null } = {}) {
      const token = `glpat${'-'}${randomBytes(10).toString('hex')}`;
      tokens.set(token, { login, scopes, expiresAt });
      return token;
    },
    revoke: (token) => tokens.delete(token),
    all: () => [...tokens.keys()],
    viewer: (token) => tokens.get(token),
  };
}
