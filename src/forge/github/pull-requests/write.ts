import * as z from 'zod';
import { SetupError } from '../../../domain/errors.js';
import { t } from '../../../domain/fixed-text.js';
import type { PullRequest } from '../../../domain/forge-entities.js';
import { ignoreClientErrors, isClientError } from '../../client-error.js';
import type { Forge } from '../../forge.js';
import { type GitHubApi, sendMutation } from '../api.js';
import { getFullName } from '../endpoint.js';
import { type GraphqlError, PULLS_FORBIDDEN } from '../errors.js';
import { createNodesSchema } from '../pagination.js';
import { buildRepositoryQuery, COPILOT_REVIEWER, createRepositorySchema } from '../schemas.js';
import { findBranchPullRequest } from '../task-view.js';

const PULL_OPTIONS = { requiredPermission: 'pull-requests: write', isIdempotent: true };
/** Marking ready, resolving and merging are denied without `contents: write`, though they change no file. */
const PULL_AND_CONTENT_OPTIONS = { requiredPermission: 'contents: write, pull-requests: write', isIdempotent: true };
const WORKFLOW_LOGIN = 'github-actions[bot]';
const METHOD_DISABLED = /(?:merges|merge commits|merge method.{0,20}) (?:are|is) not allowed/i;

const MERGE_QUEUE_QUERY = buildRepositoryQuery(
  'MergeQueue',
  '$number: Int!',
  `pullRequest(number: $number) { id
    isMergeQueueEnabled # newer: isMergeQueueEnabled
  }`,
);

type NewPullRequest = Parameters<Forge['ensurePullRequest']>[0];

export function createPullRequestWrites(
  api: GitHubApi,
  getLogin: () => Promise<string>,
): Pick<Forge, 'ensurePullRequest' | 'updatePullRequest' | 'resolveThread' | 'mergePullRequest'> {
  return {
    async ensurePullRequest(pull) {
      // GitHub rejects a duplicate pull request only if both have the same base.
      if ((await findBranchPullRequest(api, pull.branch))?.state !== 'open') await createPullRequest(api, pull, true);
    },

    async updatePullRequest(pull, { title, body, ready, close }) {
      if (title !== undefined || body !== undefined || close) {
        await api.rest(
          'PATCH /repos/{owner}/{repo}/pulls/{number}',
          { number: pull.number, title, body, state: close && 'closed' },
          z.unknown(),
          PULL_OPTIONS,
        );
      }
      if (ready && pull.draft)
        await sendMutation(api, 'markPullRequestReadyForReview', { pullRequestId: pull.id }, PULL_AND_CONTENT_OPTIONS);
    },

    async resolveThread(_pull, threadId) {
      await sendMutation(api, 'resolveReviewThread', { threadId }, PULL_AND_CONTENT_OPTIONS).catch(
        ignoreClientErrors('NOT_FOUND'),
      );
    },

    async mergePullRequest(pull, method) {
      const responseSchema = createRepositorySchema({
        pullRequest: z.object({ isMergeQueueEnabled: z.boolean().default(false) }),
      });
      const { pullRequest } = (
        await api.graphql(MERGE_QUEUE_QUERY, { number: pull.number }, responseSchema, PULL_OPTIONS)
      ).repository;
      const input = { pullRequestId: pull.id, expectedHeadOid: pull.head };
      const mergeOptions = { ...PULL_AND_CONTENT_OPTIONS, isIdempotent: false };
      if (pullRequest.isMergeQueueEnabled) {
        if ((await getLogin()) !== WORKFLOW_LOGIN) return sendMutation(api, 'enqueuePullRequest', input, mergeOptions);
        throw new SetupError(
          t`The base branch has a merge queue, and GITHUB_TOKEN cannot add a pull request to it.`,
          t`Select "Merge when ready" on ${pull.url}. For \`auto_merge\` to do that, pass a GitHub App as \`app-id\` and \`app-private-key\`, or a personal access token as \`github-token\`.`,
        );
      }
      await sendMutation(api, 'mergePullRequest', { ...input, mergeMethod: method.toUpperCase() }, mergeOptions).catch(
        (error) => {
          if (!isClientError(error) || !METHOD_DISABLED.test(error.message)) throw error;
          throw new SetupError(
            t`The repository does not allow the merge method "${method}".`,
            t`Set \`merge_method\` to one that it allows.`,
          );
        },
      );
    },
  };
}

async function createPullRequest(api: GitHubApi, pull: NewPullRequest, draft: boolean): Promise<void> {
  const { branch, base, title, body } = pull;
  try {
    await api.rest(
      'POST /repos/{owner}/{repo}/pulls',
      { head: branch, base, title, body, draft },
      z.unknown(),
      PULL_OPTIONS,
    );
  } catch (error) {
    if (!isClientError(error)) throw error;
    if (/a pull request already exists/i.test(error.message)) return;
    if (draft && /draft pull requests are not supported/i.test(error.message))
      return createPullRequest(api, pull, false);
    if (!PULLS_FORBIDDEN.test(error.message)) throw error;
    const range = [base, branch].map((name) => name.split('/').map(encodeURIComponent).join('/')).join('...');
    throw new SetupError(
      t`This repository does not let GitHub Actions open pull requests.`,
      t`Under Settings, Actions, General, switch on "Allow GitHub Actions to create and approve pull requests". The work is pushed, so you can also open it yourself: ${api.endpoint.serverUrl}/${getFullName(api.endpoint)}/compare/${range}?expand=1`,
    );
  }
}

export async function requestReviewer(api: GitHubApi, pull: PullRequest, login: string): Promise<void> {
  const request = { number: pull.number, reviewers: [login.toLowerCase() === 'copilot' ? COPILOT_REVIEWER : login] };
  await api
    .rest('POST /repos/{owner}/{repo}/pulls/{number}/requested_reviewers', request, z.unknown(), PULL_OPTIONS)
    .catch((error) => {
      if (!isClientError(error, 422)) throw error;
      throw new SetupError(
        t`The review request for ${login} was rejected. ${error.message}`,
        t`Give that reviewer access to the repository, or take it out of \`reviewers\`.`,
      );
    });
  if (request.reviewers.includes(COPILOT_REVIEWER)) await assertCopilotRequested(api, pull);
}

const REVIEW_REQUEST_DELAYS_MS = [0, 2_000, 4_000];
const REVIEW_REQUESTS_QUERY = buildRepositoryQuery(
  'ReviewRequests',
  '$number: Int!',
  'pullRequest(number: $number) { reviewRequests(first: 100) { nodes { requestedReviewer { ... on Bot { login } } } } }',
);
const reviewRequestSchema = z.object({ requestedReviewer: z.object({ login: z.string().optional() }).nullable() });
const reviewRequestsSchema = createRepositorySchema({
  pullRequest: z.object({ reviewRequests: z.object({ nodes: createNodesSchema(reviewRequestSchema) }) }),
});

/** If Copilot is unavailable to the account, GitHub can return 2xx without recording the request. */
async function assertCopilotRequested(api: GitHubApi, { number }: PullRequest): Promise<void> {
  // The token may not read a requested team.
  const options = { ...PULL_OPTIONS, isIgnorable: ({ path }: GraphqlError) => path.includes('requestedReviewer') };
  for (const delayMs of REVIEW_REQUEST_DELAYS_MS) {
    if (delayMs > 0) await api.sleep(delayMs);
    const { repository } = await api.graphql(REVIEW_REQUESTS_QUERY, { number }, reviewRequestsSchema, options);
    const logins = repository.pullRequest.reviewRequests.nodes.map((node) => node.requestedReviewer?.login ?? '');
    if (logins.some((login) => /^copilot/i.test(login))) return;
  }
  throw new SetupError(
    t`GitHub accepted the review request for Copilot but did not record it.`,
    t`Enable Copilot code review for the agent's account in the organization's Copilot policies, or take it out of \`reviewers\`.`,
  );
}
