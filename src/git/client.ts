import { existsSync, readFileSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { memoizeAsync } from '../async/memoize.js';
import { SetupError } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import { findProgram, isPathInside, resolveRealPath } from '../process/paths.js';
import { type Env, type ProcessResult, runProcess } from '../process/spawn.js';
import { buildConfigEnv, type GitRemote, selectGitEnv } from './config.js';
import { createObjectQueryCache } from './object-queries.js';

export const OBJECT_ID = /^[0-9a-f]{40,64}$/;
const TIMEOUT_MS = 15 * 60_000;
const NO_EXTERNAL_DIFF_FLAGS = ['--no-ext-diff', '--no-textconv'];
/** Flags per subcommand. Configuration is not enough: `.gitattributes` and `.gitmodules` override it. */
const SAFETY_FLAGS: Record<string, string[]> = {
  diff: [...NO_EXTERNAL_DIFF_FLAGS, '--ignore-submodules=dirty'],
  'diff-files': ['--ignore-submodules=dirty'],
  'diff-index': ['--ignore-submodules=dirty'],
  log: NO_EXTERNAL_DIFF_FLAGS,
  show: NO_EXTERNAL_DIFF_FLAGS,
  blame: ['--no-textconv'],
  status: ['--ignore-submodules=dirty'],
};
/** These run git in each submodule, with the submodule's configuration, and have no flag to disable that. */
const SUBMODULE_RECURSING_COMMANDS = new Set(['add', 'checkout', 'commit', 'mv', 'rm', 'stash', 'switch']);
const SUBMODULE_ENTRY = /^160000 \w+ \d\t(.+)$/s;

export interface GitOptions {
  /** Credentials that are sent only to `remote.url`. Passed to git in environment variables. */
  remote?: GitRemote;
  /** The source of PATH, HOME, and the proxy and certificate variables. Defaults to `process.env`. */
  env?: Env;
  signal?: AbortSignal;
}

interface GitCallOptions {
  input?: string | Buffer;
  env?: Env;
}

/** Runs git outside the sandbox, with repository-defined hooks, filters and drivers disabled. */
export interface GitClient {
  dir: string;
  /** Git's environment, without the configuration overrides and credentials. */
  env: Env;
  /** Standard output, untrimmed. Throws with git's error output on a nonzero exit code. */
  run(args: string[], call?: GitCallOptions): Promise<string>;
  readLine(args: string[], call?: GitCallOptions): Promise<string>;
  /** The NUL-separated items of a command with `-z`. */
  readList(args: string[], call?: GitCallOptions): Promise<string[]>;
  readBytes(args: string[], call?: GitCallOptions): Promise<Buffer>;
  succeeds(args: string[], call?: GitCallOptions): Promise<boolean>;
  /** For commands whose exit code is a result, such as `grep` and `merge-tree`. */
  tryRun(args: string[], call?: GitCallOptions): Promise<ProcessResult>;
  /** The keys that are set in the user's and the repository's configuration. */
  listConfigKeys(): Promise<string[]>;
  /** A client with the same options for `dir`, such as a linked worktree. */
  forDirectory(dir: string): GitClient;
}

export function createGitClient(dir: string, options: GitOptions = {}): GitClient {
  const env = selectGitEnv(options.env ?? process.env);
  const spawnOptions = { cwd: dir, env, timeoutMs: TIMEOUT_MS, signal: options.signal };
  const queryObjects = createObjectQueryCache();
  let configKeys: string[] | undefined;
  let configured: { lfsPath: string | undefined; env: Env } | undefined;

  /** Rebuilt if git-lfs is installed during the run. */
  async function getConfiguredEnv(): Promise<Env> {
    const keys = await git.listConfigKeys();
    const lfsPath = findProgram('git-lfs', env);
    if (!configured || configured.lfsPath !== lfsPath)
      configured = { lfsPath, env: { ...env, ...buildConfigEnv(keys, env, options.remote) } };
    return configured.env;
  }

  const git: GitClient = {
    dir,
    env,
    run: async (args, call) => (await git.readBytes(args, call)).toString(),
    readLine: async (args, call) => (await git.run(args, call)).trim(),
    readList: async (args, call) => (await git.run(args, call)).split('\0').filter(Boolean),
    succeeds: async (args, call) => (await git.tryRun(args, call)).exitCode === 0,
    forDirectory: (otherDir) => createGitClient(otherDir, options),
    async listConfigKeys() {
      configKeys ??= (await runProcess('git', ['config', '--list', '--name-only', '-z'], spawnOptions)).stdout.split(
        '\0',
      );
      return configKeys;
    },
    async tryRun(args, call = {}) {
      const commandIndex = findCommandIndex(args);
      const command = args[commandIndex] ?? '';
      if (SUBMODULE_RECURSING_COMMANDS.has(command)) await assertNoEmbeddedGitDirectories(git);
      const configuredEnv = await getConfiguredEnv();
      const safeArgs = args.toSpliced(commandIndex + 1, 0, ...(SAFETY_FLAGS[command] ?? []));
      const { input } = call;
      const runGit = (callEnv: Env) => runProcess('git', safeArgs, { ...spawnOptions, env: callEnv, input });
      // `call.env` may select other objects.
      if (call.env) return runGit({ ...configuredEnv, ...call.env });
      options.signal?.throwIfAborted();
      return queryObjects(args, input, () => runGit(configuredEnv));
    },
    async readBytes(args, call) {
      const result = await git.tryRun(args, call);
      if (result.exitCode === 0) return result.stdoutBytes;
      const reason = result.timedOut ? 'it timed out' : (result.stderr || result.stdout).trim();
      throw new Error(`git ${args[findCommandIndex(args)]} failed: ${reason || `exit code ${result.exitCode}`}`);
    },
  };
  return git;
}

const revParseCaches = new WeakMap<GitClient, (key: string) => Promise<string>>();

/** Runs `git rev-parse` once per client and `args`. Only for results that cannot change, so not for refs. */
export function readCachedRevParse(git: GitClient, args: string[]): Promise<string> {
  const readCached =
    revParseCaches.get(git) ?? memoizeAsync((key: string) => git.readLine(['rev-parse', ...key.split('\0')]));
  revParseCaches.set(git, readCached);
  return readCached(args.join('\0'));
}

/** The git directory that all of a repository's work trees share. */
export function getCommonGitDirectory(git: GitClient): Promise<string> {
  return readCachedRevParse(git, ['--path-format=absolute', '--git-common-dir']);
}

function findCommandIndex(args: string[]): number {
  return args.findIndex((arg, index) => !arg.startsWith('-') && !/^-[cC]$/.test(args[index - 1] ?? ''));
}

async function assertNoEmbeddedGitDirectories(git: GitClient): Promise<void> {
  for (const entry of await git.readList(['ls-files', '--stage', '-z'])) {
    const path = SUBMODULE_ENTRY.exec(entry)?.[1];
    if (path === undefined) continue;
    const dotGitPath = join(git.dir, path, '.git');
    if (!existsSync(dotGitPath)) continue;
    const target = statSync(dotGitPath).isFile()
      ? readFileSync(dotGitPath, 'utf8').replace('gitdir:', '').trim()
      : '.git';
    const commonDir = await getCommonGitDirectory(git);
    if (isPathInside(commonDir, resolveRealPath(isAbsolute(target) ? target : `${git.dir}/${path}/${target}`)))
      continue;
    throw new SetupError(
      t`The submodule ${path} holds a git directory of its own, whose settings could run programs outside the sandbox.`,
      t`Remove ${dotGitPath}, then try again.`,
    );
  }
}
