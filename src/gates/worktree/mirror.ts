import {
  chmodSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';

/** File names are bytes, so relative paths are latin1 strings, which round-trip any bytes. */

/** Synchronous calls are several times faster on many small files, so the loops yield at this interval instead. */
const ENTRIES_PER_TICK = 250;

/** Files that no command can write, from which mirrors are filled. */
export interface MirrorSource {
  directory: string;
  /** Relative to `directory`, with parents before their children. */
  paths: string[];
  /** The text files in `paths` that contain an absolute path which a copy must replace. */
  relocatedPaths: Set<string>;
}

/** Pairs of an absolute path in the source and its replacement in the copy. */
export type Relocations = [source: string, target: string][];

/** A directory whose copied files can be restored after untrusted commands, at the cost of one `lstat` per file. */
export interface Mirror {
  /** Removes every entry that is not an unmodified copy, except `keptFiles` and their parent directories. */
  prune(keptFiles?: string[]): Promise<void>;
  /** Copies the entries of `source` that do not exist. */
  fill(source: MirrorSource, relocations: Relocations): Promise<void>;
  /** Makes `prune` keep the current entries under `path`, until they are modified. */
  adopt(path: string): Promise<void>;
  /** Makes `prune` remove all copies. */
  forgetCopies(): void;
}

export function toAbsolutePath(directory: string, path: string): Buffer {
  return Buffer.concat([Buffer.from(`${directory}/`), Buffer.from(path, 'latin1')]);
}

/** Visits each entry under `start`, and enters a directory if `visit` returns true. Follows no symlink. */
export async function walkDirectory(
  directory: string,
  visit: (path: string, stats: Stats) => boolean,
  start = '',
): Promise<void> {
  const pendingPaths = [start];
  let entryCount = 0;
  for (let parent = pendingPaths.pop(); parent !== undefined; parent = pendingPaths.pop()) {
    for (const name of readdirSync(toAbsolutePath(directory, parent), 'latin1')) {
      const path = parent ? `${parent}/${name}` : name;
      const stats = lstatSync(toAbsolutePath(directory, path), { throwIfNoEntry: false });
      if (stats && visit(path, stats) && stats.isDirectory()) pendingPaths.push(path);
      if (++entryCount % ENTRIES_PER_TICK === 0) await setImmediate();
    }
  }
}

export async function listDirectoryPaths(
  directory: string,
  isIncluded: (path: string) => boolean = () => true,
): Promise<string[]> {
  const paths: string[] = [];
  await walkDirectory(directory, (path) => isIncluded(path) && paths.push(path) > 0);
  return paths;
}

/** The kernel sets `ctime` on every change of content or metadata, and no command can set it back. */
function getSignature(stats: Stats): string {
  return stats.isDirectory() ? String(stats.mode) : `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
}

export function createMirror(directory: string): Mirror {
  let signatures = new Map<string, string>();
  return {
    forgetCopies: () => signatures.clear(),
    async adopt(start) {
      const recordEntry = (path: string, stats: Stats) => signatures.set(path, getSignature(stats)).has(path);
      for (const path of listAncestors(`${start}/.`)) recordEntry(path, lstatSync(toAbsolutePath(directory, path)));
      await walkDirectory(directory, recordEntry, start);
    },
    async prune(keptFiles = []) {
      const [files, parents] = [new Set(keptFiles), new Set(keptFiles.flatMap(listAncestors))];
      const validSignatures = new Map<string, string>();
      await walkDirectory(directory, (path, stats) => {
        const signature = getSignature(stats);
        if (signatures.get(path) === signature) return validSignatures.set(path, signature).has(path);
        if ((stats.isDirectory() ? parents : files).has(path)) return true;
        rmSync(toAbsolutePath(directory, path), { recursive: true, force: true });
        return false;
      });
      signatures = validSignatures;
    },
    async fill(source, relocations) {
      const verifiedDirectories = new Set(['.']);
      // A symlink in place of a parent directory would redirect the write out of `directory`.
      const isRealDirectory = (path: string): boolean =>
        verifiedDirectories.has(path) ||
        (isRealDirectory(posix.dirname(path)) &&
          !!lstatSync(toAbsolutePath(directory, path), { throwIfNoEntry: false })?.isDirectory() &&
          verifiedDirectories.add(path).has(path));
      for (const [index, path] of source.paths.filter((sourcePath) => !signatures.has(sourcePath)).entries()) {
        const target = toAbsolutePath(directory, path);
        if (!isRealDirectory(posix.dirname(path)) || lstatSync(target, { throwIfNoEntry: false })) continue;
        if (copyEntry(source, path, target, relocations)) signatures.set(path, getSignature(lstatSync(target)));
        if (index % ENTRIES_PER_TICK === 0) await setImmediate();
      }
    },
  };
}

function listAncestors(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === '.' || parent === '/' ? [] : [parent, ...listAncestors(parent)];
}

/** False for a socket or a pipe, and for a cache entry that a concurrent run has removed. */
function copyEntry(source: MirrorSource, path: string, target: Buffer, relocations: Relocations): boolean {
  const sourcePath = toAbsolutePath(source.directory, path);
  const stats = lstatSync(sourcePath, { throwIfNoEntry: false });
  if (stats?.isDirectory()) mkdirSync(target);
  else if (stats?.isSymbolicLink()) symlinkSync(relocatePaths(readlinkSync(sourcePath, 'buffer'), relocations), target);
  else if (stats?.isFile()) {
    if (source.relocatedPaths.has(path)) {
      writeFileSync(target, relocatePaths(readFileSync(sourcePath), relocations));
      chmodSync(target, stats.mode);
    } else copyFileSync(sourcePath, target, constants.COPYFILE_FICLONE);
    // Python's bytecode and build tools compare modification times.
    utimesSync(target, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  } else return false;
  return true;
}

function relocatePaths(content: Buffer, relocations: Relocations): Buffer {
  const toBytes = (path: string): string => Buffer.from(path).toString('latin1');
  const text = relocations.reduce(
    (result, [source, target]) => result.replaceAll(toBytes(source), () => toBytes(target)),
    content.toString('latin1'),
  );
  return Buffer.from(text, 'latin1');
}
