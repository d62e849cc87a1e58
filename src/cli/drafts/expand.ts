import { requestRole } from '../../agent/roles/drafting.js';
import { formatCost } from '../../render/format.js';
import { parseRequest } from '../../request/parser.js';
import { renderRequest } from '../../request/renderer.js';
import { type DraftContext, runDraftingRole } from '../../setup/run-drafting-role.js';
import { escapeTriggers } from '../../text/sanitize.js';
import { printNote } from '../terminal.js';

/** Expands `sentence` into a full request. Appends `sentence` verbatim, since the draft must not replace it. */
export async function expandRequest(context: DraftContext, sentence: string): Promise<string> {
  const request = parseRequest(sentence);
  printNote('Reading the repository and drafting the request...');
  const { result, usage } = await runDraftingRole(context, { role: requestRole, request });
  printNote(`Drafted for ${formatCost(usage)}.`);
  const { stories, assumptions, ...fields } = result;
  const markdown = renderRequest({
    ...fields,
    constraints: [...fields.constraints, ...assumptions.map((assumption) => `Assumed: ${assumption}`)],
    stories: stories.map((title) => ({ title })),
  });
  return `${escapeTriggers(context.redactor.redactAll(markdown))}\n## Original wording\n\n${sentence.replace(/^/gm, '> ')}\n`;
}
