import * as core from '@actions/core';
import { getRedactor, redactDeep } from '../text/redact.js';

/** The Action's only writers to the log, the outputs and the job summary. Each redacts its text. */

export function logInfo(line: string): void {
  core.info(getRedactor().redactAll(line));
}

export function setFailed(message: string): void {
  core.setFailed(getRedactor().redactAll(message));
}

export function setOutputs(outputs: object): void {
  for (const [name, value] of Object.entries(redactDeep(getRedactor(), outputs))) core.setOutput(name, value ?? '');
}

export async function writeSummary(markdown: string): Promise<void> {
  if (process.env.GITHUB_STEP_SUMMARY) await core.summary.addRaw(getRedactor().redactAll(markdown), true).write();
}
