// The Chat Completions API, for servers that are compatible with OpenAI's.
import { randomUUID } from 'node:crypto';
import type OpenAI from 'openai';
import { getClaudeVersion, selectEffort } from '../capabilities.js';
import { IncompleteResponseError } from '../errors.js';
import type { Message, ModelEndpoint, ModelRequest, ModelResponse, OutputListener, ToolCall } from '../types.js';
import { readOllamaContextTokens } from './ollama.js';
import {
  CACHE_BREAKPOINT,
  formatToolResult,
  listImages,
  splitPromptTokens,
  toDataUrl,
  toReplayableJson,
} from './shared.js';

/** On Chat Completions, these models accept function tools only with `reasoning_effort: 'none'`. */
const NO_REASONING_WITH_TOOLS = /^gpt-(?:5\.[6-9]|6-(?:sol|luna)|6\.1-terra)/;
const STOP_REASONS: Record<string, ModelResponse['stop']> = {
  length: 'cut_off',
  content_filter: 'refused',
  error: 'malformed',
};

/** DeepSeek and llama.cpp use the first name. Ollama, vLLM and OpenRouter use the second. */
const REASONING_FIELDS = ['reasoning_content', 'reasoning'] as const;

type ReasoningText = Partial<Record<(typeof REASONING_FIELDS)[number], string | null>>;

/** OpenRouter's form of a reasoning block, which may be signed or encrypted. */
interface ReasoningDetail {
  type: string;
  index?: number;
  text?: string | null;
  summary?: string | null;
  signature?: string | null;
}

/** Compatible endpoints add fields that must be sent back: reasoning, and Google's `extra_content`. */
type Delta = Omit<OpenAI.ChatCompletionChunk.Choice.Delta, 'content' | 'tool_calls'> &
  ReasoningText & {
    /** Mistral's reasoning models send a list of parts. */
    content?: string | { type: string; text?: string }[] | null;
    reasoning_details?: ReasoningDetail[] | null;
    tool_calls?: (OpenAI.ChatCompletionChunk.Choice.Delta.ToolCall & { extra_content?: unknown })[] | null;
  };

interface PartialResponse {
  text: string;
  reasoning: ReasoningText;
  reasoningDetails: ReasoningDetail[];
  refused: boolean;
  calls: (ToolCall & { index: number; extra?: unknown })[];
}

/** A tool message holds text only, so a result's images follow in a user message. */
function toMessages(message: Message): OpenAI.ChatCompletionMessageParam[] {
  if (message.role === 'assistant') return [message.native as OpenAI.ChatCompletionAssistantMessageParam];
  const { results, text } = message;
  const messages = results.map(
    (result): OpenAI.ChatCompletionMessageParam => ({
      role: 'tool',
      tool_call_id: result.call.id,
      content: formatToolResult(result),
    }),
  );
  const parts = listImages(message).map(
    (image): OpenAI.ChatCompletionContentPart => ({ type: 'image_url', image_url: { url: toDataUrl(image) } }),
  );
  if (parts.length > 0) messages.push({ role: 'user', content: text ? [...parts, { type: 'text', text }] : parts });
  else if (text) messages.push({ role: 'user', content: text });
  return messages;
}

/** Claude caches only up to a breakpoint, which a router passes on. As on the Messages API, three are set. */
function addCacheBreakpoints(messages: OpenAI.ChatCompletionMessageParam[]): OpenAI.ChatCompletionMessageParam[] {
  const turnEnds = messages.filter(
    ({ role }, index) => role !== 'assistant' && (messages[index + 1]?.role ?? 'assistant') === 'assistant',
  );
  const cachedMessages = new Set([messages[0], ...turnEnds.slice(-2)]);
  return messages.map((message) => {
    const { role, content } = message;
    if (role === 'assistant' || !content) return message;
    const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    const breakpointIndex = cachedMessages.has(message) ? parts.length - 1 : -1;
    const markedParts = parts.map((part, index) =>
      index === breakpointIndex ? { ...part, ...CACHE_BREAKPOINT } : part,
    );
    return { ...message, content: markedParts } as OpenAI.ChatCompletionMessageParam;
  });
}

/** A block arrives in fragments, with its signature last, and is valid only when it is sent back whole. */
function appendReasoningDetail(details: ReasoningDetail[], fragment: ReasoningDetail): void {
  const last = details.at(-1);
  const isContinuation = last?.type === fragment.type && last.index === fragment.index && !last.signature;
  if (!isContinuation || fragment.type === 'reasoning.encrypted') {
    details.push({ ...fragment });
    return;
  }
  const field = fragment.type === 'reasoning.summary' ? 'summary' : 'text';
  last[field] = (last[field] ?? '') + (fragment[field] ?? '');
  if (fragment.signature) last.signature = fragment.signature;
}

/** The SDK's own collector throws on what compatible endpoints send: no role, no call type, one index for all calls. */
function applyDelta(response: PartialResponse, delta: Delta, onOutput: OutputListener): void {
  const content = Array.isArray(delta.content) ? delta.content.map(({ text }) => text ?? '').join('') : delta.content;
  onOutput((content ?? '') + (delta.reasoning_content ?? delta.reasoning ?? ''));
  response.text += content ?? delta.refusal ?? '';
  for (const field of REASONING_FIELDS) {
    if (delta[field]) response.reasoning[field] = (response.reasoning[field] ?? '') + delta[field];
  }
  for (const fragment of delta.reasoning_details ?? []) appendReasoningDetail(response.reasoningDetails, fragment);
  response.refused ||= Boolean(delta.refusal);
  for (const { index, id, function: functionDelta, extra_content } of delta.tool_calls ?? []) {
    let call = response.calls.findLast((candidate) => candidate.index === index);
    if (!call || (id && id !== call.id && functionDelta?.name)) {
      call = { index, id: id || `call_${randomUUID()}`.slice(0, 29), name: '', json: '' };
      response.calls.push(call);
    }
    call.name ||= functionDelta?.name ?? '';
    const fragment = functionDelta?.arguments ?? '';
    const json = typeof fragment === 'string' ? fragment : JSON.stringify(fragment);
    call.json += json;
    onOutput(json);
    call.extra ??= extra_content;
  }
}

function toNative({ text, reasoning, reasoningDetails, calls }: PartialResponse): unknown {
  if (!text && calls.length === 0) return null;
  const toolCalls = calls.map(({ id, name, json, extra }) => ({
    id,
    type: 'function',
    function: { name, arguments: toReplayableJson(json) },
    extra_content: extra,
  }));
  return {
    role: 'assistant',
    content: text || null,
    ...(reasoningDetails.length > 0 ? { reasoning_details: reasoningDetails } : reasoning),
    tool_calls: calls.length > 0 ? toolCalls : undefined,
  };
}

/** xAI and Google bill reasoning as output, but count it only in `total_tokens`. */
function countOutputTokens(usage: Partial<OpenAI.CompletionUsage> = {}): number {
  const { prompt_tokens, completion_tokens, total_tokens } = usage;
  return Math.max(completion_tokens ?? 0, prompt_tokens && total_tokens ? total_tokens - prompt_tokens : 0);
}

export async function streamChatCompletion(
  client: OpenAI,
  endpoint: ModelEndpoint,
  prompt: ModelRequest,
  signal: AbortSignal,
  onOutput: OutputListener,
): Promise<ModelResponse> {
  const { model, baseModel } = endpoint;
  const messages = [{ role: 'system', content: prompt.system } as const, ...prompt.messages.flatMap(toMessages)];
  const stream = await client.chat.completions.create(
    {
      model,
      messages: getClaudeVersion(baseModel) ? addCacheBreakpoints(messages) : messages,
      tools: prompt.tools.map(({ name, description, schema }) => ({
        type: 'function',
        function: { name, description, parameters: schema },
      })),
      stream: true,
      stream_options: { include_usage: true },
      reasoning_effort: NO_REASONING_WITH_TOOLS.test(model) ? 'none' : selectEffort(endpoint),
    },
    { signal },
  );
  const response: PartialResponse = { text: '', reasoning: {}, reasoningDetails: [], refused: false, calls: [] };
  let usage: OpenAI.CompletionUsage | undefined;
  let finishReason: string | undefined;
  let servedModel: string | undefined;
  let isOllama = false;
  for await (const chunk of stream) {
    const choice = chunk.choices?.[0];
    if (choice?.delta) applyDelta(response, choice.delta, onOutput);
    finishReason = choice?.finish_reason || finishReason;
    usage = chunk.usage ?? usage;
    servedModel = chunk.model || servedModel;
    isOllama ||= chunk.system_fingerprint === 'fp_ollama';
  }
  if (!finishReason) throw new IncompleteResponseError();
  return {
    stop: response.refused ? 'refused' : (STOP_REASONS[finishReason] ?? 'complete'),
    text: response.text,
    calls: response.calls.map(({ id, name, json }) => ({ id, name, json: json || '{}' })),
    native: toNative(response),
    tokens: splitPromptTokens(usage?.prompt_tokens, usage?.prompt_tokens_details, countOutputTokens(usage)),
    servedModel,
    contextTokens: isOllama ? await readOllamaContextTokens(client.baseURL, model, signal) : undefined,
  };
}
