import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { configSchema } from '../../../src/domain/config.js';
import { checkForgeSetup } from '../../../src/setup/forge-checks.js';
import { startGitHub } from '../../fakes/github/server.js';
import { startProcess } from '../../support/cli.js';
import { createForgeFactory } from '../../support/forge-contract.js';
import { createLifecycleFixture, getPhaseLabel } from '../../support/lifecycle-fixture.js';
import { requirePrograms } from '../../support/programs.js';
import { EXAMPLE_SCHEDULE, EXAMPLE_WORKFLOW, startsRunner } from '../../support/runner.js';

const AGENT = '.github/workflows/agent.yml';
const SCHEDULE = '.github/workflows/agent-schedule.yml';
const CURRENT_LAYOUT = { [AGENT]: EXAMPLE_WORKFLOW, [SCHEDULE]: EXAMPLE_SCHEDULE };
const readReleasedWorkflow = (name) => readFileSync(`__tests__/fixtures/workflows-1/${name}`, 'utf8');
const openForge = createForgeFactory(startGitHub);

async function listFindings(name, options, config = {}) {
  const { host } = await openForge({ files: CURRENT_LAYOUT, ...options });
  const checks = await checkForgeSetup({ env: host.env }, configSchema.parse(config));
  return checks
    .filter((check) => check.name === name && check.status !== 'ok')
    .map(({ status, detail }) => `${status}: ${detail}`);
}

test.each(['agent.yml', 'agent-full.yml'])('%s has no schedule that could disable it', (name) => {
  expect(parse(readFileSync(`workflows-examples/${name}`, 'utf8')).on.schedule).toBeUndefined();
});

requirePrograms('curl', 'jq')("the schedule's script starts the agent with only its own permissions", async () => {
  const { permissions, steps } = parse(EXAMPLE_SCHEDULE).jobs.dispatch;
  const { host } = await openForge({
    files: CURRENT_LAYOUT,
    permissions: { contents: 'none', actions: 'none', ...permissions },
  });
  const env = { ...host.env, ...steps[0].env, TOKEN: host.env.GITHUB_TOKEN, GITHUB_REF: 'refs/heads/main' };
  expect(await startProcess('bash', ['-e', '-c', steps[0].run], { env }).done).toMatchObject({ code: 0 });
  expect(host.takeEvents().map(startsRunner)).toEqual([true]);
});

test.each([
  ['the current layout', {}, []],
  ['the released layout', { files: { [AGENT]: readReleasedWorkflow('agent.yml') } }, [/^warning: .*60 days/]],
  ['the released layout, if private', { private: true, files: { [AGENT]: readReleasedWorkflow('agent.yml') } }, []],
  ['no schedule', { files: { [AGENT]: EXAMPLE_WORKFLOW } }, [/^warning: No schedule/]],
  [
    'a disabled schedule',
    { settings: { disabledWorkflows: ['agent-schedule.yml'] } },
    [/^failed: agent-schedule.yml .*disabled_inactivity/],
  ],
  [
    'a schedule that starts another file',
    { files: { '.github/workflows/bot.yml': EXAMPLE_WORKFLOW, [SCHEDULE]: EXAMPLE_SCHEDULE } },
    [/^failed: .*starts agent.yml/],
  ],
])('doctor on %s', async (_, options, expected) => {
  expect(await listFindings('Workflow', options)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test('doctor warns about Copilot, and about a merge queue with GITHUB_TOKEN', async () => {
  expect(await listFindings('Reviewer copilot', {}, { reviewers: ['copilot'] })).toHaveLength(1);
  const rules = ['merge_queue', 'copilot_code_review'].map((type) => ({ type, branches: /^main$/ }));
  expect(await listFindings('Branch rules', { settings: { rules } }, { auto_merge: true })).toEqual([
    expect.stringContaining('merge queue'),
    expect.stringContaining('Copilot'),
  ]);
});

test.each(['agent.yml', 'agent-full.yml'])('the released %s still takes an issue to the hand-off', async (name) => {
  const workflow = readReleasedWorkflow(name);
  const { permissions, steps } = parse(workflow).jobs.agent;
  const declaredInputs = Object.keys(parse(readFileSync('action.yml', 'utf8')).inputs);
  const usedInputs = steps.filter(({ uses }) => uses?.startsWith('org/')).flatMap((step) => Object.keys(step.with));
  expect(declaredInputs).toEqual(expect.arrayContaining(usedInputs));
  const { file, run, maintainer } = await createLifecycleFixture({ permissions, files: { [AGENT]: workflow } });
  maintainer.push('main', { [SCHEDULE]: null });
  const issue = file();
  expect([(await run()).code, getPhaseLabel(issue)]).toEqual([0, 'agent:awaiting-human']);
});
