import type { GitClient } from '../../git/client.js';
import type { Clone } from './clone.js';

const SUBMODULE_ENTRY = /^160000 \w+ \d\t(.+)$/s;
const ACCESS_ERROR = /could not read Username|Authentication failed|not found|error: 40[134]/i;

/** Fetches only the objects, from which each worktree checks out its files. An unreachable submodule stays empty. */
export async function fetchSubmodules(clone: Clone, worktreePath: string): Promise<void> {
  const git = clone.git.forDirectory(worktreePath);
  const { origin, hostname } = new URL(await git.readLine(['config', 'remote.origin.url']));
  // A runner has no SSH key.
  const httpRewriteArgs = [`git@${hostname}:`, `ssh://git@${hostname}/`].flatMap((ssh) => [
    '-c',
    `url.${origin}/.insteadOf=${ssh}`,
  ]);
  const updateArgs = ['--literal-pathspecs', 'submodule', 'update', '--init', '--recursive', '--depth=1', '--'];
  const entries = await git.readList(['ls-files', '--stage', '-z']);
  // One at a time, because git stops at the first submodule that it cannot clone.
  for (const path of entries.flatMap((entry) => SUBMODULE_ENTRY.exec(entry)?.[1] ?? [])) {
    const update = (remoteGit: GitClient) =>
      remoteGit.forDirectory(worktreePath).run([...httpRewriteArgs, ...updateArgs, path]);
    // The token is sent only if needed, since a request that carries it cannot follow a renamed repository's redirect.
    const updateWithFallback = (remoteGit: GitClient) =>
      update(remoteGit).catch(async (error: Error) => {
        if (!ACCESS_ERROR.test(error.message)) throw error;
        return update(await clone.getAuthenticatedGit(`${origin}/`));
      });
    // A host that the runner can never reach looks like an outage, so the last failure does not end the run.
    await clone.retryTransfer(updateWithFallback).catch(() => {});
  }
  await git.tryRun(['submodule', 'deinit', '--all', '--force']);
}
