import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SetupError } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import { type GitClient, OBJECT_ID, readCachedRevParse } from './client.js';

/** Git plumbing on trees and commits. Never accesses a worktree, so it is safe during an install. */

const USAGE_EXIT_CODE = 129;

export interface MergeResult {
  /** Contains conflict markers in the paths of `conflicts`. */
  tree: string;
  conflicts: string[];
  /** Git's message for each conflict. */
  messages: string;
}

/** Cached if `commit` is an object id, which is immutable. */
export function getTreeId(git: GitClient, commit: string): Promise<string> {
  const revision = `${commit}^{tree}`;
  return OBJECT_ID.test(commit) ? readCachedRevParse(git, [revision]) : git.readLine(['rev-parse', revision]);
}

export function commitTree(git: GitClient, tree: string, parents: string[], message: string): Promise<string> {
  return git.readLine(['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])], { input: `${message}\n` });
}

export function containsCommit(git: GitClient, commit: string, ancestor: string): Promise<boolean> {
  return git.succeeds(['merge-base', '--is-ancestor', ancestor, commit]);
}

export function listChangedPaths(git: GitClient, from: string, to: string): Promise<string[]> {
  return git.readList(['diff-tree', '-r', '-z', '--name-only', from, to]);
}

/** The tree that results from running one index command on `tree`. */
export function editTree(git: GitClient, tree: string, args: string[], input: string | Buffer): Promise<string> {
  return useTemporaryIndex(async (indexFile) => {
    const env = { GIT_INDEX_FILE: indexFile, GIT_LITERAL_PATHSPECS: '1' };
    await git.run(['read-tree', tree], { env });
    await git.run(args, { env, input });
    return git.readLine(['write-tree'], { env });
  });
}

/** A copy of `tree` with `paths` reverted to their version in `source`. */
export async function revertPaths(git: GitClient, tree: string, source: string, paths: string[]): Promise<string> {
  if (paths.length === 0) return tree;
  const args = ['reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul', source];
  return editTree(git, tree, args, paths.join('\0'));
}

export async function mergeCommits(git: GitClient, ourCommit: string, theirCommit: string): Promise<MergeResult> {
  const { exitCode, stdout, stderr } = await git.tryRun([
    'merge-tree',
    '--write-tree',
    '--name-only',
    '-z',
    ourCommit,
    theirCommit,
  ]);
  if (exitCode === USAGE_EXIT_CODE || stderr.includes('--write-tree')) {
    throw new SetupError(t`This version of git cannot merge outside a work tree.`, t`Install git 2.38 or newer.`);
  }
  const [listing = '', ...conflictRecords] = stdout.split('\0\0');
  const [tree, ...conflicts] = listing.split('\0').filter(Boolean);
  // Each record is a path count, the paths, a conflict type and a newline-terminated message.
  const messages = conflictRecords.flatMap((record) => record.split('\0')).filter((field) => field.endsWith('\n'));
  if (exitCode > 1 || !tree) throw new Error(`git merge-tree failed: ${stderr.trim()}`);
  return { tree, conflicts, messages: messages.join('').trim() };
}

/** Calls `use` with a temporary path for `GIT_INDEX_FILE`, so that staging does not modify the real index. */
export async function useTemporaryIndex<T>(use: (indexFile: string) => Promise<T>): Promise<T> {
  const directory = await mkdtemp(join(tmpdir(), 'agent-action-index-'));
  try {
    return await use(join(directory, 'index'));
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}
