import { InputError, SetupError, TransientError } from '../domain/errors.js';
import { joinText, t } from '../domain/fixed-text.js';
import { findDefaultProvider, PROVIDERS, parseModelName, readVariable } from './catalog.js';
import type { ModelError } from './errors.js';
import { createModel, type Model, type ModelSettings } from './model.js';

export type { Model, PricedResponse } from './model.js';

export type ModelTier = 'main' | 'light';

/** For each tier, the models to try, in order. */
export type ModelChains = Record<ModelTier, readonly [Model, ...Model[]]>;

export interface ModelFailure {
  model: Model;
  error: ModelError;
}

function getDefaultModel(env: NodeJS.ProcessEnv): string {
  const provider = findDefaultProvider(env);
  if (provider) return `${provider}:${PROVIDERS[provider].main}`;
  throw new InputError(
    t`No model key is set. Set one of ANTHROPIC_API_KEY, GEMINI_API_KEY, OPENAI_API_KEY, or name a cloud's model in \`model\`, such as bedrock:${PROVIDERS.bedrock.main}.`,
  );
}

function getDefaultLightModel(mainName: string, env: NodeJS.ProcessEnv): string {
  const { provider } = parseModelName(mainName);
  const { light, urlVariable } = PROVIDERS[provider];
  // A compatible endpoint may not serve the provider's default light model.
  const isCompatible = provider === 'openai' && readVariable(env, urlVariable);
  return light && !isCompatible ? `${provider}:${light}` : mainName;
}

/** Validates the credentials and address of every configured model. An SDK is loaded on its model's first request. */
export function createModelChains(settings: ModelSettings): ModelChains {
  const { config, env } = settings;
  const models = new Map<string, Model>();
  const getModel = (name: string): Model => {
    const model = models.get(name) ?? createModel(name, settings);
    models.set(name, model);
    return model;
  };
  const buildChain = (first: Model, others: Model[]): ModelChains[ModelTier] => [
    first,
    ...new Set(others.filter((model) => model !== first)),
  ];

  const main = getModel(config.model ?? getDefaultModel(env));
  const fallbacks = config.fallback_models.map(getModel);
  return {
    main: buildChain(main, fallbacks),
    light: buildChain(getModel(config.light_model ?? getDefaultLightModel(main.name, env)), [main, ...fallbacks]),
  };
}

/** A `TransientError` if any of `failures` is transient, or a `SetupError` if all need a configuration change. */
export function createChainExhaustedError(failures: ModelFailure[], redact: (text: string) => string): Error {
  const causes = failures.map(({ model, error }) => t`${model.name}: ${redact(error.message)}`);
  const message = t`No model could answer. ${joinText(causes, '; ')}`;
  const transient = failures.filter(({ error }) => error.kind === 'transient');
  if (transient.length > 0) {
    return new TransientError(message, Math.min(...transient.map(({ error }) => error.retryAfterMs ?? 0)) || undefined);
  }
  const fixes = failures.map(({ model, error }) => model.getFixMessage(error));
  return fixes.includes(null)
    ? new Error(message)
    : new SetupError(message, joinText([...new Set(fixes.flatMap((fix) => fix ?? []))], ' '));
}
