import { t } from '../../../domain/fixed-text.js';
import { addSignOff } from '../../../git/sign-off.js';
import { commitTree, containsCommit, getTreeId, mergeCommits } from '../../../git/trees.js';
import { restoreTree } from '../../../git/worktree.js';
import { resolveConflict } from '../../changes/conflicts.js';
import type { EngineContext, Worktree } from '../../context.js';
import type { BuildEnvironment } from '../../environment.js';
import type { GitPort } from '../../ports.js';
import type { StopResult } from '../../types.js';
import { getMemberBranch } from './branches.js';
import type { TeamChat } from './chat.js';

/** What the members of one team share. */
export interface Team extends EngineContext {
  readonly environment: BuildEnvironment;
  readonly gitPort: GitPort;
  readonly chat: TeamChat;
  /** The parent of new member branches: the head, plus the part of the pending change that may be pushed. */
  readonly startCommit: string;
  /**
   * Commits that have a violation, and their descendants. They are never pushed, and later runs rebuild them from the
   * workers' patches. The coordinator's merge submits their changes for approval as one patch.
   */
  readonly unpublishedCommits: Set<string>;
}

export interface MemberBranch {
  member: string;
  tip: string;
}

/** The commit at which `tips` left the task's branch, which a user may have pushed to since. */
export function findMergeBase({ git, store }: EngineContext, tips: string[]): Promise<string> {
  return git.readLine(['merge-base', store.headCommit, ...tips]);
}

/** Creates a commit, and pushes it to the branch of `member` unless it has a violation. Returns the resulting tip. */
export async function publishMemberCommit(
  team: Team,
  member: string,
  tree: string,
  parents: string[],
  message: string,
): Promise<string> {
  // A member's commits are not gated, and never become part of the task's branch.
  const fullMessage = await addSignOff(team.git, team.config, message.replace(/$/m, ' [skip ci]'));
  const commit = await commitTree(team.git, tree, parents, fullMessage);
  if (
    parents.some((parent) => team.unpublishedCommits.has(parent)) ||
    (await team.gitPort.findViolations(await findMergeBase(team, parents), tree)).length > 0
  ) {
    team.unpublishedCommits.add(commit);
    return commit;
  }
  const pushedCommit = await team.backend.pushCommit(commit, getMemberBranch(team.branch, member));
  team.store.markProgress();
  return pushedCommit;
}

/** Merges `source` into `target`. Conflicts are resolved in `worktree` and reported in the chat. */
export async function mergeMemberBranch(
  team: Team,
  target: MemberBranch,
  source: MemberBranch,
  worktree: Worktree,
): Promise<{ kind: 'merged'; tree: string } | StopResult> {
  const { git, chat } = team;
  if (await containsCommit(git, source.tip, target.tip)) {
    return { kind: 'merged', tree: await getTreeId(git, source.tip) };
  }
  const merge = await mergeCommits(git, target.tip, source.tip);
  if (merge.conflicts.length === 0) return { kind: 'merged', tree: merge.tree };

  chat.postMessage(target.member, t`Merging ${source.member} conflicts in ${merge.conflicts.join(', ')}.`);
  await worktree.shell;
  await restoreTree(worktree.git, merge.tree);
  const sides = `The team's accepted work (the upper side of a conflict) is being merged with that of ${source.member}.
${chat.createReader('')()}`;
  const promptContext = await team.environment.loadPromptContext();
  const resolution = await resolveConflict(team, promptContext, { merge, worktree, sides });
  if (resolution.kind !== 'resolved') return resolution;
  chat.postMessage(target.member, t`Resolved the conflict: ${resolution.summary}`);
  return { kind: 'merged', tree: resolution.tree };
}
