import { createHash, randomUUID } from 'node:crypto';
import type { Sleep } from '../async/retry.js';
import { getErrorMessage } from '../domain/errors.js';
import type { GitClient } from '../git/client.js';
import type { GitRemote } from '../git/config.js';
import { type CommitIdentity, STATE_BRANCH, STATE_FILE, StateConflictError } from './forge.js';
import { classifyPushRejection } from './push-rejection.js';
import { explainRefConflict, listRemoteRefs } from './remote-refs.js';
import { retryForgeRequest } from './retry.js';
import { useScratchRepository } from './scratch-repository.js';
import { classifyTransferError } from './transfer-errors.js';

const STATE_REF = `refs/heads/${STATE_BRANCH}`;

interface StateWriter {
  remote: GitRemote;
  env: NodeJS.ProcessEnv;
  /** Push rules may accept only the token's own account as committer. */
  committer: CommitIdentity;
  sleep: Sleep;
  getBranchHead(branch: string): Promise<string | null>;
}

interface StateWrite {
  expected: string | null;
  files: Record<string, string>;
  message: string;
}

/**
 * Writes by pushing, the one update that GitLab and Gitea make atomically. GitLab's commits API checks `last_commit_id`
 * before it takes any lock, Gitea's compares only files, and neither can start a branch without a parent.
 */
export async function pushState(writer: StateWriter, change: StateWrite): Promise<string> {
  const { remote, env, sleep } = writer;
  const { expected } = change;
  let commit: string | undefined;

  async function pushCommit(git: GitClient): Promise<string> {
    try {
      commit ??= await createCommit(git, writer, change);
      // The commit is a child of `expected`, so nothing is overwritten. The lease only makes the old value exact.
      const lease = `--force-with-lease=${STATE_REF}:${expected ?? ''}`;
      await git.run(['push', '--quiet', '--no-thin', lease, remote.url, `${commit}:${STATE_REF}`]);
      return commit;
    } catch (error) {
      const head = await writer.getBranchHead(STATE_BRANCH);
      // The push succeeded, but its response was lost.
      if (head === commit) return head;
      if (head !== expected)
        throw new StateConflictError(`Concurrent update of ${STATE_BRANCH}: expected head ${expected}, got ${head}.`);
      throw (
        classifyPushRejection(getErrorMessage(error)) ??
        (expected ? null : explainRefConflict(await listRemoteRefs(git, remote.url), [STATE_REF])) ??
        classifyTransferError(error)
      );
    }
  }

  return useScratchRepository({ env, remote }, (git) => retryForgeRequest(() => pushCommit(git), true, sleep));
}

/** Identifies the STATE_FILE of a commit, for a reader that gets the commit and the file separately. */
export function formatStateTrailer(text: string): string {
  return `State-Hash: ${createHash('sha256').update(text).digest('hex')}`;
}

async function createCommit(git: GitClient, { remote, committer }: StateWriter, change: StateWrite): Promise<string> {
  const { expected, files, message } = change;
  // Only the parent commit's trees are needed, so blobs are filtered out.
  if (expected) await git.run(['fetch', '--quiet', '--depth=1', '--filter=blob:none', remote.url, expected]);
  const formatData = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}`;
  const name = committer.name.replace(/[<>\n]/g, '');
  const stateText = files[STATE_FILE];
  const stateTrailer = stateText === undefined ? '' : `${formatStateTrailer(stateText)}\n`;
  const script = [
    `commit ${STATE_REF}`,
    'mark :1',
    `committer ${name} <${committer.email}> now`,
    // Write-Id makes the commit id unique. Otherwise two identical writes in the same second would both succeed.
    formatData(`${message}\n\nWrite-Id: ${randomUUID()}\n${stateTrailer}`),
    ...(expected ? [`from ${expected}`] : []),
    ...Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${formatData(text)}`),
    '\nget-mark :1\n',
  ];
  return git.readLine(['fast-import', '--quiet', '--date-format=now'], { input: script.join('\n') });
}
