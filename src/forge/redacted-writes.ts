import type { Redactor } from '../text/redact.js';
import { redactFile } from '../text/redact-file.js';
import type { Forge } from './forge.js';

/** `forge` with redaction on every method that writes free text. */
export function redactWrites(forge: Forge, redactor: Redactor): Forge {
  const redact = redactor.redactAll;
  const redactItem = <Item extends { title: string; body: string }>(item: Item): Item => ({
    ...item,
    title: redact(item.title),
    body: redact(item.body),
  });
  return {
    ...forge,
    writeState(expected, files, message) {
      const entries = Object.entries(files).map(([path, content]) => [path, redactFile(redactor, path, content)]);
      return forge.writeState(expected, Object.fromEntries(entries), redact(message));
    },
    createIssue: (issue) => forge.createIssue(redactItem(issue)),
    createComment: (target, body, thread) => forge.createComment(target, redact(body), thread),
    editComment: (target, id, body) => forge.editComment(target, id, redact(body)),
    ensurePullRequest: (pull) => forge.ensurePullRequest(redactItem(pull)),
    updatePullRequest: (pull, change) =>
      forge.updatePullRequest(pull, {
        ...change,
        ...(change.title && { title: redactEdit(redactor, pull.title, change.title) }),
        ...(change.body && { body: redactEdit(redactor, pull.body, change.body) }),
      }),
  };
}

/**
 * Redacts only the changed lines of `updated`. The other lines are already published, and a user may have written them.
 */
function redactEdit(redactor: Redactor, current: string, updated: string): string {
  const currentLines = new Set(current.split('\n'));
  const lines = updated.split('\n');
  const start = lines.findIndex((line) => !currentLines.has(line));
  if (start < 0) return updated;
  const end = lines.findLastIndex((line) => !currentLines.has(line)) + 1;
  return [...lines.slice(0, start), redactor.redactAll(lines.slice(start, end).join('\n')), ...lines.slice(end)].join(
    '\n',
  );
}
