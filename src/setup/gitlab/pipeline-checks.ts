import { parseDocument } from 'yaml';
import * as z from 'zod';
import { MAINTAINER } from '../../forge/gitlab/members.js';
import type { GitLabProject } from '../../forge/gitlab/project.js';
import { createFailedCheck, createWarningCheck, type SetupCheck } from '../check-result.js';

const triggerJobSchema = z.object({
  trigger: z.union([z.string(), z.object({ project: z.string() }).transform(({ project }) => project)]),
});
const OWN_PROJECT_VARIABLE = /^\$\{?CI_PROJECT_PATH\}?$/;

/** GitLab accepts the YAML of a `trigger:` job aimed at its own project, then drops it as `invalid_bridge_trigger`. */
export function checkTriggerJobs(mergedYaml: string, project: GitLabProject): SetupCheck[] {
  const jobs = z.record(z.string(), z.unknown()).parse(parseDocument(mergedYaml).toJS({ maxAliasCount: -1 }));
  return Object.entries(jobs).flatMap(([jobName, job]) => {
    const target = triggerJobSchema.safeParse(job).data?.trigger ?? '';
    const isOwnProject =
      OWN_PROJECT_VARIABLE.test(target) || target.toLowerCase() === project.path_with_namespace.toLowerCase();
    if (!isOwnProject || jobName.startsWith('.')) return [];
    return createWarningCheck(
      'Wake-up job',
      `GitLab never runs the job \`${jobName}\`, because it triggers its own project. The agent sees a finished pipeline only at its next run.`,
      'Replace it with the `wake-agent` job of workflows-examples/gitlab-ci.yml.',
    );
  });
}

/** A merge request's job token acts as the pusher, who may trigger a pipeline on the default branch. */
export function checkPipelineVariables(project: GitLabProject, accessLevel: number): SetupCheck[] {
  const minimumRole =
    project.restrict_user_defined_variables === false
      ? 'developer'
      : project.ci_pipeline_variables_minimum_override_role;
  const allowedRoles = [
    'developer',
    ...(accessLevel >= MAINTAINER ? ['maintainer'] : []),
    ...(accessLevel > MAINTAINER ? ['owner'] : []),
  ];
  const name = 'Pipeline variables';
  const fix = 'Under Settings > CI/CD > Variables, set "Minimum role to use pipeline variables" to "No one allowed".';
  if (!minimumRole) return [createWarningCheck(name, 'This token cannot read who may set pipeline variables.', fix)];
  if (!allowedRoles.includes(minimumRole)) return [];
  const detail = `The role ${minimumRole} may set pipeline variables. Code in the agent's merge requests can use CI_JOB_TOKEN to start the agent's job with its own variables, and read the job's secrets.`;
  return [createFailedCheck(name, detail, fix)];
}
