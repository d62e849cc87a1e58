// Lets a client use its real addresses against the fake model, and proves that it tries no other.
import net from 'node:net';

const ROUTED_HOST =
  /^(?:api\.anthropic\.com|(?:api|auth)\.openai\.com|token\.actions\.test|login\.microsoftonline\.com|[\w.-]+\.(?:amazonaws|googleapis|azure)\.com)$/;

/** Sends requests for providers' hosts to `modelUrl`. Refuses, before connecting, any address but that and `otherUrls`. */
export function installNetworkGuard({ modelUrl, otherUrls = [], onRefusal }) {
  const allowedHosts = [modelUrl, ...otherUrls].map((url) => new URL(url).host);
  const { fetch } = globalThis;
  const { connect } = net.Socket.prototype;
  globalThis.fetch = (input, init) => {
    const { protocol, host, pathname, search } = new URL(input);
    if (protocol !== 'https:' || !ROUTED_HOST.test(host)) return fetch(input, init);
    const headers = new Headers(init?.headers);
    headers.set('x-forwarded-host', host);
    return fetch(modelUrl + pathname + search, { ...init, headers });
  };
  net.Socket.prototype.connect = function (...args) {
    const [options] = args.flat();
    const address = `${options.host}:${options.port}`;
    if (options.path || allowedHosts.includes(address)) return connect.apply(this, args);
    onRefusal(address);
    process.nextTick(() => this.destroy(new Error(`The network guard refused ${address}.`)));
    return this;
  };
  return {
    close() {
      globalThis.fetch = fetch;
      net.Socket.prototype.connect = connect;
    },
  };
}

// A child process is guarded through `--import`.
if (process.env.NETWORK_GUARD) {
  const onRefusal = (address) => process.stderr.write(`The network guard refused ${address}.\n`);
  installNetworkGuard({ ...JSON.parse(process.env.NETWORK_GUARD), onRefusal });
  delete process.env.NODE_OPTIONS;
}
