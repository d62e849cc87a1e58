import * as core from '@actions/core';
import { runDoctorChecks } from '../setup/doctor.js';
import { describeCheck, passesSetupChecks, renderChecksMarkdown, summarizeChecks } from '../setup/doctor-report.js';
import { getRedactor } from '../text/redact.js';
import { sanitizeTerminalText } from '../text/sanitize.js';
import type { ActionInputs } from './inputs.js';
import { logInfo, setFailed } from './output.js';
import { createProgramInstaller } from './program-installer.js';
import { prepareRunner } from './runner-setup.js';

/** Fails the job if a check fails. Returns the job summary. */
export async function runDoctorMode({ overrides }: ActionInputs): Promise<string> {
  const { env } = process;
  const logSanitized = (line: string): void => logInfo(sanitizeTerminalText(line));
  const checks = await runDoctorChecks({
    env,
    redactor: getRedactor(env),
    overrides,
    runGates: true,
    onSecret: core.setSecret,
    onProgress: logSanitized,
    installProgram: createProgramInstaller(logSanitized),
    async prepare(requirements) {
      for (const line of await prepareRunner({ ...requirements, env })) logSanitized(line);
    },
  });
  for (const check of checks) logSanitized(`[${check.status}] ${describeCheck(check)}`);
  (passesSetupChecks(checks) ? logInfo : setFailed)(summarizeChecks(checks));
  return renderChecksMarkdown(checks);
}
