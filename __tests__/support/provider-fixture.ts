import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { configSchema } from '../../src/domain/config.js';
import { createModelChains } from '../../src/llm/chain.js';
import { AWS_REGION, AWS_ROLE, GOOGLE_PROJECT, GOOGLE_PROVIDER, OIDC_REQUEST_TOKEN } from '../fakes/model/identity.js';
import { registerCleanup, startScriptedModel } from './cleanup.js';
import { installNetworkGuard } from './network-guard.js';

export const PNG = { mediaType: 'image/png', data: Buffer.from('\x89PNG\r\n', 'latin1').toString('base64') };
export const OIDC_ENV = {
  ACTIONS_ID_TOKEN_REQUEST_URL: 'https://token.actions.test/idtoken?api-version=2.0',
  ACTIONS_ID_TOKEN_REQUEST_TOKEN: OIDC_REQUEST_TOKEN,
};
const ENTRA_ENV = { AZURE_CLIENT_ID: 'client-1', AZURE_TENANT_ID: 'tenant-1' };
const GOOGLE_ENV = { GOOGLE_CLOUD_PROJECT: GOOGLE_PROJECT, GOOGLE_WORKLOAD_IDENTITY_PROVIDER: GOOGLE_PROVIDER };

/** Each model, the host that serves it, and the variables of its keyless sign-in. */
export const KEYLESS_MODELS = [
  [
    'anthropic:claude-sonnet-5-6',
    'api.anthropic.com',
    { ANTHROPIC_FEDERATION_RULE_ID: 'fdrl_1', ANTHROPIC_ORGANIZATION_ID: 'org_1' },
  ],
  ['openai:gpt-6.2-sol', 'api.openai.com', { OPENAI_IDENTITY_PROVIDER_ID: 'idp_1', OPENAI_SERVICE_ACCOUNT_ID: 'sa_1' }],
  [
    'bedrock:global.anthropic.claude-sonnet-5-6',
    `bedrock-runtime.${AWS_REGION}.amazonaws.com`,
    { AWS_REGION, AWS_ROLE_ARN: AWS_ROLE },
  ],
  ['vertex:claude-sonnet-5-6', 'aiplatform.googleapis.com', GOOGLE_ENV],
  ['vertex:gemini-3.8-flash', 'aiplatform.googleapis.com', GOOGLE_ENV],
  ['foundry:claude-sonnet-5-6', 'acme.services.ai.azure.com', { ...ENTRA_ENV, ANTHROPIC_FOUNDRY_RESOURCE: 'acme' }],
  [
    'azure:gpt-6.2-sol',
    'acme.openai.azure.com',
    { ...ENTRA_ENV, AZURE_OPENAI_ENDPOINT: 'https://acme.openai.azure.com/' },
  ],
];

/** What google-github-actions/auth writes into the workspace. */
export const createGoogleAuthFile = () => ({
  type: 'external_account',
  audience: `//iam.googleapis.com/${GOOGLE_PROVIDER}`,
  subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
  token_url: 'https://sts.googleapis.com/v1/token',
  credential_source: {
    url: `${OIDC_ENV.ACTIONS_ID_TOKEN_REQUEST_URL}&audience=https://iam.googleapis.com/${GOOGLE_PROVIDER}`,
    headers: { Authorization: `Bearer ${OIDC_REQUEST_TOKEN}` },
    format: { type: 'json', subject_token_field_name: 'value' },
  },
});

/** The variables that put a child process behind the network guard. */
export const createGuardEnv = (modelUrl, ...otherUrls) => ({
  NODE_OPTIONS: `--import ${pathToFileURL(resolve('__tests__/support/network-guard.js'))}`,
  NETWORK_GUARD: JSON.stringify({ modelUrl, otherUrls }),
});

export const createUserMessage = (fields = {}) => ({ role: 'user', text: 'Task.', results: [], images: [], ...fields });

/** One model against the fake server. The test fails if the process tries to connect to anything else. */
export async function createProviderFixture(script, { env, ...settings }) {
  const server = await startScriptedModel(script);
  const refusals = [];
  registerCleanup(
    installNetworkGuard({ modelUrl: server.url, onRefusal: (address) => refusals.push(address) }),
    () => refusals,
  );
  const modelEnv = { ...(typeof env === 'function' ? env(server) : env) };
  const config = configSchema.parse(settings);
  const [model] = createModelChains({ config, env: modelEnv, sleep: async () => {} }).main;
  const retryErrors = [];
  const tools = [{ name: 'read', description: 'Read.', schema: { type: 'object' } }];
  const sendMessages = (messages = [createUserMessage()]) =>
    model.sendRequest({ system: 'System.', tools, messages }, new AbortController().signal, (error) => {
      retryErrors.push(error);
    });

  /** Sends a task, then answers each call of the response with `result`. */
  async function sendTwoTurns(result = {}) {
    const { native, calls } = await sendMessages();
    const results = calls.map((call) => ({ call, ok: true, text: 'Seen.', ...result }));
    return sendMessages([createUserMessage(), { role: 'assistant', native }, createUserMessage({ text: '', results })]);
  }

  return {
    server,
    requests: server.requests,
    config,
    env: modelEnv,
    model,
    refusals,
    retryErrors,
    sendMessages,
    sendTwoTurns,
  };
}
