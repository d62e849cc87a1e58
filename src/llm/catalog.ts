import { type Config, PROVIDER_NAMES } from '../domain/config.js';
import type { PromptRank, Provider, TokenCounts } from './types.js';

interface ProviderInfo {
  /** The variable that holds a long-lived credential. */
  keyVariable: string;
  urlVariable: string;
  /** The variables that locate the service, whichever credential is used. */
  locationVariables: string[];
  /** The variables that keyless sign-in requires. The first one selects it. */
  keylessVariables: string[];
  /** Further variables that keyless sign-in reads. */
  optionalVariables?: string[];
  /** Any of these makes the provider the default. General cloud credentials do not: a job may hold them for its tests. */
  defaultVariables: string[];
  main: string;
  /** Absent for a cloud, where an account may have access to one model only. */
  light?: string;
}

const ENTRA_VARIABLES = ['AZURE_CLIENT_ID', 'AZURE_TENANT_ID'];

/** In priority order. */
export const PROVIDERS: Record<Provider, ProviderInfo> = {
  anthropic: {
    keyVariable: 'ANTHROPIC_API_KEY',
    urlVariable: 'ANTHROPIC_BASE_URL',
    locationVariables: [],
    keylessVariables: ['ANTHROPIC_FEDERATION_RULE_ID', 'ANTHROPIC_ORGANIZATION_ID'],
    optionalVariables: ['ANTHROPIC_SERVICE_ACCOUNT_ID', 'ANTHROPIC_WORKSPACE_ID'],
    defaultVariables: ['ANTHROPIC_API_KEY', 'ANTHROPIC_FEDERATION_RULE_ID'],
    main: 'claude-sonnet-5-6',
    light: 'claude-haiku-5-5',
  },
  gemini: {
    keyVariable: 'GEMINI_API_KEY',
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    locationVariables: [],
    keylessVariables: [],
    defaultVariables: ['GEMINI_API_KEY'],
    main: 'gemini-3.8-flash',
    light: 'gemini-3.5-flash-lite',
  },
  openai: {
    keyVariable: 'OPENAI_API_KEY',
    urlVariable: 'OPENAI_BASE_URL',
    locationVariables: [],
    keylessVariables: ['OPENAI_IDENTITY_PROVIDER_ID', 'OPENAI_SERVICE_ACCOUNT_ID'],
    optionalVariables: ['OPENAI_WIF_AUDIENCE'],
    defaultVariables: ['OPENAI_API_KEY', 'OPENAI_BASE_URL', 'OPENAI_IDENTITY_PROVIDER_ID'],
    main: 'gpt-6.2-sol',
    light: 'gpt-6-luna',
  },
  bedrock: {
    keyVariable: 'AWS_BEARER_TOKEN_BEDROCK',
    urlVariable: 'ANTHROPIC_BEDROCK_BASE_URL',
    locationVariables: ['AWS_REGION'],
    keylessVariables: ['AWS_ROLE_ARN'],
    defaultVariables: ['AWS_BEARER_TOKEN_BEDROCK'],
    main: 'global.anthropic.claude-sonnet-5-6',
  },
  vertex: {
    keyVariable: 'GOOGLE_APPLICATION_CREDENTIALS',
    urlVariable: 'GOOGLE_VERTEX_BASE_URL',
    locationVariables: ['GOOGLE_CLOUD_PROJECT'],
    keylessVariables: ['GOOGLE_WORKLOAD_IDENTITY_PROVIDER'],
    optionalVariables: ['GOOGLE_SERVICE_ACCOUNT', 'GOOGLE_CLOUD_LOCATION'],
    defaultVariables: ['ANTHROPIC_VERTEX_PROJECT_ID'],
    main: 'claude-sonnet-5-6',
  },
  foundry: {
    keyVariable: 'ANTHROPIC_FOUNDRY_API_KEY',
    urlVariable: 'ANTHROPIC_FOUNDRY_BASE_URL',
    locationVariables: ['ANTHROPIC_FOUNDRY_RESOURCE'],
    keylessVariables: ENTRA_VARIABLES,
    defaultVariables: ['ANTHROPIC_FOUNDRY_API_KEY', 'ANTHROPIC_FOUNDRY_RESOURCE', 'ANTHROPIC_FOUNDRY_BASE_URL'],
    main: 'claude-sonnet-5-6',
  },
  azure: {
    keyVariable: 'AZURE_OPENAI_API_KEY',
    urlVariable: 'AZURE_OPENAI_ENDPOINT',
    locationVariables: ['AZURE_OPENAI_ENDPOINT'],
    keylessVariables: ENTRA_VARIABLES,
    defaultVariables: ['AZURE_OPENAI_API_KEY', 'AZURE_OPENAI_ENDPOINT'],
    main: 'gpt-6.2-sol',
  },
};

const SMALL_MODEL = /[-_:/](?:haiku|lite|mini|nano|luna|small|[12]?\d(?:\.\d)?b)(?![a-z])/i;

/** The first of `names` that is set. A workflow passes an unset secret as '', and a pasted one may end in a newline. */
export function readVariable(env: NodeJS.ProcessEnv, ...names: string[]): string | undefined {
  return names.map((name) => env[name]?.trim()).find(Boolean);
}

export function findDefaultProvider(env: NodeJS.ProcessEnv): Provider | undefined {
  return PROVIDER_NAMES.find((provider) => readVariable(env, ...PROVIDERS[provider].defaultVariables));
}

/** Splits a validated PROVIDER:ID. */
export function parseModelName(name: string): { provider: Provider; model: string } {
  const colonIndex = name.indexOf(':');
  return { provider: name.slice(0, colonIndex) as Provider, model: name.slice(colonIndex + 1) };
}

export function countPromptTokens(tokens: TokenCounts): number {
  return tokens.inputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens;
}

export function getPromptRank(name: string, overrides: Config['prompt_rank'], baseModel = name): PromptRank {
  return overrides[name] ?? (SMALL_MODEL.test(baseModel) ? 'light' : 'full');
}
