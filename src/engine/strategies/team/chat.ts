import * as z from 'zod';
import { defineTool, type Tool } from '../../../agent/tools/tool.js';
import { quoteData } from '../../../context/quote.js';
import { mapText, t } from '../../../domain/fixed-text.js';
import { escapeInline } from '../../../render/escape.js';
import { truncateLine } from '../../../text/truncate.js';
import type { EngineContext } from '../../context.js';

const CHAT_FILE = 'team-chat.md';
const MAX_MESSAGE_CHARS = 600;
const MAX_MESSAGES = 100;

/** The team's shared log. */
export interface TeamChat {
  postMessage(member: string, text: string): void;
  /** Returns a function that returns the other members' messages since its last call, quoted, or ''. */
  createReader(member: string): () => string;
  createTool(member: string): Tool;
}

export async function loadTeamChat({ backend, store, redactor }: EngineContext): Promise<TeamChat> {
  const lines = ((await backend.readTaskFile(CHAT_FILE)) ?? '').split('\n').filter(Boolean);

  function postMessage(member: string, text: string): void {
    const message = mapText(text, (line) => truncateLine(redactor.redactAll(line), MAX_MESSAGE_CHARS));
    lines.push(`- ${member}: ${escapeInline(message)}`);
    store.putFile(CHAT_FILE, `${lines.slice(-MAX_MESSAGES).join('\n')}\n`);
    store.emitEvent({ type: 'note', message: t`${member}: ${message}` });
  }

  return {
    postMessage,
    createReader(member) {
      let readCount = 0;
      return () => {
        const newLines = lines.slice(readCount).filter((line) => !line.startsWith(`- ${member}:`));
        readCount = lines.length;
        return newLines.length > 0 ? quoteData('the team chat', newLines.join('\n')) : '';
      };
    },
    createTool: (member) =>
      defineTool({
        name: 'chat',
        description: "Post to the team's chat. The others' messages reach you by themselves.",
        input: z.object({ message: z.string() }),
        async run({ message }) {
          postMessage(member, message);
          return { ok: true, text: 'Posted.' };
        },
      }),
  };
}
