import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';

/**
 * A worktree has a record in the scratch directory while it contains unsaved edits. Its files alone do not indicate
 * that: installs, hooks and gates also write to a worktree, and check out other commits in it.
 * Access is synchronous, so that a record exists before the first edit.
 */

const editRecordSchema = z.object({
  /** A worker's name, or `TASK_MEMBER`. */
  member: z.string(),
  directory: z.string(),
  /** The branch's head when the edits began. */
  head: z.string(),
  /** Null while only the files in `directory` contain the edits. */
  tree: z.string().nullable(),
  /** The files that `tree` lacks. */
  omissions: z.array(z.object({ path: z.string(), reason: z.string() })),
});

export type EditRecord = z.output<typeof editRecordSchema>;

export const RECOVERY_NOTE = 'The previous run ended abruptly. Its edits are in the work tree, and may be incomplete.';
/** The `member` of the task's own worktree. */
export const TASK_MEMBER = 'draft';
const RECORD_DIRECTORY = 'edits';

function getRecordPath(scratchDir: string, member: string): string {
  return join(scratchDir, RECORD_DIRECTORY, `${member}.json`);
}

export function writeEditRecord(scratchDir: string, record: EditRecord): void {
  const path = getRecordPath(scratchDir, record.member);
  mkdirSync(join(scratchDir, RECORD_DIRECTORY), { recursive: true });
  writeFileSync(`${path}.tmp`, JSON.stringify(record));
  renameSync(`${path}.tmp`, path);
}

export function readEditRecords(scratchDir: string): EditRecord[] {
  const directory = join(scratchDir, RECORD_DIRECTORY);
  return (existsSync(directory) ? readdirSync(directory) : [])
    .filter((name) => name.endsWith('.json'))
    .map((name) => editRecordSchema.parse(JSON.parse(readFileSync(join(directory, name), 'utf8'))));
}

export function hasEditRecord(scratchDir: string, member: string): boolean {
  return existsSync(getRecordPath(scratchDir, member));
}

export function removeEditRecord(scratchDir: string, member: string): void {
  rmSync(getRecordPath(scratchDir, member), { force: true });
}
