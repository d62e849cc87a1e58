import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isPathInside, resolveRealPath } from '../../process/paths.js';
import { quoteShellWord } from '../../process/shell-syntax.js';
import { getSandboxProxyVariables } from '../environment.js';
import type { LaunchSpec, RestrictedCommand } from './launch.js';
import { createPortForwarder, openListener } from './network.js';

/** A port in the command's network namespace that a test is unlikely to use. */
const PROXY_PORT = 31_283;
const ISOLATION_ARGS = [
  ...['--unshare-user', '--unshare-pid', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
  ...['--cap-drop', 'ALL', '--die-with-parent', '--new-session'],
];

type Mount = { path: string; args: string[] };

/** Linux: runs `command` in new namespaces. With `network`, it can reach only the sockets served in `runDir`. */
export async function prepareBubblewrapLaunch(command: RestrictedCommand): Promise<LaunchSpec> {
  const { script, env, network, runDir } = command;
  const endpoints = network
    ? [
        { port: PROXY_PORT, accept: network.filter.accept },
        ...network.ports.map((port) => ({ port, accept: createPortForwarder(port) })),
      ]
    : [];
  const getSocketPath = (port: number) => join(runDir, String(port));
  const listeners = await Promise.all(
    endpoints.map(({ port, accept }) => openListener({ path: getSocketPath(port) }, accept)),
  );
  const relays = endpoints.map(({ port }) => buildRelayScript(port, getSocketPath(port)));
  return {
    program: 'bwrap',
    args: [
      ...ISOLATION_ARGS,
      ...(network ? ['--unshare-net'] : []),
      ...buildMountArgs(command),
      ...['--', 'bash', '-c', [...relays, `exec bash -c ${quoteShellWord(script)}`].join('\n')],
    ],
    env: network ? { ...env, ...getSandboxProxyVariables(PROXY_PORT, env) } : env,
    release() {
      for (const listener of listeners) listener.close();
    },
  };
}

/** Starts socat in the background and waits until it listens. socat tolerates the closed log pipe. */
function buildRelayScript(port: number, socket: string): string {
  const socat = `socat -d -d -t 60 TCP4-LISTEN:${port},bind=127.0.0.1,fork,backlog=1024 UNIX-CONNECT:${quoteShellWord(socket)}`;
  const failure = `echo 'The sandbox could not listen on port ${port}.' >&2; exit 125`;
  return `grep -q 'listening on' < <(exec ${socat} 2>&1) || { ${failure}; }`;
}

function buildMountArgs({ layout, home, runDir }: RestrictedCommand): string[] {
  const { hidden, readable, writable, git } = layout;
  const createBindMount = (flag: string, path: string, source = resolveRealPath(path)) => ({
    path,
    args: [flag, source, path],
  });
  const createTmpfsMount = (path: string) => ({ path, args: ['--tmpfs', path] });
  const createFileMount = (path: string, name: string, content: string) => {
    writeFileSync(join(runDir, name), content);
    return createBindMount('--ro-bind', path, join(runDir, name));
  };
  const mounts: Mount[] = [
    ...hidden.map((path) => (isDirectory(path) ? createTmpfsMount(path) : createFileMount(path, 'empty', ''))),
    ...(existsSync(home) && hidden.some((path) => isPathInside(path, home))
      ? [{ path: home, args: ['--dir', home] }]
      : []),
    ...readable.map((path) => createBindMount('--ro-bind-try', path)),
    ...writable.map((path) => createBindMount('--bind', path)),
    ...(git
      ? [createTmpfsMount(git.commonDir), createFileMount(join(git.commonDir, 'config'), 'git-config', git.config)]
      : []),
  ];
  // A later mount shadows an earlier one, so parent directories are mounted first.
  mounts.sort((a, b) => a.path.length - b.path.length);
  return [
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    ...mounts.flatMap((mount) => mount.args),
    ...(git ? ['--remount-ro', git.commonDir] : []),
  ];
}

function isDirectory(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
