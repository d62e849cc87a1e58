import type { Comment, ReviewThread } from '../../domain/forge-entities.js';
import { escapeProse, truncateBody } from '../../render/escape.js';
import { formatLink, joinParagraphs } from '../../render/format.js';
import { localizeText, renderWithTranslator, tr } from '../../render/locale/translation.js';
import { formatMarker } from '../../text/markers.js';
import { getVisibleText } from '../../text/visible-text.js';
import type { RunContext } from '../context.js';
import { getCommentKey } from '../keys.js';
import { getTranslator } from '../locale.js';
import type { CommentTarget, OutboxComment, TaskState } from '../state/schema.js';

interface ReplyTarget extends CommentTarget {
  name: string;
  url: string;
}

export function getReplyTarget(comment: Comment, key: string): ReplyTarget {
  return { name: `reply:${key}`, on: comment.on, thread: comment.thread?.id ?? null, url: comment.url };
}

/** Builds a reply in `thread`, or with a link to `url` if `thread` is null. `text` is escaped as plain text. */
export function buildReply(
  { recorder, config }: RunContext,
  task: TaskState,
  { name, on, thread, url }: ReplyTarget,
  text: string,
): OutboxComment {
  const answer = renderWithTranslator(getTranslator(config, task), () =>
    joinParagraphs(
      thread === null && `${formatLink(tr`In reply`, url)}:`,
      escapeProse(recorder.redact(localizeText(text))),
    ),
  );
  return {
    name,
    on,
    thread,
    resolve: false,
    body: truncateBody(`${formatMarker(getCommentKey(task, name))}\n${answer}`),
  };
}

/** Strips hidden content and secrets from `text` before it is stored or sent to the model. */
export function sanitizeUserText({ recorder }: RunContext, text: string): string {
  return recorder.redact(getVisibleText(text)).trim();
}

export function formatLocation(path: string, lines?: ReviewThread['lines']): string {
  return lines ? `${path}:${lines.start}-${lines.end}` : path;
}
