import type { GateResult, Iteration } from './gate-report.js';
import type { Usage } from './usage.js';
import type { Assumption, Story, Understanding } from './work-state.js';

export type WorkPhase = 'pre-planning' | 'planning' | 'execution' | 'install' | 'gates' | 'triage' | 'sync';

/** The event stream consumed by the progress comment, the terminal, the logs, the metrics and the Lark document. */
export type TaskEvent =
  | { type: 'phase'; phase: WorkPhase; status: 'started' | 'completed' | 'paused' | 'failed' }
  | { type: 'llm_call'; role: string; model: string; comment?: string; usage: Usage; fallbackChain: string[] }
  | { type: 'tool_call'; name: string; args: string }
  | { type: 'tool_result'; name: string; args: string; ok: boolean; summary: string }
  | { type: 'understanding'; understanding: Understanding }
  | { type: 'collection'; collected: string[]; assumed: string[] }
  | { type: 'assumption'; assumption: Assumption }
  | { type: 'checklist'; stories: Story[] }
  | { type: 'gate_started'; id: string; command: string; isBase: boolean }
  | { type: 'gate'; result: GateResult }
  | { type: 'iteration'; iteration: Iteration; summary?: string }
  | { type: 'repeated_failure'; category: string; times: number }
  | { type: 'note' | 'warning' | 'error'; message: string };

export type TimedEvent = TaskEvent & { at: string };
export type EmitEvent = (event: TaskEvent) => void;
