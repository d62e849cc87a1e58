import type { Env } from '../../process/spawn.js';
import type { MountLayout } from './mounts.js';
import type { HostFilter } from './network.js';

/** A command with its filesystem and network restrictions. */
export interface RestrictedCommand {
  /** Bash source. */
  script: string;
  env: Env;
  home: string;
  layout: MountLayout;
  /** A per-command directory that is read-only for the command. */
  runDir: string;
  /** Null gives the command the host's network. */
  network: { filter: HostFilter; ports: number[] } | null;
}

export interface LaunchSpec {
  program: string;
  args: string[];
  env: Env;
  /** Call once the command has ended. */
  release(): void;
}
