import * as z from 'zod';
import { type Actor, type Comment, isSameLogin } from '../../domain/forge-entities.js';
import type { ItemTarget } from '../forge.js';
import { ALL_PAGES, type GitLabApi, parseResponse } from './api.js';
import { actorSchema, createTimeComparator, idSchema } from './schemas.js';
import { unescapeQuickActions } from './text.js';

const rangeEndSchema = z.object({ new_line: z.int().nullish() });
const positionSchema = z.object({
  head_sha: z.string().nullable(),
  new_path: z.string().nullish(),
  new_line: z.int().nullish(),
  line_range: z.object({ start: rangeEndSchema, end: rangeEndSchema }).nullish().catch(null),
});
export type NotePosition = z.output<typeof positionSchema>;

const restNoteSchema = idSchema.extend({
  body: z.string(),
  system: z.boolean(),
  /** An internal note, which only members see. */
  confidential: z.boolean().nullish(),
  created_at: z.string(),
  resolved: z.boolean().nullish(),
  position: positionSchema.nullish(),
});
const discussionsSchema = z.array(
  z.object({ id: z.string(), individual_note: z.boolean(), notes: z.array(restNoteSchema) }),
);

const USER = '{ username name bot }';
export const NOTE_METADATA = `id author ${USER} lastEditedBy ${USER} lastEditedAt awardEmoji { nodes { user { username } } }`;
const reactionSchema = z.object({ user: z.object({ username: z.string() }) });
export const noteMetadataSchema = z.object({
  id: z.string(),
  author: actorSchema,
  lastEditedBy: actorSchema,
  lastEditedAt: z.string().nullable(),
  awardEmoji: z.object({ nodes: z.array(reactionSchema) }).nullable(),
});
const metadataPageSchema = z.object({
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  nodes: z.array(noteMetadataSchema.nullable()),
});
const metadataItemsSchema = z.object({
  nodes: z.array(z.object({ iid: z.coerce.number(), notes: metadataPageSchema })),
});
const metadataResponseSchema = z.object({
  project: z.object({ issue: metadataItemsSchema.optional(), pull: metadataItemsSchema.optional() }),
});
type MetadataById = Map<string, z.output<typeof noteMetadataSchema>>;

/** Bounds a response at 1,000 notes. */
const MAX_ITEMS_PER_QUERY = 10;

/** An item and the URL of its page. */
export type NotesTarget = ItemTarget & { url: string };

interface ThreadNote {
  thread: z.output<typeof discussionsSchema>[number];
  note: z.output<typeof restNoteSchema>;
}

export interface GitLabNotes {
  comments: { comment: Comment; position: NotePosition | null }[];
  /** Notes that GitLab generates, such as "changed the description". Users cannot create or edit these. */
  systemNotes: { id: string; text: string; by: Actor | null; at: string }[];
}

/** Returns the notes of each target. Both lists are oldest first. */
export async function readNotes(api: GitLabApi, targets: NotesTarget[], self: string): Promise<GitLabNotes[]> {
  const noteLists = await Promise.all(targets.map((target) => listVisibleNotes(api, target)));
  // Requested after the discussions, so a note without metadata has just been deleted.
  const targetsWithNotes = targets.filter((_, index) => noteLists[index]?.length);
  const metadataById: MetadataById = new Map();
  for (let index = 0; index < targetsWithNotes.length; index += MAX_ITEMS_PER_QUERY)
    await addNoteMetadata(api, targetsWithNotes.slice(index, index + MAX_ITEMS_PER_QUERY), metadataById);
  return targets.map((target, index) => toNotes(target, noteLists[index] ?? [], metadataById, self));
}

/** Internal notes are omitted, because the agent may publish any text that it reads. */
async function listVisibleNotes(api: GitLabApi, { on, number }: ItemTarget): Promise<ThreadNote[]> {
  const service = on === 'issue' ? api.rest.IssueDiscussions : api.rest.MergeRequestDiscussions;
  const threads = await parseResponse(discussionsSchema, service.all(api.id, number, ALL_PAGES));
  return threads
    .flatMap((thread) => thread.notes.map((note) => ({ thread, note })))
    .filter(({ note }) => !note.confidential)
    .sort(createTimeComparator(({ note }) => note.created_at));
}

function toNotes(
  target: NotesTarget,
  visibleNotes: ThreadNote[],
  metadataById: MetadataById,
  self: string,
): GitLabNotes {
  const notes: GitLabNotes = { comments: [], systemNotes: [] };
  for (const { thread, note } of visibleNotes) {
    const [id, at] = [String(note.id), note.created_at];
    const metadata = metadataById.get(id);
    if (note.system) notes.systemNotes.push({ id, text: note.body, by: metadata?.author ?? null, at });
    if (note.system || !metadata) continue;
    const resolved = thread.notes[0]?.resolved === true;
    const comment: Comment = {
      id,
      kind: 'issue_comment',
      on: target.on,
      author: metadata.author,
      editor: metadata.lastEditedBy,
      body: unescapeQuickActions(note.body),
      url: `${target.url}#note_${id}`,
      createdAt: at,
      updatedAt: (metadata.lastEditedBy && metadata.lastEditedAt) ?? at,
      // A reply would convert an individual note to an unresolved thread, which can block the merge.
      thread: thread.individual_note
        ? undefined
        : { id: thread.id, resolved, outdated: false, path: null, lines: null },
      acknowledged: metadata.awardEmoji?.nodes.some(({ user }) => isSameLogin(user.username, self)) ?? false,
    };
    notes.comments.push({ comment, position: note.position ?? null });
  }
  return notes;
}

/** REST has line ranges, but not who edited a note, who reacted to it, or whether its author is a bot. */
async function addNoteMetadata(
  api: GitLabApi,
  targets: ItemTarget[],
  metadataById: MetadataById,
  after: string | null = null,
): Promise<void> {
  const kinds = [...new Set(targets.map(({ on }) => on))];
  const selections = kinds.map(
    (on) => `${on}: ${on === 'issue' ? 'issues' : 'mergeRequests'}(iids: $${on}) {
      nodes { iid notes(first: 100, after: $after) { pageInfo { hasNextPage endCursor } nodes { ${NOTE_METADATA} } } }
    }`,
  );
  const query = `query Notes($path: ID!, $after: String, ${kinds.map((on) => `$${on}: [String!]`).join(', ')}) {
    project(fullPath: $path) { ${selections.join(' ')} }
  }`;
  const iids = kinds.map((on) => [on, targets.filter((item) => item.on === on).map(({ number }) => String(number))]);
  const variables = { path: api.id, after, ...Object.fromEntries(iids) };
  const { project } = await api.graphql(query, variables, metadataResponseSchema);
  for (const target of targets) {
    const page = project[target.on]?.nodes.find(({ iid }) => iid === target.number)?.notes;
    // Otherwise all of its notes would count as deleted.
    if (!page) throw new Error(`GitLab GraphQL returned no ${target.on} with iid ${target.number}.`);
    for (const node of page.nodes) if (node) metadataById.set(parseGlobalId(node.id), node);
    if (page.pageInfo.hasNextPage) await addNoteMetadata(api, [target], metadataById, page.pageInfo.endCursor);
  }
}

/** Converts a GraphQL id, such as `gid://gitlab/Note/7`, to the REST id. */
export function parseGlobalId(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1);
}
