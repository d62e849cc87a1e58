import { getCriterionStatus } from '../domain/criteria.js';
import { getEvidence, isHeadChecked } from '../domain/evidence.js';
import type { GateResult, PolicyViolation } from '../domain/gate-report.js';
import type { TaskRequest } from '../domain/request.js';
import type { TestEvidence, TestList } from '../domain/test-evidence.js';
import type { Spend, Usage } from '../domain/usage.js';
import type { Block, WorkState } from '../domain/work-state.js';
import type { Discovery } from '../gates/discovery/discover.js';
import type { RunSummary } from '../lifecycle/publish/run-summary.js';
import type { FinishedTask } from '../lifecycle/state/schema.js';
import type { SetupCheck } from '../setup/check-result.js';
import type { InitResult } from '../setup/init.js';
import type { WrittenFile } from '../setup/write-files.js';
import type { Session } from './sessions/session.js';

// The `--json` values. Scripts depend on their keys, so each key is a literal here and no internal object is spread.

type JsonObject = Record<string, unknown>;

interface LocalRunResult {
  status: 'passed' | 'blocked' | 'failed' | 'no_change';
  branch: string;
  block: Block | null;
  /** The diff that awaits approval. */
  heldDiff: string | null;
  error: string | null;
  work: WorkState;
  directory: string;
  reportPath: string;
}

/** A median or a rate is null if no task contributes a value to it. */
export interface ReportMetrics {
  taskCount: number;
  mergedCount: number;
  /** The tasks that needed a change. */
  mergeableCount: number;
  mergeRate: number | null;
  medianMinutesToPull: number | null;
  medianMinutesToMerge: number | null;
  /** Unlike `spend`, excludes the open tasks. */
  finishedSpend: Spend;
  models: { model: string | null; spend: Spend }[];
  medianRounds: number | null;
  medianIterations: number | null;
  spend: Spend;
  usdPerMerge: number | null;
  diagnoses: { category: string; count: number }[];
}

function toSpendJson(spend: Spend): JsonObject {
  return { usd: spend.usd, unpricedTokens: spend.unpricedTokens };
}

function toUsageJson(usage: Usage): JsonObject {
  return {
    calls: usage.calls,
    inputTokens: usage.inputTokens,
    cacheReadTokens: usage.cacheReadTokens,
    cacheWriteTokens: usage.cacheWriteTokens,
    outputTokens: usage.outputTokens,
    usd: usage.usd,
    unpricedTokens: usage.unpricedTokens,
    latencyMs: usage.latencyMs,
    invalidJson: usage.invalidJson,
    parseFallbacks: usage.parseFallbacks,
    validationRejections: usage.validationRejections,
  };
}

function toGateResultJson(result: GateResult): JsonObject {
  return {
    name: result.name,
    status: result.status,
    command: result.command,
    exit_code: result.exit_code,
    passed: result.passed,
    duration_ms: result.duration_ms,
    parsed_failures: result.parsed_failures,
  };
}

function toTestsJson(tests: TestEvidence): JsonObject {
  const { counts } = tests;
  const toListJson = ({ names, count }: TestList): JsonObject => ({ names, count });
  return {
    counts: counts && { passed: counts.passed, failed: counts.failed, skipped: counts.skipped },
    added: toListJson(tests.added),
    edited: toListJson(tests.edited),
    changedExpectations: toListJson(tests.changedExpectations),
    removed: toListJson(tests.removed),
    failBeforePassAfter: toListJson(tests.failBeforePassAfter),
    neverRan: toListJson(tests.neverRan),
  };
}

function toEvidenceJson(work: WorkState): JsonObject | null {
  const report = getEvidence(work);
  if (!report) return null;
  const isChecked = isHeadChecked(work, report.commit);
  const acceptance = isChecked ? work.acceptance : null;
  return {
    commit: report.commit,
    passed: report.passed,
    unverified: report.unverified,
    gates: report.gates.map(toGateResultJson),
    score: report.score,
    coverage: report.coverage,
    regression: report.regression && { proven: report.regression.proven, detail: report.regression.detail },
    mentions: report.mentions,
    tests: report.tests ? toTestsJson(report.tests) : null,
    criteria: work.criteria.map(({ criterion, how }) => ({ criterion, how, status: getCriterionStatus(how) })),
    acceptance: acceptance && { verdict: acceptance.verdict, reasons: acceptance.reasons },
    newDependencies: (isChecked ? work.headFacts.newDependencies : []).map(({ name, path }) => ({ name, path })),
    approvals: work.approvals.flatMap(({ commit, violations }) =>
      commit ? { commit, redLines: violations.map(({ kind, path, reason }) => ({ kind, path, reason })) } : [],
    ),
  };
}

export function toRunJson({
  status,
  branch,
  block,
  heldDiff,
  error,
  work,
  directory,
  reportPath,
}: LocalRunResult): JsonObject {
  return {
    status,
    branch,
    block: block && { kind: block.kind, message: block.message, fix: block.fix, diff: heldDiff },
    error,
    summary: work.summary,
    evidence: toEvidenceJson(work),
    iterations: work.iterations.length,
    usage: toUsageJson(work.usage),
    folder: directory,
    report: reportPath,
  };
}

export function toSessionJson(session: Session): JsonObject {
  const { spend, promptData: prompt } = session;
  return {
    id: session.id,
    title: session.title,
    url: session.url,
    pullUrl: session.pullUrl,
    agent: session.agent,
    outcome: session.outcome,
    spend: spend && toSpendJson(spend),
    promptData: prompt && { kind: prompt.kind, question: prompt.question, fix: prompt.fix, options: prompt.options },
    description: session.description,
    isRunning: session.isRunning,
    isPromptWaiting: session.isPromptWaiting,
    thinking: session.thinking,
    sessionStatus: session.sessionStatus,
    sessionStatusReason: session.sessionStatusReason,
  };
}

function toFinishedTaskJson(task: FinishedTask): JsonObject {
  return {
    issue: task.issue,
    generation: task.generation,
    title: task.title,
    outcome: task.outcome,
    pullUrl: task.pullUrl,
    labelledAt: task.labeledAt,
    startedAt: task.startedAt,
    readyAt: task.readyAt,
    finishedAt: task.finishedAt,
    rounds: task.rounds,
    iterations: task.iterations,
    spend: toSpendJson(task.spend),
    diagnoses: task.diagnoses,
  };
}

export function toReportJson(metrics: ReportMetrics, tasks: FinishedTask[], queue: Session[]): JsonObject {
  return {
    tasks: metrics.taskCount,
    merged: metrics.mergedCount,
    mergeRate: metrics.mergeRate,
    medianMinutesToPull: metrics.medianMinutesToPull,
    medianMinutesToMerge: metrics.medianMinutesToMerge,
    models: metrics.models.map(({ model, spend }) => ({ model, spend: toSpendJson(spend) })),
    queue: queue.map(toSessionJson),
    medianRounds: metrics.medianRounds,
    medianIterations: metrics.medianIterations,
    spend: toSpendJson(metrics.spend),
    usdPerMerge: metrics.usdPerMerge,
    diagnoses: metrics.diagnoses.map(({ category, count }) => ({ category, count })),
    finished: tasks.map(toFinishedTaskJson),
  };
}

export function toStepJson({ state, step, issue, pr }: RunSummary['outputs']): JsonObject {
  return { state, step, issue, pr };
}

export function toGateCommandsJson(commands: Discovery['commands']): JsonObject {
  return Object.fromEntries(
    Object.entries(commands).map(([gate, entry]) => [gate, entry && { command: entry.command, source: entry.source }]),
  );
}

export function toGatePlanJson({ installs, gates, deferredGates, programs, omittedChecks }: Discovery): JsonObject {
  return {
    gates: [...installs, ...gates, ...deferredGates].map(
      ({ id, name, command, directory, env, project, source, isRequired }) => ({
        id,
        kind: name,
        command,
        directory,
        env,
        project,
        source,
        required: isRequired,
      }),
    ),
    programs: programs.map(({ name, version, source, isOptional }) => ({
      name,
      version,
      source,
      optional: isOptional,
    })),
    omitted: omittedChecks.map(({ command, source, reason }) => ({ command, source, reason })),
  };
}

export function toInitJson(result: InitResult): JsonObject {
  return {
    toolchains: result.toolchains.map(({ language, versionFile, version, packageManager }) => ({
      language,
      versionFile,
      version,
      packageManager,
    })),
    gates: toGateCommandsJson(result.gates),
    reviewers: result.reviewers,
    files: result.files.map(({ path, action }) => ({ path, action })),
    labels: { names: result.labels.names, created: result.labels.created },
    steps: result.steps,
  };
}

export function toDoctorJson(isHealthy: boolean, checks: SetupCheck[]): JsonObject {
  return { ok: isHealthy, checks: checks.map(({ name, status, detail, fix }) => ({ name, status, detail, fix })) };
}

/** `texts[index]` is the content of `files[index]`. */
export function toGuidesJson(files: WrittenFile[], texts: string[], usage: Usage): JsonObject {
  return {
    guides: files.map(({ path, action }, index) => ({ path, action, text: texts[index] })),
    usage: toUsageJson(usage),
  };
}

/** The keys within `commands`, `weights`, `loop_config` and `skill` are those that a request itself uses. */
export function toRequestJson(request: TaskRequest): JsonObject {
  return {
    title: request.title,
    goal: request.goal,
    success_criteria: request.success_criteria,
    constraints: request.constraints,
    forbidden_changes: request.forbidden_changes,
    allowed_changes: request.allowed_changes,
    task_type: request.task_type,
    bug_repro: request.bug_repro,
    project_root: request.project_root,
    language: request.language,
    commands: request.commands,
    coverage_target: request.coverage_target,
    weights: request.weights,
    stories: request.stories.map(({ id, title, detail }) => ({ id, title, detail })),
    unparsed_sections: request.unparsed_sections,
    loop_config: request.loop_config,
    skill: request.skill,
  };
}

export function toPolicyJson(violations: PolicyViolation[], mentions: string[]): JsonObject {
  return { redLines: violations.map(({ kind, path, reason }) => ({ kind, path, reason })), mentions };
}
