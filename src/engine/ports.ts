import type { GateReport, PolicyViolation } from '../domain/gate-report.js';
import type {
  Acceptance,
  ChangeScope,
  Completion,
  StoredPatch,
  Story,
  StoryLocation,
  WorkState,
} from '../domain/work-state.js';
import type { GateRun } from '../gates/run.js';
import type { Omission } from '../git/index-commands.js';
import type { MergeResult } from '../git/trees.js';
import type { BranchCommit } from './changes/branch-commits.js';
import type { EditRecord } from './changes/edit-records.js';
import type { StrayFile } from './changes/stray-files.js';
import type { BuildStepResult, EngineOptions, StopResult } from './types.js';
import type { WorkStore } from './work-store.js';

/** All that the build loop and its steps depend on. `adapters/` implements the ports, and the simulator fakes them. */
export interface BuildContext
  extends Readonly<Pick<EngineOptions, 'request' | 'config' | 'branch' | 'signal' | 'backend'>> {
  readonly store: WorkStore;
  readonly git: GitPort;
  readonly gates: GatePort;
  readonly model: ModelPort;
}

/** The content of an iteration's commit message. */
export interface CommitDetails {
  completion: Completion;
  iterationNumber: number;
  passed: boolean;
  /** The hash of the approved patch, if the commit contains exactly that change. */
  approvedHash: string | undefined;
}

/** A method that reads a change throws InputError if the change exceeds a size limit. */
export interface GitPort {
  getTreeId(commit: string): Promise<string>;
  listChangedPaths(from: string, to: string): Promise<string[]>;
  hasPathChanged(commit: string, tree: string, path: string): Promise<boolean>;
  /** Equal for two diffs that change the same files from the same content to the same content. */
  getDiffId(from: string, to: string): Promise<string>;
  getChangeScope(location: StoryLocation, head: string): Promise<ChangeScope>;
  readHeadFacts(base: string, head: string): Promise<WorkState['headFacts']>;
  /** `tree` with `paths` as they are in `source`. */
  revertPaths(tree: string, source: string, paths: string[]): Promise<string>;
  /** A strictly smaller change on top of `parent`. */
  revertOversizedChanges(parent: string, tree: string): Promise<string>;
  /** The commits from the base to the head, newest first. */
  listBranchCommits(): Promise<BranchCommit[]>;
  /** The violations that committing `tree` on top of `parent` would introduce. */
  findViolations(parent: string, tree: string): Promise<PolicyViolation[]>;
  /** The parts of the change that seem unintended. `summary` can name a file as intended. */
  findStrayFiles(parent: string, tree: string, summary: string): Promise<StrayFile[]>;
  /** The changed paths that contain a secret in their name. */
  listSecretPaths(parent: string, tree: string): Promise<string[]>;
  /** Null if the repository does not contain `commit`. */
  readCheckpoint(commit: string): Promise<{ parent: string; tree: string } | null>;
  /** Applies only the diff from `change.parent` to `change.tree`, so commits that a user dropped stay dropped. */
  rebaseChange(change: { parent: string; tree: string }, head: string): Promise<MergeResult>;
  encodePatch(parent: string, tree: string): Promise<{ text: string; hash: string }>;
  /** The patched tree. Null if `text` does not match `patch.hash`. */
  applyPatch(patch: StoredPatch, text: string): Promise<string | null>;
  /** Returns the checkpoint commit. */
  pushCheckpoint(parent: string, tree: string): Promise<string>;
  /** Commits `tree` on the head and pushes it. `title` is the subject, if the repository enforces a convention. */
  pushIteration(tree: string, details: CommitDetails): Promise<{ commit: string; title: string | null }>;
  /** Applies each `suggestion` whose lines are unchanged, to `tree` and to the worktree. */
  applySuggestions(tree: string, stories: Story[]): Promise<{ tree: string; applied: Story[] }>;
  /** The record of unsaved edits in the task's worktree. */
  readEditRecord(): Pick<EditRecord, 'head' | 'tree' | 'omissions'> | undefined;
  removeEditRecord(): void;
  /** Points HEAD at the store's `headCommit`. */
  resetHead(): Promise<void>;
}

/** Saves the pending change and the state. Returns the change's violations. */
export type SaveCheckpoint = () => Promise<PolicyViolation[]>;

export interface HookReport {
  /** Null if no hook ran. */
  run: GateRun | null;
  /** One sentence for each skipped hook, with the reason. */
  skipped: string[];
}

/** A method calls `saveCheckpoint` whenever a checkpoint is due while it runs. */
export interface GatePort {
  /** Starts the sandbox and the install, then checks `tree` out. Returns immediately. */
  openWorktree(tree: string): void;
  /** `tree` without the files that can no longer be committed, which `getOmissions` then lists. */
  recaptureTree(tree: string): Promise<string>;
  getOmissions(): Omission[];
  /** The returned `tree` includes the changes of formatters, unless they violate the policy. */
  runHooks(
    tree: string,
    details: CommitDetails,
    saveCheckpoint: SaveCheckpoint,
  ): Promise<HookReport & { tree: string }>;
  /** `violations` are the unapproved edits that bypass a failing test. */
  evaluateTree(
    tree: string,
    saveCheckpoint?: SaveCheckpoint,
  ): Promise<{ report: Omit<GateReport, 'commit'>; runs: GateRun[]; violations: PolicyViolation[] }>;
}

/** How a conversation reports its edits, so that they survive an error or a kill. */
export interface EditListener {
  setTree(tree: string): void;
  saveCheckpoint: SaveCheckpoint;
}

/** `continue` means that the conversation ended without a completion, for example with a plan for a team. */
export type ConversationResult =
  BuildStepResult | { kind: 'completed'; completion: Completion } | { kind: 'escalated'; question: string };

export interface ModelPort {
  selectRoute(): Promise<'trivial' | 'solo'>;
  runTrivial(edits: EditListener): Promise<ConversationResult>;
  runSolo(edits: EditListener): Promise<ConversationResult>;
  /** Records a plan and discards any edit. */
  runPlanner(): Promise<BuildStepResult>;
  runTeam(edits: EditListener): Promise<ConversationResult>;
  /** Merges the branches of a replanned team into the pending change. */
  mergePreviousTeam(edits: EditListener): Promise<BuildStepResult>;
  resolveConflicts(merge: MergeResult, edits: EditListener): Promise<BuildStepResult>;
  /** Judges the head against the request. It needs no worktree. */
  checkAcceptance(): Promise<
    StopResult | { kind: 'judged'; judgment: Omit<Acceptance, 'tree' | 'diffId' | 'wasReturned'> }
  >;
  queryModel(system: string, prompt: string): Promise<string>;
}
