import { createPrivateKey } from 'node:crypto';
import { createAppAuth } from '@octokit/auth-app';
import * as z from 'zod';
import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { isClientError } from '../client-error.js';
import type { Connection } from '../forge.js';
import { createGitHubApi, type TokenSource } from './api.js';
import { type GitHubEndpoint, getFullName } from './endpoint.js';

/** The minimum remaining lifetime of a token, so that it does not expire during a slow clone or push. */
const RENEW_BEFORE_MS = 10 * 60_000;
const KEY_FIX = t`Set AGENT_APP_ID to the App's ID and AGENT_APP_PRIVATE_KEY to the whole .pem file from its settings.`;

const installationSchema = z.object({ id: z.number() });
const installationTokenSchema = z.object({ token: z.string(), expires_at: z.iso.datetime({ offset: true }) });

/** Authenticates as a GitHub App. Installation tokens expire after one hour and are scoped to this repository. */
export function createAppTokenSource(endpoint: GitHubEndpoint, { env, onSecret, sleep }: Connection): TokenSource {
  const appId = env.AGENT_APP_ID?.trim();
  if (!appId) throw new SetupError(t`AGENT_APP_PRIVATE_KEY is set, but AGENT_APP_ID is empty.`, KEY_FIX);
  const auth = createAppAuth({ appId, privateKey: parsePrivateKey(env.AGENT_APP_PRIVATE_KEY ?? '') });
  const api = createGitHubApi(endpoint, async () => (await auth({ type: 'app' })).token, sleep);
  let cachedToken: Promise<z.output<typeof installationTokenSchema>> | null = null;

  async function createInstallationToken(): Promise<z.output<typeof installationTokenSchema>> {
    try {
      const { id } = await api.rest('GET /repos/{owner}/{repo}/installation', {}, installationSchema, {
        requiredPermission: 'metadata: read',
      });
      const request = { id, repositories: [endpoint.name] };
      const options = { requiredPermission: 'metadata: read', isIdempotent: true };
      const result = await api.rest(
        'POST /app/installations/{id}/access_tokens',
        request,
        installationTokenSchema,
        options,
      );
      onSecret?.(result.token);
      return result;
    } catch (error) {
      cachedToken = null;
      if (isClientError(error, 404)) {
        throw new SetupError(
          t`The GitHub App is not installed on ${getFullName(endpoint)}.`,
          t`Install it from the App's settings page.`,
        );
      }
      throw error instanceof SetupError
        ? new SetupError(t`GitHub rejected AGENT_APP_ID=${appId} with its AGENT_APP_PRIVATE_KEY.`, KEY_FIX)
        : error;
    }
  }

  return async () => {
    cachedToken ??= createInstallationToken();
    const awaitedToken = cachedToken;
    const { token, expires_at } = await awaitedToken;
    if (Date.parse(expires_at) - Date.now() > RENEW_BEFORE_MS) return token;
    // Concurrent requests share one renewal.
    if (cachedToken === awaitedToken || cachedToken === null) cachedToken = createInstallationToken();
    return (await cachedToken).token;
  };
}

function parsePrivateKey(text: string): string {
  try {
    // A key stored in a single-line field contains escaped newlines.
    const key = createPrivateKey(text.trim().replaceAll('\\n', '\n'));
    return key.export({ type: 'pkcs8', format: 'pem' }).toString();
  } catch {
    throw new SetupError(t`AGENT_APP_PRIVATE_KEY is empty or is not a PEM private key.`, KEY_FIX);
  }
}
