import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants as fileFlags, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import { MAX_TIMER_MS } from '../async/timers.js';

const MAX_COLLECTED_BYTES = 256 * 1024 * 1024;
/** How long pipes may stay open after the process has ended: a daemon that left the group can hold them indefinitely. */
const DRAIN_TIMEOUT_MS = 500;

export type Env = Record<string, string | undefined>;
export type OutputStream = 'stdout' | 'stderr';

interface ProcessOptions {
  cwd?: string;
  /** The complete environment; nothing is inherited. */
  env: Env;
  input?: string | Buffer;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Named pipes for the output. Node's default pipes are sockets, on which a script's `> /dev/stderr` fails. */
  fifos?: [stdout: string, stderr: string];
}

export interface ProcessExit {
  /** As a shell reports it: 128 plus the signal's number for a process that was killed. */
  exitCode: number;
  timedOut: boolean;
  durationMs: number;
}

export interface ProcessResult extends ProcessExit {
  stdout: string;
  stderr: string;
  stdoutBytes: Buffer;
}

/** Runs a program and collects its output. Rejects if it cannot start, or with the signal's reason on abort. */
export async function runProcess(program: string, args: string[], options: ProcessOptions): Promise<ProcessResult> {
  const chunks: Record<OutputStream, Buffer[]> = { stdout: [], stderr: [] };
  let byteCount = 0;
  const exit = await streamProcess(program, args, options, (stream, chunk) => {
    byteCount += chunk.length;
    if (byteCount > MAX_COLLECTED_BYTES) return 'stop';
    chunks[stream].push(chunk);
    return 'continue';
  });
  if (byteCount > MAX_COLLECTED_BYTES) {
    throw new Error(`${program} printed more than ${MAX_COLLECTED_BYTES / 2 ** 20} MB and was stopped`);
  }
  const stdoutBytes = Buffer.concat(chunks.stdout);
  return {
    ...exit,
    stdoutBytes,
    stderr: Buffer.concat(chunks.stderr).toString(),
    get stdout() {
      return stdoutBytes.toString();
    },
  };
}

/** Runs a program in a new process group, and kills the group when the program exits, times out or is aborted. */
export async function streamProcess(
  program: string,
  args: string[],
  { cwd, env, input, timeoutMs, signal, fifos }: ProcessOptions,
  onOutput: (stream: OutputStream, chunk: Buffer) => 'continue' | 'stop',
): Promise<ProcessExit> {
  signal?.throwIfAborted();
  const startedAt = performance.now();
  const pipes = fifos?.map(openFifo);
  const outputs = pipes?.map((pipe) => pipe.writeFd) ?? (['pipe', 'pipe'] as const);
  const child = spawn(program, args, { cwd, env, detached: true, stdio: [input ? 'pipe' : 'ignore', ...outputs] });
  for (const pipe of pipes ?? []) closeSync(pipe.writeFd);
  const readers = pipes?.map((pipe) => pipe.reader) ?? [child.stdout, child.stderr];
  const killProcessGroup = () => killGroup(child.pid);

  // Ignores EPIPE: a program may exit without reading `input`, and its exit code reports any failure.
  child.stdin?.on('error', () => {}).end(input);
  const drained = readers.map((reader, index) => {
    reader?.on('data', (chunk: Buffer) => {
      if (onOutput(index === 0 ? 'stdout' : 'stderr', chunk) === 'stop') killProcessGroup();
    });
    return reader && new Promise((resolve) => reader.on('close', resolve));
  });

  let timedOut = false;
  const onTimeout = () => {
    timedOut = true;
    killProcessGroup();
  };
  const timeoutTimer = setTimeout(onTimeout, Math.min(timeoutMs ?? MAX_TIMER_MS, MAX_TIMER_MS));
  signal?.addEventListener('abort', killProcessGroup);
  // One listener for each running process is not a leak, so the listener limit is disabled.
  process.setMaxListeners(0).on('exit', killProcessGroup);
  try {
    const [code, exitSignal] = (await once(child, 'exit').catch((error: Error) => {
      throw new Error(`Could not start ${program} in ${cwd ?? 'the current directory'}: ${error.message}`);
    })) as [number | null, NodeJS.Signals];
    signal?.throwIfAborted();
    const durationMs = Math.round(performance.now() - startedAt);
    return { exitCode: code ?? 128 + constants.signals[exitSignal], timedOut, durationMs };
  } finally {
    killProcessGroup();
    clearTimeout(timeoutTimer);
    signal?.removeEventListener('abort', killProcessGroup);
    process.off('exit', killProcessGroup);
    // The immediate lets a busy event loop read the buffered output first.
    const drainTimer = setTimeout(
      () => setImmediate(() => readers.map((reader) => reader?.destroy())),
      DRAIN_TIMEOUT_MS,
    );
    await Promise.all(drained);
    clearTimeout(drainTimer);
  }
}

function openFifo(path: string): { reader: Socket; writeFd: number } {
  const fd = openSync(path, fileFlags.O_RDONLY | fileFlags.O_NONBLOCK);
  const writeFd = openSync(path, fileFlags.O_WRONLY);
  return { reader: new Socket({ fd, writable: false }), writeFd };
}

function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // ESRCH: the process group has already exited.
  }
}
