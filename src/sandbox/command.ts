import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { quoteShellWord } from '../process/shell-syntax.js';
import { type Env, type ProcessExit, runProcess, streamProcess } from '../process/spawn.js';
import type { Redactor } from '../text/redact.js';
import { type CapturedOutput, captureOutput } from './command-output.js';
import type { Sandbox, SandboxedCommand } from './isolation/sandbox.js';

/** 128 + SIGKILL, as a shell reports it. */
const SIGKILL_EXIT_CODE = 137;

export interface CommandResult extends ProcessExit, CapturedOutput {
  /** The file with the complete output. Read-only for later commands. */
  logPath: string;
  /** Hosts that the command requested and the sandbox's proxy denied. */
  refusedHosts: string[];
}

export interface CommandSpec extends Omit<SandboxedCommand, 'script' | 'runDir'> {
  text: string;
  cwd: string;
  timeoutMs: number;
  logPath: string;
}

export interface CommandContext {
  sandbox: Sandbox | null;
  /** The parent of each command's `runDir`. */
  runsDir: string;
  /** The environment of helper programs such as `mkfifo`. */
  env: Env;
  redactor: Redactor;
  signal: AbortSignal;
}

export async function runCommand(command: CommandSpec, context: CommandContext): Promise<CommandResult> {
  const { text, cwd, env, timeoutMs, logPath } = command;
  const runDir = await mkdtemp(join(context.runsDir, 'r'));
  try {
    // In a file, a command can be longer than an argument, and `pkill -f` does not find it in its own shell.
    const commandFile = join(runDir, 'command');
    const fifos: [string, string] = [join(runDir, 'stdout'), join(runDir, 'stderr')];
    await Promise.all([writeFile(commandFile, text), runProcess('mkfifo', fifos, { env: context.env })]);
    const script = `cd ${quoteShellWord(cwd)} || exit; eval "$(<${quoteShellWord(commandFile)})"`;
    const launch = context.sandbox
      ? await context.sandbox({ ...command, script, runDir })
      : { program: 'bash', args: ['-c', script], env, refusedHosts: [], release() {} };

    const capture = captureOutput(logPath, context.redactor);
    const options = { cwd: '/', env: launch.env, timeoutMs, signal: context.signal, fifos };
    const [outcome] = await Promise.allSettled([
      streamProcess(launch.program, launch.args, options, capture.appendChunk),
    ]);
    launch.release();
    const captured = capture.finish();
    if (outcome.status === 'rejected') throw outcome.reason;
    const exitCode = capture.isOverLimit() ? SIGKILL_EXIT_CODE : outcome.value.exitCode;
    return { ...outcome.value, ...captured, exitCode, logPath, refusedHosts: launch.refusedHosts };
  } finally {
    await rm(runDir, { recursive: true, force: true });
  }
}
