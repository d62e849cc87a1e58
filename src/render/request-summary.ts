import type { TaskRequest } from '../domain/request.js';
import { escapeInline } from './escape.js';
import { tr } from './locale/translation.js';

const MAX_ENTRIES = 10;
const MAX_ENTRY_CHARS = 200;

function formatEntries(label: string, entries: string[]): string[] {
  if (entries.length === 0) return [];
  const items = entries.slice(0, MAX_ENTRIES).map((entry) => `  - ${escapeInline(entry, MAX_ENTRY_CHARS)}`);
  return [`- **${label}** (${entries.length})`, ...items];
}

/** What the harness enforces of `request`, and what it only passes to the model. Empty for plain prose. */
export function renderRequestSummary(request: TaskRequest, canRunCommands: boolean): string {
  const commands = Object.entries(request.commands).map(([gate, command]) => `${gate}: ${command}`);
  return [
    ...formatEntries(tr`Forbidden changes`, request.forbidden_changes),
    ...formatEntries(tr`Allowed changes`, request.allowed_changes),
    ...formatEntries(tr`Constraints`, request.constraints),
    ...formatEntries(
      canRunCommands ? tr`Commands` : tr`Commands that are not run, because the author has no write access`,
      commands,
    ),
    ...formatEntries(tr`Commands that are not run as gates`, request.unused_commands),
    ...formatEntries(
      tr`Sections that only the model and the acceptance check read`,
      request.unparsed_sections.map(({ heading }) => heading),
    ),
  ].join('\n');
}
