import type { Config } from '../domain/config.js';
import type { Spend } from '../domain/usage.js';
import { countPromptTokens } from './catalog.js';
import type { Provider, TokenCounts } from './types.js';
import { identifyModel, type Vendor } from './vendor.js';

type Price = Config['prices'][string];
type Rates = [input: number, output: number, cacheRead: number, cacheWrite?: number];

/** List prices in dollars per million tokens, as of January 2027. */
const LIST_PRICES: Record<string, Rates> = {
  'anthropic:claude-fable-5': [10, 50, 1, 12.5],
  'anthropic:claude-fable-5-1': [10, 50, 0.25, 12.5],
  'anthropic:claude-fable-5-2': [8, 40, 0.2, 10],
  'anthropic:claude-haiku-4-5': [1, 5, 0.1, 1.25],
  'anthropic:claude-haiku-5-5': [0.1, 0.5, 0.01, 0.125],
  'anthropic:claude-mythos-5': [10, 50, 1, 12.5],
  'anthropic:claude-mythos-5-1': [10, 50, 0.25, 12.5],
  'anthropic:claude-mythos-5-2': [8, 40, 0.2, 10],
  'anthropic:claude-opus-4-5': [5, 25, 0.5, 6.25],
  'anthropic:claude-opus-4-6': [5, 25, 0.5, 6.25],
  'anthropic:claude-opus-4-7': [5, 25, 0.5, 6.25],
  'anthropic:claude-opus-4-8': [5, 25, 0.5, 6.25],
  'anthropic:claude-opus-5': [5, 25, 0.5, 6.25],
  'anthropic:claude-opus-5-5': [4, 20, 0.2, 5],
  'anthropic:claude-opus-5-6': [4, 20, 0.2, 5],
  'anthropic:claude-sonnet-4-6': [3, 15, 0.3, 3.75],
  'anthropic:claude-sonnet-5': [2, 10, 0.2, 2.5],
  'anthropic:claude-sonnet-5-5': [2, 10, 0.1, 2.5],
  'anthropic:claude-sonnet-5-6': [2, 10, 0.1, 2.5],
  'gemini:gemini-2.5-flash': [0.3, 2.5, 0.03],
  'gemini:gemini-2.5-flash-lite': [0.1, 0.4, 0.01],
  // The Gemini API routes this id to 3.8 Flash, and Vertex does not. Each rate is the higher of the two.
  'gemini:gemini-2.5-pro': [1.5, 10, 0.15],
  'gemini:gemini-3.1-flash-lite': [0.25, 1.5, 0.025],
  'gemini:gemini-3.1-pro-preview': [2, 12, 0.2],
  'gemini:gemini-3.5-flash': [1.5, 9, 0.15],
  'gemini:gemini-3.5-flash-lite': [0.3, 2.5, 0.03],
  'gemini:gemini-3.6-flash': [1.5, 7.5, 0.15],
  'gemini:gemini-3.7-flash': [1.5, 7.5, 0.15],
  'gemini:gemini-3.8-flash': [1.5, 7.5, 0.15],
  'gemini:gemini-4-argon': [4, 20, 0.2],
  'gemini:gemini-4-carbon': [4, 20, 0.2],
  'gemini:gemini-4-hydrogen': [1.5, 7.5, 0.075],
  'gemini:gemini-4-neon': [3, 15, 0.15],
  'openai:gpt-4.1': [2, 8, 0.5],
  'openai:gpt-4.1-mini': [0.4, 1.6, 0.1],
  'openai:gpt-4o': [2.5, 10, 1.25],
  'openai:gpt-4o-mini': [0.15, 0.6, 0.075],
  'openai:gpt-5': [1.25, 10, 0.125],
  'openai:gpt-5-mini': [0.25, 2, 0.025],
  'openai:gpt-5.4': [2.5, 15, 0.25],
  'openai:gpt-5.4-mini': [0.75, 4.5, 0.075],
  'openai:gpt-5.5': [5, 30, 0.5],
  'openai:gpt-5.5-pro': [30, 180, 3],
  'openai:gpt-5.6-luna': [0.2, 1.2, 0.02, 0.25],
  'openai:gpt-5.6-sol': [5, 30, 0.5, 6.25],
  'openai:gpt-5.6-terra': [2, 12, 0.2, 2.5],
  'openai:gpt-6-astra': [10, 50, 1, 12.5],
  'openai:gpt-6-luna': [0.1, 0.5, 0.01, 0.125],
  'openai:gpt-6-sol': [2, 10, 0.2, 2.5],
  'openai:gpt-6.1-sol': [2, 10, 0.1, 2.5],
  'openai:gpt-6.1-terra': [1, 5, 0.05, 1.25],
  'openai:gpt-6.2-astra': [8, 40, 0.4, 10],
  'openai:gpt-6.2-sol': [2, 10, 0.1, 2.5],
  'openai:gpt-6.3-astra': [8, 40, 0.4, 10],
};

/** Models that only a cloud still serves, and expensive special ones. They do not set the price of an unlisted model. */
const SPECIAL_PRICES: Record<string, Rates> = {
  'anthropic:claude-opus-4': [15, 75, 1.5, 18.75],
  'anthropic:claude-opus-4-1': [15, 75, 1.5, 18.75],
  'anthropic:claude-sonnet-4-5': [3, 15, 0.3, 3.75],
  'openai:gpt-4o-2024-05-13': [5, 15, 5],
  'openai:gpt-6.2-cyber': [40, 200, 2, 50],
  'openai:o1-pro': [150, 600, 150],
};

/** For other vendors' models on a metered API. An assumed upper bound, at the level of a flagship model. */
const THIRD_PARTY_RATES: Rates = [5, 30, 0.5];

/** Other models' long-prompt prices start at twice the size at which the loop restarts its conversation. */
const LONG_PROMPT = { model: 'anthropic:claude-haiku-5-5', fromTokens: 100_000, factor: 5 };

/** Bedrock and Vertex charge this much more outside their global endpoints. */
const REGIONAL_FACTOR = 1.1;

const RELEASE_DATE = /-(?:\d{8}|\d{4}-\d\d-\d\d)$/;

interface PricedModel {
  provider: Provider;
  model: string;
  baseUrl?: string;
  region?: string;
  /** The vendor's id for a deployment name or an alias. */
  baseModel?: string;
  /** The model id in the endpoint's latest response. */
  servedModel?: string;
}

function getHighestRates(vendor: Vendor): Rates {
  if (vendor === 'third_party') return THIRD_PARTY_RATES;
  const vendorRates = Object.entries(LIST_PRICES).flatMap(([name, rates]) =>
    name.startsWith(`${vendor}:`) ? [rates] : [],
  );
  const getMaximum = (index: number): number => Math.max(...vendorRates.map((rates) => rates[index] ?? rates[0]));
  return [getMaximum(0), getMaximum(1), getMaximum(2), getMaximum(3)];
}

/** Matches exact ids only: a prefix would price `gpt-5-pro` as `gpt-5`. Empty for a self-hosted model. */
function findRates(model: PricedModel, modelId: string): { name: string; rates: Rates; isListed: boolean }[] {
  const { vendor, id } = identifyModel({ ...model, model: modelId });
  if (!vendor) return [];
  const name = `${vendor}:${id}`.replace(RELEASE_DATE, '');
  const rates = SPECIAL_PRICES[`${vendor}:${id}`] ?? LIST_PRICES[name] ?? SPECIAL_PRICES[name];
  return [{ name, rates: rates ?? getHighestRates(vendor), isListed: rates !== undefined }];
}

/** A gateway may route a model to another one, so both ids count. An alias has the price of the model that served it. */
function listApplicableRates(model: PricedModel): ReturnType<typeof findRates> {
  const requested = findRates(model, model.baseModel ?? model.model);
  const mayBeRouted = model.baseUrl || model.provider === 'bedrock';
  const served =
    mayBeRouted && model.servedModel && model.servedModel !== model.model ? findRates(model, model.servedModel) : [];
  const isResolved = served.some(({ isListed }) => isListed);
  return [...requested.filter(({ isListed }) => isListed || !isResolved), ...served];
}

function isRegional({ provider, model, region }: PricedModel): boolean {
  return provider === 'bedrock' ? !/(?:^|\/)global\./.test(model) : provider === 'vertex' && region !== 'global';
}

function scaleRates(rates: Rates, factor: number): Price {
  const [input, output, cacheRead, cacheWrite = input] = rates;
  return {
    input: input * factor,
    output: output * factor,
    cache_read: cacheRead * factor,
    cache_write: cacheWrite * factor,
  };
}

function calculateUsd(tokens: TokenCounts, price: Price): number {
  const microdollars =
    tokens.inputTokens * price.input +
    tokens.cacheReadTokens * (price.cache_read ?? price.input) +
    tokens.cacheWriteTokens * (price.cache_write ?? price.input) +
    tokens.outputTokens * price.output;
  return microdollars / 1_000_000;
}

/** Whether `model` has no known price, and is charged at an upper bound. */
export function hasEstimatedPrice(model: PricedModel, overrides: Config['prices']): boolean {
  return !overrides[`${model.provider}:${model.model}`] && listApplicableRates(model).some(({ isListed }) => !isListed);
}

/** The highest applicable price counts, unless `overrides` has one. */
export function calculateSpend(model: PricedModel, tokens: TokenCounts, overrides: Config['prices']): Spend {
  const promptTokens = countPromptTokens(tokens);
  const override = overrides[`${model.provider}:${model.model}`];
  const listPrices = listApplicableRates(model).map(({ name, rates }) => {
    const isLongPrompt = name === LONG_PROMPT.model && promptTokens > LONG_PROMPT.fromTokens;
    return scaleRates(rates, (isLongPrompt ? LONG_PROMPT.factor : 1) * (isRegional(model) ? REGIONAL_FACTOR : 1));
  });
  const prices = override ? [override] : listPrices;
  if (prices.length === 0) return { usd: 0, unpricedTokens: promptTokens + tokens.outputTokens };
  return { usd: Math.max(...prices.map((price) => calculateUsd(tokens, price))), unpricedTokens: 0 };
}
