import { getCheckpointRef } from '../../../src/lifecycle/keys.js';
import { RemoteChangedError } from '../../../src/lifecycle/repository/types.js';
import { checkPushedCheckpoint, checkPushedCommit, createEditTracker } from './build-invariants.js';
import { createSimulatedEngine } from './engine.js';
import { checkDeletedRefs } from './invariants.js';
import { checkActiveBranch, checkAuthorCommits, checkOwnPull } from './queue-invariants.js';

/** The `TaskRepository` interface over the commit graph of `serverState`. `abortRun` triggers a timeout or a cancel. */
export function createSimulatedRepository(serverState, connection, abortRun) {
  const { graph, refs, getBranchHead } = serverState;
  let checkout;
  const pushCommit = (task, commit, branch) =>
    connection.write(`pushCommit ${commit.slice(0, 7)}`, () => {
      const remoteHead = getBranchHead(branch);
      if (remoteHead && !graph.containsCommit(commit, remoteHead)) {
        throw new RemoteChangedError(`${branch} moved to ${remoteHead}.`);
      }
      checkActiveBranch(serverState, connection, branch);
      if (remoteHead) checkAuthorCommits(serverState, remoteHead, commit);
      if (task.on === 'pull') serverState.coverage.add('adoptedPush');
      checkPushedCommit(serverState, task, commit);
      return serverState.moveBranch(branch, commit);
    });

  return {
    pushCommit,
    assertModelConfigured() {},
    fetchBaseHead: () => connection.read(null, getBranchHead),
    createBranch: (task) => pushCommit(task, graph.commitFiles(getBranchHead()), task.branch),
    pushCheckpoint: (task, commit) =>
      connection.write(`pushCheckpoint ${commit.slice(0, 7)}`, () => {
        checkPushedCheckpoint(serverState, commit);
        refs.set(getCheckpointRef(task, commit), commit);
      }),
    // The simulated model pushes to no member branch.
    archiveTeamBranches: async () => {},
    deleteRefs: (deletedRefs) =>
      connection.write('deleteRefs', () => {
        checkDeletedRefs(serverState, connection, deletedRefs);
        for (const ref of deletedRefs) {
          checkOwnPull(
            serverState,
            serverState.pulls.find(({ branch }) => ref === `refs/heads/${branch}`),
            'deleted the branch of',
          );
          refs.delete(ref);
        }
      }),
    checkOutBranch: (task) =>
      connection.read(null, () => {
        const head = getBranchHead(task.branch);
        if (!head) throw new Error(`The branch ${task.branch} does not exist.`);
        checkout = { headCommit: head, task, editTracker: createEditTracker(serverState, connection, task.branch) };
        const rewritten = task.head !== null && !graph.containsCommit(head, task.head);
        return { head, base: graph.findMergeBase(head, getBranchHead()), rewritten };
      }),
    createEngine: async (options) =>
      createSimulatedEngine({ serverState, connection, abortRun, ...checkout, ...options }),
  };
}
