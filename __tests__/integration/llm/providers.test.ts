import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { SetupError, TransientError } from '../../../src/domain/errors.js';
import { callFinish, callTool, combineCalls, MODEL_KEY } from '../../fakes/model/server.js';
import { formatEvent } from '../../fakes/model/wire-format.js';
import { createAgentFixture, PROVIDERS, runScriptedAgent } from '../../support/agent-fixture.js';

const createImage = (mediaType, bytes) => ({ mediaType, data: Buffer.from(bytes, 'latin1').toString('base64') });
const PNG = createImage('image/png', '\x89PNG\r\n');

describe.each(PROVIDERS)('%s', (provider) => {
  test('carries text, parallel calls, errors and a follow-up through one unedited history', async () => {
    const reads = combineCalls(callTool('read', { path: 'a.txt' }), callTool('read', { path: 'missing' }));
    const { agentResult, requests, getEvents } = await runScriptedAgent(
      [{ ...reads, text: 'Looking.' }, callFinish('One'), callFinish('Two')],
      {
        provider,
        files: { 'a.txt': '日本語 text\n' },
      },
    );
    expect(agentResult).toMatchObject({ kind: 'finished', result: { summary: 'One' } });
    expect(requests[0]).toMatchObject({ provider, system: 'Full prompt.', initialPrompt: 'Fix the bug.' });
    expect(requests[0].tools).toEqual(['bash', 'read', 'edit', 'write', 'finish']);
    expect(requests[1].results).toEqual([
      { name: 'read', text: '1\t日本語 text', ok: true },
      { name: 'read', text: 'No such file.', ok: false },
    ]);
    expect(getEvents('llm_call')[0]).toMatchObject({ role: 'solo', comment: 'Looking.', fallbackChain: [] });

    expect(await agentResult.resume('Lint fails.')).toMatchObject({ result: { summary: 'Two' } });
    expect(requests[2]).toMatchObject({ turn: 3, message: 'Lint fails.', results: [{ name: 'finish', ok: true }] });
  });

  test('counts and prices cached input apart from the rest', async () => {
    const model = `${provider}:custom`;
    const { getEvents } = await runScriptedAgent(
      [{ ...callFinish(), usage: { input: 1000, cached: 9000, output: 100 } }],
      {
        provider,
        config: { model, prices: { [model]: { input: 2, output: 10, cache_read: 0.2 } } },
      },
    );
    const { usage } = getEvents('llm_call')[0];
    expect(usage).toMatchObject({ calls: 1, inputTokens: 1000, cacheReadTokens: 9000, outputTokens: 100 });
    expect(usage.usd).toBeCloseTo(0.0048, 6);
  });

  test('sends images', async () => {
    const { requests } = await runScriptedAgent([callFinish()], {
      provider,
      images: [PNG, createImage('image/gif', 'GIF89a')],
    });
    expect(requests[0].images).toEqual(provider === 'gemini' ? ['image/png'] : ['image/png', 'image/gif']);
  });

  test('continues without an image that the provider rejects', async () => {
    const { agentResult, requests, model } = await runScriptedAgent([callFinish()], {
      provider,
      images: [createImage('image/png', 'GIF89a')],
    });
    expect(model.rejections.splice(0)).toEqual([expect.stringContaining('does not match')]);
    expect(agentResult.kind).toBe('finished');
    expect(requests[0]).toMatchObject({ images: [], initialPrompt: expect.stringContaining('could not be sent') });
  });

  test('retries an overload and a rate limit, and reports one call', async () => {
    const { agentResult, getEvents } = await runScriptedAgent(
      [{ error: 'overloaded' }, { error: 'rate_limit' }, callFinish()],
      {
        provider,
      },
    );
    expect(agentResult.kind).toBe('finished');
    expect([getEvents('warning').length, getEvents('llm_call').length]).toEqual([2, 1]);
  });

  test('throws a TransientError after ten retries', async () => {
    const { run, requests } = await createAgentFixture(() => ({ error: 'overloaded' }), { provider });
    const error = await run().catch((thrown) => thrown);
    expect(error.message).toMatch(/No model could answer.*overloaded/i);
    expect(error).toBeInstanceOf(TransientError);
    expect(requests).toHaveLength(11);
  });

  test.each([
    ['quota', /Add credit/],
    ['bad_key', new RegExp(`${provider.toUpperCase()}_API_KEY`)],
    ['unknown_model', /Check the name/],
  ])('does not retry %s, and names the fix', async (error, fix) => {
    const { run, requests } = await createAgentFixture([{ error }], {
      provider,
      config: { model: `${provider}:custom` },
    });
    const thrown = await run().catch((caught) => caught);
    expect(thrown).toBeInstanceOf(SetupError);
    expect(thrown.fix).toMatch(fix);
    expect(requests).toHaveLength(1);
  });

  test('never runs a call that the output limit cut off', async () => {
    const writes = combineCalls(
      callTool('write', { path: 'whole', content: 'x' }),
      callTool('write', { path: 'half', content: 'x' }),
    );
    const { dir, requests } = await runScriptedAgent([{ ...writes, stop: 'cut_off' }, callFinish()], { provider });
    expect([existsSync(join(dir, 'whole')), existsSync(join(dir, 'half'))]).toEqual([true, false]);
    expect(requests[1].results[1]).toMatchObject({ ok: false, text: expect.stringContaining('cut off') });
  });

  test('discards a malformed reply, and survives an empty one', async () => {
    const malformedResponse = { ...callTool('write', { path: 'a', content: 'x' }), stop: 'malformed' };
    const { agentResult, dir, requests, getEvents } = await runScriptedAgent([malformedResponse, {}, callFinish()], {
      provider,
    });
    expect(agentResult.kind).toBe('finished');
    expect(existsSync(join(dir, 'a'))).toBe(false);
    expect(requests[1].message).toContain('malformed');
    expect(getEvents('llm_call')[0].usage.invalidJson).toBe(1);
  });

  test('stops on a refused response, which is still billed', async () => {
    const { agentResult, getEvents } = await runScriptedAgent([{ ...callFinish(), stop: 'refused' }], { provider });
    expect(agentResult).toMatchObject({ kind: 'stopped', reason: 'refused' });
    expect(getEvents('llm_call')).toHaveLength(1);
  });

  test('restarts the conversation when the provider reports a context overflow', async () => {
    const script = [callTool('write', { path: 'a.txt', content: 'x' }), { error: 'overflow' }, callFinish()];
    const { agentResult, requests } = await runScriptedAgent(script, { provider });
    expect(agentResult.kind).toBe('finished');
    expect(requests[2]).toMatchObject({ turn: 1, initialPrompt: expect.stringMatching(/^Fix the bug.*a\.txt/s) });
  });

  test('stops in the middle of a reply when aborted', async () => {
    const controller = new AbortController();
    const script = () => {
      setTimeout(() => controller.abort(), 20);
      return { ...callFinish(), hang: true };
    };
    const { agentResult, requests } = await runScriptedAgent(script, { provider, signal: controller.signal });
    expect(agentResult).toMatchObject({ kind: 'stopped', reason: 'aborted' });
    expect(requests).toHaveLength(1);
  });
});

test('retries a reply that hangs, drops or ends early, runs none of it and counts its cost', async () => {
  const cases = PROVIDERS.flatMap((provider) =>
    [{ hang: true }, { error: 'dropped' }, { error: 'truncated' }].map(async (error) => {
      const config = error.hang ? { timeout_minutes: 0.05 } : {};
      const { agentResult, getEvents } = await runScriptedAgent(
        [{ ...callFinish('Broken'), ...error }, callFinish('Whole')],
        {
          provider,
          config,
        },
      );
      expect(agentResult.result).toEqual({ summary: 'Whole' });
      expect(getEvents('warning')).toHaveLength(1);
      expect(getEvents('llm_call').map(({ usage }) => usage.inputTokens > 0)).toEqual([true, true]);
      if (error.hang) expect(getEvents('warning')[0].message).toContain('timed out');
    }),
  );
  await Promise.all(cases);
});

test('classifies an error inside a stream', async () => {
  const events = [formatEvent({ type: 'error', error: { type: 'billing_error', message: 'No funds.' } }, 'error')];
  await expect((await createAgentFixture([{ events }])).run()).rejects.toBeInstanceOf(SetupError);
});

test('marks the system prompt and the last two user messages for the cache', async () => {
  const callRead = (path) => callTool('read', { path });
  const { requests } = await runScriptedAgent([callRead('a'), callRead('b'), callFinish()]);
  const { system, messages } = requests[2].body;
  expect(system[0].cache_control).toEqual({ type: 'ephemeral' });
  expect(messages.map(({ content }) => 'cache_control' in content.at(-1))).toEqual([false, false, true, false, true]);
});

test.each(['anthropic', 'openai'])(
  '%s: returns an error for invalid JSON instead of repairing it',
  async (provider) => {
    const { dir, requests, getEvents } = await runScriptedAgent(
      [callTool('write', '{"path": "a", "content": "half"'), callFinish()],
      { provider },
    );
    expect(existsSync(join(dir, 'a'))).toBe(false);
    expect(requests[1].results[0]).toMatchObject({ ok: false, text: expect.stringContaining('not valid JSON') });
    expect(getEvents('llm_call')[0].usage.invalidJson).toBe(1);
  },
);

test('works with a compatible endpoint that has no key, no usage and one index for all calls', async () => {
  const createCallDelta = (id, name, input) => ({ index: 0, id, function: { name, arguments: JSON.stringify(input) } });
  const tool_calls = [
    createCallDelta('a', 'write', { path: 'a', content: 'x' }),
    createCallDelta('b', 'finish', { summary: 'Local' }),
  ];
  const events = [formatEvent({ choices: [{ delta: { tool_calls }, finish_reason: 'stop' }] })];
  const { agentResult, dir, requests, getEvents } = await runScriptedAgent([{ events }], {
    provider: 'openai',
    env: { OPENAI_API_KEY: '' },
    config: { model: 'openai:qwen3:8b' },
  });
  expect(agentResult.result).toEqual({ summary: 'Local' });
  expect(existsSync(join(dir, 'a'))).toBe(true);
  expect(requests[0]).toMatchObject({ model: 'qwen3:8b', system: 'Light prompt.' });
  expect(requests[0].headers.authorization).toBeUndefined();
  expect(getEvents('llm_call')[0].usage.unpricedTokens).toBeGreaterThan(100);
});

test.each(['anthropic', 'openai'])("%s: ignores the process's own credentials", async (provider) => {
  const originalEnv = process.env;
  const headers = `Authorization: Bearer ambient\n${provider === 'openai' ? 'api-key' : 'X-Api-Key'}: ambient`;
  const names = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'OPENAI_API_KEY', 'OPENAI_ADMIN_KEY', 'OPENAI_ORG_ID'];
  process.env = {
    ...Object.fromEntries(names.map((name) => [name, 'ambient'])),
    AGENT_ACTION_SCRATCH: originalEnv.AGENT_ACTION_SCRATCH,
    [`${provider.toUpperCase()}_CUSTOM_HEADERS`]: headers,
  };
  try {
    const { requests } = await runScriptedAgent([callFinish()], { provider });
    expect(requests[0].headers.authorization).toBe(`Bearer ${MODEL_KEY}`);
    expect(JSON.stringify(requests[0].headers)).not.toContain('ambient');
  } finally {
    process.env = originalEnv;
  }
});
