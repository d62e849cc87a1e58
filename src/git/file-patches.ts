import { createHash } from 'node:crypto';
import type { GitClient } from './client.js';

export interface FilePatch {
  path: string;
  text: string;
  isBinary: boolean;
}

const FILE_HEADER = /(?<=\n)(?=diff --git )/;
/** Header lines that the `diff --git` line makes redundant. They precede the first hunk. */
const REDUNDANT_HEADER = /^(?:index |--- |\+\+\+ |similarity index ).*\n/gm;
const HUNK_HEADER = /(?<=\n)@@ -(\d+)(?:,(\d+))? /g;
/** A fix is often next to the commented lines, such as a guard above them. */
const NEARBY_LINE_COUNT = 3;

/** The patch of each file that differs between `from` and `to`. A deleted file has only its header. */
export async function readFilePatches(git: GitClient, from: string, to: string): Promise<FilePatch[]> {
  const args = ['-c', 'core.quotePath=false', 'diff-tree', '-r', '-M'];
  const [fields, output] = await Promise.all([
    git.readList([...args, '-z', '--name-status', from, to]),
    git.run([...args, '-p', '--no-prefix', '--irreversible-delete', from, to]),
  ]);
  const sections = output.split(FILE_HEADER).map(removeRedundantHeaders);
  const patches: FilePatch[] = [];
  for (let index = 0; index < fields.length; index++) {
    const status = fields[index] ?? '';
    index += status.startsWith('R') ? 2 : 1;
    // Git prints a type change as a deletion and an addition.
    const text = sections.splice(0, status === 'T' ? 2 : 1).join('');
    patches.push({
      path: fields[index] ?? '',
      text,
      isBinary: status !== 'D' && /\nBinary files .* differ\n$/.test(text),
    });
  }
  return patches;
}

function removeRedundantHeaders(section: string): string {
  const hunkIndex = section.includes('\n@@ ') ? section.indexOf('\n@@ ') + 1 : section.length;
  return section.slice(0, hunkIndex).replace(REDUNDANT_HEADER, '') + section.slice(hunkIndex);
}

export async function getDiffId(git: GitClient, from: string, to: string): Promise<string> {
  return createHash('sha256')
    .update(await git.readBytes(['diff-tree', '-r', '-z', '--raw', from, to]))
    .digest('hex');
}

/** How close the change from `commit` to `head` is to `lines` of `path`. Without `lines`, the whole file counts. */
export async function getChangeScope(
  git: GitClient,
  { commit, path, lines }: { commit: string; path: string; lines?: { start: number; end: number } },
  head: string,
): Promise<'lines' | 'file' | 'none'> {
  // A rewritten branch may no longer contain `commit`.
  const { stdout } = await git.tryRun(['--literal-pathspecs', 'diff-tree', '-r', '-U0', commit, head, '--', path]);
  if (!stdout) return 'none';
  if (!lines) return 'lines';
  const isNearby = [...stdout.matchAll(HUNK_HEADER)].some(([, start, count = 1]) => {
    const end = Number(start) + Math.max(Number(count) - 1, 0);
    return Number(start) <= lines.end + NEARBY_LINE_COUNT && end >= lines.start - NEARBY_LINE_COUNT;
  });
  return isNearby ? 'lines' : 'file';
}
