import { getCheckpointRef } from '../keys.js';
import type { TaskState } from '../state/schema.js';
import type { Clone } from './clone.js';
import { pushRefs } from './push.js';

/** Idempotent: each branch is deleted only after its head has a ref that is named after that commit. */
export async function archiveTeamBranches(clone: Clone, task: TaskState): Promise<void> {
  await clone.fetch([`refs/heads/${task.branch}--*`]);
  for (const branch of task.work.teamBranches) {
    const commit = await clone.git.readLine([
      'for-each-ref',
      '--format=%(objectname)',
      `refs/remotes/origin/${branch}`,
    ]);
    if (!commit) continue;
    // The branch's LFS objects are on the server already.
    await clone.retryTransfer((remoteGit) => pushRefs(remoteGit, [{ ref: getCheckpointRef(task, commit), commit }]));
    await clone.deleteRefs([`refs/heads/${branch}`]);
  }
}
