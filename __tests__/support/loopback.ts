import { once } from 'node:events';
import { createServer } from 'node:http';

/** An HTTP server on a free loopback port, or at `address`, which may name a socket file. */
export async function listenOnLoopback(handler, address = { host: '127.0.0.1', port: 0 }) {
  const server = createServer(handler);
  await once(server.listen(address), 'listening');
  const { port } = server.address();
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    close: () => new Promise((closed) => server.close(closed).closeAllConnections()),
  };
}
