// Each exchange is one request. The SDKs' own versions hide the token from the redactor, or bypass the proxy settings.
import * as z from 'zod';
import { readVariable } from '../catalog.js';
import { readUrl } from '../endpoint.js';
import type { SignInContext } from './identity-token.js';
import { GRANT_TYPES, JWT_TOKEN_TYPE, requestAccessToken, requestToken } from './request-token.js';
import type { TemporaryCredential } from './source.js';

const ANTHROPIC_URL = 'https://api.anthropic.com';

const awsCredentialsSchema = z.object({
  AccessKeyId: z.string(),
  SecretAccessKey: z.string(),
  SessionToken: z.string(),
  Expiration: z.coerce.date(),
});

export async function signInToAnthropic(context: SignInContext): Promise<TemporaryCredential> {
  const { endpoint, env, getVariable, getIdentityToken } = context;
  return requestAccessToken(`${endpoint.baseUrl ?? ANTHROPIC_URL}/v1/oauth/token`, {
    headers: { 'content-type': 'application/json', 'anthropic-beta': 'oauth-2025-04-20,oidc-federation-2026-04-01' },
    body: JSON.stringify({
      grant_type: GRANT_TYPES.jwtBearer,
      assertion: await getIdentityToken(ANTHROPIC_URL),
      federation_rule_id: getVariable('ANTHROPIC_FEDERATION_RULE_ID'),
      organization_id: getVariable('ANTHROPIC_ORGANIZATION_ID'),
      service_account_id: readVariable(env, 'ANTHROPIC_SERVICE_ACCOUNT_ID'),
      workspace_id: readVariable(env, 'ANTHROPIC_WORKSPACE_ID'),
    }),
  });
}

export async function signInToOpenAi({
  env,
  getVariable,
  getIdentityToken,
}: SignInContext): Promise<TemporaryCredential> {
  return requestAccessToken('https://auth.openai.com/oauth/token', {
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({
      grant_type: GRANT_TYPES.tokenExchange,
      subject_token: await getIdentityToken(readVariable(env, 'OPENAI_WIF_AUDIENCE') ?? 'https://api.openai.com/v1'),
      subject_token_type: JWT_TOKEN_TYPE,
      identity_provider_id: getVariable('OPENAI_IDENTITY_PROVIDER_ID'),
      service_account_id: getVariable('OPENAI_SERVICE_ACCOUNT_ID'),
    }),
  });
}

export async function signInToEntra({
  env,
  getVariable,
  getIdentityToken,
}: SignInContext): Promise<TemporaryCredential> {
  const authority = readUrl(env, 'AZURE_AUTHORITY_HOST') ?? 'https://login.microsoftonline.com';
  const tenant = encodeURIComponent(getVariable('AZURE_TENANT_ID'));
  return requestAccessToken(new URL(`/${tenant}/oauth2/v2.0/token`, authority).href, {
    body: new URLSearchParams({
      grant_type: 'client_credentials',
      client_id: getVariable('AZURE_CLIENT_ID'),
      scope: 'https://ai.azure.com/.default',
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
      client_assertion: await getIdentityToken('api://AzureADTokenExchange'),
    }),
  });
}

/** The leaf elements of an STS response. Its credential values hold no character that XML escapes. */
function parseXmlFields(xml: string): Record<string, string | undefined> {
  return Object.fromEntries(
    Array.from(xml.matchAll(/<(\w+)>([^<]*)<\/\1>/g), ([, name, value]) => [name, value?.trim()]),
  );
}

export async function signInToAws(context: SignInContext): Promise<TemporaryCredential> {
  const { endpoint, env, getVariable, getIdentityToken } = context;
  const url = readUrl(env, 'AWS_ENDPOINT_URL_STS') ?? `https://sts.${endpoint.region}.amazonaws.com`;
  const body = new URLSearchParams({
    Action: 'AssumeRoleWithWebIdentity',
    Version: '2011-06-15',
    RoleArn: getVariable('AWS_ROLE_ARN'),
    RoleSessionName: 'agent-action',
    WebIdentityToken: await getIdentityToken('sts.amazonaws.com'),
  });
  const fields = await requestToken(url, { method: 'POST', body }, awsCredentialsSchema, parseXmlFields);
  const { AccessKeyId: accessKeyId, SecretAccessKey: secret, SessionToken: sessionToken, Expiration } = fields;
  return { credential: { type: 'aws', secret, accessKeyId, sessionToken }, expiresAtMs: Expiration.getTime() };
}
