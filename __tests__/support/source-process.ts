import { fork } from 'node:child_process';
import { createIsolatedEnv } from './scratch.js';
import { buildSourceProcess } from './source-build.js';
import { getWorkerValue } from './worker-cache.js';

/**
 * Runs the source's entry points in a child process that later runs and test files reuse. Loading and compiling the
 * source costs more CPU than a task does, and Jest would repeat that for every test file.
 */

function forkSourceProcess() {
  return fork(buildSourceProcess(), {
    // `--liftoff-only` is what src/main.ts sets. The others, as in `npm test`, make garbage collection less frequent.
    execArgv: ['--liftoff-only', '--min-semi-space-size=32', '--max-semi-space-size=32'],
    env: { PATH: process.env.PATH, AGENT_ACTION_MEMORY_SCRATCH: process.env.AGENT_ACTION_MEMORY_SCRATCH },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
}

/**
 * `entryPoint` is `action` or `cli`, and `maxDelayMs` caps each backoff and poll interval. Returns `{child, done}`, as
 * `startProcess` does.
 */
export function startFromSource(entryPoint, { args = [], cwd = process.cwd(), env, input = '', maxDelayMs = 0 }) {
  // A polling command has its own pool, so that it never occupies a process that has loaded the engine.
  const idleProcesses = getWorkerValue(`idleSourceProcesses ${maxDelayMs}`, () => []);
  const child = idleProcesses.pop() ?? forkSourceProcess();
  child.ref();
  child.channel.ref();
  const done = new Promise((resolve, reject) => {
    child.once('exit', (code, signal) => {
      reject(new Error(`The source process exited during entryPoint=${entryPoint}: code=${code}, signal=${signal}.`));
    });
    child.once('message', ({ isExiting, ...result }) => {
      // An idle process must not keep the worker alive. It exits when the worker does.
      child.removeAllListeners('exit').unref();
      child.channel.unref();
      if (!isExiting) idleProcesses.push(child);
      resolve(result);
    });
  });
  child.send({ entryPoint, args, cwd, env: createIsolatedEnv(env), input, maxDelayMs });
  return { child, done };
}
