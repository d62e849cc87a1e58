import { cp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { summarizeRun } from '../../lifecycle/publish/run-summary.js';
import type { InstallHookFactory } from '../../lifecycle/repository/git-repository.js';
import { startRun } from '../../lifecycle/start-run.js';
import { formatLogLine } from '../../render/terminal.js';
import { getTrustedCacheDirectory } from '../../sandbox/caches.js';
import { sanitizeTerminalText } from '../../text/sanitize.js';
import { toStepJson } from '../public-json.js';
import { type CommandOutput, type CommonOptions, EXIT_CODES, printNote } from '../terminal.js';

export async function runStepCommand({ repo, dryRun }: CommonOptions & { dryRun: boolean }): Promise<CommandOutput> {
  const { env } = process;
  const result = await startRun({
    env,
    dryRun,
    repoDir: repo,
    // A GitLab shell executor shares its temporary directory between projects.
    cacheDir: join(tmpdir(), `agent-action-cache${env.CI_PROJECT_ID ?? ''}`),
    createInstallHooks: env.AGENT_CACHE_DIR ? createCacheCopyHooks(env.AGENT_CACHE_DIR) : undefined,
    runInfo: { runUrl: env.CI_JOB_URL ?? null, workflow: null },
    onEvent(event) {
      const line = formatLogLine(event);
      if (line) printNote(line);
    },
  });
  const { outputs, text } = summarizeRun(result, dryRun);
  return {
    json: toStepJson(outputs),
    text: sanitizeTerminalText(text),
    exitCode: result.exitReason === 'failed' ? EXIT_CODES.failed : EXIT_CODES.done,
  };
}

const COPY_OPTIONS = { recursive: true, verbatimSymlinks: true };

/** CI uploads `persistentDir` when the job ends, so it receives a copy made before the model's first command. */
function createCacheCopyHooks(persistentDir: string): InstallHookFactory {
  let isRestored = false;
  return ({ cacheDir }) => {
    let isUnmodified = false;
    return {
      async beforeInstall() {
        if (isRestored) return;
        isRestored = isUnmodified = true;
        // An earlier run's commands may have written there.
        await rm(cacheDir, { recursive: true, force: true });
        await copyCache(persistentDir, getTrustedCacheDirectory(cacheDir));
      },
      async afterBaseInstall() {
        if (isUnmodified) await copyCache(getTrustedCacheDirectory(cacheDir), persistentDir);
        isUnmodified = false;
      },
    };
  };
}

/** Ignores errors: the cache is only an optimization, and `sourceDir` does not exist on the first run. */
function copyCache(sourceDir: string, targetDir: string): Promise<void> {
  return cp(sourceDir, targetDir, COPY_OPTIONS).catch(() => {});
}
