import type { ToolContext } from '../agent/tools/tool.js';
import type { GitClient } from '../git/client.js';
import type { Omission } from '../git/index-commands.js';
import type { ModelChains } from '../llm/chain.js';
import type { Shell } from '../sandbox/shell.js';
import type { Redactor } from '../text/redact.js';
import type { EngineOptions } from './types.js';
import type { WorkStore } from './work-store.js';

/** The dependencies of one call of `build`, `triage` or `sync`. Events go through `store.emitEvent`. */
export interface EngineContext extends Readonly<Omit<EngineOptions, 'emit'>> {
  /** Not bound to `signal`, because it saves the pending change after an abort. */
  readonly git: GitClient;
  readonly redactor: Redactor;
  readonly store: WorkStore;
  getModels(): ModelChains;
}

/** A worktree that commands can run in. */
export interface Worktree {
  git: GitClient;
  /** Resolves when the dependencies are installed and the requested tree is checked out. */
  shell: Promise<Shell>;
  /** The parts of `ToolContext` that depend on the worktree, including `shell`. */
  toolContext: Required<Pick<ToolContext, 'shell' | 'readOnlyShell' | 'runOnBase'>>;
  /** Removes build artifacts and returns the worktree's tree. Null until `shell` resolves, as nothing has changed. */
  snapshotTree(): Promise<string | null>;
  /** Like `snapshotTree`, but modifies no file, so a command may be running. */
  snapshotReadOnly(): Promise<string | null>;
  /** The changed files that the latest snapshot excluded. */
  getOmissions(): Omission[];
}
