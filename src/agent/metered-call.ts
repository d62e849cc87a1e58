import type { Meter, SettleCall } from '../domain/meter.js';
import { maxSpend, NO_SPEND, NO_USAGE, type Usage } from '../domain/usage.js';
import type { PricedResponse } from '../llm/chain.js';
import { IncompleteResponseError, ModelError } from '../llm/errors.js';
import type { Conversation } from './conversation.js';

const OUTPUT_TOKENS_PER_SECOND = 100;

interface MeteredCallOptions {
  meter: Meter;
  signal: AbortSignal;
  hasFallback: boolean;
  onRetry(error: ModelError, delayMs: number): void;
  /** Receives the estimated usage of a request that is billed but reported none. */
  onEstimate(usage: Usage): void;
}

/** Sends the next request of `conversation`, with one budget reservation per attempt. Throws `BudgetExhaustedError`. */
export async function sendMeteredRequest(
  conversation: Conversation,
  options: MeteredCallOptions,
): Promise<PricedResponse | ModelError> {
  const { meter, signal, hasFallback, onRetry, onEstimate } = options;
  const { model, prompt, requestTokens } = conversation;
  const contextTokens = model.getContextTokens();
  // Some servers drop the oldest messages of an oversized request, the task first, and report no error.
  if (requestTokens > contextTokens) {
    const cause = `The request has about ${requestTokens} tokens, and the model's context holds ${contextTokens}`;
    return new ModelError('overflow', `${cause} (context_tokens, or OLLAMA_CONTEXT_LENGTH on an Ollama server).`);
  }
  const maxUsage = { ...NO_USAGE, outputTokens: model.maxOutputTokens };
  const maxCost = maxSpend(
    model.computeCost({ ...maxUsage, inputTokens: requestTokens }),
    model.computeCost({ ...maxUsage, cacheWriteTokens: requestTokens }),
  );
  let attempt: { settle: SettleCall; startedMs: number } | undefined;

  async function reserveAttempt(delayMs = 0): Promise<void> {
    const settle = await meter.reserveCall(maxCost);
    if (signal.aborted) await settle(NO_SPEND);
    signal.throwIfAborted();
    attempt = { settle, startedMs: Date.now() + delayMs };
  }

  /** An incomplete or aborted response is charged for its prompt and an estimate of its output. */
  async function settleFailure(error: unknown): Promise<void> {
    if (!attempt) return;
    const { settle, startedMs } = attempt;
    attempt = undefined;
    const elapsedSeconds = Math.floor((Date.now() - startedMs) / 1000);
    const isBilled = error instanceof IncompleteResponseError || (signal.aborted && elapsedSeconds >= 0);
    if (!isBilled) return settle(NO_SPEND);
    // Reasoning is billed even where it is not streamed, so the elapsed time counts too.
    const timedTokens = Math.min(elapsedSeconds * OUTPUT_TOKENS_PER_SECOND, model.maxOutputTokens);
    const outputTokens = Math.max(timedTokens, error instanceof IncompleteResponseError ? error.outputTokens : 0);
    const estimate = { ...NO_USAGE, calls: 1, inputTokens: requestTokens, outputTokens };
    const cost = model.computeCost(estimate);
    onEstimate({ ...estimate, ...cost });
    await settle(cost);
  }

  async function prepareRetry(error: ModelError, delayMs: number): Promise<void> {
    await settleFailure(error);
    await reserveAttempt(delayMs);
    onRetry(error, delayMs);
  }

  await reserveAttempt();
  let response: PricedResponse;
  try {
    response = await model.sendRequest(prompt, signal, prepareRetry, hasFallback);
  } catch (error) {
    await settleFailure(error);
    if (error instanceof ModelError) return error;
    throw error;
  }
  await attempt?.settle(response.spend);
  return response;
}
