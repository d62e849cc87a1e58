import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createMemoryDirectory } from './scratch.js';
import { getWorkerValue } from './worker-cache.js';

/** Transpiles source-process-main.ts and the source once per worker, and returns the entry file. tsx loads them far more slowly. */
export function buildSourceProcess() {
  return getWorkerValue('sourceBuild', () => {
    const root = createMemoryDirectory();
    const outputDirectory = join(root, 'src/build');
    mkdirSync(outputDirectory, { recursive: true });
    // Packages and assets resolve as they do from a directory of the source.
    symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
    copyFileSync('package.json', join(root, 'package.json'));
    execFileSync('node_modules/.bin/esbuild', [
      'main=__tests__/support/source-process-main.ts',
      ...['--bundle', '--splitting', '--packages=external', '--format=esm', '--platform=node', '--target=node20'],
      ...[`--outdir=${outputDirectory}`, '--log-level=error'],
    ]);
    return join(outputDirectory, 'main.js');
  });
}
