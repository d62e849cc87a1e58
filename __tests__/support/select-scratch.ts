import { readFileSync } from 'node:fs';
import { expect } from '@jest/globals';
import { hostProcess } from './worker-cache.js';

/**
 * Puts a test file's temporary directories in memory. The sandbox always replaces /dev, so there an assertion that a
 * directory is hidden could not fail. A file whose path or text mentions the sandbox uses the disk.
 */

const { testPath } = expect.getState();
const usesDisk = /\/(?:e2e|security)\/|sandbox|entry-point-drivers/i.test(testPath + readFileSync(testPath, 'utf8'));

const { AGENT_ACTION_DISK_SCRATCH, AGENT_ACTION_MEMORY_SCRATCH } = process.env;
const root = usesDisk ? AGENT_ACTION_DISK_SCRATCH : AGENT_ACTION_MEMORY_SCRATCH;
process.env.AGENT_ACTION_SCRATCH = root;
// `os.tmpdir` reads the worker's real environment.
hostProcess.env.TMPDIR = root;
