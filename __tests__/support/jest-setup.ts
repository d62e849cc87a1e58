import { existsSync, readFileSync, statfsSync } from 'node:fs';
import { createTempRoot } from './scratch.ts';

const MEMORY_DIRECTORY = '/dev/shm';
const MIN_FREE_BYTES = 4 * 2 ** 30;

/** A container's /dev/shm is small and cannot hold programs. */
function isMemoryDirectoryUsable() {
  if (!existsSync(MEMORY_DIRECTORY) || / \/dev\/shm .*noexec/.test(readFileSync('/proc/mounts', 'utf8'))) return false;
  const { bavail, bsize } = statfsSync(MEMORY_DIRECTORY);
  return bavail * bsize >= MIN_FREE_BYTES;
}

export default function setup() {
  const { env } = process;
  process.once('exit', createTempRoot(isMemoryDirectoryUsable() ? MEMORY_DIRECTORY : undefined));
  env.AGENT_ACTION_MEMORY_SCRATCH = env.AGENT_ACTION_SCRATCH;
  process.once('exit', createTempRoot());
  env.AGENT_ACTION_DISK_SCRATCH = env.AGENT_ACTION_SCRATCH;
  // No test uses the network, and with this variable each Node process parses every root certificate at start-up.
  delete env.NODE_EXTRA_CA_CERTS;
}
