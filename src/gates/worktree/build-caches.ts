import { constants } from 'node:fs';
import { copyFile, lstat, mkdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { removeDirectory } from '../../process/directories.js';
import { isDownloadCache } from '../../sandbox/caches.js';
import { toAbsolutePath, walkDirectory } from './mirror.js';

/** Go keys its entries by directory, so every run adds new ones, and every run copies them all. */
const GO_BUILD_CACHE = 'go-build';
const MAX_GO_BUILD_CACHE_BYTES = 512 * 2 ** 20;

/** Adds what the base commit's gates compiled or downloaded to `trustedDirectory`, for other worktrees and runs. */
export async function publishCaches(cacheDirectory: string, trustedDirectory: string): Promise<void> {
  const entries: { path: string; isDirectory: boolean }[] = [];
  let goBuildBytes = 0;
  await walkDirectory(cacheDirectory, (path, stats) => {
    if (path.startsWith(`${GO_BUILD_CACHE}/`)) goBuildBytes += stats.size;
    if (isDownloadCache(path) || !(stats.isFile() || stats.isDirectory())) return false;
    entries.push({ path, isDirectory: stats.isDirectory() });
    return true;
  });
  const isOversized = goBuildBytes > MAX_GO_BUILD_CACHE_BYTES;
  if (isOversized) await removeDirectory(join(trustedDirectory, GO_BUILD_CACHE));
  for (const { path, isDirectory } of entries) {
    const target = toAbsolutePath(trustedDirectory, path);
    if ((isOversized && path.startsWith(GO_BUILD_CACHE)) || (await lstat(target).catch(() => null))) continue;
    if (isDirectory) await mkdir(target, { recursive: true });
    else await copyAtomically(toAbsolutePath(cacheDirectory, path), target);
  }
}

/** A concurrent or killed run must not leave a partial file under the final name. */
async function copyAtomically(source: Buffer, target: Buffer): Promise<void> {
  const temporaryPath = Buffer.concat([target, Buffer.from(`.${process.pid}.tmp`)]);
  await copyFile(source, temporaryPath, constants.COPYFILE_FICLONE);
  await rename(temporaryPath, target);
}
