import { describe, expect, test } from '@jest/globals';
import undici from 'undici';
import { configSchema } from '../../../src/domain/config.js';
import { SetupError } from '../../../src/domain/errors.js';
import { createChainExhaustedError } from '../../../src/llm/chain.js';
import { checkModels } from '../../../src/setup/model-checks.js';
import { getRedactor } from '../../../src/text/redact.js';
import { anthropic } from '../../fakes/model/anthropic.js';
import { gemini } from '../../fakes/model/gemini.js';
import { openai } from '../../fakes/model/openai.js';
import { responses } from '../../fakes/model/responses.js';
import { callFinish, callTool, MODEL_KEY } from '../../fakes/model/server.js';
import { formatEvent } from '../../fakes/model/wire-format.js';
import { runScriptedAgent } from '../../support/agent-fixture.js';
import { registerCleanup, startServer } from '../../support/cleanup.js';
import { createProviderFixture, createUserMessage, PNG } from '../../support/provider-fixture.js';

const callRead = () => callTool('read', { path: 'a' });
const createErrorTurn = (status, error) => ({ response: [status, { error }] });
const listPaths = (requests) => requests.map(({ url }) => url);

function createFixture(model, script = callRead, settings = {}) {
  const env = (server) => server.env[model?.split(':')[0] ?? 'openai'];
  return createProviderFixture(script, { model, env, ...settings });
}

/** A Chat Completions turn that streams `deltas` before a tool call. */
function createChatTurn({ body }, deltas, fields = {}) {
  const reply = { text: '', calls: [{ id: 'a', name: 'read', json: '{}' }], usage: { input: 9, cached: 0, output: 9 } };
  return {
    events: [...deltas.map((delta) => formatEvent({ ...fields, choices: [{ delta }] })), ...openai.reply(reply, body)],
  };
}

describe("choosing OpenAI's API", () => {
  test('the default model runs on the Responses API, and its reasoning is sent back', async () => {
    const script = () => ({ ...callRead(), text: 'Looking.' });
    const { sendTwoTurns, requests } = await createFixture(undefined, script, { env: { OPENAI_API_KEY: MODEL_KEY } });
    await sendTwoTurns();
    expect(requests[1]).toMatchObject({ url: '/v1/responses', model: 'gpt-6.2-sol' });
    expect(requests[1].body.input.slice(1)).toMatchObject([
      { type: 'reasoning', encrypted_content: expect.any(String) },
      { type: 'message', phase: 'commentary' },
      { type: 'function_call' },
      { type: 'function_call_output', output: 'Seen.' },
    ]);
  });

  test.each([
    [undefined, responses, 'gpt-6-sol', '/v1/chat/completions'],
    ['openai:gpt-5.5', responses, 'gpt-5.5', '/v1/chat/completions'],
    ['openai:qwen3', null, 'qwen3', '/v1/chat/completions'],
    ['openai:gpt-6.3-astra', null, 'gpt-6.3-astra', '/v1/responses'],
    ['openai:alias', openai, 'alias', '/v1/responses'],
    ['openai:gpt-4.1', openai, 'gpt-4.1', '/v1/responses'],
  ])('%s finds the API that the server has (case %#)', async (name, missingWire, model, url) => {
    const { sendTwoTurns, requests, server, retryErrors } = await createFixture(name);
    server.removeWire(missingWire);
    await sendTwoTurns();
    expect([requests, retryErrors]).toMatchObject([
      [
        { model, url },
        { model, url },
      ],
      [],
    ]);
  });

  test.each([
    [createErrorTurn(400, { message: 'messages is required' }), 1],
    [createErrorTurn(403, { message: 'Missing Authentication Token' }), 1],
    [createErrorTurn(500, { message: 'not implemented' }), 2],
    [{ error: 'unknown_model' }, 1],
    [{ events: [formatEvent({ choices: [] })] }, 1],
  ])('a gateway that answers /responses with %j gets Chat Completions from then on', async (turn, probeCount) => {
    const script = ({ url }) => (url.endsWith('/responses') ? turn : callRead());
    const { sendMessages, requests } = await createFixture(undefined, script);
    await sendMessages();
    await sendMessages();
    expect(listPaths(requests).slice(probeCount)).toEqual(['/v1/chat/completions', '/v1/chat/completions']);
  });

  test('an outage does not change the API', async () => {
    const script = [createErrorTurn(500, { message: 'Oops' }), { error: 'overloaded' }, callRead()];
    const { sendMessages, requests } = await createFixture(undefined, script);
    await sendMessages();
    expect(listPaths(requests)).toEqual(Array(3).fill('/v1/responses'));
  });

  test('an alias moves to the Responses API when the server asks for it', async () => {
    const script = [createErrorTurn(400, { message: 'To use function tools, use /v1/responses.' }), callRead()];
    const { sendMessages, requests } = await createFixture('openai:alias', script);
    await sendMessages();
    expect(listPaths(requests)).toEqual(['/v1/chat/completions', '/v1/responses']);
  });
});

describe('compatible servers', () => {
  const createFragment = (fields) => ({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...fields }] });
  const encrypted = { type: 'reasoning.encrypted', index: 0, data: 'abc' };

  test.each([
    [[{ reasoning: 'Let' }, { reasoning: ' me' }], { reasoning: 'Let me' }],
    [[{ reasoning_content: 'Let' }, { reasoning_content: ' me' }], { reasoning_content: 'Let me' }],
    [
      [
        createFragment({ text: 'Let' }),
        createFragment({ text: ' me' }),
        createFragment({ signature: 's' }),
        { reasoning_details: [encrypted, encrypted] },
      ],
      { reasoning_details: [{ text: 'Let me', signature: 's' }, encrypted, encrypted] },
    ],
  ])('the reasoning in %j is sent back whole', async (deltas, expected) => {
    const { sendTwoTurns, requests } = await createFixture('openai:local', (request) =>
      createChatTurn(request, deltas),
    );
    await sendTwoTurns();
    expect(requests[1].body.messages[2]).toMatchObject(expected);
  });

  test.each([
    ['openai:anthropic/claude-sonnet-5.6', [true, true, false, true]],
    ['openai:qwen3', [false, false, false, false]],
  ])('%s has cache breakpoints at %j', async (model, expected) => {
    const { sendTwoTurns, requests } = await createFixture(model);
    await sendTwoTurns();
    expect(requests[1].body.messages.map(({ content }) => Boolean(content?.at(-1).cache_control))).toEqual(expected);
  });

  test.each(['openai:local', 'gemini:gemini-3.8-flash'])("%s gets a tool's image after its result", async (model) => {
    const { sendTwoTurns, requests } = await createFixture(model);
    await sendTwoTurns({ images: [PNG] });
    expect(requests[1]).toMatchObject({ images: ['image/png'], results: [{ text: 'Seen.' }] });
  });

  test.each([
    [404, 'No endpoints found that support image input'],
    [500, 'image input is not supported - hint: you may need to provide the mmproj'],
    [500, 'this model is missing data required for image input'],
  ])('after %i "%s" a model goes on without images', async (status, message) => {
    const script = ({ images }) => (images.length > 0 ? createErrorTurn(status, { message }) : callRead());
    const { sendTwoTurns, sendMessages, requests } = await createFixture('openai:local', script);
    await sendTwoTurns({ images: [PNG] });
    await sendMessages([createUserMessage({ images: [PNG] })]);
    expect(requests.map(({ images }) => images.length)).toEqual([0, 1, 0, 0]);
    expect(requests[2].results[0].text).toContain('could not be sent');
  });

  test('with context_tokens, a conversation restarts from its task before the server would truncate it', async () => {
    const createScript = () => {
      const turns = [
        { ...callRead(), usage: { input: 2000 } },
        { ...callRead(), usage: { input: 7000 } },
      ];
      return ({ turn }) => turns.shift() ?? (turn > 1 ? { text: 'Note.' } : callFinish());
    };
    const config = { model: 'openai:local', context_tokens: { 'openai:local': 8192 } };
    const { requests } = await runScriptedAgent(createScript(), { provider: 'openai', config });
    expect(requests.map(({ turn }) => turn)).toEqual([1, 2, 3, 1]);
    const oversized = await runScriptedAgent([], { provider: 'openai', config, initialPrompt: 'word '.repeat(9000) });
    expect([oversized.agentResult.reason, oversized.requests]).toEqual(['context', []]);
  });

  test("Ollama's context size is read from the server, and doctor warns of a small one", async () => {
    const port = await startServer((incoming, response) => {
      if (incoming.url === '/api/ps')
        return response.end(JSON.stringify({ models: [{ name: 'qwen3:latest', context_length: 4096 }] }));
      response.end(
        createChatTurn({ body: { messages: [] } }, [{}], { system_fingerprint: 'fp_ollama' }).events.join(''),
      );
    });
    const env = { OPENAI_BASE_URL: `http://127.0.0.1:${port}/v1` };
    const checks = await checkModels(configSchema.parse({ model: 'openai:qwen3' }), env, getRedactor(env));
    expect(checks).toMatchObject([{ status: 'warning', detail: expect.stringContaining('4096') }]);
  });
});

test.each([
  [
    'rejects its own reply as history',
    'openai:local',
    ({ turn }) => (turn === 1 ? callRead() : { error: 'invalid' }),
    'failed',
  ],
  ['has no known price', 'openai:gpt-9', callRead, 'warning'],
  ['works', 'openai:gpt-6.2-sol', callRead, 'ok'],
])('doctor judges a model that %s', async (_, model, script, status) => {
  const { config, env, requests } = await createFixture(model, script);
  expect(await checkModels(config, env, getRedactor(env))).toMatchObject([{ status }]);
  expect(requests.map(({ turn }) => turn)).toEqual([1, 2]);
});

const ADAPTIVE = { type: 'adaptive' };
const createThinkingConfig = (thinkingConfig) => ({ generationConfig: { thinkingConfig } });

test.each([
  ['anthropic:claude-sonnet-5-6', 'max', { max_tokens: 128_000, thinking: ADAPTIVE, output_config: { effort: 'max' } }],
  ['anthropic:claude-opus-4-8', undefined, { max_tokens: 128_000, thinking: ADAPTIVE }],
  ['anthropic:claude-sonnet-4-6', 'xhigh', { thinking: ADAPTIVE, output_config: { effort: 'high' } }],
  ['anthropic:claude-haiku-4-5-20251001', 'high', { max_tokens: 64_000 }],
  ['anthropic:claude-opus-4-1', 'high', { max_tokens: 32_000 }],
  ['anthropic:team', 'xhigh', { max_tokens: 128_000, thinking: ADAPTIVE, output_config: { effort: 'xhigh' } }],
  ['openai:gpt-6.2-sol', 'max', { reasoning: { effort: 'max' } }],
  ['openai:gpt-5.5', 'max', { reasoning: { effort: 'xhigh' } }],
  ['openai:qwen3', 'max', { reasoning_effort: 'high' }],
  ['openai:qwen3', undefined, {}],
  ['openai:gpt-4o', 'high', {}],
  ['gemini:gemini-4-carbon', 'max', createThinkingConfig({ thinkingLevel: 'XHIGH' })],
  ['gemini:gemini-3.8-flash', 'xhigh', createThinkingConfig({ thinkingLevel: 'HIGH' })],
  ['gemini:gemini-2.5-flash', 'low', createThinkingConfig({ thinkingBudget: 1024 })],
])('%s with effort %s is sent %j', async (model, effort, expected) => {
  const { sendMessages, requests } = await createFixture(model, callRead, {
    effort,
    base_models: { 'anthropic:team': 'claude-opus-5-6' },
  });
  await sendMessages();
  expect(requests[0].body).toMatchObject(expected);
  const absentFields = ['thinking', 'output_config', 'reasoning', 'reasoning_effort'].filter(
    (name) => !(name in expected),
  );
  expect(absentFields.filter((name) => name in requests[0].body)).toEqual([]);
});

test.each([
  ['anthropic:claude-sonnet-5-6', 128_000],
  ['anthropic:claude-haiku-4-5', 64_000],
  ['gemini:gemini-3.8-flash', 65_536],
  ['openai:gpt-4o', 16_384],
])('a call of %s reserves %i output tokens', async (model, outputTokens) => {
  const reservations = [];
  const meter = {
    async reserveCall({ usd }) {
      reservations.push(usd);
      return async () => {};
    },
  };
  const config = { model, prices: { [model]: { input: 0, output: 1_000_000 } } };
  await runScriptedAgent([callFinish()], { provider: model.split(':')[0], config, meter });
  expect(reservations).toEqual([outputTokens]);
});

const createFailedTurn = (code) => ({
  events: [formatEvent({ type: 'response.failed', response: { error: { code, message: 'Stopped.' } } })],
});

test.each([
  ['openai:gpt-6.2-sol', createErrorTurn(429, { type: 'insufficient_quota', code: null, message: 'No.' }), 'quota'],
  ['openai:gpt-6.2-sol', createErrorTurn(400, { code: 'content_filter', message: 'No.' }), 'refused'],
  ['openai:gpt-6.2-sol', createErrorTurn(400, { code: 'cyber_policy', message: 'No.' }), 'refused'],
  ['openai:gpt-6.2-sol', createFailedTurn('cyber_policy'), 'refused'],
  ['openai:gpt-6.2-sol', createFailedTurn('context_length_exceeded'), 'overflow'],
  [
    'openai:local',
    createErrorTurn(400, { message: 'Provider returned error', metadata: { raw: 'prompt is too long' } }),
    'overflow',
  ],
  ['openai:local', { events: [formatEvent({ error: { code: 402, message: 'No.' } })] }, 'quota'],
])('%s: %j is %s, and is not retried', async (model, turn, kind) => {
  const { sendMessages, model: client } = await createFixture(model, [turn]);
  await expect(sendMessages()).rejects.toMatchObject({ kind });
  expect(client.getCachedError()?.kind).toBe(kind === 'quota' ? kind : undefined);
});

test('a model that needs data retention is a set-up error', async () => {
  const message = 'In order to access this model, your organization or workspace must have data retention enabled.';
  const { sendMessages, model } = await createFixture('anthropic:claude-opus-5-6', [
    { response: anthropic.error('invalid', message) },
  ]);
  const error = await sendMessages().catch((thrown) => thrown);
  expect(createChainExhaustedError([{ model, error }], String)).toBeInstanceOf(SetupError);
});

describe.each([
  ['anthropic:claude-sonnet-5-6', anthropic, 'ANTHROPIC_BASE_URL', '/v1/'],
  ['gemini:gemini-3.8-flash', gemini, 'GOOGLE_GEMINI_BASE_URL', '/v1beta'],
  ['openai:gpt-6.2-sol', responses, 'OPENAI_BASE_URL', '/v1/?api-version=preview'],
])('%s behind a gateway', (model, wire, urlVariable, suffix) => {
  test('takes a base URL with a version, and skips SSE comments', async () => {
    const reply = { text: '日本\u2028語', calls: [], usage: { input: 9, cached: 0, output: 9 } };
    const script = (request) => ({
      events: wire.reply(reply, request.body, request).flatMap((event) => [': ping\n\n', event]),
    });
    const env = (server) => ({ ...server.env[wire.provider], [urlVariable]: server.url + suffix });
    const { sendMessages } = await createFixture(model, script, { env });
    expect(await sendMessages()).toMatchObject({ stop: 'complete', text: reply.text });
  });

  test('sets no limit on silence', async () => {
    const dispatcher = undici.getGlobalDispatcher();
    const timeouts = [];
    const recordTimeouts = (dispatch) => (options, handler) => {
      timeouts.push([options.headersTimeout, options.bodyTimeout]);
      return dispatch(options, handler);
    };
    undici.setGlobalDispatcher(dispatcher.compose(recordTimeouts));
    registerCleanup({ close: () => undici.setGlobalDispatcher(dispatcher) });
    await (await createFixture(model)).sendMessages();
    expect(timeouts).toEqual([[0, 0]]);
  });
});

test('a gateway is also sent the key as x-api-key', async () => {
  const { sendMessages, requests } = await createFixture('anthropic:claude-sonnet-5-6');
  await sendMessages();
  expect(requests[0].headers).toMatchObject({ 'x-api-key': MODEL_KEY, authorization: `Bearer ${MODEL_KEY}` });
});

test('Claude gets a failed tool result that has an image', async () => {
  const { sendTwoTurns, requests } = await createFixture('anthropic:claude-sonnet-5-6');
  await sendTwoTurns({ ok: false, images: [PNG] });
  expect(requests[1]).toMatchObject({ images: ['image/png'], results: [{ text: 'Error: Seen.' }] });
});

test('a fine-tuned model has the capabilities of its base model', async () => {
  const settings = { env: { OPENAI_API_KEY: MODEL_KEY }, effort: 'high' };
  const { sendTwoTurns, model } = await createFixture('openai:ft:gpt-4.1-2025-04-14:acme::a1', callRead, settings);
  await sendTwoTurns();
  expect(model.maxOutputTokens).toBe(32_768);
});

describe('a Chat Completions stream', () => {
  async function sendChunks(deltas, usage) {
    const chunks = [
      ...deltas.map((delta) => ({ choices: [{ delta }] })),
      { choices: [{ finish_reason: 'stop' }], usage },
    ];
    const { sendMessages } = await createFixture('openai:local', [
      { events: chunks.map((chunk) => formatEvent(chunk)) },
    ]);
    return sendMessages();
  }

  test.each([
    [{ prompt_tokens: 100, completion_tokens: 10, total_tokens: 5110 }, 5010],
    [{ prompt_tokens: 100, completion_tokens: 10, total_tokens: 0 }, 10],
    [{ prompt_tokens: 100, completion_tokens: 10 }, 10],
  ])('with the usage %j has %d output tokens', async (usage, outputTokens) => {
    expect((await sendChunks([{ content: 'Done.' }], usage)).tokens).toMatchObject({ inputTokens: 100, outputTokens });
  });

  test('may have content parts, and arguments as an object', async () => {
    const response = await sendChunks([
      { content: [{ type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] }] },
      { content: [{ type: 'text', text: 'Reading' }] },
      { content: '.', tool_calls: [{ index: 0, id: 'a', function: { name: 'read', arguments: { path: 'a' } } }] },
    ]);
    expect(response).toMatchObject({ text: 'Reading.', calls: [{ json: '{"path":"a"}' }] });
  });
});
