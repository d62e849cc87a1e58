import { mkdir } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import type { Sleep } from '../../async/retry.js';
import type { Forge } from '../../forge/forge.js';
import { retryForgeRequest } from '../../forge/retry.js';
import { throwTransferError } from '../../forge/transfer-errors.js';
import { createGitClient, type GitClient } from '../../git/client.js';
import { uploadLfsObjects } from '../../git/worktree.js';
import { pushRefs, toTrackingRef } from './push.js';

/** Enough history for file ranking and recent changes, without fetching the full history of a large repository. */
const INITIAL_DEPTH = 200;
const MAX_TAG_DEPTH = 12_800;
/** Commands and build plugins that derive a version from the nearest tag. */
const TAG_USAGE =
  'git.{1,6}describe|describe.{1,4}--tags|setuptools.scm|hatch-vcs|dynamic-versioning|versioneer|MinVer';

/** The run's bare clone. It stores no credentials: each transfer receives a fresh token in its environment. */
export interface Clone {
  git: GitClient;
  /** A client with credentials for the remote, or for all URLs under `scope`. */
  getAuthenticatedGit(scope?: string): Promise<GitClient>;
  /** Runs an idempotent `transfer` with backoff. Throws TransientError if the outage outlasts the retries. */
  retryTransfer<T>(transfer: (remoteGit: GitClient) => Promise<T>): Promise<T>;
  /** Fetches branches, which may end in `*`, to refs/remotes/origin/, other refs under their own names, and their tags. */
  fetch(refs: string[]): Promise<void>;
  /** Deepens the shallow clone until it contains the merge base. Null for unrelated histories. */
  findMergeBase(firstCommit: string, secondCommit: string): Promise<string | null>;
  /** Deepens the shallow clone until `git describe` finds a tag, if a file of `commit` needs one. */
  fetchNearestTag(commit: string): Promise<void>;
  /** With `expectedCommit`, an ancestor of `commit`, throws RemoteChangedError if `ref` is at any other commit. */
  push(commit: string, ref: string, expectedCommit?: string): Promise<void>;
  deleteRefs(refs: string[]): Promise<void>;
}

export async function createClone(
  forge: Forge,
  dir: string,
  env: NodeJS.ProcessEnv,
  sleep: Sleep = setTimeout,
): Promise<Clone> {
  await mkdir(dir, { recursive: true });
  const git = createGitClient(dir, { env });
  const getAuthenticatedGit = async (scope?: string): Promise<GitClient> =>
    createGitClient(dir, { env, remote: { ...(await forge.getRemote()), scope } });
  await git.run(['init', '--quiet', '--bare']);
  await git.run(['config', 'remote.origin.url', (await forge.getRemote()).url]);
  const fetchedRefs = new Set<string>();

  const retryTransfer = <T>(transfer: (remoteGit: GitClient) => Promise<T>): Promise<T> =>
    retryForgeRequest(async () => transfer(await getAuthenticatedGit()).catch(throwTransferError), true, sleep);

  async function fetchRefs(refs: string[], depthArgs: string[]): Promise<void> {
    const refspecs = refs.map((ref) => `+${ref}:${toTrackingRef(ref)}`);
    await retryTransfer((remoteGit) => remoteGit.run(['fetch', '--quiet', ...depthArgs, 'origin', ...refspecs]));
  }

  return {
    git,
    getAuthenticatedGit,
    retryTransfer,
    async fetch(refs) {
      // `--depth` on a later fetch would truncate the history that is already fetched.
      await fetchRefs(refs, fetchedRefs.size === 0 ? [`--depth=${INITIAL_DEPTH}`] : []);
      for (const ref of refs) fetchedRefs.add(ref);
    },
    async findMergeBase(firstCommit, secondCommit) {
      for (let depth = INITIAL_DEPTH; ; depth *= 4) {
        const mergeBase = await git.tryRun(['merge-base', firstCommit, secondCommit]);
        if (mergeBase.exitCode === 0) return mergeBase.stdout.trim();
        const commitCount = await git.readLine(['rev-list', '--count', firstCommit, secondCommit]);
        await fetchRefs([...fetchedRefs], [`--deepen=${depth}`]);
        if (commitCount === (await git.readLine(['rev-list', '--count', firstCommit, secondCommit]))) return null;
      }
    },
    async fetchNearestTag(commit) {
      const needsMoreHistory = async (): Promise<boolean> =>
        (await git.readLine(['rev-parse', '--is-shallow-repository'])) === 'true' &&
        !(await git.succeeds(['describe', '--tags', commit]));
      if (!(await needsMoreHistory()) || !(await git.succeeds(['grep', '-qIE', TAG_USAGE, commit]))) return;
      for (let depth = 4 * INITIAL_DEPTH; depth <= MAX_TAG_DEPTH && (await needsMoreHistory()); depth *= 4)
        await fetchRefs([...fetchedRefs], [`--deepen=${depth}`]);
    },
    async push(commit, ref, expectedCommit) {
      await retryTransfer((remoteGit) => uploadLfsObjects(remoteGit, 'origin', commit));
      await retryTransfer((remoteGit) => pushRefs(remoteGit, [{ ref, commit, expectedCommit }]));
    },
    deleteRefs: (refs) =>
      retryTransfer((remoteGit) =>
        pushRefs(
          remoteGit,
          refs.map((ref) => ({ ref, commit: null })),
        ),
      ),
  };
}
