// Every credential comes from a variable that is named here. No SDK's default chain runs, so no metadata server is asked.

import { InputError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { getRedactor } from '../../text/redact.js';
import { PROVIDERS, readVariable } from '../catalog.js';
import { throwMissingVariable } from '../endpoint.js';
import type { ModelEndpoint, Provider } from '../types.js';
import { signInToAnthropic, signInToAws, signInToEntra, signInToOpenAi } from './exchanges.js';
import { signInToGoogle, signInWithCredentialFile } from './google.js';
import { createIdentityTokenReader, type SignIn } from './identity-token.js';
import { type CredentialSource, createRenewingSource, createStaticSource } from './source.js';

const HEADER_SAFE = /^[\x21-\x7e]+$/;

const KEYLESS_SIGN_INS: Partial<Record<Provider, SignIn>> = {
  anthropic: signInToAnthropic,
  openai: signInToOpenAi,
  bedrock: signInToAws,
  vertex: signInToGoogle,
  foundry: signInToEntra,
  azure: signInToEntra,
};

/** All models of a provider share one sign-in, because an identity token may be valid for one exchange only. */
const sourcesByEnv = new WeakMap<NodeJS.ProcessEnv, Map<Provider, CredentialSource>>();

function readSecret(env: NodeJS.ProcessEnv, variable: string): string | undefined {
  const secret = readVariable(env, variable);
  if (!secret || HEADER_SAFE.test(secret)) return secret;
  throw new InputError(t`${variable} holds a space or a character that no key has. Copy the key again.`);
}

function findAwsKeys(name: string, env: NodeJS.ProcessEnv): CredentialSource | undefined {
  const accessKeyId = readSecret(env, 'AWS_ACCESS_KEY_ID');
  if (!accessKeyId) return undefined;
  const secret = readSecret(env, 'AWS_SECRET_ACCESS_KEY') ?? throwMissingVariable(name, 'AWS_SECRET_ACCESS_KEY');
  const sessionToken = readSecret(env, 'AWS_SESSION_TOKEN');
  return createStaticSource('AWS_ACCESS_KEY_ID', { type: 'aws', secret, accessKeyId, sessionToken });
}

function findGoogleCredentials(env: NodeJS.ProcessEnv): CredentialSource | undefined {
  const secret = readSecret(env, 'GOOGLE_OAUTH_ACCESS_TOKEN');
  if (secret) return createStaticSource('GOOGLE_OAUTH_ACCESS_TOKEN', { type: 'token', secret });
  const { keyVariable } = PROVIDERS.vertex;
  const path = readVariable(env, keyVariable);
  if (!path) return undefined;
  const redactor = getRedactor(env);
  return createRenewingSource(keyVariable, redactor, () => signInWithCredentialFile(path, redactor));
}

function findApiKey(provider: Provider, env: NodeJS.ProcessEnv): CredentialSource | undefined {
  const { keyVariable } = PROVIDERS[provider];
  const secret = readSecret(env, keyVariable);
  return secret ? createStaticSource(keyVariable, { type: 'key', secret }) : undefined;
}

function findKeylessSource(
  name: string,
  endpoint: ModelEndpoint,
  env: NodeJS.ProcessEnv,
): CredentialSource | undefined {
  const { keylessVariables } = PROVIDERS[endpoint.provider];
  const [variable] = keylessVariables;
  const signIn = KEYLESS_SIGN_INS[endpoint.provider];
  if (!signIn || !variable || !readVariable(env, variable)) return undefined;
  const getVariable = (required: string): string => readVariable(env, required) ?? throwMissingVariable(name, required);
  for (const required of keylessVariables) getVariable(required);
  const getIdentityToken = createIdentityTokenReader(endpoint.provider, env);
  return createRenewingSource(variable, getRedactor(env), () =>
    signIn({ endpoint, env, getVariable, getIdentityToken }),
  );
}

function createSource(endpoint: ModelEndpoint, env: NodeJS.ProcessEnv): CredentialSource {
  const { provider, model, baseUrl } = endpoint;
  const name = `${provider}:${model}`;
  const { keyVariable, keylessVariables } = PROVIDERS[provider];
  const source =
    (provider === 'vertex' ? findGoogleCredentials(env) : findApiKey(provider, env)) ??
    (provider === 'bedrock' ? findAwsKeys(name, env) : undefined) ??
    findKeylessSource(name, endpoint, env);
  if (source) return source;
  if (provider === 'openai' && baseUrl) return createStaticSource(keyVariable, { type: 'none' });
  const alternative =
    keylessVariables.length > 0 ? t` For keyless sign-in, set ${keylessVariables.join(' and ')}.` : '';
  const keyVariables = provider === 'bedrock' ? t`${keyVariable} or AWS_ACCESS_KEY_ID` : keyVariable;
  throw new InputError(t`The model ${name} needs ${keyVariables}, which is not set.${alternative}`);
}

/** A key outranks keyless sign-in. Makes no request. Throws `InputError` for a variable that is missing or invalid. */
export function resolveCredentialSource(endpoint: ModelEndpoint, env: NodeJS.ProcessEnv): CredentialSource {
  const sources = sourcesByEnv.get(env) ?? new Map<Provider, CredentialSource>();
  const source = sources.get(endpoint.provider) ?? createSource(endpoint, env);
  if (source.isRenewable) sourcesByEnv.set(env, sources.set(endpoint.provider, source));
  return source;
}
