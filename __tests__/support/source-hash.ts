import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

/** `npm run build` stores the hash of its inputs here. */
export const SOURCE_HASH_PATH = 'dist/source.sha256';

/** Hashes the path and content of every input of the bundle. */
export function computeSourceHash() {
  const sourcePaths = readdirSync('src', { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => `src/${path}`);
  const hash = createHash('sha256');
  for (const path of [...sourcePaths.sort(), 'package-lock.json', 'tsconfig.json']) {
    hash.update(`${path}\0`).update(readFileSync(path)).update('\0');
  }
  return hash.digest('hex');
}
