import { getErrorMessage } from '../../../domain/errors.js';
import type { Check } from '../../../domain/forge-entities.js';
import { ignoreClientErrors } from '../../client-error.js';
import { readResponseTail } from '../../response-body.js';
import { retryForgeRequest, ServiceUnavailableError } from '../../retry.js';
import type { GitHubApi } from '../api.js';

const JOB_ID = /^\d+$/;
const LINE_TIMESTAMP = /^\d{4}-\d\d-\d\dT[\d:.]+Z /gm;

export async function downloadCheckLog(api: GitHubApi, check: Check): Promise<string> {
  if (!check.workflow || !JOB_ID.test(check.id)) return check.output;
  const route = 'GET /repos/{owner}/{repo}/actions/jobs/{job}/logs';
  // Logs expire, and a check that a workflow posted through the API has none.
  const location = await api
    .getRedirectLocation(route, { job: check.id }, { requiredPermission: 'actions: write' })
    .catch(ignoreClientErrors(404, 410));
  if (!location) return check.output;
  const log = await retryForgeRequest(() => downloadLog(api, location), true, api.sleep);
  return log?.replace(LINE_TIMESTAMP, '') ?? check.output;
}

async function downloadLog(api: GitHubApi, location: string): Promise<string | null> {
  try {
    const response = await api.download(location);
    if (response.status >= 500) throw new Error(`status ${response.status}`);
    return response.ok ? await readResponseTail(response) : null;
  } catch (error) {
    throw new ServiceUnavailableError(
      `Job log download from ${new URL(location).host} failed: ${getErrorMessage(error)}`,
    );
  }
}
