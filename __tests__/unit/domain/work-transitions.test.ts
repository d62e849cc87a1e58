import { describe, expect, test } from '@jest/globals';
import { applyTerminalReply, parseReply } from '../../../src/cli/local-run/prompts.js';
import { NO_USAGE } from '../../../src/domain/usage.js';
import { PLAN_HEADING, workStateSchema } from '../../../src/domain/work-state.js';
import { applyUserResponse, MAX_OMITTED_FILES, reduceWorkState } from '../../../src/domain/work-transitions.js';

const BLOCK = { kind: 'red_line', message: '', fix: '' };
const CHECKPOINT = { kind: 'checkpoint', commit: 'checkpoint' };
const PATCH = { kind: 'patch', hash: 'hash', parent: 'head', violationPaths: ['ci.yml'] };
const completion = { stories: ['S1'], summary: 'Add double.' };
const violations = [{ kind: 'ci_config', path: 'ci.yml', reason: 'Changes CI.' }];

const NONE = { status: 'none' };
const IN_PROGRESS = { status: 'in_progress', storage: CHECKPOINT };
const PROPOSED = { status: 'proposed', storage: CHECKPOINT, completion };
const UNSAVED = { ...PROPOSED, storage: null };
const AWAITING = { status: 'awaiting_approval', storage: PATCH, violations, completion };
const APPROVED = { ...AWAITING, status: 'approved' };
const REJECTED = { status: 'in_progress', storage: PATCH };

const GATE = {
  name: 'test',
  status: 'passed',
  command: 'test',
  exit_code: 0,
  passed: true,
  duration_ms: 1,
  parsed_failures: [],
};
const REPORT = {
  commit: 'head',
  passed: true,
  unverified: [],
  gates: [GATE],
  score: 1,
  coverage: null,
  regression: null,
  mentions: [],
};
const ITERATION = {
  number: 1,
  status: 'passed',
  gates: [],
  all_passed: true,
  score: 0,
  diagnosis: null,
  changed_files: [],
  commit: 'head',
  next_action: 'done',
};

function freezeDeeply(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(freezeDeeply);
  return value;
}

/** A frozen state, so that any mutation by the reducer throws. */
const createState = (fields = {}) => freezeDeeply(workStateSchema.parse({ version: 2, base: 'base', ...fields }));
const createStory = (id, source, fields = {}) => ({ id, title: `Story ${id}`, source, ...fields });

/** Also asserts that the result survives storage unchanged. */
function applyEvents(fields, ...events) {
  const state = events.reduce(reduceWorkState, createState(fields));
  expect(workStateSchema.parse(JSON.parse(JSON.stringify(state)))).toEqual(state);
  return state;
}

describe('pendingChange', () => {
  test.each([
    ['completion_proposed', NONE, { completion }, UNSAVED],
    ['completion_proposed', IN_PROGRESS, { completion }, PROPOSED],
    ['completion_proposed', { ...APPROVED, completion: null }, { completion }, APPROVED],
    ['completion_withdrawn', UNSAVED, {}, NONE],
    ['completion_withdrawn', PROPOSED, {}, IN_PROGRESS],
    ['completion_withdrawn', AWAITING, {}, REJECTED],
    ['completion_withdrawn', APPROVED, {}, { ...APPROVED, completion: null }],
    ['change_saved', NONE, { storage: CHECKPOINT }, IN_PROGRESS],
    ['change_saved', UNSAVED, { storage: CHECKPOINT }, PROPOSED],
    ['change_saved', IN_PROGRESS, { storage: null }, NONE],
    ['change_saved', PROPOSED, { storage: null }, UNSAVED],
    ['change_saved', APPROVED, { storage: CHECKPOINT }, PROPOSED],
    ['approval_requested', PROPOSED, { patch: PATCH, violations, completion }, AWAITING],
    ['push_rejected', PROPOSED, { patch: PATCH, violations }, APPROVED],
    ['push_rejected', IN_PROGRESS, { patch: PATCH, violations: [] }, { ...APPROVED, violations: [], completion: null }],
    ['approval_invalidated', APPROVED, {}, { ...PROPOSED, storage: { ...PATCH, violationPaths: [] } }],
    ['approval_invalidated', REJECTED, {}, REJECTED],
    ['storage_lost', APPROVED, {}, NONE],
    [
      'change_committed',
      APPROVED,
      { completion, commit: 'head', changed: true, successCriteria: [], title: null },
      NONE,
    ],
    ['iteration_recovered', PROPOSED, { iteration: ITERATION, storyIds: [], summary: '', criteria: [] }, NONE],
  ])('%s, case %#', (type, pendingChange, payload, expected) => {
    expect(applyEvents({ pendingChange }, { type, ...payload }).pendingChange).toEqual(expected);
  });

  test.each([
    { ...AWAITING, storage: CHECKPOINT },
    { ...AWAITING, completion: null },
    { ...APPROVED, storage: null },
    { ...IN_PROGRESS, storage: null },
  ])('the schema rejects the illegal combination %#', (pendingChange) => {
    expect(workStateSchema.safeParse({ version: 2, base: 'base', pendingChange }).success).toBe(false);
  });
});

describe('stories and reports', () => {
  const stories = [createStory('S1', 'human'), createStory('S2', 'plan'), createStory('S3', 'request')];

  test('a commit closes only the listed stories, and clears the prompts', () => {
    const event = {
      type: 'change_committed',
      completion,
      commit: 'head',
      changed: true,
      successCriteria: ['Works'],
      title: 'new',
    };
    const fields = {
      stories,
      gateReport: REPORT,
      summary: 'First.',
      title: 'old',
      repairPrompt: 'Fix.',
      progressNote: 'Note.',
    };
    expect(applyEvents(fields, event)).toMatchObject({
      stories: [{ done: true, changed: true, result: 'Add double.' }, { done: false }, { done: false }],
      summary: 'Add double.',
      criteria: [{ criterion: 'Works', how: '' }],
      title: 'old',
      repairPrompt: '',
      progressNote: '',
    });
  });

  test('a task that outgrows the trivial route is due for the acceptance check', () => {
    const state = applyEvents({ route: 'trivial', gateReport: REPORT }, { type: 'route_selected', route: 'solo' });
    expect(state.isAcceptanceDue).toBe(true);
  });

  test('a story is done only once the gates pass', () => {
    const event = {
      type: 'change_committed',
      completion,
      commit: 'head',
      changed: true,
      successCriteria: [],
      title: null,
    };
    const failed = applyEvents({ stories, gateReport: { ...REPORT, passed: false } }, event);
    expect(failed.stories[0]).toMatchObject({ done: false, awaitsGates: true });
    const repaired = reduceWorkState(failed, { type: 'gates_evaluated', report: REPORT });
    expect(repaired.stories.map(({ done }) => done)).toEqual([true, false, false]);
  });

  test.each([
    ['a repair', {}, true, { summary: 'Second.', summaryCommit: 'head', assumptions: [], how: '' }],
    ['a restatement', { criteria: ['Now.'], assumptions: ['UTC'] }, true, { assumptions: ['UTC'], how: 'Now.' }],
    [
      'an applied suggestion',
      { credits: ['mia'] },
      true,
      { summary: 'First.', summaryCommit: 'older', how: 'Before.' },
    ],
    ['no change', {}, false, { summary: 'First.', assumptions: ['Local time'], how: 'Before.' }],
    ['no change, with an admission', { criteria: ['NOT MET'] }, false, { summary: 'First.', how: 'NOT MET' }],
  ])('the description after %s', (_name, fields, changed, { how, ...expected }) => {
    const criteria = [{ criterion: 'Works', how: 'Before.' }];
    const state = applyEvents(
      { summary: 'First.', summaryCommit: 'older', assumptions: ['Local time'], criteria },
      {
        type: 'change_committed',
        completion: { stories: [], summary: 'Second.', ...fields },
        commit: 'head',
        changed,
        successCriteria: ['Works'],
        title: null,
      },
    );
    expect(state).toMatchObject({ ...expected, criteria: [{ criterion: 'Works', how }] });
  });

  test.each([
    ['solo', [true, true, true]],
    [null, [false, true, true]],
  ])('with route %s, a recovered iteration marks the stories done: %j', (route, expected) => {
    const event = {
      type: 'iteration_recovered',
      iteration: ITERATION,
      storyIds: ['S1', 'S3'],
      summary: '',
      criteria: [],
    };
    expect(applyEvents({ stories, route }, event).stories.map(({ done }) => done)).toEqual(expected);
  });

  test("a gate report fills in its commit's recovered iteration", () => {
    const iterations = [{ ...ITERATION, commit: 'older' }, ITERATION];
    expect(applyEvents({ iterations }, { type: 'gates_evaluated', report: REPORT })).toMatchObject({
      gateReport: REPORT,
      iterations: [{ gates: [] }, { gates: [GATE], score: 1 }],
    });
  });

  test('a new checklist retains the stories that are reported done, without duplicates', () => {
    const state = applyEvents(
      { stories: [createStory('S1', 'plan'), createStory('S2', 'plan')] },
      { type: 'stories_reported_done', storyIds: ['S1'] },
      { type: 'checklist_replaced', items: [{ title: 'Story S1' }, { title: 'New' }] },
    );
    expect(state.stories.map(({ id, title }) => `${id} ${title}`)).toEqual(['S1 Story S1', 'S2 New']);
  });

  test('an omitted file makes the report unverified once, up to MAX_OMITTED_FILES', () => {
    const createEvent = (path) => ({ type: 'file_omitted', path, reason: 'Filtered.', commit: 'head' });
    const state = applyEvents({ gateReport: REPORT }, createEvent('a'), createEvent('a'));
    expect([state.omittedFiles.length, state.gateReport.unverified.length]).toEqual([1, 1]);
    const events = Array.from({ length: MAX_OMITTED_FILES + 1 }, (_, index) => createEvent(`file-${index}`));
    expect(applyEvents({}, ...events).omittedFiles).toHaveLength(MAX_OMITTED_FILES);
  });

  test('a reservation never lowers the spend', () => {
    const state = applyEvents(
      {},
      { type: 'usage_added', usage: { ...NO_USAGE, calls: 1, usd: 2 } },
      { type: 'spend_raised', minimum: { usd: 1, unpricedTokens: 5 } },
    );
    expect(state.usage).toMatchObject({ calls: 1, usd: 2, unpricedTokens: 5 });
  });
});

describe('applyUserResponse', () => {
  const planned = createState({ planShown: true, askedQuestions: { 0: `${PLAN_HEADING} Add double` } });

  test.each([
    [{ kind: 'approve' }, AWAITING, APPROVED],
    [{ kind: 'answer', text: '' }, AWAITING, AWAITING],
    [{ kind: 'answer', text: 'Leave CI alone.' }, AWAITING, REJECTED],
    [{ kind: 'answer', text: 'Leave CI alone.' }, APPROVED, REJECTED],
    [{ kind: 'retry', text: '' }, AWAITING, { ...PROPOSED, storage: PATCH }],
    [{ kind: 'retry', text: 'Leave CI alone.' }, AWAITING, REJECTED],
    [{ kind: 'retry', text: '' }, APPROVED, APPROVED],
    [{ kind: 'replan', text: '' }, APPROVED, REJECTED],
    [{ kind: 'replan', text: '' }, PROPOSED, IN_PROGRESS],
  ])('%j, case %#', (response, pendingChange, expected) => {
    const state = createState({ pendingChange, iterations: [ITERATION] });
    expect(applyUserResponse(state, BLOCK, response)).toMatchObject({ pendingChange: expected, iterationBaseline: 1 });
  });

  test('an approval without a block approves nothing', () => {
    const state = createState({ pendingChange: AWAITING });
    expect(applyUserResponse(state, null, { kind: 'approve' })).toEqual(state);
  });

  test.each([
    [null, ['Story S1', 'Add triple']],
    [BLOCK, ['Story S1']],
  ])('with block %j, an answer to finished work leaves the stories %j', (block, expected) => {
    const state = createState({ route: 'solo', stories: [createStory('S1', 'plan', { done: true })] });
    const { stories } = applyUserResponse(state, block, { kind: 'answer', text: 'Add triple' });
    expect(stories.map(({ title }) => title)).toEqual(expected);
  });

  test('a replan retains accepted jobs and removes their area', () => {
    const stories = [
      createStory('S1', 'plan', { area: 'API', reportedDone: true }),
      createStory('S2', 'plan', { area: 'API' }),
    ];
    const state = applyUserResponse(createState({ stories }), BLOCK, { kind: 'replan', text: 'Simpler.' });
    expect(state.stories.map(({ id, area, detail }) => [id, area, detail])).toEqual([
      ['S1', undefined, ''],
      ['S2', undefined, 'Simpler.'],
    ]);
  });

  test.each([
    ['Wrong plan, show me a new one first', false],
    ['Yes, but leave the API alone', false],
    ['no', false],
    ['LGTM, go ahead!', true],
    ['Looks good. Thanks', true],
  ])('the answer "%s" to a plan approves it: %s', (text, isApproved) => {
    expect(applyUserResponse(planned, BLOCK, { kind: 'answer', text }).planShown).toBe(isApproved);
  });

  test('a retry approves no plan, and an approved plan survives later answers', () => {
    expect(applyUserResponse(planned, BLOCK, { kind: 'retry', text: '' }).planShown).toBe(false);
    const approved = applyUserResponse(planned, BLOCK, { kind: 'approve' });
    expect(applyUserResponse(approved, BLOCK, { kind: 'answer', text: 'Use UTC.' }).planShown).toBe(true);
  });

  test.each([
    ['retry', { ...PROPOSED, storage: PATCH }],
    ['Retry', { ...PROPOSED, storage: PATCH }],
    ['y', APPROVED],
  ])('"%s" at a terminal prompt has the effect of the command', (input, pendingChange) => {
    const task = { work: createState({ pendingChange: AWAITING }), run: { block: BLOCK } };
    applyTerminalReply(task, parseReply(input, BLOCK));
    expect(task).toMatchObject({ work: { pendingChange, userAnswers: [] }, run: { block: null } });
  });
});
