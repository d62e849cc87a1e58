import { getErrorMessage } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import type { WorkState } from '../../domain/work-state.js';
import type { RunContext } from '../context.js';
import type { TaskSnapshot } from '../observe/snapshot.js';
import { isAdopted } from '../state/open-tasks.js';
import { buildPullRequestBody } from './pull-request-text.js';

/** Updates the description after a build that no submit step follows. A failure here never fails the task. */
export async function refreshDescription(context: RunContext, snapshot: TaskSnapshot, work: WorkState): Promise<void> {
  const { forge, recorder } = context;
  const { task, issue, pull } = snapshot;
  const head = work.gateReport?.commit;
  if (!pull || !head || isAdopted(task)) return;
  const subject = { task: { ...task, work }, issue };
  // Bodies are compared as rendered, because a forge normalizes the text that it stores.
  const previousBody = buildPullRequestBody(context, snapshot, pull);
  if (buildPullRequestBody(context, subject, { ...pull, head }) === previousBody) return;
  try {
    // A user may have edited the description during the build.
    const { pull: currentPull } = await forge.readTaskView(task.issue, task.branch);
    if (currentPull?.state !== 'open') return;
    await forge.updatePullRequest(currentPull, {
      body: buildPullRequestBody(context, subject, { ...currentPull, head }),
    });
  } catch (error) {
    recorder.emit({ type: 'warning', message: t`Could not update the description: ${getErrorMessage(error)}` });
  }
}
