import type { GateReport, Iteration, PolicyViolation } from './gate-report.js';
import type { Spend, Usage } from './usage.js';
import type {
  Acceptance,
  ChangeScope,
  ChangeStorage,
  Completion,
  StoredPatch,
  Story,
  Understanding,
  WorkState,
} from './work-state.js';

export type NewStory = Omit<Story, 'id' | 'done'>;

/** Events that change only `pendingChange`. */
export type PendingChangeEvent =
  | { type: 'completion_proposed'; completion: Completion }
  | { type: 'completion_withdrawn' }
  /** `storage` is null if the change is empty. An approval does not carry over to the new content. */
  | { type: 'change_saved'; storage: ChangeStorage | null }
  | { type: 'approval_requested'; patch: StoredPatch; violations: readonly PolicyViolation[]; completion: Completion }
  /** The backend rejected a change that needs no further approval. `violations` are those approved earlier. */
  | { type: 'push_rejected'; patch: StoredPatch; violations: readonly PolicyViolation[] }
  /** The approved patch conflicts with the head, so its resolution is validated as a new change. */
  | { type: 'approval_invalidated' }
  /** The checkpoint or the patch cannot be read. */
  | { type: 'storage_lost' };

export type StoryEvent =
  | { type: 'stories_added'; stories: readonly NewStory[] }
  /** Replaces the plan's unfinished stories. */
  | { type: 'checklist_replaced'; items: readonly Pick<Story, 'title' | 'area'>[] }
  /** Mirrors the engine's checklist in a progress view. */
  | { type: 'checklist_reported'; stories: readonly Story[] }
  | { type: 'stories_reported_done'; storyIds: readonly string[] }
  | { type: 'change_scope_measured'; storyId: string; scope: ChangeScope }
  /** The workers' jobs become ordinary stories. */
  | { type: 'team_dissolved' };

/** Applied through `applyUserResponse`. */
export type UserEvent =
  | { type: 'user_answered'; text: string }
  | { type: 'user_approved'; login?: string }
  | { type: 'user_retried' }
  | { type: 'user_replanned'; text: string };

export type WorkEvent =
  | PendingChangeEvent
  | StoryEvent
  | UserEvent
  /** The pull request has another base branch, which has its own gates. */
  | { type: 'gate_report_expired' }
  | { type: 'base_changed'; base: string }
  | { type: 'route_selected'; route: NonNullable<WorkState['route']> }
  | { type: 'understanding_recorded'; understanding: Understanding }
  | { type: 'plan_shown' }
  /** `question` is null if the engine call ended without a block. */
  | { type: 'question_changed'; question: string | null }
  | { type: 'note_replaced'; note: string }
  | { type: 'files_read'; paths: string[] }
  | { type: 'note_appended'; text: string }
  | { type: 'repair_prompt_changed'; prompt: string }
  | { type: 'gates_evaluated'; report: GateReport }
  /** A non-empty `repairPrompt` returns the rejection to the author. */
  | { type: 'acceptance_judged'; acceptance: Acceptance; repairPrompt: string }
  /** `acceptance` is null if the check was skipped. */
  | { type: 'acceptance_concluded'; acceptance: Acceptance | null; headFacts: WorkState['headFacts'] }
  | { type: 'no_change_declared'; reasons: string; commit: string }
  /** `commit` is the head. `changed` is false if the completion needed no commit. `title` applies only if there is none yet. */
  | {
      type: 'change_committed';
      completion: Completion;
      commit: string;
      changed: boolean;
      successCriteria: readonly string[];
      title: string | null;
    }
  | { type: 'iteration_recorded'; iteration: Iteration }
  /** Read from the trailers of a commit that was pushed by a run which was killed before its save. */
  | {
      type: 'iteration_recovered';
      iteration: Iteration;
      storyIds: readonly string[];
      summary: string;
      criteria: WorkState['criteria'];
    }
  | { type: 'file_omitted'; path: string; reason: string; commit: string }
  | { type: 'omission_resolved'; path: string }
  | { type: 'team_branches_added'; branches: readonly string[] }
  | { type: 'team_branches_deleted' }
  | { type: 'log_appended'; file: string; byteCount: number }
  | { type: 'usage_added'; usage: Usage }
  /** Counts a reservation that a killed run may have spent. */
  | { type: 'spend_raised'; minimum: Spend };
