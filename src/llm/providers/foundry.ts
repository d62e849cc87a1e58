import { AnthropicFoundry } from '@anthropic-ai/foundry-sdk';
import type { ModelEndpoint, SendRequest } from '../types.js';
import { createMessagesSender } from './messages-api.js';

export function createSender(endpoint: ModelEndpoint): SendRequest {
  return createMessagesSender(
    endpoint,
    (options, { type, secret }) =>
      new AnthropicFoundry({
        ...options,
        baseURL: endpoint.baseUrl,
        // The SDK reads an omitted option from the environment, and then rejects the combination.
        resource: '',
        ...(type === 'token' ? { apiKey: '', azureADTokenProvider: async () => secret } : { apiKey: secret }),
      }),
  );
}
