import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Config } from '../domain/config.js';
import { removeDirectory } from '../process/directories.js';
import type { Redactor } from '../text/redact.js';
import { createPassedCheck, runSetupCheck, type SetupCheck } from './check-result.js';

/** Connects to each MCP server and lists its tools. Calls none. */
export async function checkMcpServers(
  { mcp_servers, sandbox }: Config,
  env: NodeJS.ProcessEnv,
  redactor: Redactor,
): Promise<SetupCheck[]> {
  const checks = Object.entries(mcp_servers).map(([name, server]) =>
    runSetupCheck('MCP', async () => {
      const { connectMcpServer } = await import('../agent/mcp/connect.js');
      const scratchDir = await mkdtemp(join(tmpdir(), 'agent-action-mcp-'));
      try {
        const host = { settings: sandbox, env, redactor, scratchDir, worktree: scratchDir };
        const connection = await connectMcpServer(name, server, host);
        await connection.close();
        return createPassedCheck('MCP', `${name} serves ${connection.tools.map((tool) => tool.name).join(', ')}.`);
      } finally {
        await removeDirectory(scratchDir);
      }
    }),
  );
  return (await Promise.all(checks)).flat();
}
