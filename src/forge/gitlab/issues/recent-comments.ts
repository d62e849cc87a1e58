import * as z from 'zod';
import { type Comment, isSameLogin } from '../../../domain/forge-entities.js';
import { RECENT_LIMITS, type RecentComments } from '../../forge.js';
import type { GitLabApi } from '../api.js';
import { NOTE_METADATA, noteMetadataSchema, parseGlobalId } from '../notes.js';
import { unescapeQuickActions } from '../text.js';

function buildSelection(field: string, itemCount: number, extraFields = ''): string {
  return `${field}(state: opened, sort: UPDATED_DESC, first: ${itemCount}) {
    nodes { iid ${extraFields} notes(last: ${2 * RECENT_LIMITS.comments}) { nodes { ${NOTE_METADATA} body url createdAt system internal } } }
  }`;
}

// The page of notes is twice as long because it includes system notes.
export const RECENT_NOTES_SELECTION = `${buildSelection('issues', RECENT_LIMITS.issues)}
  ${buildSelection('mergeRequests', RECENT_LIMITS.pulls, 'sourceBranch')}`;
const QUERY = `query RecentNotes($path: ID!) { project(fullPath: $path) { ${RECENT_NOTES_SELECTION} } }`;

const noteSchema = noteMetadataSchema.extend({
  body: z.string(),
  url: z.string().nullable(),
  createdAt: z.string(),
  system: z.boolean(),
  internal: z.boolean().nullable(),
});
const itemSchema = z.object({
  iid: z.coerce.number(),
  sourceBranch: z.string().optional(),
  notes: z.object({ nodes: z.array(noteSchema.nullable()) }),
});
const itemsSchema = z.object({ nodes: z.array(itemSchema.nullable()) }).nullable();
export const recentNotesSchema = z.object({ issues: itemsSchema, mergeRequests: itemsSchema });

export async function listRecentComments(api: GitLabApi, self: string): Promise<RecentComments[]> {
  const { project } = await api.graphql(QUERY, { path: api.id }, z.object({ project: recentNotesSchema }));
  return toRecentComments(project, self);
}

/** Internal notes are omitted, as in `readNotes`. */
export function toRecentComments(project: z.output<typeof recentNotesSchema>, self: string): RecentComments[] {
  const toComment = (note: z.output<typeof noteSchema>, on: Comment['on']): Comment => ({
    id: parseGlobalId(note.id),
    kind: 'issue_comment',
    on,
    author: note.author,
    editor: note.lastEditedBy,
    body: unescapeQuickActions(note.body),
    url: note.url ?? '',
    createdAt: note.createdAt,
    updatedAt: (note.lastEditedBy && note.lastEditedAt) ?? note.createdAt,
    acknowledged: note.awardEmoji?.nodes.some(({ user }) => isSameLogin(user.username, self)) ?? false,
  });
  const toItems = (items: z.output<typeof itemsSchema>, on: Comment['on']): RecentComments[] =>
    (items?.nodes ?? [])
      .filter((item) => item !== null)
      .map(({ iid, sourceBranch, notes }) => ({
        target: { on, number: iid },
        branch: sourceBranch,
        comments: notes.nodes.flatMap((note) => (note && !note.system && !note.internal ? toComment(note, on) : [])),
      }));
  return [...toItems(project.issues, 'issue'), ...toItems(project.mergeRequests, 'pull')];
}
