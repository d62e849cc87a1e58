import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod';
import { t } from '../../../domain/fixed-text.js';
import type { Check } from '../../../domain/forge-entities.js';
import { ignoreAccessError } from '../../client-error.js';
import { readResponseTail } from '../../response-body.js';
import { matchesWildcard } from '../../wildcard.js';
import type { GiteaApi } from '../api.js';
import {
  ActionWorkflowJob,
  ActionWorkflowJobsResponse,
  ActionWorkflowRunsResponse,
  type Branch,
  CommitStatus,
} from '../schemas.js';

/** The job of the example workflow. Gitea reports its runs for a pull request's events as statuses of the head. */
export const AGENT_JOB_NAME = 'agent-action';
const AGENT_CONTEXT = new RegExp(` / ${AGENT_JOB_NAME} \\(\\w+\\)$`);
/** Gitea's merge check counts `warning` as a failure. */
const STATES: Record<string, Check['state']> = {
  pending: 'pending',
  success: 'passed',
  skipped: 'not_run',
  failure: 'failed',
  error: 'failed',
  warning: 'failed',
};
/** Gitea Actions reports a cancelled job as a failure with this description. */
const CANCELLED = 'Has been cancelled';
const JOB_PAGE = /\/actions\/runs\/\d+\/jobs\/\d+$/;
/** Forgejo returns a bare list, whose URLs end with the attempt. */
const jobsSchema = z.union([z.array(ActionWorkflowJob), ActionWorkflowJobsResponse.transform(({ jobs }) => jobs)]);
const LINE_TIMESTAMP = /^\d{4}-\d\d-\d\dT[\d:.]+Z /gm;

/** `rule` is the protection of the base branch, whose required checks are listed even if nothing has reported them. */
export async function listChecks(api: GiteaApi, commit: string, rule?: Branch | null): Promise<Check[]> {
  const history = (await api.list(`statuses/${commit}`, CommitStatus)).sort((left, right) => left.id - right.id);
  const statuses = [...new Map(history.map((status) => [status.context, status])).values()].filter(
    ({ context }) => !AGENT_CONTEXT.test(context),
  );
  // A rule that names no check requires all of them.
  const patterns = !rule?.enable_status_check
    ? []
    : rule.status_check_contexts.length > 0
      ? rule.status_check_contexts
      : ['*'];
  const hasRun = statuses.some(({ status }) => status !== 'skipped');
  const checks = statuses
    .filter(({ status }) => !hasRun || status !== 'skipped')
    .map(({ id, context, status, description, target_url }): Check => {
      const isCancelled = description === CANCELLED;
      return {
        id: `${commit}:${id}`,
        name: context,
        state: isCancelled ? 'cancelled' : (STATES[status] ?? 'pending'),
        required: patterns.some((pattern) => matchesWildcard(pattern, context)),
        // The URL of a job is relative.
        url: URL.parse(target_url, api.endpoint.serverUrl)?.href ?? '',
        output: isCancelled ? t`It was cancelled. Retry it from its page.` : description,
        workflow: null,
      };
    });
  const unreported = patterns
    .filter((pattern) => !statuses.some(({ context }) => matchesWildcard(pattern, context)))
    .map(
      (name): Check => ({
        id: `required:${name}`,
        name,
        state: 'pending',
        unreported: true,
        required: true,
        url: '',
        output: t`A rule of the base branch requires it, and nothing has reported it.`,
        workflow: null,
      }),
    );
  return [...checks, ...unreported];
}

export async function downloadCheckLog(api: GiteaApi, check: Check): Promise<string> {
  const page = JOB_PAGE.exec(check.url)?.[0];
  if (!page) return check.output;
  const log =
    (await readJobLog(api, check, page).catch(ignoreAccessError)) ??
    (await readPublicJobLog(api, page).catch(ignoreAccessError));
  return log ? stripVTControlCharacters(log).replace(LINE_TIMESTAMP, '') : check.output;
}

/** A status links to the job's page, whose numbers are not the ids that the API takes. Only an owner may list runs. */
async function readJobLog(api: GiteaApi, { id }: Check, page: string): Promise<string | null> {
  const [commit = ''] = id.split(':');
  const { workflow_runs: runs } = await api.get('actions/runs', ActionWorkflowRunsResponse, { head_sha: commit });
  const run = runs.find(({ html_url }) => html_url.endsWith(page.replace(/\/jobs\/\d+$/, '')));
  const jobs = run && (await api.get(`actions/runs/${run.id}/jobs`, jobsSchema));
  const job = jobs?.find(({ html_url }) => `${html_url}/`.includes(`${page}/`));
  return job ? api.download(`actions/jobs/${job.id}/logs`, readResponseTail) : null;
}

/** The page's download link accepts no token. A server that requires sign-in answers with its login page. */
function readPublicJobLog({ endpoint, sendRequest }: GiteaApi, page: string): Promise<string | null> {
  return sendRequest(`${endpoint.serverUrl}/${endpoint.path}${page}/logs`, { headers: {} }, true, async (response) =>
    response.headers.get('content-type')?.startsWith('text/plain') ? readResponseTail(response) : null,
  );
}
