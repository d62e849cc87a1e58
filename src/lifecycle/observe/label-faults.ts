import { hasLabel, type Issue, READY_LABEL } from '../../domain/forge-entities.js';
import type { ItemTarget } from '../../forge/forge.js';
import type { ReadContext } from '../context.js';
import { getSetupErrorKey, parseCommentKey } from '../keys.js';
import { isAgentComment } from './inbox.js';
import type { QueueEntry } from './queue.js';

/** An item whose `agent-ready` label does not count, and that has no comment saying so. */
export interface LabelFault {
  key: string;
  target: ItemTarget;
  issue: Issue;
  reason: string;
}

/** Makes no request. The key has the label's time, so each application of the label is reported once. */
export function listLabelFaults({ repositoryInfo }: ReadContext, skippedEntries: QueueEntry[]): LabelFault[] {
  return skippedEntries.flatMap(({ candidate, issue, skipReason, isUnapproved }) => {
    if (!isUnapproved || !skipReason || !issue?.labeled || !hasLabel(issue, READY_LABEL)) return [];
    const key = getSetupErrorKey(issue.number, `label:${issue.labeled.at}`);
    const isReported = issue.comments.some(
      (comment) => parseCommentKey(comment) === key && isAgentComment(comment, [repositoryInfo.self]),
    );
    return isReported ? [] : [{ key, target: { on: candidate.on, number: issue.number }, issue, reason: skipReason }];
  });
}
