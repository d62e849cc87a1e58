import { STATE_BRANCH } from '../../../src/forge/forge.js';
import { createSimulatedForge } from './forge.js';
import { AGENT_BOT, createServerState, MAINTAINER, OUTSIDER, REPOSITORY, SERVER_URL } from './server-state.js';
import { addCheckRun, createUserClient } from './user-client.js';

/** The simulated forge with the control interface of the HTTP fakes, for the forge contract. No faults are injected. */
export function createSimulatedHost(options) {
  const serverState = createServerState(null, AGENT_BOT, options);
  const requests = [];
  async function sendRequest(name, handler) {
    requests.push(name);
    return handler();
  }
  const readBranchFiles = (branch) =>
    branch === STATE_BRANCH
      ? serverState.stateRevisions.at(-1).files
      : serverState.graph.readFiles(serverState.getBranchHead(branch));

  return {
    url: SERVER_URL,
    repository: REPOSITORY,
    self: AGENT_BOT.login,
    requests,
    crashes: [],
    maintainer: createUserClient(serverState, MAINTAINER),
    outsider: createUserClient(serverState, OUTSIDER),
    as: (login) => createUserClient(serverState, login && { login, bot: false }),
    repo: { head: serverState.getBranchHead, read: (branch, path) => readBranchFiles(branch)[path] ?? null },
    ci: { setCheck: (commit, check) => addCheckRun(serverState, commit, check) },
    pulls: () => serverState.pulls,
    connect: () =>
      createSimulatedForge(serverState, { read: sendRequest, write: sendRequest, checksInvariants: false }),
    close() {},
  };
}
