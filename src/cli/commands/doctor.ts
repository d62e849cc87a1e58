import { runDoctorChecks } from '../../setup/doctor.js';
import { describeCheck, passesSetupChecks, summarizeChecks } from '../../setup/doctor-report.js';
import { getRedactor } from '../../text/redact.js';
import { sanitizeTerminalText } from '../../text/sanitize.js';
import { findCheckout, readLocalSettings } from '../local-files.js';
import { toDoctorJson } from '../public-json.js';
import {
  type CommandOutput,
  type CommonOptions,
  colorizeText,
  EXIT_CODES,
  formatHangingIndent,
  printNote,
} from '../terminal.js';

const STATUS_COLORS = { ok: 'green', warning: 'yellow', failed: 'red' } as const;
const STATUS_WIDTH = 9;

export async function runDoctorCommand(
  options: CommonOptions & { gates: boolean; sandbox: boolean },
): Promise<CommandOutput> {
  const checkout = await findCheckout(options.repo);
  // On SIGINT, the gate's worktree must still be removed from the user's repository.
  const abortController = new AbortController();
  process.once('SIGINT', () => abortController.abort(new Error('Interrupted by SIGINT.')));
  const checks = await runDoctorChecks({
    checkout,
    redactor: getRedactor(),
    // When another workflow runs the CLI, its GITHUB_WORKFLOW_REF does not name the agent's workflow.
    env: { ...process.env, GITHUB_WORKFLOW_REF: undefined },
    localSettings: await readLocalSettings(checkout.git.dir),
    overrides: options.sandbox ? [] : [{ sandbox: { enabled: false } }],
    runGates: options.gates,
    signal: abortController.signal,
    onProgress: (line) => printNote(sanitizeTerminalText(line)),
  });
  const lines = checks.map((check) =>
    formatHangingIndent(
      colorizeText(STATUS_COLORS[check.status], check.status.padEnd(STATUS_WIDTH)),
      STATUS_WIDTH,
      sanitizeTerminalText(describeCheck(check)),
    ),
  );
  const ok = passesSetupChecks(checks);
  return {
    json: toDoctorJson(ok, checks),
    text: [...lines, '', summarizeChecks(checks)].join('\n'),
    exitCode: ok ? EXIT_CODES.done : EXIT_CODES.failed,
  };
}
