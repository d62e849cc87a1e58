import { runInThisContext } from 'node:vm';

/** Jest gives each test file its own modules and globals, but the worker's real `process` outlives them. */
export const hostProcess = runInThisContext('process');

/** The value for `key` that all test files of this worker share. The first call stores `createValue()`. */
export function getWorkerValue(key, createValue) {
  hostProcess[Symbol.for(key)] ??= createValue();
  return hostProcess[Symbol.for(key)];
}

/** Loads a package outside Jest's module registry, so that the worker loads and optimizes it only once. */
export const requireInWorker = hostProcess.getBuiltinModule('node:module').createRequire(`${process.cwd()}/`);
