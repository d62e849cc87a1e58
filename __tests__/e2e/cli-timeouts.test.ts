import { expect, test } from '@jest/globals';
import { runBundledCli } from '../support/cli.js';
import { createCliFixture } from '../support/cli-fixture.js';

test('`wait` exits 124 at either timeout, even while a request to the forge is pending', async () => {
  const { dir, userEnv, file, github } = await createCliFixture();
  const runCommand = (args) => runBundledCli(args, { cwd: dir, env: userEnv });
  file();
  const [timedOutResult, stalledResult] = [
    await runCommand(['wait', '--timeout', '0.3', '--json']),
    await runCommand(['wait', '--stall-timeout', '0.3s']),
  ];
  expect(timedOutResult).toMatchObject({
    code: 124,
    json: { timedOut: true, id: 1 },
    stderr: expect.stringContaining('Timed out'),
  });
  expect(stalledResult).toMatchObject({ code: 124, stderr: expect.stringContaining('Nothing has changed') });
  github.hooks.before = () => new Promise(() => {});
  expect((await runCommand(['wait', '--timeout', '0.1'])).code).toBe(124);
});
