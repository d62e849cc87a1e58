import { joinText, markVerbatim, t } from '../../domain/fixed-text.js';
import { describeOmission } from '../../domain/work-state.js';
import { MAX_OMITTED_FILES } from '../../domain/work-transitions.js';
import type { Omission } from '../../git/index-commands.js';
import { truncateList } from '../../render/format.js';
import type { GitPort } from '../ports.js';
import { createBlockedResult } from '../results.js';
import type { StopResult } from '../types.js';
import type { WorkStore } from '../work-store.js';

/** Records edits that no commit may or can contain, so that no later run reports them as delivered. */
export function recordOmissions(store: WorkStore, omissions: Omission[]): void {
  for (const { path, reason } of omissions) {
    const previousCount = store.state.omittedFiles.length;
    store.applyEvent({ type: 'file_omitted', path, reason, commit: store.headCommit });
    if (store.state.omittedFiles.length > previousCount) {
      store.emitEvent({ type: 'warning', message: describeOmission({ path, reason }) });
    }
  }
}

/** Removes each entry whose path has changed since its commit, in the pending change or in a user's commit. */
export async function pruneOmittedFiles(store: WorkStore, git: GitPort): Promise<void> {
  for (const { commit, path } of store.state.omittedFiles) {
    if (await git.hasPathChanged(commit, store.transient.tree, path)) {
      store.applyEvent({ type: 'omission_resolved', path });
    }
  }
}

function formatOmissions(omissions: Omission[]): string {
  const descriptions = omissions.map(({ path, reason }) => t`${markVerbatim(path)}: ${reason}`);
  return joinText(
    truncateList(descriptions, MAX_OMITTED_FILES).map((item) => t`- ${item}`),
    '\n',
  );
}

export function createOmissionPrompt(omissions: Omission[]): string {
  return `These files cannot be committed:\n${formatOmissions(omissions)}
Fix the cause or undo those files, and do not copy their content elsewhere. If the request needs them as they are, leave \
them and a person will be asked. Then call finish, describing the whole change.`;
}

export function createOmissionBlock(omissions: Omission[]): StopResult {
  return createBlockedResult(
    'setup',
    t`These files cannot be committed. The rest of the work is kept.\n${formatOmissions(omissions)}`,
    t`Fix the cause or commit those files yourself, then retry. Work that lacks them ends as unverified.`,
  );
}
