import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { configSchema } from '../../../src/domain/config.js';
import { checkForgeSetup } from '../../../src/setup/forge-checks.js';
import { EXAMPLE_PIPELINE, evaluateJobRules } from '../../fakes/gitlab/pipeline.js';
import { startGitLab } from '../../fakes/gitlab/server.js';
import { callFinish, callTool, combineCalls } from '../../fakes/model/server.js';
import { startProcess } from '../../support/cli.js';
import { createForgeFactory } from '../../support/forge-contract.js';
import { createGitLabDeployment } from '../../support/gitlab-deployment.js';
import { requirePrograms } from '../../support/programs.js';

const open = createForgeFactory(startGitLab);
const BRANCH = 'agent/issue-1-work';
const wakeJob = parse(EXAMPLE_PIPELINE)['wake-agent'];

async function listSetupProblems(pipeline, project) {
  const { host } = await open({ files: { '.gitlab-ci.yml': pipeline }, settings: { project } });
  const checks = await checkForgeSetup({ env: host.env }, configSchema.parse({}));
  return checks.filter(({ name, status }) => /Pipeline|Wake/.test(name) && status !== 'ok');
}

requirePrograms('curl')("wake-agent starts the agent's job with no secret but the job token", async () => {
  const { host } = await open();
  const { GITLAB_TOKEN, ...env } = host.env;
  const { code } = await startProcess('sh', ['-ec', wakeJob.script.join('\n')], { env }).done;
  expect([code, host.takeEvents().map(evaluateJobRules)]).toEqual([0, ['on_success']]);
  expect([wakeJob.trigger, wakeJob.environment]).toEqual([undefined, undefined]);
});

test.each([
  ['{ project: $CI_PROJECT_PATH, branch: $CI_DEFAULT_BRANCH }', 1],
  ['acme/tools/widgets', 1],
  ['{ project: acme/other }', 0],
  ['{ include: child.yml }', 0],
])('doctor names a job with trigger: %s (%i findings)', async (trigger, expectedCount) => {
  const problems = await listSetupProblems(`${EXAMPLE_PIPELINE}\nold-wake:\n  trigger: ${trigger}\n`);
  const expected = expect.objectContaining({ status: 'warning', detail: expect.stringContaining('`old-wake`') });
  expect(problems).toEqual(Array(expectedCount).fill(expected));
});

test.each([
  [{ ci_pipeline_variables_minimum_override_role: 'maintainer' }, ['failed']],
  [{ restrict_user_defined_variables: false }, ['failed']],
  [{ ci_pipeline_variables_minimum_override_role: 'owner' }, []],
])("doctor checks whether the agent's job token can set pipeline variables: %j", async (project, expected) => {
  expect((await listSetupProblems(EXAMPLE_PIPELINE, project)).map(({ status }) => status)).toEqual(expected);
});

test.each([
  ['GITLAB_TOKEN', false, 'failed'],
  ['OPENAI_API_KEY', false, 'failed'],
  ['GITLAB_TOKEN', true, 'ok'],
  ['LOG_LEVEL', false, 'ok'],
])('doctor on the variable %s with protected: %s is %s', async (key, isProtected, expected) => {
  const { host } = await open({ settings: { variables: [{ key, protected: isProtected, value: 'dummy-value' }] } });
  const checks = await checkForgeSetup({ env: host.env }, configSchema.parse({}));
  expect(checks.find(({ name }) => name === 'Secrets').status).toBe(expected);
  expect(JSON.stringify(checks)).not.toContain('dummy-value');
});

test("a user's edits start a runner when they affect the task", async () => {
  const { host } = await open();
  const { maintainer } = host;
  const issue = maintainer.openIssue({ title: 'Work', labels: ['a-bug'] });
  maintainer.push(BRANCH, { a: '' });
  const pull = maintainer.openPull({ branch: BRANCH });
  const cases = [
    ['on_success', () => maintainer.label(issue, 'agent-ready')],
    ['manual', () => maintainer.label(issue, 'agent:implementing')],
    ['on_success', () => maintainer.label(issue, 'agent-paused')],
    ['manual', () => maintainer.label(issue, 'agent:blocked')],
    ['on_success', () => maintainer.unlabel(issue, 'agent-paused')],
    ['on_success', () => maintainer.label(pull, 'agent-paused')],
    ['on_success', () => maintainer.unlabel(issue, 'agent-ready')],
    ['on_success', () => maintainer.edit(issue, { body: 'More' })],
    ['on_success', () => maintainer.comment(pull, '> <!-- agent-action:1-1:test -->\n\n/agent retry')],
    ['manual', () => maintainer.comment(pull, '/review\n\n<!-- agent-action:1-1:review -->')],
    ['on_success', () => maintainer.push(BRANCH, { b: '' })],
    ['manual', () => maintainer.push(BRANCH, { c: '' }, 'Add "c"\n\nAgent-Iteration: 1')],
    ['on_success', () => maintainer.retarget(pull, 'release/1.x')],
    ['on_success', () => maintainer.review(pull, { state: 'CHANGES_REQUESTED' })],
    ['on_success', () => maintainer.approve(pull)],
    ['on_success', () => maintainer.close(pull)],
  ];
  const actual = cases.map(([, action]) => {
    host.takeEvents();
    action();
    return evaluateJobRules(host.takeEvents().at(-1));
  });
  expect(actual).toEqual(cases.map(([expected]) => expected));
});

test("with a personal token the agent's writes start no job, and the owner's answer counts", async () => {
  const greet = combineCalls(callTool('write', { path: 'hello.txt', content: 'Hello\n' }), callFinish());
  const deployment = await createGitLabDeployment({
    files: {},
    token: { login: 'maintainer' },
    script: [callTool('plan', { goal: 'Greet', question: 'In which language?' }), greet],
    config: { commands: { test: 'true' } },
  });
  const { host } = deployment;
  const issue = host.maintainer.openIssue({ title: 'Greet people', labels: ['agent-ready'] });
  const countRuns = async () => (await deployment.runUntilIdle()).length;
  expect([await countRuns(), issue.labels]).toEqual([1, ['agent-ready', 'agent:blocked']]);
  host.maintainer.comment(issue, 'English');
  expect([await countRuns(), issue.labels]).toEqual([1, ['agent-ready', 'agent:awaiting-human']]);
  host.maintainer.comment(issue, '/agent skip');
  expect([await countRuns(), issue.labels, deployment.state().active]).toEqual([1, [], null]);
  await deployment.close();
});
