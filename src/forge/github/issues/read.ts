import * as z from 'zod';
import type { Issue } from '../../../domain/forge-entities.js';
import type { GitHubApi } from '../api.js';
import { defineNestedList } from '../pagination.js';
import {
  ACTOR,
  actorSchema,
  COMMENT,
  commentSchema,
  findLastLabeledEvent,
  issueEvents,
  LABELS,
  labelsSchema,
  toComment,
} from '../schemas.js';

const commentList = defineNestedList({ on: 'Issue', field: 'comments', fields: COMMENT, node: commentSchema });
const revisionList = defineNestedList({
  on: 'Issue',
  field: 'userContentEdits',
  fields: `editedAt editor ${ACTOR}`,
  node: z.object({ editedAt: z.string(), editor: actorSchema }),
});

export const ISSUE = `id number url title body state createdAt author ${ACTOR} ${LABELS}
  ${commentList.selection} ${revisionList.selection} ${issueEvents.selection}`;

export const issueNodeSchema = z.object({
  id: z.string(),
  number: z.int(),
  url: z.string(),
  title: z.string(),
  body: z.string(),
  state: z.string(),
  createdAt: z.string(),
  author: actorSchema,
  labels: labelsSchema,
  comments: commentList.page,
  userContentEdits: revisionList.page,
  timelineItems: issueEvents.page,
});

export async function readIssue(api: GitHubApi, node: z.output<typeof issueNodeSchema>): Promise<Issue> {
  const { id, number, url, title, body, author } = node;
  const [commentNodes, revisionNodes, events] = await Promise.all([
    commentList.fetchAll(api, id, node.comments),
    revisionList.fetchAll(api, id, node.userContentEdits),
    issueEvents.fetchAll(api, id, node.timelineItems),
  ]);
  // After the first edit, GitHub also lists the original body as a revision.
  const original = revisionNodes.findLast(({ editedAt }) => editedAt === node.createdAt);
  const edits = [
    ...revisionNodes
      .filter((revision) => revision !== original)
      .map(({ editor, editedAt }) => ({ by: editor, at: editedAt })),
    ...events.filter((event) => !event.label).map((event) => ({ by: event.actor, at: event.createdAt })),
  ];
  return {
    id,
    number,
    url,
    title,
    body,
    author,
    open: node.state === 'OPEN',
    labels: node.labels,
    labeled: findLastLabeledEvent(events),
    edits: edits.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)),
    comments: commentNodes.map((entry) => toComment(entry, 'issue_comment', 'issue')),
  };
}
