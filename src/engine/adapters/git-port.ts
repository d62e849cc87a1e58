import { getChangeScope, getDiffId } from '../../git/file-patches.js';
import { addSignOff } from '../../git/sign-off.js';
import { commitTree, getTreeId, listChangedPaths, mergeCommits, revertPaths } from '../../git/trees.js';
import { restoreTree } from '../../git/worktree.js';
import { listBranchCommits } from '../changes/branch-commits.js';
import { buildCommitMessage, buildCommitSubject, CHECKPOINT_MESSAGE } from '../changes/commit-message.js';
import { readEditRecords, removeEditRecord, TASK_MEMBER } from '../changes/edit-records.js';
import { readHeadFacts } from '../changes/head-facts.js';
import { findNewViolations } from '../changes/new-violations.js';
import { applyPatch, decodePatch, encodePatch, hashPatch } from '../changes/patch.js';
import { revertOversizedChanges } from '../changes/size-limits.js';
import { findStrayFiles } from '../changes/stray-files.js';
import type { EngineContext } from '../context.js';
import type { BuildEnvironment } from '../environment.js';
import type { GitPort } from '../ports.js';
import { applySuggestions } from '../strategies/suggestions.js';

const DIFFERENT_EXIT_CODE = 1;

export function createGitPort(context: EngineContext, getEnvironment: () => BuildEnvironment): GitPort {
  const { git, store, backend, redactor, scratchDir } = context;
  return {
    getTreeId: (commit) => getTreeId(git, commit),
    listChangedPaths: (from, to) => listChangedPaths(git, from, to),
    async hasPathChanged(commit, tree, path) {
      const args = ['--literal-pathspecs', 'diff-tree', '-r', '--quiet', commit, tree, '--', path];
      return (await git.tryRun(args)).exitCode === DIFFERENT_EXIT_CODE;
    },
    getDiffId: (from, to) => getDiffId(git, from, to),
    getChangeScope: (location, head) => getChangeScope(git, location, head),
    readHeadFacts: (base, head) => readHeadFacts(git, base, head),
    revertPaths: (tree, source, paths) => revertPaths(git, tree, source, paths),
    revertOversizedChanges: (parent, tree) => revertOversizedChanges(git, parent, tree),
    listBranchCommits: () => listBranchCommits(git, store.state.base, store.headCommit),
    findViolations: (parent, tree) => findNewViolations(context, parent, tree),
    findStrayFiles: (parent, tree, summary) => findStrayFiles(git, parent, tree, `${context.request.text}\n${summary}`),
    listSecretPaths: async (parent, tree) =>
      (await listChangedPaths(git, parent, tree)).filter((path) => redactor.redactAll(path) !== path),
    async readCheckpoint(commit) {
      if (!(await git.succeeds(['cat-file', '-e', `${commit}^{commit}`]))) return null;
      return { parent: await git.readLine(['rev-parse', `${commit}^`]), tree: await getTreeId(git, commit) };
    },
    async rebaseChange({ parent, tree }, head) {
      const headSide = await commitTree(git, await getTreeId(git, head), [parent], 'The branch as it is now');
      return mergeCommits(git, headSide, await commitTree(git, tree, [parent], CHECKPOINT_MESSAGE));
    },
    encodePatch: (parent, tree) => encodePatch(context, parent, tree),
    async applyPatch({ hash, parent }, text) {
      const bytes = decodePatch(text);
      return hashPatch(bytes) === hash ? applyPatch(context, parent, bytes) : null;
    },
    async pushCheckpoint(parent, tree) {
      const commit = await commitTree(git, tree, [parent], CHECKPOINT_MESSAGE);
      await backend.pushCheckpoint(commit);
      return commit;
    },
    async pushIteration(tree, details) {
      const style = await getEnvironment().loadCommitStyle();
      const subject = buildCommitSubject(context, style, details);
      const message = await addSignOff(git, context.config, buildCommitMessage(context, subject, details));
      const commit = await commitTree(git, tree, [store.headCommit], message);
      return { commit: await pushToTaskBranch(context, commit), title: style.convention ? subject : null };
    },
    async applySuggestions(tree, stories) {
      const result = await applySuggestions(git, tree, stories);
      if (result.applied.length === 0) return result;
      const { worktree } = getEnvironment();
      await worktree.shell;
      await restoreTree(git, result.tree);
      return { ...result, tree: (await worktree.snapshotTree()) ?? result.tree };
    },
    readEditRecord: () => readEditRecords(scratchDir).find(({ member }) => member === TASK_MEMBER),
    removeEditRecord: () => removeEditRecord(scratchDir, TASK_MEMBER),
    async resetHead() {
      await git.run(['update-ref', 'HEAD', store.headCommit]);
    },
  };
}

/** Pushes `commit`, whose files are in the worktree, and returns the new head. */
export async function pushToTaskBranch(
  { git, backend, branch, store }: EngineContext,
  commit: string,
): Promise<string> {
  const pushedCommit = await backend.pushCommit(commit, branch);
  // The commit is on the branch even if the reset fails.
  store.advanceHead(pushedCommit);
  await git.run(['reset', '--quiet', pushedCommit, '--']);
  return pushedCommit;
}
