import { joinText, t } from '../../domain/fixed-text.js';
import { getOpenStories, PLAN_HEADING } from '../../domain/work-state.js';
import { createEditListener } from '../changes/pending-change.js';
import { emitChecklist } from '../planning.js';
import type { BuildContext, ConversationResult } from '../ports.js';
import { CONTINUE, createBlockedResult, createQuestionResult } from '../results.js';
import type { BuildStepResult } from '../types.js';
import type { WorkStore } from '../work-store.js';
import { recordEscalation } from './iteration-record.js';

/** Applies users' suggestion blocks verbatim and proposes a completion. The model handles one whose lines changed. */
export async function applySuggestionsStep({ store, git }: BuildContext): Promise<BuildStepResult> {
  const { tree, applied } = await git.applySuggestions(store.transient.tree, getOpenStories(store.state));
  if (applied.length === 0) {
    store.updateTransient({ staleSuggestionsCommit: store.headCommit });
    return CONTINUE;
  }
  const suggestions = applied.flatMap(({ suggestion }) => suggestion ?? []);
  const completion = {
    stories: applied.map(({ id }) => id),
    summary: t`Apply the suggested change to ${[...new Set(suggestions.map(({ path }) => path))].join(', ')}.`,
    replies: applied.map(({ id }) => ({ story: id, fixed: true, text: '' })),
    credits: [...new Set(suggestions.map(({ credit }) => credit))],
  };
  store.updateTransient({ tree });
  store.applyEvent({ type: 'completion_proposed', completion });
  return CONTINUE;
}

/** Selects the task's first route. The trivial route gets exactly one attempt, in this step. */
export async function selectRoute(context: BuildContext): Promise<BuildStepResult> {
  const { store, git, model } = context;
  store.enterPhase('pre-planning');
  emitChecklist(store);
  const route = await model.selectRoute();
  store.applyEvent({ type: 'route_selected', route });
  if (route === 'solo') return CONTINUE;
  store.enterPhase('execution');
  return applyConversationResult(context, await model.runTrivial(createEditListener(store, git)));
}

export function switchToSolo(store: WorkStore): BuildStepResult {
  store.applyEvent({ type: 'route_selected', route: 'solo' });
  store.emitEvent({ type: 'note', message: t`The task outgrew the fast path.` });
  return CONTINUE;
}

export async function confirmPlan({ store, model, request }: BuildContext): Promise<BuildStepResult> {
  const result = await model.runPlanner();
  if (result.kind !== 'continue') return result;
  store.applyEvent({ type: 'plan_shown' });
  const { understanding } = store.state;
  const lines = [
    t`${PLAN_HEADING} ${understanding?.goal ?? request.title}`,
    ...getOpenStories(store.state).map(({ id, title }) => `- ${id}: ${title}`),
    ...(understanding?.assumptions ?? []).map(({ item, value }) => t`- Assumed, ${item}: ${value}`),
  ];
  const fix = t`Approve to start the work, or answer with what to change.`;
  return createBlockedResult('confirmation', joinText(lines, '\n'), fix);
}

export async function runSoloStep(context: BuildContext): Promise<BuildStepResult> {
  const { store, git, model } = context;
  const result = await model.runSolo(createEditListener(store, git));
  store.updateTransient({ rejectionReason: '' });
  return applyConversationResult(context, result);
}

/** Resolves the conflicts between the restored change and the commits that a user pushed since it was saved. */
export async function resolveConflictsStep({ store, git, model }: BuildContext): Promise<BuildStepResult> {
  const { conflictedMerge } = store.transient;
  if (!conflictedMerge) return CONTINUE;
  store.enterPhase('sync');
  const result = await model.resolveConflicts(conflictedMerge, createEditListener(store, git));
  if (result.kind === 'continue') store.updateTransient({ conflictedMerge: null });
  return result;
}

export async function applyConversationResult(
  context: BuildContext,
  result: ConversationResult,
): Promise<BuildStepResult> {
  switch (result.kind) {
    case 'completed':
      context.store.applyEvent({ type: 'completion_proposed', completion: result.completion });
      return CONTINUE;
    case 'escalated':
      await recordEscalation(context, result.question);
      return createQuestionResult(result.question);
    default:
      return result;
  }
}
