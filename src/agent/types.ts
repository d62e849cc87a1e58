import type { Image } from '../domain/context-snapshot.js';
import type { EmitEvent } from '../domain/events.js';
import type { Meter } from '../domain/meter.js';
import type { ModelChains, ModelTier } from '../llm/chain.js';
import type { PromptRank } from '../llm/types.js';

import type { Role } from './roles/role.js';
import type { Tool, ToolContext } from './tools/tool.js';

/** The input of one `runAgent` call. */
export interface AgentOptions<Result> extends ToolContext {
  role: Role<Result>;
  models: ModelChains;
  /** Defaults to `main`. The `light` chain falls back to the main model. */
  tier?: ModelTier;
  /** The first user message of every conversation. */
  initialPrompt: string | Record<PromptRank, string>;
  images?: Image[];
  /** `AgentResult.note` of an earlier run on the same task. */
  note?: string;

  /** Appended to the role's tools. */
  extraTools?: Tool[];
  /** Whether `subject`, a command or path, names a file whose content must not reach an event or the note. */
  isConfidential?(subject: string): Promise<boolean>;
  /** Runs after each turn that does not end the loop, when no tool is running. The returned text is sent to the model. */
  afterTurn?(progress: { note(): string }): Promise<string | undefined>;
  /** Reserves budget for each model request, retries included. `llm_call` events report the same costs. */
  meter: Meter;
  /** The maximum number of model calls. `resume` resets the count. */
  maxTurns?: number;
  signal: AbortSignal;

  emit: EmitEvent;
}

export type StopReason =
  'aborted' | 'budget' | 'turns' | 'bad_calls' | 'repeating' | 'no_finish' | 'refused' | 'context';

export type AgentOutcome<Result> =
  | { kind: 'finished'; result: Result }
  /** One of `extraTools` returned `pause: true`. */
  | { kind: 'paused' }
  /** `detail` is a user-facing sentence. */
  | { kind: 'stopped'; reason: StopReason; detail: string };

export type AgentResult<Result> = AgentOutcome<Result> & {
  /** A redacted progress summary for the next run. Built without a model call. */
  note: string;
  /** The worktree's files that the model read or named in a command, oldest first. */
  readPaths: string[];
  /** The last nonempty response text. */
  comment: string;
  /** Sends `message` in the same conversation, which reuses the cached prefix. */
  resume(message: string): Promise<AgentResult<Result>>;
};
