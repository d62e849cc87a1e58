import { toGateRun } from '../../../src/gates/run.js';
import { BROKEN_PATH, listViolations } from './source-files.js';

const NO_TRAILERS = { iteration: '', gates: '', stories: '', approved: '', criteria: '', summary: '' };

/** The `GitPort` over the commit graph. It has no size limits, suggestions or local edit records. */
export function createGitPort({ serverState, store, backend, branch }) {
  const { graph, refs } = serverState;
  const resolveRevision = (revision) =>
    revision.endsWith('^') ? graph.getCommit(revision.slice(0, -1)).parents[0] : revision;
  const hashPatch = (text) => `sha-${text.replace(/\W|0{3,}|a{3,}|b{3,}/g, '')}`;

  return {
    getTreeId: async (commit) => graph.getTreeId(commit),
    listChangedPaths: async (from, to) => graph.listChangedPaths(resolveRevision(from), to),
    getDiffId: async (from, to) => `${graph.getTreeId(from)}..${graph.getTreeId(to)}`,
    getChangeScope: async () => 'lines',
    readHeadFacts: async () => store.state.headFacts,
    async revertPaths(tree, source, paths) {
      const revertedFiles = Object.fromEntries(paths.map((path) => [path, graph.readFiles(source)[path]]));
      return graph.writeTree({ ...graph.readFiles(tree), ...revertedFiles });
    },
    async listBranchCommits() {
      const commits = [];
      for (let id = store.headCommit; !graph.containsCommit(store.state.base, id); id = resolveRevision(`${id}^`)) {
        const { trailers, parents } = graph.getCommit(id);
        commits.push({ id, merge: parents.length > 1, ...NO_TRAILERS, ...trailers });
      }
      return commits;
    },
    findViolations: async (parent, tree) => listViolations(graph, parent, tree),
    findStrayFiles: async () => [],
    listSecretPaths: async () => [],
    readCheckpoint: async (commit) =>
      [...refs.values()].includes(commit)
        ? { parent: resolveRevision(`${commit}^`), tree: graph.getTreeId(commit) }
        : null,
    rebaseChange: async ({ parent, tree }, head) => ({ ...graph.mergeTrees(parent, head, tree), messages: '' }),
    async encodePatch(parent, tree) {
      const text = JSON.stringify({ parent, tree });
      return { text, hash: hashPatch(text) };
    },
    applyPatch: async ({ hash }, text) => (hashPatch(text) === hash ? JSON.parse(text).tree : null),
    async pushCheckpoint(parent, tree) {
      const commit = graph.commitTree(tree, [parent]);
      await backend.pushCheckpoint(commit);
      return commit;
    },
    async pushIteration(tree, { completion, iterationNumber, passed, approvedHash = '' }) {
      const commit = graph.commitTree(tree, [store.headCommit], {
        iteration: String(iterationNumber),
        gates: passed ? 'passed' : 'failed',
        stories: completion.stories.join(' '),
        approved: approvedHash,
        summary: completion.summary,
      });
      return { commit: await backend.pushCommit(commit, branch), title: null };
    },
    readEditRecord: () => undefined,
  };
}

/** The `GatePort`. A gate's result depends only on the tree, and its `command` names that tree. */
export function createGatePort({ serverState, connection }) {
  const { graph, random, groundTruth } = serverState;
  function createRun(name, tree, passed) {
    const output = passed ? '' : 'not ok 1 - adds numbers\n';
    const commandResult = { output, stdout: output, stderr: '', durationMs: 1, refusedHosts: [] };
    return toGateRun(name, `${name} ${tree}`, { ...commandResult, exitCode: passed ? 0 : 1 });
  }

  return {
    openWorktree() {},
    recaptureTree: async (tree) => tree,
    getOmissions: () => [],
    async runHooks(tree) {
      const run = connection.shouldInject('hookFailure') ? createRun('commit_hooks', tree, false) : null;
      return { tree, run, skipped: [] };
    },
    async evaluateTree(tree, saveCheckpoint) {
      if (random.chance(0.2)) await saveCheckpoint?.();
      await connection.runGates(tree);
      const passed = !(BROKEN_PATH in graph.readFiles(tree));
      if (passed && !groundTruth.passedTrees.has(tree)) {
        groundTruth.passedTrees.add(tree);
        if (random.chance(serverState.unverifiedRate)) groundTruth.unverifiedTrees.add(tree);
      }
      const unverified = groundTruth.unverifiedTrees.has(tree) ? ['Every gate was skipped.'] : [];
      const run = createRun('test', tree, passed);
      const details = { score: Number(passed), coverage: null, regression: null, mentions: [] };
      return { report: { passed, unverified, gates: [run.result], ...details }, runs: [run] };
    },
  };
}
