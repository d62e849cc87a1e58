import { InputError } from '../../domain/errors.js';
import { matchServer, type RepositoryAddress, readServerVariable } from '../remote-url.js';

const GITLAB_COM = 'https://gitlab.com';
/** Also matches SSH host aliases for a second account, such as `gitlab.com-work`. */
const GITLAB_COM_ALIAS = /^(?:(?:altssh\.|www\.)?gitlab\.com(?:-[\w-]+)?|gitlab(?:-[\w-]+)?)$/;
const LIKELY_GITLAB = /(?:^|[.-])gitlab[.-]/;
const PROJECT_PATH = /^\w[\w.+-]*(?:\/[\w.+-]+)+$/;

export interface GitLabEndpoint {
  /** Includes the relative URL root, if GitLab has one. */
  serverUrl: string;
  /** The full project path, including all parent groups. */
  path: string;
  /** Whether GITLAB_TOKEN is meant for this server. */
  isTokenHost: boolean;
  /** The project and ref of the pipeline that runs the agent, if any. The project may differ from `path`. */
  agentPipeline: { project: string; ref: string } | null;
}

/** Resolves the project from `env`, else from `remote`. Null if neither is on GitLab. */
export function resolveGitLabEndpoint(env: NodeJS.ProcessEnv, remote: RepositoryAddress | null): GitLabEndpoint | null {
  const variable = env.GITLAB_CI ? 'CI_SERVER_URL' : 'GITLAB_HOST';
  const tokenServer = readServerVariable(env, variable) ?? GITLAB_COM;
  const envProjectPath = env.GITLAB_PROJECT?.trim() || (env.GITLAB_CI && env.CI_PROJECT_PATH);
  const address = envProjectPath
    ? { serverUrl: tokenServer, path: envProjectPath }
    : remote && toGitLabAddress(remote, tokenServer);
  if (!address) return null;
  if (!PROJECT_PATH.test(address.path)) {
    throw new InputError(`"${address.path}" is not a GitLab project. Write its full path, as GROUP/NAME.`);
  }
  const { CI_PROJECT_PATH: project, CI_DEFAULT_BRANCH: ref } = env;
  return {
    ...address,
    isTokenHost: address.serverUrl === tokenServer,
    agentPipeline: env.GITLAB_CI && project && ref ? { project, ref } : null,
  };
}

function toGitLabAddress(remote: RepositoryAddress, tokenServer: string): RepositoryAddress | null {
  const { hostname } = new URL(remote.serverUrl);
  const address = matchServer(remote, tokenServer);
  if (address) return address;
  if (GITLAB_COM_ALIAS.test(hostname)) return { ...remote, serverUrl: GITLAB_COM };
  return LIKELY_GITLAB.test(hostname) ? remote : null;
}
