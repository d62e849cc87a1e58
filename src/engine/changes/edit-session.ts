import { getErrorMessage, SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import type { EngineContext, Worktree } from '../context.js';
import type { WorkStore } from '../work-store.js';
import type { CheckpointTimer } from './checkpoint-timer.js';
import { writeEditRecord } from './edit-records.js';
import { recordOmissions } from './omissions.js';

const DISK_FULL = /ENOSPC|EDQUOT|No space left|Out of diskspace|quota exceeded/i;

export interface EditSession<Result> {
  worktree: Worktree;
  member: string;
  checkpointTimer: CheckpointTimer<Result>;
  /** Receives each snapshot, the last one also when the conversation throws. */
  setTree(tree: string): void;
  /** Saves the latest snapshot. */
  saveCheckpoint(): Promise<Result>;
}

/** Runs a conversation that edits the worktree, with periodic checkpoints and a final snapshot. */
export async function editWorktree<T, Result>(
  { store, scratchDir }: Pick<EngineContext, 'store' | 'scratchDir'>,
  session: EditSession<Result>,
  runConversation: () => Promise<T>,
): Promise<T> {
  const { worktree, member, checkpointTimer } = session;
  const emitWarning = (error: unknown): null => {
    store.emitEvent({
      type: 'warning',
      message: t`The state of the worktree ${worktree.git.dir} could not be recorded: ${getErrorMessage(error)}`,
    });
    return null;
  };
  const writeRecord = (tree: string | null): void => {
    try {
      writeEditRecord(scratchDir, {
        member,
        directory: worktree.git.dir,
        head: store.headCommit,
        tree,
        omissions: [],
      });
    } catch (error) {
      emitWarning(error);
    }
  };
  let isEditing = true;
  // Until the install ends, the worktree contains the base's files.
  worktree.shell.then(
    () => isEditing && writeRecord(null),
    () => {},
  );
  async function saveCheckpoint(): Promise<Result> {
    const tree = await worktree.snapshotReadOnly().catch(emitWarning);
    if (tree) session.setTree(tree);
    return session.saveCheckpoint();
  }
  try {
    return await checkpointTimer.run(saveCheckpoint, runConversation);
  } finally {
    isEditing = false;
    const tree = await takeFinalSnapshot(store, session);
    if (tree && worktree.getOmissions().length === 0) writeRecord(tree);
  }
}

/** If the snapshot fails, passes whatever can still be captured to `setTree` and then throws. */
async function takeFinalSnapshot<Result>(
  store: WorkStore,
  { worktree, setTree }: EditSession<Result>,
): Promise<string | null> {
  try {
    const tree = await worktree.snapshotTree();
    if (tree) setTree(tree);
    const diskFull = worktree.getOmissions().find(({ reason }) => DISK_FULL.test(reason));
    if (diskFull) throw new Error(diskFull.reason);
    return tree;
  } catch (error) {
    const isDiskFull = DISK_FULL.test(getErrorMessage(error));
    // Ignored files are in no commit, and the next install creates them again.
    if (isDiskFull) await worktree.git.tryRun(['clean', '-ffdXq']);
    const tree = await worktree.snapshotReadOnly();
    if (tree) setTree(tree);
    recordOmissions(store, worktree.getOmissions());
    throw isDiskFull
      ? new SetupError(t`The disk is full. ${getErrorMessage(error)}`, t`Free disk space, then retry.`)
      : error;
  }
}
