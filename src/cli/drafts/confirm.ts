import { getErrorMessage } from '../../domain/errors.js';
import { sanitizeTerminalText } from '../../text/sanitize.js';
import { printNote, promptForLine } from '../terminal.js';
import type { EditableDraft } from './storage.js';

export type DraftDestination = 'issue' | 'local';

export interface ConfirmedDraft {
  markdown: string;
  destination: DraftDestination;
}

/**
 * Prompts until the user confirms or declines the draft. The confirmed text is always the text that was last printed.
 * `validate` throws for an invalid request.
 */
export async function confirmDraft(
  draft: EditableDraft,
  destination: DraftDestination,
  validate: (markdown: string) => void,
): Promise<ConfirmedDraft | null> {
  const confirmLabel = destination === 'local' ? 'run it here' : 'file it as an issue';
  const choices = [
    `[y] ${confirmLabel}`,
    destination === 'issue' && '[l] run it here',
    draft.edit && '[e] edit',
    '[q] not now',
  ];
  let shownMarkdown = await printDraft(draft, validate);
  for (;;) {
    const answer = await promptForChoice(`${choices.filter(Boolean).join('  ')}: `);
    if (/^(?:q|quit|n|no)$/.test(answer)) return null;
    if (/^e(?:dit)?$/.test(answer)) {
      await draft.edit?.();
      shownMarkdown = await printDraft(draft, validate);
    } else if (/^(?:y|yes|l|local)$/.test(answer)) {
      const markdown = await draft.read().catch(() => null);
      if (shownMarkdown !== null && markdown === shownMarkdown)
        return { markdown, destination: answer.startsWith('l') ? 'local' : destination };
      shownMarkdown = await printDraft(draft, validate);
      if (shownMarkdown !== null) printNote('That is the draft as it reads now.');
    }
  }
}

/** Returns the printed Markdown, or null if the draft is unreadable or invalid. */
async function printDraft(draft: EditableDraft, validate: (markdown: string) => void): Promise<string | null> {
  try {
    const markdown = await draft.read();
    printNote(`\n${sanitizeTerminalText(markdown).trim()}\n`);
    if (!draft.edit) printNote(`Edit it at ${draft.location}, then answer here.`);
    validate(markdown);
    return markdown;
  } catch (error) {
    printNote(`This cannot be used yet. ${sanitizeTerminalText(getErrorMessage(error))}`);
    return null;
  }
}

/** Returns "q" on EOF and on Ctrl-C. */
async function promptForChoice(prompt: string): Promise<string> {
  const answer = await promptForLine(prompt);
  if (answer === null) printNote('');
  return answer?.trim().toLowerCase() ?? 'q';
}
