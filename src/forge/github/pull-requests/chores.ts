import * as z from 'zod';
import { isClientError } from '../../client-error.js';
import type { Forge } from '../../forge.js';
import type { GitHubApi } from '../api.js';

export function createMergeOperations(api: GitHubApi): Pick<Forge, 'rerunChecks' | 'ensureReviewRequest'> {
  return {
    async rerunChecks(runId) {
      const route = 'POST /repos/{owner}/{repo}/actions/runs/{runId}/rerun-failed-jobs';
      await api.rest(route, { runId }, z.unknown(), { requiredPermission: 'actions: write' }).catch((error) => {
        if (!isClientError(error, 403) || !/already running/i.test(error.message)) throw error;
      });
    },

    // GitHub ignores a request that is already pending.
    async ensureReviewRequest({ number }, name) {
      const teamSlug = name.split('/')[1];
      await api.rest(
        'POST /repos/{owner}/{repo}/pulls/{number}/requested_reviewers',
        { number, ...(teamSlug ? { team_reviewers: [teamSlug] } : { reviewers: [name] }) },
        z.unknown(),
        { requiredPermission: 'pull-requests: write', isIdempotent: true },
      );
    },
  };
}
