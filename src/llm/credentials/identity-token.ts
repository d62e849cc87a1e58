import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { getErrorMessage, InputError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { getRedactor } from '../../text/redact.js';
import { readVariable } from '../catalog.js';
import { readUrl } from '../endpoint.js';
import { ModelError } from '../errors.js';
import type { ModelEndpoint, Provider } from '../types.js';
import { requestToken } from './request-token.js';
import type { TemporaryCredential } from './source.js';

export interface SignInContext {
  endpoint: ModelEndpoint;
  env: NodeJS.ProcessEnv;
  /** Reads one of the provider's `keylessVariables`. */
  getVariable(name: string): string;
  /** The job's OIDC token. Each exchange needs a new one. */
  getIdentityToken(audience: string): Promise<string>;
}

export type SignIn = (context: SignInContext) => Promise<TemporaryCredential>;

/** A Kubernetes runner keeps a rotated token in the file that these name. */
const TOKEN_FILE_VARIABLES: Partial<Record<Provider, string>> = {
  anthropic: 'ANTHROPIC_IDENTITY_TOKEN_FILE',
  bedrock: 'AWS_WEB_IDENTITY_TOKEN_FILE',
  foundry: 'AZURE_FEDERATED_TOKEN_FILE',
  azure: 'AZURE_FEDERATED_TOKEN_FILE',
};

export async function readTokenFile(path: string): Promise<string> {
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    throw new ModelError('key', t`The credential file cannot be read: ${getErrorMessage(error)}`);
  });
  return text.trim();
}

function selectTokenReader(provider: Provider, env: NodeJS.ProcessEnv): SignInContext['getIdentityToken'] {
  const fileVariable = TOKEN_FILE_VARIABLES[provider];
  const path = fileVariable && readVariable(env, fileVariable);
  if (path) return () => readTokenFile(path);
  const jobToken = readVariable(env, 'AGENT_ID_TOKEN');
  if (jobToken) return async () => jobToken;
  const requestUrl = readUrl(env, 'ACTIONS_ID_TOKEN_REQUEST_URL');
  const bearer = readVariable(env, 'ACTIONS_ID_TOKEN_REQUEST_TOKEN');
  if (!requestUrl || !bearer) {
    throw new InputError(
      t`Keyless sign-in to ${provider} needs an OIDC token. Give the job the permission \`id-token: write\`, or on GitLab declare AGENT_ID_TOKEN under \`id_tokens\`.`,
    );
  }
  // `getIDToken` of @actions/core prints the token in a workflow command, which would corrupt the CLI's stdout.
  return async (audience) => {
    const url = new URL(requestUrl);
    url.searchParams.set('audience', audience);
    const headers = { authorization: `Bearer ${bearer}` };
    return (await requestToken(url.href, { headers }, z.object({ value: z.string().min(1) }))).value;
  };
}

/** Throws `InputError` if the job has no OIDC token. */
export function createIdentityTokenReader(
  provider: Provider,
  env: NodeJS.ProcessEnv,
): SignInContext['getIdentityToken'] {
  const readToken = selectTokenReader(provider, env);
  return async (audience) => {
    const token = await readToken(audience);
    getRedactor(env).addSecret(token);
    return token;
  };
}
