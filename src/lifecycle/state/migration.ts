import * as z from 'zod';
import { type GateResult, gateReportSchema, iterationSchema, policyViolationSchema } from '../../domain/gate-report.js';
import { isMapping } from '../../domain/json.js';
import { NO_SPEND, spendSchema, usageSchema } from '../../domain/usage.js';
import {
  type Block,
  blockSchema,
  type ChangeStorage,
  type PendingChange,
  PLAN_HEADING,
  type Story,
  type WorkState,
} from '../../domain/work-state.js';
import type { FinishedTask, RepositoryState, TaskState } from './schema.js';

// The one-way migration from format 1 to format 2. It runs in memory on each read; the next save writes format 2.
// The schemas list only the keys that change. All other keys pass through, and the format 2 schemas validate them.

/** The last item of a truncated `parsed_failures`, which is the only record of the total in format 1. */
const TRUNCATION_SUFFIX = /^and (\d+) more$/;

const format1WorkSchema = z.looseObject({
  stories: z.array(z.looseObject({ ticked: z.boolean().optional() })).default([]),
  summary: z.string().default(''),
  iterations: z.array(iterationSchema).default([]),
  countFrom: z.int().default(0),
  evidence: gateReportSchema.nullable().default(null),
  note: z.string().default(''),
  repair: z.string().default(''),
  guidance: z.array(z.string()).default([]),
  asked: z.record(z.string(), z.string()).default({}),
  lastLog: z.string().default(''),
  checkpoint: z.string().nullable().default(null),
  claim: z
    .looseObject({ stories: z.array(z.string()), summary: z.string() })
    .nullable()
    .default(null),
  patch: z
    .object({ hash: z.string(), parent: z.string(), refused: z.array(z.string()) })
    .nullable()
    .default(null),
  held: z
    .object({ hash: z.string(), redLines: z.array(policyViolationSchema), approved: z.boolean() })
    .nullable()
    .default(null),
});

const format1TaskSchema = z.looseObject({
  labelledAt: z.string().nullable(),
  agents: z.array(z.string()),
  work: format1WorkSchema,
  block: blockSchema.loose().nullable().default(null),
  kept: z.array(z.string()).default([]),
  running: z.string().nullable().default(null),
  runs: z.int().default(0),
  budgetFrom: spendSchema.default(NO_SPEND),
  syncAsked: z.boolean().default(false),
  submitted: z
    .object({
      head: z.string(),
      at: z.string(),
      askedAt: z.string(),
      asked: z.int(),
      refusals: z.record(z.string(), z.string()).default({}),
    })
    .nullable()
    .default(null),
  handedOff: z.string().nullable().default(null),
  mergeAsked: z.string().nullable().default(null),
  handled: z.record(z.string(), z.string()).default({}),
  promises: z.array(z.unknown()).default([]),
  caveats: z.array(z.string()).default([]),
  posts: z.array(z.unknown()).default([]),
});

const format1StateSchema = z.looseObject({
  active: format1TaskSchema.nullable(),
  finished: z.array(z.looseObject({ labelledAt: z.string().nullable() })),
  today: spendSchema.extend({ date: z.string() }),
});

const format1LocalRunSchema = z.looseObject({ budgetFrom: usageSchema.prefault({}) });

type Format1Work = z.output<typeof format1WorkSchema>;

/** Unvalidated format 2 data. Its keys are type-checked, so renaming one in `Target` breaks the build here. */
type Migrated<Target> = Partial<Record<keyof Target, unknown>>;

function isFormat1(stored: unknown): boolean {
  return isMapping(stored) && stored.version === 1;
}

/** Migrates `state.json`. Returns `stored` unchanged unless it has format 1, and throws a `ZodError` if it is invalid. */
export function migrateRepositoryState(stored: unknown): unknown {
  if (!isFormat1(stored)) return stored;
  const { active, finished, today, ...unchanged } = format1StateSchema.parse(stored);
  return {
    ...unchanged,
    version: 2,
    active: active && convertTask(active),
    finished: finished.map(({ labelledAt, ...task }): Migrated<FinishedTask> => ({ ...task, labeledAt: labelledAt })),
    dailySpend: today,
  } satisfies Migrated<RepositoryState>;
}

/** Like `migrateRepositoryState`, for `task-state.json`. `block` is the task's current block. */
export function migrateWorkState(stored: unknown, block: Block | null): unknown {
  return isFormat1(stored) ? convertWork(format1WorkSchema.parse(stored), block) : stored;
}

/** Like `migrateRepositoryState`, for a local run's `run.json`. */
export function migrateLocalRun(stored: unknown): unknown {
  if (!isFormat1(stored)) return stored;
  const { budgetFrom, ...unchanged } = format1LocalRunSchema.parse(stored);
  return { ...unchanged, version: 2, budgetBaseline: budgetFrom };
}

/** The format 2 schema strips the old keys that the spread copies. */
function convertTask(task: z.output<typeof format1TaskSchema>): Migrated<TaskState> {
  const { submitted } = task;
  return {
    ...task,
    labeledAt: task.labelledAt,
    agentLogins: task.agents,
    work: convertWork(task.work, task.block),
    checkpointCommits: task.kept,
    runningStep: task.running,
    runCount: task.runs,
    budgetBaseline: task.budgetFrom,
    syncRequested: task.syncAsked,
    submitted:
      submitted &&
      ({
        head: submitted.head,
        at: submitted.at,
        requestedAt: submitted.askedAt,
        requestCount: submitted.asked,
        requestErrors: submitted.refusals,
      } satisfies TaskState['submitted']),
    handoffHead: task.handedOff,
    mergeRequestedHead: task.mergeAsked,
    feedbackActions: task.handled,
    pendingReplies: task.promises,
    handoffWarnings: task.caveats,
    outbox: task.posts,
  };
}

function convertWork(work: Format1Work, block: Block | null): Migrated<WorkState> {
  const pendingChange = convertPendingChange(work);
  return {
    ...work,
    version: 2,
    stories: convertStories(work),
    iterations: work.iterations.map((iteration) => ({ ...iteration, gates: iteration.gates.map(convertGateResult) })),
    iterationBaseline: work.countFrom,
    gateReport: work.evidence && { ...work.evidence, gates: work.evidence.gates.map(convertGateResult) },
    progressNote: work.note,
    repairPrompt: work.repair,
    // Format 1 extends `summary` with each iteration.
    summaryCommit: (work.summary && work.iterations.findLast(({ commit }) => commit)?.commit) || null,
    pendingChange,
    approvals: listApprovals(pendingChange),
    userAnswers: work.guidance,
    askedQuestions: convertQuestions(work, block),
    lastLogFile: work.lastLog,
  };
}

/**
 * Format 1 has no reply for each story: all stories of a commit have its summary as `result`. As in `recordCommit`, that
 * summary reports a fix only if the commit has exactly one feedback story.
 */
function convertStories({ stories }: Format1Work): Migrated<Story>[] {
  const changedFeedback = stories.filter(({ source, changed }) => changed && source !== 'plan' && source !== 'request');
  const fixedStories = changedFeedback.filter((story) =>
    changedFeedback.every((other) => other === story || other.result !== story.result),
  );
  return stories.map((story) => {
    const { ticked, ...unchanged } = story;
    return {
      ...unchanged,
      ...(ticked !== undefined && { reportedDone: ticked }),
      ...(fixedStories.includes(story) && { reportedFixed: true }),
    };
  });
}

/** Format 1 stores an approval until its patch is committed, and never stores the approver's login. */
function listApprovals(change: PendingChange): WorkState['approvals'] {
  if (change.status !== 'approved' || change.violations.length === 0) return [];
  return [{ hash: change.storage.hash, violations: change.violations, commit: null }];
}

function convertGateResult(result: GateResult): GateResult {
  const names = result.parsed_failures;
  const omittedCount = TRUNCATION_SUFFIX.exec(names.at(-1) ?? '')?.[1];
  return omittedCount ? { ...result, failure_count: names.length - 1 + Number(omittedCount) } : result;
}

/** Format 1 retains an approved plan as the open question until the build returns. In format 2 that means unapproved. */
function convertQuestions({ asked, guidance }: Format1Work, block: Block | null): WorkState['askedQuestions'] {
  const { [guidance.length]: openQuestion, ...answered } = asked;
  return openQuestion?.startsWith(PLAN_HEADING) && block?.kind !== 'confirmation' ? answered : asked;
}

function convertPendingChange({ checkpoint, patch, held, claim }: Format1Work): PendingChange {
  // If both are set, format 1 restores `patch`.
  if (!patch) return toUnapprovedChange(checkpoint ? { kind: 'checkpoint', commit: checkpoint } : null, claim);
  const storage = { kind: 'patch', hash: patch.hash, parent: patch.parent, violationPaths: patch.refused } as const;
  if (!held) return toUnapprovedChange(storage, claim);
  // An approval applies to one hash only. Any other patch is restored in full and validated again.
  if (held.hash !== patch.hash) return toUnapprovedChange({ ...storage, violationPaths: [] }, claim);
  const violations = held.redLines;
  if (held.approved) return { status: 'approved', storage, violations, completion: claim };
  // An empty completion commits the patch on approval and closes no story.
  return { status: 'awaiting_approval', storage, violations, completion: claim ?? { stories: [], summary: '' } };
}

function toUnapprovedChange(storage: ChangeStorage | null, completion: Format1Work['claim']): PendingChange {
  if (completion) return { status: 'proposed', storage, completion };
  return storage ? { status: 'in_progress', storage } : { status: 'none' };
}
