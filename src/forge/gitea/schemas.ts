import * as z from 'zod';

/**
 * The fields that the agent reads. Each export is named for its definition in the server's `/swagger.v1.json`, and a
 * test compares the two. That description does not mark nullable fields, and Go encodes an empty list as null.
 */

const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
/** Gitea writes times in the server's zone. */
const time = z.string().transform((text) => new Date(text).toISOString());
const state = z.enum(['open', 'closed']);

export const User = z.object({ id: z.int(), login: z.string(), full_name: z.string(), email: z.string() });
export const Label = z.object({ id: z.int(), name: z.string() });
export const Reference = z.object({ ref: z.string(), object: z.object({ sha: z.string() }) });
export const Commit = z.object({ sha: z.string() });
export const Attachment = z.object({ uuid: z.string(), name: z.string() });
export const Reaction = z.object({ user: User.nullable(), content: z.string(), created_at: time });
export const RepoCollaboratorPermission = z.object({ permission: z.string() });
export const Team = z.object({
  id: z.int(),
  name: z.string(),
  units_map: z.record(z.string(), z.string()).nullable(),
});

export const Repository = z.object({
  id: z.int(),
  full_name: z.string(),
  html_url: z.string(),
  owner: z.object({ login: z.string(), visibility: z.string() }),
  private: z.boolean(),
  default_branch: z.string(),
  created_at: time,
  open_issues_count: z.int(),
  open_pr_counter: z.int(),
  has_issues: z.boolean(),
  has_pull_requests: z.boolean(),
  has_actions: z.boolean(),
  permissions: z.object({ admin: z.boolean(), push: z.boolean() }),
});

const item = z.object({
  id: z.int(),
  number: z.int(),
  html_url: z.string(),
  title: z.string(),
  body: z.string(),
  state,
  user: User.nullable(),
  labels: listOf(Label),
  created_at: time,
  updated_at: time,
});

/** An issue or a pull request. The two share their numbers. */
export const Issue = item.extend({
  pull_request: z.object({ merged: z.boolean() }).nullish(),
  repository: z.object({ id: z.int(), full_name: z.string() }).nullish(),
});

/** `label` is the branch name. Unlike `ref`, it does not change when the branch is deleted. */
const pullBranch = z.object({ label: z.string(), sha: z.string(), repo_id: z.int() });
export const PullRequest = item.extend({
  draft: z.boolean(),
  merged: z.boolean(),
  mergeable: z.boolean(),
  merge_base: z.string(),
  /** Forgejo only. */
  flow: z.int().optional(),
  head: pullBranch,
  base: pullBranch,
});

const comment = z.object({
  id: z.int(),
  user: User.nullable(),
  body: z.string(),
  html_url: z.string(),
  created_at: time,
  updated_at: time,
});
export const Comment = comment.extend({
  issue_url: z.string(),
  pull_request_url: z.string(),
  assets: listOf(Attachment),
});
export const TimelineComment = comment.extend({
  type: z.string(),
  label: Label.nullish(),
  ref_issue: Issue.nullish(),
  ref_action: z.string(),
});
export const PullReview = comment.omit({ created_at: true }).extend({
  state: z.string(),
  commit_id: z.string(),
  dismissed: z.boolean(),
  comments_count: z.int(),
  submitted_at: time,
});
export const PullReviewComment = comment.extend({
  path: z.string(),
  position: z.int(),
  original_position: z.int(),
  resolver: User.nullish(),
});

export const CommitStatus = z.object({
  id: z.int(),
  context: z.string(),
  status: z.string(),
  description: z.string(),
  target_url: z.string(),
});
export const Branch = z.object({
  enable_status_check: z.boolean(),
  status_check_contexts: listOf(z.string()),
  effective_branch_protection_name: z.string(),
  user_can_merge: z.boolean(),
});
export const BranchProtection = z.object({ rule_name: z.string(), block_on_outdated_branch: z.boolean() });

export const ActionWorkflowRun = z.object({
  id: z.int(),
  html_url: z.string(),
  path: z.string().optional(),
  /** Forgejo only. */
  workflow_id: z.string().optional(),
});
export const ActionWorkflowRunsResponse = z.object({ workflow_runs: listOf(ActionWorkflowRun) });
export const ActionWorkflowJob = z.object({ id: z.int(), html_url: z.string() });
export const ActionWorkflowJobsResponse = z.object({ jobs: listOf(ActionWorkflowJob) });
export const ContentsResponse = z.object({ path: z.string() });

export type User = z.output<typeof User>;
export type Label = z.output<typeof Label>;
export type Team = z.output<typeof Team>;
export type Repository = z.output<typeof Repository>;
export type Issue = z.output<typeof Issue>;
export type PullRequest = z.output<typeof PullRequest>;
export type TimelineComment = z.output<typeof TimelineComment>;
export type PullReview = z.output<typeof PullReview>;
export type PullReviewComment = z.output<typeof PullReviewComment>;
export type CommitStatus = z.output<typeof CommitStatus>;
export type Reaction = z.output<typeof Reaction>;
export type Branch = z.output<typeof Branch>;
