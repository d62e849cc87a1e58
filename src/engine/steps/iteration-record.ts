import type { Iteration } from '../../domain/gate-report.js';
import { type Completion, getNextIterationNumber, getOpenStories } from '../../domain/work-state.js';
import type { DiagnosisResult } from '../../gates/failures/diagnose.js';
import { buildRepairPrompt } from '../../gates/failures/repair-prompt.js';
import type { GateRun } from '../../gates/run.js';
import { joinParagraphs } from '../../render/format.js';
import { savePendingChange } from '../changes/pending-change.js';
import { getLoopSettings } from '../planning.js';
import type { BuildContext } from '../ports.js';
import { CONTINUE } from '../results.js';
import type { BuildStepResult } from '../types.js';
import type { WorkStore } from '../work-store.js';
import { decideFailureAction, diagnoseFailure } from './repair-policy.js';

const REPLAN_PROMPT = `Your repairs are not converging. Step back, question the approach, call plan with a \
different one, and carry that out.`;

type IterationOutcome = Pick<Iteration, 'gates' | 'score' | 'changed_files' | 'commit'>;

export async function recordPass(
  store: WorkStore,
  outcome: IterationOutcome,
  completion: Completion,
): Promise<BuildStepResult> {
  const paths = [...outcome.changed_files];
  const repairedFailure = store.state.iterations.at(-1)?.diagnosis;
  if (completion.lesson) store.addLesson({ source: 'reflection', text: completion.lesson, paths });
  if (repairedFailure && outcome.commit) {
    const text = `${repairedFailure.category}, fixed by: ${completion.summary} It was: ${repairedFailure.reason}`;
    store.addLesson({ source: 'diagnosis', text, paths });
  }
  await saveIteration(store, outcome, null, getOpenStories(store.state).length > 0 ? 'continue' : 'done');
  return CONTINUE;
}

export async function recordFailure(
  context: BuildContext,
  outcome: IterationOutcome,
  failure: DiagnosisResult,
  runs: GateRun[],
): Promise<BuildStepResult> {
  const { store } = context;
  const { action, result } = decideFailureAction(store.state, getLoopSettings(context), failure);
  const prompt = joinParagraphs(buildRepairPrompt(runs, failure.diagnosis), action === 'replan' && REPLAN_PROMPT);
  store.applyEvent({ type: 'repair_prompt_changed', prompt });
  for (const run of runs) {
    if (!run.result.passed) store.appendLog(joinParagraphs(`$ ${run.result.command}`, run.stdout, run.stderr));
  }
  await saveIteration(store, outcome, failure.diagnosis, action);
  return result;
}

/** The model stopped with `question`. Its edits are saved and stay uncommitted. */
export async function recordEscalation(context: BuildContext, question: string): Promise<void> {
  const { store, git } = context;
  const { diagnosis } = await diagnoseFailure(context, [], question);
  await savePendingChange(store, git);
  const changed_files = await git.listChangedPaths(store.headCommit, store.transient.tree);
  await saveIteration(store, { gates: [], score: 0, changed_files, commit: null }, diagnosis, 'escalate');
}

async function saveIteration(
  store: WorkStore,
  outcome: IterationOutcome,
  diagnosis: Iteration['diagnosis'],
  next_action: Iteration['next_action'],
): Promise<void> {
  const iteration: Iteration = {
    number: getNextIterationNumber(store.state),
    status: diagnosis ? 'failed' : 'passed',
    all_passed: !diagnosis,
    ...outcome,
    diagnosis,
    next_action,
  };
  store.applyEvent({ type: 'iteration_recorded', iteration });
  if (diagnosis?.category === 'requirement_ambiguity') store.enterPhase(null, 'paused');
  else store.enterPhase(null, diagnosis ? 'failed' : 'completed');
  store.emitEvent({ type: 'iteration', iteration, summary: outcome.commit ? store.state.summary : '' });
  await store.saveState();
}
