import * as z from 'zod';
import type { TaskEvent, TimedEvent, WorkPhase } from '../domain/events.js';
import { recordText, t } from '../domain/fixed-text.js';
import type { GateResult, Iteration } from '../domain/gate-report.js';
import type { Assumption, Understanding } from '../domain/work-state.js';
import { truncateLine } from '../text/truncate.js';
import { abbreviateSha, formatDuration, GATE_STATUS, truncateList } from './format.js';
import { localizeText, renderWithTranslator, tr } from './locale/translation.js';

const MAX_TITLE_CHARS = 140;
const MAX_DETAIL_CHARS = 240;
const MAX_LISTED_TOOL_CALLS = 8;
const JSON_SCALAR = /"((?:[^"\\]|\\.)*)"?(:)?|([\w.-]+)/g;

/** Plain text, truncated because the state file stores about 100 entries. */
export const historyEntrySchema = z.object({
  at: z.string(),
  type: z.enum(['phase', 'llm_call', 'tool_call', 'error', 'assumption']),
  icon: z.string(),
  title: z.string(),
  details: z.array(z.string()).optional(),
  /** Set on a model's comment once a later call has had none. */
  isOutdated: z.boolean().optional(),
  /** Set until the phase ends. */
  runningPhase: z.string().optional(),
  /** The number of consecutive tool calls that the entry stands for. */
  toolCallCount: z.int().optional(),
});

export type HistoryEntry = z.output<typeof historyEntrySchema>;
type EventDescription = Omit<HistoryEntry, 'at'>;

const PHASE_ICONS = { started: '▶️', completed: '✅', paused: '⏸️', failed: '❌' };

/** Null for an event that the checklist shows instead. `event` must be redacted already, since it is truncated. */
export function toHistoryEntry(event: TimedEvent): HistoryEntry | null {
  const description = describeEvent(event);
  if (!description) return null;
  const { type, icon } = description;
  // The CLI prints the stored entry, so it is English, and the progress comment translates it.
  const [title = '', ...details] = listLines(event).map((line, index) =>
    type === 'llm_call'
      ? line
      : recordText(line, (translator) => renderWithTranslator(translator, () => listLines(event)[index] ?? line)),
  );
  const entry = { at: event.at, type, icon, title };
  return details.some(Boolean) ? { ...entry, details: details.filter(Boolean) } : entry;
}

/** The truncated title and details of `event`. */
function listLines(event: TaskEvent): string[] {
  const { title = '', details = [] } = describeEvent(event) ?? {};
  return [truncateLine(title, MAX_TITLE_CHARS), ...details.map((line) => truncateLine(line, MAX_DETAIL_CHARS))];
}

/** Adds what a user needs of `event`, dropping the oldest entries past `maxEntries`. events.jsonl has every event. */
export function appendHistoryEvent(history: HistoryEntry[], event: TimedEvent, maxEntries: number): HistoryEntry[] {
  const entry = isRoutineEvent(event) ? null : toHistoryEntry(event);
  return entry ? mergeEntry(history, entry, event).slice(-maxEntries) : history;
}

/** Whether other entries or the checklist already say what `event` does. */
function isRoutineEvent(event: TaskEvent): boolean {
  switch (event.type) {
    case 'tool_call':
      return event.name === 'finish' || event.name === 'plan' || event.name.startsWith('report_');
    case 'iteration':
      // The model asked a question, which the block shows.
      return event.iteration.diagnosis?.category === 'requirement_ambiguity' && event.iteration.gates.length === 0;
    case 'gate':
      return event.result.status === 'skipped';
    case 'collection':
      return event.collected.length + event.assumed.length === 0;
    default:
      return false;
  }
}

/** The end of a phase replaces its start, and consecutive tool calls share one entry. */
function mergeEntry(history: HistoryEntry[], entry: HistoryEntry, event: TaskEvent): HistoryEntry[] {
  if (event.type === 'phase' && event.status !== 'started') {
    const startIndex = history.findLastIndex(({ runningPhase }) => runningPhase === event.phase);
    const start = history[startIndex];
    if (!start) return [...history, entry];
    // The gates' own entries have their results.
    return history.toSpliced(startIndex, 1, ...(event.phase === 'gates' ? [] : [{ ...entry, at: start.at }]));
  }
  // Each run repeats the warnings about the repository.
  if (event.type === 'warning' && history.some(({ details }) => details && details[0] === entry.details?.[0]))
    return history;
  if (event.type === 'phase') return [...history, { ...entry, runningPhase: event.phase }];
  if (event.type === 'llm_call' && !event.comment)
    return history.map((earlier) => (earlier.type === 'llm_call' ? { ...earlier, isOutdated: true } : earlier));
  if (event.type === 'tool_result' && event.ok)
    return markToolCallDone(history, `${event.name} ${formatArguments(event)}`);
  if (event.type !== 'tool_call') return [...history, entry];
  const lastEntry = history.at(-1);
  if (!lastEntry?.toolCallCount) return [...history, { ...entry, toolCallCount: 1 }];
  const toolCallCount = lastEntry.toolCallCount + 1;
  const details = [...(lastEntry.details ?? [lastEntry.title]), entry.title].slice(-MAX_LISTED_TOOL_CALLS);
  return history.with(-1, { ...lastEntry, title: t`${toolCallCount} tool calls`, toolCallCount, details });
}

function markToolCallDone(history: HistoryEntry[], call: string): HistoryEntry[] {
  const entry = history.at(-1);
  if (!entry?.toolCallCount) return history;
  const markLine = (line: string): string => (line === call.trim() ? `${line} ✔️` : line);
  return history.with(-1, {
    ...entry,
    title: markLine(entry.title),
    ...(entry.details && { details: entry.details.map(markLine) }),
  });
}

export function describeEvent(event: TaskEvent): EventDescription | null {
  switch (event.type) {
    case 'phase':
      return { type: 'phase', icon: PHASE_ICONS[event.status], title: describePhase(event) };
    case 'llm_call':
      return { type: 'llm_call', icon: '💬', title: `${event.model} (${event.role})`, details: [event.comment ?? ''] };
    case 'tool_call':
      return { type: 'tool_call', icon: '🔧', title: `${event.name} ${formatArguments(event)}` };
    case 'tool_result':
      return event.ok
        ? { type: 'tool_call', icon: '✔️', title: `${event.name} done${event.summary && `: ${event.summary}`}` }
        : {
            type: 'error',
            icon: '❌',
            title: tr`${event.name} failed ${formatArguments(event)}`,
            details: [event.summary],
          };
    case 'understanding':
      return describeUnderstanding(event.understanding);
    case 'collection':
      return {
        type: 'phase',
        icon: '📚',
        title:
          event.collected.length === 1
            ? tr`Collected 1 item, assumed ${event.assumed.length}`
            : tr`Collected ${event.collected.length} items, assumed ${event.assumed.length}`,
        details: [formatLabeledList(tr`Collected`, event.collected), formatLabeledList(tr`Assumed`, event.assumed)],
      };
    case 'assumption':
      return describeAssumption(event.assumption);
    case 'checklist':
    case 'gate_started':
      return null;
    case 'gate':
      return describeGate(event.result);
    case 'iteration':
      return describeIteration(event.iteration);
    case 'repeated_failure':
      return { type: 'error', icon: '🔁', title: tr`The same failure ${event.times} times running: ${event.category}` };
    case 'note':
      return { type: 'phase', icon: 'ℹ️', title: localizeText(event.message) };
    case 'warning':
      return { type: 'error', icon: '⚠️', title: tr`Warning`, details: [localizeText(event.message)] };
    case 'error':
      return { type: 'error', icon: '❌', title: tr`Error`, details: [localizeText(event.message)] };
  }
}

function describePhase({ phase, status }: Extract<TaskEvent, { type: 'phase' }>): string {
  const names: Record<WorkPhase, string> = {
    'pre-planning': tr`Pre-planning`,
    planning: tr`Planning`,
    execution: tr`Execution`,
    install: tr`Install`,
    gates: tr`Gates`,
    triage: tr`Triage`,
    sync: tr`Sync`,
  };
  const name = names[phase];
  return {
    started: tr`${name} started`,
    completed: tr`${name} completed`,
    paused: tr`${name} paused`,
    failed: tr`${name} failed`,
  }[status];
}

function formatArguments({ args }: { args: string }): string {
  const text = /^\{(?:"|\}$)/.test(args) ? listJsonValues(args).join(', ') : args;
  return text && `\`${truncateLine(text, 100).replaceAll('`', "'")}\``;
}

/** `json` may be truncated, so it is scanned and not parsed. */
function listJsonValues(json: string): string[] {
  return [...json.matchAll(JSON_SCALAR)].flatMap(([, text, colon, literal]) =>
    colon ? [] : (text?.replace(/\\[nrt]/g, ' ').replace(/\\(.)/g, '$1') ?? literal ?? []),
  );
}

function formatLabeledList(label: string, items: readonly string[]): string {
  return items.length > 0 ? `${label}: ${truncateList(items, 8).join('; ')}` : '';
}

function describeUnderstanding(understanding: Understanding): EventDescription {
  return {
    type: 'phase',
    icon: '🎯',
    title: tr`Understood the request (${understanding.taskType}, confidence ${Math.round(understanding.confidence)}%)`,
    details: [
      tr`Goal: ${understanding.goal}`,
      formatLabeledList(tr`Deliverables`, understanding.deliverables),
      formatLabeledList(tr`In scope`, understanding.inScope),
      formatLabeledList(tr`Out of scope`, understanding.outOfScope),
    ],
  };
}

function describeAssumption({ item, value, reasoning, confidence }: Assumption): EventDescription {
  return {
    type: 'assumption',
    icon: '💭',
    title: tr`Assumed (confidence ${Math.round(confidence)}%): ${item}`,
    details: [tr`Value: ${value}`, tr`Reasoning: ${reasoning}`],
  };
}

function describeGate({ name, status, duration_ms, parsed_failures }: GateResult): EventDescription {
  const { icon, label } = GATE_STATUS[status];
  return {
    type: status === 'failed' ? 'error' : 'phase',
    icon,
    title:
      status === 'skipped' ? tr`Gate ${name} ${label}` : tr`Gate ${name} ${label} (${formatDuration(duration_ms)})`,
    details: [formatLabeledList(tr`Failing`, parsed_failures)],
  };
}

function describeIteration({ number, status, commit, diagnosis }: Iteration): EventDescription {
  const { label } = GATE_STATUS[status];
  return {
    type: 'phase',
    icon: status === 'passed' ? '🏁' : '🔁',
    title: commit ? tr`Iteration ${number} ${label} at ${abbreviateSha(commit)}` : tr`Iteration ${number} ${label}`,
    details: diagnosis ? [`${diagnosis.category}: ${localizeText(diagnosis.reason)}`] : [],
  };
}
