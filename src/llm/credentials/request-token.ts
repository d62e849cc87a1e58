import * as z from 'zod';
import { getErrorMessage } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { parseJson } from '../../domain/json.js';
import { ConnectionError, ModelError } from '../errors.js';
import type { TemporaryCredential } from './source.js';

export const GRANT_TYPES = {
  jwtBearer: 'urn:ietf:params:oauth:grant-type:jwt-bearer',
  tokenExchange: 'urn:ietf:params:oauth:grant-type:token-exchange',
};
export const JWT_TOKEN_TYPE = 'urn:ietf:params:oauth:token-type:jwt';
const SIGN_IN_TIMEOUT_MS = 30_000;
/** AWS reports both of these with status 400. */
const TRANSIENT_CAUSE = /Throttling|IDPCommunicationError/;

const accessTokenSchema = z.object({ access_token: z.string().min(1), expires_in: z.coerce.number().default(3600) });

/** `status` is undefined if no response arrived. */
function createSignInError(service: string, status: number | undefined, cause: string): ModelError {
  const message = status
    ? t`Sign-in at ${service} failed with status ${status}: ${cause}`
    : t`Sign-in at ${service} failed: ${cause}`;
  if (status === undefined) return new ConnectionError(message);
  const isTransient = status >= 500 || status === 408 || status === 429 || TRANSIENT_CAUSE.test(cause);
  return new ModelError(isTransient ? 'transient' : 'key', message);
}

/** One request to a token service. Throws `ModelError`. */
export async function requestToken<T>(
  url: string,
  init: RequestInit,
  schema: z.ZodType<T>,
  parseBody: (text: string) => unknown = parseJson,
): Promise<T> {
  const { host } = new URL(url);
  // A redirect would carry the identity token to another host.
  const { ok, status, text } = await fetch(url, {
    ...init,
    redirect: 'manual',
    signal: AbortSignal.timeout(SIGN_IN_TIMEOUT_MS),
  })
    .then(async (response) => ({ ok: response.ok, status: response.status, text: await response.text() }))
    .catch((error: unknown) => {
      throw createSignInError(host, undefined, getErrorMessage(error));
    });
  if (!ok) throw createSignInError(host, status, text.replace(/\s+/g, ' '));
  const parsed = schema.safeParse(parseBody(text));
  // The body may hold a token, so it is not quoted.
  if (!parsed.success) throw createSignInError(host, status, t`the response holds no valid token`);
  return parsed.data;
}

/** Posts to an OAuth token endpoint. */
export async function requestAccessToken(url: string, init: RequestInit): Promise<TemporaryCredential> {
  const { access_token, expires_in } = await requestToken(url, { method: 'POST', ...init }, accessTokenSchema);
  return { credential: { type: 'token', secret: access_token }, expiresAtMs: Date.now() + expires_in * 1000 };
}
