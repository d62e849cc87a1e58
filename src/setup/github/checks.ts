import type { Config } from '../../domain/config.js';
import type { Connection } from '../../forge/forge.js';
import { createGitHubClients } from '../../forge/github/github.js';
import type { RepositoryAddress } from '../../forge/remote-url.js';
import { runSetupCheck, type SetupCheck } from '../check-result.js';
import { checkPermissions, checkProject, checkPullRequestSetting } from './access-checks.js';
import { checkBranchRules } from './branch-rule-checks.js';
import { checkCi } from './ci-checks.js';
import { checkReviewers } from './reviewer-checks.js';
import { checkWorkflow, readInstallation } from './workflow-checks.js';

export async function checkGitHubSetup(
  connection: Connection,
  remote: RepositoryAddress | null,
  config: Config,
): Promise<SetupCheck[]> {
  const { api, projects } = await createGitHubClients(connection, remote);
  const installation = await readInstallation(api);
  const checks = await Promise.all([
    runSetupCheck('Workflow', () => checkWorkflow(api, installation)),
    runSetupCheck('Token', () => checkPermissions(api, installation)),
    runSetupCheck('Pull requests', () => checkPullRequestSetting(api, installation)),
    runSetupCheck('CI', () => checkCi(api, config, installation)),
    runSetupCheck('Branch rules', () => checkBranchRules(api, config, installation)),
    runSetupCheck('Project', () => checkProject(projects, config.project)),
    checkReviewers(config, installation),
  ]);
  return checks.flat();
}
