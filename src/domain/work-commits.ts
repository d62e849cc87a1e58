import type { WorkEvent } from './work-events.js';
import type { Completion, Story, WorkState } from './work-state.js';

// The transitions of `reduceWorkState` that a commit causes: its stories, its description and its approval.

type CommitEvent = Extract<WorkEvent, { type: 'change_committed' }>;
type RecoveryEvent = Extract<WorkEvent, { type: 'iteration_recovered' }>;

/** The fields that describe uncommitted work, reset by each commit. */
const AFTER_COMMIT = { pendingChange: { status: 'none' }, progressNote: '', repairPrompt: '' } as const;

/** `state.gateReport` is already that of `event.commit`. */
export function recordCommit(state: WorkState, event: CommitEvent): Partial<WorkState> {
  const { completion, changed, commit } = event;
  const listedStories = state.stories.filter(({ id }) => completion.stories.includes(id));
  const feedbackCount = listedStories.filter(isFeedback).length;
  const stories = state.stories.map((story) => {
    if (!listedStories.includes(story)) return story;
    const closedStory = closeStory(story, state.gateReport?.passed ?? false);
    if (!isFeedback(story)) return closedStory;
    return { ...closedStory, changed, ...getFeedbackResult(story, completion, feedbackCount === 1, changed) };
  });
  return {
    ...AFTER_COMMIT,
    title: state.title ?? event.title,
    stories,
    approvals: changed ? attachApproval(state, commit) : state.approvals,
    ...getDescription(state, event),
  };
}

/** Only a passing gate report marks a story done. */
function closeStory(
  { reportedDone: _reportedDone, awaitsGates: _awaitsGates, ...story }: Story,
  passed: boolean,
): Story {
  return passed ? { ...story, done: true } : { ...story, awaitsGates: true };
}

export function closeRepairedStories(stories: readonly Story[]): Story[] {
  return stories.map((story) => (story.awaitsGates ? closeStory(story, true) : story));
}

function isFeedback({ source }: Story): boolean {
  return source !== 'plan' && source !== 'request';
}

/** `summary` stands in for a missing reply only if it cannot be mistaken for the fix of another story. */
function getFeedbackResult(
  { id }: Story,
  { replies, summary }: Completion,
  isOnlyFeedback: boolean,
  changed: boolean,
): Pick<Story, 'result' | 'reportedFixed'> {
  const reply = replies?.find(({ story }) => story === id);
  if (reply) return { result: reply.text, reportedFixed: reply.fixed };
  if (!changed) return { result: summary };
  return isOnlyFeedback ? { result: summary, reportedFixed: true } : {};
}

function attachApproval({ approvals, pendingChange }: WorkState, commit: string): WorkState['approvals'] {
  if (pendingChange.status !== 'approved') return approvals;
  const { hash } = pendingChange.storage;
  return approvals.map((approval) => (approval.hash === hash ? { ...approval, commit } : approval));
}

function getDescription(state: WorkState, event: CommitEvent): Partial<WorkState> {
  const { completion, changed, commit, successCriteria } = event;
  // An applied suggestion or an unchanged tree leaves the description valid.
  const isReplaced = !state.summary || (changed && !completion.credits);
  const retainedCriteria = isReplaced ? [] : state.criteria;
  const criteria = successCriteria.map((criterion, index) => ({
    criterion,
    how: completion.criteria?.[index] || retainedCriteria.find((entry) => entry.criterion === criterion)?.how || '',
  }));
  // The author can admit a gap in a requirement that the request does not list as a criterion.
  for (const how of completion.criteria?.slice(successCriteria.length) ?? [])
    if (/\bNOT MET\b/.test(how)) criteria.push({ criterion: how, how });
  if (!isReplaced) return { criteria };
  const assumptions = completion.assumptions ?? (state.isPlanNew ? null : []);
  return { summary: completion.summary, summaryCommit: commit, criteria, assumptions, isPlanNew: false };
}

export function recoverIteration(state: WorkState, event: RecoveryEvent): Partial<WorkState> {
  const { iteration, storyIds, summary, criteria } = event;
  // A state that was rebuilt from scratch (`route` is null) assigns new ids to its feedback stories.
  const isListed = (story: Story): boolean =>
    storyIds.includes(story.id) && (state.route !== null || story.source === 'request');
  const stories = state.stories.map((story) => {
    if (isListed(story)) return { ...closeStory(story, iteration.all_passed), changed: true };
    return story.source === 'plan' && !story.done ? closeStory(story, iteration.all_passed) : story;
  });
  const isSuggestion =
    state.stories.some(isListed) && state.stories.filter(isListed).every((story) => story.suggestion);
  const assumptions = state.isPlanNew ? null : [];
  return {
    ...AFTER_COMMIT,
    stories,
    iterations: [...state.iterations, iteration],
    approvals: attachApproval(state, iteration.commit ?? ''),
    ...(!isSuggestion && { summary, summaryCommit: iteration.commit, criteria, assumptions, isPlanNew: false }),
  };
}
