import { describe, expect, test } from '@jest/globals';
import { accountForSuite, listUnexecutedAdditions } from '../../../src/gates/inventory/accounting.js';
import { summarizeSuites } from '../../../src/gates/inventory/evidence.js';
import { createInventory } from '../../../src/gates/inventory/inventory.js';
import { toScore } from '../../../src/gates/score.js';

const STATUS_BY_PREFIX = { '+': 'passed', '-': 'failed', '~': 'skipped', '!': 'error' };
const PATH = 'a.test.js';
const MIXIN_PATH = 'tests/__init__.py';

/** `spec` is `[passed, failed]` totals, or a list such as `+adds -b.test.js:halves ~later !`. */
function createRun(spec) {
  if (Array.isArray(spec)) {
    const [passed, failed] = spec;
    return {
      cases: [],
      counts: { passed, failed, skipped: 0 },
      passed: failed === 0,
      failureNames: [],
      lacksSymbol: false,
    };
  }
  const cases = (spec.match(/\S+/g) ?? []).map((word) => {
    const [name, file = PATH] = word.slice(1).split(':').reverse();
    return { file, name, status: STATUS_BY_PREFIX[word[0]] };
  });
  return { ...createInventory(cases, null), passed: !/(?:^| )[-!]/.test(spec), failureNames: [], lacksSymbol: false };
}

const createEdit = (kind, name, isStaticViolation = kind !== 'changed') => ({
  path: PATH,
  name,
  kind,
  reason: kind,
  isStaticViolation,
});

function getVerdict({ base, head, oldTests, newTests, ...overrides }) {
  const runs = { base: createRun(base), head: createRun(head) };
  runs.oldTests = oldTests === undefined ? runs.head : createRun(oldTests);
  runs.newTests = newTests === undefined ? runs.base : createRun(newTests);
  const facts = { edited: [], added: [], testPaths: [PATH], changesSource: true, isRefactor: false, ...overrides };
  const findings = accountForSuite(runs, facts);
  const verdict = summarizeSuites([{ runs, findings }], facts, 'feature', []);
  const isFailed = findings.isCutShort || findings.unreportedFailures.length > 0;
  const passingOutcome = verdict.unverified.length > 0 ? 'unverified' : 'verified';
  return { ...verdict, outcome: isFailed ? 'failed' : verdict.weakenedTests.length > 0 ? 'blocked' : passingOutcome };
}

const BREAKS_B = { base: '+a +b', oldTests: '+a -b' };

describe.each([
  [
    'verified',
    [
      [
        'a removed test that still passes',
        { base: '+a +b', oldTests: '+a +b', head: '+a', edited: [createEdit('removed', 'b')] },
      ],
      [
        'a loosened test that still passes',
        { base: '+a', oldTests: '+a', head: '+a', edited: [createEdit('loosened', 'a')] },
      ],
      [
        'a changed expectation',
        { ...BREAKS_B, head: '+a +b', newTests: '+a -b', edited: [createEdit('changed', 'b')] },
      ],
      ['a changed expectation with a new title', { ...BREAKS_B, head: '+a +c', edited: [createEdit('changed', 'b')] }],
      [
        'a changed expectation in one of two renamed suites with the same titles',
        { base: '+A.t +B.t', oldTests: '+A.t -B.t', head: '+C.t +D.t', newTests: '-C.t +D.t' },
      ],
      ['a moved test', { base: '+a +b', oldTests: '+a +b', head: '+a +x.test.js:b' }],
      ['ids with random parts', { base: '+id[3fa85f64] +ada', head: '+id[9bc1d2e7] +grace' }],
      [
        'tests removed with the code that they import',
        { base: '+a +b', oldTests: '!', head: '+a', edited: [createEdit('removed', 'b', false)] },
      ],
      ['an added inherited test', { base: '+a', head: '+a +b', added: [{ path: MIXIN_PATH, name: 'b' }] }],
      ['an added parameterized test', { base: '+a', head: '+a +adds_1', added: [{ path: PATH, name: 'adds_%i' }] }],
      [
        'totals with a harmless removal',
        { base: [3, 0], oldTests: [3, 0], head: [2, 0], edited: [createEdit('removed', '')] },
      ],
      ['totals with a changed expectation', { base: [3, 0], oldTests: [2, 1], head: [3, 0], newTests: [2, 1] }],
    ],
  ],
  [
    'blocked',
    [
      [
        'a failing test replaced by an unrelated one',
        { base: '+a -b', oldTests: '+a -b', head: '+a +c', edited: [createEdit('removed', 'b')] },
      ],
      ['a failing test that the configuration excludes', { ...BREAKS_B, head: '+a' }],
      [
        'a failing inherited test that is loosened',
        {
          ...BREAKS_B,
          head: '+a +b',
          newTests: '+a -b',
          edited: [{ ...createEdit('loosened', 'b'), path: MIXIN_PATH }],
          testPaths: [MIXIN_PATH],
        },
      ],
      ['a failing test that is skipped', { ...BREAKS_B, head: '+a ~b' }],
      ['a failing test that is loosened', { ...BREAKS_B, head: '+a +b', edited: [createEdit('loosened', 'b')] }],
      [
        'an expectation changed with no source change',
        { base: '-a', oldTests: '-a', head: '+a', changesSource: false },
      ],
      ['an expectation changed to match the bug', { base: '-a', oldTests: '-a', head: '+a', newTests: '+a' }],
      ['a snapshot regenerated in a refactor', { ...BREAKS_B, head: '+a +b', isRefactor: true }],
      [
        'a deleted test file that did not load',
        { base: '+x.test.js:a !', oldTests: '+x.test.js:a !', head: '+x.test.js:a' },
      ],
      [
        'a removed test that no gate executes',
        { base: '+a ~b', oldTests: '+a ~b', head: '+a', edited: [createEdit('removed', 'b')] },
      ],
      ['totals with a removed failure', { base: [3, 0], oldTests: [2, 1], head: [2, 0] }],
    ],
  ],
  [
    'failed',
    [
      ['a file that exits early', { base: '+a -b', head: '!' }],
      ['a run without results', { base: '+a', head: '' }],
      ['a failure with exit code 0', { base: '+a +b', head: '+a -b' }],
      ['totals that fall to zero', { base: [3, 0], head: [0, 0] }],
    ],
  ],
  [
    'unverified',
    [
      ['a test that the source keeps from running', { base: '+a +b', head: '+a ~b' }],
      [
        'an added test that never ran',
        { base: '+a', head: '+a +c', added: ['b', 'c'].map((name) => ({ path: PATH, name })) },
      ],
      ['a refactor whose base tests do not load', { base: '+a', oldTests: '!', head: '+a', isRefactor: true }],
      ['a test edited to pass on both sources', { ...BREAKS_B, head: '+a +b', newTests: '+a +b' }],
      [
        'an added test of which only a namesake ran',
        { base: '+a', head: '+a +b', added: [PATH, MIXIN_PATH].map((path) => ({ path, name: 'b' })) },
      ],
      ['totals that fall', { base: [3, 0], head: [2, 0] }],
      ['totals that omit an added test', { base: [3, 0], head: [3, 0], added: [{ path: PATH, name: 'b' }] }],
    ],
  ],
])('the outcome is %s', (outcome, cases) => {
  test.each(cases)('for %s', (_, input) => expect(getVerdict(input).outcome).toBe(outcome));
});

test('the evidence names each test', () => {
  const { tests } = getVerdict({
    base: '+same +changed +edited +removed',
    oldTests: '+same -changed +edited +removed',
    head: '+same +changed +edited +added',
    newTests: '+same -changed +edited -added',
    edited: [createEdit('changed', 'changed'), createEdit('changed', 'edited'), createEdit('removed', 'removed')],
    added: ['added', 'absent'].map((name) => ({ path: PATH, name })),
  });
  const getTitles = ({ names }) => names.map((id) => id.split(' › ')[1]);
  const { counts, ...lists } = tests;
  expect(counts).toEqual({ passed: 4, failed: 0, skipped: 0 });
  expect(Object.fromEntries(Object.entries(lists).map(([key, list]) => [key, getTitles(list)]))).toEqual({
    added: ['added'],
    edited: ['edited'],
    changedExpectations: ['changed'],
    removed: ['removed'],
    failBeforePassAfter: ['changed', 'added'],
    neverRan: ['absent'],
  });
});

test('with totals, an added test has the same id in the regression proof', () => {
  const [base, head] = [createRun([1, 0]), createRun([2, 0])];
  const newTests = { ...createRun([1, 1]), failureNames: ['calc › halves'] };
  const facts = { edited: [], added: [{ path: PATH, name: 'halves' }], testPaths: [PATH], changesSource: true };
  expect(accountForSuite({ base, head, oldTests: base, newTests }, facts)).toMatchObject({
    added: [`${PATH} › halves`],
    failBeforePassAfter: [`${PATH} › halves`],
  });
});

test('a regression proof needs the same test failing before and passing after', () => {
  expect(getVerdict({ base: '+a', head: '+a +b', newTests: '+a -b' }).regression.proven).toBe(true);
  expect(getVerdict({ base: '+a', head: '+a +b', newTests: '+a -c' }).regression).toBeNull();
  expect(getVerdict({ base: '+a', head: '+a +b', newTests: '!' }).regression).toBeNull();
});

test('any verified work scores above any unverified work, and that above failed work', () => {
  expect(toScore(0, true)).toBeGreaterThan(toScore(1, false));
  expect(toScore(0, false)).toBeGreaterThan(0);
});

test.each([
  ['a printed total in place of a listed test', { base: '-a', head: [1, 0] }, 'failed'],
  ['a failing test that gives way to a generated one', { base: '+a -b', head: '+a +c' }, 'unverified'],
  ['a new skipped test that the diff does not show', { base: '+a', head: '+a ~b' }, 'unverified'],
  ['a renamed skipped test', { base: '+a ~b', head: '+a ~c' }, 'verified'],
  ['an ignored documentation example', { base: '+a', head: '+a ~src/lib.rs:b' }, 'verified'],
])('%s', (_name, runs, outcome) => {
  expect(getVerdict(runs)).toMatchObject({ outcome, regression: null });
});

test('an added test that never ran is named although a printed total includes other tests', () => {
  const [base, head] = ['+a', '+a +b'].map((spec) => {
    const run = createRun(spec);
    return { ...run, counts: { ...run.counts, passed: run.counts.passed + 9 } };
  });
  const facts = { edited: [], added: [{ path: 'b.test.js', name: 'c' }] };
  expect(listUnexecutedAdditions([{ base, head }], facts)).toEqual(['b.test.js › c']);
});

test('a new skip counts with a runner that reports only totals', () => {
  const base = createRun([2, 0]);
  const head = { ...base, counts: { ...base.counts, skipped: 1 } };
  expect(listUnexecutedAdditions([{ base, head }], { edited: [], added: [] }).map(String)).toEqual(['1 of 3 tests']);
});
