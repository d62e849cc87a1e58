import { t } from '../../domain/fixed-text.js';
import type { Iteration } from '../../domain/gate-report.js';
import { getNextIterationNumber } from '../../domain/work-state.js';
import { RECOVERY_NOTE } from '../changes/edit-records.js';
import { recordOmissions } from '../changes/omissions.js';
import { saveTree } from '../changes/pending-change.js';
import type { BuildContext, GitPort } from '../ports.js';
import type { WorkStore } from '../work-store.js';

const RECOVERED_CRITERION = t`Reported as met. The explanation was lost with an interrupted run.`;

/** Records the iterations that a killed run pushed but did not save. Their gates run again. */
export async function recoverIterations({ store, git, request }: BuildContext): Promise<void> {
  for (const commit of (await git.listBranchCommits()).toReversed()) {
    const number = Number(commit.iteration);
    if (!Number.isSafeInteger(number) || number < getNextIterationNumber(store.state)) continue;
    const passed = commit.gates === 'passed';
    const iteration: Iteration = {
      number,
      status: passed ? 'passed' : 'failed',
      gates: [],
      all_passed: passed,
      score: 0,
      diagnosis: null,
      changed_files: await git.listChangedPaths(`${commit.id}^`, commit.id),
      commit: commit.id,
      next_action: passed ? 'done' : 'repair',
    };
    const storyIds = commit.stories.split(' ');
    const criteria = request.success_criteria.map((criterion, index) => ({
      criterion,
      how: commit.criteria.split(' ').includes(String(index + 1)) ? RECOVERED_CRITERION : '',
    }));
    store.applyEvent({ type: 'iteration_recovered', iteration, storyIds, summary: commit.summary, criteria });
    store.markProgress();
    store.emitEvent({ type: 'note', message: t`Recovered iteration ${number} from its commit.` });
  }
}

/** Saves the edits that a killed run left in its worktree. They replace its last checkpoint. */
export async function recoverUnsavedEdits(store: WorkStore, git: GitPort): Promise<void> {
  const record = git.readEditRecord();
  if (!record?.tree) return;
  const commits = await git.listBranchCommits();
  const headIndex = commits.findIndex(({ id }) => id === record.head);
  const isCommitted = (headIndex < 0 ? commits : commits.slice(0, headIndex)).some(({ iteration }) => iteration);
  if (!isCommitted) {
    store.applyEvent({ type: 'completion_withdrawn' });
    store.applyEvent({ type: 'note_appended', text: `${RECOVERY_NOTE} See \`git status\`.` });
    recordOmissions(store, record.omissions);
    await saveTree(store, git, record.head, record.tree);
    await store.saveState();
  }
  git.removeEditRecord();
}
