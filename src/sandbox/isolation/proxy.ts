// The package's entry point supports one sandbox and network policy per process, so its modules are imported directly.
import { lookup } from 'node:dns';
import type { Server } from 'node:http';
import { matchesDomainPatternWithPort } from '@anthropic-ai/sandbox-runtime/dist/sandbox/domain-pattern.js';
import { createHttpProxyServer } from '@anthropic-ai/sandbox-runtime/dist/sandbox/http-proxy.js';
import {
  canonicalizeHost,
  isValidHost,
  resolveParentProxy,
} from '@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js';
import { createResolvedAddressGuard } from '@anthropic-ai/sandbox-runtime/dist/sandbox/resolved-address-guard.js';
import { readProxySettings } from '../../process/proxy.js';
import type { Env } from '../../process/spawn.js';

/** An HTTP proxy that allows only `hosts`, and uses the upstream proxy in `env` if one is set. */
export function createProxy(hosts: string[], env: Env, onRefused: (host: string) => void): Server {
  const guard = createResolvedAddressGuard();
  const { httpProxy, httpsProxy, noProxy } = readProxySettings(env);
  return createHttpProxyServer({
    filter(port, host) {
      const name = isValidHost(host) && canonicalizeHost(host);
      if (name && hosts.some((pattern) => matchesDomainPatternWithPort(name, port, pattern))) return true;
      onRefused(host);
      return false;
    },
    // An exact host may be a local mirror. A wildcard match is untrusted, and must not resolve to a local address.
    lookupFor: (port) => (host, options, callback) =>
      (hosts.includes(host) || hosts.includes(`${host}:${port}`) ? lookup : guard.lookupFor(port))(
        host,
        options,
        callback,
      ),
    parentProxy: resolveParentProxy({ http: httpProxy, https: httpsProxy, noProxy }),
  });
}
