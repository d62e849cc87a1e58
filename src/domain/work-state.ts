import * as z from 'zod';
import type { DeepReadonly } from './deep-readonly.js';
import { t } from './fixed-text.js';
import { gateReportSchema, iterationSchema, policyViolationSchema } from './gate-report.js';
import { usageSchema } from './usage.js';

/** The subject of a review thread. `lines` are numbered as in `commit`. */
const locationSchema = z.object({
  path: z.string(),
  commit: z.string(),
  lines: z.object({ start: z.int(), end: z.int() }).optional(),
});

/** A checklist item: a step of the plan, a story of the request, a worker's job or a fix for feedback. */
const storySchema = z.object({
  id: z.string(),
  title: z.string(),
  detail: z.string().default(''),
  source: z.enum(['request', 'plan', 'review', 'human', 'ci']),
  done: z.boolean().default(false),
  /** The model or a manager reported it as finished, but no commit on the branch contains it yet. */
  reportedDone: z.boolean().optional(),
  /** A commit contains it, but the gates have not passed since. It is neither open nor done. */
  awaitsGates: z.boolean().optional(),
  /** For feedback: the model's reply. */
  result: z.string().optional(),
  /** Whether finishing it required a commit. */
  changed: z.boolean().optional(),
  /** For feedback: whether the model says that its change fixes it. */
  reportedFixed: z.boolean().optional(),
  location: locationSchema.optional(),
  /** The part of `location` that the checked head changes. */
  changeScope: z.enum(['lines', 'file', 'none']).optional(),
  /** For a worker's job, the area of the manager that reviews it. */
  area: z.string().optional(),
  /** A user's suggestion block. The engine applies it verbatim and names `credit` as a co-author of the commit. */
  suggestion: z
    .object({
      path: z.string(),
      start: z.int(),
      end: z.int(),
      text: z.string(),
      commit: z.string(),
      credit: z.string(),
    })
    .optional(),
});

const assumptionSchema = z.object({
  item: z.string(),
  value: z.string(),
  reasoning: z.string(),
  confidence: z.number(),
});

/** The model's analysis of the request. Each `confidence` is a percentage. */
const understandingSchema = z.object({
  taskType: z.string(),
  goal: z.string(),
  deliverables: z.array(z.string()),
  inScope: z.array(z.string()),
  outOfScope: z.array(z.string()),
  confidence: z.number(),
  found: z.array(z.string()),
  assumptions: z.array(assumptionSchema),
});

/** Why the task requires user input. `message` and `fix` are plain text and may quote a model or a log. */
export const blockSchema = z.object({
  kind: z.enum([
    'question',
    'confirmation',
    'red_line',
    'escalation',
    'setup',
    'budget',
    'daily_budget',
    'failures',
    'review_rounds',
    'ci_rounds',
    'runs',
    'conflict',
    'history',
  ]),
  message: z.string(),
  fix: z.string().default(''),
});

/** The model's report that a change finishes `stories`. They are closed only when the change is committed. */
const completionSchema = z.object({
  stories: z.array(z.string()),
  summary: z.string(),
  subject: z.string().optional(),
  criteria: z.array(z.string()).optional(),
  assumptions: z.array(z.string()).optional(),
  replies: z.array(z.object({ story: z.string(), fixed: z.boolean(), text: z.string() })).optional(),
  outcome: z.enum(['changed', 'no_change']).optional(),
  lesson: z.string().optional(),
  /** Logins of the users whose suggestions the change applies. */
  credits: z.array(z.string()).optional(),
});

/** A commit outside every branch. */
const checkpointSchema = z.object({ kind: z.literal('checkpoint'), commit: z.string() });

/** The record `held.patch`, for a change that may not or cannot be pushed. */
const patchSchema = z.object({
  kind: z.literal('patch'),
  hash: z.string(),
  parent: z.string(),
  /** Reverted when the patch is restored, unless the status is `approved`. */
  violationPaths: z.array(z.string()),
});

const storageSchema = z.discriminatedUnion('kind', [checkpointSchema, patchSchema]);

/** The uncommitted change on top of the branch's head. */
const pendingChangeSchema = z.discriminatedUnion('status', [
  z.object({ status: z.literal('none') }),
  z.object({ status: z.literal('in_progress'), storage: storageSchema }),
  // Only the gates and the commit remain. `storage` is null if the change is empty or not saved yet.
  z.object({ status: z.literal('proposed'), storage: storageSchema.nullable(), completion: completionSchema }),
  z.object({
    status: z.literal('awaiting_approval'),
    storage: patchSchema,
    violations: z.array(policyViolationSchema),
    completion: completionSchema,
  }),
  // A user approved the patch, or it has no violation and the backend rejected its push.
  z.object({
    status: z.literal('approved'),
    storage: patchSchema,
    violations: z.array(policyViolationSchema),
    completion: completionSchema.nullable(),
  }),
]);

/** The acceptance check's result for `tree`. */
const acceptanceSchema = z.object({
  tree: z.string(),
  /** Identifies the diff from the base, which a merge that touches only other files preserves. */
  diffId: z.string(),
  verdict: z.enum(['accepted', 'rejected', 'inconclusive']),
  reasons: z.array(z.string()),
  /** The first of the `unseenCount` changed files that were not in its input. */
  unseenPaths: z.array(z.string()),
  unseenCount: z.int(),
  /** Whether a rejection has gone back to the author since the last acceptance. */
  wasReturned: z.boolean(),
});

/** A user's approval of the held patch `hash`. `commit` is null until that patch is committed. */
const approvalSchema = z.object({
  hash: z.string(),
  login: z.string().optional(),
  violations: z.array(policyViolationSchema),
  commit: z.string().nullable(),
});

/** What the description needs from git, read when the head is checked. */
const headFactsSchema = z.object({
  newDependencies: z.array(z.object({ name: z.string(), path: z.string() })).default([]),
  changesDocs: z.boolean().default(false),
  changesChangelog: z.boolean().default(false),
  /** The pull request template of the base commit. */
  template: z.string().default(''),
});

const storedWorkSchema = z.object({
  version: z.literal(2),
  /** The commit that the work started from, or the last one merged in. */
  base: z.string(),
  route: z.enum(['trivial', 'solo', 'team']).nullable().default(null),
  understanding: understandingSchema.nullable().default(null),
  /** Whether a user was asked to confirm the plan. */
  planShown: z.boolean().default(false),
  stories: z.array(storySchema).default([]),
  iterations: z.array(iterationSchema).default([]),
  /** The iteration count at the last user response. The repair limits count from this index. */
  iterationBaseline: z.int().default(0),
  gateReport: gateReportSchema.nullable().default(null),
  acceptance: acceptanceSchema.nullable().default(null),
  /** True from a passing gate report until the acceptance check concludes or is skipped. */
  isAcceptanceDue: z.boolean().default(false),
  /** The model concluded that the request needs no change, for the reasons in `summary`. */
  needsNoChange: z.boolean().default(false),
  /** The model's description of the whole branch at `summaryCommit`. */
  summary: z.string().default(''),
  summaryCommit: z.string().nullable().default(null),
  /** Null if those of `understanding` apply. */
  assumptions: z.array(z.string()).nullable().default(null),
  /** Whether `understanding` was recorded after `summary`. */
  isPlanNew: z.boolean().default(false),
  headFacts: headFactsSchema.prefault({}),
  approvals: z.array(approvalSchema).default([]),
  /** The request's success criteria, each with the model's explanation of how it is met. */
  criteria: z.array(z.object({ criterion: z.string(), how: z.string() })).default([]),
  /** The pull request's title, if the repository enforces a commit convention. */
  title: z.string().nullable().default(null),
  /** The last conversation's progress, for the next conversation's prompt. */
  progressNote: z.string().default(''),
  /** The files that the model read most recently. Unlike `progressNote`, they outlast a commit. */
  readPaths: z.array(z.string()).optional(),
  /** The last gate failure and its repair instructions, for the next prompt. */
  repairPrompt: z.string().default(''),
  pendingChange: pendingChangeSchema.default({ status: 'none' }),
  /** Oldest first. */
  userAnswers: z.array(z.string()).default([]),
  /** The block message that each answer refers to, keyed by its index in `userAnswers`. */
  askedQuestions: z.record(z.string(), z.string()).default({}),
  /** Files whose edits could not be saved. An entry applies until its `path` changes after `commit`. */
  omittedFiles: z.array(z.object({ path: z.string(), reason: z.string(), commit: z.string() })).default([]),
  /** Managers' and workers' branches that are not deleted yet. */
  teamBranches: z.array(z.string()).default([]),
  /** The total size of the iteration logs. */
  logBytes: z.int().default(0),
  lastLogFile: z.string().default(''),
  usage: usageSchema.prefault({}),
});

export type Block = z.output<typeof blockSchema>;
export type Story = DeepReadonly<z.output<typeof storySchema>>;
export type Completion = DeepReadonly<z.output<typeof completionSchema>>;
export type StoryLocation = DeepReadonly<z.output<typeof locationSchema>>;
export type ChangeScope = NonNullable<Story['changeScope']>;
export type Acceptance = DeepReadonly<z.output<typeof acceptanceSchema>>;
export type HeadFacts = DeepReadonly<z.output<typeof headFactsSchema>>;
export type Assumption = z.output<typeof assumptionSchema>;
export type Understanding = z.output<typeof understandingSchema>;
export type StoredPatch = DeepReadonly<z.output<typeof patchSchema>>;
export type ChangeStorage = DeepReadonly<z.output<typeof storageSchema>>;
export type PendingChange = DeepReadonly<z.output<typeof pendingChangeSchema>>;

/** The engine's state between runs, stored as `task-state.json`. Only `reduceWorkState` produces a changed one. */
export type WorkState = DeepReadonly<z.output<typeof storedWorkSchema>>;

export const workStateSchema: z.ZodType<WorkState> = storedWorkSchema;

/** The first words of the block message that presents a plan. */
export const PLAN_HEADING = t`The plan for:`;

export function createWorkState(base: string): WorkState {
  return workStateSchema.parse({ version: 2, base });
}

export function getOpenStories(state: WorkState): Story[] {
  return state.stories.filter((story) => !story.done && !story.awaitsGates);
}

/** Whether a committed story still needs a passing gate report. */
export function hasUnverifiedStories(state: WorkState): boolean {
  return state.stories.some((story) => story.awaitsGates);
}

export function getTeamJobs(state: WorkState): Story[] {
  return getOpenStories(state).filter((story) => story.area !== undefined);
}

export function getCompletion({ pendingChange }: WorkState): Completion | null {
  return 'completion' in pendingChange ? pendingChange.completion : null;
}

export function getChangeStorage({ pendingChange }: WorkState): ChangeStorage | null {
  return 'storage' in pendingChange ? pendingChange.storage : null;
}

export function getCheckpointCommit(state: WorkState): string | null {
  const storage = getChangeStorage(state);
  return storage?.kind === 'checkpoint' ? storage.commit : null;
}

export function getNextIterationNumber(state: WorkState): number {
  return (state.iterations.at(-1)?.number ?? 0) + 1;
}

export function hasPassedGates({ gateReport }: WorkState, commit: string): boolean {
  return gateReport?.commit === commit && gateReport.passed;
}

/** Whether the plan was shown and has no response yet. */
export function isPlanPending(state: WorkState): boolean {
  return state.askedQuestions[state.userAnswers.length]?.startsWith(PLAN_HEADING) ?? false;
}

export function describeOmission({ path, reason }: { path: string; reason: string }): string {
  return t`The change to ${path} was not saved and is in no commit. ${reason}`;
}
