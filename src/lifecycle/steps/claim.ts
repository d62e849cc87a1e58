import { getErrorMessage, InputError, SetupError, TransientError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import type { PullRequest } from '../../domain/forge-entities.js';
import { StateConflictError } from '../../forge/forge.js';
import type { MeteredRunContext, RunContext, StopSignal } from '../context.js';
import { type ClaimedStep, callsModel } from '../decide.js';
import { readTaskView, type TaskSnapshot } from '../observe/snapshot.js';
import { recordOutage } from '../outage.js';
import { RemoteChangedError } from '../repository/types.js';
import type { TaskNotice } from '../state/recorder.js';
import { openTaskMeter } from '../state/reservation.js';
import { buildBlockUpdate } from './block.js';
import { executeBuildStep, executeSyncStep } from './build.js';
import { executeMergeStep, executeOpenStep, executeSubmitStep } from './pull-request.js';
import type { StepResult } from './step-result.js';
import { executeTriageStep } from './triage.js';

const PULL_REQUEST_STEPS: Record<
  Exclude<ClaimedStep, 'open'>,
  (context: MeteredRunContext, snapshot: TaskSnapshot, pull: PullRequest) => Promise<StepResult>
> = {
  build: executeBuildStep,
  sync: executeSyncStep,
  triage: executeTriageStep,
  submit: executeSubmitStep,
  merge: executeMergeStep,
};

/** Increments `attempts`, executes `step` and saves its result. The increment is saved first to bound crash loops. */
export async function executeClaimedStep(
  context: RunContext,
  snapshot: TaskSnapshot,
  step: ClaimedStep,
): Promise<StopSignal> {
  const { recorder, repositoryInfo } = context;
  const { task } = snapshot;
  const attempts = { ...task.attempts, [step]: (task.attempts[step] ?? 0) + 1 };
  const { meter, ceiling } = openTaskMeter(context, task);
  await recorder.saveUpdate({
    message: `Claim ${step}`,
    task: {
      ...context.runInfo,
      runningStep: step,
      attempts,
      lastError: '',
      runCount: task.runCount + Number(callsModel(step)),
      spendCeiling: callsModel(step) ? ceiling : null,
      agentLogins: [...new Set([...task.agentLogins, repositoryInfo.self])],
    },
    notices: buildRecoveryNotices(context, snapshot),
  });

  const { result, stopSignal, verb } = await runStep({ ...context, meter }, snapshot, step).then(
    (stepResult): StepSettlement => ({
      result: stepResult,
      stopSignal: stepResult.yielded && 'yield',
      verb: 'Complete',
    }),
    (error: unknown) => settleError(context, snapshot, error),
  );
  const spent = meter.close();

  const { block, yielded, ...update } = result;
  const blockUpdate = block && (await buildBlockUpdate(context, snapshot, block));
  const progressed = block || (verb === 'Complete' && yielded?.progressed !== false);
  const counterReset = progressed && { attempts: { ...attempts, [step]: 0 }, outage: null };
  await recorder.saveUpdate({
    ...update,
    spent,
    message: block ? `Block in ${step}` : `${verb} ${step}`,
    task: { ...update.task, ...blockUpdate?.task, ...counterReset, runningStep: null, spendCeiling: null },
    notices: [...(update.notices ?? []), ...(blockUpdate?.notices ?? [])],
  });
  return stopSignal;
}

async function runStep(context: MeteredRunContext, snapshot: TaskSnapshot, step: ClaimedStep): Promise<StepResult> {
  const { task, pull } = snapshot;
  if (task.choices.error)
    return { block: { kind: 'question', message: task.choices.error, fix: t`Edit the issue to correct it.` } };
  return step === 'open' || !pull
    ? executeOpenStep(context, snapshot)
    : PULL_REQUEST_STEPS[step](context, snapshot, pull);
}

interface StepSettlement {
  result: StepResult;
  stopSignal?: StopSignal;
  /** The first word of the state commit's message. */
  verb: 'Complete' | 'Fail' | 'Defer';
}

async function settleError(context: RunContext, snapshot: TaskSnapshot, error: unknown): Promise<StepSettlement> {
  if (error instanceof StateConflictError) throw error;
  const message = getErrorMessage(error);
  const isExpected = [TransientError, SetupError, InputError, RemoteChangedError].some((type) => error instanceof type);
  context.recorder.emit({ type: isExpected ? 'warning' : 'error', message });
  if (error instanceof TransientError) {
    const result = recordOutage(context, snapshot, error);
    return { result, stopSignal: result.block ? undefined : 'outage', verb: 'Defer' };
  }
  if (error instanceof SetupError || error instanceof InputError) {
    const fix = error instanceof SetupError ? error.fix : '';
    return { result: { block: { kind: 'setup', message, fix } }, verb: 'Complete' };
  }
  const result = { task: { lastError: context.recorder.redact(message) } };
  if (!(error instanceof RemoteChangedError)) return { result, stopSignal: 'failed', verb: 'Fail' };
  return (await hasBranchMoved(context, snapshot)) ? { result: {}, verb: 'Complete' } : { result, verb: 'Fail' };
}

/** A moved `branchHead` confirms a race. Otherwise the same rejection would recur, so the attempt stays counted. */
function hasBranchMoved({ forge }: RunContext, { task, branchHead }: TaskSnapshot): Promise<boolean> {
  return readTaskView(forge, task).then(
    (view) => view.branchHead !== branchHead,
    () => false,
  );
}

function buildRecoveryNotices({ recorder }: RunContext, { task, now }: TaskSnapshot): TaskNotice[] {
  if (task.runningStep === null) return [];
  const message = t`The last run stopped in the middle of its ${task.runningStep} step. This one goes on from what was saved.`;
  recorder.emit({ type: 'note', message });
  return [{ name: `recovered:${now.getTime()}`, kind: 'recovered', on: 'issue', url: task.url, lines: [message] }];
}
