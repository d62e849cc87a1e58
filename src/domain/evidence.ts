import { findUnmetStatement, getCriterionStatus } from './criteria.js';
import { markVerbatim, t } from './fixed-text.js';
import type { GateReport } from './gate-report.js';
import { hasPassedGates, type WorkState } from './work-state.js';

/** Whether the gates pass on `commit` and its acceptance check has concluded, with any verdict. */
export function isHeadChecked(state: WorkState, commit: string): boolean {
  return hasPassedGates(state, commit) && !state.isAcceptanceDue;
}

/** The gate report, with the criteria and the acceptance check added to `unverified`. Every verdict is read from it. */
export function getEvidence(state: WorkState): GateReport | null {
  const { gateReport } = state;
  if (!gateReport?.passed) return gateReport;
  const unverified = [...gateReport.unverified, ...describeOpenCriteria(state), ...describeAcceptanceGaps(state)];
  return { ...gateReport, unverified };
}

function describeOpenCriteria({ criteria, summary }: WorkState): string[] {
  const reasons = criteria.flatMap(({ criterion, how }) => {
    const status = getCriterionStatus(how);
    if (status === 'unmet') return t`The author reports a success criterion as not met: ${markVerbatim(criterion)}`;
    return status === 'unaddressed'
      ? t`The author does not address a success criterion: ${markVerbatim(criterion)}`
      : [];
  });
  const statement = reasons.length === 0 && findUnmetStatement(summary);
  return statement ? [t`The author reports a success criterion as not met: ${statement}`] : reasons;
}

function describeAcceptanceGaps({ acceptance, isAcceptanceDue }: WorkState): string[] {
  if (isAcceptanceDue) return [t`The acceptance check has not concluded.`];
  if (!acceptance) return [];
  const { verdict, reasons, unseenPaths, unseenCount } = acceptance;
  const paths = unseenPaths.join(', ');
  return [
    ...(verdict === 'inconclusive' ? [t`The acceptance check gave no valid verdict.`] : []),
    ...reasons.map((reason) => t`The acceptance check rejected the change: ${reason}`),
    ...(unseenCount > 0
      ? [t`The acceptance check did not see ${unseenCount} of the changed files, such as: ${paths}`]
      : []),
  ];
}
