import { READY_LABEL } from '../../domain/forge-entities.js';
import { truncateLine } from '../../text/truncate.js';
import { toSessionJson } from '../public-json.js';
import { connectCliForge } from '../remote.js';
import { applyLateMerges } from '../sessions/late-merges.js';
import { formatSessionLabel, formatSessionStatus, listQueuedSessions } from '../sessions/listing.js';
import { loadCachedContext, lookUpOpenSessions } from '../sessions/lookup.js';
import { toFinishedSession } from '../sessions/mapping.js';
import { type CommandOutput, type CommonOptions, formatColumns, printNote } from '../terminal.js';

const MAX_NAME_CHARS = 40;

export async function runListCommand({
  repo,
  all,
  limit,
}: CommonOptions & { all: boolean; limit: number }): Promise<CommandOutput> {
  const context = await loadCachedContext(await connectCliForge(repo));
  const { finished } = context.stateStore.state;
  const [openLookups, queue] = await Promise.all([lookUpOpenSessions(context), listQueuedSessions(context, limit)]);
  if (queue.hasMore) printNote(`The queue has more than ${limit} issues. Raise --limit to see more.`);
  const finishedTasks = all ? (await applyLateMerges(context, finished.slice(-limit))).toReversed() : [];
  const sessions = [
    ...openLookups.map(({ session }) => session),
    ...queue.sessions,
    ...finishedTasks.map((task) => toFinishedSession(task, null)),
  ];
  const rows = sessions.map((session) => [
    formatSessionLabel(session),
    truncateLine(session.title, MAX_NAME_CHARS),
    formatSessionStatus(session),
    session.agent ?? '-',
    session.promptData ? `Asks: ${truncateLine(session.promptData.question, 2 * MAX_NAME_CHARS)}` : session.description,
  ]);
  const emptyMessage = `No tasks. Label an issue ${READY_LABEL}, or run: agent-action new "what you want"`;
  return {
    json: sessions.map(toSessionJson),
    text: rows.length > 0 ? formatColumns(['ID', 'NAME', 'STATUS', 'AGENT', 'DETAIL'], rows) : emptyMessage,
  };
}
