import { ignoreClientErrors } from '../../client-error.js';
import { type Forge, filterPullRequestsByPrefix, type ListedPullRequest } from '../../forge.js';
import { type GiteaApi, PAGE_SIZE } from '../api.js';
import type { GiteaContext } from '../context.js';
import { listReferencingPulls, readTimeline, type Timeline } from '../issues/read.js';
import { PullRequest } from '../schemas.js';

const AGIT_FLOW = 1;

export function fetchPull(api: GiteaApi, number: number): Promise<PullRequest> {
  return api.get(`pulls/${number}`, PullRequest);
}

/** An AGit pull request has this repository as its head, but no branch, and any reader can push one. */
export function isFromFork({ head, base, flow }: PullRequest): boolean {
  return head.repo_id !== base.repo_id || head.label === '' || flow === AGIT_FLOW;
}

export function getPullState(pull: PullRequest): ListedPullRequest['state'] {
  return pull.merged ? 'merged' : pull.state;
}

async function fetchReferencingPulls(context: GiteaContext, timeline: Timeline): Promise<PullRequest[]> {
  const { id } = await context.getRepository();
  const items = listReferencingPulls(timeline).filter(({ repository }) => repository?.id === id);
  return Promise.all(items.map(({ number }) => fetchPull(context.api, number)));
}

function listNewestPulls(api: GiteaApi): Promise<PullRequest[]> {
  return api.list('pulls', PullRequest, { state: 'all' }, PAGE_SIZE);
}

/** The open one of the pull requests from `branch`, else the newest. */
function selectBranchPull(pulls: PullRequest[], branch: string): PullRequest | undefined {
  const matches = pulls
    .filter((pull) => !isFromFork(pull) && pull.head.label === branch)
    .sort((left, right) => right.number - left.number);
  return matches.find(({ state }) => state === 'open') ?? matches[0];
}

export async function findOpenPull(api: GiteaApi, branch: string): Promise<PullRequest | undefined> {
  return selectBranchPull(await api.list('pulls', PullRequest, { state: 'open' }), branch);
}

/**
 * No listing filters by head branch, and `pulls/BASE/HEAD` returns the oldest match. The issue's `timeline` normally
 * has the pull request, which saves the listings.
 */
export async function findBranchPull(
  context: GiteaContext,
  branch: string,
  timeline: Timeline,
): Promise<PullRequest | undefined> {
  const { api } = context;
  const referencing = selectBranchPull(await fetchReferencingPulls(context, timeline), branch);
  if (referencing && getPullState(referencing) !== 'closed') return referencing;
  const pull = (await findOpenPull(api, branch)) ?? referencing ?? selectBranchPull(await listNewestPulls(api), branch);
  return pull && pull !== referencing ? fetchPull(api, pull.number) : pull;
}

export async function listPullRequests(
  context: GiteaContext,
  prefix: string,
  issue: number,
): ReturnType<Forge['listPullRequests']> {
  const { api } = context;
  const [newest, timeline] = await Promise.all([
    listNewestPulls(api),
    readTimeline(api, issue).catch(ignoreClientErrors(404)),
  ]);
  const pulls = [...newest, ...(await fetchReferencingPulls(context, timeline ?? []))];
  return filterPullRequestsByPrefix(
    pulls
      .filter((pull) => !isFromFork(pull))
      .map((pull) => ({ number: pull.number, branch: pull.head.label, state: getPullState(pull) })),
    prefix,
  );
}
