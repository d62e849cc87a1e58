import { joinText, t } from '../../../domain/fixed-text.js';
import { AGENT_BRANCH_PREFIX, type Candidate } from '../../../domain/forge-entities.js';
import { ignoreClientErrors } from '../../client-error.js';
import { FORK_REASON, type RankFunction } from '../../forge.js';
import { PAGE_SIZE } from '../api.js';
import { type GiteaContext, getAuthor } from '../context.js';
import { fetchPull, isFromFork } from '../pull-requests/find.js';
import { Issue } from '../schemas.js';
import {
  findLastLabeledEvent,
  getLabelNames,
  isReadyLabel,
  listReferencingPulls,
  readTimeline,
  type Timeline,
} from './read.js';
import { listLabels } from './write.js';

/** Yields the open pull requests with READY_LABEL, then the issues, each oldest first. */
export async function* listLabeledItems(
  context: GiteaContext,
  getRank: RankFunction = () => 0,
): AsyncGenerator<Candidate> {
  // The API lists the newest first and has no sort parameter, so every page is read.
  const listed = await context.api.list('issues', Issue, { state: 'open', ...(await selectLabelFilter(context)) });
  const items = [...new Map(listed.map((item) => [item.number, item])).values()]
    .filter(({ labels }) => labels.some(isReadyLabel))
    .map((item) => ({
      item,
      key: { on: item.pull_request ? 'pull' : 'issue', number: item.number, labels: getLabelNames(item) } as const,
    }))
    .sort((left, right) => right.key.on.localeCompare(left.key.on) || left.key.number - right.key.number)
    .sort((left, right) => getRank(left.key) - getRank(right.key));
  for (const { item, key } of items) {
    const timeline = await readTimeline(context.api, item.number);
    yield {
      ...key,
      item: null,
      title: item.title,
      author: getAuthor(await context.getRepository(), item),
      labeled: findLastLabeledEvent(timeline),
      ...(item.pull_request
        ? await readPullFields(context, item.number)
        : { blockedReason: await getBlockedReason(context, item.number, timeline), subIssueCount: 0 }),
    };
  }
}

/**
 * The filter ignores an organization's labels, and of several labels with one name it requires all. It is therefore
 * used only where it saves requests and the name is unique.
 */
async function selectLabelFilter(context: GiteaContext): Promise<Record<string, string>> {
  const repository = await context.getRepository();
  if (repository.open_issues_count + repository.open_pr_counter <= 3 * PAGE_SIZE) return {};
  const { own, inherited } = await listLabels(context);
  const [label, ...duplicates] = own.filter(isReadyLabel);
  return label && duplicates.length === 0 && !inherited.some(isReadyLabel) ? { labels: label.name } : {};
}

async function readPullFields(
  { api }: GiteaContext,
  number: number,
): Promise<Pick<Candidate, 'branch' | 'blockedReason'>> {
  const pull = await fetchPull(api, number);
  return { branch: pull.head.label, blockedReason: isFromFork(pull) ? FORK_REASON : null };
}

async function getBlockedReason(context: GiteaContext, number: number, timeline: Timeline): Promise<string | null> {
  const { api } = context;
  const { id } = await context.getRepository();
  // The status is 404 if the repository has dependencies turned off.
  const dependencies = await api.list(`issues/${number}/dependencies`, Issue).catch(ignoreClientErrors(404));
  const blockers = (dependencies ?? [])
    .filter(({ state }) => state === 'open')
    .map((item) => (item.repository?.id === id ? `#${item.number}` : t`an item in another project`));
  if (blockers.length > 0) return t`blocked by ${joinText([...new Set(blockers)], ', ')}`;

  for (const item of listReferencingPulls(timeline, 'closes').filter(({ state }) => state === 'open')) {
    if (item.repository?.id !== id) return t`being fixed by ${t`an item in another project`}`;
    const pull = await fetchPull(api, item.number);
    if (isFromFork(pull) || !pull.head.label.startsWith(AGENT_BRANCH_PREFIX))
      return t`being fixed by ${`#${item.number}`}`;
  }
  return null;
}
