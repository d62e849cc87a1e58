import { posix } from 'node:path';
import type { Config } from '../../domain/config.js';
import { t } from '../../domain/fixed-text.js';
import type { Check, PullRequest } from '../../domain/forge-entities.js';
import { isReviewerCheck } from '../../review/reviewers.js';
import type { ReadContext } from '../context.js';
import type { TaskState } from '../state/schema.js';
import { isUnstartedCheck } from './ci-status.js';

/** Synthesizes checks for CI that is expected on the head but that the forge cannot infer from its workflows. */

export function listDispatchFiles({ dispatch_workflows: paths }: Config): string[] {
  return [...new Set(paths.map((path) => posix.basename(path)))];
}

/** The key in `submitted.requestErrors`. */
export function getDispatchKey(file: string): string {
  return `dispatch:${file}`;
}

/** Adds a check for each workflow in `dispatch_workflows` that has none, and includes any dispatch error. */
export function addDispatchChecks(checks: Check[], config: Config, task: TaskState, pull: PullRequest): Check[] {
  const absentChecks = listDispatchFiles(config)
    .filter((file) => !checks.some(({ workflow }) => workflow === file))
    .map((file) => ({
      ...createAbsentCheck(file, pull),
      workflow: file,
      output: t`It is in \`dispatch_workflows\` and has no run. To start it, run \`gh workflow run ${file} --ref ${task.branch}\`.`,
    }));
  return [...checks, ...absentChecks].map((check) => {
    const dispatchError =
      check.workflow && isUnstartedCheck(check) && task.submitted?.requestErrors[getDispatchKey(check.workflow)];
    return dispatchError ? { ...check, output: `${dispatchError} ${check.output}` } : check;
  });
}

/** An external service has no workflow file, but its checks on the base commit show that the repository has CI. */
export async function listAbsentExternalChecks(
  { forge, config }: ReadContext,
  task: TaskState,
  pull: PullRequest,
): Promise<Check[]> {
  return (await forge.listCommitChecks(task.work.base))
    .filter((check) => check.workflow === null && !isUnstartedCheck(check) && !isReviewerCheck(check, config))
    .map(({ name }) => ({
      ...createAbsentCheck(name, pull),
      output: t`It ran on the base commit and has not reported on this one. Start it in the service that runs it.`,
    }));
}

function createAbsentCheck(name: string, pull: PullRequest): Check {
  return { id: `absent:${name}`, name, state: 'not_run', required: false, url: pull.url, output: '', workflow: null };
}
