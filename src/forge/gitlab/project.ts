import * as z from 'zod';
import { type GitLabApi, parseResponse } from './api.js';
import { idSchema } from './schemas.js';

export const CONFIDENTIAL_TITLE = '(confidential)';

const VISIBILITY_LEVELS = ['private', 'internal', 'public'] as const;
/** `private` restricts a feature to project members, regardless of the project's visibility. */
const accessLevelSchema = z.string().optional();

const projectSchema = idSchema.extend({
  path_with_namespace: z.string(),
  web_url: z.string(),
  visibility: z.enum(VISIBILITY_LEVELS).default('public'),
  default_branch: z.string().nullish(),
  repository_access_level: accessLevelSchema,
  issues_access_level: accessLevelSchema,
  merge_requests_access_level: accessLevelSchema,
  only_allow_merge_if_pipeline_succeeds: z.boolean().nullish(),
  restrict_user_defined_variables: z.boolean().nullish(),
  ci_pipeline_variables_minimum_override_role: z.string().nullish(),
  merge_trains_enabled: z.boolean().nullish(),
});
export type GitLabProject = z.output<typeof projectSchema>;

export function readProject(api: GitLabApi, id: string | number = api.id): Promise<GitLabProject> {
  return parseResponse(projectSchema, api.rest.Projects.show(id));
}

/** Returns the index in VISIBILITY_LEVELS that applies to `feature`; 0 means members only. */
export function getVisibilityLevel(
  project: GitLabProject,
  feature: 'repository' | 'issues' | 'merge_requests',
): number {
  return project[`${feature}_access_level`] === 'private' ? 0 : VISIBILITY_LEVELS.indexOf(project.visibility);
}

/** Content that the agent reads is stored on the state branch, so it must be at least as visible as the repository. */
export function canDiscloseContent(currentProject: GitLabProject, visibilityLevel: number): boolean {
  return visibilityLevel >= getVisibilityLevel(currentProject, 'repository');
}

export function getIssueVisibilityLevel(project: GitLabProject, issue: { confidential: boolean }): number {
  return issue.confidential ? 0 : getVisibilityLevel(project, 'issues');
}
