import pLimit from 'p-limit';
import type { Config } from '../../domain/config.js';
import type { EmitEvent, TimedEvent } from '../../domain/events.js';
import { mapText } from '../../domain/fixed-text.js';
import { addSpend, maxSpend, NO_SPEND, type Spend } from '../../domain/usage.js';
import { reduceWorkState } from '../../domain/work-transitions.js';
import { PROPOSALS_FILE } from '../../gates/plan.js';
import { appendHistoryEvent } from '../../render/history.js';
import { renderWithTranslator } from '../../render/locale/translation.js';
import { isPostedOnForge, type Notice, renderNotice, translateNotice } from '../../render/notice.js';
import { type Redactor, redactDeep } from '../../text/redact.js';
import { takeLastLines } from '../../text/truncate.js';
import { getCommentKey, getTaskDirectory, getTaskKey } from '../keys.js';
import { addTranslations, loadTranslator } from '../locale.js';
import { updateDailySpend } from './budget.js';
import type { OutboxComment, RepositoryState, TaskState } from './schema.js';
import type { StateStore } from './store.js';

const EVENTS_FILE = 'events.jsonl';
/** Limited because every clone fetches the state branch. Older events remain in the run's log. */
const MAX_EVENTS_BYTES = 96 * 1024;

export interface TaskNotice extends Pick<Notice, 'kind' | 'url' | 'lines'> {
  /** Unique within the task. */
  name: string;
  on: OutboxComment['on'];
  /** Markdown that follows `lines` in the comment. Chat services do not receive it. */
  attachment?: string;
  /** Posts the comment regardless of `config.notify`. */
  isRequired?: boolean;
}

export interface TaskUpdate {
  message: string;
  /** Replaces these fields of the active task. */
  task?: Partial<TaskState>;
  /** Raises the task's recorded spend to this total. No update lowers it. */
  spent?: Spend;
  state?: Partial<RepositoryState>;
  outbox?: OutboxComment[];
  notices?: TaskNotice[];
  /** File contents by path, relative to the task directory. */
  files?: Record<string, string>;
  learnings?: string;
  gateProposals?: string;
}

/** The only writer of the active task. Buffers events, and writes them with the state in `saveUpdate`. */
export interface TaskRecorder {
  /** The active task with the unsaved events applied, for the progress comment. */
  getLiveTask(): TaskState | null;
  emit: EmitEvent;
  saveUpdate(update: TaskUpdate): Promise<void>;
  /** Marks the comment with `key` as posted, so that the next save removes it from the outbox. */
  markDelivered(key: string): void;
  /** For text that is later truncated, escaped, slugged or sent to the model. Output boundaries redact the rest. */
  redact(text: string): string;
}

interface TaskRecorderOptions {
  stateStore: StateStore;
  config: Config;
  clock(): Date;
  redactor: Redactor;
  onEvent(event: TimedEvent): void;
  /** Called once for each notice, by the run whose save recorded it. */
  onNotice(notice: Notice): Promise<void>;
}

export function createTaskRecorder({
  stateStore,
  clock,
  config,
  redactor,
  onEvent,
  onNotice,
}: TaskRecorderOptions): TaskRecorder {
  const unsavedEvents: TimedEvent[] = [];
  const deliveredKeys = new Set<string>();
  const eventLogs = new Map<string, string>();
  const runSerially = pLimit(1);

  const appendHistory = (task: TaskState, events: TimedEvent[]): TaskState['history'] =>
    events.reduce(
      (history, event) => appendHistoryEvent(history, event, config.progress.max_history_entries),
      task.history,
    );

  async function buildEventLog(task: TaskState, events: TimedEvent[]): Promise<string> {
    const path = `${getTaskDirectory(task)}/${EVENTS_FILE}`;
    const previousLog =
      eventLogs.get(getTaskKey(task)) ?? (stateStore.state.active && (await stateStore.read(path))) ?? '';
    return takeLastLines(previousLog + events.map((event) => `${JSON.stringify(event)}\n`).join(''), MAX_EVENTS_BYTES);
  }

  async function saveUpdate(update: TaskUpdate): Promise<void> {
    const previousTask = update.state?.active ?? stateStore.state.active;
    if (!previousTask) throw new Error(`saveUpdate requires an active task: message="${update.message}".`);
    const events = [...unsavedEvents];
    const now = clock();
    const spent = maxSpend(previousTask.work.usage, update.spent ?? NO_SPEND);
    const updatedTask = {
      ...previousTask,
      ...update.task,
      work: reduceWorkState(update.task?.work ?? previousTask.work, { type: 'spend_raised', minimum: spent }),
    };
    const translator = await loadTranslator(config, updatedTask);
    const notices = (update.notices ?? []).map((notice) => ({
      ...notice,
      ...redactDeep(redactor, translateNotice(translator, toNotice(updatedTask, notice))),
    }));
    const outbox = [
      ...previousTask.outbox.filter((comment) => !deliveredKeys.has(getCommentKey(previousTask, comment.name))),
      ...(update.outbox ?? []),
      ...renderWithTranslator(translator, () =>
        notices.filter(({ kind, isRequired }) => isRequired || isPostedOnForge(kind, config)).map(toOutboxComment),
      ),
    ];
    const modelSpend = events.reduce(addModelSpend, previousTask.modelSpend);
    const task = {
      ...updatedTask,
      outbox,
      modelSpend,
      history: appendHistory(previousTask, events),
      updatedAt: now.toISOString(),
    };

    const log = events.length > 0 ? await buildEventLog(task, events) : null;
    const files = {
      ...update.files,
      ...(update.task?.work && { 'task-state.json': `${JSON.stringify(task.work, null, 2)}\n` }),
      ...(log !== null && { [EVENTS_FILE]: log }),
    };
    const active = update.state?.active === null ? null : addTranslations(config, task);
    await stateStore.write(
      { ...stateStore.state, dailySpend: updateDailySpend(stateStore.state, task, now), ...update.state, active },
      `${update.message} (task ${getTaskKey(task)})`,
      {
        ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`${getTaskDirectory(task)}/${name}`, text])),
        ...(update.learnings !== undefined && { 'learnings.md': update.learnings }),
        ...(update.gateProposals !== undefined && { [PROPOSALS_FILE]: update.gateProposals }),
      },
    );
    unsavedEvents.splice(0, events.length);
    if (log !== null) eventLogs.set(getTaskKey(task), log);
    for (const { attachment: _attachment, isRequired: _isRequired, ...notice } of notices) await onNotice(notice);
  }

  return {
    redact: (text) => mapText(text, redactor.redactAll),
    saveUpdate: (update) => runSerially(saveUpdate, update),
    markDelivered: (key) => void deliveredKeys.add(key),
    emit(event) {
      const timedEvent = { ...redactDeep(redactor, event), at: clock().toISOString() };
      unsavedEvents.push(timedEvent);
      onEvent(timedEvent);
    },
    getLiveTask() {
      const task = stateStore.state.active;
      if (!task) return null;
      const work = unsavedEvents.reduce(applyLiveEvent, task.work);
      return {
        ...task,
        work,
        history: appendHistory(task, unsavedEvents),
        updatedAt: unsavedEvents.at(-1)?.at ?? task.updatedAt,
      };
    },
  };
}

function toNotice(task: TaskState, { name, kind, url, lines }: TaskNotice): Notice {
  return { key: getCommentKey(task, name), kind, url, lines, title: task.request.title, mention: task.mention };
}

function toOutboxComment({ name, on, attachment, ...notice }: TaskNotice & Notice): OutboxComment {
  return { name, on, thread: null, resolve: false, body: renderNotice(notice, attachment) };
}

function addModelSpend(totals: TaskState['modelSpend'], event: TimedEvent): TaskState['modelSpend'] {
  if (event.type !== 'llm_call') return totals;
  return { ...totals, [event.model]: addSpend(totals?.[event.model] ?? NO_SPEND, event.usage) };
}

function applyLiveEvent(work: TaskState['work'], event: TimedEvent): TaskState['work'] {
  if (event.type === 'checklist') return reduceWorkState(work, { type: 'checklist_reported', stories: event.stories });
  return event.type === 'llm_call' ? reduceWorkState(work, { type: 'usage_added', usage: event.usage }) : work;
}
