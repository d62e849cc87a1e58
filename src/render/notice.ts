import * as z from 'zod';
import type { Config } from '../domain/config.js';
import { type Translator, t } from '../domain/fixed-text.js';
import { formatMarker } from '../text/markers.js';
import { escapeInline, escapeProse, MAX_BODY_CHARS, truncateBody } from './escape.js';
import { formatLink, joinParagraphs } from './format.js';
import { localizeText, renderWithTranslator } from './locale/translation.js';

export const noticeSchema = z.object({
  key: z.string(),
  kind: z.enum([
    'start',
    'ready',
    'please_test',
    'blocked',
    'reminder',
    'merged',
    'closed',
    'no_change',
    'recovered',
    'outage',
    'repeated_failure',
    'completed',
  ]),
  /** Replaces the English headline of `kind`. */
  headline: z.string().optional(),
  /** The task's title. */
  title: z.string(),
  /** The issue or the pull request; empty for a local run. */
  url: z.string(),
  /** Plain text, a paragraph each. */
  lines: z.array(z.string()),
  /** Logins or `org/team` names on the forge. */
  mention: z.array(z.string()),
});

export type Notice = z.output<typeof noticeSchema>;

export const HEADLINES: Record<Notice['kind'], string> = {
  start: t`🚀 Started`,
  ready: t`👀 Ready for review`,
  please_test: t`🧪 Please test`,
  blocked: t`🛑 Blocked`,
  reminder: t`⏰ Still waiting`,
  merged: t`🎉 Merged`,
  closed: t`🚪 Closed`,
  no_change: t`🤔 No change needed`,
  recovered: t`♻️ Recovered`,
  outage: t`⏳ Waiting for a service`,
  repeated_failure: t`🔁 Failing repeatedly`,
  completed: t`✅ Completed`,
};

/** These report an event, which often is a user's own action, and ask for nothing. */
const UNADDRESSED_KINDS: Notice['kind'][] = ['start', 'ready', 'merged', 'closed', 'recovered'];

export function isPostedOnForge(kind: Notice['kind'], { notify }: Pick<Config, 'notify'>): boolean {
  return kind === 'please_test' || kind === 'blocked' || (kind !== 'completed' && notify[kind]);
}

export function translateNotice<T extends Notice>(translator: Translator | null, notice: T): T {
  if (!translator) return notice;
  return renderWithTranslator(translator, () => ({
    ...notice,
    headline: localizeText(HEADLINES[notice.kind]),
    lines: notice.lines.map(localizeText),
  }));
}

/** A user or team name. Excludes an App's `name[bot]`, which would mention the user `name`. */
const MENTIONABLE = /^\w[\w.-]*(?:\/[\w.-]+)*$/;

/** `attachment` is Markdown, which only a comment can display. */
export function renderNotice({ key, kind, headline, title, url, lines, mention }: Notice, attachment = ''): string {
  const addressees = UNADDRESSED_KINDS.includes(kind) ? [] : mention;
  const names = new Set(addressees.map((name) => name.replace(/^@/, '')).filter((name) => MENTIONABLE.test(name)));
  const subject = escapeInline(title, 256);
  const body = truncateBody(
    joinParagraphs(
      `${formatMarker(key)}\n**${headline ?? HEADLINES[kind]}:** ${url ? formatLink(subject, url) : subject}`,
      [...names].map((name) => `@${name}`).join(' '),
      escapeProse(lines.join('\n\n')),
    ),
    attachment ? MAX_BODY_CHARS / 4 : MAX_BODY_CHARS,
  );
  return truncateBody(joinParagraphs(body, attachment));
}
