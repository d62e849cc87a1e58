// Anthropic's Messages API, which Bedrock, Vertex and Foundry also serve.
import type Anthropic from '@anthropic-ai/sdk';
import { APIConnectionError, APIError } from '@anthropic-ai/sdk';
import type { Image } from '../../domain/context-snapshot.js';
import { getClaudeVersion, getMaxOutputTokens, selectEffort } from '../capabilities.js';
import { IncompleteResponseError } from '../errors.js';
import type {
  Credential,
  Message,
  ModelEndpoint,
  ModelRequest,
  ModelResponse,
  OutputListener,
  SendRequest,
  UserMessage,
} from '../types.js';
import { CACHE_BREAKPOINT, convertSdkError, formatToolResult, getClientOptions } from './shared.js';

/** From this version on, models take adaptive thinking. Its blocks hold their commentary only if it is `summarized`. */
const ADAPTIVE_THINKING_VERSION = 4.6;

type MessagesClient = { messages: Pick<Anthropic['messages'], 'stream'> };
type ClientOptions = ReturnType<typeof getClientOptions> & { openTelemetry: false; streamIdleTimeout: null };

const STOP_REASONS: Record<Anthropic.StopReason, ModelResponse['stop']> = {
  end_turn: 'complete',
  tool_use: 'complete',
  stop_sequence: 'complete',
  pause_turn: 'complete',
  max_tokens: 'cut_off',
  model_context_window_exceeded: 'overflow',
  refusal: 'refused',
  schema_enforcement_failed: 'malformed',
};

type UserBlock = Anthropic.ToolResultBlockParam | Anthropic.ImageBlockParam | Anthropic.TextBlockParam;

function toImageBlock({ mediaType, data }: Image): Anthropic.ImageBlockParam {
  return { type: 'image', source: { type: 'base64', media_type: mediaType, data } };
}

function toUserBlocks({ results, images, text }: UserMessage): UserBlock[] {
  const blocks = results.map(
    (result): UserBlock => ({
      type: 'tool_result',
      tool_use_id: result.call.id,
      // The API rejects `is_error` beside an image.
      ...(result.images?.length
        ? { content: [{ type: 'text', text: formatToolResult(result) }, ...result.images.map(toImageBlock)] }
        : { content: result.text, ...(!result.ok && { is_error: true }) }),
    }),
  );
  blocks.push(...images.map(toImageBlock));
  if (text) blocks.push({ type: 'text', text });
  return blocks;
}

/** The last two user messages get a breakpoint: a cache lookup scans only 20 blocks, which one turn can exceed. */
function toMessages(messages: Message[]): Anthropic.MessageParam[] {
  const cachedMessages = new Set(messages.filter((message) => message.role === 'user').slice(-2));
  return messages.map((message) => {
    if (message.role === 'assistant') return { role: 'assistant', content: message.native as Anthropic.ContentBlock[] };
    const blocks = toUserBlocks(message);
    const breakpointIndex = cachedMessages.has(message) ? blocks.length - 1 : -1;
    return {
      role: 'user',
      content: blocks.map((block, index) => (index === breakpointIndex ? { ...block, ...CACHE_BREAKPOINT } : block)),
    };
  });
}

/** The API returns blank text blocks, and unsigned thinking blocks on truncation, but rejects both as input. */
function selectReplayableBlocks(content: Anthropic.ContentBlock[]): Anthropic.ContentBlock[] | null {
  const blocks = content.filter((block) => {
    if (block.type === 'text') return block.text.trim() !== '';
    return block.type !== 'thinking' || Boolean(block.signature);
  });
  return blocks.some((block) => block.type === 'text' || block.type === 'tool_use') ? blocks : null;
}

function extractText(content: Anthropic.ContentBlock[]): string {
  const text = content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');
  return text || (content.findLast((block) => block.type === 'thinking')?.thinking ?? '');
}

async function streamResponse(
  client: MessagesClient,
  endpoint: ModelEndpoint,
  prompt: ModelRequest,
  signal: AbortSignal,
  onOutput: OutputListener,
): Promise<ModelResponse> {
  const effort = selectEffort(endpoint);
  const isAdaptive = (getClaudeVersion(endpoint.baseModel) ?? 0) >= ADAPTIVE_THINKING_VERSION;
  const stream = client.messages.stream(
    {
      model: endpoint.model,
      max_tokens: getMaxOutputTokens(endpoint),
      system: [{ type: 'text', text: prompt.system, ...CACHE_BREAKPOINT }],
      tools: prompt.tools.map(({ name, description, schema }) => ({ name, description, input_schema: schema })),
      messages: toMessages(prompt.messages),
      ...(isAdaptive && { thinking: { type: 'adaptive', display: 'summarized' } }),
      ...(effort && { output_config: { effort } }),
    },
    { signal },
  );
  // The SDK repairs incomplete JSON, so the raw arguments are read from the stream.
  const rawArguments: string[] = [];
  stream.on('streamEvent', (event) => {
    if (event.type !== 'content_block_delta' || event.delta.type !== 'input_json_delta') return;
    onOutput(event.delta.partial_json);
    rawArguments[event.index] = (rawArguments[event.index] ?? '') + event.delta.partial_json;
  });
  stream.on('text', onOutput).on('thinking', onOutput);
  const {
    content,
    stop_reason,
    usage,
    model: servedModel,
  } = await stream.finalMessage().catch((error: unknown) => {
    throw error instanceof APIConnectionError && stream.response ? new IncompleteResponseError() : error;
  });
  if (!stop_reason) throw new IncompleteResponseError();
  return {
    stop: STOP_REASONS[stop_reason] ?? 'cut_off',
    text: extractText(content),
    calls: content.flatMap((block, index) => {
      if (block.type !== 'tool_use') return [];
      return [{ id: block.id, name: block.name, json: rawArguments[index] || JSON.stringify(block.input) }];
    }),
    native: selectReplayableBlocks(content),
    servedModel,
    tokens: {
      inputTokens: usage.input_tokens ?? 0,
      cacheReadTokens: usage.cache_read_input_tokens ?? 0,
      cacheWriteTokens: usage.cache_creation_input_tokens ?? 0,
      outputTokens: usage.output_tokens ?? 0,
    },
  };
}

/** `createClient` runs for each request, because the credential may have been renewed. */
export function createMessagesSender(
  endpoint: ModelEndpoint,
  createClient: (options: ClientOptions, credential: Credential) => MessagesClient,
): SendRequest {
  const options = { ...getClientOptions(endpoint), openTelemetry: false, streamIdleTimeout: null } as const;
  return (prompt, credential, signal, onOutput) =>
    streamResponse(createClient(options, credential), endpoint, prompt, signal, onOutput).catch((error: unknown) => {
      throw convertSdkError(error, { APIConnectionError, APIError });
    });
}
