import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../../domain/config.js';
import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { findProgram, listPathDirectories } from '../../process/paths.js';
import { quoteShellWord } from '../../process/shell-syntax.js';
import { type Env, runProcess } from '../../process/spawn.js';
import { prepareBubblewrapLaunch } from './bubblewrap.js';
import { type GitView, readGitView } from './git-view.js';
import type { LaunchSpec } from './launch.js';
import { buildMountLayout, collectHostPaths } from './mounts.js';
import { createHostFilter, normalizeAllowedHosts } from './network.js';

const SELF_TEST_TIMEOUT_MS = 60_000;
const DISABLE_SANDBOX_FIX = t`Or accept that commands can reach your keys and files: \`sandbox: off\`, or \`--no-sandbox\`.`;
const NAMESPACES_FIX = t`Allow user namespaces. On Ubuntu: \`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\`. \
In a container: run it privileged, or with seccomp, AppArmor and system paths unconfined.`;
/** A GitLab runner cannot unmask /proc for an unprivileged container, and bubblewrap must mount its own. */
const GITLAB_RUNNER_FIX = t`Give the job the tag of a runner that allows namespaces: one of GitLab.com's \`saas-linux-*\`, \
or your own with \`privileged = true\` under \`[runners.docker]\` or \`[runners.kubernetes]\`. \
A shell executor needs only user namespaces.`;

interface SandboxOptions {
  settings: Config['sandbox'];
  env: Env;
  hosts: string[];
  /** Internal directories that commands must not read. */
  hidden: string[];
}

export interface SandboxedCommand {
  script: string;
  env: Env;
  tree: string;
  runDir: string;
  readable: string[];
  writable: string[];
  /** Mounts `tree` and `writable` read-only. */
  readOnly?: boolean;
  openNetwork: boolean;
}

export type Sandbox = (command: SandboxedCommand) => Promise<LaunchSpec & { refusedHosts: string[] }>;

/** Returns a sandbox that has passed `runSelfTest`, which runs in `scratchDir`. */
export async function createSandbox(options: SandboxOptions, scratchDir: string): Promise<Sandbox> {
  const { settings, env, hidden } = options;
  const prepareLaunch = await loadBackend(env);
  const hostPaths = collectHostPaths(env, settings.read);
  const hosts = normalizeAllowedHosts([...options.hosts, ...settings.hosts], env);
  const ports = [...new Set(settings.ports)];
  // Read once per worktree, before any command can have modified it.
  const gitViews = new Map<string, Promise<GitView | null>>();

  const sandbox: Sandbox = async (command) => {
    const { script, env: commandEnv, tree, runDir, readable, writable, readOnly, openNetwork } = command;
    const gitView = gitViews.get(tree) ?? readGitView(tree, env);
    gitViews.set(tree, gitView);
    const layout = buildMountLayout(hostPaths, await gitView, {
      hidden,
      readable: [...readable, runDir, ...(readOnly ? [tree, ...writable] : [])],
      writable: readOnly ? [] : [tree, ...writable],
    });
    const filter = createHostFilter(hosts, env);
    const network = openNetwork ? null : { filter, ports };
    const launch = await prepareLaunch({ script, env: commandEnv, home: hostPaths.home, layout, runDir, network });
    return {
      ...launch,
      program: findProgram(launch.program, env) ?? launch.program,
      refusedHosts: filter.refusedHosts,
    };
  };
  await runSelfTest(sandbox, env, scratchDir);
  return sandbox;
}

async function loadBackend(env: Env): Promise<typeof prepareBubblewrapLaunch> {
  if (process.platform === 'darwin') return (await import('./seatbelt.js')).prepareSeatbeltLaunch;
  if (process.platform !== 'linux') {
    throw new SetupError(
      t`The sandbox needs Linux or macOS, but the platform is ${process.platform}.`,
      t`Use a Linux runner, or WSL 2. ${DISABLE_SANDBOX_FIX}`,
    );
  }
  const missing = ['bwrap', 'socat'].filter((program) => !findProgram(program, env));
  if (missing.length === 0) return prepareBubblewrapLaunch;
  throw new SetupError(
    t`The sandbox cannot start: ${missing.join(' and ')} not found.`,
    t`Install them: \`sudo apt-get install bubblewrap socat\`. ${DISABLE_SANDBOX_FIX}`,
  );
}

async function runSelfTest(sandbox: Sandbox, env: Env, scratchDir: string): Promise<void> {
  const [tree, runDir] = [mkdtempSync(join(scratchDir, 't')), mkdtempSync(join(scratchDir, 'r'))];
  const [canary, outsidePath] = [join(scratchDir, 'canary'), join(runDir, 'written')];
  writeFileSync(canary, 'private');
  const script = [
    `cat ${quoteShellWord(canary)} 2>/dev/null && echo 'a private file is readable'`,
    `grep -qs . /proc/${process.pid}/environ && ! grep -qs AGENT_SELF_TEST /proc/${process.pid}/environ && echo 'keys are readable'`,
    `touch ${quoteShellWord(outsidePath)} 2>/dev/null`,
    `touch ${quoteShellWord(join(tree, 'written'))}`,
  ].join('\n');
  const testEnv = { PATH: listPathDirectories(env).join(':'), AGENT_SELF_TEST: '1' };
  const launch = await sandbox({ script, env: testEnv, tree, runDir, readable: [], writable: [], openNetwork: false });
  const result = await runProcess(launch.program, launch.args, {
    env: launch.env,
    cwd: '/',
    timeoutMs: SELF_TEST_TIMEOUT_MS,
  }).finally(launch.release);
  if (!existsSync(join(tree, 'written'))) {
    const reason = result.stderr.trim() || `exit code ${result.exitCode}`;
    const fix = env.GITLAB_CI ? GITLAB_RUNNER_FIX : NAMESPACES_FIX;
    throw new SetupError(t`The sandbox cannot start: ${reason}`, t`${fix} ${DISABLE_SANDBOX_FIX}`);
  }
  const violation = existsSync(outsidePath) ? t`a file outside the work tree is writable` : result.stdout.trim();
  if (violation) throw new SetupError(t`The sandbox failed its own test: ${violation}.`, DISABLE_SANDBOX_FIX);
}
