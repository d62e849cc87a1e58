import * as z from 'zod';
import type { Comment } from '../../../domain/forge-entities.js';
import { parseMarkerKey } from '../../../text/markers.js';
import { ignoreClientErrors } from '../../client-error.js';
import type { RecentComments } from '../../forge.js';
import { type GiteaContext, getAuthor, toActor } from '../context.js';
import * as schemas from '../schemas.js';
import type { EditReader } from './edit-history.js';

/** The lifecycle ignores an older command. */
const RECENT_AGE_MS = 3 * 24 * 3_600_000;
const COMMAND = /\/agent\b/i;

type CommentFields = Pick<schemas.TimelineComment, 'id' | 'user' | 'body' | 'html_url' | 'created_at' | 'updated_at'>;

export async function toComment(
  context: GiteaContext,
  comment: CommentFields,
  on: Comment['on'],
  readEdits?: EditReader,
): Promise<Comment> {
  const isOwn = comment.user?.id === (await context.getSelf()).id && parseMarkerKey(comment.body) !== null;
  const [edits, acknowledged] = await Promise.all([
    isOwn ? null : readEdits?.(comment.id),
    !isOwn && isAcknowledged(context, comment.id),
  ]);
  // Without the history, an edit is attributed to the author. Anyone else needs write access to make one.
  const presumedEditor = comment.updated_at > comment.created_at ? toActor(comment.user) : null;
  return {
    id: String(comment.id),
    kind: 'issue_comment',
    on,
    author: getAuthor(await context.getRepository(), comment),
    editor: edits ? (edits.at(-1)?.by ?? null) : presumedEditor,
    body: comment.body,
    url: comment.html_url,
    createdAt: comment.created_at,
    updatedAt: edits ? (edits.at(-1)?.at ?? comment.created_at) : comment.updated_at,
    acknowledged,
  };
}

/** No listing includes reactions, so this costs one request for each comment, once per connection. */
async function isAcknowledged({ api, getSelf, acknowledgements }: GiteaContext, id: number): Promise<boolean> {
  if (!acknowledgements.has(id)) {
    const [self, reactions] = await Promise.all([
      getSelf(),
      api.get(`issues/comments/${id}/reactions`, z.array(schemas.Reaction).nullable()).catch(ignoreClientErrors(404)),
    ]);
    acknowledgements.set(id, reactions?.some(({ user }) => user?.id === self.id) ?? false);
  }
  return acknowledgements.get(id) === true;
}

/** Returns only the items on which a user mentioned a command, because each item costs further requests. */
export async function listRecentComments(context: GiteaContext): Promise<RecentComments[]> {
  const { api } = context;
  const since = new Date(Date.now() - RECENT_AGE_MS).toISOString();
  const comments = await api.list('issues/comments', schemas.Comment, { since });
  const getItemUrl = (comment: (typeof comments)[number]): string => comment.pull_request_url || comment.issue_url;
  const commands = comments.filter(({ body }) => COMMAND.test(body) && parseMarkerKey(body) === null);

  async function readItem(url: string): Promise<RecentComments[]> {
    const number = Number(url.split('/').at(-1));
    const on = url.endsWith(`/pulls/${number}`) ? 'pull' : 'issue';
    const item = await (on === 'pull'
      ? api.get(`pulls/${number}`, schemas.PullRequest)
      : api.get(`issues/${number}`, schemas.Issue)
    ).catch(ignoreClientErrors(404));
    if (item?.state !== 'open') return [];
    const itemComments = comments.filter(
      (comment) => getItemUrl(comment) === url && (commands.includes(comment) || parseMarkerKey(comment.body)),
    );
    return [
      {
        target: { on, number },
        branch: 'head' in item ? item.head.label : undefined,
        comments: await Promise.all(itemComments.map((comment) => toComment(context, comment, on))),
      },
    ];
  }
  return (await Promise.all([...new Set(commands.map(getItemUrl))].map(readItem))).flat();
}
