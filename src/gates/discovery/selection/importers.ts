import { posix } from 'node:path';
import type { GitClient } from '../../../git/client.js';
import type { PlannedProject } from '../discover.js';
import { listReachable } from '../graph.js';
import { AUXILIARY_DIRECTORY } from '../projects.js';
import { isInDirectory } from '../repository.js';

/** A line of `path` that imports or refers to a module, or that declares a Go module. */
interface ImportLine {
  path: string;
  text: string;
}

/** A project or a workspace member. `dependencies` has the directories of those that its manifest declares. */
interface Package {
  directory: string;
  name?: string;
  dependencies: string[];
}

const IMPORT_PATTERNS = [
  `(from|import|require)[ (]+["'][^"']+["']`,
  '"(path": *"|(file|link|workspace|npm):)[^"]+"',
  '^(import|\t) ?([[:alnum:]_.]+ )?"[^" ]+"$',
  '^module [^ ]+',
];
const SEARCHED_FILES =
  '*.js *.jsx *.mjs *.cjs *.ts *.tsx *.mts *.cts *.vue *.svelte *.go *go.mod *package.json *tsconfig*.json';
const SPECIFIER = /["'](?:(?:file|link|workspace|npm):)?(@?[^"'@]+)(?:@[^"']*)?["']$/;

/** Empty for a repository with one package. */
export async function readImportLines(git: GitClient, tree: string, projects: PlannedProject[]): Promise<ImportLine[]> {
  if (listPackages(projects, []).length < 2) return [];
  const patterns = IMPORT_PATTERNS.flatMap((pattern) => ['-e', pattern]);
  const args = ['grep', '-I', '-E', '-o', '-z', ...patterns, tree, '--', ...SEARCHED_FILES.split(' ')];
  const { stdout } = await git.tryRun(args);
  return stdout.split('\n').flatMap((row) => {
    const [location = '', text] = row.split('\0');
    return text ? { path: location.slice(tree.length + 1), text } : [];
  });
}

function listPackages(projects: PlannedProject[], lines: ImportLine[]): Package[] {
  return projects
    .filter(({ directory }) => !AUXILIARY_DIRECTORY.test(directory))
    .flatMap(({ directory, dependencies, members }) => [
      {
        directory,
        name: lines.find(({ path }) => path === posix.join(directory, 'go.mod'))?.text.replace('module ', ''),
        dependencies: projects.filter(({ id }) => dependencies.includes(id)).map((other) => other.directory),
      },
      ...members.map((member) => ({
        ...member,
        dependencies: members.filter(({ name }) => member.dependencies.includes(name)).map((other) => other.directory),
      })),
    ]);
}

/**
 * One file of each package that imports an affected package without declaring it: by a relative path, an alias, a
 * hoisted dependency or `go.work`. No workspace tool's graph has these edges, so the files count as changed.
 */
export function listUndeclaredImporters(projects: PlannedProject[], paths: string[], lines: ImportLine[]): string[] {
  const packages = listPackages(projects, lines);
  const findEnclosing = (path: string, isKnown: (prefix: string) => boolean): string => {
    let prefix = path;
    while (!isKnown(prefix) && posix.dirname(prefix) !== prefix) prefix = posix.dirname(prefix);
    return prefix;
  };
  const directories = new Set(packages.map(({ directory }) => directory));
  const directoriesByName = new Map(packages.map(({ name, directory }) => [name, directory]));
  const findDirectory = (path: string): string => findEnclosing(path, (prefix) => directories.has(prefix));
  const edges = lines.flatMap(({ path, text }) => {
    const specifier = SPECIFIER.exec(text)?.[1] ?? '';
    const target = specifier.startsWith('.')
      ? findDirectory(posix.join(posix.dirname(path), specifier))
      : directoriesByName.get(findEnclosing(specifier, (prefix) => directoriesByName.has(prefix)));
    const source = findDirectory(path);
    const isEdge = target && !isInDirectory(source, target) && !isInDirectory(target, source);
    return isEdge && !AUXILIARY_DIRECTORY.test(posix.dirname(path)) ? { path, source, target } : [];
  });
  const listDependents = (directory: string): string[] =>
    packages.filter(({ dependencies }) => dependencies.includes(directory)).map((other) => other.directory);
  const importers: string[] = [];
  for (;;) {
    const affected = new Set(listReachable([...new Set([...paths, ...importers].map(findDirectory))], listDependents));
    const edge = edges.find(({ source, target }) => affected.has(target) && !affected.has(source));
    if (!edge) return importers;
    importers.push(edge.path);
  }
}
