import { startGitLab } from '../../../fakes/gitlab/server.js';
import { describeForgeContract } from '../../../support/forge-contract.js';

describeForgeContract('GitLab', startGitLab);
