import { parseJson } from '../domain/json.js';
import type { Redactor } from './redact.js';

/** A later run looks things up by these fields, so masking a coincidental match would corrupt the state. */
const IDENTIFIER_FIELDS = new Set(['baseBranch', 'branch', 'key', 'lastReminder', 'thread', 'workflow', 'writeId']);
const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
const OBJECT_ID_FIELDS = new Set(['base', 'head', 'commit', 'parent', 'hash', 'handoffHead', 'mergeRequestedHead']);

/**
 * The redacted `content` of a task's record. JSON is redacted value by value, so it stays valid.
 * A patch is approved by its hash and is returned unchanged: `storePatch` has masked it.
 */
export function redactFile(redactor: Redactor, path: string, content: string): string {
  if (path.endsWith('.patch')) return content;
  if (path.endsWith('.json')) return redactJson(redactor, content);
  if (!path.endsWith('.jsonl')) return redactor.redactAll(content);
  return content.replace(/[^\n]+/g, (line) => redactJson(redactor, line));
}

function redactJson(redactor: Redactor, text: string): string {
  const data = parseJson(text);
  if (!data) return redactor.redactAll(text);
  const redacted = JSON.stringify(data, (field, value) =>
    typeof value === 'string' && !isIdentifier(field, value) ? redactor.redactAll(value) : value,
  );
  return redacted === JSON.stringify(data) ? text : redacted + text.slice(text.trimEnd().length);
}

function isIdentifier(field: string, value: string): boolean {
  return IDENTIFIER_FIELDS.has(field) || (OBJECT_ID_FIELDS.has(field) && OBJECT_ID.test(value));
}
