import {
  assertKnownKeys,
  assertToolResults,
  assertValidRequest,
  formatEvent,
  type HistoryMessage,
  parseDataUrl,
  readBearer,
  signPrefix,
  splitInHalf,
  type WireFormat,
} from './wire-format.js';

const STOPS = { cut_off: 'length', refused: 'content_filter', malformed: 'error' };
const ERRORS = {
  overloaded: [503, null, 'The engine is currently overloaded, please try again later.'],
  rate_limit: [429, 'rate_limit_exceeded', 'Rate limit reached on tokens per min (TPM).'],
  quota: [429, 'insufficient_quota', 'You exceeded your current quota, please check your plan and billing details.'],
  bad_key: [401, 'invalid_api_key', 'Incorrect API key provided.'],
  unknown_model: [404, 'model_not_found', 'The model does not exist or you do not have access to it.'],
  overflow: [400, 'context_length_exceeded', 'Input tokens exceed the configured limit of 272000 tokens.'],
  invalid: [400, null, 'Invalid request.'],
} as const;

const toParts = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);
const extractText = (content) =>
  toParts(content)
    .flatMap((part) => part.text ?? [])
    .join('\n');
// This format has no signatures, so a call's id carries one, which shows that history is only ever appended to.
const computeSignature = (body, count) => signPrefix(body.model, body.tools, body.messages.slice(0, count));

function readMessage(message, index, body): HistoryMessage {
  if (message.role === 'assistant') {
    const calls = message.tool_calls ?? [];
    assertValidRequest(message.tool_calls?.length !== 0, 'tool_calls must not be empty');
    assertValidRequest(message.content || calls.length > 0, 'An assistant message needs content or tool_calls.');
    const after = body.messages.slice(index + 1, index + 1 + calls.length);
    assertToolResults(
      calls.map((call) => call.id),
      after.map((next) => next.tool_call_id),
    );
    for (const call of calls) {
      JSON.parse(call.function.arguments);
      assertValidRequest(
        call.id.endsWith(computeSignature(body, index)),
        `The history before messages[${index}] was edited.`,
      );
    }
    return { role: 'assistant' };
  }
  if (message.role === 'tool') {
    const callIds = body.messages.slice(0, index).findLast((earlier) => earlier.role !== 'tool');
    const call = callIds.tool_calls?.find(({ id }) => id === message.tool_call_id);
    assertValidRequest(call, 'A tool message must answer a preceding message with tool_calls.');
    const content = extractText(message.content);
    const text = content.replace(/^Error: /, '');
    return { role: 'user', results: [{ name: call.function.name, text, ok: text === content }] };
  }
  const parts = toParts(message.content);
  return {
    role: 'user',
    text: extractText(parts),
    images: parts.flatMap((part) => (part.image_url ? parseDataUrl(part.image_url.url) : [])),
  };
}

export const openai: WireFormat = {
  provider: 'openai',
  path: /^\/v1\/chat\/completions$/,
  imageTypes: ['image/png', 'image/jpeg', 'image/gif', 'image/webp'],
  // Like a local server, it also accepts requests without a key.
  accepts: (headers, isValid) => !headers.authorization || isValid(readBearer(headers)),

  read(body) {
    assertKnownKeys(body, ['model', 'messages', 'tools', 'stream', 'stream_options', 'reasoning_effort']);
    const hasNoneEffort = /^gpt-(5\.6|6-sol|6-luna|6\.1-terra)/.test(body.model) && body.reasoning_effort === 'none';
    assertValidRequest(
      !/^gpt-(5\.6|6)/.test(body.model) || hasNoneEffort,
      `Function tools with reasoning_effort are not supported for ${body.model} in /v1/chat/completions. Use /v1/responses.`,
    );
    return {
      model: body.model,
      system: extractText(body.messages[0].content),
      tools: body.tools.map((tool) => ({ name: tool.function.name, schema: tool.function.parameters })),
      history: body.messages.slice(1).map((message, index) => readMessage(message, index + 1, body)),
    };
  },

  reply({ text, calls, stop, usage }, body) {
    const signed = computeSignature(body, body.messages.length);
    const deltas = [
      { role: 'assistant' },
      ...splitInHalf(text).map((content) => ({ content })),
      ...calls.flatMap(({ id, name, json }, index) => [
        { tool_calls: [{ index, id: `${id}_${signed}`, type: 'function', function: { name, arguments: '' } }] },
        ...splitInHalf(json).map((half) => ({ tool_calls: [{ index, function: { arguments: half } }] })),
      ]),
    ];
    const finish_reason = STOPS[stop] ?? stop ?? (calls.length > 0 ? 'tool_calls' : 'stop');
    const tokens = {
      prompt_tokens: usage.input + usage.cached,
      completion_tokens: usage.output,
      prompt_tokens_details: { cached_tokens: usage.cached },
    };
    const chunks = [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
      { choices: [{ index: 0, delta: {}, finish_reason }] },
      ...(body.stream_options?.include_usage ? [{ choices: [], usage: tokens }] : []),
    ];
    return [...chunks.map((chunk) => formatEvent({ object: 'chat.completion.chunk', ...chunk })), 'data: [DONE]\n\n'];
  },

  error(kind, message) {
    const [status, code, usual] = ERRORS[kind];
    return [status, { error: { message: message ?? usual, type: 'invalid_request_error', code } }];
  },
};
