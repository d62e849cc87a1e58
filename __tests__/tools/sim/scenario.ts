import { configSchema } from '../../../src/domain/config.js';
import { createConnection } from './connection.js';
import { createSeededRandom } from './random.js';
import { AGENT_BOT, createServerState, MAINTAINER } from './server-state.js';
import { executeRun } from './simulation.js';
import { createUserClient } from './user-client.js';

/** A simulated repository with one labeled issue and no fault injection. */
export function createScenario(settings = {}) {
  const serverState = createServerState(createSeededRandom(1), AGENT_BOT);
  Object.assign(serverState, { config: configSchema.parse(settings), maxCallsPerTurn: 1 });
  const maintainer = createUserClient(serverState, MAINTAINER);
  const issue = maintainer.openIssue({ title: 'Task', body: 'Do it.', labels: ['agent-ready'] });
  return {
    serverState,
    maintainer,
    issue,
    getTask: () => serverState.readState().active,
    postComment: (body) => maintainer.comment(issue, body),
    findNotices: (name) =>
      serverState
        .listComments(issue)
        .filter(({ body }) => new RegExp(`^<!-- agent-action:\\d+-\\d+:${name}:`).test(body)),
    /** `createOverrides` receives a function that kills the run. */
    startRun(createOverrides = () => ({})) {
      const options = { getFaultRates: () => null, readCache: new Map() };
      const connection = createConnection(serverState, serverState.createId('run'), options);
      serverState.dispatchCount = 0;
      return new Promise((resolve) => {
        const killRun = () => new Promise(() => resolve('killed'));
        void executeRun(serverState, connection, createOverrides(killRun)).then(resolve);
      });
    },
  };
}

/** Overrides that replace `Engine.build` with `build(work, engineOptions)`. */
export const overrideBuild = (build) => ({
  repository: { createEngine: async (options) => ({ build: (work) => build(work, options), close: async () => {} }) },
});

export const rejectWith = (error) => () => Promise.reject(error);
