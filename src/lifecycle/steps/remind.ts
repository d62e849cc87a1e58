import { getErrorMessage } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { describeReminder, describeWaitingItems } from '../../render/queue.js';
import type { RunContext } from '../context.js';
import { listWaitingItems } from '../observe/queue.js';
import type { TaskSnapshot } from '../observe/snapshot.js';
import { getDueReminder } from '../reminder.js';
import { blocksQueue } from '../state/open-tasks.js';

export async function executeRemindStep(context: RunContext, snapshot: TaskSnapshot): Promise<undefined> {
  const { task, pull } = snapshot;
  const { stateStore, config, recorder } = context;
  const name = getDueReminder(snapshot, task.block ? 'blocked' : 'awaiting_human');
  if (!name) return;
  const queueStatus = blocksQueue(stateStore.state, task, config)
    ? await listWaitingItems(context).then(
        describeWaitingItems,
        (error) => t`The backlog could not be read: ${getErrorMessage(error)}`,
      )
    : describeWaitingItems([]);
  const target = pull ? { on: 'pull' as const, url: pull.url } : { on: 'issue' as const, url: task.url };
  recorder.emit({ type: 'note', message: t`Sent a reminder` });
  await recorder.saveUpdate({
    message: 'Remind',
    task: { lastReminder: name },
    notices: [
      { name, kind: 'reminder', lines: [...describeReminder(task.block, pull?.queued), queueStatus], ...target },
    ],
  });
}
