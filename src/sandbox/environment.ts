import type { Config } from '../domain/config.js';
import type { Env } from '../process/spawn.js';
import { isSecretVariable, type Redactor } from '../text/redact.js';

/** Variables whose value is a file or directory that a toolchain needs. */
export const PATH_VARIABLES =
  /^(JAVA_HOME\w*|M2_HOME|MAVEN_HOME|GRADLE_HOME|GOROOT|DOTNET_ROOT|GEM_HOME|CMAKE_TOOLCHAIN_FILE|VCPKG_(INSTALLATION_)?ROOT|SDKROOT|DEVELOPER_DIR|DENO_CERT|HEX_CACERTS_PATH|MIX_ARCHIVES|MIX_REBAR3|ANDROID_(HOME|SDK_ROOT)|RUNNER_TOOL_CACHE|PLAYWRIGHT_BROWSERS_PATH|NODE_EXTRA_CA_CERTS|\w*SSL_CERT_(FILE|DIR)|\w+_CA_BUNDLE|\w+_CAINFO|PIP_(CERT|FIND_LINKS)|npm_config_cafile)$/i;
/** Variables that configure a package manager's registry mirror. */
export const REGISTRY_VARIABLES =
  /^(npm_config_registry|YARN_NPM_REGISTRY_SERVER|COREPACK_NPM_REGISTRY|(PIP|UV)_(EXTRA_)?INDEX_URL|UV_(DEFAULT_)?INDEX|GOPROXY|BUNDLE_MIRROR__\w+|HEX_MIRROR|JSR_URL)$/i;
const PLAIN_VARIABLES =
  /^(PATH|HOME|USER|LOGNAME|SHELL|TZ|LANG|LC_\w+|LD_LIBRARY_PATH|PKG_CONFIG_PATH|CC|CXX|CMAKE_(GENERATOR|PREFIX_PATH)|GEM_PATH|PHP_INI_SCAN_DIR|DOTNET_(ROLL_FORWARD|SYSTEM_\w+)|NODE_(ENV|OPTIONS)|(PYENV|RBENV|NODENV)_(ROOT|VERSION)|NVM_DIR|VOLTA_HOME|ASDF_\w+|CONDA_PREFIX|RUSTUP_\w+|RUST(FLAGS|_BACKTRACE)|GO(FLAGS|TOOLCHAIN|PRIVATE|NOPROXY|NOSUMDB|SUMDB)|CGO_\w+|PYTHON(UNBUFFERED|DONTWRITEBYTECODE)|COREPACK_(ENABLE_\w+|INTEGRITY_KEYS))$/;
const PROXY_VARIABLES = /^(https?|all|no)_proxy$/i;
/** The runner's inputs, tokens and command files, and variables that would point git at another repository. */
const HARNESS_VARIABLES =
  /^(INPUT_|ACTIONS_|GITHUB_(ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)$|CI_JOB_JWT|SSH_AUTH_SOCK$|GIT_(DIR|WORK_TREE|INDEX_FILE|CONFIG_(COUNT|KEY|VALUE|PARAMETERS)))/;

/** Disables prompts and pagers. `NO_COLOR` and `TERM=dumb`, which CI does not set, would fail tests of terminal output. */
export const NON_INTERACTIVE_ENV: Env = {
  CI: 'true',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GIT_EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
  GIT_OPTIONAL_LOCKS: '0',
  COREPACK_ENABLE_DOWNLOAD_PROMPT: '0',
  COREPACK_ENABLE_AUTO_PIN: '0',
  COREPACK_DEFAULT_TO_LATEST: '0',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
  COMPOSER_NO_INTERACTION: '1',
  COMPOSER_ALLOW_SUPERUSER: '1',
  DENO_NO_UPDATE_CHECK: '1',
  DOTNET_CLI_TELEMETRY_OPTOUT: '1',
  DOTNET_NOLOGO: '1',
  MSBUILDDISABLENODEREUSE: '1',
  npm_config_update_notifier: 'false',
  npm_config_fund: 'false',
  npm_config_audit: 'false',
};

export function filterEnv(env: Env, predicate: (name: string, value: string) => boolean): Env {
  return Object.fromEntries(
    Object.entries(env).filter(([name, value]) => value !== undefined && predicate(name, value)),
  );
}

/** The variables that a command inherits: an allowlist if `sandboxed`, and otherwise all except secrets. */
export function getInheritedVariables(env: Env, sandboxed: boolean, redactor: Redactor): Env {
  const allowedPatterns = [PLAIN_VARIABLES, PATH_VARIABLES, REGISTRY_VARIABLES];
  return filterEnv(env, (name, value) => {
    const allowed = sandboxed ? allowedPatterns.some((pattern) => pattern.test(name)) : !HARNESS_VARIABLES.test(name);
    if (PLAIN_VARIABLES.test(name)) return allowed;
    return allowed && !isSecretVariable(name, value) && !redactor.containsKnownSecret(value);
  });
}

/** The inherited variables without `install_env`, which only the base commit's install may read. */
export function getCommandVariables(env: Env, settings: Config['sandbox'], redactor: Redactor): Env {
  return filterEnv(
    getInheritedVariables(env, settings.enabled, redactor),
    (name) => !settings.install_env.includes(name),
  );
}

/** The host's proxy variables, including any password. A command on the host network needs them. */
export function getProxyVariables(env: Env): Env {
  return filterEnv(env, (name) => PROXY_VARIABLES.test(name));
}

/** Points tools at the sandbox's proxy. Java ignores the usual variables. */
export function getSandboxProxyVariables(port: number, env: Env): Env {
  const url = `http://127.0.0.1:${port}`;
  const noProxy = 'localhost,127.0.0.1,::1,0.0.0.0';
  const javaOptions = ['http', 'https'].flatMap((scheme) => [
    `-D${scheme}.proxyHost=127.0.0.1`,
    `-D${scheme}.proxyPort=${port}`,
  ]);
  return {
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    http_proxy: url,
    https_proxy: url,
    NO_PROXY: noProxy,
    no_proxy: noProxy,
    YARN_HTTP_PROXY: url,
    YARN_HTTPS_PROXY: url,
    MAVEN_OPTS: appendOptions(env.MAVEN_OPTS, [...javaOptions, '-Daether.connector.http.useSystemProperties=true']),
    GRADLE_OPTS: appendOptions(env.GRADLE_OPTS, javaOptions),
  };
}

export function appendOptions(existing: string | undefined, options: string[]): string {
  return [existing, ...options].filter(Boolean).join(' ');
}
