import { InputError } from '../domain/errors.js';
import { createGitClient } from '../git/client.js';
import { getRedactor } from '../text/redact.js';
import type { Connection, Forge } from './forge.js';
import { type GiteaEndpoint, resolveGiteaEndpoint } from './gitea/endpoint.js';
import { type GitLabEndpoint, resolveGitLabEndpoint } from './gitlab/endpoint.js';
import { redactWrites } from './redacted-writes.js';
import { parseRemoteUrl, type RepositoryAddress } from './remote-url.js';

/**
 * Resolves the repository and the credentials without an API request. The returned forge redacts all text it writes.
 */
export async function connectForge(connection: Connection): Promise<Forge> {
  const redactor = getRedactor(connection.env);
  function onSecret(secret: string): void {
    connection.onSecret?.(secret);
    redactor.addSecret(secret);
  }
  return redactWrites(await createProviderForge({ ...connection, onSecret }), redactor);
}

async function createProviderForge(connection: Connection): Promise<Forge> {
  const { remote, gitlab, gitea } = await resolveForgeLocation(connection);
  if (gitea) return (await import('./gitea/gitea.js')).createGiteaForge(connection, gitea);
  if (gitlab) return (await import('./gitlab/gitlab.js')).createGitLabForge(connection, gitlab);
  if (!remote && !connection.env.GITHUB_REPOSITORY) {
    throw new InputError(
      `No git remote of ${connection.repoDir ?? process.cwd()} names a hosted repository. ` +
        'Add one, or set GITHUB_REPOSITORY=OWNER/NAME, GITLAB_PROJECT=GROUP/NAME or GITEA_REPOSITORY=OWNER/NAME.',
    );
  }
  return (await import('./github/github.js')).createGitHubForge(connection, remote);
}

/** `env` takes precedence over the git remote. A host that is not identified as GitLab or Gitea is treated as GitHub. */
export async function resolveForgeLocation(
  connection: Connection,
): Promise<{ remote: RepositoryAddress | null; gitlab: GitLabEndpoint | null; gitea: GiteaEndpoint | null }> {
  const { env, repoDir = process.cwd() } = connection;
  const isNamedByEnv = env.GITHUB_REPOSITORY || env.GITLAB_CI || env.GITLAB_PROJECT || env.GITEA_REPOSITORY;
  const remote = isNamedByEnv ? null : await readRemoteAddress(repoDir);
  const gitea = resolveGiteaEndpoint(env, remote);
  return { remote, gitea, gitlab: gitea || env.GITHUB_REPOSITORY ? null : resolveGitLabEndpoint(env, remote) };
}

async function readRemoteAddress(dir: string): Promise<RepositoryAddress | null> {
  const git = createGitClient(dir);
  const names = (await git.readLine(['remote']).catch(() => '')).split('\n').filter(Boolean);
  const name = names.includes('origin') ? 'origin' : names[0];
  return name ? parseRemoteUrl(await git.readLine(['remote', 'get-url', '--', name])) : null;
}
