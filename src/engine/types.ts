import type { Config } from '../domain/config.js';
import type { Image, IssueFacts } from '../domain/context-snapshot.js';
import type { EmitEvent } from '../domain/events.js';
import type { GateReport } from '../domain/gate-report.js';
import type { Meter } from '../domain/meter.js';
import type { TaskRequest } from '../domain/request.js';
import type { Block, WorkState } from '../domain/work-state.js';
import type { ProposalStore } from '../gates/plan.js';
import type { InstallProgram } from '../gates/toolchains/resolve-program.js';
import type { ModelChains } from '../llm/chain.js';

/** The engine pushes and stores only through its backend. An error from a method ends the engine call. */
export interface EngineBackend {
  /** Stores `state` and the records atomically. The keys of `files` are relative to the task's directory. */
  saveState(state: WorkState, records?: { files?: Record<string, string>; learnings?: string }): Promise<void>;
  readTaskFile(file: string): Promise<string | null>;
  /** The content of `learnings.md`. */
  readLearnings(): Promise<string>;
  /** Holds the gate commands that the model proposed, for all tasks of the repository. */
  proposalStore?: ProposalStore;
  /** Returns the new head of `branch`: `commit`, or a signed replacement with the same tree. */
  pushCommit(commit: string, branch: string): Promise<string>;
  /** Stores `commit` under a ref outside every branch, which the next run fetches. */
  pushCheckpoint(commit: string): Promise<void>;
  /** Deletes a manager's or worker's branch. */
  deleteBranch(branch: string): Promise<void>;
  /** Runs before the first command, concurrently with the first model call: sets up the runner and restores caches. */
  beforeInstall?(): Promise<void>;
  /** Runs after an install from the base commit and before any of the model's commands. */
  afterBaseInstall?(): Promise<void>;
  /** Only a CI runner installs programs that the machine lacks. */
  installProgram?: InstallProgram;
}

export interface EngineOptions {
  request: TaskRequest;
  /** Called only when a prompt needs the issue. */
  loadIssue(): Promise<{ facts: IssueFacts; images: Image[] } | null>;
  config: Config;
  /** Contains the model API keys and the variables that `config` names. */
  env: NodeJS.ProcessEnv;
  /** A clean worktree with `branch` checked out. Its repository contains the base, checkpoints and team branches. */
  dir: string;
  /** The parent directory of additional worktrees, outside the git directory. */
  scratchDir: string;
  /** Package managers' download caches. */
  cacheDir: string;
  branch: string;
  /** Replaces the models that `config` names. */
  models?: ModelChains;
  /** Authorizes each model call. The first rejection suspends the build. */
  meter: Meter;
  /** Aborted on timeout or cancellation: the build saves a checkpoint and is suspended. */
  signal: AbortSignal;
  backend: EngineBackend;
  emit: EmitEvent;
}

/** `progressed` is whether the engine call pushed or saved a new change. */
export type StopResult =
  { kind: 'blocked'; block: Block } | { kind: 'suspended'; reason: 'time' | 'budget'; progressed: boolean };

export type BuildStepResult = { kind: 'continue' } | StopResult;

export type BuildResult = { kind: 'passed' } | { kind: 'no_change' } | StopResult;

export interface FeedbackItem {
  id: string;
  source: 'human' | 'review' | 'ci';
  author: string;
  body: string;
  /** The reviewer's severity label is blocking, so the item must be fixed or disputed. */
  blocking: boolean;
  path?: string;
  lines?: { start: number; end: number };
  /** Earlier comments of its thread. */
  earlier?: string;
}

export interface TriageResult {
  id: string;
  /**
   * `fix` needs a change and `answer` only a reply. `dispute` declines a finding or a request, with the reason.
   * For reviewer text that no rule classifies, `clean` is a completed review with no blocking finding.
   */
  action: 'fix' | 'answer' | 'dispute' | 'clean' | 'ignore';
  /** For `fix`, a one-line description of the change. */
  title: string;
  reply: string;
  /** Set for feedback that contains code. */
  suggestion?: 'adopt' | 'reimplement' | 'reject';
}

/**
 * Each method saves its spend and progress through the backend, also when it throws.
 * A configuration problem is a `setup` block, or a SetupError from `triage`. Any other error is retryable.
 */
export interface Engine {
  /** Runs until no story is open and the gates pass on the branch's head, regardless of its author. */
  build(work: WorkState): Promise<{ work: WorkState; outcome: BuildResult }>;
  /** Classifies every item of `feedback` and changes no file. `results` is null on timeout or an exhausted budget. */
  triage(work: WorkState, feedback: FeedbackItem[]): Promise<{ work: WorkState; results: TriageResult[] | null }>;
  /** Merges `base`, has the model resolve conflicts, and pushes the merge. The next `build` runs the gates on it. */
  sync(work: WorkState, base: string): Promise<{ work: WorkState; outcome: BuildResult }>;
  /** Runs the gates on `tree`, and commits nothing. */
  evaluate(work: WorkState, tree: string): Promise<Omit<GateReport, 'commit'>>;
  close(): Promise<void>;
}
