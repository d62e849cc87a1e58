import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod';
import { t } from '../../../domain/fixed-text.js';
import type { Check } from '../../../domain/forge-entities.js';
import { ignoreClientErrors } from '../../client-error.js';
import { readResponseTail } from '../../response-body.js';
import { ALL_PAGES, type GitLabApi, parseResponse } from '../api.js';
import type { GitLabProject } from '../project.js';
import { readCommit } from '../repository.js';
import { idSchema } from '../schemas.js';
import { AGENT_JOB_NAME, hasCiJobs } from './ci-config.js';

/**
 * The pipeline sources that test a commit. The agent's pipelines run on the default branch's head with other sources.
 */
const CI_SOURCES = ['push', 'merge_request_event', 'external'] as const;
/** Any other status maps to `pending`. */
const STATES: Record<string, Check['state']> = {
  success: 'passed',
  skipped: 'not_run',
  failed: 'failed',
  canceled: 'cancelled',
  manual: 'held',
};
const ADVICE: Partial<Record<Check['state'], string>> = {
  held: t`A manual job has to be started.`,
  cancelled: t`It was cancelled. Retry it from its page.`,
  not_run: t`The pipeline ran no job. Start its manual jobs, or run a new pipeline for the branch.`,
};
const MERGED_RESULT_REF = /^refs\/merge-requests\/\d+\/(?:merge|train)$/;
const JOB_ID = /^\d+$/;
const LINE_TIMESTAMP = /^\d{4}-\d\d-\d\dT[\d:.]+Z [\da-f]{2}[OE][ +]/gm;
const SECTION_MARK = /section_(?:start|end):\d+:[\w.-]+(?:\[[\w=,]*\])?\r/g;

const runSchema = idSchema.extend({ status: z.string(), web_url: z.string() });
export const pipelineSchema = runSchema.extend({ sha: z.string(), ref: z.string(), yaml_errors: z.string().nullish() });
type Pipeline = z.output<typeof pipelineSchema>;
const jobsSchema = z.array(
  runSchema.extend({ name: z.string(), allow_failure: z.boolean(), failure_reason: z.string().nullish() }),
);

export async function listCommitChecks(api: GitLabApi, project: GitLabProject, sha: string): Promise<Check[]> {
  const checksBySource = CI_SOURCES.map(async (source) => {
    const response = api.rest.Pipelines.all(api.id, { sha, source, perPage: 1, maxPages: 1 });
    const [pipeline] = await parseResponse(z.array(pipelineSchema), response);
    return pipeline ? listPipelineChecks(api, project, pipeline) : [];
  });
  return (await Promise.all(checksBySource)).flat();
}

/** Ignores `pull.pipeline` unless it tested `pull.head`: after a push it is stale until a new pipeline starts. */
export async function listHeadChecks(
  api: GitLabApi,
  project: GitLabProject,
  pull: { url: string; head: string; isOpen: boolean; pipeline?: Pipeline | null },
): Promise<Check[]> {
  const { pipeline, head } = pull;
  const isMergedResult = pipeline && MERGED_RESULT_REF.test(pipeline.ref);
  const testedCommits = isMergedResult ? (await readCommit(api, pipeline.sha))?.parent_ids : [pipeline?.sha];
  if (pipeline && testedCommits?.includes(head)) return listPipelineChecks(api, project, pipeline);
  const required = project.only_allow_merge_if_pipeline_succeeds === true;
  if (!pull.isOpen || !(required || (await hasCiJobs(api)))) return [];
  const output = t`GitLab has created no pipeline for this commit. Check the \`rules\` of the CI configuration, then select "Run pipeline" on the Pipelines tab.`;
  const url = `${pull.url}/pipelines`;
  return [{ id: 'pipeline', name: 'pipeline', state: 'missing', required, url, output, workflow: null }];
}

async function listPipelineChecks(api: GitLabApi, project: GitLabProject, pipeline: Pipeline): Promise<Check[]> {
  const jobs = await parseResponse(jobsSchema, api.rest.Jobs.all(api.id, { ...ALL_PAGES, pipelineId: pipeline.id }));
  const required = project.only_allow_merge_if_pipeline_succeeds === true;
  const toCheck = (entry: z.output<typeof runSchema>, id: string, name: string, reason?: string | null): Check => {
    const state = STATES[entry.status] ?? 'pending';
    const output = ADVICE[state] ?? reason ?? entry.status;
    return { id, name, state, required, url: entry.web_url, output, workflow: null };
  };
  // Jobs with `allow_failure`, which include non-blocking manual jobs, do not affect the result. Skipped jobs are
  // omitted too, because the pipeline status shows whether any job ran.
  const checks = jobs
    .filter((job) => !job.allow_failure && job.status !== 'skipped')
    .map((job): Check => ({ ...toCheck(job, String(job.id), job.name, job.failure_reason), rerunId: String(job.id) }));

  // GitLab reports success for a pipeline of optional manual jobs in which only the agent's own job ran.
  const projectJobs = jobs.filter(({ name }) => !AGENT_JOB_NAME.test(name));
  const ranNoJob = projectJobs.length > 0 && projectJobs.every(({ status }) => ['manual', 'skipped'].includes(status));
  const status = pipeline.status === 'success' && ranNoJob ? 'skipped' : pipeline.status;

  // Invalid YAML, downstream pipelines and external statuses are visible only in the pipeline status.
  const pipelineCheck = toCheck({ ...pipeline, status }, `pipeline-${pipeline.id}`, 'pipeline', pipeline.yaml_errors);
  const causes = pipelineCheck.state === 'cancelled' ? [pipelineCheck.state, 'failed'] : [pipelineCheck.state];
  const isExplainedByJobs =
    pipelineCheck.state === 'passed' ? checks.length > 0 : checks.some(({ state }) => causes.includes(state));
  return isExplainedByJobs ? checks : [...checks, pipelineCheck];
}

export async function downloadCheckLog(api: GitLabApi, check: Check): Promise<string> {
  const log = JOB_ID.test(check.id)
    ? await api.download(`jobs/${check.id}/trace`, readResponseTail).catch(ignoreClientErrors(404))
    : null;
  return log ? stripVTControlCharacters(log).replace(LINE_TIMESTAMP, '').replace(SECTION_MARK, '') : check.output;
}
