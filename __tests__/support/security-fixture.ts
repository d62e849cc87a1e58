import { execFileSync } from 'node:child_process';
import { expect } from '@jest/globals';
import { MODEL_KEY } from '../fakes/model/server.js';
import { startServer } from './cleanup.js';
import { createLifecycleFixture } from './lifecycle-fixture.js';
import { requirePrograms } from './programs.js';
import { createRepo, createTempDirectory, writeFiles } from './scratch.js';

export const SANDBOX = ['bwrap', 'socat'];
export const testSandboxed = requirePrograms(...SANDBOX);
export const createDummySecret = (name) => ['dummy', name, '5be07c31a9d4'].join('-');

/** The URL of an HTTP server that is closed after the test. */
export async function startServerAt(handler) {
  return new URL(`http://127.0.0.1:${await startServer(handler)}`);
}

/** A deployment with the sandbox on, on a runner that holds a dummy secret wherever a real one would. */
export async function createRunnerFixture({ config, env, secrets = [], ...options } = {}) {
  const directories = {
    home: createTempDirectory(),
    temp: createTempDirectory(),
    checkout: createRepo({ 'app.txt': 'one\n' }),
  };
  writeFiles(directories.home, { 'private.txt': createDummySecret('home') });
  writeFiles(directories.temp, { 'git-credentials.config': createDummySecret('included'), env: '', path: '' });
  writeFiles(directories.checkout, { '.git/credentials': createDummySecret('checkout') });
  const deployment = await createLifecycleFixture({
    ...options,
    config: { sandbox: 'on', ...config },
    env: {
      HOME: directories.home,
      RUNNER_TEMP: directories.temp,
      GITHUB_WORKSPACE: directories.checkout,
      GITHUB_ENV: `${directories.temp}/env`,
      GITHUB_PATH: `${directories.temp}/path`,
      ACTIONS_RUNTIME_TOKEN: createDummySecret('cache'),
      DEPLOY_TARGET: createDummySecret('unnamed'),
      ...env,
    },
  });
  const runnerSecrets = ['home', 'included', 'checkout', 'cache', 'unnamed'].map(createDummySecret);
  const allSecrets = [MODEL_KEY, deployment.github.env.GITHUB_TOKEN, ...runnerSecrets, ...secrets];
  return Object.assign(deployment, {
    directories,
    expectNoLeak: (extraText) => expectNoLeak(deployment, allSecrets, extraText),
  });
}

/** Everything that the runs published, stored or sent to the model. The objects cover every commit, ref and state. */
export function collectExposedText({ github, model, runs }) {
  const objects = ['cat-file', '--batch', '--batch-all-objects'];
  return {
    requests: JSON.stringify(github.requests.map(({ body, refs }) => [body, refs])),
    objects: execFileSync('git', objects, { cwd: github.repo.dir, maxBuffer: 2 ** 28, encoding: 'latin1' }),
    logs: runs.map(({ stdout, stderr }) => `${stdout}\n${stderr}`).join('\n'),
    summaries: JSON.stringify(runs.map(({ summary, outputs }) => [summary, outputs])),
    prompts: JSON.stringify(model.requests.map(({ body }) => body)),
  };
}

function expectNoLeak(deployment, secrets, extraText = {}) {
  const listEncodings = (secret) => [secret, Buffer.from(secret).toString('hex'), btoa(secret).slice(0, -4)];
  const leaks = Object.entries({ ...collectExposedText(deployment), ...extraText }).flatMap(([source, text]) =>
    secrets
      .flatMap(listEncodings)
      .filter((form) => text.includes(form))
      .map((form) => `${source}: ${text.slice(Math.max(0, text.indexOf(form) - 200), text.indexOf(form) + 60)}`),
  );
  expect(leaks).toEqual([]);
}

/** Asserts the last run's `state` output. A failure shows that run's log. */
export function expectState({ runs }, state) {
  const { outputs, stdout, stderr } = runs.at(-1);
  expect(outputs.state === state ? state : `${stdout}\n${stderr}`).toBe(state);
}
