import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { CallToolResult, Tool as McpToolSpec } from '@modelcontextprotocol/client';
import * as z from 'zod';
import { toImages } from '../../context/images.js';
import { quoteData } from '../../context/quote.js';
import { getErrorMessage } from '../../domain/errors.js';
import type { McpServerConfig } from '../../domain/mcp-config.js';
import { MAX_OUTPUT_BYTES } from '../../text/log-excerpt.js';
import { truncateBytes, truncateChars } from '../../text/truncate.js';
import { defineTool, type Tool, type ToolOutcome } from '../tools/tool.js';
import type { McpHost } from './connect.js';
import { toPortableName, toPortableSchema } from './schema.js';
import { type McpSession, openMcpSession } from './session.js';

const LOG_ID_CHARS = 8;
const MAX_DESCRIPTION_CHARS = 2000;
const RECONNECTION_NOTICE = '\n[The server was reconnected, so it may have lost the state of earlier calls.]';

interface McpToolOptions extends McpHost {
  /** Receives output that exceeds the limit. The model can read it. */
  logDir: string;
  timeoutMs: number;
}

export interface McpToolSet {
  tools: Tool[];
  close(): Promise<void>;
}

export function toToolName(serverName: string, toolName: string): string {
  return toPortableName(`${serverName}__${toolName}`);
}

function getBlockText(block: CallToolResult['content'][number]): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return `${block.name}: ${block.uri}`;
  if (block.type === 'resource' && 'text' in block.resource) return block.resource.text;
  return block.type === 'image' ? '' : `[Omitted: binary ${block.type} content]`;
}

async function toOutcome(source: string, result: CallToolResult, options: McpToolOptions): Promise<ToolOutcome> {
  const { images, notes } = toImages(
    result.content.flatMap((block) =>
      block.type === 'image' ? { url: source, bytes: Buffer.from(block.data, 'base64') } : [],
    ),
  );
  const blocksText = [...result.content.map(getBlockText), ...notes].filter(Boolean).join('\n');
  const text = options.redactor.redactKnown(blocksText || (JSON.stringify(result.structuredContent) ?? ''));
  const logPath = join(options.logDir, `mcp-${randomUUID().slice(0, LOG_ID_CHARS)}.txt`);
  if (Buffer.byteLength(text) > MAX_OUTPUT_BYTES) await writeFile(logPath, text);
  return { ok: !result.isError, text: quoteData(source, truncateBytes(text, MAX_OUTPUT_BYTES, logPath)), images };
}

function createMcpTool(session: McpSession, spec: McpToolSpec, options: McpToolOptions): Tool {
  const { redactKnown } = options.redactor;
  // A server may give a value from its environment as a default or an example.
  const inputSchema = JSON.parse(JSON.stringify(spec.inputSchema), (_, value) =>
    typeof value === 'string' ? redactKnown(value) : value,
  );
  const { schema, restoreNames } = toPortableSchema(inputSchema);
  return defineTool({
    name: toToolName(session.name, spec.name),
    description: truncateChars(redactKnown(spec.description ?? spec.name), MAX_DESCRIPTION_CHARS),
    input: z.looseObject({}),
    schema,
    isReadOnly: () => spec.annotations?.readOnlyHint === true,
    async run(input) {
      const { result, hasReconnected } = await session
        .callTool(spec.name, restoreNames(input), options.timeoutMs)
        .catch((error: unknown) => {
          options.signal?.throwIfAborted();
          const content = [{ type: 'text' as const, text: getErrorMessage(error) }];
          return { result: { isError: true, content }, hasReconnected: false };
        });
      const outcome = await toOutcome(`MCP server ${session.name}`, result, options);
      return hasReconnected ? { ...outcome, text: outcome.text + RECONNECTION_NOTICE } : outcome;
    },
  });
}

/** Connects to all `servers` or to none, since the tool list cannot change during a conversation. */
export async function openMcpTools(
  servers: Record<string, McpServerConfig>,
  options: McpToolOptions,
): Promise<McpToolSet> {
  const outcomes = await Promise.allSettled(
    Object.entries(servers).map(([name, server]) => openMcpSession(name, server, options)),
  );
  const connections = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? outcome.value : []));
  async function closeConnections(): Promise<void> {
    await Promise.allSettled(connections.map((connection) => connection.close()));
  }
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) {
    await closeConnections();
    throw failure.reason;
  }
  const tools = connections.flatMap((connection) =>
    connection.tools.map((spec) => createMcpTool(connection, spec, options)),
  );
  // Providers reject a request that has two tools of one name.
  return { tools: [...new Map(tools.map((tool) => [tool.name, tool])).values()], close: closeConnections };
}
