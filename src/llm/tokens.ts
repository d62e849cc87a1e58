import type { ModelRequest, ModelResponse, TokenCounts } from './types.js';

const BYTES_PER_TOKEN = 4;

export function estimateTokenCount(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

function serializeWithoutImages(value: unknown): string {
  return JSON.stringify(value, (key, inner: unknown) => (key === 'images' ? undefined : inner));
}

/** Estimates each count that the endpoint omitted or reported as 0. Otherwise no budget would ever be reached. */
export function fillMissingTokens(prompt: ModelRequest, { tokens, native }: ModelResponse): TokenCounts {
  const cachedTokens = tokens.cacheReadTokens + tokens.cacheWriteTokens;
  const promptTokens = tokens.inputTokens + cachedTokens || estimateTokenCount(serializeWithoutImages(prompt));
  return {
    ...tokens,
    inputTokens: Math.max(0, promptTokens - cachedTokens),
    outputTokens: tokens.outputTokens || (native ? estimateTokenCount(serializeWithoutImages(native)) : 0),
  };
}
