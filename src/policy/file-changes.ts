import { isUtf8 } from 'node:buffer';
import { InputError } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import { readBlobsById } from '../git/blobs.js';
import type { GitClient } from '../git/client.js';

const MAX_CHANGED_FILES = 5000;
const MAX_CHANGED_MEGABYTES = 200;
/** GitHub rejects a push that contains a larger file. */
const MAX_FILE_MEGABYTES = 100;
const RAW_ENTRY = /:(\d+) (\d+) (\w+) (\w+) (?:R\d*\0([^\0]+)|[A-Z])\0([^\0]+)\0/g;
const ABSENT_MODE = '000000';
const SYMLINK_MODE = '120000';
const SUBMODULE_MODE = '160000';

/** One changed file. `oldPath` differs from `path` after a rename. */
export type FileChange = {
  path: string;
  oldPath: string;
  isNew: boolean;
  isDeleted: boolean;
  oldBytes: Buffer;
  newBytes: Buffer;
  /** The text of each side with LF line endings; empty for a symlink or a submodule. */
  before: string;
  after: string;
  isBinary: boolean;
};

/** Reads blobs, never a patch, so nothing in `.gitattributes` can hide a change. */
export async function readFileChanges(git: GitClient, base: string, tree: string): Promise<FileChange[]> {
  const raw = await git.run(['diff-tree', '-r', '-z', '--raw', '-M', '--ignore-submodules=none', base, tree, '--']);
  const entries = [...raw.matchAll(RAW_ENTRY)];
  if (entries.length > MAX_CHANGED_FILES)
    throw createSizeLimitError(`${entries.length} files`, `${MAX_CHANGED_FILES} files`);
  const listBlobIds = (mode = '', id = ''): string[] => ([ABSENT_MODE, SUBMODULE_MODE].includes(mode) ? [] : [id]);
  const ids = entries.flatMap(([, oldMode, newMode, oldId, newId]) => [
    ...listBlobIds(oldMode, oldId),
    ...listBlobIds(newMode, newId),
  ]);
  const blobs = await readObjects(git, [...new Set(ids)]);
  return entries.map(([, oldMode, newMode, oldId = '', newId = '', from, path = '']) => {
    const oldBytes = blobs.get(oldId) ?? Buffer.alloc(0);
    const newBytes = blobs.get(newId) ?? Buffer.alloc(0);
    return {
      path,
      oldPath: from ?? path,
      isNew: oldMode === ABSENT_MODE,
      isDeleted: newMode === ABSENT_MODE,
      oldBytes,
      newBytes,
      before: oldMode === SYMLINK_MODE ? '' : decodeBlob(oldBytes),
      after: newMode === SYMLINK_MODE ? '' : decodeBlob(newBytes),
      isBinary: oldBytes.includes(0) || (oldBytes.length === 0 && newBytes.includes(0)),
    };
  });
}

/** Falls back to Latin-1, which is lossless, so that different files never decode to the same text. */
function decodeBlob(bytes: Buffer): string {
  const text = isUtf8(bytes) ? new TextDecoder().decode(bytes) : bytes.toString('latin1');
  return text.replace(/\r\n?/g, '\n');
}

function createSizeLimitError(size: string, limit: string): InputError {
  return new InputError(
    t`The change is too large to check for red lines: ${size}, and the limit is ${limit}. Add generated files to .gitignore, or split the task.`,
  );
}

/** Reads by object ID, because a path that is not UTF-8 cannot be passed back to git. */
async function readObjects(git: GitClient, ids: string[]): Promise<Map<string, Buffer>> {
  if (ids.length === 0) return new Map();
  const input = `${ids.join('\n')}\n`;
  const sizes = (await git.readLine(['cat-file', '--batch-check=%(objectsize)'], { input })).split('\n').map(Number);
  const missingIds = ids.filter((_, index) => Number.isNaN(sizes[index])).slice(0, 5);
  if (missingIds.length > 0)
    throw new Error(`Missing git objects: ${missingIds.join(', ')}. Fetch the base commit in full.`);
  const megabytes = Math.ceil(sizes.reduce((sum, size) => sum + size, 0) / 1e6);
  if (megabytes > MAX_CHANGED_MEGABYTES) throw createSizeLimitError(`${megabytes} MB`, `${MAX_CHANGED_MEGABYTES} MB`);
  const largestMegabytes = Math.ceil(Math.max(...sizes) / 1e6);
  if (largestMegabytes > MAX_FILE_MEGABYTES)
    throw createSizeLimitError(t`a file of ${largestMegabytes} MB`, `${MAX_FILE_MEGABYTES} MB`);
  const entries = ids.map((id, index) => ({ id, bytes: sizes[index] ?? 0 }));
  return new Map([...(await readBlobsById(git, entries))].map(([{ id }, content]) => [id, content]));
}
