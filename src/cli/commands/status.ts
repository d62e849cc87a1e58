import { toSessionJson } from '../public-json.js';
import { connectCliForge } from '../remote.js';
import { loadCachedContext, lookUpSession } from '../sessions/lookup.js';
import { describeSession } from '../sessions/session.js';
import { parseTaskReference } from '../sessions/task-reference.js';
import type { CommandOutput, CommonOptions } from '../terminal.js';

export async function runStatusCommand(argument: string | undefined, { repo }: CommonOptions): Promise<CommandOutput> {
  const id = parseTaskReference(argument);
  const { session } = await lookUpSession(await loadCachedContext(await connectCliForge(repo)), id);
  return { json: toSessionJson(session), text: describeSession(session) };
}
