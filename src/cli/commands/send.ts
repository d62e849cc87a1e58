import { text as readAll } from 'node:stream/consumers';
import { InputError } from '../../domain/errors.js';
import { listOpenTasks } from '../../lifecycle/state/open-tasks.js';
import { MAX_BODY_CHARS } from '../../render/escape.js';
import { COMMANDS, parseCommand } from '../../review/commands.js';
import { assertNoSecret, assertWriteAccess, connectCliForge } from '../remote.js';
import { loadCachedContext, lookUpSession } from '../sessions/lookup.js';
import { formatIdArgument, formatSessionId } from '../sessions/session.js';
import { tryParseTaskReference } from '../sessions/task-reference.js';
import type { CommandOutput, CommonOptions } from '../terminal.js';

const QUEUE_COMMANDS = ['status', 'next', 'pause', 'resume', 'skip', 'help'];

/** Posts a comment as the authenticated user. The agent's next run processes it like any other comment. */
export async function runSendCommand(words: string[], { repo }: CommonOptions): Promise<CommandOutput> {
  const id = tryParseTaskReference(words[0] ?? '');
  const message = await readMessage(id ? words.slice(1) : words);
  const forge = await connectCliForge(repo);
  assertNoSecret(message);
  const context = await loadCachedContext(forge);
  const taskIds = listOpenTasks(context.stateStore.state).map(({ issue, on }) => formatSessionId({ id: issue, on }));
  if (!id && taskIds.length > 1)
    throw new InputError(`Several tasks are open (${taskIds.join(', ')}). Give the number of one before the message.`);
  const [{ session, snapshot }] = await Promise.all([
    lookUpSession(context, id ?? tryParseTaskReference(taskIds[0] ?? '')),
    assertWriteAccess(forge, context.repositoryInfo),
  ]);

  if (session.id === null || !session.isRunning || session.outcome) {
    throw new InputError(`There is no task to send that to. ${session.description}`);
  }
  const command = parseCommand(message);
  if (!snapshot && command && !QUEUE_COMMANDS.includes(command.name)) {
    throw new InputError(
      `${formatSessionId(session)} has not started, so /agent ${command.name} would be lost. Send it once it has.`,
    );
  }
  await forge.createComment({ on: session.on, number: session.id }, message);
  return {
    json: { id: session.id, url: session.url, sent: true },
    text: `Sent to ${formatSessionId(session)}. Follow it with: agent-action wait ${formatIdArgument(session)}`,
  };
}

async function readMessage(words: string[]): Promise<string> {
  const argumentText = words.join(' ');
  const message = (argumentText === '-' ? await readAll(process.stdin) : argumentText).trim();
  if (!message) {
    const commands = COMMANDS.join(', ');
    throw new InputError(`Give a message after the task's number: plain words, or /agent and one of ${commands}.`);
  }
  if (message.length > MAX_BODY_CHARS) {
    throw new InputError(
      `The message has ${message.length} characters, over the limit of ${MAX_BODY_CHARS} characters for a comment. Shorten it.`,
    );
  }
  return message;
}
