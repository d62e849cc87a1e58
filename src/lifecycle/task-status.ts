import { t } from '../domain/fixed-text.js';
import { PAUSED_LABEL, READY_LABEL } from '../domain/forge-entities.js';
import type { ProgressStatus } from '../render/progress.js';
import type { Decision, WaitReason } from './decide.js';
import type { LabeledPhase } from './publish/labels.js';
import type { TaskOutcome } from './state/schema.js';

export type Phase = LabeledPhase | 'idle' | 'paused' | 'finished';

/** The user-facing form of a `Decision`, shared by the labels, the progress comment, the job summary and the CLI. */
export interface TaskStatus {
  phase: Phase;
  status: ProgressStatus;
  description: string;
}

const WAIT_STATUSES: Record<WaitReason, TaskStatus> = {
  idle: { phase: 'idle', status: 'waiting', description: t`No issue is ready. Label one ${READY_LABEL}.` },
  paused: { phase: 'paused', status: 'paused', description: t`Paused until the ${PAUSED_LABEL} label is removed.` },
  blocked: { phase: 'blocked', status: 'blocked', description: t`Blocked until someone with write access answers.` },
  merge_queue: {
    phase: 'awaiting-human',
    status: 'waiting',
    description: t`In the merge queue or set to merge. Comments and failed checks wait until it is taken out.`,
  },
  review: { phase: 'in-review', status: 'waiting', description: t`Waiting for the review.` },
  checks: { phase: 'in-review', status: 'waiting', description: t`Waiting for required checks.` },
  outage: {
    phase: 'implementing',
    status: 'waiting',
    description: t`A service is unavailable. A later run retries, and no reply is needed.`,
  },
  awaiting_human: {
    phase: 'awaiting-human',
    status: 'waiting',
    description: t`Waiting for a person to test and merge.`,
  },
};

const RESTART_HINT = t`The agent deleted nothing. To start afresh, apply ${READY_LABEL} to the open issue again.`;
const OUTCOME_STATUSES: Record<TaskOutcome, Omit<TaskStatus, 'phase'>> = {
  merged: { status: 'completed', description: t`The pull request was merged.` },
  pull_closed: { status: 'closed', description: t`The pull request was closed without merging. ${RESTART_HINT}` },
  issue_closed: { status: 'closed', description: t`The issue was closed. ${RESTART_HINT}` },
  confidential: {
    status: 'closed',
    description: t`The issue became confidential, so the agent stopped. What it had pushed before is still in the repository.`,
  },
  withdrawn: { status: 'closed', description: t`The ${READY_LABEL} label was removed. ${RESTART_HINT}` },
  no_change: {
    status: 'completed',
    description: t`Close the issue if you agree that no change is needed. If not, say what is missing and apply ${READY_LABEL} again.`,
  },
  skipped: { status: 'skipped', description: t`The task was skipped. ${RESTART_HINT}` },
};

const STEP_STATUSES: Record<Exclude<Decision['step'], 'rest' | 'finish'>, [Phase, string]> = {
  start: ['implementing', t`Starting the top issue.`],
  open: ['implementing', t`Opening the draft pull request.`],
  obey: ['implementing', t`Following an instruction.`],
  sync: ['implementing', t`Merging the base branch in.`],
  triage: ['implementing', t`Reading feedback.`],
  build: ['implementing', t`Working until the gates pass.`],
  rerun: ['in-review', t`Running a failed check again.`],
  update: ['implementing', t`Bringing the branch up to date.`],
  submit: ['in-review', t`Asking for the review.`],
  handoff: ['awaiting-human', t`Asking a person to test.`],
  merge: ['awaiting-human', t`Merging the approved pull request.`],
  remind: ['awaiting-human', t`Reminding people that the task waits.`],
  block: ['blocked', t`Stopping to ask a person.`],
};

export function getTaskStatus(decision: Decision): TaskStatus {
  if (decision.step === 'rest') return WAIT_STATUSES[decision.reason];
  if (decision.step === 'finish') return { phase: 'finished', ...OUTCOME_STATUSES[decision.outcome] };
  const [phase, description] = STEP_STATUSES[decision.step];
  return { phase, status: 'running', description };
}
