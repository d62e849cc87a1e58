import { expect, test } from '@jest/globals';
import { decideBuildStep } from '../../../src/domain/work-decision.js';
import { createWorkState, PLAN_HEADING } from '../../../src/domain/work-state.js';

/** Each case overrides a task that is committed and verified, with its worktree open. */
const VERIFIED_STATE = { ...createWorkState('base'), route: 'solo', gateReport: { commit: 'head', passed: true } };
const VERIFIED_FACTS = {
  headCommit: 'head',
  headTree: 'head-tree',
  baseTree: 'base-tree',
  pendingTree: 'head-tree',
  hasConflicts: false,
  isWorktreeOpen: true,
  areSuggestionsStale: false,
  requiresPlanApproval: false,
};

const createOpenStory = (fields) => ({ stories: [{ id: 'S1', source: 'plan', done: false, ...fields }] });
const OPEN = createOpenStory();
const JOB = createOpenStory({ area: 'API' });
const SUGGESTION = createOpenStory({ source: 'human', suggestion: { path: 'a.txt' } });
const BRANCHES = { teamBranches: ['task--worker-api'] };
const PROPOSED = { pendingChange: { status: 'proposed', storage: null, completion: { stories: ['S1'] } } };
const AWAITING = { pendingChange: { ...PROPOSED.pendingChange, status: 'awaiting_approval' } };
const APPROVED = { pendingChange: { ...PROPOSED.pendingChange, status: 'approved' } };
const PENDING_PLAN = { planShown: true, askedQuestions: { 0: PLAN_HEADING } };

const CLOSED = { isWorktreeOpen: false };
const UNRESTORED = { ...CLOSED, pendingTree: null };
const EDITED = { pendingTree: 'edited-tree' };
const STRICT = { requiresPlanApproval: true };

test.each([
  ['a patch awaits approval', { ...AWAITING, ...BRANCHES }, UNRESTORED, 'request_approval'],
  ["the team's result is saved", { ...OPEN, ...PROPOSED, ...BRANCHES }, UNRESTORED, 'delete_team_branches'],
  ["the team's result is committed", BRANCHES, UNRESTORED, 'delete_team_branches'],
  ['a replanned team is not merged yet', { ...OPEN, ...BRANCHES }, UNRESTORED, 'restore_change'],
  ['the change is not restored', {}, UNRESTORED, 'restore_change'],
  ['a finished task has no worktree', {}, CLOSED, 'finish'],
  ['the acceptance check is due', { isAcceptanceDue: true }, CLOSED, 'check_acceptance'],
  ['a rejection was returned before a kill', { isAcceptanceDue: true, repairPrompt: 'Fix.' }, CLOSED, 'open_worktree'],
  ['a rejection was returned', { isAcceptanceDue: true, repairPrompt: 'Fix.' }, {}, 'run_solo'],
  ['a later story precedes the acceptance check', { ...OPEN, isAcceptanceDue: true }, {}, 'run_solo'],
  [
    'a committed story has no gate report',
    { stories: [{ awaitsGates: true }, ...OPEN.stories], gateReport: null },
    {},
    'verify_head',
  ],
  [
    'no change is needed',
    { needsNoChange: true, gateReport: null },
    { ...CLOSED, baseTree: 'head-tree' },
    'conclude_no_change',
  ],
  ['a user pushed after no change was needed', { needsNoChange: true, gateReport: null }, {}, 'verify_head'],
  ['an open story has no worktree', OPEN, CLOSED, 'open_worktree'],
  ['an unverified head has no worktree', { gateReport: null }, CLOSED, 'open_worktree'],
  ['a completion conflicts with the head', PROPOSED, { hasConflicts: true }, 'resolve_conflicts'],
  ['a team was replanned', { ...OPEN, ...BRANCHES }, {}, 'merge_previous_team'],
  ['a completion is proposed', { ...OPEN, ...PROPOSED, repairPrompt: 'Fix.' }, EDITED, 'run_iteration'],
  ['a completion is approved', APPROVED, EDITED, 'run_iteration'],
  [
    'an approved patch has no completion',
    { pendingChange: { status: 'approved', completion: null } },
    EDITED,
    'run_solo',
  ],
  ['a suggestion is open', SUGGESTION, {}, 'apply_suggestions'],
  ['no suggestion applies', SUGGESTION, { areSuggestionsStale: true }, 'run_solo'],
  ['a suggestion is open during an edit', SUGGESTION, EDITED, 'run_solo'],
  ['the task has no route', { ...OPEN, route: null }, {}, 'select_route'],
  ['the trivial route left work', { ...OPEN, route: 'trivial' }, {}, 'switch_to_solo'],
  ['strict autonomy has no plan', OPEN, STRICT, 'confirm_plan'],
  ['the plan has no response', { ...JOB, ...PENDING_PLAN }, STRICT, 'confirm_plan'],
  ['the plan is approved', { ...OPEN, planShown: true }, STRICT, 'run_solo'],
  ['strict autonomy has only feedback', createOpenStory({ source: 'review' }), STRICT, 'run_solo'],
  ['a job is open', { ...JOB, ...BRANCHES }, {}, 'run_team'],
  ['a story is open', OPEN, {}, 'run_solo'],
  ['a repair is due', { repairPrompt: 'Fix.' }, {}, 'run_solo'],
  ['edits are uncommitted', {}, EDITED, 'run_solo'],
  ['the report is for another commit', {}, { headCommit: 'user-commit' }, 'verify_head'],
  ['the report is a failure', { gateReport: { commit: 'head', passed: false } }, {}, 'verify_head'],
  ['the head equals the base', {}, { baseTree: 'head-tree' }, 'report_no_change'],
  ['the head is verified', {}, {}, 'finish'],
])('%s', (_, state, facts, expectedKind) => {
  expect(decideBuildStep({ ...VERIFIED_STATE, ...state }, { ...VERIFIED_FACTS, ...facts }).kind).toBe(expectedKind);
});
