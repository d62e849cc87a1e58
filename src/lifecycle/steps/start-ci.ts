import { describeError, SetupError } from '../../domain/errors.js';
import type { Check, PullRequest } from '../../domain/forge-entities.js';
import { isReviewerCheck } from '../../review/reviewers.js';
import type { RunContext } from '../context.js';
import { getDispatchKey, listDispatchFiles } from '../observe/absent-checks.js';
import { isUnstartedCheck } from '../observe/ci-status.js';
import { readTaskView } from '../observe/snapshot.js';
import type { TaskState } from '../state/schema.js';

/** Two minutes in all. A run that registers later is reported as not started, and counts once it has. */
const POLL_DELAYS_MS = [0, 2_000, 4_000, 8_000, 16_000, 30_000, 60_000];

/**
 * Waits until the head's CI has registered, and dispatches the workflows of `dispatch_workflows` that have no run.
 * Returns the error message of each rejected dispatch, by its dispatch key.
 */
export async function startCi(
  context: RunContext,
  task: TaskState,
  pull: PullRequest,
): Promise<Record<string, string>> {
  const { forge, config } = context;
  const files = listDispatchFiles(config);
  const isRegistered = (checks: Check[]): boolean =>
    !checks.some((check) => check.state === 'missing' && !isReviewerCheck(check, config));
  // An earlier attempt may have dispatched just before it ended, and its run is the only record of that.
  const isRetry = (task.attempts.submit ?? 0) > 0 || task.runningStep === 'submit';
  const checks = await pollChecks(
    context,
    task,
    pull,
    (currentChecks) => isRegistered(currentChecks) && (!isRetry || haveAllStarted(files, currentChecks)),
  );
  if (!checks) return {};

  const dispatchErrors: Record<string, string> = {};
  const dispatchedFiles: string[] = [];
  for (const file of files.filter((candidate) => !hasStarted(candidate, checks))) {
    try {
      await forge.dispatchWorkflow(file, task.branch);
      dispatchedFiles.push(file);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      dispatchErrors[getDispatchKey(file)] = describeError(error);
    }
  }
  await pollChecks(context, task, { ...pull, checks }, (currentChecks) =>
    haveAllStarted(dispatchedFiles, currentChecks),
  );
  return dispatchErrors;
}

function hasStarted(file: string, checks: Check[]): boolean {
  const workflowChecks = checks.filter(({ workflow }) => workflow === file);
  return (
    workflowChecks.length > 0 &&
    workflowChecks.every((check) => check.state === 'cancelled' || !isUnstartedCheck(check))
  );
}

function haveAllStarted(files: string[], checks: Check[]): boolean {
  return files.every((file) => hasStarted(file, checks));
}

/** Polls until `isDone` returns true or `POLL_DELAYS_MS` is exhausted. Null if the head moved or `pull` closed. */
async function pollChecks(
  { forge, signal }: RunContext,
  task: TaskState,
  pull: PullRequest,
  isDone: (checks: Check[]) => boolean,
): Promise<Check[] | null> {
  let { checks } = pull;
  for (const delayMs of POLL_DELAYS_MS) {
    if (isDone(checks) || signal.aborted) break;
    await forge.sleep(delayMs);
    const { pull: currentPull } = await readTaskView(forge, task);
    if (currentPull?.head !== pull.head || currentPull.state !== 'open') return null;
    checks = currentPull.checks;
  }
  return checks;
}
