import pLimit from 'p-limit';
import { getErrorMessage } from '../../domain/errors.js';
import { joinText } from '../../domain/fixed-text.js';
import type { Comment } from '../../domain/forge-entities.js';
import type { ItemTarget } from '../../forge/forge.js';
import type { ReadContext } from '../context.js';
import type { Decision } from '../decide.js';
import { findPostedComment, getCommentKey, parseCommentKey } from '../keys.js';
import type { TaskSnapshot } from '../observe/snapshot.js';
import { isAdopted } from '../state/open-tasks.js';
import type { TaskRecorder } from '../state/recorder.js';
import type { OutboxComment } from '../state/schema.js';
import { getTaskStatus } from '../task-status.js';
import { getLabelChange, LABELS } from './labels.js';
import { createProgressComment } from './progress-comment.js';
import { describeUnfinishedWork } from './unfinished-work.js';

/** The steps that update the labels. Other steps are short, and showing them would make the labels flicker. */
const VISIBLE_STEPS: Decision['step'][] = ['rest', 'finish', 'build', 'sync'];

/** Makes labels and comments match the state, writing only where they differ. A failure here never fails the task. */
export interface Publisher {
  /** Returns true if the progress comment, the labels and the outbox were all written. */
  publish(snapshot: TaskSnapshot, decision: Decision): Promise<boolean>;
  /** Schedules a rate-limited edit of the progress comment with the events of the running step. */
  scheduleProgressUpdate(): void;
  /** Writes the pending progress update immediately, bypassing the rate limit. */
  flush(): Promise<void>;
}

/** Runs `action` after `delayMs`. Returns a function that cancels it. */
export type Timer = (action: () => void, delayMs: number) => () => void;

interface PublishContext extends EffectRunner, Pick<ReadContext, 'forge' | 'config'> {
  recorder: TaskRecorder;
}

export function createPublisher(
  context: ReadContext & { timer: Timer },
  recorder: TaskRecorder,
  warn: (message: string) => void,
): Publisher {
  const progress = createProgressComment(context);
  const publishContext: PublishContext = {
    forge: context.forge,
    config: context.config,
    recorder,
    ...createEffectRunner(warn),
  };
  const { tryEffect } = publishContext;
  const runSerially = pLimit(1);
  let cancelEdit: (() => void) | undefined;

  function flush(): Promise<boolean> {
    cancelEdit?.();
    cancelEdit = undefined;
    return runSerially(tryEffect, 'the progress comment', async () => {
      const task = recorder.getLiveTask();
      if (task) await progress.write(task);
    });
  }

  function scheduleProgressUpdate(): void {
    cancelEdit ??= context.timer(flush, progress.getDelayMs());
  }

  return {
    scheduleProgressUpdate,
    flush: async () => void (await flush()),
    async publish(snapshot, decision) {
      const results = [];
      const taskStatus = getTaskStatus(decision);
      const notes = decision.step === 'finish' ? describeUnfinishedWork(snapshot) : [];
      const description = joinText([taskStatus.description, ...notes], '\n\n');
      await runSerially(() => progress.track(snapshot, { ...taskStatus, description }));
      const isFinalStep = decision.step === 'rest' || decision.step === 'finish';
      if (isFinalStep || (VISIBLE_STEPS.includes(decision.step) && progress.getDelayMs() === 0))
        results.push(await flush());
      if (VISIBLE_STEPS.includes(decision.step))
        results.push(await tryEffect('the labels', () => updatePhaseLabels(publishContext, snapshot, decision)));
      for (const item of snapshot.task.outbox)
        results.push(await tryEffect('a comment', () => postOutboxComment(publishContext, snapshot, item)));
      await tryEffect('a reaction', () => acknowledgeAndDeduplicateComments(publishContext, snapshot));
      return results.every(Boolean);
    },
  };
}

async function postOutboxComment(
  { forge, recorder, tryEffect, runOnce }: PublishContext,
  snapshot: TaskSnapshot,
  { name, on, thread, resolve, body }: OutboxComment,
): Promise<void> {
  const key = getCommentKey(snapshot.task, name);
  const target = resolveTarget(snapshot, on);
  const currentThread = snapshot.otherComments.find((comment) => comment.thread?.id === thread)?.thread;
  if (target && !findPostedComment(snapshot, name)) {
    // The reply is posted last, because its presence marks both writes as complete.
    if (resolve && currentThread && !currentThread.resolved) {
      await tryEffect('a resolved thread', () => forge.resolveThread(target.number, currentThread.id));
    }
    await runOnce(key, () => forge.createComment(target, body, currentThread?.id));
    return;
  }
  recorder.markDelivered(key);
}

async function updatePhaseLabels(
  { forge, config, tryEffect, runOnce }: PublishContext,
  snapshot: TaskSnapshot,
  decision: Decision,
): Promise<void> {
  const { phase } = getTaskStatus(decision);
  if (phase === 'paused' || phase === 'idle') return;
  for (const on of isAdopted(snapshot.task) ? (['pull'] as const) : (['issue', 'pull'] as const)) {
    const item = snapshot[on];
    const change = item && getLabelChange(item, phase === 'finished' ? null : phase);
    if (!item || !change || change.add.length + change.remove.length === 0) continue;
    if (change.add.length > 0) await runOnce('labels', () => forge.ensureLabels(LABELS));
    if (on === 'issue' && phase !== 'blocked' && phase !== 'finished') {
      const status = phase === 'implementing' ? config.project.in_progress : config.project.in_review;
      await tryEffect('the board status', () => forge.setProjectStatus(config.project, item.number, status));
    }
    await forge.updateLabels({ on, number: item.number }, change);
  }
}

async function acknowledgeAndDeduplicateComments(
  { forge, runOnce }: PublishContext,
  snapshot: TaskSnapshot,
): Promise<void> {
  const { inbox, agentComments } = snapshot;
  const unhandledComments = [...inbox.feedback, ...inbox.instructions.map(({ comment }) => comment)];
  for (const comment of unhandledComments.filter(({ acknowledged }) => !acknowledged)) {
    const target = resolveTarget(snapshot, comment.on);
    if (target) await runOnce(`acknowledge:${comment.id}`, () => forge.acknowledgeComment(target, comment));
  }
  for (const comment of findDuplicateComments(agentComments)) {
    const target = resolveTarget(snapshot, comment.on);
    if (target) await runOnce(`delete:${comment.id}`, () => forge.deleteComment(target, comment.id));
  }
}

/** Falls back to the issue if no pull request exists. An adopted pull request has no issue. */
function resolveTarget({ task, issue, pull }: TaskSnapshot, on: ItemTarget['on']): ItemTarget | null {
  if (on === 'pull' && pull) return { on, number: pull.number };
  return issue && { on: task.on, number: issue.number };
}

/** Two concurrent runs can post the same key. Returns every copy but the oldest. */
function findDuplicateComments(agentComments: Comment[]): Comment[] {
  const seenKeys = new Set<string | null>();
  return agentComments.filter((comment) => {
    const key = parseCommentKey(comment);
    const isDuplicate = seenKeys.has(key);
    seenKeys.add(key);
    return isDuplicate && comment.kind === 'issue_comment';
  });
}

type Effect = () => Promise<unknown>;

/** Error handling and deduplication for one run's forge writes. */
interface EffectRunner {
  /** Logs an error from `effect` as a warning. Returns true on success. */
  tryEffect(description: string, effect: Effect): Promise<boolean>;
  /** Skips `effect` if it already succeeded for `key` in this run, because reads may be stale. */
  runOnce(key: string, effect: Effect): Promise<void>;
}

function createEffectRunner(warn: (message: string) => void): EffectRunner {
  const completedKeys = new Set<string>();
  return {
    async tryEffect(description, effect) {
      try {
        await effect();
        return true;
      } catch (error) {
        warn(`Could not publish ${description}: ${getErrorMessage(error)}`);
        return false;
      }
    },
    async runOnce(key, effect) {
      if (completedKeys.has(key)) return;
      await effect();
      completedKeys.add(key);
    },
  };
}
