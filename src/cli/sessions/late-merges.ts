import type { ReadContext } from '../../lifecycle/context.js';
import type { FinishedTask } from '../../lifecycle/state/schema.js';

/** Each pull request may cost a request. */
const MAX_CHECKED_PULLS = 50;

export interface ReportedTask extends FinishedTask {
  /** A user merged the pull request after the task had ended, so `finishedAt` is not the time of the merge. */
  isMergedLater?: boolean;
}

/** Sets `outcome` to `merged` for each of the latest abandoned tasks whose pull request was merged afterwards. */
export async function applyLateMerges(
  { forge, repositoryInfo }: ReadContext,
  tasks: FinishedTask[],
): Promise<ReportedTask[]> {
  // Several tasks can have adopted one pull request. Only the last is credited.
  const lastTasks = new Map(tasks.map((task) => [task.pullUrl, task]));
  const abandonedTasks = [...lastTasks.values()]
    .filter(({ outcome, pullUrl }) => pullUrl && outcome !== 'merged' && outcome !== 'no_change')
    .slice(-MAX_CHECKED_PULLS);
  if (abandonedTasks.length === 0) return tasks;
  const { repository } = repositoryInfo;
  const pulls = await forge.resolveReferences(
    abandonedTasks.map(({ pullUrl }) => ({ repository, on: 'pull', number: Number(pullUrl?.split('/').at(-1)) })),
  );
  return tasks.map((task) =>
    pulls[abandonedTasks.indexOf(task)]?.state === 'merged'
      ? { ...task, outcome: 'merged', isMergedLater: true }
      : task,
  );
}
