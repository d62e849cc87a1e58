import { isApprovalPhrase } from '../../domain/approval-phrases.js';
import { describeError, TransientError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { type Comment, isSameLogin, PAUSED_LABEL } from '../../domain/forge-entities.js';
import { spendSchema } from '../../domain/usage.js';
import type { Block } from '../../domain/work-state.js';
import { applyUserResponse, reduceWorkState } from '../../domain/work-transitions.js';
import { joinParagraphs, joinTextParagraphs } from '../../render/format.js';
import { COMMAND_REPLIES, HELP_TEXT } from '../../render/queue.js';
import { parseTaskChoices } from '../../request/task-choices.js';
import { type AgentCommand, stripCommand } from '../../review/commands.js';
import { getAuthorText } from '../../review/email/quoted-text.js';
import type { RunContext } from '../context.js';
import { decideNextStep, isBlockExpired } from '../decide.js';
import { getCommandKey, getFeedbackKey, getRequestKey } from '../keys.js';
import { listChangeRequesters } from '../observe/human-reviews.js';
import { type Inbox, type Instruction, isEmptyApproval } from '../observe/inbox.js';
import type { TaskSnapshot } from '../observe/snapshot.js';
import { LABELS } from '../publish/labels.js';
import { buildReply, formatLocation, getReplyTarget, sanitizeUserText } from '../publish/replies.js';
import { isBudgetBlock, renewDailyBudget } from '../state/budget.js';
import { getTaskTarget, isAdopted } from '../state/open-tasks.js';
import type { TaskUpdate } from '../state/recorder.js';
import type { TaskState } from '../state/schema.js';
import { getTaskStatus } from '../task-status.js';
import { clearBlock } from './block.js';

/** Applies only the oldest instruction, so that the next one is evaluated against the updated state. */
export async function applyInstruction(context: RunContext, snapshot: TaskSnapshot): Promise<undefined> {
  const { task, pull, inbox } = snapshot;
  const [instruction] = inbox.instructions;
  if (inbox.amendment)
    await context.recorder.saveUpdate({ message: 'Amend', task: applyAmendment(context, task, inbox.amendment) });
  else if (pull && snapshot.retargeted)
    await context.recorder.saveUpdate({ message: 'Retarget', task: applyRetarget(context, task, pull.base) });
  else if (isBlockExpired(snapshot, context.config))
    await context.recorder.saveUpdate({ message: 'Unblock', task: { block: null } });
  else if (instruction)
    await context.recorder.saveUpdate({
      message: 'Obey',
      ...(await buildInstructionUpdate(context, snapshot, instruction)),
    });
}

/** The gate report and a conflict concern the old base, so the head is gated and handed off again. */
function applyRetarget({ recorder, clock }: RunContext, task: TaskState, baseBranch: string): TaskState {
  recorder.emit({ type: 'note', message: t`The pull request targets ${baseBranch}` });
  const warning = t`The pull request was retargeted to ${baseBranch}. Check its diff again: commits of the old base that the new one lacks stay in the branch.`;
  return {
    ...task,
    baseBranch,
    retargetedAt: clock().toISOString(),
    work: reduceWorkState(task.work, { type: 'gate_report_expired' }),
    handoffHead: null,
    handoffWarnings: [...task.handoffWarnings.filter((other) => other !== warning), warning],
    block: task.block?.kind === 'conflict' ? null : task.block,
  };
}

/** Replaces the choices of the previous text, and their warnings, with those of `body`. */
function updateChoices(task: TaskState, body: string): Pick<TaskState, 'choices' | 'handoffWarnings'> {
  const previousWarnings = parseTaskChoices(task.request.body, task.request.trusted).warnings;
  const { choices, warnings } = parseTaskChoices(body, task.request.trusted);
  if (task.pullOpened && choices.baseBranch && ![task.choices.baseBranch, task.baseBranch].includes(choices.baseBranch))
    warnings.push(t`The issue now names the base branch ${choices.baseBranch}. Retarget the pull request to use it.`);
  const otherWarnings = task.handoffWarnings.filter((warning) => !previousWarnings.includes(warning));
  return { choices, handoffWarnings: [...otherWarnings, ...warnings] };
}

function applyAmendment(
  { recorder }: RunContext,
  task: TaskState,
  { title, body, labeledAt }: NonNullable<Inbox['amendment']>,
): TaskState {
  const request = {
    ...task.request,
    title: recorder.redact(title),
    body: recorder.redact(body),
    key: getRequestKey({ title, body }),
  };
  if (isAdopted(task) || request.key === task.request.key) return { ...task, labeledAt };
  recorder.emit({ type: 'note', message: t`The issue was edited` });
  const story = { title: t`Bring the work in line with the edited issue`, detail: '', source: 'human' as const };
  const work =
    task.work.route === null ? task.work : reduceWorkState(task.work, { type: 'stories_added', stories: [story] });
  const amendedTask = { ...task, ...updateChoices(task, request.body), work, request, labeledAt };
  return task.block?.kind === 'question' ? clearBlock(amendedTask) : amendedTask;
}

async function buildInstructionUpdate(
  context: RunContext,
  snapshot: TaskSnapshot,
  instruction: Instruction,
): Promise<Omit<TaskUpdate, 'message'>> {
  const { task, state } = snapshot;
  const { comment, command } = instruction;
  context.recorder.emit({
    type: 'note',
    message: command ? `${comment.author?.login}: /agent ${command.name}` : t`${comment.author?.login}: answered`,
  });

  const key = getCommandKey(comment);
  // As an answer, it would withdraw the held patch and cost a model call.
  if (
    !command &&
    task.work.pendingChange.status === 'awaiting_approval' &&
    (isEmptyApproval(comment) || isApprovalPhrase(sanitizeUserText(context, getAuthorText(comment))))
  ) {
    const reply = buildReply(context, task, getReplyTarget(comment, key), APPROVAL_COMMAND_HINT);
    return { task: markFeedbackHandled(task, comment), outbox: [reply] };
  }
  const handledTask: TaskState = { ...task, feedbackActions: { ...task.feedbackActions, [key]: 'answer' } };
  const result = command
    ? await applyCommand(context, { ...snapshot, task: handledTask }, command, instruction).catch(describeCommandError)
    : applyCommentAnswer(task, comment, prefixLocation(comment, sanitizeUserText(context, getAuthorText(comment))));
  if (typeof result === 'string' || 'reply' in result) {
    const { task: updatedTask, reply } = typeof result === 'string' ? { task: handledTask, reply: result } : result;
    return { task: updatedTask, outbox: [buildReply(context, task, getReplyTarget(comment, key), reply)] };
  }

  const renewsDailyBudget = command?.name === 'retry' && task.block?.kind === 'daily_budget';
  return { task: result, ...(renewsDailyBudget && { state: { dailySpend: renewDailyBudget(state) } }) };
}

/** A permanent `error` becomes a reply; otherwise the failing command would block all later commands. */
function describeCommandError(error: unknown): string {
  if (error instanceof TransientError) throw error;
  return t`The command failed. ${describeError(error)} Send it again once that is fixed.`;
}

/** Prefixes `text` with the path and lines of its review thread, without which it may be ambiguous. */
function prefixLocation({ thread }: Comment, text: string): string {
  return thread?.path ? `On ${formatLocation(thread.path, thread.lines)}: ${text}` : text;
}

const APPROVAL_COMMAND_HINT = t`To approve the held patch, say \`/agent approve\`. Nothing has been pushed yet.`;

const MODEL_BLOCK_KINDS: Block['kind'][] = ['question', 'confirmation', 'red_line', 'escalation'];

/** A string is a reply that changes nothing. */
type CommandResult = TaskState | string | { task: TaskState; reply: string };

async function applyCommand(
  context: RunContext,
  snapshot: TaskSnapshot,
  command: AgentCommand,
  { afterBlock, comment }: Instruction,
): Promise<CommandResult> {
  const { task } = snapshot;
  const commandText = sanitizeUserText(context, stripCommand(comment.body));
  switch (command.name) {
    case 'help':
      return HELP_TEXT;
    case 'status':
      return describeTaskStatus(context, snapshot);
    case 'skip':
      return { task: { ...markFeedbackHandled(task, comment), outcome: 'skipped' }, reply: COMMAND_REPLIES.skipped };
    case 'next':
      return COMMAND_REPLIES.alreadyStarted;
    case 'park':
      return { task: { ...task, parked: true }, reply: COMMAND_REPLIES.parked };
    case 'pause':
    case 'resume':
      await setPaused(context, snapshot, command.name === 'pause');
      return command.name === 'pause' ? COMMAND_REPLIES.paused : COMMAND_REPLIES.resumed;
    case 'sync':
      return { ...(task.block?.kind === 'conflict' ? clearBlock(task) : task), syncRequested: true };
    case 'replan': {
      const work = applyUserResponse(task.work, task.block, { kind: 'replan', text: commandText });
      const replanned = { ...markFeedbackHandled(task, comment), work };
      return afterBlock && !isBudgetBlock(task.block) ? clearBlock(replanned) : replanned;
    }
    case 'approve':
      if (!afterBlock || (task.block?.kind !== 'red_line' && task.block?.kind !== 'confirmation')) {
        return t`Nothing was waiting for approval when this was written.`;
      }
      return clearBlock(task, { kind: 'approve', login: comment.author?.login });
    case 'retry': {
      if (task.outage?.retryAt) return { ...task, outage: { ...task.outage, retryAt: null } };
      if (!task.block) return t`Nothing is blocked. ${await describeTaskStatus(context, snapshot)}`;
      // A retry renews budgets and discards a pending patch, so it must be written after the block's notice.
      if (!afterBlock) return t`The task was blocked after this was written. Read why, then say it again to go on.`;
      if (task.block.kind === 'budget')
        return clearBlock({ ...task, budgetBaseline: spendSchema.parse(task.work.usage) });
      const text = joinParagraphs(
        sanitizeUserText(context, collectReporterAnswers(snapshot, comment.createdAt)),
        commandText,
      );
      return applyCommentAnswer(task, comment, text, 'retry');
    }
  }
}

/** Clears the block. For `MODEL_BLOCK_KINDS`, `text` goes to the model; otherwise `comment` remains feedback. */
function applyCommentAnswer(
  task: TaskState,
  comment: Comment,
  text: string,
  kind: 'answer' | 'retry' = 'answer',
): TaskState {
  const isModelBlock = task.block && MODEL_BLOCK_KINDS.includes(task.block.kind);
  return isModelBlock
    ? clearBlock(markFeedbackHandled(task, comment), { kind, text })
    : clearBlock(task, { kind, text: '' });
}

function markFeedbackHandled(task: TaskState, comment: Comment): TaskState {
  return { ...task, feedbackActions: { ...task.feedbackActions, [getFeedbackKey(comment)]: 'answer' } };
}

async function describeTaskStatus({ config, forge }: RunContext, snapshot: TaskSnapshot): Promise<string> {
  const { task, inbox, pull } = snapshot;
  const logins = pull ? await listChangeRequesters(forge, pull) : [];
  const taskStatus = getTaskStatus(decideNextStep({ ...snapshot, inbox: { ...inbox, instructions: [] } }, config));
  return joinTextParagraphs(
    taskStatus.description,
    task.block?.message,
    logins.length > 0 && t`Changes are requested by ${logins.join(', ')}.`,
  );
}

async function setPaused({ forge }: RunContext, snapshot: TaskSnapshot, paused: boolean): Promise<void> {
  const issue = getTaskTarget(snapshot.task);
  if (paused) {
    await forge.ensureLabels(LABELS);
    await forge.updateLabels(issue, { add: [PAUSED_LABEL], remove: [] });
    return;
  }
  const targets =
    snapshot.pull && !isAdopted(snapshot.task)
      ? [issue, { on: 'pull' as const, number: snapshot.pull.number }]
      : [issue];
  for (const target of targets) await forge.updateLabels(target, { add: [], remove: [PAUSED_LABEL] });
}

/** The unhandled comments by an untrusted issue author up to `commandCreatedAt`, which the command authorizes. */
function collectReporterAnswers({ task, issue, otherComments }: TaskSnapshot, commandCreatedAt: string): string {
  const { block } = task;
  const reporter = issue?.author?.login;
  if (block?.kind !== 'question' || task.request.trusted || !reporter) return '';
  return otherComments
    .filter(({ author }) => isSameLogin(author?.login, reporter))
    .filter((comment) => !(getFeedbackKey(comment) in task.feedbackActions))
    .filter(({ updatedAt }) => Date.parse(updatedAt) <= Date.parse(commandCreatedAt))
    .map((comment) => `The reporter, who has no write access, wrote: ${getAuthorText(comment)}`)
    .join('\n\n');
}
