import { describeError, SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { type Check, isSameLogin, type PullRequest } from '../../domain/forge-entities.js';
import { isClientError } from '../../forge/client-error.js';
import { isReviewer } from '../../review/reviewers.js';
import type { RunContext } from '../context.js';
import { getCheckKey } from '../keys.js';
import { listChangeRequesters } from '../observe/human-reviews.js';
import type { TaskSnapshot } from '../observe/snapshot.js';
import { isAdopted } from '../state/open-tasks.js';
import type { TaskState } from '../state/schema.js';

/** Saves the ids of the failures first. A rerun changes them, so after a crash they show whether it was started. */
export async function executeRerunStep(context: RunContext, { task, verdicts }: TaskSnapshot): Promise<undefined> {
  const { forge, recorder, clock } = context;
  const checks = verdicts.reruns?.dueChecks ?? [];
  const reruns = { ...task.reruns };
  function setStatus(check: Check, status: TaskState['reruns'][string]['status']): void {
    const checkIds = checks.filter(({ name }) => name === check.name).map(({ id }) => id);
    reruns[getCheckKey(check, task.submitted?.head ?? '')] = { checkIds, status, at: clock().toISOString() };
  }

  for (const check of checks) setStatus(check, 'intended');
  await recorder.saveUpdate({ message: 'Claim rerun', task: { reruns: { ...reruns } } });
  for (const rerunId of new Set(checks.flatMap((check) => check.rerunId ?? []))) {
    const runChecks = checks.filter((check) => check.rerunId === rerunId);
    const names = runChecks.map(({ name }) => name).join(', ');
    const rejection = await forge.rerunChecks(rerunId).then(() => null, describeRejection);
    for (const check of runChecks) setStatus(check, rejection ? 'rejected' : 'accepted');
    recorder.emit(
      rejection
        ? { type: 'warning', message: t`Could not rerun ${names}: ${rejection}` }
        : { type: 'note', message: t`Reran after a failure: ${names}` },
    );
  }
  await recorder.saveUpdate({ message: 'Complete rerun', task: { reruns } });
}

/** The sync step merges the base in, so that the result is gated and nothing is force-pushed. */
export async function executeUpdateStep({ recorder }: RunContext): Promise<undefined> {
  recorder.emit({ type: 'note', message: t`The base branch requires an up-to-date branch` });
  await recorder.saveUpdate({ message: 'Request update', task: { syncRequested: true, isBranchUpdated: true } });
}

/** Idempotent: a pending request is not repeated, and neither is one that a review of the head has answered. */
export async function requestHumanReviews(
  { forge, config, recorder }: RunContext,
  { task, issue }: TaskSnapshot,
  pull: PullRequest,
): Promise<void> {
  const addressees = config.review.request_human ? task.mention.map((name) => name.replace(/^@/, '')) : [];
  const headReviews = pull.comments.filter(({ kind, commit }) => kind === 'review' && commit === pull.head);
  // The author of a pull request cannot review it.
  const authors = isAdopted(task) ? [issue?.author?.login] : task.agentLogins;
  const excludedLogins = [...authors, ...headReviews.map(({ author }) => author?.login)];
  for (const name of new Set([...(await listChangeRequesters(forge, pull)), ...addressees])) {
    // The submit step asks those under `reviewers`.
    if (name.endsWith('[bot]') || isReviewer({ login: name, bot: false }, config)) continue;
    if (excludedLogins.some((login) => isSameLogin(login, name))) continue;
    const rejection = await forge.ensureReviewRequest(pull, name).then(() => null, describeRejection);
    if (rejection)
      recorder.emit({ type: 'warning', message: t`Could not request a review from ${name}: ${rejection}` });
  }
}

/** Rethrows an `error` that a later run may not get. */
function describeRejection(error: unknown): string {
  if (isClientError(error) || error instanceof SetupError) return describeError(error);
  throw error;
}

/**
 * Compares failed checks with the current head of the base branch, or with the merge base where that head has no
 * result. `fixed` means that the base branch has fixed the check since the merge base.
 */
export async function readBaseResults(
  { forge }: RunContext,
  task: TaskState,
  pull: PullRequest,
): Promise<(check: Check) => 'failed' | 'fixed' | null> {
  const baseHead = pull.baseHead ?? (await forge.readTaskView(task.issue, pull.base)).branchHead ?? task.work.base;
  const mergeBaseChecks = await forge.listCommitChecks(task.work.base);
  const currentChecks = baseHead === task.work.base ? mergeBaseChecks : await forge.listCommitChecks(baseHead);
  return ({ name }) => {
    const hasState = (checks: Check[], state: Check['state']): boolean =>
      checks.some((check) => check.name === name && check.state === state);
    if (hasState(currentChecks, 'failed')) return 'failed';
    if (!hasState(mergeBaseChecks, 'failed')) return null;
    return hasState(currentChecks, 'passed') ? 'fixed' : 'failed';
  };
}
