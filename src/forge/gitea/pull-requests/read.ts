import type { PullRequest } from '../../../domain/forge-entities.js';
import { ignoreAccessError, ignoreClientErrors } from '../../client-error.js';
import { type TaskTarget, type TaskView, toPullIssue } from '../../forge.js';
import { encodePath, type GiteaApi } from '../api.js';
import { type GiteaContext, getAuthor, toActor } from '../context.js';
import { toComment } from '../issues/comments.js';
import { createEditReader } from '../issues/edit-history.js';
import { findLastLabeledEvent, getLabelNames, readIssue, readTimeline, type Timeline } from '../issues/read.js';
import { getBranchHead } from '../repository.js';
import * as schemas from '../schemas.js';
import { listChecks } from './checks.js';
import { fetchPull, findBranchPull, getPullState } from './find.js';
import { readReviews } from './reviews.js';

const DRAFT_PREFIX = /^(?:\s*(?:WIP:|\[WIP\]))+\s*/i;

export function stripDraftPrefix(title: string): string {
  return title.replace(DRAFT_PREFIX, '');
}

export async function readTaskView(context: GiteaContext, { on, number, branch }: TaskTarget): Promise<TaskView> {
  if (on === 'pull') return readAdoptedView(context, number);
  const [issueRead, branchHead] = await Promise.all([
    readIssue(context, number),
    branch ? getBranchHead(context.api, branch) : null,
  ]);
  const details = branch ? await findBranchPull(context, branch, issueRead?.timeline ?? []) : undefined;
  const pull = details
    ? await readPullRequest(context, details, await readTimeline(context.api, details.number))
    : null;
  return { issue: issueRead?.issue ?? null, pull, branchHead };
}

async function readAdoptedView(context: GiteaContext, number: number): Promise<TaskView> {
  const { api } = context;
  const repository = await context.getRepository();
  const details = await fetchPull(api, number).catch(ignoreClientErrors(404));
  if (!details) return { issue: null, pull: null, branchHead: null };
  const [timeline, branchHead] = await Promise.all([readTimeline(api, number), getBranchHead(api, details.head.label)]);
  const pull = await readPullRequest(context, details, timeline);
  const issue = toPullIssue(pull, { author: getAuthor(repository, details), labeled: findLastLabeledEvent(timeline) });
  return { issue, pull, branchHead };
}

async function readPullRequest(
  context: GiteaContext,
  details: schemas.PullRequest,
  timeline: Timeline,
): Promise<PullRequest> {
  const { api } = context;
  const { number, base } = details;
  const head = details.head.sha;
  const isOpen = details.state === 'open';
  const hasBaseMoved = isOpen && base.sha !== '' && details.merge_base !== base.sha;
  const [readEdits, rule] = await Promise.all([
    createEditReader(context, number),
    isOpen ? api.get(`branches/${encodePath(base.label)}`, schemas.Branch).catch(ignoreClientErrors(404)) : null,
  ]);
  const conversation = timeline.filter(({ type }) => type === 'comment');
  const [comments, reviews, checks, reactions, conflicted, behind] = await Promise.all([
    Promise.all(conversation.map((comment) => toComment(context, comment, 'pull', readEdits))),
    readReviews(context, { number, head }, readEdits),
    listChecks(api, head, rule),
    api.list(`issues/${number}/reactions`, schemas.Reaction),
    hasBaseMoved && !details.mergeable && isConflicted(context, head, base.sha),
    hasBaseMoved && requiresCurrentBranch(api, rule),
  ]);
  return {
    id: String(details.id),
    number,
    url: details.html_url,
    title: stripDraftPrefix(details.title),
    body: details.body,
    state: getPullState(details),
    draft: details.draft,
    head,
    base: base.label,
    baseHead: base.sha || null,
    conflicted,
    behind,
    queued:
      isOpen && timeline.findLast(({ type }) => type.endsWith('_scheduled_merge'))?.type === 'pull_scheduled_merge',
    labels: getLabelNames(details),
    comments: [...comments, ...reviews].sort((left, right) => left.createdAt.localeCompare(right.createdAt)),
    checks,
    thumbsUp: reactions.flatMap(({ content, user, created_at }) => {
      const by = toActor(user);
      return content === '+1' && by ? { by, at: created_at } : [];
    }),
  };
}

/** `mergeable` is also false for a draft, and after each push until Gitea has checked it, so git decides. */
async function isConflicted(context: GiteaContext, head: string, base: string): Promise<boolean> {
  const key = `${head} ${base}`;
  const conflicted =
    context.conflicts.get(key) ?? (await (await import('./conflicts.js')).hasMergeConflict(context, head, base));
  context.conflicts.set(key, conflicted);
  return conflicted;
}

/** The name of the rule is empty unless the account administers the repository. */
async function requiresCurrentBranch(api: GiteaApi, branch: schemas.Branch | null): Promise<boolean> {
  const name = branch?.effective_branch_protection_name;
  if (!name) return false;
  const rule = await api
    .get(`branch_protections/${encodeURIComponent(name)}`, schemas.BranchProtection)
    .catch(ignoreAccessError);
  return rule?.block_on_outdated_branch === true;
}
