import { t } from '../domain/fixed-text.js';
import type { Block } from '../domain/work-state.js';
import type { StopResult } from './types.js';

export const CONTINUE = { kind: 'continue' } as const;

/** Propagates a suspension out of the gates, which query the model and have no `suspended` result. */
export class ModelInterruptedError extends Error {
  constructor(readonly result: Extract<StopResult, { kind: 'suspended' }>) {
    super(`The model query was interrupted: reason=${result.reason}.`);
  }
}

export function createBlockedResult(kind: Block['kind'], message: string, fix = ''): StopResult {
  return { kind: 'blocked', block: { kind, message, fix } };
}

/** `runBuildCall` sets `progressed`. */
export function createSuspendedResult(reason: 'time' | 'budget'): StopResult {
  return { kind: 'suspended', reason, progressed: false };
}

export const QUESTION_FIX = t`Answer the question, and the work goes on.`;

export function createQuestionResult(question: string): StopResult {
  return createBlockedResult('question', question, QUESTION_FIX);
}
