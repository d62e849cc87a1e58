import { setTimeout } from 'node:timers/promises';
import { GitHub } from '@actions/github/lib/utils';
import { withCustomRequest } from '@octokit/graphql';
import * as z from 'zod';
import type { Sleep } from '../../async/retry.js';
import { describeZodIssue } from '../../domain/errors.js';
import { retryForgeRequest, ServiceUnavailableError } from '../retry.js';
import type { GitHubEndpoint } from './endpoint.js';
import { classifyGitHubError, type GraphqlError, graphqlFailureSchema, isOptionalFieldError } from './errors.js';

/** Returns a token that is valid for the next request. */
export type TokenSource = () => Promise<string>;

const REQUEST_TIMEOUT_MS = 30_000;
const API_VERSION = '2022-11-28';
/** A query line that ends in `# newer: NAME` is omitted if the server's schema lacks NAME. */
const VERSIONED_LINE = /# newer: (\w+)$/;
/** Matches the page size of each paginated connection, which a retry can reduce. */
const PAGE_SIZE = /(?<=first: )\d+(?=[^()]*\) \{\s*pageInfo)/g;
const SHRINK_FACTOR = 3;

type Variables = Record<string, unknown>;

export interface GitHubCallOptions {
  /** The permission that the SetupError reports if GitHub denies the request. */
  requiredPermission: string;
  /** The write is safe to retry. Reads are always retried. */
  isIdempotent?: boolean;
  /** Selects the GraphQL errors to ignore. Their fields are null in the data. */
  isIgnorable?: (error: GraphqlError) => boolean;
}

export interface GitHubApi {
  endpoint: GitHubEndpoint;
  /** Supplies `{owner}` and `{repo}` in `route`. */
  rest<T>(route: string, params: Variables, schema: z.ZodType<T>, options: GitHubCallOptions): Promise<T>;
  /** Supplies `$owner` and `$name`. Pass untrusted text in `variables`, never in `document`. */
  graphql<T>(document: string, variables: Variables, schema: z.ZodType<T>, options: GitHubCallOptions): Promise<T>;
  /** Returns the `Location` header of `route` without following the redirect. */
  getRedirectLocation(route: string, params: Variables, options: GitHubCallOptions): Promise<string | undefined>;
  /** Sends an unauthenticated GET request. */
  download(url: string): Promise<Response>;
  /** The number of writes sent. A change means that earlier reads may be stale. */
  getWriteCount(): number;
  sleep: Sleep;
}

export function createGitHubApi(endpoint: GitHubEndpoint, getToken: TokenSource, sleep: Sleep = setTimeout): GitHubApi {
  const log = { debug() {}, info() {}, warn() {}, error() {} };
  // The toolkit's own fetch has separate proxy rules, and bypasses the global dispatcher.
  const octokit = new GitHub({ baseUrl: endpoint.apiUrl, userAgent: 'agent-action', request: { fetch }, log });
  const graphql = withCustomRequest(octokit.request).defaults({
    baseUrl: endpoint.graphqlUrl,
    url: endpoint.graphqlUrl,
  });
  const unsupportedNames = new Set<string>();
  let writeCount = 0;

  function sendRequest<T>(
    isWrite: boolean,
    options: GitHubCallOptions,
    request: (commonOptions: Variables) => Promise<T>,
  ): Promise<T> {
    if (isWrite) writeCount += 1;
    const sendOnce = async (): Promise<T> => {
      const headers = { authorization: `Bearer ${await getToken()}`, 'x-github-api-version': API_VERSION };
      return request({ headers, request: { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) } }).catch((error) => {
        throw error instanceof ServiceUnavailableError ? error : classifyGitHubError(error, options.requiredPermission);
      });
    };
    return retryForgeRequest(sendOnce, !isWrite || options.isIdempotent === true, sleep);
  }

  async function executeGraphql(document: string, variables: Variables, options: GitHubCallOptions): Promise<unknown> {
    const lines = document.split('\n').filter((line) => !unsupportedNames.has(getVersionedName(line)));
    const repository = document.includes('$owner') ? { owner: endpoint.owner, name: endpoint.name } : {};
    try {
      return await graphql(lines.join('\n'), { ...repository, ...variables });
    } catch (error) {
      const failure = graphqlFailureSchema.safeParse(error).data;
      if (!failure) throw error;
      const isIgnored = (entry: GraphqlError): boolean => isOptionalFieldError(entry) || !!options.isIgnorable?.(entry);
      if (failure.data && failure.errors.every(isIgnored)) return failure.data;
      const errorWords = new Set(failure.data ? [] : failure.errors.flatMap(({ message }) => message.split(/\W+/)));
      const rejectedNames = lines.map(getVersionedName).filter((name) => name && errorWords.has(name));
      if (rejectedNames.length === 0) throw error;
      for (const name of rejectedNames) unsupportedNames.add(name);
      return executeGraphql(document, variables, options);
    }
  }

  const getRepositoryParams = (route: string): Variables =>
    route.includes('{repo}') ? { owner: endpoint.owner, repo: endpoint.name } : {};

  return {
    endpoint,
    sleep,
    getWriteCount: () => writeCount,
    rest: (route, params, schema, options) =>
      sendRequest(!route.startsWith('GET'), options, async (commonOptions) => {
        const { data } = await octokit.request(route, { ...getRepositoryParams(route), ...params, ...commonOptions });
        return validateResponse(schema, data);
      }),
    graphql(document, variables, schema, options) {
      let nextDocument = document;
      return sendRequest(document.startsWith('mutation'), options, async (commonOptions) => {
        const query = nextDocument;
        // GitHub times out a query after 10 s, so each retry requests smaller pages.
        nextDocument = query.replace(PAGE_SIZE, (size) => String(Math.ceil(Number(size) / SHRINK_FACTOR)));
        return validateResponse(schema, await executeGraphql(query, { ...variables, ...commonOptions }, options));
      });
    },
    getRedirectLocation: (route, params, options) =>
      sendRequest(false, options, async (commonOptions) => {
        const request = { redirect: 'manual', signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) } as const;
        return (await octokit.request(route, { ...getRepositoryParams(route), ...params, ...commonOptions, request }))
          .headers.location;
      }),
    download: (url) => fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }),
  };
}

function getVersionedName(line: string): string {
  return VERSIONED_LINE.exec(line)?.[1] ?? '';
}

/**
 * Throws a retryable error on a schema mismatch, because Octokit returns a truncated body as an empty or partial value.
 */
function validateResponse<T>(schema: z.ZodType<T>, data: unknown): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  throw new ServiceUnavailableError(
    `GitHub response failed schema validation: ${result.error.issues.slice(0, 3).map(describeZodIssue).join('; ')}`,
  );
}

/** Sends a mutation whose result is not needed. GitHub names each input type after its mutation. */
export async function sendMutation(
  api: GitHubApi,
  mutation: string,
  input: Record<string, unknown>,
  options: GitHubCallOptions,
): Promise<void> {
  const name = mutation.charAt(0).toUpperCase() + mutation.slice(1);
  const document = `mutation ${name}($input: ${name}Input!) { ${mutation}(input: $input) { clientMutationId } }`;
  await api.graphql(document, { input }, z.object({ [mutation]: z.object({}) }), options);
}
