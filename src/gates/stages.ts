import { t } from '../domain/fixed-text.js';
import { restoreTree, snapshotTree } from '../git/worktree.js';
import { measureCoverage } from './coverage.js';
import { type ResolutionContext, resolveGateStatus } from './failures/resolve-status.js';
import type { Suite } from './inventory/suite-runs.js';
import type { Gate, GateKind } from './plan.js';
import {
  appendNote,
  createCheckRun,
  type GateOptions,
  type GateRun,
  hasFailed,
  isTestGate,
  overrideStatus,
  runGate,
} from './run.js';

/** The state of one gate evaluation in one worktree. */
export interface EvaluationContext extends ResolutionContext {
  /** The gates that apply to the change. */
  gates: Gate[];
  coverage: number | null;
  /** The test gates that ran and did not fail. */
  suites: Suite[];
}

/** Only these kinds run concurrently. Builds depend on each other, and test suites can share ports and files. */
const CONCURRENT_KINDS: GateKind[] = ['lint', 'typecheck'];

/** Runs the gates of `kinds`, and compares each failure with the base commit. */
export async function runStage(
  context: EvaluationContext,
  kinds: GateKind[],
  execute = (gate: Gate): Promise<GateRun> => runGate(context.options, context.git, gate),
): Promise<GateRun[]> {
  const runConcurrently = async (batch: Gate[]): Promise<GateRun[]> => {
    const pendingRuns = batch.map(execute);
    // All commands must have exited before the tree is restored.
    await Promise.allSettled(pendingRuns);
    const runs = await Promise.all(pendingRuns);
    if (runs.some(({ result }) => result.name === 'build' && result.passed))
      context.startTree = await snapshotTree(context.git);
    else if (runs.length > 0) await restoreTree(context.git, context.startTree);
    return runs;
  };
  const runAlone = async (gate: Gate): Promise<GateRun> => (await runConcurrently([gate]))[0] as GateRun;

  const gates = context.gates.filter(({ name }) => kinds.includes(name));
  const concurrentGates = gates.filter(({ name }) => CONCURRENT_KINDS.includes(name));
  const concurrentRuns = await runConcurrently(concurrentGates);
  const runs: GateRun[] = [];
  for (const kind of kinds) {
    const gatesOfKind = gates.filter(({ name }) => name === kind);
    if (gatesOfKind.length === 0 && kind !== 'check') runs.push(overrideStatus(createCheckRun(kind, []), 'skipped'));
    for (const gate of gatesOfKind) {
      const firstRun = concurrentRuns[concurrentGates.indexOf(gate)] ?? (await runAlone(gate));
      const { run, suite = { gate, run } } = await resolveGateStatus(context, gate, firstRun, () => runAlone(gate));
      if (isTestGate(gate) && run.result.command && !hasFailed(run)) context.suites.push(suite);
      runs.push(run);
    }
  }
  return runs;
}

export function getCoverageTarget({ request, config }: Pick<GateOptions, 'request' | 'config'>): number | null {
  return request.coverage_target ?? config.coverage_target ?? null;
}

/** Runs only if a coverage target or command is configured. Falls back to the test command's report. */
export async function runCoverageStage(context: EvaluationContext): Promise<GateRun[]> {
  const { options, baseWorktree } = context;
  const { request, config } = options;
  const target = getCoverageTarget(options);
  const isRequested = !!target || !!(request.commands.coverage ?? config.commands.coverage);
  const findGate = (kind: GateKind): Gate | undefined => context.gates.find(({ name }) => name === kind);
  const sourceGate = isRequested ? (findGate('coverage') ?? (target ? findGate('test') : undefined)) : undefined;
  const coverageGate: Gate | undefined = sourceGate && { ...sourceGate, id: 'coverage', name: 'coverage' };
  const coverageContext = { ...context, gates: coverageGate ? [coverageGate] : [] };
  const [run] = await runStage(coverageContext, ['coverage'], async (gate) => {
    const measurement = await measureCoverage(options, context.git, gate);
    context.coverage = measurement.coverage;
    return measurement.run;
  });
  if (!run || !target || hasFailed(run)) return run ? [run] : [];
  if (context.coverage === null || !coverageGate) {
    context.unverified.push(
      t`The coverage target of ${formatPercent(target)} was not checked: set \`commands.coverage\` to a command that writes a report.`,
    );
    return [overrideStatus(run, 'skipped')];
  }
  if (context.coverage >= target - 1e-9) return [run];

  const shortfall = t`Coverage is ${formatPercent(context.coverage)}, below the target of ${formatPercent(target)}`;
  // A target in the request is mandatory; the base commit may already be below the target in the settings.
  const baseCoverage = request.coverage_target
    ? null
    : (await baseWorktree.useWorktree((git) => measureCoverage(options, git, coverageGate))).coverage;
  if (baseCoverage === null || context.coverage < baseCoverage) {
    return [appendNote(overrideStatus(run, 'failed', [shortfall]), `${shortfall}.`)];
  }
  context.unverified.push(t`${shortfall}; the base commit has ${formatPercent(baseCoverage)}.`);
  return [overrideStatus(run, 'excused', [shortfall])];
}

/** Rounds down, so that a value below the target is never displayed as the target. */
function formatPercent(ratio: number): string {
  return `${Math.floor(ratio * 1000 + 1e-6) / 10}%`;
}
