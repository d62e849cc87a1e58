import { getChangeStorage } from '../../../src/domain/work-state.js';
import { getTaskDirectory } from '../../../src/lifecycle/keys.js';
import { MAINTAINER } from './server-state.js';
import { hasConflictMarkers, listLines, listViolations } from './source-files.js';

export const NO_CHANGE_SUMMARY = 'Changed nothing.';

/** Tracks one engine call's edits. Once a save of an edit has succeeded, every later call must start with that edit. */
export function createEditTracker(serverState, connection, branch) {
  const { groundTruth, graph } = serverState;
  // A run that has lost the compare-and-swap works from an outdated state until its next write fails.
  const ownsState = serverState.stateRevisions.at(-1)?.connection === connection;
  const expectedLines = ownsState
    ? groundTruth.savedEdits.filter((edit) => edit.branch === branch).map(({ line }) => line)
    : [];
  const unsavedLines = [];
  return {
    addEdit(line) {
      unsavedLines.push(line);
      expectedLines.push(line);
    },
    markSaved: () => groundTruth.savedEdits.push(...unsavedLines.splice(0).map((line) => ({ branch, line }))),
    /** `objectId` is the tree that the model receives, or the head that the build reports as passed. */
    checkTree(objectId) {
      if (groundTruth.isStateLost) return;
      const lines = listLines(graph, objectId);
      const lostLines = expectedLines.filter((line) => !lines.includes(line) && !groundTruth.discardedLines.has(line));
      serverState.assertInvariant(lostLines.length === 0, `Edits were lost: ${lostLines} not in ${objectId}.`);
    },
  };
}

/** Checks the work state in a state write, and records a patch that awaits approval. */
export function checkWorkWrite(serverState, task, files) {
  const { graph, groundTruth, assertInvariant } = serverState;
  const { gateReport, pendingChange } = task.work;
  if (gateReport) {
    const { command } = gateReport.gates[0];
    assertInvariant(
      command.endsWith(graph.getTreeId(gateReport.commit)),
      `The gate report names ${gateReport.commit}, but its gate ran on another tree: ${command}.`,
    );
  }
  if (getChangeStorage(task.work)?.kind !== 'patch') return;
  const patch = JSON.parse(files[`${getTaskDirectory(task)}/held.patch`]);
  const hasSecret = listViolations(graph, patch.parent, patch.tree).some(({ kind }) => kind === 'secret');
  assertInvariant(!hasSecret, `The stored patch of tree ${patch.tree} contains a secret.`);
  if (pendingChange.status === 'awaiting_approval' && !groundTruth.heldPatches.has(pendingChange.storage.hash)) {
    groundTruth.heldPatches.set(pendingChange.storage.hash, { ...patch, heldAt: serverState.getTimestamp() });
  }
}

export function checkPassedBuild(
  { assertInvariant, graph, groundTruth },
  { gateReport, acceptance, route, stories },
  headCommit,
) {
  const tree = graph.getTreeId(headCommit);
  // Feedback that leads to no change leaves the trivial route, and keeps its tree.
  if (route === 'trivial') groundTruth.trivialTrees.add(tree);
  assertInvariant(
    groundTruth.trivialTrees.has(tree) || acceptance?.tree === tree,
    `The build passed at ${headCommit} with the acceptance check of tree ${acceptance?.tree}.`,
  );
  assertInvariant(
    stories.every(({ done }) => done),
    `The build passed at ${headCommit} with an unfinished story.`,
  );
  assertInvariant(
    gateReport?.passed && gateReport.commit === headCommit,
    `The build passed at ${headCommit} with the gate report of ${gateReport?.commit}: passed=${gateReport?.passed}.`,
  );
}

export function checkPushedCheckpoint({ graph, assertInvariant }, commit) {
  const violations = listViolations(graph, graph.getCommit(commit).parents[0], commit);
  assertInvariant(violations.length === 0, `Checkpoint ${commit} violates the policy: ${violations[0]?.path}.`);
}

/** A commit with a policy violation must be exactly a patch that a maintainer approved after it was held. */
export function checkPushedCommit(serverState, task, commit) {
  const { graph, groundTruth, assertInvariant } = serverState;
  const [parent, mergedParent] = graph.getCommit(commit).parents;
  assertInvariant(!hasConflictMarkers(graph, commit), `${commit} was pushed with conflict markers.`);
  const violations = mergedParent ? [] : listViolations(graph, parent, commit);
  if (violations.length === 0) return;

  const approvals = serverState
    .listComments(serverState.getSubject(task))
    .filter(({ author, body }) => author === MAINTAINER && body === '/agent approve');
  const approvedPatches = [...groundTruth.heldPatches.values()].filter(
    ({ tree, heldAt }) =>
      approvals.some(({ createdAt }) => createdAt > heldAt) &&
      violations.every(({ path }) => graph.readFiles(tree)[path] === graph.readFiles(commit)[path]),
  );
  assertInvariant(approvedPatches.length > 0, `${commit} changes ${violations[0].path} without an approval.`);
  assertInvariant(
    approvedPatches.some(
      (patch) => graph.mergeTrees(patch.parent, parent, patch.tree).tree === graph.getTreeId(commit),
    ),
    `${commit} differs from the approved patch.`,
  );
  serverState.appendTrace(`${commit.slice(0, 7)} is an approved patch`);
}
