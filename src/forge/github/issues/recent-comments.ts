import * as z from 'zod';
import type { Comment } from '../../../domain/forge-entities.js';
import { RECENT_LIMITS, type RecentComments } from '../../forge.js';
import type { GitHubApi } from '../api.js';
import { createNodesSchema } from '../pagination.js';
import { buildRepositoryQuery, COMMENT, commentSchema, toComment } from '../schemas.js';

function buildSelection(field: string, itemCount: number, extraFields = ''): string {
  return `${field}(first: ${itemCount}, states: OPEN, orderBy: { field: UPDATED_AT, direction: DESC }) {
    nodes { number ${extraFields} comments(last: ${RECENT_LIMITS.comments}) { nodes { ${COMMENT} } } }
  }`;
}

export const RECENT_COMMENTS = `recentIssues: ${buildSelection('issues', RECENT_LIMITS.issues)}
  recentPulls: ${buildSelection('pullRequests', RECENT_LIMITS.pulls, 'headRefName')}`;

const itemsSchema = z.object({
  nodes: createNodesSchema(
    z.object({
      number: z.int(),
      headRefName: z.string().optional(),
      comments: z.object({ nodes: createNodesSchema(commentSchema) }),
    }),
  ),
});
export const recentCommentsSchema = z.object({ recentIssues: itemsSchema, recentPulls: itemsSchema });
export type RecentCommentNodes = z.output<typeof recentCommentsSchema>;

const RECENT_COMMENTS_QUERY = buildRepositoryQuery('RecentComments', '', RECENT_COMMENTS);

/** `prefetchedNodes` replaces the request. */
export async function listRecentComments(
  api: GitHubApi,
  prefetchedNodes?: RecentCommentNodes,
): Promise<RecentComments[]> {
  const responseSchema = z.object({ repository: recentCommentsSchema });
  const { recentIssues, recentPulls } =
    prefetchedNodes ??
    (await api.graphql(RECENT_COMMENTS_QUERY, {}, responseSchema, { requiredPermission: 'issues: write' })).repository;
  const toItems = ({ nodes }: typeof recentIssues, on: Comment['on']): RecentComments[] =>
    nodes.map(({ number, headRefName, comments }) => ({
      target: { on, number },
      branch: headRefName,
      comments: comments.nodes.map((node) => toComment(node, 'issue_comment', on)),
    }));
  return [...toItems(recentIssues, 'issue'), ...toItems(recentPulls, 'pull')];
}
