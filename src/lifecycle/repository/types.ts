import type { Engine, EngineOptions } from '../../engine/types.js';
import type { TaskView } from '../../forge/forge.js';
import type { TaskState } from '../state/schema.js';

/** The pull request was closed or its branch moved during a step. Not a failure: the next decision handles it. */
export class RemoteChangedError extends Error {}

/** The values that the forge's API reported before the fetch. */
type BranchView = Pick<TaskView, 'pull' | 'branchHead'>;

export interface BranchCheckout {
  head: string;
  /** The merge base with the pull request's base branch. It changes when a user merges or rebases. */
  base: string;
  /** True if `task.head` is no longer an ancestor of `head`. */
  rewritten: boolean;
}

/** The engine options that a step supplies. `TaskRepository` adds the directories and the environment. */
export type TaskEngineOptions = Pick<
  EngineOptions,
  'request' | 'config' | 'loadIssue' | 'branch' | 'meter' | 'signal' | 'backend' | 'emit'
>;

/** Git operations on the task branch. Clones on first use and never force-pushes. */
export interface TaskRepository {
  /** Throws if no model is configured, so that a task does not start without one. */
  assertModelConfigured(): void;
  /** Creates the branch with an empty commit on the head of `baseBranch`, because a pull request needs a commit. */
  createBranch(task: TaskState, baseBranch: string): Promise<void>;
  /** Fetches the task's branch and checkpoint refs, and checks out the branch. */
  checkOutBranch(task: TaskState, view: BranchView): Promise<BranchCheckout>;
  /** Fetches `baseBranch` and returns its head. */
  fetchBaseHead(baseBranch: string): Promise<string>;
  /** Creates an engine in the worktree of the last `checkOutBranch` call. */
  createEngine(options: TaskEngineOptions): Promise<Engine>;
  /** Returns the pushed commit, which differs from `commit` if signed. Throws RemoteChangedError if `branch` moved. */
  pushCommit(task: TaskState, commit: string, branch: string): Promise<string>;
  pushCheckpoint(task: TaskState, commit: string): Promise<void>;
  /** Moves the branches of `task.work.teamBranches` under refs/agent/. */
  archiveTeamBranches(task: TaskState): Promise<void>;
  deleteRefs(refs: string[]): Promise<void>;
}
