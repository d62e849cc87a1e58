import * as z from 'zod';
import { joinText, t } from '../../../domain/fixed-text.js';
import { AGENT_BRANCH_PREFIX, type Candidate, type Issue, READY_LABEL } from '../../../domain/forge-entities.js';
import { FORK_REASON, type ItemTarget, type RankFunction } from '../../forge.js';
import { ALL_PAGES, type GitLabApi, parseResponse } from '../api.js';
import {
  CONFIDENTIAL_TITLE,
  canDiscloseContent,
  type GitLabProject,
  getIssueVisibilityLevel,
  getVisibilityLevel,
} from '../project.js';
import {
  actorSchema,
  createTimeComparator,
  type IssueItem,
  isFromFork,
  issueItemSchema,
  type MergeRequestItem,
  mergeRequestItemSchema,
} from '../schemas.js';

const PAGE_SIZE = 50;
const MEMBERS_ONLY_REASON = t`only members can read it, and working on it would show its text to everyone who can read the code`;

export const labelNamesSchema = z.array(z.object({ name: z.string() }).transform(({ name }) => name));
const labelEventsSchema = z.array(
  z.object({
    action: z.string(),
    created_at: z.string(),
    user: actorSchema,
    label: z.object({ name: z.string() }).nullable(),
  }),
);
const issueLinksSchema = z.array(
  z.object({ iid: z.int(), project_id: z.int(), state: z.string(), link_type: z.string() }),
);

function isReadyLabel(name: string | undefined): boolean {
  return name?.toLowerCase() === READY_LABEL;
}

/** An item of a listing. Its candidate costs further requests. */
type ListedItem = Parameters<RankFunction>[0] & { readCandidate(): Promise<Candidate> };

/**
 * Yields the open merge requests with READY_LABEL, oldest first, then the issues in issue board order, which is oldest
 * first unless a user reorders them.
 */
export async function* listLabeledItems(
  api: GitLabApi,
  project: GitLabProject,
  getRank?: RankFunction,
): AsyncGenerator<Candidate> {
  const items: ListedItem[] = [];
  for await (const item of listItems(api, project)) {
    if (getRank) items.push(item);
    else yield await item.readCandidate();
  }
  if (!getRank) return;
  for (const item of items.sort((left, right) => getRank(left) - getRank(right))) yield await item.readCandidate();
}

async function* listItems(api: GitLabApi, project: GitLabProject): AsyncGenerator<ListedItem> {
  // Labels that differ in case are different labels, and the filter is exact.
  const labelNames = await parseResponse(
    labelNamesSchema,
    api.rest.ProjectLabels.all(api.id, { ...ALL_PAGES, search: READY_LABEL }),
  );
  const readyLabels = [...new Set(labelNames.filter(isReadyLabel))];
  const pulls = (await Promise.all(readyLabels.map((label) => listOpenMergeRequests(api, label)))).flat();
  for (const pull of new Map(pulls.map((item) => [item.iid, item])).values()) {
    yield {
      on: 'pull',
      number: pull.iid,
      labels: pull.labels,
      readCandidate: () => toPullCandidate(api, project, pull),
    };
  }
  const seenIssueIds = new Set<number>();
  for (const label of readyLabels) {
    for await (const issue of listOpenIssues(api, label)) {
      if (seenIssueIds.has(issue.iid)) continue;
      seenIssueIds.add(issue.iid);
      const readCandidate = (): Promise<Candidate> => toIssueCandidate(api, project, issue);
      yield { on: 'issue', number: issue.iid, labels: issue.labels, readCandidate };
    }
  }
}

export async function toIssueCandidate(api: GitLabApi, project: GitLabProject, issue: IssueItem): Promise<Candidate> {
  const target = { on: 'issue', number: issue.iid } as const;
  const [labeled, blockedReason] = await Promise.all([
    findLastLabeledEvent(api, target),
    getBlockedReason(api, project, issue),
  ]);
  const title = blockedReason === MEMBERS_ONLY_REASON ? CONFIDENTIAL_TITLE : issue.title;
  return { ...target, item: null, title, author: issue.author, labels: issue.labels, labeled, blockedReason };
}

async function toPullCandidate(api: GitLabApi, project: GitLabProject, pull: MergeRequestItem): Promise<Candidate> {
  const target = { on: 'pull', number: pull.iid } as const;
  const isVisible = canDiscloseContent(project, getVisibilityLevel(project, 'merge_requests'));
  const forkReason = isFromFork(pull) ? FORK_REASON : null;
  return {
    ...target,
    item: null,
    title: isVisible ? pull.title : CONFIDENTIAL_TITLE,
    author: pull.author,
    labels: pull.labels,
    branch: pull.source_branch,
    labeled: await findLastLabeledEvent(api, target),
    blockedReason: isVisible ? forkReason : MEMBERS_ONLY_REASON,
  };
}

function listOpenMergeRequests(api: GitLabApi, labels: string): Promise<MergeRequestItem[]> {
  const filter = { projectId: api.id, labels, state: 'opened', orderBy: 'created_at', sort: 'asc' } as const;
  return parseResponse(z.array(mergeRequestItemSchema), api.rest.MergeRequests.all({ ...filter, ...ALL_PAGES }));
}

async function* listOpenIssues(api: GitLabApi, labels: string): AsyncGenerator<IssueItem> {
  const filter = { projectId: api.id, labels, state: 'opened', orderBy: 'relative_position', sort: 'asc' } as const;
  for (let page: number | null = 1; page !== null; ) {
    const response: { data: unknown; paginationInfo: { next: number | null } } = await api.rest.Issues.all({
      ...filter,
      page,
      perPage: PAGE_SIZE,
      showExpanded: true,
    });
    yield* await parseResponse(z.array(issueItemSchema), response.data);
    page = response.paginationInfo.next;
  }
}

export async function findLastLabeledEvent(api: GitLabApi, { on, number }: ItemTarget): Promise<Issue['labeled']> {
  const service = on === 'issue' ? api.rest.IssueLabelEvents : api.rest.MergeRequestLabelEvents;
  const events = await parseResponse(labelEventsSchema, service.all(api.id, number, ALL_PAGES));
  const lastEvent = events
    .sort(createTimeComparator((event) => event.created_at))
    .findLast(({ action, label }) => action === 'add' && isReadyLabel(label?.name));
  return lastEvent ? { by: lastEvent.user, at: lastEvent.created_at } : null;
}

async function getBlockedReason(api: GitLabApi, project: GitLabProject, issue: IssueItem): Promise<string | null> {
  if (!canDiscloseContent(project, getIssueVisibilityLevel(project, issue))) return MEMBERS_ONLY_REASON;
  const [links, closingPulls] = await Promise.all([
    parseResponse(issueLinksSchema, api.rest.IssueLinks.all(api.id, issue.iid)),
    issue.merge_requests_count === 0
      ? []
      : parseResponse(z.array(mergeRequestItemSchema), api.rest.Issues.allClosedByMergeRequestst(api.id, issue.iid)),
  ]);
  const formatReference = (prefix: string, item: { iid: number; project_id: number }): string =>
    item.project_id === project.id ? `${prefix}${item.iid}` : t`an item in another project`;

  const blockers = links.filter(({ link_type, state }) => link_type === 'is_blocked_by' && state === 'opened');
  if (blockers.length > 0)
    return t`blocked by ${joinText([...new Set(blockers.map((item) => formatReference('#', item)))], ', ')}`;
  const closingPull = closingPulls.find((pull) => {
    const isAgentPull =
      pull.project_id === project.id && !isFromFork(pull) && pull.source_branch.startsWith(AGENT_BRANCH_PREFIX);
    return pull.state === 'open' && !isAgentPull;
  });
  return closingPull ? t`being fixed by ${formatReference('!', closingPull)}` : null;
}
