import type { ReadContext } from '../../lifecycle/context.js';
import { readQueue } from '../../lifecycle/observe/queue.js';
import { toQueuedSession } from './mapping.js';
import { formatSessionId, type Session } from './session.js';

const MAX_CONCURRENT_ISSUES = 8;

export async function listQueuedSessions(
  context: ReadContext,
  limit: number,
): Promise<{ sessions: Session[]; hasMore: boolean }> {
  const sessions: Session[] = [];
  let isFirst = true;
  for await (const entry of readQueue(context, Math.min(limit + 1, MAX_CONCURRENT_ISSUES))) {
    if (sessions.length === limit) return { sessions, hasMore: true };
    sessions.push(toQueuedSession(entry, context, isFirst));
    isFirst &&= entry.skipReason !== null;
  }
  return { sessions, hasMore: false };
}

export function formatSessionLabel({ id, on }: Session): string {
  return id === null ? 'draft' : formatSessionId({ id, on });
}

/** `sessionStatus` is `ready` for every task that needs nothing from the agent, so tables show the outcome or the reason. */
export function formatSessionStatus({ outcome, sessionStatus, sessionStatusReason }: Session): string {
  return outcome ?? (sessionStatus === 'ready' ? sessionStatusReason : sessionStatus);
}
