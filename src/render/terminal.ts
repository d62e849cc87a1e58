import type { TaskEvent, TimedEvent } from '../domain/events.js';
import type { Story } from '../domain/work-state.js';
import { sanitizeTerminalText } from '../text/sanitize.js';
import { truncateLine } from '../text/truncate.js';
import { describeEvent } from './history.js';

const MAX_LINE_CHARS = 600;

/** One line of live progress, or null for an event that is not displayed. */
export function formatEventLine(event: TaskEvent): string | null {
  if (event.type === 'tool_result' && event.ok) return null;
  if (event.type === 'llm_call' && !event.comment) return null;
  if (event.type === 'checklist') {
    return toTerminalLine(`📋 ${event.stories.map(formatStoryLine).join(', ')}`);
  }
  if (event.type === 'gate_started') {
    return toTerminalLine(`⏳ Gate ${event.id} started${event.isBase ? ' on the base commit' : ''}: ${event.command}`);
  }
  const description = describeEvent(event);
  if (!description) return null;
  const details = description.details?.filter(Boolean).join('. ');
  return toTerminalLine(`${description.icon} ${description.title}${details ? `: ${details}` : ''}`);
}

/** For a run's log: the UTC time, the level and the text. A model call also gets its record, as JSON. */
export function formatLogLine(event: TimedEvent): string | null {
  const prefix = `${event.at.slice(11, 19)} ${getLogLevel(event)}`;
  if (event.type !== 'llm_call') {
    const text = formatEventLine(event);
    return text && `${prefix} ${text}`;
  }
  const { role, model, usage, fallbackChain, comment } = event;
  const record = sanitizeTerminalText(JSON.stringify({ role, model, usage, fallbackChain }));
  return `${prefix} 💬 ${comment ? `${toTerminalLine(comment)} ` : ''}${record}`;
}

export function formatStoryLine({ id, title, done }: Story): string {
  return `[${done ? 'x' : ' '}] ${id} ${title}`;
}

function getLogLevel(event: TaskEvent): 'INFO' | 'WARN' | 'ERROR' {
  if (event.type === 'error' || (event.type === 'phase' && event.status === 'failed')) return 'ERROR';
  return describeEvent(event)?.type === 'error' ? 'WARN' : 'INFO';
}

function toTerminalLine(text: string): string {
  return sanitizeTerminalText(truncateLine(text, MAX_LINE_CHARS));
}
