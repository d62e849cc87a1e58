import {
  assertKnownKeys,
  assertToolResults,
  assertValidRequest,
  formatEvent,
  type HistoryMessage,
  readBearer,
  signPrefix,
  splitInHalf,
  type WireFormat,
} from './wire-format.js';

const STOPS = { cut_off: 'max_tokens', refused: 'refusal', malformed: 'schema_enforcement_failed' };
const ERRORS = {
  overloaded: [529, 'overloaded_error', 'Overloaded'],
  rate_limit: [429, 'rate_limit_error', 'This request would exceed your rate limit of input tokens per minute.'],
  quota: [400, 'invalid_request_error', 'Your credit balance is too low to access the Anthropic API.'],
  bad_key: [401, 'authentication_error', 'Invalid bearer token'],
  unknown_model: [404, 'not_found_error', 'model: not found'],
  overflow: [400, 'invalid_request_error', 'prompt is too long: 210000 tokens > 200000 maximum'],
  invalid: [400, 'invalid_request_error', 'Invalid request.'],
} as const;

const toBlocks = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []));
const filterBlocks = (message, type) => toBlocks(message?.content).filter((block) => block.type === type);
const extractText = (content) => toBlocks(content).flatMap((block) => block.text ?? []);
const computeSignature = (body, count) =>
  signPrefix(body.model, body.system, body.tools, body.messages.slice(0, count));

function readMessage(message, index, body): HistoryMessage {
  const blocks = toBlocks(message.content);
  assertValidRequest(blocks.length > 0, `messages.${index}: content must not be empty`);
  for (const text of extractText(blocks))
    assertValidRequest(text.trim(), 'text content blocks must contain non-whitespace text');
  const calls = filterBlocks(body.messages[index - 1], 'tool_use');
  const results = filterBlocks(message, 'tool_result');
  assertToolResults(
    calls.map((call) => call.id),
    blocks.slice(0, results.length).map((block) => block.tool_use_id),
  );
  if (message.role === 'assistant') {
    assertValidRequest(
      blocks.at(-1).type !== 'thinking',
      'The final block of an assistant message cannot be thinking.',
    );
    assertValidRequest(
      blocks[0].signature === computeSignature(body, index),
      `messages.${index}: invalid signature in thinking block`,
    );
    return { role: 'assistant' };
  }
  for (const result of results.filter(({ is_error }) => is_error)) {
    assertValidRequest(result.content, 'An error result must not be empty.');
    assertValidRequest(filterBlocks(result, 'image').length === 0, 'An error result must have only text blocks.');
  }
  return {
    role: 'user',
    text: extractText(blocks).join('\n'),
    results: results.map((result, at) => ({
      name: calls[at].name,
      text: extractText(result.content).join('\n'),
      ok: !result.is_error,
    })),
    images: [...results, message]
      .flatMap((parent) => filterBlocks(parent, 'image'))
      .map(({ source }) => ({ type: source.media_type, data: source.data })),
  };
}

function checkModelLimits({ model, max_tokens, thinking, output_config }) {
  const isVersion45 = /(haiku|sonnet)-4-5/.test(model);
  const effort = output_config?.effort;
  assertValidRequest(max_tokens > 0, 'max_tokens: field required');
  assertValidRequest(max_tokens <= (isVersion45 ? 64_000 : 128_000), 'max_tokens exceeds the output limit.');
  assertValidRequest(
    !isVersion45 || !(thinking || effort),
    'This model supports neither adaptive thinking nor effort.',
  );
  assertValidRequest(!/-4-6/.test(model) || effort !== 'xhigh', 'This model does not support effort xhigh.');
}

export const anthropic: WireFormat = {
  provider: 'anthropic',
  path: /^\/v1\/messages/,
  imageTypes: ['image/png', 'image/jpeg', 'image/gif', 'image/webp'],
  accepts: (headers, isValid) => isValid(readBearer(headers)) || isValid(headers['x-api-key']),

  read(body) {
    assertKnownKeys(body, [
      'model',
      'max_tokens',
      'system',
      'tools',
      'messages',
      'stream',
      'thinking',
      'output_config',
      'cache_control',
    ]);
    checkModelLimits(body);
    assertValidRequest(
      body.messages[0].role === 'user' && body.messages.at(-1).role === 'user',
      'The user speaks first and last.',
    );
    const blocks = [...body.tools, ...toBlocks(body.system), ...body.messages.flatMap((m) => toBlocks(m.content))];
    assertValidRequest(
      [body, ...blocks].filter((block) => block.cache_control).length <= 4,
      'At most 4 cache_control blocks.',
    );
    assertValidRequest(
      new Set(body.tools.map((tool) => tool.name)).size === body.tools.length,
      'Tool names must be unique.',
    );
    return {
      model: body.model,
      system: extractText(body.system).join('\n'),
      tools: body.tools.map(({ name, input_schema }) => ({ name, schema: input_schema })),
      history: body.messages.map((message, index) => readMessage(message, index, body)),
    };
  },

  reply({ text, calls, stop, usage }, body) {
    const blocks = [
      [
        { type: 'thinking', thinking: '', signature: '' },
        { type: 'signature_delta', signature: computeSignature(body, body.messages.length) },
      ],
      ...(text
        ? [[{ type: 'text', text: '' }, ...splitInHalf(text).map((half) => ({ type: 'text_delta', text: half }))]]
        : []),
      ...calls.map(({ id, name, json }) => [
        { type: 'tool_use', id, name, input: {} },
        ...splitInHalf(json).map((half) => ({ type: 'input_json_delta', partial_json: half })),
      ]),
    ];
    const tokens = { input_tokens: usage.input, cache_read_input_tokens: usage.cached, output_tokens: 1 };
    const message = { id: 'msg_1', type: 'message', role: 'assistant', model: body.model, content: [], usage: tokens };
    const stop_reason = STOPS[stop] ?? stop ?? (calls.length > 0 ? 'tool_use' : 'end_turn');
    return [
      { type: 'message_start', message: { ...message, stop_reason: null } },
      ...blocks.flatMap(([content_block, ...deltas], index) => [
        { type: 'content_block_start', index, content_block },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: usage.output } },
      { type: 'message_stop' },
    ].map((data) => formatEvent(data, data.type));
  },

  error(kind, message) {
    const [status, type, usual] = ERRORS[kind];
    return [status, { type: 'error', error: { type, message: message ?? usual } }];
  },
};
