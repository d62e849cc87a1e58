import { join } from 'node:path';
import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import type { Env } from '../../process/spawn.js';
import type { Discovery } from '../discovery/discover.js';
import type { Gate, ProgramRequirement } from '../plan.js';
import { type InstallProgram, type Resolution, resolveProgram } from './resolve-program.js';

export type { InstallProgram };

export interface Toolchains {
  /** The environment of all commands, with the selected programs first on PATH. */
  env: Env;
  /** The plan without the gates whose program is missing. */
  discovery: Discovery;
  /** Notes for the reviewer. */
  mentions: string[];
}

interface ToolchainOptions {
  env: Env;
  scratchDir: string;
  installProgram?: InstallProgram;
}

/**
 * Selects the programs that the install, the build and the tests need, and throws SetupError if one is missing.
 * Returns a function that adds the optional programs, which can take minutes on a runner.
 */
export async function selectRequiredPrograms(
  discovery: Discovery,
  { env: hostEnv, scratchDir, installProgram }: ToolchainOptions,
): Promise<() => Promise<Toolchains>> {
  const context = { env: { ...hostEnv }, binDirectory: join(scratchDir, 'launchers', 'bin'), installProgram };
  // uv downloads the Python version that the project pins.
  const usesUv = discovery.programs.some(({ name, isOptional }) => name === 'uv' && !isOptional);
  const programs = discovery.programs.filter(({ name }) => !(usesUv && name === 'python3'));
  const resolutions = new Map<ProgramRequirement, Resolution>();
  // In order, since a package manager or linter is installed with the runtime before it.
  for (const program of programs.filter(({ isOptional }) => !isOptional)) {
    resolutions.set(program, await resolveProgram(program, context));
    if (resolutions.get(program)?.kind === 'missing') throw createMissingProgramError(program);
  }
  return async () => {
    for (const program of programs.filter(({ isOptional }) => isOptional))
      resolutions.set(program, await resolveProgram(program, context));
    const missingNames = programs
      .filter((program) => resolutions.get(program)?.kind === 'missing')
      .map(({ name }) => name);
    const mentions = [...resolutions].flatMap(([program, resolution]) => describeResolution(program, resolution));
    return { env: context.env, discovery: removeGates(discovery, missingNames), mentions };
  };
}

function removeGates(discovery: Discovery, missingNames: string[]): Discovery {
  const isRunnable = ({ programs }: Gate): boolean => !programs.some((name) => missingNames.includes(name));
  return {
    ...discovery,
    installs: discovery.installs.filter(isRunnable),
    gates: discovery.gates.filter(isRunnable),
    deferredGates: discovery.deferredGates.filter(isRunnable),
  };
}

function describeResolution({ name, version, source }: ProgramRequirement, resolution: Resolution): string[] {
  if (resolution.kind === 'mismatch')
    return [
      t`The gates ran with ${name} ${resolution.version}, because ${version}, which ${source} pins, is not installed.`,
    ];
  return resolution.kind === 'missing' ? [t`${name} is not installed, so the checks that need it did not run.`] : [];
}

function createMissingProgramError({ name, version, source }: ProgramRequirement): SetupError {
  const program = version ? `${name} ${version}` : name;
  return new SetupError(
    t`The gates need ${program} (from ${source}), which is not installed.`,
    t`Install ${name} before the agent starts (in a workflow, with a set-up step), or set \`commands.install\` and \`commands.test\` to commands that do not need it.`,
  );
}
