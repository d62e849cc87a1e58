import type { EditedTest } from '../domain/edited-test.js';
import { t } from '../domain/fixed-text.js';
import type { GateReport } from '../domain/gate-report.js';
import { selectWorkingGates } from './discovery/proposals.js';
import type { TestChanges } from './inventory/findings.js';
import type { GateSession } from './inventory/suite-runs.js';
import { verifyTests } from './inventory/verify.js';
import { type GateRun, hasFailed } from './run.js';
import { measureQuality, toScore } from './score.js';
import { type EvaluationContext, getCoverageTarget, runCoverageStage, runStage } from './stages.js';

/** The gate report for a tree. It is valid for every commit with that tree. */
export interface Evaluation extends Omit<GateReport, 'commit'> {
  tree: string;
  runs: GateRun[];
  /** The edits to tests that bypass a failure. Empty if a gate failed. */
  weakenedTests: EditedTest[];
}

/** Runs the gates on a clean checkout of `tree`, and reports the results and what remains unverified. */
export async function evaluateTree(
  session: GateSession,
  { tree, parent, changes }: { tree: string; parent: string; changes: TestChanges },
): Promise<Evaluation> {
  const { options, worktrees, baseWorktree } = session;
  const { gates, expectsTests, ...selection } = await selectWorkingGates(session, tree);
  const buildGates = gates.filter(({ name }) => name === 'build');
  // Two test runs at a time can compete for ports and services.
  await baseWorktree.release();
  baseWorktree.selectBuilds(buildGates);
  const { context, runs } = await worktrees
    .use({ tree, parent }, async ({ git, installRun, mentions, missingSubmodules }) => {
      const notes = { unverified: missingSubmodules.map(describeMissingSubmodule), mentions: [...mentions] };
      const state = { startTree: tree, coverage: null, suites: [], hiddenChecks: [] };
      const context: EvaluationContext = { options, baseWorktree, git, gates, ...notes, ...state };
      return { context, runs: await runAllStages(context, tree, installRun) };
    })
    .finally(baseWorktree.release);
  const { coverage, unverified, mentions } = context;
  const createFailure = (allRuns: GateRun[]): Evaluation => ({
    tree,
    passed: false,
    runs: allRuns,
    gates: allRuns.map(({ result }) => result),
    score: 0,
    coverage,
    regression: null,
    unverified,
    mentions,
    weakenedTests: [],
  });
  if (runs.some(hasFailed)) return createFailure(runs);

  const comparison = { ...session, tree, buildGates, isBuildOutputTracked: context.startTree !== tree };
  const { failedRuns, ...verdict } = await verifyTests(comparison, { ...context, changes });
  for (const { result } of failedRuns.values()) options.emit({ type: 'gate', result });
  if (failedRuns.size > 0)
    return createFailure(runs.map((run) => failedRuns.get(run.result.id ?? run.result.name) ?? run));

  const gaps = [...(expectsTests ? describeMissingTests(runs) : []), ...selection.unverified];
  const allUnverified = [...gaps, ...unverified, ...verdict.unverified];
  const lint = runs.find(({ result }) => result.name === 'lint');
  const quality = await measureQuality(options, tree, { coverage, target: getCoverageTarget(options), lint });
  return {
    ...verdict,
    tree,
    passed: true,
    runs,
    gates: runs.map(({ result }) => result),
    score: toScore(quality, allUnverified.length === 0),
    coverage,
    tests: context.suites.length > 0 ? verdict.tests : undefined,
    unverified: allUnverified,
    mentions: [...mentions, ...verdict.mentions, ...selection.mentions],
  };
}

/** Skips only the stages that depend on a failed one, so that one round reports every independent failure. */
async function runAllStages(context: EvaluationContext, tree: string, installRun: GateRun | null): Promise<GateRun[]> {
  const { options, gates } = context;
  const runs = installRun ? [installRun] : [];
  const recordStage = async (pendingRuns: Promise<GateRun[]>): Promise<boolean> => {
    const stageRuns = await pendingRuns;
    runs.push(...stageRuns);
    for (const { result } of stageRuns) options.emit({ type: 'gate', result });
    return !stageRuns.some(hasFailed);
  };
  if (runs.some(hasFailed)) return runs;
  if (gates.some(({ name }) => name === 'build') && !(await recordStage(runStage(context, ['build'])))) return runs;
  await recordStage(runStage(context, ['lint', 'typecheck', 'check']));
  if (!(await recordStage(runStage(context, ['test'])))) return runs;
  await recordStage(runCoverageStage(context));
  await recordStage(runStage(context, ['e2e']));
  // A skill's evaluation calls the model, so it waits until all else passes.
  if (!options.request.task_type.startsWith('skill_') || runs.some(hasFailed)) return runs;
  const { runSkillGates } = await import('./skills/skill-gates.js');
  await recordStage(runSkillGates(options, context.git, tree, context));
  return runs;
}

function describeMissingSubmodule(path: string): string {
  return t`${path}: This submodule has not been fetched, so the gates ran without it.`;
}

function describeMissingTests(runs: GateRun[]): string[] {
  const results = runs.map((run) => run.result).filter(({ name }) => name !== 'install');
  const executedGates = results.filter(({ status }) => status !== 'skipped').map(({ name }) => name);
  if (executedGates.includes('test') || executedGates.includes('e2e') || executedGates.includes('skill_syntax'))
    return [];
  const command = results.find(({ name }) => name === 'test')?.command;
  if (command) return [t`The test command (${command}) ran no tests.`];
  return [
    executedGates.length === 0 ? t`Every gate was skipped: no command was found.` : t`No test command was found.`,
  ];
}
