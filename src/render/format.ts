import { joinText, t } from '../domain/fixed-text.js';
import type { GateResult } from '../domain/gate-report.js';
import type { Spend } from '../domain/usage.js';
import type { Story } from '../domain/work-state.js';
import { escapeInline } from './escape.js';
import { localizeText, tr } from './locale/translation.js';

const MAX_ITEM_CHARS = 400;

/** Each `label` is a getter, so that it is in the language of the current `renderWithTranslator` call. */
export const GATE_STATUS: Record<GateResult['status'], { icon: string; readonly label: string }> = {
  passed: {
    icon: '✅',
    get label() {
      return tr`passed`;
    },
  },
  failed: {
    icon: '❌',
    get label() {
      return tr`failed`;
    },
  },
  skipped: {
    icon: '⏭️',
    get label() {
      return tr`skipped`;
    },
  },
  excused: {
    icon: '⚠️',
    get label() {
      return tr`fails on the base commit too`;
    },
  },
  flaky: {
    icon: '⚠️',
    get label() {
      return tr`passed on a second try`;
    },
  },
};

export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? tr`${(ms / 1000).toFixed(1)} s` : tr`${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function formatPercent(ratio: number): string {
  return `${Number((ratio * 100).toFixed(1))}%`;
}

export function formatCost({ usd, unpricedTokens }: Spend): string {
  const dollars = usd > 0 && usd < 0.005 ? tr`under $0.01` : `$${usd.toFixed(2)}`;
  if (unpricedTokens === 0) return dollars;
  const unpriced =
    unpricedTokens === 1
      ? tr`1 token of unknown price`
      : tr`${unpricedTokens.toLocaleString('en-US')} tokens of unknown price`;
  return usd > 0 ? tr`${dollars}, plus ${unpriced}` : unpriced;
}

export function abbreviateSha(commit: string): string {
  return commit.slice(0, 7);
}

export function formatLink(label: string, url: string): string {
  const target = url.replace(/[\s<>()\\]/g, (character) => `%${Buffer.from(character).toString('hex')}`);
  return `[${label}](${target})`;
}

/** Joins the nonempty `parts` with blank lines. */
export function joinParagraphs(...parts: (string | null | undefined | false)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** `joinParagraphs` for fixed text that is translated later. */
export function joinTextParagraphs(...parts: (string | null | undefined | false)[]): string {
  return joinText(
    parts.flatMap((part) => part || []),
    '\n\n',
  );
}

export function formatSection(title: string, content: string): string {
  return content && `### ${title}\n\n${content}`;
}

export function formatTable(header: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Ends both rendered lists and stored ones. */
export function formatOverflow(omittedCount: number): string {
  return localizeText(t`and ${omittedCount} more`);
}

/** The first `maxItems` items, followed by a count of the omitted ones. */
export function truncateList(items: readonly string[], maxItems: number): string[] {
  return items.length > maxItems ? [...items.slice(0, maxItems), formatOverflow(items.length - maxItems)] : [...items];
}

/** A Markdown list of untrusted plain-text `items`. */
export function formatBullets(items: readonly string[], maxItems = 20): string {
  return truncateList(items, maxItems)
    .map((item) => `- ${escapeInline(item, MAX_ITEM_CHARS)}`)
    .join('\n');
}

export function formatChecklist(stories: readonly Story[]): string {
  const items = stories.map(
    ({ id, title, done }) => `[${done ? 'x' : ' '}] **${escapeInline(id)}** ${escapeInline(localizeText(title), 160)}`,
  );
  return truncateList(items, 100)
    .map((item) => `- ${item}`)
    .join('\n');
}
