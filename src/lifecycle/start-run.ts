import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Sleep } from '../async/retry.js';
import { mergeSettings } from '../domain/config-parser.js';
import { describeError, InputError, SetupError } from '../domain/errors.js';
import type { TimedEvent } from '../domain/events.js';
import { t } from '../domain/fixed-text.js';
import { listConfiguredSecrets } from '../text/configured-secrets.js';
import { getRedactor } from '../text/redact.js';
import type { ReadContext, RunContext } from './context.js';
import { addConfig, loadConnection, type ReadContextOptions } from './load-context.js';
import type { ReconcileOptions, RunResult } from './reconcile.js';
import type { InstallHookFactory } from './repository/git-repository.js';
import { reconcileWithReviewPolling } from './review-polling.js';
import { readSchedule, type Schedule } from './schedule.js';

/** The overrides that are stored on the state branch. Other settings, such as commands, may contain secrets. */
const SHARED_SETTINGS = [
  'reviewers',
  'review',
  'budget',
  'on_conflict',
  'auto_merge',
  'dispatch_workflows',
  'project',
  'base_branch',
  'max_open_pulls',
  'priority_labels',
];

interface StartRunOptions extends ReadContextOptions {
  runInfo: Omit<RunContext['runInfo'], 'settings'>;
  dryRun: boolean;
  /** Must be the same path in every run, because a cache is restored to the path that it was saved from. */
  cacheDir: string;
  createInstallHooks?: InstallHookFactory;
  /** Replaces the timer between retries and between polls. */
  sleep?: Sleep;
  onEvent(event: TimedEvent): void;
}

/** The entry point of one run. An idle run or a `dryRun` does not load the reconcile loop or the engine. */
export async function startRun(options: StartRunOptions): Promise<RunResult> {
  const connection = await loadConnection({
    ...options,
    onSecret(secret) {
      // The runner already masks the secrets in `env`.
      if (!getRedactor(options.env).containsKnownSecret(secret)) options.onSecret?.(secret);
    },
  });
  const { context, schedule } = await readFirstSchedule(connection, options);
  const { snapshot, decision, queueCommands, labelFaults } = schedule;
  const hasMessages = snapshot.state.chatOutbox.length + queueCommands.length + labelFaults.length > 0;
  const isIdle = !snapshot.task && decision.step === 'rest' && !hasMessages;
  return options.dryRun || isIdle
    ? { ...schedule, steps: [], exitReason: 'waiting' }
    : reconcileWithResources(options, context, schedule);
}

async function readFirstSchedule(
  connection: Omit<ReadContext, 'config'>,
  options: StartRunOptions,
): Promise<{ context: ReadContext; schedule: Schedule }> {
  try {
    const context = addConfig(connection, options);
    return { context, schedule: await readSchedule(context, { isFirstRead: true }) };
  } catch (error) {
    if (!options.dryRun && (error instanceof InputError || error instanceof SetupError)) {
      const { postStartupError } = await import('./publish/startup-error.js');
      // A failure to post must not mask the original `error`.
      await postStartupError(connection, getRedactor(options.env), error).catch(() => {});
    }
    throw error;
  }
}

async function reconcileWithResources(
  options: StartRunOptions,
  context: ReadContext,
  initialSchedule: Schedule,
): Promise<RunResult> {
  const { env } = options;
  const redactor = getRedactor(env);
  const { forge, config, repositoryInfo } = context;
  if (!repositoryInfo.defaultBranch) {
    throw new SetupError(t`The repository has no commit to start a branch from.`, t`Push a first commit.`);
  }
  const [{ reconcileTask }, { createTaskRepository }, { createChannels }, { createLarkRecorder }] = await Promise.all([
    import('./reconcile.js'),
    import('./repository/git-repository.js'),
    import('../notify/channels.js'),
    import('../notify/lark/recorder.js'),
  ]);
  for (const secret of listConfiguredSecrets(config, env)) redactor.addSecret(secret);

  const overrides = Object.entries((options.overrides ?? []).reduce(mergeSettings, {}));
  const sharedSettings = overrides.filter(([name]) => SHARED_SETTINGS.includes(name));
  const cancelController = new AbortController();
  const onSignal = (): void => cancelController.abort();
  process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  const dir = await mkdtemp(join(env.RUNNER_TEMP ?? tmpdir(), 'agent-action-'));
  const logWarning = (message: string): void =>
    options.onEvent({ type: 'warning', message, at: new Date().toISOString() });
  const larkRecorder = createLarkRecorder({ config, env, warn: logWarning });
  try {
    // After an outage, the retries depend on the schedule.
    if (initialSchedule.decision.step !== 'rest') {
      await forge
        .restoreSchedule()
        .catch((error) => logWarning(`The schedule could not be enabled: ${describeError(error)}`));
    }
    const reconcileOptions: ReconcileOptions = {
      ...context,
      initialSchedule,
      redactor,
      runInfo: { ...options.runInfo, settings: Object.fromEntries(sharedSettings) },
      channels: createChannels({ config, env }),
      repository: createTaskRepository({
        ...options,
        forge,
        config,
        dir,
        defaultBranch: repositoryInfo.defaultBranch.name,
      }),
      deadline: AbortSignal.timeout(Math.ceil(config.run_minutes * 60_000)),
      cancel: cancelController.signal,
      timer(action, delayMs) {
        const timeout = setTimeout(action, delayMs).unref();
        return () => clearTimeout(timeout);
      },
      onEvent(event) {
        options.onEvent(event);
        larkRecorder.record(context.stateStore.state.active?.request.body ?? '', event);
      },
    };
    return await reconcileWithReviewPolling(reconcileTask, reconcileOptions, options.sleep);
  } finally {
    process.off('SIGINT', onSignal).off('SIGTERM', onSignal);
    // The runner clears RUNNER_TEMP itself, and deleting a large worktree takes seconds.
    const removal = env.RUNNER_TEMP ? undefined : rm(dir, { recursive: true, force: true });
    // A removal error, such as a read-only directory created by a tool, must not fail a finished run.
    await Promise.allSettled([larkRecorder.done(), removal]);
  }
}
