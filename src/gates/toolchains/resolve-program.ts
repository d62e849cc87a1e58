import { mkdir, writeFile } from 'node:fs/promises';
import { basename, delimiter, dirname, join } from 'node:path';
import semver from 'semver';
import { findProgram, resolveRealPath } from '../../process/paths.js';
import { quoteShellWord } from '../../process/shell-syntax.js';
import { type Env, runProcess } from '../../process/spawn.js';
import { getInheritedVariables } from '../../sandbox/environment.js';
import { getRedactor } from '../../text/redact.js';
import type { ProgramRequirement } from '../plan.js';
import {
  type InstalledVersion,
  isRuntime,
  listAcceptedRanges,
  listInstalledVersions,
  parseVersion,
} from './installed-versions.js';

const PROBE_TIMEOUT_MS = 20_000;
const VERSION_ARGS: Record<string, string[]> = { go: ['version'], java: ['-version'] };
const COREPACK_PROGRAMS = ['pnpm', 'yarn'];
/** Their shims read the repository's version file, and fail if that version is not installed. */
const SHIM_MANAGERS: Record<string, string> = { python3: 'pyenv', ruby: 'rbenv', node: 'nodenv' };

/** Installs a program on a CI runner. Returns the directory to put on PATH, or null if it cannot. */
export type InstallProgram = (requirement: ProgramRequirement, env: Env) => Promise<string | null>;

interface ResolveContext {
  /** Mutated to select each program. */
  env: Env;
  /** For generated launchers. Read-only for commands. */
  binDirectory: string;
  installProgram?: InstallProgram;
}

/** `mismatch` means that only `version`, which is not of the pinned release line, is available. */
export type Resolution = { kind: 'available' | 'missing' } | { kind: 'mismatch'; version: string };

const AVAILABLE: Resolution = { kind: 'available' };

/** Puts the pinned version of a program on PATH. Runs no code from the repository. */
export async function resolveProgram(requirement: ProgramRequirement, context: ResolveContext): Promise<Resolution> {
  const { name, version: pin } = requirement;
  const { env } = context;
  if (name === 'cargo' && pin && findProgram('rustup', env)) return selectRustToolchain(requirement, pin, context);
  const program = findProgram(name, env);
  const ranges = pin ? listAcceptedRanges(name, pin) : [];
  if (program && ranges.length === 0) return AVAILABLE;

  const version = program && parseVersion(name, await runProbe(name, VERSION_ARGS[name] ?? ['--version'], env));
  const installedVersions = listInstalledVersions(name, env);
  for (const range of ranges.length > 0 ? ranges : ['*']) {
    if (version && semver.satisfies(version, range)) return pinShimVersion(name, env).then(() => AVAILABLE);
    const installed = installedVersions.find((candidate) => semver.satisfies(candidate.version, range));
    if (installed) return selectDirectory(name, installed.binDirectory, env);
  }
  if (await useCorepack(requirement, context)) return AVAILABLE;
  const directory = await context.installProgram?.(requirement, env);
  if (directory) return selectDirectory(name, directory, env);
  if (!program) return installedVersions[0] ? selectFallback(name, installedVersions[0], env) : { kind: 'missing' };
  await pinShimVersion(name, env);
  // Go downloads the toolchain that go.mod names, and a tool's version matters less than a runtime's.
  const isRelevant = isRuntime(name) && !(name === 'go' && requirement.source.endsWith('go.mod'));
  return version && isRelevant ? { kind: 'mismatch', version } : AVAILABLE;
}

function selectFallback(name: string, { version, binDirectory }: InstalledVersion, env: Env): Resolution {
  selectDirectory(name, binDirectory, env);
  return { kind: 'mismatch', version };
}

function selectDirectory(name: string, directory: string, env: Env): Resolution {
  env.PATH = [directory, env.PATH].join(delimiter);
  if (name === 'java') env.JAVA_HOME = dirname(directory);
  if (name === 'go') env.GOROOT = undefined;
  return AVAILABLE;
}

/** The output of `name`, run outside the repository and without secrets. Empty if it fails. */
async function runProbe(name: string, args: string[], env: Env): Promise<string> {
  const program = findProgram(name, env);
  if (!program) return '';
  const probeEnv = { ...getInheritedVariables(env, false, getRedactor(env)), COREPACK_ENABLE_NETWORK: '0' };
  const result = await runProcess(program, args, { cwd: '/', env: probeEnv, timeoutMs: PROBE_TIMEOUT_MS }).catch(
    () => null,
  );
  return result?.exitCode === 0 ? (result.stdout || result.stderr).trim() : '';
}

async function pinShimVersion(name: string, env: Env): Promise<void> {
  const manager = SHIM_MANAGERS[name];
  if (!manager || basename(dirname(findProgram(name, env) ?? '')) !== 'shims') return;
  const version = await runProbe(manager, ['version-name'], env);
  if (version) env[`${manager.toUpperCase()}_VERSION`] = version;
}

/** Corepack downloads the pinned version when a command first needs it. */
async function useCorepack(requirement: ProgramRequirement, { env, binDirectory }: ResolveContext): Promise<boolean> {
  const { name, version, source } = requirement;
  const corepack = findProgram('corepack', env);
  if (!corepack || !COREPACK_PROGRAMS.includes(name)) return false;
  await mkdir(binDirectory, { recursive: true });
  // Corepack reads only `packageManager` itself, and otherwise uses its own default version.
  const isOtherPin = version && semver.validRange(version) && basename(source) !== 'package.json';
  const specifier = quoteShellWord(isOtherPin ? `${name}@${version}` : name);
  const launcher = `#!/bin/sh\nexec ${quoteShellWord(corepack)} ${specifier} "$@"\n`;
  await writeFile(join(binDirectory, name), launcher, { mode: 0o755 });
  selectDirectory(name, resolveRealPath(binDirectory), env);
  // Corepack does not read npm's settings.
  const registry = URL.parse(await runProbe('npm', ['config', 'get', 'registry'], env));
  if (registry && registry.hostname !== 'registry.npmjs.org' && !registry.password)
    env.COREPACK_NPM_REGISTRY ??= registry.href.replace(/\/$/, '');
  return true;
}

/** Rustup's directory is read-only in the sandbox, so it cannot download a pinned toolchain there. */
async function selectRustToolchain(
  requirement: ProgramRequirement,
  pin: string,
  { env, installProgram }: ResolveContext,
): Promise<Resolution> {
  const listToolchains = async () => (await runProbe('rustup', ['toolchain', 'list'], env)).split('\n');
  const isPinned = (line: string): boolean => line.startsWith(pin) && /^(?:\.\d+)?-\D/.test(line.slice(pin.length));
  let toolchains = await listToolchains();
  if (!toolchains.some(isPinned) && installProgram) {
    await installProgram(requirement, env);
    toolchains = await listToolchains();
  }
  const selected = toolchains.find(isPinned) ?? toolchains.find((line) => line.includes('default'));
  const [name] = selected?.split(' ') ?? [];
  if (!name) return { kind: 'missing' };
  env.RUSTUP_TOOLCHAIN = name;
  return isPinned(name) || pin === 'stable' ? AVAILABLE : { kind: 'mismatch', version: name };
}
