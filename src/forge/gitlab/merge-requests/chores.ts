import * as z from 'zod';
import { isSameLogin } from '../../../domain/forge-entities.js';
import type { Forge } from '../../forge.js';
import { type GitLabApi, parseResponse } from '../api.js';
import { createPullRequestWrites } from './write.js';

/** Another request would notify a pending reviewer again, and would revoke an approval. */
const SETTLED_STATES = ['unreviewed', 'review_started', 'approved'];
const reviewersSchema = z.array(z.object({ user: z.object({ username: z.string() }), state: z.string() }));

export function createMergeOperations(api: GitLabApi): Pick<Forge, 'rerunChecks' | 'ensureReviewRequest'> {
  return {
    rerunChecks: async (jobId) => void (await api.rest.Jobs.retry(api.id, Number(jobId))),

    async ensureReviewRequest(pull, name) {
      // A group cannot be a reviewer.
      if (name.includes('/')) return;
      const reviewers = await parseResponse(reviewersSchema, api.rest.MergeRequests.showReviewers(api.id, pull.number));
      if (reviewers.some(({ user, state }) => isSameLogin(user.username, name) && SETTLED_STATES.includes(state)))
        return;
      await createPullRequestWrites(api).requestReview(pull, { reviewer: name });
    },
  };
}
