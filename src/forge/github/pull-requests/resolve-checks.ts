import { t } from '../../../domain/fixed-text.js';
import type { Check } from '../../../domain/forge-entities.js';
import {
  CI_EVENTS,
  type CiEvent,
  findJob,
  isMetadataWorkflow,
  listJobChain,
  outputsDraftState,
  runsOnReadyForReview,
  skipsDrafts,
} from '../workflows/ci-triggers.js';
import type { Workflow } from '../workflows/parse.js';
import type { CheckGroup } from './checks.js';

/** Compares the reported checks of a head commit with the expected checks. */

export interface ExpectedWorkflow {
  workflow: Workflow;
  events: CiEvent[];
}

interface CiContext {
  /** Every workflow of the repository, and those of them that are CI for the head. */
  workflows: Workflow[];
  expected: ExpectedWorkflow[];
  requiredNames: string[];
  branch: string;
  pullUrl: string;
  usesWorkflowToken: boolean;
}

const DISPATCH_EVENT = 'workflow_dispatch';
const CI_RUN_EVENTS: string[] = [...CI_EVENTS, DISPATCH_EVENT];
const PUSH_FIX = t`push a commit to the branch yourself (\`git commit --allow-empty\` makes one)`;

export function resolveChecks(groups: CheckGroup[], context: CiContext): Check[] {
  const reported = groups.flatMap((group) => resolveGroup(group, groups, context));
  const missingWorkflows = listMissingWorkflows(groups, context.expected).map((entry) =>
    describeMissing(entry, context),
  );
  return [...reported, ...missingWorkflows, ...listUnreportedChecks(reported, groups, context)];
}

/** A run for another event, such as a review, does not count. */
export function listMissingWorkflows(groups: CheckGroup[], expected: ExpectedWorkflow[]): ExpectedWorkflow[] {
  const ciGroups = groups.filter(({ event }) => CI_RUN_EVENTS.includes(event ?? ''));
  return expected.filter(({ workflow }) => !ciGroups.some((group) => group.workflow === workflow.file));
}

function hasRun({ state }: Check): boolean {
  return state === 'pending' || state === 'passed' || state === 'failed';
}

function resolveGroup(group: CheckGroup, groups: CheckGroup[], context: CiContext): Check[] {
  const workflow = context.workflows.find(({ file }) => file === group.workflow);
  const isExpected = context.expected.some((entry) => entry.workflow === workflow);
  const isDispatch = group.event === DISPATCH_EVENT;
  const isCi = isDispatch || (CI_RUN_EVENTS.includes(group.event ?? '') && (isExpected || !workflow));
  // A workflow can run for several events, of which one is then skipped, cancelled or left held.
  const siblings = groups.filter(
    (candidate) =>
      candidate !== group &&
      candidate.workflow &&
      candidate.workflow === group.workflow &&
      CI_RUN_EVENTS.includes(candidate.event ?? ''),
  );
  const siblingRuns = siblings.flatMap(({ checks }) => checks.filter(hasRun));
  const isDispatched = siblings.some(({ event, checks }) => event === DISPATCH_EVENT && checks.some(hasRun));

  return group.checks.flatMap((reported): Check[] => {
    const required = context.requiredNames.includes(reported.name) && !isDispatch;
    const check = { ...reported, required };
    if (workflow && !isCi && isMetadataWorkflow(workflow) && !required && check.state !== 'failed') return [];
    if (workflow && isFailedByDraftSkip(workflow, reported, group, context)) {
      return isDispatched && !required ? [] : [describeDraftSkip(workflow, check, group, context)];
    }
    if (hasRun(check)) return [check];
    if (!required && (isDispatched || siblingRuns.some(({ name }) => name === check.name))) return [];
    if (check.state === 'held') return [check];
    if (check.state === 'cancelled') {
      const output = t`It was cancelled or timed out. Run it again from its page.`;
      return isCi || required || !workflow ? [{ ...check, output }] : [];
    }
    if (workflow && isCi && isSkippedForDraft(workflow, check, group, context)) {
      return [describeDraftSkip(workflow, check, group, context)];
    }
    if (group.checks.some(hasRun) || siblingRuns.length > 0) return [{ ...check, state: 'passed' }];
    const output = t`Every job of its run was skipped. ${describeStart(workflow, context)}`;
    return isCi || required ? [{ ...check, output }] : [];
  });
}

/** A condition that also reads another job's output may be false for that reason, which a second run shows. */
function isSkippedForDraft(
  workflow: Workflow,
  check: Check,
  { event, runCount }: CheckGroup,
  context: CiContext,
): boolean {
  if (!event?.startsWith('pull_request')) return false;
  return listJobChain(context.workflows, workflow, check.name).some((job) =>
    /\bneeds\./.test(job.if) ? runCount === 1 && (skipsDrafts(job) || outputsDraftState(workflow)) : skipsDrafts(job),
  );
}

/** A summary job with `if: always()` may fail only because the jobs before it skipped a draft. */
function isFailedByDraftSkip(workflow: Workflow, check: Check, group: CheckGroup, context: CiContext): boolean {
  return (
    check.state === 'failed' &&
    /^\W*always\(\)\W*$/.test(findJob(workflow, check.name)?.if ?? '') &&
    group.checks.every((sibling) => sibling === check || sibling.state !== 'failed') &&
    group.checks.some((sibling) => sibling.state === 'not_run' && isSkippedForDraft(workflow, sibling, group, context))
  );
}

function describeDraftSkip(workflow: Workflow, check: Check, group: CheckGroup, context: CiContext): Check {
  const restartsWhenReady = runsOnReadyForReview(workflow);
  const mayStart = restartsWhenReady && !context.usesWorkflowToken && group.runCount === 1;
  const cause = restartsWhenReady
    ? context.usesWorkflowToken && t`marking it ready with GITHUB_TOKEN starts no workflow`
    : t`the workflow does not run on \`ready_for_review\``;
  const reason = cause ? t`It skips drafts, and ${cause}.` : t`It skips drafts.`;
  return {
    ...check,
    state: mayStart ? 'missing' : 'not_run',
    output: t`${reason} ${describeStart(workflow, context)}`,
  };
}

function describeMissing({ workflow, events }: ExpectedWorkflow, context: CiContext): Check {
  const { usesWorkflowToken, pullUrl } = context;
  const types = workflow.on.pull_request?.types;
  // `synchronize` is the only one of these events for which GITHUB_TOKEN creates a run, and that run is held.
  const mayBeHeld = events.includes('pull_request') && (types?.includes('synchronize') ?? true);
  const mayStart = !usesWorkflowToken || mayBeHeld;
  const reason = !mayStart
    ? t`It runs on \`${events.join('` and `')}\`, which the agent's GITHUB_TOKEN does not trigger.`
    : usesWorkflowToken
      ? t`GitHub has created no run. For GITHUB_TOKEN it creates none on Enterprise Server, and elsewhere one that you must approve when it appears.`
      : t`GitHub has created no run for this commit.`;
  return {
    id: `workflow:${workflow.file}`,
    name: workflow.name,
    state: mayStart ? 'missing' : 'not_run',
    required: false,
    url: `${pullUrl}/checks`,
    output: t`${reason} ${describeStart(workflow, context)}`,
    workflow: workflow.file,
  };
}

/** Closing and reopening would also start CI, but a closed pull request ends the task. */
function describeStart(workflow: Workflow | undefined, { branch, usesWorkflowToken }: CiContext): string {
  const options = [
    workflow && runsOnReadyForReview(workflow) && t`convert the pull request to a draft and mark it ready yourself`,
    workflow?.on.workflow_dispatch && t`run \`gh workflow run ${workflow.file} --ref ${branch}\``,
    PUSH_FIX,
  ];
  const permanentFix = usesWorkflowToken ? t` CI starts by itself if the agent signs in as a GitHub App.` : '';
  return t`To start it, ${options.flatMap((option) => option || []).reduce((left, right) => t`${left}, or ${right}`)}.${permanentFix}`;
}

/** GitHub does not accept a dispatched run for a required check. */
function listUnreportedChecks(reported: Check[], groups: CheckGroup[], context: CiContext): Check[] {
  const isDispatched = groups.some(({ event }) => event === DISPATCH_EVENT);
  const reason = isDispatched
    ? t`It is required and has not reported, and a dispatched run does not count for it.`
    : t`It is required and has not reported.`;
  return [...new Set(context.requiredNames)]
    .filter((name) => !reported.some((check) => check.name === name && check.required))
    .map((name) => ({
      id: `expected:${name}`,
      name,
      state: isDispatched ? 'not_run' : 'pending',
      unreported: true,
      required: true,
      url: context.pullUrl,
      output: t`${reason} To start it, approve any run that is held, or ${PUSH_FIX}.`,
      workflow: null,
    }));
}
