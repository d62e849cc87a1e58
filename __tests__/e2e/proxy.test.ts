import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as sendRequest } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { expect, test } from '@jest/globals';
import { startLark } from '../fakes/lark.js';
import { startSlack } from '../fakes/slack.js';
import { registerCleanup } from '../support/cleanup.js';
import { runBundledCli } from '../support/cli.js';
import { createLifecycleFixture } from '../support/lifecycle-fixture.js';
import { requirePrograms } from '../support/programs.js';
import { createTempDirectory } from '../support/scratch.js';

const getPort = (url) => Number(new URL(url).port);

async function listenOnLoopback(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  registerCleanup({ close: () => void server.close() });
  return server.address().port;
}

function pipeToPort(socket, port) {
  const upstream = connect(port, '127.0.0.1').on('error', () => socket.destroy());
  socket.on('error', () => upstream.destroy());
  socket.pipe(upstream).pipe(socket);
}

/** A forward proxy that connects to loopback only, whichever host a request names. */
async function startProxy() {
  const requests = [];
  const server = createServer((request, response) => {
    const { method, headers, url } = request;
    const { pathname, search } = new URL(url);
    requests.push({ method, port: getPort(url), pathname, authorization: headers['proxy-authorization'] });
    const options = { host: '127.0.0.1', port: getPort(url), path: pathname + search, method, headers, agent: false };
    const upstream = sendRequest(options, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
    request.pipe(upstream.on('error', () => response.destroy()));
  }).on('connect', ({ method, headers, url }, socket) => {
    const port = getPort(`http://${url}`);
    requests.push({ method, port, authorization: headers['proxy-authorization'] });
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeToPort(socket, port);
  });
  return { address: `127.0.0.1:${await listenOnLoopback(server)}`, requests };
}

/** Serves the HTTP server at `url` over TLS, with a self-signed certificate. */
async function startTlsTerminator(url) {
  const [keyPath, certificatePath] = ['key.pem', 'certificate.pem'].map((name) => join(createTempDirectory(), name));
  const options = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost';
  execFileSync('openssl', [...options.split(' '), '-keyout', keyPath, '-out', certificatePath], { stdio: 'ignore' });
  const credentials = { key: readFileSync(keyPath), cert: readFileSync(certificatePath) };
  const port = await listenOnLoopback(createTlsServer(credentials, (socket) => pipeToPort(socket, getPort(url))));
  return { url: `https://localhost:${port}`, port, certificatePath };
}

async function startServices() {
  const [proxy, slack, lark] = [
    await startProxy(),
    registerCleanup(await startSlack()),
    registerCleanup(await startLark()),
  ];
  const config = { lark: { chat_id: lark.chatId } };
  const env = { ...slack.env, ...lark.env };
  const deployment = await createLifecycleFixture({ config, env, bundled: true });
  return { proxy, slack, lark, deployment };
}

requirePrograms('openssl')('a task reaches GitHub, git, the model, Slack and Lark through the proxy', async () => {
  const { proxy, slack, lark, deployment } = await startServices();
  const tls = await startTlsTerminator(deployment.model.url);
  Object.assign(deployment.env, {
    HTTP_PROXY: proxy.address,
    http_proxy: '',
    https_proxy: `http://user:p%40ss@${proxy.address}`,
    ANTHROPIC_BASE_URL: tls.url,
    NODE_EXTRA_CA_CERTS: tls.certificatePath,
  });
  deployment.file();
  const runs = await deployment.runUntilIdle();

  const getRequests = (port) => proxy.requests.filter((request) => request.port === port);
  expect(runs.map(({ code, stderr }) => [code, stderr])).toEqual(runs.map(() => [0, '']));
  expect(deployment.model.requests.length).toBeGreaterThan(0);
  expect(getRequests(tls.port)[0]).toMatchObject({ method: 'CONNECT', authorization: `Basic ${btoa('user:p@ss')}` });
  expect([slack.messages.length, lark.messages.length]).not.toContain(0);
  expect(getRequests(getPort(slack.url))).toHaveLength(slack.requests);
  expect(getRequests(getPort(lark.url))).toHaveLength(lark.requests.length);
  const pathnames = proxy.requests.map(({ pathname }) => pathname).join('\n');
  expect(pathnames).toContain('/graphql');
  expect(pathnames).toContain('/git-receive-pack');
});

test('a host in NO_PROXY is reached directly', async () => {
  const { proxy, deployment } = await startServices();
  Object.assign(deployment.env, { http_proxy: proxy.address, NO_PROXY: 'a.example, 127.0.0.1' });
  const { code, requests } = await deployment.run();
  expect([code, requests.length > 0, proxy.requests]).toEqual([0, true, []]);
});

test('an unsupported proxy URL fails no command, and its warning omits the value', async () => {
  const { code, stderr } = await runBundledCli(['--help'], {
    env: { HTTPS_PROXY: 'socks5://user:hunter2@127.0.0.1:1080' },
  });
  expect(code).toBe(0);
  expect(stderr).toContain('HTTPS_PROXY');
  expect(stderr).not.toContain('hunter2');
});
