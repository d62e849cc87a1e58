import { t } from '../domain/fixed-text.js';
import type { Env } from '../process/spawn.js';
import type { GitClient } from './client.js';

/** Git commands on a temporary index. File names are bytes, so paths are latin1 strings, which round-trip any bytes. */

export interface TemporaryIndex {
  git: GitClient;
  /** Holds `GIT_INDEX_FILE`. */
  env: Env;
}

/** A path whose content on disk is not in the snapshot. */
export interface Omission {
  path: string;
  reason: string;
}

function encodePaths(paths: string[]): Buffer {
  return Buffer.from(paths.map((path) => `${path}\0`).join(''), 'latin1');
}

export function decodePath(path: string): string {
  return Buffer.from(path, 'latin1').toString();
}

export function splitPaths(output: Buffer): string[] {
  return output.toString('latin1').split('\0').slice(0, -1);
}

export async function listPaths({ git, env }: TemporaryIndex, args: string[], input: string[] = []): Promise<string[]> {
  return splitPaths(await git.readBytes(args, { env, input: encodePaths(input) }));
}

/** Stages `paths` from disk. One invalid file fails the entire batch, so a failed batch is bisected. Returns the failures. */
export async function stagePaths(index: TemporaryIndex, paths: string[], flags: string[] = []): Promise<Omission[]> {
  const [path] = paths;
  if (path === undefined) return [];
  const args = ['update-index', '-z', '--add', '--remove', '--replace', ...flags, '--stdin'];
  const { exitCode, stderr } = await index.git.tryRun(args, { env: index.env, input: encodePaths(paths) });
  // Git skips a path that is invalid in a tree, such as `.GIT/a`, and exits with 0.
  if (exitCode === 0 && !stderr.includes('Ignoring path')) return [];
  if (paths.length === 1) return [{ path, reason: t`Git cannot add it: ${stderr.trim().split('\n')[0]}` }];
  const middle = paths.length >> 1;
  const failures = await stagePaths(index, paths.slice(0, middle), flags);
  return [...failures, ...(await stagePaths(index, paths.slice(middle), flags))];
}

export async function resetPaths({ git, env }: TemporaryIndex, source: string, paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const args = ['--literal-pathspecs', 'reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul', source];
  await git.run(args, { env, input: encodePaths(paths) });
}
