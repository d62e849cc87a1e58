import { getErrorMessage, InputError, SetupError, TransientError } from '../../domain/errors.js';
import { mapText, t } from '../../domain/fixed-text.js';
import { READY_LABEL } from '../../domain/forge-entities.js';
import { isPostedOnForge, type Notice, renderNotice, translateNotice } from '../../render/notice.js';
import { describeSkipReason } from '../../render/queue.js';
import type { ReadContext, RunContext } from '../context.js';
import { getSetupErrorKey, getTaskKey, parseCommentKey } from '../keys.js';
import { loadTranslator } from '../locale.js';
import { isAgentComment } from '../observe/inbox.js';
import type { LabelFault } from '../observe/label-faults.js';
import type { Snapshot, TaskSnapshot } from '../observe/snapshot.js';
import { OUTAGE_FIX } from '../outage.js';

const SETUP_ACTION = t`Fix the set-up fault below, then run the workflow by hand or wait for its schedule.`;

type NoticeContext = ReadContext & { recorder: Pick<RunContext['recorder'], 'redact'> };

interface UnsavedNotice extends Pick<Notice, 'kind' | 'lines'> {
  /** Notices with the same value are posted once on an issue. */
  deduplicationKey: string;
}

/**
 * Posts on the issue an `error` that cannot be saved as a block, such as a branch rule on the state branch or a token
 * that cannot dispatch the next run. Otherwise it would appear only in the log of a failed job.
 */
export async function postSetupError(context: NoticeContext, snapshot: Snapshot, error: unknown): Promise<void> {
  const { writeId, active } = context.stateStore.state;
  const message = getErrorMessage(error);
  // Messages of other errors may vary, so they get one notice until the state is next written.
  if (error instanceof SetupError) {
    await postNoticeOnce(context, snapshot, {
      deduplicationKey: error.fix,
      kind: 'blocked',
      lines: [SETUP_ACTION, message, error.fix],
    });
  } else if (error instanceof InputError) {
    await postNoticeOnce(context, snapshot, {
      deduplicationKey: message,
      kind: 'blocked',
      lines: [SETUP_ACTION, message],
    });
  } else if (!(error instanceof TransientError)) {
    const fix = t`If later runs fail too, read the log of the run and the report of \`agent-action doctor\`.`;
    await postNoticeOnce(context, snapshot, {
      deduplicationKey: `error:${writeId}`,
      kind: 'blocked',
      lines: [fix, message],
    });
  } else if (!active?.outage && isPostedOnForge('outage', context.config)) {
    const lines = [t`No reply is needed: later runs retry.`, message, t`If it lasts: ${OUTAGE_FIX}`];
    await postNoticeOnce(context, snapshot, { deduplicationKey: `outage:${writeId}`, kind: 'outage', lines });
  }
}

/** Never throws: the next task must start even if the issue takes no comments. */
export async function reportFailedCleanup(context: RunContext, snapshot: TaskSnapshot, cause: string): Promise<void> {
  const key = getTaskKey(snapshot.task);
  const lines = [
    t`Remove the ${READY_LABEL} label and the unneeded refs under refs/agent/${key}/ by hand. If the pull request was merged, close the issue.`,
    t`The task has ended, but its cleanup failed. ${cause}`,
  ];
  await postNoticeOnce(context, snapshot, {
    deduplicationKey: `cleanup:${key}`,
    kind: 'repeated_failure',
    lines,
  }).catch((error) =>
    context.recorder.emit({
      type: 'warning',
      message: t`Could not report the failed cleanup: ${getErrorMessage(error)}`,
    }),
  );
}

async function postNoticeOnce(
  { forge, repositoryInfo, recorder, config }: NoticeContext,
  snapshot: Snapshot,
  { deduplicationKey, kind, lines }: UnsavedNotice,
): Promise<void> {
  const issue = snapshot.task ? snapshot.issue : snapshot.next?.issue;
  if (!issue) return;
  const on = snapshot.task ? snapshot.task.on : (snapshot.next?.candidate.on ?? 'issue');
  const key = getSetupErrorKey(issue.number, deduplicationKey);
  if (
    issue.comments.some((comment) => parseCommentKey(comment) === key && isAgentComment(comment, [repositoryInfo.self]))
  )
    return;
  const translator = await loadTranslator(config, snapshot.task ?? { request: issue });
  const notice = translateNotice(translator, {
    key,
    kind,
    title: recorder.redact(issue.title),
    url: issue.url,
    lines: lines.map((line) => mapText(line, recorder.redact)),
    mention: snapshot.task?.mention ?? [issue.labeled?.by?.login ?? ''],
  });
  await forge.createComment({ on, number: issue.number }, renderNotice(notice));
}

/** Mentions nobody: the user who applied the label cannot fix this. */
export async function postLabelFault({ forge, recorder, config }: NoticeContext, fault: LabelFault): Promise<void> {
  const { key, target, issue, reason } = fault;
  const lines = [
    t`To queue this, someone with write access must remove the ${READY_LABEL} label and apply it again.`,
    describeSkipReason(reason),
  ];
  const title = recorder.redact(issue.title);
  const notice: Notice = { key, kind: 'blocked', title, url: issue.url, lines, mention: [] };
  const translator = await loadTranslator(config, { request: issue });
  await forge.createComment(target, renderNotice(translateNotice(translator, notice)));
}
