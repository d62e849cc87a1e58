import { setMaxListeners } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Config } from '../domain/config.js';
import { removeDirectory } from '../process/directories.js';
import { listPathDirectories, resolveRealPath } from '../process/paths.js';
import { quoteShellWord } from '../process/shell-syntax.js';
import type { Env } from '../process/spawn.js';
import { createRedactor, listSecretValues, type Redactor } from '../text/redact.js';
import { getCacheVariables } from './caches.js';
import { type CommandContext, type CommandResult, type CommandSpec, runCommand } from './command.js';
import { filterEnv, getCommandVariables, getProxyVariables, NON_INTERACTIVE_ENV } from './environment.js';
import { eraseSecrets } from './erase-secrets.js';
import { listRegistryConfigFiles } from './isolation/registry-config.js';
import { createSandbox } from './isolation/sandbox.js';
import { createShellDirectories, type ShellDirectories } from './shell-directories.js';

export type { CommandResult };

interface ShellOptions {
  settings: Config['sandbox'];
  env: Env;
  /** The parent of the shell's temporary directory, which `close` removes. */
  dir: string;
  /** The package managers' download cache. */
  cacheDir: string;
  /** The registries that the repository uses. */
  hosts: string[];
  timeoutMs: number;
  signal?: AbortSignal;
  /** The run's redactor, if it has secrets that are not in `env`. */
  redactor?: Redactor;
}

export interface CommandOptions {
  /** The only worktree that the command may change. */
  tree: string;
  /** Absolute, or relative to `tree`. */
  cwd?: string;
  timeoutMs?: number;
  env?: Env;
  /** In the sandbox the command can write to none of the shell's directories, so it may run beside the install. */
  readOnly?: boolean;
  /** Marks a server, which is killed when this aborts or when an install with a token needs exclusive access. */
  stopSignal?: AbortSignal;
  /** Additional files and directories that the command may read. */
  readable?: string[];
  /**
   * `base-install` is for the base commit's own install: it has the open network, `install_env` and the
   * trusted cache.
   * `install` may run model-written code, so it has the same access as any other command.
   */
  access?: 'install' | 'base-install';
}

export interface Shell {
  /** The TMPDIR of the model's commands. Commands can create symlinks here, so the harness must not write to it. */
  tempDir: string;
  /** The log directory. It is read-only for commands, so the harness may safely write files there. */
  logDir: string;
  /** The package caches of the model's commands. */
  sharedCacheDir: string;
  /** The package caches that no code of the model can write. */
  trustedCacheDir: string;
  /** Whether each command has its own network namespace. */
  hasPrivateLoopback: boolean;
  /** The TMPDIR of commands in `tree`. */
  getTempDir(tree: string): string;
  /** Separates later commands in `tree` from the model's caches, TMPDIR and logs. Returns their new, empty TMPDIR. */
  isolateTree(tree: string, scope: Omit<TreeScope, 'tempDir'>): Promise<string>;
  /** Lets later commands in `tree` read `paths`. */
  allowReads(tree: string, paths: string[]): void;
  /** Rejects with the signal's reason on abort. */
  run(command: string, options: CommandOptions): Promise<CommandResult>;
  /** Kills running commands, and removes `logDir` and `tempDir`. */
  close(): Promise<void>;
}

/** The directories outside its worktree that a command can access. */
interface TreeScope {
  cacheDir: string;
  tempDir: string;
  readable: string[];
}

type ShellContext = ShellOptions & { directories: ShellDirectories; context: CommandContext; inherited: Env };

/** Throws SetupError if the sandbox is on and cannot start or fails its own test. */
export async function openShell(options: ShellOptions): Promise<Shell> {
  const { settings, env, hosts } = options;
  const directories = createShellDirectories(options.dir, options.cacheDir);
  const closeController = new AbortController();
  const signal = AbortSignal.any([closeController.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  const redactor = options.redactor ?? createRedactor(env);
  for (const secret of listSecretValues(env, settings.install_env)) redactor.addSecret(secret);

  const hidden = [directories.root, directories.runs];
  const sandbox = settings.enabled
    ? await createSandbox({ settings, env, hosts, hidden }, directories.runs).catch(async (error) => {
        await directories.remove();
        throw error;
      })
    : null;
  const context = {
    sandbox,
    runsDir: directories.runs,
    env: { PATH: listPathDirectories(env).join(':') },
    redactor,
    signal,
  };
  const inherited = getCommandVariables(env, settings, redactor);
  const shellContext = { ...options, directories, context, inherited };

  return {
    ...createScheduler(shellContext, closeController),
    hasPrivateLoopback: settings.enabled && settings.network !== 'open' && process.platform === 'linux',
    tempDir: directories.temp,
    logDir: directories.logs,
    sharedCacheDir: directories.sharedCache,
    trustedCacheDir: directories.trustedCache,
  };
}

function createScheduler(
  shellContext: ShellContext,
  closeController: AbortController,
): Pick<Shell, 'run' | 'close' | 'getTempDir' | 'isolateTree' | 'allowReads'> {
  const { settings, env, directories, context } = shellContext;
  const hasInstallToken = settings.install_env.some((name) => env[name]);
  const untrustedTrees = new Set<string>();
  const running = new Set<Promise<unknown>>();
  const scopes = new Map<string, TreeScope>();
  const getScope = (tree: string): TreeScope => scopes.get(resolveRealPath(tree)) ?? getModelScope(directories);
  let tokenInstalls: Promise<unknown> = Promise.resolve();
  let serverController = new AbortController();

  function scheduleCommand(text: string, input: CommandOptions): Promise<CommandResult> {
    const command = { ...input, tree: resolveRealPath(resolve(input.tree)) };
    if (command.access !== 'base-install') untrustedTrees.add(command.tree);
    // No token and no trusted cache in a worktree that another command could have modified.
    if (untrustedTrees.has(command.tree)) {
      const scope = getScope(command.tree);
      const { stopSignal } = command;
      const signal = stopSignal
        ? AbortSignal.any([context.signal, stopSignal, serverController.signal])
        : context.signal;
      return tokenInstalls.then(() =>
        runCommand(buildCommandSpec(text, command, shellContext, scope), { ...context, signal }),
      );
    }
    if (!hasInstallToken) return runBaseInstall(text, command, shellContext, false);
    // An install with a token runs exclusively.
    serverController.abort();
    serverController = new AbortController();
    const install = Promise.allSettled(running).then(() => runBaseInstall(text, command, shellContext, true));
    tokenInstalls = install.catch(() => {});
    return install;
  }

  return {
    getTempDir: (tree) => getScope(tree).tempDir,
    allowReads(tree, paths) {
      const scope = getScope(tree);
      scopes.set(resolveRealPath(tree), { ...scope, readable: [...scope.readable, ...paths] });
    },
    async isolateTree(tree, scope) {
      const previousTempDir = getScope(tree).tempDir;
      const tempDir = directories.createTempDirectory();
      scopes.set(resolveRealPath(tree), { ...scope, tempDir });
      if (previousTempDir !== directories.temp) await removeDirectory(previousTempDir);
      return tempDir;
    },
    run(text, command) {
      const result = scheduleCommand(text, command).finally(() => running.delete(result));
      running.add(result);
      return result;
    },
    async close() {
      closeController.abort(new Error('The shell was closed.'));
      await Promise.allSettled(running);
      await directories.remove();
    },
  };
}

function getModelScope({ sharedCache, trustedCache, temp, logs }: ShellDirectories): TreeScope {
  return { cacheDir: sharedCache, tempDir: temp, readable: [logs, trustedCache] };
}

function buildCommandSpec(
  text: string,
  options: CommandOptions,
  shellContext: ShellContext,
  scope: TreeScope,
  withToken = false,
): CommandSpec {
  const { settings, env, directories, inherited } = shellContext;
  const { tree } = options;
  const cwd = resolve(tree, options.cwd ?? '.');
  const openNetwork = !settings.enabled || settings.network === 'open' || options.access === 'base-install';
  const usesPnpm =
    /\bpnpm\b/.test(text) || [tree, cwd].some((directory) => existsSync(join(directory, 'pnpm-lock.yaml')));
  const names = withToken ? [...settings.env, ...settings.install_env, 'NPM_CONFIG_USERCONFIG'] : settings.env;
  const configuredVariables = filterEnv(env, (name) => names.includes(name));
  const tokenSettings = [...listRegistryConfigFiles(env.HOME ?? '/'), env.NPM_CONFIG_USERCONFIG ?? []].flat();
  return {
    text,
    tree,
    cwd,
    openNetwork,
    timeoutMs: options.timeoutMs ?? shellContext.timeoutMs,
    logPath: directories.allocateLogPath(),
    readable: [...scope.readable, ...(options.readable ?? []), ...(withToken ? tokenSettings : [])],
    writable: [scope.cacheDir, scope.tempDir],
    readOnly: options.readOnly,
    env: {
      ...inherited,
      ...(openNetwork && getProxyVariables(env)),
      ...NON_INTERACTIVE_ENV,
      ...configuredVariables,
      ...getCacheVariables(
        scope.cacheDir,
        { ...inherited, ...configuredVariables },
        { sandbox: settings.enabled, pnpm: usesPnpm },
      ),
      TMPDIR: scope.tempDir,
      ...options.env,
    },
  };
}

/** Runs with a private TMPDIR and the trusted cache, then erases any token from the paths that later commands read. */
async function runBaseInstall(
  text: string,
  options: CommandOptions,
  shellContext: ShellContext,
  withToken: boolean,
): Promise<CommandResult> {
  const { settings, env, directories, context } = shellContext;
  const { trustedCache, sharedCache } = directories;
  const scope = { cacheDir: trustedCache, tempDir: directories.createTempDirectory(), readable: [] };
  const secrets = listSecretValues(
    filterEnv(env, (name) => settings.install_env.includes(name)),
    settings.install_env,
  );
  const command = buildCommandSpec(text, options, shellContext, scope, withToken);
  const result = await runCommand(command, context).finally(async () => {
    await removeDirectory(scope.tempDir);
    if (secrets.length > 0) await eraseSecrets(secrets, [options.tree, trustedCache], env);
  });
  if (readdirSync(trustedCache).length === 0) return result;
  // The model's commands have no token to download with. The copy runs sandboxed because the target may hold links.
  const copyCommand = `cp -Rn ${quoteShellWord(trustedCache)}/. ${quoteShellWord(sharedCache)}`;
  const copyOptions = { tree: sharedCache };
  await runCommand(buildCommandSpec(copyCommand, copyOptions, shellContext, getModelScope(directories)), context);
  return result;
}
