import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, jest, test } from '@jest/globals';
import { listFiles, readBlobs } from '../../../src/git/blobs.js';
import { createGitClient } from '../../../src/git/client.js';
import { addLinkedWorktree, removeLinkedWorktree } from '../../../src/git/linked-worktrees.js';
import { captureWorktree, restoreTree, snapshotTree, uploadLfsObjects } from '../../../src/git/worktree.js';
import { findProgram } from '../../../src/process/paths.js';
import { startServer } from '../../support/cleanup.js';
import { requirePrograms } from '../../support/programs.js';
import { commitFiles, createRepo, createTempDirectory, runGit, writeFiles } from '../../support/scratch.js';
import { createLinkedWorktree } from '../../support/shell-fixture.js';

const SPECIAL_NAMES = ['a b.txt', 'line\nbreak', '-dash', ':(glob)*', '日本語.md', 'quote"\\'];
const LFS_ATTRIBUTES = { '.gitattributes': '*.bin filter=lfs -text\n' };

function createDirtyWorktree() {
  const checkout = createRepo({
    same: '1',
    edited: '1',
    gone: '1',
    tool: '1',
    file: '1',
    'directory/a': '1',
    'linked/a': '1',
  });
  writeFiles(checkout, { '.git/info/exclude': '*.log' });
  runGit(checkout, 'update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},vendor/sub`);
  runGit(checkout, 'commit', '-qm', 'Add a submodule');
  const dir = createLinkedWorktree(checkout);
  for (const path of ['file', 'directory', 'linked']) rmSync(join(dir, path), { recursive: true });
  writeFiles(dir, { edited: '2', gone: null, 'file/a': '1', directory: '1', 'run.log': '1' });
  writeFiles(dir, Object.fromEntries(SPECIAL_NAMES.map((name) => [name, name])));
  if (process.platform === 'linux') writeFileSync(Buffer.from(`${dir}/caf\xe9`, 'latin1'), '1');
  symlinkSync('file', join(dir, 'linked'));
  chmodSync(join(dir, 'tool'), 0o755);
  return dir;
}

test('snapshots what `git add --all` would, from any directory, without touching the index', async () => {
  const dir = createDirtyWorktree();
  const index = runGit(dir, 'ls-files', '--stage');
  const tree = await snapshotTree(createGitClient(join(dir, 'file')));
  expect(runGit(dir, 'ls-files', '--stage')).toBe(index);
  runGit(dir, 'add', '--all');
  expect(tree).toBe(runGit(dir, 'write-tree'));
  expect(runGit(dir, 'ls-tree', '-r', tree)).toMatch(/120000 .*linked[\s\S]*100755 .*tool\n160000 .*vendor\/sub/);
});

test('restores HEAD and then a snapshot, and preserves ignored files', async () => {
  const git = createGitClient(createDirtyWorktree());
  const dirtyTree = await snapshotTree(git);
  await restoreTree(git, 'HEAD');
  expect(runGit(git.dir, 'status', '--short')).toBe('');
  await restoreTree(git, dirtyTree);
  expect(await snapshotTree(git)).toBe(dirtyTree);
  expect(existsSync(join(git.dir, 'run.log'))).toBe(true);
});

test('advances the index mtime after a slow checkout, and still detects an immediate same-size edit', async () => {
  const git = createGitClient(createRepo({ file: '1' }));
  const slowGit = { ...git, run: (args) => sleep(1100).then(() => git.run(args)) };
  const dir = join(createTempDirectory(), 'tree');
  await addLinkedWorktree(slowGit, dir, 'HEAD', ['--detach']);
  const getMtimeSeconds = (path) => Math.floor(statSync(path).mtimeMs / 1000);
  const checkoutSeconds = getMtimeSeconds(join(dir, 'file'));
  writeFileSync(join(dir, 'file'), '2');
  expect(getMtimeSeconds(runGit(dir, 'rev-parse', '--git-path', 'index'))).toBeGreaterThan(checkoutSeconds);
  expect(runGit(dir, 'show', `${await snapshotTree(createGitClient(dir))}:file`)).toBe('2');
});

test.each([
  ['valid', {}],
  ['corrupt', { '.git': 'nonsense' }],
])("removes a %s linked tree and git's record of it, and follows no link", async (_, corruptFiles) => {
  const git = createRepo({ file: '1' });
  const dir = createLinkedWorktree(git);
  symlinkSync(git, join(dir, 'link'));
  writeFiles(dir, corruptFiles);
  await removeLinkedWorktree(createGitClient(git), dir);
  expect(existsSync(dir)).toBe(false);
  expect(runGit(git, 'worktree', 'list')).not.toContain(dir);
  expect(runGit(git, 'status', '--short')).toBe('');
});

test('lists an object id once, and a ref on every call', async () => {
  const git = createGitClient(createRepo({ first: '1' }));
  const list = jest.spyOn(git, 'readList');
  const commit = runGit(git.dir, 'rev-parse', 'HEAD');
  expect(await Promise.all([listFiles(git, commit), listFiles(git, commit)])).toEqual([['first'], ['first']]);
  expect(list).toHaveBeenCalledTimes(1);
  expect(await listFiles(git, 'HEAD')).toEqual(['first']);
  commitFiles(git.dir, { second: '2' });
  expect(await listFiles(git, 'HEAD')).toEqual(['first', 'second']);
});

test('includes the files of nested repositories, in a repository with no commit', async () => {
  const dir = createTempDirectory();
  for (const path of ['.', 'app', 'app/inner', 'empty']) runGit(dir, 'init', '-q', path);
  writeFiles(dir, { 'app/main.rs': '1', 'app/inner/lib.rs': '1', 'app/.gitignore': 'target', 'app/target/out': '1' });
  const git = createGitClient(dir);
  expect(await listFiles(git, await snapshotTree(git))).toEqual(['app/.gitignore', 'app/inner/lib.rs', 'app/main.rs']);
});

test('reads blobs of any name, and skips paths that are not files', async () => {
  const git = createGitClient(createDirtyWorktree());
  const tree = await snapshotTree(git);
  expect(await listFiles(git, tree)).toEqual(expect.arrayContaining(SPECIAL_NAMES));
  expect(await listFiles(git, tree)).not.toContain('vendor/sub');
  const blobs = await readBlobs(git, tree, ['no\nsuch', 'file', 'vendor/sub', ...SPECIAL_NAMES, 'gone']);
  expect([...blobs].map(([path, bytes]) => [path, bytes.toString()])).toEqual(
    SPECIAL_NAMES.map((name) => [name, name]),
  );
});

const captureAtHead = (git, ...commits) =>
  captureWorktree(git, { commits: [runGit(git.dir, 'rev-parse', 'HEAD'), ...commits] });
const listOmitted = (omissions) => omissions.map(({ path }) => path).sort();
const CRYPT_ATTRIBUTES = { '.gitattributes': 'private/** filter=git-crypt\n' };

test.each([
  ['the root attributes', CRYPT_ATTRIBUTES, {}],
  ['nested attributes', { 'private/.gitattributes': '*.yml filter=sops\n' }, {}],
  ['a macro', { '.gitattributes': '[attr]secret filter=git-crypt\n*.yml secret\n' }, {}],
  ['attributes that the change adds', { kept: '1' }, CRYPT_ATTRIBUTES],
  ['attributes that the change empties', CRYPT_ATTRIBUTES, { '.gitattributes': '\n' }],
  ['attributes that the change overrides', CRYPT_ATTRIBUTES, { 'private/.gitattributes': '*.yml -filter\n' }],
])('a file that needs a filter by %s reaches no git object, and other edits do', async (_, files, changes) => {
  const git = createGitClient(createRepo(files));
  writeFiles(git.dir, { ...changes, 'private/a.yml': 'plain text', 'a.txt': '1' });
  const { tree, filtered } = await captureAtHead(git);
  expect(listOmitted(filtered)).toContain('private/a.yml');
  expect(await listFiles(git, tree)).toContain('a.txt');
  const blob = runGit(git.dir, 'hash-object', 'private/a.yml');
  await restoreTree(git, tree);
  expect(await git.succeeds(['cat-file', '-e', blob])).toBe(false);
});

test("the base's attributes apply after a commit removes them, and to a file that a command staged", async () => {
  const git = createGitClient(createRepo({ ...CRYPT_ATTRIBUTES, 'private/old.yml': 'cipher 1' }));
  const base = runGit(git.dir, 'rev-parse', 'HEAD');
  commitFiles(git.dir, { '.gitattributes': null, 'private/old.yml': 'cipher 2' });
  writeFiles(git.dir, { 'private/a.yml': 'plain text' });
  runGit(git.dir, 'add', '--all');
  // The install checks the base's version out, which is no edit.
  writeFiles(git.dir, { 'private/old.yml': 'cipher 1' });
  const { tree, filtered } = await captureAtHead(git, base);
  expect(listOmitted(filtered)).toEqual(['private/a.yml']);
  expect(await listFiles(git, tree)).toEqual(['private/old.yml']);
});

test('a repeated snapshot reuses the attributes of a commit, with the same result', async () => {
  const git = createGitClient(createRepo(CRYPT_ATTRIBUTES));
  writeFiles(git.dir, { '.gitattributes': '\n', 'private/a.yml': 'plain text' });
  const firstSnapshot = await captureAtHead(git);
  const tryRun = jest.spyOn(git, 'tryRun');

  expect(await captureAtHead(git)).toEqual(firstSnapshot);
  expect(tryRun.mock.calls.filter(([[command]]) => ['read-tree', 'rev-parse'].includes(command))).toEqual([]);
  writeFiles(git.dir, { 'private/b.yml': 'plain text' });
  expect(listOmitted((await captureAtHead(git)).filtered)).toEqual(['private/a.yml', 'private/b.yml']);
});

test('without git-lfs, only the changed LFS files are left out', async () => {
  const bin = createTempDirectory();
  symlinkSync(findProgram('git', process.env), join(bin, 'git'));
  const git = createGitClient(createRepo({ ...LFS_ATTRIBUTES, 'old.bin': 'pointer' }), { env: { PATH: bin } });
  writeFiles(git.dir, { 'old.bin': 'pointer', 'new.bin': '1', 'a.txt': '1' });
  const { tree, filtered } = await captureAtHead(git);
  expect(listOmitted(filtered)).toEqual(['new.bin']);
  expect(await listFiles(git, tree)).toEqual(['.gitattributes', 'a.txt', 'old.bin']);
});

test('files that git cannot add are reported, and other edits are preserved', async () => {
  const git = createGitClient(createRepo({ pipe: '1' }));
  writeFiles(git.dir, { 'a.txt': '1', 'git~1/config': '1', pipe: null, 'z.txt': '1' });
  execFileSync('mkfifo', [join(git.dir, 'pipe')]);
  const { tree, failed } = await captureAtHead(git);
  expect(listOmitted(failed)).toEqual(['git~1/config', 'pipe']);
  expect(await listFiles(git, tree)).toEqual(['a.txt', 'pipe', 'z.txt']);
});

requirePrograms('git-lfs')(
  'stages LFS files as pointers, restores them, and uploads them to the remote only',
  async () => {
    const requests = [];
    const port = await startServer((request, response) => {
      requests.push([request.url, Boolean(request.headers.authorization)]);
      if (request.method === 'GET') return response.writeHead(404).end();
      response.setHeader('content-type', 'application/vnd.git-lfs+json');
      // A response that lists the objects without actions means that the server has them.
      request.pipe(response);
    });
    const url = `http://127.0.0.1:${port}/repo.git`;
    const dir = createRepo({ ...LFS_ATTRIBUTES, '.lfsconfig': `[lfs]\nurl = http://127.0.0.1:${port}/planted\n` });
    const git = createGitClient(dir);
    writeFiles(dir, { 'assets/big.bin': 'large content' });
    const tree = await snapshotTree(git);
    expect(runGit(dir, 'show', `${tree}:assets/big.bin`)).toMatch(/^version https:\/\/git-lfs/);
    await restoreTree(git, 'HEAD');
    await restoreTree(git, tree);
    expect(readFileSync(join(dir, 'assets/big.bin'), 'utf8')).toBe('large content');

    const commit = runGit(dir, 'commit-tree', tree, '-m', 'Add a large file');
    await uploadLfsObjects(createGitClient(dir, { remote: { url, username: 'bot', token: 'dummy' } }), url, commit);
    expect(requests).toContainEqual(['/repo.git/info/lfs/objects/batch', true]);
    expect(requests.join()).not.toContain('planted');
  },
);

test('files stored with CRLF against .gitattributes keep their line endings', async () => {
  const checkout = createRepo({ 'gradlew.bat': 'a\r\nb\r\n', 'mixed.bat': 'a\r\nb\n', 'edited.bat': 'a\r\nb\r\n' });
  writeFiles(checkout, { '.gitattributes': '*.bat text eol=crlf\n' });
  runGit(checkout, 'add', '.gitattributes');
  runGit(checkout, 'commit', '--message', 'Add attributes');
  const dir = createLinkedWorktree(checkout);
  execFileSync('touch', ['-t', '200001010000', 'gradlew.bat', 'mixed.bat'], { cwd: dir });
  writeFiles(dir, { 'edited.bat': 'a\r\nc\r\n' });
  const tree = await snapshotTree(createGitClient(dir));
  expect(runGit(dir, 'diff', '--numstat', 'HEAD', tree)).toBe('1\t1\tedited.bat');
});
