import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createIsolatedEnv, createTempDirectory, writeFiles } from './scratch.js';

/** Go keys its entries by content, so test runs may share them. */
const STANDARD_LIBRARY_CACHE = resolve('node_modules/.cache/go-build');
const MODULE = {
  'go.mod': 'module sample\n\ngo 1.18\n',
  'sample_test.go': 'package sample\n\nimport "testing"\n\nfunc TestNothing(t *testing.T) {}\n',
};

/**
 * A new cache directory whose `scope`, `trusted` or `shared`, has Go's standard library compiled and vetted, as after a
 * repository's first task. Otherwise each worktree of each test would compile it.
 */
export function createGoCacheDirectory(scope) {
  const cwd = createTempDirectory();
  writeFiles(cwd, MODULE);
  mkdirSync(STANDARD_LIBRARY_CACHE, { recursive: true });
  // GOGC=400 makes the compiler collect garbage less often.
  const env = createIsolatedEnv({ GOCACHE: STANDARD_LIBRARY_CACHE, GOGC: '400', CGO_ENABLED: process.env.CGO_ENABLED });
  execFileSync('sh', ['-c', 'go vet . && go test -cover .'], { cwd, env });
  const cacheDirectory = createTempDirectory();
  mkdirSync(join(cacheDirectory, scope));
  execFileSync('cp', ['-R', STANDARD_LIBRARY_CACHE, join(cacheDirectory, scope, 'go-build')]);
  return cacheDirectory;
}
