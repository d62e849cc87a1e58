import * as z from 'zod';
import { type Issue, READY_LABEL } from '../../../domain/forge-entities.js';
import { ignoreClientErrors } from '../../client-error.js';
import type { GiteaApi } from '../api.js';
import { type GiteaContext, getAuthor, toActor } from '../context.js';
import * as schemas from '../schemas.js';
import { toComment } from './comments.js';
import { BODY_ID, createEditReader } from './edit-history.js';

const timelineSchema = z.array(schemas.TimelineComment).nullable();
/** The body of a label event. It is empty for a removal. */
const LABEL_ADDED = '1';

export type Timeline = schemas.TimelineComment[];

/** Without `page` the response is complete. Pages are filtered after they are cut, so even an empty one is not the last. */
export async function readTimeline(api: GiteaApi, number: number): Promise<Timeline> {
  return (await api.get(`issues/${number}/timeline`, timelineSchema)) ?? [];
}

export function isReadyLabel(label: schemas.Label | null | undefined): boolean {
  return label?.name.toLowerCase() === READY_LABEL;
}

export function getLabelNames({ labels }: { labels: schemas.Label[] }): string[] {
  return labels.map(({ name }) => name);
}

export function findLastLabeledEvent(timeline: Timeline): Issue['labeled'] {
  const event = timeline.findLast(
    ({ type, body, label }) => type === 'label' && body === LABEL_ADDED && isReadyLabel(label),
  );
  return event ? { by: toActor(event.user), at: event.created_at } : null;
}

/** The pull requests, in any repository, that reference the item. With `action`, only those references. */
export function listReferencingPulls(timeline: Timeline, action?: 'closes'): schemas.Issue[] {
  const pulls = timeline.flatMap(({ ref_issue: item, ref_action }) =>
    item?.pull_request && (!action || ref_action === action) ? item : [],
  );
  return [...new Map(pulls.map((pull) => [pull.id, pull])).values()];
}

/** Null if `number` is deleted or is a pull request. */
export async function readIssue(
  context: GiteaContext,
  number: number,
): Promise<{ issue: Issue; timeline: Timeline } | null> {
  const { api } = context;
  const repository = await context.getRepository();
  const item = await api.get(`issues/${number}`, schemas.Issue).catch(ignoreClientErrors(404));
  if (!item || item.pull_request) return null;
  // Read after the issue, so that every edit in its text is in the history.
  const [timeline, readEdits] = await Promise.all([readTimeline(api, number), createEditReader(context, number)]);
  const comments = timeline.filter(({ type }) => type === 'comment');
  const labeled = findLastLabeledEvent(timeline);
  const titleEdits = timeline
    .filter(({ type }) => type === 'change_title')
    .map(({ user, created_at }) => ({ by: toActor(user), at: created_at }));
  const bodyEdits = (await readEdits(BODY_ID)) ?? presumeBodyEdits(item, labeled);
  const issue: Issue = {
    id: String(item.id),
    number,
    url: item.html_url,
    title: item.title,
    body: item.body,
    open: item.state === 'open',
    labels: getLabelNames(item),
    author: getAuthor(repository, item),
    labeled,
    edits: [...titleEdits, ...bodyEdits].sort((left, right) => left.at.localeCompare(right.at)),
    comments: await Promise.all(comments.map((comment) => toComment(context, comment, 'issue', readEdits))),
  };
  return { issue, timeline };
}

/** A later comment overwrites the `updated_at` of an edit, so any change after the label may include the author's edit. */
function presumeBodyEdits(item: schemas.Issue, labeled: Issue['labeled']): Issue['edits'] {
  const by = toActor(item.user);
  return by && item.updated_at > (labeled?.at ?? item.created_at) ? [{ by, at: item.updated_at, presumed: true }] : [];
}
