import type { EditedTest } from '../../domain/edited-test.js';
import { t } from '../../domain/fixed-text.js';
import { isCollectedByRunner } from '../../source/file-types.js';
import { accountForCases, isDocumentationTest } from './case-accounting.js';
import { accountForCounts } from './count-accounting.js';
import type { ChangeFacts, SuiteRun, SuiteRuns, TestFindings } from './findings.js';
import { countExecuted, countUnlisted, getTestId, isExecutedTest, type TestCase } from './inventory.js';
import { createDeclarationMatcher, isInFile, pairCases, SAME_ID, SAME_TEST } from './matching.js';

/** Whether every test of both commits has an id. */
function isFullyListed({ base, head }: SuiteRuns): boolean {
  const isListed = (run: SuiteRun): boolean => (run.cases.length > 0 ? countUnlisted(run) : countExecuted(run)) === 0;
  return base.cases.length + head.cases.length > 0 && isListed(base) && isListed(head);
}

export function accountForSuite(runs: SuiteRuns, facts: ChangeFacts): TestFindings {
  if (isFullyListed(runs)) return accountForCases(runs, facts);
  const findings = accountForCounts(runs, facts);
  if (runs.base.cases.length === 0) return findings;
  // Any code can print a total, so a total cannot stand in for a test that has an id on the base commit.
  const { stopped, isCutShort } = accountForCases(runs, facts);
  return stopped.length > 0 ? { ...findings, stopped, isCutShort, failBeforePassAfter: [] } : findings;
}

/** The edits to tests whose base version none of `suites` executes. Only the diff can judge those. */
export function listUnexecutedEdits(suites: SuiteRuns[], { edited, testPaths }: ChangeFacts): EditedTest[] {
  const cases = suites.flatMap(({ base }) => base.cases);
  const hasUnlistedTests = suites.some((runs) => !isFullyListed(runs) && runs.base.counts !== null);
  const isScriptRun = suites.some(({ base, oldTests }) => !base.counts && !oldTests.passed);
  return edited.filter((edit) => {
    if (!testPaths.includes(edit.path)) return true;
    if (hasUnlistedTests || isScriptRun) return false;
    const results = cases.filter(createDeclarationMatcher(edit));
    if (results.length > 0) return !results.some(isExecutedTest);
    // The runners of Go and Rust report every test by its function name.
    if (edit.name && /\.(?:go|rs)$/.test(edit.path)) return true;
    return !cases.some(
      (test) => test.status !== 'skipped' && (!isCollectedByRunner(edit.path) || isInFile(test, edit.path)),
    );
  });
}

/** The ids of the added tests that none of `suites` executes. */
export function listUnexecutedAdditions(suites: SuiteRuns[], facts: ChangeFacts): string[] {
  const declaredIds = listUnexecutedDeclarations(suites, facts);
  const matchers = [...facts.added, ...facts.edited].map(createDeclarationMatcher);
  const executedIds = new Set(suites.flatMap(({ head }) => head.cases.filter(isExecutedTest).map(getTestId)));
  const skippedIds = suites
    .flatMap(listNewSkips)
    .filter((test) => !executedIds.has(getTestId(test)) && !matchers.some((matches) => matches(test)))
    .map(getTestId);
  const isExplained = declaredIds.length > 0 || facts.edited.some(({ kind }) => kind === 'skipped');
  return [...new Set([...declaredIds, ...skippedIds, ...(isExplained ? [] : suites.flatMap(describeNewSkipCount))])];
}

/** The skipped tests that the base commit lacks, under any name. The diff need not show them. */
function listNewSkips({ base, head }: SuiteRuns): TestCase[] {
  const getSkipKey = ({ status, file }: TestCase): string | null => (status === 'skipped' ? file : null);
  const existingCases = new Set(pairCases(base.cases, head.cases, [...SAME_TEST, getSkipKey]).values());
  const unloadedFiles = new Set(base.cases.filter(({ name }) => !name).map(({ file }) => file));
  return head.cases.filter(
    (test) =>
      test.status === 'skipped' &&
      !existingCases.has(test) &&
      !unloadedFiles.has(test.file) &&
      !isDocumentationTest(test),
  );
}

/** For a runner that reports only totals. */
function describeNewSkipCount({ base, head }: SuiteRuns): string[] {
  if (head.cases.length > 0 || !base.counts || !head.counts || countExecuted(head) < countExecuted(base)) return [];
  const count = head.counts.skipped - base.counts.skipped;
  return count > 0 ? [t`${count} of ${countExecuted(head) + head.counts.skipped} tests`] : [];
}

function listUnexecutedDeclarations(suites: SuiteRuns[], { added, edited }: ChangeFacts): string[] {
  const toId = ({ path, name }: ChangeFacts['added'][number]): string => getTestId({ file: path, name });
  if (suites.some((runs) => !runs.head.counts && runs.head.passed && !isFullyListed(runs))) return [];
  const unlistedSuites = suites.filter((runs) => !isFullyListed(runs));
  const isReplacement = edited.some(({ kind }) => kind === 'removed' || kind === 'skipped');
  const countUnnamed = (run: SuiteRun): number => countExecuted(run) - run.cases.filter(isExecutedTest).length;
  if (unlistedSuites.some(({ base, head }) => isReplacement || countUnnamed(head) > countUnnamed(base))) return [];

  const newCases = suites.flatMap(({ base, head }) => {
    const existingCases = new Set(pairCases(base.cases, head.cases, SAME_ID).values());
    return head.cases.filter((test) => !existingCases.has(test));
  });
  const declarations = added.map((test) => ({ test, matches: createDeclarationMatcher(test) }));
  const matchers = [...declarations.map(({ matches }) => matches), ...edited.map(createDeclarationMatcher)];
  // A display name or a generated title has no resemblance to the declaration.
  const undeclaredCases = newCases.filter((test) => test.name && !matchers.some((matches) => matches(test)));
  const hasRun = ({ test: { path }, matches }: (typeof declarations)[number]): boolean => {
    const results = newCases.filter(matches);
    if (results.length > 0) return results.some(isExecutedTest);
    // An inherited test is reported in the file of each subclass.
    return undeclaredCases.some(
      (test) => isExecutedTest(test) && (isInFile(test, path) || matches({ ...test, file: '' })),
    );
  };
  return declarations.filter((declaration) => !hasRun(declaration)).map(({ test }) => toId(test));
}
