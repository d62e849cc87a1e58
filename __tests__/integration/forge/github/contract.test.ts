import { startGitHub } from '../../../fakes/github/server.js';
import { describeForgeContract } from '../../../support/forge-contract.js';

describeForgeContract('GitHub', startGitHub);
