import { describeForgeContract } from '../../support/forge-contract.js';
import { createSimulatedHost } from '../../tools/sim/forge-host.js';

describeForgeContract('The simulator', createSimulatedHost, {
  // These need a git remote, or test an HTTP adapter's authentication, retries or pagination.
  skippedTests: [
    'is cloned and pushed to with the remote',
    'retries a read after transient errors, and then throws rather than report no state',
    'does not retry with a revoked token',
    'creates one commit for a write whose response was lost',
    'a comment whose response was lost is not sent again',
    "an issue's pull request is found behind any number of newer ones, but never another repository's",
  ],
});
