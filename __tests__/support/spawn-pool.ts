import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, openSync, readFileSync, readSync, writeFileSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getWorkerValue } from './worker-cache.ts';

/**
 * The cost of fork(2) grows with the parent's memory, and the processes that run tests are large. A build runs over a
 * hundred short git commands, so long-lived shells spawn those, with the same arguments and environment.
 */

/** Each input line runs the file `command`. The shell exits when its parent does. */
const SHELL_LOOP = `trap 'command -p rm -rf "$0"' EXIT; while read -r line; do . "$0/command"; echo $?; done`;
const MAX_STATUS_BYTES = 8;

const spawnDirectly = spawn;
const pool = getWorkerValue('spawnPool', () => ({
  root: process.env.AGENT_ACTION_MEMORY_SCRATCH ?? tmpdir(),
  path: process.env.PATH,
  idleShells: [],
  syncShell: null,
}));

const quoteWord = (word) => `'${String(word).replaceAll("'", `'\\''`)}'`;

function startShell(createRedirection = () => '') {
  const directory = mkdtempSync(join(pool.root, 'agent-action-spawn-'));
  const script = `${createRedirection(directory)} unset PATH; ${SHELL_LOOP}`;
  const options = { cwd: '/', env: { PATH: pool.path }, stdio: ['pipe', 'pipe', 'ignore'] };
  const child = spawnDirectly('sh', ['-c', script, directory], options);
  for (const handle of [child, child.stdin, child.stdout]) handle.unref();
  return { directory, child };
}

/** Node's own pipes are non-blocking, so this shell is connected by two FIFOs. */
function startSyncShell() {
  const { directory } = startShell((shellDirectory) => {
    execFileSync('mkfifo', ['requests', 'responses'], { cwd: shellDirectory, env: { PATH: pool.path } });
    return 'exec <"$0/requests" >"$0/responses";';
  });
  const requestFd = openSync(join(directory, 'requests'), 'w');
  return { directory, requestFd, responseFd: openSync(join(directory, 'responses'), 'r') };
}

/** A git client passes the same variables, about 80, to each command. */
const assignmentsByName = new Map();

function formatAssignments(env) {
  let text = '';
  for (const name in env) {
    const value = env[name];
    if (value === undefined) continue;
    if (assignmentsByName.get(name)?.value !== value)
      assignmentsByName.set(name, { value, assignment: `${name}=${quoteWord(value)} ` });
    text += assignmentsByName.get(name).assignment;
  }
  return text;
}

function writeCommand({ directory }, program, args, { cwd = process.cwd(), env, input }) {
  if (input) writeFileSync(join(directory, 'stdin'), input);
  const words = `${formatAssignments(env)} ${[program, ...args].map(quoteWord).join(' ')}`;
  const redirections = `<${input ? '"$0/stdin"' : '/dev/null'} >"$0/stdout" 2>"$0/stderr"`;
  writeFileSync(join(directory, 'command'), `{ cd ${quoteWord(cwd)} && ${words}; } ${redirections}`);
}

function readResult({ directory }, statusLine) {
  const [stdout, stderr] = ['stdout', 'stderr'].map((name) => readFileSync(join(directory, name)));
  return { status: Number.parseInt(String(statusLine), 10), stdout, stderr };
}

/** Resolves to `{status, stdout, stderr}`. `options.env` is the complete environment. */
export async function runInPool(program, args, options) {
  const shell = pool.idleShells.pop() ?? startShell();
  const { stdin, stdout } = shell.child;
  writeCommand(shell, program, args, options);
  const statusLine = await new Promise((resolve) => {
    stdout.once('data', resolve).ref();
    stdin.write('\n');
  });
  stdout.unref();
  const result = readResult(shell, statusLine);
  pool.idleShells.push(shell);
  return result;
}

export function runInPoolSync(program, args, options) {
  pool.syncShell ??= startSyncShell();
  const shell = pool.syncShell;
  writeCommand(shell, program, args, options);
  writeSync(shell.requestFd, '\n');
  const statusLine = Buffer.alloc(MAX_STATUS_BYTES);
  readSync(shell.responseFd, statusLine);
  return readResult(shell, statusLine);
}
