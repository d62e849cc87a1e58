import { isApprovalPhrase } from './approval-phrases.js';
import { t } from './fixed-text.js';
import { addUsage, maxSpend } from './usage.js';
import { closeRepairedStories, recordCommit, recoverIteration } from './work-commits.js';
import type { NewStory, PendingChangeEvent, StoryEvent, UserEvent, WorkEvent } from './work-events.js';
import {
  type Block,
  type ChangeStorage,
  type Completion,
  describeOmission,
  getChangeStorage,
  getCompletion,
  getOpenStories,
  isPlanPending,
  type PendingChange,
  type Story,
  type WorkState,
} from './work-state.js';

const MAX_READ_PATHS = 40;

export const MAX_OMITTED_FILES = 20;

type EventOfType<Type extends WorkEvent['type']> = Extract<WorkEvent, { type: Type }>;

/** A comment, an `/agent` command or a terminal reply. An empty `text` only clears the block. */
export type UserResponse = { kind: 'answer' | 'retry' | 'replan'; text: string } | { kind: 'approve'; login?: string };

/** The state after a user responds to `block`, which is null if the task is not blocked. */
export function applyUserResponse(state: WorkState, block: Block | null, response: UserResponse): WorkState {
  return toUserEvents(state, block, response).reduce(reduceWorkState, state);
}

function toUserEvents(state: WorkState, block: Block | null, response: UserResponse): WorkEvent[] {
  if (response.kind === 'approve') return block ? [{ type: 'user_approved', login: response.login }] : [];
  const { kind, text } = response;
  if (kind === 'replan') return [{ type: 'user_replanned', text }];
  const events: WorkEvent[] = kind === 'retry' ? [{ type: 'user_retried' }] : [];
  events.push({ type: 'user_answered', text });
  // With no block and no open story, `text` is a new work item.
  if (text && !block && state.route && getOpenStories(state).length === 0) {
    events.push({ type: 'stories_added', stories: [{ title: text, detail: '', source: 'human' }] });
  }
  return events;
}

/** The only transition function of `WorkState`. */
export function reduceWorkState(state: WorkState, event: WorkEvent): WorkState {
  return { ...state, ...getChangedFields(state, event) };
}

function getChangedFields(state: WorkState, event: WorkEvent): Partial<WorkState> {
  switch (event.type) {
    case 'completion_proposed':
    case 'completion_withdrawn':
    case 'change_saved':
    case 'approval_requested':
    case 'push_rejected':
    case 'approval_invalidated':
    case 'storage_lost':
      return { pendingChange: reducePendingChange(state, event) };
    case 'stories_added':
    case 'checklist_replaced':
    case 'checklist_reported':
    case 'stories_reported_done':
    case 'change_scope_measured':
    case 'team_dissolved':
      return { stories: reduceStories(state.stories, event) };
    case 'user_answered':
    case 'user_approved':
    case 'user_retried':
    case 'user_replanned':
      return reduceUserEvent(state, event);
    case 'gate_report_expired':
      return { gateReport: null };
    case 'base_changed':
      return { base: event.base };
    case 'route_selected':
      // The trivial route skips the acceptance check, so a task that outgrows it is checked even with no new commit.
      return { route: event.route, isAcceptanceDue: state.isAcceptanceDue || state.route === 'trivial' };
    case 'understanding_recorded':
      return { understanding: event.understanding, isPlanNew: true };
    case 'plan_shown':
      return { planShown: true };
    case 'question_changed':
      return { askedQuestions: replaceOpenQuestion(state, event.question) };
    case 'files_read': {
      const earlierPaths = (state.readPaths ?? []).filter((path) => !event.paths.includes(path));
      return { readPaths: [...earlierPaths, ...event.paths].slice(-MAX_READ_PATHS) };
    }
    case 'note_replaced':
      return { progressNote: event.note };
    case 'note_appended':
      return { progressNote: `${state.progressNote}\n${event.text}` };
    case 'repair_prompt_changed':
      return { repairPrompt: event.prompt };
    case 'gates_evaluated':
      return recordGateReport(state, event);
    case 'acceptance_judged':
      return { acceptance: event.acceptance, repairPrompt: event.repairPrompt };
    case 'acceptance_concluded':
      return { acceptance: event.acceptance, headFacts: event.headFacts, isAcceptanceDue: false };
    case 'no_change_declared':
      return recordNoChange(state, event);
    case 'change_committed':
      return recordCommit(state, event);
    case 'iteration_recorded':
      return { iterations: [...state.iterations, event.iteration] };
    case 'iteration_recovered':
      return recoverIteration(state, event);
    case 'file_omitted':
      return recordOmittedFile(state, event);
    case 'omission_resolved':
      return { omittedFiles: state.omittedFiles.filter(({ path }) => path !== event.path) };
    case 'team_branches_added':
      return { teamBranches: [...new Set([...state.teamBranches, ...event.branches])] };
    case 'team_branches_deleted':
      return { teamBranches: [] };
    case 'log_appended':
      return { logBytes: state.logBytes + event.byteCount, lastLogFile: event.file };
    case 'usage_added':
      return { usage: addUsage(state.usage, event.usage) };
    case 'spend_raised':
      return { usage: { ...state.usage, ...maxSpend(state.usage, event.minimum) } };
  }
}

function createUnapprovedChange(storage: ChangeStorage | null, completion: Completion | null): PendingChange {
  if (completion) return { status: 'proposed', storage, completion };
  return storage ? { status: 'in_progress', storage } : { status: 'none' };
}

function reducePendingChange(state: WorkState, event: PendingChangeEvent): PendingChange {
  const change = state.pendingChange;
  switch (event.type) {
    case 'completion_proposed':
    case 'completion_withdrawn': {
      const completion = event.type === 'completion_proposed' ? event.completion : null;
      return change.status === 'approved'
        ? { ...change, completion }
        : createUnapprovedChange(getChangeStorage(state), completion);
    }
    case 'change_saved':
      return createUnapprovedChange(event.storage, getCompletion(state));
    case 'approval_requested': {
      const { patch, violations, completion } = event;
      return { status: 'awaiting_approval', storage: patch, violations, completion };
    }
    case 'push_rejected':
      return {
        status: 'approved',
        storage: event.patch,
        violations: event.violations,
        completion: getCompletion(state),
      };
    case 'approval_invalidated':
      return change.status === 'approved'
        ? createUnapprovedChange({ ...change.storage, violationPaths: [] }, change.completion)
        : change;
    case 'storage_lost':
      return { status: 'none' };
  }
}

function reduceStories(stories: readonly Story[], event: StoryEvent): readonly Story[] {
  switch (event.type) {
    case 'stories_added':
      return appendStories(stories, event.stories);
    case 'checklist_replaced': {
      const retained = removeUnfinishedPlan(stories);
      const openTitles = new Set(retained.filter(({ done }) => !done).map(({ title }) => title));
      const newItems = event.items.filter(({ title }) => !openTitles.has(title));
      return appendStories(
        retained,
        newItems.map((item) => ({ ...item, detail: '', source: 'plan' })),
      );
    }
    case 'checklist_reported':
      return event.stories;
    case 'stories_reported_done':
      return stories.map((story) => (event.storyIds.includes(story.id) ? { ...story, reportedDone: true } : story));
    case 'change_scope_measured':
      return stories.map((story) => (story.id === event.storyId ? { ...story, changeScope: event.scope } : story));
    case 'team_dissolved':
      return removeAreas(stories);
  }
}

function appendStories(stories: readonly Story[], newStories: readonly NewStory[]): Story[] {
  const lastNumber = Math.max(0, ...stories.map((story) => Number(story.id.slice(1))));
  return [
    ...stories,
    ...newStories.map((story, index) => ({ ...story, id: `S${lastNumber + index + 1}`, done: false })),
  ];
}

function removeUnfinishedPlan(stories: readonly Story[]): Story[] {
  return stories.filter((story) => story.done || story.awaitsGates || story.reportedDone || story.source !== 'plan');
}

function removeAreas(stories: readonly Story[]): Story[] {
  return stories.map(({ area: _area, ...story }) => story);
}

function reduceUserEvent(state: WorkState, event: UserEvent): Partial<WorkState> {
  const change = state.pendingChange;
  switch (event.type) {
    case 'user_answered':
      return recordAnswer(state, event.text);
    case 'user_approved':
      return {
        askedQuestions: replaceOpenQuestion(state, null),
        iterationBaseline: state.iterations.length,
        pendingChange: change.status === 'awaiting_approval' ? { ...change, status: 'approved' } : change,
        approvals: recordApproval(state, event),
      };
    case 'user_retried':
      // A retry approves nothing, so the next build reverts the patch's `violationPaths`.
      return {
        ...recordAnswer(state, ''),
        pendingChange:
          change.status === 'awaiting_approval' ? createUnapprovedChange(change.storage, change.completion) : change,
      };
    case 'user_replanned':
      return {
        ...recordAnswer(state, event.text),
        understanding: null,
        planShown: false,
        pendingChange: createUnapprovedChange(getChangeStorage(state), null),
        // With no `area` left, the next build merges the team's branches into the pending change.
        stories: appendStories(removeAreas(removeUnfinishedPlan(state.stories)), [
          { title: t`Plan the remaining work again`, detail: event.text, source: 'plan' },
        ]),
      };
  }
}

function recordApproval(state: WorkState, { login }: EventOfType<'user_approved'>): WorkState['approvals'] {
  const { pendingChange: change, approvals } = state;
  if (change.status !== 'awaiting_approval') return approvals;
  const approval = { hash: change.storage.hash, login, violations: change.violations, commit: null };
  return [...approvals.filter(({ commit }) => commit !== null), approval];
}

function recordNoChange(state: WorkState, { reasons, commit }: EventOfType<'no_change_declared'>): Partial<WorkState> {
  const stories = state.stories.map((story) => ({ ...story, done: true }));
  return {
    needsNoChange: true,
    summary: reasons,
    summaryCommit: commit,
    stories,
    pendingChange: { status: 'none' },
    repairPrompt: '',
  };
}

/** A non-empty `text` withdraws the completion and any approval. Unless it approves a pending plan, that is replaced. */
function recordAnswer(state: WorkState, text: string): Partial<WorkState> {
  return {
    userAnswers: text ? [...state.userAnswers, text] : state.userAnswers,
    iterationBaseline: state.iterations.length,
    pendingChange: text ? createUnapprovedChange(getChangeStorage(state), null) : state.pendingChange,
    planShown: state.planShown && (isApprovalPhrase(text) || !isPlanPending(state)),
  };
}

function replaceOpenQuestion(state: WorkState, question: string | null): WorkState['askedQuestions'] {
  const index = state.userAnswers.length;
  const { [index]: _openQuestion, ...answered } = state.askedQuestions;
  return question === null ? answered : { ...answered, [index]: question };
}

function recordGateReport(state: WorkState, { report }: EventOfType<'gates_evaluated'>): Partial<WorkState> {
  const { commit, gates, score } = report;
  // A recovered iteration has no gate results until its commit is evaluated again.
  const iterations = state.iterations.map((iteration) =>
    iteration.commit === commit && iteration.gates.length === 0 ? { ...iteration, gates, score } : iteration,
  );
  const stories = report.passed ? closeRepairedStories(state.stories) : state.stories;
  return { gateReport: report, iterations, stories, isAcceptanceDue: report.passed, needsNoChange: false };
}

function recordOmittedFile(
  state: WorkState,
  { path, reason, commit }: EventOfType<'file_omitted'>,
): Partial<WorkState> {
  const otherFiles = state.omittedFiles.filter((file) => file.path !== path);
  if (otherFiles.length >= MAX_OMITTED_FILES) return {};
  const omittedFiles = [...otherFiles, { path, reason, commit }];
  const { gateReport } = state;
  if (!gateReport || otherFiles.length < state.omittedFiles.length) return { omittedFiles };
  // A completion that changes no other file reuses the head's `gateReport`.
  const unverified = [...gateReport.unverified, describeOmission({ path, reason })];
  return { omittedFiles, gateReport: { ...gateReport, unverified } };
}
