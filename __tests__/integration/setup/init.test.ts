import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { parseConfig } from '../../../src/domain/config-parser.js';
import { parseRequest } from '../../../src/request/parser.js';
import { runCli, startProcess } from '../../support/cli.js';
import { createCliFixture } from '../../support/cli-fixture.js';
import { requirePrograms } from '../../support/programs.js';
import { KEYLESS_MODELS } from '../../support/provider-fixture.js';
import { EXAMPLE_WORKFLOW } from '../../support/runner.js';
import { createRepo, createTempDirectory, writeFiles } from '../../support/scratch.js';

const WORKFLOW = '.github/workflows/agent.yml';
const renderWorkflow = (name, on, steps = '[{run: make}]') =>
  `name: ${name}\non: ${on}\njobs: {a: {steps: ${steps}}}\n`;
const NODE_FILES = { 'package.json': '{"scripts": {"test": "node --test"}}' };

const PROJECTS = {
  node: {
    ...NODE_FILES,
    '.nvmrc': 'v22.3.0\r\n',
    '.coderabbit.yaml': '',
    '.github/workflows/ci.yml': `\ufeff${renderWorkflow('C++ and JS, too', '[push, pull_request]')}`,
    '.github/workflows/lint.yaml': 'on: pull_request\njobs: {}\n',
    '.github/workflows/release.yml': renderWorkflow('Release', '{push: {tags: [v*]}}'),
    '.github/workflows/chat.yml': renderWorkflow('Chat', 'issue_comment', '[{uses: anthropics/claude-code-action@v1}]'),
    '.github/workflows/broken.yml': 'on: [',
  },
  python: {
    'pyproject.toml': '[project]\nrequires-python = ">=3.10"\n',
    '.github/workflows/ci.yml': renderWorkflow(
      'Tests',
      'pull_request',
      '[{uses: actions/setup-python@v5, with: {python-version: "3.12"}}]',
    ),
    '.github/workflows/review.yml': renderWorkflow(
      'Review',
      'pull_request',
      '[{uses: anthropics/claude-code-action@v1}]',
    ),
  },
  mixed: {
    'go.mod': 'module example.test/a\n\ngo 1.24\n',
    'main.go': 'package main\n',
    'Cargo.toml': '[package]\nname = "a"\n',
    'rust-toolchain.toml': '[toolchain]\nchannel = "1.85"\n',
    'pom.xml': '<project><properties><java.version>17</java.version></properties></project>',
    '.github/workflows/reviewer.yml': readFileSync('workflows-examples/reviewer.yml', 'utf8'),
  },
  bare: { 'README.md': '# Bare\n' },
};

async function runInit(files, args = [], env = {}) {
  const dir = typeof files === 'string' ? files : createRepo(files);
  const result = await runCli(['init', '--json', ...args], { cwd: dir, env });
  const readFile = (path) => readFileSync(join(dir, path), 'utf8');
  const readInputs = () => Object.assign({}, ...parse(readFile(WORKFLOW)).jobs.agent.steps.map((step) => step.with));
  return {
    ...result,
    dir,
    readFile,
    readInputs,
    readReviewers: () => parseConfig(readFile('.github/agent.yml')).reviewers,
  };
}

const initResults = {};
beforeAll(async () => {
  for (const [name, files] of Object.entries(PROJECTS)) initResults[name] = await runInit(files);
});

test('fills the example in from the repository, with no token and no remote', () => {
  const { code, json, readFile, readInputs, readReviewers } = initResults.node;
  const [workflow, example] = [parse(readFile(WORKFLOW)), parse(EXAMPLE_WORKFLOW)];
  expect([code, json.labels.created]).toEqual([0, false]);
  expect(json.steps.join('\n')).toMatch(/create the labels[\s\S]*gh secret set ANTHROPIC_API_KEY/);
  expect(workflow.on.workflow_run.workflows).toEqual(['C\\+\\+ and JS, too', '.github/workflows/lint.yaml']);
  expect({ ...workflow.jobs.agent, steps: [] }).toEqual({ ...example.jobs.agent, steps: [] });
  expect(readInputs()).toMatchObject({ 'node-version-file': '.nvmrc', 'persist-credentials': false });
  expect(json.toolchains).toEqual([
    { language: 'node', versionFile: '.nvmrc', version: '22.3.0', packageManager: 'npm' },
  ]);
  expect([readInputs().mode, workflow.on.workflow_dispatch.inputs.mode.options]).toEqual([
    '${{ inputs.mode }}',
    ['step', 'doctor'],
  ]);
  expect(readReviewers()).toEqual([{ name: 'coderabbit' }]);
});

test('sets up each toolchain and finds reviewers that are workflows', () => {
  const { python, mixed, bare } = initResults;
  expect([python.readInputs()['python-version'], python.readReviewers()]).toEqual(['3.12', [{ name: 'claude' }]]);
  expect(mixed.readInputs()).toMatchObject({ 'go-version-file': 'go.mod', 'java-version': '17' });
  expect(mixed.readFile(WORKFLOW)).toContain('rustup toolchain install');
  expect(mixed.readReviewers()).toEqual([{ workflow: 'reviewer.yml' }]);
  expect(bare.json.steps[0]).toContain('commands.test');
});

test.each([
  ['anthropic', ['--keyless']],
  ['openai', ['--keyless']],
  ['bedrock', []],
  ['vertex', []],
  ['foundry', []],
  ['azure', []],
])('the workflow for %s passes what its keyless sign-in needs', async (provider, args) => {
  const [model, , variables] = KEYLESS_MODELS.find(([name]) => name.startsWith(provider));
  initResults[provider] = await runInit(PROJECTS.bare, ['--model', model, ...args]);
  const { readFile, readInputs, json } = initResults[provider];
  const { permissions, steps } = parse(readFile(WORKFLOW)).jobs.agent;
  expect([permissions['id-token'], Object.keys(readInputs())]).toEqual(['write', ['mode']]);
  for (const name of Object.keys(variables)) {
    expect(steps[0].env[name]).toBe(`\${{ vars.${name} }}`);
    expect(json.steps.join('\n')).toContain(`gh variable set ${name}`);
  }
});

test("a cloud's key and a fallback's key are passed as secrets, with no OIDC token", async () => {
  const files = { '.github/agent.yml': 'model: azure:team\nfallback_models: gemini:gemini-3.8-flash\n' };
  const { readFile } = await runInit(files, [], { AZURE_OPENAI_API_KEY: 'dummy' });
  const { permissions, steps } = parse(readFile(WORKFLOW)).jobs.agent;
  expect(permissions).not.toHaveProperty('id-token');
  expect(steps[0]).toMatchObject({
    with: { 'gemini-api-key': '${{ secrets.GEMINI_API_KEY }}' },
    env: {
      AZURE_OPENAI_API_KEY: '${{ secrets.AZURE_OPENAI_API_KEY }}',
      AZURE_OPENAI_ENDPOINT: '${{ vars.AZURE_OPENAI_ENDPOINT }}',
    },
  });
});

requirePrograms('actionlint', 'zizmor')('every workflow passes actionlint and zizmor', async () => {
  const files = Object.values(initResults).map(({ dir }) => join(dir, WORKFLOW));
  const results = await Promise.all([
    startProcess('actionlint', files).done,
    startProcess('zizmor', ['--offline', '--quiet', ...files]).done,
  ]);
  expect(results.map(({ code, stdout, stderr }) => code && stdout + stderr)).toEqual([0, 0]);
});

test('a filled-in form reads as a request', () => {
  const form = parse(initResults.bare.readFile('.github/ISSUE_TEMPLATE/agent-task.yml'));
  const answers = ['Greet people', 'It greets', '_No response_', 'No new packages', 'docs/**'];
  const body = form.body.map(({ attributes }, index) => `### ${attributes.label}\n\n${answers[index]}`).join('\n\n');
  expect(form.labels).toBeUndefined();
  expect(parseRequest(body, { title: 'Greeting' })).toMatchObject({
    goal: 'Greet people',
    success_criteria: ['It greets'],
    constraints: ['No new packages'],
    forbidden_changes: ['docs/**'],
    task_type: 'feature',
  });
});

test('replaces no file without --force, and never the settings', async () => {
  const { dir, readFile, readInputs } = await runInit({ ...NODE_FILES, '.github/workflows/bot.yml': EXAMPLE_WORKFLOW });
  const listFileActions = async (...args) => (await runInit(dir, args)).json.files.map(({ action }) => action);
  expect([readFile('.github/workflows/bot.yml'), existsSync(join(dir, WORKFLOW))]).toEqual([EXAMPLE_WORKFLOW, false]);
  expect(await listFileActions()).toEqual(['kept', 'unchanged', 'unchanged', 'unchanged']);
  expect(readFile('.github/workflows/agent-schedule.yml')).toContain('AGENT_WORKFLOW: bot.yml');
  writeFiles(dir, {
    '.github/agent.yml': 'model: gemini:gemini-pro-latest\n',
    '.github/workflows/bot.yml': null,
    [WORKFLOW]: 'old',
  });
  expect(await listFileActions('--force')).toEqual(['replaced', 'replaced', 'unchanged', 'kept']);
  expect(Object.keys(readInputs()).filter((name) => name.endsWith('-key'))).toEqual(['gemini-api-key']);
});

test('writes nothing through a symlink that leaves the repository', async () => {
  const [dir, outsideDirectory] = [createRepo(NODE_FILES), createTempDirectory()];
  symlinkSync(outsideDirectory, join(dir, '.github'));
  expect((await runInit(dir)).code).toBe(2);
  expect(existsSync(join(outsideDirectory, 'workflows'))).toBe(false);
});

test('creates the labels, and what it wrote satisfies doctor', async () => {
  const { runCommand, dir, github, maintainer } = await createCliFixture();
  const { json } = await runCommand(['init', '--force', '--json']);
  expect(github.labels.map(({ name }) => name)).toEqual(json.labels.names);
  for (const path of [WORKFLOW, '.github/workflows/agent-schedule.yml'])
    maintainer.push('main', { [path]: readFileSync(join(dir, path), 'utf8') });
  const { checks } = (await runCommand(['doctor', '--no-gates', '--json'])).json;
  expect(checks.filter(({ name }) => name === 'Workflow')).toMatchObject([{ status: 'ok' }]);
});
