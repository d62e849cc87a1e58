import { getEvidence } from '../../domain/evidence.js';
import { joinText, t } from '../../domain/fixed-text.js';
import type { Check, PullRequest } from '../../domain/forge-entities.js';
import { abbreviateSha } from '../../render/format.js';
import type { RunContext } from '../context.js';
import { getCheckKey, getHandoffNoticeName, getNotRunKey } from '../keys.js';
import { listNotRunChecks } from '../observe/ci-status.js';
import type { HeadVerdicts, TaskSnapshot } from '../observe/snapshot.js';
import { isAdopted } from '../state/open-tasks.js';
import type { TaskState } from '../state/schema.js';
import { requestHumanReviews } from './merge-chores.js';
import { describeSuppressedWorkflows } from './pull-request.js';

/** Posts the request for manual testing, which lists the gate, review and CI results. */
export async function executeHandoffStep(
  context: RunContext,
  snapshot: TaskSnapshot,
  pull: PullRequest,
): Promise<undefined> {
  const { recorder, config, clock } = context;
  const { task, verdicts } = snapshot;
  // Before the save, so that a crash cannot lose the requests.
  await requestHumanReviews(context, snapshot, pull);
  const unverified = getEvidence(task.work)?.unverified ?? [];
  const commit = abbreviateSha(pull.head);
  const notRunChecks = listNotRunChecks(verdicts.checks);
  const blockingChecks = verdicts.checks.filter(({ required, state }) => required && state === 'failed');
  const lines = [
    describeAction(commit, { blockingChecks, notRunChecks, isVerified: unverified.length === 0 }),
    ...describeNotRun(notRunChecks, commit, config.auto_merge),
    ...verdicts.checks
      .filter((check) => !notRunChecks.includes(check))
      .flatMap((check) => describeCheck(task, check, pull.head)),
    unverified.length === 0
      ? t`The gates pass on ${commit}.`
      : t`${commit} is unverified.\n${joinText(
          unverified.map((reason) => t`- ${reason}`),
          '\n',
        )}`,
    ...describeReviews(verdicts),
    ...(config.auto_merge ? describeAutoMerge(verdicts, pull) : []),
    ...task.handoffWarnings,
  ];
  recorder.emit({ type: 'note', message: t`Handed ${commit} over for testing` });
  const reportedChecks = Object.fromEntries(
    notRunChecks.map((check) => [getNotRunKey(check, pull.head), 'answer'] as const),
  );
  const handoffDigest = isAdopted(task) ? getHandoffDigest(task, commit, lines) : undefined;
  // Otherwise each push or rebase by the author would mention people again, with nothing new to say.
  const isRepeated =
    handoffDigest !== undefined &&
    handoffDigest === task.handoffDigest &&
    verdicts.checks.every(({ state }) => state !== 'failed') &&
    notRunChecks.length === 0;
  const name = getHandoffNoticeName(pull.head, lines);
  await recorder.saveUpdate({
    message: 'Hand off',
    task: {
      handoffHead: pull.head,
      handoffDigest,
      isBranchUpdated: false,
      handoffAt: clock().toISOString(),
      feedbackActions: { ...task.feedbackActions, ...reportedChecks },
    },
    notices: isRepeated ? [] : [{ name, kind: 'please_test', on: 'pull', url: pull.url, lines }],
  });
}

/** Changes with the text of the notice and with each iteration. The sync step clears the stored digest. */
function getHandoffDigest({ work }: TaskState, commit: string, lines: string[]): string {
  return getHandoffNoticeName(
    String(work.iterations.length),
    lines.map((line) => line.replaceAll(commit, '')),
  );
}

function describeAction(
  commit: string,
  { blockingChecks, notRunChecks, isVerified }: { blockingChecks: Check[]; notRunChecks: Check[]; isVerified: boolean },
): string {
  if (blockingChecks.length > 0)
    return t`Please look at CI first: ${commit} cannot be merged while a required check fails (${formatCheckNames(blockingChecks)}).`;
  if (notRunChecks.length > 0)
    return t`Please start the checks below and test ${commit}, then merge or comment with what to change.`;
  return isVerified
    ? t`Please test ${commit}, then merge or comment with what to change.`
    : t`Please test ${commit} with care, then merge or comment with what to change.`;
}

function formatCheckNames(checks: Check[]): string {
  return checks.map(({ name }) => `"${name}"`).join(', ');
}

/** Checks with the same reason share a line, since a matrix can have hundreds. */
function describeNotRun(checks: Check[], commit: string, autoMerge: boolean): string[] {
  if (checks.length === 0) return [];
  const reasons = [...new Set(checks.map(({ output }) => output))].map((reason) => {
    const group = checks.filter(({ output }) => output === reason);
    return joinText([describeNotRunGroup(group), reason, ...new Set(group.map(({ url }) => url))], ' ');
  });
  return [
    t`CI did not run in full on ${commit}.${autoMerge ? t` Auto-merge waits until it has passed.` : ''}`,
    ...reasons,
  ];
}

function describeNotRunGroup(checks: Check[]): string {
  const names = formatCheckNames(checks);
  const isSingle = checks.length === 1;
  if (checks[0]?.state === 'held')
    return isSingle ? t`The check ${names} waits for a person.` : t`The checks ${names} wait for a person.`;
  return isSingle ? t`The check ${names} has no result.` : t`The checks ${names} have no result.`;
}

function describeAutoMerge({ checks }: HeadVerdicts, pull: PullRequest): string[] {
  const noCi = t`No CI applies to this commit, so auto-merge relies on the gates and your approval.`;
  return [...(checks.length === 0 ? [noCi] : []), ...describeSuppressedWorkflows(pull)];
}

function describeReviews({ reviewers }: HeadVerdicts): string[] {
  if (reviewers.length === 0) return [t`No AI review ran, because no reviewer is configured.`];
  return reviewers.map(({ name, state, reason, fix }) => {
    if (state === 'clean') return t`${name} found nothing blocking.`;
    // Findings with a `fix` were never posted, so they have no replies.
    if (state === 'findings') {
      return fix
        ? t`${name} has findings. ${reason} ${fix}`
        : t`${name} has findings, each answered on the pull request.`;
    }
    const explanation = state === 'pending' ? t`Two deadlines have passed. ${reason}` : reason;
    return joinText(
      [t`No review by ${name} ran on this commit.`, explanation, fix].flatMap((part) => part || []),
      ' ',
    );
  });
}

function describeCheck(task: TaskState, check: Check, head: string): string[] {
  const name = t`The check "${check.name}"`;
  if (check.state === 'pending') return [t`${name} had not finished.`];
  if (check.state !== 'failed') return [];
  return task.feedbackActions[getCheckKey(check, head)] === 'ignore'
    ? [t`${name} fails, and fails on the base branch too. Once it is fixed there, say \`/agent sync\`.`]
    : [t`${name} fails, and the agent found nothing to change for it: ${check.url}`];
}
