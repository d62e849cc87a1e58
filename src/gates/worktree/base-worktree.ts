import pLimit from 'p-limit';
import type { GitClient } from '../../git/client.js';
import { restoreTree, snapshotTree } from '../../git/worktree.js';
import { readStoredInventory, storeInventory } from '../inventory/stored-results.js';
import { createCheckRun, type GateCommand, type GateOptions, type GateRun, hasFailed, runGate } from '../run.js';
import type { CleanWorktrees } from './clean-worktrees.js';

const PORT_CONFLICT = /EADDRINUSE|address already in use/i;

/** A separate worktree of the base commit, created on first use. */
export interface BaseWorktree {
  /** Runs a gate on the base commit, once: the result is cached by the gate's directory, variables and command. */
  run(gate: GateCommand): Promise<GateRun>;
  /** As `run`, but first tries the tests without the build, which shows whether they need it. */
  runTests(gate: GateCommand): Promise<GateRun>;
  /** Sets the builds that precede later runs. They default to those of the plan. */
  selectBuilds(gates: GateCommand[]): void;
  /** Starts `gates` in the background. An error is left to the call that needs the result. */
  prefetch(gates: GateCommand[]): void;
  /** Runs `callback` with exclusive access to the installed and built worktree, then restores its files. */
  useWorktree<T>(callback: (git: GitClient, builtTree: string) => Promise<T>): Promise<T>;
  /** Waits for all earlier uses. Frees the worktree for other trees, unless the next use would have to rebuild it. */
  release(): Promise<void>;
}

type BaseGate = GateCommand & Pick<GateRun, 'isUnbuilt'>;

const getResultKey = ({ name, directory, env, command, isUnbuilt }: BaseGate): string =>
  JSON.stringify([name, directory, env, command, isUnbuilt]);

export function openBaseWorktree(options: GateOptions, worktrees: CleanWorktrees): BaseWorktree {
  const { base, resultsDir } = options;
  const results = new Map<string, GateRun>();
  const runSerially = pLimit(1);
  let buildGates: GateCommand[] = options.discovery.gates.filter(({ name }) => name === 'build');
  let worktree: Awaited<ReturnType<CleanWorktrees['acquire']>> | null = null;
  /** Null until a build has run in `worktree`. */
  let builtTree: string | null = null;
  const executedBuilds = new Set<string>();

  async function runOnce(git: GitClient, gate: BaseGate): Promise<GateRun> {
    const key = getResultKey(gate);
    const knownRun = results.get(key);
    if (knownRun) return knownRun;
    const run = await runGate(options, git, { ...gate, isComparison: true });
    results.set(key, run);
    if (resultsDir && run.result.passed && run.inventory?.counts)
      await storeInventory(resultsDir, base + key, run.inventory).catch(() => {});
    return run;
  }

  async function findResult(gate: BaseGate): Promise<GateRun | undefined> {
    const key = getResultKey(gate);
    const inventory = resultsDir && !results.has(key) && (await readStoredInventory(resultsDir, base + key));
    if (!inventory) return results.get(key);
    const run = createCheckRun(gate.name, []);
    return { ...run, result: { ...run.result, command: gate.command, exit_code: 0 }, inventory };
  }

  async function useBuiltWorktree<T>(callback: (git: GitClient, tree: string) => Promise<T>): Promise<T> {
    worktree ??= await worktrees.acquire({ tree: base, trusted: true });
    const { git } = worktree;
    const pendingBuilds = buildGates.filter((gate) => !executedBuilds.has(getResultKey(gate)));
    for (const gate of pendingBuilds) {
      results.delete(getResultKey(gate));
      await runOnce(git, gate);
      executedBuilds.add(getResultKey(gate));
    }
    if (pendingBuilds.length > 0) builtTree = await snapshotTree(git);
    const tree = builtTree ?? worktree.tree;
    return callback(git, tree).finally(() => restoreTree(git, tree));
  }

  const run: BaseWorktree['run'] = (gate) =>
    runSerially(async () => (await findResult(gate)) ?? useBuiltWorktree((git) => runOnce(git, gate)));

  async function runUnbuilt(gate: BaseGate): Promise<GateRun> {
    worktree ??= await worktrees.acquire({ tree: base, trusted: true });
    const { git, tree } = worktree;
    return runOnce(git, gate).finally(() => restoreTree(git, tree));
  }

  const runTests: BaseWorktree['runTests'] = (gate) =>
    runSerially(async () => {
      const unbuiltGate = { ...gate, isUnbuilt: true };
      const builtRun = await findResult(gate);
      const canSkipBuild = !builtRun && !builtTree && buildGates.length > 0;
      const unbuiltRun = (await findResult(unbuiltGate)) ?? (canSkipBuild ? await runUnbuilt(unbuiltGate) : undefined);
      if (unbuiltRun?.result.passed && unbuiltRun.inventory?.counts?.passed) return { ...unbuiltRun, isUnbuilt: true };
      return builtRun ?? useBuiltWorktree((git) => runOnce(git, gate));
    });

  async function releaseWorktree(): Promise<void> {
    await worktree?.release();
    worktree = builtTree = null;
    executedBuilds.clear();
  }

  return {
    run,
    runTests,
    release: () => runSerially(async () => (builtTree ? undefined : releaseWorktree())),
    useWorktree: (callback) => runSerially(() => useBuiltWorktree(callback)),
    selectBuilds(gates) {
      buildGates = gates;
    },
    prefetch(gates) {
      for (const gate of gates) {
        const discardPortConflict = (baseRun: GateRun): void => {
          // Without a private network, the model's own test run can hold a port.
          if (hasFailed(baseRun) && PORT_CONFLICT.test(baseRun.output)) results.delete(getResultKey(gate));
        };
        void runTests(gate).then(discardPortConflict, () => {});
      }
      // The change's gates then get this directory with its build caches. Only a failure needs the base again.
      void runSerially(releaseWorktree).catch(() => {});
    },
  };
}
