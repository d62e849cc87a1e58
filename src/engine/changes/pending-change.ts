import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import type { PolicyViolation } from '../../domain/gate-report.js';
import { getChangeStorage, type StoredPatch } from '../../domain/work-state.js';
import type { MergeResult } from '../../git/trees.js';
import type { EditListener, GitPort } from '../ports.js';
import type { EngineBackend } from '../types.js';
import type { WorkStore } from '../work-store.js';
import { saveWithinLimits } from './size-limits.js';
import { formatViolations, revertViolations } from './violations.js';

const PATCH_FILE = 'held.patch';

interface RestoredChange {
  parent: string;
  tree: string;
}

/** The change that an earlier run saved, applied to the current head. */
export async function restorePendingChange(
  store: WorkStore,
  git: GitPort,
  backend: EngineBackend,
): Promise<MergeResult> {
  const storage = getChangeStorage(store.state);
  const change =
    storage?.kind === 'patch'
      ? await restorePatch(store, git, storage, (await backend.readTaskFile(PATCH_FILE)) ?? '')
      : storage && (await restoreCheckpoint(store, git, storage.commit));
  if (change && change.parent !== store.headCommit) return git.rebaseChange(change, store.headCommit);
  return { tree: change?.tree ?? (await git.getTreeId(store.headCommit)), conflicts: [], messages: '' };
}

async function restorePatch(store: WorkStore, git: GitPort, patch: StoredPatch, text: string): Promise<RestoredChange> {
  const patchedTree = await git.applyPatch(patch, text);
  if (patchedTree === null) {
    store.applyEvent({ type: 'storage_lost' });
    throw new SetupError(
      t`${PATCH_FILE} is missing or no longer has the SHA-256 ${patch.hash}, so it was not applied.`,
      t`Retry to have that work done again.`,
    );
  }
  const rejectedPaths = store.state.pendingChange.status === 'approved' ? [] : [...patch.violationPaths];
  const tree = await git.revertPaths(patchedTree, patch.parent, rejectedPaths);
  const notice = `A person did not approve the changes to ${rejectedPaths.join(', ')}, so they were undone.`;
  if (rejectedPaths.length > 0 && !store.state.progressNote.includes(notice)) {
    store.applyEvent({ type: 'note_appended', text: notice });
  }
  return { parent: patch.parent, tree };
}

async function restoreCheckpoint(store: WorkStore, git: GitPort, commit: string): Promise<RestoredChange | null> {
  const checkpoint = await git.readCheckpoint(commit);
  if (checkpoint) return checkpoint;
  const message = t`The checkpoint ${commit} is no longer in the repository; that work starts again.`;
  store.emitEvent({ type: 'warning', message });
  store.applyEvent({ type: 'storage_lost' });
  store.applyEvent({ type: 'note_replaced', note: '' });
  return null;
}

/** Saves the store's current tree if it is unsaved. Returns its violations. The caller saves the state. */
export async function savePendingChange(store: WorkStore, git: GitPort): Promise<PolicyViolation[]> {
  const { tree, savedTree } = store.transient;
  return tree === savedTree ? [] : saveTree(store, git, store.headCommit, tree);
}

/**
 * Stores the change from `parent` to `tree` as a checkpoint or, if it has violations, as a patch. Files that contain
 * a secret or exceed the size limits are excluded. Returns the violations.
 */
export function saveTree(store: WorkStore, git: GitPort, parent: string, tree: string): Promise<PolicyViolation[]> {
  return saveWithinLimits(store, git, parent, tree, async (candidateTree) => {
    const safe = await revertViolations(git, parent, candidateTree, ({ kind }) => kind === 'secret');
    if (safe.reverted.length > 0) {
      const text = `These files were put back as they were committed:\n${formatViolations(safe.reverted)}`;
      store.applyEvent({ type: 'completion_withdrawn' });
      store.applyEvent({ type: 'note_appended', text });
    }
    if (safe.tree === (await git.getTreeId(parent))) {
      store.applyEvent({ type: 'change_saved', storage: null });
    } else if (safe.remaining.length > 0) {
      const storage = await storePatch(store, git, parent, safe.tree, []);
      store.applyEvent({ type: 'change_saved', storage });
    } else {
      await pushCheckpoint(store, git, parent, safe.tree);
    }
    store.updateTransient({ savedTree: safe.tree });
    store.markProgress();
    return [...safe.reverted, ...safe.remaining];
  });
}

async function pushCheckpoint(store: WorkStore, git: GitPort, parent: string, tree: string): Promise<void> {
  try {
    const commit = await git.pushCheckpoint(parent, tree);
    store.applyEvent({ type: 'change_saved', storage: { kind: 'checkpoint', commit } });
  } catch (error) {
    // A patch is saved with the state, so it needs no push.
    const patch = await storePatch(store, git, parent, tree, []);
    store.applyEvent(
      error instanceof SetupError
        ? { type: 'push_rejected', patch, violations: [] }
        : { type: 'change_saved', storage: patch },
    );
    store.updateTransient({ savedTree: store.transient.tree });
    throw error;
  }
}

/** Buffers the change from `parent` to `tree` as a record, which unlike a commit cannot trigger CI. */
export async function storePatch(
  store: WorkStore,
  git: GitPort,
  parent: string,
  tree: string,
  violationPaths: readonly string[],
): Promise<StoredPatch> {
  const { text, hash } = await git.encodePatch(parent, tree);
  store.putFile(PATCH_FILE, text);
  return { kind: 'patch', hash, parent, violationPaths };
}

export async function saveCheckpoint(store: WorkStore, git: GitPort): Promise<PolicyViolation[]> {
  try {
    return await savePendingChange(store, git);
  } finally {
    // After a failed push, the state refers to a patch.
    await store.saveState();
  }
}

export function createEditListener(store: WorkStore, git: GitPort): EditListener {
  return { setTree: (tree) => store.updateTransient({ tree }), saveCheckpoint: () => saveCheckpoint(store, git) };
}

/** Call after `savePendingChange`. Allows the worktree's removal, unless it has files that no snapshot contains. */
export async function releaseEditRecord(store: WorkStore, git: GitPort): Promise<void> {
  if (!git.readEditRecord()?.tree) return;
  if (getChangeStorage(store.state)) await store.saveState();
  git.removeEditRecord();
}
