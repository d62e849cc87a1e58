import type { GateReport } from '../domain/gate-report.js';
import type { TestEvidence, TestList } from '../domain/test-evidence.js';
import { escapeInline, formatCodeSpan } from './escape.js';
import { formatOverflow, formatPercent } from './format.js';
import { localizeText, tr } from './locale/translation.js';

const MAX_NAMES_SHOWN = 10;

/** In the order of a reviewer's attention. */
const LIST_LABELS: Record<Exclude<keyof TestEvidence, 'counts'>, () => string> = {
  neverRan: () => tr`⚠️ **Never ran**`,
  removed: () => tr`⚠️ **Removed or skipped**`,
  changedExpectations: () => tr`⚠️ **Expectation changed**`,
  failBeforePassAfter: () => tr`✅ **Fail before the change, pass after**`,
  added: () => tr`**Added**`,
  edited: () => tr`**Edited, and the old version still passes**`,
};

/** A Markdown list of what the test runs showed. */
export function renderTestEvidence({ tests, regression, coverage }: GateReport): string {
  const { counts } = tests ?? {};
  const lists = Object.entries(LIST_LABELS).map(([key, getLabel]) => {
    const list = tests?.[key as keyof typeof LIST_LABELS];
    return list && list.count > 0 && `${getLabel()} (${list.count}): ${formatTestNames(list)}`;
  });
  const regressionLabel = regression?.proven ? tr`✅ **Regression proof:**` : tr`⚠️ **No regression proof:**`;
  const isProofListed = regression?.proven && tests && tests.failBeforePassAfter.count > 0;
  return [
    counts && tr`${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`,
    counts && tests?.added.count === 0 && tr`No test was added.`,
    ...lists,
    regression && !isProofListed && `${regressionLabel} ${escapeInline(localizeText(regression.detail), 600)}`,
    coverage !== null && tr`Coverage ${formatPercent(coverage)}`,
  ]
    .flatMap((line) => (line ? `- ${line}` : []))
    .join('\n');
}

function formatTestNames({ names, count }: TestList): string {
  const shownNames = names.slice(0, MAX_NAMES_SHOWN).map((name) => formatCodeSpan(name));
  return [...shownNames, ...(count > shownNames.length ? [formatOverflow(count - shownNames.length)] : [])].join(', ');
}
