import type { Provider } from './types.js';

/** The vendor whose price list applies. `third_party` is any other metered API. */
export type Vendor = 'anthropic' | 'gemini' | 'openai' | 'third_party';

const VENDOR_IDS: [Vendor, RegExp][] = [
  ['anthropic', /^(?:claude|fable|mythos|opus|sonnet|haiku)\b/],
  ['gemini', /^gemini\b/],
  ['openai', /^(?:gpt-\d|o\d\b|chatgpt\b|codex\b)/],
];
const VENDOR_HOSTS: [Vendor, RegExp][] = [
  ['anthropic', /(?:^|\.)anthropic\.com$/],
  ['gemini', /(?:^|\.)googleapis\.com$/],
  ['openai', /(?:^|\.)(?:openai\.com|(?:openai|ai|cognitiveservices)\.azure\.com)$/],
  [
    'third_party',
    /(?:^|\.)(?:(?:openrouter|x|mistral|moonshot|z|together|fireworks|cerebras|perplexity|cohere|portkey)\.ai|(?:deepseek|groq|deepinfra|aliyuncs|volces)\.com|(?:moonshot|bigmodel)\.cn|together\.xyz|minimax\.io|huggingface\.co|vercel\.sh|ai\.cloudflare\.com|api\.aws|bedrock-runtime\.[\w-]+\.amazonaws\.com)$/,
  ],
];
const CLOUD_VENDORS = { bedrock: 'anthropic', vertex: 'anthropic', foundry: 'anthropic', azure: 'openai' } as const;
const OPEN_WEIGHT_ID = /^(?:gpt-oss|gemma|qwen|qwq|deepseek|glm|kimi|minimax|granite|phi)|llama|stral|nemotron/;
/** Routers write `anthropic/ID`, and Bedrock writes `us.anthropic.ID-v1:0`. */
const ROUTING_AFFIXES = /^(?:.*\/)?(?:(?:[a-z-]+\.)?(?:anthropic|openai)\.)?|(?<=claude.*)-v\d+$|-v\d+:\d+$/g;

export function normalizeModelId(model: string): string {
  const id = model.toLowerCase().replace(ROUTING_AFFIXES, '').replace('@', '-');
  return id.startsWith('claude') ? id.replaceAll('.', '-') : id;
}

function findVendor(patterns: [Vendor, RegExp][], text: string): Vendor | undefined {
  return patterns.find(([, pattern]) => pattern.test(text))?.[0];
}

/** The vendor and the vendor's own id for `model`. `vendor` is null for a self-hosted model. */
export function identifyModel(endpoint: { provider: Provider; model: string; baseUrl?: string }): {
  vendor: Vendor | null;
  id: string;
} {
  const { provider, model, baseUrl } = endpoint;
  const id = normalizeModelId(model);
  if (provider !== 'anthropic' && provider !== 'gemini' && provider !== 'openai') {
    return { vendor: findVendor(VENDOR_IDS, id) ?? CLOUD_VENDORS[provider], id };
  }
  if (!baseUrl) return { vendor: provider, id };
  const vendor = findVendor(VENDOR_IDS, id) ?? findVendor(VENDOR_HOSTS, new URL(baseUrl).hostname);
  // Any server may implement OpenAI's API. A custom base URL for the other two is usually a gateway to the vendor.
  const isSelfHosted = provider === 'openai' || OPEN_WEIGHT_ID.test(id);
  return { vendor: vendor ?? (isSelfHosted ? null : provider), id };
}
