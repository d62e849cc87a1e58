import { memoizeOnce } from '../../async/memoize.js';
import { resolveConflict } from '../changes/conflicts.js';
import type { EngineContext } from '../context.js';
import { queryModel } from '../conversation.js';
import type { BuildEnvironment } from '../environment.js';
import type { GitPort, ModelPort } from '../ports.js';
import { CONTINUE } from '../results.js';
import { evaluateAcceptance } from '../strategies/acceptance.js';
import { createSoloRunner, runPlanner } from '../strategies/solo.js';
import { findTrivialFiles, runTrivialRoute } from '../strategies/trivial.js';

const REBASE_SIDES =
  "A person's new commits (the upper side of a conflict) are being merged with your unfinished work.";

export function createModelPort(
  context: EngineContext,
  getEnvironment: () => BuildEnvironment,
  gitPort: GitPort,
): ModelPort {
  const getSoloRunner = memoizeOnce(() => createSoloRunner(context, getEnvironment()));
  const loadTrivialFiles = memoizeOnce(() => findTrivialFiles(context, getEnvironment()));
  return {
    async selectRoute() {
      const environment = getEnvironment();
      await Promise.all([environment.loadPromptContext(), environment.loadCommitStyle()]);
      return (await loadTrivialFiles()).size > 0 ? 'trivial' : 'solo';
    },
    runTrivial: async (edits) => runTrivialRoute(context, getEnvironment(), await loadTrivialFiles(), edits),
    runSolo: (edits) => getSoloRunner()(edits),
    runPlanner: () => runPlanner(context, getEnvironment()),
    async runTeam(edits) {
      const { loadTeam, runTeam } = await import('../strategies/team/coordinator.js');
      return runTeam(await loadTeam(context, getEnvironment(), gitPort), edits);
    },
    async mergePreviousTeam(edits) {
      const { loadTeam, mergeReplannedTeam } = await import('../strategies/team/coordinator.js');
      return mergeReplannedTeam(await loadTeam(context, getEnvironment(), gitPort), edits);
    },
    async resolveConflicts(merge, edits) {
      const { worktree, loadPromptContext } = getEnvironment();
      const options = { merge, worktree, sides: REBASE_SIDES };
      const resolution = await resolveConflict(context, await loadPromptContext(), options);
      if (resolution.kind !== 'resolved') return resolution;
      edits.setTree(resolution.tree);
      return CONTINUE;
    },
    checkAcceptance: () => evaluateAcceptance(context),
    queryModel: (system, prompt) => queryModel(context, system, prompt),
  };
}
