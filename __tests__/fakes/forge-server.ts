import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

const isInjectedFailure = (result) => result === 'drop' || typeof result?.status === 'number';

/**
 * The HTTP layer of a fake forge: a request log and hooks that inject failures.
 *
 * `route({method, url, headers, body})` returns `{name, write, git?, handle}`, and `handle()` returns
 * `{status, headers?, body?}`. A hook gets the log entry and may be async. It returns nothing to continue, `'drop'` to
 * cut the connection, or an answer to send instead. `before` runs ahead of the request's effect, `after` behind it.
 */
export async function startForgeServer(route) {
  const requests = [];
  const hooks = { before: null, after: null };
  /** Exceptions in the fake itself, which a client would treat as transient server errors. */
  const crashes = [];

  async function handleRequest(incoming) {
    const { method, headers } = incoming;
    const url = new URL(incoming.url, `http://${headers.host}`);
    const { handle, ...described } = route({ method, url, headers, body: await buffer(incoming) });
    const entry = { index: requests.length, method, path: url.pathname, git: false, ...described };
    requests.push(entry);
    const beforeResult = await hooks.before?.(entry);
    if (isInjectedFailure(beforeResult)) return beforeResult;
    const response = await handle();
    entry.status = response.status;
    const afterResult = await hooks.after?.(entry);
    return isInjectedFailure(afterResult) ? afterResult : response;
  }

  const server = createServer(async (incoming, outgoing) => {
    const reply = await handleRequest(incoming).catch((error) => {
      if (error.code === 'ECONNRESET') return 'drop';
      crashes.push(error);
      return { status: 500, body: { message: `Bug in the fake: ${error.stack}` } };
    });
    if (reply === 'drop') return outgoing.destroy();
    const raw = reply.body === undefined || typeof reply.body === 'string' || reply.body instanceof Uint8Array;
    const type = raw ? {} : { 'content-type': 'application/json; charset=utf-8' };
    outgoing.writeHead(reply.status, { ...type, ...reply.headers }).end(raw ? reply.body : JSON.stringify(reply.body));
  });
  // An idle connection that the server closes can race with the client's next request.
  server.keepAliveTimeout = 0;
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    hooks,
    crashes,
    /** Fails the next `times` requests whose name matches, then clears the hook. */
    fail(when, name, error, times = 1) {
      let remainingCount = times;
      hooks[when] = (entry) => {
        if (!entry.name.match(name)) return undefined;
        remainingCount -= 1;
        if (remainingCount === 0) hooks[when] = null;
        return error;
      };
    },
    close() {
      server.closeAllConnections();
      return new Promise((closed) => server.close(closed));
    },
  };
}
