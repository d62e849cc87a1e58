import { getErrorMessage, SetupError } from '../../../domain/errors.js';
import { t } from '../../../domain/fixed-text.js';
import { isSameLogin, type PullRequest } from '../../../domain/forge-entities.js';
import { ignoreClientErrors, isClientError } from '../../client-error.js';
import type { Forge } from '../../forge.js';
import { retryForgeRequest, ServiceUnavailableError } from '../../retry.js';
import { createUnsupportedError } from '../../unsupported.js';
import type { GiteaApi } from '../api.js';
import { truncateTitle } from '../issues/write.js';
import { fetchPull, findOpenPull } from './find.js';
import { stripDraftPrefix } from './read.js';
import { listReviews } from './reviews.js';

/** Gitea's answer while its conflict check is queued, and also for a conflict. */
const NOT_MERGEABLE = 'try again later';
const MERGE_DELAYS_MS = [500, 1_000, 2_000, 4_000, 8_000];

type PullRequestWrites = Pick<
  Forge,
  | 'ensurePullRequest'
  | 'updatePullRequest'
  | 'requestReview'
  | 'ensureReviewRequest'
  | 'resolveThread'
  | 'mergePullRequest'
  | 'rerunChecks'
>;

/** Gitea derives the draft state from the title's prefix. */
function formatTitle(title: string, draft: boolean): string {
  return truncateTitle(`${draft ? 'WIP: ' : ''}${stripDraftPrefix(title)}`);
}

export function createPullRequestWrites(api: GiteaApi): PullRequestWrites {
  return {
    async ensurePullRequest({ branch, base, title, body }) {
      if (await findOpenPull(api, branch)) return;
      // 409 means that another run opened it.
      const fields = { head: branch, base, title: formatTitle(title, true), body };
      await api.write('POST', 'pulls', fields).catch(ignoreClientErrors(409));
    },
    async updatePullRequest(pull, { title, body, ready, close }) {
      await api.write('PATCH', `pulls/${pull.number}`, {
        title: title === undefined && !ready ? undefined : formatTitle(title ?? pull.title, pull.draft && !ready),
        body,
        state: close && 'closed',
      });
    },
    async requestReview(pull, request) {
      if ('workflow' in request) throw createUnsupportedError('Gitea', 'reviewerWorkflow', request.workflow);
      await requestReviewer(api, pull, request.reviewer);
    },
    async ensureReviewRequest(pull, name) {
      // A new request would revoke an approval. Gitea itself ignores a request that is already pending.
      const verdict = (await listReviews(api, pull.number)).findLast(({ user }) => isSameLogin(user?.login, name));
      if (verdict?.state !== 'APPROVED' || verdict.dismissed) await requestReviewer(api, pull, name);
    },
    // This endpoint exists from Gitea 1.26. An open thread does not block a merge.
    resolveThread: async (_, thread) =>
      void (await api.write('POST', `pulls/comments/${thread}/resolve`).catch(ignoreClientErrors(404, 405))),
    mergePullRequest: (pull, method) =>
      retryForgeRequest(() => mergePullRequest(api, pull, method), true, api.sleep, MERGE_DELAYS_MS),
    rerunChecks: (id) => Promise.reject(new Error(`Cannot rerun ${id}: no check on Gitea has a rerunId.`)),
  };
}

async function requestReviewer(api: GiteaApi, pull: PullRequest, name: string): Promise<void> {
  const [, team] = name.split('/');
  const reviewers = team ? { team_reviewers: [team] } : { reviewers: [name] };
  await api.write('POST', `pulls/${pull.number}/requested_reviewers`, reviewers).catch((error: unknown) => {
    if (!isClientError(error, 404, 422)) throw error;
    throw new SetupError(error.message, t`Correct the name under \`reviewers\`.`);
  });
}

async function mergePullRequest(api: GiteaApi, pull: PullRequest, method: string): Promise<void> {
  try {
    await api.write('POST', `pulls/${pull.number}/merge`, { Do: method, head_commit_id: pull.head });
  } catch (error) {
    const current = await fetchPull(api, pull.number);
    // An earlier attempt succeeded, but its response was lost.
    if (current.merged && current.head.sha === pull.head) return;
    if (current.head.sha !== pull.head) throw new Error(`The head moved from ${pull.head} to ${current.head.sha}.`);
    if (!isClientError(error, 405)) throw error;
    if (error.message.includes(NOT_MERGEABLE)) throw new ServiceUnavailableError(error.message);
    throw new SetupError(getErrorMessage(error), t`Meet the rules of the base branch, or merge it yourself.`);
  }
}
