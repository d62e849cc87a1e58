import type { Config } from '../domain/config.js';
import { listMcpVariables } from '../domain/mcp-config.js';
import { listSecretValues } from './redact.js';

/** These values are public and occur in source code, such as in Go's import paths, which masking would corrupt. */
const PUBLIC_VARIABLE =
  /^GITHUB_(?:REPOSITORY(?:_OWNER)?|SHA|REF(?:_NAME)?)$|^CI_(?:PROJECT_(?:PATH|NAME|NAMESPACE)|SERVER_HOST)$|_REGION$/;
/** A hosted server often has its key in the URL: a long path segment or query value that is not just lowercase words. */
const URL_TOKEN = /(?<=[^/]\/|[=#])(?=[\w.~%+-]*[\dA-Z])[\w.~%+-]{16,}/g;

/** The secrets in `env`, including those in the variables that `config` names. */
export function listConfiguredSecrets(config: Config, env: NodeJS.ProcessEnv): string[] {
  const names = listMcpVariables(config.mcp_servers).filter((name) => !PUBLIC_VARIABLE.test(name));
  const urls = names.map((name) => env[name]?.trim() ?? '').filter((value) => URL.canParse(value));
  const values = listSecretValues(env, [...config.sandbox.install_env, ...names]);
  return [...new Set([...values, ...urls.flatMap((url) => url.match(URL_TOKEN) ?? [])])];
}
