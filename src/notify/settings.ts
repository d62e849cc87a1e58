import type { Sleep } from '../async/retry.js';
import type { Config } from '../domain/config.js';

export interface NotifySettings {
  config: Pick<Config, 'lark'>;
  env: NodeJS.ProcessEnv;
  timeoutMs?: number;
  sleep?: Sleep;
}

/** True if either variable is set, so that a missing second one is reported instead of disabling Lark silently. */
export function hasLarkApp(env: NodeJS.ProcessEnv): boolean {
  return Boolean(env.LARK_APP_ID?.trim() || env.LARK_APP_SECRET?.trim());
}
