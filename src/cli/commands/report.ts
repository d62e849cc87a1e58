import { formatCount } from '../../render/format.js';
import { toReportJson } from '../public-json.js';
import { connectCliForge } from '../remote.js';
import { readReport } from '../report/read.js';
import { renderMarkdownReport, renderTextReport } from '../report/render.js';
import { loadCachedContext } from '../sessions/lookup.js';
import type { CommandOutput, CommonOptions } from '../terminal.js';

export async function runReportCommand({
  repo,
  markdown,
  days,
}: CommonOptions & { markdown: boolean; days?: number }): Promise<CommandOutput> {
  const report = await readReport(await loadCachedContext(await connectCliForge(repo)), days);
  const sessions = [...report.openSessions, ...report.queuedSessions];
  const json = toReportJson(report.metrics, report.tasks, sessions);
  if (report.tasks.length + sessions.length === 0)
    return { json, text: `No task has finished ${days ? `in the last ${formatCount(days, 'day')}` : 'yet'}.` };
  return { json, text: markdown ? renderMarkdownReport(report) : renderTextReport(report) };
}
