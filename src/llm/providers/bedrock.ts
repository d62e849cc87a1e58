import { AnthropicBedrock } from '@anthropic-ai/bedrock-sdk/client';
import { getClaudeVersion } from '../capabilities.js';
import type { ModelEndpoint, SendRequest } from '../types.js';
import { createMessagesSender } from './messages-api.js';

/** Bedrock takes the SDK's API version only from this model version on. Every model takes the older one. */
const CURRENT_API_VERSION = 4.7;

export function createSender(endpoint: ModelEndpoint): SendRequest {
  const takesCurrentApi = (getClaudeVersion(endpoint.baseModel) ?? 0) >= CURRENT_API_VERSION;
  return createMessagesSender(endpoint, (options, credential) => {
    const commonOptions = {
      ...options,
      awsRegion: endpoint.region,
      baseURL: endpoint.baseUrl,
      defaultHeaders: takesCurrentApi ? {} : { 'anthropic-version': 'bedrock-2023-05-31' },
    };
    if (credential.type !== 'aws') return new AnthropicBedrock({ ...commonOptions, apiKey: credential.secret });
    return new AnthropicBedrock({
      ...commonOptions,
      apiKey: null,
      awsAccessKey: credential.accessKeyId,
      awsSecretKey: credential.secret,
      awsSessionToken: credential.sessionToken,
    });
  });
}
