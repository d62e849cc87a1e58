import { describeForgeContract } from '../../support/forge-contract.js';
import { startGiteaHost } from '../../support/gitea/host.js';
import { describeWithGitea } from '../../support/gitea/suite.js';
import { defineActionsTests } from './actions.js';
import { defineApiDescriptionTests } from './api-description.js';
import { defineForgeTests } from './forge.js';
import { defineLifecycleTests } from './lifecycle.js';

// One file, so that the tests share one server. Its page size is below the one that the agent requests.
describeWithGitea(
  'a real Gitea',
  (getServer) => {
    const requestLogs = [];
    async function startHost(options) {
      const host = await startGiteaHost(getServer(), options);
      requestLogs.push(host.requests);
      return host;
    }
    describeForgeContract('Gitea', startHost, {
      // It inserts 500 pull requests into a fake's memory. forge.ts has its counterpart.
      skippedTests: [
        "an issue's pull request is found behind any number of newer ones, but never another repository's",
      ],
      canResolveThreads: false,
      hasLineRanges: false,
      // Also the account, the teams, and the members of the one that can write.
      permissionRequestCount: 7,
    });
    defineForgeTests(startHost);
    defineActionsTests(startHost);
    defineLifecycleTests(getServer);
    defineApiDescriptionTests(getServer, () => requestLogs.flat());
  },
  { maxPageSize: 10 },
);
