import * as z from 'zod';
import { SetupError } from '../../../domain/errors.js';
import { t } from '../../../domain/fixed-text.js';
import type { PullRequest } from '../../../domain/forge-entities.js';
import { ignoreClientErrors, isClientError } from '../../client-error.js';
import type { Forge } from '../../forge.js';
import { retryForgeRequest, ServiceUnavailableError } from '../../retry.js';
import { createUnsupportedError } from '../../unsupported.js';
import { type GitLabApi, parseResponse } from '../api.js';
import type { GitLabProject } from '../project.js';
import { idSchema } from '../schemas.js';
import { fetchMergeRequest, findBranchMergeRequest } from '../task-view.js';
import { escapeQuickActions, formatMergeRequestTitle } from '../text.js';

/** The `detailed_merge_status` values for which mergeability is not yet determined. */
const PENDING_MERGE_STATUSES = ['checking', 'unchecked', 'preparing', 'approvals_syncing', 'ci_still_running'];
const MISSING_SOURCE_BRANCH = /source_branch\W+does not exist/;
/** GitLab 19 validates `source_branch` against a cache that was seen 37 s behind a push. The sum is 61 s. */
const BRANCH_LAG_DELAYS_MS = [1_000, 2_000, 4_000, 8_000, 16_000, 30_000];
const usersSchema = z.array(idSchema.extend({ username: z.string() }));
const reviewersSchema = z.object({ reviewers: z.array(idSchema) });
const REREVIEW_MUTATION = `mutation Rereview($input: MergeRequestReviewerRereviewInput!) {
  result: mergeRequestReviewerRereview(input: $input) { errors }
}`;
const rereviewSchema = z.object({ result: z.object({ errors: z.array(z.string()) }) });

export function createPullRequestWrites(
  api: GitLabApi,
): Pick<Forge, 'ensurePullRequest' | 'updatePullRequest' | 'requestReview' | 'resolveThread'> {
  const { rest, id } = api;
  return {
    async ensurePullRequest({ branch, base, title, body }) {
      if ((await findBranchMergeRequest(api, branch))?.state === 'open') return;
      async function createMergeRequest(): Promise<void> {
        try {
          await rest.MergeRequests.create(id, branch, base, formatMergeRequestTitle(title, true), {
            description: escapeQuickActions(body),
          });
        } catch (error) {
          // 409 means that another run, or an attempt whose response was lost, opened it.
          if (isClientError(error, 409)) return;
          const isLagging = isClientError(error, 400) && MISSING_SOURCE_BRANCH.test(error.message);
          throw isLagging ? new ServiceUnavailableError(error.message) : error;
        }
      }
      await retryForgeRequest(createMergeRequest, true, api.sleep, BRANCH_LAG_DELAYS_MS);
    },
    async updatePullRequest(pull, { title, body, ready, close }) {
      await rest.MergeRequests.edit(id, pull.number, {
        title: formatMergeRequestTitle(title ?? pull.title, pull.draft && !ready),
        description: body === undefined ? undefined : escapeQuickActions(body),
        stateEvent: close && 'close',
      });
    },
    async requestReview(pull, request) {
      if ('reviewer' in request) return requestReviewer(api, pull, request.reviewer);
      throw createUnsupportedError('GitLab', 'reviewerWorkflow', request.workflow);
    },
    async resolveThread(pull, thread) {
      // A thread on the issue returns 404 here, and does not block the merge.
      await rest.MergeRequestDiscussions.resolve(id, pull, thread, true).catch(ignoreClientErrors(404));
    },
  };
}

export async function findUser(
  api: GitLabApi,
  username: string,
): Promise<z.output<typeof usersSchema>[number] | undefined> {
  return (await parseResponse(usersSchema, api.rest.Users.all({ username })))[0];
}

async function requestReviewer(api: GitLabApi, pull: PullRequest, login: string): Promise<void> {
  const [user, { reviewers }] = await Promise.all([findUser(api, login), fetchMergeRequest(api, pull.number)]);
  if (!user) throw new SetupError(t`GitLab has no user ${login}.`, t`Correct the name under \`reviewers\`.`);
  const ids = reviewers.map(({ id }) => id);
  if (ids.includes(user.id)) return requestAnotherReview(api, pull, user.id);
  const response = api.rest.MergeRequests.edit(api.id, pull.number, { reviewerIds: [...ids, user.id] });
  // GitLab reports success, but drops a user who cannot read the merge request, and on Free all but the first reviewer.
  if ((await parseResponse(reviewersSchema, response)).reviewers.some(({ id }) => id === user.id)) return;
  throw new SetupError(
    t`GitLab did not add ${login} as a reviewer.`,
    t`A reviewer needs access to the project, and GitLab Free allows only one.`,
  );
}

/** Assigning a reviewer again notifies nobody, and on GitLab 17.4 neither does the quick action `/request_review`. */
async function requestAnotherReview(api: GitLabApi, pull: PullRequest, userId: number): Promise<void> {
  const input = { projectPath: api.id, iid: String(pull.number), userId: `gid://gitlab/User/${userId}` };
  const [error] = (await api.graphql(REREVIEW_MUTATION, { input }, rereviewSchema)).result.errors;
  if (error) throw new Error(`GitLab rejected the review request for merge request ${pull.number}: ${error}`);
}

/** Whether there is a merge commit is the project's own setting, so only squashing can be chosen here. */
export async function mergePullRequest(
  api: GitLabApi,
  project: GitLabProject,
  pull: PullRequest,
  squash: boolean,
): Promise<void> {
  const options = { sha: pull.head, squash };
  try {
    // The merge endpoint bypasses the merge train, and its `auto_merge` is ignored before GitLab 17.11.
    await (project.merge_trains_enabled
      ? api.rest.MergeTrains.addMergeRequest(api.id, pull.number, options)
      : api.rest.MergeRequests.merge(api.id, pull.number, options));
  } catch (error) {
    const current = await fetchMergeRequest(api, pull.number);
    // An earlier attempt succeeded, but its response was lost.
    if ((current.state === 'merged' || current.merge_when_pipeline_succeeds) && current.sha === pull.head) return;
    const status = current.detailed_merge_status;
    if (error instanceof SetupError) {
      throw new SetupError(
        t`The agent's account may not merge into the target branch.`,
        t`Merge it yourself, or add the account to "Allowed to merge" for that protected branch.`,
      );
    }
    if (!isClientError(error, 400, 405, 422) || PENDING_MERGE_STATUSES.includes(status)) throw error;
    throw new SetupError(
      t`GitLab does not allow the merge yet: ${status.replaceAll('_', ' ')}.`,
      t`Meet the merge checks that the merge request lists, or merge it yourself.`,
    );
  }
}
