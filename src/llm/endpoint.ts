import { MAX_TIMER_MS } from '../async/timers.js';
import type { Config } from '../domain/config.js';
import { InputError } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import { PROVIDERS, parseModelName, readVariable } from './catalog.js';
import type { ModelEndpoint, Provider } from './types.js';
import { normalizeModelId } from './vendor.js';

const WEB_URL = /^https?:\/\//i;
/** The SDKs append the version themselves. */
const VERSION_SUFFIX = /(?:\/v1(?:beta)?)?\/*$/;
const HOST_LABEL = /^[a-z0-9][a-z0-9-]*$/i;

type Location = Partial<Pick<ModelEndpoint, 'baseUrl' | 'region' | 'project'>>;

export function readUrl(env: NodeJS.ProcessEnv, variable: string): string | undefined {
  const url = readVariable(env, variable);
  if (!url || (WEB_URL.test(url) && URL.canParse(url))) return url;
  throw new InputError(t`${variable} must be a URL that starts with https:// or http://.`);
}

/** The value becomes part of a host name that receives credentials. */
function readHostLabel(env: NodeJS.ProcessEnv, ...variables: string[]): string | undefined {
  const label = readVariable(env, ...variables);
  if (!label || HOST_LABEL.test(label)) return label;
  throw new InputError(t`${variables.join(' or ')} must hold only letters, digits and hyphens, but is "${label}".`);
}

export function throwMissingVariable(modelName: string, variable: string): never {
  throw new InputError(t`The model ${modelName} needs ${variable}, which is not set.`);
}

function getVertexUrl(region: string): string {
  if (region === 'global') return 'https://aiplatform.googleapis.com';
  const isMultiRegion = region === 'us' || region === 'eu';
  return `https://${isMultiRegion ? `aiplatform.${region}.rep` : `${region}-aiplatform`}.googleapis.com`;
}

function resolveLocation(name: string, provider: Provider, env: NodeJS.ProcessEnv): Location {
  const { urlVariable } = PROVIDERS[provider];
  const url = readUrl(env, urlVariable);
  const baseUrl = url?.replace(VERSION_SUFFIX, '');
  switch (provider) {
    case 'anthropic':
    case 'gemini':
      return { baseUrl };
    case 'openai':
      return { baseUrl: url };
    case 'bedrock': {
      const region = readHostLabel(env, 'AWS_REGION', 'AWS_DEFAULT_REGION') ?? throwMissingVariable(name, 'AWS_REGION');
      return { baseUrl: baseUrl ?? `https://bedrock-runtime.${region}.amazonaws.com`, region };
    }
    case 'vertex': {
      const region = readHostLabel(env, 'GOOGLE_CLOUD_LOCATION', 'CLOUD_ML_REGION') ?? 'global';
      const project =
        readVariable(env, 'ANTHROPIC_VERTEX_PROJECT_ID', 'GOOGLE_CLOUD_PROJECT') ??
        throwMissingVariable(name, 'GOOGLE_CLOUD_PROJECT');
      const claudeUrl = readUrl(env, 'ANTHROPIC_VERTEX_BASE_URL')?.replace(VERSION_SUFFIX, '');
      return { baseUrl: baseUrl ?? claudeUrl ?? getVertexUrl(region), region, project };
    }
    case 'foundry': {
      if (baseUrl) return { baseUrl };
      const resource =
        readHostLabel(env, 'ANTHROPIC_FOUNDRY_RESOURCE') ?? throwMissingVariable(name, 'ANTHROPIC_FOUNDRY_RESOURCE');
      return { baseUrl: `https://${resource}.services.ai.azure.com/anthropic` };
    }
    case 'azure': {
      // The portal also shows addresses with a deployment and an `api-version`, neither of which the v1 API takes.
      const { origin, pathname } = new URL(url ?? throwMissingVariable(name, urlVariable));
      return { baseUrl: `${origin}${pathname.replace(/\/openai(?:\/.*)?$|\/+$/, '')}/openai/v1` };
    }
  }
}

/** Throws `InputError` for a variable that is missing or invalid. */
export function resolveEndpoint(name: string, config: Config, env: NodeJS.ProcessEnv): ModelEndpoint {
  const { provider, model } = parseModelName(name);
  const { baseUrl, region = '', project = '' } = resolveLocation(name, provider, env);
  return {
    provider,
    model,
    baseModel: normalizeModelId(config.base_models[name] ?? model),
    isDefaultModel: ![config.model, config.light_model, ...config.fallback_models].includes(name),
    baseUrl,
    region,
    project,
    effort: config.effort,
    timeoutMs: Math.min(Math.ceil(config.timeout_minutes * 60_000), MAX_TIMER_MS),
  };
}
