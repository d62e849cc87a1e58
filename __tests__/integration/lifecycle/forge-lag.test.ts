import { expect, test } from '@jest/globals';
import { TransientError } from '../../../src/domain/errors.js';
import { fetchTaskRefs } from '../../../src/lifecycle/repository/checkout.js';
import { createClone } from '../../../src/lifecycle/repository/clone.js';
import { executeOpenStep } from '../../../src/lifecycle/steps/pull-request.js';
import { startGitHub } from '../../fakes/github/server.js';
import { createForgeFactory, createForgeTask } from '../../support/forge-contract.js';
import { createTempDirectory } from '../../support/scratch.js';

const openGitHub = createForgeFactory(startGitHub);

test('a pull request that the forge does not show yet is awaited, and never opened twice', async () => {
  const { host, forge, issue, pull } = await createForgeTask(await openGitHub());
  const { branch } = pull;
  const snapshot = { task: { issue: issue.number, branch, pullOpened: true } };
  pull.branch = 'not-indexed';
  await expect(executeOpenStep({ forge, sleep: async () => {} }, snapshot)).rejects.toBeInstanceOf(TransientError);
  await executeOpenStep({ forge, sleep: async () => Object.assign(pull, { branch }) }, snapshot);
  expect(host.pulls()).toHaveLength(1);
});

test.each([
  ['has no branch', () => null],
  ['has an older head', (host) => host.repo.head()],
])('a replica that %s is awaited', async (_, getStaleHead) => {
  const { host, forge, pull, head } = await createForgeTask(await openGitHub());
  const clone = await createClone(forge, createTempDirectory(), process.env);
  const task = { issue: 1, generation: 1, branch: pull.branch };
  const setHead = (commit) => host.repo.setRef(`refs/heads/${pull.branch}`, commit);
  const fetchRefs = (sleep) => fetchTaskRefs(clone, task, { baseBranch: 'main', branchHead: head }, sleep);
  setHead(getStaleHead(host));
  await expect(fetchRefs(async () => {})).rejects.toBeInstanceOf(TransientError);
  await fetchRefs(async () => setHead(head));
  expect(await clone.git.readLine(['rev-parse', `origin/${pull.branch}`])).toBe(head);
});
