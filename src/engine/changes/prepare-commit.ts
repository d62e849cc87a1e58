import { formatFiles, listFormattablePaths } from '../../gates/format.js';
import { type GateOptions, prependProjectPath } from '../../gates/run.js';
import { removeArtifacts } from '../../gates/worktree/artifacts.js';
import type { GitClient } from '../../git/client.js';
import { addSignOff } from '../../git/sign-off.js';
import { restoreTree, snapshotTree } from '../../git/worktree.js';
import type { EngineContext } from '../context.js';
import type { BuildEnvironment } from '../environment.js';
import type { CommitDetails, HookReport } from '../ports.js';
import { type CommitHook, type HookWorktree, runCommitHooks } from './commit-hooks.js';
import { buildCommitMessage, buildCommitSubject } from './commit-message.js';
import { listViolations } from './new-violations.js';

type PreparedCommit = HookReport & { tree: string };

/**
 * Runs the repository's formatters and commit hooks on `tree` in a clean worktree. Their changes are applied to the
 * task's worktree, unless they violate the policy.
 */
export async function prepareCommit(
  context: EngineContext,
  environment: BuildEnvironment,
  tree: string,
  details: CommitDetails,
): Promise<PreparedCommit> {
  const parent = context.store.headCommit;
  await environment.worktree.shell;
  const [style, options, { worktrees }] = await Promise.all([
    environment.loadCommitStyle(),
    environment.getGateOptions(),
    environment.getGateRunner(),
  ]);
  const paths = await listFormattablePaths(options, parent, tree);
  if (paths.length + style.hooks.length === 0) return { run: null, skipped: [], tree };

  const subject = buildCommitSubject(context, style, details);
  const message = await addSignOff(context.git, context.config, buildCommitMessage(context, subject, details));
  const result = await worktrees.use({ tree, parent }, async ({ git }) => {
    const formattedTree = paths.length > 0 ? await formatFiles(options, git, { parent, tree, paths }) : tree;
    const startTree = await selectAllowedTree(context, git, tree, formattedTree);
    return runHooks(context, createHookWorktree(options, git), style.hooks, { tree: startTree, message });
  });
  if (result.tree !== tree) await restoreTree(environment.worktree.git, result.tree);
  return result;
}

async function runHooks(
  context: EngineContext,
  worktree: HookWorktree,
  hooks: CommitHook[],
  { tree, message }: { tree: string; message: string },
): Promise<PreparedCommit> {
  const report = await runCommitHooks(context, worktree, hooks, { tree, message });
  const hookTree = hooks.length > 0 ? await worktree.snapshotTree() : tree;
  const allowedTree = await selectAllowedTree(context, worktree.git, tree, hookTree);
  if (allowedTree === tree || report.run?.result.passed !== false) return { ...report, tree: allowedTree };
  // Some hooks fail whenever they modify a file, so they run again on their own output.
  return { ...(await runCommitHooks(context, worktree, hooks, { tree: allowedTree, message })), tree: allowedTree };
}

/** `changedTree`, which the worktree of `git` contains, or `tree` if the difference violates the policy. */
async function selectAllowedTree(
  context: EngineContext,
  git: GitClient,
  tree: string,
  changedTree: string,
): Promise<string> {
  if (changedTree === tree || (await listViolations(context, tree, changedTree)).length === 0) return changedTree;
  await restoreTree(git, tree);
  return tree;
}

function createHookWorktree(options: GateOptions, git: GitClient): HookWorktree {
  return {
    git,
    run: (command) => options.shell.run(prependProjectPath(options.discovery, git.dir, command), { tree: git.dir }),
    snapshotTree: () => removeArtifacts(options, git).then(() => snapshotTree(git)),
  };
}
