import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rename } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { getErrorMessage, InputError, SetupError } from '../../domain/errors.js';
import { getCheckpointCommit } from '../../domain/work-state.js';
import { type EditRecord, readEditRecords, writeEditRecord } from '../../engine/changes/edit-records.js';
import { findToolOutput } from '../../gates/worktree/artifacts.js';
import type { GitClient } from '../../git/client.js';
import { addLinkedWorktree, removeLinkedWorktree } from '../../git/linked-worktrees.js';
import { captureWorktree } from '../../git/worktree.js';
import { removeDirectory } from '../../process/directories.js';
import { isPathInside } from '../../process/paths.js';
import { printNote } from '../terminal.js';
import { hasOwnerFile, isOwnerRunning, writeOwnerFile } from './owner-file.js';
import { parseSourceRequest } from './request-source.js';
import { getLocalCheckpointRef, type LocalTask, saveLocalTask } from './task.js';

const ROOT_PREFIX = 'agent-action-task-';
const SCRATCH_DIRECTORY = 'scratch';
const WORKTREE_LINE = /(?<=^worktree ).*/gm;

/**
 * Checks out the task's branch in a new worktree outside the user's checkout. The previous run's unsaved edits are
 * passed to the engine as records in `scratchDir`.
 */
export async function addTaskWorktree(task: LocalTask): Promise<{ dir: string; scratchDir: string }> {
  const { git, run, branch } = task;
  const previousRoot = findRoot(task);
  const previousRecords = previousRoot ? readEditRecords(join(previousRoot, SCRATCH_DIRECTORY)) : [];
  const records = await Promise.all(previousRecords.map((record) => captureEdits(task, record)));

  const root = await realpath(await mkdtemp(join(tmpdir(), ROOT_PREFIX)));
  // Some tools derive names from the working directory's basename.
  const directories = { dir: join(root, 'tree', basename(git.dir)), scratchDir: join(root, SCRATCH_DIRECTORY) };
  await Promise.all([writeOwnerFile(root), mkdir(directories.scratchDir)]);
  for (const record of records) if (record.tree) writeEditRecord(directories.scratchDir, record);
  if (previousRoot) await detachWorktrees(git, previousRoot);
  run.owner = { pid: process.pid, dir: root };
  await saveLocalTask(task);
  if (previousRoot) {
    // A run that wrote no owner file wrote no records either, so its worktrees may contain unsaved edits.
    const isSaved = hasOwnerFile(previousRoot) && records.every(({ omissions }) => omissions.length === 0);
    if (!isSaved && existsSync(previousRoot)) {
      await rename(previousRoot, `${previousRoot}-unsaved`);
      printNote(`Note: files that could not be saved remain in ${previousRoot}-unsaved.`);
    }
    await removeRoot(git, previousRoot);
  }
  try {
    await addLinkedWorktree(git, directories.dir, branch);
  } catch (error) {
    await removeTaskWorktree(task);
    throw new InputError(
      `Cannot work on ${branch}. It must exist and not be checked out elsewhere. ${getErrorMessage(error)}`,
    );
  }
  return directories;
}

async function captureEdits({ git, work, run }: LocalTask, record: EditRecord): Promise<EditRecord> {
  if (record.tree || !existsSync(record.directory)) return record;
  const worktree = git.forDirectory(record.directory);
  try {
    const artifactOptions = { base: work.base, request: parseSourceRequest(run.source) };
    const { tree, filtered, failed } = await captureWorktree(worktree, {
      commits: [record.head, work.base],
      findExcludedPaths: (paths) => findToolOutput(artifactOptions, worktree, paths),
    });
    return { ...record, tree, omissions: [...filtered, ...failed] };
  } catch (error) {
    throw new SetupError(
      `The edits in ${record.directory} could not be saved: ${getErrorMessage(error)}`,
      'Fix the cause, or move that directory away to resume from the last checkpoint.',
    );
  }
}

export function assertTaskNotRunning({ run, branch }: LocalTask): void {
  if (!run.owner || run.owner.pid === process.pid || !isOwnerRunning(run.owner.dir, run.owner.pid)) return;
  throw new InputError(`Process ${run.owner.pid} is still working on ${branch}. Wait for it, or stop it.`);
}

/** Removes the run's worktrees. If any contains unsaved edits, all are retained for `--resume`. */
export async function removeTaskWorktree(task: LocalTask): Promise<void> {
  const { git, run, work } = task;
  const root = findRoot(task);
  if (!root) return;
  if (readEditRecords(join(root, SCRATCH_DIRECTORY)).length > 0) {
    printNote(`Note: ${root} holds edits that are not saved, and is kept for --resume.`);
    return detachWorktrees(git, root);
  }
  await removeRoot(git, root);
  if (!getCheckpointCommit(work)) await git.run(['update-ref', '-d', getLocalCheckpointRef(task)]);
  run.owner = null;
  await saveLocalTask(task);
}

function findRoot({ run }: LocalTask): string | undefined {
  return run.owner && basename(run.owner.dir).startsWith(ROOT_PREFIX) ? run.owner.dir : undefined;
}

async function listWorktrees(git: GitClient, root: string): Promise<string[]> {
  const directories = (await git.run(['worktree', 'list', '--porcelain'])).match(WORKTREE_LINE) ?? [];
  return directories.filter((directory) => isPathInside(root, directory));
}

/** Detaches HEAD in each worktree under `root`, so that the branch can be checked out elsewhere. */
async function detachWorktrees(git: GitClient, root: string): Promise<void> {
  for (const directory of await listWorktrees(git, root)) {
    if (existsSync(directory)) await git.forDirectory(directory).tryRun(['update-ref', '--no-deref', 'HEAD', 'HEAD']);
  }
}

async function removeRoot(git: GitClient, root: string): Promise<void> {
  for (const directory of await listWorktrees(git, root)) await removeLinkedWorktree(git, directory);
  await removeDirectory(root);
}
