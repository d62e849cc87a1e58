import childProcess from 'node:child_process';
import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { runInPool } from './spawn-pool.js';

/** These can hang, so they need a pid that the source can kill. */
const NETWORK_COMMANDS = new Set(['clone', 'fetch', 'lfs', 'ls-remote', 'push', 'submodule']);

const spawnDirectly = childProcess.spawn;

/** Returns the part of a ChildProcess that `streamProcess` uses. */
function spawnInPool(program, args, options) {
  const createStream = () => Object.assign(new EventEmitter(), { destroy() {} });
  const child = Object.assign(new EventEmitter(), { stdout: createStream(), stderr: createStream() });
  async function runProgram(input) {
    const result = await runInPool(program, args, { ...options, input });
    for (const name of ['stdout', 'stderr']) {
      if (result[name].length > 0) child[name].emit('data', result[name]);
      child[name].emit('close');
    }
    child.emit('exit', result.status, null);
  }
  if (options.stdio[0] === 'pipe') child.stdin = Object.assign(new EventEmitter(), { end: runProgram });
  else void runProgram();
  return child;
}

/** Replaces `child_process.spawn`, and delegates the source's short commands to spawn-pool.ts. */
export function spawn(program, args, options) {
  const isShortCommand = program === 'mkfifo' || (program === 'git' && !args.some((arg) => NETWORK_COMMANDS.has(arg)));
  // Only `streamProcess` sets `detached`. A missing `cwd` must fail as it does in Node.
  const isDelegated = isShortCommand && options?.detached && existsSync(options.cwd ?? '.');
  return (isDelegated ? spawnInPool : spawnDirectly)(program, args, options);
}
