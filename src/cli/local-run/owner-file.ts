import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Process ids are reused, so a run's directory also records when its process started. */

const OWNER_FILE = 'owner';
/** In /proc/PID/stat, counted from the state, which follows the command name. */
const START_TIME_INDEX = 19;

export function writeOwnerFile(root: string): Promise<void> {
  return writeFile(join(root, OWNER_FILE), getStartTime(process.pid));
}

export function hasOwnerFile(root: string): boolean {
  return existsSync(join(root, OWNER_FILE));
}

export function isOwnerRunning(root: string, pid: number): boolean {
  const startTime = getStartTime(pid);
  return startTime !== '' && hasOwnerFile(root) && readFileSync(join(root, OWNER_FILE), 'utf8') === startTime;
}

/** Empty for a process that has exited. */
function getStartTime(pid: number): string {
  if (process.platform !== 'linux') {
    const env = { LC_ALL: 'C', TZ: 'UTC' };
    return spawnSync('/bin/ps', ['-o', 'lstart=', '-p', String(pid)], { env, encoding: 'utf8' }).stdout?.trim() ?? '';
  }
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? '' : (fields[START_TIME_INDEX] ?? '');
  } catch {
    return '';
  }
}
