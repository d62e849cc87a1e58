import { t } from '../../domain/fixed-text.js';
import { subtractMultiset } from '../../text/multiset.js';
import {
  type ChangeFacts,
  createChangedExpectation,
  createFindings,
  getApprovalReason,
  markEditFailing,
  type SuiteRun,
  type SuiteRuns,
  type TestFindings,
} from './findings.js';
import { countExecuted, getTestId } from './inventory.js';
import { createDeclarationMatcher } from './matching.js';

/** Accounts for the tests of a runner that reports only totals, or only an exit code. */
export function accountForCounts(runs: SuiteRuns, facts: ChangeFacts): TestFindings {
  const { base, head, oldTests, newTests } = runs;
  const findings = createFindings();
  const lostCount = countExecuted(base) - countExecuted(oldTests);
  if (lostCount > 0 && (oldTests.passed || oldTests === head)) {
    findings.stopped.push(t`${lostCount} of ${countExecuted(base)} tests`);
    findings.isCutShort = countExecuted(oldTests) === 0;
  }
  if (head.passed && (head.counts?.failed ?? 0) > (base.passed ? (base.counts?.failed ?? 0) : 0))
    findings.unreportedFailures.push(t`${head.counts?.failed} of ${countExecuted(head)} tests`);

  const weakeningEdits = facts.edited.filter(({ kind }) => kind !== 'changed');
  const removedCount = Math.max(countExecuted(base), countExecuted(oldTests)) - countExecuted(head);
  const isRemoval = ({ kind }: { kind: string }): boolean => kind === 'removed' || kind === 'skipped';
  const listIds = (edits: ChangeFacts['added']): string[] =>
    edits.map(({ path, name }) => getTestId({ file: path, name }));
  findings.removed = listIds(facts.edited.filter(isRemoval));
  findings.added = listIds(facts.added);

  const bypassedFailures = listFixedFailures(oldTests, head);
  const path = facts.edited[0]?.path ?? facts.testPaths[0] ?? '';
  if (!bypassedFailures) findings.edited = listIds(facts.edited.filter((edit) => !isRemoval(edit)));
  else {
    findings.changedExpectations = bypassedFailures.length > 0 ? bypassedFailures : facts.testPaths;
    const explanation = getApprovalReason(facts, listFixedFailures(base, newTests) !== null && !newTests.lacksSymbol);
    const reason = t`${removedCount} fewer tests run.`;
    if (weakeningEdits.length > 0) findings.weakened = weakeningEdits.map(markEditFailing);
    else if (removedCount > 0)
      findings.weakened = [markEditFailing({ path, name: '', kind: 'removed', reason, isStaticViolation: true })];
    else if (explanation) findings.weakened = [createChangedExpectation(path, '', explanation)];
    else if (newTests.passed) findings.permissive = findings.changedExpectations;
  }

  const fixedFailures = listFixedFailures(newTests, head);
  // A command can also fail at a compiler or a linter.
  const hasFailingTest = head.counts === null || (newTests.counts?.failed ?? 0) > 0;
  if (fixedFailures && hasFailingTest && !newTests.lacksSymbol && countExecuted(head) >= countExecuted(newTests))
    findings.failBeforePassAfter =
      fixedFailures.length > 0 ? fixedFailures.map((name) => toDeclaredId(name, facts)) : [t`the test command`];
  return findings;
}

/** The failures of `before` that `after` lacks. Empty if they have no names, and null if there are none. */
function listFixedFailures(before: SuiteRun, after: SuiteRun): string[] | null {
  if (before.passed) return null;
  const names = subtractMultiset(before.failureNames, after.failureNames);
  const hasFewerFailures = (after.counts?.failed ?? 0) < (before.counts?.failed ?? 0);
  return names.length > 0 || after.passed || hasFewerFailures ? names : null;
}

/** The id that `added` has for the test that the output calls `failureName`, if exactly one added test matches. */
function toDeclaredId(failureName: string, { added }: ChangeFacts): string {
  const [test, ...others] = added.filter((declaration) =>
    createDeclarationMatcher(declaration)({ file: '', name: failureName, status: 'failed' }),
  );
  return test && others.length === 0 ? getTestId({ file: test.path, name: test.name }) : failureName;
}
