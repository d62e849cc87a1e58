import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { quoteShellWord } from '../process/shell-syntax.js';
import type { CommandResult, Shell } from './shell.js';

const DEFAULT_START_TIMEOUT_MS = 60_000;
const POLL_INTERVAL_MS = 50;

/** Commands that keep running between other commands, each of which can connect to them on its loopback interface. */
export interface ServerPool {
  /** Replaces the server on `port`, and resolves when it accepts a connection. `result` has its output so far. */
  start(
    command: string,
    port: number,
    timeoutMs?: number,
  ): Promise<{ status: 'listening' | 'exited' | 'timeout'; result: CommandResult }>;
  run(command: string, timeoutMs?: number): Promise<CommandResult>;
  /** The servers that ended by themselves since the last call. */
  takeExitedServers(): Server[];
  stopAll(): Promise<void>;
}

interface Server {
  port: number;
  logPath: string;
  /** In `Shell.tempDir`. The name of the relay's socket, and the prefix of the server's other files. */
  name: string;
  /** Set when the process has ended. */
  exitCode?: number;
  stop(): Promise<void>;
}

/** Team workers share one `Shell.tempDir`, and may use the same port. */
let serverCount = 0;

/** Starts socat in `$TMPDIR`, since the absolute path of a socket may exceed its limit, and waits until it listens. */
function buildRelayScript(listenAddress: string, targetAddress: string): string {
  return `grep -q 'listening on' < <(cd "$TMPDIR"; exec socat -d -d -t 60 ${listenAddress},fork ${targetAddress} 2>&1)`;
}

/** Runs `command`, and creates the file `NAME.ready` once `port` accepts connections over IPv4 or IPv6. */
function buildServerScript(command: string, { name, port }: Server, needsRelay: boolean): string {
  const buildProbe = (host: string): string => `(: </dev/tcp/${host}/${port}) 2>/dev/null`;
  return [
    `exec >"$TMPDIR/${name}.log" 2>&1`,
    `find_address() { { ${buildProbe('127.0.0.1')} && echo TCP4:127.0.0.1; } || { ${buildProbe('::1')} && echo 'TCP6:[::1]'; }; }`,
    `if find_address >/dev/null; then echo 'Port ${port} is already in use.'; exit 1; fi`,
    '{ until address=$(find_address); do sleep 0.1; done',
    needsRelay ? buildRelayScript(`UNIX-LISTEN:${name}`, `"$address:${port}"`) : '',
    `touch "$TMPDIR/${name}.ready"; } &`,
    `( eval ${quoteShellWord(command)} && wait )`,
  ].join('\n');
}

/** Each sandboxed command has its own network namespace, so connections are relayed through a Unix socket. */
export function createServerPool(shell: Shell, tree: string): ServerPool {
  const servers = new Map<number, Server>();

  function prependRelays(command: string): string {
    const relays = [...servers.values()]
      .filter(({ exitCode }) => shell.hasPrivateLoopback && exitCode === undefined)
      .map(({ port, name }) => buildRelayScript(`TCP4-LISTEN:${port},bind=127.0.0.1`, `UNIX-CONNECT:${name}`));
    // A subshell hides the relays from a `wait` in `command`.
    return relays.length > 0 ? `(${relays.join('; ')}); ${command}` : command;
  }

  function launchServer(command: string, port: number): Server {
    const controller = new AbortController();
    const name = `server-${++serverCount}`;
    const server: Server = {
      port,
      name,
      logPath: `$TMPDIR/${name}.log`,
      async stop() {
        controller.abort();
        await exit;
      },
    };
    const script = prependRelays(buildServerScript(command, server, shell.hasPrivateLoopback));
    const exit = shell
      .run(script, { tree, timeoutMs: Infinity, stopSignal: controller.signal })
      .catch(() => ({ exitCode: 1 }))
      .then(({ exitCode }) => Object.assign(server, { exitCode }));
    return server;
  }

  return {
    run: (command, timeoutMs) => shell.run(prependRelays(command), { tree, timeoutMs }),
    async start(command, port, timeoutMs = DEFAULT_START_TIMEOUT_MS) {
      await servers.get(port)?.stop();
      servers.delete(port);
      const server = launchServer(command, port);
      const isReady = (): boolean => existsSync(join(shell.tempDir, `${server.name}.ready`));
      const deadlineMs = Date.now() + timeoutMs;
      while (server.exitCode === undefined && !isReady() && Date.now() < deadlineMs) await sleep(POLL_INTERVAL_MS);
      const { exitCode, logPath } = server;
      const status = exitCode !== undefined ? 'exited' : isReady() ? 'listening' : 'timeout';
      if (status === 'listening') servers.set(port, server);
      else await server.stop();
      const log = await shell.run(`cat "${logPath}"`, { tree });
      return { status, result: { ...log, exitCode: exitCode ?? 0, logPath } };
    },
    takeExitedServers: () =>
      [...servers.values()].filter(({ port, exitCode }) => exitCode !== undefined && servers.delete(port)),
    async stopAll() {
      await Promise.all([...servers.values()].map((server) => server.stop()));
      servers.clear();
    },
  };
}
