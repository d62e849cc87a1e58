import { memoizeOnce } from '../async/memoize.js';
import type { Sleep } from '../async/retry.js';
import type { Config } from '../domain/config.js';
import { t } from '../domain/fixed-text.js';
import type { Spend } from '../domain/usage.js';
import { getMaxOutputTokens } from './capabilities.js';
import { getPromptRank, PROVIDERS } from './catalog.js';
import { resolveCredentialSource } from './credentials/resolve.js';
import type { CredentialSource } from './credentials/source.js';
import { resolveEndpoint } from './endpoint.js';
import { ModelError } from './errors.js';
import { withTextOnlyFallback } from './images.js';
import { calculateSpend, hasEstimatedPrice } from './prices.js';
import { type RetryOptions, sendRequestWithRetries } from './retry.js';
import { fillMissingTokens } from './tokens.js';
import type { ModelEndpoint, ModelRequest, ModelResponse, PromptRank, SendRequest, TokenCounts } from './types.js';

export interface Model {
  /** PROVIDER:ID */
  name: string;
  rank: PromptRank;
  maxOutputTokens: number;
  /** From the settings, or else from the server's last response. Infinity if neither gives it. */
  getContextTokens(): number;
  /** Retries transient errors, then throws `ModelError`. */
  sendRequest(
    prompt: ModelRequest,
    signal: AbortSignal,
    onRetry: RetryOptions['onRetry'],
    hasFallback?: boolean,
  ): Promise<PricedResponse>;
  computeCost(tokens: TokenCounts): Spend;
  /** Whether `computeCost` gives an upper bound, because the model's price is unknown. */
  hasEstimatedPrice(): boolean;
  /** The last error, while it still applies. Shared by conversations, so that each does not repeat the same backoff. */
  getCachedError(): ModelError | undefined;
  /** The configuration change that `error` needs, if any. */
  getFixMessage(error: ModelError): string | null;
}

export type PricedResponse = ModelResponse & { spend: Spend; latencyMs: number };

export interface ModelSettings {
  config: Config;
  env: NodeJS.ProcessEnv;
  /** A user waits for the result, so an outage is reported in seconds. */
  isInteractive?: boolean;
  sleep?: Sleep;
}

const ERROR_CACHE_MS = 5 * 60_000;
const REQUEST_ERROR_KINDS: ModelError['kind'][] = ['overflow', 'rejected', 'refused'];

function loadAdapter(endpoint: ModelEndpoint): Promise<{ createSender(endpoint: ModelEndpoint): SendRequest }> {
  switch (endpoint.provider) {
    case 'anthropic':
      return import('./providers/anthropic.js');
    case 'bedrock':
      return import('./providers/bedrock.js');
    case 'foundry':
      return import('./providers/foundry.js');
    case 'gemini':
      return import('./providers/gemini.js');
    case 'vertex':
      return endpoint.baseModel.startsWith('claude')
        ? import('./providers/vertex.js')
        : import('./providers/gemini.js');
    case 'openai':
    case 'azure':
      return import('./providers/openai.js');
  }
}

function getFixMessage(
  { kind }: ModelError,
  { provider, model }: ModelEndpoint,
  { variable, isRenewable }: CredentialSource,
): string | null {
  const name = `${provider}:${model}`;
  const { urlVariable, locationVariables } = PROVIDERS[provider];
  switch (kind) {
    case 'key':
      return isRenewable
        ? t`Check that the identity in ${variable} trusts this job and may use ${name}.`
        : t`Set ${variable} to a valid key that may use ${name}.`;
    case 'quota':
      return t`Add credit or quota to the account of ${variable}, or name another provider in fallback_models.`;
    case 'unknown_model':
      return t`Check the name ${name}, and ${locationVariables[0] ?? t`${urlVariable} if it is set`}.`;
    case 'account':
      return t`Change the setting that the error names in the provider's account, or use another model than ${name}.`;
    default:
      return null;
  }
}

/** Throws `InputError` if the model's variables are missing or invalid. Its SDK is loaded on the first request. */
export function createModel(name: string, { config, env, isInteractive = false, sleep }: ModelSettings): Model {
  const endpoint = resolveEndpoint(name, config, env);
  const credentials = resolveCredentialSource(endpoint, env);
  const loadSender = memoizeOnce(async () =>
    withTextOnlyFallback((await loadAdapter(endpoint)).createSender(endpoint)),
  );
  let lastResponse: ModelResponse | undefined;
  let cachedFailure: { error: ModelError; untilMs: number } | undefined;
  const getPricedModel = () => ({ ...endpoint, servedModel: lastResponse?.servedModel });
  const computeCost = (tokens: TokenCounts): Spend => calculateSpend(getPricedModel(), tokens, config.prices);
  return {
    name,
    computeCost,
    rank: getPromptRank(name, config.prompt_rank, config.base_models[name]),
    maxOutputTokens: getMaxOutputTokens(endpoint),
    getContextTokens: () => config.context_tokens[name] ?? lastResponse?.contextTokens ?? Infinity,
    hasEstimatedPrice: () => hasEstimatedPrice(getPricedModel(), config.prices),
    getCachedError: () => (cachedFailure && Date.now() < cachedFailure.untilMs ? cachedFailure.error : undefined),
    getFixMessage: (error) => getFixMessage(error, endpoint, credentials),
    async sendRequest(prompt, signal, onRetry, hasFallback = false) {
      const send = await loadSender();
      const startedMs = Date.now();
      const { timeoutMs } = endpoint;
      const failFast = hasFallback || isInteractive;
      try {
        const response = await sendRequestWithRetries(
          (...attempt) => credentials.authorizeRequest((credential) => send(prompt, credential, ...attempt)),
          { timeoutMs, signal, failFast, hasConnected: lastResponse !== undefined, onRetry, sleep },
        );
        cachedFailure = undefined;
        lastResponse = response;
        const tokens = fillMissingTokens(prompt, response);
        return { ...response, tokens, spend: computeCost(tokens), latencyMs: Date.now() - startedMs };
      } catch (error) {
        if (error instanceof ModelError && !REQUEST_ERROR_KINDS.includes(error.kind)) {
          const outageMs = Math.max(ERROR_CACHE_MS, error.retryAfterMs ?? 0);
          cachedFailure = { error, untilMs: error.kind === 'transient' ? Date.now() + outageMs : Infinity };
        }
        throw error;
      }
    },
  };
}
