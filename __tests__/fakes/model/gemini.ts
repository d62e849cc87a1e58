import {
  assertKnownKeys,
  assertToolResults,
  assertValidRequest,
  formatEvent,
  type HistoryMessage,
  signPrefix,
  splitInHalf,
  type WireFormat,
} from './wire-format.js';

const STOPS = { cut_off: 'MAX_TOKENS', refused: 'SAFETY', malformed: 'MALFORMED_FUNCTION_CALL' };
const RETRY = { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '0s' };
// A limit per minute and a limit per day differ only in the name of the quota.
const createQuotaError = (period) => [
  429,
  'You exceeded your current quota, please check your plan and billing details.',
  { violations: [{ quotaId: `GenerateRequestsPer${period}PerProjectPerModel` }] },
];
const ERRORS = {
  overloaded: [503, 'The model is overloaded. Please try again later.'],
  rate_limit: createQuotaError('Minute'),
  daily_quota: createQuotaError('Day'),
  quota: [429, 'Your prepayment credits are depleted.'],
  bad_key: [400, 'API key not valid. Please pass a valid API key.', { reason: 'API_KEY_INVALID' }],
  unknown_model: [404, 'The model is not found for API version v1beta.'],
  overflow: [400, 'The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).'],
  invalid: [400, 'Request contains an invalid argument.'],
};

const collectPartFields = (content, field) => (content?.parts ?? []).flatMap((part) => part[field] ?? []);
const computeSignature = (model, body, count) =>
  signPrefix(model, body.systemInstruction, body.tools, body.contents.slice(0, count));

function readContent(model, body, index): HistoryMessage {
  const content = body.contents[index];
  assertValidRequest(content.parts.length > 0, `contents[${index}].parts must not be empty`);
  for (const part of content.parts)
    assertValidRequest(part.text !== '' || part.thoughtSignature, 'A part must hold data.');
  const responses = collectPartFields(content, 'functionResponse');
  const getCallKey = ({ id, name }) => `${name}:${id}`;
  assertToolResults(
    collectPartFields(body.contents[index - 1], 'functionCall').map(getCallKey),
    responses.map(getCallKey),
  );
  if (content.role === 'model') {
    const signed = content.parts.find((part) => part.functionCall) ?? content.parts.at(-1);
    assertValidRequest(signed.thoughtSignature, 'Function call is missing a thought_signature.');
    assertValidRequest(
      signed.thoughtSignature === computeSignature(model, body, index),
      'Corrupted thought signature.',
    );
    return { role: 'assistant' };
  }
  return {
    role: 'user',
    text: collectPartFields(content, 'text').join('\n'),
    results: responses.map(({ name, response }) => ({
      name,
      text: response.output ?? response.error,
      ok: !('error' in response),
    })),
    images: collectPartFields(content, 'inlineData').map(({ mimeType, data }) => ({ type: mimeType, data })),
  };
}

export const gemini: WireFormat = {
  provider: 'gemini',
  path: /^\/v1beta\/models\/([^:]+):streamGenerateContent\?alt=sse$/,
  imageTypes: ['image/png', 'image/jpeg', 'image/webp'],
  accepts: (headers, isValid) => isValid(headers['x-goog-api-key']),

  read(body, url) {
    assertKnownKeys(body, [
      'contents',
      'systemInstruction',
      'tools',
      'toolConfig',
      'generationConfig',
      'safetySettings',
    ]);
    assertValidRequest(body.contents.at(-1).role === 'user', 'The request must end with a user turn.');
    const model = /models\/([^:]+):/.exec(url)?.[1] ?? '';
    const level = body.generationConfig?.thinkingConfig?.thinkingLevel;
    const levels = model.startsWith('gemini-2')
      ? []
      : ['LOW', 'MEDIUM', 'HIGH', model.startsWith('gemini-4') && 'XHIGH'];
    assertValidRequest(!level || levels.includes(level), `Thinking level ${level} is not supported for this model.`);
    return {
      model,
      system: collectPartFields(body.systemInstruction, 'text').join('\n'),
      tools: body.tools[0].functionDeclarations.map((tool) => ({ name: tool.name, schema: tool.parametersJsonSchema })),
      history: body.contents.map((_, index) => readContent(model, body, index)),
    };
  },

  // The signature is attached to the first call, or else to an empty last part. Parallel calls share a chunk.
  reply({ text, calls, stop, usage }, body, { model }) {
    const thoughtSignature = computeSignature(model, body, body.contents.length);
    const callParts = calls.map(({ id, name, json }, index) => ({
      functionCall: { id, name, args: JSON.parse(json) },
      ...(index === 0 && { thoughtSignature }),
    }));
    const createChunk = (parts, more = {}) => ({
      candidates: [{ index: 0, content: { role: 'model', parts }, ...more }],
    });
    const last = createChunk([{ text: '', ...(calls.length === 0 && { thoughtSignature }) }], {
      finishReason: STOPS[stop] ?? stop ?? 'STOP',
    });
    const usageMetadata = {
      promptTokenCount: usage.input + usage.cached,
      cachedContentTokenCount: usage.cached,
      candidatesTokenCount: usage.output - 1,
      thoughtsTokenCount: 1,
    };
    return [
      createChunk([{ text: 'Thinking.', thought: true }]),
      ...splitInHalf(text).map((half) => createChunk([{ text: half }])),
      ...(calls.length > 0 ? [createChunk(callParts)] : []),
      { ...last, usageMetadata },
    ].map((data) => formatEvent(data));
  },

  error(kind, message) {
    const [code, usual, ...details] = ERRORS[kind];
    return [Number(code), { error: { code, message: message ?? usual, details: [...details, RETRY] } }];
  },
};
