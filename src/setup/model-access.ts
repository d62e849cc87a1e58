import type { Config } from '../domain/config.js';
import { InputError } from '../domain/errors.js';
import { findDefaultProvider, PROVIDERS, parseModelName, readVariable } from '../llm/catalog.js';
import type { Provider } from '../llm/types.js';

/** What a pipeline must pass to the agent, for every model in the settings. */
export interface ModelAccess {
  secrets: string[];
  /** The variables that hold no secret. */
  variables: string[];
  /** The subset of `variables` that may stay empty. */
  optionalVariables: string[];
  /** Whether the job needs an OIDC token. */
  isKeyless: boolean;
}

/** A cloud is keyless unless its key is set. A vendor's own API takes a key unless keyless sign-in is set up. */
function prefersKeyless(provider: Provider, env: NodeJS.ProcessEnv): boolean {
  const { keyVariable, keylessVariables, locationVariables } = PROVIDERS[provider];
  // Vertex's key is a file, which a secret cannot be passed as.
  if (provider !== 'vertex' && readVariable(env, keyVariable)) return false;
  return locationVariables.length > 0 || readVariable(env, ...keylessVariables) !== undefined;
}

export function selectModelAccess(config: Config, env: NodeJS.ProcessEnv, keyless: boolean): ModelAccess {
  const mainProvider = config.model ? parseModelName(config.model).provider : (findDefaultProvider(env) ?? 'anthropic');
  if (keyless && PROVIDERS[mainProvider].keylessVariables.length === 0) {
    throw new InputError(
      `--keyless does not apply to ${mainProvider}. Use its model on Vertex, with --model vertex:ID.`,
    );
  }
  const otherNames = [config.light_model ?? [], config.fallback_models].flat();
  const access: ModelAccess = { secrets: [], variables: [], optionalVariables: [], isKeyless: false };
  for (const provider of new Set([mainProvider, ...otherNames.map((name) => parseModelName(name).provider)])) {
    const {
      keyVariable,
      urlVariable,
      locationVariables,
      keylessVariables,
      optionalVariables = [],
    } = PROVIDERS[provider];
    access.variables.push(...locationVariables, ...(readVariable(env, urlVariable) ? [urlVariable] : []));
    if (keylessVariables.length > 0 && (keyless || prefersKeyless(provider, env))) {
      access.isKeyless = true;
      access.variables.push(...keylessVariables, ...optionalVariables);
      access.optionalVariables.push(...optionalVariables);
    } else {
      access.secrets.push(keyVariable);
    }
  }
  return { ...access, variables: [...new Set(access.variables)] };
}
