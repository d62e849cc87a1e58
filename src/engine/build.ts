import { type BuildFacts, type BuildStep, decideBuildStep } from '../domain/work-decision.js';
import { getChangeStorage, getCompletion } from '../domain/work-state.js';
import { releaseEditRecord, restorePendingChange, savePendingChange } from './changes/pending-change.js';
import { createApprovalResult } from './changes/violations.js';
import { addDefaultStory, getLoopSettings, seedStories } from './planning.js';
import type { BuildContext } from './ports.js';
import { CONTINUE } from './results.js';
import { checkAcceptance } from './steps/acceptance.js';
import {
  applySuggestionsStep,
  confirmPlan,
  resolveConflictsStep,
  runSoloStep,
  selectRoute,
  switchToSolo,
} from './steps/edit.js';
import { runIteration, verifyHead } from './steps/iteration.js';
import { recoverIterations, recoverUnsavedEdits } from './steps/recovery.js';
import { deleteTeamBranches, mergePreviousTeam, runTeamStep } from './steps/team.js';
import { createNoChangeResult } from './steps/validate.js';
import type { BuildResult, BuildStepResult } from './types.js';

/** Executes the steps that `decideBuildStep` selects, until the head is verified or a step stops the build. */
export async function runBuildLoop(context: BuildContext): Promise<BuildResult> {
  const { store, git, signal } = context;
  seedStories(store, context.request);
  await recoverIterations(context);
  await recoverUnsavedEdits(store, git);
  try {
    for (;;) {
      if (store.transient.isWorktreeOpen) signal.throwIfAborted();
      const facts = await readBuildFacts(context);
      const step = decideBuildStep(store.state, facts);
      if (step.kind === 'finish' || step.kind === 'report_no_change') {
        if (store.state.route === null) store.applyEvent({ type: 'route_selected', route: 'solo' });
      }
      if (step.kind === 'finish') return { kind: 'passed' };
      if (step.kind === 'conclude_no_change') {
        // A user's push may have moved the head without changing a file.
        store.applyEvent({ type: 'no_change_declared', reasons: store.state.summary, commit: store.headCommit });
        return { kind: 'no_change' };
      }
      const result = await executeBuildStep(context, step);
      if (result.kind !== 'continue') return result;
    }
  } finally {
    if (store.transient.isWorktreeOpen) await saveWorktree(context);
  }
}

async function readBuildFacts(context: BuildContext): Promise<BuildFacts> {
  const { git } = context;
  const { state, headCommit, transient } = context.store;
  const [headTree, baseTree] = await Promise.all([git.getTreeId(headCommit), git.getTreeId(state.base)]);
  return {
    headCommit,
    headTree,
    baseTree,
    pendingTree: transient.tree || null,
    hasConflicts: transient.conflictedMerge !== null,
    isWorktreeOpen: transient.isWorktreeOpen,
    areSuggestionsStale: transient.staleSuggestionsCommit === headCommit,
    requiresPlanApproval: getLoopSettings(context).autonomy === 'strict',
  };
}

async function executeBuildStep(
  context: BuildContext,
  step: Exclude<BuildStep, { kind: 'finish' | 'conclude_no_change' }>,
): Promise<BuildStepResult> {
  switch (step.kind) {
    case 'request_approval':
      return createApprovalResult(step.change.storage.hash, step.change.violations);
    case 'delete_team_branches':
      return deleteTeamBranches(context);
    case 'restore_change':
      return restoreChange(context);
    case 'open_worktree':
      return openWorktree(context);
    case 'resolve_conflicts':
      return resolveConflictsStep(context);
    case 'merge_previous_team':
      return mergePreviousTeam(context);
    case 'run_iteration':
      return runIteration(context, step.completion);
    case 'apply_suggestions':
      return applySuggestionsStep(context);
    case 'select_route':
      return selectRoute(context);
    case 'switch_to_solo':
      return switchToSolo(context.store);
    case 'confirm_plan':
      return confirmPlan(context);
    case 'run_team':
      return runTeamStep(context);
    case 'run_solo':
      return runSoloStep(context);
    case 'verify_head':
      return verifyHead(context);
    case 'check_acceptance':
      return checkAcceptance(context);
    case 'report_no_change':
      addDefaultStory(context.store, context.request);
      return createNoChangeResult('');
  }
}

async function restoreChange({ store, git, backend }: BuildContext): Promise<BuildStepResult> {
  // `repairPrompt` describes a failure of an earlier head, which a user may have fixed.
  if (store.state.gateReport?.commit !== store.headCommit && !getChangeStorage(store.state)) {
    store.applyEvent({ type: 'repair_prompt_changed', prompt: '' });
  }
  const merge = await restorePendingChange(store, git, backend);
  const hasConflicts = merge.conflicts.length > 0;
  if (hasConflicts) store.applyEvent({ type: 'approval_invalidated' });
  store.updateTransient({
    tree: merge.tree,
    savedTree: merge.tree,
    approvedTree: store.state.pendingChange.status === 'approved' ? merge.tree : null,
    conflictedMerge: hasConflicts ? merge : null,
  });
  return CONTINUE;
}

async function openWorktree({ store, gates }: BuildContext): Promise<BuildStepResult> {
  gates.openWorktree(store.transient.tree);
  store.updateTransient({ isWorktreeOpen: true });
  // The git attributes or the installed filters may have changed since the completion's files were captured.
  if (getCompletion(store.state)) store.updateTransient({ tree: await gates.recaptureTree(store.transient.tree) });
  return CONTINUE;
}

async function saveWorktree({ store, git, config }: BuildContext): Promise<void> {
  // An unsandboxed model can commit, and the next run would attribute that commit to a user.
  if (!config.sandbox.enabled) await git.resetHead();
  await savePendingChange(store, git);
  // A failed save retains the record, and `runEngineCall` reports the error from its own save.
  await releaseEditRecord(store, git).catch(() => {});
}
