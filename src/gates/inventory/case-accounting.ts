import type { EditedTest } from '../../domain/edited-test.js';
import { t } from '../../domain/fixed-text.js';
import { isCollectedByRunner, isTestPath } from '../../source/file-types.js';
import {
  type ChangeFacts,
  createChangedExpectation,
  createFindings,
  getApprovalReason,
  markEditFailing,
  type SuiteRuns,
  type TestFindings,
} from './findings.js';
import { getTestId, isExecutedTest, isFailingTest, type TestCase } from './inventory.js';
import { createDeclarationMatcher, isInFile, pairCases, pairWithRenames, SAME_TEST } from './matching.js';

/** What became of one test of the base commit. */
interface TestHistory {
  base: TestCase;
  /** The result of its base version on the new source. `unloadable` includes a run that failed before reaching it. */
  oldResult: 'passed' | 'failed' | 'unloadable' | 'absent';
  head: TestCase | undefined;
  /** Whether its new version passes on the base source. */
  passesOnBase: boolean;
  edit: EditedTest | undefined;
}

/** Accounts for every test of the base commit by its id. */
export function accountForCases(runs: SuiteRuns, facts: ChangeFacts): TestFindings {
  const { base, head, oldTests, newTests } = runs;
  const findings = createFindings();
  const findEdit = createEditFinder(facts.edited, base.cases);
  const baseCases = base.cases.filter(({ status }) => status !== 'skipped');
  // Both runs have the same test files, so a new id in the same file is a generated one. It cannot fix a failure.
  const oldPairs = pairWithRenames(base.cases, oldTests.cases, (test) => !isFailingTest(test));
  const newPairs = pairCases(head.cases, newTests.cases, SAME_TEST.slice(1, 3));
  const mayBeRenamed = (test: TestCase): boolean => {
    const edit = findEdit(test);
    return edit?.name ? edit.kind !== 'removed' : oldPairs.get(test)?.status === 'passed';
  };
  const failsOnOtherSource = (test: TestCase): boolean =>
    (oldPairs.get(test) ?? newPairs.get(test))?.status === 'failed';
  const headPairs = pairWithRenames(base.cases, head.cases, mayBeRenamed, failsOnOtherSource);
  const getOldResult = createOldResultReader(runs, oldPairs);

  for (const test of baseCases) {
    // A file that did not load on the base commit has results for its tests once it does.
    const next = headPairs.get(test) ?? (test.name ? undefined : head.cases.find(({ file }) => file === test.file));
    const passesOnBase = next !== undefined && newPairs.get(next)?.status === 'passed';
    const history = { base: test, oldResult: getOldResult(test), head: next, passesOnBase, edit: findEdit(test) };
    judgeTest(history, facts, findings);
  }

  const pairedHeadCases = new Set(headPairs.values());
  const brokenFiles = new Set(base.cases.filter(({ status }) => status === 'error').map(({ file }) => file));
  const addedCases = head.cases.filter((test) => !pairedHeadCases.has(test) && !brokenFiles.has(test.file));
  findings.added = addedCases.filter(isExecutedTest).map(getTestId);
  // Passing tests of a test tool can print failures of their own.
  if (head.passed && !(base.passed && base.cases.some(isFailingTest)))
    findings.unreportedFailures.push(...addedCases.filter(isFailingTest).map(getTestId));
  for (const test of head.cases.filter(({ status }) => status === 'passed')) {
    const status = newPairs.get(test)?.status;
    if (status === 'failed' || (status === 'error' && !newTests.lacksSymbol))
      findings.failBeforePassAfter.push(getTestId(test));
  }
  const stoppedIds = new Set(findings.stopped);
  const runningFiles = new Set(head.cases.filter(isExecutedTest).map(({ file }) => file));
  findings.isCutShort = baseCases.some(
    (test) => stoppedIds.has(getTestId(test)) && !runningFiles.has(test.file) && !isDocumentationTest(test),
  );
  return findings;
}

/** A documentation test is removed together with the code that it documents. */
export const isDocumentationTest = ({ file }: TestCase): boolean =>
  /\.(?:rs|md|rst|py)$/.test(file) && !isTestPath(file);

function createOldResultReader(
  { head, oldTests }: SuiteRuns,
  oldPairs: Map<TestCase, TestCase>,
): (test: TestCase) => TestHistory['oldResult'] {
  const listBrokenFiles = (cases: TestCase[]): Set<string> =>
    new Set(cases.filter(({ status }) => status === 'error').map(({ file }) => file));
  const [brokenInOld, brokenInHead] = [listBrokenFiles(oldTests.cases), listBrokenFiles(head.cases)];
  return (test) => {
    const old = oldPairs.get(test);
    if (old) return old.status === 'skipped' ? 'absent' : old.status === 'passed' ? 'passed' : 'failed';
    if (test.status === 'error' && oldTests.cases.some(({ file }) => file === test.file)) return 'passed';
    if (oldTests === head || brokenInHead.has(test.file)) return 'absent';
    return brokenInOld.has(test.file) || !oldTests.passed ? 'unloadable' : 'absent';
  };
}

/** Prefers an edit that weakens the test, and an edit to the test itself over one to its file's shared code. */
function createEditFinder(edits: EditedTest[], cases: TestCase[]): (test: TestCase) => EditedTest | undefined {
  const matchers = edits
    .toSorted((a, b) => Number(a.kind === 'changed') - Number(b.kind === 'changed') || b.name.length - a.name.length)
    .map((edit) => ({ edit, matches: createDeclarationMatcher(edit) }));
  // The tests of a mixin are reported in the file of each subclass.
  const inheritedMatchers = matchers.filter(
    ({ edit: { path } }) => !isCollectedByRunner(path) && !cases.some((test) => isInFile(test, path)),
  );
  return (test) =>
    (
      matchers.find(({ edit, matches }) =>
        edit.name ? matches(test) : test.file !== '' && isInFile(test, edit.path),
      ) ?? inheritedMatchers.find(({ matches }) => matches({ ...test, file: '' }))
    )?.edit;
}

function judgeTest(history: TestHistory, facts: ChangeFacts, findings: TestFindings): void {
  const { base, oldResult, head, edit } = history;
  const id = getTestId(base);
  const weakeningEdit = edit?.kind === 'changed' ? undefined : edit;
  if (head && isFailingTest(head)) {
    if (base.status === 'passed') findings.unreportedFailures.push(id);
  } else if (head?.status !== 'passed') {
    if (oldResult === 'absent' && !weakeningEdit) return void findings.stopped.push(id);
    findings.removed.push(id);
    if (oldResult === 'passed') return;
    if (oldResult === 'failed' || !weakeningEdit)
      findings.weakened.push(markEditFailing(weakeningEdit ?? createRemoval(history, facts)));
    else if (weakeningEdit.isStaticViolation || isFailingTest(base)) findings.weakened.push(weakeningEdit);
  } else if (oldResult === 'passed' || oldResult === 'absent') {
    if (edit?.name) findings.edited.push(id);
    if (oldResult === 'passed' && isFailingTest(base)) findings.failBeforePassAfter.push(id);
  } else if (oldResult === 'failed') judgeFailingTest(history, facts, findings);
  else if (weakeningEdit?.isStaticViolation) findings.weakened.push(weakeningEdit);
  else if (facts.isRefactor || isFailingTest(base)) findings.unloadable.push(edit?.name ? id : base.file || id);
  else if (edit) findings.changedExpectations.push(edit.name ? id : edit.path);
}

/** The test passes, and its base version fails. */
function judgeFailingTest(history: TestHistory, facts: ChangeFacts, findings: TestFindings): void {
  const { base, edit, passesOnBase } = history;
  findings.changedExpectations.push(getTestId(base));
  if (edit && edit.kind !== 'changed') return void findings.weakened.push(markEditFailing(edit));
  const explanation = getApprovalReason(facts, isFailingTest(base) && passesOnBase);
  if (explanation)
    findings.weakened.push(createChangedExpectation(findPath(history, facts), edit?.name || base.name, explanation));
  else if (passesOnBase) findings.permissive.push(getTestId(base));
}

function createRemoval(history: TestHistory, facts: ChangeFacts): EditedTest {
  const { base, head } = history;
  const kind = head ? 'skipped' : 'removed';
  const reason = head ? t`The test "${getTestId(base)}" was skipped.` : t`The test "${getTestId(base)}" was removed.`;
  return { path: findPath(history, facts), name: base.name, kind, reason, isStaticViolation: true };
}

/** The changed file that most likely affects the test: its own, else a fixture, snapshot or configuration file. */
function findPath({ base, edit }: TestHistory, { testPaths }: ChangeFacts): string {
  return (
    edit?.path ??
    testPaths.find((path) => isCollectedByRunner(path) && isInFile(base, path)) ??
    testPaths.find((path) => !isCollectedByRunner(path)) ??
    testPaths[0] ??
    base.file
  );
}
