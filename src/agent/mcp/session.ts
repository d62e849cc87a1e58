import { type CallToolResult, SdkHttpError } from '@modelcontextprotocol/client';
import type { McpServerConfig } from '../../domain/mcp-config.js';
import { connectMcpServer, type McpConnection, type McpHost } from './connect.js';

/** The specification gives 404 for an expired session. Many servers answer 400. */
const EXPIRED_SESSION_STATUSES = [400, 404];

/** A connection that is reopened after its process has exited or its HTTP session has expired. */
export interface McpSession extends Omit<McpConnection, 'client'> {
  callTool(
    name: string,
    input: Record<string, unknown>,
    timeoutMs: number,
  ): Promise<{ result: CallToolResult; hasReconnected: boolean }>;
}

export async function openMcpSession(name: string, server: McpServerConfig, host: McpHost): Promise<McpSession> {
  let current = await connectMcpServer(name, server, host);
  // A replaced connection stays open, because a parallel call may still wait for its response.
  const connections = [current];
  let pendingConnection: Promise<void> | undefined;

  async function replaceConnection(failed: McpConnection): Promise<McpConnection> {
    if (current !== failed) return current;
    pendingConnection ??= connectMcpServer(name, server, host)
      .then((connection) => {
        connections.push(connection);
        current = connection;
      })
      .finally(() => {
        pendingConnection = undefined;
      });
    await pendingConnection;
    return current;
  }

  return {
    name,
    tools: current.tools,
    async callTool(toolName, input, timeout) {
      const sendCall = ({ client }: McpConnection): Promise<CallToolResult> =>
        client.callTool({ name: toolName, arguments: input }, { timeout, signal: host.signal });
      const connection = current;
      try {
        if (connection.client.transport) return { result: await sendCall(connection), hasReconnected: false };
      } catch (error) {
        // After any other error the server may have run the call, so it is not repeated.
        const isExpired = error instanceof SdkHttpError && EXPIRED_SESSION_STATUSES.includes(error.status);
        if (!isExpired || !connection.client.transport?.sessionId) throw error;
      }
      return { result: await sendCall(await replaceConnection(connection)), hasReconnected: true };
    },
    async close() {
      await pendingConnection?.catch(() => {});
      await Promise.allSettled(connections.map((connection) => connection.close()));
    },
  };
}
