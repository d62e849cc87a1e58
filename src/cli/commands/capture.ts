import { getCommentKey, getTaskDirectory, parseCommentKey } from '../../lifecycle/keys.js';
import type { TaskSnapshot } from '../../lifecycle/observe/snapshot.js';
import { joinParagraphs } from '../../render/format.js';
import { formatStoryLine } from '../../render/terminal.js';
import { formatMarker } from '../../text/markers.js';
import { sanitizeTerminalText } from '../../text/sanitize.js';
import { toSessionJson } from '../public-json.js';
import { connectCliForge } from '../remote.js';
import { loadCachedContext, lookUpSession } from '../sessions/lookup.js';
import { describeSession } from '../sessions/session.js';
import { parseTaskReference } from '../sessions/task-reference.js';
import type { CommandOutput, CommonOptions } from '../terminal.js';

const MAX_COMMENTS = 3;

export async function runCaptureCommand(
  argument: string | undefined,
  options: CommonOptions & { lines: number },
): Promise<CommandOutput> {
  const id = parseTaskReference(argument);
  const context = await loadCachedContext(await connectCliForge(options.repo));
  const { session, snapshot, finished } = await lookUpSession(context, id);
  const finalReport = finished && (await context.stateStore.read(`${getTaskDirectory(finished)}/final-report.md`));
  const content = sanitizeTerminalText(
    snapshot ? formatTranscript(snapshot, options.lines) : (finalReport ?? ''),
  ).trim();
  return { json: { ...toSessionJson(session), content }, text: joinParagraphs(describeSession(session), content) };
}

function formatTranscript({ task, agentComments }: TaskSnapshot, historyLimit: number): string {
  const checklist = task.work.stories.map(formatStoryLine);
  const history = task.history
    .slice(-historyLimit)
    .map(({ at, title, details = [] }) => `${at.slice(11, 19)} ${[title, ...details].join(' | ')}`);
  const comments = agentComments
    .filter((comment) => parseCommentKey(comment)?.startsWith(getCommentKey(task, '')))
    .filter((comment) => parseCommentKey(comment) !== getCommentKey(task, 'progress'))
    .slice(-MAX_COMMENTS)
    .map(
      (comment) => `${comment.url}\n${comment.body.replace(formatMarker(parseCommentKey(comment) ?? ''), '').trim()}`,
    );
  return joinParagraphs(
    prependHeading('Checklist', checklist.join('\n')),
    prependHeading('History (UTC)', history.join('\n')),
    prependHeading('Latest comments', comments.join('\n\n')),
  );
}

function prependHeading(heading: string, text: string): string {
  return text && `${heading}:\n${text}`;
}
