import * as z from 'zod';
import { type Candidate, READY_LABEL } from '../../../domain/forge-entities.js';
import type { GitHubApi } from '../api.js';
import { createPageSchema, PAGE_INFO } from '../pagination.js';
import { buildRepositoryQuery, labelsSchema } from '../schemas.js';
import { CANDIDATE, candidateIssueSchema, isHiddenRelation, toCandidate } from './candidates.js';
import { buildLabeledPullsSelection, labeledPullsSchema, listLabeledPulls } from './labeled-pulls.js';

function buildIssuesSelection(pageArguments: string): string {
  return `issues(${pageArguments}, states: OPEN, orderBy: { field: CREATED_AT, direction: ASC }) {
    ${PAGE_INFO} nodes { ${CANDIDATE} }
  }`;
}

/** Small enough that the initial query, which includes it, costs one rate-limit point. */
export const FIRST_BACKLOG_PAGE = `spellings: labels(first: 100, query: "${READY_LABEL}") { nodes { name } }
  ${buildIssuesSelection(`first: 20, labels: ["${READY_LABEL}"]`)}
  ${buildLabeledPullsSelection(`first: 10, labels: ["${READY_LABEL}"]`)}`;
export const firstBacklogPageSchema = z.object({
  spellings: labelsSchema,
  issues: createPageSchema(candidateIssueSchema),
  pullRequests: labeledPullsSchema,
});
export type FirstBacklogPage = z.output<typeof firstBacklogPageSchema>;

const FIRST_PAGE_QUERY = buildRepositoryQuery('Backlog', '', FIRST_BACKLOG_PAGE);
const NEXT_PAGE_QUERY = buildRepositoryQuery(
  'BacklogPage',
  '$label: String!, $after: String',
  buildIssuesSelection('first: 50, after: $after, labels: [$label]'),
);
const READ_OPTIONS = { requiredPermission: 'issues: write', isIgnorable: isHiddenRelation };

/**
 * Yields the open pull requests with READY_LABEL, then `projectItems` or else the open issues with that label, each
 * oldest first. `prefetchedPage` replaces the first request.
 */
export async function* listLabeledItems(
  api: GitHubApi,
  prefetchedPage?: FirstBacklogPage,
  projectItems?: AsyncIterable<Candidate>,
): AsyncGenerator<Candidate> {
  const firstPage =
    prefetchedPage ??
    (await api.graphql(FIRST_PAGE_QUERY, {}, z.object({ repository: firstBacklogPageSchema }), READ_OPTIONS))
      .repository;
  const label = firstPage.spellings.find((name) => name.toLowerCase() === READY_LABEL) ?? READY_LABEL;
  yield* await listLabeledPulls(api, label, firstPage.pullRequests);
  if (projectItems) return yield* projectItems;
  const fetchPage = async (after: string | null): Promise<FirstBacklogPage['issues']> => {
    const responseSchema = z.object({ repository: firstBacklogPageSchema.pick({ issues: true }) });
    return (await api.graphql(NEXT_PAGE_QUERY, { label, after }, responseSchema, READ_OPTIONS)).repository.issues;
  };

  // The label filter is not documented as case-insensitive, so an empty result is retried with the exact name.
  let page = label !== READY_LABEL && firstPage.issues.nodes.length === 0 ? await fetchPage(null) : firstPage.issues;
  for (;;) {
    for (const issue of page.nodes) yield await toCandidate(api, issue, null);
    if (!page.pageInfo.hasNextPage) return;
    page = await fetchPage(page.pageInfo.endCursor);
  }
}
