import { formatCost, joinParagraphs } from '../../render/format.js';
import { draftGuides } from '../../setup/guides.js';
import { writeNewFiles } from '../../setup/write-files.js';
import { getRedactor } from '../../text/redact.js';
import { createDraftContext } from '../draft-context.js';
import { findCheckout, loadLocalConfig } from '../local-files.js';
import { toGuidesJson } from '../public-json.js';
import { type CommandOutput, type CommonOptions, describeWrittenFiles, printNote } from '../terminal.js';

export async function runGuidesCommand(
  focus: string[],
  options: CommonOptions & { force: boolean; model?: string },
): Promise<CommandOutput> {
  const { git, head } = await findCheckout(options.repo);
  const config = await loadLocalConfig(git.dir, { model: options.model });
  const context = createDraftContext({ git, head, config }, getRedactor());
  printNote('Reading the repository...');
  const { files, usage } = await draftGuides(context, focus.join(' ').trim());
  const writtenFiles = await writeNewFiles(git.dir, files, options.force);
  const advice =
    files.length > 0
      ? 'These are drafts. Correct them, then commit them: the agent follows what is on the default branch.'
      : 'The model found no pattern worth a guide. Name a directory or a topic to point it at one.';
  return {
    json: toGuidesJson(
      writtenFiles,
      files.map(({ text }) => text),
      usage,
    ),
    text: joinParagraphs(describeWrittenFiles(writtenFiles), `${advice} Cost: ${formatCost(usage)}.`),
  };
}
