import { json } from 'node:stream/consumers';
import { listenOnLoopback } from '../support/loopback.js';

const PROTOCOL_VERSION = '2025-06-18';
const DEFAULT_SCHEMA = { type: 'object', anyOf: [{ required: ['query'] }, {}] };

/** A Streamable HTTP server that lists one tool per page. `tools` maps each name to a function of its arguments. */
export async function startMcpServer(token, tools, inputSchema = DEFAULT_SCHEMA) {
  let sessionCount = 1;
  const calls = [];
  const names = Object.keys(tools);
  const methods = {
    initialize: () => ({
      protocolVersion: PROTOCOL_VERSION,
      capabilities: { tools: {} },
      serverInfo: { name: 'fake', version: '1' },
    }),
    'tools/list': ({ cursor = '0' } = {}) => ({
      tools: [{ name: names[cursor], inputSchema }],
      nextCursor: Number(cursor) + 1 < names.length ? String(Number(cursor) + 1) : undefined,
    }),
    'tools/call'(params) {
      calls.push(params);
      return { content: [{ type: 'text', text: tools[params.name](params.arguments) }] };
    },
  };
  const server = await listenOnLoopback(async (request, response) => {
    const { authorization, accept = '', 'mcp-session-id': sessionId } = request.headers;
    if (authorization !== `Bearer ${token}`) return response.writeHead(401).end(`Rejected: ${authorization}`);
    if (request.method !== 'POST') return response.writeHead(405).end();
    if (!accept.includes('text/event-stream')) return response.writeHead(406).end();
    const { id, method, params } = await json(request);
    if (method !== 'initialize' && sessionId !== `session-${sessionCount}`)
      return response.writeHead(sessionId ? 404 : 400).end();
    if (id === undefined) return response.writeHead(202).end();
    response.writeHead(200, { 'content-type': 'application/json', 'mcp-session-id': `session-${sessionCount}` });
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result: methods[method](params) }));
  });
  return { ...server, calls, expireSession: () => sessionCount++ };
}
