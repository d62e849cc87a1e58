import { memoizeAsync } from '../../async/memoize.js';
import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import type { Actor } from '../../domain/forge-entities.js';
import type { GitRemote } from '../../git/config.js';
import { isClientError } from '../client-error.js';
import type { Connection } from '../forge.js';
import { createGiteaApi, type GiteaApi } from './api.js';
import { type GiteaEndpoint, resolveGiteaToken, TOKEN_FIX } from './endpoint.js';
import { Repository, User } from './schemas.js';

const GHOST_USER_ID = -1;
const ACTIONS_USER_ID = -2;

/** One connection, and what it has read that does not need a second request. */
export interface GiteaContext {
  api: GiteaApi;
  remote: GitRemote;
  env: NodeJS.ProcessEnv;
  getRepository(): Promise<Repository>;
  getSelf(): Promise<User>;
  /** By comment id: whether the authenticated account has reacted. */
  acknowledgements: Map<number, boolean>;
  /** By `HEAD BASE` commit ids. */
  conflicts: Map<string, boolean>;
}

export function createGiteaContext(connection: Connection, endpoint: GiteaEndpoint): GiteaContext {
  const token = resolveGiteaToken(endpoint, connection);
  const api = createGiteaApi(endpoint, token, connection.sleep);
  return {
    api,
    remote: { url: `${endpoint.serverUrl}/${endpoint.path}.git`, username: 'oauth2', token },
    env: connection.env,
    getRepository: memoizeAsync<void, Repository>(() => readRepository(api)),
    getSelf: memoizeAsync<void, User>(() => readSelf(api)),
    acknowledgements: new Map(),
    conflicts: new Map(),
  };
}

function readRepository(api: GiteaApi): Promise<Repository> {
  return api.get(`/repos/${api.endpoint.path}`, Repository).catch((error: unknown) => {
    if (!isClientError(error, 404)) throw error;
    throw new SetupError(error.message, t`Check the path of the project, and give the token access to it.`);
  });
}

async function readSelf(api: GiteaApi): Promise<User> {
  const user = await api.get('/user', User);
  if (user.id !== ACTIONS_USER_ID) return user;
  throw new SetupError(
    t`The job's own token cannot read who has write access, and its pushes start no CI.`,
    t`${TOKEN_FIX} Store it as the secret AGENT_TOKEN, and pass that as \`github-token\`.`,
  );
}

/** Null for a deleted account. Gitea has no bot flag, so only the account of job tokens is a bot. */
export function toActor(user: User | null | undefined): Actor | null {
  return user && user.id !== GHOST_USER_ID ? { login: user.login, bot: user.id === ACTIONS_USER_ID } : null;
}

/** Null for an item that a migration imported: Gitea reports the importing user as its author. */
export function getAuthor(repository: Repository, item: { user: User | null; created_at: string }): Actor | null {
  return item.created_at < repository.created_at ? null : toActor(item.user);
}

/** A public repository of a limited or private owner is hidden from anonymous users. */
export function isPublicRepository(repository: Repository): boolean {
  return !repository.private && repository.owner.visibility === 'public';
}
