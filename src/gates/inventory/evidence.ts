import type { EditedTest } from '../../domain/edited-test.js';
import { joinText, t } from '../../domain/fixed-text.js';
import type { GateReport } from '../../domain/gate-report.js';
import type { TaskType } from '../../domain/request.js';
import type { TestCounts, TestEvidence, TestList } from '../../domain/test-evidence.js';
import { takeFirstChars } from '../../text/truncate.js';
import { listUnexecutedAdditions, listUnexecutedEdits } from './accounting.js';
import type { ChangeFacts, SuiteRuns, TestFindings } from './findings.js';

const MAX_STORED_NAMES = 30;
const MAX_NAME_CHARS = 160;
const MAX_EXAMPLES = 5;

/** The conclusions from all test runs of one tree. */
export interface TestVerdict extends Pick<GateReport, 'regression'> {
  tests: TestEvidence;
  unverified: string[];
  mentions: string[];
  /** Each one is a `weakened_gate` violation, unless a maintainer allows it. */
  weakenedTests: EditedTest[];
}

export function formatNames(names: string[]): string {
  const examples = names.slice(0, MAX_EXAMPLES).map((name) => takeFirstChars(name, MAX_NAME_CHARS));
  return t`${joinText(examples, '; ')}${names.length > MAX_EXAMPLES ? t`; and ${names.length - MAX_EXAMPLES} more` : ''}`;
}

function toTestList(names: string[]): TestList {
  const storedNames = names.slice(0, MAX_STORED_NAMES).map((name) => takeFirstChars(name, MAX_NAME_CHARS));
  return { names: storedNames, count: names.length };
}

function sumCounts(allRuns: SuiteRuns[]): TestCounts | null {
  const counts = allRuns.flatMap(({ head }) => head.counts ?? []);
  const sumField = (field: keyof TestCounts): number => counts.reduce((sum, entry) => sum + entry[field], 0);
  return counts.length > 0
    ? { passed: sumField('passed'), failed: sumField('failed'), skipped: sumField('skipped') }
    : null;
}

/** `hiddenChecks` are the checks that a failure of the base commit kept from running. */
export function summarizeSuites(
  suites: { runs: SuiteRuns; findings: TestFindings }[],
  facts: ChangeFacts,
  taskType: TaskType,
  hiddenChecks: string[],
): TestVerdict {
  const allRuns = suites.map(({ runs }) => runs);
  const mergeField = (field: Exclude<keyof TestFindings, 'isCutShort' | 'weakened'>): string[] => [
    ...new Set(suites.flatMap(({ findings }) => findings[field])),
  ];
  const stopped = mergeField('stopped');
  const proofs = facts.changesSource ? mergeField('failBeforePassAfter') : [];
  const unexecutedAdditions = listUnexecutedAdditions(allRuns, facts);
  const weakened = [
    ...listUnexecutedEdits(allRuns, facts).filter(({ isStaticViolation }) => isStaticViolation),
    ...suites.flatMap(({ findings }) => findings.weakened),
  ];
  const harmlessEdits = facts.edited.filter(
    (edit) => edit.kind !== 'changed' && !weakened.some(({ path, name }) => path === edit.path && name === edit.name),
  );
  const formatIfAny = (names: string[], sentence: string): string[] =>
    names.length > 0 ? [t`${sentence}: ${formatNames(names)}.`] : [];

  return {
    tests: {
      counts: sumCounts(allRuns),
      added: toTestList(mergeField('added')),
      edited: toTestList(mergeField('edited')),
      changedExpectations: toTestList(mergeField('changedExpectations')),
      removed: toTestList(mergeField('removed')),
      failBeforePassAfter: toTestList(proofs),
      neverRan: toTestList([...unexecutedAdditions, ...stopped, ...hiddenChecks]),
    },
    regression: describeRegressionProof(proofs, allRuns, facts, taskType),
    unverified: [
      ...formatIfAny(stopped, t`These tests run on the base commit and no longer run`),
      ...formatIfAny(unexecutedAdditions, t`These added tests never ran`),
      ...formatIfAny(
        mergeField('permissive'),
        t`These tests would fail without their edits, and now accept both the old and the new behavior`,
      ),
      ...formatIfAny(mergeField('unloadable'), t`The base version of these tests does not load with the new source`),
    ],
    mentions: harmlessEdits.slice(0, MAX_STORED_NAMES).map(({ path, reason }) => t`${path}: ${reason}`),
    weakenedTests: [...new Map(weakened.map((edit) => [`${edit.path} ${edit.reason}`, edit])).values()],
  };
}

function describeRegressionProof(
  proofs: string[],
  allRuns: SuiteRuns[],
  { testPaths }: ChangeFacts,
  taskType: TaskType,
): GateReport['regression'] {
  if (proofs.length > 0)
    return { proven: true, detail: t`These fail on the base source and pass with the change: ${formatNames(proofs)}.` };
  if (taskType !== 'bugfix') return null;
  if (allRuns.length === 0) return { proven: false, detail: t`No tests ran.` };
  if (testPaths.length === 0) return { proven: false, detail: t`No test was added or changed.` };
  const isUnloadable = allRuns.some(({ base, newTests }) => newTests.lacksSymbol && !base.lacksSymbol);
  const detail = isUnloadable
    ? t`The new tests cannot load without the fix, which shows only that they use new code.`
    : t`No new or changed test was seen failing without the fix.`;
  return { proven: false, detail };
}
