import * as z from 'zod';
import { GATE_NAMES, type GateName } from '../../domain/config.js';
import { describeZodIssue } from '../../domain/errors.js';
import type { Candidate } from './candidate.js';
import { expandCommand } from './commands/expand.js';
import { type GateCommands, toGateCommands } from './project.js';
import type { Project } from './projects.js';
import type { RepositoryFiles } from './repository.js';
import { findTaskFileCommands } from './task-files.js';

export const DISABLED_COMMAND = /^(?:skip|none|off)$/i;
export const DEV_FILE = '.letsgoal-dev.json';

const devCommandsSchema = z.object(Object.fromEntries(GATE_NAMES.map((gate) => [gate, z.string().trim().nullish()])));

/** The project's command for each kind, from the first source that has one. `overrides` precede the repository's. */
export function resolveProjectGates(
  repository: RepositoryFiles,
  project: Project,
  overrides: GateCommands,
): Candidate[] {
  const { files, ecosystem, directory } = project;
  // The task files and the developer file of a directory belong to its first project.
  const ownsDirectory = project.id === directory;
  const tasks = ownsDirectory ? findTaskFileCommands(files, ecosystem) : {};
  const sources: [Candidate['origin'], GateCommands][] = [
    ['configured', overrides],
    ['script', ecosystem?.scripts ?? {}],
    ['script', tasks],
    ['configured', toGateCommands(DEV_FILE, (ownsDirectory && files.parseFile(DEV_FILE, parseDevFile)) || {})],
    ['default', { ...ecosystem?.defaults, ...(tasks.lint?.checksTypes && { typecheck: undefined }) }],
  ];
  return [...GATE_NAMES, 'check' as const].flatMap((kind) => {
    const [origin, commands] = sources.find(([, source]) => source[kind]) ?? [];
    const entry = commands?.[kind];
    if (!origin || !entry) return [];
    const node = expandCommand(repository, directory, entry.command);
    const isRequired = origin !== 'default' || (kind !== 'lint' && kind !== 'typecheck');
    return { kind, node, env: {}, project, source: entry.source, origin, isRequired, isPrimary: true };
  });
}

function parseDevFile(text: string): Partial<Record<GateName, string>> {
  const file = JSON.parse(text);
  const result = devCommandsSchema.safeParse(file?.commands ?? file);
  if (!result.success) throw new Error(result.error.issues.map(describeZodIssue).join('; '));
  return result.data;
}
