import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../../domain/config.js';
import { getErrorMessage } from '../../domain/errors.js';
import type { EmitEvent, TaskEvent, TimedEvent } from '../../domain/events.js';
import { t } from '../../domain/fixed-text.js';
import type { TaskRequest } from '../../domain/request.js';
import { loadTranslator } from '../../lifecycle/locale.js';
import { createChannels } from '../../notify/channels.js';
import { createLarkRecorder } from '../../notify/lark/recorder.js';
import { type Notice, translateNotice } from '../../render/notice.js';
import { formatEventLine } from '../../render/terminal.js';
import { getRedactor, redactDeep } from '../../text/redact.js';
import { printNote } from '../terminal.js';
import type { LocalTask } from './task.js';

export interface ProgressReporter {
  emit: EmitEvent;
  notify(kind: Notice['kind'], lines: string[]): void;
  /** Waits for pending notices and Lark writes. */
  flush(): Promise<void>;
}

/** Appends the redacted `event` to the task's log, and shows it on stderr. */
export function recordEvent(task: LocalTask, event: TaskEvent): TimedEvent {
  const timedEvent = { ...redactDeep(getRedactor(), event), at: new Date().toISOString() };
  appendFileSync(join(task.directory, 'events.jsonl'), `${JSON.stringify(timedEvent)}\n`);
  const line = formatEventLine(timedEvent);
  if (line) printNote(line);
  return timedEvent;
}

/** Shows a local run's events on stderr, records them, and sends its notices. */
export function createProgressReporter(task: LocalTask, request: TaskRequest, config: Config): ProgressReporter {
  const { env } = process;
  const emitWarning = (message: string): void => emit({ type: 'warning', message });
  const channels = createChannels({ config, env });
  const recorder = createLarkRecorder({ config, env, warn: emitWarning });
  const pendingSends: Promise<void>[] = [];

  const emit: EmitEvent = (event) => {
    recorder.record(task.run.source.markdown, recordEvent(task, event));
    if (event.type === 'repeated_failure')
      sendNotice('repeated_failure', [t`${event.category}, ${event.times} times running.`]);
  };

  function sendNotice(kind: Notice['kind'], lines: string[]): void {
    const notice = { key: `${task.run.name}:${kind}`, kind, title: request.title, url: '', lines, mention: [] };
    if (channels.length === 0) return;
    const translator = loadTranslator(config, { request: { title: request.title, body: task.run.source.markdown } });
    for (const channel of channels) {
      pendingSends.push(
        translator
          .then((loaded) => channel.send(translateNotice(loaded, notice)))
          .catch((error) => emitWarning(`No ${channel.name} notice: ${getErrorMessage(error)}`)),
      );
    }
  }

  return {
    emit,
    notify: sendNotice,
    async flush() {
      await Promise.allSettled([...pendingSends, recorder.done()]);
    },
  };
}
