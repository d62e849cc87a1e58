import * as z from 'zod';
import { type Candidate, READY_LABEL } from '../../../domain/forge-entities.js';
import { FORK_REASON } from '../../forge.js';
import type { GitHubApi } from '../api.js';
import { createPageSchema, PAGE_INFO } from '../pagination.js';
import {
  ACTOR,
  actorSchema,
  buildRepositoryQuery,
  createRepositorySchema,
  findLastLabeledEvent,
  LABELS,
  labelsSchema,
  pullEvents,
} from '../schemas.js';

export function buildLabeledPullsSelection(pageArguments: string): string {
  return `pullRequests(${pageArguments}, states: OPEN, orderBy: { field: CREATED_AT, direction: ASC }) {
    ${PAGE_INFO} nodes { id number title headRefName isCrossRepository author ${ACTOR} ${LABELS} ${pullEvents.selection} }
  }`;
}

export const labeledPullsSchema = createPageSchema(
  z.object({
    id: z.string(),
    number: z.int(),
    title: z.string(),
    headRefName: z.string(),
    isCrossRepository: z.boolean(),
    author: actorSchema,
    labels: labelsSchema,
    timelineItems: pullEvents.page,
  }),
);
type LabeledPullsPage = z.output<typeof labeledPullsSchema>;

const PAGE_QUERY = buildRepositoryQuery(
  'LabeledPulls',
  '$label: String!, $after: String',
  buildLabeledPullsSelection('first: 50, after: $after, labels: [$label]'),
);

/** Lists the open pull requests with `label`, oldest first. `firstPage` was filtered by READY_LABEL. */
export async function listLabeledPulls(
  api: GitHubApi,
  label: string,
  firstPage: LabeledPullsPage,
): Promise<Candidate[]> {
  const fetchPage = async (after: string | null): Promise<LabeledPullsPage> => {
    const responseSchema = createRepositorySchema({ pullRequests: labeledPullsSchema });
    const options = { requiredPermission: 'pull-requests: write' };
    return (await api.graphql(PAGE_QUERY, { label, after }, responseSchema, options)).repository.pullRequests;
  };
  let page = label !== READY_LABEL && firstPage.nodes.length === 0 ? await fetchPage(null) : firstPage;
  const nodes = [...page.nodes];
  while (page.pageInfo.hasNextPage) {
    page = await fetchPage(page.pageInfo.endCursor);
    nodes.push(...page.nodes);
  }
  return Promise.all(
    nodes.map(async ({ id, number, title, author, labels, headRefName, isCrossRepository, timelineItems }) => ({
      on: 'pull' as const,
      number,
      item: null,
      title,
      author,
      labels,
      branch: headRefName,
      labeled: findLastLabeledEvent(await pullEvents.fetchAll(api, id, timelineItems)),
      blockedReason: isCrossRepository ? FORK_REASON : null,
    })),
  );
}
