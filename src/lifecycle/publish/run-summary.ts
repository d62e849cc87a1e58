import { escapeInline } from '../../render/escape.js';
import { renderUsage } from '../../render/final-report.js';
import { formatBullets, formatLink, formatSection, joinParagraphs } from '../../render/format.js';
import { callsModel } from '../decide.js';
import { hasUnsentComments } from '../keys.js';
import type { RunResult } from '../reconcile.js';
import { needsReviewPolling } from '../review-polling.js';
import { getTaskTarget } from '../state/open-tasks.js';
import { getTaskStatus, type Phase } from '../task-status.js';

const MAX_SKIPPED_ENTRIES = 20;
const ITEM_NOUNS = { issue: 'Issue', pull: 'Pull request' };
const EXIT_DESCRIPTIONS: Record<RunResult['exitReason'], string> = {
  waiting: '',
  yield: 'The run stopped with its work saved. The next one goes on.',
  failed: 'A step failed. The next run tries it again.',
  state_conflict: 'Another run took over, so this one stopped.',
};

export interface RunSummary {
  outputs: { state: Phase; step: string; issue: number | null; pr: number | null };
  text: string;
  markdown: string;
}

/** Builds the Action outputs, the log text and the Markdown job summary of a run. */
export function summarizeRun(result: RunResult, dryRun: boolean): RunSummary {
  const { snapshot, decision, steps, exitReason, restingTasks } = result;
  const { phase, description } = getTaskStatus(decision);
  const { task } = snapshot;
  const pull = task && snapshot.pull;
  const skippedEntries = task ? [] : snapshot.skippedEntries.slice(0, MAX_SKIPPED_ENTRIES);
  const subject = task ? getTaskTarget(task) : snapshot.next?.candidate;
  const outputs = {
    state: phase,
    step: dryRun ? getDryRunStep(result) : (steps.findLast(callsModel) ?? steps.at(-1) ?? 'rest'),
    issue: subject?.on === 'issue' ? subject.number : null,
    pr: subject?.on === 'pull' ? subject.number : (pull?.number ?? null),
  };

  const stepSummary =
    steps.length > 0
      ? `This run did: ${steps.filter((step, index) => step !== steps[index - 1]).join(', ')}.`
      : 'This run had nothing to do.';
  const lines = [
    dryRun ? `Dry run. The next step is: ${outputs.step}.` : stepSummary,
    EXIT_DESCRIPTIONS[exitReason],
    description,
    task?.block ? `${task.block.message} ${task.block.fix}` : '',
    task?.lastError ?? '',
  ].filter(Boolean);
  const reasons = skippedEntries.map(
    ({ candidate, skipReason }) =>
      `${candidate.number ? `${ITEM_NOUNS[candidate.on]} ${candidate.number}` : candidate.title}: ${skipReason}`,
  );
  const otherTasks = restingTasks.map(
    (entry) =>
      `${ITEM_NOUNS[entry.snapshot.task.on]} ${entry.snapshot.task.issue}: ${getTaskStatus(entry.decision).description}`,
  );
  const markdown = joinParagraphs(
    `## agent-action: ${phase}`,
    task &&
      [formatLink(escapeInline(task.request.title), task.url), pull && formatLink('Pull request', pull.url)]
        .filter(Boolean)
        .join(' · '),
    ...lines.map((line) => escapeInline(line)),
    formatSection('Other open tasks', formatBullets(otherTasks)),
    formatSection('Passed over', formatBullets(reasons)),
    task && task.work.usage.calls > 0 && formatSection('Usage of this task', renderUsage(task.work.usage)),
  );
  return { outputs, text: [...lines, ...otherTasks, ...reasons].join('\n'), markdown };
}

/** Workflows skip the agent on `rest`, so review polling returns `poll` and an unsent comment returns `publish`. */
function getDryRunStep(result: RunResult): string {
  const { snapshot, decision, restingTasks, queueCommands } = result;
  if (decision.step !== 'rest') return decision.step;
  if (queueCommands.length > 0) return 'obey';
  if (result.labelFaults.length > 0) return 'publish';
  if (needsReviewPolling(result)) return 'poll';
  const snapshots = [snapshot, ...restingTasks.map((entry) => entry.snapshot)];
  return snapshots.some((entry) => entry.task && hasUnsentComments(entry)) ? 'publish' : 'rest';
}
