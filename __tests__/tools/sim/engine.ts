import { runBuildLoop } from '../../../src/engine/build.js';
import { runBuildCall, runEngineCall } from '../../../src/engine/engine-call.js';
import { createWorkStore } from '../../../src/engine/work-store.js';
import { checkPassedBuild } from './build-invariants.js';
import { createGatePort, createGitPort } from './build-ports.js';
import { callModel, createModelPort, InvalidReplyError, triageFeedback } from './model.js';
import { resolveConflicts } from './source-files.js';

export const NOOP_REDACTOR = { redactAll: (text) => text };

/**
 * The `Engine` interface. `build` is the production loop, steps, reducer and store over fake git, gate and model ports.
 * `sync` and `triage` are fakes that use the production store.
 */
export function createSimulatedEngine(options) {
  const { serverState, connection, editTracker, signal } = options;
  const createContext = (state) => ({
    ...options,
    config: serverState.config,
    store: createWorkStore({ ...options, state, redactor: NOOP_REDACTOR }),
  });

  return {
    async build(work) {
      const context = createContext(work);
      const { store } = context;
      const ports = { git: createGitPort(context), gates: createGatePort(context), model: createModelPort(context) };
      const { failedRequestCount } = connection;
      const result = await runBuildCall(store, signal, () => runBuildLoop({ ...context, ...ports })).catch((error) => {
        // A model error must not lose edits, unless a request that saves them failed too.
        const hasFailedRequest = connection.failedRequestCount > failedRequestCount;
        if (error instanceof InvalidReplyError && !hasFailedRequest) editTracker.markSaved();
        throw error;
      });
      editTracker.markSaved();
      if (result.outcome.kind === 'passed') {
        editTracker.checkTree(store.headCommit);
        checkPassedBuild(serverState, result.work, store.headCommit);
      }
      return result;
    },
    async triage(initialWork, feedback) {
      const context = createContext(initialWork);
      const { work, result } = await runEngineCall(context.store, () => triageFeedback(context, feedback));
      return { work, results: result };
    },
    sync(work, base) {
      const context = createContext(work);
      return runBuildCall(context.store, signal, () => mergeBaseBranch(context, base));
    },
    close: async () => {},
  };
}

async function mergeBaseBranch(context, base) {
  const { serverState, store, backend, branch } = context;
  const { graph } = serverState;
  if (!graph.containsCommit(store.headCommit, base)) {
    const merge = graph.mergeCommits(store.headCommit, base);
    const suspension = merge.conflicts.length > 0 && (await callModel(context));
    if (suspension) return suspension;
    const commit = graph.commitTree(resolveConflicts(graph, merge), [store.headCommit, base]);
    store.advanceHead(await backend.pushCommit(commit, branch));
  }
  store.applyEvent({ type: 'base_changed', base });
  return { kind: 'passed' };
}
