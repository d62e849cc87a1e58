import { describe, expect, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { InputError, SetupError } from '../../../src/domain/errors.js';
import { getPromptRank } from '../../../src/llm/catalog.js';
import { createModelChains } from '../../../src/llm/chain.js';
import { toModelError } from '../../../src/llm/errors.js';
import { callFinish, callTool } from '../../fakes/model/server.js';
import { createAgentFixture, runScriptedAgent } from '../../support/agent-fixture.js';
import { startScriptedModel } from '../../support/cleanup.js';

function listModelNames(env, config = {}) {
  const models = createModelChains({ config: configSchema.parse(config), env });
  return { main: models.main.map(({ name }) => name), light: models.light.map(({ name }) => name) };
}

describe('choosing models', () => {
  test('the key that is set picks the provider, and a blank one is not set', () => {
    expect(listModelNames({ ANTHROPIC_API_KEY: ' ', GEMINI_API_KEY: 'key\n', OPENAI_API_KEY: 'key' })).toEqual({
      main: ['gemini:gemini-3.8-flash'],
      light: ['gemini:gemini-3.5-flash-lite', 'gemini:gemini-3.8-flash'],
    });
  });

  test('a compatible endpoint needs no key, and its one model is also the light one', () => {
    const config = { model: 'openai:local', fallback_models: ['openai:local'] };
    expect(listModelNames({ OPENAI_BASE_URL: 'http://127.0.0.1/v1' }, config).light).toEqual(['openai:local']);
  });

  test.each([
    [{}, {}, /ANTHROPIC_API_KEY, GEMINI_API_KEY, OPENAI_API_KEY/],
    [{ ANTHROPIC_API_KEY: 'key' }, { fallback_models: 'gemini:x' }, /gemini:x needs GEMINI_API_KEY/],
    [{ ANTHROPIC_API_KEY: 'two words' }, {}, /ANTHROPIC_API_KEY holds a space/],
    [{ OPENAI_BASE_URL: 'localhost:11434' }, {}, /OPENAI_BASE_URL must be a URL/],
  ])('reports the invalid setting in %j', (env, config, message) => {
    expect(() => listModelNames(env, config)).toThrow(InputError);
    expect(() => listModelNames(env, config)).toThrow(message);
  });

  test.each([
    ['anthropic:claude-haiku-5-5', 'light'],
    ['gemini:gemini-3.8-flash', 'full'],
    ['gemini:gemini-3.5-flash-lite', 'light'],
    ['openai:gpt-4o-mini', 'light'],
    ['openai:minimax-m2', 'full'],
    ['openai:gpt-oss:120b', 'full'],
  ])('%s gets the %s prompt unless the settings say otherwise', (name, rank) => {
    expect(getPromptRank(name, {})).toBe(rank);
    expect(getPromptRank(name, { [name]: 'full' })).toBe('full');
  });
});

test.each([
  [400, 'You have reached your specified API usage limits.', 'quota'],
  [429, 'Your project has exceeded its monthly spending cap.', 'quota'],
  [402, 'Payment required', 'quota'],
  [403, 'Forbidden', 'key'],
  [413, 'Payload too large', 'overflow'],
  [429, 'Request too large for gpt-4o on tokens per min', 'overflow'],
  [400, "This model's maximum context length is 8192 tokens", 'overflow'],
  [502, 'Bad gateway', 'transient'],
  [408, 'Request timeout', 'transient'],
  [422, 'Unprocessable', 'rejected'],
])('%i "%s" is %s', (status, message, error) => {
  expect(toModelError({ status, message }).kind).toBe(error);
});

describe('falling back', () => {
  const config = { fallback_models: ['gemini:gemini-3.8-flash', 'openai:gpt-4o-mini'] };
  const callWrite = (path) => callTool('write', { path, content: 'x' });

  test('falls back from Claude to Gemini to a compatible endpoint, each restarting from a note', async () => {
    const fallback = await startScriptedModel(({ provider, turn }) => {
      if (provider === 'openai') return callFinish();
      return turn === 1 ? callWrite('second.txt') : { error: 'quota' };
    });
    const { agentResult, getEvents } = await runScriptedAgent(
      ({ turn }) => (turn === 1 ? callWrite('first.txt') : { error: 'overloaded' }),
      {
        config,
        env: { ...fallback.env.gemini, ...fallback.env.openai },
        initialPrompt: { full: 'Long task.', light: 'Short task.' },
      },
    );
    expect(agentResult.kind).toBe('finished');
    expect(fallback.requests[0]).toMatchObject({
      turn: 1,
      initialPrompt: expect.stringMatching(/^Long task.*first\.txt/s),
    });
    expect(fallback.requests[2]).toMatchObject({
      turn: 1,
      system: 'Light prompt.',
      initialPrompt: expect.stringMatching(/^Short task.*first\.txt, second\.txt/s),
    });
    expect(getEvents('llm_call').at(-1).fallbackChain).toEqual([
      'anthropic:claude-sonnet-5-6',
      ...config.fallback_models,
    ]);
  });

  test('a later conversation skips the model that failed', async () => {
    const fallback = await startScriptedModel(() => callFinish());
    const env = { ...fallback.env.gemini, ...fallback.env.openai };
    const { run, requests } = await runScriptedAgent(() => ({ error: 'bad_key' }), { config, env });
    expect((await run()).kind).toBe('finished');
    expect(requests).toHaveLength(1);
  });

  test('a follow-up survives the switch', async () => {
    const fallback = await startScriptedModel([callFinish()]);
    const env = { ...fallback.env.gemini, ...fallback.env.openai };
    const { agentResult } = await runScriptedAgent([callFinish(), { stop: 'refused' }], { config, env });
    await agentResult.resume('The test of slugify fails.');
    expect(fallback.requests[0].initialPrompt).toContain('The test of slugify fails.');
  });

  test('the light model falls back to the main one', async () => {
    const { requests } = await runScriptedAgent([{ error: 'unknown_model' }, callFinish()], { tier: 'light' });
    expect(requests.map(({ model, system }) => [model, system])).toEqual([
      ['claude-haiku-5-5', 'Light prompt.'],
      ['claude-sonnet-5-6', 'Full prompt.'],
    ]);
  });

  test.each([
    ['quota', true],
    ['overloaded', false],
  ])('with %s and then a bad key, the error is a SetupError: %s', async (error, isSetupError) => {
    const fallback = await startScriptedModel([]);
    const env = { ...fallback.env.gemini, GEMINI_API_KEY: 'wrong' };
    const { run } = await createAgentFixture(() => ({ error }), { config: { fallback_models: 'gemini:x' }, env });
    const thrown = await run().catch((caught) => caught);
    expect(thrown.message).toMatch(/gemini:x.*API key not valid/);
    expect(thrown.message).toContain('anthropic:');
    expect(thrown instanceof SetupError).toBe(isSetupError);
  });
});
