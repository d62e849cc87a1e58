import * as z from 'zod';
import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { ClientError } from '../client-error.js';
import { classifyTransientStatus, describeFailedRequest } from '../http.js';
import { ServiceUnavailableError } from '../retry.js';
import { TOKEN_FIX } from './credentials.js';

const errorBodySchema = z
  .object({ message: z.unknown(), error: z.unknown(), error_description: z.unknown() })
  .partial();

export async function classifyGitLabError(response: Response, request: string): Promise<Error> {
  const { status } = response;
  const body = errorBodySchema.safeParse(await response.json().catch(() => null)).data;
  const rawReason = body?.error_description ?? body?.message ?? body?.error ?? response.statusText;
  const reason = typeof rawReason === 'string' ? rawReason : JSON.stringify(rawReason);
  const message = describeFailedRequest('GitLab', request, status, reason);

  const transientError = classifyTransientStatus(response, message);
  if (transientError) return transientError;
  // "Resource lock" indicates concurrent writes to one issue or merge request.
  if (reason.includes('Resource lock')) return new ServiceUnavailableError(message);
  if (status === 401 || status === 403) return new SetupError(message, t`${TOKEN_FIX} Check that it has not expired.`);
  // Otherwise an inaccessible project would be misread as a deleted issue or a missing state branch.
  if (reason === '404 Project Not Found') {
    return new SetupError(message, t`Check the path of the project, and give the token access to it.`);
  }
  return new ClientError(message, status);
}
