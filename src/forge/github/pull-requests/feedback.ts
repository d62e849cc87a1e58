import * as z from 'zod';
import type { Comment, ReviewThread } from '../../../domain/forge-entities.js';
import type { GitHubApi } from '../api.js';
import { defineNestedList } from '../pagination.js';
import { COMMENT, commentSchema, objectIdSchema, toComment } from '../schemas.js';

/** Reads the comments on a pull request from GitHub's three connections: comments, reviews and review threads. */

const commentList = defineNestedList({ on: 'PullRequest', field: 'comments', fields: COMMENT, node: commentSchema });

const reviewList = defineNestedList({
  on: 'PullRequest',
  field: 'reviews',
  fields: `${COMMENT} state submittedAt commit { oid }`,
  node: commentSchema.extend({
    state: z.enum(['PENDING', 'APPROVED', 'CHANGES_REQUESTED', 'COMMENTED', 'DISMISSED']),
    submittedAt: z.string().nullable(),
    commit: objectIdSchema.nullable(),
  }),
});

const threadCommentList = defineNestedList({
  on: 'PullRequestReviewThread',
  field: 'comments',
  size: 30,
  // `commit` follows the head as it moves; `originalCommit` is the one that was reviewed.
  fields: `${COMMENT} state publishedAt originalCommit { oid }
    copilotCodeReviewSeverity # newer: copilotCodeReviewSeverity
  `,
  node: commentSchema.extend({
    state: z.string(),
    publishedAt: z.string().nullable(),
    originalCommit: objectIdSchema.nullable(),
    copilotCodeReviewSeverity: z.string().nullish(),
  }),
});

const threadSchema = z.object({
  id: z.string(),
  isResolved: z.boolean(),
  isOutdated: z.boolean(),
  path: z.string(),
  subjectType: z.string(),
  diffSide: z.string(),
  startDiffSide: z.string().nullable(),
  line: z.int().nullable(),
  startLine: z.int().nullable(),
  comments: threadCommentList.page,
});

const threadList = defineNestedList({
  on: 'PullRequest',
  field: 'reviewThreads',
  size: 50,
  fields: `id isResolved isOutdated path subjectType diffSide startDiffSide line startLine ${threadCommentList.selection}`,
  node: threadSchema,
});

export const FEEDBACK = `${commentList.selection} ${reviewList.selection} ${threadList.selection}`;
export const feedbackSchema = z.object({
  id: z.string(),
  comments: commentList.page,
  reviews: reviewList.page,
  reviewThreads: threadList.page,
});

const SEVERITIES: Record<string, Comment['severity']> = { HIGH: 'high', MEDIUM: 'medium', LOW: 'low' };

/** Oldest first. Omits PENDING reviews, which GitHub returns if the token belongs to their author. */
export async function readFeedback(api: GitHubApi, pull: z.output<typeof feedbackSchema>): Promise<Comment[]> {
  const [commentNodes, reviewNodes, threadNodes] = await Promise.all([
    commentList.fetchAll(api, pull.id, pull.comments),
    reviewList.fetchAll(api, pull.id, pull.reviews),
    threadList.fetchAll(api, pull.id, pull.reviewThreads),
  ]);
  const comments = commentNodes.map((node) => toComment(node, 'issue_comment', 'pull'));
  for (const node of reviewNodes) {
    if (node.state === 'PENDING') continue;
    const published = toComment({ ...node, createdAt: node.submittedAt ?? node.createdAt }, 'review', 'pull');
    comments.push({ ...published, reviewState: node.state, commit: node.commit?.oid });
  }
  for (const threadNode of threadNodes) {
    for (const node of await threadCommentList.fetchAll(api, threadNode.id, threadNode.comments)) {
      if (node.state === 'PENDING') continue;
      comments.push({
        ...toComment({ ...node, createdAt: node.publishedAt ?? node.createdAt }, 'review_comment', 'pull'),
        commit: node.originalCommit?.oid,
        thread: toThread(threadNode),
        severity: SEVERITIES[node.copilotCodeReviewSeverity ?? ''],
      });
    }
  }
  return comments.sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
}

function toThread(node: z.output<typeof threadSchema>): ReviewThread {
  // Line numbers on the LEFT side of the diff refer to the base commit.
  const isOnHead =
    node.subjectType === 'LINE' && !node.isOutdated && ![node.diffSide, node.startDiffSide].includes('LEFT');
  const lines = isOnHead && node.line !== null ? { start: node.startLine ?? node.line, end: node.line } : null;
  return { id: node.id, resolved: node.isResolved, outdated: node.isOutdated, path: node.path, lines };
}
