import { memoizeOnce } from '../async/memoize.js';
import { t } from '../domain/fixed-text.js';
import { listFiles } from '../git/blobs.js';
import type { GitClient } from '../git/client.js';
import { decodePath } from '../git/index-commands.js';
import { checkOutSubmodules } from '../git/submodules.js';
import { snapshotTree } from '../git/worktree.js';
import { type Evaluation, evaluateTree } from './evaluate.js';
import type { TestChanges } from './inventory/findings.js';
import { appendNote, type GateOptions, hasFailed, isTestGate } from './run.js';
import { removeArtifacts } from './worktree/artifacts.js';
import { openBaseWorktree } from './worktree/base-worktree.js';
import { type CleanWorktrees, openCleanWorktrees } from './worktree/clean-worktrees.js';
import { describeIgnoredFiles, ignoreBuildOutput } from './worktree/ignored-files.js';

const MAX_LISTED_SUBMODULE_EDITS = 5;

/** `git` is a worktree of the model, and defaults to the task's. No other process may write to it during a call. */
export interface GateRunner {
  /** The directories in which gates run. The model's commands cannot write there. */
  worktrees: CleanWorktrees;
  /** Gives the worktree the submodules and a copy of the dependencies of the base commit, which is installed once. Starts the base commit's tests. */
  install(git?: GitClient): Promise<void>;
  /** Call before taking a snapshot for a commit. */
  removeArtifacts(git?: GitClient): Promise<void>;
  /** Runs the gates on a clean checkout of the worktree's files. Throws SetupError if a gate cannot run. */
  evaluate(changes?: TestChanges, git?: GitClient): Promise<Evaluation>;
  close(): Promise<void>;
}

export function openGateRunner(options: GateOptions): GateRunner {
  const worktrees = openCleanWorktrees(options);
  const baseWorktree = openBaseWorktree(options, worktrees);
  const evaluations = new Map<string, Evaluation>();
  const session = { options, worktrees, baseWorktree, overlayRuns: new Map() };
  const listBuiltFiles = memoizeOnce(() => baseWorktree.useWorktree(listFiles));
  let installedPaths: string[] = [];
  const excludeGeneratedFiles = (git: GitClient): Promise<void> =>
    removeArtifacts(options, git).then(() => ignoreBuildOutput(options, listBuiltFiles, git));

  return {
    worktrees,
    removeArtifacts: (git = options.git) => excludeGeneratedFiles(git),
    close: () => baseWorktree.release().finally(worktrees.close),
    async install(git = options.git) {
      await checkOutSubmodules(git, options.base);
      installedPaths = await worktrees.copyBaseInstall(git);
      // The model's commands would share the services of `sandbox.ports` with the base run.
      if (options.config.sandbox.ports.length > 0) return;
      const { gates, root, projects } = options.discovery;
      // A workspace's test command depends on the members that change.
      if ((projects[0]?.members.length ?? 0) > 1) return;
      baseWorktree.prefetch(gates.filter((gate) => isTestGate(gate) && gate.project === root));
    },
    async evaluate(changes = { edited: [], added: [] }, git = options.git) {
      await excludeGeneratedFiles(git);
      const [tree, head] = await Promise.all([snapshotTree(git, [options.base]), git.readLine(['rev-parse', 'HEAD'])]);
      const submoduleEdits = await revertSubmoduleEdits(git, tree);
      const evaluation = evaluations.get(tree) ?? (await evaluateTree(session, { tree, parent: head, changes }));
      evaluations.set(tree, evaluation);
      const note = evaluation.passed ? '' : await describeIgnoredFiles(git, new Set(installedPaths.map(decodePath)));
      return structuredClone({
        ...evaluation,
        runs: evaluation.runs.map((run) => (hasFailed(run) ? appendNote(run, note) : run)),
        mentions: [...evaluation.mentions, ...submoduleEdits],
      });
    },
  };
}

/** A commit stores only the commit IDs of submodules. Returns notes for the reviewer. */
async function revertSubmoduleEdits(git: GitClient, tree: string): Promise<string[]> {
  const { undone } = await checkOutSubmodules(git, tree);
  return undone
    .slice(0, MAX_LISTED_SUBMODULE_EDITS)
    .map((path) => t`${path}: A change inside a submodule was undone before the gates ran.`);
}
