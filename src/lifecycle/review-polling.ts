import { setTimeout } from 'node:timers/promises';
import type { Sleep } from '../async/retry.js';
import type { ReconcileOptions, RunResult } from './reconcile.js';

const FIRST_DELAY_MS = 10_000;
const MAX_DELAY_MS = 60_000;

/** GitHub requires approval for workflow runs triggered by a Copilot review, so that review never starts a run. */
export function needsReviewPolling(result: RunResult): boolean {
  return [result, ...result.restingTasks].some((entry) => awaitsCopilotReview(entry) || awaitsSilentRerun(entry));
}

/** A rerun by GITHUB_TOKEN raises no `workflow_run` event when it ends. */
function awaitsSilentRerun({ snapshot, decision }: Pick<RunResult, 'snapshot' | 'decision'>): boolean {
  if (!snapshot.task || decision.step !== 'rest' || decision.reason !== 'checks') return false;
  return (
    Boolean(snapshot.verdicts.reruns?.runningChecks.length) && snapshot.task.agentLogins.includes('github-actions[bot]')
  );
}

function awaitsCopilotReview({ snapshot, decision }: Pick<RunResult, 'snapshot' | 'decision'>): boolean {
  if (!snapshot.task || decision.step !== 'rest' || decision.reason !== 'review') return false;
  return snapshot.verdicts.reviewers.some(({ name, state }) => name === 'copilot' && state === 'pending');
}

/**
 * Repeats `reconcile` while `needsReviewPolling` is true. The review deadlines end the loop. If `options.deadline`
 * expires first, dispatches the next run, which resumes the polling.
 */
export async function reconcileWithReviewPolling(
  reconcile: (options: ReconcileOptions) => Promise<RunResult>,
  options: ReconcileOptions,
  sleep?: Sleep,
): Promise<RunResult> {
  const { forge, deadline, cancel, runInfo } = options;
  const signal = AbortSignal.any([deadline, cancel]);
  const wait = sleep ?? ((delayMs) => setTimeout(delayMs, undefined, { signal }).catch(() => {}));
  let result = await reconcile(options);
  // Outside a workflow, no run requires approval, so polling is unnecessary.
  if (runInfo.workflow === null) return result;
  let delayMs = FIRST_DELAY_MS;
  while (result.exitReason === 'waiting' && needsReviewPolling(result)) {
    await wait(delayMs);
    delayMs = Math.min(2 * delayMs, MAX_DELAY_MS);
    if (signal.aborted) {
      if (!cancel.aborted) await forge.dispatchNextRun();
      return { ...result, exitReason: 'yield' };
    }
    const nextResult = await reconcile({ ...options, initialSchedule: undefined });
    result = { ...nextResult, steps: [...result.steps, ...nextResult.steps] };
  }
  return result;
}
