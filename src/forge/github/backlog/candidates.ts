import * as z from 'zod';
import { joinText, t } from '../../../domain/fixed-text.js';
import { AGENT_BRANCH_PREFIX, type Candidate, isSameLogin } from '../../../domain/forge-entities.js';
import type { GitHubApi } from '../api.js';
import { getFullName } from '../endpoint.js';
import type { GraphqlError } from '../errors.js';
import { createNodesSchema } from '../pagination.js';
import { ACTOR, actorSchema, findLastLabeledEvent, issueEvents, LABELS, labelsSchema } from '../schemas.js';

const REFERENCE = 'number state repository { nameWithOwner }';
const referenceSchema = z.object({
  number: z.int(),
  state: z.string(),
  repository: z.object({ nameWithOwner: z.string() }),
});

export const CANDIDATE = `id title ${REFERENCE} author ${ACTOR} ${LABELS} ${issueEvents.selection}
  closedByPullRequestsReferences(first: 20) { nodes { ${REFERENCE} headRefName isCrossRepository } } # newer: closedByPullRequestsReferences
  blockedBy(first: 50) { nodes { ${REFERENCE} } } # newer: blockedBy
  issueDependenciesSummary { blockedBy } # newer: issueDependenciesSummary
  subIssuesSummary { total completed } # newer: subIssuesSummary
`;

const closingPullSchema = referenceSchema.extend({ headRefName: z.string(), isCrossRepository: z.boolean() });
export const candidateIssueSchema = referenceSchema.extend({
  id: z.string(),
  title: z.string(),
  author: actorSchema,
  labels: labelsSchema,
  timelineItems: issueEvents.page,
  closedByPullRequestsReferences: z.object({ nodes: createNodesSchema(closingPullSchema) }).nullish(),
  blockedBy: z.object({ nodes: createNodesSchema(referenceSchema) }).optional(),
  issueDependenciesSummary: z.object({ blockedBy: z.int() }).optional(),
  subIssuesSummary: z.object({ total: z.int(), completed: z.int() }).optional(),
});
type CandidateIssue = z.output<typeof candidateIssueSchema>;

/** Matches access errors on a blocking issue or closing pull request in a repository that the token cannot read. */
export function isHiddenRelation({ type, path }: GraphqlError): boolean {
  const isRelation = path.includes('blockedBy') || path.includes('closedByPullRequestsReferences');
  return isRelation && (type === 'FORBIDDEN' || type === 'NOT_FOUND');
}

export async function toCandidate(api: GitHubApi, issue: CandidateIssue, item: string | null): Promise<Candidate> {
  const { number, title, author, labels } = issue;
  const labeled = findLastLabeledEvent(await issueEvents.fetchAll(api, issue.id, issue.timelineItems));
  const { total, completed } = issue.subIssuesSummary ?? { total: 0, completed: 0 };
  return {
    on: 'issue',
    subIssueCount: total - completed,
    closedSubIssueCount: completed,
    number,
    item,
    title,
    author,
    labels,
    labeled,
    blockedReason: getBlockedReason(issue, getFullName(api.endpoint)),
  };
}

function getBlockedReason(issue: CandidateIssue, repository: string): string | null {
  type Reference = z.output<typeof referenceSchema>;
  const isInRepository = (item: Reference): boolean => isSameLogin(item.repository.nameWithOwner, repository);
  const isOpen = (item: Reference): boolean => item.state === 'OPEN';
  const formatReference = (item: Reference): string =>
    isInRepository(item) ? `#${item.number}` : t`an item in another repository`;

  if (!isInRepository(issue)) return t`in another repository`;
  if (!isOpen(issue)) return 'closed';

  const blockers = issue.blockedBy?.nodes.filter(isOpen) ?? [];
  if (blockers.length > 0) return t`blocked by ${joinText([...new Set(blockers.map(formatReference))], ', ')}`;
  if (issue.issueDependenciesSummary?.blockedBy) return t`blocked by an item in another repository`;

  const closingPull = issue.closedByPullRequestsReferences?.nodes.find((pull) => {
    const isAgentPull =
      isInRepository(pull) && !pull.isCrossRepository && pull.headRefName.startsWith(AGENT_BRANCH_PREFIX);
    return isOpen(pull) && !isAgentPull;
  });
  return closingPull ? t`being fixed by ${formatReference(closingPull)}` : null;
}
