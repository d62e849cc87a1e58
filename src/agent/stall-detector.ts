import { createHash } from 'node:crypto';
import type { ModelResponse } from '../llm/types.js';
import type { ParsedToolCall, ToolCallResult } from './tool-calls.js';
import type { StopReason } from './types.js';

const MAX_INVALID_TURNS = 3;
const MAX_TEXT_ONLY_TURNS = 3;
const STALE_TURNS_TO_WARN = 2;
const MAX_STALE_TURNS = 5;

/** Output that varies between equivalent runs of a command: durations, timestamps and the log path. */
const VOLATILE_OUTPUT = /(?<!\d)\d+(?:[.:]\d+| ?m?s\b)+|(?<=The whole output is in )\S+/g;

/** The follow-up prompt for a response without tool calls, by its `stop` value. */
const RETRY_PROMPTS: Partial<Record<ModelResponse['stop'], string>> = {
  cut_off: 'Your reply was cut off at the output limit. Go on in smaller steps.',
  malformed: 'Your tool call was malformed and did not run. Send it again.',
};

type StallDecision = { stop: StopReason } | { advice: string };

/** Stops the loop after consecutive invalid, text-only or stale turns. Counts turns, so the model sees an error first. */
export class StallDetector {
  private invalidTurnCount = 0;
  private textOnlyTurnCount = 0;
  private staleTurnCount = 0;
  private readonly resultHashes = new Set<string>();

  evaluateTurn(stop: ModelResponse['stop'], calls: ParsedToolCall[], results: ToolCallResult[]): StallDecision {
    const isInvalid = calls.length > 0 ? calls.every(({ kind }) => kind !== 'valid') : stop !== 'complete';
    this.invalidTurnCount = isInvalid ? this.invalidTurnCount + 1 : 0;
    if (this.invalidTurnCount >= MAX_INVALID_TURNS) return { stop: 'bad_calls' };

    this.textOnlyTurnCount = calls.length === 0 ? this.textOnlyTurnCount + 1 : 0;
    if (this.textOnlyTurnCount >= MAX_TEXT_ONLY_TURNS) return { stop: 'no_finish' };
    if (calls.length === 0)
      return { advice: RETRY_PROMPTS[stop] ?? 'Go on with a tool call, or call finish if you are done.' };

    const previousHashCount = this.resultHashes.size;
    for (const { call, text } of results) {
      const serializedResult = JSON.stringify([call.name, call.json, text.replace(VOLATILE_OUTPUT, '')]);
      this.resultHashes.add(createHash('sha256').update(serializedResult).digest('base64'));
    }
    this.staleTurnCount = this.resultHashes.size === previousHashCount ? this.staleTurnCount + 1 : 0;
    if (this.staleTurnCount >= MAX_STALE_TURNS) return { stop: 'repeating' };
    const shouldWarn = this.staleTurnCount >= STALE_TURNS_TO_WARN;
    return { advice: shouldWarn ? 'You are repeating calls and getting the same results. Change your approach.' : '' };
  }
}
