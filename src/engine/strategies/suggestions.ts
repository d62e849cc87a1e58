import type { Story } from '../../domain/work-state.js';
import { readBlobs } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';
import { editTree } from '../../git/trees.js';

type Suggestion = NonNullable<Story['suggestion']>;

const AFTER_LINE_END = /(?<=\n)/;
const LINE_END = /\r?\n$/;
const PLAIN_FILE_MODE = /^100\d{3}/;

/** Applies the suggestion of each of `stories` to `tree`, unless its lines have changed or overlap an applied one. */
export async function applySuggestions(
  git: GitClient,
  tree: string,
  stories: Story[],
): Promise<{ tree: string; applied: Story[] }> {
  const candidates = stories.flatMap((story) => (story.suggestion ? [{ story, ...story.suggestion }] : []));
  const applied: typeof candidates = [];
  let currentTree = tree;
  // In descending line order, so that one replacement does not shift the lines of the next.
  for (const suggestion of candidates.toSorted((left, right) => right.start - left.start)) {
    const overlaps = applied.some(({ path, start }) => path === suggestion.path && start <= suggestion.end);
    const nextTree = overlaps ? null : await applySuggestion(git, currentTree, suggestion);
    if (!nextTree) continue;
    currentTree = nextTree;
    applied.push(suggestion);
  }
  return { tree: currentTree, applied: applied.map(({ story }) => story) };
}

async function applySuggestion(git: GitClient, tree: string, suggestion: Suggestion): Promise<string | null> {
  const { path, start, end, text, commit } = suggestion;
  // latin1 round-trips any bytes.
  const readLines = async (source: string): Promise<string[]> =>
    (await readBlobs(git, source, [path])).get(path)?.toString('latin1').split(AFTER_LINE_END) ?? [];
  const [originalLines, currentLines, entry] = await Promise.all([
    readLines(commit),
    readLines(tree),
    git.run(['--literal-pathspecs', 'ls-tree', tree, '--', path]),
  ]);
  const mode = PLAIN_FILE_MODE.exec(entry)?.[0];
  if (!mode || start < 1 || end < start || end > originalLines.length) return null;
  // Equal lines at the same numbers are not enough: a closing brace matches almost anywhere.
  if (originalLines.slice(0, end).join('') !== currentLines.slice(0, end).join('')) return null;

  const newline =
    LINE_END.exec(currentLines[start - 1] ?? '')?.[0] ?? LINE_END.exec(currentLines[0] ?? '')?.[0] ?? '\n';
  // A file may end without a line break.
  const lastLineEnd = LINE_END.exec(currentLines[end - 1] ?? '')?.[0] ?? '';
  const replacement = text && text.replace(LINE_END, '').replace(/\r?\n/g, newline) + lastLineEnd;
  const lines = Buffer.from(replacement).toString('latin1');
  const content = Buffer.from(currentLines.toSpliced(start - 1, end - start + 1, lines).join(''), 'latin1');
  const blob = await git.readLine(['hash-object', '-w', '--stdin'], { input: content });
  return editTree(git, tree, ['update-index', '-z', '--index-info'], `${mode} ${blob}\t${path}\0`);
}
