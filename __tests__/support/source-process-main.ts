// The child process of source-process.ts. Each message runs one entry point, with its own environment and output.
import childProcess from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';
import { Readable } from 'node:stream';
import timers from 'node:timers/promises';
import { summary } from '@actions/core';
import { spawn } from './delegated-spawn.js';
import './v8-flags.js';

const MAIN_PATH = resolve('src/main.ts');
const ENTRY_POINTS = {
  action: async () => (await import('../../src/action/action.js')).runAction(),
  cli: async () => (await import('../../src/cli/program.js')).runProgram(),
};
const hostEnv = process.env;
let delayLimitMs = 0;

// The fakes count requests rather than time, so backoffs and polls are shortened. A timer with `ref: false` is a timeout.
const sleep = timers.setTimeout;
timers.setTimeout = (delayMs, value, options) =>
  sleep(options?.ref === false ? delayMs : Math.min(delayMs, delayLimitMs), value, options);
childProcess.spawn = spawn;
syncBuiltinESMExports();

function resetProcess({ args, cwd, env, input, maxDelayMs }) {
  delayLimitMs = maxDelayMs;
  for (const name of Object.keys(hostEnv)) delete hostEnv[name];
  // `node:os` reads `hostEnv`. The copy gives the run its own redactor, which is cached by environment object.
  process.env = { ...Object.assign(hostEnv, env) };
  process.argv = [process.execPath, MAIN_PATH, ...args];
  Object.defineProperty(process, 'stdin', { configurable: true, value: Readable.from([Buffer.from(input)]) });
  process.exitCode = 0;
  process.chdir(cwd);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.removeAllListeners(signal);
  // @actions/core caches GITHUB_STEP_SUMMARY.
  summary._filePath = undefined;
}

function captureOutput() {
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    process[name].removeAllListeners('error').write = (chunk, ...args) => {
      output[name] += chunk;
      args.find((arg) => typeof arg === 'function')?.();
      return true;
    };
  }
  return output;
}

// A command calls `process.exit` to abandon pending work, so the process ends once it has sent the result.
const { exit } = process;
let isExiting = false;
process.exit = () => {
  isExiting = true;
};

process.on('disconnect', () => exit());
process.on('message', async (message) => {
  resetProcess(message);
  const output = captureOutput();
  await ENTRY_POINTS[message.entryPoint]();
  process.send({ code: process.exitCode, signal: null, ...output, isExiting }, () => isExiting && exit());
});
