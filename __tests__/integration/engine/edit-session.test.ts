import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { SetupError } from '../../../src/domain/errors.js';
import { createWorkState } from '../../../src/domain/work-state.js';
import { createCheckpointTimer } from '../../../src/engine/changes/checkpoint-timer.js';
import { editWorktree } from '../../../src/engine/changes/edit-session.js';
import { createWorkStore } from '../../../src/engine/work-store.js';
import { createGitClient } from '../../../src/git/client.js';
import { snapshotTree } from '../../../src/git/worktree.js';
import { createRepo, createTempDirectory, runGit, writeFiles } from '../../support/scratch.js';

test('on a full disk, ignored files are deleted so that the edits can be snapshotted', async () => {
  const repo = createGitClient(createRepo({ '.gitignore': 'cache\n' }));
  const snapshot = async () => {
    if (existsSync(join(repo.dir, 'cache')))
      throw new Error('unable to create temporary file: No space left on device');
    return snapshotTree(repo);
  };
  const trees = [];
  const session = {
    worktree: {
      git: repo,
      shell: Promise.resolve(),
      snapshotTree: snapshot,
      snapshotReadOnly: snapshot,
      getOmissions: () => [],
    },
    member: 'draft',
    checkpointTimer: createCheckpointTimer(),
    setTree: (tree) => trees.push(tree),
  };
  const store = createWorkStore({ state: createWorkState('HEAD'), headCommit: 'HEAD' });
  const editing = editWorktree({ store, scratchDir: createTempDirectory() }, session, async () =>
    writeFiles(repo.dir, { 'a.txt': 'edit', cache: 'large' }),
  );
  await expect(editing).rejects.toBeInstanceOf(SetupError);
  expect(runGit(repo.dir, 'show', `${trees.at(-1)}:a.txt`)).toBe('edit');
});
