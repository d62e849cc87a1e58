import { SetupError } from '../domain/errors.js';
import type { WorkState } from '../domain/work-state.js';
import { truncateChars } from '../text/truncate.js';
import { createBlockedResult, createSuspendedResult, ModelInterruptedError } from './results.js';
import type { BuildResult, StopResult } from './types.js';
import type { WorkStore } from './work-store.js';

const MAX_QUESTION_CHARS = 2000;

/** Runs `task`, then saves the state, also if `task` throws. */
export async function runEngineCall<T>(
  store: WorkStore,
  task: () => Promise<T>,
): Promise<{ work: WorkState; result: T }> {
  try {
    const result = await task();
    store.enterPhase(null);
    await store.saveState();
    return { work: store.exportState(), result };
  } catch (error) {
    store.enterPhase(null, 'failed');
    // A failed save must not replace the original `error`.
    await store.saveState().catch(() => {});
    throw error;
  }
}

/** Like `runEngineCall`, and converts a SetupError to a block and an abort of `signal` to a suspension. */
export async function runBuildCall(
  store: WorkStore,
  signal: AbortSignal,
  task: () => Promise<BuildResult>,
): Promise<{ work: WorkState; outcome: BuildResult }> {
  const { work, result } = await runEngineCall(store, async () => {
    const outcome = await task().catch((error: unknown) => convertError(error, signal));
    const block = outcome.kind === 'blocked' ? outcome.block : null;
    // The answer goes to a new conversation, which needs the question to interpret it.
    const question = block && truncateChars(store.redactText(block.message), MAX_QUESTION_CHARS);
    store.applyEvent({ type: 'question_changed', question });
    const hasFailed = block?.kind === 'escalation' || block?.kind === 'setup';
    if (block || outcome.kind === 'suspended') store.enterPhase(null, hasFailed ? 'failed' : 'paused');
    return outcome.kind === 'suspended' ? { ...outcome, progressed: store.hasProgressed } : outcome;
  });
  return { work, outcome: result };
}

/** Rethrows an `error` that is neither a block nor a suspension. */
function convertError(error: unknown, signal: AbortSignal): StopResult {
  if (error instanceof ModelInterruptedError) return error.result;
  if (error instanceof SetupError) return createBlockedResult('setup', error.message, error.fix);
  const isAbortError = error === signal.reason || (error instanceof Error && error.name === 'AbortError');
  if (signal.aborted && isAbortError) return createSuspendedResult('time');
  throw error;
}
