import { posix } from 'node:path';
import { type Config, GATE_NAMES, type GateName } from '../../domain/config.js';
import type { TaskRequest } from '../../domain/request.js';
import type { GitClient } from '../../git/client.js';
import { isCollectedByRunner } from '../../source/file-types.js';
import type { Gate, GatePlan, OmittedCheck } from '../plan.js';
import { applyConventions } from './apply-conventions.js';
import type { Candidate } from './candidate.js';
import { addCiChecks } from './ci/add-checks.js';
import { extractChecks } from './ci/checks.js';
import { readGitHubJobs } from './ci/github.js';
import { readGitLabJobs } from './ci/gitlab.js';
import { getToolCommand } from './commands/classify.js';
import { listLeaves, listNodes } from './commands/expand.js';
import { removeContainedGates } from './containment.js';
import { readConventionCommands } from './conventions.js';
import { findOwner, type PlanDraft } from './draft.js';
import { listFormatters } from './formatters.js';
import { addCiPackages } from './installs.js';
import { addMemberGates } from './member-gates.js';
import { listGatePrograms, listProgramRequirements } from './programs.js';
import { type DiscoveredCommand, toGateCommands } from './project.js';
import { DEV_FILE, DISABLED_COMMAND, resolveProjectGates } from './project-gates.js';
import { AUXILIARY_DIRECTORY, findProjects, type Project } from './projects.js';
import { removeRedundantDefaults, removeUnusedGates } from './pruning.js';
import { analyzeCommit, ignoreInvalidFile, isInDirectory, type RepositoryFiles } from './repository.js';
import { describeWorkspaceCall } from './workspaces.js';

/** A gate with the facts that decide whether a change needs it. */
export interface PlannedGate extends Gate {
  projectId: string;
  /** The commands that it runs, through all scripts. */
  steps: string[];
  isConfigured: boolean;
  /** In a workspace, the commands that the gate amounts to, which may accept a selection of members. */
  workspaceSteps?: string[];
  /** The script that the gate runs in each member that has it. */
  workspaceScript?: string;
}

export interface PlannedProject extends Pick<Project, 'id' | 'directory' | 'family' | 'members' | 'dependencies'> {
  packageManager: string | null;
  hasTestsOutsideMembers: boolean;
}

/** `installs` and `gates` are those of the projects that are installed in advance. `selectGates` adapts them to a change. */
export interface Discovery extends GatePlan {
  gates: PlannedGate[];
  /** The installs and gates of the other projects, which run only for a change that affects them. */
  deferredGates: PlannedGate[];
  /** The main project's command for each kind, for display. */
  commands: Record<GateName, DiscoveredCommand | null>;
  /** The main project is first. */
  projects: PlannedProject[];
  /** The main project's directory. */
  root: string;
  language: string | null;
  packageManager: string | null;
  /** The package registries that the repository uses. */
  hosts: string[];
  /** The files that pin dependency versions, relative to the repository root. */
  lockFiles: string[];
}

interface DiscoveryOptions {
  request?: TaskRequest;
  config: Config;
}

export const LOCK_FILE =
  /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|Package\.resolved|(?:yarn|uv|poetry|Cargo|Gemfile|composer|mix|deno|pixi)\.lock)$/;
const VERSION_PIN_FILE = /^(?:go\.sum|pom\.xml|[\w.-]*requirements[\w.-]*\.txt|build\.gradle(?:\.kts)?)$/;
/** Any further project is installed only for a change that affects it. */
const MAX_PREINSTALLED_PROJECTS = 4;

/** Finds the gates by reading `commit`. Runs none of the repository's code. */
export function discoverGates(options: DiscoveryOptions & { git: GitClient; commit: string }): Promise<Discovery> {
  return analyzeCommit(options.git, options.commit, (repository) => planGates(repository, options));
}

export function planGates(repository: RepositoryFiles, { request, config }: DiscoveryOptions): Discovery {
  const root = posix.join((request?.project_root ?? config.project_root).replaceAll('\\', '/'), '.');
  const overrides = {
    ...toGateCommands('settings', config.commands),
    ...toGateCommands('request', request?.commands ?? {}),
  };
  const projects = findProjects(repository, root, request?.language ?? null, Object.keys(overrides).length > 0);
  const [main] = projects;
  // A command from the user runs in `root` and replaces that kind of gate for every project there.
  const isConfigured: PlanDraft['isConfigured'] = (project, kind) =>
    kind in overrides && (isInDirectory(project.directory, root) || isInDirectory(root, project.directory));
  const gates = projects.flatMap((project) =>
    project === main
      ? resolveProjectGates(repository, project, overrides)
      : (ignoreInvalidFile(() => resolveProjectGates(repository, project, {})) ?? []).filter(
          ({ kind }) => !isConfigured(project, kind),
        ),
  );
  const disabledGates = gates.filter(({ node }) => DISABLED_COMMAND.test(node.command));
  const draft: PlanDraft = {
    projects,
    gates: gates.filter((gate) => !disabledGates.includes(gate)),
    omittedChecks: [],
    isConfigured: (project, kind) =>
      isConfigured(project, kind) ||
      gates.some((gate) => gate.project === project && gate.kind === kind && gate.origin === 'configured'),
  };
  const jobs = [...readGitHubJobs(repository), ...readGitLabJobs(repository)].map((job) =>
    extractChecks(repository, job, config.sandbox),
  );
  const usedJobs = addCiChecks(draft, jobs);
  applyConventions(draft, readConventionCommands(repository, ['.', ...projects.map(({ directory }) => directory)]));
  addMemberGates(repository, draft);
  addCiPackages(repository, draft, usedJobs);
  removeUnusedGates(draft);

  const commands = describeCommands(
    draft.gates.filter(({ project }) => project === main),
    main,
  );
  const candidates = [
    ...draft.gates.filter(({ kind }) => kind === 'install'),
    ...removeContainedGates(removeRedundantDefaults(draft.gates.filter(({ kind }) => kind !== 'install'))),
  ];
  const preinstalled = listPreinstalledProjects(projects, candidates, root);
  const planned = toPlannedGates(candidates, main);
  const isPreinstalled = (gate: PlannedGate): boolean => preinstalled.some(({ id }) => id === gate.projectId);
  const installs = planned.filter((gate) => gate.name === 'install' && isPreinstalled(gate));
  const isEssential = (gate: Candidate): boolean =>
    gate.project === main && gate.isPrimary && gate.isRequired && ['install', 'build', 'test'].includes(gate.kind);
  return {
    installs,
    gates: planned.filter((gate) => gate.name !== 'install' && isPreinstalled(gate)),
    deferredGates: planned.filter((gate) => !isPreinstalled(gate)),
    programs: listProgramRequirements(
      repository,
      candidates.filter(({ project }) => project === main || !AUXILIARY_DIRECTORY.test(project.directory)),
      usedJobs,
      isEssential,
    ),
    formatters: listFormatters(candidates.filter(({ project }) => preinstalled.includes(project))),
    omittedChecks: deduplicateOmissions(draft.omittedChecks, candidates),
    commands,
    projects: projects.map(({ id, directory, family, members, dependencies, ecosystem, files }) => ({
      id,
      directory,
      family,
      members,
      dependencies,
      packageManager: ecosystem?.packageManager ?? null,
      hasTestsOutsideMembers:
        members.length > 0 &&
        files.files.some(
          (path) =>
            isCollectedByRunner(path) &&
            !members.some(
              (member) =>
                member.directory !== directory && isInDirectory(posix.join(directory, path), member.directory),
            ),
        ),
    })),
    root: main.directory,
    language: request?.language ?? (main.ecosystem?.language || null),
    packageManager: main.ecosystem?.packageManager ?? null,
    hosts: [...new Set(projects.flatMap(({ ecosystem }) => ecosystem?.hosts ?? []))],
    lockFiles: repository.paths.filter((path) =>
      preinstalled.some(({ directory }) => isProjectLockFile(path, directory)),
    ),
  };
}

function isProjectLockFile(path: string, directory: string): boolean {
  if (LOCK_FILE.test(path)) return isInDirectory(directory, posix.dirname(path));
  return (
    isInDirectory(path, directory) && VERSION_PIN_FILE.test(directory === '.' ? path : path.slice(directory.length + 1))
  );
}

function describeCommands(gates: Candidate[], main: Project): Discovery['commands'] {
  const entries = GATE_NAMES.map((name) => {
    const gate = gates.find(({ kind, isPrimary }) => kind === name && isPrimary);
    const directory = gate && posix.relative(main.directory, gate.node.directory);
    return [
      name,
      gate ? { command: `${directory ? `cd ${directory} && ` : ''}${gate.node.command}`, source: gate.source } : null,
    ];
  });
  return Object.fromEntries(entries);
}

/** The main project, those that its gates use, and its peers. An install that fails stops every task. */
function listPreinstalledProjects(projects: PlanDraft['projects'], gates: Candidate[], root: string): Project[] {
  const [main, ...others] = projects;
  const hasRootEcosystem = main.directory === root && !!main.ecosystem;
  const usedByMain = gates
    .filter(({ project, isRequired, kind }) => project === main && isRequired && kind !== 'install')
    .flatMap(({ node }) => listNodes(node).map((step) => findOwner(projects, step)));
  const isPeer = (project: Project): boolean =>
    !hasRootEcosystem &&
    isInDirectory(project.directory, root) &&
    !AUXILIARY_DIRECTORY.test(project.directory) &&
    gates.some((gate) => gate.project === project && gate.kind === 'test');
  const includesPeers = others.filter(isPeer).length <= MAX_PREINSTALLED_PROJECTS;
  return [main, ...others.filter((project) => usedByMain.includes(project) || (includesPeers && isPeer(project)))];
}

function toPlannedGates(candidates: Candidate[], main: Project): PlannedGate[] {
  const ids = new Set<string>();
  return candidates.map((candidate) => {
    const { kind, node, env, project, source, isRequired, isPrimary, pathFilter, containsGates } = candidate;
    const label = (
      node.task ??
      getToolCommand(node)
        .replace(/^set -e\n/, '')
        .split(/\s/, 2)
        .join(' ')
    )
      .replace(/[^\w:./]+/g, '-')
      .slice(0, 40);
    const baseId = [kind, project !== main && project.id.replace(/^\.:/, ''), !isPrimary && label]
      .filter(Boolean)
      .join(':');
    let id = baseId;
    for (let suffix = 2; ids.has(id); suffix++) id = `${baseId}:${suffix}`;
    ids.add(id);
    return {
      id,
      name: kind,
      command: node.command,
      directory: node.directory,
      // A check that the harness chose must leave nothing in the directory that the tests build in.
      env:
        !isRequired && /^cargo (?:clippy|check)\b/.test(node.command)
          ? { CARGO_TARGET_DIR: 'target/lint', ...env }
          : env,
      project: project.directory,
      source,
      isRequired,
      programs: listGatePrograms(candidate),
      pathFilter,
      containsGates,
      projectId: project.id,
      steps: listLeaves(node).map(getToolCommand),
      isConfigured: candidate.origin === 'configured' && project === main && source !== DEV_FILE,
      ...describeWorkspaceCall(node, project),
    };
  });
}

function deduplicateOmissions(omissions: OmittedCheck[], gates: Candidate[]): OmittedCheck[] {
  const commands = new Set(gates.map(({ node }) => node.command));
  return omissions.filter(({ command }) => !commands.has(command) && commands.add(command));
}
