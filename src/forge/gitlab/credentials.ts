import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { runProcess } from '../../process/spawn.js';
import type { Connection } from '../forge.js';
import type { GitLabEndpoint } from './endpoint.js';

export const TOKEN_FIX = t`Set GITLAB_TOKEN to an access token with the \`api\` scope and the Maintainer role on the project.`;

export async function resolveGitLabToken(endpoint: GitLabEndpoint, { env, onSecret }: Connection): Promise<string> {
  const envToken = endpoint.isTokenHost ? env.GITLAB_TOKEN?.trim() : undefined;
  if (env.GITLAB_CI && (!envToken || envToken === env.CI_JOB_TOKEN)) {
    throw new SetupError(
      t`The job has no GITLAB_TOKEN of its own, and CI_JOB_TOKEN cannot write issues or merge requests.`,
      t`${TOKEN_FIX} A protected variable reaches only pipelines of a protected branch.`,
    );
  }
  const token = envToken || (await readCliToken(endpoint, env));
  onSecret?.(token);
  return token;
}

async function readCliToken(endpoint: GitLabEndpoint, env: NodeJS.ProcessEnv): Promise<string> {
  const { host } = new URL(endpoint.serverUrl);
  // glab returns a token from its environment for any host, so only these variables are passed.
  const { PATH, HOME, XDG_CONFIG_HOME, GLAB_CONFIG_DIR } = env;
  const options = { env: { PATH, HOME, XDG_CONFIG_HOME, GLAB_CONFIG_DIR }, timeoutMs: 10_000 };
  const result = await runProcess('glab', ['config', 'get', 'token', '--host', host], options).catch(() => null);
  const token = result?.exitCode === 0 ? result.stdout.trim() : '';
  if (token) return token;
  const variables = endpoint.isTokenHost ? 'GITLAB_TOKEN' : t`GITLAB_HOST=${endpoint.serverUrl} and GITLAB_TOKEN`;
  throw new SetupError(
    t`There is no token for ${host}.`,
    t`Set ${variables}, or run \`glab auth login --hostname ${host}\`.`,
  );
}
