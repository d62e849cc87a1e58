import { setTimeout } from 'node:timers/promises';
import { createRequesterFn, type RequestOptions } from '@gitbeaker/requester-utils';
import { Gitlab } from '@gitbeaker/rest';
import * as z from 'zod';
import type { Sleep } from '../../async/retry.js';
import { createRequestSender, validateResponse } from '../http.js';
import type { GitLabEndpoint } from './endpoint.js';
import { classifyGitLabError } from './errors.js';

/** GitLab's largest page. The client follows the `Link` header to the end. */
export const ALL_PAGES = { perPage: 100 };

const graphqlResponseSchema = z.object({
  data: z.unknown(),
  errors: z.array(z.object({ message: z.string() })).optional(),
});

export interface GitLabApi {
  endpoint: GitLabEndpoint;
  /** The project path, which the `rest` methods accept as the project id. */
  id: string;
  rest: InstanceType<typeof Gitlab<false>>;
  /** Retries, so a mutation must be safe to repeat. Pass untrusted text in `variables`, never in `query`. */
  graphql<T>(query: string, variables: Record<string, unknown>, schema: z.ZodType<T>): Promise<T>;
  /** Requests `path`, relative to the project's API URL, and passes the unread response to `consume`. */
  download<T>(path: string, consume: (response: Response) => Promise<T>): Promise<T>;
  /** The number of REST writes that were sent. */
  getWriteCount(): number;
  sleep: Sleep;
}

export function createGitLabApi(endpoint: GitLabEndpoint, token: string, sleep: Sleep = setTimeout): GitLabApi {
  const sendRequest = createRequestSender({ forgeName: 'GitLab', token, sleep, classifyError: classifyGitLabError });
  let writeCount = 0;

  // Gitbeaker's default requester retries a POST after a 502, which duplicates comments, and it ignores Retry-After.
  const requesterFn = createRequesterFn(
    async (_, options) => options,
    (path, options) => {
      const { method, body, searchParams, prefixUrl = '' } = options as RequestOptions;
      const url = `${prefixUrl.replace(/\/$/, '')}/${path}${searchParams ? `?${searchParams}` : ''}`;
      if (method !== 'GET') writeCount++;
      return sendRequest(url, { method, body }, method !== 'POST', async (response) => ({
        status: response.status,
        headers: Object.fromEntries(response.headers),
        body: response.status === 204 ? null : ((await response.json()) as never),
      }));
    },
  );

  return {
    endpoint,
    sleep,
    id: endpoint.path,
    getWriteCount: () => writeCount,
    rest: new Gitlab({ host: endpoint.serverUrl, requesterFn, rateLimits: {} }),
    async graphql(query, variables, schema) {
      const init = { method: 'POST', body: JSON.stringify({ query, variables }) };
      const responseBody = sendRequest(`${endpoint.serverUrl}/api/graphql`, init, true, (response) => response.json());
      const { data, errors } = await parseResponse(graphqlResponseSchema, responseBody);
      if (errors?.length) throw new Error(`GitLab GraphQL query failed: ${errors[0]?.message}`);
      return parseResponse(schema, data);
    },
    download: (path, consume) =>
      sendRequest(
        `${endpoint.serverUrl}/api/v4/projects/${encodeURIComponent(endpoint.path)}/${path}`,
        {},
        true,
        consume,
      ),
  };
}

/** Validates `responseBody`, because Gitbeaker's types declare fields that some GitLab versions and tiers omit. */
export async function parseResponse<T>(schema: z.ZodType<T>, responseBody: unknown): Promise<T> {
  return validateResponse('GitLab', schema, await responseBody);
}
