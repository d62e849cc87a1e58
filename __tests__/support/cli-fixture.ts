import { setTimeout as sleep } from 'node:timers/promises';
import { registerCleanup } from './cleanup.js';
import { runCli, startCli } from './cli.js';
import { createLifecycleFixture } from './lifecycle-fixture.js';
import { createTempDirectory, runGit } from './scratch.js';

/** A deployment, and a maintainer's clone of its repository in which CLI commands run. */
export async function createCliFixture(options = {}) {
  const deployment = await createLifecycleFixture({
    ...options,
    config: { progress: { enabled: false }, ...options.config },
  });
  const { github } = deployment;
  const dir = createTempDirectory();
  runGit(dir, 'clone', '--quiet', '--template=', github.repo.dir, '.');
  runGit(dir, 'remote', 'set-url', 'origin', `${github.url}/${github.repository}.git`);

  const createToken = (login, permissions) =>
    github.tokens.issue({
      kind: 'pat',
      login,
      permissions: { administration: 'read', projects: 'write', ...permissions },
    });
  const userEnv = { ...deployment.env, GITHUB_SERVER_URL: github.url, GITHUB_TOKEN: createToken('maintainer') };

  async function runCommand(args, extraEnv = {}, input = '') {
    const firstRequestIndex = github.requests.length;
    const result = await runCli(args, { cwd: dir, env: { ...userEnv, ...extraEnv }, input });
    const requests = github.requests.slice(firstRequestIndex).filter(({ token }) => token === userEnv.GITHUB_TOKEN);
    return { ...result, requests };
  }

  /** Starts `wait`. `waitForPolls(count)` resolves once it has read the state `count` more times, or has ended. */
  function startWait(...args) {
    const token = createToken('maintainer');
    const { child, done } = startCli(['wait', '--json', '--interval', '0.1', ...args], {
      cwd: dir,
      env: { ...userEnv, GITHUB_TOKEN: token },
      // Without a delay, polling would take a whole core.
      maxDelayMs: 200,
    });
    let hasEnded = false;
    const markEnded = () => {
      hasEnded = true;
    };
    done.then(markEnded, markEnded);
    registerCleanup({ close: () => hasEnded || child.kill() });
    const countPolls = () =>
      github.requests.filter((request) => request.token === token && request.name === 'query Overview').length;
    return {
      done,
      hasEnded: () => hasEnded,
      async waitForPolls(count = 2) {
        const expectedCount = countPolls() + count;
        while (countPolls() < expectedCount && !hasEnded) await sleep(20);
      },
    };
  }

  return Object.assign(deployment, { dir, userEnv, runCommand, startWait, createToken });
}
