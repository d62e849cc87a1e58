import {
  Client,
  type Tool as McpToolSpec,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import picomatch from 'picomatch';
import manifest from '../../../package.json' with { type: 'json' };
import { getErrorMessage, SetupError, TransientError } from '../../domain/errors.js';
import { mapText, t } from '../../domain/fixed-text.js';
import { type McpServerConfig, VARIABLE_REFERENCE, WORKTREE_REFERENCE } from '../../domain/mcp-config.js';
import type { Env } from '../../process/spawn.js';
import { prepareServiceLaunch, type ServiceHost } from '../../sandbox/service.js';
import { takeLastChars, truncateLine } from '../../text/truncate.js';

/** Includes the time that `npx` needs to download the server. */
const CONNECT_TIMEOUT_MS = 180_000;
const MAX_BUFFERED_CHARS = 20_000;
const MAX_REASON_CHARS = 600;

export interface McpHost extends ServiceHost {
  worktree: string;
  signal?: AbortSignal;
}

export interface McpConnection {
  name: string;
  client: Client;
  /** Only the tools that the settings allow. */
  tools: McpToolSpec[];
  close(): Promise<void>;
}

interface OpenTransport {
  transport: Transport;
  getDiagnostics?(): string;
  release?(): Promise<void>;
}

function expandVariables(name: string, text: string, env: Env): string {
  return text.replace(VARIABLE_REFERENCE, (_, variable: string) => {
    const value = env[variable]?.trim();
    if (value) return value;
    throw new SetupError(
      t`mcp_servers.${name} needs ${variable}, which is not set.`,
      t`Set ${variable} in the job's env.`,
    );
  });
}

function expandValues(name: string, templates: Record<string, string>, env: Env): Record<string, string> {
  return Object.fromEntries(Object.entries(templates).map(([key, text]) => [key, expandVariables(name, text, env)]));
}

function openHttpTransport(name: string, { url = '', headers }: McpServerConfig, { env }: McpHost): OpenTransport {
  const address = expandVariables(name, url, env);
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new SetupError(t`mcp_servers.${name}.url is not an http or https URL.`, t`Correct it in the settings.`);
  }
  // A redirect would send `headers` to another host.
  const requestInit = { headers: expandValues(name, headers, env), redirect: 'manual' as const };
  return { transport: new StreamableHTTPClientTransport(new URL(address), { requestInit }) };
}

async function openStdioTransport(name: string, server: McpServerConfig, host: McpHost): Promise<OpenTransport> {
  const words = [server.command ?? '', ...server.args];
  const launch = await prepareServiceLaunch(host, {
    argv: words.map((word) => word.replaceAll(WORKTREE_REFERENCE, () => host.worktree)),
    variables: expandValues(name, server.env, host.env),
    hosts: server.hosts,
    readable: words.some((word) => word.includes(WORKTREE_REFERENCE)) ? [host.worktree] : [],
  });
  const env = launch.env as Record<string, string>;
  const transport = new StdioClientTransport({ command: launch.program, args: launch.args, env, stderr: 'pipe' });
  let stderr = '';
  transport.stderr?.on('data', (chunk: Buffer) => {
    stderr = takeLastChars(stderr + chunk, MAX_BUFFERED_CHARS);
  });
  return {
    transport,
    release: launch.release,
    getDiagnostics: () =>
      takeLastChars(host.redactor.redactAll(stderr).trim(), MAX_REASON_CHARS) +
      launch.refusedHosts.map((refusedHost) => `\nThe sandbox refused ${refusedHost}; add it to hosts.`).join(''),
  };
}

function selectTools(name: string, patterns: string[], offeredTools: McpToolSpec[]): McpToolSpec[] {
  const offeredNames = offeredTools.map((tool) => tool.name);
  const isMatch = (toolName: string, pattern: string): boolean => picomatch.isMatch(toolName, pattern, { bash: true });
  const unknownPatterns = patterns.filter((pattern) => !offeredNames.some((toolName) => isMatch(toolName, pattern)));
  if (unknownPatterns.length > 0) {
    throw new SetupError(
      t`The MCP server ${name} has no tool ${unknownPatterns.join(', ')}.`,
      t`Set mcp_servers.${name}.tools from: ${truncateLine(offeredNames.join(', '), MAX_REASON_CHARS)}.`,
    );
  }
  return offeredTools.filter((tool) => patterns.some((pattern) => isMatch(tool.name, pattern)));
}

function isOutage(error: unknown): boolean {
  if (error instanceof SdkHttpError) return error.status >= 500 || [408, 429].includes(error.status);
  // `fetch` rejects with a TypeError that has the socket's error as its cause.
  if (error instanceof TypeError) return error.cause !== undefined;
  return error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
}

/** Throws TransientError for an outage of an HTTP server, and SetupError for any other failure. */
export async function connectMcpServer(name: string, server: McpServerConfig, host: McpHost): Promise<McpConnection> {
  const { transport, getDiagnostics, release } = await (server.url ? openHttpTransport : openStdioTransport)(
    name,
    server,
    host,
  );
  const client = new Client({ name: manifest.name, version: manifest.version });
  const close = (): Promise<void> => client.close().finally(release);
  try {
    const options = { timeout: CONNECT_TIMEOUT_MS, signal: host.signal };
    await client.connect(transport, options);
    const { tools } = await client.listTools(undefined, options);
    return { name, client, tools: selectTools(name, server.tools, tools), close };
  } catch (error) {
    await close();
    host.signal?.throwIfAborted();
    if (error instanceof SetupError) throw error;
    const status = error instanceof SdkHttpError ? `HTTP ${error.status}: ` : '';
    const reason = truncateLine(host.redactor.redactAll(getErrorMessage(error)), MAX_REASON_CHARS);
    const message = mapText(
      t`The MCP server ${name} is unavailable: ${`${status}${reason}\n${getDiagnostics?.() ?? ''}`}`,
      (text) => text.trim(),
    );
    throw server.url && isOutage(error)
      ? new TransientError(message)
      : new SetupError(message, t`Correct or remove mcp_servers.${name} in the settings.`);
  }
}
