import * as z from 'zod';
import { parseFailures } from '../../gates/failures/parse.js';
import { quoteShellWord } from '../../process/shell-syntax.js';
import { createServerPool, type ServerPool } from '../../sandbox/servers.js';
import type { CommandResult, Shell } from '../../sandbox/shell.js';
import { extractLogExcerpt, MAX_OUTPUT_BYTES, stripAnsi } from '../../text/log-excerpt.js';
import { isEmptySearch, isReadOnlyCommand, listCommandPaths, namesDependencyDirectory } from './command-analysis.js';
import { defineTool, type Tool, type ToolContext, ToolError, type ToolOutcome } from './tool.js';

const MAX_HOSTS = 5;
const GIT_READ_ONLY_ERROR = /\.lock': Read-only file system|unable to create temporary file: Read-only/;
const STASH_ERROR =
  'git stash is unavailable here, so the command was stopped. To run a test against the base source, call bash with ' +
  'on_base: true. To see a file as committed, use git show HEAD:PATH.';

const inputSchema = z.object({
  command: z.string().min(1),
  timeout_seconds: z.number().positive().optional(),
  server_port: z.int().positive().lt(65_536).optional().describe('Keep it running as a server on this port'),
  on_base: z.boolean().optional().describe('Run on the base source with your tests'),
});

type BashRequest = z.output<typeof inputSchema>;

function formatOutput({ output, logPath }: CommandResult): string {
  const failures = Buffer.byteLength(output) > MAX_OUTPUT_BYTES ? parseFailures(stripAnsi(output)) : [];
  const failingTests = failures.filter(({ kind }) => kind === 'test').map(({ name }) => name);
  return extractLogExcerpt(output, { maxBytes: MAX_OUTPUT_BYTES, logPath, failingTests }).trimEnd();
}

function toOutcome(command: string, result: CommandResult): ToolOutcome {
  const { output, exitCode, timedOut, durationMs, refusedHosts } = result;
  const hasNoMatch = exitCode === 1 && isEmptySearch(command, result);
  const lines = [formatOutput(result)];
  if (timedOut) lines.push(`[Timed out and was stopped after ${Math.round(durationMs / 1000)} s.]`);
  else if (exitCode !== 0) lines.push(hasNoMatch ? '[Exit code 1: no match]' : `[Exit code ${exitCode}]`);
  if (refusedHosts.length > 0) {
    const hosts = refusedHosts.slice(0, MAX_HOSTS).join(', ');
    lines.push(`[The sandbox refused ${hosts}. Only a maintainer can allow a host, in sandbox.hosts.]`);
  }
  if (GIT_READ_ONLY_ERROR.test(output)) {
    lines.push('[Git is read-only here. Use mv and rm, and `git show HEAD:PATH > PATH` to restore a file.]');
  }
  return { ok: (exitCode === 0 || hasNoMatch) && !timedOut, text: lines.filter(Boolean).join('\n') || '[No output]' };
}

/**
 * In the sandbox `git stash` fails without output, and outside it would use the stash list of the user's checkout.
 * The shell function ends the whole command, so that the test in "stash, test, pop" reports no misleading result.
 */
function rejectGitStash(command: string, tree: string): string {
  if (!command.includes('stash')) return command;
  const gitFunction = [
    'git() { local a=("$@") i=0',
    'while [[ ${a[i]} == -* ]]; do [[ ${a[i]} == -[cC] ]] && ((i+=1)); ((i+=1)); done',
    'if [[ ${a[i]} == stash && ${a[i+1]:-} != list && ${a[i+1]:-} != show &&' +
      ` $(command git "\${a[@]:0:i}" rev-parse --show-toplevel) -ef ${quoteShellWord(tree)} ]]`,
    `then echo ${quoteShellWord(STASH_ERROR)} >&9; exit 1; fi`,
    'command git "$@"; }',
  ];
  // Descriptor 9 shows the message even if the command discards git's output.
  return `exec 9>&2; ${gitFunction.join('; ')}; ${command}`;
}

/** The files that differ from the index. Runs in the sandbox, because git may start a filter that the model edited. */
async function listChangedPaths(shell: Shell, tree: string): Promise<string[]> {
  const { stdout } = await shell.run('git ls-files -z --modified --others --exclude-standard', { tree });
  return stdout.split('\0').filter(Boolean);
}

async function startServer(
  servers: ServerPool,
  command: string,
  port: number,
  timeoutMs?: number,
): Promise<ToolOutcome> {
  const { status, result } = await servers.start(command, port, timeoutMs);
  const notices = {
    listening: `[Listening on localhost:${port} until you finish, or use this server_port again. Log: ${result.logPath}]`,
    exited: `[Nothing is listening on port ${port}: the command exited with code ${result.exitCode}.]`,
    timeout: `[Stopped: it did not listen on port ${port} in time. Check the port, or raise timeout_seconds.]`,
  };
  const text = [formatOutput(result), notices[status]].filter(Boolean).join('\n');
  return { ok: status !== 'timeout' && result.exitCode === 0, text };
}

function isReadOnlyRequest({ command, server_port, on_base }: BashRequest): boolean {
  return !server_port && !on_base && isReadOnlyCommand(command);
}

export function createBashTool(context: ToolContext): Tool {
  const { dir: tree, shell, readOnlyShell, runOnBase, maxTimeoutMs = Infinity } = context;
  let servers: ServerPool | undefined;
  let isInstalled = false;
  shell?.then(
    () => {
      isInstalled = true;
    },
    () => {},
  );

  async function runRequest(request: BashRequest, installedShell: Promise<Shell>): Promise<ToolOutcome> {
    const { command, timeout_seconds, server_port, on_base } = request;
    const options = { tree, timeoutMs: timeout_seconds && Math.min(timeout_seconds * 1000, maxTimeoutMs) };
    if (readOnlyShell && !isInstalled && isReadOnlyRequest(request) && !namesDependencyDirectory(command)) {
      const result = await (await readOnlyShell).run(command, { ...options, readOnly: true });
      // An error may be about a file that the install has yet to generate.
      if (result.stderr === '') return toOutcome(command, result);
    }
    const readyShell = await installedShell;
    if (on_base) {
      if (server_port || !runOnBase) throw new ToolError('on_base is unavailable for this command.');
      const result = await runOnBase(command, options.timeoutMs);
      const { ok, text } = toOutcome(command, result);
      return { ok, text: `${text}\n${result.notice}` };
    }
    servers ??= createServerPool(readyShell, tree);
    if (server_port) return startServer(servers, command, server_port, options.timeoutMs);
    const outcome = toOutcome(command, await servers.run(rejectGitStash(command, tree), options.timeoutMs));
    const exitNotices = servers
      .takeExitedServers()
      .map(({ port, logPath }) => `[The server on port ${port} has exited. Log: ${logPath}]`);
    return { ...outcome, text: [outcome.text, ...exitNotices].join('\n') };
  }

  return defineTool({
    name: 'bash',
    description:
      'Run in a new shell at the repository root. Dependencies are installed; git is read-only. Output over 16 KB ' +
      'is cut. Only the work tree and $TMPDIR (scratch, for all tools) persist, not processes.',
    input: inputSchema,
    isReadOnly: isReadOnlyRequest,
    async run(request) {
      if (!shell) throw new Error('The bash tool requires options.shell, but it is undefined.');
      if (request.command.includes('\0')) throw new ToolError('command must not contain a NUL character.');
      const outcome = await runRequest(request, shell);
      if (!outcome.ok && (request.timeout_seconds ?? 0) * 1000 > maxTimeoutMs) {
        outcome.text += `\n[timeout_seconds cannot exceed ${maxTimeoutMs / 1000}.]`;
      }
      const namedPaths = await listCommandPaths(request.command, tree);
      const needsChangedPaths = context.getGuides && !isReadOnlyRequest(request);
      return {
        ...outcome,
        namedPaths,
        changedPaths: needsChangedPaths ? await listChangedPaths(await shell, tree) : [],
      };
    },
    stop: async () => servers?.stopAll(),
  });
}
