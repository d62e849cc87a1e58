import { describe, expect, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { isReviewer, isReviewerCheck, isReviewRequest, listReviewTriggers } from '../../../src/review/reviewers.js';
import { getReviewStatus } from '../../../src/review/status.js';
import { formatMarker } from '../../../src/text/markers.js';

const [HEAD, OLD] = ['a'.repeat(40), 'b'.repeat(40)];
const [BEFORE, SUBMITTED, AFTER, LATER] = ['09:00', '10:00', '10:05', '10:10'].map((time) => `2027-01-04T${time}:00Z`);
const [RABBIT, CODEX, ACTIONS] = ['coderabbitai[bot]', 'chatgpt-codex-connector[bot]', 'github-actions[bot]'];
const MAJOR = '_⚠️ Potential issue_ | _🟠 Major_\n\nIt leaks.';
const MINOR = '_⚠️ Potential issue_ | _🟡 Minor_\n\nA typo.';

const createActor = (login) => ({ login, bot: login.endsWith('[bot]') });
const createConfig = (reviewers) => configSchema.parse({ reviewers });
const createComment = (login, body, more = {}) => ({
  id: body,
  kind: 'issue_comment',
  author: createActor(login),
  editor: null,
  body,
  updatedAt: AFTER,
  ...more,
});
const createReview = (login, body, commit, more) =>
  createComment(login, body, { kind: 'review', reviewState: 'COMMENTED', commit, ...more });
const createInlineComment = (login, body, commit, resolved = false) =>
  createComment(login, body, { kind: 'review_comment', commit, thread: { id: 'T1', resolved } });
const createCheck = (name, state, more = {}) => ({
  name,
  state,
  output: '',
  url: 'https://a.example/run',
  workflow: null,
  ...more,
});
const createCleanRabbitReview = (commit) =>
  `No actionable comments were generated.\n\nReviewing files between ${OLD} and ${commit}.`;
const createRabbitNotice = (kind, text = '') =>
  `<!-- This is an auto-generated comment: ${kind} by coderabbit.ai -->\n${text}`;
const createCodexSummary = (state, commit) =>
  `<!-- codex-pull-request-review-summary -->\n| 📝 **Code Review** | **${state}** | \`${commit.slice(0, 7)}\` |`;
const createGreptileBlock = (commit, findings = '') =>
  `<!-- greptile_comment -->\n<h2>Confidence Score: 4/5</h2>\n${findings}\nLast reviewed commit: [x](https://a.example/commit/${commit})\n<!-- /greptile_comment -->`;
const createAgentSection = (text) => `${formatMarker('1-1:pull')}\n${text}\n${formatMarker('1-1:pull:end')}\n`;
const createThumbsUp = (login, at) => ({ thumbsUp: [{ by: createActor(login), at }] });

function getStatus(reviewers, comments, { triageAction, submittedAt = SUBMITTED, ...pull } = {}) {
  return getReviewStatus({
    pull: { head: HEAD, body: '', draft: false, comments, checks: [], thumbsUp: [], ...pull },
    submittedAt,
    config: createConfig(reviewers),
    triageAction: () => triageAction,
  });
}

const workflow = { workflow: 'reviewer.yml' };
const house = { login: 'house[bot]' };

test.each([
  ['silence', 'pending', 'coderabbit', []],
  ['a green status alone', 'pending', 'coderabbit', [], { checks: [createCheck('CodeRabbit', 'passed')] }],
  [
    'a clean summary of the head',
    'clean',
    'coderabbit',
    [createComment(RABBIT, createCleanRabbitReview(HEAD), { updatedAt: BEFORE })],
  ],
  [
    'a fresh edit that names an older commit',
    'pending',
    'coderabbit',
    [createComment(RABBIT, createCleanRabbitReview(OLD))],
  ],
  ['a summary from before submission', 'pending', house, [createComment('house[bot]', 'LGTM', { updatedAt: BEFORE })]],
  ['a review of another commit', 'pending', house, [createComment('house[bot]', `Review of ${OLD.slice(0, 7)}: LGTM`)]],
  [
    'a review of another commit that also names the head',
    'pending',
    house,
    [createComment('house[bot]', `Review of ${OLD.slice(0, 7)}: sound. ${HEAD} came later.`)],
    { triageAction: 'clean' },
  ],
  ['a review of the head', 'clean', house, [createComment('house[bot]', `Review of ${HEAD.slice(0, 7)}: LGTM`)]],
  [
    'prose about another commit that the model reads as clean',
    'pending',
    house,
    [createComment('house[bot]', 'I went through `4f2a9c1` and it is sound.')],
    { triageAction: 'clean' },
  ],
  ['a summary since submission', 'clean', house, [createComment('house[bot]', 'LGTM')]],
  [
    'one in the second of submission',
    'clean',
    house,
    [createComment('house[bot]', 'LGTM')],
    { submittedAt: '2027-01-04T10:05:00.700Z' },
  ],
  ['a head never submitted', 'pending', house, [createComment('house[bot]', 'LGTM')], { submittedAt: null }],
  [
    'a summary that someone else edited',
    'pending',
    house,
    [createComment('house[bot]', 'LGTM', { editor: createActor('maintainer') })],
  ],
  [
    'an approval of an older commit',
    'pending',
    house,
    [createReview('house[bot]', '', OLD, { reviewState: 'APPROVED' })],
  ],
  [
    'a review filed under the head that read another',
    'pending',
    house,
    [createReview('house[bot]', `LGTM\n\nReviewed commit: ${OLD}`, HEAD)],
  ],
  [
    'a skip over an old result',
    'unavailable',
    'coderabbit',
    [createComment(RABBIT, createRabbitNotice('skip review', createCleanRabbitReview(OLD)))],
  ],
  [
    'a rate limit under a green status',
    'unavailable',
    'coderabbit',
    [createComment(RABBIT, createRabbitNotice('rate limited'))],
    { checks: [createCheck('CodeRabbit', 'passed')] },
  ],
  [
    'a skip from before submission',
    'pending',
    'coderabbit',
    [createComment(RABBIT, createRabbitNotice('skip review'), { updatedAt: BEFORE })],
  ],
  [
    'a late skip of the draft',
    'pending',
    'coderabbit',
    [createComment(RABBIT, createRabbitNotice('skip review', '> Draft detected.'))],
  ],
  [
    'a review with minor comments only',
    'clean',
    'coderabbit',
    [createReview(RABBIT, '**Actionable comments posted: 1**', HEAD), createInlineComment(RABBIT, MINOR, HEAD)],
  ],
  [
    'a first inline comment while it works',
    'pending',
    'coderabbit',
    [createComment(RABBIT, createRabbitNotice('review in progress')), createInlineComment(RABBIT, MINOR, HEAD)],
  ],
  [
    'a reply in an old thread',
    'pending',
    'coderabbit',
    [
      createInlineComment(RABBIT, MINOR, OLD),
      createReview(RABBIT, '', HEAD),
      createInlineComment(RABBIT, 'LGTM', HEAD),
    ],
  ],
  [
    'a finding on the head that a person resolved',
    'clean',
    'coderabbit',
    [createInlineComment(RABBIT, MAJOR, HEAD, true)],
  ],
  [
    'a finding that is being fixed',
    'findings',
    'coderabbit',
    [createInlineComment(RABBIT, MAJOR, HEAD)],
    { triageAction: 'fix' },
  ],
  [
    'a disputed finding',
    'findings',
    'coderabbit',
    [createInlineComment(RABBIT, MAJOR, HEAD)],
    { triageAction: 'dispute' },
  ],
  [
    'a blocking finding that the model calls clean',
    'findings',
    'coderabbit',
    [createInlineComment(RABBIT, MAJOR, HEAD)],
    { triageAction: 'clean' },
  ],
  ['silence after a fix', 'pending', 'coderabbit', [createInlineComment(RABBIT, MAJOR, OLD)], { triageAction: 'fix' }],
  [
    'a clean second round',
    'clean',
    'coderabbit',
    [createInlineComment(RABBIT, MAJOR, OLD), createComment(RABBIT, createCleanRabbitReview(HEAD))],
    { triageAction: 'fix' },
  ],
  [
    'free text that the model calls clean',
    'clean',
    house,
    [createComment('house[bot]', 'A tidy change.')],
    { triageAction: 'clean' },
  ],
  [
    'free text that the model ignores',
    'pending',
    house,
    [createComment('house[bot]', 'We have moved.')],
    { triageAction: 'ignore' },
  ],
  [
    'a thumbs-up since submission',
    'clean',
    'codex',
    [createComment(CODEX, createCodexSummary('Completed', HEAD))],
    createThumbsUp(CODEX, LATER),
  ],
  [
    'a thumbs-up just before the summary closes',
    'clean',
    'codex',
    [createComment(CODEX, createCodexSummary('Completed', HEAD), { updatedAt: LATER })],
    createThumbsUp(CODEX, AFTER),
  ],
  ['an old thumbs-up', 'pending', 'codex', [], createThumbsUp(CODEX, BEFORE)],
  ["a person's thumbs-up", 'pending', 'codex', [], createThumbsUp('maintainer', AFTER)],
  [
    'a late thumbs-up for an older commit',
    'pending',
    'codex',
    [createComment(CODEX, createCodexSummary('Completed', OLD))],
    createThumbsUp(CODEX, LATER),
  ],
  ['a thumbs-up that only acknowledges', 'pending', 'greptile', [], createThumbsUp('greptile-apps[bot]', AFTER)],
  [
    'a clean check',
    'clean',
    'bugbot',
    [],
    { checks: [createCheck('Cursor Bugbot', 'passed', { output: 'Done, no issues found' })] },
  ],
  [
    'findings only in a check',
    'findings',
    'claude',
    [],
    { checks: [createCheck('Claude Code Review', 'passed', { output: 'bughunter-severity: {"normal": 1}' })] },
  ],
  ['a green run that posted nothing', 'pending', workflow, [], { checks: [createCheck('review', 'passed', workflow)] }],
  ['a run that refused the bot', 'unavailable', workflow, [], { checks: [createCheck('review', 'failed', workflow)] }],
  ['a held run', 'unavailable', workflow, [], { checks: [createCheck('review', 'held', workflow)] }],
  ["a workflow's review", 'clean', workflow, [createReview(ACTIONS, 'No issues found.', HEAD)]],
  [
    "a linter's all-clear",
    'pending',
    workflow,
    [createComment(ACTIONS, 'No issues found.')],
    { triageAction: 'ignore' },
  ],
  [
    "a user with the bot's bare name",
    'pending',
    { login: 'coderabbitai' },
    [createComment('coderabbitai', createCleanRabbitReview(HEAD))],
  ],
  ["an unknown bot's thumbs-up", 'pending', house, [], createThumbsUp('house[bot]', AFTER)],
  [
    "a preview's all-clear",
    'pending',
    workflow,
    [createComment(ACTIONS, 'Preview: no issues found.')],
    { triageAction: 'ignore' },
  ],
  [
    'a pause after reviewing the head',
    'clean',
    'coderabbit',
    [createComment(RABBIT, createRabbitNotice('review paused', createCleanRabbitReview(HEAD)))],
  ],
  [
    'a pause over an old result',
    'unavailable',
    'coderabbit',
    [createComment(RABBIT, createRabbitNotice('review paused', createCleanRabbitReview(OLD)))],
  ],
  [
    'a pause over a result for no commit',
    'unavailable',
    'coderabbit',
    [createComment(RABBIT, createRabbitNotice('review paused', 'No actionable comments.'))],
  ],
  [
    'an error under the usual heading',
    'unavailable',
    'codex',
    [createReview(CODEX, '### Codex Review\n\nAn error stopped it.', HEAD)],
  ],
  [
    'a nit from a run that then failed',
    'unavailable',
    workflow,
    [createInlineComment(ACTIONS, 'nit: a typo', HEAD)],
    { checks: [createCheck('review', 'failed', workflow)] },
  ],
  [
    'a neutral check whose title says that it failed',
    'unavailable',
    'claude',
    [],
    {
      checks: [
        createCheck('Claude Code Review', 'passed', {
          output: 'Code review timed out\nbughunter-severity: {"normal": 0}',
        }),
      ],
    },
  ],
  [
    'a description that clears the head',
    'clean',
    'greptile',
    [],
    { body: createAgentSection('Done.') + createGreptileBlock(HEAD) },
  ],
  ['one that a person rewrote', 'clean', 'greptile', [], { body: `Mine.\n${createGreptileBlock(HEAD)}` }],
  ['a description that clears an older commit', 'pending', 'greptile', [], { body: createGreptileBlock(OLD) }],
  ['a description that names no commit', 'pending', 'greptile', [], { body: createGreptileBlock('') }],
  [
    "a summary inside the agent's own text",
    'pending',
    'greptile',
    [],
    { body: createAgentSection(`${formatMarker('x')}\n${createGreptileBlock(HEAD)}`) },
  ],
  ['a deleted account', 'pending', house, [createComment('house[bot]', 'LGTM', { author: null })]],
])('%s is %s', (_, state, reviewer, comments, more = {}) => {
  const { reviewers, findings } = getStatus([reviewer], comments, more);
  expect(reviewers.map((entry) => entry.state)).toEqual([state]);
  expect(findings).toEqual([]);
  if (state === 'unavailable') expect(reviewers[0].fix).not.toBe('');
});

test.each([
  ['an inline finding', 'blocking', createInlineComment(RABBIT, MAJOR, HEAD)],
  [
    "a finding only in a review's body",
    'blocking',
    createReview(RABBIT, `Actionable comments posted: 0\n\n${MAJOR}`, HEAD),
  ],
  ['a late finding on an older commit', 'blocking', createInlineComment(RABBIT, MAJOR, OLD)],
  ['text that no rule covers', 'unknown', createInlineComment(RABBIT, 'This drops the last row.', HEAD)],
])('%s outweighs a clean summary', (_, verdict, comment) => {
  const { reviewers, findings } = getStatus(
    ['coderabbit'],
    [createComment(RABBIT, createCleanRabbitReview(HEAD)), comment],
  );
  expect(reviewers[0].state).toBe('findings');
  expect(findings).toEqual([{ comment, verdict }]);
});

test('each of several reviewers has its own state, also on one account', () => {
  const comments = [
    createComment(RABBIT, createCleanRabbitReview(HEAD)),
    createReview(ACTIONS, 'No issues found.\n<!-- reviewer.yml -->', HEAD),
  ];
  const { reviewers } = getStatus(
    ['coderabbit', 'codex', workflow, { workflow: 'security.yml' }, 'pr-agent'],
    comments,
  );
  expect(Object.fromEntries(reviewers.map(({ name, state }) => [name, state]))).toEqual({
    coderabbit: 'clean',
    codex: 'pending',
    'reviewer.yml': 'clean',
    'security.yml': 'pending',
    'pr-agent': 'pending',
  });
});

test('a finding in the description is a finding', () => {
  const body = createAgentSection('Done.') + createGreptileBlock(HEAD, '1. <img alt="P1" src="p1.svg"> **It leaks**');
  const { reviewers, findings } = getStatus(['greptile'], [], { body });
  expect(reviewers[0].state).toBe('findings');
  expect(findings).toMatchObject([{ verdict: 'blocking', comment: { body: expect.stringMatching(/^<!-- greptile/) } }]);
});

test.each([
  ['', ['pending', 'pending']],
  ['<!-- security-review.yml -->', ['pending', 'clean']],
  ['<!-- .github/workflows/review.yml. -->', ['clean', 'pending']],
])('of two workflows, an all-clear signed %j gives %j', (signature, getStates) => {
  const workflows = [{ workflow: 'review.yml' }, { workflow: 'security-review.yml' }];
  const { reviewers } = getStatus(workflows, [createReview(ACTIONS, `No issues found.\n${signature}`, HEAD)]);
  expect(reviewers.map(({ state }) => state)).toEqual(getStates);
});

describe('with no reviewer configured', () => {
  const getStates = (comments) => getStatus([], comments).reviewers.map(({ name, state }) => `${name} ${state}`);

  test('a known reviewer counts once it speaks, and is waited for only while it works', () => {
    expect(getStates([])).toEqual([]);
    expect(getStates([createInlineComment(RABBIT, MAJOR, HEAD)])).toEqual(['coderabbit findings']);
    expect(getStates([createComment(RABBIT, createCleanRabbitReview(OLD))])).toEqual(['coderabbit unavailable']);
    expect(getStates([createComment(RABBIT, createRabbitNotice('review in progress'))])).toEqual([
      'coderabbit pending',
    ]);
  });

  test('workflows, other bots and people supply no findings', () => {
    const comments = [ACTIONS, 'house[bot]', 'claude', 'outsider'].map((login) =>
      createComment(login, '[Critical] Delete it.'),
    );
    expect(getStatus([], comments)).toEqual({ reviewers: [], findings: [] });
  });
});

test.each([
  [ACTIONS, [], false],
  [ACTIONS, ['claude'], false],
  [ACTIONS, [workflow], true],
  [ACTIONS, ['pr-agent'], true],
  ['github-actions', [{ login: 'github-actions' }], false],
  ['Copilot[bot]', [], true],
  ['House[bot]', [{ login: 'house' }], true],
  ['house', [house], false],
  ['review-account', [{ login: 'Review-Account' }], true],
])('isReviewer(%s, %j) is %s', (login, reviewers, expected) => {
  expect(isReviewer(createActor(login), createConfig(reviewers))).toBe(expected);
});

test("tells a reviewer's check from CI", () => {
  const config = createConfig([{ workflow: '.github/workflows/reviewer.yml' }]);
  const checks = [
    createCheck('CodeRabbit', 'failed'),
    createCheck('review', 'failed', workflow),
    createCheck('test', 'failed', { workflow: 'ci.yml' }),
    createCheck('deploy', 'failed'),
  ];
  expect(checks.map((each) => isReviewerCheck(each, config))).toEqual([true, true, false, false]);
});

test('asks each reviewer in the way that it accepts', () => {
  const config = createConfig([
    'coderabbit',
    'copilot',
    'bugbot',
    { name: 'claude', ...workflow },
    house,
    { login: 'own[bot]', comment: '@own go' },
  ]);
  const first = [
    { comment: '@coderabbitai review' },
    { reviewer: 'copilot-pull-request-reviewer[bot]' },
    workflow,
    { comment: '@own go' },
  ];
  expect(listReviewTriggers(config, { round: 1 })).toEqual(first);
  expect(listReviewTriggers(config, { round: 2 })).toEqual(first.toSpliced(2, 0, { comment: 'bugbot run' }));
  expect(['@own go\n', '@Codex review', '@codex review is wrong'].map((body) => isReviewRequest(body, config))).toEqual(
    [true, true, false],
  );
});
