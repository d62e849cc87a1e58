import pLimit from 'p-limit';
import { appendLesson, type Lesson } from '../context/learnings.js';
import type { EmitEvent, WorkPhase } from '../domain/events.js';
import type { WorkEvent } from '../domain/work-events.js';
import { getChangeStorage, type WorkState } from '../domain/work-state.js';
import { reduceWorkState } from '../domain/work-transitions.js';
import type { MergeResult } from '../git/trees.js';
import { type Redactor, redactDeep } from '../text/redact.js';
import { sanitizeTerminalText } from '../text/sanitize.js';
import { takeFirstChars, truncateMiddle } from '../text/truncate.js';
import type { EngineBackend } from './types.js';

/** The caller's event log uses the rest of a task's 256 KB. */
const TASK_LOG_BYTES = 160 * 1024;
/** The fraction of the remaining bytes that one iteration may use, so that late iterations get a log too. */
const ITERATION_LOG_FRACTION = 1 / 4;
const MAX_LINE_CHARS = 2000;
const TRUNCATION_MARKER = "\n[cut; the rest is in the run's own log]\n";

/** The model gets one chance per commit to correct each of these. */
export type WarningKind = 'violation' | 'no_change' | 'too_large' | 'omission' | 'stray_files';

/** The build loop's variables. They are not stored: the next run derives them from `WorkState` and git. */
interface TransientState {
  /** The head's tree with the pending change applied. Empty until the change is restored. */
  tree: string;
  /** The tree that the next run would restore. */
  savedTree: string;
  /** The exact tree that a user approved. */
  approvedTree: string | null;
  /** The merge of the restored change with a newer head, while it has conflicts. */
  conflictedMerge: MergeResult | null;
  isWorktreeOpen: boolean;
  /** The head on which none of the open suggestions applied. */
  staleSuggestionsCommit: string | null;
  /** Why validation rejected the last completion, for the next prompt. */
  rejectionReason: string;
  warnings: readonly WarningKind[];
}

const INITIAL_TRANSIENT_STATE: TransientState = {
  tree: '',
  savedTree: '',
  approvedTree: null,
  conflictedMerge: null,
  isWorktreeOpen: false,
  staleSuggestionsCommit: null,
  rejectionReason: '',
  warnings: [],
};

/** Holds all mutable state of one engine call. Each save is a forge request, so records are buffered until the next. */
export interface WorkStore {
  readonly state: WorkState;
  /** The branch's head. It is not read from git, because an unsandboxed model can move HEAD. */
  readonly headCommit: string;
  readonly transient: Readonly<TransientState>;
  /** Whether this call has pushed or saved a new change. */
  readonly hasProgressed: boolean;
  applyEvent(event: WorkEvent): void;
  advanceHead(commit: string): void;
  updateTransient(changes: Partial<TransientState>): void;
  addWarning(kind: WarningKind): void;
  markProgress(): void;
  /** Forwards the event to the caller and appends it to the log. An `llm_call` adds to `state.usage`. */
  emitEvent: EmitEvent;
  /** Unless `phase` is the current phase, ends that with `status` and starts `phase`. */
  enterPhase(phase: WorkPhase | null, status?: 'completed' | 'paused' | 'failed'): void;
  /** Appends to the current iteration's log. */
  appendLog(text: string): void;
  putFile(file: string, content: string): void;
  addLesson(lesson: Lesson): void;
  /** Redacts `text` that the caller is about to truncate. */
  redactText(text: string): string;
  /** `state` as it leaves the engine. Later prompts quote it and renderers truncate it, so it is redacted first. */
  exportState(): WorkState;
  /** Makes no request if neither the state nor a file has changed. */
  saveState(): Promise<void>;
}

interface WorkStoreOptions {
  state: WorkState;
  headCommit: string;
  backend: EngineBackend;
  redactor: Redactor;
  emit: EmitEvent;
}

interface RecordBuffer {
  files: Record<string, string>;
  lessons: Lesson[];
  log: string;
}

export function createWorkStore({ state, headCommit, backend, redactor, emit }: WorkStoreOptions): WorkStore {
  const buffer: RecordBuffer = { files: {}, lessons: [], log: '' };
  let currentPhase: WorkPhase | null = null;
  const store: { -readonly [Key in keyof WorkStore]: WorkStore[Key] } = {
    state,
    headCommit,
    transient: INITIAL_TRANSIENT_STATE,
    hasProgressed: false,
    applyEvent(event) {
      store.state = reduceWorkState(store.state, event);
    },
    advanceHead(commit) {
      store.headCommit = commit;
      store.markProgress();
    },
    updateTransient(changes) {
      store.transient = { ...store.transient, ...changes };
    },
    addWarning: (kind) => store.updateTransient({ warnings: [...store.transient.warnings, kind] }),
    markProgress() {
      store.hasProgressed = true;
    },
    emitEvent(event) {
      if (event.type === 'llm_call') store.applyEvent({ type: 'usage_added', usage: event.usage });
      // Truncation could split a secret, so redaction comes first.
      const { type, ...details } = redactDeep(redactor, event);
      store.appendLog(`${type} ${takeFirstChars(JSON.stringify(details), MAX_LINE_CHARS)}`);
      emit(event);
    },
    enterPhase(phase, status = 'completed') {
      if (phase === currentPhase) return;
      if (currentPhase) store.emitEvent({ type: 'phase', phase: currentPhase, status });
      currentPhase = phase;
      if (phase) store.emitEvent({ type: 'phase', phase, status: 'started' });
    },
    appendLog(text) {
      buffer.log += `${sanitizeTerminalText(redactor.redactAll(text))}\n`;
    },
    putFile(file, content) {
      buffer.files[file] = content;
    },
    addLesson(lesson) {
      buffer.lessons.push(redactDeep(redactor, lesson));
    },
    redactText: (text) => redactor.redactAll(text),
    exportState: () => redactWorkState(redactor, store.state),
    saveState: () => runExclusively(writeState),
  };
  const runExclusively = pLimit(1);
  const writeState = createStateWriter(store, buffer, backend);
  return store;
}

/** Returns a function that saves the state together with `buffer`, and removes the saved records from `buffer`. */
function createStateWriter(store: WorkStore, buffer: RecordBuffer, backend: EngineBackend): () => Promise<void> {
  let savedState = store.state;
  return async () => {
    const [files, lessons, log] = [{ ...buffer.files }, [...buffer.lessons], buffer.log];
    if (Object.keys(files).length === 0 && JSON.stringify(store.state) === JSON.stringify(savedState)) return;
    const iterationCount = store.state.iterations.length;
    const closesIteration = iterationCount > savedState.iterations.length;
    // A log with no iteration and no pending change, such as that of a triage, is discarded.
    if (log && (closesIteration || getChangeStorage(store.state))) {
      const file = `iterations/iter-${iterationCount + (closesIteration ? 0 : 1)}.log`;
      const previousLog = (store.state.lastLogFile === file && (await backend.readTaskFile(file))) || '';
      const maxBytes = (TASK_LOG_BYTES - store.state.logBytes) * ITERATION_LOG_FRACTION;
      const newLog = truncateMiddle(log, maxBytes, TRUNCATION_MARKER);
      files[file] = previousLog + newLog;
      store.applyEvent({ type: 'log_appended', file, byteCount: Buffer.byteLength(newLog) });
    }
    const { state } = store;
    const exportedState = store.exportState();
    if (closesIteration) {
      files['iterations.jsonl'] = exportedState.iterations.map((entry) => `${JSON.stringify(entry)}\n`).join('');
    }
    const learnings = lessons.length > 0 ? lessons.reduce(appendLesson, await backend.readLearnings()) : undefined;
    await backend.saveState(exportedState, { files, learnings });
    savedState = state;
    // Workers and the checkpoint timer add records while a save is in flight.
    buffer.files = Object.fromEntries(Object.entries(buffer.files).filter(([file, text]) => files[file] !== text));
    buffer.lessons = buffer.lessons.slice(lessons.length);
    buffer.log = buffer.log.slice(log.length);
  };
}

function redactWorkState(redactor: Redactor, state: WorkState): WorkState {
  // A partly masked suggestion could not be applied verbatim.
  const stories = state.stories.map(({ suggestion, ...story }) =>
    suggestion && redactor.redactAll(suggestion.text) === suggestion.text ? { ...story, suggestion } : story,
  );
  return redactDeep(redactor, { ...state, stories });
}
