import { expect, test } from '@jest/globals';
import { PROVIDERS } from '../../../src/llm/catalog.js';
import { calculateSpend } from '../../../src/llm/prices.js';
import { callFinish } from '../../fakes/model/server.js';
import { formatEvent } from '../../fakes/model/wire-format.js';
import { runScriptedAgent } from '../../support/agent-fixture.js';

const GATEWAY = 'https://gateway.example/v1';
const NO_TOKENS = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };
const MILLION_OUTPUT = { ...NO_TOKENS, outputTokens: 1_000_000 };

test.each([
  ['anthropic', 'claude-next', undefined, 50],
  ['gemini', 'gemini-9-ultra', undefined, 20],
  ['openai', 'gpt-9', undefined, 180],
  ['openai', 'ft:gpt-4o:acme::a1', undefined, 180],
  ['openai', 'gpt-5-pro', undefined, 180],
  ['anthropic', 'claude-haiku-5-5-max', undefined, 50],
  ['anthropic', 'claude-sonnet-latest', undefined, 50],
  ['anthropic', 'claude-opus-4-1-20250805', undefined, 75],
  ['openai', 'gpt-4o-2024-08-06', undefined, 10],
  ['openai', 'gpt-4o-2024-05-13', undefined, 15],
  ['gemini', 'models/gemini-2.5-pro', undefined, 10],
  ['anthropic', 'team-default', GATEWAY, 50],
  ['anthropic', 'us.anthropic.claude-sonnet-4-5-20250929-v1:0', GATEWAY, 15],
  ['anthropic', 'claude-haiku-4-5@20251001', GATEWAY, 5],
  ['openai', 'anthropic/claude-opus-4.8', GATEWAY, 25],
  ['openai', 'claude-next', GATEWAY, 50],
  ['openai', 'google/gemini-9', GATEWAY, 20],
  ['openai', 'o9', GATEWAY, 180],
  ['openai', 'production', 'https://acme.openai.azure.com/openai/v1/', 180],
  ['anthropic', 'claude-fable-5-2', undefined, 40],
  ['openai', 'gpt-6-astra', undefined, 50],
  ['openai', 'gpt-6.1-terra', undefined, 5],
  ['openai', 'gpt-6.2-sol', undefined, 10],
  ['openai', 'gpt-6.3-astra', undefined, 40],
  ['gemini', 'gemini-4-hydrogen', undefined, 7.5],
  ['gemini', 'gemini-4-carbon', undefined, 20],
  ['openai', 'x-ai/grok-9', 'https://openrouter.ai/api/v1', 30],
])('a million output tokens of %s:%s at %s cost $%d', (provider, model, baseUrl, usd) => {
  expect(calculateSpend({ provider, model, baseUrl }, MILLION_OUTPUT, {})).toEqual({ usd, unpricedTokens: 0 });
});

test.each([
  ['openai', 'qwen3:32b'],
  ['openai', 'openai/gpt-oss-120b'],
  ['openai', 'qwen3-claude-opus-distilled'],
  ['openai', 'local'],
  ['anthropic', 'qwen3-coder'],
])('the self-hosted %s:%s counts in tokens', (provider, model) => {
  const spend = calculateSpend({ provider, model, baseUrl: 'http://127.0.0.1:11434' }, MILLION_OUTPUT, {});
  expect(spend).toEqual({ usd: 0, unpricedTokens: 1_000_000 });
});

test.each([
  [{ provider: 'bedrock', model: 'global.anthropic.claude-sonnet-5-6' }, 10],
  [{ provider: 'bedrock', model: 'us.anthropic.claude-sonnet-5-6' }, 11],
  [{ provider: 'bedrock', model: 'global.anthropic.claude-opus-4-6-v1' }, 25],
  [
    { provider: 'bedrock', model: 'arn:aws:bedrock:us-east-1:1:inference-profile/global.anthropic.claude-opus-5-6' },
    20,
  ],
  [{ provider: 'bedrock', model: 'arn:aws:bedrock:us-east-1:1:application-inference-profile/a1' }, 55],
  [{ provider: 'vertex', model: 'claude-haiku-4-5@20251001', region: 'global' }, 5],
  [{ provider: 'vertex', model: 'claude-sonnet-5-6', region: 'eu' }, 11],
  [{ provider: 'vertex', model: 'gemini-4-neon', region: 'global' }, 15],
  [{ provider: 'foundry', model: 'team' }, 50],
  [{ provider: 'foundry', model: 'team', servedModel: 'claude-sonnet-5-6' }, 10],
  [{ provider: 'foundry', model: 'claude-haiku-4-5', servedModel: 'claude-opus-5-6' }, 20],
  [{ provider: 'azure', model: 'team', servedModel: 'team' }, 180],
  [{ provider: 'azure', model: 'team', servedModel: 'team', baseModel: 'gpt-6.2-sol' }, 10],
])('a million output tokens of the cloud model %j cost $%d', (model, usd) => {
  expect(calculateSpend({ ...model, baseUrl: GATEWAY }, MILLION_OUTPUT, {}).usd).toBeCloseTo(usd, 6);
});

test('every default model has a list price', () => {
  for (const [provider, { main, light = main }] of Object.entries(PROVIDERS)) {
    const getUsd = (model) => calculateSpend({ provider, model }, MILLION_OUTPUT, {}).usd;
    expect(Math.max(getUsd(main), getUsd(light))).toBeLessThan(getUsd('unlisted'));
  }
});

test('each kind of token has its rate, and a long prompt a higher one', () => {
  const getUsd = (model, tokens) => calculateSpend({ provider: 'anthropic', model }, tokens, {}).usd;
  const tokens = { inputTokens: 10_000, cacheReadTokens: 20_000, cacheWriteTokens: 30_000, outputTokens: 1000 };
  expect(getUsd('claude-haiku-4-5-20251001', tokens)).toBeCloseTo(0.0545, 6);
  expect(getUsd('claude-next', tokens)).toBeCloseTo(0.545, 6);
  expect(getUsd('claude-haiku-5-5', { ...NO_TOKENS, inputTokens: 200_000 })).toBeCloseTo(0.1, 6);
});

test('a configured price overrides the highest price', () => {
  const overrides = { 'openai:gpt-9': { input: 0, output: 1 } };
  expect(calculateSpend({ provider: 'openai', model: 'gpt-9' }, MILLION_OUTPUT, overrides).usd).toBe(1);
});

test("a gateway's alias is priced as the model that the response names", async () => {
  const tool_calls = [{ index: 0, id: 'a', function: { name: 'finish', arguments: '{"summary":"Done"}' } }];
  const usage = { prompt_tokens: 1000, completion_tokens: 1000 };
  const events = [
    formatEvent({ model: 'claude-opus-5-6', usage, choices: [{ delta: { tool_calls }, finish_reason: 'stop' }] }),
  ];
  const { getEvents } = await runScriptedAgent([{ events }], { provider: 'openai', config: { model: 'openai:smart' } });
  expect(getEvents('llm_call')[0].usage).toMatchObject({ usd: 0.024, unpricedTokens: 0 });
});

test.each(['anthropic', 'gemini', 'openai'])(
  '%s: a reply with zero usage is estimated and priced',
  async (provider) => {
    const { getEvents } = await runScriptedAgent([{ ...callFinish(), usage: { input: 0, output: 0 } }], { provider });
    const { usage } = getEvents('llm_call')[0];
    expect(usage.inputTokens).toBeGreaterThan(100);
    expect(usage.outputTokens).toBeGreaterThan(0);
    expect(usage.usd).toBeGreaterThan(0);
  },
);
