import { InputError } from '../../domain/errors.js';
import { type ItemTarget, STATE_BRANCH } from '../../forge/forge.js';
import { renderWithTranslator } from '../../render/locale/translation.js';
import { renderProgress } from '../../render/progress.js';
import { renderRequestSummary } from '../../render/request-summary.js';
import type { ReadContext } from '../context.js';
import { parseIssueRequest } from '../issue-request.js';
import { findPostedComment, getCommentKey, getTaskDirectory } from '../keys.js';
import { loadTranslator } from '../locale.js';
import type { TaskSnapshot } from '../observe/snapshot.js';
import { getTaskTarget, isAdopted } from '../state/open-tasks.js';
import type { TaskState } from '../state/schema.js';
import type { TaskStatus } from '../task-status.js';

const MIN_EDIT_INTERVAL_MS = 10_000;

/** The task's single progress comment, which is edited in place. */
interface ProgressComment {
  /** Locates the comment in `snapshot`, and sets the status for later writes. */
  track(snapshot: TaskSnapshot, taskStatus: TaskStatus): void;
  /** Creates or edits the comment immediately, unless its body is unchanged. */
  write(task: TaskState): Promise<void>;
  /** The time until the next edit is allowed; 0 if the comment does not exist. */
  getDelayMs(): number;
}

function summarizeRequest(task: TaskState): string {
  const { title, body, trusted } = task.request;
  try {
    return isAdopted(task) ? '' : renderRequestSummary(parseIssueRequest(body, { title }), trusted);
  } catch (error) {
    // The task's block reports an invalid request.
    if (error instanceof InputError) return '';
    throw error;
  }
}

export function createProgressComment({ forge, config, repositoryInfo, clock }: ReadContext): ProgressComment {
  let tracked: { snapshot: TaskSnapshot; taskStatus: TaskStatus; key: string } | null = null;
  let cachedComment: { id: string; body: string } | null = null;
  let writtenAtMs = Number.NEGATIVE_INFINITY;

  async function createComment(target: ItemTarget, body: string): Promise<string> {
    try {
      return await forge.createComment(target, body);
    } catch (error) {
      // The comment may have been created despite the error, so writes stop until the next `track` call.
      tracked = null;
      throw error;
    }
  }

  return {
    track(snapshot, taskStatus) {
      const key = getCommentKey(snapshot.task, 'progress');
      const postedComment = findPostedComment(snapshot, 'progress');
      // A stale read may omit the comment that this run just created.
      cachedComment = postedComment ?? (tracked?.key === key ? cachedComment : null);
      if (!postedComment && cachedComment) cachedComment = { id: cachedComment.id, body: '' };
      tracked = { snapshot, taskStatus, key };
    },
    getDelayMs: () => (cachedComment ? Math.max(0, writtenAtMs + MIN_EDIT_INTERVAL_MS - clock().getTime()) : 0),
    async write(task) {
      if (!config.progress.enabled || !tracked?.snapshot.issue) return;
      const { snapshot, taskStatus, key } = tracked;
      const body = renderWithTranslator(await loadTranslator(config, task), () =>
        renderProgress({
          ...task,
          key,
          requestSummary: summarizeRequest(task),
          phase: taskStatus.phase,
          status: taskStatus.status,
          summary: taskStatus.status === 'running' ? undefined : taskStatus.description,
          links: {
            pull: snapshot.pull?.url,
            run: task.runUrl ?? undefined,
            log: `${repositoryInfo.url}/${forge.branchRoute ?? 'tree'}/${STATE_BRANCH}/${getTaskDirectory(task)}`,
          },
        }),
      );
      if (cachedComment?.body.trim() === body.trim()) return;
      const target = getTaskTarget(task);
      const previousComment = cachedComment;
      writtenAtMs = clock().getTime();
      const isEdited = previousComment !== null && (await forge.editComment(target, previousComment.id, body));
      cachedComment = { id: isEdited ? previousComment.id : await createComment(target, body), body };
    },
  };
}
