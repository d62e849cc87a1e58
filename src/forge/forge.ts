import type { Sleep } from '../async/retry.js';
import type { Config } from '../domain/config.js';
import type { LinkedItem } from '../domain/context-snapshot.js';
import { t } from '../domain/fixed-text.js';
import type { Candidate, Check, Comment, Issue, PullRequest } from '../domain/forge-entities.js';
import type { GitRemote } from '../git/config.js';
import type { ItemReference } from './references.js';

export const STATE_BRANCH = 'agent-state';
export const STATE_FILE = 'state.json';

export const FORK_REASON = t`its branch is in a fork`;
/** The size of `listRecentComments`: the most recently updated items, and the last comments of each. */
export const RECENT_LIMITS = { issues: 30, pulls: 10, comments: 5 };

/** A concurrent run updated the state branch after `expected` was read. */
export class StateConflictError extends Error {}

export interface Connection {
  env: NodeJS.ProcessEnv;
  /** A clone whose remote identifies the repository if `env` does not. */
  repoDir?: string;
  /** Called with each token before its first use. */
  onSecret?: (secret: string) => void;
  /** The delay function for retries. */
  sleep?: Sleep;
}

export interface RepositoryInfo {
  /** `owner/name`, or the full path in nested groups. */
  repository: string;
  url: string;
  private: boolean;
  /** The login of the authenticated account. */
  self: string;
  /** Null in an empty repository. */
  defaultBranch: { name: string; head: string } | null;
  /** The path of the settings file on the default branch, or CONFIG_PATH if there is none. */
  configPath: string;
  configText: string | null;
  /** Null only when the state branch is known not to exist. */
  state: { revision: string; text: string | null } | null;
}

export interface TaskView {
  /** Null once it is deleted or transferred. For an adopted pull request, this is `toPullIssue` of it. */
  issue: Issue | null;
  /** The newest pull request whose head is in this repository. Pull requests from forks are ignored. */
  pull: PullRequest | null;
  branchHead: string | null;
}

export interface SubIssues {
  /** The open ones that are in this repository, in the parent's order. */
  candidates: Candidate[];
  /** When each of the closed ones was closed. */
  closingTimes: string[];
}

export const NO_SUB_ISSUES: SubIssues = { candidates: [], closingTimes: [] };

export interface ItemTarget {
  on: 'issue' | 'pull';
  number: number;
}

export interface TaskTarget extends ItemTarget {
  branch: string | null;
}

export interface RecentComments {
  target: ItemTarget;
  /** The head branch of a pull request. */
  branch?: string;
  comments: Comment[];
}

/** The sort key of a backlog entry. Lower comes first. */
export type RankFunction = (item: Pick<Candidate, 'on' | 'number' | 'labels'>) => number;

export interface LabelDefinition {
  name: string;
  color: string;
  description: string;
}

export interface CommitIdentity {
  name: string;
  email: string;
}

/** Requests a review without a mention: assigns `reviewer`, or dispatches `workflow` for the head commit. */
type ForgeReviewRequest = { reviewer: string } | { workflow: string };

/**
 * The API of a code host. Reads fetch every page and retry transient errors. Non-idempotent writes are never retried
 * here: the caller checks for their effect first. An error that requires user action is a SetupError.
 */
export interface Forge {
  /** The route of the pages of a branch's files and directories, if it is not `blob` and `tree`. */
  branchRoute?: string;
  getRepositoryInfo(): Promise<RepositoryInfo>;
  /** The URL and credentials for git over HTTP. Renews the token if it is about to expire. */
  getRemote(): Promise<GitRemote>;
  /** The name and email address that the forge attributes to the authenticated account. */
  getCommitIdentity(): Promise<CommitIdentity>;
  canWrite(login: string): Promise<boolean>;

  readState(revision: string, paths: string[]): Promise<Record<string, string | null>>;
  /** Revisions of the state branch, newest first. */
  listStateRevisions(): Promise<string[]>;
  /** Commits `files` on `expected` (null creates the branch) and returns the revision, or throws StateConflictError. */
  writeState(expected: string | null, files: Record<string, string>, message: string): Promise<string>;

  /**
   * Lazily yields the `agent-ready` pull requests, then the project view or else the `agent-ready` issues by creation
   * time. `getRank` sorts that list, stably, at the cost of reading all of its pages.
   */
  listBacklog(project: Config['project'], getRank?: RankFunction): AsyncIterable<Candidate>;
  listSubIssues(issue: number): Promise<SubIssues>;
  /** Comments on open items, for commands on items that have no task. See `RECENT_LIMITS`. */
  listRecentComments(): Promise<RecentComments[]>;
  promoteDraft(project: Config['project'], item: string): Promise<number>;
  /** Sets the issue's status field, or clears it for null. No-op if `project` is not configured or has no option `status`. */
  setProjectStatus(project: Config['project'], issue: number, status: string | null): Promise<void>;

  /** If `on` is `pull`, `issue` is the number of the pull request from `branch`. */
  readTaskView(issue: number, branch: string | null, on?: ItemTarget['on']): Promise<TaskView>;
  /** `readTaskView` for each of `targets`, in as few requests as the forge allows. */
  readTaskViews(targets: TaskTarget[]): Promise<TaskView[]>;
  /**
   * Non-fork pull requests whose branch starts with `prefix`, newest first. No forge filters by prefix, so this
   * searches those that reference `issue` and the newest 100, whose references may not be indexed yet.
   */
  listPullRequests(prefix: string, issue: number): Promise<ListedPullRequest[]>;
  /**
   * Items that `issue` references, and pull requests that reference it. In a public repository, items of private
   * repositories are omitted and listed in `notes`. `on` is `pull` if `issue` is an adopted pull request.
   */
  listLinkedItems(issue: Issue, on?: ItemTarget['on']): Promise<{ linked: LinkedItem[]; notes: string[] }>;
  /** The item for each of `references`, or null if it is missing or must not be disclosed. */
  resolveReferences(references: ItemReference[]): Promise<(LinkedItem | null)[]>;
  /** The unified diff of the first 100 changed files of a pull request that `resolveReferences` returned. */
  readPullDiff(pull: Pick<LinkedItem, 'repository' | 'number'>): Promise<string>;
  /** Images on the issue, from the forge's own attachment hosts only. */
  downloadAttachments(issue: Issue): Promise<{ files: { url: string; bytes: Uint8Array }[]; notes: string[] }>;

  createIssue(issue: { title: string; body: string; labels: string[] }): Promise<{ number: number; url: string }>;
  closeIssue(issue: number): Promise<void>;
  /** Creates the labels that are missing. */
  ensureLabels(labels: LabelDefinition[]): Promise<void>;
  /** Applies `add` before `remove`, so a crash never leaves `target` unlabeled. Ignores absent labels in `remove`. */
  updateLabels(target: ItemTarget, change: { add: string[]; remove: string[] }): Promise<void>;

  /** Posts a reply if `thread` is set. Returns the new comment's id. */
  createComment(target: ItemTarget, body: string, thread?: string): Promise<string>;
  /** Returns false if the comment was deleted. */
  editComment(target: ItemTarget, id: string, body: string): Promise<boolean>;
  /** No-op if the comment was already deleted. */
  deleteComment(target: ItemTarget, id: string): Promise<void>;
  acknowledgeComment(target: ItemTarget, comment: Comment): Promise<void>;
  resolveThread(pull: number, thread: string): Promise<void>;

  /** Creates a draft pull request, unless `branch` already has an open one. */
  ensurePullRequest(pull: { branch: string; base: string; title: string; body: string }): Promise<void>;
  updatePullRequest(
    pull: PullRequest,
    change: { title?: string; body?: string; ready?: true; close?: true },
  ): Promise<void>;
  requestReview(pull: PullRequest, request: ForgeReviewRequest): Promise<void>;
  /** Requests a review from a user or an `org/team`, unless one is pending. */
  ensureReviewRequest(pull: PullRequest, name: string): Promise<void>;
  /** Starts the failed checks with this `rerunId` again. They get new ids. */
  rerunChecks(rerunId: string): Promise<void>;
  /** Starts the workflow `file` on the head of `branch`, with no inputs. */
  dispatchWorkflow(file: string, branch: string): Promise<void>;
  /** The connection's delay function, for callers that poll. */
  sleep: Sleep;
  listCommitChecks(commit: string): Promise<Check[]>;
  /** Returns the job log, or `check.output` if there is no log. */
  downloadCheckLog(check: Check): Promise<string>;
  /** Merges exactly `pull.head`, or puts it in the merge queue. */
  mergePullRequest(pull: PullRequest, method: Config['merge_method']): Promise<void>;
  /** Creates a forge-signed commit from objects that are already pushed, and updates `ref` to it. */
  signCommit(commit: { tree: string; parents: string[]; message: string }, ref: string): Promise<string>;

  /** Starts another run of the agent. */
  dispatchNextRun(): Promise<void>;
  /** Enables the agent's schedule if the forge disabled it for inactivity. */
  restoreSchedule(): Promise<void>;
}

export type IssueWrites = Pick<
  Forge,
  | 'createIssue'
  | 'closeIssue'
  | 'ensureLabels'
  | 'updateLabels'
  | 'createComment'
  | 'editComment'
  | 'deleteComment'
  | 'acknowledgeComment'
>;

export interface ListedPullRequest {
  branch: string;
  state: PullRequest['state'];
}

/** Deduplicates `pulls` by number and returns those whose branch starts with `prefix`, newest first. */
export function filterPullRequestsByPrefix(
  pulls: (ListedPullRequest & { number: number })[],
  prefix: string,
): ListedPullRequest[] {
  return [...new Map(pulls.map((pull) => [pull.number, pull])).values()]
    .filter(({ branch }) => branch.startsWith(prefix))
    .sort((left, right) => right.number - left.number)
    .map(({ branch, state }) => ({ branch, state }));
}

/** A pull request in the role of a task's issue. It has no `edits`, because its text is never read as a request. */
export function toPullIssue(pull: PullRequest, { author, labeled }: Pick<Issue, 'author' | 'labeled'>): Issue {
  const { id, number, url, title, body, labels, comments } = pull;
  return { id, number, url, title, body, open: pull.state === 'open', labels, author, labeled, edits: [], comments };
}

/** `diff` has the hunks, and is empty for a binary or oversized file. */
export function formatFileDiff(oldPath: string, newPath: string, diff: string): string {
  return `--- a/${oldPath}\n+++ b/${newPath}\n${diff.replace(/\n?$/, '\n')}`;
}
