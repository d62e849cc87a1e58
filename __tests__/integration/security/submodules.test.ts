import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { createGitClient } from '../../../src/git/client.js';
import { checkOutSubmodules } from '../../../src/git/submodules.js';
import { snapshotTree } from '../../../src/git/worktree.js';
import { commitFiles, createRepo, createTempDirectory, runGit } from '../../support/scratch.js';

const LOCAL_SUBMODULE_ARGS = ['-c', 'protocol.file.allow=always', 'submodule'];

function createSuperproject(path, submoduleDirectory) {
  const dir = createRepo({ 'src/own.txt': path });
  runGit(dir, ...LOCAL_SUBMODULE_ARGS, 'add', submoduleDirectory, path);
  runGit(dir, ...LOCAL_SUBMODULE_ARGS, 'update', '--init', '--recursive');
  commitFiles(dir, {});
  return dir;
}

test('nested submodules are checked out, one that was not fetched is named, and no link is written through', async () => {
  const source = createSuperproject('vendor/é lib', createSuperproject('deep', createRepo({ 'value.txt': 'one' })));
  runGit(source, 'update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},absent`);
  runGit(source, 'commit', '--message', 'Add a submodule');
  const [tree, outsideDirectory] = [join(createTempDirectory(), 'tree'), createTempDirectory()];
  runGit(source, 'worktree', 'add', '--detach', tree);
  expect(await checkOutSubmodules(createGitClient(tree), 'HEAD')).toEqual({ undone: [], missing: ['absent'] });
  expect(readFileSync(`${tree}/vendor/é lib/deep/value.txt`, 'utf8')).toBe('one');
  expect(await snapshotTree(createGitClient(tree))).toBe(runGit(source, 'rev-parse', 'HEAD^{tree}'));

  rmSync(`${tree}/vendor/é lib/src`, { recursive: true });
  symlinkSync(outsideDirectory, `${tree}/vendor/é lib/src`);
  await checkOutSubmodules(createGitClient(tree), 'HEAD');
  expect([readdirSync(outsideDirectory), readdirSync(`${tree}/vendor/é lib/src`)]).toEqual([[], ['own.txt']]);
});
