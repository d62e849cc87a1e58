import { escapeInline, toSingleLine } from '../../render/escape.js';
import { abbreviateSha, formatCost, formatDuration, formatTable, joinParagraphs } from '../../render/format.js';
import { sanitizeTerminalText } from '../../text/sanitize.js';
import { formatColumns } from '../terminal.js';
import type { CaseResult } from './results.js';

const HEADER = ['Commit', 'Status', 'Resolved', 'Verified', 'Cost', 'Time', 'Subject'];
const MAX_SUBJECT_CHARS = 60;
const MAX_REASON_CHARS = 300;

interface EvalTotals {
  cases: number;
  skipped: number;
  resolved: number;
  verified: number;
  usd: number;
  seconds: number;
}

export function getTotals(results: CaseResult[]): EvalTotals {
  const sumField = (getValue: (result: CaseResult) => number | boolean): number =>
    results.reduce((total, result) => total + Number(getValue(result)), 0);
  return {
    cases: results.length,
    skipped: sumField(({ status }) => status === 'skipped'),
    resolved: sumField(({ resolved }) => resolved),
    verified: sumField(({ verified }) => verified),
    usd: sumField(({ usd }) => usd),
    seconds: sumField(({ seconds }) => seconds),
  };
}

const formatUsd = (usd: number): string => formatCost({ usd, unpricedTokens: 0 });

function formatSummary(results: CaseResult[]): string {
  const { cases, skipped, resolved, verified, usd, seconds } = getTotals(results);
  const counts = `${resolved} of ${cases - skipped} resolved, ${verified} verified`;
  const summary = `${counts}, for ${formatUsd(usd)} in ${formatDuration(seconds * 1000)}.`;
  return skipped > 0 ? `${summary} ${skipped} skipped; --resume runs them.` : summary;
}

function toRow(result: CaseResult): string[] {
  const { commit, status, resolved, verified, usd, seconds, subject } = result;
  const flags = [resolved, verified].map((flag) => (flag ? 'yes' : 'no'));
  const costs = [formatUsd(usd), formatDuration(seconds * 1000)];
  return [abbreviateSha(commit), status, ...flags, ...costs, toSingleLine(subject, MAX_SUBJECT_CHARS)];
}

function listReasons(results: CaseResult[]): string[] {
  return results.flatMap(({ commit, reasons }) =>
    reasons.map((reason) => `${abbreviateSha(commit)}: ${toSingleLine(reason, MAX_REASON_CHARS)}`),
  );
}

export function formatResultsText(model: string, results: CaseResult[], directory: string): string {
  return joinParagraphs(
    formatColumns(HEADER, results.map(toRow)),
    sanitizeTerminalText(listReasons(results).join('\n')),
    `${model}: ${formatSummary(results)}\nRecords: ${directory}`,
  );
}

export function formatResultsMarkdown(model: string, results: CaseResult[]): string {
  const rows = results.map((result) => toRow(result).map((cell) => escapeInline(cell)));
  const reasons = listReasons(results).map((reason) => `- ${escapeInline(reason)}`);
  return joinParagraphs(
    `### ${escapeInline(model)}`,
    formatSummary(results),
    formatTable(HEADER, rows),
    reasons.join('\n'),
  );
}
