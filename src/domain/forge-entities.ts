/** Forge-independent types for issues, pull requests and comments. Timestamps are ISO 8601. */

export const READY_LABEL = 'agent-ready';
export const PAUSED_LABEL = 'agent-paused';
export const AGENT_BRANCH_PREFIX = 'agent/issue-';

export interface Actor {
  /** Normalized across APIs: a GitHub App is `name[bot]`. */
  login: string;
  bot: boolean;
}

export interface ReviewThread {
  id: string;
  resolved: boolean;
  outdated: boolean;
  path: string | null;
  /** The commented line range on the head commit. Null for a file-level comment or a deleted line. */
  lines: { start: number; end: number } | null;
}

export interface Comment {
  id: string;
  kind: 'issue_comment' | 'review' | 'review_comment';
  on: 'issue' | 'pull';
  /** Null for a deleted account. */
  author: Actor | null;
  /** The last editor. Null if the comment was never edited. */
  editor: Actor | null;
  body: string;
  url: string;
  createdAt: string;
  /** When the text last changed. */
  updatedAt: string;
  reviewState?: 'APPROVED' | 'CHANGES_REQUESTED' | 'COMMENTED' | 'DISMISSED';
  /** The commit that a review or review comment was written against. */
  commit?: string;
  thread?: ReviewThread;
  /** Set by the forge for comments of its built-in reviewer. */
  severity?: 'high' | 'medium' | 'low';
  /** Whether the authenticated account has reacted to the comment. */
  acknowledged: boolean;
}

export interface Issue {
  id: string;
  number: number;
  url: string;
  title: string;
  body: string;
  open: boolean;
  /** The issue is less visible than the repository, so its text and the users' comments are omitted. */
  confidential?: true;
  labels: string[];
  author: Actor | null;
  /** The latest time that `agent-ready` was applied. */
  labeled: { by: Actor | null; at: string } | null;
  /** Changes to the title or the body, oldest first. `presumed`: the forge cannot rule this edit out. */
  edits: { by: Actor | null; at: string; presumed?: true }[];
  comments: Comment[];
}

export interface Check {
  id: string;
  name: string;
  /**
   * `held`: the run awaits a maintainer's approval. `missing`: a run is expected and may still be created. `not_run`:
   * the run was skipped, or cannot start without user action.
   */
  state: 'pending' | 'passed' | 'failed' | 'held' | 'cancelled' | 'missing' | 'not_run';
  /** Only a branch rule names this check: nothing has reported it. */
  unreported?: true;
  required: boolean;
  url: string;
  /** The check's own title, summary and text. For a check that did not run: why, and how to start it. */
  output: string;
  /** The file name of the workflow that ran it, if one did. */
  workflow: string | null;
  /** What `rerunChecks` starts again: a workflow run on GitHub, a job on GitLab. Absent for an external service. */
  rerunId?: string;
}

export interface PullRequest {
  id: string;
  number: number;
  url: string;
  title: string;
  body: string;
  state: 'open' | 'merged' | 'closed';
  draft: boolean;
  head: string;
  /** The name of the target branch. A user may change it from the default branch. */
  base: string;
  /** The head commit of `base`. May be null unless `conflicted` or `behind`. */
  baseHead: string | null;
  conflicted: boolean;
  /** The base branch requires an up-to-date head, and `head` is not. */
  behind?: boolean;
  /** In the merge queue, or auto-merge is enabled. */
  queued: boolean;
  labels: string[];
  /** Conversation comments, submitted reviews and their comments, oldest first. */
  comments: Comment[];
  /** The latest run of each check on `head`, and the CI that should run on it and has not. */
  checks: Check[];
  /** The workflow files that a user's merge would trigger and the agent's merge would not. */
  suppressedOnMerge?: string[];
  thumbsUp: { by: Actor; at: string }[];
}

/** An entry of the backlog. */
export interface Candidate {
  on: 'issue' | 'pull';
  /** Null for a draft item on a board, which `promoteDraft` turns into an issue. */
  number: number | null;
  /** The entry's id on the board, if there is one. */
  item: string | null;
  title: string;
  author: Actor | null;
  labels: string[];
  labeled: Issue['labeled'];
  /** Why the issue is ineligible, such as "blocked by #4". Null if the forge reports no reason. */
  blockedReason: string | null;
  /** When the item was moved to its status on the board, unless that is a status which the agent sets. */
  movedAt?: string;
  /** The head branch of a pull request. */
  branch?: string;
  /** The number of open sub-issues, if the listing has it. */
  subIssueCount?: number;
  closedSubIssueCount?: number;
  /** For a sub-issue: who added it to its parent, if the forge does not record that in the parent's `edits`. */
  addedToEpic?: { by: Actor | null; at: string };
}

export function hasLabel(item: { labels: string[] }, label: string): boolean {
  return item.labels.some((name) => name.toLowerCase() === label.toLowerCase());
}

export function isSameLogin(left: string | undefined, right: string): boolean {
  return left?.toLowerCase() === right.toLowerCase();
}
