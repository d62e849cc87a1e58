import { listFiles } from '../../git/blobs.js';
import { getTreeId } from '../../git/trees.js';
import { isCollectedByRunner } from '../../source/file-types.js';
import { subtractMultiset } from '../../text/multiset.js';
import type { PlannedGate } from '../discovery/discover.js';
import type { Gate } from '../plan.js';
import { type GateOptions, type GateRun, runGate } from '../run.js';
import type { BaseWorktree } from '../worktree/base-worktree.js';
import type { CleanWorktrees } from '../worktree/clean-worktrees.js';
import type { SuiteRun, SuiteRuns } from './findings.js';
import { countExecuted, getTestId } from './inventory.js';
import type { OverlayTrees } from './overlays.js';
import { completePartialRun, type Overlay, planPartialRun } from './partial-runs.js';

const MISSING_SYMBOL_ERROR =
  /Cannot find (?:module|package)|does not provide an export named|ModuleNotFoundError|cannot import name|: undefined: |error\[E0(?:425|432|433|599)\]|cannot find symbol|uninitialized constant/;
/** A test of a fixed endless loop never ends on the base source. */
const TIMEOUT_FACTOR = 10;
const MIN_TIMEOUT_MS = 180_000;

/** A test gate and its run on the change. */
export interface Suite {
  gate: Gate;
  run: GateRun;
}

/** What outlives the evaluation of one tree. */
export interface GateSession {
  options: GateOptions;
  worktrees: CleanWorktrees;
  baseWorktree: BaseWorktree;
  /** By gate and tree. */
  overlayRuns: Map<string, SuiteRun>;
  /** The gates that the model proposed, once they have been requested. */
  proposedGates?: PlannedGate[];
}

export interface ComparisonContext extends GateSession {
  /** The tree of the change. */
  tree: string;
  /** The builds that the tests depend on. */
  buildGates: Gate[];
  /** Whether the build of the change wrote files that git does not ignore. */
  isBuildOutputTracked: boolean;
}

/** Builds `tree` in a clean worktree and runs the gate of `suite` there, once. */
export async function runSuiteOnTree(context: ComparisonContext, { gate, run }: Suite, tree: string): Promise<GateRun> {
  const { options, worktrees, buildGates } = context;
  const timeoutMs = Math.min(
    options.config.timeout_minutes * 60_000,
    Math.max(MIN_TIMEOUT_MS, TIMEOUT_FACTOR * run.result.duration_ms),
  );
  return worktrees.use({ tree }, async ({ git }) => {
    for (const buildGate of buildGates) await runGate(options, git, { ...buildGate, isComparison: true });
    return runGate(options, git, { ...gate, isComparison: true, timeoutMs });
  });
}

/** Runs `suite` on the base commit and on both overlays, unless an equal tree has a result. */
export async function collectSuiteRuns(
  context: ComparisonContext,
  suite: Suite,
  overlays: OverlayTrees,
): Promise<SuiteRuns> {
  const { options, baseWorktree, overlayRuns, tree } = context;
  const baseTree = await getTreeId(options.git, options.base);
  const head = toSuiteRun(suite.run);
  const baseRun = tree === baseTree ? suite.run : await baseWorktree.runTests(suite.gate).finally(baseWorktree.release);
  const base = tree === baseTree ? head : toSuiteRun(baseRun);
  // A test can skip itself if the build output is missing.
  const needsBuild =
    !baseRun.isUnbuilt || context.isBuildOutputTracked || (base.counts?.skipped ?? 0) > (head.counts?.skipped ?? 0);
  const isIsolated = isolatesFiles(suite.run, overlays);
  const hasNoTests = [base, head].every((run) => run.passed && run.counts && countExecuted(run) === 0);
  const getRun = async (kind: Overlay['kind'], sameTests: SuiteRun, sameSource: SuiteRun): Promise<SuiteRun> => {
    if (overlays[kind] === tree) return head;
    if (overlays[kind] === baseTree) return base;
    if (hasNoTests) return sameSource;
    const overlay = { kind, tree: overlays[kind], testPaths: overlays.testPaths, sameTests, sameSource, isIsolated };
    const key = `${suite.gate.id} ${suite.gate.command} ${overlay.tree}`;
    const run = overlayRuns.get(key) ?? (await runOverlay(context, suite, overlay, needsBuild));
    overlayRuns.set(key, run);
    return run;
  };
  const skipsOldTests = retainsAllTests(base, head) && isIsolated && (await addsOnlyTestFiles(options, overlays));
  return {
    base,
    head,
    oldTests: skipsOldTests ? head : await getRun('oldTests', base, head),
    newTests: await getRun('newTests', head, base),
  };
}

/** Tries the part of the run that can have new results, and runs all of it if that is inconclusive. */
async function runOverlay(
  context: ComparisonContext,
  suite: Suite,
  overlay: Overlay,
  needsBuild: boolean,
): Promise<SuiteRun> {
  const reducedContext = needsBuild ? context : { ...context, buildGates: [] };
  const plan = await planPartialRun(context.options.git, suite.gate, overlay);
  if (plan) {
    const partialSuite = { ...suite, gate: { ...suite.gate, command: plan.command } };
    const partialRun = toSuiteRun(await runSuiteOnTree(reducedContext, partialSuite, plan.tree));
    const run = completePartialRun(plan, partialRun, overlay);
    if (run) return run;
  } else if (!needsBuild) {
    const run = toSuiteRun(await runSuiteOnTree(reducedContext, suite, overlay.tree));
    // The new source may need the build, although the base source does not.
    if (run.passed || overlay.kind === 'newTests') return run;
  }
  return toSuiteRun(await runSuiteOnTree(context, suite, overlay.tree));
}

function retainsAllTests(base: SuiteRun, head: SuiteRun): boolean {
  const listResults = ({ cases }: SuiteRun): string[] => cases.map((test) => `${test.status} ${getTestId(test)}`);
  const isListed = base.cases.length > 0 || countExecuted(base) === 0;
  return base.passed && isListed && subtractMultiset(listResults(base), listResults(head)).length === 0;
}

/** Other runners, and Mocha, load all files into one process, where a new file can patch the subject of an old test. */
function isolatesFiles({ output }: GateRun, { testPaths }: OverlayTrees): boolean {
  return testPaths.every((path) => /\.(?:[cm]?[jt]sx?|rs)$/.test(path)) && !/^ +\d+ passing\b/m.test(output);
}

async function addsOnlyTestFiles({ git, base }: GateOptions, { testPaths }: OverlayTrees): Promise<boolean> {
  const baseFiles = new Set(await listFiles(git, base));
  return testPaths.every((path) => isCollectedByRunner(path) && !baseFiles.has(path));
}

export function toSuiteRun({ inventory, result, failures, output }: GateRun): SuiteRun {
  const passed = result.exit_code === 0;
  return {
    cases: inventory?.cases ?? [],
    counts: inventory?.counts ?? null,
    passed,
    failureNames: failures.filter(({ kind }) => kind === 'test').map(({ name }) => name),
    lacksSymbol: !passed && MISSING_SYMBOL_ERROR.test(output),
  };
}
