import type { McpToolSet } from '../agent/mcp/tools.js';
import type { Shell } from '../sandbox/shell.js';
import type { EngineContext } from './context.js';

/** Loads the MCP client only if a server is configured. `shell` resolves once the sandbox is known to work. */
export async function openConfiguredMcpTools(
  { config, env, redactor, scratchDir, dir, signal }: EngineContext,
  shell: Promise<Shell>,
  closeSignal: AbortSignal,
): Promise<McpToolSet> {
  if (Object.keys(config.mcp_servers).length === 0) return { tools: [], close: async () => {} };
  const [{ openMcpTools }, { logDir }] = await Promise.all([import('../agent/mcp/tools.js'), shell]);
  return openMcpTools(config.mcp_servers, {
    settings: config.sandbox,
    env,
    redactor,
    scratchDir,
    logDir,
    worktree: dir,
    timeoutMs: config.timeout_minutes * 60_000,
    signal: AbortSignal.any([signal, closeSignal]),
  });
}
