import { posix } from 'node:path';
import { joinText, markVerbatim, t } from '../../../domain/fixed-text.js';
import { matchesPatterns } from '../../../forge/github/workflows/ci-triggers.js';
import type { GitClient } from '../../../git/client.js';
import { truncateList } from '../../../render/format.js';
import { takeFirstChars } from '../../../text/truncate.js';
import type { Gate } from '../../plan.js';
import { isTestGate } from '../../run.js';
import type { Discovery, PlannedGate, PlannedProject } from '../discover.js';
import { listReachable } from '../graph.js';
import { getManifestFamily, getSourceFamily, isProjectSourceFile } from '../languages.js';
import { LANGUAGE_DEFAULT } from '../project.js';
import { AUXILIARY_DIRECTORY, PATH_BASED_FAMILIES } from '../projects.js';
import { analyzeCommit, isInDirectory } from '../repository.js';
import type { WorkspaceMember } from '../workspaces.js';
import { checksDocuments, isFormatOnlyGate, isProseFile, isReadByCode } from './documents.js';
import { listUndeclaredImporters, readImportLines } from './importers.js';
import { type Layout, readLayout, selectsMember } from './layout.js';
import { listAffectedMembers, narrowGates } from './narrowing.js';

export interface GateSelection {
  gates: Gate[];
  /** Names the changed source files that no test gate covers. */
  unverified: string[];
  mentions: string[];
  /** False if the change has only documents that no test can fail on. */
  expectsTests: boolean;
}

export interface Change {
  paths: string[];
  /** Whether `paths` has only documents, and no code refers to them. */
  isProseOnly: boolean;
  /** Unchanged files that import a changed package without a declared dependency. */
  importers?: string[];
  /** Set if the change adds or deletes a manifest. */
  layout?: Layout;
}

const MAX_NAMED_ITEMS = 10;
/** Files that configure or illustrate a project, and that no test is expected to load. */
const NON_PRODUCT_SOURCE = /(?:^|\/)(?:\.[^/]+|[^/]+\.config\.\w+|(?:nox|gulp|grunt)file\.\w+)(?:\/|$)/i;

/** Selects the gates that the change from `base` to `tree` can fail. */
export async function selectGates(
  { git, base, discovery }: { git: GitClient; base: string; discovery: Discovery },
  tree: string,
): Promise<GateSelection> {
  const fields = await git.readList(['diff', '--name-status', '-z', '--no-renames', base, tree]);
  const paths = fields.filter((_, index) => index % 2 === 1);
  const changesLayout = paths.some(
    (path, index) =>
      fields[index * 2] !== 'M' &&
      (path.endsWith('mix.exs') || path.endsWith('Package.swift') || getManifestFamily(posix.basename(path))),
  );
  const layout = changesLayout ? await analyzeCommit(git, tree, (files) => readLayout(files, discovery)) : undefined;
  const isProseOnly = paths.length > 0 && paths.every(isProseFile) && !(await isReadByCode(git, tree, paths));
  const importLines = isProseOnly ? [] : await readImportLines(git, tree, discovery.projects);
  const importers = listUndeclaredImporters(discovery.projects, paths, importLines);
  return selectGatesForChange(discovery, { paths, isProseOnly, importers, layout });
}

export function selectGatesForChange(discovery: Discovery, change: Change): GateSelection {
  const { importers = [], layout } = change;
  const affectedPaths = [...change.paths, ...importers];
  const isRemoved = ({ directory }: { directory: string }): boolean => !!layout?.removedDirectories.includes(directory);
  const baseGates = [...discovery.gates, ...discovery.deferredGates];
  const allGates = baseGates.filter((gate) => gate.isConfigured || !isRemoved(gate));
  const projects = listAffectedProjects(discovery, baseGates, affectedPaths);
  const applies = (gate: PlannedGate): boolean =>
    gate.isConfigured ||
    ((projects.some(({ id }) => id === gate.projectId) || isRepositoryWide(gate, discovery)) &&
      passesPathFilter(gate, affectedPaths));
  const candidates = allGates.filter(applies);
  const isPreparation = ({ name }: Gate): boolean => name === 'install' || name === 'build';
  const canFail = (gate: PlannedGate): boolean =>
    gate.name !== 'install' && (!change.isProseOnly || gate.isConfigured || checksDocuments(gate));
  const checks = candidates.filter(canFail);
  // A project is installed and built before the projects that depend on it.
  const neededIds = listReachable(
    checks.map(({ projectId }) => projectId),
    (id) =>
      discovery.projects
        .find((project) => project.id === id)
        ?.dependencies.filter((other) => !isNested(discovery, other, id)) ?? [],
  ).reverse();
  const needsBuild = !change.isProseOnly || checks.some((gate) => !isFormatOnlyGate(gate));
  const preparations = ['install', ...(needsBuild ? ['build'] : [])].flatMap((kind) =>
    sortByDependencies(discovery, neededIds).flatMap((id) =>
      allGates.filter((gate) => gate.name === kind && gate.projectId === id && passesPathFilter(gate, affectedPaths)),
    ),
  );
  const selected = [...preparations, ...checks.filter((gate) => !isPreparation(gate))];
  const gates = discovery.projects.reduce(
    // A workspace tool rejects the name of a deleted member, so its command is not narrowed.
    (result, project) => narrowGates(result, project, project.members.some(isRemoved) ? [] : affectedPaths),
    selected,
  );

  const hasTests = baseGates.some(isTestGate);
  const uncoveredPaths = hasTests ? change.paths.filter((path) => !isCovered(discovery, gates, path, layout)) : [];
  const skipsTests = change.isProseOnly && candidates.some(isTestGate) && !gates.some(isTestGate);
  return {
    gates: gates.map((gate) => {
      if (gate.name === 'install') return { ...gate, name: 'build' };
      const isUnchanged = change.paths.length > 0 && !change.paths.some((path) => isInDirectory(path, gate.project));
      const isDependentDefault = isUnchanged && gate.source === LANGUAGE_DEFAULT && gate.project !== discovery.root;
      return isDependentDefault ? { ...gate, isDependentDefault } : gate;
    }),
    unverified:
      uncoveredPaths.length > 0
        ? [
            t`No test gate covers these changed files: ${joinText(truncateList(markVerbatim(uncoveredPaths), MAX_NAMED_ITEMS), ', ')}.`,
          ]
        : [],
    mentions: [
      ...(skipsTests ? [t`Only documents changed and no code refers to them, so the tests did not run.`] : []),
      ...describeOmittedChecks(discovery),
    ],
    expectsTests: !skipsTests,
  };
}

function isNested({ projects }: Discovery, id: string, parentId: string): boolean {
  const [project, parent] = [id, parentId].map((key) => projects.find((candidate) => candidate.id === key));
  return !!project && !!parent && isInDirectory(project.directory, parent.directory);
}

function sortByDependencies({ projects }: Discovery, ids: string[]): string[] {
  const countDependencies = (id: string): number =>
    listReachable([id], (other) => projects.find((project) => project.id === other)?.dependencies ?? []).length;
  return ids.toSorted((a, b) => countDependencies(a) - countDependencies(b));
}

/** A required check at the repository's root, such as a formatter, can read the files of every project. */
function isRepositoryWide(gate: PlannedGate, { projects }: Discovery): boolean {
  return (
    gate.directory === '.' &&
    gate.isRequired &&
    (gate.name === 'check' || gate.name === 'lint') &&
    gate.projectId === projects[0]?.id &&
    gate.project === '.'
  );
}

function passesPathFilter({ pathFilter }: Gate, paths: string[]): boolean {
  const { included, ignored = [] } = pathFilter ?? {};
  return (
    paths.length === 0 ||
    paths.some((path) => (included ? matchesPatterns(included, path) : !matchesPatterns(ignored, path)))
  );
}

/** The projects that contain `path`, innermost first. */
function listEnclosingProjects<T extends { directory: string }>(projects: T[], path: string): T[] {
  const getDepth = ({ directory }: T): number => (directory === '.' ? 0 : directory.length);
  return projects.filter(({ directory }) => isInDirectory(path, directory)).sort((a, b) => getDepth(b) - getDepth(a));
}

function listAffectedProjects(discovery: Discovery, gates: PlannedGate[], paths: string[]): PlannedProject[] {
  const { projects } = discovery;
  const defaultIds = discovery.gates.map(({ projectId }) => projectId);
  const hasTests = ({ id }: PlannedProject): boolean => gates.some((gate) => gate.projectId === id && isTestGate(gate));
  const listOwners = (path: string): string[] => {
    const enclosing = listEnclosingProjects(projects, path);
    const family = getSourceFamily(path) ?? getManifestFamily(posix.basename(path));
    const sameFamily = enclosing.filter((project) => family && project.family === family);
    const chain = sameFamily.length > 0 ? sameFamily : enclosing;
    // The enclosing projects check a project that has no tests of its own.
    const testedIndex = chain.findIndex(hasTests);
    const owners = testedIndex < 0 ? enclosing : chain.slice(0, testedIndex + 1);
    const genericOwners = enclosing.filter((project) => !project.family);
    // A native extension is tested through the language that loads it.
    const hosts = family === 'rust' || family === 'c' ? enclosing.filter((project) => project === projects[0]) : [];
    const ids = [...owners, ...genericOwners, ...hosts].map(({ id }) => id);
    return enclosing.length > 0 ? ids : defaultIds;
  };
  const affectedIds = listReachable(paths.length > 0 ? paths.flatMap(listOwners) : defaultIds, (id) =>
    projects
      .filter(({ dependencies, directory }) => dependencies.includes(id) && !AUXILIARY_DIRECTORY.test(directory))
      .map((project) => project.id),
  );
  return projects.filter(({ id }) => affectedIds.includes(id));
}

function isCovered({ projects }: Discovery, gates: PlannedGate[], path: string, layout?: Layout): boolean {
  if (!isProjectSourceFile(path) || NON_PRODUCT_SOURCE.test(path)) return true;
  const family = getSourceFamily(path);
  const enclosing = listEnclosingProjects(projects, path);
  const hasOwnProject = enclosing.some((project) => project.family === family);
  // Examples and documentation sites are not the product, and rarely have tests.
  if (AUXILIARY_DIRECTORY.test(posix.dirname(path).replace(/(?:^|\/)(?:src|lib|app)\/.*/, ''))) return true;
  const nearest = enclosing.find((project) => project.family === family);
  const current = listEnclosingProjects(layout?.projects ?? [], path).find((project) => project.family === family);
  const isInNewProject = !!current && !enclosing.some(({ directory }) => directory === current.directory);
  return gates.filter(isTestGate).some((gate) => {
    const project = projects.find(({ id }) => id === gate.projectId);
    if (!project) return false;
    const isDependent = !!nearest && project.dependencies.includes(nearest.id);
    // A header-only library often has its only manifest in the test directory.
    const testsParent =
      /^tests?$/.test(posix.basename(project.directory)) &&
      project.family === family &&
      !nearest &&
      isInDirectory(path, posix.dirname(project.directory));
    if (!enclosing.includes(project)) return isDependent || testsParent;
    if (gate.isConfigured || !project.family) return true;
    if (project.family !== family)
      return family === 'c' || (family === 'rust' && hasOwnProject && project === projects[0]);
    if (project !== nearest && !isDependent) return false;
    // Only a runner that collects files by path reaches a project that the base commit lacks.
    if (isInNewProject) return PATH_BASED_FAMILIES.includes(family) && !gate.workspaceScript;
    const isRemoved = layout?.removedDirectories.some((directory) => isInDirectory(path, directory));
    const members = (!isRemoved && current?.directory === project.directory ? current : project).members;
    const runsTestsOf = (member: WorkspaceMember): boolean =>
      (!gate.workspaceScript || !!member.scripts?.includes(gate.workspaceScript)) &&
      (!member.scripts || gate.steps.some((step) => selectsMember(step, project.directory, member)));
    return listAffectedMembers({ ...project, members }, [path])?.some(runsTestsOf) ?? true;
  });
}

function describeOmittedChecks({ omittedChecks }: Discovery): string[] {
  const descriptions = omittedChecks
    .filter(({ isNotable }) => isNotable)
    .map(({ command, reason }) => t`${takeFirstChars(command.slice(command.lastIndexOf('\n') + 1), 80)} (${reason})`);
  return descriptions.length > 0
    ? [t`These checks of the repository did not run: ${joinText(truncateList(descriptions, MAX_NAMED_ITEMS), '; ')}.`]
    : [];
}
