import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { runProcess } from '../../process/spawn.js';
import type { Connection } from '../forge.js';
import type { TokenSource } from './api.js';
import type { GitHubEndpoint } from './endpoint.js';

export async function createTokenSource(endpoint: GitHubEndpoint, connection: Connection): Promise<TokenSource> {
  const { env, onSecret } = connection;
  if (env.AGENT_APP_ID?.trim() || env.AGENT_APP_PRIVATE_KEY?.trim()) {
    const { createAppTokenSource } = await import('./app-tokens.js');
    return createAppTokenSource(endpoint, connection);
  }
  const envToken = endpoint.isHostInferred ? env.GH_ENTERPRISE_TOKEN : env.GITHUB_TOKEN || env.GH_TOKEN;
  const token = envToken?.trim() || (await readCliToken(endpoint, env));
  onSecret?.(token);
  return async () => token;
}

async function readCliToken(endpoint: GitHubEndpoint, env: NodeJS.ProcessEnv): Promise<string> {
  const { host } = new URL(endpoint.serverUrl);
  const options = { env, timeoutMs: 10_000 };
  const result = await runProcess('gh', ['auth', 'token', '--hostname', host], options).catch(() => null);
  const token = result?.exitCode === 0 ? result.stdout.trim() : '';
  if (token) return token;
  const variables = endpoint.isHostInferred
    ? `GITHUB_SERVER_URL=${endpoint.serverUrl} and GITHUB_TOKEN`
    : 'GITHUB_TOKEN';
  throw new SetupError(
    t`There is no token for ${host}.`,
    t`Set ${variables}, or run \`gh auth login --hostname ${host}\`.`,
  );
}
