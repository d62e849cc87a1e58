import { parseConfigFile } from '../domain/config-parser.js';
import { connectForge } from '../forge/connect.js';
import type { ReadContext } from './context.js';
import { loadStateStore } from './state/store.js';

export interface ReadContextOptions {
  env: NodeJS.ProcessEnv;
  repoDir?: string;
  /** Settings that take precedence over the configuration file on the default branch. */
  overrides?: Record<string, unknown>[];
  onSecret?(secret: string): void;
}

/** Authenticates, then reads the configuration and the state in one request. */
export async function loadConnection(options: ReadContextOptions): Promise<Omit<ReadContext, 'config'>> {
  const forge = await connectForge(options);
  const repositoryInfo = await forge.getRepositoryInfo();
  return {
    forge,
    repositoryInfo,
    stateStore: await loadStateStore(forge, repositoryInfo.state),
    clock: () => new Date(),
  };
}

export function addConfig(
  connection: Omit<ReadContext, 'config'>,
  { overrides = [] }: ReadContextOptions,
): ReadContext {
  return { ...connection, config: parseConfigFile(connection.repositoryInfo, ...overrides) };
}
