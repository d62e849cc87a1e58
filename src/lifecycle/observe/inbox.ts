import type { Config } from '../../domain/config.js';
import { type Comment, hasLabel, type Issue, isSameLogin, READY_LABEL } from '../../domain/forge-entities.js';
import type { Forge } from '../../forge/forge.js';
import { parseCommand, stripCommand } from '../../review/commands.js';
import { getAuthorText } from '../../review/email/quoted-text.js';
import { isReviewer, isReviewRequest } from '../../review/reviewers.js';
import { findPostedComment, getCommandKey, getFeedbackKey, getRequestKey, parseCommentKey } from '../keys.js';
import { isBudgetBlock } from '../state/budget.js';
import { isAdopted } from '../state/open-tasks.js';
import type { TaskState } from '../state/schema.js';
import { getUnapprovedReason, isAuthorizedUser } from './authorization.js';

export interface Instruction {
  comment: Comment;
  /** Null for a plain-text answer to a block. During a budget block, plain text is queued as feedback instead. */
  command: ReturnType<typeof parseCommand>;
  /** True if `comment` was created after the current block's notice, so its author could have read the notice. */
  afterBlock: boolean;
}

/** Unhandled input from users with write access, oldest first. */
export interface Inbox {
  instructions: Instruction[];
  feedback: Comment[];
  /** A newly approved text of the issue, or a new label on the same text. */
  amendment: (Pick<TaskState, 'labeledAt'> & Pick<Issue, 'title' | 'body'>) | null;
}

/** Requires both the marker and the author: anyone can copy a marker, and a personal token shares a user's login. */
export function isAgentComment(comment: Comment, agentLogins: string[]): boolean {
  return parseCommentKey(comment) !== null && agentLogins.some((login) => isSameLogin(comment.author?.login, login));
}

/** An approving review with no text. */
export function isEmptyApproval({ reviewState, body }: Comment): boolean {
  return reviewState === 'APPROVED' && body.trim() === '';
}

export function getBlockNoticeName(block: { at: string }): string {
  return `blocked:${Date.parse(block.at)}`;
}

interface InboxSource {
  forge: Forge;
  config: Config;
  task: TaskState;
  issue: Issue | null;
  agentComments: Comment[];
  otherComments: Comment[];
}

export async function readInbox(source: InboxSource): Promise<Inbox> {
  const { forge, config, task, otherComments } = source;
  const blockedAtMs = getBlockTimeMs(source);
  // Its author expects the held patch to be pushed, so it is answered with the command.
  const approvesHeldPatch = (comment: Comment): boolean =>
    isEmptyApproval(comment) &&
    task.block?.kind === 'red_line' &&
    task.work.pendingChange.status === 'awaiting_approval' &&
    Date.parse(comment.createdAt) >= blockedAtMs;
  const unhandledComments = otherComments.filter(
    (comment) =>
      (getAuthorText(comment).trim() !== '' || approvesHeldPatch(comment)) &&
      !isHandled(comment, task) &&
      (!isReviewer(comment.author, config) || hasUnhandledCommand(comment, task)) &&
      !isReviewRequest(getAuthorText(comment), config),
  );
  const [amendment, trusted] = await Promise.all([
    readAmendment(source),
    Promise.all(unhandledComments.map((comment) => isAuthorizedUser(forge, comment.author))),
  ]);

  const inbox: Inbox = { instructions: [], feedback: [], amendment };
  for (const comment of unhandledComments.filter((_, index) => trusted[index])) {
    const command = parseCommand(comment.body);
    const afterBlock = Date.parse(comment.createdAt) >= blockedAtMs;
    const isInstruction = command
      ? !(getCommandKey(comment) in task.feedbackActions)
      : afterBlock && !isBudgetBlock(task.block) && !isAddressedToOtherUser(comment, task);
    if (isInstruction) inbox.instructions.push({ comment, command, afterBlock });
    else inbox.feedback.push(comment);
  }
  return inbox;
}

/** The commands of a user in `config.reviewers` still apply. Their other comments are classified as reviews. */
function hasUnhandledCommand(comment: Comment, { feedbackActions }: TaskState): boolean {
  return parseCommand(comment.body) !== null && !(getCommandKey(comment) in feedbackActions);
}

/** After a command is applied, any remaining text in its comment is still unhandled feedback. */
function isHandled(comment: Comment, { feedbackActions }: TaskState): boolean {
  return (
    getFeedbackKey(comment) in feedbackActions ||
    (getCommandKey(comment) in feedbackActions && stripCommand(comment.body) === '')
  );
}

/** Prefers the notice's `createdAt`, which uses the forge's clock like the comments that it is compared with. */
function getBlockTimeMs({ task, agentComments }: InboxSource): number {
  if (!task.block) return Number.POSITIVE_INFINITY;
  const name = getBlockNoticeName(task.block);
  const notice = findPostedComment({ task, agentComments }, name);
  if (notice) return Date.parse(notice.createdAt);
  const isUnsent = task.outbox.some((comment) => comment.name === name);
  return isUnsent ? Number.POSITIVE_INFINITY : Date.parse(task.block.at);
}

function isAddressedToOtherUser(comment: Comment, task: TaskState): boolean {
  const addressee = /^\s*@([\w./-]+)/.exec(comment.body)?.[1];
  return (
    addressee !== undefined && !task.agentLogins.some((login) => isSameLogin(addressee, login.replace('[bot]', '')))
  );
}

async function readAmendment({ forge, config, task, issue }: InboxSource): Promise<Inbox['amendment']> {
  if (!issue) return null;
  const labeledAt = (hasLabel(issue, READY_LABEL) ? issue.labeled?.at : null) ?? task.labeledAt;
  if (labeledAt === task.labeledAt && (isAdopted(task) || getRequestKey(issue) === task.request.key)) return null;
  return (await getUnapprovedReason(forge, config, issue, task.epic !== null))
    ? null
    : { title: issue.title, body: issue.body, labeledAt };
}
