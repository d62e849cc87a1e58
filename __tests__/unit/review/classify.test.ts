import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { classifyReviewComment } from '../../../src/review/classify.js';
import { COMMENTS } from '../../support/sample-review-comments.js';

const DEFAULTS = { critical_keyword: '[Critical]', blocking_severity: 'high' };
const HARMLESS = ['non_blocking', 'not_a_review'];
const LOGINS = [...new Set(COMMENTS.map(([login]) => login))];

function getVerdict(body, settings = {}, more = {}) {
  const comment = { login: 'house-reviewer[bot]', kind: 'issue_comment', body, ...more };
  return classifyReviewComment(comment, { ...DEFAULTS, ...settings }).verdict;
}

test.each(COMMENTS.map(([login, kind, body, verdict, state]) => [login, verdict, body, kind, state]))(
  '%s is %s in %j',
  (login, verdict, body, kind, review_state) => {
    expect(getVerdict(body, {}, { login, kind, review_state })).toBe(verdict);
    expect(getVerdict(`\ufeff${body.replace(/\r?\n/g, '\r\n')}`, {}, { login, kind, review_state })).toBe(verdict);
  },
);

/** Model-written and model-labelled. `reads` records where the rules knowingly differ from the label. */
const PARAPHRASES = readFileSync('__tests__/fixtures/review-paraphrases.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(PARAPHRASES)('$login is $expect in $body', ({ expect: label, reads = label, ...comment }) => {
  expect(classifyReviewComment(comment, DEFAULTS).verdict).toBe(reads);
  if (!HARMLESS.includes(label)) expect(HARMLESS).not.toContain(reads);
});

test.each([
  ['critical', 'non_blocking'],
  ['high', 'blocking'],
  ['low', 'blocking'],
])('a major finding at threshold %s is %s', (blocking_severity, verdict) => {
  const comment = { login: 'coderabbitai[bot]', kind: 'review_comment' };
  expect(getVerdict('_🟠 Major_\n\nText', { blocking_severity }, comment)).toBe(verdict);
});

test.each([
  ['STOP-SHIP', 'stop-ship: the key is logged', 'blocking'],
  ['STOP-SHIP', 'No STOP-SHIP issues.', 'non_blocking'],
  ['(must.*fix)', 'Line 3 (must.*fix) overflows', 'blocking'],
  ['【致命的】', '【致命的】二重に課金されます。', 'blocking'],
  ['🚨', '🚨 The key is logged.', 'blocking'],
  ['**', 'Something else', 'unknown'],
  ['BUG', 'The debugger is attached.', 'unknown'],
])('with the keyword %s, %j is %s', (critical_keyword, body, verdict) => {
  expect(getVerdict(body, { critical_keyword })).toBe(verdict);
});

test("takes the forge's rating of Copilot's comments", () => {
  const comment = { login: 'Copilot', kind: 'review_comment' };
  expect(getVerdict('This throws.', {}, { ...comment, severity: 'high' })).toBe('blocking');
  expect(getVerdict('This throws.', {}, { ...comment, severity: 'medium' })).toBe('non_blocking');
});

test('a line that opens with the keyword blocks whatever else a finished review says', () => {
  const finished = COMMENTS.filter(([, kind, , verdict]) => kind !== 'review_comment' && verdict === 'non_blocking');
  for (const [login, kind, body] of finished) {
    expect([body, getVerdict(`${body}\n\n[Critical] The key is logged.`, {}, { login, kind })]).toEqual([
      body,
      'blocking',
    ]);
  }
});

test('never reads arbitrary words as clean, and never throws', () => {
  const property = fc.property(
    fc.constantFrom(...LOGINS),
    fc.lorem({ mode: 'sentences' }),
    fc.string({ unit: 'binary' }),
    (login, words, noise) => {
      expect(getVerdict(`${words} ${noise}`, {}, { login })).toBe('unknown');
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('finishes on long runs of markup, and leaves an oversized text to the model', () => {
  for (const piece of [
    ' ',
    '\n',
    '*',
    '_',
    '`',
    '<',
    '<!--',
    '<img ',
    '> ',
    '| ',
    '1 ',
    'no ',
    '#',
    '-\n',
    '[Critical] ',
  ]) {
    const body = `.${piece.repeat(60_000 / piece.length)}x`;
    for (const login of LOGINS) expect(getVerdict(body, {}, { login })).not.toBe('non_blocking');
  }
  expect(getVerdict(`LGTM${' '.repeat(300_000)}`)).toBe('unknown');
});

const LOW_BADGE = '<img alt="P2" src="https://greptile-static-assets.example.invalid/p2.svg">';

test.each([
  ['unknown', 'No issues found. The password is written to the log on line 40.', {}],
  ['unknown', 'I was not able to read the diff, so I found no issues.', {}],
  ['unknown', 'LGTM. Anyone can open the admin page.', { kind: 'review', review_state: 'APPROVED' }],
  ['unknown', '[Critical]: none. The token is logged.', {}],
  ['unknown', '## Critical\nNone. The token is logged.', {}],
  ['unknown', '0 Critical, 1 Minor. The token is logged.', {}],
  ['blocking', 'Suggestion: bind the parameter.\n\n**Severity:** Critical', { kind: 'review_comment' }],
  ['blocking', 'Suggestion: bind the parameter. This is rated Critical.', { kind: 'review_comment' }],
  ['unknown', 'Suggestion: bind the parameter.\n\nI consider this one critical.', { kind: 'review_comment' }],
  ['unknown', '🟡 Bind the parameter.\n\nIt is a critical security flaw.', { kind: 'review_comment' }],
  [
    'blocking',
    '_🟡 Minor_\n\nBind the parameter.\n\nSeverity: High',
    { login: 'coderabbitai[bot]', kind: 'review_comment' },
  ],
  [
    'unknown',
    `Confidence Score: 4/5\n\nThis is not safe to merge.\n\n1. ${LOW_BADGE} Race`,
    { login: 'greptile-apps[bot]' },
  ],
  [
    'unknown',
    `Confidence Score: 4/5\n\nI would hold off for now.\n\n1. ${LOW_BADGE} Race`,
    { login: 'greptile-apps[bot]' },
  ],
  [
    'unknown',
    `Confidence Score: 3/5\n\nThe race loses orders.\n\n1. ${LOW_BADGE} Race`,
    { login: 'greptile-apps[bot]' },
  ],
  ['blocking', '**Suggestion:** Bind it.\n\n**Assessment:** 🟠 `Major` · Often', { kind: 'review_comment' }],
  ['unknown', '**🚨 suggestion (security):** Bind it.', { kind: 'review_comment' }],
  ['non_blocking', 'Review of 1a2b3c4: LGTM', {}],
])('reads %s in %j', (verdict, body, comment) => {
  expect(getVerdict(body, {}, comment)).toBe(verdict);
});

const createGroup = (title, finding) =>
  `<details>\n<summary>${title} comments (1)</summary>\n\n\`3-9\`: ${finding}\n</details>\n`;

test.each([
  ['unknown', '⚠️ Outside diff range', '**The handler catches the wrong type.**'],
  ['unknown', '♻️ Duplicate', '**The handler catches the wrong type.**'],
  ['unknown', '🔇 Additional', '**Blocker: the handler catches the wrong type.**'],
  ['non_blocking', '⚠️ Outside diff range', '_⚠️ Potential issue_ | _🟡 Minor_'],
])('beside a nitpick, reads %s in the group %s with %j', (verdict, title, finding) => {
  const body = createGroup(title, finding) + createGroup('🧹 Nitpick', '**Sort the imports.**');
  expect(getVerdict(body, {}, { login: 'coderabbitai[bot]', kind: 'review' })).toBe(verdict);
});
