import { InputError } from '../domain/errors.js';

const SCP_STYLE = /^(?:[^@/]+@)?([^:/]+):(?!\/\/)(.+)$/;

export interface RepositoryAddress {
  /** The origin of the forge's web pages. */
  serverUrl: string;
  /** `owner/name`, or the full path in nested groups. */
  path: string;
}

/** Parses an HTTP, SSH or scp-style `remote` and discards its credentials. Null for a local path. */
export function parseRemoteUrl(remote: string): RepositoryAddress | null {
  const url = URL.parse(remote.trim().replace(SCP_STYLE, 'ssh://$1/$2'));
  if (!url?.hostname) return null;
  const segments = url.pathname.split('/').filter(Boolean);
  if (segments.length < 2) return null;
  return {
    serverUrl: url.protocol.startsWith('http') ? url.origin : `https://${url.hostname.toLowerCase()}`,
    path: segments.join('/').replace(/\.git$/, ''),
  };
}

/** `remote` as a repository of `serverUrl`, which may have a port and a path prefix. Null for another host name. */
export function matchServer(remote: RepositoryAddress, serverUrl: string): RepositoryAddress | null {
  const server = new URL(serverUrl);
  if (new URL(remote.serverUrl).hostname !== server.hostname) return null;
  const root = `${server.pathname.slice(1)}/`;
  return { serverUrl, path: remote.path.startsWith(root) ? remote.path.slice(root.length) : remote.path };
}

/** The URL, without a trailing slash, of the host name or URL in `env[variable]`. */
export function readServerVariable(env: NodeJS.ProcessEnv, variable: string): string | null {
  const value = env[variable]?.trim();
  if (!value) return null;
  const url = URL.parse(value.includes('://') ? value : `https://${value}`);
  if (!url?.protocol.startsWith('http')) throw new InputError(`${variable} is neither a host name nor an HTTP URL.`);
  return url.origin + url.pathname.replace(/\/$/, '');
}
