import { posix } from 'node:path';
import picomatch from 'picomatch';
import { t } from '../../domain/fixed-text.js';
import { getLanguage, isCollectedByRunner } from '../../source/file-types.js';
import type { GateKind } from '../plan.js';
import type { RepositoryFiles } from './repository.js';

export interface DiscoveredCommand {
  command: string;
  source: string;
}

export type GateCommands = Partial<Record<GateKind, DiscoveredCommand & { checksTypes?: boolean }>>;

/** The commands and registry hosts that one language's toolchain provides for a project. */
export interface Ecosystem {
  language: string;
  packageManager: string;
  /** The executables that the install and the default commands need. */
  programs: string[];
  hosts: string[];
  /** Commands from the repository's scripts. */
  scripts: GateCommands;
  defaults: GateCommands;
  /** The prefix for a command that must run inside the package manager's environment. */
  prefix?: string;
}

/** The project directory at a commit. Paths are relative to it and may start with `..`. */
export interface ProjectFiles {
  /** Relative to the repository root. */
  directory: string;
  files: string[];
  /** The project directory (`.`), followed by its ancestors. */
  ancestorDirectories: string[];
  /** All of the repository's CI workflows, without comments. */
  ciWorkflowText: string;
  hasFile(path: string): boolean;
  findFile(pattern: RegExp): string | undefined;
  /** Returns '' for a missing file. */
  readText(path: string): string;
  parseFile<T>(path: string, parse: (text: string) => T): T | undefined;
}

export const LANGUAGE_DEFAULT = t`language default`;

const WORKFLOW = /^(?:\.(?:github|gitea|forgejo)\/workflows\/[^/]+|\.gitlab-ci|\.circleci\/config)\.ya?ml$/;
/** Lines of 2,000 characters or more are data, not commands, and would make the command patterns slow. */
const COMMENT_OR_DATA = /^(?:[ \t]*#|.{2000}).*/gm;
export const REQUIREMENTS_FILE = /^(?:(?:tests?\/)?[\w.-]*requirements[\w.-]*|requirements\/[\w.-]+)\.txt$/;

export function isPythonTestFile(path: string): boolean {
  return getLanguage(path) === 'python' && isCollectedByRunner(path);
}

/** `node --test` also runs every script in a `test/` directory. */
export function isJavaScriptTestFile(path: string): boolean {
  return getLanguage(path) === 'js' && (isCollectedByRunner(path) || `/${path}`.includes('/test/'));
}

export function readCiWorkflowText(repository: RepositoryFiles): string {
  return repository.paths
    .filter((path) => WORKFLOW.test(path))
    .map((path) => repository.readText(path).replace(COMMENT_OR_DATA, ''))
    .join('\n');
}

export function getProjectFiles(repository: RepositoryFiles, directory: string, ciWorkflowText: string): ProjectFiles {
  const prefix = directory === '.' ? '' : `${directory}/`;
  const files = repository.paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  return {
    directory,
    files,
    ancestorDirectories: prefix.split('/').map((_, depth) => Array(depth).fill('..').join('/') || '.'),
    ciWorkflowText,
    hasFile: (path) => repository.hasFile(posix.join(directory, path)),
    readText: (path) => repository.readText(posix.join(directory, path)),
    findFile: (pattern) => files.find((path) => pattern.test(path)),
    parseFile: (path, parse) => repository.parseFile(posix.join(directory, path), parse),
  };
}

/** Converts the defined entries of `commands`, tagging each with `source`. */
export function toGateCommands(
  source: string,
  commands: Partial<Record<GateKind, string | false | undefined>>,
): GateCommands {
  const entries = Object.entries(commands).filter(([, command]) => command);
  return Object.fromEntries(entries.map(([gate, command]) => [gate, { command, source }]));
}

/** The URL hosts on the uncommented lines of `text` that match `setting`. */
export function extractRegistryHosts(text: string, setting: RegExp): string[] {
  const lines = text.split('\n').filter((line) => setting.test(line) && !/^\s*[#;]/.test(line));
  return lines.flatMap((line) => /https?:\/\/(?:[^\s/@]*@)?([\w.-]+)/.exec(line)?.[1] ?? []);
}

/** Whether `text` contains `words` at word boundaries, and not as the prefix of a longer name. */
export function containsWords(text: string, words: string): boolean {
  const literal = words.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`(?<![\\w-])${literal}(?![\\w:-])`).test(text);
}

/** The subdirectories that contain `manifestName` and match the globs `patterns`. A leading `!` excludes. */
export function listMemberDirectories(project: ProjectFiles, manifestName: string, patterns: string[]): string[] {
  const createMatcher = (globs: string[]): ((path: string) => boolean) =>
    picomatch(globs.map((glob) => posix.join(glob.replace(/^!/, ''), manifestName)));
  const isIncluded = createMatcher(patterns.filter((pattern) => !pattern.startsWith('!')));
  const isExcluded = createMatcher(patterns.filter((pattern) => pattern.startsWith('!')));
  return project.files
    .filter((path) => path.endsWith(`/${manifestName}`) && isIncluded(path) && !isExcluded(path))
    .map((path) => posix.dirname(path));
}
