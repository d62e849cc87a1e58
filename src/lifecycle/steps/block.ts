import { getErrorMessage } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import type { Block } from '../../domain/work-state.js';
import { applyUserResponse, type UserResponse } from '../../domain/work-transitions.js';
import { QUESTION_FIX } from '../../engine/results.js';
import { describeQueueLength, PARK_HINT, QUEUE_GOES_ON } from '../../render/queue.js';
import type { RunContext } from '../context.js';
import { type BlockCause, MAX_ATTEMPTS, MAX_RUNS } from '../decide.js';
import { getBlockNoticeName } from '../observe/inbox.js';
import { listWaitingItems } from '../observe/queue.js';
import type { TaskSnapshot } from '../observe/snapshot.js';
import { describeHeldPatch } from '../publish/approval-request.js';
import { blocksQueue } from '../state/open-tasks.js';
import type { TaskUpdate } from '../state/recorder.js';
import type { TaskState } from '../state/schema.js';

const RETRY_HINT = t`Fix the cause below, then say \`/agent retry\` or reply here.`;
const UNBLOCK_HINTS: Partial<Record<Block['kind'], string>> = {
  question: t`Answer in a comment. An outside reporter's answer counts once a maintainer says \`/agent retry\`.`,
  confirmation: t`Say \`/agent approve\` to go ahead, or reply with what to change.`,
  red_line: t`Say \`/agent approve\` to push exactly this patch, or reply with what to do instead.`,
  escalation: t`Reply with how to go on, or say \`/agent replan\`.`,
  review_rounds: t`Read the findings below, then reply with what to do, or say \`/agent retry\` for more rounds.`,
  ci_rounds: t`Look at the failing checks below, then reply with what to do, or say \`/agent retry\` for more rounds.`,
  runs: t`Check the progress so far, then say \`/agent retry\` to go on.`,
  history: t`Check the branch, then say \`/agent retry\` to go on.`,
  conflict: t`Say \`/agent sync\` to have the base branch merged in, or resolve the conflict yourself.`,
  budget: t`Say \`/agent retry\` to grant the same budget again, or raise it in the settings.`,
  daily_budget: t`Say \`/agent retry\` to go on now. Otherwise work goes on after midnight UTC.`,
};

export async function executeBlockStep(
  context: RunContext,
  snapshot: TaskSnapshot,
  cause: BlockCause,
): Promise<undefined> {
  const { task, notices } = await buildBlockUpdate(context, snapshot, describeCause(cause, snapshot.task));
  await context.recorder.saveUpdate({ message: 'Block', task: { ...task, runningStep: null }, notices });
}

function describeCause(cause: BlockCause, task: TaskState): Block {
  const messages: Record<BlockCause, string> = {
    failures: t`The same step failed ${MAX_ATTEMPTS} times. ${task.lastError || t`The last run was stopped before it ended.`}`,
    conflict: t`The branch conflicts with its base branch.`,
    runs: t`This task has taken ${MAX_RUNS} rounds of work since a person last stepped in.`,
    budget: t`This task has reached its budget, at $${task.work.usage.usd.toFixed(2)}. The work so far is kept.`,
    daily_budget: t`Today's budget is spent. The work so far is kept.`,
  };
  return { kind: cause, message: messages[cause], fix: cause === 'failures' ? describeFailureFix(task) : '' };
}

function describeFailureFix({ lastError, runUrl }: TaskState): string {
  const fix = lastError
    ? t`Remove the cause of that error; \`agent-action doctor\` checks permissions, branch rules and models.`
    : t`Check that the job's timeout exceeds run_minutes, and that the runner has enough memory and disk.`;
  return runUrl ? t`${fix} The last run: ${runUrl}` : fix;
}

/** Builds the block and its notice, which must be saved in the same write. */
export async function buildBlockUpdate(
  context: RunContext,
  { task, pull }: TaskSnapshot,
  { kind, message, fix }: Block,
): Promise<Required<Pick<TaskUpdate, 'task' | 'notices'>>> {
  const { stateStore, recorder } = context;
  const at = context.clock().toISOString();
  const block = { kind, message: recorder.redact(message), fix: recorder.redact(fix), at, head: pull?.head ?? null };
  recorder.emit({ type: 'note', message: t`Blocked: ${message}` });
  const queueStatus = await describeQueueImpact(context, task, kind);
  // `task` is from the start of the step, before the patch was held.
  const heldPatch = kind === 'red_line' ? await describeHeldPatch(context, stateStore.state.active ?? task) : null;
  const unblockHint = (kind === 'red_line' && !heldPatch ? undefined : UNBLOCK_HINTS[kind]) ?? RETRY_HINT;
  // `unblockHint` already asks for the answer.
  const fixLine = fix === QUESTION_FIX ? '' : block.fix;
  const lines = [unblockHint, block.message, heldPatch ? heldPatch.line : fixLine, queueStatus];
  const target =
    pull && kind !== 'question' && kind !== 'setup'
      ? { on: 'pull' as const, url: pull.url }
      : { on: 'issue' as const, url: task.url };
  return {
    task: { block, outage: null },
    notices: [
      {
        name: getBlockNoticeName(block),
        kind: 'blocked',
        lines: lines.filter(Boolean),
        attachment: heldPatch?.attachment,
        ...target,
      },
    ],
  };
}

async function describeQueueImpact(context: RunContext, task: TaskState, kind: Block['kind']): Promise<string> {
  const holdsSlot = blocksQueue(context.stateStore.state, task, context.config);
  if (!holdsSlot && kind !== 'daily_budget') return QUEUE_GOES_ON;
  const queueLength = await listWaitingItems(context).then(
    (items) => describeQueueLength(items.length),
    (error) => t`The backlog could not be read: ${getErrorMessage(error)}`,
  );
  return kind === 'daily_budget' ? queueLength : t`${queueLength} ${PARK_HINT}`;
}

/** Clears `task.block` with `response` and resets the attempt, run and round counters. Does not renew any budget. */
export function clearBlock(task: TaskState, response: UserResponse = { kind: 'answer', text: '' }): TaskState {
  if (!task.block) return task;
  return {
    ...task,
    block: null,
    attempts: {},
    runCount: 0,
    rounds: { ...task.rounds, review: 0, ci: 0 },
    work: applyUserResponse(task.work, task.block, response),
    ...(task.block.kind === 'history' && { head: null }),
  };
}
