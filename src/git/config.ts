import { delimiter } from 'node:path';
import { findProgram, listPathDirectories } from '../process/paths.js';
import type { Env } from '../process/spawn.js';

export interface GitRemote {
  url: string;
  /** The URL prefix that receives the credentials. Defaults to `url`. */
  scope?: string;
  username: string;
  token: string;
}

type GitSetting = [key: string, value: string];

const INHERITED_VARIABLE =
  /^(HOME|TMPDIR|TZ|SUDO_UID|XDG_CONFIG_HOME|(https?|all|no)_proxy|SSL_CERT_(FILE|DIR)|CURL_CA_BUNDLE|GIT_(SSL_CA(INFO|PATH)|EXEC_PATH|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|(AUTHOR|COMMITTER)_(NAME|EMAIL)))$/i;
const SETTING_VARIABLE = /^GIT_CONFIG_KEY_(\d+)$/;
const FILTER_KEY = /^filter\.(.+)\.(?:clean|smudge|process)$/;
const MERGE_DRIVER_KEY = /^merge\..+\.driver$/;

const FIXED_SETTINGS: GitSetting[] = Object.entries({
  // No repository-defined program may run outside the sandbox.
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'submodule.recurse': 'false',
  'fetch.recurseSubmodules': 'false',
  'push.recurseSubmodules': 'no',
  'diff.ignoreSubmodules': 'dirty',
  'protocol.ext.allow': 'never',
  'commit.gpgSign': 'false',
  'gc.auto': '0',
  'maintenance.auto': 'false',
  // Output is parsed, so user preferences must not change its format.
  'color.ui': 'false',
  'core.quotePath': 'false',
  'core.splitIndex': 'false',
  'core.safecrlf': 'false',
  'diff.noprefix': 'false',
  'diff.mnemonicPrefix': 'false',
  'diff.relative': 'false',
  'diff.submodule': 'short',
  'log.showSignature': 'false',
  // Gates need every file, even if the user's checkout is sparse.
  'core.sparseCheckout': 'false',
  // 0 starts one checkout worker per CPU core.
  'checkout.workers': '0',
  // A stalled transfer fails instead of hanging the run.
  'http.lowSpeedLimit': '1',
  'http.lowSpeedTime': '300',
});

/** The variables of `env` that git needs for its configuration and the network. Excludes keys and tokens. */
export function selectGitEnv(env: Env): Env {
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => INHERITED_VARIABLE.test(name))),
    ...toConfigVariables(readSafeDirectories(env)),
    PATH: listPathDirectories(env).join(delimiter),
    LC_ALL: 'C',
    GIT_TERMINAL_PROMPT: '0',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_EDITOR: 'true',
  };
}

/** The filters, other than LFS, that the configuration defines. */
function listCustomFilters(configKeys: string[]): string[] {
  return configKeys.flatMap((key) => FILTER_KEY.exec(key)?.[1] ?? []).filter((name) => name !== 'lfs');
}

/** Settings that override every configuration file. The environment keeps the token off command lines and disk. */
export function buildConfigEnv(configKeys: string[], env: Env, remote: GitRemote | undefined): Env {
  const settings = [
    ...FIXED_SETTINGS,
    ...buildIdentitySettings(configKeys),
    ...buildDriverSettings(configKeys),
    ...buildLfsSettings(env, remote),
    ...buildAuthSettings(remote),
  ];
  return toConfigVariables([...readSafeDirectories(env), ...settings]);
}

function toConfigVariables(settings: GitSetting[]): Env {
  const variables = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return { ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(settings.length) };
}

/** The `safe.directory` entries in `GIT_CONFIG_*`, which containers often set. */
function readSafeDirectories(env: Env): GitSetting[] {
  return Object.entries(env).flatMap(([name, key]): GitSetting[] => {
    const index = Number(SETTING_VARIABLE.exec(name)?.[1]);
    const applies = index < Number(env.GIT_CONFIG_COUNT) && key?.toLowerCase() === 'safe.directory';
    return applies ? [['safe.directory', env[`GIT_CONFIG_VALUE_${index}`] ?? '']] : [];
  });
}

function buildIdentitySettings(configKeys: string[]): GitSetting[] {
  const fallback = { 'user.name': 'agent-action', 'user.email': 'agent-action@noreply.invalid' };
  return Object.entries(fallback).filter(([key]) => !configKeys.includes(key));
}

/** Disables custom drivers: `.gitattributes` can select any of them, and many run scripts from the work tree. */
function buildDriverSettings(configKeys: string[]): GitSetting[] {
  const mergeDriverKeys = configKeys.filter((key) => MERGE_DRIVER_KEY.test(key));
  return [
    ...listCustomFilters(configKeys).flatMap((name) => buildFilterSettings(name, '')),
    ...mergeDriverKeys.map((key): GitSetting => [key, 'git merge-file %A %O %B']),
  ];
}

function buildFilterSettings(name: string, command: string): GitSetting[] {
  return [
    [`filter.${name}.process`, command],
    [`filter.${name}.clean`, ''],
    [`filter.${name}.smudge`, ''],
    [`filter.${name}.required`, String(command !== '')],
  ];
}

function buildLfsSettings(env: Env, remote: GitRemote | undefined): GitSetting[] {
  if (!findProgram('git-lfs', env)) return buildFilterSettings('lfs', '');
  // Overrides the URL in the worktree's `.lfsconfig`. Without `remote`, only local objects are available.
  const serverUrl = remote ? `${remote.url.replace(/(\.git)?\/?$/, '')}.git/info/lfs` : 'file:///dev/null';
  return [
    ...buildFilterSettings('lfs', 'git-lfs filter-process'),
    ['lfs.url', serverUrl],
    ['lfs.pushurl', serverUrl],
    ['lfs.skipdownloaderrors', 'true'],
    ['lfs.locksverify', 'false'],
  ];
}

function buildAuthSettings(remote: GitRemote | undefined): GitSetting[] {
  if (!remote || !/^https?:/.test(remote.url)) return [];
  const scope = remote.scope ?? remote.url;
  const headerKey = `http.${scope}.extraHeader`;
  return [
    ['credential.helper', ''],
    // After a redirect git would send the header to the new URL too.
    [`http.${scope}.followRedirects`, 'false'],
    [headerKey, ''],
    [headerKey, `Authorization: Basic ${Buffer.from(`${remote.username}:${remote.token}`).toString('base64')}`],
  ];
}
