import { joinText, markVerbatim, t } from '../domain/fixed-text.js';
import { type Candidate, PAUSED_LABEL, READY_LABEL } from '../domain/forge-entities.js';
import type { Block } from '../domain/work-state.js';
import { truncateLine } from '../text/truncate.js';

/** The plain text of replies and notices about the queue. */

const MAX_LISTED_ITEMS = 5;
const MAX_TITLE_CHARS = 100;
/** A backlog is counted up to this length. */
export const MAX_QUEUE_COUNT = 100;

export const HELP_TEXT = joinText(
  [
    t`Any comment from someone with write access is read as feedback. The commands are:`,
    t`- \`/agent status\`: say where the task stands`,
    t`- \`/agent approve\`: accept the held patch, plan or repair`,
    t`- \`/agent retry\`: lift a block and go on`,
    t`- \`/agent replan\`: plan the remaining work again`,
    t`- \`/agent sync\`: merge the base branch in`,
    t`- \`/agent next\`: put this first in the queue`,
    t`- \`/agent park\`: let the queue go on while this waits`,
    t`- \`/agent pause\` and \`/agent resume\`: stop and go on`,
    t`- \`/agent skip\`: give this task up and take the next`,
  ],
  '\n',
);

export const COMMAND_REPLIES = {
  paused: t`Paused. Say \`/agent resume\` to go on.`,
  resumed: t`Resumed.`,
  parked: t`Parked. The queue goes on while this waits, and the agent still acts on feedback here.`,
  skipped: t`Skipped. To start afresh, apply ${READY_LABEL} again.`,
  dequeued: t`Taken out of the queue. To put it back, apply ${READY_LABEL} again.`,
  pausedInQueue: t`The agent passes this over while it has the ${PAUSED_LABEL} label. Say \`/agent resume\` to queue it again.`,
  alreadyStarted: t`This task has already started, and open tasks go before the queue.`,
  notStarted: t`This has not started, so the command does not apply.`,
};

export const QUEUE_GOES_ON = t`The queue goes on meanwhile. Say \`/agent skip\` to give this task up.`;
export const PARK_HINT = t`Say \`/agent park\` to let the queue go on, or \`/agent skip\` to give this task up.`;

/** On GitLab, `#4` is never a merge request, so a pull request is named in words. */
function formatItemName({ on, number, title }: Pick<Candidate, 'on' | 'number' | 'title'>): string {
  if (number === null) return t`the draft "${truncateLine(title, MAX_TITLE_CHARS)}"`;
  return on === 'pull' ? t`pull request ${number}` : `#${number}`;
}

export function describeQueueLength(itemCount: number): string {
  if (itemCount === 0) return t`Nothing is waiting behind this one.`;
  if (itemCount >= MAX_QUEUE_COUNT) return t`At least ${MAX_QUEUE_COUNT} issues are waiting behind this one.`;
  return itemCount === 1 ? t`1 issue is waiting behind this one.` : t`${itemCount} issues are waiting behind this one.`;
}

export function describeReminder(block: Block | null, isSetToMerge = false): string[] {
  if (block) return [t`Please answer this block. It has waited for two days.`, block.message];
  return [
    isSetToMerge
      ? t`Please check what keeps this from merging. It is set to merge, so the agent leaves comments and failed checks alone until you cancel that.`
      : t`Please test and merge this, or comment with what to change. It has waited for two days.`,
  ];
}

export function describeWaitingItems(items: Candidate[]): string {
  if (items.length === 0) return describeQueueLength(0);
  const bullets = items
    .slice(0, MAX_LISTED_ITEMS)
    .map((item) =>
      item.number === null
        ? t`- ${formatItemName(item)}`
        : t`- ${formatItemName(item)}: ${markVerbatim(truncateLine(item.title, MAX_TITLE_CHARS))}`,
    );
  return joinText([describeQueueLength(items.length), joinText(bullets, '\n'), PARK_HINT], '\n\n');
}

export function describeQueuePosition(itemsAhead: Candidate[], isComplete: boolean): string {
  if (itemsAhead.length === 0) return isComplete ? t`This is first in the queue.` : t`This is far down the queue.`;
  const names = joinText(itemsAhead.slice(0, MAX_LISTED_ITEMS).map(formatItemName), ', ');
  const list = itemsAhead.length > MAX_LISTED_ITEMS ? t`${names}, …` : names;
  const position = isComplete
    ? t`This is number ${itemsAhead.length + 1} in the queue, after ${list}.`
    : t`At least ${itemsAhead.length} items are ahead of this in the queue: ${list}.`;
  return t`${position} The order is by priority, then age. Say \`/agent next\` to put this first.`;
}

/** `tasks` are the open tasks that fill `max_open_pulls`. */
export function describePullLimit(
  tasks: (Pick<Candidate, 'on' | 'number' | 'title'> & { isBlocked: boolean })[],
): string {
  const names = tasks.map((task) => (task.isBlocked ? t`${formatItemName(task)} (blocked)` : formatItemName(task)));
  return t`The queue waits for ${joinText(names, ', ')}. A merge or \`/agent park\` there lets it go on, as does a higher \`max_open_pulls\`.`;
}

export function describeSkipReason(reason: string): string {
  return t`Passed over: ${reason}.`;
}

export const NOT_QUEUED = t`This is not in the queue. Apply ${READY_LABEL} to add it.`;
export const NOT_ON_BOARD = t`This is not in the queue, because the Project view does not show it.`;
