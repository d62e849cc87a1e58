import { mkdir, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Config } from '../domain/config.js';
import type { Forge, RepositoryInfo } from '../forge/forge.js';
import { discoverGates } from '../gates/discovery/discover.js';
import { createGateSetupError, findEnvironmentError } from '../gates/failures/environment-errors.js';
import { reportsNoTests } from '../gates/failures/parse.js';
import type { Gate } from '../gates/plan.js';
import type { GateOptions, GateRun } from '../gates/run.js';
import { type InstallProgram, selectRequiredPrograms } from '../gates/toolchains/toolchains.js';
import { openBaseWorktree } from '../gates/worktree/base-worktree.js';
import { openCleanWorktrees } from '../gates/worktree/clean-worktrees.js';
import type { GitClient } from '../git/client.js';
import { createClone } from '../lifecycle/repository/clone.js';
import { removeDirectory } from '../process/directories.js';
import { abbreviateSha, formatDuration } from '../render/format.js';
import { parseRequest } from '../request/parser.js';
import { openShell } from '../sandbox/shell.js';
import { extractLogExcerpt } from '../text/log-excerpt.js';
import type { Redactor } from '../text/redact.js';
import { createPassedCheck, createWarningCheck, type SetupCheck, toFailedCheck } from './check-result.js';

const GATE_ORDER = ['build', 'lint', 'typecheck', 'check', 'test', 'e2e'] as const;
const MAX_OUTPUT_BYTES = 600;
const TOOLCHAIN_FIX = 'Install it before the agent starts (in a workflow, with a set-up step).';
const NO_TESTS_FIX = 'Add a test, or set `commands.test` in the settings file, agent.yml.';

interface LocalCheckout {
  git: GitClient;
  head: string;
}

export interface MachineCheckOptions {
  env: NodeJS.ProcessEnv;
  redactor: Redactor;
  /** If absent, the default branch is fetched. */
  checkout?: LocalCheckout;
  runGates: boolean;
  signal?: AbortSignal;
  /** Installs the same runner prerequisites as a real run. */
  prepare?(needs: { sandbox: boolean }): Promise<void>;
  installProgram?: InstallProgram;
  onProgress(line: string): void;
}

/** Checks the sandbox, then runs the gates on an unmodified commit. */
export async function checkMachine(
  machineOptions: MachineCheckOptions,
  config: Config,
  source?: { forge: Forge; repositoryInfo: RepositoryInfo },
): Promise<SetupCheck[]> {
  const scratchDir = await mkdtemp(join(machineOptions.env.RUNNER_TEMP ?? tmpdir(), 'agent-action-doctor-'));
  try {
    const checkout =
      machineOptions.checkout ?? (source && (await fetchDefaultBranch(source, scratchDir, machineOptions.env)));
    return checkout ? await checkSandboxAndGates(machineOptions, config, checkout, scratchDir) : [];
  } finally {
    await removeDirectory(scratchDir);
  }
}

async function fetchDefaultBranch(
  { forge, repositoryInfo }: { forge: Forge; repositoryInfo: RepositoryInfo },
  scratchDir: string,
  env: NodeJS.ProcessEnv,
): Promise<LocalCheckout> {
  const clone = await createClone(forge, join(scratchDir, 'repository.git'), env);
  const branch = repositoryInfo.defaultBranch?.name;
  await clone.fetch([`refs/heads/${branch}`]);
  return { git: clone.git, head: await clone.git.readLine(['rev-parse', `refs/remotes/origin/${branch}`]) };
}

async function checkSandboxAndGates(
  machineOptions: MachineCheckOptions,
  config: Config,
  { git, head }: LocalCheckout,
  scratchDir: string,
): Promise<SetupCheck[]> {
  const { redactor, signal, installProgram } = machineOptions;
  const plan = await discoverGates({ git, commit: head, config });
  const { env, discovery, mentions } = machineOptions.runGates
    ? await (await selectRequiredPrograms(plan, { env: machineOptions.env, scratchDir, installProgram }))()
    : { env: machineOptions.env, discovery: plan, mentions: [] };
  const programChecks = mentions.map((mention) => createWarningCheck('Toolchain', mention, TOOLCHAIN_FIX));
  const cacheDir = join(scratchDir, 'cache');
  await Promise.all([mkdir(cacheDir), machineOptions.prepare?.({ sandbox: config.sandbox.enabled })]);
  const timeoutMs = config.timeout_minutes * 60_000;
  const directories = { dir: join(scratchDir, 'shell'), cacheDir };
  const shell = await openShell({
    ...directories,
    settings: config.sandbox,
    env,
    redactor,
    signal,
    hosts: discovery.hosts,
    timeoutMs,
  }).catch((error: unknown) => toFailedCheck('Sandbox', error));
  if ('status' in shell) return [shell];

  const sandbox = config.sandbox.enabled
    ? createPassedCheck('Sandbox', 'It starts and passes its own test.')
    : createWarningCheck(
        'Sandbox',
        "It is off, so the model's commands can reach keys and the network.",
        'Remove `sandbox: off`.',
      );
  const request = parseRequest('Check the set-up.');
  const options = { git, shell, discovery, request, config, base: head, scratchDir, emit() {} };
  try {
    return [
      sandbox,
      ...programChecks,
      ...(machineOptions.runGates ? await checkGates(options, machineOptions.onProgress) : []),
    ];
  } finally {
    await shell.close();
  }
}

async function checkGates(options: GateOptions, onProgress: MachineCheckOptions['onProgress']): Promise<SetupCheck[]> {
  const { installs, gates } = options.discovery;
  const worktrees = openCleanWorktrees(options);
  const baseWorktree = openBaseWorktree(options, worktrees);
  const checks: SetupCheck[] = [];
  let currentGate = 'install';
  try {
    for (const { command } of installs) onProgress(`Installing: ${command}`);
    await baseWorktree.useWorktree(async () => {});
    checks.push(...installs.map(({ id, command }) => createPassedCheck(`Gate ${id}`, `\`${command}\` passes.`)));
    for (const gate of GATE_ORDER.flatMap((kind) => gates.filter(({ name }) => name === kind))) {
      currentGate = gate.id;
      onProgress(`Running the ${gate.id} gate: ${gate.command}`);
      checks.push(...evaluateGateRun(await baseWorktree.run(gate), gate, options.base));
    }
  } catch (error) {
    checks.push(toFailedCheck(`Gate ${currentGate}`, error));
  } finally {
    await worktrees.close();
  }
  if (!gates.some(({ name }) => name === 'test' || name === 'e2e')) {
    checks.push(
      createWarningCheck('Gate test', 'No test command was found, so all work would be unverified.', NO_TESTS_FIX),
    );
  }
  return checks;
}

function evaluateGateRun(run: GateRun, { id, command, isRequired }: Gate, commit: string): SetupCheck[] {
  const { name: gate, passed, duration_ms: durationMs } = run.result;
  const name = `Gate ${id}`;
  if (gate === 'test' && run.failures.length === 0 && reportsNoTests(run.output)) {
    return [createWarningCheck(name, `\`${command}\` ran no tests, so all work would be unverified.`, NO_TESTS_FIX)];
  }
  if (passed)
    return [
      createPassedCheck(name, `\`${command}\` passes on ${abbreviateSha(commit)} in ${formatDuration(durationMs)}.`),
    ];
  if (!isRequired)
    return [
      createWarningCheck(
        name,
        `\`${command}\` fails on ${abbreviateSha(commit)}, so it is skipped.`,
        `Fix it, or set \`commands.${gate}\`.`,
      ),
    ];
  const environmentError = findEnvironmentError(run);
  if (environmentError) return [toFailedCheck(name, createGateSetupError(run, environmentError))];
  const output = extractLogExcerpt(run.output, { maxBytes: MAX_OUTPUT_BYTES });
  const detail = `\`${command}\` fails on ${abbreviateSha(commit)}, before any change by the agent.\n${output}`.trim();
  const fix = `Fix it, or correct \`commands.${gate}\`. Until then the agent's work is handed over as unverified.`;
  return [{ name, status: 'failed', detail, fix }];
}
