import type { Effort, PROVIDER_NAMES } from '../domain/config.js';
import type { Image } from '../domain/context-snapshot.js';
import type { Usage } from '../domain/usage.js';

export type Provider = (typeof PROVIDER_NAMES)[number];
export type PromptRank = 'full' | 'light';
export type TokenCounts = Pick<Usage, 'inputTokens' | 'cacheReadTokens' | 'cacheWriteTokens' | 'outputTokens'>;

export interface ToolSpec {
  name: string;
  description: string;
  schema: { type: 'object'; [keyword: string]: unknown };
}

export interface ToolCall {
  id: string;
  name: string;
  /** The arguments as the model wrote them, which need not be valid JSON. */
  json: string;
}

export interface ToolResult {
  call: ToolCall;
  ok: boolean;
  text: string;
  images?: Image[];
}

export interface UserMessage {
  role: 'user';
  results: ToolResult[];
  text: string;
  images: Image[];
}

/** `native` is a response in the provider's format. It is signed, so it is sent back only to the same model. */
export type Message = UserMessage | { role: 'assistant'; native: unknown };

export interface ModelRequest {
  system: string;
  tools: ToolSpec[];
  messages: Message[];
}

export interface ModelResponse {
  /** `cut_off` reached the output limit, `overflow` the context limit. `malformed` is an unparsable tool call. */
  stop: 'complete' | 'cut_off' | 'overflow' | 'refused' | 'malformed';
  text: string;
  calls: ToolCall[];
  /** Null if the response has no content that the provider accepts as input. */
  native: unknown;
  /** A count that the endpoint did not report is 0. */
  tokens: TokenCounts;
  /** The model id in the response, which may reveal what a gateway's alias resolves to. */
  servedModel?: string;
  /** The context size, if the server reports one. */
  contextTokens?: number;
}

export interface ModelEndpoint {
  provider: Provider;
  /** The id or deployment name in requests. */
  model: string;
  /** The vendor's own id for `model`, which determines its capabilities. */
  baseModel: string;
  /** Whether the settings name no model, so that `model` is the provider's default. */
  isDefaultModel: boolean;
  baseUrl: string | undefined;
  /** Empty unless the provider has regions. */
  region: string;
  /** The Google Cloud project, or empty. */
  project: string;
  effort: Effort | undefined;
  timeoutMs: number;
}

/** `key` is a provider's API key, and `token` an OAuth access token. */
export type Credential =
  | { type: 'none'; secret?: undefined }
  | { type: 'key' | 'token'; secret: string }
  | { type: 'aws'; secret: string; accessKeyId: string; sessionToken: string | undefined };

/** Receives generated text as it is streamed, so that a reply that fails before reporting usage is still counted. */
export type OutputListener = (text: string) => void;

/** One request with no retry. Throws `ModelError` for an error response. */
export type SendRequest = (
  prompt: ModelRequest,
  credential: Credential,
  signal: AbortSignal,
  onOutput: OutputListener,
) => Promise<ModelResponse>;
