import * as z from 'zod';
import { ignoreClientErrors } from '../../client-error.js';
import type { GitHubApi } from '../api.js';

/** The schedule has its own workflow, because GitHub disables every trigger of an inactive scheduled workflow. */
export const SCHEDULE_FILE = 'agent-schedule.yml';
export const SCHEDULE_TARGET = /(?<=AGENT_WORKFLOW: )[\w.-]+\.ya?ml/;
const WORKFLOW_ROUTE = '/repos/{owner}/{repo}/actions/workflows/{file}';
const OPTIONS = { requiredPermission: 'actions: write', isIdempotent: true };

export async function getWorkflowState(api: GitHubApi, file: string): Promise<string> {
  return (await api.rest(`GET ${WORKFLOW_ROUTE}`, { file }, z.object({ state: z.string() }), OPTIONS)).state;
}

/**
 * Re-enables the schedule workflow after `disabled_inactivity`, which new activity does not undo. Ignores
 * `disabled_manually`.
 */
export async function restoreSchedule(api: GitHubApi): Promise<void> {
  if ((await getWorkflowState(api, SCHEDULE_FILE).catch(ignoreClientErrors(404))) !== 'disabled_inactivity') return;
  await api.rest(`PUT ${WORKFLOW_ROUTE}/enable`, { file: SCHEDULE_FILE }, z.unknown(), OPTIONS);
}
