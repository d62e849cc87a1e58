import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isApprovalPhrase } from '../../domain/approval-phrases.js';
import type { Config } from '../../domain/config.js';
import { InputError } from '../../domain/errors.js';
import { getTaskSpendLimit, reachesLimit } from '../../domain/usage.js';
import type { Block } from '../../domain/work-state.js';
import { applyUserResponse, type UserResponse } from '../../domain/work-transitions.js';
import { decodePatch } from '../../engine/changes/patch.js';
import { excerptPatch } from '../../render/held-patch.js';
import { createRedactor } from '../../text/redact.js';
import { sanitizeTerminalText } from '../../text/sanitize.js';
import { printNote, promptForLine } from '../terminal.js';
import type { LocalTask } from './task.js';

const YES = /^(?:y|yes|approve)$/i;
const RETRY = /^(?:\/agent )?retry$/i;

export interface TerminalReply {
  answer?: string;
  approve?: boolean;
  retry?: boolean;
}

function isApprovable({ run, work }: LocalTask): boolean {
  return run.block?.kind === 'confirmation' || work.pendingChange.status === 'awaiting_approval';
}

/** Applies `reply` and clears the block. A block that requires an answer or approval remains if `reply` has neither. */
export function applyTerminalReply(task: LocalTask, reply: TerminalReply, config: Config): void {
  const { run, work } = task;
  const text = createRedactor(process.env).redactAll(reply.answer?.trim() ?? '');
  if (reply.approve && !run.block) throw new InputError('--approve requires a blocked task. Resume without --approve.');
  if (work.pendingChange.status === 'awaiting_approval' && isApprovalPhrase(text)) {
    printNote('To approve the held patch, type "y" at the prompt, or run: agent-action run --resume --approve');
    return;
  }
  const needsReply = isApprovable(task) || run.block?.kind === 'question';
  if (needsReply && !text && !reply.approve && !reply.retry) return;
  // An answer does not renew the budget. If `budget` was raised above the spend, the baseline is unchanged.
  if (
    run.block?.kind === 'budget' &&
    !text &&
    reachesLimit(work.usage, getTaskSpendLimit(config, run.budgetBaseline))
  ) {
    run.budgetBaseline = work.usage;
  }
  const response: UserResponse = reply.approve ? { kind: 'approve' } : { kind: reply.retry ? 'retry' : 'answer', text };
  task.work = applyUserResponse(work, run.block, response);
  run.block = null;
}

/** The readable diff of the patch that awaits approval, or null. */
export function readHeldDiff({ directory, work }: LocalTask): string | null {
  const path = join(directory, 'held.patch');
  if (work.pendingChange.status !== 'awaiting_approval' || !existsSync(path)) return null;
  const patch = createRedactor(process.env).redactAll(decodePatch(readFileSync(path, 'utf8')).toString());
  const { text, isTruncated } = excerptPatch(patch, work.pendingChange.storage.violationPaths);
  return isTruncated ? `${text}\n[The diff is incomplete. An approval covers the whole patch.]\n` : text;
}

export function describeBlock(task: LocalTask, block: Block): string {
  const diff = readHeldDiff(task);
  const patch = diff === null ? '' : `\n\n${diff}\nThe patch: ${task.directory}/held.patch`;
  return sanitizeTerminalText(`${block.message}${patch}\n${block.fix}`.trim());
}

/** Returns null without a terminal, or if the user enters nothing. */
export async function promptForReply(
  task: LocalTask,
  block: Block,
  signal: AbortSignal,
): Promise<TerminalReply | null> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return null;
  const requiresText = block.kind === 'question';
  const choice = requiresText ? '' : `"y" to ${isApprovable(task) ? 'approve' : 'retry'}, `;
  const prompt = `\n${describeBlock(task, block)}\nType ${choice}an answer, or nothing to stop here: `;
  const input = (await promptForLine(prompt, signal))?.trim();
  return input ? parseReply(input, block) : null;
}

export function parseReply(input: string, block: Block): TerminalReply {
  if (RETRY.test(input)) return { retry: true };
  return block.kind !== 'question' && YES.test(input) ? { approve: true } : { answer: input };
}
