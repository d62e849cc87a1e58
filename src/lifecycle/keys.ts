import { createHash } from 'node:crypto';
import { memoizeText } from '../async/memoize.js';
import type { Check, Comment, Issue } from '../domain/forge-entities.js';
import { AGENT_BRANCH_PREFIX } from '../domain/forge-entities.js';
import { parseMarkerKey } from '../text/markers.js';
import { toSlug } from '../text/slug.js';
import type { TaskState } from './state/schema.js';

/** Deterministic keys that make side effects idempotent across runs. */

interface TaskId {
  on?: TaskState['on'];
  issue: number;
  generation: number;
}

export function getTaskKey({ on, issue, generation }: TaskId): string {
  return `${on === 'pull' ? 'pull-' : ''}${issue}-${generation}`;
}

export function getTaskDirectory(task: TaskId): string {
  return `tasks/${getTaskKey(task)}`;
}

export function getCommentKey(task: TaskId, name: string): string {
  return `${getTaskKey(task)}:${name}`;
}

/** The marker is on the first line of `body`, or on the last if a reviewer's trigger phrase must come first. */
export function parseCommentKey({ body }: Comment): string | null {
  return parseMarkerKey(body) ?? parseMarkerKey(body.trimEnd().split('\n').at(-1) ?? '');
}

/** The comment in `agentComments` with the key for `name`. It may be missing from a stale read. */
export function findPostedComment(
  { task, agentComments }: { task: TaskId; agentComments: Comment[] },
  name: string,
): Comment | undefined {
  const key = getCommentKey(task, name);
  return agentComments.find((comment) => parseCommentKey(comment) === key);
}

export function hasUnsentComments(snapshot: { task: TaskState; agentComments: Comment[] }): boolean {
  return snapshot.task.outbox.some(({ name }) => !findPostedComment(snapshot, name));
}

/** Outside refs/heads, so a push triggers no CI. One ref per `commit`, so no force-push is needed. */
export function getCheckpointRef(task: TaskId, commit: string): string {
  return `refs/agent/${getTaskKey(task)}/${commit}`;
}

export function getBranchPrefix(issue: number): string {
  return `${AGENT_BRANCH_PREFIX}${issue}-`;
}

export function getBranchName({ issue, generation }: TaskId, title: string): string {
  return `${getBranchPrefix(issue)}${toSlug(title)}${generation > 1 ? `--gen-${generation}` : ''}`;
}

export function parseGeneration(branch: string): number {
  return Number(/--gen-(\d+)$/.exec(branch)?.[1] ?? 1);
}

const computeShortHash = memoizeText((text): string => {
  return createHash('sha256').update(text).digest('hex').slice(0, 12);
});

/** Includes `comment.body`, so an edited comment counts as new feedback. */
export function getFeedbackKey(comment: Comment): string {
  return computeShortHash(`${comment.id}\n${comment.body}`);
}

/** Excludes `comment.body`, so editing an old `/agent approve` cannot approve a newer patch. */
export function getCommandKey(comment: Comment): string {
  return computeShortHash(comment.id);
}

/** Ignores checkbox state and line endings, which do not change the request. */
export function getRequestKey({ title, body }: Pick<Issue, 'title' | 'body'>): string {
  return computeShortHash(
    `${title}\n${body}`
      .replaceAll('\r\n', '\n')
      .replace(/\[[xX]\]/g, '[ ]')
      .trim(),
  );
}

/** Includes a hash of `lines`, so the same `head` gets a new notice when the text changes. */
export function getHandoffNoticeName(head: string, lines: string[]): string {
  return `test:${head}:${computeShortHash(lines.join('\n'))}`;
}

/** Uses generation 0, because the error may prevent a task from starting. */
export function getSetupErrorKey(issue: number, deduplicationKey: string): string {
  return getCommentKey({ issue, generation: 0 }, `stopped:${computeShortHash(deduplicationKey)}`);
}

export function getCheckKey(check: Check, head: string): string {
  return computeShortHash(`${head}\n${check.name}`);
}

/** Added to `task.feedbackActions` after a handoff reports that `check` did not run. */
export function getNotRunKey(check: Check, head: string): string {
  return computeShortHash(`${head}\n${check.name}\n${check.state}`);
}
