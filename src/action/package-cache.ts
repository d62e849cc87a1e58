import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { getErrorMessage } from '../domain/errors.js';
import { sanitizeTerminalText } from '../text/sanitize.js';

type CacheService = typeof import('@actions/cache');

/** Neither method throws, because the cache is only an optimization. Each returns a log line. */
interface PackageCache {
  restore(): Promise<string>;
  /** Call after the base commit's install and before any other command, so that no file written by the model is cached. */
  save(): Promise<string>;
}

/** `keyParts` are hashed into the cache key, and are normally the contents of the lock files. */
export function createPackageCache(options: { cacheDir: string; keyParts: Iterable<string | Buffer> }): PackageCache {
  const { cacheDir, keyParts } = options;
  const hash = createHash('sha256');
  for (const part of keyParts) hash.update(part).update('\0');
  const prefix = `agent-action-packages-${process.platform}-${process.arch}-`;
  const key = prefix + hash.digest('hex');
  let restoredKey: string | undefined;

  return {
    restore: () =>
      callCacheService('restored', async (service) => {
        restoredKey = await service.restoreCache([cacheDir], key, [prefix]);
        return restoredKey ? 'Restored the package cache.' : 'There is no package cache yet.';
      }),
    save: () =>
      callCacheService('saved', async (service) => {
        if (restoredKey === key) return 'The package cache is up to date.';
        if (isEmptyDirectory(cacheDir)) return 'There are no packages to cache.';
        // If the service rejects the save, the library logs the reason and returns -1.
        if ((await service.saveCache([cacheDir], key)) !== -1) return 'Saved the package cache.';
        return 'The package cache was not saved. Most triggers can save it only with `cache-mode: write` on the job.';
      }),
  };
}

async function callCacheService(
  operation: string,
  callback: (service: CacheService) => Promise<string>,
): Promise<string> {
  // The library reads these from `process.env`. It is slow to load, so they are checked first.
  const { ACTIONS_RESULTS_URL, ACTIONS_CACHE_URL } = process.env;
  if (!ACTIONS_RESULTS_URL && !ACTIONS_CACHE_URL) return `The package cache was not ${operation}: no cache service.`;
  try {
    return await callback(await import('@actions/cache'));
  } catch (error) {
    return sanitizeTerminalText(`The package cache was not ${operation}: ${getErrorMessage(error)}`);
  }
}

function isEmptyDirectory(directory: string): boolean {
  return readdirSync(directory, { withFileTypes: true }).every(
    (entry) => entry.isDirectory() && isEmptyDirectory(`${directory}/${entry.name}`),
  );
}
