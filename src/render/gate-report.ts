import { isHeadChecked } from '../domain/evidence.js';
import type { GateReport, GateResult } from '../domain/gate-report.js';
import type { WorkState } from '../domain/work-state.js';
import { truncateChars } from '../text/truncate.js';
import { escapeInline, escapeProse, formatCodeSpan } from './escape.js';
import {
  abbreviateSha,
  formatBullets,
  formatDuration,
  formatOverflow,
  formatSection,
  formatTable,
  GATE_STATUS,
  joinParagraphs,
  truncateList,
} from './format.js';
import { localizeText, tr } from './locale/translation.js';
import { renderTestEvidence } from './test-evidence.js';

const MAX_SUMMARY_CHARS = 8000;
const MAX_CRITERIA = 40;
const MAX_DEPENDENCIES = 30;

/** The verification status of `gateReport.commit`. */
export function renderVerdictLine(gateReport: GateReport | null): string {
  if (!gateReport) return tr`⏳ **Not verified yet:** the gates have not run on the latest commit.`;
  const commit = abbreviateSha(gateReport.commit);
  if (!gateReport.passed) return tr`❌ **The gates fail** on ${commit}.`;
  if (gateReport.unverified.length === 0) return tr`✅ **The gates pass** on ${commit}.`;
  return joinParagraphs(tr`⚠️ **Unverified** on ${commit}:`, formatBullets(gateReport.unverified.map(localizeText)));
}

/** Measured results. They precede the model's own report, so that truncation drops the latter first. */
export function renderEvidenceSections(work: WorkState, evidence: GateReport): string {
  // `headFacts` and `acceptance` describe an earlier commit until the head is checked.
  const isChecked = isHeadChecked(work, evidence.commit);
  const dependencies = (isChecked ? work.headFacts.newDependencies : []).map(
    ({ name, path }) => tr`${formatCodeSpan(name)} in ${formatCodeSpan(path)}`,
  );
  const isAccepted = isChecked && work.acceptance?.verdict === 'accepted';
  return joinParagraphs(
    formatSection(tr`Tests`, renderTestEvidence(evidence)),
    formatSection(
      tr`New dependencies`,
      truncateList(dependencies, MAX_DEPENDENCIES)
        .map((line) => `- ${line}`)
        .join('\n'),
    ),
    formatSection(tr`Approved by a person`, joinParagraphs(...work.approvals.map(renderApproval))),
    formatSection(tr`Worth a look`, formatBullets(evidence.mentions.map(localizeText))),
    formatSection(
      tr`Gates`,
      joinParagraphs(
        renderGateTable(evidence),
        isAccepted && tr`The acceptance check, a second model conversation, found no fault.`,
      ),
    ),
  );
}

export function renderSummary({ summary, summaryCommit }: WorkState, head: string | null): string {
  const isOutdated = summaryCommit !== null && head !== null && summaryCommit !== head;
  return joinParagraphs(
    escapeProse(truncateChars(localizeText(summary), MAX_SUMMARY_CHARS)),
    isOutdated && tr`_This was written for ${abbreviateSha(summaryCommit)} and does not describe the later commits._`,
  );
}

/** The model's statements about the criteria and its assumptions. */
export function renderSelfReport({ criteria, assumptions, understanding, stories }: WorkState): string {
  // Feedback can ask for what the plan excluded.
  const isPlanOutdated = stories.some(({ source, changed }) => changed && (source === 'human' || source === 'review'));
  const plannedAssumptions = (understanding?.assumptions ?? []).map(
    ({ item, value, reasoning, confidence }) =>
      tr`${item}: ${value} (confidence ${Math.round(confidence)}%). ${reasoning}`,
  );
  return joinParagraphs(
    formatSection(tr`Success criteria`, renderCriteriaTable(criteria)),
    formatSection(tr`Assumed`, formatBullets(assumptions ?? plannedAssumptions)),
    formatSection(tr`Left out of scope`, formatBullets(isPlanOutdated ? [] : (understanding?.outOfScope ?? []))),
  );
}

function renderApproval({ login, commit, violations }: WorkState['approvals'][number]): string {
  if (commit === null) return '';
  return joinParagraphs(
    login
      ? tr`${formatCodeSpan(login)} approved the patch in ${abbreviateSha(commit)}:`
      : tr`The patch in ${abbreviateSha(commit)} was approved:`,
    formatBullets(violations.map(({ kind, path, reason }) => `${path} (${kind}): ${localizeText(reason)}`)),
  );
}

function renderGateTable({ gates }: GateReport): string {
  const failures = gates.flatMap((gate) =>
    gate.parsed_failures.map((failure) => `${gate.name}: ${localizeText(failure)}`),
  );
  return joinParagraphs(
    formatTable([tr`Gate`, tr`Result`, tr`Command`, tr`Time`], gates.map(toGateRow)),
    formatBullets(failures, 10),
  );
}

function toGateRow({ name, status, command, duration_ms }: GateResult): string[] {
  const { icon, label } = GATE_STATUS[status];
  return [
    name,
    `${icon} ${label}`,
    command ? formatCodeSpan(command) : '',
    status === 'skipped' ? '' : formatDuration(duration_ms),
  ];
}

function renderCriteriaTable(criteria: WorkState['criteria']): string {
  const rows = criteria.map(({ criterion, how }) => [
    escapeInline(criterion, 300),
    escapeInline(localizeText(how), 500) || tr`⚠️ Not addressed`,
  ]);
  const overflowRows = rows.length > MAX_CRITERIA ? [[formatOverflow(rows.length - MAX_CRITERIA), '']] : [];
  return formatTable(
    [tr`Criterion`, tr`How it is met, in the model's words`],
    [...rows.slice(0, MAX_CRITERIA), ...overflowRows],
  );
}
