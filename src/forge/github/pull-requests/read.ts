import * as z from 'zod';
import type { PullRequest } from '../../../domain/forge-entities.js';
import type { GitHubApi } from '../api.js';
import { createNodesSchema, defineNestedList } from '../pagination.js';
import {
  ACTOR,
  actorSchema,
  buildRepositoryQuery,
  createRepositorySchema,
  LABELS,
  labelsSchema,
  objectIdSchema,
} from '../schemas.js';
import {
  type ChecksAccess,
  COMMIT_CHECKS,
  commitChecksSchema,
  fetchCommitChecks,
  getUnreadableChecks,
  REQUIRED_CHECKS,
  readCheckGroups,
  requiredChecksSchema,
} from './checks.js';
import { FEEDBACK, feedbackSchema, readFeedback } from './feedback.js';
import { type CiSource, changedFiles, readCi } from './read-ci.js';

const PULL_STATES = { OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const;
export const pullRequestStateSchema = z.enum(['OPEN', 'MERGED', 'CLOSED']).transform((state) => PULL_STATES[state]);

const thumbsUpList = defineNestedList({
  on: 'PullRequest',
  field: 'reactions',
  filter: 'content: THUMBS_UP',
  fields: `createdAt user ${ACTOR}`,
  node: z.object({ createdAt: z.string(), user: actorSchema }),
});

export const PULL_REQUEST = `id number url title body state isDraft headRefOid mergeable autoMergeRequest { enabledAt }
  isInMergeQueue # newer: isInMergeQueue
  mergeStateStatus # newer: mergeStateStatus
  ${LABELS} ${thumbsUpList.selection} ${FEEDBACK} ${changedFiles.selection}
  baseRefName baseBranch: baseRef { target { oid } }
  baseRef { ${REQUIRED_CHECKS} }
  commits(last: 1) { nodes { commit { ${COMMIT_CHECKS} } } }`;

export const pullRequestNodeSchema = feedbackSchema.extend({
  number: z.int(),
  url: z.string(),
  title: z.string(),
  body: z.string(),
  state: pullRequestStateSchema,
  isDraft: z.boolean(),
  headRefOid: z.string(),
  mergeable: z.string(),
  mergeStateStatus: z.string().nullish(),
  autoMergeRequest: z.object({}).nullable(),
  isInMergeQueue: z.boolean().default(false),
  labels: labelsSchema,
  reactions: thumbsUpList.page,
  files: changedFiles.page,
  baseRefName: z.string(),
  baseBranch: z.object({ target: objectIdSchema }).nullable(),
  baseRef: requiredChecksSchema.nullable(),
  commits: z.object({ nodes: createNodesSchema(z.object({ commit: commitChecksSchema })) }),
});

export async function readPullRequest(
  api: GitHubApi,
  node: z.output<typeof pullRequestNodeSchema>,
  branchHead: string | null,
  access: ChecksAccess,
  source: CiSource,
  rereadsMergeable: boolean,
): Promise<PullRequest> {
  const { id, number, url, title, body, state } = node;
  // `headRefOid` lags the branch after a push. Until it is updated, the node's checks and mergeability are stale.
  const head = state === 'open' && branchHead ? branchHead : node.headRefOid;
  const commit =
    node.commits.nodes.find((entry) => entry.commit.oid === head)?.commit ??
    (await fetchCommitChecks(api, head, access));
  const unreadableChecks = getUnreadableChecks(access, `${url}/checks`);
  const { baseRefName: baseBranch, baseRef, files } = node;
  const ciPull = { id, url, isOpen: state === 'open', head, baseBranch, requiredNames: baseRef ?? [], files };
  const [comments, ci, reactions, conflicted] = await Promise.all([
    readFeedback(api, node),
    unreadableChecks
      ? { checks: unreadableChecks }
      : readCheckGroups(api, commit).then((groups) => readCi(api, source, ciPull, groups)),
    thumbsUpList.fetchAll(api, id, node.reactions),
    head === node.headRefOid && (rereadsMergeable ? hasConflict(api, node) : node.mergeable === 'CONFLICTING'),
  ]);
  return {
    id,
    number,
    url,
    title,
    body,
    state,
    head,
    base: node.baseRefName,
    baseHead: node.baseBranch?.target.oid ?? null,
    draft: node.isDraft,
    conflicted,
    behind: head === node.headRefOid && node.mergeStateStatus === 'BEHIND',
    queued: state === 'open' && (node.isInMergeQueue || node.autoMergeRequest !== null),
    labels: node.labels,
    comments,
    ...ci,
    thumbsUp: reactions.flatMap(({ user, createdAt }) => (user ? [{ by: user, at: createdAt }] : [])),
  };
}

export const MERGEABLE_DELAY_MS = 2_000;
const MERGEABLE_QUERY = buildRepositoryQuery(
  'Mergeable',
  '$number: Int!',
  'pullRequest(number: $number) { mergeable }',
);

/**
 * GitHub computes `mergeable` on demand and invalidates it when the base changes. In a busy repository every run would
 * read UNKNOWN, so a run that has made no write queries it a second time.
 */
async function hasConflict(
  api: GitHubApi,
  { number, state, mergeable }: z.output<typeof pullRequestNodeSchema>,
): Promise<boolean> {
  if (state !== 'open' || mergeable !== 'UNKNOWN' || api.getWriteCount() > 0) return mergeable === 'CONFLICTING';
  await api.sleep(MERGEABLE_DELAY_MS);
  const responseSchema = createRepositorySchema({ pullRequest: pullRequestNodeSchema.pick({ mergeable: true }) });
  const { repository } = await api.graphql(MERGEABLE_QUERY, { number }, responseSchema, {
    requiredPermission: 'pull-requests: write',
  });
  return repository.pullRequest.mergeable === 'CONFLICTING';
}
