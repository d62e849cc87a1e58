import * as z from 'zod';
import type { Actor } from '../../domain/forge-entities.js';
import { unescapeQuickActions } from './text.js';

/** The usernames that GitLab generates for bots. REST has no bot flag; notes.ts reads it from GraphQL. */
const BOT_NAME = /^(?:(?:project|group)_\d+_bot|service_account_)/;
/** GitLab reassigns a deleted account's content to this user. */
const GHOST_NAME = /^ghost\d*$/;

export const actorSchema = z
  .object({ username: z.string(), name: z.string(), bot: z.boolean().optional() })
  .nullish()
  .transform((user): Actor | null => {
    if (!user || (GHOST_NAME.test(user.username) && user.name === 'Ghost User')) return null;
    return { login: user.username, bot: user.bot ?? BOT_NAME.test(user.username) };
  });

export const idSchema = z.object({ id: z.int() });

const itemSchema = idSchema.extend({
  iid: z.int(),
  project_id: z.int(),
  web_url: z.string(),
  title: z.string(),
  description: z.string().nullable().transform(unescapeQuickActions),
  labels: z.array(z.string()),
  author: actorSchema,
  state: z.string(),
});

export const issueItemSchema = itemSchema.extend({ confidential: z.boolean(), merge_requests_count: z.int() });
export type IssueItem = z.output<typeof issueItemSchema>;

export const mergeRequestItemSchema = itemSchema.extend({
  // `locked` is the transient state during a merge.
  state: z
    .enum(['opened', 'locked', 'merged', 'closed'])
    .transform((state) => (state === 'opened' || state === 'locked' ? 'open' : state)),
  source_branch: z.string(),
  source_project_id: z.int().nullable(),
});
export type MergeRequestItem = z.output<typeof mergeRequestItemSchema>;

export function isFromFork(pull: MergeRequestItem): boolean {
  return pull.source_project_id !== pull.project_id;
}

export function createTimeComparator<T>(getTimestamp: (entry: T) => string): (left: T, right: T) => number {
  return (left, right) => Date.parse(getTimestamp(left)) - Date.parse(getTimestamp(right));
}
