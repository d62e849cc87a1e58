import { openai } from './openai.js';
import {
  assertKnownKeys,
  assertToolResults,
  assertValidRequest,
  formatEvent,
  type HistoryMessage,
  parseDataUrl,
  signPrefix,
  splitInHalf,
  type WireFormat,
} from './wire-format.js';

const INCOMPLETE_REASONS = { cut_off: 'max_output_tokens', refused: 'content_filter', malformed: 'other' };
const REQUEST_FIELDS = [
  'model',
  'instructions',
  'input',
  'tools',
  'stream',
  'store',
  'include',
  'reasoning',
  'prompt_cache_key',
];

const isReasoningModel = (model) => !/^(?:ft:)?gpt-4/.test(model);
const computeSignature = (body, count) =>
  signPrefix(body.model, body.instructions, body.tools, body.input.slice(0, count));
const isUserItem = (item) => item.role === 'user' || item.type === 'function_call_output';

function readContent(content) {
  if (typeof content === 'string') return { text: content, images: [] };
  for (const { type } of content)
    assertValidRequest(/^input_(text|image)$/.test(type), `Invalid content type ${type}.`);
  return {
    text: content.flatMap((part) => part.text ?? []).join('\n'),
    images: content.flatMap((part) => (part.image_url ? parseDataUrl(part.image_url) : [])),
  };
}

function readItem(item, index, body): HistoryMessage[] {
  if (item.type === 'function_call_output') {
    const call = body.input
      .slice(0, index)
      .find(({ type, call_id }) => type === 'function_call' && call_id === item.call_id);
    assertValidRequest(call, `No tool call found for function call output with call_id ${item.call_id}.`);
    const { text, images } = readContent(item.output);
    const result = { name: call.name, text: text.replace(/^Error: /, ''), ok: !text.startsWith('Error: ') };
    return [{ role: 'user', results: [result], images }];
  }
  if (item.role === 'user') return [{ role: 'user', ...readContent(item.content) }];
  if (item.type === 'function_call') JSON.parse(item.arguments);
  // The first item of a reply stands for all of them.
  if (!isUserItem(body.input[index - 1])) return [];
  if (isReasoningModel(body.model)) {
    assertValidRequest(item.type === 'reasoning', `Item ${item.id} was provided without its required reasoning item.`);
    assertValidRequest(
      item.encrypted_content,
      `Item ${item.id} not found. Items are not persisted when store is false.`,
    );
    assertValidRequest(
      item.encrypted_content === computeSignature(body, index),
      `The history before input[${index}] was edited.`,
    );
    assertValidRequest(
      !isUserItem(body.input[index + 1]),
      `Item ${item.id} was provided without its required following item.`,
    );
  }
  return [{ role: 'assistant' }];
}

export const responses: WireFormat = {
  ...openai,
  path: /^\/v1\/responses(?:\?|$)/,

  read(body) {
    assertKnownKeys(body, REQUEST_FIELDS);
    assertValidRequest(body.store === false, 'The organization has zero data retention, so store must be false.');
    assertValidRequest(
      isReasoningModel(body.model) || !(body.include || body.reasoning),
      'This model does not reason.',
    );
    assertValidRequest(body.reasoning?.effort !== 'none', "Unsupported value: 'none'.");
    assertValidRequest(
      body.tools.every((tool) => tool.type === 'function' && tool.strict === false),
      'In strict mode every property must be required.',
    );
    const listCallIds = (type) => body.input.filter((item) => item.type === type).map((item) => item.call_id);
    assertToolResults(listCallIds('function_call'), listCallIds('function_call_output'));
    return {
      model: body.model,
      system: body.instructions,
      tools: body.tools.map(({ name, parameters }) => ({ name, schema: parameters })),
      history: body.input.flatMap((item, index) => readItem(item, index, body)),
    };
  },

  reply({ text, calls, stop, usage }, body) {
    const isEncrypted = body.include?.includes('reasoning.encrypted_content');
    const encrypted_content = isEncrypted ? computeSignature(body, body.input.length) : null;
    const content = [{ type: 'output_text', text, annotations: [] }];
    const output = [
      ...(isReasoningModel(body.model) ? [{ type: 'reasoning', id: 'rs_1', summary: [], encrypted_content }] : []),
      ...(text
        ? [{ type: 'message', id: 'msg_1', role: 'assistant', status: 'completed', phase: 'commentary', content }]
        : []),
      ...calls.map(({ id, name, json }) => ({
        type: 'function_call',
        id: `fc_${id}`,
        call_id: id,
        name,
        arguments: json,
      })),
    ];
    const status = stop ? 'incomplete' : 'completed';
    const response = { id: 'resp_1', object: 'response', model: body.model };
    const tokens = {
      input_tokens: usage.input + usage.cached,
      input_tokens_details: { cached_tokens: usage.cached },
      output_tokens: usage.output,
    };
    const incomplete_details = stop ? { reason: INCOMPLETE_REASONS[stop] ?? stop } : null;
    const listDeltas = (item) => {
      if (item.type === 'reasoning') return [];
      const type = item.type === 'message' ? 'response.output_text.delta' : 'response.function_call_arguments.delta';
      return splitInHalf(item.arguments ?? text).map((delta) => ({ type, item_id: item.id, delta }));
    };
    return [
      { type: 'response.created', response: { ...response, status: 'in_progress', output: [] } },
      ...output.flatMap((item, output_index) => [
        { type: 'response.output_item.added', output_index, item: { type: item.type, id: item.id } },
        ...listDeltas(item),
        { type: 'response.output_item.done', output_index, item },
      ]),
      { type: `response.${status}`, response: { ...response, status, incomplete_details, output, usage: tokens } },
    ].map((data, sequence_number) => formatEvent({ ...data, sequence_number }, data.type));
  },
};
