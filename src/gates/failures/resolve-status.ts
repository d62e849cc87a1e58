import { t } from '../../domain/fixed-text.js';
import type { GitClient } from '../../git/client.js';
import { restoreTree } from '../../git/worktree.js';
import { subtractMultiset } from '../../text/multiset.js';
import { type ChainResult, parseChain, runAllSteps } from '../command-chains.js';
import { formatNames } from '../inventory/evidence.js';
import { countExecuted } from '../inventory/inventory.js';
import type { Suite } from '../inventory/suite-runs.js';
import type { Gate } from '../plan.js';
import {
  appendNote,
  createCheckRun,
  type GateOptions,
  type GateRun,
  hasFailed,
  isTestGate,
  overrideStatus,
  runGate,
} from '../run.js';
import type { BaseWorktree } from '../worktree/base-worktree.js';
import { attributeFailure, formatFailureList, hasSameFailures } from './baseline.js';
import { findEnvironmentError } from './environment-errors.js';
import { reportsNoTests, subtractFailures } from './parse.js';
import { mentionsFailure, mentionsGate } from './request-mentions.js';

/** Messages of runners that stop at their first failure. */
const EARLY_STOP = /stopping after \d+ failure|Interrupted: \d+ errors? during|^Bail out!|tests were not run due to/m;

export interface ResolutionContext {
  options: GateOptions;
  baseWorktree: BaseWorktree;
  git: GitClient;
  /** The tree that each gate starts from: the change, plus the build output once the build has passed. */
  startTree: string;
  unverified: string[];
  mentions: string[];
  /** The checks that a failure of the base commit kept from running. */
  hiddenChecks: string[];
}

/** `suite` is set if another command than the gate's own ran all of its tests. */
type Resolution = { run: GateRun; suite?: Suite };

/** Decides whether the result of `firstRun` is the change's, the base commit's or flaky. */
export async function resolveGateStatus(
  context: ResolutionContext,
  gate: Gate,
  firstRun: GateRun,
  rerunGate: () => Promise<GateRun>,
): Promise<Resolution> {
  const { options, baseWorktree, mentions } = context;
  if (!hasFailed(firstRun)) return { run: isEmptyTestRun(firstRun) ? overrideStatus(firstRun, 'skipped') : firstRun };
  if (!gate.isRequired && findEnvironmentError(firstRun)?.kind === 'tool')
    return { run: overrideStatus(createCheckRun(gate.name, []), 'skipped') };

  const base = await baseWorktree.run(gate);
  // A dependent that does not even build on the base commit is not maintained, or needs tools of its own.
  const isOptional = isTestGate(gate) ? gate.isDependentDefault && !base.inventory?.counts : !gate.isRequired;
  if (hasFailed(base) && isOptional && !mentionsGate(options.request, gate.name)) {
    mentions.push(
      t`The ${gate.id} gate (${gate.command}) was dropped: the repository does not require it, and it fails on the base commit.`,
    );
    return { run: overrideStatus(firstRun, 'skipped', []) };
  }
  // A failure that the base commit has too is not flaky.
  const secondRun = hasFailed(base) && hasSameFailures(firstRun, base) ? firstRun : await rerunGate();
  if (secondRun.result.passed) {
    mentions.push(t`The ${gate.id} gate is flaky: it failed once, then passed unchanged${formatExamples(firstRun)}.`);
    return {
      run: overrideStatus(
        secondRun,
        'flaky',
        firstRun.failures.map(({ name }) => name),
      ),
    };
  }
  // A failure that occurs in only one of the two runs is flaky.
  const isSecondBetter = secondRun.failures.length > 0 && secondRun.failures.length < firstRun.failures.length;
  const [betterRun, otherRun] = isSecondBetter ? [secondRun, firstRun] : [firstRun, secondRun];
  const run = attributeFailure(options.request, betterRun, otherRun, base);
  if (run.result.status === 'excused') return resolveExcusedGate(context, gate, run);
  return {
    run: gate.containsGates && hasFailed(run) && !hasFailed(base) ? await addLaterFailures(context, gate, run) : run,
  };
}

/** A command that contains other gates stops at the first one that fails. This also reports the rest. */
async function addLaterFailures(context: ResolutionContext, gate: Gate, run: GateRun): Promise<GateRun> {
  const { steps } = await parseChain(context.options, gate);
  if (!steps) return run;
  const { run: chainRun, failedSteps } = await runStepsOnChange(context, gate, steps);
  if (failedSteps.length < 2) return run;
  return { ...chainRun, result: { ...chainRun.result, command: gate.command, exit_code: run.result.exit_code } };
}

function runStepsOnChange(
  { options, git, startTree }: ResolutionContext,
  gate: Gate,
  steps: string[],
): Promise<ChainResult> {
  return runAllSteps(steps, (command) =>
    runGate(options, git, { ...gate, command }).finally(() => restoreTree(git, startTree)),
  );
}

function isEmptyTestRun({ inventory, output }: GateRun): boolean {
  return (
    inventory !== undefined && countExecuted(inventory) === 0 && (inventory.counts !== null || reportsNoTests(output))
  );
}

/** A pre-existing failure can stop a command before the step that the change broke, so both commits run all steps. */
async function resolveExcusedGate(context: ResolutionContext, gate: Gate, excusedRun: GateRun): Promise<Resolution> {
  const { steps, opaqueScripts } = await parseChain(context.options, gate);
  const chain = steps && (await compareAllSteps(context, gate, steps));
  if (chain?.failureNames.length) {
    const note = `The command stops early, at a failure that the base commit has too, so each step was run by itself. \
Yours to fix:\n${formatFailureList(chain.failureNames)}`;
    return {
      run: appendNote(overrideStatus({ ...chain.run, result: excusedRun.result }, 'failed', chain.failureNames), note),
    };
  }
  const { inventory, output } = chain?.run ?? excusedRun;
  const hiddenChecks = [
    ...(inventory?.cases ?? []).filter(({ status }) => status === 'error').map(({ file }) => t`the tests of ${file}`),
    ...(EARLY_STOP.test(output) ? [t`the tests after ${excusedRun.failures[0]?.name ?? t`the first failure`}`] : []),
    ...opaqueScripts.map((script) => t`any command after the failing one in ${script}`),
  ];
  context.unverified.push(
    t`The ${gate.id} gate fails in the same way on the base commit${formatExamples(excusedRun)}.`,
  );
  if (hiddenChecks.length > 0)
    context.unverified.push(t`That failure kept these from running: ${formatNames(hiddenChecks)}.`);
  context.hiddenChecks.push(...hiddenChecks);
  if (!chain) return { run: excusedRun };
  return { run: excusedRun, suite: { gate: { ...gate, command: chain.run.result.command ?? '' }, run: chain.run } };
}

async function compareAllSteps(
  context: ResolutionContext,
  gate: Gate,
  steps: string[],
): Promise<{ run: GateRun; failureNames: string[] }> {
  const { options, baseWorktree } = context;
  const base = await runAllSteps(steps, (command) => baseWorktree.run({ ...gate, command }));
  const runOnChange = async (): Promise<{ run: GateRun; failureNames: string[] }> => {
    const { run, failedSteps } = await runStepsOnChange(context, gate, steps);
    const failures = new Set([
      ...subtractFailures(run.failures, base.run.failures),
      ...run.failures.slice(0, 200).filter((failure) => mentionsFailure(options.request, failure)),
    ]);
    const stepNames = subtractMultiset(failedSteps, base.failedSteps).map((step) => t`the step ${step}`);
    return { run, failureNames: [...[...failures].map(({ name }) => name), ...stepNames] };
  };
  const firstAttempt = await runOnChange();
  // The second attempt rules out a flaky failure.
  return firstAttempt.failureNames.length === 0 ? firstAttempt : runOnChange();
}

function formatExamples({ result }: GateRun): string {
  const names = result.parsed_failures;
  return names.length > 0 ? t` (${names.slice(0, 3).join('; ')}${names.length > 3 ? t`; and more` : ''})` : '';
}
