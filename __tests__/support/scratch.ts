import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { runInPoolSync } from './spawn-pool.ts';

/** A new directory, which is removed when the process that created the root exits. */
export function createTempDirectory() {
  return realpathSync(mkdtempSync(join(process.env.AGENT_ACTION_SCRATCH ?? tmpdir(), 'd-')));
}

/** Like `createTempDirectory`, but on a tmpfs if the tests have one. For files that no sandboxed command should reach. */
export function createMemoryDirectory() {
  const root = process.env.AGENT_ACTION_MEMORY_SCRATCH;
  return root ? realpathSync(mkdtempSync(join(root, 'd-'))) : createTempDirectory();
}

/** Shared by all test files, so that toolchains fill their caches once. */
export function getSharedCacheDirectory() {
  const dir = join(process.env.AGENT_ACTION_DISK_SCRATCH, 'cache');
  mkdirSync(dir, { recursive: true });
  return realpathSync(dir);
}

/** Creates the root of all temporary directories of this process and its children. Returns a function that removes it. */
export function createTempRoot(parent = tmpdir()) {
  const root = mkdtempSync(join(parent, 'agent-action-test-'));
  process.env.AGENT_ACTION_SCRATCH = root;
  return () => {
    // Some tests leave read-only directories.
    execFileSync('sh', ['-c', 'rm -rf "$0" 2>/dev/null || { chmod -R u+rwX "$0"; rm -rf "$0"; }', root]);
  };
}

/** Writes `{path: content}`; null deletes. */
export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    const file = join(dir, path);
    if (content === null) {
      rmSync(file, { force: true });
      continue;
    }
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
}

/** An environment with none of the host's keys, tokens or endpoints. */
export function createIsolatedEnv(overrides) {
  const directories = { HOME: createTempDirectory(), TMPDIR: createTempDirectory() };
  return { PATH: process.env.PATH, ...directories, LANG: 'C.UTF-8', ...overrides };
}

export function runGit(dir, ...args) {
  const identity = ['-c', 'user.name=Maintainer', '-c', 'user.email=maintainer@example.invalid'];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' };
  const { status, stdout, stderr } = runInPoolSync('git', [...identity, ...args], { cwd: dir, env });
  if (status !== 0) throw new Error(`git ${args.join(' ')} exited with status ${status}: ${stderr}`);
  return stdout.toString().trim();
}

export function commitFiles(dir, files, message = 'Change files') {
  writeFiles(dir, files);
  runGit(dir, 'add', '--all');
  runGit(dir, 'commit', '--quiet', '--allow-empty', '--message', message);
  return runGit(dir, 'rev-parse', 'HEAD');
}

export function createRepo(files, branch = 'main') {
  const dir = createTempDirectory();
  runGit(dir, 'init', '--quiet', '--initial-branch', branch);
  commitFiles(dir, files, 'Initial commit');
  return dir;
}
