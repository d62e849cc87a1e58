import { generateKeyPairSync } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, jest, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { InputError } from '../../../src/domain/errors.js';
import { createModelChains } from '../../../src/llm/chain.js';
import { getRedactor } from '../../../src/text/redact.js';
import { AWS_REGION, AWS_ROLE, GOOGLE_ACCOUNT, GOOGLE_PROJECT, GOOGLE_PROVIDER } from '../../fakes/model/identity.js';
import { callTool, MODEL_KEY } from '../../fakes/model/server.js';
import { formatEvent } from '../../fakes/model/wire-format.js';
import { registerCleanup, startServer } from '../../support/cleanup.js';
import {
  createGoogleAuthFile,
  createProviderFixture,
  KEYLESS_MODELS,
  OIDC_ENV,
  PNG,
} from '../../support/provider-fixture.js';
import { createTempDirectory, writeFiles } from '../../support/scratch.js';

const callRead = () => callTool('read', { path: 'a' });
const IMPERSONATION_ENV = {
  GOOGLE_CLOUD_PROJECT: GOOGLE_PROJECT,
  GOOGLE_WORKLOAD_IDENTITY_PROVIDER: GOOGLE_PROVIDER,
  GOOGLE_SERVICE_ACCOUNT: GOOGLE_ACCOUNT,
};
const BEDROCK_MODEL = 'bedrock:global.anthropic.claude-sonnet-5-6';

function writeTempFile(content) {
  const directory = createTempDirectory();
  writeFiles(directory, { file: typeof content === 'string' ? content : JSON.stringify(content) });
  return join(directory, 'file');
}

function createAwsKeyEnv({ identity }) {
  const { accessKeyId, secret, sessionToken } = identity.issueAwsKey();
  return { AWS_REGION, AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secret, AWS_SESSION_TOKEN: sessionToken };
}

const createGoogleFileEnv = (content) => ({
  GOOGLE_CLOUD_PROJECT: GOOGLE_PROJECT,
  GOOGLE_APPLICATION_CREDENTIALS: writeTempFile(content),
});

test('the network guard refuses a server that is not the model, before it connects', async () => {
  let requestCount = 0;
  const port = await startServer((_, response) => response.end(String(++requestCount)));
  const { refusals } = await createProviderFixture([], { env: { ANTHROPIC_API_KEY: MODEL_KEY } });
  await expect(fetch(`http://127.0.0.1:${port}`)).rejects.toThrow('fetch failed');
  expect([refusals.splice(0), requestCount]).toEqual([[`127.0.0.1:${port}`], 0]);
});

describe.each(KEYLESS_MODELS)('%s without a key', (model, host, variables) => {
  const createFixture = (script) => createProviderFixture(script, { model, env: { ...OIDC_ENV, ...variables } });

  test("signs in once, sends a tool's image, prices the call and redacts every token", async () => {
    const { sendTwoTurns, requests, server, env } = await createFixture(callRead);
    const { spend } = await sendTwoTurns({ images: [PNG] });
    expect(requests[1]).toMatchObject({ turn: 2, images: ['image/png'], headers: { 'x-forwarded-host': host } });
    expect(spend).toEqual({ usd: expect.closeTo(0.001, 2), unpricedTokens: 0 });
    expect(server.identity.exchangeCount).toBe(1);
    expect(new Set(server.identity.secrets.map(getRedactor(env).redactKnown))).toEqual(new Set(['[REDACTED]']));
  });

  test('shares a sign-in between parallel calls, and renews it before expiry and after a refusal', async () => {
    const { sendMessages, server, retryErrors } = await createFixture(callRead);
    await Promise.all([sendMessages(), sendMessages()]);
    expect(server.identity.exchangeCount).toBe(1);
    server.identity.revokeCredentials();
    await sendMessages();
    expect(server.identity.exchangeCount).toBe(2);
    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 56 * 60_000);
    registerCleanup({ close: () => clock.mockRestore() });
    await sendMessages();
    expect([server.identity.exchangeCount, retryErrors]).toEqual([3, []]);
  });

  test('classifies the errors of the service', async () => {
    const kinds = { rate_limit: 'transient', overflow: 'overflow', unknown_model: 'unknown_model', bad_key: 'key' };
    let error;
    const { sendMessages } = await createFixture(() => ({ error }));
    for (error of Object.keys(kinds)) await expect(sendMessages()).rejects.toMatchObject({ kind: kinds[error] });
  });

  test('retries an outage of the token service, and names the variable when it refuses the job', async () => {
    const { sendMessages, server, retryErrors, model: client } = await createFixture(callRead);
    server.identity.failures.push(503);
    await sendMessages();
    expect(retryErrors.map(({ kind }) => kind)).toEqual(['transient']);
    server.identity.revokeCredentials();
    server.identity.failures.push(0, 403);
    const error = await sendMessages().catch((thrown) => thrown);
    expect(error).toMatchObject({ kind: 'key', message: expect.stringMatching(/^Sign-in at .* 403/) });
    expect(Object.keys(variables).filter((name) => client.getFixMessage(error).includes(name))).toHaveLength(1);
  });
});

test.each([
  ['an API key', BEDROCK_MODEL, () => ({ AWS_DEFAULT_REGION: AWS_REGION, AWS_BEARER_TOKEN_BEDROCK: MODEL_KEY })],
  ['signed requests', 'bedrock:us.anthropic.claude-haiku-4-5-20251001-v1:0', createAwsKeyEnv],
  ['an ARN', 'bedrock:arn:aws:bedrock:eu-west-1:1:application-inference-profile/a1', createAwsKeyEnv],
  [
    "GitLab's ID token",
    BEDROCK_MODEL,
    ({ identity }) => ({
      AWS_REGION,
      AWS_ROLE_ARN: AWS_ROLE,
      AGENT_ID_TOKEN: identity.issueIdentityToken('sts.amazonaws.com'),
    }),
  ],
  [
    'a token file',
    BEDROCK_MODEL,
    ({ identity }) => ({
      AWS_REGION,
      AWS_ROLE_ARN: AWS_ROLE,
      AWS_WEB_IDENTITY_TOKEN_FILE: writeTempFile(`${identity.issueIdentityToken('sts.amazonaws.com')}\n`),
    }),
  ],
  ['an API key', 'foundry:team', () => ({ ANTHROPIC_FOUNDRY_RESOURCE: 'acme', ANTHROPIC_FOUNDRY_API_KEY: MODEL_KEY })],
  [
    "the portal's address",
    'azure:team',
    () => ({
      AZURE_OPENAI_API_KEY: MODEL_KEY,
      AZURE_OPENAI_ENDPOINT: 'https://acme.openai.azure.com/openai/responses?api-version=2025-04-01-preview',
    }),
  ],
  [
    'an access token',
    'vertex:gemini-4-carbon',
    () => ({ GOOGLE_CLOUD_PROJECT: GOOGLE_PROJECT, GOOGLE_CLOUD_LOCATION: 'eu', GOOGLE_OAUTH_ACCESS_TOKEN: MODEL_KEY }),
  ],
  ['impersonation', 'vertex:claude-sonnet-5-6', () => ({ ...OIDC_ENV, ...IMPERSONATION_ENV })],
  [
    "gcloud's file",
    'vertex:claude-sonnet-5-6',
    ({ identity }) =>
      createGoogleFileEnv({
        type: 'authorized_user',
        client_id: 'a',
        client_secret: 'b',
        refresh_token: identity.createSecret(),
      }),
  ],
  [
    'a service account key',
    'vertex:claude-sonnet-5-6',
    ({ identity }) => {
      const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
      identity.serviceAccountPublicKey = publicKey;
      return createGoogleFileEnv({
        type: 'service_account',
        client_email: GOOGLE_ACCOUNT,
        private_key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
      });
    },
  ],
  ["the auth action's file", 'vertex:claude-sonnet-5-6', () => createGoogleFileEnv(createGoogleAuthFile())],
])('%s works for %s', async (_, model, env) => {
  const { sendTwoTurns, requests } = await createProviderFixture(callRead, { model, env });
  await sendTwoTurns();
  expect(requests[1]).toMatchObject({ provider: model.split(':')[0], model: model.replace(/^\w+:/, ''), turn: 2 });
});

test("the token that is exchanged for a service account's is redacted too", async () => {
  const model = 'vertex:claude-sonnet-5-6';
  const variables = { ...OIDC_ENV, ...IMPERSONATION_ENV };
  const { sendTwoTurns, server, env } = await createProviderFixture(callRead, { model, env: variables });
  await sendTwoTurns();
  expect(server.identity.secrets.map(getRedactor(env).redactKnown)).toEqual(Array(3).fill('[REDACTED]'));
});

test('Bedrock refuses a signature made with another secret', async () => {
  const env = (server) => ({ ...createAwsKeyEnv(server), AWS_SECRET_ACCESS_KEY: 'another' });
  const { sendMessages } = await createProviderFixture([], { model: BEDROCK_MODEL, env });
  await expect(sendMessages()).rejects.toMatchObject({ kind: 'key', status: 403 });
});

test.each([
  ['throttlingException', 'transient'],
  ['validationException', 'rejected'],
])("Bedrock's %s inside a stream is %s", async (type, kind) => {
  const events = [formatEvent({ error: { type, message: 'Stopped.' } })];
  const { sendMessages } = await createProviderFixture(() => ({ events }), {
    model: BEDROCK_MODEL,
    env: createAwsKeyEnv,
  });
  await expect(sendMessages()).rejects.toMatchObject({ kind, message: expect.stringContaining(type) });
});

test.each([
  'not JSON',
  { type: 'external_account', audience: 'a', subject_token_type: 'b', credential_source: { environment_id: 'aws1' } },
  { type: 'external_account', audience: 'a', subject_token_type: 'b', credential_source: { executable: {} } },
])('refuses the Google credential file %j', async (content) => {
  const { sendMessages } = await createProviderFixture([], {
    model: 'vertex:claude-sonnet-5-6',
    env: createGoogleFileEnv(content),
  });
  await expect(sendMessages()).rejects.toMatchObject({
    kind: 'key',
    message: expect.stringContaining('must name a JSON file'),
  });
});

test.each([
  [undefined, { AWS_REGION, AWS_ACCESS_KEY_ID: 'a', AWS_SECRET_ACCESS_KEY: 'b' }, /No model key/],
  ['bedrock:x', { AWS_BEARER_TOKEN_BEDROCK: 'a' }, /needs AWS_REGION/],
  ['bedrock:x', { AWS_REGION: 'example.test/' }, /AWS_REGION .* only letters/],
  ['bedrock:x', { AWS_REGION }, /AWS_ACCESS_KEY_ID.*AWS_ROLE_ARN/],
  ['bedrock:x', { AWS_REGION, AWS_ACCESS_KEY_ID: 'a' }, /needs AWS_SECRET_ACCESS_KEY/],
  ['bedrock:x', { AWS_REGION, AWS_ROLE_ARN: AWS_ROLE }, /id-token: write/],
  ['vertex:x', {}, /needs GOOGLE_CLOUD_PROJECT/],
  ['vertex:x', { GOOGLE_CLOUD_PROJECT: 'a' }, /GOOGLE_APPLICATION_CREDENTIALS.*GOOGLE_WORKLOAD_IDENTITY_PROVIDER/],
  ['foundry:x', { ANTHROPIC_FOUNDRY_RESOURCE: 'a', AZURE_CLIENT_ID: 'a' }, /needs AZURE_TENANT_ID/],
  ['azure:x', { AZURE_OPENAI_API_KEY: 'a' }, /needs AZURE_OPENAI_ENDPOINT/],
])('%s with %j is an input error, before any client exists', (model, env, message) => {
  const createChains = () => createModelChains({ config: configSchema.parse({ model }), env });
  expect(createChains).toThrow(InputError);
  expect(createChains).toThrow(message);
});

describe('an identity token that is valid for one exchange', () => {
  const [model, , variables] = KEYLESS_MODELS[0];
  const env = ({ identity }) => ({
    ...variables,
    AGENT_ID_TOKEN: identity.issueIdentityToken('https://api.anthropic.com'),
  });

  test('keeps its credential after one request is forbidden', async () => {
    const forbidden = { response: [403, { error: { type: 'permission_error', message: 'No access to this model.' } }] };
    const { sendMessages, server } = await createProviderFixture([forbidden, callRead()], { model, env });
    server.identity.failures.push(0, 401, 401);
    await expect(sendMessages()).rejects.toMatchObject({ kind: 'key', message: expect.stringContaining('No access') });
    expect((await sendMessages()).calls).toHaveLength(1);
  });

  test('uses its credential until expiry when the early renewal fails', async () => {
    const { sendMessages, server } = await createProviderFixture(callRead, { model, env });
    await sendMessages();
    server.identity.failures.push(401, 401);
    const startMs = Date.now();
    const clock = jest.spyOn(Date, 'now').mockReturnValue(startMs + 56 * 60_000);
    registerCleanup({ close: () => clock.mockRestore() });
    expect((await sendMessages()).calls).toHaveLength(1);
    clock.mockReturnValue(startMs + 61 * 60_000);
    await expect(sendMessages()).rejects.toMatchObject({ kind: 'key', message: expect.stringContaining('Sign-in') });
  });
});
