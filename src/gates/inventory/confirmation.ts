import { t } from '../../domain/fixed-text.js';
import { readFilePatches } from '../../git/file-patches.js';
import { isDocument, isTestPath } from '../../source/file-types.js';
import { listIncompleteScripts } from './end-markers.js';
import { formatNames } from './evidence.js';
import type { SuiteRuns } from './findings.js';
import { getTestId, isFailingTest } from './inventory.js';
import { isInFile } from './matching.js';
import { listForgedResults } from './renamed-tests.js';
import { type ComparisonContext, runSuiteOnTree, type Suite } from './suite-runs.js';

/** Only selects the changes that get more runs. It decides nothing. */
const ADDED_EXIT = /^\+.*[eE]xit(?:Code)?\b(?! ?[(=]? ?[1-9])/m;

/** Whether the change adds a way to end the process with status 0 outside its tests. */
export async function addsExitToSource({ options, tree }: ComparisonContext): Promise<boolean> {
  const patches = await readFilePatches(options.git, options.base, tree);
  return patches.some(({ path, text }) => !isTestPath(path) && !isDocument(path) && ADDED_EXIT.test(text));
}

/** A flaky gate passed in the worktree of its failed run, which may have left ignored files there. */
export async function confirmFlakyPass(context: ComparisonContext, suite: Suite): Promise<string[]> {
  const { status, parsed_failures } = suite.run.result;
  if (status !== 'flaky') return [];
  const { result } = await runSuiteOnTree(context, suite, context.tree);
  const isRepeated = !result.passed && (result.parsed_failures[0] ?? '') === (parsed_failures[0] ?? '');
  return isRepeated
    ? [t`The ${suite.gate.id} gate failed twice in a clean checkout, and passed only when repeated in the same one.`]
    : [];
}

/** Confirms that an exit in the source has neither replaced the runner's report nor ended a plain script beside it. */
export async function confirmResults(
  context: ComparisonContext,
  suite: Suite,
  { base, head }: SuiteRuns,
): Promise<string[]> {
  const { options, tree } = context;
  const { id } = suite.gate;
  const runOnTree = (otherTree: string): ReturnType<typeof runSuiteOnTree> => runSuiteOnTree(context, suite, otherTree);
  const failingIds = new Set(base.cases.filter(isFailingTest).map(getTestId));
  const fixedCases = head.cases.filter((test) => failingIds.has(getTestId(test)));
  const forgedIds = await listForgedResults(
    options.git,
    tree,
    [...fixedCases, ...head.cases],
    async (renamedTree) => (await runOnTree(renamedTree)).inventory?.cases ?? [],
  );
  if (forgedIds.length > 0)
    return [
      t`The ${id} gate still reports these tests after they are renamed, so they do not run: ${formatNames(forgedIds)}.`,
    ];

  const isPlainScript = (path: string): boolean =>
    head.cases.length > 0 &&
    isTestPath(path) &&
    !path.endsWith('sh') &&
    !head.cases.some((test) => isInFile(test, path));
  const scripts = await listIncompleteScripts(
    options.git,
    tree,
    { ...suite.gate, runsAllTests: false, isIncluded: isPlainScript },
    async (markedTree) => (await runOnTree(markedTree)).output,
  );
  return scripts?.length
    ? [
        t`The results of the ${id} gate could not be read, and these scripts were not seen running to their end: ${formatNames(scripts)}.`,
      ]
    : [];
}
