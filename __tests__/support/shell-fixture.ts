import { homedir } from 'node:os';
import { join } from 'node:path';
import { configSchema } from '../../src/domain/config.js';
import { openShell } from '../../src/sandbox/shell.js';
import { registerCleanup } from './cleanup.js';
import { createRepo, createTempDirectory, runGit } from './scratch.js';

export const DUMMY_KEY = ['dummy', 'key', '4f9c2b7e1d'].join('-');
/** For the machine's real toolchains, many of which live in its home folder. */
export const REAL_HOME = { HOME: homedir(), RUSTUP_HOME: process.env.RUSTUP_HOME };

export function createLinkedWorktree(checkout) {
  const tree = join(createTempDirectory(), 'tree');
  runGit(checkout, 'worktree', 'add', '--quiet', '--detach', tree);
  return tree;
}

/** A shell, and a linked work tree of a repository that holds `files`. */
export async function createShellFixture({ sandbox = {}, env = {}, files = { 'a.txt': 'one\n' }, ...more } = {}) {
  const checkout = createRepo(files);
  const tree = createLinkedWorktree(checkout);
  const cacheDir = createTempDirectory();
  const shell = await openShell({
    settings: configSchema.parse({ sandbox }).sandbox,
    env: { PATH: process.env.PATH, HOME: createTempDirectory(), ANTHROPIC_API_KEY: DUMMY_KEY, ...env },
    dir: createTempDirectory(),
    cacheDir,
    hosts: [],
    timeoutMs: 100_000,
    ...more,
  });
  registerCleanup(shell);
  return { shell, checkout, tree, cacheDir, run: (command, options) => shell.run(command, { tree, ...options }) };
}
