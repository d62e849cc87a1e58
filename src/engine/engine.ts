import { memoizeOnce } from '../async/memoize.js';
import type { WorkState } from '../domain/work-state.js';
import { createGitClient } from '../git/client.js';
import { createModelChains } from '../llm/chain.js';
import { listConfiguredSecrets } from '../text/configured-secrets.js';
import { getRedactor } from '../text/redact.js';
import { createGatePort } from './adapters/gate-port.js';
import { createGitPort } from './adapters/git-port.js';
import { createModelPort } from './adapters/model-port.js';
import { runBuildLoop } from './build.js';
import { guardPushes } from './changes/push-guard.js';
import type { EngineContext } from './context.js';
import { runBuildCall, runEngineCall } from './engine-call.js';
import { type BuildEnvironment, openBuildEnvironment } from './environment.js';
import { mergeBaseBranch } from './sync.js';
import { triageFeedback } from './triage.js';
import type { Engine, EngineOptions } from './types.js';
import { createWorkStore } from './work-store.js';

export function createEngine(options: EngineOptions): Engine {
  const { config, env, backend, signal, emit } = options;
  const redactor = getRedactor(env);
  for (const secret of listConfiguredSecrets(config, env)) redactor.addSecret(secret);
  const git = createGitClient(options.dir, { env });
  const getModels = memoizeOnce(() => options.models ?? createModelChains(options));
  let environment: BuildEnvironment | undefined;
  let hasRunCommands = false;

  function openEnvironment(context: EngineContext, base: string, tree: string): BuildEnvironment {
    // Caches are saved only while none of the model's commands can have modified them.
    environment = openBuildEnvironment(context, base, tree, hasRunCommands ? {} : backend);
    hasRunCommands = true;
    return environment;
  }

  function getEnvironment(): BuildEnvironment {
    if (!environment) throw new Error('The build environment was requested before the open_worktree step.');
    return environment;
  }

  async function closeEnvironment(): Promise<void> {
    await environment?.close();
    environment = undefined;
  }

  async function createContext(state: WorkState): Promise<EngineContext> {
    await closeEnvironment();
    // The next install may have a registry token, so it must not run files that the model left in ignored directories.
    if (hasRunCommands) await git.run(['clean', '-ffdXq']);
    const headCommit = await git.readLine(['rev-parse', 'HEAD']);
    const store = createWorkStore({ state, headCommit, backend, redactor, emit });
    return { ...options, git, redactor, getModels, store, backend: guardPushes(backend, { git, redactor, store }) };
  }

  return {
    async build(work) {
      const context = await createContext(work);
      const gitPort = createGitPort(context, getEnvironment);
      const gates = createGatePort(context, getEnvironment, (tree) => openEnvironment(context, work.base, tree));
      const model = createModelPort(context, getEnvironment, gitPort);
      return runBuildCall(context.store, signal, () => runBuildLoop({ ...context, git: gitPort, gates, model }));
    },
    async sync(work, base) {
      const context = await createContext(work);
      return runBuildCall(context.store, signal, () =>
        mergeBaseBranch(context, base, (tree) => openEnvironment(context, base, tree)),
      );
    },
    async triage(initialWork, feedback) {
      const context = await createContext(initialWork);
      const { work, result } = await runEngineCall(context.store, () => triageFeedback(context, feedback));
      return { work, results: result };
    },
    async evaluate(work, tree) {
      const context = await createContext(work);
      const gates = createGatePort(context, getEnvironment, () => openEnvironment(context, work.base, tree));
      gates.openWorktree(tree);
      return (await gates.evaluateTree(tree)).report;
    },
    close: closeEnvironment,
  };
}
