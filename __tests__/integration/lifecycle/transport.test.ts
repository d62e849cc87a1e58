import { describe, expect, test } from '@jest/globals';
import { SetupError, TransientError } from '../../../src/domain/errors.js';
import { classifyTransferError } from '../../../src/forge/transfer-errors.js';
import { commitTree } from '../../../src/git/trees.js';
import { createClone } from '../../../src/lifecycle/repository/clone.js';
import { RemoteChangedError } from '../../../src/lifecycle/repository/types.js';
import { checkRefNames } from '../../../src/setup/ref-checks.js';
import { startGitHub } from '../../fakes/github/server.js';
import { startGitLab } from '../../fakes/gitlab/server.js';
import { createForgeFactory } from '../../support/forge-contract.js';
import { createTempDirectory } from '../../support/scratch.js';

const BRANCH = 'agent/issue-1-timeout';
const REF = `refs/heads/${BRANCH}`;
const WORKFLOW_TIMEOUT =
  'Unable to determine if workflow can be created or updated due to timeout; `workflows` scope may be required.';
const openGitHub = createForgeFactory(startGitHub);
const openGitLab = createForgeFactory(startGitLab);

const catchError = (promise) => promise.catch((error) => error);

/** A clone with one unpushed commit on main. */
async function createCloneFixture({ host, forge, sleepDelaysMs }) {
  const clone = await createClone(forge, createTempDirectory(), process.env, async (ms) => sleepDelaysMs.push(ms));
  await clone.fetch(['refs/heads/main', `${REF}*`]);
  const commit = await commitTree(clone.git, 'origin/main^{tree}', [host.repo.head()], 'Work');
  return { host, forge, sleepDelaysMs, clone, commit };
}

/** A receive-pack response that rejects REF. */
function createRejection(reason) {
  const encodePacket = (text) => `${(text.length + 4).toString(16).padStart(4, '0')}${text}`;
  const report = `${encodePacket('unpack ok\n')}${encodePacket(`ng ${REF} ${reason}\n`)}0000`;
  const headers = { 'content-type': 'application/x-git-receive-pack-result' };
  return { status: 200, headers, body: `${encodePacket(`\x01${report}`)}0000` };
}

describe.each([
  ['GitHub', openGitHub],
  ['GitLab', openGitLab],
])('on %s', (_, open) => {
  test.each([
    ['refs/heads/agent', REF, 'the branch `agent`'],
    [`${REF}/notes`, REF, `the branch \`${BRANCH}/notes\``],
    ['refs/agent/1-1', 'refs/agent/1-1/abc', 'the ref `refs/agent/1-1`'],
    ['refs/agent', 'refs/agent/1-1/abc', 'the ref `refs/agent`'],
  ])('%s blocks a push of %s, and doctor reports it', async (existingRef, ref, expectedName) => {
    const { host, forge, clone, commit, sleepDelaysMs } = await createCloneFixture(await open());
    host.repo.setRef(existingRef, host.repo.head());
    const error = await catchError(clone.push(commit, ref));
    const fix = `Rename or delete ${expectedName}.`;
    expect(error).toBeInstanceOf(SetupError);
    expect([error.fix, sleepDelaysMs]).toEqual([fix, []]);
    expect(await checkRefNames(forge, process.env)).toMatchObject({ status: 'failed', fix });
  });

  test('doctor accepts similar names, and reports a branch below the state branch', async () => {
    const { host, forge } = await open();
    for (const branch of ['agents', 'agent/notes/a', BRANCH, 'x/agent']) host.maintainer.push(branch, { a: '' });
    expect((await checkRefNames(forge, process.env)).status).toBe('ok');
    host.maintainer.push('agent-state/x', { a: '' });
    expect((await checkRefNames(forge, process.env)).fix).toContain('`agent-state/x`');
  });

  test('a push that lost a race throws RemoteChangedError, regardless of the response', async () => {
    const { host, clone, commit } = await createCloneFixture(await open());
    host.hooks.before = ({ name }) => {
      if (name !== 'git push') return undefined;
      host.maintainer.push(BRANCH, { a: '' });
      return { status: 502 };
    };
    expect(await catchError(clone.push(commit, REF))).toBeInstanceOf(RemoteChangedError);
  });
});

test.each([
  ['GitHub', openGitHub],
  ['GitLab', openGitLab],
])('a branch below the state branch blocks the first state write on %s', async (_, open) => {
  const { host, forge } = await open();
  host.maintainer.push('agent-state/x', { a: '' });
  const error = await catchError(forge.writeState(null, { 'state.json': '1' }, 'Start'));
  expect(error.fix).toMatch(/rename.*`agent-state\/|`agent-state\/.*rename/i);
});

test('a non-fast-forward push to a ref that did not move is no race', async () => {
  const connection = await openGitHub();
  connection.host.maintainer.push(BRANCH, { a: '' });
  const { clone, commit, sleepDelaysMs } = await createCloneFixture(connection);
  expect([(await catchError(clone.push(commit, REF))).constructor, sleepDelaysMs]).toEqual([Error, []]);
});

test.each([
  ['the workflow check timeout', createRejection(WORKFLOW_TIMEOUT)],
  ['a held ref lock', createRejection(`cannot lock ref '${REF}'`)],
  ['status 503', { status: 503 }],
  ['status 429', { status: 429 }],
  ['a dropped connection', 'drop'],
])('a push is retried after %s, then throws TransientError', async (_, error) => {
  const { host, clone, commit, sleepDelaysMs } = await createCloneFixture(await openGitHub());
  host.fail('before', /git push/, error, Number.POSITIVE_INFINITY);
  expect(await catchError(clone.push(commit, REF))).toBeInstanceOf(TransientError);
  expect(sleepDelaysMs).toEqual([200, 2000, 8000]);
  host.fail('before', /git push/, error);
  await clone.push(commit, REF);
  expect(host.repo.head(BRANCH)).toBe(commit);
});

test.each([
  ['refusing to allow a GitHub App to create or update workflow `ci.yml` without `workflows` permission'],
  ['pre-receive hook declined'],
])('a push is not retried after "%s"', async (reason) => {
  const { host, clone, commit, sleepDelaysMs } = await createCloneFixture(await openGitHub());
  host.fail('before', /git push/, createRejection(reason));
  expect([(await catchError(clone.push(commit, REF))).constructor, sleepDelaysMs]).toEqual([SetupError, []]);
});

test('a push or a deletion whose response was lost is not repeated', async () => {
  const { host, clone, commit, sleepDelaysMs } = await createCloneFixture(await openGitHub());
  host.fail('after', /git push/, { status: 502 }, 2);
  await clone.push(commit, REF);
  expect(host.repo.head(BRANCH)).toBe(commit);
  await clone.deleteRefs([REF]);
  expect([host.repo.head(BRANCH), sleepDelaysMs]).toEqual([null, []]);
});

test('a fetch and a deletion are retried', async () => {
  const { host, clone, sleepDelaysMs } = await createCloneFixture(await openGitHub());
  const head = host.maintainer.push(BRANCH, { a: '' });
  host.fail('before', /git/, { status: 500 }, 2);
  await clone.fetch([REF]);
  host.fail('before', /git push/, { status: 500 });
  expect(await clone.git.readLine(['rev-parse', `origin/${BRANCH}`])).toBe(head);
  await clone.deleteRefs([REF]);
  expect([host.repo.head(BRANCH), sleepDelaysMs]).toEqual([null, [200, 2000, 200]]);
});

test.each([
  ['batch response: Fatal error: Server error: https://example.invalid/info/lfs/objects/batch', true],
  ['batch response: Rate limit exceeded: https://example.invalid/info/lfs/objects/batch', true],
  ['LFS: Put "https://example.invalid/1": read: connection reset by peer', true],
  ['batch response: This repository is over its data quota.', false],
  ['error: RPC failed; HTTP 413 curl 22\nfatal: the remote end hung up unexpectedly', false],
  ['SSL certificate problem: unable to get local issuer certificate', false],
  ["fatal: couldn't find remote ref refs/heads/rate-limit-timeout-503", false],
])('%j is transient: %s', (output, expected) => {
  expect(classifyTransferError(new Error(output)) instanceof TransientError).toBe(expected);
});

test.each([
  [37_000, 1, undefined],
  [500, 1, undefined],
  [600_000, 0, expect.any(TransientError)],
])('GitLab shows a branch after %i ms: %i merge requests', async (lagMs, expectedCount, expectedResult) => {
  const { host, forge, sleepDelaysMs } = await openGitLab();
  host.maintainer.push(BRANCH, { a: '' });
  host.settings.isBranchCacheStale = () => sleepDelaysMs.reduce((sum, ms) => sum + ms, 0) < lagMs;
  const result = await catchError(forge.ensurePullRequest({ branch: BRANCH, base: 'main', title: 'Work', body: '' }));
  expect([result, host.pulls().length]).toEqual([expectedResult, expectedCount]);
});
