// OpenAI's Responses API, used statelessly: the provider stores nothing, and reasoning is replayed in encrypted form.
import { createHash } from 'node:crypto';
import type OpenAI from 'openai';
import type { Image } from '../../domain/context-snapshot.js';
import { listSupportedEfforts, selectEffort } from '../capabilities.js';
import { IncompleteResponseError, ModelError, toModelError } from '../errors.js';
import type { Message, ModelEndpoint, ModelRequest, ModelResponse, OutputListener } from '../types.js';
import { formatToolResult, splitPromptTokens, toDataUrl, toReplayableJson } from './shared.js';

type InputItem = OpenAI.Responses.ResponseInputItem;
type OutputItem = OpenAI.Responses.ResponseOutputItem;

const INCOMPLETE_REASONS: Record<string, ModelResponse['stop']> = {
  max_output_tokens: 'cut_off',
  content_filter: 'refused',
};

function toContent(text: string, images: Image[] = []) {
  if (images.length === 0) return text;
  const imageParts = images.map(
    (image) => ({ type: 'input_image', image_url: toDataUrl(image), detail: 'auto' }) as const,
  );
  return text ? [{ type: 'input_text', text } as const, ...imageParts] : imageParts;
}

function toInputItems(message: Message): InputItem[] {
  if (message.role === 'assistant') return message.native as InputItem[];
  const items = message.results.map(
    (result): InputItem => ({
      type: 'function_call_output',
      call_id: result.call.id,
      output: toContent(formatToolResult(result), result.images),
    }),
  );
  const content = toContent(message.text, message.images);
  return content ? [...items, { role: 'user', content }] : items;
}

function toRequest(endpoint: ModelEndpoint, prompt: ModelRequest): OpenAI.Responses.ResponseCreateParamsStreaming {
  const effort = selectEffort(endpoint);
  return {
    model: endpoint.model,
    instructions: prompt.system,
    input: prompt.messages.flatMap(toInputItems),
    // Strict mode, which is the default here, makes every optional parameter required.
    tools: prompt.tools.map(({ name, description, schema }) => ({
      type: 'function',
      name,
      description,
      parameters: schema,
      strict: false,
    })),
    stream: true,
    store: false,
    // Routes the requests that share a prefix to the same cache.
    prompt_cache_key: createHash('sha256').update(prompt.system).digest('hex').slice(0, 32),
    ...(listSupportedEfforts(endpoint.baseModel).length > 0 && { include: ['reasoning.encrypted_content'] }),
    ...(effort && { reasoning: { effort } }),
  };
}

/** The API rejects reasoning that no item follows, and a reference to reasoning that it has not stored. */
function selectReplayableItems(output: OutputItem[]): unknown[] | null {
  const items = output
    .slice(0, output.findLastIndex(({ type }) => type !== 'reasoning') + 1)
    .map((item) => (item.type === 'function_call' ? { ...item, arguments: toReplayableJson(item.arguments) } : item));
  if (items.length === 0) return null;
  if (items.every((item) => item.type !== 'reasoning' || item.encrypted_content || item.content?.length)) return items;
  return items.filter(({ type }) => type !== 'reasoning').map((item) => ({ ...item, id: undefined }));
}

function toModelResponse(response: OpenAI.Responses.Response, output: OutputItem[]): ModelResponse {
  const { status, incomplete_details, usage } = response;
  const parts = output.flatMap((item) => (item.type === 'message' ? item.content : []));
  const stop =
    status === 'incomplete' ? (INCOMPLETE_REASONS[incomplete_details?.reason ?? ''] ?? 'malformed') : 'complete';
  return {
    stop: parts.some(({ type }) => type === 'refusal') ? 'refused' : stop,
    text: parts.map((part) => (part.type === 'refusal' ? part.refusal : part.text)).join('\n'),
    calls: output.flatMap((item) =>
      item.type === 'function_call' ? [{ id: item.call_id, name: item.name, json: item.arguments || '{}' }] : [],
    ),
    native: selectReplayableItems(output),
    tokens: splitPromptTokens(usage?.input_tokens, usage?.input_tokens_details, usage?.output_tokens),
    servedModel: response.model,
  };
}

export async function streamResponse(
  client: OpenAI,
  endpoint: ModelEndpoint,
  prompt: ModelRequest,
  signal: AbortSignal,
  onOutput: OutputListener,
): Promise<ModelResponse> {
  const stream = await client.responses.create(toRequest(endpoint, prompt), { signal });
  // Some gateways leave `output` empty in the last event.
  const streamedItems: OutputItem[] = [];
  for await (const event of stream) {
    if ('choices' in event)
      throw new ModelError('rejected', 'The server answered in the Chat Completions format.', 0, 501);
    if ('delta' in event && typeof event.delta === 'string') onOutput(event.delta);
    switch (event.type) {
      case 'response.output_item.done':
        streamedItems.push(event.item);
        break;
      case 'response.completed':
      case 'response.incomplete':
        return toModelResponse(event.response, event.response.output?.length ? event.response.output : streamedItems);
      case 'response.failed':
        throw toModelError({ status: undefined, message: 'The response failed.', ...event.response.error });
      case 'error':
        throw toModelError({ status: undefined, message: event.message, code: event.code });
    }
  }
  throw new IncompleteResponseError();
}
