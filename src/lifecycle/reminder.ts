import type { WaitReason } from './decide.js';
import type { TaskSnapshot } from './observe/snapshot.js';

const REMINDER_DELAY_MS = 48 * 3_600_000;

/** The name of the reminder for the task's block or handoff, if that has waited two days and has had none. */
export function getDueReminder({ task, now }: TaskSnapshot, reason: WaitReason): string | null {
  if (reason !== 'blocked' && reason !== 'awaiting_human' && reason !== 'merge_queue') return null;
  // Format 1 has no `handoffAt`. Its last save is the handoff or later.
  const sinceMs = Date.parse(task.block?.at ?? task.handoffAt ?? task.updatedAt);
  const name = `reminder:${task.block ? sinceMs : task.handoffHead}`;
  return now.getTime() - sinceMs >= REMINDER_DELAY_MS && task.lastReminder !== name ? name : null;
}
