import { posix } from 'node:path';
import { matchesPatterns } from '../../../forge/github/workflows/ci-triggers.js';
import { quoteShellWord } from '../../../process/shell-syntax.js';
import type { PlannedGate, PlannedProject } from '../discover.js';
import { listReachable } from '../graph.js';
import { isInDirectory } from '../repository.js';
import type { WorkspaceMember } from '../workspaces.js';
import { isProseFile } from './documents.js';

/** The workspace tools that have a graph of their own get the changed packages, and the others the affected ones. */
interface Scope {
  changed: WorkspaceMember[];
  affected: WorkspaceMember[];
  project: PlannedProject;
}

/** Rewrites a command that runs in every member. Returns undefined for any other command. */
type Narrower = (command: string, scope: Scope) => string | undefined;

const WORKSPACE_FILE = /^(?:Cargo\.(?:toml|lock)|pyproject\.toml|uv\.lock|\.cargo\/.*|rust-toolchain.*)$/;
const SELECTS_MEMBERS =
  /\s(?:--filter|-F|--scope|--projects?|-p|-pl|--package|--include|--from|--since|--affected|--(?:no-default-)?features|--exclude)\b/;
/** A pnpm or Turborepo filter that is a glob of names or directories, without graph or git syntax. */
const PLAIN_FILTER = / (?:--filter|-F)[= ](["']?)(!?(?!\S*\.\.)[\w@./*-]+)\1(?= |$)/g;

const quoteIfNeeded = (word: string): string => (/^[\w@:./,=-]+$/.test(word) ? word : quoteShellWord(word));
const formatFlags = (members: WorkspaceMember[], flag: string, prefix = ''): string =>
  members.map(({ name }) => `${flag}${quoteIfNeeded(prefix + name)}`).join(' ');
const replaceMatch = (command: string, pattern: RegExp, replace: (match: string) => string): string | undefined =>
  pattern.test(command) ? command.replace(pattern, replace) : undefined;

const NARROWERS: Narrower[] = [
  (command, { changed }) =>
    replaceMatch(
      command,
      /^(?:\w+ )?turbo (?:run )?[\w:-]+(?: \w[\w:-]*)*/,
      (call) => `${call} ${formatFlags(changed, '--filter=', '...')}`,
    ),
  (command, { changed, project }) => {
    const files = changed.map(({ directory }) => posix.relative(project.directory, `${directory}/package.json`));
    return replaceMatch(
      command.replace(/ --all\b/, ''),
      /\bnx (?:run-many|affected)\b/,
      () => `nx affected --files=${quoteIfNeeded(files.join(','))}`,
    );
  },
  (command, { affected }) =>
    replaceMatch(command, /^(?:\w+ )?lerna run [\w:-]+/, (call) => `${call} ${formatFlags(affected, '--scope ')}`),
  (command, { affected }) =>
    /^pnpm\b(?!.* exec ).* (?:-r|--recursive)(?: |$)/.test(command)
      ? command.replace(
          /^pnpm(?: run)?/,
          (call) =>
            `${call} ${formatFlags(affected, '--filter ')}${command.includes('--if-present') ? '' : ' --if-present'}`,
        )
      : undefined,
  (command, { affected }) =>
    command.startsWith('npm ')
      ? replaceMatch(command, /(?<= )(?:--workspaces|-ws)(?= |$)/, () => formatFlags(affected, '--workspace '))
      : undefined,
  (command, { affected }) =>
    replaceMatch(command, /^yarn workspaces foreach\b/, (call) => `${call} ${formatFlags(affected, '--include ')}`),
  (command, { affected }) => {
    const script = /^yarn workspaces run ([\w:-]+)$/.exec(command)?.[1];
    return script && affected.map(({ name }) => `yarn workspace ${quoteIfNeeded(name)} run ${script}`).join(' && ');
  },
  (command, { affected }) =>
    /^cargo (?:test|clippy|check|doc)\b/.test(command)
      ? replaceMatch(command, /(?<= )--(?:workspace|all)(?= |$)/, () => formatFlags(affected, '-p '))
      : undefined,
  (command, { affected }) =>
    replaceMatch(
      command,
      /^(?:\.\/)?mvnw?(?= )/,
      (call) => `${call} -pl ${quoteIfNeeded(affected.map(({ name }) => name).join(','))} -am`,
    ),
  (command, { affected }) =>
    /^(?:\.\/)?gradlew? (?:test|check|build)(?: -\S+)*$/.test(command)
      ? command.replace(/(?<= )\w+/, (task) => affected.map(({ name }) => `${name}:${task}`).join(' '))
      : undefined,
  (command, { affected, project }) => {
    const directories = affected
      .filter(({ hasTests }) => hasTests)
      .map(({ directory }) => posix.relative(project.directory, directory));
    const hasRootTests = project.hasTestsOutsideMembers || directories.includes('') || directories.length === 0;
    return /^uv run (?:--with pytest )?pytest$/.test(command) && !hasRootTests
      ? `${command} ${directories.map(quoteIfNeeded).join(' ')}`
      : undefined;
  },
];

/** Null if a path belongs to the workspace as a whole, as its lock file or shared configuration does. */
function listChangedMembers({ directory, members }: PlannedProject, paths: string[]): WorkspaceMember[] | null {
  const changed = new Set<WorkspaceMember>();
  for (const path of paths) {
    const [member] = members
      .filter((candidate) => isInDirectory(path, candidate.directory))
      .sort((a, b) => b.directory.length - a.directory.length);
    if (isProseFile(path) && (!member || member.directory === directory) && paths.some((other) => !isProseFile(other)))
      continue;
    if (!member || WORKSPACE_FILE.test(posix.relative(directory, path))) return null;
    changed.add(member);
  }
  return changed.size > 0 ? [...changed] : null;
}

/** The members that `paths` change and their dependents, or null for all. */
export function listAffectedMembers(project: PlannedProject, paths: string[]): WorkspaceMember[] | null {
  const changed = listChangedMembers(project, paths);
  return (
    changed &&
    listReachable(changed, ({ name }) => project.members.filter(({ dependencies }) => dependencies.includes(name)))
  );
}

/** Restricts the gates of a workspace to the members that `paths` affect. */
export function narrowGates(gates: PlannedGate[], project: PlannedProject, paths: string[]): PlannedGate[] {
  const [changed, affected] = [listChangedMembers(project, paths), listAffectedMembers(project, paths)];
  const isPartial = changed && affected && affected.length < project.members.length;
  const built = listReachable(affected ?? [], ({ dependencies }) =>
    project.members.filter(({ name }) => dependencies.includes(name)),
  );
  const ownGates = gates.filter(({ projectId, isConfigured }) => projectId === project.id && !isConfigured);
  const buildSteps = ownGates.flatMap(({ name, workspaceSteps = [] }) => (name === 'build' ? workspaceSteps : []));
  const narrowGate = (gate: PlannedGate, isNarrowed: boolean): PlannedGate => {
    if (!ownGates.includes(gate) || !gate.workspaceSteps) return gate;
    // A `pretest` script often repeats the build.
    const steps = gate.workspaceSteps.filter((step) => gate.name === 'build' || !buildSteps.includes(step));
    const narrowedSteps = steps.map((step) => {
      const isBuild = gate.name === 'build' || (steps.length > 1 && /\bbuild\b/.test(step));
      const scope = isPartial && isNarrowed && (isBuild ? { changed: built, affected: built } : { changed, affected });
      // CI's `nx affected` compares with a branch that the gates' checkout does not have.
      return (scope && narrowCommand(step, { ...scope, project })) || step.replace(/\bnx affected\b/, 'nx run-many');
    });
    const isChanged = narrowedSteps.some((step, index) => step !== steps[index]);
    return isChanged ? { ...gate, command: narrowedSteps.join(' && ') } : gate;
  };
  const checks = gates.map((gate) =>
    gate.name === 'build' || gate.name === 'install' ? gate : narrowGate(gate, true),
  );
  // A gate that still covers the whole workspace may need every member's build output.
  const needsFullBuild = checks.some(
    (gate, index) =>
      gate.projectId === project.id &&
      /^(?:test|typecheck|e2e|lint)$/.test(gate.name) &&
      gate.command === gates[index]?.command,
  );
  return checks.map((gate) => (gate.name === 'build' ? narrowGate(gate, !needsFullBuild) : gate));
}

/** Undefined if `command` does not run in every member, or in those that plain filters select. */
function narrowCommand(command: string, scope: Scope): string | undefined {
  const applyNarrowers = (text: string, textScope: Scope): string | undefined =>
    NARROWERS.map((narrow) => narrow(text, textScope)).find(Boolean);
  if (!SELECTS_MEMBERS.test(command.replace(/\bnx (.*) --exclude\b/, 'nx $1'))) return applyNarrowers(command, scope);
  const filters = [...command.matchAll(PLAIN_FILTER)].map(([, , pattern = '']) => pattern);
  const rest = command.replace(PLAIN_FILTER, '');
  if (!/^pnpm |^(?:\w+ )?turbo /.test(command) || SELECTS_MEMBERS.test(rest)) return undefined;
  const isSelected = ({ name, directory }: WorkspaceMember): boolean => {
    const names = [name, `./${posix.relative(scope.project.directory, directory)}`];
    const matches = (pattern: string): boolean =>
      names.some((text) => matchesPatterns([pattern.includes('./') ? pattern : pattern.replace(/\*+/g, '**')], text));
    const [exclusions, inclusions] = [true, false].map((isNegated) =>
      filters.filter((pattern) => pattern.startsWith('!') === isNegated).map((pattern) => pattern.replace('!', '')),
    );
    return (!inclusions?.length || inclusions.some(matches)) && !exclusions?.some(matches);
  };
  const affected = scope.affected.filter(isSelected);
  if (affected.length === 0) return undefined;
  const recursiveCommand = /turbo | (?:-r|--recursive)\b/.test(rest) ? rest : rest.replace(/^pnpm(?: run)?/, '$& -r');
  // `affected` has the dependents that the filters select, and Turborepo's `...` would add the others.
  return applyNarrowers(recursiveCommand, { ...scope, changed: affected, affected })?.replaceAll('=...', '=');
}
