import type { Config } from '../domain/config.js';
import { getErrorMessage } from '../domain/errors.js';
import { createChainExhaustedError, createModelChains, type Model } from '../llm/chain.js';
import { ModelError } from '../llm/errors.js';
import type { Message, ModelRequest } from '../llm/types.js';
import { formatDuration } from '../render/format.js';
import type { Redactor } from '../text/redact.js';
import {
  createFailedCheck,
  createPassedCheck,
  createWarningCheck,
  type SetupCheck,
  toFailedCheck,
} from './check-result.js';

const TIMEOUT_MS = 90_000;
const NETWORK_FIX = "Check the network and the provider's base URL. If the service is only busy, try again.";

const PROBE_REQUEST: ModelRequest = {
  system: 'This is a connection test.',
  tools: [
    {
      name: 'echo',
      description: 'Returns its text.',
      schema: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
    },
  ],
  messages: [
    { role: 'user', results: [], text: 'Call echo with the text "ok", then reply with its result.', images: [] },
  ],
};
/** Below this, the first prompt and one file fill the context. */
const MIN_CONTEXT_TOKENS = 32_000;

export async function checkModels(config: Config, env: NodeJS.ProcessEnv, redactor: Redactor): Promise<SetupCheck[]> {
  try {
    const { main, light } = createModelChains({ config, env, isInteractive: true });
    return await Promise.all([...new Set([...main, ...light])].map((model) => checkModel(model, redactor)));
  } catch (error) {
    const fix = 'Export the variable in this shell. In a pipeline, pass it to the agent, from a secret if it is a key.';
    return [createFailedCheck('Model', getErrorMessage(error), fix)];
  }
}

/** Takes two turns, because a server may accept a tool call and then reject its own reply as history. */
async function probeModel(model: Model, name: string): Promise<SetupCheck> {
  const sendProbe = (...laterMessages: Message[]) => {
    const request = { ...PROBE_REQUEST, messages: [...PROBE_REQUEST.messages, ...laterMessages] };
    return model.sendRequest(request, AbortSignal.timeout(TIMEOUT_MS), () => {});
  };
  const { calls, native, latencyMs } = await sendProbe();
  if (calls.length === 0) {
    return createWarningCheck(name, 'It answered without calling the tool.', 'Choose a model that can call tools.');
  }
  const results = calls.map((call) => ({ call, ok: true, text: 'ok' }));
  const second = await sendProbe({ role: 'assistant', native }, { role: 'user', results, text: '', images: [] });
  if (model.getContextTokens() < MIN_CONTEXT_TOKENS) {
    const detail = `Its context holds only ${model.getContextTokens()} tokens.`;
    const fix = `Give it ${MIN_CONTEXT_TOKENS} or more on the server (OLLAMA_CONTEXT_LENGTH for Ollama), and in context_tokens if that is set.`;
    return createWarningCheck(name, detail, fix);
  }
  if (model.hasEstimatedPrice()) {
    const detail = 'It works, but its price is unknown, so budgets count it at an upper bound.';
    return createWarningCheck(name, detail, 'Name the model behind it in base_models, or set its price in prices.');
  }
  return createPassedCheck(
    name,
    `It called a tool and took the result in ${formatDuration(latencyMs + second.latencyMs)}.`,
  );
}

async function checkModel(model: Model, redactor: Redactor): Promise<SetupCheck> {
  const name = `Model ${model.name}`;
  try {
    return await probeModel(model, name);
  } catch (error) {
    return toFailedCheck(
      name,
      error instanceof ModelError ? createChainExhaustedError([{ model, error }], redactor.redactAll) : error,
      NETWORK_FIX,
    );
  }
}
