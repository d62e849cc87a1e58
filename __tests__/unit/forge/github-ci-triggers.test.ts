import { expect, test } from '@jest/globals';
import { listCiEvents, matchesPatterns, runsOnMerge } from '../../../src/forge/github/workflows/ci-triggers.js';
import { parseWorkflow } from '../../../src/forge/github/workflows/parse.js';

const CHANGE = { branch: 'agent/issue-1-fix', baseBranch: 'main', paths: ['src/a.ts', 'docs/b.md'] };
const TEST_JOB = '{steps: [{uses: actions/checkout@v5}, {run: npm test}]}';
const createWorkflow = (on, job = TEST_JOB) =>
  parseWorkflow('.github/workflows/ci.yml', `on: ${on}\njobs: {a: ${job}}`);

test.each([
  [['*'], 'agent/issue-1', false],
  [['**'], 'agent/issue-1', true],
  [['**.ts'], 'src/deep/a.ts', true],
  [['**/go.mod'], 'go.mod', true],
  [['src/**/*.ts'], 'src/a.ts', true],
  [['**/lib/**'], 'stdlib/a', false],
  [['*.tsx?'], 'a.ts', true],
  [['a?c'], 'abc', false],
  [['r[0-9]+.x'], 'r12.x', true],
  [['r[0-9]+.x'], 'r12-x', false],
  [['c\\+\\+/*'], 'c++/a', true],
  [['*.{js,ts}'], 'a.js', false],
  [['app/(shop)/**'], 'app/(shop)/a', true],
  [['[z-a]', '+', '[', 'a*+?', '\\'], 'b', false],
  [['src/**', '!src/gen/**'], 'src/gen/a', false],
  [['src/**', '!src/gen/**', '**/keep'], 'src/gen/keep', true],
])('the patterns %j on %s give %s', (patterns, value, expected) => {
  expect(matchesPatterns(patterns, value)).toBe(expected);
});

test.each([
  ['push', ['push']],
  ['[push, pull_request, issues]', ['pull_request', 'push']],
  ['{pull_request_target: , workflow_dispatch: }', ['pull_request_target']],
  ['{push: {branches: main}, pull_request: {branches: [main, 2024]}}', ['pull_request']],
  ['{push: {branches: ["agent/**"]}, pull_request: {branches: ["agent/**"]}}', ['push']],
  ['{push: {branches: ["**", "!agent/**"]}}', []],
  ['{push: {branches-ignore: [main]}, pull_request: {branches-ignore: [main]}}', ['push']],
  ['{push: {branches: }, pull_request: {paths: }}', ['pull_request', 'push']],
  ['{push: {tags: [v*]}}', []],
  ['{push: {tags-ignore: [v*]}}', []],
  ['{push: {tags: [v*], branches: ["**"]}}', ['push']],
  ['{push: {paths: ["web/**"]}, pull_request: {paths: ["src/**"]}}', ['pull_request']],
  ['{push: {paths-ignore: ["docs/**"]}, pull_request: {paths-ignore: ["docs/**", "**.ts"]}}', ['push']],
  ['{pull_request: {types: [closed, labeled, opened]}}', []],
  ['{pull_request: {types: synchronize}}', ['pull_request']],
  ['{pull_request: {types: [ready_for_review]}}', ['pull_request']],
])('on: %s is CI by %j', (on, expected) => {
  expect(listCiEvents(createWorkflow(on), CHANGE)).toEqual(expected);
});

test.each([
  ['{steps: [{uses: org/agent-action@v1}]}', false],
  ['{steps: [{uses: actions/checkout@v5}, {uses: anthropics/claude-code-action@v1}]}', false],
  ['{steps: [{uses: actions/checkout@v5}, {uses: actions/labeler@v6}]}', false],
  ['{steps: [{run: gh pr edit 1 --add-label new}]}', false],
  ['{steps: [{run: gh pr edit 1 && make test}]}', true],
  ['{steps: [{uses: actions/labeler@v6}, {run: make}]}', true],
  ['{steps: [{uses: actions/labeler@v6}]}, b: {uses: ./.github/workflows/test.yml}', true],
  [`{steps: [{uses: anthropics/claude-code-action@v1}]}, b: ${TEST_JOB}`, true],
  [`{if: "github.actor == 'dependabot[bot]'", steps: [{run: make}]}`, false],
  [`{if: "github.actor != 'dependabot[bot]'", steps: [{run: make}]}`, true],
  [`{if: "success() && github.ref == 'refs/heads/main'", steps: [{run: make}]}`, false],
  [`{if: "success() || a && github.ref == 'refs/heads/main'", steps: [{run: make}]}`, true],
])('the job %s is CI: %s', (job, expected) => {
  expect(listCiEvents(createWorkflow('pull_request', job), CHANGE).length > 0).toBe(expected);
});

test.each([
  ['{push: {branches: [main]}}', true],
  ['{pull_request: {types: [closed]}}', true],
  ['{push: {branches: [main], paths: ["web/**"]}}', false],
  ['{push: {tags: [v*]}}', false],
  ['pull_request', false],
])('a merge starts on: %s: %s', (on, expected) => {
  expect(runsOnMerge(createWorkflow(on), CHANGE)).toBe(expected);
});

test.each([
  ['a BOM, CRLF and a quoted key', `\uFEFF"on":\r\n  push:\r\njobs:\r\n  a: ${TEST_JOB}\r\n`],
  ['120 aliases', `on: push\njobs: {a: {steps: [&step {run: make}${', *step'.repeat(120)}]}}`],
])('a workflow with %s is CI', (_, text) => {
  expect(listCiEvents(parseWorkflow('.github/workflows/ci.yml', text), CHANGE)).toEqual(['push']);
});
