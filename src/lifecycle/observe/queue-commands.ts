import type { Comment } from '../../domain/forge-entities.js';
import type { ItemTarget } from '../../forge/forge.js';
import { type AgentCommand, parseCommand } from '../../review/commands.js';
import type { ReadContext } from '../context.js';
import { getCommandKey, getCommentKey, parseCommentKey } from '../keys.js';
import { findFinishedTask, hasTarget, listOpenTasks } from '../state/open-tasks.js';
import { isAuthorizedUser } from './authorization.js';
import { isAgentComment } from './inbox.js';

/** An older command is stale, and one by an outsider stops costing a permission request. */
const MAX_AGE_MS = 3 * 24 * 3_600_000;

/** A command on an issue or a pull request that has no open task. */
export interface QueueCommand {
  target: ItemTarget;
  comment: Comment;
  name: AgentCommand['name'];
  /** The marker key of its reply. */
  replyKey: string;
}

/** The commands by users with write access that have neither a reply nor the agent's reaction, oldest first. */
export async function listQueueCommands(context: ReadContext): Promise<QueueCommand[]> {
  const { forge, repositoryInfo, stateStore, clock } = context;
  const { state } = stateStore;
  const tasks = listOpenTasks(state);
  const commands = (await forge.listRecentComments()).flatMap(({ target, branch, comments }) => {
    if (tasks.some((task) => hasTarget(task, target) || task.branch === branch)) return [];
    // An earlier command was addressed to the finished task. A forge's timestamps are rounded down to seconds.
    const finishedAt = findFinishedTask(state, target)?.finishedAt;
    const minTimeMs = Math.max(clock().getTime() - MAX_AGE_MS, finishedAt ? Date.parse(finishedAt) - 1000 : 0);
    const agentComments = comments.filter((comment) => isAgentComment(comment, [repositoryInfo.self]));
    return comments.flatMap((comment): QueueCommand[] => {
      if (comment.acknowledged || agentComments.includes(comment) || Date.parse(comment.createdAt) < minTimeMs)
        return [];
      const name = parseCommand(comment.body)?.name;
      if (!name) return [];
      const replyKey = getCommentKey(
        { on: target.on, issue: target.number, generation: 0 },
        `reply:${getCommandKey(comment)}`,
      );
      return agentComments.some((reply) => parseCommentKey(reply) === replyKey)
        ? []
        : [{ target, comment, name, replyKey }];
    });
  });
  const trusted = await Promise.all(commands.map(({ comment }) => isAuthorizedUser(forge, comment.author)));
  return commands
    .filter((_, index) => trusted[index])
    .sort((left, right) => Date.parse(left.comment.createdAt) - Date.parse(right.comment.createdAt));
}
