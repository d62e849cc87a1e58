// GitHub's OIDC issuer, and the token services that exchange its tokens for a provider's credentials.
import { createVerify, randomBytes } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { assertValidRequest, readBearer } from './wire-format.js';

export const AWS_REGION = 'eu-west-1';
export const AWS_ROLE = 'arn:aws:iam::123456789012:role/agent';
export const GOOGLE_PROJECT = 'example-project';
export const GOOGLE_PROVIDER = 'projects/123/locations/global/workloadIdentityPools/github/providers/agent';
export const GOOGLE_ACCOUNT = `agent@${GOOGLE_PROJECT}.iam.gserviceaccount.com`;
export const OIDC_REQUEST_TOKEN = ['oidc', 'request', '0123456789'].join('-');

const TOKEN_EXCHANGE = 'urn:ietf:params:oauth:grant-type:token-exchange';
const JWT_BEARER = 'urn:ietf:params:oauth:grant-type:jwt-bearer';
const JWT_TYPE = 'urn:ietf:params:oauth:token-type:jwt';
const GOOGLE_SCOPE = 'https://www.googleapis.com/auth/cloud-platform';

function assertFields(actual, expected) {
  for (const [name, value] of Object.entries(expected)) {
    assertValidRequest(actual[name] === value, `${name} must be ${value}, but is ${actual[name]}`);
  }
}

function createTokenStore() {
  const audiences = new Map<string, string>();
  const store = {
    /** Every secret that was issued. */
    secrets: [] as string[],
    exchangeCount: 0,
    lifetimeSeconds: 3600,
    /** Statuses with which the next requests fail. */
    failures: [] as number[],
    serviceAccountPublicKey: null,
    providersByToken: new Map<string, string[]>(),
    awsKeys: new Map(),
    createSecret() {
      store.secrets.push(randomBytes(20).toString('hex'));
      return store.secrets.at(-1);
    },
    issueIdentityToken(audience) {
      const token = store.createSecret();
      audiences.set(token, audience);
      return token;
    },
    /** As at Anthropic, an identity token is valid once. */
    redeemIdentityToken(token, audience) {
      assertValidRequest(audiences.get(token) === audience, `The identity token is used up, or not for ${audience}.`);
      audiences.delete(token);
      store.exchangeCount++;
    },
    issueAccessToken(...providers) {
      const access_token = store.createSecret();
      store.providersByToken.set(access_token, providers);
      return { access_token, token_type: 'Bearer', expires_in: store.lifetimeSeconds };
    },
    issueAwsKey() {
      const key = {
        accessKeyId: store.createSecret(),
        secret: store.createSecret(),
        sessionToken: store.createSecret(),
      };
      store.awsKeys.set(key.accessKeyId, key);
      return key;
    },
    getExpiryTime: () => new Date(Date.now() + store.lifetimeSeconds * 1000).toISOString(),
    isTokenValid: (provider, token) => store.providersByToken.get(token)?.includes(provider) ?? false,
    findAwsKey: (accessKeyId) => store.awsKeys.get(accessKeyId),
    revokeCredentials() {
      store.providersByToken.clear();
      store.awsKeys.clear();
    },
  };
  return store;
}

/** By the real host and path. A handler returns the response's body, as XML if it is a string. */
const HANDLERS = {
  'token.actions.test/idtoken'(store, fields, headers) {
    assertFields({ bearer: readBearer(headers), ...fields }, { bearer: OIDC_REQUEST_TOKEN, 'api-version': '2.0' });
    return { value: store.issueIdentityToken(fields.audience) };
  },
  'api.anthropic.com/v1/oauth/token'(store, fields, headers) {
    assertFields(fields, { grant_type: JWT_BEARER, federation_rule_id: 'fdrl_1', organization_id: 'org_1' });
    assertValidRequest(headers['anthropic-beta']?.includes('oidc-federation'), 'The federation beta is missing.');
    store.redeemIdentityToken(fields.assertion, 'https://api.anthropic.com');
    return store.issueAccessToken('anthropic');
  },
  'auth.openai.com/oauth/token'(store, fields) {
    assertFields(fields, {
      grant_type: TOKEN_EXCHANGE,
      subject_token_type: JWT_TYPE,
      identity_provider_id: 'idp_1',
      service_account_id: 'sa_1',
    });
    store.redeemIdentityToken(fields.subject_token, 'https://api.openai.com/v1');
    return store.issueAccessToken('openai');
  },
  'login.microsoftonline.com/tenant-1/oauth2/v2.0/token'(store, fields) {
    assertFields(fields, {
      grant_type: 'client_credentials',
      client_id: 'client-1',
      scope: 'https://ai.azure.com/.default',
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
    });
    store.redeemIdentityToken(fields.client_assertion, 'api://AzureADTokenExchange');
    return store.issueAccessToken('foundry', 'azure');
  },
  [`sts.${AWS_REGION}.amazonaws.com/`](store, fields) {
    assertFields(fields, { Action: 'AssumeRoleWithWebIdentity', Version: '2011-06-15', RoleArn: AWS_ROLE });
    assertValidRequest(/^[\w+=,.@-]{2,64}$/.test(fields.RoleSessionName ?? ''), 'RoleSessionName is invalid.');
    store.redeemIdentityToken(fields.WebIdentityToken, 'sts.amazonaws.com');
    const { accessKeyId, secret, sessionToken } = store.issueAwsKey();
    return `<AssumeRoleWithWebIdentityResponse xmlns="https://sts.amazonaws.com/doc/2011-06-15/">
      <AssumeRoleWithWebIdentityResult><Credentials>
        <AccessKeyId>${accessKeyId}</AccessKeyId><SecretAccessKey>${secret}</SecretAccessKey>
        <SessionToken>${sessionToken}</SessionToken><Expiration>${store.getExpiryTime()}</Expiration>
      </Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>`;
  },
  'sts.googleapis.com/v1/token'(store, fields) {
    const audience = `//iam.googleapis.com/${GOOGLE_PROVIDER}`;
    assertFields(fields, { grant_type: TOKEN_EXCHANGE, subject_token_type: JWT_TYPE, audience, scope: GOOGLE_SCOPE });
    store.redeemIdentityToken(fields.subject_token, `https:${audience}`);
    return store.issueAccessToken('vertex');
  },
  [`iamcredentials.googleapis.com/v1/projects/-/serviceAccounts/${GOOGLE_ACCOUNT}:generateAccessToken`](
    store,
    fields,
    headers,
  ) {
    assertValidRequest(store.isTokenValid('vertex', readBearer(headers)), 'The federated token is invalid.');
    assertValidRequest(fields.scope.includes(GOOGLE_SCOPE), 'The scope is missing.');
    return { accessToken: store.issueAccessToken('vertex').access_token, expireTime: store.getExpiryTime() };
  },
  'oauth2.googleapis.com/token'(store, fields) {
    if (fields.grant_type === 'refresh_token') {
      assertValidRequest(store.secrets.includes(fields.refresh_token), 'The refresh token is invalid.');
    } else {
      assertFields(fields, { grant_type: JWT_BEARER });
      const [header, claims, signature] = fields.assertion.split('.');
      const verifier = createVerify('RSA-SHA256').update(`${header}.${claims}`);
      assertValidRequest(
        verifier.verify(store.serviceAccountPublicKey, signature, 'base64url'),
        'Invalid JWT signature.',
      );
      assertFields(JSON.parse(Buffer.from(claims, 'base64url').toString()), {
        iss: GOOGLE_ACCOUNT,
        scope: GOOGLE_SCOPE,
      });
    }
    return store.issueAccessToken('vertex');
  },
};

export function createIdentityServices() {
  const store = createTokenStore();

  async function createResponse(handler, incoming, query) {
    const body = await text(incoming);
    const isJson = incoming.headers['content-type']?.includes('json');
    const fields = isJson ? JSON.parse(body) : Object.fromEntries(body ? new URLSearchParams(body) : query);
    const status = store.failures.shift();
    return status ? [status, { error: 'scripted_failure' }] : [200, handler(store, fields, incoming.headers)];
  }

  /** Returns false if the request is not for a token service. */
  function handleRequest(incoming, response) {
    const { pathname, searchParams } = new URL(incoming.url, 'http://localhost');
    const handler = HANDLERS[`${incoming.headers['x-forwarded-host']}${pathname}`];
    if (!handler) return false;
    void createResponse(handler, incoming, searchParams)
      .catch((error) => [400, { error: 'invalid_grant', error_description: error.message }])
      .then(([status, body]) => {
        const isXml = typeof body === 'string';
        response.writeHead(status, { 'content-type': isXml ? 'text/xml' : 'application/json' });
        response.end(isXml ? body : JSON.stringify(body));
      });
    return true;
  }

  return Object.assign(store, { handleRequest });
}
