import { type Effort, effortSchema } from '../domain/config.js';
import type { ModelEndpoint } from './types.js';

const EFFORTS = effortSchema.options;
const UP_TO_HIGH = EFFORTS.slice(0, 3);
const UP_TO_XHIGH = EFFORTS.slice(0, 4);

/** The first match applies. */
const SUPPORTED_EFFORTS: [RegExp, readonly Effort[]][] = [
  [/^claude-opus-4-5/, UP_TO_HIGH],
  [/^claude-\w+-4-6/, [...UP_TO_HIGH, 'max']],
  [/^claude-(?:3|\w+-4(?!-[7-9]))/, []],
  [/^claude-/, EFFORTS],
  [/^gemini-(?:1|2\.0)/, []],
  [/^gemini-[23]/, UP_TO_HIGH],
  [/^gemini-\d/, UP_TO_XHIGH],
  [/^(?:gpt-[34]|chatgpt|gpt-5.*-chat)/, []],
  [/^gpt-5\.[2-5]/, UP_TO_XHIGH],
  [/^gpt-(?:5\.[6-9]|[6-9])/, EFFORTS],
];

/** The first match applies. */
const OUTPUT_LIMITS: [RegExp, number][] = [
  [/^claude-3-[0-6a-z]/, 8192],
  [/^claude-opus-4(?:-[01]|-\d{8})?(?:-\d{8})?$/, 32_000],
  [/^claude-(?:3|\w+-4(?!-[6-9]))/, 64_000],
  [/^claude-\w+-\d/, 128_000],
  [/^gemini/, 65_536],
  [/^gpt-4o/, 16_384],
  [/^gpt-4/, 32_768],
  [/^o\d/, 100_000],
  [/^gpt-\d/, 128_000],
];

/** For an alias or a deployment name. The Messages API is sent this value, so it is one that any model there accepts. */
const DEFAULT_OUTPUT_LIMITS: Record<ModelEndpoint['provider'], number> = {
  anthropic: 32_000,
  bedrock: 64_000,
  vertex: 64_000,
  foundry: 64_000,
  gemini: 65_536,
  openai: 128_000,
  azure: 128_000,
};

function findByModel<T>(table: [RegExp, T][], baseModel: string): T | undefined {
  // OpenAI names a fine-tuned model `ft:BASE:ORGANIZATION:SUFFIX:ID`.
  const id = baseModel.replace(/^ft:/, '');
  return table.find(([pattern]) => pattern.test(id))?.[1];
}

/** 4.6 for `claude-opus-4-6`. Undefined for any other vendor's model, and for an alias. */
export function getClaudeVersion(baseModel: string): number | undefined {
  const [, major, minor = '0'] = /^claude-(?:[a-z]+-)?(\d+)(?:-(\d)(?!\d))?/.exec(baseModel) ?? [];
  return major ? Number(`${major}.${minor}`) : undefined;
}

/** Every reasoning model of an unknown family takes the three lowest levels. */
export function listSupportedEfforts(baseModel: string): readonly Effort[] {
  return findByModel(SUPPORTED_EFFORTS, baseModel) ?? UP_TO_HIGH;
}

/** The highest level up to `effort` that the model supports. Undefined leaves the model's own default. */
export function selectEffort({ baseModel, effort }: Pick<ModelEndpoint, 'baseModel' | 'effort'>): Effort | undefined {
  if (!effort) return undefined;
  return listSupportedEfforts(baseModel).findLast((level) => EFFORTS.indexOf(level) <= EFFORTS.indexOf(effort));
}

/** The most tokens that one response can hold, reasoning included. */
export function getMaxOutputTokens({ provider, baseModel }: Pick<ModelEndpoint, 'provider' | 'baseModel'>): number {
  return findByModel(OUTPUT_LIMITS, baseModel) ?? DEFAULT_OUTPUT_LIMITS[provider];
}
