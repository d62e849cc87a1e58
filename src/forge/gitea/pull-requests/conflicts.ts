import { mergeCommits } from '../../../git/trees.js';
import { retryForgeRequest } from '../../retry.js';
import { useScratchRepository } from '../../scratch-repository.js';
import { throwTransferError } from '../../transfer-errors.js';
import type { GiteaContext } from '../context.js';

/** Merges the two commits locally. Only commits are fetched at first, and git then fetches the trees and blobs it needs. */
export function hasMergeConflict({ api, env, remote }: GiteaContext, head: string, base: string): Promise<boolean> {
  const merge = (): Promise<boolean> =>
    useScratchRepository({ env, remote }, async (git) => {
      await git.run(['fetch', '--quiet', '--no-tags', '--filter=tree:0', remote.url, head, base]);
      return (await mergeCommits(git, base, head)).conflicts.length > 0;
    }).catch(throwTransferError);
  return retryForgeRequest(merge, true, api.sleep);
}
