import { getEvidence } from '../domain/evidence.js';
import type { Iteration } from '../domain/gate-report.js';
import type { Usage } from '../domain/usage.js';
import type { WorkState } from '../domain/work-state.js';
import { escapeInline, formatCodeSpan, truncateBody } from './escape.js';
import {
  abbreviateSha,
  formatChecklist,
  formatCost,
  formatCount,
  formatDuration,
  formatLink,
  formatSection,
  formatTable,
  joinParagraphs,
  truncateList,
} from './format.js';
import { renderEvidenceSections, renderSelfReport, renderSummary, renderVerdictLine } from './gate-report.js';

const MAX_ITERATIONS_SHOWN = 50;

interface FinalReportView {
  title: string;
  /** Plain text, such as "merged" or "blocked: the budget is spent". */
  outcome: string;
  work: WorkState;
  branch: string;
  pullUrl?: string;
}

export function renderFinalReport(view: FinalReportView): string {
  const { title, outcome, work } = view;
  const evidence = getEvidence(work);
  const iterations = formatTable(
    ['Iteration', 'Result', 'Score', 'Commit', 'Diagnosis'],
    work.iterations.slice(-MAX_ITERATIONS_SHOWN).map(toIterationRow),
  );
  const report = joinParagraphs(
    `# ${escapeInline(title, 256)}`,
    `**Outcome:** ${escapeInline(outcome, 2000)}`,
    !work.needsNoChange && renderVerdictLine(evidence),
    formatSection('Artefacts', renderArtifacts(view)),
    formatSection('Iterations', joinParagraphs(renderBestIteration(work.iterations), iterations)),
    formatSection('Usage', renderUsage(work.usage)),
    evidence && renderEvidenceSections(work, evidence),
    formatSection(
      work.needsNoChange ? 'Why no change is needed' : 'What changed and why',
      renderSummary(work, evidence?.commit ?? null),
    ),
    renderSelfReport(work),
    formatSection('Checklist', formatChecklist(work.stories)),
  );
  return truncateBody(`${report}\n`);
}

/** The totals of every model call, as a table. */
export function renderUsage(usage: Usage): string {
  const counts = {
    'Model calls': usage.calls,
    'Input tokens, uncached': usage.inputTokens,
    'Cache read tokens': usage.cacheReadTokens,
    'Cache write tokens': usage.cacheWriteTokens,
    'Output tokens': usage.outputTokens,
    'Invalid JSON': usage.invalidJson,
    'Parse fallbacks': usage.parseFallbacks,
    'Validation rejections': usage.validationRejections,
  };
  const rows = Object.entries(counts).map(([name, count]) => [name, count.toLocaleString('en-US')]);
  return formatTable(
    ['Measure', 'Total'],
    [['Cost', formatCost(usage)], ...rows, ['Model time', formatDuration(usage.latencyMs)]],
  );
}

function renderArtifacts({ work, branch, pullUrl }: FinalReportView): string {
  const files = [...new Set(work.iterations.flatMap((iteration) => iteration.changed_files))].sort();
  const names = truncateList(
    files.map((file) => formatCodeSpan(file)),
    50,
  );
  return [
    `- Branch: ${formatCodeSpan(branch)}`,
    pullUrl && `- ${formatLink('Pull request', pullUrl)}`,
    files.length > 0 && `- ${formatCount(files.length, 'changed file')}: ${names.join(', ')}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** Ranks by `all_passed`, then `score`, then recency. */
function renderBestIteration(iterations: readonly Iteration[]): string {
  const best = iterations
    .toSorted((left, right) => Number(left.all_passed) - Number(right.all_passed) || left.score - right.score)
    .at(-1);
  return best ? `Best iteration: ${best.number} (${best.status}, score ${best.score.toFixed(2)})` : '';
}

function toIterationRow({ number, status, score, commit, diagnosis }: Iteration): string[] {
  const cause = diagnosis ? escapeInline(`${diagnosis.category}: ${diagnosis.reason}`, 200) : '';
  return [String(number), status, score.toFixed(2), commit ? abbreviateSha(commit) : '', cause];
}
