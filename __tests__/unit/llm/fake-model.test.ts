import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { createModelChains } from '../../../src/llm/chain.js';
import { callTool, MODEL_KEY, startModel } from '../../fakes/model/server.js';

let server;
beforeAll(async () => {
  server = await startModel(() => callTool('look', {}));
});
afterAll(() => server.close());

const createUserMessage = (text, results = []) => ({ role: 'user', text, results, images: [] });
const createToolSpec = (schema) => ({ name: 'look', description: 'Look.', schema: { type: 'object', ...schema } });

describe.each(['anthropic', 'gemini', 'openai'])('the fake server for %s', (provider) => {
  function sendMessages(messages, tools = [createToolSpec({})]) {
    const [model] = createModelChains({ config: configSchema.parse({}), env: server.env[provider] }).main;
    return model.sendRequest({ system: 'System.', tools, messages }, new AbortController().signal, () => {});
  }

  test('accepts an extended history, and rejects an edited one and an unanswered call', async () => {
    const { native, calls } = await sendMessages([createUserMessage('Task')]);
    const reply = { role: 'assistant', native };
    const toolResults = createUserMessage('', [{ call: calls[0], ok: true, text: 'Seen.' }]);
    await expect(sendMessages([createUserMessage('Task'), reply, toolResults])).resolves.toMatchObject({
      stop: 'complete',
    });
    await expect(sendMessages([createUserMessage('Edited'), reply, toolResults])).rejects.toThrow(/signature|edited/);
    await expect(sendMessages([createUserMessage('Task'), reply, createUserMessage('Next')])).rejects.toThrow(
      /were answered with/,
    );
  });

  test('rejects an unknown schema keyword', async () => {
    await expect(sendMessages([createUserMessage('Task')], [createToolSpec({ $schema: 'x' })])).rejects.toThrow(
      /Unknown field: \$schema/,
    );
  });
});

test.each([
  ['blank text', [{ type: 'text', text: ' ' }], /non-whitespace/],
  [
    'five cache breakpoints',
    Array(5).fill({ type: 'text', text: 'a', cache_control: { type: 'ephemeral' } }),
    /At most 4/,
  ],
])('the fake server for anthropic rejects %s', async (_, content, message) => {
  const response = await fetch(`${server.url}/v1/messages`, {
    method: 'POST',
    headers: { 'x-api-key': MODEL_KEY },
    body: JSON.stringify({ model: 'x', max_tokens: 1, tools: [], messages: [{ role: 'user', content }] }),
  });
  expect([response.status, await response.text()]).toEqual([400, expect.stringMatching(message)]);
});
