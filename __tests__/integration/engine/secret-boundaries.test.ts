import { execFileSync } from 'node:child_process';
import { describe, expect, test } from '@jest/globals';
import { SetupError } from '../../../src/domain/errors.js';
import { createWorkState } from '../../../src/domain/work-state.js';
import { createGitPort } from '../../../src/engine/adapters/git-port.js';
import { saveTree } from '../../../src/engine/changes/pending-change.js';
import { guardPushes } from '../../../src/engine/changes/push-guard.js';
import { createWorkStore } from '../../../src/engine/work-store.js';
import { createGitClient } from '../../../src/git/client.js';
import { commitTree } from '../../../src/git/trees.js';
import { snapshotTree } from '../../../src/git/worktree.js';
import { createRedactor } from '../../../src/text/redact.js';
import { requirePrograms } from '../../support/programs.js';
import { createRepo, runGit, writeFiles } from '../../support/scratch.js';

const PASSWORD = ['f9K2mQ', 'x7Lp4Z'].join('');
const TOKEN = `gh${'p_'}${'aB3dE5fG7hJ9'.repeat(3)}`;
const KNOWN_SECRET = 'known-value';
const LFS_ATTRIBUTES = { '.gitattributes': '*.bin filter=lfs -text\n' };

/** An engine context on a real repository, whose backend records each pushed commit. */
function createFixture(files) {
  const directory = createRepo(files);
  const head = runGit(directory, 'rev-parse', 'HEAD');
  const pushed = [];
  const recordPush = async (commit) => {
    pushed.push(commit);
    return commit;
  };
  const store = createWorkStore({ state: createWorkState(head), headCommit: head });
  const context = { git: createGitClient(directory), redactor: createRedactor({ DEPLOY_TOKEN: KNOWN_SECRET }), store };
  const backend = guardPushes({ pushCommit: recordPush, pushCheckpoint: recordPush }, context);
  const gitPort = createGitPort({ ...context, backend });
  /** A later run may not know the secrets that the patch masks. */
  const applyPatch = ({ hash, text }) =>
    createGitPort({ ...context, redactor: createRedactor({}) }).applyPatch({ hash, parent: head }, text);
  function createTree(changes) {
    writeFiles(directory, changes);
    return snapshotTree(context.git);
  }
  const createCommit = async (changes, parent = head, message = 'Change') =>
    commitTree(context.git, await createTree(changes), [parent], message);
  return { store, gitPort, head, applyPatch, directory, backend, pushed, createTree, createCommit };
}

describe.each(['pushCommit', 'pushCheckpoint'])('%s', (method) => {
  test.each([
    ['content', { 'db.yml': `DB_PASSWORD: ${PASSWORD}\n` }],
    ['name', { [TOKEN]: 'x' }],
  ])("rejects a secret in a file's %s", async (_, changes) => {
    const { backend, pushed, createCommit } = createFixture({ 'a.txt': 'a' });
    await expect(backend[method](await createCommit(changes), 'branch')).rejects.toBeInstanceOf(SetupError);
    expect(pushed).toEqual([]);
  });

  requirePrograms('git-lfs')('rejects a secret in a Git LFS object', async () => {
    const { backend, pushed, createCommit } = createFixture(LFS_ATTRIBUTES);
    const commit = await createCommit({ 'a.bin': `\0${KNOWN_SECRET}` });
    await expect(backend[method](commit, 'branch')).rejects.toBeInstanceOf(SetupError);
    expect(pushed).toEqual([]);
  });
});

test('rejects a secret that only an intermediate commit contains', async () => {
  const { backend, createCommit } = createFixture({ 'a.txt': 'a' });
  const tip = await createCommit({ 'a.txt': 'b' }, await createCommit({ 'a.txt': TOKEN }));
  await expect(backend.pushCommit(tip, 'branch')).rejects.toBeInstanceOf(SetupError);
});

test("redacts a commit's message, and publishes a secret that the base commit has", async () => {
  const { backend, directory, createCommit } = createFixture({ 'a.txt': TOKEN });
  const removal = await createCommit({ 'a.txt': 'b' });
  const commit = await createCommit({ 'a.txt': `${TOKEN}\nb` }, removal, `Use redis://:${PASSWORD}@cache`);
  const published = await backend.pushCommit(commit, 'branch');
  expect(runGit(directory, 'log', '-1', '--format=%B', published)).toBe('Use redis://:[REDACTED]@cache');
  expect(runGit(directory, 'diff', commit, published)).toBe('');
});

requirePrograms('git-lfs')(
  'a checkpoint omits the LFS file with a token across two chunks, and includes the others',
  async () => {
    const { store, gitPort, head, directory, pushed, createTree } = createFixture(LFS_ATTRIBUTES);
    const tree = await createTree({ 'a.bin': `${' '.repeat(8 * 2 ** 20 - 10)}${TOKEN}`, 'b.bin': 'no secret' });
    expect(runGit(directory, 'show', `${tree}:a.bin`)).toContain('oid sha256:');
    expect(await saveTree(store, gitPort, head, tree)).toMatchObject([{ kind: 'secret', path: 'a.bin' }]);
    expect(runGit(directory, 'diff', '--name-only', head, pushed[0])).toBe('b.bin');
  },
);

test('a patch with a new password is rejected', async () => {
  const { gitPort, head, createTree } = createFixture({ 'a.txt': 'a' });
  const tree = await createTree({ '.github/workflows/ci.yml': `env:\n  DB_PASSWORD: ${PASSWORD}\n` });
  await expect(gitPort.encodePatch(head, tree)).rejects.toBeInstanceOf(SetupError);
});

const FILLER = '  filler\n'.repeat(8);
const KEY_LINES = ['MIIE', 'Qk9E', 'WkVS'].map((start) => `${start}${'aB3dE5fG7hJ9'.repeat(5)}\n`).join('');
const PRIVATE_KEY = `-----BEGIN ${'PRIVATE'} KEY-----\n${KEY_LINES}-----END PRIVATE KEY-----\n`;

test.each([
  ['a context line', PASSWORD, `DB_PASSWORD: ${PASSWORD}\nold\n`, `DB_PASSWORD: ${PASSWORD}\nnew\n`],
  ['a removed line', KNOWN_SECRET, `é ${KNOWN_SECRET}\r\n`, 'new\r\n'],
  ['an edited line', PASSWORD, `redis://:${PASSWORD}@old`, `redis://:${PASSWORD}@new`],
  [
    'a hunk header',
    TOKEN.slice(0, 12),
    `${'a'.repeat(60)} ${TOKEN}\n${FILLER}`,
    `${'a'.repeat(60)} ${TOKEN}\n${FILLER}new`,
  ],
  ["a private key's last lines", 'aB3dE5fG7hJ9', `${PRIVATE_KEY}old\n`, `${PRIVATE_KEY}new\n`],
])('a patch masks a secret in %s, and still restores the exact tree', async (_, secret, before, after) => {
  const { gitPort, head, applyPatch, createTree } = createFixture({ 'a.yml': before, 'copy.yml': before });
  const tree = await createTree({ 'a.yml': after, 'b.txt': 'added\n' });
  const patch = await gitPort.encodePatch(head, tree);
  expect(patch.text).toContain('+added');
  expect(patch.text).not.toContain(secret);
  expect(await applyPatch(patch)).toBe(tree);
});

test.each(['latin1', 'utf16le'])(
  'a binary patch masks a secret in %s, and still restores the exact tree',
  async (encoding) => {
    const encode = (text) => Buffer.from(`\0\xff ${TOKEN} ${text}`, encoding);
    const { gitPort, head, applyPatch, directory, createTree } = createFixture({ 'a.dat': encode('old') });
    const tree = await createTree({ 'a.dat': encode('new') });
    const patch = await gitPort.encodePatch(head, tree);
    expect(await applyPatch(patch)).toBe(tree);
    for (const blob of /^index (\w+)\.\.(\w+)/m.exec(patch.text).slice(1)) {
      const content = execFileSync('git', ['cat-file', 'blob', blob], { cwd: directory, encoding: 'latin1' });
      expect(content.replaceAll('\0', '')).toMatch(/^\xff \[REDACTED-\w+-0\] (old|new)$/);
    }
  },
);

requirePrograms('git-lfs')('a patch moves an LFS file whose object was never downloaded', async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'ab'.repeat(32)}\nsize 5\n`;
  const { gitPort, head, applyPatch, directory, pushed, createTree } = createFixture({
    ...LFS_ATTRIBUTES,
    'old.bin': pointer,
  });
  runGit(directory, 'mv', 'old.bin', 'new.bin');
  const tree = await createTree({});
  const patch = await gitPort.encodePatch(head, tree);
  expect([await applyPatch(patch), pushed]).toEqual([tree, []]);
});
