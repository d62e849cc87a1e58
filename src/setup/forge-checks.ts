import type { Config } from '../domain/config.js';
import { resolveForgeLocation } from '../forge/connect.js';
import type { Connection } from '../forge/forge.js';
import type { SetupCheck } from './check-result.js';

/** Checks permissions, branch rules, the project board, the pipeline and the reviewers. Modifies nothing. */
export async function checkForgeSetup(connection: Connection, config: Config): Promise<SetupCheck[]> {
  const { remote, gitlab, gitea } = await resolveForgeLocation(connection);
  if (gitea) return (await import('./gitea/checks.js')).checkGiteaSetup(connection, gitea, config);
  if (gitlab) return (await import('./gitlab/checks.js')).checkGitLabSetup(connection, gitlab, config);
  return (await import('./github/checks.js')).checkGitHubSetup(connection, remote, config);
}
