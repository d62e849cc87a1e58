import { createReadStream, existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type GitClient, getCommonGitDirectory } from './client.js';

const MAX_POINTER_BYTES = 1024;
const POINTER_OID = /^\s*oid sha256:([0-9a-f]{64})\s*$/m;
const CHUNK_BYTES = 8 * 2 ** 20;
/** Longer than any secret, in UTF-16 too, so that one chunk contains all of it. */
const OVERLAP_BYTES = 64 * 1024;

/** The local path of the object that `blob` points to, which may not exist. Null if `blob` is not a pointer. */
export async function findLfsObjectPath(git: GitClient, blob: Buffer): Promise<string | null> {
  const oid = blob.length <= MAX_POINTER_BYTES && POINTER_OID.exec(blob.toString())?.[1];
  if (!oid) return null;
  const storage = await git.readLine(['config', '--default', 'lfs', '--get', 'lfs.storage']);
  return resolve(await getCommonGitDirectory(git), storage, 'objects', oid.slice(0, 2), oid.slice(2, 4), oid);
}

/**
 * Yields the content of the Git LFS object that `blob` points to, in overlapping chunks, since it may be of any size.
 * Yields nothing if `blob` is not a pointer, or if the object is not stored locally and so cannot be uploaded.
 */
export async function* readLfsObject(git: GitClient, blob: Buffer): AsyncGenerator<Buffer> {
  const path = await findLfsObjectPath(git, blob);
  if (!path || !existsSync(path)) return;
  let overlap = Buffer.alloc(0);
  for await (const bytes of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
    const chunk = Buffer.concat([overlap, bytes]);
    yield chunk;
    overlap = chunk.subarray(-OVERLAP_BYTES);
  }
}
