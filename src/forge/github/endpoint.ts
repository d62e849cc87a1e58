import { InputError } from '../../domain/errors.js';
import type { RepositoryAddress } from '../remote-url.js';

const GITHUB_COM = 'https://github.com';
/** Also matches SSH host aliases for a second account, such as `github.com-work`. */
const GITHUB_COM_ALIAS = /^https?:\/\/(?:(?:ssh\.|www\.)?github\.com(?:-[\w-]+)?|github(?:-[\w-]+)?)$/;
const REPOSITORY_NAME = /^([\w.-]+)\/([\w.-]+)$/;
const WORKFLOW_FILE = /\/\.github\/workflows\/([^/@]+)@/;

export interface GitHubEndpoint {
  owner: string;
  name: string;
  serverUrl: string;
  apiUrl: string;
  graphqlUrl: string;
  /** The host is inferred from a git remote only, so it must not receive a token issued for github.com. */
  isHostInferred: boolean;
  /** The file name of the workflow that is running the agent. */
  agentWorkflow: string | null;
}

export function resolveGitHubEndpoint(env: NodeJS.ProcessEnv, remote: RepositoryAddress | null): GitHubEndpoint {
  const path = remote?.path ?? env.GITHUB_REPOSITORY?.trim() ?? '';
  const [, owner, name] = REPOSITORY_NAME.exec(path) ?? [];
  if (!owner || !name) throw new InputError(`"${path}" is not a GitHub repository. Write it as OWNER/NAME.`);

  const remoteServer = remote && !GITHUB_COM_ALIAS.test(remote.serverUrl) ? remote.serverUrl : null;
  const serverUrl = readUrlVariable(env, 'GITHUB_SERVER_URL') ?? remoteServer ?? GITHUB_COM;
  const apiUrl = readUrlVariable(env, 'GITHUB_API_URL') ?? getApiUrl(serverUrl);
  return {
    owner,
    name,
    serverUrl,
    apiUrl,
    graphqlUrl: readUrlVariable(env, 'GITHUB_GRAPHQL_URL') ?? `${apiUrl.replace(/\/api\/v3$/, '/api')}/graphql`,
    isHostInferred: remoteServer !== null && !env.GITHUB_SERVER_URL && !env.GITHUB_API_URL,
    agentWorkflow: WORKFLOW_FILE.exec(env.GITHUB_WORKFLOW_REF ?? '')?.[1] ?? null,
  };
}

export function getFullName(endpoint: GitHubEndpoint): string {
  return `${endpoint.owner}/${endpoint.name}`;
}

function readUrlVariable(env: NodeJS.ProcessEnv, variable: string): string | null {
  const value = env[variable]?.trim();
  if (!value) return null;
  if (!URL.parse(value)?.protocol.startsWith('http')) throw new InputError(`${variable} is not an HTTP URL.`);
  return value.replace(/\/$/, '');
}

function getApiUrl(serverUrl: string): string {
  const { host } = new URL(serverUrl);
  return host === 'github.com' || host.endsWith('.ghe.com') ? `https://api.${host}` : `${serverUrl}/api/v3`;
}
