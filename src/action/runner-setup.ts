import { getExecOutput } from '@actions/exec';
import { getErrorMessage } from '../domain/errors.js';
import { findProgram } from '../process/paths.js';
import type { Env } from '../process/spawn.js';
import { getInheritedVariables, getProxyVariables } from '../sandbox/environment.js';
import { getRedactor } from '../text/redact.js';
import { sanitizeTerminalText } from '../text/sanitize.js';
import { takeLastChars } from '../text/truncate.js';

const SANDBOX_PACKAGES = { bwrap: 'bubblewrap', socat: 'socat' };
const APPARMOR_SYSCTL = 'kernel.apparmor_restrict_unprivileged_userns';
const APT_ARGS = ['-n', 'apt-get', '-qq', '-o', 'DPkg::Lock::Timeout=120'];
const MAX_REASON_CHARS = 600;

interface RunnerRequirements {
  sandbox: boolean;
  env: Env;
}

/**
 * Installs the sandbox's prerequisites and returns log lines. It never throws: the sandbox's self-test reports what is
 * still missing, with its fix.
 */
export async function prepareRunner({ sandbox, env }: RunnerRequirements): Promise<string[]> {
  // A self-hosted runner is never modified with sudo.
  const isHostedLinux = env.RUNNER_ENVIRONMENT === 'github-hosted' && process.platform === 'linux';
  const steps = sandbox && isHostedLinux ? [installSandbox(env), allowNamespaces(env)] : [];
  const lines = await Promise.all(steps.map((step) => step.catch(getErrorMessage)));
  return lines.flatMap((line) => (line ? sanitizeTerminalText(line) : []));
}

async function installSandbox(env: Env): Promise<string | null> {
  const missingPackages = Object.entries(SANDBOX_PACKAGES).flatMap(([program, name]) =>
    findProgram(program, env) ? [] : name,
  );
  if (missingPackages.length === 0) return null;
  const runInstall = () =>
    runSetupCommand('sudo', [...APT_ARGS, 'install', '--yes', '--no-install-recommends', ...missingPackages], env);
  // The image's package lists are usually fresh enough, and updating them is the slow part.
  await runInstall().catch(() => runSetupCommand('sudo', [...APT_ARGS, 'update'], env).then(runInstall, runInstall));
  return `Installed ${missingPackages.join(' and ')}.`;
}

async function allowNamespaces(env: Env): Promise<string | null> {
  const sysctlValue = await runSetupCommand('sysctl', ['-n', APPARMOR_SYSCTL], env).catch(() => null);
  if (sysctlValue !== '1') return null;
  await runSetupCommand('sudo', ['-n', 'sysctl', '-w', `${APPARMOR_SYSCTL}=0`], env);
  return 'Allowed user namespaces, which the sandbox needs.';
}

/** Runs `program` outside any repository and without secrets. Its output is not logged: it could hold workflow commands. */
export async function runSetupCommand(program: string, args: string[], env: Env): Promise<string> {
  const redactor = getRedactor(env);
  const path = findProgram(program, env) ?? program;
  const result = await getExecOutput(`"${path}"`, args, {
    cwd: '/',
    env: { ...getInheritedVariables(env, false, redactor), ...getProxyVariables(env) } as Record<string, string>,
    silent: true,
    ignoreReturnCode: true,
  });
  if (result.exitCode === 0) return result.stdout.trim();
  const reason = takeLastChars(redactor.redactAll(result.stderr || result.stdout).trim(), MAX_REASON_CHARS);
  throw new Error(`\`${[program, ...args].join(' ')}\` failed with exit code ${result.exitCode}: ${reason}`);
}
