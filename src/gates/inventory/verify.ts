import { t } from '../../domain/fixed-text.js';
import { formatFailureList } from '../failures/baseline.js';
import { appendNote, type GateRun, markTestsFailed } from '../run.js';
import { accountForSuite } from './accounting.js';
import { addsExitToSource, confirmFlakyPass, confirmResults } from './confirmation.js';
import { listIncompleteScripts } from './end-markers.js';
import { formatNames, summarizeSuites, type TestVerdict } from './evidence.js';
import type { ChangeFacts, SuiteRuns, TestChanges, TestFindings } from './findings.js';
import { countExecuted } from './inventory.js';
import { buildOverlayTrees, type OverlayTrees } from './overlays.js';
import { type ComparisonContext, collectSuiteRuns, runSuiteOnTree, type Suite, toSuiteRun } from './suite-runs.js';

const ADDED_EXIT = /^\+.*(?:[eE]xit\b(?! ?\(?[1-9])|\bhalt\(0)/m;

/** Compares the test results of the change with those of the base commit and of the two overlays. */
export async function verifyTests(
  context: ComparisonContext,
  { suites, changes, hiddenChecks }: { suites: Suite[]; changes: TestChanges; hiddenChecks: string[] },
): Promise<TestVerdict & { failedRuns: Map<string, GateRun> }> {
  const { git, base, request } = context.options;
  const overlays = await buildOverlayTrees(git, base, context.tree);
  const facts = { ...changes, ...overlays, isRefactor: request.task_type === 'refactor' };
  const results: { runs: SuiteRuns; findings: TestFindings }[] = [];
  const failedRuns = new Map<string, GateRun>();
  const unverified: string[] = [];
  const mentions: string[] = [];
  for (const suite of suites) {
    const { id } = suite.gate;
    const runs = await collectSuiteRuns(context, suite, overlays);
    const findings = await accountWithRetry(context, suite, runs, facts);
    const failedRun = toFailedRun(suite.run, findings);
    if (failedRun) failedRuns.set(id, failedRun);
    else if (!runs.head.counts && suite.run.result.passed) {
      const runsAllTests = !suites.some(
        ({ gate, run }) => gate.project === suite.gate.project && run.inventory?.counts?.passed,
      );
      const gap = await describeMissingEvidence(context, suite, findings, runsAllTests);
      if (gap) findings.failBeforePassAfter = [];
      if (gap) unverified.push(gap);
      else mentions.push(t`The results of the ${id} gate could not be read, so its tests were not counted.`);
    } else if (runs.head.counts && overlays.changesSource && (await addsExitToSource(context))) {
      const gaps = await confirmResults(context, suite, runs);
      if (gaps.length > 0) findings.failBeforePassAfter = [];
      unverified.push(...gaps);
    }
    if (!failedRun) unverified.push(...(await confirmFlakyPass(context, suite)));
    results.push({ runs, findings });
  }
  const verdict = summarizeSuites(results, facts, request.task_type, hiddenChecks);
  return {
    ...verdict,
    unverified: [...verdict.unverified, ...unverified],
    mentions: [...verdict.mentions, ...mentions],
    failedRuns,
  };
}

/** Repeats the old tests before blaming an edit that weakens nothing by itself, since their failure may be flaky. */
async function accountWithRetry(
  context: ComparisonContext,
  suite: Suite,
  runs: SuiteRuns,
  facts: ChangeFacts & OverlayTrees,
): Promise<TestFindings> {
  const findings = accountForSuite(runs, facts);
  if (findings.weakened.length === 0 || findings.weakened.some(({ kind }) => kind !== 'changed')) return findings;
  const oldTests = toSuiteRun(await runSuiteOnTree(context, suite, facts.oldTests));
  const repeated = accountForSuite({ ...runs, oldTests }, facts);
  return repeated.weakened.length === 0 && countExecuted(oldTests) >= countExecuted(runs.oldTests)
    ? repeated
    : findings;
}

/** The failures that the exit code of `run` does not show. */
function toFailedRun(run: GateRun, { stopped, isCutShort, unreportedFailures }: TestFindings): GateRun | null {
  const names = [...(isCutShort ? stopped : []), ...unreportedFailures];
  if (names.length === 0) return null;
  const heading = isCutShort
    ? 'These tests run on the base commit, but not after the change. Look for code that ends the process or skips them'
    : 'These tests fail or exit early after the change, whatever the exit code says';
  return appendNote(markTestsFailed(run, names), `${heading}:\n${formatFailureList(names)}`);
}

/**
 * For a passing command without readable results. Null if there is positive evidence that its tests ran.
 * `runsAllTests` is false if another gate of the project has results, as beside a check of type declarations.
 */
async function describeMissingEvidence(
  context: ComparisonContext,
  suite: Suite,
  { failBeforePassAfter }: TestFindings,
  runsAllTests: boolean,
): Promise<string | null> {
  const { options, tree } = context;
  const { id } = suite.gate;
  const readOutput = async (markedTree: string): Promise<string> =>
    (await runSuiteOnTree(context, suite, markedTree)).output;
  const scripts = await listIncompleteScripts(options.git, tree, { ...suite.gate, runsAllTests }, readOutput);
  if (scripts?.length)
    return t`The results of the ${id} gate could not be read, and these scripts were not seen running to their end: ${formatNames(scripts)}.`;
  if (!scripts && !runsAllTests) return null;
  // A script also reaches its end if a program that it starts exits early.
  const addsExit = ADDED_EXIT.test(await options.git.run(['diff-tree', '-p', options.base, tree, '--', ':!*.md']));
  const isProven = (scripts !== null || failBeforePassAfter.length > 0) && !addsExit;
  return isProven
    ? null
    : t`The results of the ${id} gate could not be read, and nothing else shows that a test ran. Make its command print TAP or write JUnit XML.`;
}
