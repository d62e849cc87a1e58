import { type GitClient, OBJECT_ID } from './client.js';

/** Reads the files of a commit or tree. Never reads the worktree, which the model can modify. */

const OBJECT_HEADER = /^(?:[0-9a-f]{40,64} )?(\w+) (\d+)$/;
const BLOB_ENTRY = /^\d+ blob \w+\t(.+)$/s;
const SIZED_BLOB_ENTRY = /^(\d+) blob (\w+) +(\d+)\t(.+)$/s;
const LINK_MODE = '120000';
const NEWLINE = 0x0a;

export interface TreeEntry {
  path: string;
  id: string;
  bytes: number;
  link: boolean;
}

type TreeLister<Item> = (git: GitClient, commit: string) => Promise<Item[]>;

/** Caches the last listing by object id, which is immutable. Consecutive steps often list the same commit. */
function memoizeLastListing<Item>(list: TreeLister<Item>): TreeLister<Item> {
  let latest: { dir: string; commit: string; items: Promise<Item[]> } | undefined;
  return async (git, commit) => {
    if (!OBJECT_ID.test(commit)) return list(git, commit);
    if (latest?.dir !== git.dir || latest.commit !== commit)
      latest = { dir: git.dir, commit, items: list(git, commit) };
    try {
      return [...(await latest.items)];
    } catch (error) {
      latest = undefined;
      throw error;
    }
  };
}

/** Each file, link and submodule of a commit or tree, as `ls-tree` prints it. */
const listTreeRows: TreeLister<string> = memoizeLastListing((git, commit) =>
  git.readList(['ls-tree', '-r', '-z', '--full-tree', commit]),
);

/** The path of every file and symbolic link in a commit or tree. */
export async function listFiles(git: GitClient, commit: string): Promise<string[]> {
  return (await listTreeRows(git, commit)).flatMap((row) => BLOB_ENTRY.exec(row)?.[1] ?? []);
}

/** Like `listFiles`, with sizes. Slower, because git must open every blob. */
export const listTreeEntries: TreeLister<TreeEntry> = memoizeLastListing(async (git, commit) => {
  const entries: TreeEntry[] = [];
  for (const row of await git.readList(['ls-tree', '-r', '-l', '-z', '--full-tree', commit])) {
    const [, mode, id, bytes, path] = SIZED_BLOB_ENTRY.exec(row) ?? [];
    if (id && path) entries.push({ path, id, bytes: Number(bytes), link: mode === LINK_MODE });
  }
  return entries;
});

/** The contents of `paths` in `commit`. Omits a path that is not a blob, and a dangling link if `followLinks` is set. */
export async function readBlobs(
  git: GitClient,
  commit: string,
  paths: string[],
  { followLinks = false } = {},
): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  if (paths.length === 0) return blobs;
  const input = paths.map((path) => `${commit}:${path}\0`).join('');
  const output = await git.readBytes(['cat-file', '--batch', '-z', ...(followLinks ? ['--follow-symlinks'] : [])], {
    input,
  });
  let offset = 0;
  for (const path of paths) {
    const missingLine = Buffer.from(`${commit}:${path} missing\n`);
    if (missingLine.equals(output.subarray(offset, offset + missingLine.length))) {
      offset += missingLine.length;
      continue;
    }
    const start = output.indexOf('\n', offset) + 1;
    const [, type, size] = OBJECT_HEADER.exec(output.toString('latin1', offset, start - 1)) ?? [];
    if (type === 'blob') blobs.set(path, output.subarray(start, start + Number(size)));
    offset = type ? start + Number(size) + 1 : start;
  }
  return blobs;
}

export async function readTexts(git: GitClient, commit: string, paths: string[]): Promise<Map<string, string>> {
  const blobs = await readBlobs(git, commit, paths);
  return new Map([...blobs].map(([path, bytes]) => [path, decodeText(bytes)]));
}

/** The contents of `entries`, in order. Faster than `readBlobs`, since a lookup by path walks the tree for every file. */
export async function readBlobsById<Entry extends Pick<TreeEntry, 'id' | 'bytes'>>(
  git: GitClient,
  entries: Entry[],
): Promise<Map<Entry, Buffer>> {
  const contents = new Map<Entry, Buffer>();
  if (entries.length === 0) return contents;
  const input = entries.map(({ id }) => `${id}\n`).join('');
  const output = await git.readBytes(['cat-file', '--batch', '--buffer'], { input });
  let offset = 0;
  for (const entry of entries) {
    const start = output.indexOf(NEWLINE, offset) + 1;
    contents.set(entry, output.subarray(start, start + entry.bytes));
    offset = start + entry.bytes + 1;
  }
  return contents;
}

/** Decodes UTF-8, or UTF-16 with a byte order mark. Strips the mark and converts CRLF to LF. */
export function decodeText(content: Buffer | undefined): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[content?.toString('hex', 0, 2) ?? ''] ?? 'utf-8';
  return new TextDecoder(encoding).decode(content).replaceAll('\r\n', '\n');
}
