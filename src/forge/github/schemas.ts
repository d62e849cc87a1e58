import * as z from 'zod';
import { type Actor, type Comment, type Issue, READY_LABEL } from '../../domain/forge-entities.js';
import { createNodesSchema, defineNestedList } from './pagination.js';

/** Selections that several queries share, each beside the schema that reads it. */

export const COPILOT_REVIEWER = 'copilot-pull-request-reviewer[bot]';

export const ACTOR = '{ __typename login }';
export const actorSchema = z
  .object({ __typename: z.string(), login: z.string() })
  .transform(({ __typename, login }): Actor => {
    if (__typename !== 'Bot' && !login.endsWith('[bot]')) return { login, bot: false };
    if (login === 'Copilot') return { login: COPILOT_REVIEWER, bot: true };
    return { login: login.endsWith('[bot]') ? login : `${login}[bot]`, bot: true };
  })
  .nullable();

export const LABELS = 'labels(first: 100) { nodes { name } }';
export const labelsSchema = z
  .object({ nodes: createNodesSchema(z.object({ name: z.string() })) })
  .transform(({ nodes }) => nodes.map(({ name }) => name));

export const ACKNOWLEDGMENT_REACTION = 'EYES';

export const COMMENT = `id body url createdAt lastEditedAt author ${ACTOR} editor ${ACTOR}
  reactionGroups { content viewerHasReacted }`;
export const commentSchema = z.object({
  id: z.string(),
  body: z.string(),
  url: z.string(),
  createdAt: z.string(),
  lastEditedAt: z.string().nullable(),
  author: actorSchema,
  editor: actorSchema,
  reactionGroups: z.array(z.object({ content: z.string(), viewerHasReacted: z.boolean() })).nullable(),
});

export function toComment(node: z.output<typeof commentSchema>, kind: Comment['kind'], on: Comment['on']): Comment {
  const { id, body, url, author, createdAt, lastEditedAt } = node;
  // `editor` is null for a deleted account, which must not be read as "never edited".
  const editor = node.editor ?? (lastEditedAt ? { login: 'ghost', bot: false } : null);
  const acknowledged = node.reactionGroups?.some(
    (group) => group.content === ACKNOWLEDGMENT_REACTION && group.viewerHasReacted,
  );
  const updatedAt = lastEditedAt && lastEditedAt > createdAt ? lastEditedAt : createdAt;
  return { id, kind, on, author, editor, body, url, createdAt, updatedAt, acknowledged: acknowledged ?? false };
}

/** A LabeledEvent has `label`; a RenamedTitleEvent does not. */
const issueEventSchema = z.object({
  createdAt: z.string(),
  actor: actorSchema,
  label: z.object({ name: z.string() }).optional(),
});

const EVENT_LIST = {
  field: 'timelineItems',
  filter: 'itemTypes: [LABELED_EVENT, RENAMED_TITLE_EVENT]',
  fields: `... on LabeledEvent { createdAt actor ${ACTOR} label { name } }
    ... on RenamedTitleEvent { createdAt actor ${ACTOR} }`,
  node: issueEventSchema,
};
export const issueEvents = defineNestedList({ on: 'Issue', ...EVENT_LIST });
export const pullEvents = defineNestedList({ on: 'PullRequest', ...EVENT_LIST });

export function findLastLabeledEvent(events: z.output<typeof issueEventSchema>[]): Issue['labeled'] {
  const event = events.findLast(({ label }) => label?.name.toLowerCase() === READY_LABEL);
  return event ? { by: event.actor, at: event.createdAt } : null;
}

export const objectIdSchema = z.object({ oid: z.string() });

export function createRepositorySchema<T extends z.ZodRawShape>(shape: T): z.ZodObject<{ repository: z.ZodObject<T> }> {
  return z.object({ repository: z.object(shape) });
}

/** A query on this repository. `variables` declares any beyond its owner and name. */
export function buildRepositoryQuery(operation: string, variables: string, selection: string): string {
  return `query ${operation}($owner: String!, $name: String!, ${variables}) {
    repository(owner: $owner, name: $name) { ${selection}
    }
  }`;
}
