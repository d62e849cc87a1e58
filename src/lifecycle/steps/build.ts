import { getEvidence } from '../../domain/evidence.js';
import { t } from '../../domain/fixed-text.js';
import type { PullRequest } from '../../domain/forge-entities.js';
import type { WorkState } from '../../domain/work-state.js';
import type { BuildResult, StopResult } from '../../engine/types.js';
import type { MeteredRunContext, RunContext } from '../context.js';
import type { TaskSnapshot } from '../observe/snapshot.js';
import { refreshDescription } from '../publish/description-refresh.js';
import { describeFeedbackStatus, getFeedbackStatus } from '../publish/feedback-replies.js';
import { buildReply } from '../publish/replies.js';
import type { TaskState } from '../state/schema.js';
import { runWithEngine } from './engine-session.js';
import type { StepResult } from './step-result.js';

export function executeBuildStep(context: MeteredRunContext, snapshot: TaskSnapshot): Promise<StepResult> {
  return runWithEngine(context, snapshot, async (engine, initialWork) => {
    const { work, outcome } = await engine.build(initialWork);
    const isResubmitted = outcome.kind === 'passed' && snapshot.task.submitted?.head !== work.gateReport?.commit;
    if (!isResubmitted && !context.signal.aborted) await refreshDescription(context, snapshot, work);
    return isStopResult(outcome)
      ? toIncompleteResult(work, outcome)
      : buildFeedbackReplies(context, snapshot.task, work);
  });
}

export function executeSyncStep(
  context: MeteredRunContext,
  snapshot: TaskSnapshot,
  pull: PullRequest,
): Promise<StepResult> {
  return runWithEngine(context, snapshot, async (engine, initialWork) => {
    const { work, outcome } = await engine.sync(initialWork, await context.repository.fetchBaseHead(pull.base));
    return isStopResult(outcome)
      ? toIncompleteResult(work, outcome)
      : { task: { work, syncRequested: false, handoffDigest: undefined } };
  });
}

function isStopResult(outcome: BuildResult): outcome is StopResult {
  return outcome.kind === 'blocked' || outcome.kind === 'suspended';
}

function toIncompleteResult(work: WorkState, outcome: StopResult): StepResult {
  if (outcome.kind === 'blocked') return { task: { work }, block: outcome.block };
  // `decideNextStep` detects an exhausted budget, so only a timeout sets `yielded`.
  return { task: { work }, ...(outcome.reason === 'time' && { yielded: outcome }) };
}

/** Builds a reply for each of `task.pendingReplies`. Only a fixed thread is resolved. */
function buildFeedbackReplies(context: RunContext, task: TaskState, work: WorkState): StepResult {
  const head = work.gateReport?.commit ?? '';
  const handoffWarnings = [...task.handoffWarnings];
  const outbox = task.pendingReplies.map((pendingReply) => {
    const story = work.stories.find(({ id }) => id === pendingReply.story);
    const status = getFeedbackStatus(story, work);
    if (pendingReply.fromReviewer && status === 'unchanged')
      handoffWarnings.push(t`A blocking finding led to no change: ${pendingReply.url}`);
    if (pendingReply.fromReviewer && status !== 'unchanged' && status !== 'fixed')
      handoffWarnings.push(t`A blocking finding may not be fixed: ${pendingReply.url}`);
    const text = describeFeedbackStatus(status, story, head, pendingReply.reply);
    return { ...buildReply(context, task, pendingReply, text), resolve: status === 'fixed' };
  });
  const hasNewGaps = (getEvidence(work)?.unverified.length ?? 0) > (getEvidence(task.work)?.unverified.length ?? 0);
  const handoffHead = hasNewGaps || handoffWarnings.length > task.handoffWarnings.length ? null : task.handoffHead;
  return { task: { work, pendingReplies: [], handoffWarnings, handoffHead }, outbox };
}
