import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as core from '@actions/core';
import { describeError } from '../domain/errors.js';
import { summarizeRun } from '../lifecycle/publish/run-summary.js';
import { startRun } from '../lifecycle/start-run.js';
import { escapeProse } from '../render/escape.js';
import { formatLogLine } from '../render/terminal.js';
import { getRedactor } from '../text/redact.js';
import { sanitizeTerminalText } from '../text/sanitize.js';
import { type ActionInputs, readInputs } from './inputs.js';
import { createRunnerHooks } from './install-hooks.js';
import { logInfo, setFailed, setOutputs, writeSummary } from './output.js';

export async function runAction(): Promise<void> {
  try {
    const inputs = readInputs();
    await { step: runStep, doctor: runDoctor, eval: runEval, report: runReport }[inputs.mode](inputs);
  } catch (error) {
    // Markdown escapes would hide a secret from the summary's own redaction.
    const message = getRedactor().redactAll(describeError(error));
    setFailed(sanitizeTerminalText(message));
    await writeSummary(`## agent-action stopped\n\n${escapeProse(message)}`);
  }
}

async function runStep({ dryRun, overrides }: ActionInputs): Promise<void> {
  const { env } = process;
  // Gitea 1.25 and Forgejo address a run's page by its number. Later Giteas do so with `by_index`.
  const runPage = env.GITEA_ACTIONS ? `${env.GITHUB_RUN_NUMBER}?by_index=1` : env.GITHUB_RUN_ID;
  const result = await startRun({
    env,
    dryRun,
    overrides,
    onSecret: core.setSecret,
    cacheDir: join(env.RUNNER_TEMP ?? tmpdir(), 'agent-action-cache'),
    createInstallHooks: createRunnerHooks(env),
    runInfo: {
      runUrl: `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/actions/runs/${runPage}`,
      workflow: /([^/]+)@refs\//.exec(env.GITHUB_WORKFLOW_REF ?? '')?.[1] ?? null,
    },
    onEvent(event) {
      const line = formatLogLine(event);
      if (line) logInfo(line);
    },
  });
  const { outputs, text, markdown } = summarizeRun(result, dryRun);
  setOutputs(outputs);
  await writeSummary(markdown);
  (result.exitReason === 'failed' ? setFailed : logInfo)(sanitizeTerminalText(text));
}

async function runDoctor(inputs: ActionInputs): Promise<void> {
  const doctor = await import('./doctor.js');
  await writeSummary(await doctor.runDoctorMode(inputs));
}

async function runEval(inputs: ActionInputs): Promise<void> {
  const { runEvalMode } = await import('./eval.js');
  await writeSummary(await runEvalMode(inputs));
}

async function runReport(inputs: ActionInputs): Promise<void> {
  const { runReportMode } = await import('./report.js');
  await writeSummary(await runReportMode(inputs));
}
