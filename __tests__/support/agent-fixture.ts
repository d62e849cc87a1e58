import * as z from 'zod';
import { runAgent } from '../../src/agent/loop.js';
import { configSchema } from '../../src/domain/config.js';
import { openVolatileMeter } from '../../src/domain/meter.js';
import { createModelChains } from '../../src/llm/chain.js';
import { openShell } from '../../src/sandbox/shell.js';
import { createRedactor } from '../../src/text/redact.js';
import type { Script } from '../fakes/model/server.js';
import { registerCleanup, startScriptedModel } from './cleanup.js';
import { createTempDirectory, writeFiles } from './scratch.js';

export const PROVIDERS = ['anthropic', 'gemini', 'openai'];
export const SECRET = ['deploy', '7f3a', '91c2', 'value'].join('-');

export const ROLE = {
  name: 'solo',
  prompts: { full: 'Full prompt.', light: 'Light prompt.' },
  tools: ['bash', 'read', 'edit', 'write'],
  result: z.object({ summary: z.string() }),
};

export async function createPlainShell(options = {}) {
  const shell = await openShell({
    settings: configSchema.parse({ sandbox: 'off' }).sandbox,
    env: { PATH: process.env.PATH, HOME: createTempDirectory() },
    dir: createTempDirectory(),
    cacheDir: createTempDirectory(),
    hosts: [],
    timeoutMs: 60_000,
    ...options,
  });
  return registerCleanup(shell);
}

/** Prepares the loop in a temporary directory, with a fake model that follows `script`. */
export async function createAgentFixture(
  script: Script,
  { provider = 'anthropic', config = {}, env = {}, files = {}, ...overrides } = {},
) {
  const model = await startScriptedModel(script);
  const dir = createTempDirectory();
  writeFiles(dir, files);
  const events = [];
  const fullEnv = { ...model.env[provider], DEPLOY_TOKEN: SECRET, ...env };
  const options = {
    role: ROLE,
    models: createModelChains({ config: configSchema.parse(config), env: fullEnv }),
    initialPrompt: 'Fix the bug.',
    dir,
    meter: openVolatileMeter({ usd: Infinity, unpricedTokens: Infinity }),
    signal: new AbortController().signal,
    redactor: createRedactor(fullEnv),
    emit: (event) => events.push(event),
    ...overrides,
  };
  const getEvents = (type) => events.filter((event) => event.type === type);
  return {
    model,
    requests: model.requests,
    dir,
    events,
    getEvents,
    run: (runOptions = {}) => runAgent({ ...options, ...runOptions }),
  };
}

export async function runScriptedAgent(script: Script, options = {}) {
  const fixture = await createAgentFixture(script, options);
  return { ...fixture, agentResult: await fixture.run() };
}
