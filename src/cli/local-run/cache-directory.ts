import { mkdir, mkdtemp } from 'node:fs/promises';
import { homedir, userInfo } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { getErrorMessage } from '../../domain/errors.js';
import type { Env } from '../../process/spawn.js';
import { printNote } from '../terminal.js';

/**
 * The package cache directory. Gates get a copy of it, so each repository has its own. Falls back to a temporary one if
 * the home directory is not writable.
 */
export async function resolveCacheDirectory(env: Env, repositoryDir: string, scratchDir: string): Promise<string> {
  try {
    // An empty HOME would put the cache in the working directory.
    const getCacheHome = (): string => env.XDG_CACHE_HOME || join(homedir() || userInfo().homedir, '.cache');
    const directory = resolve(
      env.AGENT_CACHE_DIR || join(getCacheHome(), 'agent-action', 'repositories', basename(repositoryDir)),
    );
    await mkdir(directory, { recursive: true });
    return directory;
  } catch (error) {
    printNote(`Note: downloads are not kept (${getErrorMessage(error)}). Set AGENT_CACHE_DIR to a writable directory.`);
    return mkdtemp(join(dirname(scratchDir), 'cache-'));
  }
}
