import { createHash } from 'node:crypto';
import * as z from 'zod';
import { parseRetryAfterMs } from '../../async/retry.js';
import { InputError, TransientError } from '../../domain/errors.js';
import { parseJson } from '../../domain/json.js';
import { toSingleLine } from '../../render/escape.js';
import { describeNetworkError, TIMEOUT_MS } from '../message.js';
import { isConnectFailure, retryNotifyRequest } from '../retry.js';
import type { NotifySettings } from '../settings.js';

const HOSTS = { lark: 'https://open.larksuite.com', feishu: 'https://open.feishu.cn' };
/** Rate limits of an app, a chat and the message service. They may come with HTTP 400 or 200 instead of 429. */
const RATE_LIMIT_CODES = [99991400, 230020, 11232, 11233];
/** Each call creates another document. Every other request is a read, is idempotent or carries a `createIdempotencyKey` value. */
const NON_IDEMPOTENT_PATH = 'docx/v1/documents';
const TOKEN_RENEWAL_MARGIN_MS = 60_000;

const envelopeSchema = z.looseObject({ code: z.number(), msg: z.string().default('') });
const tokenResponseSchema = z.object({ tenant_access_token: z.string(), expire: z.number() });

/** Sends a POST with `body`, or a GET without one, and returns the response's `data` field. */
export type LarkApi = <T>(path: string, dataSchema: z.ZodType<T>, body?: unknown) => Promise<T>;

export function createLarkApi({ config, env, timeoutMs = TIMEOUT_MS, sleep }: NotifySettings): LarkApi {
  const host = env.LARK_BASE_URL?.trim().replace(/\/$/, '') || HOSTS[config.lark.domain];
  let session: { token: string; expiresAt: number } | undefined;

  async function getAccessToken(): Promise<string> {
    if (session && Date.now() < session.expiresAt) return session.token;
    const body = {
      app_id: readRequiredVariable(env, 'LARK_APP_ID'),
      app_secret: readRequiredVariable(env, 'LARK_APP_SECRET'),
    };
    const payload = await retryNotifyRequest(
      () => sendRequest(host, 'auth/v3/tenant_access_token/internal', { body, timeoutMs }),
      sleep,
    );
    const { tenant_access_token: token, expire } = parseResponse(tokenResponseSchema, payload);
    session = { token, expiresAt: Date.now() + expire * 1000 - TOKEN_RENEWAL_MARGIN_MS };
    return token;
  }

  return async (path, dataSchema, body) => {
    const token = await getAccessToken();
    const payload = await retryNotifyRequest(() => sendRequest(host, path, { body, token, timeoutMs }), sleep);
    return parseResponse(dataSchema, payload.data);
  };
}

/** A UUID derived from `parts`, which Lark uses to deduplicate a repeated write. */
export function createIdempotencyKey(...parts: unknown[]): string {
  const hex = createHash('sha256').update(JSON.stringify(parts)).digest('hex');
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(12, 15)}-8${hex.slice(15, 18)}-${hex.slice(18, 30)}`;
}

async function sendRequest(
  host: string,
  path: string,
  { body, token, timeoutMs }: { body: unknown; token?: string; timeoutMs: number },
): Promise<z.output<typeof envelopeSchema>> {
  const isIdempotent = path !== NON_IDEMPOTENT_PATH;
  const throwNetworkError = (error: unknown): never => {
    const message = `Lark could not be reached (${describeNetworkError(error)}).`;
    throw isIdempotent || isConnectFailure(error) ? new TransientError(message) : new Error(message);
  };
  const response = await fetch(`${host}/open-apis/${path}`, {
    method: body === undefined ? 'GET' : 'POST',
    headers: {
      'content-type': 'application/json; charset=utf-8',
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(body),
    redirect: 'error',
    signal: AbortSignal.timeout(timeoutMs),
  }).catch(throwNetworkError);
  const payload = envelopeSchema.safeParse(parseJson(await response.text().catch(throwNetworkError))).data;
  if (response.ok && payload?.code === 0) return payload;

  const reason = payload ? `${payload.code}: ${toSingleLine(payload.msg, 300)}` : `HTTP ${response.status}`;
  const message = `Lark refused ${path.replace(/\?.*/, '')} (${reason}).`;
  const retryAfterMs = parseRetryAfterMs(response.headers);
  if (response.status === 429 || RATE_LIMIT_CODES.includes(payload?.code ?? 0)) {
    const resetMs = Number(response.headers.get('x-ogw-ratelimit-reset')) * 1000;
    throw new TransientError(message, resetMs > 0 ? resetMs : retryAfterMs);
  }
  throw response.status >= 500 && isIdempotent ? new TransientError(message, retryAfterMs) : new Error(message);
}

function readRequiredVariable(env: NodeJS.ProcessEnv, name: string): string {
  const value = env[name]?.trim();
  if (!value) throw new InputError(`${name} is not set. Lark needs both LARK_APP_ID and LARK_APP_SECRET.`);
  return value;
}

function parseResponse<T>(schema: z.ZodType<T>, payload: unknown): T {
  const parsed = schema.safeParse(payload);
  if (!parsed.success)
    throw new Error(
      `Lark's response does not match the expected schema: ${toSingleLine(z.prettifyError(parsed.error))}`,
    );
  return parsed.data;
}
