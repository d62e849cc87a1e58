import { posix } from 'node:path';
import { isTestPath } from '../../source/file-types.js';
import {
  detectGoEcosystem,
  detectGradleEcosystem,
  detectMavenEcosystem,
  detectRustEcosystem,
} from './ecosystems/compiled.js';
import {
  detectDenoEcosystem,
  detectElixirEcosystem,
  detectPhpEcosystem,
  detectPixiEcosystem,
  detectRubyEcosystem,
} from './ecosystems/interpreted.js';
import { detectCmakeEcosystem, detectDotnetEcosystem, detectSwiftEcosystem } from './ecosystems/native.js';
import { detectNodeEcosystem } from './ecosystems/node.js';
import { detectPythonEcosystem } from './ecosystems/python.js';
import { getLanguageFamily, getSourceFamily, type LanguageFamily } from './languages.js';
import { type Ecosystem, getProjectFiles, isPythonTestFile, type ProjectFiles, readCiWorkflowText } from './project.js';
import { ignoreInvalidFile, isInDirectory, type RepositoryFiles } from './repository.js';
import { listWorkspaceMembers, type WorkspaceMember } from './workspaces.js';

/** One ecosystem in one directory. A workspace is one project. */
export interface Project {
  /** The directory, followed by the package manager if the directory has several projects. */
  id: string;
  directory: string;
  /** Undefined for a project that can be in any language, such as a Makefile or a pixi workspace. */
  family: LanguageFamily | undefined;
  files: ProjectFiles;
  ecosystem: Ecosystem | undefined;
  members: WorkspaceMember[];
  /** The ids of the projects whose changes can break this one. */
  dependencies: string[];
}

interface Detector {
  manifest: RegExp;
  detect(project: ProjectFiles): Ecosystem | null;
  /** Whether a build includes the nested directories that have the same manifest. */
  includesNested?: boolean;
}

const DETECTORS: Detector[] = [
  { manifest: /^pixi\.toml$|^pyproject\.toml$/, detect: detectPixiEcosystem },
  { manifest: /^deno\.jsonc?$/, detect: detectDenoEcosystem, includesNested: true },
  { manifest: /^package\.json$/, detect: detectNodeEcosystem },
  { manifest: /^(?:pyproject\.toml|setup\.py|requirements\.txt)$/, detect: detectPythonEcosystem },
  { manifest: /^go\.mod$/, detect: detectGoEcosystem },
  { manifest: /^Cargo\.toml$/, detect: detectRustEcosystem },
  { manifest: /^pom\.xml$/, detect: detectMavenEcosystem, includesNested: true },
  { manifest: /^(?:build|settings)\.gradle(?:\.kts)?$/, detect: detectGradleEcosystem, includesNested: true },
  { manifest: /^Gemfile$/, detect: detectRubyEcosystem },
  { manifest: /^composer\.json$/, detect: detectPhpEcosystem },
  { manifest: /\.(?:slnx?|(?:cs|fs|vb)proj)$/, detect: detectDotnetEcosystem, includesNested: true },
  { manifest: /^CMakeLists\.txt$/, detect: detectCmakeEcosystem, includesNested: true },
  { manifest: /^mix\.exs$/, detect: detectElixirEcosystem, includesNested: true },
  { manifest: /^Package\.swift$/, detect: detectSwiftEcosystem },
];
const NON_PROJECT_DIRECTORY =
  /(?:^|\/)(?:node_modules|vendor|third[_-]?party|_*(?:test[-_]?)?fixtures?_*|test[-_]?data|__\w+__|templates?|\.[^/]+|[^/]*[{$][^/]*|(?:tests?|spec)\/[^/]+)(?:\/|$)/i;
/** Projects here illustrate or measure the product, and are never the main project. */
export const AUXILIARY_DIRECTORY =
  /(?:^|\/)(?:_?examples?|samples?|demos?|docs?|website|(?:\w+[-_])?(?:bench(?:marks?|es)?|fuzz(?:ers?|ing)?)|playgrounds?)(?:\/|$)/i;
const TASK_FILE = /^(?:(?:GNU)?makefile|\.?justfile|taskfile\.ya?ml|\.letsgoal-dev\.json)$/i;
const SCRIPT_MANIFEST =
  /^(?:Gemfile|Rakefile|pyproject\.toml|setup\.(?:py|cfg)|tox\.ini|[\w-]*requirements[\w/-]*\.txt)$/;
const MAX_PROJECT_DIRECTORIES = 300;
const MAX_SEARCHED_GO_FILES = 500;
/** These runners collect and import files regardless of nested manifests. */
export const PATH_BASED_FAMILIES: (LanguageFamily | undefined)[] = ['javascript', 'python', 'ruby', 'php'];
const MANIFEST_WITH_PATHS =
  /^(?:(?:package|composer|tsconfig|deno)\.json|go\.mod|(?:Cargo|pyproject)\.toml|requirements[\w-]*\.txt|Gemfile|mix\.exs|Package\.swift|CMakeLists\.txt|[^/]+proj)$/;

/** Finds every project. The first is the main project: the best one in `root`, or else below it, unless the user's commands must run in `root`. */
export function findProjects(
  repository: RepositoryFiles,
  root: string,
  language: string | null,
  hasUserCommands: boolean,
): [Project, ...Project[]] {
  const ciWorkflowText = readCiWorkflowText(repository);
  const projects: Project[] = [];
  for (const [directory, detectors] of listCandidateDirectories(repository, root)) {
    const remainingDetectors = detectors.filter(
      (detector) => directory === root || !projects.some((parent) => includesDirectory(parent, directory, detector)),
    );
    if (remainingDetectors.length === 0) continue;
    const files = getProjectFiles(repository, directory, ciWorkflowText);
    const detectAll = (): Project[] => detectProjects(files, remainingDetectors, language);
    projects.push(...(directory === root ? detectAll() : (ignoreInvalidFile(detectAll) ?? [])));
  }
  const distinctProjects = projects.filter((project) => !isRedundant(project, projects, root));
  for (const project of distinctProjects) project.dependencies = listDependencies(project, distinctProjects);

  const rootFiles = getProjectFiles(repository, root, ciWorkflowText);
  const nestedProjects = distinctProjects.filter(
    ({ directory }) => isInDirectory(directory, root) && !AUXILIARY_DIRECTORY.test(posix.relative(root, directory)),
  );
  const main =
    distinctProjects.find(({ directory }) => directory === root) ??
    (hasUserCommands || rootFiles.findFile(TASK_FILE)
      ? undefined
      : sortProjects(nestedProjects.filter(hasTestCommand), language)[0]) ??
    createGenericProject(rootFiles);
  return [main, ...distinctProjects.filter((project) => project !== main)];
}

function createGenericProject(files: ProjectFiles): Project {
  const { directory } = files;
  return { id: directory, directory, family: undefined, files, ecosystem: undefined, members: [], dependencies: [] };
}

/** Maps each directory that has a manifest to its detectors, parents first. `root` gets all detectors. */
function listCandidateDirectories(repository: RepositoryFiles, root: string): [string, Detector[]][] {
  const candidates = new Map<string, Set<Detector>>([[root, new Set(DETECTORS)]]);
  for (const path of repository.paths) {
    const fileName = path.slice(path.lastIndexOf('/') + 1);
    for (const detector of DETECTORS) {
      if (!detector.manifest.test(fileName)) continue;
      const directory = posix.dirname(path);
      if (directory !== '.' && NON_PROJECT_DIRECTORY.test(directory)) continue;
      candidates.set(directory, (candidates.get(directory) ?? new Set<Detector>()).add(detector));
    }
  }
  const getDepth = (directory: string): number => (directory === '.' ? 0 : directory.split('/').length);
  return [...candidates]
    .sort(([a], [b]) => getDepth(a) - getDepth(b))
    .filter(([directory], index) => index < MAX_PROJECT_DIRECTORIES || directory === root)
    .map(([directory, detectors]) => [directory, DETECTORS.filter((detector) => detectors.has(detector))]);
}

function includesDirectory(parent: Project, directory: string, { manifest, includesNested }: Detector): boolean {
  if (
    !isInDirectory(directory, parent.directory) ||
    !parent.files.files.some((path) => !path.includes('/') && manifest.test(path))
  )
    return false;
  if (
    parent.members.some((member) => member.directory !== parent.directory && isInDirectory(directory, member.directory))
  )
    return parent.members.some((member) => member.directory === directory) && hasMemberManifest(parent, manifest);
  const relativePath = posix.relative(parent.directory, directory);
  // Cargo adds a path dependency to the workspace without a `members` entry.
  if (manifest.test('Cargo.toml'))
    return (
      /^\[workspace\]/m.test(parent.files.readText('Cargo.toml')) &&
      parent.files.readText('Cargo.toml').replaceAll('"./', '"').includes(`path = "${relativePath}"`)
    );
  return !!includesNested;
}

function hasMemberManifest({ family }: Project, manifest: RegExp): boolean {
  const fileNames = {
    javascript: ['package.json'],
    python: ['pyproject.toml'],
    rust: ['Cargo.toml'],
    java: ['pom.xml', 'build.gradle'],
  };
  return Object.entries(fileNames).some(
    ([name, names]) => name === family && names.some((file) => manifest.test(file)),
  );
}

function detectProjects(files: ProjectFiles, detectors: Detector[], language: string | null): Project[] {
  const candidates = detectors.flatMap(({ detect }): Project[] => {
    const ecosystem = detect(files);
    if (!ecosystem) return [];
    const family = getLanguageFamily(ecosystem.language);
    return [{ ...createGenericProject(files), family, ecosystem, members: listWorkspaceMembers(files, ecosystem) }];
  });
  // A pixi workspace with tests provides the toolchains of the directory's other manifests.
  const pixi = candidates.find((project) => project.ecosystem?.packageManager === 'pixi' && hasTestCommand(project));
  const { ciWorkflowText } = files;
  if (pixi && (ciWorkflowText === '' || ciWorkflowText.includes('pixi'))) return [pixi];
  return sortProjects(candidates, language)
    .filter(
      (project, index, all) =>
        index === 0 || (project.family && all.findIndex(({ family }) => family === project.family) === index),
    )
    .map((project, index) =>
      index === 0 ? project : { ...project, id: `${project.directory}:${project.ecosystem?.packageManager}` },
    );
}

const hasTestCommand = ({ ecosystem }: Project): boolean => !!(ecosystem?.scripts.test ?? ecosystem?.defaults.test);

/** The requested `language` first, then those with a test command, then by source file count. */
function sortProjects(projects: Project[], language: string | null): Project[] {
  if (projects.length < 2) return projects;
  const computeWeight = (project: Project): number =>
    (language && getLanguageFamily(language) === project.family ? 2e9 : 0) +
    (hasTestCommand(project) ? 1e9 : 0) +
    (project.family ? project.files.files.filter((path) => getSourceFamily(path) === project.family).length : -1);
  const weights = new Map(projects.map((project) => [project, computeWeight(project)]));
  return projects.toSorted((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0));
}

/** The files of `project` that lie in no nested project of the same family. */
function listOwnFiles(project: Project, projects: Project[]): string[] {
  const nestedDirectories = projects
    .filter(
      ({ directory, family }) =>
        family === project.family && directory !== project.directory && isInDirectory(directory, project.directory),
    )
    .map(({ directory }) => posix.relative(project.directory, directory));
  return project.files.files.filter((path) => !nestedDirectories.some((directory) => isInDirectory(path, directory)));
}

function isRedundant(project: Project, projects: Project[], root: string): boolean {
  const { directory, family, files } = project;
  const enclosing = projects.filter(
    (other) => other.family === family && other.directory !== directory && isInDirectory(directory, other.directory),
  );
  // A package.json without scripts or a lock file only declares an entry point or a module type.
  if (family === 'javascript' && directory !== root && enclosing.length > 0)
    return (
      Object.keys(project.ecosystem?.scripts ?? {}).length === 0 &&
      !files.findFile(/^[^/]*[.-]lock(?:\.\w+|b)?$|^deno\.json/)
    );
  // Test scripts in one language often drive a program that the task file builds from another.
  const hasOnlyTestScripts =
    (family === 'ruby' || family === 'python') &&
    !files.findFile(SCRIPT_MANIFEST) &&
    files.files.every((path) => getSourceFamily(path) !== family || isTestPath(path));
  if (hasOnlyTestScripts && /^(?:test|check)\b.*:/m.test(files.readText(files.findFile(TASK_FILE) ?? 'Makefile')))
    return true;
  if (family !== 'python') return false;
  // A requirements.txt alone, as in docs/ or tests/, lists dependencies of the enclosing project.
  const hasPackage = files.hasFile('pyproject.toml') || files.hasFile('setup.py');
  const hasParent = enclosing.some((other) => other.files.findFile(/^(?:pyproject\.toml|setup\.py)$/));
  if (directory !== root && !hasPackage && hasParent) return true;
  // Without a manifest, the project was detected by test files, which may all belong to nested projects.
  const hasManifest = hasPackage || files.findFile(/^(?:setup\.cfg|tox\.ini|[\w-]*requirements[\w/-]*\.txt)$/);
  return !hasManifest && !listOwnFiles(project, projects).some(isPythonTestFile);
}

/** The projects that a manifest refers to by relative path or Go module name, and nested ones that its tests can import. */
function listDependencies(project: Project, projects: Project[]): string[] {
  if (projects.length < 2) return [];
  const { directory, family, files } = project;
  const manifests = files.files
    .filter((path) => MANIFEST_WITH_PATHS.test(path))
    .map(files.readText)
    .join('\n');
  const referencedPaths = [
    ...manifests
      .replaceAll('\\', '/')
      .matchAll(/(?:(?<![\w./])(?=\.\.?\/|\.\.["'\s])|(?<=path *= *"|"(?:file|link):))[\w./-]+/g),
  ]
    .map(([path]) => posix.join(directory, path, '.'))
    .filter((path) => path !== directory);
  const importsNested =
    PATH_BASED_FAMILIES.includes(family) &&
    listOwnFiles(project, projects).some((path) => isTestPath(path) && getSourceFamily(path) === family);
  const isDependency = (other: Project): boolean => {
    const isNested = isInDirectory(other.directory, directory);
    const isAncestor = isInDirectory(directory, other.directory);
    if (isNested && isAncestor) return false;
    if (referencedPaths.some((path) => (isAncestor ? path === other.directory : isInDirectory(path, other.directory))))
      return !isAncestor || other.family === family;
    if (other.family !== family) return false;
    const goModule = family === 'go' && /^module +(\S+)/m.exec(other.files.readText('go.mod'))?.[1];
    const usesGoWorkspace = files.ancestorDirectories.some((ancestor) => files.hasFile(`${ancestor}/go.work`));
    if (goModule && usesGoWorkspace) return manifests.includes(`${goModule} v`) || mayImportModule(files, goModule);
    return isNested && importsNested;
  };
  return projects.filter(isDependency).map(({ id }) => id);
}

/** With go.work, a module can import another without a `require` line. A large one is assumed to. */
function mayImportModule(files: ProjectFiles, modulePath: string): boolean {
  const paths = files.files.filter((path) => path.endsWith('.go'));
  if (paths.length > MAX_SEARCHED_GO_FILES) return true;
  return paths.map(files.readText).some((text) => text.includes(`"${modulePath}"`) || text.includes(`"${modulePath}/`));
}
