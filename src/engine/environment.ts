import { join } from 'node:path';
import type { McpToolSet } from '../agent/mcp/tools.js';
import type { Tool } from '../agent/tools/tool.js';
import { memoizeOnce } from '../async/memoize.js';
import type { PolicyViolation } from '../domain/gate-report.js';
import { type Discovery, discoverGates } from '../gates/discovery/discover.js';
import { type GateRunner, openGateRunner } from '../gates/gate-runner.js';
import { type GateOptions, prependProjectPath } from '../gates/run.js';
import { selectRequiredPrograms, type Toolchains } from '../gates/toolchains/toolchains.js';
import { findToolOutput } from '../gates/worktree/artifacts.js';
import type { GitClient } from '../git/client.js';
import type { Omission } from '../git/index-commands.js';
import { assertSignOffDecided } from '../git/sign-off.js';
import { getTreeId } from '../git/trees.js';
import { captureWorktree, restoreTree, type SnapshotOptions, type WorktreeSnapshot } from '../git/worktree.js';
import { openShell, type Shell } from '../sandbox/shell.js';
import { runOnBaseSource } from './base-command.js';
import { type CheckpointTimer, createCheckpointTimer } from './changes/checkpoint-timer.js';
import { type CommitStyle, readCommitStyle } from './changes/commit-message.js';
import { recordOmissions } from './changes/omissions.js';
import type { EngineContext, Worktree } from './context.js';
import { queryModel } from './conversation.js';
import { openConfiguredMcpTools } from './mcp-tools.js';
import { loadPromptContext, type PromptContext } from './prompt-context.js';
import type { EngineBackend } from './types.js';

/** The sandbox, the gates and the prompt context for one base commit. */
export interface BuildEnvironment {
  /** The task's own worktree. */
  worktree: Worktree;
  checkpointTimer: CheckpointTimer<PolicyViolation[]>;
  getGateRunner(): Promise<GateRunner>;
  getGateOptions(): Promise<GateOptions>;
  /** Notes for the reviewer about missing programs and versions. */
  listToolchainMentions(): Promise<string[]>;
  /** Loaded on first use, because the gates need neither. Throws SetupError if the task cannot succeed on this machine. */
  loadPromptContext(): Promise<PromptContext>;
  loadCommitStyle(): Promise<CommitStyle>;
  /** Connects to the MCP servers on first use. */
  loadMcpTools(): Promise<Tool[]>;
  /** Installs from the base commit's files only, then checks `tree` out. Returns immediately. */
  createWorktree(git: GitClient, tree: string, parent: string): Worktree;
  close(): Promise<void>;
}

type InstallHooks = Pick<EngineBackend, 'beforeInstall' | 'afterBaseInstall'>;

interface CommandRunners {
  discovery: Discovery;
  shell: Shell;
  gates: GateRunner;
  options: GateOptions;
  mentions: string[];
}

/** Starts the sandbox and the install in the background. The task's worktree then contains `tree`. */
export function openBuildEnvironment(
  context: EngineContext,
  base: string,
  tree: string,
  hooks: InstallHooks,
): BuildEnvironment {
  const { git, config, request } = context;
  const closeController = new AbortController();
  const discovery = discoverGates({ git, commit: base, request, config });
  const preflight = discovery.then((plan) => runPreflightChecks(context, base, plan));
  const toolchains = preflight.then((selectOptionalPrograms) => selectOptionalPrograms());
  const runners = Promise.all([toolchains, hooks.beforeInstall?.()]).then(([result]) =>
    openCommandRunners(context, base, result, closeController.signal),
  );
  // A rejection surfaces where the sandbox is awaited; until then it must not count as unhandled.
  const backgroundTasks: Promise<unknown>[] = [runners.catch(() => {})];

  async function installDependencies(worktreeGit: GitClient, targetTree: string): Promise<Shell> {
    const [{ shell, gates, discovery }] = await Promise.all([runners, restoreTree(worktreeGit, base)]);
    await gates.install(worktreeGit);
    if (discovery.installs.length > 0 && worktreeGit === git) await hooks.afterBaseInstall?.();
    // The install does not modify the base's files, so a new task needs no second checkout.
    if (targetTree !== (await getTreeId(git, base))) {
      await gates.removeArtifacts(worktreeGit);
      await restoreTree(worktreeGit, targetTree);
    }
    // Until the index is rewritten, git rereads every file that was checked out in the same second as the index.
    await worktreeGit.tryRun(['update-index', '-q', '--ignore-submodules', '--refresh']);
    return {
      ...shell,
      run: (command, options) => shell.run(prependProjectPath(discovery, worktreeGit.dir, command), options),
    };
  }

  const getGateRunner = async (): Promise<GateRunner> => (await runners).gates;
  function createWorktree(worktreeGit: GitClient, targetTree: string, parent?: string): Worktree {
    const shell = installDependencies(worktreeGit, targetTree);
    backgroundTasks.push(shell.catch(() => {}));
    return trackWorktree(context, { git: worktreeGit, shell, base, tree: targetTree, parent, runners });
  }

  const worktree = createWorktree(git, tree);
  let mcpToolSet: Promise<McpToolSet> | undefined;
  return {
    worktree,
    checkpointTimer: createCheckpointTimer(),
    getGateRunner,
    getGateOptions: async () => (await runners).options,
    listToolchainMentions: async () => (await runners).mentions,
    loadPromptContext: memoizeOnce(async () => {
      // Every conversation starts from this, so no model call precedes a failed check.
      const prompt = loadPromptContext(context, discovery, worktree.toolContext.readOnlyShell);
      return (await Promise.all([prompt, preflight]))[0];
    }),
    loadCommitStyle: memoizeOnce(() => readCommitStyle(context, base)),
    async loadMcpTools() {
      mcpToolSet ??= openConfiguredMcpTools(context, worktree.toolContext.readOnlyShell, closeController.signal);
      return (await mcpToolSet).tools;
    },
    createWorktree,
    async close() {
      closeController.abort();
      await Promise.all(backgroundTasks);
      await (await mcpToolSet?.catch(() => null))?.close();
      const openRunners = await runners.catch(() => null);
      await openRunners?.gates.close();
      await openRunners?.shell.close();
    },
  };
}

async function runPreflightChecks(
  context: EngineContext,
  base: string,
  plan: Discovery,
): Promise<() => Promise<Toolchains>> {
  const { git, config, env, scratchDir, backend } = context;
  await assertSignOffDecided(git, config, base);
  return selectRequiredPrograms(plan, { env, scratchDir, installProgram: backend.installProgram });
}

async function openCommandRunners(
  context: EngineContext,
  base: string,
  { discovery, env, mentions }: Toolchains,
  closeSignal: AbortSignal,
): Promise<CommandRunners> {
  const { git, config, request, scratchDir, store } = context;
  const shell = await openShell({
    settings: config.sandbox,
    env,
    redactor: context.redactor,
    dir: join(scratchDir, 'shell'),
    cacheDir: context.cacheDir,
    hosts: discovery.hosts,
    timeoutMs: config.timeout_minutes * 60_000,
    signal: AbortSignal.any([context.signal, closeSignal]),
  });
  const options = { git, shell, discovery, request, config, base, scratchDir, emit: store.emitEvent };
  const gates = openGateRunner({
    ...options,
    resultsDir: join(context.cacheDir, 'test-results'),
    queryModel: (system, prompt) => queryModel(context, system, prompt),
    proposalStore: context.backend.proposalStore,
  });
  for (const message of mentions) store.emitEvent({ type: 'note', message });
  return { discovery, shell, gates, options, mentions };
}

interface WorktreeSetup extends Pick<Worktree, 'git' | 'shell'> {
  runners: Promise<CommandRunners>;
  base: string;
  tree: string;
  /** Defaults to the current head. */
  parent: string | undefined;
}

function trackWorktree({ store, request }: EngineContext, setup: WorktreeSetup): Worktree {
  const { git, base, parent } = setup;
  let isReady = false;
  const shell = setup.shell.then((readyShell) => {
    isReady = true;
    return readyShell;
  });
  const readOnlyShell = setup.runners.then((runners) => runners.shell);
  for (const promise of [shell, readOnlyShell]) promise.catch(() => {});
  let snapshot: WorktreeSnapshot = { tree: setup.tree, filtered: [], failed: [] };
  const getOmissions = (): Omission[] => [...snapshot.filtered, ...snapshot.failed];
  async function captureSnapshot(findExcludedPaths?: SnapshotOptions['findExcludedPaths']): Promise<void> {
    const commits: [string, ...string[]] = [parent ?? store.headCommit, store.headCommit, base, store.state.base];
    snapshot = await captureWorktree(git, { commits, fallbackTree: snapshot.tree, findExcludedPaths });
  }
  return {
    git,
    shell,
    toolContext: {
      shell,
      readOnlyShell,
      async runOnBase(command, timeoutMs) {
        await captureSnapshot((paths) => findToolOutput({ base, request }, git, paths));
        return runOnBaseSource(await setup.runners, { git, base, tree: snapshot.tree }, command, timeoutMs);
      },
    },
    getOmissions,
    async snapshotTree() {
      if (!isReady) return null;
      await (await setup.runners).gates.removeArtifacts(git);
      await captureSnapshot();
      recordOmissions(store, getOmissions());
      return snapshot.tree;
    },
    async snapshotReadOnly() {
      if (!isReady) return null;
      await captureSnapshot((paths) => findToolOutput({ base, request }, git, paths));
      // A file that a running command is writing may fail now and be added by the next snapshot.
      recordOmissions(store, snapshot.filtered);
      return snapshot.tree;
    },
  };
}
