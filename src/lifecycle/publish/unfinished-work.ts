import { t } from '../../domain/fixed-text.js';
import { getChangeStorage } from '../../domain/work-state.js';
import { getCheckpointRef } from '../keys.js';
import type { TaskSnapshot } from '../observe/snapshot.js';

/** Lists unpushed work and unhandled comments, so that neither is dropped silently. */
export function describeUnfinishedWork({ task, inbox }: TaskSnapshot): string[] {
  const storage = getChangeStorage(task.work);
  const answers = inbox.instructions.filter(({ command }) => !command).map(({ comment }) => comment);
  const unhandledUrls = [...task.pendingReplies, ...inbox.feedback, ...answers].map(({ url }) => url);
  return [
    storage?.kind === 'checkpoint' &&
      t`Work that was not pushed to the branch is kept. To get it: \`git fetch origin ${getCheckpointRef(task, storage.commit)}\``,
    storage?.kind === 'patch' &&
      t`A patch that was not pushed is kept as held.patch in the task's directory on the state branch.`,
    task.work.teamBranches.length > 0 &&
      t`The team's work is kept under \`${getCheckpointRef(task, '*')}\`, and any part that was not pushed as held-WORKER.patch in the task's directory on the state branch.`,
    unhandledUrls.length > 0 && t`These comments were not acted on: ${unhandledUrls.join(' ')}`,
  ].filter((line) => typeof line === 'string');
}
