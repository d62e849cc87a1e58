import {
  type Completion,
  getCompletion,
  getOpenStories,
  getTeamJobs,
  hasPassedGates,
  hasUnverifiedStories,
  isPlanPending,
  type PendingChange,
  type WorkState,
} from './work-state.js';

/** What the build loop knows besides the stored state. */
export interface BuildFacts {
  headCommit: string;
  headTree: string;
  baseTree: string;
  /** The head's tree with the pending change applied. Null until the change is restored. */
  pendingTree: string | null;
  /** Whether the restored change has unresolved conflicts with the head. */
  hasConflicts: boolean;
  isWorktreeOpen: boolean;
  /** Whether the open suggestions were tried on `headCommit` and none applied. */
  areSuggestionsStale: boolean;
  /** True under strict autonomy. */
  requiresPlanApproval: boolean;
}

export type BuildStep =
  | { kind: 'request_approval'; change: Extract<PendingChange, { status: 'awaiting_approval' }> }
  | { kind: 'run_iteration'; completion: Completion }
  | {
      kind:
        | 'delete_team_branches'
        | 'restore_change'
        | 'open_worktree'
        | 'resolve_conflicts'
        | 'merge_previous_team'
        | 'apply_suggestions'
        | 'select_route'
        | 'switch_to_solo'
        | 'confirm_plan'
        | 'run_team'
        | 'run_solo'
        | 'verify_head'
        | 'check_acceptance'
        | 'report_no_change';
    }
  | { kind: 'conclude_no_change' }
  | { kind: 'finish' };

/** Selects the next step of the build loop. The first matching rule applies. */
export function decideBuildStep(state: WorkState, facts: BuildFacts): BuildStep {
  const change = state.pendingChange;
  if (change.status === 'awaiting_approval') return { kind: 'request_approval', change };

  const completion = getCompletion(state);
  const hasOpenStories = getOpenStories(state).length > 0;
  const hasUnassignedBranches = state.teamBranches.length > 0 && getTeamJobs(state).length === 0;
  // With an open story and no completion, the branches are those of a replanned team and are not merged yet.
  if (hasUnassignedBranches && (completion || !hasOpenStories)) return { kind: 'delete_team_branches' };
  if (facts.pendingTree === null) return { kind: 'restore_change' };

  const isCommitted = !hasOpenStories && !completion && facts.pendingTree === facts.headTree;
  const isVerified = hasPassedGates(state, facts.headCommit);
  const isEmpty = facts.headTree === facts.baseTree;
  if (isCommitted && isEmpty && state.needsNoChange) return { kind: 'conclude_no_change' };
  const checkedStep: BuildStep = { kind: state.isAcceptanceDue ? 'check_acceptance' : 'finish' };
  const finalStep: BuildStep = isEmpty ? { kind: 'report_no_change' } : checkedStep;
  // A finished task needs no sandbox and no install.
  if (!facts.isWorktreeOpen)
    return isCommitted && isVerified && !state.repairPrompt ? finalStep : { kind: 'open_worktree' };

  if (facts.hasConflicts) return { kind: 'resolve_conflicts' };
  if (hasUnassignedBranches) return { kind: 'merge_previous_team' };
  if (completion) return { kind: 'run_iteration', completion };
  // After a kill or a user's push, the failure of the committed stories is unknown, and it precedes the next story.
  const isFailureUnknown = hasUnverifiedStories(state) && !state.repairPrompt && !isVerified;
  if (isFailureUnknown && facts.pendingTree === facts.headTree) return { kind: 'verify_head' };
  if (state.repairPrompt || !isCommitted) return selectEditStep(state, facts);
  return isVerified ? finalStep : { kind: 'verify_head' };
}

/** The cheapest step that can produce a completion. */
function selectEditStep(state: WorkState, facts: BuildFacts): BuildStep {
  const openStories = getOpenStories(state);
  const hasSuggestions = openStories.some(({ suggestion }) => suggestion) && !facts.areSuggestionsStale;
  if (hasSuggestions && facts.pendingTree === facts.headTree) return { kind: 'apply_suggestions' };
  if (state.route === null) return { kind: 'select_route' };
  if (state.route === 'trivial') return { kind: 'switch_to_solo' };

  const needsPlan = openStories.some(({ source }) => source === 'plan' || source === 'request');
  const isPlanApproved = state.planShown && !isPlanPending(state);
  if (facts.requiresPlanApproval && needsPlan && !isPlanApproved) return { kind: 'confirm_plan' };
  return { kind: getTeamJobs(state).length > 0 ? 'run_team' : 'run_solo' };
}
