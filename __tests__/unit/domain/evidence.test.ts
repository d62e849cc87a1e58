import { expect, test } from '@jest/globals';
import { createSoloRole, hideCriteria, trivialRole } from '../../../src/agent/roles/developer.js';
import { isApprovalPhrase } from '../../../src/domain/approval-phrases.js';
import { getCriterionStatus } from '../../../src/domain/criteria.js';
import { getEvidence } from '../../../src/domain/evidence.js';
import { recordCommit } from '../../../src/domain/work-commits.js';
import { createWorkState } from '../../../src/domain/work-state.js';
import { checkAcceptance } from '../../../src/engine/steps/acceptance.js';
import { selectPatches } from '../../../src/engine/strategies/acceptance.js';
import { createWorkStore } from '../../../src/engine/work-store.js';
import { getFeedbackStatus } from '../../../src/lifecycle/publish/feedback-replies.js';
import { renderSelfReport } from '../../../src/render/gate-report.js';
import { parseDependencies } from '../../../src/source/dependencies.js';

const ACCEPTED = { verdict: 'accepted', reasons: [], unseenPaths: [], unseenCount: 0 };
const REJECTED = { ...ACCEPTED, verdict: 'rejected', reasons: ['A test asserts nothing.'] };
const RETURNED = { acceptance: { ...REJECTED, tree: 'older', wasReturned: true } };
const GATE_GAP = { gateReport: { passed: true, unverified: ['No test ran.'] } };

test.each([
  ['an acceptance', {}, ACCEPTED, { unverified: [] }],
  ['an acceptance that cannot clear a gap of the gates', GATE_GAP, ACCEPTED, { unverified: ['No test ran.'] }],
  ['a partial diff', {}, { ...ACCEPTED, unseenPaths: ['big.js'], unseenCount: 1 }, { unverified: [/big\.js/] }],
  ['a first rejection', {}, REJECTED, { isReturned: true, unverified: [/not concluded/] }],
  [
    'a rejection under strict autonomy',
    { config: { autonomy: 'strict' } },
    REJECTED,
    { kind: 'blocked', isReturned: true, unverified: [/not concluded/] },
  ],
  ["a rejection of a user's commit", { summaryCommit: 'older' }, REJECTED, { unverified: [/asserts nothing/] }],
  ['an accepted repair', RETURNED, ACCEPTED, { unverified: [] }],
  ['a second rejection', RETURNED, REJECTED, { unverified: [/asserts nothing/] }],
  [
    'no verdict on a repair',
    RETURNED,
    { ...ACCEPTED, verdict: 'inconclusive' },
    { unverified: [/no valid/, /asserts nothing/] },
  ],
  [
    'an author that changes nothing',
    { acceptance: { ...RETURNED.acceptance, tree: 'tree' } },
    null,
    { unverified: [/asserts nothing/] },
  ],
  [
    'a merge that preserves the diff',
    { acceptance: { ...ACCEPTED, tree: 'older', diffId: 'diff' } },
    null,
    { unverified: [] },
  ],
  ['the trivial route', { route: 'trivial' }, null, { unverified: [] }],
  ['a disabled check', { config: { acceptance_check: false } }, null, { unverified: [] }],
  ['an exhausted budget', {}, 'suspended', { kind: 'suspended', unverified: [/not concluded/] }],
])(
  'the acceptance step with %s',
  async (_name, { config, ...fields }, judgment, { kind = 'continue', isReturned = false, unverified }) => {
    const gateReport = { passed: true, unverified: [] };
    const state = {
      ...createWorkState('base'),
      route: 'solo',
      gateReport,
      isAcceptanceDue: true,
      summaryCommit: 'head',
      ...fields,
    };
    const store = createWorkStore({
      state,
      headCommit: 'head',
      backend: { saveState() {} },
      redactor: { redactAll: String },
      emit() {},
    });
    let callCount = 0;
    const result = await checkAcceptance({
      store,
      request: { loop_config: {} },
      config: { acceptance_check: true, ...config },
      git: { getTreeId: async () => 'tree', getDiffId: async () => 'diff', readHeadFacts: async () => state.headFacts },
      model: {
        async checkAcceptance() {
          callCount++;
          return judgment === 'suspended' ? { kind: judgment } : { kind: 'judged', judgment };
        },
      },
    });
    expect([result.kind, store.state.repairPrompt !== '', callCount]).toEqual([kind, isReturned, judgment ? 1 : 0]);
    expect(getEvidence(store.state).unverified).toEqual(unverified.map((pattern) => expect.stringMatching(pattern)));
  },
);

test.each([
  ['Adds export. Criteria 2 and 3 are not done.', 1],
  ['Two of the three criteria remain undone.', 1],
  ['Meets all criteria. Caching is not implemented upstream, so this adds it.', 0],
])('the summary "%s" leaves %d gaps', (summary, gapCount) => {
  const state = { ...createWorkState('base'), gateReport: { passed: true, unverified: [] }, summary };
  expect(getEvidence(state).unverified).toHaveLength(gapCount);
});

test('the check is shown whole files, and the others are recorded as unseen', () => {
  const patches = [
    { path: 'big.js', text: 'x'.repeat(200) },
    { path: 'small.js', text: 'small\n' },
    { path: 'yarn.lock', text: 'x'.repeat(200) },
    { path: 'hidden.py', text: 'binary\n', isBinary: true },
    { path: 'hidden.rb', text: 'binary\n', isBinary: true },
    { path: 'logo.png', text: 'image\n', isBinary: true },
  ];
  expect(selectPatches(patches, 100)).toEqual({
    diff: 'small\nyarn.lock: lock file changed\nimage\n',
    unseenPaths: ['big.js', 'hidden.py', 'hidden.rb'],
  });
});

test.each([
  ['unaddressed', ['', ' - ']],
  [
    'unmet',
    [
      'NOT MET: no API',
      'Not done.',
      '**Not implemented** yet',
      'TODO',
      'Left out for now',
      'Not handled',
      'Missing',
      "Won't do",
      'Skipped: too large',
      'N/A',
      'I did not get to this',
      'CSV works, but XML is not implemented',
      'Partially: reads only',
      'Done in a.js NOT MET no store',
      '❌ needs a store',
      'Deferred to a follow-up',
      '未対応です',
      '尚未实现',
    ],
  ],
  [
    'met',
    [
      'Covered by sum.test.js',
      'Not found users now get a 404',
      'No dependency is added',
      'Removed the flag in cli.js',
      'Skipped rows are counted',
      'Returns 409 if the job is not finished',
      'Partial matches are highlighted',
      'TODO items are listed',
      'I did not need to change it',
      'The parser did not change',
      'テストで確認しました',
    ],
  ],
])('these explanations make a criterion %s', (status, explanations) => {
  expect(explanations.filter((how) => getCriterionStatus(how) !== status)).toEqual([]);
});

test.each([
  [
    true,
    [
      'LGTM, go ahead',
      'Approved 👍🏽',
      '@agent looks good to me, thanks!',
      'I approve this migration.',
      '承認します。',
      'ＯＫです、進めてください',
      '問題ありません。よろしくお願いします',
      '批准',
      '没问题，请继续',
      '看起来可以',
    ],
  ],
  [
    false,
    [
      '',
      'Thanks',
      'Not approved',
      'OK?',
      'LGTM, but rename the column',
      "Don't go ahead",
      'no',
      '承認しません',
      '確認します',
      '確認してください',
      '問題があります',
      '不同意',
      '可以吗',
      '先不要继续',
    ],
  ],
])('isApprovalPhrase is %s', (expected, texts) => {
  expect(texts.filter((text) => isApprovalPhrase(text) !== expected)).toEqual([]);
});

test.each([
  ['fixed', { changeScope: 'lines' }],
  ['fixed', { changeScope: 'file', reportedFixed: true }],
  ['fixed', { location: undefined, reportedFixed: true }],
  ['fixed', { source: 'review', changeScope: 'none', reportedFixed: true }],
  ['elsewhere', { changeScope: 'none', reportedFixed: true }],
  ['elsewhere', { source: 'review', changeScope: 'none' }],
  ['unconfirmed', { changeScope: 'file' }],
  ['unconfirmed', { location: undefined }],
  ['unconfirmed', { changeScope: 'lines', acceptance: REJECTED }],
  ['unchanged', { changeScope: 'lines', reportedFixed: false }],
  ['unchanged', { changed: false, reportedFixed: true }],
])('feedback is %s with %j', (expected, { acceptance = ACCEPTED, ...fields }) => {
  const story = { source: 'human', changed: true, location: { path: 'a.js' }, ...fields };
  expect(getFeedbackStatus(story, { acceptance })).toBe(expected);
});

test.each([
  ['web/package.json', '{"scripts": {"x": "y"}, "dependencies": {"a": "1"}, "devDependencies": {"b": "1"}}'],
  [
    'Cargo.toml',
    '[package]\nname = "x"\n[dependencies]\na = "1"\n[target.\'cfg(unix)\'.dev-dependencies.b]\nversion = "1"',
  ],
  ['pyproject.toml', '[project]\ndependencies = ["a[x]>=1"]\n[project.optional-dependencies]\ndev = ["b"]'],
  ['requirements-dev.txt', '# comment\n-r base.txt\na==1\nb ; python_version > "3"'],
  ['go.mod', 'module x\ngo 1.22\nrequire a v1.0.0\nrequire (\n\tb v0.1.0\n\tc v0.1.0 // indirect\n)'],
  ['Gemfile', "source 'x'\ngem 'a'\n  gem \"b\", '~> 1'"],
  [
    'pom.xml',
    '<artifactId>x</artifactId><dependency><groupId>g</groupId><artifactId>a</artifactId></dependency><dependency><artifactId>b</artifactId>',
  ],
])('the dependencies of %s', (path, text) => {
  expect(parseDependencies(path, text)).toEqual(['a', 'b']);
});

test.each([createSoloRole('structured', false), trivialRole])('the $name role can hide criteria', (role) => {
  const listFields = ({ shownResult, result }) => Object.keys((shownResult ?? result).shape);
  expect(listFields(hideCriteria(role))).toEqual(listFields(role).filter((field) => field !== 'criteria'));
});

test('an unmet requirement counts although the request lists no criteria', () => {
  const state = { ...createWorkState('base'), gateReport: { passed: true, unverified: [] } };
  const completion = { summary: 'Adds export.', stories: [], criteria: ['Exports CSV', 'NOT MET: no XML'] };
  const update = recordCommit(state, { completion, changed: true, commit: 'head', successCriteria: [] });
  expect(getEvidence({ ...state, ...update }).unverified).toEqual([expect.stringContaining('no XML')]);
});

test("the description drops the plan's exclusions once feedback has changed the code", () => {
  const state = { ...createWorkState('base'), understanding: { assumptions: [], outOfScope: ['XML'] } };
  expect(renderSelfReport(state)).toContain('XML');
  expect(renderSelfReport({ ...state, stories: [{ source: 'human', changed: true }] })).not.toContain('XML');
});

test('only fixtures and new data files are sampled, and only if the diff is too large', () => {
  const rows = '+row\n'.repeat(2000);
  const patches = [
    { path: 'test/input.xml', text: `diff\n${rows}` },
    { path: 'cities.csv', text: `diff\nnew file mode 100644\n${rows}` },
    { path: 'settings.json', text: `diff\n${rows}` },
    { path: 'fixtures/helper.js', text: `diff\nnew file mode 100644\n${rows}` },
  ];
  expect(selectPatches(patches, 5000).unseenPaths).toEqual(['settings.json', 'fixtures/helper.js']);
  expect(selectPatches(patches).diff).toBe(patches.map(({ text }) => text).join(''));
});
