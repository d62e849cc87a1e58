import { expect, test } from '@jest/globals';
import { isApprovalPhrase } from '../../../src/domain/approval-phrases.js';
import { buildCommitSubject } from '../../../src/engine/changes/commit-message.js';
import { getBranchName } from '../../../src/lifecycle/keys.js';
import { getDraftTitle } from '../../../src/lifecycle/publish/pull-request-text.js';
import { MAX_BODY_CHARS } from '../../../src/render/escape.js';
import { excerptPatch, renderCollapsedPatch } from '../../../src/render/held-patch.js';
import { renderNotice } from '../../../src/render/notice.js';
import { renderPullRequestBody } from '../../../src/render/pull-request-body.js';
import { createSampleWork } from '../../support/render-samples.js';

const createList = (...names) => ({ names, count: names.length });
const TESTS = {
  counts: { passed: 12, failed: 0, skipped: 1 },
  added: createList('rounds once'),
  edited: createList(),
  changedExpectations: createList('totals'),
  removed: createList('rounds each line'),
  failBeforePassAfter: createList('rounds once'),
  neverRan: createList(),
};

function renderBody(headFacts, { tests = TESTS, ...view } = {}) {
  const sample = createSampleWork();
  const work = {
    ...sample,
    gateReport: { ...sample.gateReport, tests },
    headFacts: { ...sample.headFacts, ...headFacts },
  };
  return renderPullRequestBody({
    key: 'pull',
    repository: 'acme/shop',
    issue: 42,
    head: work.gateReport.commit,
    work,
    taskType: 'bugfix',
    ...view,
  });
}

test('the evidence precedes the summary, and there is no score', () => {
  const body = renderBody({ newDependencies: [{ name: 'decimal.js', path: 'package.json' }] });
  expect(body).toMatch(
    /gates pass.*12 passed.*Removed.*rounds each line.*Expectation.*totals.*Fail before.*Added.*decimal\.js.*What changed/s,
  );
  expect(body).not.toMatch(/score/i);
});

test.each([
  ['🐛 Bug fix (non-breaking change which fixes an issue)', true],
  ['New feature', false],
  ['I have added tests that prove my fix is effective or that my feature works', true],
  ['New and existing unit tests pass locally with my changes', true],
  ['テストを追加した', true],
  ['Lint passes', true],
  ['Updated the changelog', false],
  ['Tests pass on Windows', false],
  ['Tests pass (on Windows)', false],
  ['Added tests and screenshots', false],
  ['No tests added', false],
  ['I have signed the CLA', false],
])('the box "%s" is ticked: %s', (label, isTicked) => {
  expect(renderBody({ template: `- [x] ${label}` })).toContain(`- [${isTicked ? 'x' : ' '}] ${label}`);
});

test("a user's tick stays, unless the evidence decides the box", () => {
  const template = '- [ ] I have signed the CLA\n- [ ] Tests pass';
  const body = renderBody(
    { template },
    { currentBody: template.replaceAll('[ ]', '[x]'), tests: { ...TESTS, counts: null } },
  );
  expect(body).toContain('- [x] I have signed the CLA\n- [ ] Tests pass');
});

test("a template's sections are filled, and its text triggers nothing", () => {
  const body = renderBody({
    template: '## Description\n## How has this been tested?\n## Screenshots\nFixes #1 @acme/team',
  });
  expect(body).toMatch(/## Description\n\nEach line.*tested\?\n\n- 12 passed.*## Screenshots\n/s);
  expect(body).not.toMatch(/What changed|Fixes #1|@acme/);
});

test.each([
  ['Database changes', 'Description'],
  ['Does this PR introduce a user-facing change?', 'What this PR does / why we need it'],
  ['What is the current behavior?', 'What is the new behavior?'],
  ['What is not included', 'Proposed changes'],
  ['Known issues', 'Related issue'],
  ['Security issues', 'Which issue(s) this PR fixes'],
  ['Not tested', 'Test plan'],
])('the section "%s" stays empty, and "%s" is filled', (otherTitle, title) => {
  const body = renderBody({ template: `## ${otherTitle}\n## ${title}\nEnd` });
  expect(body).toContain(`## ${otherTitle}\n## ${title}\n\n`);
});

test('a ticked box in a quote, or with no space after it, is cleared', () => {
  const body = renderBody({ template: '> - [x] I signed the CLA\n\n- [x]I tested it\n- [x](https://x.invalid)' });
  expect(body).toContain('> - [ ] I signed the CLA\n\n- [ ] I tested it\n- [x](https://x.invalid)');
});

test('a large file does not hide the other files of a held diff', () => {
  const createSection = (path, text) => `diff --git a/${path} b/${path}\n${text}`;
  const patch = ['a.yml', 'b.yml'].map((path) => createSection(path, '+x\n'.repeat(9000))).join('');
  const { text, isTruncated } = excerptPatch(patch + createSection('z.sql', '+DROP\n'), ['a.yml', 'b.yml', 'z.sql']);
  expect(text).toMatch(/a\.yml\n\+x.*\[…\].*b\.yml\n\+x.*\[…\].*z\.sql\n\+DROP\n$/s);
  expect([isTruncated, text.length <= 20_000]).toEqual([true, true]);
});

test.each([
  [true, ['/approve', '`/agent approve`', '**LGTM** 🚀', ':shipit:', 'r+', 'ok to push', 'Reviewed and approved']],
  [true, ['Looks good, go ahead and merge', "Yes, that's expected", 'Looks safe, nice work', 'Yes do that']],
  [false, ['Go back', 'Do not push', 'Is that safe?', 'OK, but make it safe', 'Merge the changes', 'Use Go']],
])('isApprovalPhrase is %s for %j', (expected, texts) => {
  expect(texts.filter((text) => isApprovalPhrase(text) !== expected)).toEqual([]);
});

test('a held diff starts with the violation, shows hidden characters and fits in a comment', () => {
  const patch = `diff --git a/a.txt b/a.txt\n${'+```\n+</details> @a\n'.repeat(9000)}diff --git a/z.sql b/z.sql\n+DROP\u202e\n`;
  const attachment = renderCollapsedPatch(excerptPatch(patch, ['z.sql']));
  const body = renderNotice(
    { key: 'k', kind: 'blocked', title: 'T', url: '', lines: ['x '.repeat(50_000)], mention: [] },
    attachment,
  );
  expect(body).toMatch(
    /incomplete.*\n````diff\ndiff --git a\/z\.sql b\/z\.sql\n\+DROP<U\+202E>\n.*\n````\n\n<\/details>$/s,
  );
  expect(body.length).toBeLessThanOrEqual(MAX_BODY_CHARS);
});

test.each([
  ['Add CSV export', [], 'Add CSV export', 'add-csv-export'],
  ['Totals are off', ['bug'], 'Fix #1: Totals are off', 'totals-are-off'],
  ['fix: totals', ['bug'], 'fix: totals', 'fix-totals'],
  ['ログイン画面を追加', [], 'ログイン画面を追加', 'login-page-add'],
  ['添加CSV导出功能', [], '添加CSV导出功能', 'add-csv-export-feature'],
])('the issue "%s" with the labels %j', (title, labels, expectedTitle, expectedSlug) => {
  const task = { issue: 1, generation: 1, request: { title, body: '' } };
  expect(getDraftTitle({ task, issue: { labels } })).toBe(`[WIP] ${expectedTitle}`);
  expect(getBranchName(task, title)).toBe(`agent/issue-1-${expectedSlug}`);
});

test.each([
  ['agent(iter-{n}): {summary}', 'agent(iter-1): round once'],
  ['{summary}', 'fix(totals): round once'],
])('the template "%s" gives a subject one prefix', (commit_message, expected) => {
  const context = {
    config: { commit_message },
    request: { title: 'fix(totals): round once' },
    redactor: { redactAll: String },
  };
  expect(buildCommitSubject(context, { convention: null }, { completion: { summary: '' }, iterationNumber: 1 })).toBe(
    expected,
  );
});
