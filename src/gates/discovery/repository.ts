import { getErrorMessage, InputError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { decodeText, listFiles, readBlobs } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';

/** The files of one commit. Paths are relative to the repository root. */
export interface RepositoryFiles {
  paths: string[];
  hasFile(path: string): boolean;
  /** Returns '' for a missing file. */
  readText(path: string): string;
  /** Undefined for a missing file. Throws InputError if `parse` throws. The result is cached by `path` and `parse`. */
  parseFile<T>(path: string, parse: (text: string) => T): T | undefined;
}

/** Bounds the depth of includes and script calls that discovery follows. */
const MAX_READ_PASSES = 8;
const PRELOADED_FILE =
  /^(?:\.github\/(?:workflows\/[^/]+|actions\/.+)\.ya?ml|[^/]+\.(?:toml|cfg|ini)|(?:[^/]+\/){0,2}package\.json|Makefile|AGENTS\.md|CLAUDE\.md|tsconfig\.json|\.npmrc|\.nvmrc|go\.mod|pom\.xml|pnpm-workspace\.yaml)$/;

/** `getText` returns undefined for a file that is not loaded yet. */
export function createRepositoryFiles(paths: string[], getText: (path: string) => string | undefined): RepositoryFiles {
  const pathSet = new Set(paths);
  const resultsByParser = new WeakMap<object, Map<string, unknown>>();
  const findText = (path: string): string | undefined => (pathSet.has(path) ? getText(path) : undefined);
  return {
    paths,
    hasFile: (path) => pathSet.has(path),
    readText: (path) => findText(path) ?? '',
    parseFile<T>(path: string, parse: (text: string) => T): T | undefined {
      const text = findText(path);
      if (text === undefined) return undefined;
      const results = resultsByParser.get(parse) ?? new Map<string, unknown>();
      resultsByParser.set(parse, results);
      try {
        if (!results.has(path)) results.set(path, parse(text));
      } catch (error) {
        throw new InputError(t`Cannot read ${path}: ${getErrorMessage(error)}`);
      }
      return results.get(path) as T;
    },
  };
}

/** Calls the pure function `analyze` repeatedly, each time after loading the files that the previous call requested. */
export async function analyzeCommit<T>(
  git: GitClient,
  commit: string,
  analyze: (repository: RepositoryFiles) => T,
): Promise<T> {
  const paths = await listFiles(git, commit);
  // A link that leads out of the repository has no text.
  const texts = new Map<string, string | undefined>();
  const requestedPaths = new Set(paths.filter((path) => PRELOADED_FILE.test(path)));
  const repository = createRepositoryFiles(paths, (path) => {
    if (!texts.has(path)) requestedPaths.add(path);
    return texts.get(path);
  });
  for (let pass = 1; ; pass++) {
    const blobs = await readBlobs(git, commit, [...requestedPaths], { followLinks: true });
    for (const path of requestedPaths) texts.set(path, blobs.has(path) ? decodeText(blobs.get(path)) : undefined);
    requestedPaths.clear();
    const result = analyze(repository);
    if (requestedPaths.size === 0 || pass === MAX_READ_PASSES) return result;
  }
}

/** The result of `read`, or undefined if it reads an invalid file. For files that the main project does not depend on. */
export function ignoreInvalidFile<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Whether `path` is `directory` or lies below it. */
export function isInDirectory(path: string, directory: string): boolean {
  return directory === '.' || path === directory || path.startsWith(`${directory}/`);
}
