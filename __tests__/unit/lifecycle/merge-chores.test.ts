import { expect, test } from '@jest/globals';
import { parseConfig } from '../../../src/domain/config-parser.js';
import { getCheckKey } from '../../../src/lifecycle/keys.js';
import { readInbox } from '../../../src/lifecycle/observe/inbox.js';
import { getRerunStatus } from '../../../src/lifecycle/observe/reruns.js';
import { executeHandoffStep } from '../../../src/lifecycle/steps/handoff.js';
import { readBaseResults } from '../../../src/lifecycle/steps/merge-chores.js';
import { createSampleWork } from '../../support/render-samples.js';

const START = '2027-01-04T09:00:00Z';
const FAILED = { id: '1', name: 'test', state: 'failed', rerunId: '7', required: true };
const RUNNING = { id: '2', name: 'lint', state: 'pending', rerunId: '7' };

test.each([
  ['a first failure', [FAILED], null, 1, ['dueChecks']],
  ['an external check', [{ ...FAILED, rerunId: undefined }], null, 1, []],
  ['an unfinished run', [FAILED, RUNNING], null, 1, ['deferredChecks']],
  ['a run that is unfinished at the timeout', [FAILED, RUNNING], null, 31, []],
  ['a crash before the request', [FAILED], 'intended', 1, ['dueChecks']],
  ['a crash after the request', [{ ...FAILED, id: '3' }], 'intended', 1, []],
  ['a stale read', [FAILED], 'accepted', 1, ['runningChecks']],
  ['a rerun that never registers', [FAILED], 'accepted', 3, []],
  ['a running rerun', [{ ...FAILED, id: '3', state: 'pending' }], 'accepted', 29, ['runningChecks']],
  ['a rerun past the timeout', [{ ...FAILED, id: '3', state: 'pending' }], 'accepted', 31, []],
  ['a rejected rerun', [FAILED], 'rejected', 1, []],
])('getRerunStatus classifies %s', (_, checks, status, minutes, expected) => {
  const reruns = status ? { [getCheckKey(FAILED, 'head')]: { checkIds: ['1'], at: START, status } } : {};
  const result = getRerunStatus(checks, {
    task: { reruns, feedbackActions: {} },
    submitted: { head: 'head', requestedAt: START },
    now: new Date(Date.parse(START) + minutes * 60_000),
    timeoutMs: 30 * 60_000,
  });
  expect(Object.keys(result).filter((list) => result[list].length > 0)).toEqual(expected);
});

test.each([
  ['passed', 'failed', 'failed'],
  ['failed', 'pending', 'failed'],
  ['failed', 'passed', 'fixed'],
  ['passed', 'pending', null],
])('a check that %s on the merge base and is %s on the base branch is %s', async (mergeBase, current, expected) => {
  const forge = { listCommitChecks: async (commit) => [{ name: 'test', state: { mergeBase, current }[commit] }] };
  const getResult = await readBaseResults({ forge }, { work: { base: 'mergeBase' } }, { baseHead: 'current' });
  expect(getResult(FAILED)).toBe(expected);
});

test('a handoff opens with a failing required check', async () => {
  const updates = [];
  const recorder = { emit() {}, saveUpdate: async (update) => updates.push(update) };
  const task = { work: createSampleWork(), mention: [], agentLogins: [], feedbackActions: {}, handoffWarnings: [] };
  await executeHandoffStep(
    { recorder, config: parseConfig(null), clock: () => new Date(START) },
    { task, verdicts: { checks: [FAILED], reviewers: [] } },
    { head: 'a'.repeat(40), comments: [] },
  );
  expect(updates[0].notices[0].lines[0]).toMatch(/^Please look at CI.*"test"/);
});

test('a person under `reviewers` keeps their commands', async () => {
  const otherComments = ['/agent pause', 'Rename it.'].map((body) => ({
    id: body,
    body,
    author: { login: 'alice', bot: false },
    createdAt: START,
  }));
  const inbox = await readInbox({
    forge: { canWrite: async () => true },
    config: parseConfig(null, { reviewers: [{ login: 'alice' }] }),
    task: { feedbackActions: {}, block: null },
    otherComments,
  });
  expect(inbox).toMatchObject({ instructions: [{ command: { name: 'pause' } }], feedback: [] });
});
