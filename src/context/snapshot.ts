import { posix } from 'node:path';
import type { ContextSnapshot, IssueFacts } from '../domain/context-snapshot.js';
import type { TaskRequest } from '../domain/request.js';
import type { GitClient } from '../git/client.js';
import { truncateBytes } from '../text/truncate.js';
import { getVisibleText } from '../text/visible-text.js';
import { type CommitFiles, loadCommitFiles, MAX_READ_BYTES } from './commit-files.js';
import { readHistory } from './history.js';
import { condenseKeyFile } from './key-files.js';
import { rankCommitFiles } from './ranking/rank-files.js';
import { findRelatedTests } from './related-tests.js';

const TREE_FILES = 200;
const RELEVANT_FILES = 10;
const MAX_KEY_FILES = 12;
const KEY_FILE_BYTES = 8000;
const RECENT_COMMITS = 10;
const RECENT_DIFFS = 3;
const RECENT_DIFF_BYTES = 8000;

const KEY_FILES = [
  /^readme(\.(md|rst|txt|adoc))?$/i,
  /^(package\.json|deno\.jsonc?|Cargo\.toml|go\.mod|pyproject\.toml|setup\.(py|cfg)|requirements\.txt)$/,
  /^(pom\.xml|build\.gradle(\.kts)?|Gemfile|composer\.json|mix\.exs|pubspec\.yaml|Package\.swift|[^/]+\.csproj)$/,
  /^(tsconfig\.json|Makefile|CMakeLists\.txt|CONTRIBUTING\.md)$/,
  /^(src\/|cmd\/[^/]+\/)?(main|index|app|lib|__main__)\.([cm]?[jt]sx?|py|go|rs|rb|c|cpp)$/,
];

export async function buildContextSnapshot(options: {
  git: GitClient;
  commit: string;
  request: TaskRequest;
  facts: IssueFacts | null;
}): Promise<ContextSnapshot> {
  const { git, commit, request, facts } = options;
  const files = await loadCommitFiles(git, commit);
  const comments = (facts?.comments ?? []).map((comment) => getVisibleText(comment.body));
  const text = [request.text, ...comments].join('\n\n');
  const [keyFiles, recentChanges, relevantFiles] = await Promise.all([
    readKeyFiles(files, request.project_root),
    readRecentChanges(git, commit),
    rankCommitFiles(files, { git, commit, text, limit: RELEVANT_FILES }),
  ]);
  const paths = files.entries.map((entry) => entry.path);
  return {
    version: 1,
    github_context: facts,
    tree: { files: paths.slice(0, TREE_FILES), total: paths.length, layout: describeLayout(paths) },
    keyFiles,
    recentChanges,
    relevantFiles,
    relatedTests: findRelatedTests(relevantFiles, paths),
  };
}

async function readKeyFiles(files: CommitFiles, projectRoot: string | null): Promise<Record<string, string>> {
  const root = posix.join(projectRoot ?? '.', '/');
  const keyEntries = [...new Set([root === './' ? '' : root, ''])]
    .flatMap((directory) =>
      KEY_FILES.flatMap((name) =>
        files.entries.filter(({ path }) => path.startsWith(directory) && name.test(path.slice(directory.length))),
      ),
    )
    .filter((entry) => !entry.link && entry.bytes <= MAX_READ_BYTES)
    .slice(0, MAX_KEY_FILES);
  const texts = await files.readText(keyEntries);
  return Object.fromEntries(
    [...texts].map(([{ path }, text]) => [path, truncateBytes(condenseKeyFile(path, text), KEY_FILE_BYTES, path)]),
  );
}

async function readRecentChanges(git: GitClient, commit: string): Promise<string> {
  const history = await readHistory(git, commit, RECENT_COMMITS);
  if (history.length === 0) return '';
  const subjects = history.map(({ id, subject }) => `${id.slice(0, 10)} ${subject}`).join('\n');
  const latestIds = history.slice(0, RECENT_DIFFS).map(({ id }) => id);
  // Git treats a file above the threshold as binary and prints one line instead of its diff.
  const showArguments = [
    '-c',
    'core.bigFileThreshold=200k',
    'show',
    '--no-color',
    '--no-show-signature',
    '--format=%h %s',
  ];
  return `${subjects}\n\n${truncateBytes(await git.run([...showArguments, ...latestIds, '--']), RECENT_DIFF_BYTES, '`git log --patch`')}`;
}

const MAX_DIRECTORIES = 24;
const MAX_ROOT_FILES = 20;
/**
 * A directory with at least this fraction of all files, and at least `MIN_EXPANDED_FILES`, is listed with its
 * subdirectories.
 */
const MIN_EXPANDED_RATIO = 0.25;
const MIN_EXPANDED_FILES = 40;

/** Summarizes `paths` in one line: the largest directories with their file counts, then the root files. */
export function describeLayout(paths: string[]): string {
  const expandThreshold = Math.max(MIN_EXPANDED_FILES, paths.length * MIN_EXPANDED_RATIO);
  const directories = listDirectories('', paths, expandThreshold).sort((left, right) => right.files - left.files);
  const rootFiles = paths.filter((path) => !path.includes('/') && !path.startsWith('.'));
  const listedEntries = [
    ...directories
      .slice(0, MAX_DIRECTORIES)
      .map((directory) => `${directory.path} (${directory.files})`)
      .sort(),
    ...rootFiles.slice(0, MAX_ROOT_FILES),
  ];
  const omittedCount = directories.length + rootFiles.length - listedEntries.length;
  return (omittedCount > 0 ? [...listedEntries, `and ${omittedCount} more`] : listedEntries).join(', ');
}

function listDirectories(parent: string, paths: string[], expandThreshold: number): { path: string; files: number }[] {
  const children = new Map<string, string[]>();
  for (const path of paths) {
    const directory = path.slice(0, path.indexOf('/', parent.length) + 1);
    if (directory && !children.get(directory)?.push(path)) children.set(directory, [path]);
  }
  return [...children].flatMap(([path, childPaths]) => [
    { path, files: childPaths.length },
    ...(childPaths.length >= expandThreshold ? listDirectories(path, childPaths, expandThreshold) : []),
  ]);
}
