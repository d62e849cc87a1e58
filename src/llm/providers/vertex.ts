import { AnthropicVertex } from '@anthropic-ai/vertex-sdk';
import { OAuth2Client } from 'google-auth-library';
import type { ModelEndpoint, SendRequest } from '../types.js';
import { createMessagesSender } from './messages-api.js';

export function createSender(endpoint: ModelEndpoint): SendRequest {
  const { baseUrl, region, project } = endpoint;
  return createMessagesSender(endpoint, (options, { secret }) => {
    // Without `authClient`, the constructor searches for default credentials, ending at the metadata server.
    const authClient = new OAuth2Client({ credentials: { access_token: secret } });
    return new AnthropicVertex({ ...options, authClient, region, projectId: project, baseURL: `${baseUrl}/v1` });
  });
}
