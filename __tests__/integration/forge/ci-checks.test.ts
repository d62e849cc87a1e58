import { describe, expect, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { createGitHubApi } from '../../../src/forge/github/api.js';
import { resolveGitHubEndpoint } from '../../../src/forge/github/endpoint.js';
import { startCi } from '../../../src/lifecycle/steps/start-ci.js';
import { checkCi } from '../../../src/setup/github/ci-checks.js';
import { readInstallation } from '../../../src/setup/github/workflow-checks.js';
import { startGitHub } from '../../fakes/github/server.js';
import { EXAMPLE_PIPELINE } from '../../fakes/gitlab/pipeline.js';
import { startGitLab } from '../../fakes/gitlab/server.js';
import { BRANCH, createForgeFactory, createForgeTask } from '../../support/forge-contract.js';

const CI_PATH = '.github/workflows/ci.yml';
const TEST_JOB = 'test: {steps: [{run: make}]}';
const createWorkflow = (on, jobs = TEST_JOB) => `name: CI\non: ${on}\njobs: {${jobs}}\n`;
const listStates = (checks) => checks.map(({ name, state }) => `${name} ${state}`).sort();

/** The agent's pull request, after a push by the agent's own account. */
async function openTask(openForge, options) {
  const task = await createForgeTask(await openForge(options));
  const { host, forge, issue, readPull } = task;
  const head = host.as(host.self).push(BRANCH, { 'src/b.txt': 'b\n' });
  return {
    ...task,
    head,
    getStates: async () => listStates((await readPull()).checks),
    async runStartCi(config = {}, fields = {}) {
      const run = {
        forge,
        config: configSchema.parse(config),
        recorder: { redact: String },
        signal: new AbortController().signal,
      };
      return startCi(
        run,
        { issue: issue.number, branch: BRANCH, attempts: {}, runningStep: null, ...fields },
        await readPull(),
      );
    },
  };
}

describe('GitHub', () => {
  const openForge = createForgeFactory(startGitHub);
  const openWithCi = (on, { jobs, ...options } = {}) =>
    openTask(openForge, { files: { [CI_PATH]: createWorkflow(on, jobs) }, ...options });

  test.each([
    ['push', {}, ['CI not_run']],
    ['pull_request_target', {}, ['CI not_run']],
    ['pull_request', {}, ['CI held']],
    ['pull_request', { settings: { holdsRuns: false } }, ['CI missing']],
    ['push', { token: 'app' }, ['CI pending']],
    ['push', { settings: { manuallyDisabledWorkflows: ['ci.yml'] } }, []],
    ['{push: {paths: ["src/**"]}}', {}, ['CI not_run']],
    ['{push: {paths: ["web/**"]}}', {}, []],
    ['pull_request', { jobs: 'label: {steps: [{uses: actions/labeler@v6}]}' }, []],
  ])('on: %s with %j gives %j', async (on, options, expected) => {
    expect(await (await openWithCi(on, options)).getStates()).toEqual(expected);
  });

  test('a workflow that the branch adds is expected, and a `pull_request` workflow that the base gained', async () => {
    const { host, readPull } = await openTask(openForge, { settings: { holdsRuns: false } });
    host.as(host.self).push(BRANCH, { [CI_PATH]: createWorkflow('push') });
    host.maintainer.push('main', {
      '.github/workflows/new-pull.yml': createWorkflow('pull_request'),
      '.github/workflows/new-push.yml': createWorkflow('push'),
    });
    expect((await readPull()).checks.map(({ workflow }) => workflow).sort()).toEqual(['ci.yml', 'new-pull.yml']);
  });

  test('an observation with no missing run is one request', async () => {
    const { host, readPull } = await openWithCi('{pull_request: , push: {paths: ["src/**"]}}');
    const requestCount = host.requests.length;
    await readPull();
    expect(host.requests.length - requestCount).toBe(1);
  });

  const DRAFT_JOB = 'test: {if: "!github.event.pull_request.draft", steps: [{run: make}]}';
  test.each([
    ['every job skipped', TEST_JOB, { test: 'skipped' }, ['test not_run']],
    ['a conditional job', TEST_JOB, { test: 'passed', deploy: 'skipped' }, ['deploy passed', 'test passed']],
    ['a job that skips drafts', DRAFT_JOB, { lint: 'passed', test: 'skipped' }, ['lint passed', 'test not_run']],
    [
      'a named matrix that skips drafts',
      'unit: {name: Unit, if: "github.event.pull_request.draft == false", steps: [{run: make}]}',
      { lint: 'passed', 'Unit (20)': 'skipped' },
      ['Unit (20) not_run', 'lint passed'],
    ],
    [
      'a fail-fast matrix',
      TEST_JOB,
      { a: 'failed', b: 'cancelled', c: 'cancelled' },
      ['a failed', 'b cancelled', 'c cancelled'],
    ],
    [
      'a job that skips drafts through an output',
      `gate: {outputs: {run: "\${{ !github.event.pull_request.draft }}"}}, test: {if: needs.gate.outputs.run}`,
      { gate: 'passed', test: 'skipped' },
      ['gate passed', 'test not_run'],
    ],
    [
      'a summary job that fails after a draft skip',
      `${DRAFT_JOB}, summary: {if: always()}`,
      { test: 'skipped', summary: 'failed' },
      ['summary not_run', 'test not_run'],
    ],
    ['a cancelled run', TEST_JOB, { test: 'cancelled' }, ['test cancelled']],
  ])('%s', async (_, jobs, results, expected) => {
    const { host, head, getStates } = await openWithCi('pull_request', { jobs });
    for (const [name, state] of Object.entries(results)) host.ci.setCheck(head, { name, state });
    expect(await getStates()).toEqual(expected);
  });

  test.each([
    ['workflow', 'not_run'],
    ['app', 'missing'],
  ])('with the %s token, a draft skip that `ready_for_review` could restart is %s', async (token, expected) => {
    const on = '{pull_request: {types: [synchronize, ready_for_review]}}';
    const { host, head, readPull, getStates } = await openWithCi(on, { jobs: DRAFT_JOB, token });
    host.ci.setCheck(head, { name: 'test', state: 'skipped' });
    expect((await readPull()).checks).toMatchObject([
      { state: expected, output: expect.stringContaining('mark it ready') },
    ]);
    host.ci.setCheck(head, { name: 'test', state: 'passed', newRun: true });
    expect(await getStates()).toEqual(['test passed']);
  });

  test('a job of a local reusable workflow that skips drafts did not run', async () => {
    const files = {
      [CI_PATH]: createWorkflow('pull_request', 'ci: {uses: ./.github/workflows/shared.yml}'),
      '.github/workflows/shared.yml': createWorkflow('workflow_call', `lint: {}, ${DRAFT_JOB}`),
    };
    const { host, head, getStates } = await openTask(openForge, { files });
    host.ci.setCheck(head, { name: 'ci / lint', state: 'passed' });
    host.ci.setCheck(head, { name: 'ci / test', state: 'skipped' });
    expect(await getStates()).toEqual(['ci / lint passed', 'ci / test not_run']);
  });

  test('a skipped or cancelled duplicate does not replace a result', async () => {
    const { host, head, getStates } = await openWithCi('[push, pull_request]');
    host.ci.setCheck(head, { name: 'test', state: 'failed' });
    host.ci.setCheck(head, { name: 'test', state: 'skipped', newRun: true });
    host.ci.setCheck(head, { name: 'test', state: 'cancelled', event: 'push' });
    expect(await getStates()).toEqual(['test failed']);
  });

  test.each([
    ['workflow', 'pull_request', ['CI held']],
    ['app', 'push', ['CI pending']],
  ])('with the %s token, a late %s run is polled for', async (token, on, expected) => {
    const { runStartCi, sleepDelaysMs, getStates } = await openWithCi(on, {
      token,
      settings: { runRegistrationQueries: 3 },
    });
    await runStartCi();
    expect([sleepDelaysMs, await getStates()]).toEqual([[0, 2000, 4000], expected]);
  });

  test.each([
    ['a run that never registers', 'pull_request', 120_000],
    ['a run that cannot start', 'push', 0],
    ['no CI', 'issues', 0],
  ])('the delay for %s is bounded', async (_, on, expectedMs) => {
    const { runStartCi, sleepDelaysMs } = await openWithCi(on, { settings: { holdsRuns: false } });
    await runStartCi();
    expect(sleepDelaysMs.reduce((sum, delayMs) => sum + delayMs, 0)).toBe(expectedMs);
  });

  test.each(['push', 'pull_request'])('a %s workflow is dispatched only if named, and once', async (event) => {
    const settings = { runRegistrationQueries: 2 };
    const { host, forge, head, runStartCi, getStates } = await openWithCi(`[${event}, workflow_dispatch]`, {
      settings,
    });
    const listDispatchRefs = () => host.events.filter(({ name }) => name === 'workflow_dispatch').map(({ ref }) => ref);
    const config = { dispatch_workflows: 'ci.yml' };
    await runStartCi();
    expect(listDispatchRefs()).toEqual([]);

    const { dispatchWorkflow } = forge;
    forge.dispatchWorkflow = (...args) => dispatchWorkflow(...args).then(() => Promise.reject(new Error('Killed')));
    await expect(runStartCi(config)).rejects.toThrow('Killed');
    await runStartCi(config, { runningStep: 'submit' });
    expect(listDispatchRefs()).toEqual([`refs/heads/${BRANCH}`]);
    host.ci.setCheck(head, { name: 'test', state: 'passed', event: 'workflow_dispatch' });
    expect(await getStates()).toEqual(['test passed']);
  });

  test('a rejected dispatch is returned, and a dispatched run does not satisfy a required check', async () => {
    const { host, head, runStartCi, getStates } = await openWithCi('push', { settings: { requiredChecks: ['test'] } });
    expect(await runStartCi({ dispatch_workflows: 'ci.yml' })).toEqual({
      'dispatch:ci.yml': expect.stringContaining('workflow_dispatch'),
    });
    host.ci.setCheck(head, { name: 'test', state: 'passed', event: 'workflow_dispatch' });
    expect(await getStates()).toEqual(['test not_run', 'test passed']);
  });

  test.each([
    ['push', 'https://github.com', {}, [/do not start/]],
    ['pull_request', 'https://github.com', {}, [/holds.*approve each run/]],
    ['pull_request', 'https://git.example.com', {}, [/^(?!.*approv).*do not start/]],
    ['{push: {branches: [main]}}', 'https://github.com', {}, []],
    ['{push: {branches: [main]}}', 'https://github.com', { auto_merge: true }, [/deployment.*ci.yml/]],
    ['[push, workflow_dispatch]', 'https://github.com', { dispatch_workflows: 'ci.yml' }, []],
    ['push', 'https://github.com', { dispatch_workflows: 'ci.yml' }, [/workflow_dispatch/]],
  ])('doctor, for on: %s at %s with %j', async (on, serverUrl, config, expected) => {
    const { host } = await openForge({ files: { [CI_PATH]: createWorkflow(on) } });
    // Requests go to the fake's API URL. `serverUrl` only names the edition.
    const api = createGitHubApi(
      { ...resolveGitHubEndpoint(host.env, null), serverUrl },
      async () => host.env.GITHUB_TOKEN,
    );
    const results = await checkCi(api, configSchema.parse(config), await readInstallation(api));
    expect(results.map(({ detail, fix }) => `${detail} ${fix}`)).toEqual(
      expected.map((text) => expect.stringMatching(text)),
    );
  });
});

describe('GitLab', () => {
  const openForge = createForgeFactory(startGitLab);

  test.each([
    ['no configuration', {}, []],
    ["only the agent's jobs", { '.gitlab-ci.yml': `${EXAMPLE_PIPELINE}\n.template: {}\nstages: [test]\n` }, []],
    ['a job of the project', { '.gitlab-ci.yml': `${EXAMPLE_PIPELINE}\ntest: {script: make}\n` }, ['pipeline missing']],
  ])('no pipeline with %s', async (_, files, expected) => {
    expect(await (await openTask(openForge, { files: { 'a.md': '', ...files } })).getStates()).toEqual(expected);
  });

  test.each([
    ['a skipped pipeline', { status: 'skipped' }, ['pipeline not_run']],
    ['a cancelled pipeline', { status: 'canceled' }, ['pipeline cancelled']],
    ['a blocking manual job', { name: 'test', state: 'held' }, ['test held']],
    ['only optional manual jobs', { name: 'test', state: 'held', allowFailure: true }, ['pipeline not_run']],
    ['only a downstream pipeline', { status: 'success' }, ['pipeline passed']],
  ])('%s', async (_, check, expected) => {
    const { host, head, getStates } = await openTask(openForge);
    host.ci.setCheck(head, check);
    expect(await getStates()).toEqual(expected);
  });
});
