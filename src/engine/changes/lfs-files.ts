import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { getErrorMessage } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { readBlobs } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';
import { findLfsObjectPath } from '../../git/lfs.js';
import { commitTree, listChangedPaths, revertPaths } from '../../git/trees.js';
import { usesLfs } from '../../git/worktree.js';
import type { EngineContext } from '../context.js';
import type { WorkStore } from '../work-store.js';
import { recordOmissions } from './omissions.js';

/** A patch contains only the pointer of a Git LFS file, and the next run may start on another machine. */

const MISSING_OBJECT_REASON = t`Its Git LFS object was not uploaded, or cannot be downloaded.`;

/** Uploads the objects of the pointers that `tree` changes, through a commit that has no other file of the patch. */
export async function uploadPendingLfsObjects(
  { git, backend, store }: EngineContext,
  parent: string,
  tree: string,
): Promise<void> {
  const pointers = await findChangedPointers(git, parent, tree);
  const paths = pointers.filter(({ isStored }) => isStored).map(({ path }) => path);
  if (paths.length === 0) return;
  const attributes = (await listChangedPaths(git, parent, tree)).filter(
    (path) => posix.basename(path) === '.gitattributes',
  );
  const pointerTree = await revertPaths(git, parent, tree, [...paths, ...attributes]);
  const commit = await commitTree(git, pointerTree, [parent], 'Keep the Git LFS objects of a patch');
  // The patch is also the fallback for a failed push, so it must be stored either way.
  await backend.pushCheckpoint(commit).catch((error: unknown) => {
    store.emitEvent({
      type: 'warning',
      message: t`The patch's Git LFS objects were not uploaded: ${getErrorMessage(error)}`,
    });
  });
}

/** `tree` without the changed pointers that have no object, since the forge would reject them or serve no content. */
export async function omitDanglingPointers(
  git: GitClient,
  store: WorkStore,
  parent: string,
  tree: string,
): Promise<string> {
  const pointers = await findChangedPointers(git, parent, tree);
  const paths = pointers.filter(({ isStored }) => !isStored).map(({ path }) => path);
  recordOmissions(
    store,
    paths.map((path) => ({ path, reason: MISSING_OBJECT_REASON })),
  );
  return revertPaths(git, tree, parent, paths);
}

async function findChangedPointers(
  git: GitClient,
  parent: string,
  tree: string,
): Promise<{ path: string; isStored: boolean }[]> {
  if (!(await usesLfs(git, tree))) return [];
  // The forge already has the object of a file that was only moved.
  const args = ['diff-tree', '-r', '-z', '--name-only', '--find-renames=100%', '--diff-filter=AMT', parent, tree];
  const pointers = [];
  for (const [path, blob] of await readBlobs(git, tree, await git.readList(args))) {
    // Source code and documents may quote a pointer.
    const objectPath = blob.subarray(0, 8).toString() === 'version ' && (await findLfsObjectPath(git, blob));
    if (objectPath) pointers.push({ path, isStored: existsSync(objectPath) });
  }
  return pointers;
}
