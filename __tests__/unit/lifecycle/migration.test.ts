import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { SetupError } from '../../../src/domain/errors.js';
import { blockSchema, isPlanPending, workStateSchema } from '../../../src/domain/work-state.js';
import { countFailures } from '../../../src/gates/run.js';
import { getFeedbackStatus } from '../../../src/lifecycle/publish/feedback-replies.js';
import { migrateLocalRun, migrateWorkState } from '../../../src/lifecycle/state/migration.js';
import { parseState } from '../../../src/lifecycle/state/store.js';
import { renderSummary } from '../../../src/render/gate-report.js';

const SAMPLE = JSON.parse(readFileSync('__tests__/fixtures/state-1/state.json', 'utf8'));

const migrateWork = (fields, block = null) =>
  workStateSchema.parse(migrateWorkState({ version: 1, base: 'base', ...fields }, block));
const migrateTask = (fields) =>
  parseState(JSON.stringify({ ...SAMPLE, active: { ...SAMPLE.active, ...fields } })).active;

describe('renamed keys', () => {
  const target = { name: 'reply:1', on: 'pull', thread: 'T1' };

  test.each([
    ['labelledAt', 'labeledAt', '2027-01-01T00:00:00Z'],
    ['agents', 'agentLogins', ['first[bot]', 'second']],
    ['kept', 'checkpointCommits', ['c1', 'c2']],
    ['running', 'runningStep', 'build'],
    ['runs', 'runCount', 7],
    ['budgetFrom', 'budgetBaseline', { usd: 2.5, unpricedTokens: 30 }],
    ['syncAsked', 'syncRequested', true],
    ['handedOff', 'handoffHead', 'c3'],
    ['mergeAsked', 'mergeRequestedHead', 'c4'],
    ['handled', 'feedbackActions', { k1: 'dispute' }],
    ['promises', 'pendingReplies', [{ ...target, story: 'S2', url: 'url', reply: 'Fixed.', fromReviewer: true }]],
    ['caveats', 'handoffWarnings', ['CI did not run.']],
    ['posts', 'outbox', [{ ...target, body: 'Done.', resolve: true }]],
  ])('task.%s becomes %s', (oldKey, newKey, value) => {
    const task = migrateTask({ [oldKey]: value });
    expect([task[newKey], oldKey in task]).toEqual([value, false]);
  });

  test.each([
    ['countFrom', 'iterationBaseline', 3],
    ['evidence', 'gateReport', SAMPLE.active.work.evidence],
    ['note', 'progressNote', 'Edited a.txt.'],
    ['repair', 'repairPrompt', 'The test failed.'],
    ['guidance', 'userAnswers', ['French.']],
    ['asked', 'askedQuestions', { 0: 'Which language?' }],
    ['lastLog', 'lastLogFile', 'iterations/iter-2.log'],
  ])('work.%s becomes %s', (oldKey, newKey, value) => {
    const work = migrateWork({ [oldKey]: value });
    expect([work[newKey], oldKey in work]).toEqual([value, false]);
  });

  test('nested keys', () => {
    const story = { id: 'S1', title: 'Greet', detail: '', source: 'plan', done: false, area: 'api' };
    expect(migrateWork({ stories: [{ ...story, ticked: true }, story] }).stories).toStrictEqual([
      { ...story, reportedDone: true },
      story,
    ]);
    const submitted = { head: 'c1', at: 't1', askedAt: 't2', asked: 2, refusals: { copilot: 'Denied.' } };
    expect(migrateTask({ submitted }).submitted).toEqual({
      head: 'c1',
      at: 't1',
      requestedAt: 't2',
      requestCount: 2,
      requestErrors: { copilot: 'Denied.' },
    });
  });

  test('the top level of state.json', () => {
    expect(SAMPLE.finished).not.toEqual([]);
    expect(parseState(JSON.stringify({ ...SAMPLE, active: null }))).toEqual({
      version: 2,
      writeId: SAMPLE.writeId,
      active: null,
      waiting: [],
      promoted: [],
      finished: SAMPLE.finished.map(({ labelledAt, ...task }) => ({
        ...task,
        labeledAt: labelledAt,
        on: 'issue',
      })),
      dailySpend: SAMPLE.today,
      chatOutbox: [],
    });
  });

  test('run.json', () => {
    expect(migrateLocalRun({ version: 1, name: 'greet', budgetFrom: { usd: 2 } })).toEqual({
      version: 2,
      name: 'greet',
      budgetBaseline: expect.objectContaining({ usd: 2, unpricedTokens: 0 }),
    });
  });
});

describe.each([
  ['no claim', null],
  ['a claim', { stories: ['S1'], summary: 'Done.', subject: 'Greet', criteria: ['Met.'], lesson: 'L', credits: ['a'] }],
])('the pending change with %s', (_, claim) => {
  const redLines = [{ kind: 'schema', path: 'a.sql', reason: 'A migration changed.' }];
  const patch = { hash: 'h1', parent: 'p1', refused: ['a.sql'] };
  const patchStorage = { kind: 'patch', hash: 'h1', parent: 'p1', violationPaths: ['a.sql'] };
  const createHeld = (approved, hash = 'h1') => ({ hash, redLines, approved });
  const toUnapproved = (storage) =>
    claim ? { status: 'proposed', storage, completion: claim } : { status: 'in_progress', storage };

  test.each([null, createHeld(false), createHeld(true)])('without a patch, held=%j approves nothing', (held) => {
    expect(migrateWork({ claim, held }).pendingChange).toEqual(claim ? toUnapproved(null) : { status: 'none' });
    expect(migrateWork({ claim, held, checkpoint: 'c1' }).pendingChange).toEqual(
      toUnapproved({ kind: 'checkpoint', commit: 'c1' }),
    );
  });

  const heldFields = { storage: patchStorage, violations: redLines };
  const revalidated = toUnapproved({ ...patchStorage, violationPaths: [] });

  test.each([
    ['not held', null, toUnapproved(patchStorage)],
    [
      'held',
      createHeld(false),
      { status: 'awaiting_approval', ...heldFields, completion: claim ?? { stories: [], summary: '' } },
    ],
    ['approved', createHeld(true), { status: 'approved', ...heldFields, completion: claim }],
    ['held under another hash', createHeld(false, 'h2'), revalidated],
    ['approved under another hash', createHeld(true, 'h2'), revalidated],
  ])('a patch that is %s', (_title, held, expected) => {
    for (const checkpoint of [null, 'c1']) {
      expect(migrateWork({ checkpoint, patch, held, claim }).pendingChange).toEqual(expected);
    }
  });
});

test.each([
  [0, [], 1],
  [50, [], 50],
  [50, ['and 1 more'], 51],
  [50, ['and 250 more'], 300],
])('a gate result with %i named failures and the suffix %j has %i failures', (namedCount, suffix, expectedCount) => {
  const { evidence, iterations } = SAMPLE.active.work;
  const parsed_failures = [...Array.from({ length: namedCount }, (_, index) => `test ${index}`), ...suffix];
  const gates = [{ ...evidence.gates[0], status: 'failed', passed: false, parsed_failures }];
  const work = migrateWork({ evidence: { ...evidence, gates }, iterations: [{ ...iterations[0], gates }] });
  for (const [result] of [work.gateReport.gates, work.iterations[0].gates]) {
    expect([countFailures(result), result.parsed_failures]).toEqual([expectedCount, parsed_failures]);
  }
});

test.each(blockSchema.shape.kind.options)('a block of kind %s is unchanged', (kind) => {
  const block = { kind, message: 'Stopped.', fix: 'Answer.', at: 't1', head: 'c1' };
  expect(migrateTask({ block }).block).toEqual(block);
});

test('a team task retains its jobs and branches', () => {
  const job = { id: 'S1', title: 'API', detail: 'Add it.', source: 'plan', done: false, area: 'api' };
  const team = { route: 'team', stories: [job], teamBranches: ['agent/issue-3-a--worker-api'] };
  expect(migrateWork(team)).toMatchObject(team);
});

test('committed feedback is reported as fixed if its commit has no other feedback', () => {
  const cases = [
    ['request', true, 'First.', undefined],
    ['review', true, 'First.', 'fixed'],
    ['human', true, 'Second.', 'fixed'],
    ['review', true, 'Shared.', 'unconfirmed'],
    ['ci', true, 'Shared.', 'unconfirmed'],
    ['review', false, 'Not a fault.', 'unchanged'],
  ];
  const work = migrateWork({
    stories: cases.map(([source, changed, result], index) => ({
      id: `S${index}`,
      title: 'Fix',
      done: true,
      source,
      changed,
      result,
    })),
  });
  const statuses = work.stories.map((story) =>
    story.source === 'request' ? story.reportedFixed : getFeedbackStatus(story, work),
  );
  expect(statuses).toEqual(cases.map((row) => row.at(-1)));
});

test('the summary describes the last committed iteration, and is outdated by a later push', () => {
  const iterations = ['aaaaaaa', 'bbbbbbb', null].map((commit) => ({ ...SAMPLE.active.work.iterations[0], commit }));
  const work = migrateWork({ summary: 'Greets.', iterations });
  expect(renderSummary(work, 'bbbbbbb')).toBe('Greets.');
  expect(renderSummary(work, 'ccccccc')).toContain('bbbbbbb');
  expect([migrateWork({ iterations }), migrateWork({ summary: 'Greets.' })]).toMatchObject([
    { summaryCommit: null },
    { summaryCommit: null },
  ]);
});

describe('approvals', () => {
  const redLines = [{ kind: 'schema', path: 'a.sql', reason: 'A migration changed.' }];

  test.each([
    ['an approved patch', {}, [{ hash: 'h1', violations: redLines, commit: null }]],
    ['an unapproved patch', { approved: false }, []],
    ['an approval of another patch', { hash: 'h2' }, []],
    ['a rejected push with no violation', { redLines: [] }, []],
  ])('of %s', (_, fields, expected) => {
    const held = { hash: 'h1', redLines, approved: true, ...fields };
    expect(migrateWork({ patch: { hash: 'h1', parent: 'p1', refused: [] }, held }).approvals).toEqual(expected);
  });
});

test('a plan is pending only while the task is blocked on it', () => {
  const work = { planShown: true, guidance: ['French.'], asked: { 0: 'Which language?', 1: 'The plan for: Greet' } };
  const block = { kind: 'confirmation', message: 'The plan for: Greet', fix: '', at: 't1', head: null };
  expect(isPlanPending(migrateTask({ work: { ...SAMPLE.active.work, ...work }, block }).work)).toBe(true);
  expect(migrateWork(work)).toEqual(
    expect.objectContaining({ planShown: true, askedQuestions: { 0: 'Which language?' } }),
  );
});

test('a format 1 task with only its required keys is valid', () => {
  const { issue, generation, branch, url, request, labelledAt, mention, agents, startedAt, updatedAt } = SAMPLE.active;
  const required = { issue, generation, branch, url, request, labelledAt, mention, agents, startedAt, updatedAt };
  const state = parseState(JSON.stringify({ ...SAMPLE, active: { ...required, work: { version: 1, base: 'base' } } }));
  expect(state.active).toMatchObject({ issue, runCount: 0, work: { version: 2, pendingChange: { status: 'none' } } });
});

test.each([
  ['a renamed key', { runs: 'many' }],
  ['an unchanged key', { branch: 7 }],
])('a format 1 state with an invalid value in %s is corrupt', (_, fields) => {
  expect(parseState(JSON.stringify({ ...SAMPLE, active: { ...SAMPLE.active, ...fields } }))).toBeNull();
});

test('a newer format is an error, not a corrupt state', () => {
  expect(() => parseState(JSON.stringify({ version: 3 }))).toThrow(SetupError);
});
