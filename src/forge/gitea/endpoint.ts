import { InputError, SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import type { Connection } from '../forge.js';
import { matchServer, type RepositoryAddress, readServerVariable } from '../remote-url.js';

const LIKELY_GITEA = /(?:^|[.-])(?:gitea|forgejo)[.-]|^codeberg\.org$/;
const REPOSITORY_PATH = /^\w[\w.-]*\/(?!\.+$)[\w.-]+$/;

export const TOKEN_FIX = t`Use an access token of an account that administers the repository, with the scopes \`write:repository\`, \`write:issue\`, \`read:user\` and \`read:organization\`.`;

/** `serverUrl` includes the path prefix of the server, if it has one. */
export interface GiteaEndpoint extends RepositoryAddress {
  /** The variable that holds the token for this server. Null if the server was only inferred from its name. */
  tokenVariable: string | null;
}

/** Resolves the repository from `env`, else from `remote`. Null if neither is on Gitea or Forgejo. */
export function resolveGiteaEndpoint(env: NodeJS.ProcessEnv, remote: RepositoryAddress | null): GiteaEndpoint | null {
  const endpoint = findEndpoint(env, remote);
  if (endpoint && !REPOSITORY_PATH.test(endpoint.path)) {
    throw new InputError(
      `"${endpoint.path}" is not a Gitea repository. Write it as OWNER/NAME, and put a path prefix in GITEA_HOST.`,
    );
  }
  return endpoint;
}

function findEndpoint(env: NodeJS.ProcessEnv, remote: RepositoryAddress | null): GiteaEndpoint | null {
  // The runners of both Gitea and Forgejo set GITEA_ACTIONS, beside GitHub's variables.
  const jobServer = env.GITEA_ACTIONS ? readServerVariable(env, 'GITHUB_SERVER_URL') : null;
  const serverUrl = jobServer ?? readServerVariable(env, 'GITEA_HOST');
  // The action passes its `github-token` input as GITHUB_TOKEN.
  const tokenVariable = jobServer && env.AGENT_ACTION_MODE ? 'GITHUB_TOKEN' : 'GITEA_TOKEN';
  const isGitHubServer = !serverUrl || serverUrl !== env.GITHUB_SERVER_URL?.replace(/\/$/, '');
  if (env.GITHUB_REPOSITORY && isGitHubServer) return null;
  const path = env.GITHUB_REPOSITORY || env.GITEA_REPOSITORY?.trim();
  if (path) {
    if (!serverUrl) throw new InputError('GITEA_REPOSITORY is set without GITEA_HOST, the address of its server.');
    return { serverUrl, path, tokenVariable };
  }
  if (!remote) return null;
  const address = serverUrl && matchServer(remote, serverUrl);
  if (address) return { ...address, tokenVariable };
  return LIKELY_GITEA.test(new URL(remote.serverUrl).hostname) ? { ...remote, tokenVariable: null } : null;
}

export function resolveGiteaToken({ serverUrl, tokenVariable }: GiteaEndpoint, { env, onSecret }: Connection): string {
  const token = tokenVariable && env[tokenVariable]?.trim();
  if (!token) {
    const variables = tokenVariable ?? `GITEA_HOST=${serverUrl}, GITEA_TOKEN`;
    throw new SetupError(t`There is no token for ${new URL(serverUrl).host}.`, t`Set ${variables}. ${TOKEN_FIX}`);
  }
  onSecret?.(token);
  return token;
}
