import { conflictRole } from '../../agent/roles/developer.js';
import { quoteData } from '../../context/quote.js';
import { t } from '../../domain/fixed-text.js';
import type { PolicyViolation } from '../../domain/gate-report.js';
import { readBlobs } from '../../git/blobs.js';
import type { MergeResult } from '../../git/trees.js';
import { joinParagraphs } from '../../render/format.js';
import { truncateBytes } from '../../text/truncate.js';
import type { EngineContext, Worktree } from '../context.js';
import { runConversation, toStopResult } from '../conversation.js';
import type { PromptContext } from '../prompt-context.js';
import { createBlockedResult } from '../results.js';
import type { StopResult } from '../types.js';
import { buildRevertPrompt, formatViolations } from './violations.js';

const CONFLICT_MARKER = /^(?:<{7}|>{7}) [0-9a-f]{40}/m;
const MAX_MESSAGE_BYTES = 8000;
const CONFLICT_FIX = t`Resolve the conflict yourself and push, or answer with how to resolve it.`;

interface ConflictOptions {
  merge: MergeResult;
  /** Contains `merge.tree` once its `shell` resolves. */
  worktree: Worktree;
  /** Describes the two sides for the prompt, the upper one first. */
  sides: string;
  /** Finds the violations that the resolution itself introduces. */
  findViolations?(tree: string): Promise<PolicyViolation[]>;
}

/** Has the model resolve a merge. Retries once if conflict markers or violations remain. */
export async function resolveConflict(
  context: EngineContext,
  promptContext: PromptContext,
  { merge, worktree, sides, findViolations }: ConflictOptions,
): Promise<{ kind: 'resolved'; tree: string; summary: string } | StopResult> {
  await worktree.shell;
  // Snapshots start from the index, which alone contains the other side's submodule commits and ignored files.
  await worktree.git.run(['read-tree', '--reset', merge.tree]);
  const task = joinParagraphs(
    sides,
    quoteData('git merge', truncateBytes(merge.messages, MAX_MESSAGE_BYTES, 'the files')),
  );
  let agentResult = await runConversation(context, {
    ...promptContext.buildAgentOptions(conflictRole, task),
    dir: worktree.git.dir,
    ...worktree.toolContext,
  });
  for (let isRetry = false; ; isRetry = true) {
    if (agentResult.kind !== 'finished') return toStopResult(agentResult);
    if (agentResult.result.question) return createBlockedResult('conflict', agentResult.result.question, CONFLICT_FIX);
    const tree = (await worktree.snapshotTree()) ?? merge.tree;
    const files = await readBlobs(context.git, tree, merge.conflicts);
    const unresolvedPaths = [...files]
      .filter(([, content]) => CONFLICT_MARKER.test(content.toString()))
      .map(([path]) => path);
    const violations = (await findViolations?.(tree)) ?? [];
    if (unresolvedPaths.length === 0 && violations.length === 0)
      return { kind: 'resolved', tree, summary: agentResult.result.summary };

    const markerMessage = unresolvedPaths.length > 0 && t`Conflict markers remain in ${unresolvedPaths.join(', ')}.`;
    if (isRetry) {
      return createBlockedResult(
        'conflict',
        markerMessage || t`The resolution crosses a red line:\n${formatViolations(violations)}`,
        CONFLICT_FIX,
      );
    }
    agentResult = await agentResult.resume(markerMessage || buildRevertPrompt(violations));
  }
}
