import { once } from 'node:events';
import type { Server as HttpServer } from 'node:http';
import { type AddressInfo, connect, createServer, type ListenOptions, type Socket } from 'node:net';
import type { Env } from '../../process/spawn.js';
import { filterEnv, REGISTRY_VARIABLES } from '../environment.js';

const MAX_REFUSED_HOSTS = 20;
const HOST_NAME = /^[\w.:[\]-]{1,253}$/;

interface Listener {
  /** Set when it listens on TCP. */
  port: number;
  close(): void;
}

export interface HostFilter {
  refusedHosts: string[];
  accept(socket: Socket): void;
}

/** Converts `hosts` (names or URLs) and the registry mirrors in `env` to the proxy's host patterns. */
export function normalizeAllowedHosts(hosts: string[], env: Env): string[] {
  const mirrors = Object.values(filterEnv(env, (name) => REGISTRY_VARIABLES.test(name))).flatMap(
    (value) => value?.match(/https?:\/\/[^\s,|]+/g) ?? [],
  );
  return [...hosts, ...mirrors].map((host) => host.toLowerCase().replace(/^\w+:\/\/([^/]*@)?|\/.*$/g, ''));
}

/** One command's proxy. Most commands never connect, so its code is loaded by the first that does. */
export function createHostFilter(hosts: string[], env: Env): HostFilter {
  const refusedHosts: string[] = [];
  const recordRefusedHost = (host: string) => {
    const isNewHost = HOST_NAME.test(host) && !refusedHosts.includes(host);
    if (isNewHost && refusedHosts.length < MAX_REFUSED_HOSTS) refusedHosts.push(host);
  };
  let proxy: Promise<HttpServer> | undefined;
  return {
    refusedHosts,
    accept(socket) {
      proxy ??= import('./proxy.js').then(({ createProxy }) => createProxy(hosts, env, recordRefusedHost));
      proxy.then(
        (server) => server.emit('connection', socket.resume()),
        () => socket.destroy(),
      );
    },
  };
}

export function createPortForwarder(port: number): (socket: Socket) => void {
  return (socket) => {
    const service = connect({ host: 'localhost', port, allowHalfOpen: true, autoSelectFamily: true });
    service.on('error', () => socket.destroy());
    socket.on('close', () => service.destroy());
    socket.pipe(service).pipe(socket);
  };
}

export async function openListener(address: ListenOptions, accept: (socket: Socket) => void): Promise<Listener> {
  const openSockets = new Set<Socket>();
  const server = createServer({ pauseOnConnect: true, allowHalfOpen: true }, (socket) => {
    openSockets.add(socket);
    socket.on('close', () => openSockets.delete(socket)).on('error', () => socket.destroy());
    accept(socket);
  });
  await once(server.listen(address), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      for (const socket of openSockets) socket.destroy();
    },
  };
}
