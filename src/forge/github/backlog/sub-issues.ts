import * as z from 'zod';
import { isSameLogin } from '../../../domain/forge-entities.js';
import type { SubIssues } from '../../forge.js';
import type { GitHubApi } from '../api.js';
import { getFullName } from '../endpoint.js';
import type { GraphqlError } from '../errors.js';
import { createNodesSchema, defineNestedList } from '../pagination.js';
import { ACTOR, actorSchema, buildRepositoryQuery, createRepositorySchema } from '../schemas.js';
import { CANDIDATE, candidateIssueSchema, isHiddenRelation, toCandidate } from './candidates.js';

const additionEvents = defineNestedList({
  on: 'Issue',
  field: 'timelineItems',
  filter: 'itemTypes: [SUB_ISSUE_ADDED_EVENT]',
  fields: `... on SubIssueAddedEvent { createdAt actor ${ACTOR} subIssue { id } }`,
  node: z.object({ createdAt: z.string(), actor: actorSchema, subIssue: z.object({ id: z.string() }).nullable() }),
});

// An issue has at most 100 sub-issues.
const SUB_ISSUES_QUERY = buildRepositoryQuery(
  'SubIssues',
  '$issue: Int!',
  `issue(number: $issue) { id ${additionEvents.selection} subIssues(first: 100) { nodes { closedAt ${CANDIDATE} } } }`,
);
const responseSchema = createRepositorySchema({
  issue: z.object({
    id: z.string(),
    timelineItems: additionEvents.page,
    subIssues: z.object({ nodes: createNodesSchema(candidateIssueSchema.extend({ closedAt: z.string().nullable() })) }),
  }),
});

/** A sub-issue may be in a repository that the token cannot read. */
function isIgnorable(error: GraphqlError): boolean {
  const isSubIssueError = error.path.includes('subIssues') || error.path.includes('subIssue');
  return isHiddenRelation(error) || (isSubIssueError && (error.type === 'FORBIDDEN' || error.type === 'NOT_FOUND'));
}

export async function listSubIssues(api: GitHubApi, number: number): Promise<SubIssues> {
  const options = { requiredPermission: 'issues: write', isIgnorable };
  const { issue } = (await api.graphql(SUB_ISSUES_QUERY, { issue: number }, responseSchema, options)).repository;
  const events = await additionEvents.fetchAll(api, issue.id, issue.timelineItems);
  const subIssues = issue.subIssues.nodes.filter(
    ({ state, repository }) => state === 'OPEN' && isSameLogin(repository.nameWithOwner, getFullName(api.endpoint)),
  );
  const candidates = await Promise.all(
    subIssues.map(async (subIssue) => {
      const event = events.findLast((candidate) => candidate.subIssue?.id === subIssue.id);
      const addedToEpic = event && { by: event.actor, at: event.createdAt };
      return { ...(await toCandidate(api, subIssue, null)), addedToEpic };
    }),
  );
  return { candidates, closingTimes: issue.subIssues.nodes.flatMap(({ closedAt }) => closedAt ?? []) };
}
