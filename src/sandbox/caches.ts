import { join } from 'node:path';
import type { Env } from '../process/spawn.js';
import { appendOptions } from './environment.js';

/** Caches that only an install reads: it copies what the project needs into the worktree. */
const DOWNLOAD_CACHES = {
  npm_config_cache: 'npm',
  pnpm_config_store_dir: 'pnpm',
  YARN_GLOBAL_FOLDER: 'yarn',
  BUN_INSTALL_CACHE_DIR: 'bun',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  POETRY_CACHE_DIR: 'poetry',
  PIXI_CACHE_DIR: 'pixi',
  COMPOSER_CACHE_DIR: 'composer',
  BUNDLE_USER_CACHE: 'bundler',
};
/** Caches from which builds and tests load dependencies. */
const RUNTIME_CACHES = {
  GOMODCACHE: 'go-modules',
  GOCACHE: 'go-build',
  NUGET_PACKAGES: 'nuget',
  DENO_DIR: 'deno',
  CPM_SOURCE_CACHE: 'cmake',
  CCACHE_DIR: 'ccache',
  CLANG_MODULE_CACHE_PATH: 'clang-modules',
};
/** These directories also contain user settings, so they are redirected only in the sandbox, which hides HOME. */
const HOME_DIRECTORIES = {
  XDG_CACHE_HOME: 'other',
  XDG_DATA_HOME: 'data',
  GOPATH: 'go',
  CARGO_HOME: 'cargo',
  MAVEN_USER_HOME: 'maven-wrapper',
  GRADLE_USER_HOME: 'gradle',
  BUNDLE_PATH: 'gems',
  COMPOSER_HOME: 'composer-home',
  DOTNET_CLI_HOME: 'dotnet',
  HEX_HOME: 'hex',
  MIX_HOME: 'mix',
  REBAR_CACHE_DIR: 'rebar',
};
const DOWNLOAD_DIRECTORIES = new Set([...Object.values(DOWNLOAD_CACHES), 'other/yarn']);

/** The part of `cacheDir` that only the base commit's commands write, and so the only part worth saving. */
export function getTrustedCacheDirectory(cacheDir: string): string {
  return join(cacheDir, 'trusted');
}

/** `path` is relative to a cache directory. */
export function isDownloadCache(path: string): boolean {
  return DOWNLOAD_DIRECTORIES.has(path);
}

/** Points each package manager's cache at `cacheDirectory`. */
export function getCacheVariables(cacheDirectory: string, env: Env, uses: { sandbox: boolean; pnpm: boolean }): Env {
  const directories = {
    ...DOWNLOAD_CACHES,
    ...RUNTIME_CACHES,
    ...(uses.sandbox && HOME_DIRECTORIES),
    // Older pnpm reads only this name, about which npm warns.
    ...(uses.pnpm && { npm_config_store_dir: DOWNLOAD_CACHES.pnpm_config_store_dir }),
  };
  return {
    ...Object.fromEntries(Object.entries(directories).map(([name, path]) => [name, join(cacheDirectory, path)])),
    UV_LINK_MODE: 'copy',
    // Plug'n'Play refers to the global cache by relative paths, which a copy of the install would break.
    YARN_ENABLE_GLOBAL_CACHE: 'false',
    // Go makes its modules read-only, and then the cache cannot be deleted.
    GOFLAGS: appendOptions(env.GOFLAGS, ['-modcacherw']),
    MAVEN_OPTS: appendOptions(env.MAVEN_OPTS, [`-Dmaven.repo.local=${join(cacheDirectory, 'maven')}`]),
  };
}
