import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { callBash, callFinish, callTool, combineCalls } from '../../fakes/model/server.js';
import { createPlainShell, runScriptedAgent } from '../../support/agent-fixture.js';
import { requirePrograms } from '../../support/programs.js';
import { createTempDirectory } from '../../support/scratch.js';

const testInSandbox = requirePrograms('bwrap', 'socat');
const createSandboxedShell = () => createPlainShell({ settings: configSchema.parse({}).sandbox });
const SERVER_SOURCE = `const [port, reply] = process.argv.slice(2);
require('http').createServer((request, response) => response.end(reply)).listen(port, '127.0.0.1', () => console.log('up'));`;

async function findFreePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function expectServerLifecycle(shell) {
  const port = await findFreePort();
  const startServer = (reply) => callTool('bash', { command: `node server.cjs ${port} ${reply}`, server_port: port });
  const sendRequest = callBash(
    `exec 3<>/dev/tcp/127.0.0.1/${port} && printf 'GET / HTTP/1.0\\r\\n\\r\\n' >&3 && tail -1 <&3`,
  );
  const script = [
    combineCalls(startServer('first'), sendRequest, sendRequest, startServer('second'), sendRequest),
    callFinish(),
    sendRequest,
    callFinish(),
  ];
  const { agentResult, requests } = await runScriptedAgent(script, { files: { 'server.cjs': SERVER_SOURCE }, shell });
  const started = expect.stringMatching(/^up\n\[Listening/);
  expect(requests[1].results.map(({ text }) => text)).toEqual([started, 'first', 'first', started, 'second']);
  await agentResult.resume('Repair it.');
  expect(requests[3].results[0]).toMatchObject({ ok: false, text: expect.stringContaining('refused') });
}

test('a server runs between commands, can be replaced, and ends at finish', () =>
  expectServerLifecycle(createPlainShell()));

testInSandbox('a sandboxed server runs between commands, can be replaced, and ends at finish', () =>
  expectServerLifecycle(createSandboxedShell()),
);

test('a server that exits or never listens is reported with its output', async () => {
  const server_port = await findFreePort();
  const calls = combineCalls(
    callTool('bash', { command: 'echo bad config; exit 3', server_port }),
    callTool('bash', { command: 'sleep 50', server_port, timeout_seconds: 0.2 }),
  );
  const { requests } = await runScriptedAgent([calls, callFinish()], { shell: createPlainShell() });
  expect(requests[1].results).toMatchObject([
    { ok: false, text: expect.stringMatching(/^bad config\n.*code 3/) },
    { ok: false, text: expect.stringContaining('did not listen') },
  ]);
});

testInSandbox('a readOnly command can read the work tree but not change it', async () => {
  const tree = createTempDirectory();
  const shell = await createSandboxedShell();
  await shell.run('echo text > a', { tree });
  const { stdout, exitCode } = await shell.run('cat a; touch b', { tree, readOnly: true });
  expect([stdout, exitCode, readdirSync(tree)]).toEqual(['text\n', 1, ['a']]);
});
