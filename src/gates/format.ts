import { posix } from 'node:path';
import { joinText, t } from '../domain/fixed-text.js';
import type { GitClient } from '../git/client.js';
import { revertPaths } from '../git/trees.js';
import { restoreTree, snapshotTree } from '../git/worktree.js';
import { quoteShellWord } from '../process/shell-syntax.js';
import { truncateList } from '../render/format.js';
import type { Formatter } from './plan.js';
import { type GateOptions, runGate } from './run.js';

const REGULAR_FILE_CHANGE = /^:\d+ 100\d+ /;
const MAX_LISTED_PATHS = 5;

/** The regular files that `tree` adds or modifies and that one of the repository's formatters handles. */
export async function listFormattablePaths(
  { git, discovery }: GateOptions,
  parent: string,
  tree: string,
): Promise<string[]> {
  if (discovery.formatters.length === 0) return [];
  const fields = await git.readList(['diff-tree', '-r', '-z', '--raw', parent, tree]);
  return fields
    .filter((_, index) => index % 2 === 1 && REGULAR_FILE_CHANGE.test(fields[index - 1] ?? ''))
    .filter((path) => discovery.formatters.some((formatter) => handlesPath(formatter, path)));
}

/**
 * Formats `paths` in the clean worktree of `git`, which contains `tree`, and then contains the returned tree. A file that
 * is not formatted in `parent` is left alone, since lines that the task did not touch would change.
 */
export async function formatFiles(
  options: GateOptions,
  git: GitClient,
  { parent, tree, paths }: { parent: string; tree: string; paths: string[] },
): Promise<string> {
  const formatted = await runFormatters(options, git, tree, paths);
  let acceptedPaths = formatted.paths;
  const addedPaths = await git.readList(['diff-tree', '-r', '-z', '--name-only', '--diff-filter=A', parent, tree]);
  const existingPaths = acceptedPaths.filter((path) => !addedPaths.includes(path));
  if (existingPaths.length > 0) {
    const previousTree = await revertPaths(git, tree, parent, existingPaths);
    await restoreTree(git, previousTree);
    const { paths: unformattedPaths } = await runFormatters(options, git, previousTree, existingPaths);
    acceptedPaths = acceptedPaths.filter((path) => !unformattedPaths.includes(path));
  }
  const result = await revertPaths(git, tree, formatted.tree, acceptedPaths);
  await restoreTree(git, result);
  if (acceptedPaths.length > 0)
    options.emit({
      type: 'note',
      message: t`Formatted ${joinText(truncateList(acceptedPaths, MAX_LISTED_PATHS), ', ')}`,
    });
  return result;
}

/** Returns the resulting tree and those of `paths` that changed. A formatter's failure is left for the gates to report. */
async function runFormatters(
  options: GateOptions,
  git: GitClient,
  tree: string,
  paths: string[],
): Promise<{ tree: string; paths: string[] }> {
  for (const formatter of options.discovery.formatters) {
    const { directory, acceptsPaths } = formatter;
    const args = paths
      .filter((path) => handlesPath(formatter, path))
      .map((path) => quoteShellWord(`./${posix.relative(directory, path)}`));
    if (args.length === 0) continue;
    const command = [formatter.command, ...(acceptsPaths ? args : [])].join(' ');
    await runGate(options, git, { id: 'format', name: 'lint', command, directory });
  }
  const formattedTree = await snapshotTree(git);
  const args = ['diff-tree', '-r', '-z', '--name-only', '--diff-filter=M', tree, formattedTree];
  return { tree: formattedTree, paths: (await git.readList(args)).filter((path) => paths.includes(path)) };
}

function handlesPath({ directory, extensions }: Formatter, path: string): boolean {
  return extensions.includes(posix.extname(path).slice(1)) && (directory === '.' || path.startsWith(`${directory}/`));
}
