import { accessSync, constants, existsSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, relative, resolve, sep } from 'node:path';
import type { Env } from './spawn.js';

/** Whether `path` is `directory` or is under it. Symlinks are not followed. */
export function isPathInside(directory: string, path: string): boolean {
  return relative(directory, path).split(sep)[0] !== '..';
}

/** `path` with its symlinks resolved, or unchanged if it does not exist. */
export function resolveRealPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** A shell's search path when PATH is unset. */
const DEFAULT_PATH = '/usr/local/bin:/usr/bin:/bin';

/** The absolute directories on PATH. A relative entry is dropped, since it would resolve programs in the worktree. */
export function listPathDirectories(env: Env): string[] {
  return (env.PATH ?? DEFAULT_PATH).split(delimiter).filter((directory) => isAbsolute(directory));
}

export function findProgram(name: string, env: Env): string | undefined {
  return listPathDirectories(env)
    .map((directory) => resolve(directory, name))
    .find(isExecutable);
}

function isExecutable(path: string): boolean {
  // An exception for each directory of PATH costs far more than this check.
  if (!existsSync(path)) return false;
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
