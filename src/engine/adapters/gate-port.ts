import { gateReportSchema } from '../../domain/gate-report.js';
import { listTestChanges } from '../../policy/evaluate.js';
import { evaluateTreePolicy } from '../changes/new-violations.js';
import { prepareCommit } from '../changes/prepare-commit.js';
import { describeStrayFile, findStrayFiles } from '../changes/stray-files.js';
import { classifyWeakenedTests } from '../changes/test-violations.js';
import type { EngineContext } from '../context.js';
import type { BuildEnvironment } from '../environment.js';
import type { GatePort } from '../ports.js';

export function createGatePort(
  context: EngineContext,
  getEnvironment: () => BuildEnvironment,
  openEnvironment: (tree: string) => void,
): GatePort {
  return {
    openWorktree: openEnvironment,
    async recaptureTree(tree) {
      const { worktree } = getEnvironment();
      await worktree.shell;
      const capturedTree = await worktree.snapshotReadOnly();
      return capturedTree && worktree.getOmissions().length > 0 ? capturedTree : tree;
    },
    getOmissions: () => getEnvironment().worktree.getOmissions(),
    runHooks(tree, details, saveCheckpoint) {
      const environment = getEnvironment();
      return environment.checkpointTimer.run(saveCheckpoint, () => prepareCommit(context, environment, tree, details));
    },
    evaluateTree(tree, saveCheckpoint) {
      const environment = getEnvironment();
      const runGates = (): ReturnType<GatePort['evaluateTree']> => evaluateTree(context, environment, tree);
      return saveCheckpoint ? environment.checkpointTimer.run(saveCheckpoint, runGates) : runGates();
    },
  };
}

async function evaluateTree(
  context: EngineContext,
  environment: BuildEnvironment,
  tree: string,
): ReturnType<GatePort['evaluateTree']> {
  await environment.worktree.shell;
  const gates = await environment.getGateRunner();
  const { base } = context.store.state;
  const [evaluation, { mentions }] = await Promise.all([
    listTestChanges({ git: context.git, base, tree }).then((changes) => gates.evaluate(changes)),
    evaluateTreePolicy(context, base, tree),
  ]);
  // The report must describe exactly the committed files. Git itself may convert line endings.
  const diffArgs = ['diff', '--quiet', '--ignore-cr-at-eol', evaluation.tree, tree, '--'];
  if (evaluation.tree !== tree && !(await context.git.succeeds(diffArgs))) {
    throw new Error(`The worktree changed before gate evaluation: expected tree ${tree}, got ${evaluation.tree}.`);
  }
  const report = gateReportSchema.omit({ commit: true }).parse(evaluation);
  const { violations, mentions: allowedEdits } = await classifyWeakenedTests(context, tree, evaluation.weakenedTests);
  const strayFiles = await findStrayFiles(context.git, base, tree, context.request.text);
  const setupMentions = [...(await environment.listToolchainMentions()), ...strayFiles.map(describeStrayFile)];
  const allMentions = [...report.mentions, ...allowedEdits, ...mentions, ...setupMentions];
  return { report: { ...report, mentions: allMentions }, runs: evaluation.runs, violations };
}
