import Anthropic from '@anthropic-ai/sdk';
import type { ModelEndpoint, SendRequest } from '../types.js';
import { createMessagesSender } from './messages-api.js';

export function createSender(endpoint: ModelEndpoint): SendRequest {
  const { baseUrl } = endpoint;
  return createMessagesSender(
    endpoint,
    (options, { type, secret }) =>
      new Anthropic({
        ...options,
        apiKey: secret,
        baseURL: baseUrl ?? 'https://api.anthropic.com',
        // These override any credentials in the process's ANTHROPIC_CUSTOM_HEADERS. Some gateways read only the second.
        defaultHeaders: {
          authorization: `Bearer ${secret}`,
          'x-api-key': baseUrl && type === 'key' ? secret : null,
          ...(type === 'token' && { 'anthropic-beta': 'oauth-2025-04-20' }),
        },
      }),
  );
}
