import { NO_SPEND } from '../../domain/usage.js';
import { escapeInline } from '../../render/escape.js';
import { formatCost, formatPercent, formatSection, formatTable, joinParagraphs } from '../../render/format.js';
import { truncateLine } from '../../text/truncate.js';
import type { ReportMetrics } from '../public-json.js';
import { formatSessionLabel, formatSessionStatus } from '../sessions/listing.js';
import type { Session } from '../sessions/session.js';
import { formatColumns } from '../terminal.js';

const MAX_DIAGNOSES = 5;
const MAX_TASKS = 20;
const MAX_TITLE_CHARS = 60;

export interface Report {
  metrics: ReportMetrics;
  openSessions: Session[];
  queuedSessions: Session[];
  /** Oldest first. */
  finishedSessions: Session[];
}

interface Table {
  title: string;
  header: string[];
  rows: string[][];
}

export function renderTextReport(report: Report): string {
  return joinParagraphs(
    ...listTables(report).map(({ header, rows }) =>
      formatColumns(
        header.map((name) => name.toUpperCase()),
        rows,
      ),
    ),
  );
}

export function renderMarkdownReport(report: Report): string {
  const sections = listTables(report).map(({ title, header, rows }) =>
    formatSection(
      title,
      formatTable(
        header,
        rows.map((row) => row.map((cell) => escapeInline(cell))),
      ),
    ),
  );
  return joinParagraphs(
    '## Agent report',
    ...sections,
    formatSection('Latest tasks', renderCostChart(listLatestTasks(report))),
  );
}

/** Omits the `#`, which Markdown escaping would put in parentheses. */
function formatTaskLabel(session: Session): string {
  return formatSessionLabel(session).replace('#', '');
}

function listLatestTasks({ finishedSessions, openSessions }: Report): Session[] {
  return [...finishedSessions, ...openSessions].slice(-MAX_TASKS);
}

function listTables(report: Report): Table[] {
  const { metrics, openSessions, queuedSessions } = report;
  const toCells = (session: Session): string[] => [
    formatTaskLabel(session),
    truncateLine(session.title, MAX_TITLE_CHARS),
    formatSessionStatus(session),
  ];
  return [
    { title: 'Results', header: ['Measure', 'Value'], rows: toTableRows(metrics) },
    {
      title: 'Queue',
      header: ['Queue', 'Title', 'Status', 'Detail'],
      rows: [...openSessions, ...queuedSessions].map((session) => [...toCells(session), session.description]),
    },
    {
      title: 'Cost by task',
      header: ['Task', 'Title', 'Status', 'Cost'],
      rows: listLatestTasks(report)
        .toReversed()
        .map((session) => [...toCells(session), formatCost(session.spend ?? NO_SPEND)]),
    },
    {
      title: 'Cost by model',
      header: ['Model', 'Cost'],
      rows: metrics.models.map(({ model, spend }) => [model ?? 'not recorded', formatCost(spend)]),
    },
  ].filter(({ rows }) => rows.length > 0);
}

function toTableRows(metrics: ReportMetrics): string[][] {
  const {
    taskCount,
    mergedCount,
    mergeableCount,
    mergeRate,
    medianMinutesToPull: minutes,
    spend,
    finishedSpend,
    usdPerMerge,
  } = metrics;
  const diagnoses = metrics.diagnoses.slice(0, MAX_DIAGNOSES).map(({ category, count }) => `${category} (${count})`);
  const perMerge = { usd: usdPerMerge ?? 0, unpricedTokens: Math.round(finishedSpend.unpricedTokens / mergedCount) };
  return [
    ['Finished tasks', String(taskCount)],
    ['Merge rate', mergeRate === null ? '-' : `${formatPercent(mergeRate)} (${mergedCount} of ${mergeableCount})`],
    ['Median time to a ready pull request', formatMinutes(minutes)],
    ['Median time to merge', formatMinutes(metrics.medianMinutesToMerge)],
    ['Median feedback rounds', String(metrics.medianRounds ?? '-')],
    ['Median iterations', String(metrics.medianIterations ?? '-')],
    ['Total cost', formatCost(spend)],
    ['Cost per merge', mergedCount > 0 ? formatCost(perMerge) : '-'],
    ['Commonest diagnoses', diagnoses.join(', ') || 'none'],
  ];
}

function formatMinutes(minutes: number | null): string {
  if (minutes === null) return '-';
  return minutes < 120 ? `${minutes.toFixed(1)} min` : `${(minutes / 60).toFixed(1)} h`;
}

/** A Mermaid bar chart, which forges render in job summaries, issues and wikis. */
function renderCostChart(sessions: Session[]): string {
  if (sessions.length === 0) return '';
  const spends = sessions.map(({ spend }) => spend ?? NO_SPEND);
  const isPriced = spends.some(({ usd }) => usd > 0);
  const values = spends.map(({ usd, unpricedTokens }) => (isPriced ? Number(usd.toFixed(3)) : unpricedTokens));
  // Mermaid draws equal labels as one bar.
  const labels = sessions.map(formatTaskLabel).map((label, index, allLabels) => {
    const count = allLabels.slice(0, index + 1).filter((other) => other === label).length;
    return `"${label}${count > 1 ? ` (${count})` : ''}"`;
  });
  return [
    '```mermaid',
    'xychart-beta',
    `  x-axis "Issue" [${labels.join(', ')}]`,
    `  y-axis "${isPriced ? 'Cost in dollars' : 'Tokens'}" 0 --> ${Math.max(...values) || 1}`,
    `  bar [${values.join(', ')}]`,
    '```',
  ].join('\n');
}
