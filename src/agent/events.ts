import type { EmitEvent, TaskEvent } from '../domain/events.js';
import { type Redactor, redactDeep } from '../text/redact.js';
import { truncateChars, truncateLine } from '../text/truncate.js';

const MAX_COMMENT_CHARS = 1000;
const MAX_TOOL_TEXT_CHARS = 200;

/** Wraps `emit` to redact each event and then truncate it. In the reverse order, a truncated secret would not match. */
export function createEventEmitter(emit: EmitEvent, redactor: Redactor): EmitEvent {
  return (event) => emit(truncateEvent(redactDeep(redactor, event)));
}

function truncateEvent(event: TaskEvent): TaskEvent {
  const truncateField = (text: string): string => truncateLine(text, MAX_TOOL_TEXT_CHARS);
  switch (event.type) {
    case 'llm_call':
      return event.comment ? { ...event, comment: truncateChars(event.comment, MAX_COMMENT_CHARS) } : event;
    case 'tool_call':
      return { ...event, name: truncateField(event.name), args: truncateField(event.args) };
    case 'tool_result': {
      const { name, args, summary } = event;
      return { ...event, name: truncateField(name), args: truncateField(args), summary: truncateField(summary) };
    }
    default:
      return event;
  }
}
