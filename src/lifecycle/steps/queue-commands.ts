import { getErrorMessage } from '../../domain/errors.js';
import type { Translator } from '../../domain/fixed-text.js';
import { hasLabel, PAUSED_LABEL, READY_LABEL } from '../../domain/forge-entities.js';
import { type ItemTarget, StateConflictError } from '../../forge/forge.js';
import { escapeProse, truncateBody } from '../../render/escape.js';
import { joinTextParagraphs } from '../../render/format.js';
import { localizeText, renderWithTranslator } from '../../render/locale/translation.js';
import {
  COMMAND_REPLIES,
  describePullLimit,
  describeQueuePosition,
  describeSkipReason,
  HELP_TEXT,
  NOT_ON_BOARD,
  NOT_QUEUED,
} from '../../render/queue.js';
import { formatMarker } from '../../text/markers.js';
import type { ReadContext } from '../context.js';
import { loadTranslator } from '../locale.js';
import { findQueuePosition, type QueuePosition } from '../observe/queue.js';
import type { QueueCommand } from '../observe/queue-commands.js';
import { LABELS } from '../publish/labels.js';
import { findFinishedTask, getTaskTarget, hasFreeSlot, listOpenTasks } from '../state/open-tasks.js';
import { getTaskStatus } from '../task-status.js';

const MAX_PROMOTED_ITEMS = 50;

/** Applies each command and then replies, so a crash repeats only an idempotent effect. A failure stalls no task. */
export async function answerQueueCommands(
  context: ReadContext,
  commands: QueueCommand[],
  warn: (message: string) => void,
): Promise<void> {
  const { forge } = context;
  const failedTargets: ItemTarget[] = [];
  for (const command of commands) {
    const { target, comment, replyKey } = command;
    // A later run repeats the failed command, which must not undo the commands after it.
    if (failedTargets.includes(target)) continue;
    try {
      const text = await applyQueueCommand(context, command);
      const reply = renderWithTranslator(await loadItemTranslator(context, target), () => localizeText(text));
      await forge.createComment(target, truncateBody(`${formatMarker(replyKey)}\n${escapeProse(reply)}`));
      await forge.acknowledgeComment(target, comment);
    } catch (error) {
      if (error instanceof StateConflictError) throw error;
      failedTargets.push(target);
      warn(`Could not answer ${comment.url}: ${getErrorMessage(error)}`);
    }
  }
}

/** Reads the item only if its language is needed. */
async function loadItemTranslator({ forge, config }: ReadContext, target: ItemTarget): Promise<Translator | null> {
  const view = config.locale ? null : await forge.readTaskView(target.number, null, target.on);
  return loadTranslator(config, { request: view?.issue ?? { title: '', body: '' } });
}

async function applyQueueCommand(context: ReadContext, { target, name }: QueueCommand): Promise<string> {
  const { forge } = context;
  async function pauseItem(): Promise<string> {
    await forge.ensureLabels(LABELS);
    await forge.updateLabels(target, { add: [PAUSED_LABEL], remove: [] });
    return COMMAND_REPLIES.pausedInQueue;
  }

  switch (name) {
    case 'help':
      return HELP_TEXT;
    case 'status':
      return describeQueueStatus(context, target);
    case 'next':
      return promoteItem(context, target);
    case 'pause':
      return pauseItem();
    case 'resume':
      await forge.updateLabels(target, { add: [], remove: [PAUSED_LABEL] });
      return joinTextParagraphs(COMMAND_REPLIES.resumed, await describeQueueStatus(context, target));
    case 'skip': {
      // An epic or a Project queues an issue that has no label to remove.
      const { entry } = await findQueuePosition(context, target);
      if (entry && !hasLabel(entry.candidate, READY_LABEL)) return pauseItem();
      await forge.updateLabels(target, { add: [], remove: [READY_LABEL] });
      return COMMAND_REPLIES.dequeued;
    }
    default:
      return joinTextParagraphs(
        !findFinishedTask(context.stateStore.state, target) && COMMAND_REPLIES.notStarted,
        await describeQueueStatus(context, target),
      );
  }
}

async function promoteItem(context: ReadContext, target: ItemTarget): Promise<string> {
  const { stateStore } = context;
  const position = await findQueuePosition(context, target);
  if (!position.entry && position.isComplete) return describePosition(context, target, position);
  // A sub-issue is listed in the position of its epic.
  const items = [target, ...(position.entry?.epics ?? []).map((number) => ({ on: 'issue' as const, number }))];
  const earlierItems = stateStore.state.promoted.filter(
    (item) => !items.some(({ on, number }) => on === item.on && number === item.number),
  );
  const promoted = [...items, ...earlierItems].slice(0, MAX_PROMOTED_ITEMS);
  await stateStore.write({ ...stateStore.state, promoted }, `Put ${target.on} ${target.number} first`);
  return describeQueueStatus(context, target);
}

async function describeQueueStatus(context: ReadContext, target: ItemTarget): Promise<string> {
  return describePosition(context, target, await findQueuePosition(context, target));
}

function describePosition({ stateStore, config }: ReadContext, target: ItemTarget, position: QueuePosition): string {
  const { state } = stateStore;
  const { entry, itemsAhead, isComplete } = position;
  if (entry?.skipReason) return describeSkipReason(entry.skipReason);
  if (!entry && isComplete) {
    const outcome = findFinishedTask(state, target)?.outcome;
    if (outcome) return getTaskStatus({ step: 'finish', outcome }).description;
    return config.project.url && target.on === 'issue' ? joinTextParagraphs(NOT_ON_BOARD, NOT_QUEUED) : NOT_QUEUED;
  }
  const slotHolders = listOpenTasks(state)
    .filter(({ parked }) => !parked)
    .map((task) => ({ ...getTaskTarget(task), title: task.request.title, isBlocked: task.block !== null }));
  return joinTextParagraphs(
    describeQueuePosition(itemsAhead, isComplete),
    !hasFreeSlot(state, config) && describePullLimit(slotHolders),
  );
}
