import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { createIsolatedEnv } from './scratch.js';
import { startFromSource } from './source-process.js';

export const BUNDLE = resolve(process.env.AGENT_ACTION_BUNDLE ?? 'dist/index.js');

/** Starts `program` in an isolated environment. */
export function startProcess(program, args, { cwd, env = {}, input = '' } = {}) {
  const child = spawn(program, args, { cwd, env: createIsolatedEnv(env) });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  const done = new Promise((resolveResult, reject) => {
    child.on('error', reject).on('close', (code, signal) => resolveResult({ code, signal, ...output }));
  });
  return { child, output, done };
}

/** With `--json` in `args`, the result has the parsed standard output as `json`. */
function addJsonResult(args, running) {
  const done = running.done.then((result) => ({
    ...result,
    json: args.includes('--json') && result.stdout ? JSON.parse(result.stdout) : undefined,
  }));
  return { ...running, done };
}

/** Starts the CLI's source in a reused process. Overlapping calls each need a process, so await one at a time. */
export const startCli = (args, options) => addJsonResult(args, startFromSource('cli', { ...options, args }));

/** Starts the bundle as a child process. For e2e tests and tools only. */
export const startBundledCli = (args, options) =>
  addJsonResult(args, startProcess(process.execPath, [BUNDLE, ...args], options));

export const runCli = (args, options) => startCli(args, options).done;
export const runBundledCli = (args, options) => startBundledCli(args, options).done;
