import { mkdirSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { removeDirectory } from '../process/directories.js';
import { resolveRealPath } from '../process/paths.js';
import { getTrustedCacheDirectory } from './caches.js';

const MAX_LOGS_BYTES = 512 * 2 ** 20;

export interface ShellDirectories {
  root: string;
  temp: string;
  logs: string;
  runs: string;
  /** The cache that the model's commands write. */
  sharedCache: string;
  /** The cache that only the base commit's commands write. A model could inject code into `sharedCache`. */
  trustedCache: string;
  /** Creates an empty directory with a short path, for use as TMPDIR. */
  createTempDirectory(): string;
  /** Returns the next log's path, and deletes the oldest logs that exceed `MAX_LOGS_BYTES`. */
  allocateLogPath(): string;
  remove(): Promise<void>;
}

export function createShellDirectories(dir: string, cacheDir: string): ShellDirectories {
  const root = mkdtempSync(join(ensureDirectory(dir), 'sh'));
  // Not under `dir`: the path of a socket, which tests also bind under TMPDIR, must fit in about 100 bytes.
  const runs = mkdtempSync(join(resolveRealPath('/tmp'), 'agent-'));
  const logs = ensureDirectory(root, 'logs');
  const logPaths: string[] = [];
  let logCount = 0;
  let tempCount = 0;
  const createTempDirectory = () => ensureDirectory(runs, String(tempCount++));
  return {
    root,
    runs,
    logs,
    createTempDirectory,
    temp: createTempDirectory(),
    sharedCache: ensureDirectory(cacheDir, 'shared'),
    trustedCache: ensureDirectory(getTrustedCacheDirectory(cacheDir)),
    allocateLogPath() {
      let totalBytes = 0;
      const lastExpiredIndex = logPaths.findLastIndex((path) => {
        totalBytes += statSync(path, { throwIfNoEntry: false })?.size ?? 0;
        return totalBytes > MAX_LOGS_BYTES;
      });
      for (const path of logPaths.splice(0, lastExpiredIndex + 1)) rmSync(path, { force: true });
      const path = join(logs, `${++logCount}.log`);
      logPaths.push(path);
      return path;
    },
    async remove() {
      await Promise.all([root, runs].map(removeDirectory));
    },
  };
}

function ensureDirectory(...parts: string[]): string {
  const path = resolve(...parts);
  mkdirSync(path, { recursive: true });
  return resolveRealPath(path);
}
