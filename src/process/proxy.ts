const LOOPBACK_HOSTS = ['localhost', '127.0.0.1', '::1', '0.0.0.0'];
const LOOPBACK_HOSTNAME = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

interface ProxySettings {
  httpProxy: string;
  httpsProxy: string;
  /** Comma-separated. */
  noProxy: string;
}

/** The lowercase name takes precedence, as in curl. An empty value, such as an unset workflow variable, counts as unset. */
function readVariable(env: NodeJS.ProcessEnv, name: string): string {
  return env[name.toLowerCase()]?.trim() || env[name]?.trim() || '';
}

/** Empty if the variable is unset, or is not an HTTP or HTTPS URL. */
function readProxyUrl(env: NodeJS.ProcessEnv, name: string): string {
  const value = readVariable(env, name);
  const url = !value || value.includes('://') ? value : `http://${value}`;
  return /^https?:/i.test(url) && URL.canParse(url) ? url : '';
}

function isRemoteProxy(url: string): boolean {
  return url !== '' && !LOOPBACK_HOSTNAME.test(new URL(url).hostname);
}

/** Each value is empty if it is not set. */
export function readProxySettings(env: NodeJS.ProcessEnv): ProxySettings {
  const httpProxy = readProxyUrl(env, 'HTTP_PROXY');
  const httpsProxy = readProxyUrl(env, 'HTTPS_PROXY') || httpProxy;
  const excludedHosts = readVariable(env, 'NO_PROXY')
    .split(/[\s,]+/)
    .filter(Boolean);
  // A proxy on another machine would resolve these to itself, after it received a local model's prompt.
  const loopbackHosts = [httpProxy, httpsProxy].some(isRemoteProxy) ? LOOPBACK_HOSTS : [];
  const noProxy = excludedHosts.includes('*') ? '*' : [...new Set([...excludedHosts, ...loopbackHosts])].join(',');
  return { httpProxy, httpsProxy, noProxy };
}

/** In git an entry covers a domain and its subdomains. undici needs one entry for each, and brackets around IPv6. */
export function expandNoProxy(noProxy: string): string {
  const entries = noProxy.split(',').filter(Boolean);
  if (entries.includes('*')) return '*';
  return entries
    .map((entry) => entry.replace(/^\*?\./, ''))
    .flatMap((host) => (URL.canParse(`http://[${host}]`) ? [`[${host}]`] : [host, `.${host}`]))
    .join(',');
}

/** Routes every `fetch` of this process, and git and the cache client, through the proxy that the environment names. */
export async function configureProxy(): Promise<void> {
  const { httpProxy, httpsProxy, noProxy } = readProxySettings(process.env);
  // git supports SOCKS, so such a variable is left as it is. Its value may hold a password, so the warning omits it.
  const unsupportedNames = ['HTTP_PROXY', 'HTTPS_PROXY'].filter(
    (name) => readVariable(process.env, name) && !readProxyUrl(process.env, name),
  );
  for (const name of unsupportedNames) {
    process.stderr.write(`Warning: API requests ignore ${name}, because it is not an http:// or https:// URL.\n`);
  }
  if (!httpsProxy) return;
  // git and the cache client read the variables themselves, and git ignores the uppercase HTTP_PROXY.
  for (const [name, value] of Object.entries({ HTTP_PROXY: httpProxy, HTTPS_PROXY: httpsProxy, NO_PROXY: noProxy })) {
    if (value && !unsupportedNames.includes(name))
      Object.assign(process.env, { [name]: value, [name.toLowerCase()]: value });
  }
  const { EnvHttpProxyAgent, setGlobalDispatcher } = await import('undici');
  // The constructor warns that the class is experimental, which a pinned and bundled version makes irrelevant.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    // Proxies commonly allow CONNECT to port 443 only, so plain HTTP is forwarded instead of tunneled.
    setGlobalDispatcher(
      new EnvHttpProxyAgent({ httpProxy, httpsProxy, noProxy: expandNoProxy(noProxy), proxyTunnel: false }),
    );
  } finally {
    process.emitWarning = emitWarning;
  }
}
