import * as z from 'zod';
import { taskChoicesSchema } from '../../domain/task-choices.js';
import { NO_SPEND, spendSchema } from '../../domain/usage.js';
import { blockSchema, workStateSchema } from '../../domain/work-state.js';
import { historyEntrySchema } from '../../render/history.js';
import { storedTranslationsSchema } from '../../render/locale/translation.js';
import { noticeSchema } from '../../render/notice.js';

export const STATE_VERSION = 2;

const commentTargetSchema = z.object({ on: z.enum(['issue', 'pull']), thread: z.string().nullable().default(null) });

/** A comment to post. It remains in `outbox` until a run has observed it on the forge. */
const outboxCommentSchema = commentTargetSchema.extend({
  name: z.string(),
  body: z.string(),
  resolve: z.boolean().default(false),
});

/** A reply to feedback, posted when `story` is done. */
const pendingReplySchema = commentTargetSchema.extend({
  name: z.string(),
  story: z.string(),
  url: z.string(),
  reply: z.string(),
  fromReviewer: z.boolean(),
});

const outcomeSchema = z.enum([
  'merged',
  'pull_closed',
  'issue_closed',
  'confidential',
  'withdrawn',
  'skipped',
  'no_change',
]);

const itemKindSchema = z.enum(['issue', 'pull']);

const taskSchema = z.object({
  /** `pull` for an adopted pull request. `issue` and `url` are then the number and the URL of that pull request. */
  on: itemKindSchema.default('issue'),
  issue: z.int(),
  generation: z.int(),
  branch: z.string(),
  url: z.string(),
  /** The issue as it was approved, redacted. `trusted` is true if its author may specify gate commands. */
  request: z.object({ title: z.string(), body: z.string(), key: z.string(), trusted: z.boolean() }),
  /** The creator of the Project draft that the agent converted to this issue. The forge names the agent as its author. */
  draftAuthor: z.string().nullable().default(null),
  choices: taskChoicesSchema.prefault({}),
  /** The branch that the work was gated against. Null means the default branch. */
  baseBranch: z.string().nullable().default(null),
  /** When the agent saw the last change of the base branch. An earlier approval was for another diff. */
  retargetedAt: z.string().optional(),
  /** The labeled epic that queued this issue. */
  epic: z.int().nullable().default(null),
  /** Set by `/agent park`: the task does not count against `max_open_pulls`. */
  parked: z.boolean().default(false),
  labeledAt: z.string().nullable(),
  mention: z.array(z.string()),
  /** Every login that the agent has used, since the token may change during a task. */
  agentLogins: z.array(z.string()),
  startedAt: z.string(),
  updatedAt: z.string(),
  pullOpened: z.boolean().default(false),
  /** When the pull request was first ready for review. */
  readyAt: z.string().nullable().default(null),
  runUrl: z.string().nullable().default(null),
  /** The agent's own workflow file, whose runs are listed among the pull request's checks. */
  workflow: z.string().nullable().default(null),
  /** The workflow's overrides of the settings that `decideNextStep` reads. The CLI has no other source for them. */
  settings: z.record(z.string(), z.unknown()).default({}),

  work: workStateSchema,
  /** The last head that the agent pushed or adopted; if null, the branch's current head is adopted. */
  head: z.string().nullable().default(null),
  /** The commits that were pushed under refs/agent/. */
  checkpointCommits: z.array(z.string()).default([]),

  /** The step in progress. If it is set when a run starts, the previous run crashed. */
  runningStep: z.string().nullable().default(null),
  attempts: z.record(z.string(), z.int()).default({}),
  lastError: z.string().default(''),
  /** The number of steps that may call a model since the last user response. */
  runCount: z.int().default(0),
  rounds: z.object({ review: z.int(), ci: z.int(), total: z.int() }).default({ review: 0, ci: 0, total: 0 }),
  /** The spend of the recorded calls, by model. */
  modelSpend: z.record(z.string(), spendSchema).optional(),
  /** The total spend when a user last renewed the task's budget. */
  budgetBaseline: spendSchema.default(NO_SPEND),
  /** The total spend that `runningStep` may reach. After a crash, it is counted as spent. */
  spendCeiling: spendSchema.nullable().default(null),
  /** Consecutive transient failures of claimed steps. `retryAt` is null when the next run may retry at once. */
  outage: z
    .object({ since: z.string(), failureCount: z.int(), retryAt: z.string().nullable() })
    .nullable()
    .default(null),
  block: blockSchema.extend({ at: z.string(), head: z.string().nullable() }).nullable().default(null),

  syncRequested: z.boolean().default(false),
  /** Allows one update from the base branch between handoffs, so that a busy base cannot prevent a handoff. */
  isBranchUpdated: z.boolean().default(false),
  /** The rerun of each failed check, by its key. `checkIds` identify the failures from before the rerun. */
  reruns: z
    .record(
      z.string(),
      z.object({ checkIds: z.array(z.string()), at: z.string(), status: z.enum(['intended', 'accepted', 'rejected']) }),
    )
    .default({}),
  submitted: z
    .object({
      head: z.string(),
      at: z.string(),
      requestedAt: z.string(),
      requestCount: z.int(),
      /** The error of each failed review request, keyed by reviewer name. */
      requestErrors: z.record(z.string(), z.string()).default({}),
      /** Reviewers that had not finished the previous head when this one was submitted. */
      outstanding: z.array(z.string()).optional(),
    })
    .nullable()
    .default(null),
  /** The head that a user was asked to test. Reset to null when the handoff comment must be posted again. */
  handoffHead: z.string().nullable().default(null),
  handoffAt: z.string().nullable().default(null),
  /** Identifies what the last handoff of an adopted pull request reported, apart from its commit. */
  handoffDigest: z.string().optional(),
  /** The name of the last reminder, which identifies its handoff or block. */
  lastReminder: z.string().nullable().default(null),
  mergeRequestedHead: z.string().nullable().default(null),
  outcome: outcomeSchema.nullable().default(null),

  /** The action taken for each processed comment and failed check, by its key. */
  feedbackActions: z.record(z.string(), z.enum(['fix', 'answer', 'dispute', 'clean', 'ignore'])).default({}),
  pendingReplies: z.array(pendingReplySchema).default([]),
  /** Included in the next handoff comment. */
  handoffWarnings: z.array(z.string()).default([]),
  outbox: z.array(outboxCommentSchema).default([]),
  history: z.array(historyEntrySchema).default([]),
  /** For the fixed text in the other fields. Absent if the task's language is English. */
  translations: storedTranslationsSchema.optional(),
});

const finishedTaskSchema = z.object({
  on: itemKindSchema.default('issue'),
  issue: z.int(),
  generation: z.int(),
  title: z.string(),
  outcome: outcomeSchema,
  pullUrl: z.string().nullable(),
  labeledAt: z.string().nullable(),
  startedAt: z.string(),
  readyAt: z.string().nullable(),
  finishedAt: z.string(),
  rounds: z.int(),
  iterations: z.int(),
  spend: spendSchema,
  modelSpend: z.record(z.string(), spendSchema).optional(),
  diagnoses: z.array(z.string()),
});

export const repositoryStateSchema = z.object({
  version: z.literal(STATE_VERSION),
  /** Unique for each write, so that a run can detect after a timeout whether its write was applied. */
  writeId: z.string().default(''),
  /** The only task that steps act on. */
  active: taskSchema.nullable(),
  /** The other open tasks, longest waiting first. One becomes active when it has a step and the active task has none. */
  waiting: z.array(taskSchema).default([]),
  /** The queued items that `/agent next` put first, latest first. */
  promoted: z.array(z.object({ on: itemKindSchema, number: z.int() })).default([]),
  finished: z.array(finishedTaskSchema),
  /** The spend on `date`. `budgetBaseline` is its value when a user last renewed the daily budget. */
  dailySpend: spendSchema.extend({ date: z.string(), budgetBaseline: spendSchema.optional() }),
  /** Notices that a chat service could not accept yet, oldest first. They persist after their task finishes. */
  chatOutbox: z.array(z.object({ channel: z.string(), notice: noticeSchema, queuedAt: z.string() })).default([]),
});

export type RepositoryState = z.output<typeof repositoryStateSchema>;
export type TaskState = z.output<typeof taskSchema>;
export type FinishedTask = z.output<typeof finishedTaskSchema>;
export type TaskOutcome = z.output<typeof outcomeSchema>;
export type OutboxComment = z.output<typeof outboxCommentSchema>;
export type CommentTarget = z.output<typeof commentTargetSchema>;

export const EMPTY_STATE: RepositoryState = {
  version: STATE_VERSION,
  writeId: '',
  active: null,
  waiting: [],
  promoted: [],
  finished: [],
  dailySpend: { date: '', usd: 0, unpricedTokens: 0 },
  chatOutbox: [],
};

export function createTaskState(fields: z.input<typeof taskSchema>): TaskState {
  return taskSchema.parse(fields);
}
