import { SetupError } from '../../domain/errors.js';
import { markVerbatim, t } from '../../domain/fixed-text.js';
import { type Completion, describeOmission, getNextIterationNumber, hasPassedGates } from '../../domain/work-state.js';
import { buildRepairPrompt } from '../../gates/failures/repair-prompt.js';
import { pruneOmittedFiles } from '../changes/omissions.js';
import { saveCheckpoint, savePendingChange, storePatch } from '../changes/pending-change.js';
import { emitChecklist } from '../planning.js';
import type { BuildContext, CommitDetails, GatePort, HookReport, SaveCheckpoint } from '../ports.js';
import { CONTINUE } from '../results.js';
import type { BuildStepResult } from '../types.js';
import { recordFailure, recordPass } from './iteration-record.js';
import { diagnoseFailure } from './repair-policy.js';
import { rejectViolations, validateCompletion } from './validate.js';

const NO_HOOKS: HookReport = { run: null, skipped: [] };

/** Validates `completion`, runs the hooks and the gates, pushes the commit and saves the iteration. */
export async function runIteration(context: BuildContext, completion: Completion): Promise<BuildStepResult> {
  const { store, git } = context;
  const validation = await validateCompletion(context, completion);
  if (validation.kind !== 'valid') return validation;

  const { tree, approvedTree } = store.transient;
  const changed = tree !== (await git.getTreeId(store.headCommit));
  if (!changed && hasPassedGates(store.state, store.headCommit)) {
    closeStories(context, completion, false, null);
    return CONTINUE;
  }
  store.enterPhase('gates');
  const change = store.state.pendingChange;
  const details: CommitDetails = {
    completion,
    iterationNumber: getNextIterationNumber(store.state),
    passed: true,
    approvedHash: change.status === 'approved' && tree === approvedTree ? change.storage.hash : undefined,
  };
  // An approved patch is already saved, and a checkpoint would discard its approval.
  const saveUnlessApproved: SaveCheckpoint = async () =>
    store.state.pendingChange.status === 'approved' ? [] : saveCheckpoint(store, git);

  const hooks = changed ? await runHooks(context, details, saveUnlessApproved) : NO_HOOKS;
  const changed_files = await git.listChangedPaths(store.headCommit, store.transient.tree);
  if (hooks.run && !hooks.run.result.passed) {
    const diagnosis = await diagnoseFailure(context, [hooks.run]);
    store.applyEvent({ type: 'completion_withdrawn' });
    await savePendingChange(store, git);
    const outcome = { gates: [hooks.run.result], score: 0, changed_files, commit: null };
    return recordFailure(context, outcome, diagnosis, [hooks.run]);
  }

  const { report, runs, violations } = await evaluatePendingTree(context, hooks, saveUnlessApproved);
  // An earlier, failed iteration may have committed the edit, so the original is in the base commit.
  if (violations.length > 0) return rejectViolations(context, completion, violations, store.state.base);
  const diagnosis = report.passed ? null : await diagnoseFailure(context, runs);
  const pushed = changed ? await pushPendingChange(context, { ...details, passed: report.passed }) : null;
  store.applyEvent({ type: 'gates_evaluated', report: { commit: store.headCommit, ...report } });
  closeStories(context, completion, changed, pushed?.title ?? null);
  store.updateTransient({ warnings: [] });
  const outcome = { gates: report.gates, score: report.score, changed_files, commit: pushed?.commit ?? null };
  return diagnosis ? recordFailure(context, outcome, diagnosis, runs) : recordPass(store, outcome, completion);
}

/** Runs the gates on a head that has no passing report: after a user's push, a merge of the base, or a killed run. */
export async function verifyHead(context: BuildContext): Promise<BuildStepResult> {
  const { store } = context;
  store.enterPhase('gates');
  const { report: evaluatedReport, runs, violations } = await evaluatePendingTree(context, NO_HOOKS);
  // There is no pending change to hold.
  const unapprovedEdits = violations.map(({ path, reason }) => t`${markVerbatim(path)}: ${reason}`);
  const report = { ...evaluatedReport, unverified: [...evaluatedReport.unverified, ...unapprovedEdits] };
  const failure = report.passed ? null : await diagnoseFailure(context, runs);
  store.applyEvent({ type: 'gates_evaluated', report: { commit: store.headCommit, ...report } });
  const prompt = failure ? buildRepairPrompt(runs, failure.diagnosis) : '';
  store.applyEvent({ type: 'repair_prompt_changed', prompt });
  store.enterPhase(null, failure ? 'failed' : 'completed');
  return CONTINUE;
}

/** The changes of formatters become part of the pending change, and an approval extends to them. */
async function runHooks(
  { store, gates }: BuildContext,
  details: CommitDetails,
  onCheckpointDue: SaveCheckpoint,
): Promise<HookReport> {
  const { tree: originalTree, approvedTree } = store.transient;
  const { tree, ...report } = await gates.runHooks(originalTree, details, onCheckpointDue);
  store.updateTransient({ tree, approvedTree: approvedTree === originalTree ? tree : approvedTree });
  return report;
}

async function evaluatePendingTree(
  { store, git, gates }: BuildContext,
  hooks: HookReport,
  onCheckpointDue?: SaveCheckpoint,
): ReturnType<GatePort['evaluateTree']> {
  const { report, runs, violations = [] } = await gates.evaluateTree(store.transient.tree, onCheckpointDue);
  await pruneOmittedFiles(store, git);
  return {
    runs,
    violations,
    report: {
      ...report,
      unverified: [...report.unverified, ...store.state.omittedFiles.map(describeOmission)],
      gates: hooks.run ? [...report.gates, hooks.run.result] : report.gates,
      mentions: [...new Set([...report.mentions, ...hooks.skipped])],
    },
  };
}

async function pushPendingChange(
  { store, git }: BuildContext,
  details: CommitDetails,
): Promise<{ commit: string; title: string | null }> {
  const { tree } = store.transient;
  try {
    const pushed = await git.pushIteration(tree, details);
    store.advanceHead(pushed.commit);
    store.updateTransient({ savedTree: tree, approvedTree: null });
    return pushed;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    // The change passed validation, so the next run pushes it without another approval.
    const change = store.state.pendingChange;
    const approval = change.status === 'approved' ? change : null;
    const patch = await storePatch(store, git, store.headCommit, tree, approval?.storage.violationPaths ?? []);
    store.applyEvent({ type: 'push_rejected', patch, violations: approval?.violations ?? [] });
    store.updateTransient({ savedTree: tree });
    throw error;
  }
}

function closeStories(
  { store, request }: BuildContext,
  completion: Completion,
  changed: boolean,
  title: string | null,
): void {
  const [commit, successCriteria] = [store.headCommit, request.success_criteria];
  store.applyEvent({ type: 'change_committed', completion, commit, changed, title, successCriteria });
  emitChecklist(store);
}
