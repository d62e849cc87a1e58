import * as z from 'zod';
import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { isClientError } from '../client-error.js';
import type { Forge } from '../forge.js';
import { classifyPushRejection } from '../push-rejection.js';
import type { GitHubApi } from './api.js';
import { explainRefUpdateFailure, REF_UPDATE_FAILED } from './errors.js';

const WRITE_OPTIONS = { requiredPermission: 'contents: write', isIdempotent: true };
const signedCommitSchema = z.object({ sha: z.string(), verification: z.object({ verified: z.boolean() }) });

/** GitHub signs a commit that a bot makes through the API, as long as the request names no author. */
export async function signCommit(
  api: GitHubApi,
  commit: Parameters<Forge['signCommit']>[0],
  ref: string,
): Promise<string> {
  const { tree, parents, message } = commit;
  const createdCommit = await api.rest(
    'POST /repos/{owner}/{repo}/git/commits',
    { tree, parents, message },
    signedCommitSchema,
    WRITE_OPTIONS,
  );
  if (!createdCommit.verification.verified) {
    throw new SetupError(
      t`GitHub does not sign commits that are made with a personal access token.`,
      t`Sign in with the workflow token or a GitHub App, or set \`signed_commits: false\`.`,
    );
  }
  await upsertRef(api, ref, createdCommit.sha).catch((error) => {
    if (isClientError(error) && REF_UPDATE_FAILED.test(error.message)) throw explainRefUpdateFailure(ref);
    throw (isClientError(error) && classifyPushRejection(error.message)) || error;
  });
  return createdCommit.sha;
}

async function upsertRef(api: GitHubApi, ref: string, sha: string): Promise<void> {
  // Branches are only fast-forwarded. Other refs are the agent's temporary refs, and are force-updated.
  const update = { ref: ref.replace(/^refs\//, ''), sha, force: !ref.startsWith('refs/heads/') };
  try {
    await api.rest('PATCH /repos/{owner}/{repo}/git/refs/{ref}', update, z.unknown(), WRITE_OPTIONS);
  } catch (error) {
    if (!isClientError(error, 404, 422) || !/does not exist|not found/i.test(error.message)) throw error;
    await api.rest('POST /repos/{owner}/{repo}/git/refs', { ref, sha }, z.unknown(), {
      ...WRITE_OPTIONS,
      isIdempotent: false,
    });
  }
}
