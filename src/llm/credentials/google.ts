// google-auth-library is not used here: its token exchange takes no `fetch`, so it would bypass the proxy settings.

import { sign } from 'node:crypto';
import * as z from 'zod';
import { getErrorMessage } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { parseJson } from '../../domain/json.js';
import { getRedactor, type Redactor } from '../../text/redact.js';
import { readVariable } from '../catalog.js';
import { ModelError } from '../errors.js';
import { readTokenFile, type SignInContext } from './identity-token.js';
import { GRANT_TYPES, JWT_TOKEN_TYPE, requestAccessToken, requestToken } from './request-token.js';
import type { TemporaryCredential } from './source.js';

const SCOPE = 'https://www.googleapis.com/auth/cloud-platform';
const OAUTH_URL = 'https://oauth2.googleapis.com/token';
const STS_URL = 'https://sts.googleapis.com/v1/token';
const ASSERTION_LIFETIME_SECONDS = 3600;

const serviceAccountSchema = z.object({
  type: z.literal('service_account'),
  client_email: z.string(),
  private_key: z.string(),
  token_uri: z.url().default(OAUTH_URL),
});
const userSchema = z.object({
  type: z.literal('authorized_user'),
  client_id: z.string(),
  client_secret: z.string(),
  refresh_token: z.string(),
});
const formatSchema = z.object({ subject_token_field_name: z.string().optional() }).optional();
const externalAccountSchema = z.object({
  type: z.literal('external_account'),
  audience: z.string(),
  subject_token_type: z.string(),
  token_url: z.url().default(STS_URL),
  service_account_impersonation_url: z.url().optional(),
  // Strict, because the other sources ask a metadata server or run a program.
  credential_source: z.union([
    z.strictObject({ file: z.string(), format: formatSchema }),
    z.strictObject({ url: z.url(), headers: z.record(z.string(), z.string()).optional(), format: formatSchema }),
  ]),
});
const credentialFileSchema = z.discriminatedUnion('type', [serviceAccountSchema, userSchema, externalAccountSchema]);
const impersonationSchema = z.object({ accessToken: z.string().min(1), expireTime: z.coerce.date() });

type ExternalAccount = z.output<typeof externalAccountSchema>;

async function exchangeIdentityToken(
  account: Omit<ExternalAccount, 'type' | 'credential_source'>,
  identityToken: string,
  redactor: Redactor,
): Promise<TemporaryCredential> {
  const federated = await requestAccessToken(account.token_url, {
    body: new URLSearchParams({
      grant_type: GRANT_TYPES.tokenExchange,
      audience: account.audience,
      scope: SCOPE,
      requested_token_type: 'urn:ietf:params:oauth:token-type:access_token',
      subject_token: identityToken,
      subject_token_type: account.subject_token_type,
    }),
  });
  const url = account.service_account_impersonation_url;
  if (!url) return federated;
  redactor.addSecret(federated.credential.secret);
  const headers = { authorization: `Bearer ${federated.credential.secret}`, 'content-type': 'application/json' };
  const request = { method: 'POST', headers, body: JSON.stringify({ scope: [SCOPE] }) };
  const { accessToken, expireTime } = await requestToken(url, request, impersonationSchema);
  return { credential: { type: 'token', secret: accessToken }, expiresAtMs: expireTime.getTime() };
}

export async function signInToGoogle({
  env,
  getVariable,
  getIdentityToken,
}: SignInContext): Promise<TemporaryCredential> {
  const audience = getVariable('GOOGLE_WORKLOAD_IDENTITY_PROVIDER').replace(
    /^.*?(?=projects\/)/,
    '//iam.googleapis.com/',
  );
  const email = readVariable(env, 'GOOGLE_SERVICE_ACCOUNT');
  const account = {
    audience,
    subject_token_type: JWT_TOKEN_TYPE,
    token_url: STS_URL,
    service_account_impersonation_url:
      email && `https://iamcredentials.googleapis.com/v1/projects/-/serviceAccounts/${email}:generateAccessToken`,
  };
  return exchangeIdentityToken(account, await getIdentityToken(`https:${audience}`), getRedactor(env));
}

async function readSubjectToken({ credential_source: source }: ExternalAccount): Promise<string> {
  const text =
    'file' in source
      ? await readTokenFile(source.file)
      : await requestToken(source.url, { headers: source.headers }, z.string(), String);
  const field = source.format?.subject_token_field_name;
  const token = field ? z.object({ [field]: z.string() }).safeParse(parseJson(text)).data?.[field] : text;
  if (!token) throw new ModelError('key', t`The credential_source in GOOGLE_APPLICATION_CREDENTIALS gave no token.`);
  return token;
}

function createAssertion({ client_email, private_key, token_uri }: z.output<typeof serviceAccountSchema>): string {
  const iat = Math.floor(Date.now() / 1000);
  const claims = { iss: client_email, scope: SCOPE, aud: token_uri, iat, exp: iat + ASSERTION_LIFETIME_SECONDS };
  const parts = [{ alg: 'RS256', typ: 'JWT' }, claims].map((part) =>
    Buffer.from(JSON.stringify(part)).toString('base64url'),
  );
  try {
    return [...parts, sign('RSA-SHA256', Buffer.from(parts.join('.')), private_key).toString('base64url')].join('.');
  } catch (error) {
    throw new ModelError(
      'key',
      t`The private_key in GOOGLE_APPLICATION_CREDENTIALS is invalid: ${getErrorMessage(error)}`,
    );
  }
}

/** Takes a service account key, gcloud's user credentials, or the file that google-github-actions/auth writes. */
export async function signInWithCredentialFile(path: string, redactor: Redactor): Promise<TemporaryCredential> {
  const { data: file } = credentialFileSchema.safeParse(parseJson(await readTokenFile(path)));
  switch (file?.type) {
    case 'service_account': {
      redactor.addSecret(file.private_key);
      const body = new URLSearchParams({ grant_type: GRANT_TYPES.jwtBearer, assertion: createAssertion(file) });
      return requestAccessToken(file.token_uri, { body });
    }
    case 'authorized_user': {
      const { client_id, client_secret, refresh_token } = file;
      for (const secret of [client_secret, refresh_token]) redactor.addSecret(secret);
      const body = new URLSearchParams({ grant_type: 'refresh_token', client_id, client_secret, refresh_token });
      return requestAccessToken(OAUTH_URL, { body });
    }
    case 'external_account': {
      const identityToken = await readSubjectToken(file);
      redactor.addSecret(identityToken);
      return exchangeIdentityToken(file, identityToken, redactor);
    }
    default:
      throw new ModelError(
        'key',
        t`GOOGLE_APPLICATION_CREDENTIALS must name a JSON file of type service_account, authorized_user, or external_account with a file or URL source.`,
      );
  }
}
