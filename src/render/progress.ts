import type { Block, WorkState } from '../domain/work-state.js';
import { formatMarker } from '../text/markers.js';
import { truncateChars } from '../text/truncate.js';
import { escapeInline, escapeProse, formatBlockquote, MAX_BODY_CHARS, truncateBody } from './escape.js';
import { formatChecklist, formatCost, formatLink, formatSection, joinParagraphs } from './format.js';
import type { HistoryEntry } from './history.js';
import { localizeText, tr } from './locale/translation.js';

const MAX_COMMENT_CHARS = 100;
const MAX_TEXT_CHARS = 3000;
/** Reserved for the tags around the history. */
const FRAME_CHARS = 300;
const STATUS_ICONS = {
  running: '🔄',
  waiting: '⏳',
  paused: '⏸️',
  blocked: '🛑',
  completed: '✅',
  failed: '❌',
  closed: '🚪',
  skipped: '⏭️',
};

export type ProgressStatus = keyof typeof STATUS_ICONS;

interface ProgressView {
  key: string;
  phase: string;
  status: ProgressStatus;
  /** Null until the work has begun. */
  work: WorkState | null;
  /** Oldest first. */
  history: HistoryEntry[];
  startedAt: string;
  updatedAt: string;
  block?: Block | null;
  links: { pull?: string; run?: string; log?: string };
  /** The task's title. */
  title?: string;
  /** How the task ended, as plain text. `work.summary` follows it. */
  summary?: string;
  /** The result of `renderRequestSummary`. */
  requestSummary?: string;
}

export function renderProgress(view: ProgressView): string {
  const footer = `<sub>${tr`Started ${formatDateTime(view.startedAt)} · Last updated ${formatDateTime(view.updatedAt)}`}</sub>`;
  const header = joinParagraphs(
    `${formatMarker(view.key)}\n## 🤖 ${tr`Agent progress`}${view.title ? `: ${escapeInline(view.title, 200)}` : ''}`,
    renderStatusList(view),
    renderLinks(view.links),
    view.block && formatSection(tr`Waiting for you`, renderBlock(view.block)),
    formatSection(tr`Summary`, renderSummary(view)),
    formatSection(tr`Read from the request`, view.requestSummary ?? ''),
    formatSection(tr`Checklist`, formatChecklist(view.work?.stories ?? [])),
  );
  const availableLength = MAX_BODY_CHARS - footer.length - FRAME_CHARS;
  const truncatedHeader = truncateBody(header, availableLength);
  return joinParagraphs(truncatedHeader, renderHistory(view.history, availableLength - truncatedHeader.length), footer);
}

function renderStatusList({ phase, status, work, history, startedAt, updatedAt }: ProgressView): string {
  const stories = work?.stories ?? [];
  const comment = history.findLast((entry) => entry.type === 'llm_call' && !entry.isOutdated)?.details?.[0];
  return [
    tr`- **Status:** ${STATUS_ICONS[status]} ${formatStateName(status)} · **Phase:** ${escapeInline(formatStateName(phase), 80)}`,
    tr`- **Latest comment:** ${comment ? escapeInline(comment, MAX_COMMENT_CHARS) : tr`none`}`,
    tr`- **Actions:** ${stories.filter((story) => story.done).length}/${stories.length}` +
      tr` · **Model calls:** ${work?.usage.calls ?? 0} · **Cost so far:** ${work ? formatCost(work.usage) : '$0.00'}`,
    tr`- **Started:** ${formatDateTime(startedAt)} · **Last update:** ${formatDateTime(updatedAt)}`,
  ].join('\n');
}

/** The display name of a status or a phase. */
function formatStateName(state: string): string {
  const names: Record<ProgressStatus, string> & Record<string, string> = {
    running: tr`running`,
    waiting: tr`waiting`,
    paused: tr`paused`,
    blocked: tr`blocked`,
    completed: tr`completed`,
    failed: tr`failed`,
    closed: tr`closed`,
    skipped: tr`skipped`,
    idle: tr`idle`,
    implementing: tr`implementing`,
    'in-review': tr`in-review`,
    'awaiting-human': tr`awaiting-human`,
    finished: tr`finished`,
  };
  return names[state] ?? state;
}

function renderLinks({ pull, run, log }: ProgressView['links']): string {
  return [
    pull && formatLink(tr`Pull request`, pull),
    run && formatLink(tr`Run`, run),
    log && formatLink(tr`Full log`, log),
  ]
    .filter(Boolean)
    .join(' · ');
}

function renderBlock({ message, fix }: Block): string {
  return joinParagraphs(
    formatBlockquote(truncateChars(localizeText(message), MAX_TEXT_CHARS)),
    escapeProse(truncateChars(localizeText(fix), MAX_TEXT_CHARS)),
  );
}

function renderSummary({ status, summary = '', work }: ProgressView): string {
  const hasEnded = ['completed', 'failed', 'closed', 'skipped'].includes(status);
  return escapeProse(
    truncateChars(
      joinParagraphs(localizeText(summary), hasEnded && work && localizeText(work.summary)),
      MAX_TEXT_CHARS,
    ),
  );
}

/** The newest entries of `history` that fit in `maxChars`. */
function renderHistory(history: HistoryEntry[], maxChars: number): string {
  const items: string[] = [];
  let remainingChars = maxChars;
  for (const entry of history.toReversed()) {
    const item = renderHistoryEntry(entry);
    remainingChars -= item.length + 1;
    if (remainingChars < 0) break;
    items.unshift(item);
  }
  const countLabel = items.length < history.length ? tr`the last ${items.length}` : formatEventCount(items.length);
  return joinParagraphs(`<details>\n<summary>${tr`History (${countLabel})`}</summary>`, items.join('\n'), '</details>');
}

function formatEventCount(eventCount: number): string {
  return eventCount === 1 ? tr`1 event` : tr`${eventCount.toLocaleString('en-US')} events`;
}

function renderHistoryEntry({ at, type, icon, title, details = [] }: HistoryEntry): string {
  const heading = `- \`${formatDateTime(at).slice(11, 19)}\` ${escapeInline(`${icon} ${localizeText(title)}`)}`;
  return [
    heading,
    ...details.map((detail) => `  - ${escapeInline(type === 'llm_call' ? detail : localizeText(detail))}`),
  ].join('\n');
}

function formatDateTime(iso: string): string {
  const utc: string | null = new Date(iso).toJSON();
  return utc ? `${utc.slice(0, 10)} ${utc.slice(11, 19)} UTC` : tr`at an unknown time`;
}
