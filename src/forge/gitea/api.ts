import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import * as z from 'zod';
import type { Sleep } from '../../async/retry.js';
import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { ClientError } from '../client-error.js';
import {
  classifyTransientStatus,
  createRequestSender,
  describeFailedRequest,
  type RequestSender,
  validateResponse,
} from '../http.js';
import { ServiceUnavailableError } from '../retry.js';
import { type GiteaEndpoint, TOKEN_FIX } from './endpoint.js';

/** Gitea's default maximum. An administrator can lower it, so a short page does not mark the end of a list. */
export const PAGE_SIZE = 50;
/** Many servers are small machines with SQLite. */
const MAX_CONCURRENT_REQUESTS = 6;
const errorBodySchema = z.object({ message: z.string().min(1) });

type Query = Record<string, string | number>;

/** A `path` is relative to the repository's API URL, or to the API's root if it starts with a slash. */
export interface GiteaApi {
  endpoint: GiteaEndpoint;
  get<T>(path: string, schema: z.ZodType<T>, query?: Query): Promise<T>;
  /** Reads pages until the list ends or has `maxCount` items. */
  list<T>(path: string, itemSchema: z.ZodType<T>, query?: Query, maxCount?: number): Promise<T[]>;
  /** A POST is not retried. */
  write<T = unknown>(
    method: 'POST' | 'PATCH' | 'DELETE',
    path: string,
    body?: object,
    schema?: z.ZodType<T>,
  ): Promise<T>;
  download<T>(path: string, consume: (response: Response) => Promise<T>, query?: Query): Promise<T>;
  /** For the web routes, which take a full URL. */
  sendRequest: RequestSender;
  sleep: Sleep;
}

export function createGiteaApi(endpoint: GiteaEndpoint, token: string, sleep: Sleep = setTimeout): GiteaApi {
  const limit = pLimit(MAX_CONCURRENT_REQUESTS);
  const sendNow = createRequestSender({ forgeName: 'Gitea', token, sleep, classifyError: classifyGiteaError });
  const sendRequest: RequestSender = (...args) => limit(() => sendNow(...args));

  function buildUrl(path: string, query: Query = {}): string {
    const fullPath = path.startsWith('/') ? path : `/repos/${endpoint.path}/${path}`;
    const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
    return `${endpoint.serverUrl}/api/v1${fullPath}${search.size > 0 ? `?${search}` : ''}`;
  }
  const download: GiteaApi['download'] = (path, consume, query) =>
    sendRequest(buildUrl(path, query), {}, true, consume);

  return {
    endpoint,
    sleep,
    sendRequest,
    download,
    get: async (path, schema, query) => validateResponse('Gitea', schema, await download(path, readJson, query)),
    async list(path, itemSchema, query, maxCount = Number.POSITIVE_INFINITY) {
      const readPage = async (response: Response) => ({
        body: await readJson(response),
        totalCount: Number(response.headers.get('x-total-count') ?? maxCount),
      });
      const items = [];
      for (let page = 1; ; page++) {
        const { body, totalCount } = await download(path, readPage, { ...query, page, limit: PAGE_SIZE });
        const pageItems = validateResponse('Gitea', z.array(itemSchema), body ?? []);
        items.push(...pageItems);
        if (pageItems.length === 0 || items.length >= Math.min(totalCount, maxCount)) return items;
      }
    },
    async write(method, path, body, schema = z.any()) {
      // After a 301, fetch would repeat a POST as a GET, and the write would appear to succeed.
      const init = { method, body: body && JSON.stringify(body), redirect: 'manual' } as const;
      return validateResponse('Gitea', schema, await sendRequest(buildUrl(path), init, method !== 'POST', readJson));
    },
  };
}

/** Encodes a branch name or a file path, and preserves its slashes. */
export function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

async function readJson(response: Response): Promise<unknown> {
  return JSON.parse((await response.text()) || 'null');
}

async function classifyGiteaError(response: Response, request: string): Promise<Error> {
  const { status, headers } = response;
  const reason = errorBodySchema.safeParse(await response.json().catch(() => null)).data?.message;
  const message = describeFailedRequest('Gitea', request, status, reason ?? response.statusText);
  const transientError = classifyTransientStatus(response, message);
  if (transientError) return transientError;
  if (status < 400) return new SetupError(message, t`Use the current address of the server and the repository.`);
  if (status === 401 || status === 403) return new SetupError(message, TOKEN_FIX);
  // The API sends no HTML. A reverse proxy's 404 must not be misread as a deleted issue or a missing state branch.
  if (headers.get('content-type')?.includes('html') && request.includes('/api/v1/'))
    return new ServiceUnavailableError(message);
  return new ClientError(message, status);
}
