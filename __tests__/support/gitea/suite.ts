import { afterAll, beforeAll, describe } from '@jest/globals';
import { findGitea, startGiteaServer } from './server.js';

/** Defines tests that share one server. Without Gitea they skip with the reason, or fail under .ci/run. */
export function describeWithGitea(title, defineTests, serverOptions) {
  const isSkipped = !findGitea() && !process.env.AGENT_ACTION_REQUIRE_PROGRAMS;
  (isSkipped ? describe.skip : describe)(isSkipped ? `${title} (needs gitea)` : title, () => {
    let server;
    beforeAll(async () => {
      server = await startGiteaServer(serverOptions);
    });
    afterAll(() => server?.close());
    defineTests(() => server);
  });
}

/** `describe` for the tests that `npm test` has no time for. Each push costs the server two starts of its program. */
export function describeExtended(title, defineTests) {
  if (process.env.AGENT_ACTION_EXTENDED_TESTS) describe(title, defineTests);
  else describe.skip(`${title} (set AGENT_ACTION_EXTENDED_TESTS=1)`, defineTests);
}
