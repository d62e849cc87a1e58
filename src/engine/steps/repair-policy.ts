import { t } from '../../domain/fixed-text.js';
import type { Iteration } from '../../domain/gate-report.js';
import type { WorkState } from '../../domain/work-state.js';
import { type DiagnosisResult, diagnoseGateRuns } from '../../gates/failures/diagnose.js';
import type { GateRun } from '../../gates/run.js';
import type { LoopSettings } from '../planning.js';
import type { BuildContext } from '../ports.js';
import { CONTINUE, createBlockedResult } from '../results.js';
import type { BuildStepResult } from '../types.js';

interface FailureDecision {
  action: Iteration['next_action'];
  result: BuildStepResult;
}

/** The failed iterations since the last pass or the last user response. */
function listRecentFailures(state: WorkState): Iteration[] {
  const iterations = state.iterations.slice(state.iterationBaseline);
  return iterations.slice(iterations.findLastIndex((iteration) => iteration.all_passed) + 1);
}

export async function diagnoseFailure(
  { store, config, model }: BuildContext,
  runs: GateRun[],
  escalationQuestion?: string,
): Promise<DiagnosisResult> {
  const failures = listRecentFailures(store.state);
  const result = await diagnoseGateRuns({
    runs,
    escalationQuestion,
    // Failures before a replan do not count as repetitions.
    history: failures.slice(failures.findLastIndex((iteration) => iteration.next_action === 'replan') + 1),
    queryModel: config.model_diagnosis ? model.queryModel : undefined,
  });
  if (result.repeated) store.emitEvent({ type: 'repeated_failure', ...result.repeated });
  return result;
}

/** Decides the action after `failure`, which `state` does not contain yet. */
export function decideFailureAction(
  state: WorkState,
  { autonomy, max_iterations }: LoopSettings,
  failure: DiagnosisResult,
): FailureDecision {
  const previousFailures = listRecentFailures(state);
  const { category, reason } = failure.diagnosis;
  const createEscalation = (cause: string): FailureDecision => ({
    action: 'escalate',
    result: createBlockedResult(
      'escalation',
      t`${cause} (${category}).\n${failure.question}`,
      t`Answer, or retry as it is.`,
    ),
  });
  if (previousFailures.length + 1 >= max_iterations) {
    return createEscalation(t`The limit of ${max_iterations} iterations is reached`);
  }
  if (failure.escalate) {
    const hasReplanned = previousFailures.some((iteration) => iteration.next_action === 'replan');
    if (autonomy === 'autonomous' && !hasReplanned) return { action: 'replan', result: CONTINUE };
    return createEscalation(t`The gates fail in a way that needs a decision`);
  }
  if (autonomy !== 'strict') return { action: 'repair', result: CONTINUE };
  const fix = t`Approve to have it repaired, or answer with how.`;
  return {
    action: 'repair',
    result: createBlockedResult('confirmation', t`The gates fail (${category}): ${reason}`, fix),
  };
}
