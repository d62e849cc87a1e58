import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { findProgram } from '../../../src/process/paths.js';
import { callFinish } from '../../fakes/model/server.js';
import { createCliFixture } from '../../support/cli-fixture.js';
import { REVIEWED } from '../../support/lifecycle-fixture.js';
import { requirePrograms } from '../../support/programs.js';
import { EXAMPLE_PERMISSIONS, EXAMPLE_WORKFLOW } from '../../support/runner.js';
import { createTempDirectory, runGit, writeFiles } from '../../support/scratch.js';

const WORKFLOW = '.github/workflows/agent.yml';
const script = () => callFinish('ok');
const editWorkflow = (from, to) => ({ files: { [WORKFLOW]: EXAMPLE_WORKFLOW.replace(from, to) } });
const formatCheck = ({ detail, fix }) => `${detail} ${fix}`;

requirePrograms('bwrap', 'socat')('passes a correct setup and has no side effect', async () => {
  const config = { ...REVIEWED, sandbox: 'on', commands: { install: 'true', test: 'test ! -e broken' } };
  const { runCommand, dir, github, model } = await createCliFixture({ script, config });
  const { code, json } = await runCommand(['doctor', '--json']);
  expect(json.checks.filter(({ status }) => status !== 'ok')).toEqual([]);
  expect(json.checks.map(({ name }) => name.split(' ')[0]).join()).toBe(
    'Repository,Settings,Workflow,Token,Pull,Branch,Reviewer,Branch,Model,Model,Sandbox,Gate,Gate',
  );
  expect([code, model.requests.map(({ turn }) => turn).sort()]).toEqual([0, [1, 1, 2, 2]]);
  expect([github.issues(), github.pulls(), github.takeEvents()]).toEqual([[], [], []]);
  expect([runGit(dir, 'status', '--porcelain'), runGit(dir, 'worktree', 'list').split('\n').length]).toEqual(['', 1]);
});

/** Each case: fixture options, a function that returns the user's extra environment, the check's name and its text. */
const FAILURE_CASES = {
  'a revoked token': [{}, () => ({ GITHUB_TOKEN: 'revoked-token' }), 'Repository', /does not accept the token/],
  'a token that cannot push': [
    {},
    ({ createToken }) => ({ GITHUB_TOKEN: createToken('maintainer', { contents: 'read' }) }),
    'Token',
    /contents: write/,
  ],
  'disabled issues': [{ settings: { issues: false } }, null, 'Token', /Issues are disabled/],
  'a mistyped setting': [{ config: { auto_merg: true } }, null, 'Settings', /Did you mean auto_merge/],
  'no workflow': [{ files: { [WORKFLOW]: 'on: [' } }, null, 'Workflow', /not valid.*agent\.yml.*agent-action init/],
  'a disabled workflow': [{ settings: { disabledWorkflows: ['agent.yml'] } }, null, 'Workflow', /gh workflow enable/],
  'no dispatch trigger': [editWorkflow('  workflow_dispatch:\n', ''), null, 'Workflow', /workflow_dispatch/],
  'a missing permission': [editWorkflow(/ +actions: write.*\n/, ''), null, 'Workflow', /not grant `actions: write`/],
  'pull requests forbidden': [
    { settings: { actionsMayOpenPulls: false } },
    null,
    'Pull requests',
    /Allow GitHub Actions/,
  ],
  'a ruleset on every branch': [
    { settings: { rules: [{ branches: /^agent\//, type: 'locked' }] } },
    null,
    'Branch rules',
    /agent\/issue-\*: pull_request.*Exclude/,
  ],
  'classic protection': [
    { settings: { protectionRules: [{ pattern: '*', requiresApprovingReviews: true }] } },
    null,
    'Branch rules',
    /pushes to agent-state/,
  ],
  'required signatures': [
    { settings: { rules: [{ branches: /./, type: 'signatures' }] } },
    null,
    'Branch rules',
    /signed_commits: true/,
  ],
  'an inaccessible Project': [
    {},
    ({ github, dir, createToken }) => {
      writeFiles(dir, { '.github/agent.yml': `sandbox: off\nproject: {url: ${github.addProject().url}}\n` });
      return { GITHUB_TOKEN: createToken('maintainer', { projects: 'none' }) };
    },
    'Project',
    /AGENT_PROJECT_TOKEN/,
  ],
  'a missing reviewer': [
    { config: { reviewers: [{ workflow: 'gone.yml' }] } },
    null,
    'Reviewer gone.yml',
    /is missing/,
  ],
  'a reviewer that rejects bots': [
    {
      config: { reviewers: ['claude'] },
      files: {
        '.github/workflows/c.yml': 'on: pull_request\njobs: {a: {steps: [{uses: anthropics/claude-code-action@v1}]}}',
      },
    },
    null,
    'Reviewer claude',
    /allowed_bots/,
  ],
  'no model key': [{}, () => ({ ANTHROPIC_API_KEY: '' }), 'Model', /No model key/],
  'a wrong model key': [
    {},
    () => ({ ANTHROPIC_API_KEY: 'wrong-key-123' }),
    'Model',
    /Set ANTHROPIC_API_KEY to a valid/,
  ],
  'an exhausted quota': [{ script: () => ({ error: 'quota' }) }, null, 'Model', /Add credit/],
  'no sandbox program': [
    { config: { sandbox: 'on' } },
    () => {
      const binDirectory = createTempDirectory();
      for (const name of ['git', 'sh']) symlinkSync(findProgram(name, process.env), join(binDirectory, name));
      return { PATH: binDirectory };
    },
    'Sandbox',
    /bubblewrap/,
  ],
  'a failing install': [{ config: { commands: { install: 'false' } } }, null, 'Gate install', /commands\.install/],
  'a missing tool': [{ config: { commands: { test: 'no-such-tool' } } }, null, 'Gate test', /cannot run.*no-such-tool/],
  'failing tests': [{ files: { broken: '' } }, null, 'Gate test', /before any change by the agent/],
};

test.each(Object.entries(FAILURE_CASES))('names the cause of %s', async (_, [options, prepareEnv, name, cause]) => {
  const fixture = await createCliFixture({ script, ...options });
  const gateFlags = name.startsWith('Gate') ? [] : ['--no-gates'];
  const { code, json } = await fixture.runCommand(['doctor', '--json', ...gateFlags], prepareEnv?.(fixture));
  const failures = json.checks.filter(({ status }) => status === 'failed');
  expect([code, json.ok]).toEqual([1, false]);
  expect(failures.filter((check) => !check.name.startsWith(name) && check.name !== 'Sandbox')).toEqual([]);
  expect(failures.filter((check) => check.name.startsWith(name)).map(formatCheck)).toContainEqual(
    expect.stringMatching(cause),
  );
});

test('warns of settings that degrade the agent', async () => {
  const files = { '.github/workflows/tests.yml': 'name: Tests\non: pull_request\njobs: {}\n' };
  const { runCommand, dir, github } = await createCliFixture({ script, files });
  const { url } = github.addProject({ fields: { Status: ['Todo', 'In progress', 'Done'] } });
  writeFiles(dir, { '.github/agent.yml': `sandbox: off\nreviewers: coderabbit\nproject: {url: ${url}}\n` });
  const { code, stdout } = await runCommand(['doctor']);
  const warningNames = Array.from(stdout.matchAll(/^warning +(.+?):/gm), ([, name]) => name);
  expect([code, warningNames]).toEqual([
    0,
    ['Settings', 'Workflow', 'CI', 'Project', 'Reviewer coderabbit', 'Sandbox', 'Gate test'],
  ]);
  expect(stdout).not.toContain('\u001b');
});

test("as an Action it checks the runner's token and the default branch, and writes the job summary", async () => {
  const { run, github } = await createCliFixture({
    script,
    permissions: { ...EXAMPLE_PERMISSIONS, issues: 'read' },
    settings: { actionsMayOpenPulls: false },
  });
  const { code, summary, stdout } = await run({ inputs: { mode: 'doctor', reviewers: 'reviewer.yml' } });
  expect(code).toBe(1);
  expect(summary).toMatch(/❌ failed \| Token \|.*issues: write.*\| Grant it/);
  expect(summary).toMatch(/❌ failed \| Pull requests/);
  expect(summary).toMatch(/✅ ok \| Reviewer reviewer.yml[\s\S]*✅ ok \| Gate test/);
  expect(summary + stdout.replace(/^::add-mask::.*/gm, '')).not.toContain(github.env.GITHUB_TOKEN);
});
