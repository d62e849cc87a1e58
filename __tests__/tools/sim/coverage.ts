/** The situations that the histories must reach, because an invariant proves nothing where it is never evaluated. */
export const COVERAGE_CASES = {
  severalOpen: 'several tasks are open',
  taskSwitch: 'a waiting task becomes active',
  parked: 'a task is parked',
  startBesideParked: 'a task starts in the slot of a parked one',
  priority: 'a priority label overrides age',
  promotion: '/agent next decides the order',
  feedbackFirst: 'feedback on a waiting task competes with new work',
  adopted: 'a pull request is adopted',
  adoptedPush: "a push goes on top of an author's commits",
  rerun: 'a failed check is rerun',
  baseComparison: 'a failed check has a result on the base branch',
  branchUpdate: 'a branch that must be up to date is updated',
  reviewRequest: 'a human review is requested',
  repeatedReviewRequest: 'a user who requested changes is asked again',
  autoMerge: 'the agent merges',
};
