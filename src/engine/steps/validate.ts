import { InputError } from '../../domain/errors.js';
import { mapText, t } from '../../domain/fixed-text.js';
import type { PolicyViolation } from '../../domain/gate-report.js';
import { type Completion, getOpenStories } from '../../domain/work-state.js';
import { createOmissionBlock, createOmissionPrompt } from '../changes/omissions.js';
import { storePatch } from '../changes/pending-change.js';
import { catchSizeLimitError } from '../changes/size-limits.js';
import { createStrayFilePrompt } from '../changes/stray-files.js';
import {
  buildRevertPrompt,
  createApprovalResult,
  createSecretBlock,
  formatViolations,
  getViolationPaths,
} from '../changes/violations.js';
import type { BuildContext } from '../ports.js';
import { CONTINUE, createBlockedResult } from '../results.js';
import type { BuildStepResult, StopResult } from '../types.js';
import type { WarningKind, WorkStore } from '../work-store.js';

const NO_CHANGE_PROMPT = `No file has changed, so the task is not done. Make the change, or finish with outcome \
no_change and your evidence if none is needed.`;
const EDITED_FILES_PROMPT = `You finished with outcome no_change, but files have changed; see \`git status\`. Undo the \
edits and finish again, or finish without that outcome to commit them.`;

/** Anything but `valid` ends the iteration before the gates. */
type ValidationResult = { kind: 'valid' } | BuildStepResult;

export function createNoChangeResult(modelSummary: string): StopResult {
  return createBlockedResult(
    'question',
    mapText(t`The work ended with no change to the repository. ${modelSummary}`, (text) => text.trim()),
    t`Answer with what should change, or drop the task if nothing needs to.`,
  );
}

/** The first failure of each kind returns `completion` to the model with a reason. The second blocks. */
export async function validateCompletion(context: BuildContext, completion: Completion): Promise<ValidationResult> {
  const { store } = context;
  const result = await catchSizeLimitError(() => validateChange(context, completion));
  if (!(result instanceof InputError)) return result;
  const { warnings } = store.transient;
  if (!warnings.includes('too_large') && !warnings.includes('violation')) {
    return returnToModel(store, 'too_large', `${result.message} Then call finish, describing the whole change.`);
  }
  const fix = t`Large files and crowded folders were not kept. Make that part yourself.`;
  return withdrawCompletion(store, createBlockedResult('setup', result.message, fix));
}

async function validateChange({ store, git, gates }: BuildContext, completion: Completion): Promise<ValidationResult> {
  const { state, headCommit } = store;
  const { tree, approvedTree, warnings } = store.transient;
  // The model must not revert a user's suggestion.
  const canRevert = !completion.credits;

  const omissions = gates.getOmissions();
  if (omissions.length > 0) {
    return canRevert && !warnings.includes('omission')
      ? returnToModel(store, 'omission', createOmissionPrompt(omissions))
      : withdrawCompletion(store, createOmissionBlock(omissions));
  }

  const closesAllStories = getOpenStories(state).every((story) => completion.stories.includes(story.id));
  const baseTree = await git.getTreeId(state.base);
  const endsEmptyBranch = closesAllStories && (await git.getTreeId(headCommit)) === baseTree;
  if (endsEmptyBranch && completion.outcome === 'no_change') {
    if (tree === baseTree) {
      store.applyEvent({ type: 'no_change_declared', reasons: completion.summary, commit: headCommit });
      return CONTINUE;
    }
    if (!warnings.includes('no_change')) return returnToModel(store, 'no_change', EDITED_FILES_PROMPT);
  }
  if (endsEmptyBranch && tree === baseTree) {
    return warnings.includes('no_change')
      ? withdrawCompletion(store, createNoChangeResult(completion.summary))
      : returnToModel(store, 'no_change', NO_CHANGE_PROMPT);
  }

  const violations = tree === approvedTree ? [] : await git.findViolations(headCommit, tree);
  if (canRevert && tree !== approvedTree && !warnings.includes('stray_files')) {
    const strayFiles = await git.findStrayFiles(headCommit, tree, completion.summary);
    if (strayFiles.length > 0) return returnToModel(store, 'stray_files', createStrayFilePrompt(strayFiles));
  }
  return violations.length === 0 ? { kind: 'valid' } : rejectViolations({ store, git }, completion, violations);
}

/** Returns `completion` to the model once, then holds the change for approval. `original` has the files to restore. */
export async function rejectViolations(
  { store, git }: Pick<BuildContext, 'store' | 'git'>,
  completion: Completion,
  newViolations: PolicyViolation[],
  original = 'HEAD',
): Promise<BuildStepResult> {
  const { headCommit, state } = store;
  const { tree, approvedTree, warnings } = store.transient;
  store.emitEvent({ type: 'warning', message: t`The change crosses a red line:\n${formatViolations(newViolations)}` });
  const change = state.pendingChange;
  const isApproved = change.status === 'approved' && tree === approvedTree;
  // The model must not revert a user's suggestion, or edit a patch that a user approved.
  if (!completion.credits && !isApproved && !warnings.includes('violation')) {
    return returnToModel(store, 'violation', buildRevertPrompt(newViolations, original));
  }

  const secrets = newViolations.filter(({ kind }) => kind === 'secret');
  if (secrets.length > 0) return withdrawCompletion(store, createSecretBlock(secrets));
  const violations = isApproved ? [...newViolations, ...change.violations] : newViolations;
  const patch = await storePatch(store, git, headCommit, tree, getViolationPaths(violations));
  store.applyEvent({ type: 'approval_requested', patch, violations, completion });
  store.updateTransient({ savedTree: tree });
  return createApprovalResult(patch.hash, violations);
}

function returnToModel(store: WorkStore, warning: WarningKind, rejectionReason: string): BuildStepResult {
  store.addWarning(warning);
  store.updateTransient({ rejectionReason });
  return withdrawCompletion(store, CONTINUE);
}

function withdrawCompletion(store: WorkStore, result: BuildStepResult): BuildStepResult {
  store.applyEvent({ type: 'completion_withdrawn' });
  return result;
}
