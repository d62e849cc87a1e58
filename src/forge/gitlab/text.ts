import { parseMarkerKey } from '../../text/markers.js';
import { takeFirstChars } from '../../text/truncate.js';

/**
 * GitLab executes a line such as `/close` in a note or description as its author, in some versions even in code blocks.
 */
const QUICK_ACTION = /^(?=\/\w+(?:\s|$))/gm;
const ZERO_WIDTH_SPACE = '\u200b';
const ESCAPE = /^\u200b(?=\/\w+(?:\s|$))/gm;
const DRAFT_PREFIX = /^(?:\s*(?:\[draft\]|\(draft\)|draft:))+\s*/i;
const MAX_TITLE_CHARS = 255;

/** Disables quick actions in `text`. Removes carriage returns first, as GitLab does before it parses commands. */
export function escapeQuickActions(text: string): string {
  return text.replaceAll('\r', '').replace(QUICK_ACTION, ZERO_WIDTH_SPACE);
}

/**
 * Escapes `body`, unless it is a configured reviewer trigger, such as `/review`, followed only by the agent's marker.
 */
export function escapeNoteBody(body: string): string {
  const [trigger = '', separator, markerLine = '', ...extraLines] = body.split('\n');
  const isReviewTrigger =
    separator === '' &&
    extraLines.length === 0 &&
    parseMarkerKey(markerLine) !== null &&
    parseMarkerKey(trigger) === null;
  return isReviewTrigger ? body : escapeQuickActions(body);
}

/** Reverses `escapeQuickActions`, so that posted text compares equal and a command copied from it is recognized. */
export function unescapeQuickActions(text: string | null): string {
  return (text ?? '').replace(ESCAPE, '');
}

export function stripDraftPrefix(title: string): string {
  return title.replace(DRAFT_PREFIX, '');
}

/** GitLab derives the draft state from the title's `Draft:` prefix. It does not recognize "[WIP]". */
export function formatMergeRequestTitle(title: string, draft: boolean): string {
  return truncateTitle(`${draft ? 'Draft: ' : ''}${stripDraftPrefix(title)}`);
}

export function truncateTitle(title: string): string {
  return takeFirstChars(title, MAX_TITLE_CHARS);
}
