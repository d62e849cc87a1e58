import { expect, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { TransientError } from '../../../src/domain/errors.js';
import { createModelChains } from '../../../src/llm/chain.js';
import { callFinish } from '../../fakes/model/server.js';
import { formatEvent } from '../../fakes/model/wire-format.js';
import { createAgentFixture, PROVIDERS, runScriptedAgent } from '../../support/agent-fixture.js';
import { registerCleanup, startScriptedModel } from '../../support/cleanup.js';
import { listenOnLoopback } from '../../support/loopback.js';

const sumValues = (values) => values.reduce((total, value) => total + value, 0);

/** Runs the loop against `url` with a recorded sleep, until it throws. */
async function runUntilFailure(url, { provider = 'anthropic', ...settings } = {}) {
  const env = {
    anthropic: { ANTHROPIC_API_KEY: 'dummy', ANTHROPIC_BASE_URL: url },
    gemini: { GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: url },
    openai: { OPENAI_API_KEY: 'dummy', OPENAI_BASE_URL: url },
  }[provider];
  const delays = [];
  const models = createModelChains({
    config: configSchema.parse({}),
    env,
    sleep: async (ms) => delays.push(ms),
    ...settings,
  });
  const { run, getEvents } = await createAgentFixture([], { models });
  const error = await run().catch((thrown) => thrown);
  return { error, delays, calls: getEvents('llm_call') };
}

async function startServer(status, headers = {}, body = JSON.stringify({ error: { message: 'Overloaded' } })) {
  const server = await listenOnLoopback((request, response) => {
    request.resume();
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(body);
  });
  return registerCleanup(server).url;
}

test.each(PROVIDERS)('%s: an overload is retried for five minutes, with jitter and at no cost', async (provider) => {
  const url = await startServer(529);
  const { error, delays, calls } = await runUntilFailure(url, { provider });
  expect(error).toBeInstanceOf(TransientError);
  expect(sumValues(delays)).toBeGreaterThan(240_000);
  expect(sumValues(delays)).toBeLessThanOrEqual(300_000);
  expect(delays[4]).toBeGreaterThan(delays[0] * 10);
  expect(calls).toEqual([]);
  expect((await runUntilFailure(url, { provider })).delays.slice(0, 5)).not.toEqual(delays.slice(0, 5));
});

test.each([
  ['anthropic', () => ({ 'retry-after-ms': '250', 'retry-after': '9' }), 250, 313],
  ['openai', () => ({ 'retry-after-ms': '7000' }), 7000, 8750],
  ['anthropic', () => ({ 'retry-after': '90' }), 90_000, 112_500],
  ['openai', () => ({ 'retry-after': new Date(Date.now() + 120_000).toUTCString() }), 90_000, 150_000],
  ['anthropic', () => ({ 'retry-after': 'soon' }), 2000, 2500],
])('%s: the first delay follows the response headers (%#)', async (provider, getHeaders, minimumMs, maximumMs) => {
  const { delays } = await runUntilFailure(await startServer(429, getHeaders()), { provider });
  expect(delays[0]).toBeGreaterThanOrEqual(minimumMs);
  expect(delays[0]).toBeLessThanOrEqual(maximumMs);
});

test("the delay follows Gemini's RetryInfo", async () => {
  const details = [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '41.5s' }];
  const url = await startServer(429, {}, JSON.stringify({ error: { message: 'Slow down', details } }));
  expect((await runUntilFailure(url, { provider: 'gemini' })).delays[0]).toBeGreaterThanOrEqual(41_500);
});

test('a repeated retry-after of one second still backs off for minutes', async () => {
  const { delays } = await runUntilFailure(await startServer(529, { 'retry-after': '1' }));
  expect(sumValues(delays)).toBeGreaterThan(240_000);
});

test('a retry-after beyond the retry window is passed on without waiting', async () => {
  const { error, delays } = await runUntilFailure(await startServer(429, { 'retry-after': '3600' }));
  expect(delays).toEqual([]);
  expect(error.retryAfterMs).toBe(3_600_000);
});

test('an interactive command fails within seconds', async () => {
  const { delays } = await runUntilFailure(await startServer(529), { isInteractive: true });
  expect(delays).toHaveLength(2);
  expect(sumValues(delays)).toBeLessThan(10_000);
});

test.each(PROVIDERS)('%s: an endpoint that never responded gets two retries', async (provider) => {
  const server = registerCleanup(await listenOnLoopback((request) => request.socket.destroy()));
  const { error, delays } = await runUntilFailure(server.url, { provider });
  expect(error).toBeInstanceOf(TransientError);
  expect(delays).toHaveLength(2);
});

test('an error after streamed output is billed, and retried only twice', async () => {
  const body =
    formatEvent({ choices: [{ delta: { content: 'x'.repeat(4000) } }] }) + formatEvent({ error: { message: 'Busy' } });
  const url = await startServer(200, { 'content-type': 'text/event-stream' }, body);
  const { error, calls } = await runUntilFailure(url, { provider: 'openai' });
  expect(error).toBeInstanceOf(TransientError);
  expect(calls.map(({ usage }) => usage.outputTokens)).toEqual([1000, 1000, 1000]);
});

test('a fallback model is tried after two retries', async () => {
  const fallback = await startScriptedModel([callFinish()]);
  const options = { config: { fallback_models: 'gemini:gemini-3.8-flash' }, env: fallback.env.gemini };
  const { agentResult, requests } = await runScriptedAgent(() => ({ error: 'overloaded' }), options);
  expect([agentResult.kind, requests.length]).toEqual(['finished', 3]);
});

test('the primary model gets its full backoff when the fallback is unusable', async () => {
  const fallback = await startScriptedModel([{ error: 'quota' }]);
  const options = { config: { fallback_models: 'gemini:gemini-3.8-flash' }, env: fallback.env.gemini };
  const { agentResult } = await runScriptedAgent([...Array(8).fill({ error: 'overloaded' }), callFinish()], options);
  expect(agentResult.kind).toBe('finished');
});

test("Gemini's daily quota is transient, and is left to a later run", async () => {
  const model = await startScriptedModel([{ error: 'daily_quota' }]);
  const { error, delays } = await runUntilFailure(model.url, { provider: 'gemini', env: model.env.gemini });
  expect(error).toBeInstanceOf(TransientError);
  expect([error.retryAfterMs, delays, model.requests.length]).toEqual([3_600_000, [], 1]);
});
