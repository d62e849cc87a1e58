import { getErrorMessage } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { classifyPushRejection } from '../../forge/push-rejection.js';
import { explainRefConflict, listRemoteRefs } from '../../forge/remote-refs.js';
import type { GitClient } from '../../git/client.js';
import { containsCommit } from '../../git/trees.js';
import { RemoteChangedError } from './types.js';

interface RefUpdate {
  ref: string;
  /** Null deletes the ref. */
  commit: string | null;
  /** The commit that `ref` must be at. It has to be an ancestor of `commit`, so that the push is a fast-forward. */
  expectedCommit?: string;
}

export function toTrackingRef(ref: string): string {
  return ref.replace(/^refs\/heads\//, 'refs/remotes/origin/');
}

/** Pushes `updates` once. After an error, reads the remote refs to detect success, a lost race or a name conflict. */
export async function pushRefs(git: GitClient, updates: RefUpdate[]): Promise<void> {
  const leases = updates.flatMap(({ ref, expectedCommit }) =>
    expectedCommit ? `--force-with-lease=${ref}:${expectedCommit}` : [],
  );
  const refspecs = updates.map(({ ref, commit }) => `${commit ?? ''}:${ref}`);
  try {
    await git.run(['push', '--quiet', ...leases, 'origin', ...refspecs]);
  } catch (error) {
    const clientError = classifyPushRejection(getErrorMessage(error));
    if (clientError) throw clientError;
    const remoteRefs = await listRemoteRefs(git, 'origin');
    const pending = updates.filter(({ ref, commit }) => (remoteRefs.get(ref) ?? null) !== commit);
    if (pending.length === 0) return;
    for (const update of pending) {
      if (await hasRefMoved(git, update, remoteRefs.get(update.ref))) {
        throw new RemoteChangedError(t`${update.ref} moved to ${remoteRefs.get(update.ref)} during the run.`);
      }
    }
    const pendingRefs = pending.map(({ ref }) => ref);
    throw explainRefConflict(remoteRefs, pendingRefs) ?? error;
  }
}

/** True if `remoteCommit` is not the last fetched value of `ref`, unless the push may fast-forward it to `commit`. */
async function hasRefMoved(
  git: GitClient,
  { ref, commit, expectedCommit }: RefUpdate,
  remoteCommit?: string,
): Promise<boolean> {
  if (!commit || !remoteCommit) return false;
  const lastFetched = await git.tryRun(['rev-parse', '--verify', '--quiet', toTrackingRef(ref)]);
  if (lastFetched.stdout.trim() === remoteCommit) return false;
  return expectedCommit !== undefined || !(await containsCommit(git, commit, remoteCommit));
}
