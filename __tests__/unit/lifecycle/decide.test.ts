import { expect, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { mergeSettings } from '../../../src/domain/config-parser.js';
import { createWorkState } from '../../../src/domain/work-state.js';
import { decideNextStep } from '../../../src/lifecycle/decide.js';
import { EMPTY_STATE } from '../../../src/lifecycle/state/schema.js';

const NOW = new Date('2027-01-01T12:00:00Z');

/** A gated head after the handoff. Each row merges its `overrides` into this snapshot. */
const HANDOFF_SNAPSHOT = {
  state: EMPTY_STATE,
  issue: { open: true, labels: ['agent-ready'] },
  pull: { state: 'open', head: 'a', labels: [], draft: false, queued: false },
  task: {
    labeledAt: '2027-01-01T10:00:00Z',
    work: { ...createWorkState('base'), gateReport: { commit: 'a', passed: true, unverified: [] } },
    submitted: { head: 'a', requestedAt: '2027-01-01T11:55:00Z', requestCount: 1 },
    handoffHead: 'a',
    choices: {},
    attempts: {},
    runCount: 0,
    pendingReplies: [],
    budgetBaseline: { usd: 0, unpricedTokens: 0 },
  },
  inbox: { instructions: [], feedback: [], amendment: null },
  verdicts: { reviewers: [], findings: [], checks: [], failedChecks: [], unannouncedChecks: [] },
};

const command = { inbox: { instructions: [{}] } };
const feedback = { inbox: { feedback: [{}] } };
const paused = { pull: { labels: ['Agent-Paused'] } };
const withBlock = (kind) => ({ task: { block: { kind, head: 'a' } } });
const pushed = { pull: { head: 'b' } };
const conflict = { conflicted: true };
const overspent = { task: { work: { usage: { usd: 1000 } } } };
const submitted = { task: { handoffHead: null } };
const unreviewed = { verdicts: { reviewers: [{ state: 'pending' }] } };
const overdue = { task: { submitted: { requestedAt: '2027-01-01T11:00:00Z' } } };
const withChecks = (...states) => ({ verdicts: { checks: states.map((state) => ({ state, required: true })) } });
const withUnreportedCheck = (state) => ({
  verdicts: { checks: [{ state }, { state: 'pending', required: true, unreported: true }] },
});
const mergeable = { approved: true, config: { auto_merge: true } };

test.each([
  ['nothing new', [], 'rest awaiting_human'],
  ['no task and no backlog', [{ task: null }], 'rest idle'],
  ['no task and a backlog', [{ task: null, next: {} }], 'start'],
  [
    'a merge, which closed the issue',
    [{ pull: { state: 'merged' }, issue: { open: false } }, command],
    'finish merged',
  ],
  ['a closed pull request', [{ pull: { state: 'closed' } }, paused], 'finish pull_closed'],
  ['a deleted issue', [{ issue: null }], 'finish issue_closed'],
  ['a removed label', [{ issue: { labels: [] } }], 'finish withdrawn'],
  ['no label where none was needed', [{ issue: { labels: [] }, task: { labeledAt: null } }], 'rest awaiting_human'],
  ['a new base branch while blocked', [{ retargeted: true }, withBlock('conflict')], 'obey'],
  ['a conflict on an adopted pull request', [conflict, { task: { on: 'pull' } }], 'sync'],
  ['a command while paused and blocked', [command, paused, withBlock('question')], 'obey'],
  ['feedback while paused', [feedback, paused], 'rest paused'],
  ['feedback while blocked', [feedback, withBlock('question')], 'rest blocked'],
  ['a budget that is still exhausted', [withBlock('budget'), overspent], 'rest blocked'],
  ['a budget that was raised', [withBlock('budget')], 'obey'],
  ['a conflict that a user resolved', [withBlock('conflict'), pushed], 'obey'],
  ['feedback in the merge queue', [feedback, { pull: { queued: true } }], 'rest merge_queue'],
  ['a conflict while set to merge', [conflict, { pull: { queued: true } }], 'block conflict'],
  ['an outdated branch that is set to merge', [{ pull: { queued: true, behind: true }, approved: true }], 'update'],
  [
    'its update',
    [{ pull: { queued: true, behind: true }, task: { syncRequested: true, isBranchUpdated: true } }],
    'sync',
  ],
  ['no pull request', [{ pull: null }], 'open'],
  ['a conflict', [conflict, feedback], 'block conflict'],
  ['a conflict that may be merged', [conflict, { config: { on_conflict: 'merge' } }], 'sync'],
  ['feedback and a push', [feedback, pushed], 'triage'],
  ['a failed check', [{ verdicts: { failedChecks: [{}] } }], 'triage'],
  ['a push', [pushed, mergeable], 'build'],
  ['failing gates', [{ task: { work: { gateReport: { passed: false } } } }], 'build'],
  ['an open story', [{ task: { work: { stories: [{ done: false }] } } }], 'build'],
  ['three failed attempts', [pushed, { task: { attempts: { build: 3 } } }], 'block failures'],
  ['too many rounds of work', [pushed, { task: { runCount: 30 } }], 'block runs'],
  ['an exhausted budget and pending work', [pushed, overspent], 'block budget'],
  [
    'an exhausted daily budget',
    [pushed, { state: { dailySpend: { date: '2027-01-01', usd: 1000 } } }],
    'block daily_budget',
  ],
  [
    'a daily budget exhausted yesterday',
    [pushed, { state: { dailySpend: { date: '2026-12-31', usd: 1000 } } }],
    'build',
  ],
  ['an exhausted budget and no model call', [submitted, overspent], 'handoff'],
  ['a gated head', [{ task: { submitted: null } }], 'submit'],
  ['a pending review', [submitted, unreviewed], 'rest review'],
  ['a first missed deadline', [submitted, unreviewed, overdue], 'submit'],
  [
    'a second missed deadline',
    [submitted, unreviewed, overdue, { task: { submitted: { requestCount: 2 } } }],
    'handoff',
  ],
  ['a pending required check', [submitted, withChecks('pending')], 'rest checks'],
  ['a required check behind a held run', [submitted, withChecks('pending', 'held')], 'handoff'],
  ['a required check whose workflow did not start', [submitted, withUnreportedCheck('not_run')], 'handoff'],
  ['a required check whose workflow never registered', [submitted, withUnreportedCheck('missing')], 'handoff'],
  ['a required check whose workflow is running', [submitted, withUnreportedCheck('pending')], 'rest checks'],
  ['CI that stopped after the hand-off', [{ verdicts: { unannouncedChecks: [{}] } }], 'handoff'],
  ['an approval and CI that did not run', [mergeable, withChecks('passed', 'not_run')], 'rest awaiting_human'],
  ['an approval and CI that never registered', [mergeable, withChecks('missing')], 'rest awaiting_human'],
  ['an approval and a cancelled run', [mergeable, withChecks('cancelled')], 'rest awaiting_human'],
  ['an approval, with auto-merge', [mergeable, withChecks('passed')], 'merge'],
  ['an approval, without it', [{ approved: true }], 'rest awaiting_human'],
  ['an approval and a pending check', [mergeable, withChecks('pending')], 'rest awaiting_human'],
  ['an approval and a pending reviewer', [mergeable, unreviewed], 'rest awaiting_human'],
  [
    'an approval of a merge that was already requested',
    [mergeable, { task: { mergeRequestedHead: 'a' } }],
    'rest awaiting_human',
  ],
])('%s', (_, overrides, expected) => {
  const { config, ...snapshot } = overrides.reduce(mergeSettings, HANDOFF_SNAPSHOT);
  const { step, reason, cause, outcome } = decideNextStep({ ...snapshot, now: NOW }, configSchema.parse(config ?? {}));
  expect([step, reason ?? cause ?? outcome].join(' ').trim()).toBe(expected);
});
