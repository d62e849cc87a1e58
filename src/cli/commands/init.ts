import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { SETTINGS_PATHS } from '../../domain/config.js';
import { SetupError } from '../../domain/errors.js';
import { joinParagraphs } from '../../render/format.js';
import { type InitResult, initializeRepository } from '../../setup/init.js';
import { sanitizeTerminalText } from '../../text/sanitize.js';
import { findCheckout, loadLocalConfig } from '../local-files.js';
import { toInitJson } from '../public-json.js';
import {
  type CommandOutput,
  type CommonOptions,
  colorizeText,
  describeWrittenFiles,
  formatHangingIndent,
} from '../terminal.js';

export async function runInitCommand({
  repo,
  force,
  model,
  keyless,
}: CommonOptions & { force: boolean; keyless: boolean; model?: string }): Promise<CommandOutput> {
  const { git, head } = await findCheckout(repo);
  const config = await loadLocalConfig(git.dir, { model });
  const result = await initializeRepository({
    git,
    head,
    config,
    force,
    keyless,
    env: process.env,
    examplesDir: findExamplesDirectory(),
  });
  const text = joinParagraphs(
    sanitizeTerminalText(describeDetectedSetup(result)),
    describeWrittenFiles(result.files, (path) => !SETTINGS_PATHS.includes(path)),
    result.labels.created && formatHangingIndent('', 0, `Labels are in place: ${result.labels.names.join(', ')}`),
    [
      colorizeText('bold', 'Left for you:'),
      ...result.steps.map((step, index) => formatHangingIndent(`${index + 1}. `, 3, sanitizeTerminalText(step))),
    ].join('\n'),
    'Then check the set-up and file a first task:\n  agent-action doctor\n  agent-action new "what you want"',
  );
  return { json: toInitJson(result), text };
}

/** The sibling of dist/. An installed command is a symlink to the bundle, so the link is resolved first. */
function findExamplesDirectory(): string {
  const dir = join(realpathSync(process.argv[1] ?? '.'), '..', '..', 'workflows-examples');
  if (existsSync(dir)) return dir;
  throw new SetupError(`${dir} is missing.`, 'Install the whole agent-action package, and not dist/ alone.');
}

function describeDetectedSetup({ toolchains, gates, reviewers }: InitResult): string {
  const formatList = (items: string[]): string => items.join(', ') || 'none found';
  const commands = Object.entries(gates).flatMap(([gate, command]) => (command ? gate : []));
  return [
    `Toolchain: ${formatList(toolchains.map(({ language, version }) => `${language} ${version ?? ''}`.trim()))}`,
    `Gates:     ${formatList(commands)} (\`agent-action inspect gates\` shows the commands)`,
    `Reviewers: ${formatList(reviewers)}`,
  ].join('\n');
}
