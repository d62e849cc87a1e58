import type { Config } from '../../domain/config.js';
import { TransientError } from '../../domain/errors.js';
import { getEvidence } from '../../domain/evidence.js';
import { markVerbatim, t } from '../../domain/fixed-text.js';
import type { TaskRequest } from '../../domain/request.js';
import type { Block, WorkState } from '../../domain/work-state.js';
import { createEngine } from '../../engine/engine.js';
import type { BuildResult, Engine, EngineOptions } from '../../engine/types.js';
import type { InstallHookFactory } from '../../lifecycle/repository/git-repository.js';
import { resolveCacheDirectory } from './cache-directory.js';
import { openLocalMeter } from './meter.js';
import type { ProgressReporter } from './progress.js';
import { fetchIssueFacts } from './request-source.js';
import { createLocalBackend, type LocalTask, saveLocalTask } from './task.js';
import { addTaskWorktree, removeTaskWorktree } from './worktree.js';

export interface LocalRunContext extends Pick<EngineOptions, 'models'> {
  task: LocalTask;
  request: TaskRequest;
  config: Config;
  progress: Pick<ProgressReporter, 'emit' | 'notify'>;
  signal: AbortSignal;
  createInstallHooks?: InstallHookFactory;
}

const BUDGET_BLOCK: Block = {
  kind: 'budget',
  message: t`The task's budget is spent. The work so far is kept.`,
  fix: t`Resume without --answer to allow the same amount again, or raise \`budget\` in the settings.`,
};

/** Each call gets a new worktree, so that files which the model wrote cannot affect the next install. */
export async function useLocalEngine<T>(
  { task, progress, createInstallHooks, ...options }: LocalRunContext,
  use: (engine: Engine, closeMeter: () => Promise<void>) => Promise<T>,
): Promise<T> {
  const { env } = process;
  const directories = await addTaskWorktree(task);
  const cacheDir = await resolveCacheDirectory(env, task.git.dir, directories.scratchDir);
  const { meter, closeMeter } = await openLocalMeter(task, options.config);
  const hooks = createInstallHooks?.({ ...options, git: task.git, base: task.work.base, cacheDir });
  const engine = createEngine({
    ...options,
    ...directories,
    loadIssue: () => fetchIssueFacts(task.run.source, task.git.dir),
    env,
    cacheDir,
    branch: task.branch,
    emit: progress.emit,
    meter,
    backend: { ...createLocalBackend(task), ...hooks },
  });
  try {
    return await use(engine, closeMeter);
  } finally {
    await engine.close().finally(() => removeTaskWorktree(task));
  }
}

export function runLocalBuild(context: LocalRunContext): Promise<void> {
  const { task, progress, signal } = context;
  const { run, branch } = task;
  return useLocalEngine(context, async (engine, closeMeter) => {
    const { work, outcome } = await engine
      .build(task.work)
      .catch((error: unknown) => blockOnOutage(task, error))
      .finally(closeMeter);
    task.work = work;
    if (outcome.kind === 'suspended' && outcome.reason === 'time') throw signal.reason;
    if (outcome.kind === 'suspended') run.block = BUDGET_BLOCK;
    if (outcome.kind === 'blocked') run.block = outcome.block;
    await saveLocalTask(task);
    if (run.block) progress.notify('blocked', [run.block.message, run.block.fix]);
    else if (outcome.kind === 'no_change') progress.notify('no_change', [markVerbatim(work.summary)]);
    else progress.notify('completed', [t`The gates pass on ${branch}.`, ...(getEvidence(work)?.unverified ?? [])]);
  });
}

/** No scheduler retries a local run, so a `TransientError` blocks it with its work saved. */
function blockOnOutage({ work }: LocalTask, error: unknown): { work: WorkState; outcome: BuildResult } {
  if (!(error instanceof TransientError)) throw error;
  const fix = 'The work is saved. Resume once the service is back, or name another model in fallback_models.';
  return { work, outcome: { kind: 'blocked', block: { kind: 'setup', message: error.message, fix } } };
}
