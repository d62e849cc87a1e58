import { escapeInline, truncateBody } from '../render/escape.js';
import { formatCount, formatTable, joinParagraphs } from '../render/format.js';
import type { SetupCheck } from './check-result.js';

const STATUS_ICONS = { ok: '✅', warning: '⚠️', failed: '❌' };

export function passesSetupChecks(checks: SetupCheck[]): boolean {
  return checks.every(({ status }) => status !== 'failed');
}

export function summarizeChecks(checks: SetupCheck[]): string {
  const countByStatus = (expected: SetupCheck['status']): number =>
    checks.filter(({ status }) => status === expected).length;
  return `${countByStatus('ok')} passed, ${formatCount(countByStatus('warning'), 'warning')}, ${countByStatus('failed')} failed.`;
}

/** Formats a check, without its status, for a terminal or a log. */
export function describeCheck({ name, detail, fix }: SetupCheck): string {
  return [`${name}: ${detail}`, ...(fix ? [`Fix: ${fix}`] : [])].join('\n');
}

export function renderChecksMarkdown(checks: SetupCheck[]): string {
  const rows = checks.map(({ status, name, detail, fix }) => [
    `${STATUS_ICONS[status]} ${status}`,
    ...[name, detail, fix ?? ''].map((text) => escapeInline(text)),
  ]);
  return truncateBody(
    joinParagraphs(
      '## agent-action doctor',
      summarizeChecks(checks),
      formatTable(['Result', 'Check', 'Finding', 'Fix'], rows),
    ),
  );
}
