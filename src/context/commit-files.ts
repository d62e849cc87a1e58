import { posix } from 'node:path';
import { decodeText, listTreeEntries, readBlobsById, type TreeEntry } from '../git/blobs.js';
import type { GitClient } from '../git/client.js';

/** The files of one commit. Never reads the worktree, which the model can modify. */
export interface CommitFiles {
  entries: TreeEntry[];
  /** The entry at `path` after following symlinks; null if it is missing or outside the repository. */
  resolvePath(path: string): Promise<TreeEntry | null>;
  /** Reads the contents of `entries`, in order, with one git process. */
  readBytes(entries: TreeEntry[]): Promise<Map<TreeEntry, Buffer>>;
  /** Like `readBytes`, but decodes to text with LF line endings and no byte order mark. */
  readText(entries: TreeEntry[]): Promise<Map<TreeEntry, string>>;
}

/** Larger files are assumed to be generated. */
export const MAX_READ_BYTES = 1_000_000;

const MAX_LINK_HOPS = 8;

export async function loadCommitFiles(git: GitClient, commit: string): Promise<CommitFiles> {
  const entries = await listTreeEntries(git, commit);
  const readBytes: CommitFiles['readBytes'] = (requestedEntries) => readBlobsById(git, requestedEntries);

  async function readText(requestedEntries: TreeEntry[]): Promise<Map<TreeEntry, string>> {
    return new Map([...(await readBytes(requestedEntries))].map(([entry, content]) => [entry, decodeText(content)]));
  }

  async function resolvePath(path: string, hops = 0): Promise<TreeEntry | null> {
    const entry = entries.find((candidate) => candidate.path === path);
    if (!entry?.link) return entry ?? null;
    const [target = ''] = (await readText([entry])).values();
    if (hops === MAX_LINK_HOPS || posix.isAbsolute(target)) return null;
    return resolvePath(posix.join(posix.dirname(path), target), hops + 1);
  }

  return { entries, resolvePath, readBytes, readText };
}
