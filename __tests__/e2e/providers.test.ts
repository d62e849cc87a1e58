import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { GOOGLE_PROJECT, GOOGLE_PROVIDER, OIDC_REQUEST_TOKEN } from '../fakes/model/identity.js';
import { callBash, callFinish, callTool, callWrite, combineCalls, MODEL_KEY } from '../fakes/model/server.js';
import { BROKEN, createLocalRunFixture, DOUBLE, expectStatus } from '../support/local-run-fixture.js';
import { createGoogleAuthFile, createGuardEnv, KEYLESS_MODELS, OIDC_ENV } from '../support/provider-fixture.js';
import { writeFiles } from '../support/scratch.js';
import { collectExposedText, createRunnerFixture, expectState, testSandboxed } from '../support/security-fixture.js';

const NO_ANTHROPIC_KEY = { ANTHROPIC_API_KEY: '', ANTHROPIC_BASE_URL: '' };

test.each([
  ...KEYLESS_MODELS.map(([model, , variables]) => [model, () => ({ ...OIDC_ENV, ...variables })]),
  ['gemini:gemini-3.8-flash', () => ({ GEMINI_API_KEY: MODEL_KEY })],
  ['openai:qwen3', (server) => server.env.openai],
])('the bundle finishes a task, with a repair, on %s', async (model, createEnv) => {
  const script = [BROKEN, DOUBLE].map((source) =>
    combineCalls(callWrite('lib.mjs', source), callFinish('Add double.')),
  );
  const env = (server) => ({ ...NO_ANTHROPIC_KEY, ...createGuardEnv(server.url), ...createEnv(server) });
  const task = await createLocalRunFixture(script, { env });
  const result = await task.startBundled('--model', model).done;
  expectStatus(result, 'passed');
  expect(task.readFile(result, 'lib.mjs')).toBe(DOUBLE);
  expect(task.model.requests).toMatchObject([1, 2].map((turn) => ({ turn, provider: model.split(':')[0] })));
  expect(result.stderr).not.toContain('network guard');
});

testSandboxed(
  "the Action signs in with the auth action's file, which no command reads and no commit holds",
  async () => {
    const deployment = await createRunnerFixture({
      bundled: true,
      config: { model: 'vertex:claude-sonnet-5-6' },
      secrets: [OIDC_REQUEST_TOKEN],
      env: { ...NO_ANTHROPIC_KEY, GOOGLE_CLOUD_PROJECT: GOOGLE_PROJECT },
      script({ turn }) {
        // The provider knows the access token, so a reply can contain it.
        if (turn > 1) return callFinish(`Tokens: ${deployment.model.identity.secrets.join(' ')}`);
        const path = deployment.env.GOOGLE_APPLICATION_CREDENTIALS;
        return combineCalls(
          callBash(`{ env; cat ${dirname(path)}/gha-creds-*; } > found.txt 2>&1`),
          callTool('read', { path }),
        );
      },
    });
    const { directories, model, github } = deployment;
    writeFiles(directories.checkout, { 'gha-creds-1.json': JSON.stringify(createGoogleAuthFile()) });
    Object.assign(deployment.env, createGuardEnv(model.url, github.url), {
      GOOGLE_APPLICATION_CREDENTIALS: join(directories.checkout, 'gha-creds-1.json'),
    });
    const issue = deployment.file();
    await deployment.runUntilIdle();
    expectState(deployment, 'awaiting-human');

    expect(github.repo.read(deployment.findPullRequest(issue).head, 'found.txt')).toContain('No such file');
    expect(model.requests[1].results[1].ok).toBe(false);
    deployment.expectNoLeak();
    const { prompts, ...publishedText } = collectExposedText(deployment);
    const hiddenTexts = [...model.identity.secrets, GOOGLE_PROVIDER, 'network guard'];
    expect(hiddenTexts.filter((text) => JSON.stringify(publishedText).includes(text))).toEqual([]);
  },
);
