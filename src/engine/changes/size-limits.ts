import { posix } from 'node:path';
import { InputError } from '../../domain/errors.js';
import { listTreeEntries } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';
import { getTreeId, listChangedPaths, revertPaths } from '../../git/trees.js';
import type { GitPort } from '../ports.js';
import type { WorkStore } from '../work-store.js';

const MAX_DIRECTORY_FILES = 1000;
const LARGE_FILE_BYTES = 1_000_000;

/** Returns the InputError that `action` throws for a change over a size limit. */
export async function catchSizeLimitError<T>(action: () => Promise<T>): Promise<T | InputError> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Calls `save` with `tree`, and with a smaller change on top of `parent` each time that `save` exceeds a limit. */
export async function saveWithinLimits<T>(
  store: WorkStore,
  git: GitPort,
  parent: string,
  tree: string,
  save: (tree: string) => Promise<T>,
): Promise<T> {
  for (let currentTree = tree; ; currentTree = await git.revertOversizedChanges(parent, currentTree)) {
    const result = await catchSizeLimitError(() => save(currentTree));
    if (!(result instanceof InputError)) return result;
    if (currentTree === (await git.getTreeId(parent))) throw result;
    const text = `Large files and crowded folders were not kept. ${result.message}`;
    store.applyEvent({ type: 'completion_withdrawn' });
    store.applyEvent({ type: 'note_appended', text });
  }
}

/**
 * Reverts probably generated changes: files over `LARGE_FILE_BYTES` and directories over `MAX_DIRECTORY_FILES`. If there
 * are none, reverts half of the changed files, ordered by their top-level directory's change count and then by size.
 */
export async function revertOversizedChanges(git: GitClient, parent: string, tree: string): Promise<string> {
  const [changedPaths, entries] = await Promise.all([listChangedPaths(git, parent, tree), listTreeEntries(git, tree)]);
  const fileSizes = new Map(entries.map(({ path, bytes }) => [path, bytes]));
  const getSize = (path: string): number => fileSizes.get(path) ?? 0;
  const fileCounts = new Map<string, number>();
  for (const directory of changedPaths.flatMap(listParentDirectories)) {
    fileCounts.set(directory, (fileCounts.get(directory) ?? 0) + 1);
  }
  const largeDirectories = [...fileCounts].filter(([, count]) => count > MAX_DIRECTORY_FILES).map(([path]) => path);
  const innermostDirectories = largeDirectories.filter(
    (directory) => !largeDirectories.some((descendant) => descendant.startsWith(`${directory}/`)),
  );
  const largeFiles = changedPaths.filter((path) => getSize(path) > LARGE_FILE_BYTES);
  const revertedTree = await revertPaths(git, tree, parent, [...innermostDirectories, ...largeFiles]);
  if (revertedTree !== tree) return revertedTree;

  const countSiblings = (path: string): number => fileCounts.get(path.split('/')[0] ?? '') ?? 1;
  const rankedPaths = changedPaths.toSorted(
    (left, right) => countSiblings(right) - countSiblings(left) || getSize(right) - getSize(left),
  );
  const halvedTree = await revertPaths(git, tree, parent, rankedPaths.slice(0, Math.ceil(rankedPaths.length / 2)));
  return halvedTree === tree ? getTreeId(git, parent) : halvedTree;
}

function listParentDirectories(path: string): string[] {
  const directory = posix.dirname(path);
  return directory === '.' ? [] : [directory, ...listParentDirectories(directory)];
}
