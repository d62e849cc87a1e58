import pLimit from 'p-limit';
import { type Completion, getOpenStories, getTeamJobs } from '../../../domain/work-state.js';
import { commitTree, containsCommit } from '../../../git/trees.js';
import { restoreTree } from '../../../git/worktree.js';
import { CHECKPOINT_MESSAGE } from '../../changes/commit-message.js';
import { revertViolations } from '../../changes/violations.js';
import type { EngineContext } from '../../context.js';
import type { BuildEnvironment } from '../../environment.js';
import type { ConversationResult, EditListener, GitPort } from '../../ports.js';
import { CONTINUE, createQuestionResult } from '../../results.js';
import type { BuildStepResult } from '../../types.js';
import { assignTeamNames, getMemberName } from './branches.js';
import { loadTeamChat } from './chat.js';
import { loadArea, runAreaWorkers } from './manager.js';
import { type MemberBranch, mergeMemberBranch, type Team } from './team.js';
import type { Worker } from './worker.js';
import { findWorkerCommits } from './worker-commits.js';

export async function loadTeam(context: EngineContext, environment: BuildEnvironment, gitPort: GitPort): Promise<Team> {
  const [chat, startCommit] = await Promise.all([
    loadTeamChat(context),
    createStartCommit(context, gitPort),
    environment.loadPromptContext(),
  ]);
  return { ...context, environment, gitPort, chat, startCommit, unpublishedCommits: new Set() };
}

/** Runs the plan's jobs in parallel and merges their results into the pending change. */
export async function runTeam(team: Team, edits: EditListener): Promise<ConversationResult> {
  const areas = await Promise.all(assignTeamNames(getTeamJobs(team.store.state)).map((names) => loadArea(team, names)));
  const limitConcurrency = pLimit(team.config.max_workers);
  const jobs = areas.flatMap((area) => runAreaWorkers(team, area, limitConcurrency));
  // An error in one job must not interrupt the others.
  await Promise.allSettled(jobs);
  const stopResults = (await Promise.all(jobs)).filter(({ kind }) => kind !== 'continue');
  const stopResult =
    combineQuestions(stopResults) ?? stopResults.find(({ kind }) => kind === 'blocked') ?? stopResults[0];
  if (stopResult) return stopResult;

  const mergeResult = await mergeIntoPendingChange(team, areas, edits);
  if (mergeResult.kind !== 'continue') return mergeResult;
  // Each worker was already asked to revert its violations.
  if (team.unpublishedCommits.size > 0) team.store.addWarning('violation');
  const workers = areas.flatMap((area) => area.workers);
  return { kind: 'completed', completion: buildTeamCompletion(team, workers) };
}

/** One answer goes to every worker, so the block must show all of their questions. */
function combineQuestions(results: BuildStepResult[]): BuildStepResult | null {
  const questions = results.flatMap((result) =>
    result.kind === 'blocked' && result.block.kind === 'question' ? result.block.message : [],
  );
  return questions.length > 0 ? createQuestionResult([...new Set(questions)].join('\n\n')) : null;
}

/** After a replan: merges all of the previous team's branches into the pending change. */
export async function mergeReplannedTeam(team: Team, edits: EditListener): Promise<BuildStepResult> {
  // A manager's branch precedes its workers' branches, and contains their conflict resolutions.
  const members = team.store.state.teamBranches.map((branch) => getMemberName(team.branch, branch));
  const branches = await Promise.all(
    members.map(async (member) => ({ member, tip: (await findWorkerCommits(team, member)).tip })),
  );
  return mergeIntoPendingChange(team, branches, edits);
}

/** Uses the head's dates, so that every run creates the same commit and finds it as the merge base. */
async function createStartCommit({ git, store }: EngineContext, gitPort: GitPort): Promise<string> {
  const { headCommit } = store;
  const { savedTree } = store.transient;
  const headTree = await gitPort.getTreeId(headCommit);
  if (savedTree === headTree) return headCommit;
  const { tree } = await revertViolations(gitPort, headCommit, savedTree, () => true);
  if (tree === headTree) return headCommit;
  const date = await git.readLine(['log', '-1', '--format=%cI', headCommit, '--']);
  const env = { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  return git.readLine(['commit-tree', tree, '-p', headCommit, '-m', CHECKPOINT_MESSAGE], { env });
}

async function mergeIntoPendingChange(
  team: Team,
  branches: MemberBranch[],
  edits: EditListener,
): Promise<BuildStepResult> {
  const { git } = team;
  const { worktree } = team.environment;
  let { tree } = team.store.transient;
  let tip = await commitTree(git, tree, [team.startCommit], "Keep the coordinator's own work");
  for (const branch of branches) {
    if (await containsCommit(git, tip, branch.tip)) continue;
    const merge = await mergeMemberBranch(team, { member: 'boss', tip }, branch, worktree);
    if (merge.kind !== 'merged') return merge;
    tree = merge.tree;
    tip = await commitTree(git, tree, [tip, branch.tip], `Merge branch '${branch.member}'`);
  }
  await worktree.shell;
  await restoreTree(git, tree);
  edits.setTree(tree);
  return CONTINUE;
}

function buildTeamCompletion({ store, request }: Team, workers: Worker[]): Completion {
  return {
    stories: getOpenStories(store.state)
      .filter((story) => story.reportedDone)
      .map(({ id }) => id),
    subject: request.title,
    criteria: request.success_criteria.map((_, index) =>
      workers.flatMap(({ criteria }) => criteria?.[index] || []).join('; '),
    ),
    summary: workers.map(({ commits }) => `- ${commits.summary}`).join('\n'),
  };
}
