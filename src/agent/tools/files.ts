import { constants } from 'node:fs';
import { type FileHandle, mkdir, open, realpath } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { ToolError } from './tool.js';

export const MAX_FILE_BYTES = 20 * 1024 * 1024;

/** macOS ignores the case of a name, and some invisible characters in it. */
const GIT_ENTRY = /^\.git$/i;
const IGNORABLE = /\p{Default_Ignorable_Code_Point}/gu;

const ERROR_MESSAGES: Record<string, string> = {
  ENOENT: 'No such file.',
  ENOTDIR: 'A component of this path is not a directory.',
  EEXIST: 'A component of this path is not a directory.',
  EISDIR: 'This is a directory. List it with bash.',
  ELOOP: 'This symbolic link does not resolve to a file.',
  ENXIO: 'This is not a regular file.',
  EACCES: 'Permission denied.',
  ENAMETOOLONG: 'The name is too long.',
  ERR_INVALID_ARG_VALUE: 'This is not a valid path.',
};

interface ResolvedPath {
  /** Absolute, with every link resolved. */
  realPath: string;
  /** Relative to the directory passed to `resolvePathInside`. */
  path: string;
}

export async function translateFileErrors<T>(action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new ToolError(ERROR_MESSAGES[code] ?? `The file operation failed with ${code}.`) : error;
  }
}

/** The real path of a file that need not exist yet. */
async function resolveSymlinks(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    return join(await resolveSymlinks(dirname(path)), basename(path));
  }
}

/** Null if `input` resolves outside `directory`. */
export function resolvePathInside(directory: string, input: string): Promise<ResolvedPath | null> {
  return translateFileErrors(async () => {
    const [root, realPath] = await Promise.all([
      resolveSymlinks(directory),
      resolveSymlinks(resolve(directory, input)),
    ]);
    const names = relative(root, realPath).split(sep);
    if (names[0] === '..') return null;
    if (names.some((name) => GIT_ENTRY.test(name.replace(IGNORABLE, ''))))
      throw new ToolError('path must not be inside .git.');
    return { realPath, path: names.join('/') };
  });
}

/** Never follows a link and never blocks on a FIFO. */
function useFile<T>(realPath: string, flags: number, use: (file: FileHandle) => Promise<T>): Promise<T> {
  return translateFileErrors(async () => {
    const file = await open(realPath, flags | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      // A running command could have replaced a directory with a symlink since `realPath` was resolved. /proc detects it.
      const openedPath = await realpath(`/proc/self/fd/${file.fd}`).catch(() => realPath);
      if (openedPath !== realPath) throw new ToolError('The path changed while it was being opened.');
      const stats = await file.stat();
      if (!stats.isFile()) throw new ToolError(stats.isDirectory() ? ERROR_MESSAGES.EISDIR : ERROR_MESSAGES.ENXIO);
      if (stats.size > MAX_FILE_BYTES) {
        throw new ToolError(`The file has ${stats.size} bytes, over the limit of ${MAX_FILE_BYTES}. Use bash.`);
      }
      return await use(file);
    } finally {
      await file.close();
    }
  });
}

export function readBytes(realPath: string): Promise<Buffer> {
  return useFile(realPath, constants.O_RDONLY, (file) => file.readFile());
}

/** Rewrites a file in place, which preserves its mode. */
export async function writeBytes(realPath: string, bytes: Buffer): Promise<void> {
  await translateFileErrors(() => mkdir(dirname(realPath), { recursive: true }));
  await useFile(realPath, constants.O_RDWR | constants.O_CREAT, async (file) => {
    for (let offset = 0; offset < bytes.length; )
      offset += (await file.write(bytes, offset, bytes.length - offset, offset)).bytesWritten;
    await file.truncate(bytes.length);
  });
}
