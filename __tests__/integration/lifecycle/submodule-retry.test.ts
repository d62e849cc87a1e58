import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { commitTree, editTree } from '../../../src/git/trees.js';
import { addTaskWorktree } from '../../../src/lifecycle/repository/checkout.js';
import { createClone } from '../../../src/lifecycle/repository/clone.js';
import { startGitHub } from '../../fakes/github/server.js';
import { registerCleanup } from '../../support/cleanup.js';
import { createForgeFactory } from '../../support/forge-contract.js';
import { createTempDirectory, runGit } from '../../support/scratch.js';

const openGitHub = createForgeFactory(startGitHub);

/** Checks out a commit whose submodule's server fails `failureCount` requests with `status`. */
async function checkOutSubmodule(status, failureCount) {
  const library = registerCleanup(await startGitHub({ files: { 'value.txt': 'one\n' } }));
  const { host, forge } = await openGitHub();
  const url = `${library.env.GITHUB_SERVER_URL}/${library.repository}.git`;
  host.maintainer.push('main', { '.gitmodules': `[submodule "lib"]\npath = lib\nurl = ${url}\n` });
  const delays = [];
  const clone = await createClone(forge, createTempDirectory(), process.env, async (ms) => delays.push(ms));
  await clone.fetch(['refs/heads/main']);
  const gitlink = `160000 ${library.repo.head()}\tlib\n`;
  const tree = await editTree(clone.git, host.repo.head(), ['update-index', '--index-info'], gitlink);
  const head = await commitTree(clone.git, tree, [host.repo.head()], 'Add a submodule');

  library.fail('before', /git/, { status }, failureCount);
  const directory = await addTaskWorktree(clone, 'work', { head, base: head, rewritten: false }, createTempDirectory());
  return { delays, moduleDirectory: join(runGit(directory, 'rev-parse', '--absolute-git-dir'), 'modules/lib') };
}

test("a submodule's fetch is retried after an outage", async () => {
  // Git itself clones a second time, without a delay.
  const { delays, moduleDirectory } = await checkOutSubmodule(503, 2);
  expect(delays).toHaveLength(1);
  expect(runGit(moduleDirectory, 'show', 'HEAD:value.txt')).toBe('one');
});

test.each([
  [503, 3],
  [404, 0],
])('the checkout survives a submodule that always answers %i, after %i retries', async (status, expectedCount) => {
  const { delays } = await checkOutSubmodule(status, Number.POSITIVE_INFINITY);
  expect(delays).toHaveLength(expectedCount);
});
