import { getTeamJobs } from '../../domain/work-state.js';
import { createEditListener, releaseEditRecord, savePendingChange } from '../changes/pending-change.js';
import type { BuildContext } from '../ports.js';
import { CONTINUE } from '../results.js';
import { assignTeamNames, getMemberBranch, getMemberName, getPatchFile } from '../strategies/team/branches.js';
import type { BuildStepResult } from '../types.js';
import { applyConversationResult } from './edit.js';

const MERGED_TEAM_NOTE = `The work tree holds the previous team's work; see \`git status\`. Only the stories marked \
done were accepted, so check the rest.`;

/** Runs the plan's jobs in parallel, and proposes their merged result as one completion. */
export async function runTeamStep(context: BuildContext): Promise<BuildStepResult> {
  const { store, git, model, branch } = context;
  store.enterPhase('execution');
  const branches = assignTeamNames(getTeamJobs(store.state))
    .flatMap(({ manager, workers }) => [manager, ...workers.map(({ name }) => name)])
    .map((member) => getMemberBranch(branch, member));
  store.applyEvent({ type: 'team_branches_added', branches });
  // The next run finds the workers' commits through the saved plan.
  await savePendingChange(store, git);
  await store.saveState();
  await releaseEditRecord(store, git);

  const result = await model.runTeam(createEditListener(store, git));
  if (result.kind !== 'completed') return applyConversationResult(context, result);
  // Repairs of the merged result use the solo conversation.
  store.applyEvent({ type: 'team_dissolved' });
  store.applyEvent({ type: 'completion_proposed', completion: result.completion });
  await savePendingChange(store, git);
  return deleteTeamBranches(context);
}

export async function mergePreviousTeam(context: BuildContext): Promise<BuildStepResult> {
  const { store, git, model } = context;
  const result = await model.mergePreviousTeam(createEditListener(store, git));
  if (result.kind !== 'continue') return result;
  store.applyEvent({ type: 'note_appended', text: MERGED_TEAM_NOTE });
  await savePendingChange(store, git);
  return deleteTeamBranches(context);
}

/** Saves the state first, so that it refers to the merged content before the branches are deleted. */
export async function deleteTeamBranches({ store, backend, branch }: BuildContext): Promise<BuildStepResult> {
  await store.saveState();
  for (const memberBranch of store.state.teamBranches) {
    await backend.deleteBranch(memberBranch);
    // A later team may have a worker of the same name.
    const patchFile = getPatchFile(getMemberName(branch, memberBranch));
    if (await backend.readTaskFile(patchFile)) store.putFile(patchFile, '');
  }
  store.applyEvent({ type: 'team_branches_deleted' });
  await store.saveState();
  return CONTINUE;
}
